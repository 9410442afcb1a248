"""The contents of the daily report, and which reports and recaps are due."""

import asyncio
import logging
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, timedelta

from bot.games import MINI, Game
from bot.rules import records, standings
from bot.rules.ledger import Ledger
from bot.rules.records import NewBest
from bot.rules.schedule import Kind, Owed, owed_reports, report_key
from bot.rules.standings import Standing
from bot.services import games, members
from bot.services.app import App
from bot.services.evidence import if_in_time, ledger_of, studying
from bot.services.leagues import timetable
from bot.services.puzzles import solution
from models.api.skill import Expectation, PuzzleReview, ReviewPuzzle
from storage import leagues, reports, times
from storage.leagues import League
from storage.puzzles import Puzzle

log = logging.getLogger(__name__)
REVIEW_WAIT_SECONDS = 30
SURPRISING = 0.1  # a time is a surprise if its member had at most this chance of being so fast
# Prefix of keys in the reports table, such as "without chart", that note the latest report to lack that part.
_WITHOUT = "without "


@dataclass(frozen=True)
class Report:
    puzzle: date
    standings: list[Standing]
    names: dict[int, str]
    bests: list[NewBest]
    streaks: dict[int, int]
    win_streaks: dict[int, int]
    group_streak: int
    review: PuzzleReview | None = None  # None if the model failed: the results go out anyway
    game: Game = MINI
    solution: Puzzle | None = None  # of the bot's own puzzle, once it has closed

    @property
    def expectations(self) -> dict[int, Expectation]:
        return {expected.member: expected for expected in self.review.expectations} if self.review else {}

    @property
    def surprise(self) -> tuple[Standing, Expectation] | None:
        """Who beat their expected time by the most, if anyone did by much.

        Newcomers come last, since their expected time is mostly a guess.
        """
        expectations = self.expectations
        beaten = [
            (standing, expected)
            for standing in self.standings
            if standing.rank and standing.seconds and (expected := expectations.get(standing.member))
            if expected.rating_before is not None and expected.chance_as_fast <= SURPRISING
        ]
        return min(beaten, key=lambda pair: (pair[1].provisional, pair[1].chance_as_fast), default=None)


@dataclass(frozen=True)
class Brief:
    """One puzzle of a game other than the main one, as the daily report sums it up."""

    game: Game
    puzzle: date
    standings: list[Standing]
    names: dict[int, str]
    solution: Puzzle | None = None


async def briefs(app: App, league: League, puzzles: Iterable[Owed]) -> list[Brief]:
    """A summary of each of these puzzles that anyone played."""
    found = [(each, await ledger_of(app, league, each.puzzle, each.puzzle, each.game)) for each in puzzles]
    names = await members.names(app.db, league) if found else {}
    return [
        Brief(
            each.game,
            each.puzzle,
            standings.on_one_puzzle(ledger),
            names,
            await solution(app, league, each.game, each.puzzle),
        )
        for each, ledger in found
        if len(ledger)
    ]


def briefs_beside(app: App, league: League, puzzle: date) -> list[Owed]:
    """For a report on demand: each other game's puzzle of that date, or its latest closed one if that is earlier."""
    others = games.followed(league)[1:]
    return [Owed(Kind.DAILY, min(puzzle, app.today_in(game) - timedelta(days=1)), game) for game in others]


async def daily(app: App, league: League, puzzle: date, game: Game = MINI) -> Report | None:
    """The report of one puzzle, or None if nobody played it."""
    async with studying(app, league, last=puzzle, game=game) as (ledger, evidence):
        if puzzle.toordinal() not in ledger.days:
            return None
        report = await asyncio.to_thread(_results, ledger, game, puzzle, await members.names(app.db, league))
        if len(ledger.on(puzzle).rated):
            review = app.workers.ratings.ask(ReviewPuzzle(evidence, puzzle))
            report = replace(report, review=await if_in_time(review, REVIEW_WAIT_SECONDS))
    return replace(report, solution=await solution(app, league, game, puzzle))


def _results(ledger: Ledger, game: Game, puzzle: date, names: dict[int, str]) -> Report:
    return Report(
        puzzle,
        standings.on_one_puzzle(ledger.on(puzzle)),
        names,
        records.new_bests(ledger, puzzle, game),
        records.streaks(ledger, puzzle),
        records.streaks(ledger.wins(), puzzle),
        records.group_streak(ledger, puzzle),
        game=game,
    )


async def latest_played(app: App, league: League, game: Game = MINI) -> date | None:
    """The last closed puzzle with any times."""
    return await times.latest_puzzle(app.db, league.id, app.today_in(game) - timedelta(days=1), game.id)


async def owed(app: App) -> list[tuple[League, list[Owed]]]:
    settled, now = await reports.settled(app.db), app.clock()
    # A report noted as posted for a future puzzle means that the clock was once wrong. Left in place, the note would
    # block every report until that date.
    horizon = now.date() + timedelta(days=1)
    if any(puzzle > horizon for kinds in settled.values() for puzzle in kinds.values()):
        log.warning("Some reports were noted as posted at a time still to come. Check the machine's clock")
        async with app.db.transaction() as tx:
            await reports.drop_after(tx, horizon)
        settled = await reports.settled(app.db)
    found = []
    for league in await leagues.every(app.db):
        if league.set_up_at and not league.removed_at:
            others = games.followed(league)[1:]
            due = owed_reports(
                timetable(league), league.set_up_at, settled[league.id], now, recaps=league.recaps, others=others
            )
            found += [(league, due)] if due else []
    return found


async def settle(app: App, league: League, report: Owed) -> None:
    """Note that a report has been dealt with, so that it is no longer due."""
    async with app.db.transaction() as tx:
        for each in (report, *report.briefs):
            await reports.settle(tx, league.id, report_key(each.kind, each.game), each.puzzle)
        await leagues.set_fault(tx, league.id, None)


async def note_fault(app: App, league: League, fault: str) -> None:
    """Store why a report failed, for `/admin status`. It is retried every minute, but each fault is logged once."""
    if fault != league.fault:
        log.warning("Server %d's report is waiting: %s", league.server_id, fault)
        async with app.db.transaction() as tx:
            await leagues.set_fault(tx, league.id, fault)


async def note_left_out(app: App, league: League, report: Owed, parts: Iterable[str]) -> None:
    """Store which parts (clue, chart or ratings) a report was posted without, for `/admin status`."""
    for part in parts:
        async with app.db.transaction() as tx:
            await reports.settle(tx, league.id, _WITHOUT + part, report.puzzle)


async def left_out(app: App, league: League) -> dict[str, date]:
    """The parts that the latest report or its recap went without, each with that report's puzzle."""
    noted = (await reports.settled(app.db))[league.id]
    latest = noted.get(report_key(Kind.DAILY, games.main(league)), date.min)
    return {key.removeprefix(_WITHOUT): day for key, day in noted.items() if key.startswith(_WITHOUT) and day >= latest}
