import pytest
import torch
from torch.nn import functional

from models.matrices import fastest_dtype, pack_linear

TOLERANCE = {torch.float32: 0.002, torch.bfloat16: 0.02}


@pytest.fixture(params=["this processor", "an untried one"], autouse=True)
def processor(request, monkeypatch):
    if request.param == "an untried one":
        monkeypatch.setattr(torch.backends.cpu, "get_cpu_capability", lambda: "DEFAULT")


@pytest.fixture(params=sorted({torch.float32, fastest_dtype()}, key=str), ids=str)
def dtype(request):
    return request.param


def unit_rows(count, seed):
    return functional.normalize(torch.randn(count, 256, generator=torch.Generator().manual_seed(seed)))


@pytest.mark.parametrize("inputs", [1, 7, 130])
def test_a_packed_layer_computes_what_a_plain_one_does(inputs, dtype):
    x, weight, bias = unit_rows(inputs, 0), unit_rows(100, 1), torch.linspace(-1, 1, 100)
    ours = pack_linear(weight.to(dtype), bias.to(dtype))(x.to(dtype))
    torch.testing.assert_close(ours.float(), functional.linear(x, weight, bias), atol=TOLERANCE[dtype], rtol=0)
