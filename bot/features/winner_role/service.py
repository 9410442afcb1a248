"""The role for the latest winner: choosing it, and working out who should gain or lose it."""

import asyncio
import logging
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any

from bot.rules.calendar import open_puzzle
from bot.services import games
from bot.services.app import App
from bot.services.hooks import Hooks, StatusLines
from bot.services.leagues import timetable
from bot.services.members import Person, log_action
from storage import leagues, register, winners
from storage.leagues import League
from storage.members import Member
from storage.winners import Holding

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Handover:
    take: list[Holding]
    give: list[Holding]


async def choose_role(app: App, server_id: int, actor: Person | None, role_id: int | None) -> League:
    """Set the winner's role. A `role_id` of None switches it off."""
    async with app.db.transaction() as tx:
        before = await leagues.ensure(tx, server_id)
        league = replace(before, winner_role=role_id)
        if league != before:
            await leagues.save_settings(tx, league)
            action = f"set the winner's role to {role_id}" if role_id else "switched the winner's role off"
            await log_action(app, tx, league, actor, action)
    return league


async def in_use(app: App) -> list[League]:
    """The leagues that have such a role, or have yet to take one back."""
    held = await winners.leagues_with_holders(app.db)
    return [
        league
        for league in await leagues.every(app.db)
        if (league.winner_role or league.role_fault or league.id in held) and not league.removed_at
    ]


async def handover(app: App, league: League) -> Handover:
    """Who should gain or lose the role. It is computed from the times, so it follows each report and any correction."""
    wanted = []
    if league.winner_role:
        game = games.main(league)
        reported = open_puzzle(timetable(league).last_slot(app.clock()), game) - timedelta(days=1)
        wanted = [
            Holding(each, league.winner_role) for each in await winners.latest(app.db, league.id, game.id, reported)
        ]
    held = await winners.holdings(app.db, league.id)
    return Handover([each for each in held if each not in wanted], [each for each in wanted if not held.get(each)])


async def note_attempt(app: App, league: League, holding: Holding) -> None:
    """Call this before asking Discord, so that a role given just before a crash can still be taken back."""
    await app.db.batched(lambda tx: winners.put(tx, league.id, holding, is_certain=False))
    await asyncio.to_thread(register.update, app.settings.fiveby_home, league.id)


async def note_given(app: App, league: League, holding: Holding) -> None:
    await app.db.batched(lambda tx: winners.put(tx, league.id, holding, is_certain=True))


async def note_taken(app: App, league: League, holding: Holding) -> None:
    await app.db.batched(lambda tx: winners.delete(tx, league.id, holding))
    await asyncio.to_thread(register.update, app.settings.fiveby_home, league.id)


async def note_fault(app: App, league: League, fault: str | None) -> None:
    """Store why the role could not be moved, for `/admin status`. Each fault is logged once."""
    if fault != league.role_fault:
        if fault:
            log.warning("Server %d's winner's role is waiting: %s", league.server_id, fault)
        await app.db.batched(lambda tx: winners.set_fault(tx, league.id, fault))


async def _export(app: App, league: League, member: Member) -> dict[str, Any]:
    held = await winners.holdings(app.db, league.id)
    return {"winner_roles": [str(each.role_id) for each in held if each.discord_id == member.discord_id]}


async def _status(_: App, league: League) -> StatusLines:
    return StatusLines([league.role_fault] if league.role_fault else [], json={"role_fault": league.role_fault})


HOOKS = Hooks(export=_export, status=_status)
