"""Par: that it is fair to everyone, known beforehand, and not loosened by playing badly."""

from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pytest

from benchmarks.skill.handicap import MODEL, contested, from_rating, tanking
from bot.rules.standings import by_handicap
from models.api import ModelError
from models.api.skill import PAR_WEEKS, AgainstPar, CompareWithPar
from models.skill import handicap
from models.skill.times import Times
from tests.skill.leagues import AWKWARD, LAST, ask, evidence, history_of, league

MONDAY = date(2026, 6, 22)
SUNDAY = MONDAY + timedelta(6)


def week(rows, first=MONDAY, last=SUNDAY):
    return {each.member: each for each in ask(CompareWithPar(evidence(rows), first, last))}


def scaled(rows, member, factor, first=MONDAY, last=SUNDAY):
    return [(m, day, round(s * factor) if m == member and first <= day <= last else s) for m, day, s in rows]


def test_a_week_played_badly_buys_fewer_wins_than_it_costs_though_it_would_pay_if_par_were_the_rating():
    times = Times.read(history_of(league(6, 7 * 25)), MODEL)
    net = {
        rule: np.diff(tanking(times, rule, contested(times, rule), slowdown=2, every=2)).mean()
        for rule in (handicap.from_best_week, from_rating)
    }
    assert net[handicap.from_best_week] < 0 < net[from_rating]


def test_however_badly_a_week_is_played_later_weeks_gain_less_than_it_lost():
    rows = league(quitting=0)
    honest = week(rows)[0].deviations

    def gain(weeks_ago):
        back = timedelta(weeks=weeks_ago)
        return week(scaled(rows, 0, 10, MONDAY - back, SUNDAY - back))[0].deviations - honest

    assert sum(map(gain, range(1, PAR_WEEKS + 1))) < -gain(0) / 2


def test_the_slowest_member_wins_with_a_good_week_and_being_slow_alone_changes_nothing():
    rows = league(quitting=0)
    slow = scaled(rows, 0, 4, date.min, date.max)
    assert week(slow)[0].deviations == pytest.approx(week(rows)[0].deviations, abs=0.2)
    assert by_handicap([week(scaled(slow, 0, 0.5)).values()], 3)[0].member == 0


def test_par_is_set_before_the_week_and_from_recent_weeks_alone():
    rows = league(days=200, quitting=0)
    usual = week(rows)[0]
    assert week(scaled(rows, 0, 0.9))[0].ratio == pytest.approx(0.9 * usual.ratio, rel=0.02)
    assert week(scaled(rows, 0, 0.2, SUNDAY + timedelta(1), date.max))[0] == usual
    too_old = MONDAY - timedelta(days=1, weeks=PAR_WEEKS)
    assert week(scaled(rows, 0, 0.2, date.min, too_old))[0] == usual


def test_giving_up_is_as_bad_as_any_time_and_a_typo_counts_only_so_far():
    rows = league(quitting=0)
    day = next(day for member, day, _ in rows if member == 0 and day >= MONDAY)
    leads = [week(scaled(rows, 0, factor, day, day))[0].lead for factor in (0, 100, 1, 0.2, 0.05)]
    assert leads[0] == pytest.approx(leads[1])
    assert leads[1] < leads[2] < leads[3] <= leads[4] <= leads[2] + 2


def test_the_same_result_every_day_is_about_par():
    rows = [(member, LAST - timedelta(back), 20) for member in range(3) for back in range(100)]
    calm = replace(MODEL.priors, class_of_weekday=(0,) * 7, class_effects=())
    found = ask(CompareWithPar(replace(evidence(rows), priors=calm), MONDAY, SUNDAY))
    assert [abs(each.deviations) < 0.7 for each in found] == [True] * 3


@pytest.mark.parametrize("rows", AWKWARD.values(), ids=AWKWARD)
def test_awkward_histories_give_finite_figures(rows):
    assert all(np.isfinite(each.deviations) for each in week(rows, LAST - timedelta(20), LAST).values())


def test_too_long_a_board_of_a_large_league_is_refused(monkeypatch):
    monkeypatch.setattr(handicap, "MAX_TIMES_READ", 1000)
    with pytest.raises(ModelError, match="shorter period"):
        week(league(), MONDAY - timedelta(weeks=4))


def test_games_add_up_so_that_playing_more_of_them_is_no_advantage():
    one_game = [AgainstPar(1, 4, 2.0, 4.0), AgainstPar(2, 2, 9.0, 1.0), AgainstPar(3, 4, 2.0, 4.0)]
    board = by_handicap([one_game, [AgainstPar(3, 4, 0.0, 4.0)]], minimum_games=3)
    assert [(each.member, each.rank, each.points) for each in board] == [(1, 1, 100), (3, 2, 71), (2, None, 900)]
