"""Exporting a member's data, and deleting data: when a member asks, when it expires, or when the bot is removed."""

import asyncio
import logging
from dataclasses import asdict
from datetime import timedelta
from typing import Any, get_args

from bot.games import GAMES
from bot.history.collector import name_key
from bot.services import hooks, results
from bot.services.app import App, drop_memos
from bot.services.members import Person, Who, find
from storage import (
    audit,
    claims,
    fits,
    forgotten,
    leagues,
    members,
    posts,
    register,
    times,
)
from storage.database import Reader
from storage.leagues import League
from storage.members import Member

log = logging.getLogger(__name__)
GRACE_AFTER_REMOVAL = timedelta(days=30)
LOG_KEPT_FOR = timedelta(days=365)


async def export(app: App, league: League, who: Who) -> dict[str, Any]:
    """Everything that this league holds about a member, and nothing about anyone else."""
    member = await _member(app.db, league, who)
    if member is None:
        return {"server_id": str(league.server_id), "times": []}
    fitted = {
        game: parameters[2].get(member.id)
        for game in await times.games(app.db, league.id)
        if (parameters := await fits.parameters(app.db, league.id, game))
    }
    held: dict[str, Any] = {
        "server_id": str(league.server_id),
        "discord_id": member.discord_id and str(member.discord_id),
        "name": member.name,
        "excluded": member.excluded,
        "imported_as": [alias for alias, of in (await members.aliases(app.db, league.id)).items() if of == member.id],
        "times": [_in_its_unit(exported(time)) for time in await times.of_member(app.db, member.id)],
        "messages_read": [_in_its_unit(exported(post)) for post in await posts.of_member(app.db, member.id)],
        "claims": [
            _in_its_unit({"game": key.game, "puzzle": key.puzzle, **exported(claim)})
            for key, claim in await claims.of_member(app.db, member.id)
        ],
        "fitted_parameters": fitted.get(league.main_game),
        "fitted_parameters_by_game": fitted,
        "log": [{"at": entry.at, "action": entry.action} for entry in await audit.of_member(app.db, member.id)],
    }
    for feature in hooks.of_features():
        held |= await feature.export(app, league, member) if feature.export else {}
    return held


def exported(record: Any) -> dict[str, Any]:
    """A stored row as the export shows it. Discord's ids are text, since many JSON readers would round them."""
    return {
        key: str(value) if key.endswith("_id") and value else value
        for key, value in asdict(record).items()
        if key != "member_id"
    }


def _in_its_unit(fields: dict[str, Any]) -> dict[str, Any]:
    holds_a_result = fields["puzzle"] and fields.get("source") not in get_args(claims.Removal)
    return fields | GAMES[fields["game"]].unit.as_fields(fields["seconds"]) if holds_a_result else fields


async def _member(db: Reader, league: League, who: Who) -> Member | None:
    """A Discord user may ask without being a member. A name that matches nobody is a mistake."""
    if isinstance(who, Person):
        return await members.by_discord_id(db, league.id, who.discord_id)
    return await find(db, league, who)


async def forget(app: App, league: League, who: Who) -> int:
    """Delete a member, with their times and their part of the stored fit. Returns how many times went."""
    deleted = 0
    async with app.db.transaction() as tx:
        identities: list[int | str | None] = [who.discord_id] if isinstance(who, Person) else []
        if member := await _member(tx, league, who):
            aliases = await members.aliases(tx, league.id)
            names = [alias for alias, of in aliases.items() if of == member.id]
            identities += [member.discord_id, *names, *map(name_key, names)]
            deleted = len(await times.of_member(tx, member.id))
            for feature in hooks.of_features():
                if feature.forget:
                    await feature.forget(app, tx, league, member)
            await members.delete(tx, member.id)
            await results.note_change(tx, league)
        for identity in filter(None, identities):
            await forgotten.add(tx, league.id, identity, app.clock(), member.excluded if member else None)
    await asyncio.to_thread(register.update, app.settings.fiveby_home, league.id)
    await app.db.checkpoint()
    return deleted


async def forget_everywhere(app: App, discord_id: int) -> int:
    deleted = 0
    async with app.db.transaction() as tx:
        await forgotten.add_everywhere(tx, discord_id, app.clock())
    await asyncio.to_thread(register.update, app.settings.fiveby_home)
    for league in await leagues.every(app.db):
        if member := await members.by_discord_id(app.db, league.id, discord_id):
            deleted += await forget(app, league, Person(discord_id, member.name))
    return deleted


async def note_presence(app: App, league: League, *, present: bool) -> None:
    """Start the grace period when the bot leaves a server, and call it off if the bot is back in time."""
    if present == (league.removed_at is None) and (league.joined or not present):
        return
    if not present:
        log.warning("No longer in server %d: its data goes in %d days", league.server_id, GRACE_AFTER_REMOVAL.days)
    async with app.db.transaction() as tx:
        await leagues.set_joined(tx, league.id)
        await leagues.set_removed(tx, league.server_id, None if present else app.clock())


async def delete_expired(app: App) -> None:
    now, home, expired = app.clock(), app.settings.fiveby_home, []
    async with app.db.transaction() as tx:
        await audit.delete_before(tx, now - LOG_KEPT_FOR)
        for feature in hooks.of_features():
            if feature.expire:
                await feature.expire(app, tx)
        for league in await leagues.every(tx):
            if league.removed_at and now >= league.removed_at + GRACE_AFTER_REMOVAL:
                await leagues.delete(tx, league.id)
                expired.append(league)
    await asyncio.to_thread(register.update, home)
    for league in expired:
        drop_memos(app, league.id)
        await asyncio.to_thread(register.drop_server, home, league.server_id)
        log.info("Deleted the data of server %d, which removed the bot", league.server_id)
    await app.db.checkpoint()
