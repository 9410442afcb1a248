"""A league's records, and whether a new time sets one."""

import asyncio
from dataclasses import dataclass
from enum import Enum, auto

from bot.errors import UserError
from bot.games import GAMES, Game
from bot.rules.league_records import LeagueRecords, league_records
from bot.rules.records import FINISHES_BEFORE_A_BEST
from bot.services import members
from bot.services.app import App
from bot.services.games import in_league, no_times
from bot.services.league_times import studying
from storage import bests, leagues
from storage.database import Reader
from storage.leagues import League
from storage.times import Key


class Feat(Enum):
    LEAGUE_RECORD = auto()
    WEEKDAY_RECORD = auto()
    PERSONAL_BEST = auto()


@dataclass(frozen=True)
class RecordBook:
    game: Game
    records: LeagueRecords
    names: dict[int, str]


async def book(app: App, league: League, game: Game) -> RecordBook:
    async with studying(app, league, game=game) as (ledger, _):
        if not len(ledger):
            raise UserError(no_times(league, game))
        records = await asyncio.to_thread(
            league_records,
            ledger,
            app.today_in(game),
            is_scored=game.is_scored,
            last_small_saturday=game.last_small_saturday,
        )
    return RecordBook(game, records, await members.names(app.db, league))


async def feat_of(db: Reader, key: Key) -> Feat | None:
    """The greatest record that a stored time sets, if any. Equalling a best sets none, nor does beating only a few."""
    game = GAMES[key.game]
    if game.is_own and (league := await leagues.of_member(db, key.member_id)):
        game = in_league(game, league)
    weekdays = game.day_class(key.puzzle).weekdays
    beaten = await bests.beaten_by(db, key, weekdays, game.last_small_saturday, FINISHES_BEFORE_A_BEST)
    if beaten.league:
        return Feat.LEAGUE_RECORD
    if beaten.league_on_weekday and not game.is_scored:
        return Feat.WEEKDAY_RECORD
    return Feat.PERSONAL_BEST if beaten.own else None
