"""What each of a league's scoreboards should show, and whether a day that has none should get one.

A scoreboard is for one date, and has each game's puzzle of that date, whatever the hour at which it opens.
"""

from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from bot.games import FIVEBY, Game
from bot.rules.calendar import closes_at, opens_at
from bot.rules.ledger import Ledger
from bot.rules.standings import Standing, on_one_puzzle
from bot.services import games, members
from bot.services.app import App
from bot.services.hooks import Hooks
from bot.services.league_times import ledger_of
from bot.services.records import Feat, feat_of
from storage import leagues, puzzles, scoreboards, times
from storage.database import Transaction
from storage.leagues import League
from storage.puzzles import Puzzle
from storage.scoreboards import Posted
from storage.times import Key

FOLLOWED_FOR = timedelta(days=7)  # an older scoreboard is no longer edited
QUIET_AFTER = timedelta(days=7)  # the league's own Mini is not announced if nobody has played it for this long
BUSY_FROM = 2  # with this many players the day before, a game's opening is enough to post a scoreboard
AFTER_THE_REPORT = timedelta(minutes=5)  # how long that post waits, so that it comes below the report of the day before
_SEARCHED_FOR_FEATS = 20
_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Race:
    """One game's part of a scoreboard."""

    game: Game
    standings: list[Standing]
    puzzle: Puzzle | None = None  # the league's own
    feats: list[tuple[int, Feat]] = field(default_factory=list)  # by member; a posted result gets a reaction instead


@dataclass(frozen=True)
class Scoreboard:
    day: date
    races: list[Race]  # the busiest first
    names: dict[int, str]
    open_games: list[Game]  # those whose open puzzle has this date
    own_day: date | None  # the date of the league's own Mini that the Play button opens


@dataclass(frozen=True)
class Planned:
    scoreboard: Scoreboard
    posted: Posted | None
    is_news: bool  # whether it is worth a new message, should it have none


async def revisions(app: App) -> dict[int, tuple[int, int]]:
    return await scoreboards.revisions(app.db)


async def plan(app: App, league: League, *, with_older: bool) -> list[Planned]:
    """The scoreboards that are posted or should be, the latest first. Only `with_older` goes back beyond yesterday."""
    followed = games.followed(league)
    todays = {app.today_in(game) for game in followed}
    first = min(todays) - (FOLLOWED_FOR if with_older else _DAY)
    posted = await scoreboards.since(app.db, league.id, first)
    days = sorted(todays | posted.keys(), reverse=True)
    ledgers = {game.id: await ledger_of(app, league, game, days[-1] - _DAY, days[0]) for game in followed}
    news = {app.today_in(game) for game in followed if await _is_news(app, league, game, ledgers[game.id])}
    wanted = [day for day in days if day in posted or day in news]
    names = await members.names(app.db, league) if wanted else {}
    return [Planned(await _compose(app, league, day, ledgers, names), posted.get(day), day in news) for day in wanted]


async def of_day(app: App, league: League, day: date) -> Scoreboard:
    ledgers = {game.id: await ledger_of(app, league, game, day, day) for game in games.followed(league)}
    return await _compose(app, league, day, ledgers, await members.names(app.db, league))


async def _is_news(app: App, league: League, game: Game, ledger: Ledger) -> bool:
    """Whether a game's open puzzle has a result, or is likely to get one."""
    today = app.today_in(game)
    if len(ledger.on(today)):
        return True
    if not game.is_own:
        return len(ledger.on(today - _DAY)) >= BUSY_FROM and app.clock() >= opens_at(today, game) + AFTER_THE_REPORT
    if await puzzles.get(app.db, league.id, today) is None:
        return False
    played, began = (
        await times.latest_puzzle(app.db, league.id, today, game.id),
        await puzzles.first_day(app.db, league.id),
    )
    return any(day and today - day <= QUIET_AFTER for day in (played, began))


async def _compose(
    app: App, league: League, day: date, ledgers: dict[str, Ledger], names: dict[int, str]
) -> Scoreboard:
    followed, races, own_day = games.followed(league), [], None
    for game in followed:
        race = Race(game, on_one_puzzle(ledgers[game.id].on(day)))
        if game.is_own:
            own_day = min(day, app.today_in(game))
            puzzle = await puzzles.get(app.db, league.id, day) if own_day == day else None
            race = Race(game, race.standings, puzzle, await _feats(app, day, race.standings))
        races += [race] if race.standings or race.puzzle else []
    races.sort(key=lambda race: -len(race.standings))
    return Scoreboard(day, races, names, [game for game in followed if app.today_in(game) == day], own_day)


async def _feats(app: App, day: date, standings: list[Standing]) -> list[tuple[int, Feat]]:
    keys = (Key(each.member, FIVEBY.id, day) for each in standings[:_SEARCHED_FOR_FEATS])
    return [(key.member_id, feat) for key in keys if (feat := await feat_of(app.db, key))]


async def next_change(app: App, league: League) -> datetime:
    """The soonest that the league's scoreboards can change without a new result."""
    now, moments = app.clock(), []
    for game in games.followed(league):
        today = app.today_in(game)
        moments += [opens_at(today, game) + AFTER_THE_REPORT, closes_at(today, game)]
        if game.is_own and await puzzles.get(app.db, league.id, today) is None:
            moments.append(now + timedelta(seconds=10))  # it is being made
    return min((moment for moment in moments if moment > now), default=now)


def first_opening(league: League, day: date) -> datetime:
    return min(opens_at(day, game) for game in games.followed(league))


async def current(app: App, league: League) -> League | None:
    """The league as it is stored now."""
    return await leagues.by_id(app.db, league.id)


async def note(app: App, league: League, scoreboard: Scoreboard, posted: Posted | None) -> None:
    """Store where a scoreboard's message is, or that it has none. An own Mini that it shows can no longer change."""

    async def store(tx: Transaction) -> None:
        if posted is None:
            await scoreboards.delete(tx, league.id, scoreboard.day)
            return
        await scoreboards.put(tx, league.id, scoreboard.day, posted)
        for race in scoreboard.races:
            if race.puzzle and not race.puzzle.announced:
                await puzzles.set_announced(tx, race.puzzle.id)

    await app.db.batched(store)


async def _expire(app: App, tx: Transaction) -> None:
    await scoreboards.delete_before(tx, app.clock().date() - FOLLOWED_FOR - 2 * _DAY)


HOOKS = Hooks(expire=_expire)
