"""The own Mini's part of a daily report. `solution_section` is all that the reports need."""

from dataclasses import dataclass
from datetime import date
from functools import partial
from statistics import mean, median

from bot.features.own_mini import service
from bot.features.own_mini.fills import Fill
from bot.features.own_mini.grid_picture import grid_picture
from bot.features.own_mini.packing import crossword_of
from bot.games import Game
from bot.games.units import format_seconds
from bot.render import words
from bot.render.card import Drawing, escape
from bot.rules.calendar import in_play_until
from bot.services.app import App, Memo
from bot.services.league_times import if_in_time
from models.api.crossword import Entry
from models.api.difficulty import JudgeClue
from storage import puzzles, solves
from storage.leagues import League
from storage.puzzles import Puzzle
from storage.times import Mark

BITS_WAIT_SECONDS: float = 20  # the report goes without the figure if the difficulty model takes longer
_BITS = Memo[tuple[Entry, float | None]]("the bits of the clue that held a league up")
_UNTIMED = (Mark.INTERRUPTED, Mark.REPEAT)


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
    lines += await _hold_up(app, puzzle)
    picture = partial(grid_picture, crossword, Fill.blank(crossword.grid).replaced(crossword.grid))
    return SolutionSection(f"🧩 The solution · {words.day(day)}", "\n".join(lines), picture)


async def _hold_up(app: App, puzzle: Puzzle) -> list[str]:
    """The clue with the longest median time, so that one member who walked away does not decide it."""
    spent = [
        solve.spent for solve in await solves.ended(app.db, puzzle.id) if solve.spent and solve.mark not in _UNTIMED
    ]
    if not spent:
        return []
    entries = crossword_of(puzzle).entries
    times = [[each.get(place, 0) for each in spent] for place in range(len(entries))]
    delays = [(round(median(its), 1), round(mean(its), 1)) for its in times]
    entry, (seconds, _), others = entries[delays.index(max(delays))], max(delays), delays.count(max(delays)) - 1
    facts = [f"a median of {format_seconds(round(seconds))}"] if round(seconds) else []
    facts += [f"level with {words.count(others, 'other')}"] if others else []
    line = f"⏳ Held you up longest: {entry.name}, “{escape(entry.clue)}” for **{entry.answer}**"
    line += f" ({', '.join(facts)})." if facts else "."
    bits = await _bits(app, puzzle, entry)
    return [line if bits is None else f"{line} The model gave it {bits:.1f} bits of surprise."]


async def _bits(app: App, puzzle: Puzzle, entry: Entry) -> float | None:
    """As if the clue were new to the model. It is from the bank, where the model would otherwise look the answer up."""
    if not app.settings.fiveby_clue_models:
        return None
    if (known := _BITS.get(app, puzzle.league_id)) and known[0] == entry:
        return known[1]
    review = await if_in_time(app.workers.words.ask(JudgeClue(entry.clue, entry.answer)), BITS_WAIT_SECONDS)
    if review is None:
        return None
    bits = review.unseen_bits if review.judgement.judged else None
    return _BITS.put(app, puzzle.league_id, (entry, bits))[1]
