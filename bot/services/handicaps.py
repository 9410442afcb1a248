"""The handicap board, which ranks members against what was expected of each, so that anyone can win it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np

from bot.games import Game
from bot.rules.handicap import Handicapped, ranked
from bot.rules.periods import DateRange, Period, Stretch, minimum_games, span
from bot.services import members
from bot.services.app import App
from bot.services.league_times import studying
from models.api.skill import PAR_WEEKS, AgainstPar, CompareWithPar
from storage.leagues import League

LONGEST = timedelta(days=365)  # from the first puzzle to the last, so that the cost does not grow with a league's age


@dataclass(frozen=True)
class HandicapBoard:
    period: Stretch
    first: date
    standings: list[Handicapped]
    by_game: dict[Game, dict[int, AgainstPar]]
    names: dict[int, str]
    minimum_games: int
    without_par: list[int]  # members who played, but too little beforehand

    @property
    def winners(self) -> list[Handicapped]:
        """Nobody wins without a rival."""
        has_rival = sum(each.rank is not None for each in self.standings) > 1
        return [each for each in self.standings if each.rank == 1 and has_rival]


async def board(app: App, league: League, period: Stretch, puzzle: date, games: Sequence[Game]) -> HandicapBoard:
    """The board of the period that holds `puzzle`, in one game or across several. A longer one is cut to a year."""
    first, last = span(period, puzzle, min(games, key=lambda game: game.first))
    if period is Period.ALL or last - first > LONGEST:
        first = max(first, last - LONGEST)
        period = DateRange(first, last)
    since = first - timedelta(days=first.weekday(), weeks=PAR_WEEKS)
    by_game: dict[Game, dict[int, AgainstPar]] = {}
    players: set[int] = set()
    days: set[int] = set()
    for game in games:
        async with studying(app, league, game, since, last) as (ledger, evidence):
            played = ledger.where(ledger.days >= first.toordinal()).rated
            found = await app.workers.ratings.ask(CompareWithPar(evidence, first, last)) if len(played) else []
        by_game[game] = {each.member: each for each in found}
        players.update(np.unique(played.members).tolist())
        days.update(np.unique(played.days).tolist())
    minimum = minimum_games(period, len(days))
    standings = ranked((results.values() for results in by_game.values()), minimum)
    without_par = sorted(players - {each.member for each in standings})
    return HandicapBoard(period, first, standings, by_game, await members.names(app.db, league), minimum, without_par)
