"""The export: a CSV that is safe to open in a spreadsheet, and that imports back whole."""

import re
from collections.abc import Iterable
from functools import cache
from typing import TextIO

from bot.games import GAMES
from bot.history.reading import Row

COLUMNS = ("date", "player", "seconds", "discord_id", "late")  # and then `game` and `score`, which older exports lack
# A spreadsheet would round a bare id to 15 digits.
ID_PREFIX = "id:"

# Spreadsheets that split at semicolons or tabs also start a cell after those.
_CELL_START = r"(?:^|(?<=[;\t\r\n]))"
_NEEDS_GUARD = re.compile(_CELL_START + r"""(?=[\s=+\-@＝＋－＠'"])""")
_GUARD = re.compile(_CELL_START + "'")


def write_history(rows: Iterable[Row], out: TextIO) -> None:
    """Write times as CSV. Open a file for it with `newline=""`, or line breaks in names may change."""
    name_field = cache(csv_field)
    out.write(",".join(COLUMNS) + ",game,score\n")
    for row in rows:
        result = "dnf" if row.seconds is None else row.seconds if row.score is None else row.score
        seconds, score = ("", result) if GAMES[row.game].is_scored else (result, "")
        discord_id = "" if row.discord_id is None else f"{ID_PREFIX}{row.discord_id}"
        late = "yes" if row.late else ""
        out.write(f"{row.puzzle},{name_field(row.player)},{seconds},{discord_id},{late},{row.game},{score}\n")


def is_export(text: str) -> bool:
    return text.startswith(",".join(COLUMNS))


def unguarded(cell: str) -> str:
    """Undo `csv_field`: remove the apostrophes that stop a spreadsheet from running a name as a formula."""
    return _GUARD.sub("", cell)


def csv_field(name: str) -> str:
    """Users' text as a cell that no spreadsheet takes for a formula."""
    # Not csv.writer, which before Python 3.13 leaves a carriage return unquoted when lines end in "\n".
    guarded = _NEEDS_GUARD.sub("'", name)
    return '"' + guarded.replace('"', '""') + '"' if re.search(r'[",;\t\r\n]', guarded) else guarded
