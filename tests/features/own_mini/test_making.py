"""Making each league's puzzles ahead of time, with the real constructor."""

import asyncio
from datetime import date, timedelta

import pytest

from bot.errors import UserError
from bot.features.own_mini import service as puzzles
from bot.features.own_mini import solving
from bot.features.own_mini.packing import crossword_of
from bot.features.own_mini.sheets import Way
from bot.services import games, leagues
from storage import puzzles as stored
from tests.services.league import ADA

TODAY, DAY = date(2026, 11, 17), timedelta(days=1)


async def follower(app, server):
    await leagues.set_up(app, server, None, 1, None, None)
    return await games.change(app, server, None, "fiveby", True, None)


async def test_each_league_gets_its_own_puzzles_ahead_at_its_level_with_no_answer_back_in_30_days(app, clock):
    one, other, mini_only = (
        await follower(app, 1),
        await follower(app, 2),
        await leagues.set_up(app, 3, None, 1, "", ""),
    )
    _, sheet = await asyncio.gather(puzzles.make_ahead(app), solving.join(app, other, ADA, Way.DISCORD))
    assert (await stored.announced_since(app.db, date.min)).keys() == {
        (league.id, day) for league in (one, other) for day in (TODAY, TODAY + DAY)
    }
    assert (await puzzles.of_today(app, one)).packed.grid != (await puzzles.of_today(app, other)).packed.grid

    await puzzles.set_level(app, 2, None, "hard")
    await puzzles.make_ahead(app)
    assert (await solving.look(app, sheet.id)).crossword.level == "easy"
    assert (await stored.get(app.db, other.id, TODAY + DAY)).packed.level == "hard"
    with pytest.raises(UserError, match="levels are"):
        await puzzles.set_level(app, mini_only.server_id, None, "fiendish")

    await games.change(app, 2, None, "fiveby", False, None)
    for _ in range(40):
        clock.advance(days=1)
        await puzzles.make_ahead(app)
    made = [crossword_of(await stored.get(app.db, one.id, TODAY + days * DAY)) for days in range(42)]
    assert [puzzle.level for puzzle in made[6:13:3]] == ["easy", "medium", "hard"]  # Monday, Thursday and Sunday
    for first in range(12):
        answers = [word.answer for puzzle in made[first : first + 31] for word in puzzle.entries]
        assert len(answers) == len(set(answers))
    assert await stored.answers_near(app.db, one.id, TODAY - 30 * DAY, 30) == {word.answer for word in made[0].entries}
    _, clues = await stored.past(app.db, one.id)
    assert clues.split("\n") == [entry.clue for puzzle in made for entry in puzzle.entries]
