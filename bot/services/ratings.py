"""The data for `/ratings`, `/stats`, `/versus` and `/puzzles`.

None of it runs Stan. The skill model's fast engine computes it from the times and the last good fit's parameters.
"""

import asyncio
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta

from bot.errors import UserError
from bot.games import Game
from bot.games.units import Scored
from bot.rules.ledger import Ledger
from bot.rules.records import HeadToHead, Record, Result, head_to_head, latest_results, record_of, spread_of
from bot.services import members
from bot.services.app import App
from bot.services.league_times import studying
from bot.services.members import Who
from models.api.skill import (
    Matchup,
    Profile,
    ProfileMember,
    PuzzleDifficulty,
    RateMembers,
    RatePuzzles,
    Rating,
    Trace,
    TraceMembers,
)
from storage import fits
from storage.fits import FitRecord
from storage.leagues import League
from storage.members import Member

IDLE_AFTER = timedelta(days=30)
RECENT_TIMES = 5


@dataclass(frozen=True)
class Basis:
    """The fit that ratings are based on. Before a league's first fit there is none, and the model uses defaults."""

    fit: FitRecord | None
    now: datetime
    stopped_on: date | None  # if the whole league is idle, its last puzzle; ratings are then as of that date
    game: Game

    def as_of(self, today: date) -> date:
        return self.stopped_on or today


@dataclass(frozen=True)
class Ratings:
    active: list[Rating]
    idle: list[Rating]
    names: dict[int, str]
    basis: Basis
    traces: dict[int, Trace] = field(default_factory=dict)  # ratings over time, for the members asked for


@dataclass(frozen=True)
class Stats:
    member: Member
    profile: Profile
    record: Record
    basis: Basis
    recent: list[Result] = field(default_factory=list)
    rank: int | None = None  # their place in the ratings, which an idle member lacks
    ranked: int = 0  # how many have a place
    idle_days: int = 0  # since their last time, if that is long ago
    spread: dict[int | None, int] = field(default_factory=dict)  # in a scored game, how often they got each result


@dataclass(frozen=True)
class Versus:
    first: Member
    second: Member
    record: HeadToHead
    puzzle: date  # the next to open
    chance_first: float
    profiles: tuple[Profile, Profile]
    basis: Basis


async def table(app: App, league: League, game: Game, traced: slice | None = None) -> Ratings:
    """`traced` picks the members whose ratings over time are wanted too, by their places in the table."""
    ask = app.workers.ratings.ask
    async with studying(app, league, game=game) as (ledger, evidence):
        basis = await _basis(app, league, game, ledger)
        as_of = basis.as_of(app.today_in(game))
        active, idle = _active_and_idle(await ask(RateMembers(evidence, as_of)) if len(ledger.rated) else [], as_of)
        wanted = tuple(rating.member for rating in [*active, *idle][traced]) if traced else ()
        traces = await ask(TraceMembers(evidence, wanted)) if wanted else {}
    for rating in active:
        if trace := traces.get(rating.member):  # it ends on the table's figure, so that the two never disagree
            trace[-1] = trace[-1][0], rating.typical.median
    return Ratings(active, idle, await members.names(app.db, league), basis, traces)


def _active_and_idle(ratings: list[Rating], as_of: date) -> tuple[list[Rating], list[Rating]]:
    cutoff = as_of - IDLE_AFTER
    return [r for r in ratings if r.last_played >= cutoff], [r for r in ratings if r.last_played < cutoff]


async def stats(app: App, league: League, who: Who, game: Game) -> Stats:
    ask, today = app.workers.ratings.ask, app.today_in(game)
    async with studying(app, league, game=game) as (ledger, evidence):
        member, basis = await player(app, league, game, ledger, who), await _basis(app, league, game, ledger)
        everyone = await ask(RateMembers(evidence, basis.as_of(today)))
        rating = next(each for each in everyone if each.member == member.id)
        away = today - rating.last_played
        story_ends = rating.last_played if away > IDLE_AFTER else today
        profile = replace(await ask(ProfileMember(evidence, member.id, story_ends)), rating=rating)
        record = await asyncio.to_thread(record_of, ledger, member.id, today, game)
        recent = await asyncio.to_thread(latest_results, ledger, member.id, today, RECENT_TIMES)
    active, _ = _active_and_idle(everyone, basis.as_of(today))
    rank = active.index(rating) + 1 if rating in active else None
    spread = spread_of(ledger.of(member.id), game.unit) if isinstance(game.unit, Scored) else {}
    idle_days = away.days if away > IDLE_AFTER else 0
    return Stats(member, profile, record, basis, recent, rank, len(active), idle_days, spread)


async def versus(app: App, league: League, one: Who, other: Who, game: Game) -> Versus:
    if one == other:
        raise UserError("Pick two different members.")
    ask, tomorrow = app.workers.ratings.ask, app.today_in(game) + timedelta(days=1)
    async with studying(app, league, game=game) as (ledger, evidence):
        first, second = await player(app, league, game, ledger, one), await player(app, league, game, ledger, other)
        basis = await _basis(app, league, game, ledger)
        chance = await ask(Matchup(evidence, first.id, second.id, tomorrow))
        ours, theirs = [
            await ask(ProfileMember(evidence, each.id, basis.as_of(app.today_in(game)))) for each in (first, second)
        ]
        return Versus(first, second, head_to_head(ledger, first.id, second.id), tomorrow, chance, (ours, theirs), basis)


async def recent_puzzles(app: App, league: League, days: int, game: Game) -> list[PuzzleDifficulty]:
    """The difficulty of the puzzles in the league's last `days` days of play."""
    async with studying(app, league, game=game) as (ledger, evidence):
        if not len(ledger.rated):
            raise UserError(f"This league has no {game.unit.noun}s yet in {game.name}.")
        puzzles = await app.workers.ratings.ask(RatePuzzles(evidence))
    return [rated for rated in puzzles if (puzzles[-1].puzzle - rated.puzzle).days < days]


async def player(app: App, league: League, game: Game, ledger: Ledger, who: Who) -> Member:
    member = await members.find(app.db, league, who)
    if member.excluded:
        raise UserError(f"An admin has excluded {member.name} from this league's ratings.")
    if member.id not in ledger.members:
        raise UserError(f"{member.name} has no {game.unit.noun}s in this league's {game.name} yet.")
    if member.id not in ledger.rated.members:
        raise UserError(f"{member.name} has only interrupted or repeated solves of {game.name}, which are not rated.")
    return member


async def _basis(app: App, league: League, game: Game, ledger: Ledger) -> Basis:
    today = app.today_in(game)
    last = date.fromordinal(int(ledger.days.max())) if len(ledger) else today
    fit = await fits.last_good(app.db, league.id, game.id)
    return Basis(fit, app.clock(), last if today - last > IDLE_AFTER else None, game)
