"""The New York Times' Connections, whose result is the number of mistakes. The fourth loses the game."""

import re
from collections.abc import Iterator
from datetime import date

from bot.games.game import NEW_YORK, PUZZLE_NUMBER, Game, Share, with_plain_tiles
from bot.games.units import Scored

_MISTAKES = Scored("mistake", "mistakes", best=0, worst=3, fewest_turns=4)
_GROUPS = 4
_SHARE = re.compile(
    rf"\bconnections (?:puzzle )?#(?P<number>{PUZZLE_NUMBER})(?P<rows>(?: ?(?:[🟨🟩🟦🟪] ?){{4}}){{0,9}})"
)


def _mistakes(rows: list[str]) -> str:
    """Each row is a guess, which was right if it has one colour. Empty unless the rows begin with a whole game."""
    found, mistakes = set[str](), 0
    for row in rows:
        if found.intersection(row):
            break
        if len(set(row)) == 1:
            found.add(row[0])
        else:
            mistakes += 1
        if len(found) == _GROUPS or mistakes == _MISTAKES.loss:
            return str(mistakes)
    return ""


def _shares(text: str) -> Iterator[Share]:
    for match in _SHARE.finditer(with_plain_tiles(text)) if "connections" in text else ():
        if rows := re.findall("....", match["rows"].replace(" ", "")):
            yield Share(_mistakes(rows), number=match["number"])


CONNECTIONS = Game(
    id="connections",
    name="Connections",
    publisher="NYT",
    words=("connections",),
    unit=_MISTAKES,
    find_shares=_shares,
    first=date(2023, 6, 12),
    zone=NEW_YORK,
    opens_locally=True,
    days_early=1,
    usual_seconds=_MISTAKES.seconds_for(1.5),
    # At 0.3 for each mistake: skill and luck each move a score by about one.
    difficulty_spread=0.3,
    skill_spread=0.25,
    noise=0.3,
    practice=0.1,
    url="https://www.nytimes.com/games/connections",
)
