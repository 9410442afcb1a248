"""Setting, removing and restoring times by command, and logging what changed."""

from dataclasses import dataclass
from datetime import date, datetime

from bot.errors import UserError
from bot.games import MINI, Game
from bot.rules.calendar import closes_at
from bot.rules.claims import standing
from bot.rules.durations import format_seconds, parse_time
from bot.services import games, members
from bot.services.app import App
from bot.services.claims import derive
from bot.services.games import puzzle_named
from bot.services.members import Person, Who
from storage import audit, claims, leagues, times
from storage.claims import Claim, Key
from storage.database import Transaction
from storage.leagues import League
from storage.members import Member
from storage.times import Mark, Time


@dataclass(frozen=True)
class Change:
    member: Member
    puzzle: date
    before: Time | None
    after: Time | None
    game: Game = MINI


def is_late(puzzle: date, seconds: int | None, at: datetime, replacing: Time | None, game: Game = MINI) -> bool:
    """Whether a correction made at that moment would be out of the day's race."""
    claimed = [Claim("command", seconds, at, id=1)]
    if replacing and replacing.puzzle == puzzle:
        claimed.append(Claim("command", replacing.seconds, replacing.recorded_at, replacing.late))
    return standing(claimed, closes_at(puzzle, game)).late


def _require_trust(game: Game) -> None:
    if game.is_own:
        raise UserError(games.not_on_trust(game))


async def record(app: App, league: League, person: Person, time: str, day: str | None, game: Game = MINI) -> Change:
    """A member's own time, which replaces any that they have for that puzzle."""
    _require_trust(game)
    if game.id not in league.games:
        raise UserError(games.not_followed(game))
    claim, puzzle = Claim("command", parse_time(time, game), app.clock()), puzzle_named(app, day, game, league)
    async with app.db.transaction() as tx:
        member = await members.enrol(tx, league, person)
        before = await times.get(tx, league.id, member.id, puzzle, game.id)
        if before and before.seconds == claim.seconds and before.source in ("command", "admin"):
            return Change(member, puzzle, before, before, game)
        return await _decide(app, tx, league, person, member, game, puzzle, claim)


async def set_for(
    app: App, league: League, actor: Person | None, who: Who, time: str, day: str | None, game: Game = MINI
) -> Change:
    """Set a member's time as an admin. It counts toward that day's win, however late it is set."""
    _require_trust(game)
    claim = Claim("admin", parse_time(time, game), app.clock(), late=False)
    puzzle = puzzle_named(app, day, game, league)
    async with app.db.transaction() as tx:
        member = await (members.enrol(tx, league, who) if isinstance(who, Person) else members.find(tx, league, who))
        return await _decide(app, tx, league, actor, member, game, puzzle, claim)


async def undo(app: App, league: League, person: Person, day: str | None, game: Game = MINI) -> Change:
    """A member removes their own time. One that the bot kept cannot be undone, or a bad day could be erased."""
    if game.is_own:
        raise UserError(f"The bot timed that {game.name} itself, so only an admin can remove it, with `/admin remove`.")
    return await remove(app, league, person, person, day, game)


async def remove(
    app: App, league: League, actor: Person | None, who: Who, day: str | None, game: Game = MINI
) -> Change:
    puzzle, now = puzzle_named(app, day, game, league), app.clock()
    async with app.db.transaction() as tx:
        member = await members.find(tx, league, who)
        if await times.get(tx, league.id, member.id, puzzle, game.id) is None:
            raise UserError(f"{member.name} has no time for the {game.name} of {puzzle}, so nothing was removed.")
        is_own = actor and actor.discord_id == member.discord_id
        claim = Claim("undo", None, now) if is_own else Claim("removal", None, now, late=False)
        return await _decide(app, tx, league, actor, member, game, puzzle, claim)


async def restore(
    app: App, league: League, actor: Person | None, who: Who, day: str | None, game: Game | None = None
) -> Change:
    """Put back the member's latest removed time that is not back yet, or that of one date or game.

    It is stored as set by an admin, but stays late or marked if it was before.
    """
    puzzle = puzzle_named(app, day, games.chosen(league, game.id if game else None), league) if day else None
    async with app.db.transaction() as tx:
        member, seen = await members.find(tx, league, who), set()
        for removed in await audit.removed_from(tx, member.id):
            key = removed.game, removed.puzzle
            if key in seen or puzzle not in (None, removed.puzzle) or (game and game.id != removed.game):
                continue
            seen.add(key)
            present = await times.get(tx, league.id, member.id, removed.puzzle, removed.game)
            if present is None or present.seconds != removed.seconds:
                earlier = await claims.on(tx, Key(member.id, *key))
                marks = (each.source for each in earlier if each.source in [*Mark] and each.seconds == removed.seconds)
                claim = Claim(next(marks, "admin"), removed.seconds, app.clock(), removed.late)
                of = games.chosen(league, removed.game)
                return await _decide(app, tx, league, actor, member, of, removed.puzzle, claim)
    raise UserError(f"The log has no such removed time of {member.name}'s to put back.")


async def _decide(
    app: App,
    tx: Transaction,
    league: League,
    actor: Person | None,
    member: Member,
    game: Game,
    puzzle: date,
    claim: Claim,
) -> Change:
    key = Key(member.id, game.id, puzzle)
    await claims.add(tx, key, claim)
    return await derive_and_log(app, tx, league, actor, member, key, game)


async def derive_and_log(
    app: App, tx: Transaction, league: League, actor: Person | None, member: Member, key: Key, game: Game
) -> Change:
    """After a member's claims on a puzzle have changed, store the time that now counts, and log any difference."""
    change = Change(member, key.puzzle, *await derive(tx, league, key), game)
    await note_change(app, tx, league, actor, change)
    return change


async def note_change(app: App, tx: Transaction, league: League, actor: Person | None, change: Change) -> None:
    """Mark the game as changed, and log anything but a member's own first time for a puzzle."""
    if change.before == change.after:
        return
    await _revise(app, tx, league, change.game, change.puzzle)
    before, after = (format_seconds(time.seconds) if time else None for time in (change.before, change.after))
    if change.after and change.after.source in ("admin", *Mark) and not before:
        action = f"set {after}"
    elif before and before != after:
        action = f"corrected {before} to {after}" if after else f"removed {before}"
    else:
        return
    await members.log_action(
        app, tx, league, actor, f"{action} for {_puzzle(change.game, change.puzzle)}", change.member
    )
    if change.before and not change.after:
        await audit.keep_removed(tx, change.before)


async def note_deletion(app: App, tx: Transaction, league: League, before: Time, after: Time | None) -> None:
    """Like `note_change`, for a deleted message. Discord does not say who deleted it, so the log names its author."""
    game = games.chosen(league, before.game)
    await _revise(app, tx, league, game, before.puzzle)
    if after and after.seconds == before.seconds:
        return
    action = f"had {format_seconds(before.seconds)} removed for {_puzzle(game, before.puzzle)}: its message was deleted"
    instead = f", and {format_seconds(after.seconds)} counts instead" if after else ""
    await audit.add(tx, league.id, app.clock(), before.member_id, action + instead, before.member_id)
    await audit.keep_removed(tx, before)


async def _revise(app: App, tx: Transaction, league: League, game: Game, puzzle: date) -> None:
    await leagues.revise(tx, league.id, past=app.clock() >= closes_at(puzzle, game), game=game.id, changes=1)


def _puzzle(game: Game, puzzle: date) -> str:
    return str(puzzle) if game.id == MINI.id else f"{game.name} {puzzle}"
