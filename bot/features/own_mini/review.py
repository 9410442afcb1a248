"""After a solve: its puzzle's board, where the member's time went, and flagging a clue."""

from dataclasses import dataclass
from datetime import timedelta

from bot.errors import UserError
from bot.features.own_mini import service, solving
from bot.features.own_mini.packing import crossword_of
from bot.features.own_mini.sheets import challenge_board
from bot.rules.standings import Standing, on_one_puzzle
from bot.services import members
from bot.services.app import App
from bot.services.league_times import ledger_of
from models.api.crossword import Entry
from storage import flags, puzzles
from storage.database import Transaction
from storage.flags import Flag, FlaggedClue
from storage.leagues import League
from storage.puzzles import Kind, Puzzle
from storage.solves import Solve

MOST_FLAGS = 20  # for each member in any 24 hours, so that nobody can empty the league's bank


@dataclass(frozen=True)
class ReviewedEntry:
    place: int  # in the puzzle's entries
    entry: Entry
    seconds: float
    is_flagged: bool  # by this member


@dataclass(frozen=True)
class Review:
    member_id: int
    standings: list[Standing]  # none for a puzzle that is played alone
    names: dict[int, str]
    entries: list[ReviewedEntry]  # the slowest first; none if the member never saw the clues
    can_flag: bool  # the clues are the bot's, and not a member's

    def top(self, count: int) -> list[Standing]:
        """The first of the board, and the member's own line wherever it is."""
        return [each for at, each in enumerate(self.standings) if at < count or each.member == self.member_id]


async def of_solve(app: App, solve_id: int) -> Review:
    league, puzzle, solve = await solving.load(app.db, solve_id)
    _require_over(app, league, puzzle, solve)
    standings, crossword = await _board(app, league, puzzle), crossword_of(puzzle)
    flagged = {flag.clue for flag in await flags.of_member(app.db, solve.member_id)}
    entries = [
        ReviewedEntry(place, entry, solve.spent.get(place, 0), entry.clue in flagged)
        for place, entry in enumerate(crossword.entries if solve.started_at else ())
    ]
    entries.sort(key=lambda each: -each.seconds)
    names = await members.names(app.db, league) if standings else {}
    return Review(solve.member_id, standings, names, entries, crossword.level is not None)


async def set_flag(app: App, solve_id: int, place: int, is_flagged: bool | None = None) -> None:
    """Flag an entry's clue or take the flag back. By default, whichever is a change."""

    async def store(tx: Transaction) -> tuple[League, str] | None:
        league, puzzle, solve = await solving.load(tx, solve_id)
        _require_over(app, league, puzzle, solve)
        crossword, now = crossword_of(puzzle), app.clock()
        if not (solve.started_at and crossword.level and 0 <= place < len(crossword.entries)):
            raise UserError("Only a clue that the bot has given you can be flagged.")
        entry, theirs = crossword.entries[place], await flags.of_member(tx, solve.member_id)
        was_flagged = any(flag.clue == entry.clue for flag in theirs)
        if is_flagged == was_flagged:
            return None
        if was_flagged:
            await flags.delete(tx, solve.member_id, entry.clue)
            return None
        if sum(now - flag.at < timedelta(days=1) for flag in theirs) >= MOST_FLAGS:
            raise UserError(f"You may flag {MOST_FLAGS} clues in 24 hours.")
        await flags.add(tx, league.id, solve.member_id, Flag(entry.answer, entry.clue, now))
        await puzzles.delete_unopened(tx, league.id, app.today_in(service.game_of(league)), holding=entry.clue)
        return league, entry.clue

    if added := await app.db.batched(store):
        await service.remake_without(app, *added)


async def flagged_clues(app: App, league: League | None) -> list[FlaggedClue]:
    """For the operator: one league's, or everyone's."""
    return await flags.tally(app.db, league.id if league else None)


def _require_over(app: App, league: League, puzzle: Puzzle, solve: Solve) -> None:
    hours = service.hours_of(league, puzzle)
    if not solve.ended_at and app.clock() < (hours.deadline if solve.started_at else hours.closes_at):
        raise UserError("Finish the puzzle first.")


async def _board(app: App, league: League, puzzle: Puzzle) -> list[Standing]:
    if puzzle.kind is Kind.DAILY:
        return on_one_puzzle(await ledger_of(app, league, service.game_of(league), puzzle.day, puzzle.day))
    return await challenge_board(app.db, puzzle) if puzzle.kind is Kind.CHALLENGE else []
