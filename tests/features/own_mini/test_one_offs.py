"""Replays, practice puzzles, challenges and larger grids, played through the loopback Discord."""

import asyncio
import io
import json
from dataclasses import replace
from datetime import date

import pytest
from PIL import Image

from bot.features.own_mini import challenge_posts, forms, one_offs
from bot.features.own_mini.files import NOTE, as_ipuz, as_puz
from bot.features.own_mini.packing import crossword_of
from bot.services import games, privacy
from storage import puzzles
from tests.fakecord import text_of
from tests.features.own_mini.known_puzzle import ANSWERS, FIFTEEN, KNOWN, SEVEN, TWENTY_ONE, give_puzzle
from tests.features.own_mini.test_board import answered, fill, play, press

FILE = ("mine.puz", as_puz(KNOWN, "@everyone **look** <https://x.example>"))


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr(challenge_posts, "PAUSE_SECONDS", 0)


async def ask(server, user, command, **options):
    return await answered(server, server.ask(user, command, **options))


async def post_challenge(server, user, **options):
    reply = await ask(server, user, "challenge", **options)
    assert reply.ephemeral
    assert "is posted" in reply.text
    return server.discord.sent(server.channel)[-1]


async def latest(server):
    return crossword_of(await puzzles.by_id(server.app.db, await server.app.db.value("SELECT max(id) FROM puzzles")))


def labels(board):
    return [part.get("label") for row in board["components"] for part in row["components"]]


async def solve(server, user, board, crossword):
    """Fill in the Across forms, each by its button."""
    for page in forms.pages_of(crossword):
        if page.direction == "across":
            entries = list(page.entries.values())
            label = "Across" if "Across" in labels(board) else f"Across {entries[0].number}–{entries[-1].number}"
            said = await fill(server, user, board, label, *(entry.answer for entry in entries))
    return said


async def test_a_7x7_has_all_its_clues_in_view_and_a_form_for_each_five(server):
    await give_puzzle(server.app, await server.league(), crossword=SEVEN)
    board = await play(server, server.ada)
    assert all(entry.clue in text_of(board) for entry in SEVEN.entries)
    assert labels(board)[:4] == ["Across 1–8", "Across 9–13", "Down 1–4", "Down 5–11"]
    assert Image.open(io.BytesIO(server.discord.files(board)["grid.png"])).size == (524, 524)
    assert "Which word" in await press(server, server.ada, board, "Reveal")
    await press(server, server.ada, board, "Back")
    server.clock.advance(seconds=90)
    assert "Solved in **1:30**" in await solve(server, server.ada, board, SEVEN)


async def test_an_earlier_puzzle_and_a_practice_one_can_be_resumed_and_count_for_nothing(server):
    await server.settle()  # the bot notes in the league that it has joined
    league = await server.league()
    await give_puzzle(server.app, league, date(2026, 11, 16))
    for options, refusal in (
        ({"date": "Nov 3"}, "Its first was of 2026-11-16"),
        ({"date": "tomorrow"}, "not out"),
        ({"date": "yesterday", "practice": True}, "Give `date`"),
    ):
        assert refusal in (await ask(server, server.ada, "play", **options)).text
    server.clock.set("2026-11-17 00:09")
    assert "only just closed" in (await ask(server, server.ada, "play", date="yesterday")).text
    server.clock.set("2026-11-17 09:00")
    await ask(server, server.ada, "play", date="yesterday")
    server.clock.advance(seconds=30)
    board = (await ask(server, server.ada, "play", date="Nov 16")).original
    assert "Fiveby replay · Mon 16 Nov 2026" in text_of(board)
    assert "Solved in **0:30**." in await fill(server, server.ada, board, "Across", *ANSWERS)

    await ask(server, server.ada, "play", level="hard")
    board, fresh = (await ask(server, server.ada, "play", practice=True)).original, await latest(server)
    assert "**Fiveby practice** · hard" in text_of(board)
    assert not {entry.answer for entry in fresh.entries} & {*ANSWERS}
    assert "||SPARK||" in (await ask(server, server.ada, "clue", answer="spark", count=1)).text
    assert "nothing to check" in await press(server, server.ada, board, "Check")  # with no warning
    assert "Solved" in await solve(server, server.ada, board, fresh)
    assert "hard" in (await server.click(server.ada, board, "Another")).text
    assert await latest(server) != fresh
    assert (await server.times(), server.said("solved"), await server.league()) == (set(), [], league)
    assert (await puzzles.past(server.app.db, league.id))[0].split() == ANSWERS * 2


async def test_a_fresh_challenge_has_its_own_board_for_a_day_and_is_kept_for_a_week(server):
    message, fresh = await post_challenge(server, server.ada, level="easy"), await latest(server)
    assert "Ada challenges you to a fresh easy 5x5" in text_of(message)
    users = (server.ada, server.bo, server.cy)
    ada, bo, cy = [(await server.click(user, message, "Play")).original for user in users]
    assert "middle of a challenge" in (await ask(server, server.bo, "clue", answer="spark")).text
    assert "too close" in (await ask(server, server.admin, "solve", clue=fresh.entries[0].clue, pattern="5")).text
    server.clock.advance(seconds=40)
    await solve(server, server.ada, ada, fresh)
    assert "1st of 2 so far" in await solve(server, server.bo, bo, fresh)
    await press(server, server.cy, cy, "Give up", "Yes, give up")
    await server.discord.until(lambda: "**1.** 0:40 Ada 🏆\n**1.** 0:40 Bo 🏆\n– dnf Cy" in text_of(message))
    assert await server.times() == set()

    await server.stop()
    server.clock.advance(days=1, minutes=10)
    await server.start()
    await server.discord.until(lambda: "It closed" in text_of(message))
    assert "has closed" in (await server.click(server.admin, message, "My result")).text
    assert "1st of 2." in (await server.click(server.bo, message, "My result")).text
    server.clock.advance(days=6)
    await privacy.delete_expired(server.app)
    assert await server.app.db.value("SELECT count(*) FROM solves") == 0
    assert "too old" in (await server.click(server.bo, message, "My result")).text


async def test_a_15x15_from_a_file_is_played_five_clues_at_a_time(server):
    await server.stop()
    await server.start(fiveby_clue_models=False)
    message = await post_challenge(server, server.ada, file=("big.ipuz", as_ipuz(FIFTEEN, "Big")))
    assert "their own 15x15: **Big**" in text_of(message)
    board = (await server.click(server.bo, message, "Play")).original
    assert text_of(board).count("Clue ") == 5
    notes = await server.click(server.bo, board, "Notes")
    assert (notes.text, notes.ephemeral) == (NOTE, True)
    await server.click(server.bo, board, "Go to other clues", "Down 1–5")
    assert "Clue 1 Down" in text_of(board)
    assert "Clue 1 Down" in await press(server, server.bo, board, "Reveal", "Back")
    await server.click(server.bo, board, "Go to other clues", "0")
    server.clock.advance(minutes=12)
    assert "Solved in **12:00**, the first" in await solve(server, server.bo, board, FIFTEEN)
    assert "more" in await press(server, server.bo, board, "Clues and times")
    assert labels(board) == ["Back"]  # a member's clues cannot be flagged


async def test_a_files_text_stays_text_its_author_does_not_race_and_it_can_be_taken_down(server):
    message = await post_challenge(server, server.ada, file=FILE)
    assert r"\@everyone \*\*look\*\* \<https\://x.example\>" in text_of(message)
    board = (await server.click(server.ada, message, "Play")).original
    assert r"Campfire \*remnant\* \@everyone" in text_of(board)
    assert (await ask(server, server.ada, "clue", answer="ember", count=1)).ephemeral
    said = await fill(server, server.ada, board, "Across", *ANSWERS)
    assert ("not in its race" in said, "The board" in said) == (True, False)
    export = json.loads((await ask(server, server.ada, "privacy export")).files["fiveby-my-data.json"])
    assert export["puzzles_asked_for"][0]["crossword"]["grid"] == KNOWN.grid

    assert "Only the member who posted" in (await server.click(server.bo, message, "Take down")).text
    for user in (server.ada, server.admin):
        solving = (await server.click(server.bo, message, "Play")).original
        question = (await server.click(user, message, "Take down")).original
        assert "taken down" in await press(server, user, question, "Yes, take it down")
        assert server.said("challenges you") == []
        assert "not one that you are playing" in (await server.click(server.bo, solving, "Across")).text
        message = await post_challenge(server, server.ada, file=FILE)
    await server.click(server.ada, (await ask(server, server.ada, "privacy forget")).original, "Yes, forget me here")
    assert await server.app.db.value("SELECT count(*) FROM puzzles") == 0


async def test_forgetting_its_owner_takes_a_challenge_down_though_the_bot_is_away_and_discord_fails(
    server, monkeypatch
):
    monkeypatch.setattr(challenge_posts, "LOOK_AGAIN_SECONDS", 0.05)
    for user in (server.ada, server.bo):
        await post_challenge(server, user, file=FILE)
    league = await server.league()
    await server.stop()
    await privacy.forget(server.app, league, "Ada")
    server.discord.fail("DELETE /channels/*/messages/*", 400)
    await server.start()
    await server.discord.until(lambda: not server.said("Ada challenges you"))
    assert len(server.said("Bo challenges you")) == 1


async def test_forgetting_a_solver_takes_them_off_a_challenges_final_board(server, monkeypatch):
    monkeypatch.setattr(challenge_posts, "LOOK_AGAIN_SECONDS", 0.05)
    message = await post_challenge(server, server.ada, file=FILE)
    await fill(server, server.bo, (await server.click(server.bo, message, "Play")).original, "Across", *ANSWERS)
    server.clock.advance(days=2)
    await server.discord.until(lambda: "It closed" in text_of(message) and "Bo" in text_of(message))
    while await puzzles.unsettled_challenges(server.app.db):
        await asyncio.sleep(0.01)
    await server.click(server.bo, (await ask(server, server.bo, "privacy forget")).original, "Yes, forget me here")
    await server.discord.until(lambda: "Nobody has finished" in text_of(message))


async def test_a_challenge_that_cannot_be_had_says_why_and_leaves_nothing(server, monkeypatch):
    async def refusal(user=server.ada, **options):
        return (await ask(server, user, "challenge", **options)).text

    long_clues = replace(KNOWN, entries=tuple(replace(entry, clue="*" * 999) for entry in KNOWN.entries))
    assert "not both" in await refusal(level="easy", file=FILE)
    assert "limit of 2 MB" in await refusal(file=("big.puz", bytes(2_000_001)))
    assert "is not a .puz" in await refusal(file=("notes.txt", b"Hello"))
    assert "forms take up to 100" in await refusal(file=("sunday.puz", as_puz(TWENTY_ONE, "Sunday")))
    server.discord.fail("POST /channels/*/messages", 403)
    assert "send messages" in await refusal(file=FILE)
    assert await server.app.db.value("SELECT count(*) FROM puzzles") == 0

    message = await post_challenge(server, server.ada, file=("long.puz", as_puz(long_clues, "Long")))
    assert "`9` " in (await server.click(server.bo, message, "Play")).text
    monkeypatch.setattr(one_offs, "MOST_CHALLENGES", 1)
    assert "1 challenges open at once" in await refusal(file=FILE)
    monkeypatch.setattr(one_offs, "MOST_CHALLENGES_IN_A_LEAGUE", 1)
    assert "This league has 1" in await refusal(server.bo, file=FILE)
    monkeypatch.setattr(one_offs, "MOST_PLAYED_ALONE", 0)
    assert "in 24 hours" in (await ask(server, server.bo, "play", practice=True)).text
    await games.change(server.app, server.guild, None, "fiveby", False, None)
    assert "does not follow" in await refusal(server.bo)
