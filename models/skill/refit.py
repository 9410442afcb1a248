"""The nightly fit: run Stan, judge the result, and hand on what the fast engine needs."""

import logging
import time
from dataclasses import dataclass, fields

import numpy as np

from models.api import ModelError, OnProgress, Progress, Workspace
from models.api.skill import Fit, History, Priors
from models.skill import convergence, stan, toolchain
from models.skill.parameters import DEFAULT_PRIORS, MemberFit, Model, Scales
from models.skill.sampler import Effort, Sample
from models.skill.times import Times

log = logging.getLogger(__name__)

MAX_RHAT = 1.01
MIN_ESS = 400
EFFORTS = (
    Effort(warmup=300, draws=750, acceptance=0.85, chain_seconds=120),
    Effort(warmup=800, draws=2500, acceptance=0.98, chain_seconds=300),
)
OWN_NOISE_FINISHES = 30  # with fewer, the fast engine keeps revising a member's noise between fits
_SCALES = [scale.name for scale in fields(Scales)]


@dataclass(frozen=True)
class Diagnostics:
    max_rhat: float
    min_ess: float
    divergences: int

    @classmethod
    def of(cls, found: Sample) -> "Diagnostics":
        """Over everything that is published: the league's scales, members' noise, and current ratings."""
        watched = np.dstack(
            [found.draws[name] for name in (*_SCALES, "class_effect", "own_noise", "rating")]
        ).transpose(2, 0, 1)
        rhat, ess = max(map(convergence.rhat, watched)), min(map(convergence.effective_size, watched))
        return cls(min(rhat, 99.0), ess, found.divergences)  # a stuck chain's R-hat is infinite, which JSON lacks

    def fault(self) -> str | None:
        faults = {
            f"R-hat was {self.max_rhat:.3f} (at most {MAX_RHAT} passes)": not self.max_rhat <= MAX_RHAT,
            f"the effective sample size was {self.min_ess:.0f} ({MIN_ESS} passes)": not self.min_ess >= MIN_ESS,
            f"{self.divergences} of its steps diverged": self.divergences > 0,
        }
        found = " and ".join(fault for fault, present in faults.items() if present)
        return f"Stan did not converge: {found}. Look for wrong times, or wait for the next fit." if found else None


def refit(
    history: History,
    seed: int,
    workspace: Workspace,
    on_progress: OnProgress,
    efforts: tuple[Effort, ...] = EFFORTS,
    priors: Priors = DEFAULT_PRIORS,
) -> Fit:
    if not history.days:
        raise ModelError("There are no times to fit yet.")
    compiled = toolchain.compiled_model(workspace, on_progress)
    started = time.monotonic()
    times = stan.window(Times.read(history, Model.load(None, priors)))
    for attempt, effort in enumerate(efforts, 1):
        on_progress(Progress("Fitting with Stan" if attempt == 1 else "Fitting again, with safer settings"))
        diagnostics = parameters = None
        try:
            found = stan.posterior(compiled, times, effort, seed + attempt, priors=priors)
        except TimeoutError:
            fault: str | None = f"A Stan chain took over {effort.chain_seconds:g} seconds of processor time."
            break  # the safer settings are slower still
        except (RuntimeError, ValueError) as error:  # cmdstanpy's, for a chain that died and for cut-off output
            log.warning("Stan failed: %s", error)
            fault = "Stan stopped with an error, which the log has. Check the disk's free space and `fiveby doctor`."
        else:
            diagnostics = Diagnostics.of(found)
            if not (fault := diagnostics.fault()):
                parameters = fitted_model(times, found).stored()
                break
    return Fit(
        published=parameters is not None,
        times=len(history.days),
        seconds=time.monotonic() - started,
        max_rhat=diagnostics.max_rhat if diagnostics else None,
        min_ess=diagnostics.min_ess if diagnostics else None,
        divergences=diagnostics.divergences if diagnostics else None,
        attempts=attempt,
        fault=fault,
        parameters=parameters,
    )


def fitted_model(times: Times, found: Sample) -> Model:
    noise = np.median(found.pooled("own_noise"), axis=0)
    members = {
        int(times.member_id[row]): MemberFit(float(own), int(times.games[row]) + 1, int(times.day[row]))
        for row, own, finishes in zip(times.last_row, noise, times.by_member(~times.gave_up), strict=True)
        if finishes >= OWN_NOISE_FINISHES
    }
    scales = Scales(**{name: float(np.median(found.draws[name])) for name in _SCALES})
    return Model(scales, members, further_effects=tuple(np.median(found.pooled("class_effect"), axis=0)[1:].tolist()))
