"""Answers the requests of `models.api.construction`."""

import random
from collections.abc import Iterator

from models.api import OnProgress, Ready, Workspace
from models.api.construction import ANSWER_REST_DAYS, CLUE_REST_DAYS, MakeMini, MakeMinis, Mini
from models.bank import files as bank
from models.construction.constructor import construct
from models.construction.words import Vocabulary, vocabulary_of


def handle(request: MakeMini | MakeMinis, workspace: Workspace, on_progress: OnProgress) -> Mini | list[Mini]:
    vocabulary = vocabulary_of(bank.load(workspace.home))
    if isinstance(request, MakeMini):
        return construct(request, vocabulary)
    minis = []
    for mini in _day_after_day(request, vocabulary):
        minis.append(mini)
        on_progress(Ready("Making puzzles", len(minis), len(request.levels), (mini,)))
    return minis


def _day_after_day(request: MakeMinis, vocabulary: Vocabulary) -> Iterator[Mini]:
    seeds = random.Random(request.seed)
    past: list[Mini] = []
    for level in request.levels:
        answers = frozenset(entry.answer for mini in past[-ANSWER_REST_DAYS:] for entry in mini.entries)
        clues = frozenset(entry.clue for mini in past[-CLUE_REST_DAYS:] for entry in mini.entries)
        day = MakeMini(seeds.getrandbits(128), level, answers, clues, request.word, request.clue)
        past.append(construct(day, vocabulary))
        yield past[-1]
