"""The channels that a league reads besides the one that it was set up in."""

from bot.errors import UserError
from bot.services.app import App
from bot.services.members import Person, log_action
from storage import leagues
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
