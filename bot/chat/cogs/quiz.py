"""/quiz, /guess and a quiz's buttons and form."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.buttons import ActionButton
from bot.chat.client import Fiveby
from bot.chat.cogs.clues import LEVELS
from bot.chat.context import Short, server_of
from bot.chat.forms import open_form
from bot.chat.replies import Interaction, Reply, answering
from bot.render.card import one_line
from bot.render.quiz import (
    answer_line,
    first_solver_line,
    guess_line,
    letters_line,
    quiz_card,
    results_card,
    round_card,
)
from bot.services import EXPLAINED_ERRORS
from bot.services import quiz as quizzes
from models.api.clues import Level

_BUTTONS = {"reveal": "Reveal a letter", "give-up": "Give up", "solvers": "Who got it?", "next-clue": "Next"}


def _player(interaction: Interaction) -> quizzes.Player:
    user = interaction.user
    return quizzes.Player(server_of(interaction), interaction.channel_id or 0, user.id, user.display_name)


async def _post(reply: Reply, started: quizzes.Started) -> None:
    guess = ActionButton.of("Guess", "open-guess", started.quiz.id, style=discord.ButtonStyle.primary)
    others = (ActionButton.of(label, action, started.quiz.id) for action, label in _BUTTONS.items())
    await reply.send(quiz_card(started), buttons=[guess, *others])


class Quizzes(commands.Cog):
    def __init__(self, bot: Fiveby) -> None:
        self.app = bot.app
        bot.actions |= {
            "open-guess": self.open_guess,
            "guess": self.submit_guess,
            "reveal": self.reveal,
            "give-up": self.give_up,
            "solvers": self.solvers,
            "next-clue": self.next_clue,
            "new-round": self.new_round,
        }

    @app_commands.command(description="Start a round of clues for this channel to guess")
    @app_commands.describe(level="How hard; medium if you do not say", clues="How many in the round")
    @app_commands.choices(level=LEVELS)
    async def quiz(
        self,
        interaction: Interaction,
        level: str | None = None,
        clues: app_commands.Range[int, 1, quizzes.MAX_ROUND_LENGTH] = quizzes.ROUND_LENGTH,
    ) -> None:
        await self.new_round(interaction, level or Level.MEDIUM, str(clues))

    @app_commands.command(description="Answer this channel's quiz")
    @app_commands.describe(answer="Only you see it")
    async def guess(self, interaction: Interaction, answer: Short) -> None:
        await self.submit_guess(interaction, "", answer)

    async def new_round(self, interaction: Interaction, level: str, length: str) -> None:
        async with answering(interaction) as reply:
            await _post(reply, await quizzes.start(self.app, _player(interaction), Level(level), int(length)))

    async def next_clue(self, interaction: Interaction, quiz_id: str) -> None:
        async with answering(interaction) as reply:
            outcome = await quizzes.advance(self.app, _player(interaction), int(quiz_id))
            if isinstance(outcome, quizzes.Started):
                await _post(reply, outcome)
            else:
                again = ActionButton.of("Play again", "new-round", outcome.quiz.level, outcome.quiz.round_length)
                await reply.send(round_card(outcome), buttons=[again])

    async def open_guess(self, interaction: Interaction, quiz_id: str) -> None:
        try:
            quiz = await quizzes.find(self.app, _player(interaction), int(quiz_id))
        except EXPLAINED_ERRORS:
            async with answering(interaction, private=True):
                raise
        else:
            field = discord.ui.Label[discord.ui.Modal](
                text=f"{len(quiz.answer)} letters",
                description=one_line(quiz.clue, 100),
                component=discord.ui.TextInput(max_length=100),
            )
            await open_form(interaction, "Your guess", [field], "guess", quiz_id)

    async def submit_guess(self, interaction: Interaction, quiz_id: str, answer: str) -> None:
        """Take a guess from the form or from `/guess`. An empty `quiz_id` means the channel's open quiz."""
        async with answering(interaction, private=True) as reply:
            player = _player(interaction)
            standing = await quizzes.guess(self.app, player, answer, int(quiz_id) if quiz_id else None)
            await reply.send(guess_line(standing))
            if standing.attempt.place == 1:
                await interaction.followup.send(first_solver_line(player.name, standing))

    async def reveal(self, interaction: Interaction, quiz_id: str) -> None:
        async with answering(interaction, private=True) as reply:
            await reply.send(letters_line(await quizzes.reveal(self.app, _player(interaction), int(quiz_id))))

    async def solvers(self, interaction: Interaction, quiz_id: str) -> None:
        async with answering(interaction, private=True) as reply:
            await reply.send(results_card(await quizzes.results(self.app, _player(interaction), int(quiz_id))))

    async def give_up(self, interaction: Interaction, quiz_id: str) -> None:
        async with answering(interaction, private=True) as reply:
            await reply.send(answer_line(await quizzes.give_up(self.app, _player(interaction), int(quiz_id))))


async def setup(bot: Fiveby) -> None:
    await bot.add_cog(Quizzes(bot))
