"""Torch's settings for judging one clue. Its tensors are so small that extra threads cost more than they save."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch.backends import mkldnn

from models.matrices import fastest_dtype


@contextmanager
def single_clue() -> Iterator[None]:
    threads = torch.get_num_threads()
    torch.set_num_threads(1)  # a second would double the processor time, nearly all of it spent waiting
    repays_set_up = fastest_dtype() is torch.bfloat16
    try:
        with torch.inference_mode(), mkldnn.flags(enabled=repays_set_up, allow_tf32=None):
            yield
    finally:
        torch.set_num_threads(threads)
