"""The clue commands give no help with a league's open Mini."""

from datetime import date

import pytest

from bot.features.clues.service import clue_of_the_day
from models.bank.files import OWN_FILE, shipped
from tests.features.own_mini.known_puzzle import ANSWERS, give_puzzle
from tests.features.own_mini.test_board import fill, play

REQUESTS = [
    ("solve", {"clue": "A live coal, reworded", "pattern": "5"}),
    ("difficulty", {"clue": "Glowing coal", "answer": "ember"}),
    ("difficulty", {"clue": "Glowing coal", "answer": "spark"}),
    ("clue", {"answer": "ember", "count": 1}),
    ("clue", {"answer": "spark", "count": 1}),
    ("rate", {"file": ("mine.xd", b"")}),
]


@pytest.fixture(autouse=True)
async def known(server):
    await give_puzzle(server.app, await server.league())


async def test_a_solver_gets_the_same_refusal_whatever_they_ask_and_wherever(server):
    await play(server, server.ada)
    refusals = {(await server.ask(server.ada, command, **options)).text for command, options in REQUESTS}
    other = await server.discord.add_guild()
    await server.discord.add_member(other, "Ada")
    channel = await server.discord.add_channel(other, "elsewhere")
    await server.settle()
    refusals.add((await server.discord.slash(server.ada, channel, "solve", clue="Fad", pattern="5")).text)
    (refusal,) = refusals
    assert "middle of a Mini" in refusal
    server.clock.advance(days=1)
    assert "||EMBER||" in (await server.ask(server.ada, "clue", answer="ember", count=1)).text


async def test_one_who_has_not_started_is_refused_its_clues_and_learns_nothing_of_its_answers(server):
    for command, options in (("solve", {"pattern": "5"}), ("difficulty", {"answer": "spark"})):
        assert "too close" in (await server.ask(server.bo, command, clue="glowing coals?", **options)).text
    for answer in ("ember", "spark"):
        await server.ask(server.bo, "clue", answer=answer, count=1)
    assert len(server.said("Answer:")) == 2


async def test_a_finisher_is_answered_in_private(server):
    await fill(server, server.ada, await play(server, server.ada), "Across", *ANSWERS)
    for answer in ("ember", "spark"):
        assert f"||{answer.upper()}||" in (await server.ask(server.ada, "clue", answer=answer, count=1)).text
    assert (len(server.said("||EMBER||")), len(server.said("||SPARK||"))) == (0, 1)


async def test_quizzes_and_the_clue_of_the_day_avoid_its_answers(server):
    others = [f"{answer} | 1 | Unused" for answer in shipped() if answer not in (*ANSWERS, "SPARK")]
    wanted = [f"{answer} | 5 | Easy | Medium {at}" for at, answer in enumerate((*ANSWERS, "SPARK"))]
    (server.app.settings.fiveby_home / OWN_FILE).write_text("\n".join(others + wanted))
    league = await server.league()
    assert {(await clue_of_the_day(server.app, league, date(2026, 11, day))).answer for day in range(1, 7)} == {"SPARK"}
    assert "Medium 5" in (await server.ask(server.ada, "quiz")).text
