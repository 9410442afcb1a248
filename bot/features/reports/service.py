"""The contents of reports and recaps, whether they are due or a member asks for one."""

import asyncio
import logging
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, timedelta

from bot.errors import UserError
from bot.features.clues.service import clue_of_the_day
from bot.features.own_mini.report import SolutionSection, solution_section
from bot.features.reports.rules import RECAPS, DueReport, Kind, due_reports, report_key
from bot.features.year.service import LeagueYear, if_played
from bot.games import Game
from bot.render import words
from bot.rules import records, standings
from bot.rules.ledger import Ledger
from bot.rules.periods import Period, span
from bot.rules.records import NewBest
from bot.rules.standings import Standing
from bot.services import boards, games, members
from bot.services.app import App
from bot.services.boards import SURPRISING, Board
from bot.services.games import no_times, period_named, puzzle_named
from bot.services.hooks import Hooks, StatusLines
from bot.services.league_times import if_in_time, ledger_of, studying
from bot.services.leagues import timetable
from models.api.clues import Written
from models.api.skill import Expectation, PuzzleReview, ReviewPuzzle
from storage import leagues, reports, times
from storage.leagues import League

log = logging.getLogger(__name__)
REVIEW_WAIT_SECONDS = 30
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
    game: Game
    review: PuzzleReview | None = None  # None if the model failed: the results go out anyway
    solution: SolutionSection | None = None  # of the bot's own puzzle, once it has closed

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
    solution: SolutionSection | None = None


async def briefs(app: App, league: League, puzzles: Iterable[DueReport]) -> list[Brief]:
    """A summary of each of these puzzles that anyone played."""
    found = [(each, await ledger_of(app, league, each.game, each.puzzle, each.puzzle)) for each in puzzles]
    names = await members.names(app.db, league) if found else {}
    return [
        Brief(
            each.game,
            each.puzzle,
            standings.on_one_puzzle(ledger),
            names,
            await solution_section(app, league, each.game, each.puzzle),
        )
        for each, ledger in found
        if len(ledger)
    ]


def briefs_beside(app: App, league: League, puzzle: date) -> list[DueReport]:
    """For a report on demand: each other game's puzzle of that date, or its latest closed one if that is earlier."""
    others = games.followed(league)[1:]
    return [DueReport(Kind.DAILY, min(puzzle, app.today_in(game) - timedelta(days=1)), game) for game in others]


async def daily(app: App, league: League, puzzle: date, game: Game) -> Report | None:
    """The report of one puzzle, or None if nobody played it."""
    async with studying(app, league, last=puzzle, game=game) as (ledger, evidence):
        if puzzle.toordinal() not in ledger.days:
            return None
        report = await asyncio.to_thread(_results, ledger, game, puzzle, await members.names(app.db, league))
        if len(ledger.on(puzzle).rated):
            review = app.workers.ratings.ask(ReviewPuzzle(evidence, puzzle))
            report = replace(report, review=await if_in_time(review, REVIEW_WAIT_SECONDS))
    return replace(report, solution=await solution_section(app, league, game, puzzle))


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


async def latest_played(app: App, league: League, game: Game) -> date | None:
    """The last closed puzzle with any times."""
    return await times.latest_puzzle(app.db, league.id, app.today_in(game) - timedelta(days=1), game.id)


async def due(app: App) -> list[tuple[League, list[DueReport]]]:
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
            owed = due_reports(
                timetable(league), league.set_up_at, settled[league.id], now, recaps=league.recaps, others=others
            )
            found += [(league, owed)] if owed else []
    return found


@dataclass(frozen=True)
class DailyPost:
    daily: Report | None  # None if nobody played the main game
    briefs: list[Brief]
    clue: Written | None
    left_out: list[str]  # the parts that failed


async def contents_of(app: App, league: League, report: DueReport) -> DailyPost | Board | LeagueYear | None:
    """What a scheduled report says, or None if nobody played."""
    if report.kind is Kind.YEARLY:
        return await if_played(app, league, report.puzzle.year, report.game)
    if report.kind is not Kind.DAILY:
        board = await boards.board(app, league, RECAPS[report.kind], report.puzzle, report.game)
        return board if board.standings else None
    main, others = await daily(app, league, report.puzzle, report.game), await briefs(app, league, report.briefs)
    if main is None and not others:
        return None
    clue = await clue_of_the_day(app, league, report.puzzle) if league.daily_clue else None
    failed = {"clue of the day": league.daily_clue and not clue, "ratings": main and not main.review}
    return DailyPost(main, others, clue, [part for part, has_failed in failed.items() if has_failed])


async def mark_posted(app: App, league: League, report: DueReport, left_out: Iterable[str]) -> None:
    """Note that a report is no longer due, and which parts it went without, for `/admin status`."""
    async with app.db.transaction() as tx:
        for part in left_out:
            await reports.settle(tx, league.id, _WITHOUT + part, report.puzzle)
        for each in (report, *report.briefs):
            await reports.settle(tx, league.id, report_key(each.kind, each.game), each.puzzle)
        await leagues.set_fault(tx, league.id, None)


async def note_fault(app: App, league: League, fault: str) -> None:
    """Store why a report failed, for `/admin status`. It is retried every minute, but each fault is logged once."""
    if fault != league.fault:
        log.warning("Server %d's report is waiting: %s", league.server_id, fault)
        async with app.db.transaction() as tx:
            await leagues.set_fault(tx, league.id, fault)


@dataclass(frozen=True)
class AskedReport:
    daily: Report
    briefs: list[Brief]
    is_open: bool


async def report(app: App, league: League, day: str | None, game: Game) -> AskedReport:
    today = app.today_in(game)
    puzzle = puzzle_named(app, day, game, league) if day else await latest_played(app, league, game) or today
    main = await daily(app, league, puzzle, game)
    if main is None:
        raise UserError(f"Nobody played the {game.name} of {puzzle}." if day else no_times(league, game))
    others = briefs_beside(app, league, puzzle) if game.id == league.main_game else []
    return AskedReport(main, await briefs(app, league, others), puzzle >= today)


async def recap(app: App, league: League, period: Period, day: str | None, game: Game) -> Board:
    if day:
        period, puzzle = period_named(app, league, period, day, game)
    else:
        puzzle = await _in_latest_full(app, league, period, game)
    if period not in RECAPS.values():
        raise UserError("A recap covers a week or a month. See `/year` for a year, or the leaderboard for all time.")
    board = await boards.board(app, league, period, puzzle, game)
    if not board.standings:
        raise UserError(f"Nobody played the {game.name} in that {period}." if day else no_times(league, game))
    return board


async def _in_latest_full(app: App, league: League, period: Period, game: Game) -> date:
    """A date in the last period that is over and has times, or else in the present one."""
    today = app.today_in(game)
    last_closed = span(period, today, game)[0] - timedelta(days=1)
    return await times.latest_puzzle(app.db, league.id, last_closed, game.id) or today


async def _status(app: App, league: League) -> StatusLines:
    noted = (await reports.settled(app.db))[league.id]
    latest = noted.get(report_key(Kind.DAILY, games.main(league)), date.min)
    left_out = {
        key.removeprefix(_WITHOUT): day for key, day in noted.items() if key.startswith(_WITHOUT) and day >= latest
    }
    faults = [
        f"The report of {words.day(day)} went without its {part}, which failed or timed out."
        for part, day in left_out.items()
    ]
    next_at = timetable(league).next_slot(app.clock()) if league.set_up_at else None
    return StatusLines(
        [league.fault, *faults] if league.fault else faults,
        [("Next report", f"{words.moment(next_at, league.timezone)}." if next_at else "None.")],
        {"next_report": next_at, "report_fault": league.fault, "left_out": left_out},
    )


HOOKS = Hooks(status=_status)
