"""Collecting a file's rows, so that each player has one spelling of their name and one time for each puzzle."""

import re
from collections import Counter, defaultdict
from datetime import date

from bot.games import GAMES
from bot.history.reading import NoTimesError, Reading, Row, Skipped, quoted
from bot.history.words import clean, folded


class RowCollector:
    """The rows kept so far. A player's first time for a puzzle is kept, and later ones are skipped with a reason."""

    def __init__(self, skipped: list[Skipped]) -> None:
        self.rows: list[Row] = []
        self.skipped = skipped
        self.repeats = self.conflicts = 0
        self._standing: defaultdict[tuple[str, date], dict[int | str, Row]] = defaultdict(dict)

    def add(self, where: str, row: Row) -> None:
        standing = self._standing[row.game, row.puzzle].setdefault(row.discord_id or row.player, row)
        if standing is row:
            self.rows.append(row)
        elif standing.seconds == row.seconds:
            self.repeats += 1
            self.skip(where, "It repeats another time in the file.")
        else:
            self.conflicts += 1
            kept, dropped = map(GAMES[row.game].unit.show, (standing.seconds, row.seconds))
            self.skip(where, f"{quoted(row.player)} already has {kept} for {row.puzzle}, so {dropped} is left out.")

    def has(self, row: Row) -> bool:
        return (row.discord_id or row.player) in self._standing[row.game, row.puzzle]

    def skip(self, where: str, reason: str) -> None:
        self.skipped.append(Skipped(where, reason))

    def reading(self, notes: list[str]) -> Reading:
        self.skipped.sort(key=_place_in_file)
        if not self.rows:
            raise no_times(self.skipped)
        return Reading(" ".join(dict.fromkeys(notes)), self.rows, self.skipped)


def no_times(skipped: list[Skipped]) -> NoTimesError:
    """The refusal of a file in which nothing counts, with the commonest reason."""
    if not skipped:
        return NoTimesError("There are no times in the file.")
    [(commonest, _)] = Counter(reason for _, reason in skipped).most_common(1)
    where = next(where for where, reason in skipped if reason == commonest)
    return NoTimesError(f"There are no times to import. See {where}: {commonest}")


def name_key(name: str) -> str:
    """A name without differences of case, spacing or a final full stop, for matching its spellings."""
    return folded(name).rstrip(".")


def usual_spellings(counts: Counter[str]) -> dict[str, str]:
    """For each way in which a name is written, its commonest: "ada " and "ADA" are one "Ada"."""
    usual: dict[str, str] = {}
    by_preference = sorted(counts, key=lambda name: (-counts[name], name.islower() or name.isupper()))
    return {name: usual.setdefault(name_key(name), clean(name)) for name in by_preference}


def distinct_names(latest: dict[str, str]) -> dict[str, str]:
    """Each user id's name, numbered where two users share it."""
    seen: Counter[str] = Counter()
    names = {}
    for user in sorted(latest, key=lambda user: (len(user), user)):
        seen[key := folded(latest[user])] += 1
        names[user] = latest[user] if seen[key] == 1 else f"{latest[user]} ({seen[key]})"
    return names


def _place_in_file(skipped: Skipped) -> int:
    match = re.match(r"(?:line|row|time|message) (\d+)", skipped.where)
    return int(match[1]) if match else 0
