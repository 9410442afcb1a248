"""The channels that a league reads, and how far catching up and scans have read them."""

from collections.abc import Mapping

from bot.errors import UserError
from bot.services.app import App
from bot.services.members import Person, log_action
from storage import leagues, posts, scans
from storage.leagues import League

MOST_CHANNELS = 10  # each costs two requests to Discord whenever the bot catches up


async def change(app: App, server_id: int, actor: Person | None, add: int | None, remove: int | None) -> League:
    """Start reading one channel, stop reading another, or both. A removed channel's times are kept."""
    async with app.db.transaction() as tx:
        league = await leagues.of_server(tx, server_id)
        if league is None or league.channel_id is None:
            raise UserError("This league has no channel yet. An admin picks the first with `/admin setup`.")
        if remove is not None:
            _check_removal(league, add, remove)
            await leagues.remove_channel(tx, league.id, remove)
            await log_action(app, tx, league, actor, f"stopped reading channel {remove}")
        if add is not None and add not in league.channel_ids:
            if len(league.channel_ids - {remove}) >= MOST_CHANNELS:
                raise UserError(f"A league can read up to {MOST_CHANNELS} channels. Remove one first.")
            await leagues.add_channel(tx, league.id, add, app.clock())
            await log_action(app, tx, league, actor, f"started reading channel {add}")
        return await leagues.ensure(tx, server_id)


def _check_removal(league: League, add: int | None, remove: int) -> None:
    if remove == add:
        raise UserError("A channel cannot be both added and removed.")
    if remove == league.channel_id:
        raise UserError("That is the channel that gets the reports. Move the league with `/admin setup` instead.")
    if remove not in league.channel_ids:
        raise UserError("The league does not read that channel.")


async def mark_read(app: App, newest_by_league_and_channel: Mapping[tuple[int, int], int]) -> None:
    async with app.db.transaction() as tx:
        await leagues.mark_read(tx, newest_by_league_and_channel)


async def known_messages(app: App, channel_id: int, after: int) -> set[int]:
    return await posts.ids_after(app.db, channel_id, after)


async def begin_scan(app: App, league: League, actor: Person) -> dict[int, int]:
    """Where an interrupted scan had got to in each channel or thread; empty for a new one."""
    async with app.db.transaction() as tx:
        positions = await scans.positions(tx, league.id)
        await log_action(app, tx, league, actor, "resumed a scan" if positions else "started a scan")
    return positions


async def advance_scan(app: App, league: League, channel_id: int, message_id: int) -> None:
    async with app.db.transaction() as tx:
        await scans.advance(tx, league.id, channel_id, message_id)


async def finish_scan(app: App, league: League) -> None:
    async with app.db.transaction() as tx:
        await scans.clear(tx, league.id)
