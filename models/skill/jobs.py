"""Answers the requests of `models.api.skill`."""

from collections import deque
from typing import Any

from models.api import ModelError, OnProgress, Request, Workspace
from models.api.skill import (
    Backtest,
    CompareWithPar,
    Evidence,
    Matchup,
    ProfileMember,
    RateMembers,
    RatePuzzles,
    Refit,
    ReviewPuzzle,
    Simulate,
    TraceMembers,
)
from models.skill import answers
from models.skill.backtest import backtest
from models.skill.fast import Posterior
from models.skill.handicap import against_par
from models.skill.parameters import Model
from models.skill.refit import refit
from models.skill.simulation import simulate
from models.skill.times import Times

# One reply, or a rush of them, asks several things about the same evidence, with other leagues' requests between.
_latest: deque[tuple[Evidence, Posterior]] = deque(maxlen=4)


def handle(request: Request[Any], workspace: Workspace, on_progress: OnProgress) -> Any:
    match request:
        case RateMembers(evidence, today):
            return answers.ratings(_posterior(evidence), today) if evidence.history.days else []
        case RatePuzzles(evidence):
            return answers.puzzles(_posterior(evidence)) if evidence.history.days else []
        case ReviewPuzzle(evidence, puzzle):
            return answers.review(*_read(evidence), puzzle)
        case CompareWithPar(evidence, first, last):
            return against_par(*_read(evidence), first, last)
        case ProfileMember(evidence, member, today):
            return answers.profile(_posterior(evidence), member, today)
        case TraceMembers(evidence, members, since, points):
            return answers.traces(_posterior(evidence), members, since, points)
        case Matchup(evidence, first, second, puzzle):
            return answers.matchup(_posterior(evidence), first, second, puzzle)
        case Refit(history, seed, priors):
            return refit(history, seed, workspace, on_progress, priors=priors)
        case Backtest(history, priors):
            return backtest(history, on_progress, priors)
        case Simulate(members, days, last, seed):
            return simulate(members, days, last, seed).history
    raise TypeError(f"{type(request).__name__} is not a request to the skill model")


def _read(evidence: Evidence) -> tuple[Times, Model]:
    model = Model.load(evidence.parameters, evidence.priors)
    return Times.read(evidence.history, model), model


def _posterior(evidence: Evidence) -> Posterior:
    if not evidence.history.days:
        raise ModelError("There are no times yet.")
    solved = next((pair for pair in _latest if pair[0] == evidence), None)
    if solved:
        _latest.remove(solved)
    _latest.append(solved or (evidence, Posterior(*_read(evidence))))
    return _latest[-1][1]
