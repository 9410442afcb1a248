"""Handicap boards and ranges of dates, as members ask for them."""

import re
from datetime import date

from bot.services.members import Person
from tests.fakecord import text_of
from tests.services.league import fill

SUNDAY = date(2026, 11, 15)
WEEK = [40, 44, 37, 42, 39, 80, 41]


def times(factor, last_week=1.0):
    return [round(seconds * factor) for seconds in WEEK * 3] + [round(seconds * factor * last_week) for seconds in WEEK]


async def test_the_slowest_member_wins_the_handicap_board_with_a_good_week(server):
    ada, bo = Person(server.ada, "Ada"), Person(server.bo, "Bo")
    league = {ada: times(1), bo: times(3, last_week=0.7), "cy": times(2), "new": [30, 30, 30]}
    await fill(server.app, league, last=SUNDAY, server=server.guild)
    board = (await server.ask(server.ada, "leaderboard", handicap=True, date="Nov 12")).text
    assert "Handicap · week of 9 Nov 2026" in board
    assert re.search(r"\*\*1\.\*\* \+\d+ Bo · \d\d% faster than par · 7 games", board)
    assert "new · no par yet" in board
    recap = await server.ask(server.ada, "recap")
    assert "Handicap winner: Bo" in recap.text
    assert re.search(r"Bo, \d\d% faster than par", (await server.click(server.ada, recap.original, "More")).text)
    assert "No results yet" in (await server.ask(server.ada, "leaderboard", handicap=True)).text
    ever = await server.ask(server.ada, "leaderboard", handicap=True, period="all", game="all")
    assert "17 Nov 2025 to 17 Nov 2026" in ever.text


async def test_paging_keeps_the_range_and_the_handicap(server):
    await fill(server.app, {f"p{n}": times(1 + n / 10) for n in range(20)}, last=SUNDAY, server=server.guild)
    for handicap, title in ((False, "Leaderboard"), (True, "Handicap")):
        board = await server.ask(server.ada, "leaderboard", date="Nov 9 to Nov 12", handicap=handicap)
        await server.click(server.ada, board.original, "Next")
        for expected in (f"{title} · 9 Nov to 12 Nov 2026", "Page 2 of 2", "4 games"):
            assert expected in text_of(board.original)
    refusal = await server.ask(server.ada, "leaderboard", date="Nov 12 to Nov 9")
    assert refusal.ephemeral
    assert "ends before it begins" in refusal.text
