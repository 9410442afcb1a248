"""The type of number in which training multiplies matrices."""

import torch

CPU = torch.device("cpu")


def fastest_dtype(device: torch.device = CPU) -> torch.dtype:
    """bfloat16 is several times as fast where the processor has it, and far slower where it is emulated."""
    if device.type == "cuda":
        return torch.bfloat16 if torch.cuda.is_bf16_supported() else torch.float32
    return torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32
