"""Finding the rows to skip because a cell marks them as deleted, unfinished or for another game."""

from collections.abc import Callable
from functools import cache, partial

from bot.games import Game
from bot.history import words
from bot.history.marks import GAME_HEADINGS, is_mark, names_a_game, other_games, why_another_game, why_marked
from bot.history.reading import Options
from bot.history.tables.frame import Frame
from bot.history.tables.table import Cells, Kind
from bot.history.times import rough_seconds


def marked_rows(frame: Frame, options: Options) -> dict[int, str]:
    """The reason to skip each such row, by its index in the table."""
    game, marked = options.game, dict[int, str]()
    for index, label in enumerate(frame.labels):
        cells = {cell.strip() for cell in frame.samples[index]} - {""}
        why: Callable[[str], str | None]
        if frame.kinds[index] is Kind.TIME and not _are_flags(frame.samples[index]):
            continue  # perhaps a player who is called Void
        if label in GAME_HEADINGS and index != frame.dates:
            why = other_games(label, set(frame.column(index)), options).get
        elif _holds_games(label, cells, game):
            why = cache(partial(why_another_game, game=game))
        elif is_mark(label):
            why = cache(partial(why_marked, label, game=game))
        else:
            continue
        marked |= {row: reason for row, reason in enumerate(map(why, frame.column(index)), frame.start) if reason}
    return marked


def _are_flags(cells: Cells) -> bool:
    """Whether a column's numbers are mostly 0 and 1. A stray one, such as a total, does not make it times."""
    numbers = [number for number in map(rough_seconds, cells) if number is not None]
    return sum(number in (0, 1) for number in numbers) * 2 > len(numbers)


def _holds_games(label: str, cells: set[str], game: Game) -> bool:
    """Whether a column names games, though its heading does not say so."""
    if label in words.PLAYER_HEADINGS or not cells:
        return False
    # A remark such as "did the daily too" has more words.
    all_are_games = all(len(cell.split()) <= 3 and names_a_game(cell) for cell in cells)
    return all_are_games or (bool(label) and len(cells) <= 4 and game.id in map(words.folded, cells))
