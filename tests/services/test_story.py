"""What members are told of their progress and their year, from stored times through the real fast engine."""

import re
from datetime import date

import numpy as np
import pytest

from bot.features.reports.rules import Kind
from bot.features.reports.view import recap
from bot.features.year import service as years
from bot.features.year.view import league_year, member_year
from bot.games import MINI
from bot.render import ratings as rating_text
from bot.render.boards import leaderboard
from bot.rules.periods import Period
from bot.services import boards, members, ratings
from tests.services.league import ADA, BO, CY, MONDAY, fill
from tests.services.test_standings import report_text, weeks

JARGON = re.compile(r"\b(Stan|R-hat|ESS|interval|posterior)\b")


async def stats_text(app, league, who):
    return rating_text.stats_page(await ratings.stats(app, league, who, MINI)).as_text()


def improver(days):
    """From 1:55 to 0:47 in the first half, and no faster since."""
    return [*np.geomspace(115, 47, days // 2).round().astype(int).tolist(), *[47] * (days // 2)]


async def test_stats_tell_the_long_story_with_the_rank_the_average_and_recent_times(app):
    history = [*improver(500)[:-2], None, 20]
    league = await fill(app, {ADA: history, BO: [40] * 500, CY: [70] * 500})
    text = await stats_text(app, league, ADA)
    assert re.search(r"Yes: from (1:[45]\d|2:0\d) to 0:4\d since July 2025", text)
    assert "2nd of 3" in text
    assert "Recent times\nMon 16 Nov: 0:20 🏆\nSun 15 Nov: dnf\nSat 14 Nov: 0:47\n" in text
    assert f"Average time: 1:{np.mean([each for each in history if each]) - 60:02.0f}" in text
    assert "Last played" not in text
    assert not JARGON.search(text)


async def test_stats_say_when_an_idle_member_last_played_and_give_them_no_rank(app):
    league = await fill(app, {ADA: [40] * 120, BO: [50] * 120, CY: [30] * 20 + [0] * 100})
    text = await stats_text(app, league, CY)
    assert "Last played on Sat 8 Aug 2026, 3 months ago." in text
    assert " of " not in text.splitlines()[1]
    assert (await ratings.stats(app, league, CY, MINI)).profile.curve[-1][0] == date(2026, 8, 8)


async def test_the_chart_of_ratings_ends_on_the_tables_figures(app):
    league = await fill(app, {ADA: improver(60), BO: [*improver(40), *[0] * 20], CY: [50]})
    table = await ratings.table(app, league, MINI, slice(2))
    assert {member: trace[-1][1] for member, trace in table.traces.items()} == {
        rating.member: rating.typical.median for rating in table.active[:2]
    }


async def test_an_ordinary_day_has_no_surprise_and_no_move(app):
    league = await fill(app, {ADA: [*weeks(42, 84, 8)[:-1], 38], BO: weeks(50, 100, 8), CY: weeks(60, 120, 8)})
    text = await report_text(app)
    assert ("surprise" in text, "Rating moves" in text) == (False, False)
    assert "Days in a row: Ada 56" in text
    board = await boards.board(app, league, Period.DAY, MONDAY)
    assert "expected" not in leaderboard(board).whole().as_text()


async def test_a_board_explains_its_order_only_when_averages_look_level(app):
    league = await fill(app, {ADA: [40] * 6, BO: [41] + [40] * 5, CY: [60] * 6}, last=date(2026, 11, 13))
    month, week = [
        await boards.board(app, league, period, date(2026, 11, 15)) for period in (Period.MONTH, Period.WEEK)
    ]
    text = leaderboard(month).whole().as_text()
    assert re.search(r"1\. (0:\d\d)\.\d Ada.*\n2\. \1\.\d Bo.*\n3\. \d:\d\d Cy", text)
    assert "fractions of a second" in text
    tied = recap(Kind.WEEKLY, week).as_text()
    assert (tied.count("\n1. "), "fractions" in tied) == (2, False)


async def test_a_recap_tells_of_people(app):
    league = await fill(app, {ADA: [40, 19, *[40] * 6], BO: [50] * 8, CY: [30, 0, *[60] * 6]})
    card = recap(Kind.WEEKLY, await boards.board(app, league, Period.WEEK, date(2026, 11, 15)))
    assert dict(card.sections).items() >= {
        ("🏆 Most wins", "Ada: 6"),
        ("⚡ Fastest time", "**0:19** by Ada on Tue 10 Nov 2026"),
        ("🔥 Played every day", "Ada, Bo"),
    }
    assert card.chart().startswith(b"\x89PNG")


async def test_a_year_has_the_leaderboards_ranks_and_its_own_times_alone(app):
    rivals = {BO: [40, 44] * 200, CY: [42] * 400}
    league = await fill(app, {ADA: [5, *improver(400)[1:]], **rivals}, last=date(2026, 1, 10))
    review = await years.of_league(app, league, 2025, MINI)
    assert review.board == await boards.board(app, league, Period.YEAR, date(2025, 6, 1))
    text = league_year(review).as_text()
    assert "1,095 games · 3 players" in text
    assert "Fastest time: 0:40, Bo" in text
    assert "Longest streak: 365 days" in text
    assert re.search(r"Most improved: 1:\d\d → 0:\d\d, Ada", text)
    assert re.search(r"Closest rivals: 183 – 182, (Bo vs Cy|Cy vs Bo)", text)
    own = member_year(await years.of_member(app, league, ADA, 2025, MINI)).as_text()
    assert "3rd of 3 · 365 puzzles" in own
    assert re.search(r"From 1:\d\d to 0:\d\d", own)

    await members.exclude(app, league, None, BO, True)
    assert "Bo" not in league_year(await years.of_league(app, league, 2025, MINI)).as_text()


async def test_in_january_the_year_means_the_last_one(app, clock):
    clock.set("2027-01-20 12:00")
    league = await fill(app, {ADA: [40] * 30, BO: [50] * 5}, last=date(2027, 1, 19))
    assert (await years.of_league(app, league, None, MINI)).board.first.year == 2026
    assert (await years.of_member(app, league, BO, None, MINI)).board.first.year == 2027
    clock.set("2027-02-01 12:00")
    assert league_year(await years.of_league(app, league, None, MINI)).title.endswith("2027, so far")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("history", [[40], [None] * 20])
async def test_a_thin_year_still_has_its_pictures(app, history):
    league = await fill(app, {ADA: history}, last=app.today)
    for card in (
        league_year(await years.of_league(app, league, None, MINI)),
        member_year(await years.of_member(app, league, ADA, None, MINI)),
    ):
        assert card.chart().startswith(b"\x89PNG")
        assert not re.search(r"\b(nan|None|inf)\b", card.as_text())
