"""After a solve: the board, Share, where the time went, flags, and the report's hardest clue."""

import asyncio
import json
import re
from dataclasses import replace
from datetime import date

import pytest

from bot.errors import UserError
from bot.features.own_mini import review, service, solving, spoilers
from bot.features.own_mini.packing import crossword_of
from bot.features.own_mini.report import solution_section
from bot.features.own_mini.rules import Action, Move, typing
from bot.features.own_mini.sheets import Way
from bot.games import FIVEBY
from bot.services import leagues, privacy
from bot.services.members import Person
from models.api.difficulty import JudgeClue
from models.bank.files import shipped
from storage import puzzles
from tests.features.own_mini.known_puzzle import ANSWERS, KNOWN, give_puzzle
from tests.features.own_mini.test_board import answered, fill, play, press
from tests.services.league import ADA, BO, SERVER

TODAY, TOMORROW = date(2026, 11, 17), date(2026, 11, 18)


@pytest.fixture
async def league(app):
    league = await leagues.set_up(app, SERVER, None, 1, None, None)
    await give_puzzle(app, league)
    return league


async def solve(app, league, person, *waits):
    """Types an Across answer after each wait, and sends it twice, as a page may."""
    solve_id = (await solving.start(app, (await solving.join(app, league, person, Way.BROWSER)).id)).id
    for place, seconds in enumerate(waits):
        app.clock.advance(seconds=seconds)
        entry = KNOWN.entries[place]
        await solving.play(app, solve_id, typing(zip(entry.squares, entry.answer, strict=True), (place,)) * 2)
    return solve_id


async def test_the_finish_has_the_board_a_share_that_spoils_nothing_and_the_time_on_each_clue(server):
    await give_puzzle(server.app, await server.league())
    ada, bo = await play(server, server.ada), await play(server, server.bo)
    server.clock.advance(seconds=12)
    await fill(server, server.ada, ada, "Across", *ANSWERS[:4], "")
    server.clock.advance(seconds=30)
    await fill(server, server.bo, bo, "Down", *ANSWERS)
    assert "**1.** 0:42 Ada 🏆\n**1.** 0:42 Bo 🏆" in await fill(server, server.ada, ada, "Across", *ANSWERS)

    await server.click(server.ada, ada, "Share")
    text = "🧩 Fiveby · Tue 17 Nov 2026 · 5x5 solved in 0:42, 1st of 2 so far"
    assert server.said("5x5") == [f"Ada: {text}"]
    before = await server.times(), server.said()
    await server.post(server.cy, text)  # as when it is pasted from the page
    assert (await server.times(), server.said()) == before

    said = await press(server, server.ada, ada, "Clues and times")
    assert "`0:30` 9 Across, **TREND**: Fad\n`0:03` 1 Across, **HEART**" in said
    assert "Fad 🚩" in (await server.click(server.ada, ada, "Flag a clue", "9 Across: TREND")).text
    export = json.loads((await answered(server, server.ask(server.ada, "privacy export"))).files["fiveby-my-data.json"])
    assert (export["flagged_clues"][0]["clue"], export["solves"][0]["spent"]["4"] // 1) == ("Fad", 30)
    assert "🚩" not in (await server.click(server.ada, ada, "Flag a clue", "4")).text
    assert "Solved in" in await press(server, server.ada, ada, "Back")


async def test_giving_up_charges_the_wait_to_what_was_unsolved(app, league, clock):
    solve_id = await solve(app, league, ADA, 1, 2, 3, 4)
    with pytest.raises(UserError, match="Finish"):
        await review.of_solve(app, solve_id)
    clock.advance(seconds=60)
    await solving.play(app, solve_id, [Move(Action.GIVE_UP)])
    spent = {each.place: each.seconds for each in (await review.of_solve(app, solve_id)).entries}
    assert [spent[place] for place in range(10)] == pytest.approx([1, 2, 3, 4, *[10] * 6], abs=0.1)


async def test_the_report_names_the_clue_that_held_most_up_with_its_bits_if_the_model_gives_them(app, league, clock):
    for person, waits in ((ADA, (1, 20, 2, 2, 2)), (BO, (2, 30, 2, 2, 2)), (Person(9, "Di"), (900, 25, 2, 2, 2))):
        await solve(app, league, person, *waits)
    clock.advance(days=1)
    without = replace(app, settings=app.settings.model_copy(update={"fiveby_clue_models": False}))
    plain = (await solution_section(without, league, FIVEBY, TODAY)).text
    assert plain.endswith("6 Across, “Glowing coal” for **EMBER** (a median of 0:25).")
    app.workers.words.deadline = 0
    assert (await solution_section(app, league, FIVEBY, TODAY)).text == plain
    app.workers.words.deadline = None
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("bot.features.own_mini.report.BITS_WAIT_SECONDS", 300)
        text = (await solution_section(app, league, FIVEBY, TODAY)).text
    assert 0 <= float(re.fullmatch(r" The model gave it (.*) bits of surprise.", text.removeprefix(plain))[1]) < 8


async def test_the_reports_bits_are_not_those_of_looking_the_clue_up_in_the_bank(app, league, clock, monkeypatch):
    monkeypatch.setattr("bot.features.own_mini.report.BITS_WAIT_SECONDS", 300)
    heart = replace(KNOWN.entries[0], clue=shipped()["HEART"].more_easy[0])
    await give_puzzle(app, league, TOMORROW, replace(KNOWN, entries=(heart, *KNOWN.entries[1:])))
    clock.advance(days=1)
    await solve(app, league, ADA, 30, 2, 2, 2, 2)
    clock.advance(days=1)
    text = (await solution_section(app, league, FIVEBY, TOMORROW)).text
    looked_up = (await app.workers.words.ask(JudgeClue(heart.clue, heart.answer))).judgement.surprisal_bits
    assert float(re.search("gave it (.*) bits", text)[1]) > looked_up + 0.1


async def test_a_flagged_clue_does_not_come_back_to_its_league_and_the_operator_sees_it(
    app, league, fiveby, monkeypatch
):
    await give_puzzle(app, league, TOMORROW)
    other = await leagues.set_up(app, 2, None, 1, None, None)
    for person in (ADA, BO):
        solve_id = await solve(app, league, person, *[1] * 5)
        for _ in range(2):
            await review.set_flag(app, solve_id, 4, True)
    monkeypatch.setattr(review, "MOST_FLAGS", 1)
    for place, refusal in ((3, "in 24 hours"), (10, "Only a clue"), (-1, "Only a clue")):
        with pytest.raises(UserError, match=refusal):
            await review.set_flag(app, solve_id, place, True)
    await privacy.forget(app, league, ADA)
    assert [await puzzles.get(app.db, league.id, day) is None for day in (TODAY, TOMORROW)] == [False, True]
    assert [(await service.past_of(app, each)).flagged for each in (league, other)] == [{"Fad"}, set()]
    app.clock.advance(days=5)
    assert await spoilers.answers_to_avoid(app, league) == {"TREND"}

    assert "TREND: Fad (2 flags in 1 league" in await asyncio.to_thread(fiveby, "flags")
    assert json.loads(await asyncio.to_thread(fiveby, "flags", "--json", "--server", SERVER))["flags"] == 2


async def test_a_flag_remakes_a_coming_puzzle_around_its_chosen_word_and_keeps_that_words_clue(app, league):
    await give_puzzle(app, league, TOMORROW, replace(KNOWN, chosen_word="HEART"))
    solve_id = await solve(app, league, ADA, *[1] * 5)
    for place, keeps_its_clue in ((4, True), (0, False)):
        await review.set_flag(app, solve_id, place, True)
        remade = crossword_of(await puzzles.get(app.db, league.id, TOMORROW))
        clues = {entry.answer: entry.clue for entry in remade.entries}
        assert KNOWN.entries[place].clue not in clues.values()
        assert (remade.chosen_word, clues["HEART"] == "Valentine shape") == ("HEART", keeps_its_clue)
