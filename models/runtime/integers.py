"""Matrix products in 8-bit integers, for export. They take a quarter of the memory, and are several times as fast."""

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

# Weights have seven bits, since with eight the sums overflow on x86 processors that lack VNNI.
_LARGEST_WEIGHT, _LARGEST_INPUT = 63, 127


def quantize(weight: NDArray[np.float32]) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """[outputs, inputs] to integers, [inputs, outputs], and a scale for each output. It overwrites `weight`."""
    scales = np.maximum(np.maximum(weight.max(1), -weight.min(1)) / _LARGEST_WEIGHT, 1e-12, dtype=np.float32)
    weight /= scales[:, None]
    return np.rint(weight, out=weight).astype(np.int8).T, scales


def integer_product(x: Tensor, integers: Tensor, scales: Tensor, *, has_outliers: bool) -> Tensor:
    """Each row of `x` has a scale of its own, so no token's result depends on its neighbours'.

    Where a few inputs dwarf the rest, rounding would lose the rest. So what it drops is then multiplied too.
    """
    step = x.abs().amax(1, keepdim=True).clamp(min=1e-12) / _LARGEST_INPUT
    x = x / step
    if not has_outliers:
        return _product(x, integers, scales) * step
    rounded, finer = x.round(), 2 * _LARGEST_INPUT
    coarse, fine = _product(torch.stack([rounded, (x - rounded) * finer]), integers, scales).unbind()
    return (coarse + fine / finer) * step


def _product(x: Tensor, integers: Tensor, scales: Tensor) -> Tensor:
    y: Tensor = _Product.apply(x, integers, scales)  # type: ignore[no-untyped-call]
    return y


class _Product(torch.autograd.Function):
    """Stands for onnxruntime's operator in a trace, which needs only the shape of its result."""

    @staticmethod
    def forward(_: Any, x: Tensor, integers: Tensor, scales: Tensor) -> Tensor:
        return x.new_zeros(*x.shape[:-1], scales.shape[0])

    @staticmethod
    def symbolic(graph: Any, x: Any, integers: Any, scales: Any) -> Any:
        one = graph.op("Constant", value_t=torch.tensor(1.0))
        zero = graph.op("Constant", value_t=torch.tensor(_LARGEST_INPUT + 1, dtype=torch.uint8))
        rounded = graph.op("QuantizeLinear", x, one, zero)
        y = graph.op("com.microsoft::MatMulIntegerToFloat", rounded, integers, one, scales, zero)
        return y.setType(x.type().with_sizes([None] * (x.type().dim() - 1) + scales.type().sizes()))
