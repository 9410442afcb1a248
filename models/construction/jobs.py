"""Answers the requests of `models.api.construction`."""

import random
from collections.abc import Iterator

from models.api import OnProgress, Ready, Workspace
from models.api.construction import ANSWER_REST_DAYS, MakeMini, MakeMinis, Past, days_from_a_monday, is_linked, size_of
from models.api.crossword import Crossword
from models.bank import files as bank
from models.construction.constructor import construct
from models.construction.words import Vocabulary, vocabulary_of


def handle(request: MakeMini | MakeMinis, workspace: Workspace, on_progress: OnProgress) -> Crossword | list[Crossword]:
    vocabulary = vocabulary_of(bank.load(workspace.home))
    if isinstance(request, MakeMini):
        return construct(request, vocabulary)
    minis = []
    for mini in _day_after_day(request, vocabulary):
        minis.append(mini)
        on_progress(Ready("Making puzzles", len(minis), len(request.levels), (mini,)))
    return minis


def _day_after_day(request: MakeMinis, vocabulary: Vocabulary) -> Iterator[Crossword]:
    seeds = random.Random(request.seed)
    made: list[Crossword] = []
    past = Past()
    for day, level in zip(days_from_a_monday(), request.levels, strict=False):
        recent = frozenset(entry.answer for mini in made[-ANSWER_REST_DAYS:] for entry in mini.entries)
        seed, size = seeds.getrandbits(128), request.size or size_of(day)
        one = MakeMini(seed, level, recent, past, request.word, request.clue, size, is_linked(day))
        mini = construct(one, vocabulary)
        made.append(mini)
        answers, clues = zip(*((entry.answer, entry.clue) for entry in mini.entries), strict=True)
        past = Past("\n".join([past.answers, *answers]), "\n".join([past.clues, *clues]))
        yield mini
