"""Frozen matrices, laid out once for the processor. A single clue's cost is mostly that of reading them from memory.

The operators are private to torch, so they are used only if it has them, and on the processors where they were tried.
"""

from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional

Linear = Callable[[Tensor], Tensor]


def pack_linear(weight: Tensor, bias: Tensor) -> Linear:
    """`functional.linear` with these, in the fastest form at hand. It has no gradient."""
    fbgemm, onednn = torch.ops.quantized, torch.ops.mkldnn
    can_halve = weight.dtype == torch.float32 and torch.backends.quantized.engine == "x86"
    if can_halve and _usable(fbgemm, "linear_prepack_fp16", "linear_dynamic_fp16"):
        halves = fbgemm.linear_prepack_fp16(weight, bias)  # half as much to read, and the sums stay in float32
        return lambda x: fbgemm.linear_dynamic_fp16(x, halves)
    if _usable(onednn, "_reorder_linear_weight", "_linear_pointwise"):
        blocks = onednn._reorder_linear_weight(weight)
        return lambda x: onednn._linear_pointwise(x, blocks, bias, "none", [], "")
    return lambda x: functional.linear(x, weight, bias)


def _usable(library: object, *operators: str) -> bool:
    present = all(hasattr(library, name) for name in operators)
    return present and torch.backends.cpu.get_cpu_capability() in ("AVX2", "AVX512")
