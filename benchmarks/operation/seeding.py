"""Invented histories, for the benchmarks that need a large league."""

from collections.abc import Sequence
from datetime import date, timedelta

import numpy as np

from bot.features.importing import service as imports
from bot.history import Reading, Row
from bot.services.app import App


def invented_rows(discord_ids: Sequence[int], days: int, last: date) -> list[Row]:
    """Everyone plays every day."""
    rng = np.random.default_rng(len(discord_ids))
    puzzles = [last - timedelta(back) for back in range(days)]
    difficulty = rng.normal(0, 0.25, days) + 0.7 * np.array([puzzle.weekday() == 5 for puzzle in puzzles])
    skill = rng.normal(3.9, 0.4, len(discord_ids))
    seconds = np.exp(difficulty[:, None] + skill + rng.normal(0, 0.35, (days, len(skill)))).round().clip(5)
    names = [f"m{number}" for number in range(len(discord_ids))]
    return [
        Row(puzzle, name, time, discord_id, False, "mini")
        for puzzle, times in zip(puzzles, seconds.astype(int).tolist(), strict=True)
        for name, discord_id, time in zip(names, discord_ids, times, strict=True)
    ]


async def seed(app: App, server: int, discord_ids: Sequence[int], days: int) -> None:
    """Up to the last closed puzzle."""
    rows = invented_rows(discord_ids, days, app.today - timedelta(1))
    await imports.import_rows(app, server, None, Reading("", rows, []))
