"""The export: a CSV that is safe to open in a spreadsheet, and that imports back whole."""

from collections.abc import Iterable
from functools import cache
from typing import TextIO

from bot.csv_cells import csv_field
from bot.games import GAMES
from bot.history.reading import Row

COLUMNS = ("date", "player", "seconds", "discord_id", "late")  # older exports lack the three that follow these
# A spreadsheet would round a bare id to 15 digits.
ID_PREFIX = "id:"


def write_history(rows: Iterable[Row], out: TextIO) -> None:
    """Write times as CSV. Open a file for it with `newline=""`, or line breaks in names may change."""
    name_field = cache(csv_field)
    out.write(",".join(COLUMNS) + ",game,score,mark\n")
    for row in rows:
        result = "dnf" if row.seconds is None else row.seconds if row.score is None else row.score
        seconds, score = ("", result) if GAMES[row.game].is_scored else (result, "")
        discord_id = "" if row.discord_id is None else f"{ID_PREFIX}{row.discord_id}"
        late, mark = "yes" if row.late else "", row.mark or ""
        out.write(f"{row.puzzle},{name_field(row.player)},{seconds},{discord_id},{late},{row.game},{score},{mark}\n")


def is_export(text: str) -> bool:
    return text.startswith(",".join(COLUMNS))
