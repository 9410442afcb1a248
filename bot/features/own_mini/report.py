"""The own Mini's part of a daily report. `solution_section` is all that the reports need."""

from dataclasses import dataclass
from datetime import date
from functools import partial

from bot.features.own_mini import service
from bot.features.own_mini.fills import Fill
from bot.features.own_mini.grid_picture import grid_picture
from bot.features.own_mini.packing import crossword_of
from bot.games import Game
from bot.render import words
from bot.render.card import Drawing
from bot.rules.calendar import in_play_until
from bot.services.app import App
from storage import puzzles
from storage.leagues import League


@dataclass(frozen=True)
class SolutionSection:
    heading: str
    text: str  # Markdown
    picture: Drawing


async def solution_section(app: App, league: League, game: Game, day: date) -> SolutionSection | None:
    """None while the puzzle may still be solved, and for any other game."""
    if not game.is_own or app.clock() < in_play_until(day, service.game_of(league)):
        return None
    if (puzzle := await puzzles.get(app.db, league.id, day)) is None:
        return None
    crossword = crossword_of(puzzle)
    lines = [f"`{' '.join(row)}`" for row in crossword.rows]
    picture = partial(grid_picture, crossword, Fill.blank(crossword.grid).replaced(crossword.grid))
    return SolutionSection(f"🧩 The solution · {words.day(day)}", "\n".join(lines), picture)
