"""The contents of reports and recaps, whether they are due or a member asks for one."""

import asyncio
import logging
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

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
from bot.services import boards, games, hooks, members
from bot.services.app import App
from bot.services.boards import SURPRISING, AllRound, Board, HandicapBoard
from bot.services.games import no_times, period_named, puzzle_named
from bot.services.hooks import Hooks, StatusLines
from bot.services.league_times import if_in_time, studying
from bot.services.leagues import timetable
from models.api.clues import Written
from models.api.skill import Expectation, PuzzleReview, ReviewPuzzle
from storage import leagues, reports, times
from storage.leagues import League

log = logging.getLogger(__name__)
REVIEW_WAIT_SECONDS = 30
# Prefix of keys in the reports table, such as "without chart", that note the latest report to lack that part.
_WITHOUT = "without "
_DAY = timedelta(days=1)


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
class Day:
    """What a daily report covers."""

    puzzle: date  # the date in its title
    game: Game | None  # None if it is for all of a league's several games
    reports: list[Report]  # of each puzzle that was played, the busiest first
    is_open: bool = False
    clue: Written | None = None


@dataclass(frozen=True)
class Recap:
    game: Game | None  # None if it is for all of a league's several games
    boards: list[Board]  # of each game that was played, the busiest first
    all_round: AllRound
    handicap: HandicapBoard | None = None  # across `boards`. None if the model failed: the recap goes out anyway

    @property
    def kind(self) -> Kind:
        return next(kind for kind, period in RECAPS.items() if period is self.boards[0].period)


def sole_game(league: League) -> Game | None:
    return games.main(league) if len(league.games) == 1 else None


def game_asked_for(league: League, name: str | None) -> Game | None:
    """The game that a command names, or None for all of several."""
    return sole_game(league) if games.is_all_round(name) else games.chosen(league, name)


def _covered(league: League, game: Game | None) -> list[Game]:
    return [game] if game else games.followed(league)


async def _reports(app: App, league: League, puzzles: Iterable[tuple[Game, date]]) -> list[Report]:
    """The model is asked about them all at once, so that if it hangs the wait does not grow with the games."""
    played = [each for each in puzzles if await times.latest_puzzle(app.db, league.id, each[1], each[0].id) == each[1]]
    found = await asyncio.gather(*(daily(app, league, puzzle, game) for game, puzzle in played))
    return sorted(filter(None, found), key=lambda report: -len(report.standings))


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
    return await times.latest_puzzle(app.db, league.id, app.today_in(game) - _DAY, game.id)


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
        ready, _ = await _ready(app, league, settled[league.id], now)
        found += [(league, ready)] if ready else []
    return found


async def _ready(
    app: App, league: League, settled: Mapping[str, date], now: datetime
) -> tuple[list[DueReport], datetime | None]:
    """The reports to post now. If one is held back for results still to come, also when it goes out without them."""
    if not league.set_up_at or league.removed_at:
        return [], None
    owed = due_reports(timetable(league), league.set_up_at, settled, now, recaps=league.recaps)
    for place, report in enumerate(owed):
        ends = [
            await feature.awaited_until(app, league, each.game, each.puzzle)
            for feature in hooks.of_features()
            if feature.awaited_until and report.kind is Kind.DAILY
            for each in (report, *report.others)
        ]
        if (until := max(filter(None, ends), default=now)) > now:
            return owed[:place], until
    return owed, None


async def contents_of(app: App, league: League, report: DueReport) -> Day | Recap | LeagueYear | None:
    """What a scheduled report says, or None if nobody played."""
    if report.kind is Kind.YEARLY:
        return await if_played(app, league, report.puzzle.year, report.game)
    if report.kind is not Kind.DAILY:
        return await _recap(app, league, RECAPS[report.kind], report.puzzle, sole_game(league))
    if not (played := await _reports(app, league, ((each.game, each.puzzle) for each in (report, *report.others)))):
        return None
    clue = await clue_of_the_day(app, league, report.puzzle) if league.daily_clue else None
    return Day(report.puzzle, sole_game(league), played, clue=clue)


def failed_parts(league: League, day: Day) -> list[str]:
    failed = {"clue of the day": league.daily_clue and not day.clue, "ratings": not all(r.review for r in day.reports)}
    return [part for part, has_failed in failed.items() if has_failed]


async def mark_posted(app: App, league: League, report: DueReport, left_out: Iterable[str]) -> None:
    """Note that a report is no longer due, and which parts it went without, for `/admin status`."""
    async with app.db.transaction() as tx:
        for part in left_out:
            await reports.settle(tx, league.id, _WITHOUT + part, report.puzzle)
        for each in (report, *report.others):
            await reports.settle(tx, league.id, report_key(each.kind, each.game), each.puzzle)
        await leagues.set_fault(tx, league.id, None)


async def note_fault(app: App, league: League, fault: str) -> None:
    """Store why a report failed, for `/admin status`. It is retried every minute, but each fault is logged once."""
    if fault != league.fault:
        log.warning("Server %d's report is waiting: %s", league.server_id, fault)
        async with app.db.transaction() as tx:
            await leagues.set_fault(tx, league.id, fault)


async def report(app: App, league: League, day: str | None, game: Game | None) -> Day:
    """The report of a date, or of the last that anyone played. With no `game` it covers all that are followed."""
    covered = _covered(league, game)
    latest = None if day else max(filter(None, [await latest_played(app, league, g) for g in covered]), default=None)
    puzzle = latest or puzzle_named(app, day, covered[0], league)
    is_open = latest is None and puzzle >= app.today_in(covered[0])
    # A game whose puzzle of that date is still open gives its last closed one, as it does in the scheduled report.
    # A date still to come has only what was played early.
    is_ahead = puzzle > app.today_in(covered[0])
    puzzles = [
        (each, puzzle if is_ahead else min(puzzle, app.today_in(each) - _DAY * (not is_open))) for each in covered
    ]
    if not (played := await _reports(app, league, puzzles)):
        raise UserError(_nobody_played(league, game, day and f"{'of' if game else 'on'} {puzzle}"))
    return Day(puzzle, game, played, is_open)


async def recap(app: App, league: League, period: Period, day: str | None, game: Game | None) -> Recap:
    """The recap of a date's period, or of the last full one. With no `game` it covers all that are followed."""
    covered = _covered(league, game)
    if day:
        period, puzzle = period_named(app, league, period, day, covered[0])
    else:
        puzzle = await _in_latest_full(app, league, period, covered)
    if period not in RECAPS.values():
        raise UserError("A recap covers a week or a month. See `/year` for a year, or the leaderboard for all time.")
    if (found := await _recap(app, league, period, puzzle, game)) is None:
        raise UserError(_nobody_played(league, game, day and f"in that {period}"))
    return found


def _nobody_played(league: League, game: Game | None, when: str | None) -> str:
    if when:
        return f"Nobody played {f'the {game.name}' if game else 'anything'} {when}."
    return no_times(league, game)


async def _recap(app: App, league: League, period: Period, puzzle: date, game: Game | None) -> Recap | None:
    covered = _covered(league, game)
    played = [board for each in covered if (board := await boards.board(app, league, period, puzzle, each)).standings]
    played.sort(key=lambda board: -sum(each.games for each in board.standings))
    if not played:
        return None
    handicap = boards.handicap_board(app, league, period, puzzle, [board.game for board in played])
    in_time = await if_in_time(handicap, REVIEW_WAIT_SECONDS)
    return Recap(game, played, await boards.all_round(app, league, period, puzzle), in_time)


async def _in_latest_full(app: App, league: League, period: Period, covered: list[Game]) -> date:
    """A date in the last period that is over and has results, or else in the present one."""
    today = min(map(app.today_in, covered))
    last_closed = span(period, today, covered[0])[0] - _DAY
    latest = [await times.latest_puzzle(app.db, league.id, last_closed, game.id) for game in covered]
    return max(filter(None, latest), default=today)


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
    _, held_until = await _ready(app, league, noted, app.clock())
    next_at = held_until or (timetable(league).next_slot(app.clock()) if league.set_up_at else None)
    why = " at the latest. It is waiting for results that are still to come" if held_until else ""
    return StatusLines(
        [league.fault, *faults] if league.fault else faults,
        [("Next report", f"{words.moment(next_at, league.timezone)}{why}." if next_at else "None.")],
        {"next_report": next_at, "report_fault": league.fault, "left_out": left_out},
    )


HOOKS = Hooks(status=_status)
