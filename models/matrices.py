"""The fastest number type and layout for frozen matrices on this processor. Both pretrained models use them.

Packing takes torch's private operators, so it is done only if torch has them, and on the processors where it was tried.
"""

from collections.abc import Callable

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
    """`functional.linear` with these, in the fastest form at hand. It has no gradient."""
    fbgemm, onednn = torch.ops.quantized, torch.ops.mkldnn
    if weight.dtype == torch.float32 and can_halve():
        halves = fbgemm.linear_prepack_fp16(weight, bias)  # the sums stay in float32
        return lambda x: fbgemm.linear_dynamic_fp16(x, halves)
    if _usable(onednn, "_reorder_linear_weight", "_linear_pointwise"):
        blocks = onednn._reorder_linear_weight(weight)
        return lambda x: onednn._linear_pointwise(x, blocks, bias, "none", [], "")
    return lambda x: functional.linear(x, weight, bias)


def _usable(library: object, *operators: str) -> bool:
    present = all(hasattr(library, name) for name in operators)
    return present and torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512")
