"""Switching the features that a league can do without."""

from dataclasses import dataclass, replace

from bot.features.options import view
from bot.features.reminder import service as reminder
from bot.features.winner_role import service as winner_role
from bot.services.app import App
from bot.services.hooks import Hooks, StatusLines
from bot.services.members import Person, log_action
from storage import leagues
from storage.leagues import League


@dataclass(frozen=True)
class Changes:
    """None leaves a switch as it is."""

    recaps: bool | None = None
    daily_clue: bool | None = None
    screenshots: bool | None = None
    reminder: bool | None = None
    reminder_time: str | None = None
    winner_role: int | None = None
    no_winner_role: bool = False


_SWITCHES = {"recaps": "recaps", "daily_clue": "the clue of the day", "screenshots": "screenshots"}


async def change(app: App, server_id: int, actor: Person | None, changes: Changes) -> League:
    await reminder.switch(app, server_id, actor, changes.reminder, changes.reminder_time)  # first, since it may refuse
    if changes.winner_role or changes.no_winner_role:
        await winner_role.choose_role(app, server_id, actor, changes.winner_role)
    async with app.db.transaction() as tx:
        league = await leagues.ensure(tx, server_id)
        for switch, name in _SWITCHES.items():
            wanted = getattr(changes, switch)
            if wanted not in (None, getattr(league, switch)):
                await leagues.save_settings(tx, league := replace(league, **{switch: wanted}))
                await log_action(app, tx, league, actor, f"switched {name} {'on' if wanted else 'off'}")
    return league


async def _status(_: App, league: League) -> StatusLines:
    return StatusLines(sections=[("Options", view.options(league))])


HOOKS = Hooks(status=_status)
