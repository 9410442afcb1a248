"""Keeping the clue commands from giving away a league's puzzle while it is in play.

Whether a request is refused never depends on an answer that the member typed, or a refusal would confirm a guess.
"""

from datetime import timedelta
from difflib import SequenceMatcher

from bot.errors import UserError
from bot.features.own_mini import service
from bot.features.own_mini.packing import crossword_of
from bot.rules.calendar import in_play_until
from bot.services.app import App
from storage import leagues, solves
from storage import puzzles as stored
from storage.leagues import League
from storage.puzzles import Puzzle

_DAY = timedelta(days=1)
_SAME_CLUE = 0.85  # the share of letters in common, which allows for a slip in copying a clue
_SOLVING = "You are in the middle of a Mini, and this could help with it. Finish it or give up first, with `/play`."
_NOT_YET = "That is too close to this league's open Mini. Ask again when you have finished it, or it has closed."


async def refuse_help(app: App, server_id: int | None, discord_id: int, clue: str = "") -> None:
    """Refuse a member who is solving in any server, whatever they ask, since a clue is easy to reword.

    One who has yet to start is refused only for the puzzle's own clues, which someone else must have shown them.
    """
    for league_id, day in await solves.under_way(app.db, discord_id, app.clock().date() - 2 * _DAY):
        league = await leagues.by_id(app.db, league_id)
        if league and app.clock() < in_play_until(day, service.game_of(league)):
            raise UserError(_SOLVING)
    for puzzle in await _in_play(app, server_id) if clue else ():
        if _has_clue(puzzle, clue) and not await _has_finished(app, puzzle, discord_id):
            raise UserError(_NOT_YET)


async def would_spoil(app: App, server_id: int | None, discord_id: int, clue: str = "", answer: str = "") -> bool:
    """Whether a member who has finished is asking about the puzzle, so that the reply must be for them alone."""
    for puzzle in await _in_play(app, server_id):
        is_about_it = _has_clue(puzzle, clue) or any(
            entry.answer == _letters(answer) for entry in crossword_of(puzzle).entries
        )
        if is_about_it and await _has_finished(app, puzzle, discord_id):
            return True
    return False


async def answers_to_avoid(app: App, league: League) -> frozenset[str]:
    """For a quiz or the clue of the day. It may stay up for a day, so tomorrow's answers are avoided too."""
    return frozenset(
        entry.answer for puzzle in await _puzzles(app, league, days_ahead=1) for entry in crossword_of(puzzle).entries
    )


async def _in_play(app: App, server_id: int | None) -> list[Puzzle]:
    league = await leagues.of_server(app.db, server_id) if server_id else None
    return await _puzzles(app, league, days_ahead=0) if league else []


async def _puzzles(app: App, league: League, *, days_ahead: int) -> list[Puzzle]:
    game = service.game_of(league)
    days = (app.today_in(game) + offset * _DAY for offset in range(-1, days_ahead + 1))
    found = [await stored.get(app.db, league.id, day) for day in days if app.clock() < in_play_until(day, game)]
    return [puzzle for puzzle in found if puzzle]


async def _has_finished(app: App, puzzle: Puzzle, discord_id: int) -> bool:
    solve_id = await solves.id_of(app.db, puzzle.league_id, puzzle.day, discord_id)
    solve = await solves.get(app.db, solve_id) if solve_id else None
    return bool(solve and solve.ended_at)


def _has_clue(puzzle: Puzzle, clue: str) -> bool:
    asked = _letters(clue[:300])
    return any(
        SequenceMatcher(None, asked, _letters(entry.clue)).ratio() >= _SAME_CLUE
        for entry in crossword_of(puzzle).entries
    )


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)).upper()
