"""/clue and /quiz, through the real bot and the real clue writer. One test, since the writer is slow to load."""

import re
from dataclasses import replace
from datetime import date

import pytest

from bot.features.clues import service as clues
from bot.features.clues.view import daily_clue_section
from bot.workers import Workers
from storage import quizzes
from tests.fakecord import EPHEMERAL, text_of


async def test_clues_and_quizzes_carry_on_after_a_restart(server):
    async def ask(user, command, **options):
        reply = await server.ask(user, command, **options)
        await server.discord.until(lambda: not server.bot.limits._running)
        await server.settle()
        return reply

    written = await ask(server.ada, "clue", answer="shame", count=1)
    assert "||SHAME||" in written.text
    assert re.findall("(?:Easy|Medium|Hard) · (.*)", written.text) == ["from the clue bank"]
    refused = await ask(server.ada, "clue", answer="?!")
    assert "letters A to Z" in refused.text
    assert (refused.followups or [refused.original])[0]["flags"] & EPHEMERAL

    posted = await ask(server.ada, "quiz")
    quiz = await quizzes.newest(server.app.db, (await server.league()).id, server.channel)
    assert f"({len(quiz.answer)})" in posted.text
    assert quiz.answer not in posted.text

    assert server.app.workers.words.pid is None  # the bank has answered everything so far
    form = await server.click(server.bo, posted.original, "Guess")

    await server.restart()

    first_clue = text_of(written.original).splitlines()[2]
    more = await server.click(server.bo, written.original, "More")
    assert first_clue in more.text
    assert more.text.count(" · ") == 4
    assert "newly written" in more.text

    staged = await ask(server.ada, "clue", answer="piano")
    assert "Writing more" in str([staged.initial, *staged.edits[:-1]])
    assert staged.text.count(" · ") == 3

    hint = await server.click(server.bo, posted.original, "Reveal a letter")
    assert hint.ephemeral
    assert f"`{quiz.answer[0]} _ _" in hint.text
    wrong = await ask(server.ada, "guess", answer="x" * len(quiz.answer))
    assert wrong.ephemeral
    assert "9 guesses left" in wrong.text
    right = await server.discord.submit(server.bo, form, quiz.answer.lower())
    await server.discord.until(lambda: right.followups)
    assert right.ephemeral
    assert not right.followups[0]["flags"] & EPHEMERAL
    assert "**Bo** got it first" in text_of(right.followups[0])
    assert quiz.answer not in text_of(right.followups[0])
    assert "1 letter revealed" in (await server.click(server.cy, posted.original, "Who got it?")).text
    assert quiz.answer in (await server.click(server.cy, posted.original, "Give up")).text

    following = await server.click(server.cy, posted.original, "Next")
    assert "clue 2 of 5" in following.text
    assert f"||{quiz.answer}||, first solved by Bo" in following.text

    assert "is over" in (await server.click(server.ada, posted.original, "Guess")).text

    daily = await clues.clue_of_the_day(server.app, await server.league(), date(2026, 11, 17))
    assert await clues.clue_of_the_day(server.app, await server.league(), date(2026, 11, 17)) is daily
    assert f"||{daily.answer}||" in daily_clue_section(daily)[1]


@pytest.fixture
async def without_models(server):
    await server.stop()
    workers = Workers(replace(server.app.settings.workspace, clue_models=False), server.app.settings.megabytes)
    server.app = replace(server.app, workers=workers)
    await server.start(fiveby_clue_models=False)
    yield
    await workers.close()


@pytest.mark.usefixtures("without_models")
async def test_without_the_clue_models_the_bank_serves_and_nobody_is_told_to_run_setup(server):
    assert not {"difficulty", "solve", "rate"} & {command.name for command in server.bot.tree.get_commands()}
    assert "/solve" not in (await server.ask(server.ada, "help")).text
    assert (await server.ask(server.ada, "clue", answer="towel")).text.count("from the clue bank") == 3
    assert "adapted by rule from the clue bank" in (await server.ask(server.ada, "clue", answer="recants")).text
    assert "wordplay on its letters" in (await server.ask(server.bo, "clue", answer="Oluwaseun")).text
    assert "does not write new clues" in (await server.ask(server.cy, "clue", answer="zzzzzzzzzzzzzz")).text
    assert server.app.workers.words.pid is None
