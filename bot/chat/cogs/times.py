"""A member's own times: /time, /undo, the context menu, and moving a time back a day."""

import discord
from discord import app_commands

from bot.chat import suggestions
from bot.chat.components import button
from bot.chat.context import WHICH_GAME, Short, is_admin, league_and_game, league_of, person_of
from bot.chat.extension import Extension
from bot.chat.notes import explanation
from bot.chat.replies import Interaction, answering
from bot.chat.screenshots import images_in
from bot.errors import UserError
from bot.games import GAMES, MINI
from bot.render import times as text
from bot.render.card import prose
from bot.render.records import cheer
from bot.services import corrections, games, posts, records
from bot.services.posts import Outcome

_NO_TIME = "I found no time to record in that message."
_SCREENSHOTS_OFF = "This league's admins have switched screenshots off. Use `/time`."


@app_commands.command(description="Record or correct your time")
@app_commands.describe(
    time="Like 0:42, or dnf if you gave up", date="The puzzle's date, if not the open one", game=WHICH_GAME
)
@app_commands.autocomplete(date=suggestions.dates, game=suggestions.followed_games)
async def time(interaction: Interaction, time: Short, date: Short | None = None, game: Short | None = None) -> None:
    async with answering(interaction) as reply:
        league, chosen = await league_and_game(interaction, game)
        change = await corrections.record(
            interaction.client.app, league, person_of(interaction.user), time, date, chosen
        )
        feat = await records.feat_of(interaction.client.app.db, change.member.id, chosen.id, change.puzzle)
        await reply.send(text.changed(change) + (f"\n{cheer(feat, chosen, change.puzzle)}" if feat else ""))


@app_commands.command(description="Remove your time for a puzzle")
@app_commands.describe(date="The puzzle's date, if not the open one", game=WHICH_GAME)
@app_commands.autocomplete(date=suggestions.dates, game=suggestions.followed_games)
async def undo(interaction: Interaction, date: Short | None = None, game: Short | None = None) -> None:
    async with answering(interaction, private=True) as reply:
        person = person_of(interaction.user)
        league, chosen = await league_and_game(interaction, game)
        change = await corrections.undo(interaction.client.app, league, person, date, chosen)
        await reply.send(text.changed(change))


@app_commands.context_menu(name="Record this time")
async def record_message(interaction: Interaction, message: discord.Message) -> None:
    async with answering(interaction, private=True) as reply:
        league, own = await league_of(interaction), message.author.id == interaction.user.id
        if not own and not is_admin(interaction):
            raise UserError("You can record only your own messages.")
        if not interaction.client.recorder.league_reading(message):
            raise UserError("Only messages in the league's channel and its threads count. Use `/time` here.")
        if own:
            # The interaction's user has the server nickname, which the message's author lacks.
            message.author = interaction.user
        faults = await interaction.client.recorder.read_images(league, message, is_new=True, insist=own)
        outcomes = await interaction.client.recorder.see(league, message, insist=own, vouched=True) or [Outcome()]
        reasons = [games.not_followed(each.unfollowed) if each.unfollowed else each.rejected for each in outcomes]
        lines = [text.recorded(each.counted) for each in outcomes if each.counted]
        lines += [text.stands(each.standing) for each in outcomes if each.standing]
        if lines:
            buttons = explanation([each for each in outcomes if each.standing]).buttons if own else []
            await reply.send("\n".join([*lines, *map(prose, filter(None, reasons))]), buttons=buttons)
        else:
            nothing = _SCREENSHOTS_OFF if images_in(message) and not league.screenshots else _NO_TIME
            await reply.refuse(" ".join(filter(None, [*reasons, *faults])) or nothing)
        await interaction.client.recorder.mark(league, message, *outcomes)


@button("move-back")
async def move_back(interaction: Interaction, message_id: int, game: str = MINI.id) -> None:
    async with answering(interaction, update=True) as reply:
        league, person = await league_of(interaction), person_of(interaction.user)
        moved, promoted = await posts.move_back(interaction.client.app, league, person, message_id, GAMES[game])
        await reply.send(text.recorded(moved))
        if promoted:
            await interaction.client.recorder.mark_post(promoted)


EXTENSION = Extension(
    commands=[time, undo, record_message],
    components=[move_back],
    help={"Your times": ["`/time` add or fix one", "`/undo` remove one"]},
)
