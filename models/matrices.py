"""Fast matrix products for the two pretrained models' frozen weights, in the form that suits this processor.

To "pack" a matrix is to store it in the layout that the processor's kernels read fastest. That takes torch's private
operators, so it is done only if torch has them, and only on the processors where it was tried.
"""

import warnings
from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor
from torch.nn import functional

Product = Callable[[Tensor], Tensor]


def fastest_dtype() -> torch.dtype:
    """bfloat16 is several times as fast where the processor has it, and far slower where it is emulated."""
    native = getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()
    return torch.bfloat16 if native else torch.float32


def can_halve() -> bool:
    """Whether packing stores float32 matrices in half the memory, which is also half as much to read at each use."""
    usable = _usable(torch.ops.quantized, "linear_prepack_fp16", "linear_dynamic_fp16")
    return usable and torch.backends.quantized.engine == "x86"


def pack_linear(weight: Tensor, bias: Tensor | None = None) -> Product:
    """A function that does `functional.linear` with this weight and bias, as fast as it can. It has no gradient."""
    fbgemm, onednn = torch.ops.quantized, torch.ops.mkldnn
    if weight.dtype == torch.float32 and can_halve():
        halves = fbgemm.linear_prepack_fp16(weight, bias)  # the sums stay in float32
        return lambda x: fbgemm.linear_dynamic_fp16(x, halves)
    if _usable(onednn, "_reorder_linear_weight", "_linear_pointwise"):
        blocks = onednn._reorder_linear_weight(weight)
        return lambda x: onednn._linear_pointwise(x, blocks, bias, "none", [], "")
    return lambda x: functional.linear(x, weight, bias)


def can_quantize() -> bool:
    usable = _usable(torch.ops.quantized, "linear_prepack", "linear_dynamic")
    return usable and torch.backends.quantized.engine == "x86"


def quantize_linear(weight: Tensor) -> Product:
    """`functional.linear` in 8-bit integers, at a quarter of the memory. Only where `can_quantize` says so.

    Each row of the matrix and of the input has a scale of its own, so no token's result depends on its neighbours'.
    """
    scales = (weight.abs().amax(1) / 127).clamp(min=1e-12).double()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*quantized tensor creation")  # pyproject.toml bounds torch for this
        integers = torch.quantize_per_channel(weight, scales, torch.zeros_like(scales).long(), 0, torch.qint8)
    packed = torch.ops.quantized.linear_prepack(integers, None)
    # Seven bits for the input, since with eight the sums overflow on processors that lack VNNI.
    linear = partial(torch.ops.quantized.linear_dynamic, reduce_range=True)

    def product(x: Tensor) -> Tensor:
        largest = x.abs().amax(1, keepdim=True).clamp_(min=1e-12)
        y: Tensor = linear(x / largest, packed)
        return y.mul_(largest)

    return product


def _usable(library: object, *operators: str) -> bool:
    present = all(hasattr(library, name) for name in operators)
    return present and torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512")
