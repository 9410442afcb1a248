"""Keeping the clue commands from giving away a league's daily puzzle or a challenge while it is in play.

Whether a request is refused never depends on an answer that the member typed, or a refusal would confirm a guess.
"""

from datetime import timedelta
from difflib import get_close_matches

from bot.errors import UserError
from bot.features.own_mini import service
from bot.services.app import App
from storage import flags, leagues, members, solves
from storage import puzzles as stored
from storage.leagues import League
from storage.puzzles import Kind, Puzzle

_DAY = timedelta(days=1)
_SAME_CLUE = 0.85  # the share of letters in common, which allows for a slip in copying a clue
_COMPARED = 150  # characters of a clue
_COULD_HELP = "and this could help with it. Finish it or give up first"
_SOLVING = {
    Kind.DAILY: f"You are in the middle of a Mini, {_COULD_HELP}, with `/play`.",
    Kind.CHALLENGE: f"You are in the middle of a challenge, {_COULD_HELP}, with its Play button.",
}
_NOT_YET = "That is too close to a puzzle that is open here. Ask again when you have finished it, or it has closed."


async def refuse_help(app: App, server_id: int | None, discord_id: int, clue: str = "") -> None:
    """Refuse a member who is solving in any server, whatever they ask, since a clue is easy to reword.

    One who has yet to start is refused only for the puzzle's own clues, which someone else must have shown them.
    """
    for solve in await solves.under_way(app.db, discord_id, app.clock() - service.LONGEST_IN_PLAY):
        puzzle = await stored.by_id(app.db, solve.puzzle_id)
        league = puzzle and await leagues.by_id(app.db, puzzle.league_id)
        if puzzle and league and puzzle.author_id != solve.member_id and _is_in_play(app, league, puzzle):
            raise UserError(_SOLVING[puzzle.kind])
    for puzzle in await _in_play(app, server_id) if clue else ():
        if _has_clue(puzzle, clue) and not await _has_finished(app, puzzle, discord_id):
            raise UserError(_NOT_YET)


async def would_spoil(app: App, server_id: int | None, discord_id: int, clue: str = "", answer: str = "") -> bool:
    """Whether a member who has finished is asking about the puzzle, so that the reply must be for them alone."""
    for puzzle in await _in_play(app, server_id):
        is_about_it = _has_clue(puzzle, clue) or _letters(answer) in puzzle.packed.answers.split()
        if is_about_it and await _has_finished(app, puzzle, discord_id):
            return True
    return False


async def answers_to_avoid(app: App, league: League) -> frozenset[str]:
    """For a quiz or the clue of the day, which may stay up into tomorrow. It must not have a flagged clue either."""
    puzzles = await _puzzles(app, league, days_ahead=1)
    flagged = frozenset(each.answer for each in await flags.tally(app.db, league.id))
    return flagged.union(*(puzzle.packed.answers.split() for puzzle in puzzles))


async def _in_play(app: App, server_id: int | None) -> list[Puzzle]:
    league = await leagues.of_server(app.db, server_id) if server_id else None
    return await _puzzles(app, league, days_ahead=0) if league else []


async def _puzzles(app: App, league: League, *, days_ahead: int) -> list[Puzzle]:
    """Those that members race on. Nothing is at stake in a practice puzzle or a replay."""
    today = app.today_in(service.game_of(league))
    found = [await stored.get(app.db, league.id, today + offset * _DAY) for offset in range(-1, days_ahead + 1)]
    found += await stored.challenges(app.db, league.id, app.clock() - service.LONGEST_IN_PLAY)
    return [puzzle for puzzle in found if puzzle and _is_in_play(app, league, puzzle)]


def _is_in_play(app: App, league: League, puzzle: Puzzle) -> bool:
    return app.clock() < service.hours_of(league, puzzle).deadline


async def _has_finished(app: App, puzzle: Puzzle, discord_id: int) -> bool:
    """A challenge's author counts as having finished it."""
    member = await members.by_discord_id(app.db, puzzle.league_id, discord_id)
    is_author = member is not None and member.id == puzzle.author_id
    return is_author or puzzle.id in await solves.ended_by(app.db, puzzle.league_id, discord_id)


def _has_clue(puzzle: Puzzle, clue: str) -> bool:
    asked, clues = _letters(clue[:_COMPARED]), (_letters(each[:_COMPARED]) for each in puzzle.packed.clues.split("\n"))
    return bool(asked and get_close_matches(asked, clues, 1, _SAME_CLUE))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text)).upper()
