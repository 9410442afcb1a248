"""Setting, removing and restoring times by command."""

from dataclasses import dataclass

from bot.errors import UserError
from bot.games import Game
from bot.rules.durations import parse_time
from bot.services import games, members, results
from bot.services.app import App
from bot.services.games import puzzle_named
from bot.services.members import Person, Who
from bot.services.results import Withdrawal
from storage import audit, claims, times
from storage.claims import Claim
from storage.database import Transaction
from storage.leagues import League
from storage.members import Member
from storage.times import MARKS, Key


@dataclass(frozen=True)
class Correction(results.Change):
    member: Member


def _require_trust(game: Game) -> None:
    if game.is_own:
        raise UserError(games.not_on_trust(game))


async def record(app: App, league: League, person: Person, time: str, day: str | None, game: Game) -> Correction:
    """A member's own time, which replaces any that they have for that puzzle."""
    _require_trust(game)
    if game.id not in league.games:
        raise UserError(games.not_followed(game))
    claim, puzzle = Claim("command", parse_time(time, game), app.clock()), puzzle_named(app, day, game, league)
    async with app.db.transaction() as tx:
        member = await members.enrol(tx, league, person)
        key = Key(member.id, game.id, puzzle)
        before = await times.get(tx, league.id, key)
        if before and before.seconds == claim.seconds and before.source in ("command", "admin"):
            return Correction(key, before, before, member)
        return await correct(app, tx, league, person, member, key, claim)


async def set_for(
    app: App, league: League, actor: Person | None, who: Who, time: str, day: str | None, game: Game
) -> Correction:
    """Set a member's time as an admin. It counts toward that day's win, however late it is set."""
    _require_trust(game)
    claim = Claim("admin", parse_time(time, game), app.clock(), late=False)
    puzzle = puzzle_named(app, day, game, league)
    async with app.db.transaction() as tx:
        member = await members.find_or_enrol(tx, league, who)
        return await correct(app, tx, league, actor, member, Key(member.id, game.id, puzzle), claim)


async def undo(app: App, league: League, person: Person, day: str | None, game: Game) -> Correction:
    """A member removes their own time. One that the bot kept cannot be undone, or a bad day could be erased."""
    if game.is_own:
        raise UserError(f"The bot timed that {game.name} itself, so only an admin can remove it, with `/admin remove`.")
    return await remove(app, league, person, person, day, game)


async def remove(app: App, league: League, actor: Person | None, who: Who, day: str | None, game: Game) -> Correction:
    puzzle, now = puzzle_named(app, day, game, league), app.clock()
    async with app.db.transaction() as tx:
        member = await members.find(tx, league, who)
        key = Key(member.id, game.id, puzzle)
        if await times.get(tx, league.id, key) is None:
            missing = f"no {game.unit.noun} for the {game.name} of {puzzle}"
            raise UserError(f"{member.name} has {missing}, so nothing was removed.")
        is_own = actor and actor.discord_id == member.discord_id
        claim = Claim("undo", None, now) if is_own else Claim("removal", None, now, late=False)
        return await correct(app, tx, league, actor, member, key, claim)


async def restore(
    app: App, league: League, actor: Person | None, who: Who, day: str | None, game: Game | None = None
) -> Correction:
    """Put back the member's latest removed time that is not back yet, or that of one date or game.

    It is stored as set by an admin, but stays late or marked if it was before.
    """
    puzzle = puzzle_named(app, day, games.chosen(league, game.id if game else None), league) if day else None
    async with app.db.transaction() as tx:
        member, seen = await members.find(tx, league, who), set()
        for removed in await audit.removed_from(tx, member.id):
            key = Key(member.id, removed.game, removed.puzzle)
            if key in seen or puzzle not in (None, removed.puzzle) or (game and game.id != removed.game):
                continue
            seen.add(key)
            present = await times.get(tx, league.id, key)
            if present is None or present.seconds != removed.seconds:
                earlier = await claims.on(tx, key)
                marks = (each.mark or MARKS.get(each.source) for each in earlier if each.seconds == removed.seconds)
                mark = next(filter(None, marks), None)
                claim = Claim(mark.value if mark else "admin", removed.seconds, app.clock(), removed.late)
                return await correct(app, tx, league, actor, member, key, claim)
    noun = game.unit.noun if game else games.noun(league)
    raise UserError(f"The log has no such removed {noun} of {member.name}'s to put back.")


async def correct(
    app: App,
    tx: Transaction,
    league: League,
    actor: Person | None,
    member: Member,
    key: Key,
    claim: Claim | None,
    withdrawal: Withdrawal | None = None,
) -> Correction:
    """Change a result because someone asked, and log it."""
    change = await results.change(app, tx, league, key, claim, withdrawal)
    await results.log(app, tx, league, change, await members.actor_id(tx, league, actor))
    return Correction(key, change.before, change.after, member)
