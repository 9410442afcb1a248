"""The sample histories in tests/cases, which both front ends must import alike.

A file named refuse-* or either-* is refused. One named own-* has Ada's times and no name, so it needs `player`.
"""

import re
from pathlib import Path

from tests.history.samples import LEAGUE

CASES = sorted(Path(__file__).parents[1].glob("cases/imports*/*"))
CAUSES = re.compile(r"date|chat|SQLite|no times|another game")


def is_refused(path):
    return path.name.startswith(("refuse-", "either-"))


def needs_player(path):
    return path.name.startswith("own-")


def expected(path):
    """What the export holds afterwards, as a set of (date, name, seconds)."""
    rows = {(str(day), name, str(seconds)) for day, name, seconds in LEAGUE}
    return set() if is_refused(path) else {row for row in rows if row[1] == "Ada" or not needs_player(path)}
