"""Answers the requests of `models.api.clues`. Those that the bank alone can meet load no model."""

import re
from contextlib import nullcontext
from itertools import islice
from typing import TYPE_CHECKING

from models.api import ModelError, OnProgress, Workspace
from models.api.clues import (
    FROM_THE_BANK,
    MAX_COUNT,
    PickClue,
    Source,
    TrainDeepDown,
    Trained,
    TrainWriter,
    WriteClues,
    WriteForFile,
    Written,
)
from models.bank import choice
from models.bank import files as bank
from models.bank.wordplay import wordplay_clues
from models.clues import slurs
from models.clues.answer_lists import read_answers
from models.difficulty.typed_answers import read_typed
from models.lexicon.answers import read_answer
from models.streaming import in_parts

if TYPE_CHECKING:
    from models.clues.writer import Writer

_DIGIT_OR_SIGN = re.compile(r"[0-9&+%@=]")
_LEADING_ZERO = re.compile(r"(?<![0-9,])0[0-9]")  # 007 is not SEVEN


def handle(
    request: WriteClues | WriteForFile | PickClue | TrainWriter | TrainDeepDown,
    workspace: Workspace,
    on_progress: OnProgress,
) -> list[Written] | Written | list[Trained] | Trained | None:
    match request:
        case WriteClues():
            for typed in request.answers:
                read_answer(typed)  # a bad answer is refused before any clue is written
            return _write([*request.answers], request, workspace, on_progress)
        case WriteForFile():
            return _write(read_answers(request.path, request.encoding), request, workspace, on_progress)
        case PickClue():
            return choice.pick(bank.load(workspace.home), request.seed, request.level, request.avoid)
        case TrainWriter():
            workspace.require_clue_models()
            from models.clues.training import train_writer

            return train_writer(request, workspace, on_progress)
        case TrainDeepDown():
            workspace.require_clue_models()
            from models.clues.training import train_deepdown

            return train_deepdown(request, workspace, on_progress)


def _writer(workspace: Workspace) -> "Writer":
    from models.clues.writer import load

    return load(workspace)


def _as_banked(typed: str, banked: bank.Bank) -> str:
    """With its digits and signs spelled out, if only that form is in the bank: "9 to 5" is NINETOFIVE."""
    if read_answer(typed) in banked or not _DIGIT_OR_SIGN.search(typed) or _LEADING_ZERO.search(typed):
        return typed
    reading = read_typed(typed, banked.__contains__)
    return reading.written if reading.letters in banked else typed


def _without_models(typed: str, request: WriteClues | WriteForFile, workspace: Workspace) -> Written:
    answer = read_answer(typed)
    clues = choice.clues_for(answer, bank.load(workspace.home), request.level, request.sources)[: request.count]
    if not clues and Source.DICTIONARY in request.sources:
        clues = list(islice(wordplay_clues(typed, request.seed), request.count))
    return Written(answer, clues, "" if clues else "That answer is not in the clue bank.")


def _write(
    answers: list[str], request: WriteClues | WriteForFile, workspace: Workspace, on_progress: OnProgress
) -> list[Written]:
    if not 1 <= request.count <= MAX_COUNT:
        raise ModelError(f"Ask for 1 to {MAX_COUNT} clues.")

    if request.sources.isdisjoint(FROM_THE_BANK):
        workspace.require_clue_models()

    def write(typed: str) -> Written:
        try:
            typed = _as_banked(typed, bank.load(workspace.home))
            answer = read_answer(typed)
        except ModelError as error:  # one bad line in a file must not cost the others their clues
            return Written(typed, [], str(error))
        if slurs.is_listed(typed) and answer not in bank.load(workspace.home):
            return Written(answer, [], slurs.REFUSAL)
        if request.sources <= FROM_THE_BANK or not workspace.clue_models:
            return _without_models(typed, request, workspace)
        from models.difficulty.solver import borrowed

        # The writer has the solver try its clues. A file's words go faster if the solver keeps all that it has loaded.
        with borrowed(workspace) if isinstance(request, WriteClues) else nullcontext():
            return _writer(workspace).write(typed, request.count, request.level, request.seed, request.sources)

    return in_parts("Writing clues", answers, lambda part: [*map(write, part)], on_progress)
