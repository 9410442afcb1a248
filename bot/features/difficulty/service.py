"""Asking the difficulty model about a clue or a puzzle."""

from collections.abc import Awaitable, Callable

from bot.errors import UserError
from bot.services.app import App
from models.api.difficulty import (
    MAX_PUZZLE_BYTES,
    ClueReview,
    JudgeClue,
    PuzzleRating,
    RateUpload,
    Solution,
    SolveClue,
)


async def review(app: App, clue: str, answer: str, pattern: str | None) -> ClueReview:
    return await app.workers.words.ask(JudgeClue(clue, answer, pattern))


async def solve(app: App, clue: str, pattern: str) -> Solution:
    return await app.workers.words.ask(SolveClue(clue, pattern))


async def rate(app: App, name: str, size: int, read: Callable[[], Awaitable[bytes]]) -> PuzzleRating:
    """A file that is too large is refused before it is downloaded."""
    if size > MAX_PUZZLE_BYTES:
        raise UserError(f"That file is over the limit of {MAX_PUZZLE_BYTES // 1_000_000} MB for a puzzle.")
    return await app.workers.words.ask(RateUpload(name, await read()))
