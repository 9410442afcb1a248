"""Cells that say a time does not count here: it was deleted, is unfinished, or is another game's."""

import re
from collections.abc import Collection

from bot.games import FIVEBY, GAMES, MINI, OTHER_GAMES, Game
from bot.history.reading import Options, option, quoted
from bot.history.stamps import read_day, split_stamp
from bot.history.times import is_blank, rough_seconds
from bot.history.words import PLAYER_HEADINGS, TIME_HEADINGS, folded, heading, unusual_words
from bot.rules.shares import games_in

# Whatever is written under these is a game. Under the others it may be a puzzle's title, or a kind of record.
_SURE_GAME_HEADINGS = ("game", "game type", "game name", "game slug", "game key", "game title", "puzzle type")
GAME_HEADINGS = (*_SURE_GAME_HEADINGS, "game id", "publish type", "type", "puzzle", "puzzle name", "crossword")
_NO_GAME_IN_PARTICULAR = frozenset(
    {"num", "the", "nyt", "new", "york", "times", "crossword", "xword", "puzzle", "game", "no"}
)
_FALSE = frozenset({"false", "f", "no", "n", "0", "falsch", "faux", "falso", "✗", "✘", "❌", "☐"})
_TRUE = frozenset({"true", "t", "yes", "y", "1", "wahr", "vrai", "verdadero"})
_WITHDRAWN = re.compile(
    r"(?:is |was |has |soft |date )?"
    r"(deleted?|removed|void(?:ed)?|invalid(?:ated)?|inactive|hidden|excluded?|ignored?|disqualified|retracted|revoked"
    r"|archived|discarded|trashed|withdrawn|superseded"
    r"|rejected|cancell?ed|cheated|revealed|unsolved|unfinished|incomplete|in progress"
    r"|abandoned|gave up|given up|dnf|did not finish|failed|forfeit(?:ed)?|timed out|not (?:done|solved|finished))"
    r"(?: (?:at|on|by|flag|date|time|timestamp|reason)\b.*)?"
)
_STANDING = re.compile(
    r"(?:is |was |has |puzzle )?"
    r"(solved|finished|completed?|done|correct|success(?:ful)?|valid|active|counted)(?: flag)?"
)
_NUMBERED = re.compile(r"\w+ (?:num|number|no|nr)")
_STATUS = ("status", "state")
_UNDER_WAY = ("started", "playing", "paused", "partial")
_LEVEL = ("difficulty", "level")


def is_mark(label: str) -> bool:
    """Whether cells under this heading, such as `deleted_at`, `solved` or `is_mini`, may take their rows out."""
    return label in _STATUS + _LEVEL or bool(
        _WITHDRAWN.fullmatch(label) or _STANDING.fullmatch(label) or _flagged_game(label)
    )


def why_marked(label: str, cell: str, game: Game) -> str | None:
    text = folded(cell[:200])
    if text[:1].isdigit() and (number := rough_seconds(text)) in (0, 1):
        text = "1" if number else "0"  # however a spreadsheet formats it
    if label in _STATUS and text in _UNDER_WAY:
        return "It is marked as unfinished."
    if label in _LEVEL:  # each level of such a puzzle is a game
        level = GAMES.get(f"{game.id.partition('-')[0]}-{text}")
        return why_another_game(level.name, game) if level else None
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


def _other_games_in(text: str) -> set[str]:
    words = f" {heading(text)} "
    return {name for name in OTHER_GAMES if f" {name} " in words}


def names_a_game(cell: str) -> bool:
    return bool(games_named(cell) or _other_games_in(cell))


def names_this_game(cell: str, game: Game) -> bool:
    """By its name, or by a part of it that is no other game's, as "Sudoku" is of "Mini Sudoku"."""
    if named := games_named(cell):
        return game in named
    return bool(_other_games_in(cell) & _other_games_in(game.name))


def other_games(label: str, cells: Collection[str], options: Options) -> dict[str, str]:
    """The cells under one of GAME_HEADINGS that are not for the game being imported, each with the reason."""
    if not any(map(names_a_game, cells)):
        are_slugs = label == "game id" and all(re.fullmatch(r"[a-z_-]*", cell) for cell in cells)
        cells = list(filter(_could_name_a_game, cells)) if label in _SURE_GAME_HEADINGS or are_slugs else []
        if len(set(map(folded, cells))) == 1:  # perhaps the group's own name for it
            advice = f"If it is the {options.game.name}, give {option('game', options.game.id)}."
            unsure = cells if options.game_assumed else []
            return {cell: f"{quoted(cell)} is not a game that fiveby knows. {advice}" for cell in unsure}
    found = {cell: why for cell in cells if (why := why_another_game(cell, options.game))}
    ours = [cell for cell in cells if names_this_game(cell, options.game)]
    # Beside plain "Mini", a "Mini Cryptic" is another game.
    qualified = [cell for cell in ours if label in _SURE_GAME_HEADINGS and foreign_words(cell, options.game)]
    return found | {cell: _not_for(cell, options.game) for cell in qualified if len(qualified) < len(ours)}


def _could_name_a_game(cell: str) -> bool:
    """Unlike a puzzle's number, date or id."""
    spelled = set(re.findall(r"\b[^\W\d]{3,}\b", folded(cell[:200]).replace("_", " ")))
    is_an_id = re.fullmatch(r"[\da-f-]{16,}", folded(cell[:200]))
    return bool(spelled - _NO_GAME_IN_PARTICULAR) and not (
        is_an_id or is_blank(cell) or read_day(split_stamp(cell).day)
    )


def foreign_words(text: str, game: Game) -> set[str]:
    """The words of a heading or cell that are neither common in tables nor part of the game's name."""
    ours = heading(f"{game.id} {game.publisher} {game.name} {' '.join(game.words)}").split()
    return {word for word in unusual_words(heading(text)) if len(word) > 2}.difference(ours, _NO_GAME_IN_PARTICULAR)


def unknown_game_in(
    time_heading: str, headings: Collection[str], source: str, players: Collection[str], game: Game
) -> str | None:
    """A game's name, going by a word that is in two of these: `NAME_time`, `NAME_number` and the file's name."""
    timed = set() if time_heading in TIME_HEADINGS else foreign_words(time_heading, game)
    numbered = foreign_words(" ".join(filter(_NUMBERED.fullmatch, headings)), game)
    titled = foreign_words(source, game)
    found = timed & numbered | timed & titled | numbered & titled
    return min(found.difference(map(heading, players), PLAYER_HEADINGS), default=None)


def why_another_game(cell: str, game: Game) -> str | None:
    """For a cell that says which game a time is for."""
    named = games_named(cell)
    if names_this_game(cell, game) or is_blank(cell):
        return None
    advice = f" To import those, give {option('game', named[0].id)}." if named else ""
    return _not_for(cell, game) + advice


def _not_for(cell: str, game: Game) -> str:
    return f"It is a time for {quoted(cell)}, not for the {game.name}."


def is_titled_for_another(title: str, game: Game) -> bool:
    """Whether the name of a file, sheet or column has another game's in it."""
    # "Daily" names a game, but in a title it more often means a row for each day. "Fiveby" there means the bot.
    title = heading(title).replace("daily", "").replace(FIVEBY.id, "")
    return names_a_game(title) and not names_this_game(title, game)
