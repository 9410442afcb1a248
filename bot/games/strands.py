"""The New York Times' Strands, whose result is the number of hints. It cannot be lost."""

import re
from collections.abc import Iterator
from datetime import date

from bot.games.game import NEW_YORK, PUZZLE_NUMBER, Game, Share, with_plain_tiles
from bot.games.units import Scored

_HINTS = Scored("hint", "hints", best=0, worst=20, can_lose=False)
_ROW = 4  # marks
# The theme stands between the number and the rows.
_SHARE = re.compile(rf"\bstrands #(?P<number>{PUZZLE_NUMBER})[^🔵🟡💡#]{{0,120}}(?P<rows>(?:[🔵🟡💡] ?){{4,48}})")


def _shares(text: str) -> Iterator[Share]:
    for match in _SHARE.finditer(with_plain_tiles(text)) if "strands" in text else ():
        # The grid ends with its first short row. Its last mark is a word found, so a bulb after that is a remark.
        rows = match["rows"].split()
        end = next((place for place, row in enumerate(rows, 1) if len(row) < _ROW), len(rows))
        grid = "".join(rows[:end] if len(rows[0]) > 1 else rows).rstrip("💡")
        yield Share(str(grid.count("💡")) if grid.count("🟡") == 1 else "", number=match["number"])


STRANDS = Game(
    id="strands",
    name="Strands",
    publisher="NYT",
    words=("strands",),
    unit=_HINTS,
    find_shares=_shares,
    first=date(2024, 3, 4),
    zone=NEW_YORK,
    opens_locally=True,
    days_early=1,
    usual_seconds=_HINTS.seconds_for(0.7),
    # Not measured. Taking hints is a habit, so members are taken to differ as much as in Connections.
    difficulty_spread=0.2,
    skill_spread=0.25,
    noise=0.3,
    practice=0.1,
    url="https://www.nytimes.com/games/strands",
)
