"""/quiz, /guess and a quiz's buttons and form."""

import discord
from discord import app_commands

from bot.chat.components import button, form
from bot.chat.context import server_of
from bot.chat.extension import Extension
from bot.chat.options import LEVELS, Short, may_be_private
from bot.chat.replies import Interaction, Reply, answering, is_private, refuse
from bot.features.quiz import service, view
from bot.render.card import one_line
from bot.services import EXPLAINED_ERRORS
from models.api.clues import Level


@app_commands.command(description="Start a round of clues for this channel to guess")
@app_commands.describe(level="How hard; medium if you do not say", clues="How many in the round")
@app_commands.choices(level=LEVELS)
@may_be_private
async def quiz(
    interaction: Interaction,
    level: str | None = None,
    clues: app_commands.Range[int, 1, service.MAX_ROUND_LENGTH] = service.ROUND_LENGTH,
) -> None:
    await _start(interaction, Level(level or Level.MEDIUM), clues)


async def _start(interaction: Interaction, level: Level, length: int) -> None:
    async with answering(interaction) as reply:
        await _post(reply, await service.start(interaction.client.app, _player(interaction), level, length))


play_again = button("new-round")(_start)


async def _post(reply: Reply, started: service.Started) -> None:
    labels = {
        open_guess: "Guess",
        reveal: "Reveal a letter",
        give_up: "Give up",
        solvers: "Who got it?",
        next_clue: "Next",
    }
    await reply.send(view.quiz_card(started), buttons=[each(label, started.quiz.id) for each, label in labels.items()])


@button("next-clue")
async def next_clue(interaction: Interaction, quiz_id: int) -> None:
    async with answering(interaction) as reply:
        outcome = await service.advance(interaction.client.app, _player(interaction), quiz_id)
        if isinstance(outcome, service.Started):
            await _post(reply, outcome)
        else:
            again = play_again("Play again", Level(outcome.quiz.level), outcome.quiz.round_length)
            await reply.send(view.round_card(outcome), buttons=[again])


@app_commands.command(description="Answer this channel's quiz")
@app_commands.describe(answer="Only you see it")
async def guess(interaction: Interaction, answer: Short) -> None:
    await _guess(interaction, answer, None)


@button("open-guess", discord.ButtonStyle.primary)
async def open_guess(interaction: Interaction, quiz_id: int) -> None:
    try:
        asked = await service.find(interaction.client.app, _player(interaction), quiz_id)
    except EXPLAINED_ERRORS as error:
        await refuse(interaction, str(error))
        return
    field = discord.ui.Label[discord.ui.Modal](
        text=f"{len(asked.answer)} letters",
        description=one_line(asked.clue, 100),
        component=discord.ui.TextInput(max_length=100),
    )
    await guess_form.open(interaction, "Your guess", [field], quiz_id)


@form("guess")
async def guess_form(interaction: Interaction, typed: list[str], quiz_id: int) -> None:
    await _guess(interaction, typed[0], quiz_id)


async def _guess(interaction: Interaction, answer: str, quiz_id: int | None) -> None:
    async with answering(interaction, private=True) as reply:
        player = _player(interaction)
        turn = await service.guess(interaction.client.app, player, answer, quiz_id)
        await reply.send(view.guess_line(turn))
        if turn.attempt.place == 1 and not is_private(interaction):
            await interaction.followup.send(view.first_solver_line(player.name, turn))


@button("reveal")
async def reveal(interaction: Interaction, quiz_id: int) -> None:
    async with answering(interaction, private=True) as reply:
        await reply.send(view.letters_line(await service.reveal(interaction.client.app, _player(interaction), quiz_id)))


@button("solvers")
async def solvers(interaction: Interaction, quiz_id: int) -> None:
    async with answering(interaction, private=True) as reply:
        await reply.send(
            view.results_card(await service.results(interaction.client.app, _player(interaction), quiz_id))
        )


@button("give-up")
async def give_up(interaction: Interaction, quiz_id: int) -> None:
    async with answering(interaction, private=True) as reply:
        await reply.send(view.answer_line(await service.give_up(interaction.client.app, _player(interaction), quiz_id)))


def _player(interaction: Interaction) -> service.Player:
    """A private round is kept under the member's own id, so that it leaves the channel's round alone."""
    user = interaction.user
    place = user.id if is_private(interaction) else interaction.channel_id or 0
    return service.Player(server_of(interaction), place, user.id, user.display_name)


EXTENSION = Extension(
    commands=[quiz, guess],
    components=[play_again, next_clue, open_guess, guess_form, reveal, solvers, give_up],
    help={"Clues": ["`/quiz` guess some"]},
)
