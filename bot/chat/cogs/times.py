"""A member's own times: /time, /undo, and "Record this time" in a message's menu."""

import discord
from discord import app_commands

from bot.chat import notes
from bot.chat.context import is_admin, league_and_game, league_of, person_of
from bot.chat.extension import Extension
from bot.chat.options import Short, date_option, game_option, may_be_private
from bot.chat.recorder import images_in
from bot.chat.replies import Interaction, answering
from bot.errors import UserError
from bot.render import times as text
from bot.render.card import prose
from bot.render.records import cheer
from bot.services import corrections, games, records

_NO_TIME = "I found no time or score to record in that message."


@app_commands.command(description="Record or correct your time or score")
@app_commands.describe(time="Like 0:42, a score like 4/6, or dnf if you gave up")
@date_option()
@game_option()
@may_be_private
async def time(interaction: Interaction, time: Short, date: Short | None = None, game: Short | None = None) -> None:
    async with answering(interaction) as reply:
        app, league = interaction.client.app, await league_of(interaction)
        chosen = games.for_result(league, game, time)
        change = await corrections.record(app, league, person_of(interaction.user), time, date, chosen)
        feat = await records.feat_of(app.db, change.key)
        await reply.send(text.changed(change) + (f"\n{cheer(feat, chosen, change.key.puzzle)}" if feat else ""))


@app_commands.command(description="Remove your time or score for a puzzle")
@date_option()
@game_option()
async def undo(interaction: Interaction, date: Short | None = None, game: Short | None = None) -> None:
    async with answering(interaction, private=True) as reply:
        person = person_of(interaction.user)
        league, chosen = await league_and_game(interaction, game)
        change = await corrections.undo(interaction.client.app, league, person, date, chosen)
        await reply.send(text.changed(change))


@app_commands.context_menu(name="Record this time")
async def record_this_time(interaction: Interaction, message: discord.Message) -> None:
    async with answering(interaction, private=True) as reply:
        recorder = interaction.client.recorder
        league, own = await league_of(interaction), message.author.id == interaction.user.id
        if not own and not is_admin(interaction):
            raise UserError("You can record only your own messages.")
        if not recorder.league_reading(message):
            raise UserError("Only messages in the league's channels and their threads count. Use `/time` here.")
        if own:
            # The interaction's user has the server nickname, which the message's author lacks.
            message.author = interaction.user
        faults = await recorder.images.read(league, message, is_live=True, by_author=own)
        outcomes = await recorder.record(league, message, by_author=own, by_admin=not own)
        receipt, refusals = notes.receipt(outcomes), notes.refusals(outcomes)
        if receipt.lines:
            await reply.send("\n".join([*receipt.lines, *map(prose, refusals)]), buttons=receipt.buttons if own else [])
        else:
            why_unread = recorder.images.why_off(league) if images_in(message) else None
            await reply.refuse(" ".join(refusals + faults) or why_unread or _NO_TIME)
        await recorder.mark(league, message, outcomes)


EXTENSION = Extension(
    commands=[time, undo, record_this_time],
    components=notes.COMPONENTS,
    help={"Your results": ["`/time` add or fix one", "`/undo` remove one"]},
)
