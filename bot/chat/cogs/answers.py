"""/unsure, and the buttons on the bot's replies to posted times, such as Record and Undo."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.backlog import show_backlog
from bot.chat.client import Fiveby
from bot.chat.context import admin_of, league_of, person_of
from bot.chat.extension import Extension
from bot.chat.replies import Interaction, answering
from bot.render import times as text
from bot.render import unsure as unsure_text
from bot.services import answers, backlog
from bot.services.answers import Shown
from storage.questions import Question


def _shown(message_id: str, game: str, seconds: str) -> Shown:
    return Shown(int(message_id), game, None if seconds == "dnf" else int(seconds))


class Answers(commands.Cog):
    def __init__(self, bot: Fiveby) -> None:
        self.app, self.recorder = bot.app, bot.recorder
        bot.actions |= {
            "confirm": self.confirm,
            "decline": self.decline,
            "undo-post": self.undo,
            "prefer": self.prefer,
            "settle": self.settle_all,
        }

    @app_commands.command(description="Your messages that may hold a time but were not counted")
    async def unsure(self, interaction: Interaction) -> None:
        async with answering(interaction, private=True) as reply:
            await show_backlog(self.app, await league_of(interaction), person_of(interaction.user), reply)

    async def confirm(self, interaction: Interaction, *post: str) -> None:
        async with answering(interaction, update=True) as reply:
            league, person = await league_of(interaction), person_of(interaction.user)
            confirmed = await answers.confirm(self.app, league, person, _shown(*post))
            await reply.defer()
            await self.recorder.mark_post(confirmed)
            await self._remove_question(interaction.message)

    async def decline(self, interaction: Interaction, *post: str) -> None:
        async with answering(interaction, update=True) as reply:
            await answers.decline(self.app, await league_of(interaction), person_of(interaction.user), _shown(*post))
            await reply.defer()
            await self._remove_question(interaction.message)

    async def _remove_question(self, reply: discord.Message | None) -> None:
        if reply:
            await self.recorder.remove_question(Question(reply.id, reply.channel.id))

    async def undo(self, interaction: Interaction, *post: str) -> None:
        async with answering(interaction, update=True) as reply:
            league, person = await league_of(interaction), person_of(interaction.user)
            change, undone, promoted = await answers.undo(self.app, league, person, _shown(*post))
            await reply.send(text.changed(change))
            await self.recorder.reactions.remove(undone)
            if promoted:
                await self.recorder.mark_post(promoted)

    async def prefer(self, interaction: Interaction, *post: str) -> None:
        async with answering(interaction, update=True) as reply:
            league, person = await league_of(interaction), person_of(interaction.user)
            change, preferred, displaced = await answers.prefer(self.app, league, person, _shown(*post))
            await reply.send(text.changed(change))
            await self.recorder.mark_post(preferred)
            if displaced:
                await self.recorder.reactions.remove(displaced)

    async def settle_all(self, interaction: Interaction, answer: str, whose: str, newest: str) -> None:
        async with answering(interaction, update=True) as reply:
            actor = person_of(interaction.user) if int(whose) == interaction.user.id else admin_of(interaction)
            league, accept = await league_of(interaction), answer == "yes"
            counts = await backlog.settle_all(self.app, league, actor, int(whose) or None, int(newest), accept=accept)
            await reply.send(unsure_text.settled(*counts, accept=accept))


EXTENSION = Extension(listeners=[Answers], help={"Your times": ["`/unsure` missed ones"]})
