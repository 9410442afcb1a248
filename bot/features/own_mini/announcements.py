"""What is still to be announced of a league's own Mini: the day's puzzle, and who has finished it."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from bot.features.own_mini import service
from bot.features.own_mini.sheets import Sheet, sheet_of
from bot.games import FIVEBY
from bot.rules.calendar import closes_at, in_play_until
from bot.rules.standings import on_one_puzzle
from bot.services.app import App
from bot.services.league_times import ledger_of
from bot.services.records import Feat, feat_of
from storage import leagues, members, solves
from storage import puzzles as stored_puzzles
from storage.leagues import League
from storage.solves import Solve
from storage.times import Key

_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Opening:
    """The announcement of a new puzzle."""

    puzzle_id: int
    day: date
    level: str
    winners: list[str]  # of the day before
    winning_seconds: float | None
    has_chosen_word: bool
    closes_at: datetime


@dataclass(frozen=True)
class Finish:
    name: str
    sheet: Sheet
    feat: Feat | None = None


async def owed_openings(app: App) -> list[League]:
    """The leagues whose open puzzle is not yet announced. Puzzles that closed during downtime are skipped."""
    announced = await stored_puzzles.announced_since(app.db, app.clock().date() - _DAY)
    return [
        league
        for league in await service.playing(app)
        if league.channel_id and not announced.get((league.id, app.today_in(service.game_of(league))))
    ]


async def opening(app: App, league: League) -> Opening | None:
    """What to announce about the open puzzle, or None if it has been announced."""
    puzzle = await service.of_today(app, league)
    if puzzle.announced:
        return None
    yesterday = puzzle.day - _DAY
    won = [each for each in on_one_puzzle(await ledger_of(app, league, FIVEBY, yesterday, yesterday)) if each.rank == 1]
    if won and app.clock() < in_play_until(yesterday, service.game_of(league)):
        lead = timedelta(seconds=(won[0].seconds or 0) + 1)
        if await solves.is_any_racing(app.db, league.id, yesterday, app.clock() - lead):
            won = []  # someone in overtime may yet be faster
    names = await members.names(app.db, league.id) if won else {}
    winners = [names[each.member] for each in won if each.member in names]
    seconds = won[0].seconds if won else None
    close = closes_at(puzzle.day, service.game_of(league))
    return Opening(puzzle.id, puzzle.day, puzzle.packed.level, winners, seconds, bool(puzzle.packed.chosen_word), close)


async def settle_opening(app: App, opened: Opening) -> None:
    await app.db.batched(lambda tx: stored_puzzles.set_announced(tx, opened.puzzle_id))


async def owed_finishes(app: App) -> list[tuple[League, list[Finish]]]:
    """The finishes to announce. Those that are out of date, or have no channel, are marked as done instead."""
    by_puzzle: defaultdict[int, list[Solve]] = defaultdict(list)
    for solve in await solves.unannounced(app.db):
        by_puzzle[solve.puzzle_id].append(solve)
    owed, dropped = [], list[int]()
    for puzzle_id, finished in by_puzzle.items():
        league, news = await _news(app, puzzle_id, finished)
        owed += [(league, news)] if league and news else []
        dropped += {solve.id for solve in finished} - {finish.sheet.id for finish in news}
    await settle_finishes(app, dropped)
    return owed


async def _news(app: App, puzzle_id: int, finished: list[Solve]) -> tuple[League | None, list[Finish]]:
    puzzle = await stored_puzzles.by_id(app.db, puzzle_id)
    league = await leagues.by_id(app.db, puzzle.league_id) if puzzle else None
    if not (puzzle and league and league.channel_id):
        return None, []
    if app.clock() >= in_play_until(puzzle.day, service.game_of(league)):
        return None, []
    roster = await members.of_league(app.db, league.id)
    finishes = [
        Finish(
            member.name,
            await sheet_of(app.db, league, puzzle, solve, app.clock()),
            await feat_of(app.db, Key(member.id, FIVEBY.id, puzzle.day)),
        )
        for solve in finished
        if (member := roster.get(solve.member_id)) and not member.excluded
    ]
    return league, [finish for finish in finishes if finish.sheet.place or finish.sheet.mark]


async def settle_finishes(app: App, solve_ids: list[int]) -> None:
    if solve_ids:
        async with app.db.transaction() as tx:
            await solves.set_announced(tx, solve_ids)
