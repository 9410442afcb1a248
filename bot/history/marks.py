"""Cells that say a time does not count here: it was deleted, is unfinished, or is another game's."""

import re

from bot.games import FIVEBY, GAMES, MINI, Game
from bot.history.reading import option, quoted
from bot.history.times import is_blank
from bot.history.words import OTHER_GAMES, folded, heading
from bot.rules.shares import games_in

GAME_HEADINGS = ("game", "game type", "game name", "puzzle type", "publish type", "type", "puzzle", "crossword")
_FALSE = frozenset({"false", "f", "no", "n", "0", "0.0", "falsch", "faux", "falso"})
_TRUE = frozenset({"true", "t", "yes", "y", "1", "1.0", "wahr", "vrai", "verdadero"})
_WITHDRAWN = re.compile(
    r"(?:is |was |has |soft |date )?"
    r"(deleted?|removed|void(?:ed)?|invalid(?:ated)?|inactive|hidden|excluded?|ignored?|disqualified|retracted|revoked"
    r"|archived|discarded|trashed|withdrawn|superseded"
    r"|rejected|cancell?ed|cheated|revealed|unsolved|unfinished|incomplete|in progress)"
    r"(?: (?:at|on|by|flag|date|time|timestamp|reason)\b.*)?"
)
_STANDING = re.compile(r"(?:is |was |has )?(solved|finished|completed?|valid|active|counted)")
_STATUS = ("status", "state")


def is_mark(label: str) -> bool:
    """Whether cells under this heading, such as `deleted_at`, `solved` or `is_mini`, may take their rows out."""
    return label in _STATUS or bool(_WITHDRAWN.fullmatch(label) or _STANDING.fullmatch(label) or _flagged_game(label))


def why_marked(label: str, cell: str, game: Game) -> str | None:
    text = folded(cell[:200])
    if mark := _WITHDRAWN.fullmatch(heading(text) if label in _STATUS else label):
        return None if text in _FALSE or text == r"\n" or is_blank(text) else f"It is marked as {mark[1]}."
    if (mark := _STANDING.fullmatch(label)) and text in _FALSE:
        return f"It is marked as not {mark[1]}."
    if (flagged := _flagged_game(label)) and text in (_FALSE if flagged.id == game.id else _TRUE):
        return f"It is marked as a time for another game than the {game.name}."
    return None


def _flagged_game(label: str) -> Game | None:
    return GAMES.get(label.removeprefix("is "))


def games_named(cell: str) -> list[Game]:
    """By their names, or by the size of a crossword's grid."""
    if size := re.fullmatch(r"(\d\d?) ?[x×] ?\d\d?", folded(cell[:200])):
        return [MINI] if int(size[1]) <= 8 else [GAMES["daily" if int(size[1]) >= 15 else "midi"]]
    return games_in(heading(cell))


def names_a_game(cell: str) -> bool:
    return bool(games_named(cell) or OTHER_GAMES.intersection(heading(cell).split()))


def why_another_game(cell: str, game: Game) -> str | None:
    """For a cell that says which game a time is for."""
    named = games_named(cell)
    if game in named or is_blank(cell):
        return None
    advice = f" To import those, give {option('game', named[0].id)}." if named else ""
    return f"It is a time for {quoted(cell)}, not for the {game.name}.{advice}"


def is_titled_for_another(title: str, game: Game) -> bool:
    """Whether the name of a file, sheet or column has another game's in it."""
    # "Daily" names a game, but in a title it more often means a row for each day. "Fiveby" there means the bot.
    title = heading(title).replace("daily", "").replace(FIVEBY.id, "")
    return game not in games_in(title) and names_a_game(title)
