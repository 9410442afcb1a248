from dataclasses import replace

import numpy as np
import pytest

from bot.games import MINI
from bot.games.wordle import WORDLE
from bot.services.league_times import priors_of
from models.api import ModelError
from models.api.skill import Backtest, Evidence, Matchup
from models.skill.parameters import Model, Scales
from tests.skill.leagues import AWKWARD, LAST, ago, ask, evidence, history_of, league


def chances(rows):
    made = ask(Backtest(history_of(rows))).predictions
    return dict(zip(zip(made.days, made.first_members, made.second_members, strict=True), made.chances, strict=True))


def test_the_model_beats_the_simpler_methods_and_its_intervals_hold():
    hindcast = ask(Backtest(history_of(league(10, 200))))
    ours, *others = hindcast.scores
    assert [score.method for score in others] == ["TrueSkill", "Elo", "Average time"]
    assert all(ours.log_loss < other.log_loss < np.log(2) for other in others)
    assert 0.87 < hindcast.coverage < 0.93


def test_no_day_sees_itself_or_the_future():
    rows = league(4, 40)
    changed = chances([(m, day, 300 - 70 * m if day == ago(9) else s) for m, day, s in rows if day <= ago(9)])
    assert changed.items() <= chances(rows).items()
    assert max(changed)[0] == ago(9).toordinal()


def test_it_predicts_what_a_matchup_would_have():
    rows = league(5, 80)
    earlier = evidence([row for row in rows if row[1] < LAST])
    today = {key[1:]: chance for key, chance in chances(rows).items() if key[0] == LAST.toordinal()}
    assert len(today) >= 3
    assert today == pytest.approx({pair: ask(Matchup(earlier, *pair, LAST)) for pair in today}, abs=0.02)


@pytest.mark.parametrize("name", AWKWARD)
def test_every_pair_of_an_awkward_league_gets_a_chance(name):
    rows, found = AWKWARD[name], chances(AWKWARD[name])
    assert found.keys() == {(a[1].toordinal(), a[0], b[0]) for a in rows for b in rows if a[1] == b[1] and a[0] < b[0]}
    assert all(0 < chance < 1 for chance in found.values())


@pytest.mark.parametrize(("players", "reason"), [(0, "no times"), (2001, "2,001,000 pairs")])
def test_too_little_or_too_much_is_refused(players, reason):
    with pytest.raises(ModelError, match=reason):
        ask(Backtest(history_of([(member, LAST, 40) for member in range(players)])))


def wordle_league(seed, members=8, days=60):
    """Members who differ by far less than their luck."""
    random = np.random.default_rng(seed)
    guesses = random.normal(4, 0.2, (members, 1)) + random.normal(0, 0.5, days) + random.normal(0, 1, (members, days))
    scores = np.ndenumerate(guesses.round().clip(1, 7))
    return history_of((member, ago(day), round(WORDLE.unit.seconds_for(score))) for (member, day), score in scores)


def test_where_luck_rules_wordles_own_priors_predict_better_than_the_minis():
    def log_loss(game):
        return sum(ask(Backtest(wordle_league(seed), priors_of(game))).scores[0].log_loss for seed in range(4))

    assert log_loss(WORDLE) < log_loss(MINI)


def test_setting_ties_aside_favours_the_better_member_and_the_two_chances_add_up():
    def chance(first, second, priors):
        return ask(Matchup(Evidence(wordle_league(0), priors=priors), first, second, LAST))

    priors = priors_of(WORDLE)
    assert chance(0, 6, priors) > chance(0, 6, replace(priors, step=1e-6)) > 0.5
    assert chance(0, 6, priors) + chance(6, 0, priors) == pytest.approx(1)


def test_the_minis_priors_are_the_models_defaults():
    assert Model.load(None, priors_of(MINI)).scales == Scales()
