import signal
import subprocess
import threading
from dataclasses import replace

import numpy as np
import pytest

from models.api import ModelError, ignore_progress
from models.api.skill import Refit
from models.skill import stan, toolchain
from models.skill.fast import Posterior
from models.skill.jobs import handle
from models.skill.parameters import Model, Scales
from models.skill.refit import EFFORTS, Diagnostics, fitted_model, refit
from models.skill.sampler import Effort
from models.skill.simulation import simulate
from models.skill.times import Times
from tests.skill.leagues import AWKWARD, LAST, history_of, ratings

HASTY = Effort(warmup=30, draws=20, acceptance=0.8, chain_seconds=60)


def fit_with(workspace, *efforts):
    return refit(history_of(AWKWARD["two players"]), 1, workspace, ignore_progress, efforts)


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_leagues_converge(name, workspace):
    rows = AWKWARD[name]
    fit = handle(Refit(history_of(rows)), workspace, ignore_progress)
    assert (fit.published, fit.fault, fit.divergences, fit.times) == (True, None, 0, len(rows))
    assert fit.max_rhat <= 1.01
    assert fit.min_ess >= 400
    assert ratings(rows, fit.parameters).keys() == {row[0] for row in rows}


def test_stan_recovers_the_truth_and_the_engines_agree(workspace):
    scales = Scales(saturday=0.5, difficulty_spread=0.4, sensitivity_spread=0.2, noise=0.25)
    truth = simulate(9, 90, LAST, 3, scales, quitting=0.4)
    times = Times.read(truth.history, Model())
    compiled = toolchain.compiled_model(workspace, ignore_progress)
    found = stan.posterior(compiled, times, replace(EFFORTS[0], draws=300), seed=1)
    model, rating, difficulty = fitted_model(times, found), found.pooled("rating"), found.pooled("difficulty")
    assert model.scales.noise == pytest.approx(scales.noise, rel=0.15)
    for draws, real in ((rating, truth.skill[:, -1]), (found.pooled("own_noise"), truth.noise)):
        assert np.all(np.abs(draws.mean(axis=0) - real) < 3 * draws.std(axis=0))
    assert np.corrcoef(difficulty.mean(axis=0), truth.difficulty)[0, 1] > 0.93
    assert np.corrcoef(found.pooled("sensitivity").mean(axis=0), truth.sensitivity)[0, 1] > 0.7

    fast = Posterior(times, model)
    skill, variance = fast.rating_on(np.arange(9), np.full(9, LAST.toordinal()))
    assert np.all(np.abs(skill - rating.mean(axis=0)) < 0.5 * rating.std(axis=0))
    assert np.sqrt(variance) == pytest.approx(rating.std(axis=0), rel=0.3)
    assert np.abs(fast.difficulty - difficulty.mean(axis=0)).mean() < 0.03


def test_a_poor_fit_is_retried(workspace):
    fit = fit_with(workspace, HASTY, EFFORTS[0])
    assert (fit.published, fit.attempts, fit.fault) == (True, 2, None)


def test_a_fit_that_stays_poor_is_not_published(workspace):
    fit = fit_with(workspace, HASTY, HASTY)
    assert (fit.published, fit.attempts, fit.parameters) == (False, 2, None)
    assert f"effective sample size was {fit.min_ess:.0f}" in fit.fault


@pytest.mark.parametrize(
    ("effort", "reason"),
    [
        (replace(HASTY, warmup=10**8, chain_seconds=0.1), "took over 0.1 seconds"),
        (replace(HASTY, acceptance=7), "error"),
    ],
)
def test_a_chain_that_hangs_or_fails_gives_a_reason(effort, reason, workspace):
    fit = fit_with(workspace, effort)
    assert (fit.published, fit.max_rhat) == (False, None)
    assert reason in fit.fault


@pytest.mark.parametrize(
    ("figures", "reason"), [((1.011, 900, 0), "R-hat"), ((1.0, 399, 0), "sample size"), ((1.0, 900, 1), "diverged")]
)
def test_any_one_diagnostic_fails_a_fit(figures, reason):
    assert reason in Diagnostics(*figures).fault()


def test_an_empty_history_is_refused(workspace):
    with pytest.raises(ModelError, match="no times"):
        handle(Refit(history_of([])), workspace, ignore_progress)


def test_a_chain_that_only_waits_for_the_processor_is_not_stopped(workspace, monkeypatch):
    start = subprocess.Popen.__init__

    def start_and_hold(process, command, *args, **kwargs):
        start(process, command, *args, **kwargs)
        if "id=1" in command:
            process.send_signal(signal.SIGSTOP)
            threading.Timer(4, process.send_signal, [signal.SIGCONT]).start()

    monkeypatch.setattr(subprocess.Popen, "__init__", start_and_hold)
    assert fit_with(workspace, replace(HASTY, chain_seconds=2)).max_rhat


def test_a_chain_that_overruns_is_not_run_again_with_slower_settings(workspace):
    assert fit_with(workspace, replace(HASTY, warmup=10**8, chain_seconds=0.1), HASTY).attempts == 1
