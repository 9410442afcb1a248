"""Boards, ratings and reports, from stored times through the real fast engine."""

from datetime import date, timedelta

import pytest

from bot.errors import UserError
from bot.features.reports import service as reports
from bot.features.reports.view import daily_report
from bot.games import MINI
from bot.render import ratings as rating_text
from bot.rules.periods import Period
from bot.services import boards, corrections, leagues, members, ratings
from bot.services.members import Person
from tests.services.league import ADA, BO, CY, MONDAY, SERVER, fill


def weeks(weekday, saturday, count=4):
    """Times that end on a Monday, with a little noise."""
    week = [weekday, weekday + 2, weekday - 2, weekday + 1, saturday, weekday - 1, weekday]
    return week * count


def order(board):
    return [(standing.rank, board.names[standing.member]) for standing in board.standings]


async def report_text(app, puzzle=MONDAY):
    return daily_report(await reports.daily(app, await leagues.find(app, SERVER), puzzle, MINI)).as_text()


async def test_skipping_saturdays_gains_nothing_and_a_rank_needs_games(app):
    league = await fill(app, {ADA: weeks(40, 80), BO: weeks(43, 0), "dee": weeks(60, 120), CY: [20]})
    for period in (Period.MONTH, Period.YEAR, Period.ALL):
        board = await boards.board(app, league, period, MONDAY)
        assert order(board) == [(1, "Ada"), (2, "Bo"), (3, "dee"), (None, "Cy")]


async def test_the_all_time_board_follows_corrections_and_exclusions(app):
    league = await fill(app, {ADA: [40], BO: [50]})

    async def leader():
        return order(await boards.board(app, await leagues.find(app, SERVER), Period.ALL, app.today))[0][1]

    assert await leader() == "Ada"
    await corrections.set_for(app, league, None, BO, "0:30", "yesterday", MINI)
    assert await leader() == "Bo"
    await members.exclude(app, league, None, BO, True)
    assert await leader() == "Ada"


async def test_tied_winners_both_extend_their_winning_streaks(app):
    await fill(app, {ADA: [20, 20], BO: [20, 20], CY: [30, 25]})
    text = await report_text(app)
    assert "1. 0:20 Ada 🏆\n1. 0:20 Bo 🏆\n3. 0:25 Cy" in text
    assert "Ada has won 2 in a row.\nBo has won 2 in a row." in text


@pytest.mark.parametrize("results", [{ADA: [40]}, {ADA: [None]}, {ADA: [40], BO: [None]}, {ADA: [40], BO: [20_000]}])
async def test_a_thin_day_gets_a_sensible_report(app, results):
    league = await fill(app, results)
    card = daily_report(await reports.daily(app, league, MONDAY, MINI))
    assert "Ada" in card.body
    assert "nan" not in card.as_text().lower()
    assert card.chart().startswith(b"\x89PNG")
    assert await reports.daily(app, league, MONDAY - timedelta(1), MINI) is None


async def test_a_slow_player_can_win_the_surprise_and_set_a_best(app):
    await fill(app, {ADA: weeks(20, 40), BO: weeks(25, 50), CY: [*weeks(90, 180)[:-1], 50]})
    text = await report_text(app)
    assert "Best surprise\nCy took 0:50" in text
    assert "Personal bests\nCy: 0:50, down from 1:28" in text
    assert "The group has played 28 days in a row." in text
    assert "faster" in text.partition("Rating moves\nCy")[2].splitlines()[0]


async def test_a_saturday_added_on_monday_is_compared_with_saturdays(app):
    league = await fill(app, {ADA: [*weeks(50, 100)[:-3], 0, 50, 50], BO: weeks(45, 90)})
    await corrections.record(app, league, ADA, "1:30", "saturday", MINI)
    text = await report_text(app, date(2026, 11, 14))
    assert "a usual Saturday" in text
    assert "1:30 Ada (late)" in text
    assert (await ratings.stats(app, league, ADA, MINI)).record.best_saturday.seconds == 90


async def test_filling_a_gap_mends_the_streak_without_a_second_cheer(app):
    league = await fill(app, {ADA: [40, 40, 0, *[40] * 11]}, last=MONDAY - timedelta(1))
    assert "Ada reaches 10 days" in await report_text(app, MONDAY - timedelta(2))
    await corrections.record(app, league, ADA, "0:40", "2026-11-04", MINI)
    assert (await ratings.stats(app, league, ADA, MINI)).record.longest_streak == 14
    await corrections.record(app, league, ADA, "0:40", "yesterday", MINI)
    assert "reaches" not in await report_text(app)


async def test_forty_old_puzzles_in_one_night_change_no_winner(app):
    league = await fill(app, {ADA: [40] * 40})
    for back in range(40):
        await corrections.record(app, league, CY, "0:10", str(MONDAY - timedelta(back)), MINI)
    ada, cy = [(await ratings.stats(app, league, who, MINI)).record for who in (ADA, CY)]
    assert (ada.wins, cy.wins, cy.games, cy.best.seconds) == (40, 0, 40, 10)


async def test_a_correction_after_the_close_cannot_win_but_need_not_lose(app):
    league = await fill(app, {ADA: [40], BO: [50]})
    assert (await corrections.record(app, league, BO, "0:30", "yesterday", MINI)).after.late
    assert not (await corrections.record(app, league, ADA, "0:42", "yesterday", MINI)).after.late
    assert not (await corrections.set_for(app, league, None, BO, "0:30", "yesterday", MINI)).after.late


async def test_ratings_mark_newcomers_and_set_the_idle_aside(app):
    league = await fill(app, {ADA: weeks(40, 80, 8), BO: [30] * 10 + [0] * 46, CY: [50]})
    text = rating_text.ratings_table(await ratings.table(app, league, MINI)).whole().as_text()
    ada, cy, bo = (line for line in text.splitlines() if "(0:" in line)
    assert ada.startswith(("1. 0:39 Ada", "1. 0:40 Ada"))
    assert cy.endswith("provisional")
    assert bo.endswith("idle")
    assert "Updated with each new time." in text


async def test_a_cheat_barely_moves_the_others_and_can_be_excluded(app):
    league = await fill(app, {ADA: weeks(40, 80), BO: weeks(50, 100), CY: weeks(60, 120)})

    async def typical():
        table = await ratings.table(app, league, MINI)
        return {table.names[rating.member]: rating.typical.median for rating in table.active}

    honest, cheat = await typical(), Person(104, "Zed")
    await fill(app, {cheat: [5] * 28})
    assert {name: (await typical())[name] for name in honest} == pytest.approx(honest, rel=0.05)
    await members.exclude(app, league, None, cheat, True)
    assert await typical() == pytest.approx(honest)
    with pytest.raises(UserError, match="excluded"):
        await ratings.stats(app, league, cheat, MINI)


async def test_versus_counts_shared_puzzles_and_favours_the_faster(app):
    league = await fill(app, {ADA: [30, 30, 30, 30, None, 0], BO: [60, 60, 60, 30, 60, 60]})
    versus = await ratings.versus(app, league, ADA, BO, MINI)
    assert (versus.record.wins, versus.record.losses, versus.record.ties) == (3, 1, 1)
    assert versus.chance_first > 0.5
