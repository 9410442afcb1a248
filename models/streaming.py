"""Answering a long request a part at a time, so that the first results can be shown while the rest are made."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from models.api import OnProgress, Ready

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_parts(
    task: str,
    items: Sequence[Item],
    work: Callable[[Sequence[Item]], Sequence[Result]],
    on_progress: OnProgress,
    size: int = 1,
) -> list[Result]:
    """Call `work` on `size` items at a time, and report its results as progress. It returns one for each item."""
    results: list[Result] = []
    for first in range(0, len(items), size):
        results += work(items[first : first + size])
        on_progress(Ready(task, len(results), len(items), tuple(results[first:])))
    return results
