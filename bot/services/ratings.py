"""The skill table, one member's page, and head to head. All come from the fast engine and the last good fit."""

import asyncio
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from bot.errors import UserError
from bot.games import MINI, Game
from bot.rules.ledger import Ledger
from bot.rules.records import HeadToHead, Record, head_to_head, record_of
from bot.services import members
from bot.services.app import App
from bot.services.evidence import studying
from bot.services.members import Who
from models.api.skill import Matchup, Profile, ProfileMember, PuzzleDifficulty, RateMembers, RatePuzzles, Rating
from storage import fits
from storage.fits import FitRecord
from storage.leagues import League
from storage.members import Member

IDLE_AFTER = timedelta(days=30)


@dataclass(frozen=True)
class Basis:
    """The fit that a rating rests on. Before a league's first there is none, and the model uses its defaults."""

    fit: FitRecord | None
    now: datetime
    stopped_on: date | None  # the last puzzle of a league that is idle as a whole, whose ratings are as of then
    game: Game = MINI

    def as_of(self, today: date) -> date:
        return self.stopped_on or today


@dataclass(frozen=True)
class Ratings:
    active: list[Rating]
    idle: list[Rating]
    names: dict[int, str]
    basis: Basis


@dataclass(frozen=True)
class Stats:
    member: Member
    profile: Profile
    record: Record
    basis: Basis


@dataclass(frozen=True)
class Versus:
    first: Member
    second: Member
    record: HeadToHead
    puzzle: date  # the next to open
    chance_first: float
    profiles: tuple[Profile, Profile]
    basis: Basis


async def table(app: App, league: League, game: Game = MINI) -> Ratings:
    async with studying(app, league, game=game) as (ledger, evidence):
        basis = await _basis(app, league, game, ledger)
        ratings = (
            await app.workers.ratings.ask(RateMembers(evidence, basis.as_of(app.today_in(game)))) if len(ledger) else []
        )
    cutoff = basis.as_of(app.today_in(game)) - IDLE_AFTER
    return Ratings(
        active=[rating for rating in ratings if rating.last_played >= cutoff],
        idle=[rating for rating in ratings if rating.last_played < cutoff],
        names=await members.names(app.db, league),
        basis=basis,
    )


async def stats(app: App, league: League, who: Who, game: Game = MINI) -> Stats:
    async with studying(app, league, game=game) as (ledger, evidence):
        member, basis = await _player(app, league, game, ledger, who), await _basis(app, league, game, ledger)
        profile = await app.workers.ratings.ask(ProfileMember(evidence, member.id, basis.as_of(app.today_in(game))))
        record = await asyncio.to_thread(record_of, ledger, member.id, app.today_in(game), game)
    return Stats(member, profile, record, basis)


async def versus(app: App, league: League, one: Who, other: Who, game: Game = MINI) -> Versus:
    if one == other:
        raise UserError("Pick two different members.")
    ask, tomorrow = app.workers.ratings.ask, app.today_in(game) + timedelta(days=1)
    async with studying(app, league, game=game) as (ledger, evidence):
        first, second = await _player(app, league, game, ledger, one), await _player(app, league, game, ledger, other)
        basis = await _basis(app, league, game, ledger)
        chance = await ask(Matchup(evidence, first.id, second.id, tomorrow))
        ours, theirs = [
            await ask(ProfileMember(evidence, each.id, basis.as_of(app.today_in(game)))) for each in (first, second)
        ]
        return Versus(first, second, head_to_head(ledger, first.id, second.id), tomorrow, chance, (ours, theirs), basis)


async def recent_puzzles(app: App, league: League, days: int, game: Game = MINI) -> list[PuzzleDifficulty]:
    """The difficulty of the puzzles in the league's last `days` days of play."""
    async with studying(app, league, game=game) as (ledger, evidence):
        if not len(ledger):
            raise UserError(f"This league has no times yet in {game.name}.")
        puzzles = await app.workers.ratings.ask(RatePuzzles(evidence))
    return [rated for rated in puzzles if (puzzles[-1].puzzle - rated.puzzle).days < days]


async def _player(app: App, league: League, game: Game, ledger: Ledger, who: Who) -> Member:
    member = await members.find(app.db, league, who)
    if member.excluded:
        raise UserError(f"An admin has excluded {member.name} from this league's ratings.")
    if member.id not in ledger.members:
        raise UserError(f"{member.name} has no times in this league's {game.name} yet.")
    return member


async def _basis(app: App, league: League, game: Game, ledger: Ledger) -> Basis:
    today = app.today_in(game)
    last = date.fromordinal(int(ledger.days.max())) if len(ledger) else today
    fit = await fits.last_good(app.db, league.id, game.id)
    return Basis(fit, app.clock(), last if today - last > IDLE_AFTER else None, game)
