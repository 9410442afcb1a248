"""The /admin commands, for members with the Manage Server permission."""

import discord
from discord import app_commands

from bot.chat import suggestions
from bot.chat.client import Fiveby
from bot.chat.components import MOST_OPTIONS, button, menu
from bot.chat.context import league_and_game, league_of, person_of, server_of
from bot.chat.extension import Extension
from bot.chat.options import Short, date_option, game_option, name_option, picked
from bot.chat.permissions import channel_of, fault_in, faults_in_other_channels
from bot.chat.posting import NotPostedError, channel_to_post_in, post_once
from bot.chat.replies import Interaction, answering
from bot.games import GAMES
from bot.render import admin as text
from bot.render import times as time_text
from bot.render.help import welcome_card
from bot.services import channels, corrections, fits, games, leagues, members, status
from storage.leagues import League


@app_commands.command(description="Start the league in a channel, or change its channel or report time")
@app_commands.describe(
    channel="Where members post results and the bot posts reports",
    timezone="Like London; at first, New York. Sets the league's hours, when Wordle opens, and how 10/12 is read",
    report_time="HH:MM, or 'close' for when the day's last puzzle closes, as at first",
)
@app_commands.autocomplete(timezone=suggestions.timezones)
async def setup(
    interaction: Interaction,
    channel: discord.TextChannel,
    timezone: Short | None = None,
    report_time: Short | None = None,
) -> None:
    async with answering(interaction, private=True) as reply:
        bot, server_id, admin = interaction.client, server_of(interaction), person_of(interaction.user)
        before = await leagues.choose(bot.app, server_id)
        league = await leagues.set_up(bot.app, server_id, admin, channel.id, timezone, report_time)
        bot.recorder.listen_to(league)
        welcomed, reads_messages = await _welcome(bot, league), bot.intents.message_content
        await reply.send(
            text.set_up(before, league, fault_in(channel), reads_messages=reads_messages, welcomed=welcomed),
            buttons=[_games_menu(league)],
        )


def _games_menu(league: League) -> discord.ui.Select[discord.ui.View]:
    options = [
        discord.SelectOption(
            label=game.name, value=game.id, description=game.publisher, default=game.id in league.games
        )
        for game in GAMES.values()
        if not game.is_own
    ]
    choice = pick_games("Which games does your group play?", options[:MOST_OPTIONS])
    choice.max_values = len(choice.options)
    return choice


@menu("games", admin=True)
async def pick_games(interaction: Interaction, ids: list[str]) -> None:
    async with answering(interaction, private=True) as reply:
        bot = interaction.client
        offered = {option.value for option in pick_games.options_in(interaction.message)}
        unlisted = [game for game in (await league_of(interaction)).games if game not in offered]
        league = await games.follow_only(bot.app, server_of(interaction), person_of(interaction.user), ids + unlisted)
        bot.recorder.listen_to(league)
        await reply.send(text.games_page(league))


async def _welcome(bot: Fiveby, league: League) -> bool:
    """Post the welcome, once in each channel that the league is set up in. Returns whether the channel has it."""
    if league.welcomed_in != league.channel_id:
        try:
            channel = channel_to_post_in(bot, league)
            await post_once(channel, welcome_card(league, reads_messages=bot.intents.message_content), since=None)
        except NotPostedError:
            return False
        await leagues.note_welcome(bot.app, league, channel.id)
    return True


@app_commands.command(name="games", description="List the games, follow or drop one, or make one the main game")
@app_commands.describe(
    game="Which one",
    follow="True records its results; False stops, and keeps those stored",
    main="Give it the results and the commands that name no game",
)
@app_commands.autocomplete(game=suggestions.any_game)
async def games_(
    interaction: Interaction, game: Short | None = None, follow: bool | None = None, main: bool | None = None
) -> None:
    async with answering(interaction, private=True) as reply:
        bot = interaction.client
        league = await games.change(bot.app, server_of(interaction), person_of(interaction.user), game, follow, main)
        bot.recorder.listen_to(league)
        await reply.send(text.games_page(league))


@app_commands.command(name="channels", description="List the channels that the league reads, or add or remove one")
@app_commands.describe(add="Read this channel too. Reports stay where they are", remove="Stop reading this one")
async def channels_(
    interaction: Interaction, add: discord.TextChannel | None = None, remove: discord.TextChannel | None = None
) -> None:
    await _change_channels(interaction, add.id if add else None, remove.id if remove else None, update=False)


@button("remove-channel", admin=True)
async def remove_gone_channel(interaction: Interaction, channel_id: int) -> None:
    """A channel that has been deleted cannot be picked in the command."""
    await _change_channels(interaction, None, channel_id, update=True)


async def _change_channels(interaction: Interaction, add: int | None, remove: int | None, *, update: bool) -> None:
    async with answering(interaction, private=True, update=update) as reply:
        bot = interaction.client
        league = await channels.change(bot.app, server_of(interaction), person_of(interaction.user), add, remove)
        bot.recorder.listen_to(league)
        gone = [each.id for each in league.other_channels if not channel_of(bot, league, each.id)]
        await reply.send(
            text.channels_page(league, faults_in_other_channels(bot, league)),
            buttons=[remove_gone_channel(f"Remove {channel_id}", channel_id) for channel_id in gone],
        )


@app_commands.command(name="set", description="Set a member's time or score. It counts toward that day's win")
@app_commands.describe(time="Like 0:42, a score like 4/6, or dnf", member="Whose")
@date_option()
@name_option()
@game_option()
async def set_time(
    interaction: Interaction,
    time: Short,
    member: discord.User | None = None,
    date: Short | None = None,
    name: Short | None = None,
    game: Short | None = None,
) -> None:
    async with answering(interaction, private=True) as reply:
        app, admin = interaction.client.app, person_of(interaction.user)
        league = await league_of(interaction)
        chosen = games.for_result(league, game, time)
        change = await corrections.set_for(app, league, admin, picked(member, name), time, date, chosen)
        await reply.send(time_text.changed(change))


@app_commands.command(description="Remove a member's time or score")
@app_commands.describe(member="Whose")
@date_option()
@name_option()
@game_option()
async def remove(
    interaction: Interaction,
    member: discord.User | None = None,
    date: Short | None = None,
    name: Short | None = None,
    game: Short | None = None,
) -> None:
    async with answering(interaction, private=True) as reply:
        app, admin = interaction.client.app, person_of(interaction.user)
        league, chosen = await league_and_game(interaction, game)
        change = await corrections.remove(app, league, admin, picked(member, name), date, chosen)
        await reply.send(time_text.changed(change))


@app_commands.command(description="Put back a result that was removed, or whose message was deleted")
@app_commands.describe(member="Whose")
@date_option("The puzzle's date, if not their latest removal")
@name_option()
@game_option("Which game's")
async def restore(
    interaction: Interaction,
    member: discord.User | None = None,
    date: Short | None = None,
    name: Short | None = None,
    game: Short | None = None,
) -> None:
    async with answering(interaction, private=True) as reply:
        app, admin = interaction.client.app, person_of(interaction.user)
        league, chosen = await league_and_game(interaction, game)
        change = await corrections.restore(app, league, admin, picked(member, name), date, chosen if game else None)
        await reply.send(time_text.changed(change))


@app_commands.command(description="Leave a member out of boards, reports and ratings. Their results are kept")
@app_commands.describe(member="Who", excluded="False counts them again")
@name_option()
async def exclude(
    interaction: Interaction, member: discord.User | None = None, excluded: bool = True, name: Short | None = None
) -> None:
    async with answering(interaction, private=True) as reply:
        app, admin = interaction.client.app, person_of(interaction.user)
        found = await members.exclude(app, await league_of(interaction), admin, picked(member, name), excluded)
        await reply.send(text.excluded(found, excluded))


@app_commands.command(description="Fine-tune the ratings now, as is done each night")
@game_option()
async def refit(interaction: Interaction, game: Short | None = None) -> None:
    async with answering(interaction, private=True, heavy=True) as reply:
        app, admin = interaction.client.app, person_of(interaction.user)
        league, chosen = await league_and_game(interaction, game)
        fit = await fits.refit_on_request(app, league, admin, game=chosen)
        await reply.conclude(text.fit_result(fit), in_public=text.FIT_IS_OVER)


@app_commands.command(name="status", description="The last fit, the next report, and any fault")
async def status_(interaction: Interaction) -> None:
    async with answering(interaction, private=True) as reply:
        league = await league_of(interaction)
        fault = fault_in(channel_of(interaction.client, league)) if league.channel_id else None
        faults = [fault, *faults_in_other_channels(interaction.client, league)]
        await reply.send(text.status_page(await status.status(interaction.client.app, league), faults))


@app_commands.command(description="The latest corrections and admin actions")
async def log(interaction: Interaction) -> None:
    async with answering(interaction, private=True) as reply:
        entries = await status.recent_actions(interaction.client.app, await league_of(interaction))
        await reply.send(text.audit_log(entries))


EXTENSION = Extension(
    components=[pick_games, remove_gone_channel],
    admin_commands=[setup, games_, set_time, remove, restore, exclude, refit, status_, log, channels_],
)
