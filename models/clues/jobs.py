"""Answers the requests of `models.api.clues`."""

from models.api import ModelError, OnProgress, Workspace
from models.api.clues import MAX_COUNT, PickClue, TrainDeepDown, Trained, TrainWriter, WriteClues, WriteForFile, Written
from models.clues import training, writer
from models.clues.answer_lists import read_answers
from models.lexicon.answers import read_answer
from models.streaming import in_parts


def handle(
    request: WriteClues | WriteForFile | PickClue | TrainWriter | TrainDeepDown,
    workspace: Workspace,
    on_progress: OnProgress,
) -> list[Written] | Written | list[Trained] | Trained | None:
    match request:
        case WriteClues():
            return _write([*map(read_answer, request.answers)], request, workspace, on_progress)
        case WriteForFile():
            return _write(read_answers(request.path), request, workspace, on_progress)
        case PickClue():
            return writer.load(workspace).pick(request.seed, request.level, request.avoid)
        case TrainWriter():
            return training.train_writer(request, workspace, on_progress)
        case TrainDeepDown():
            return training.train_deepdown(request, workspace, on_progress)


def _write(
    answers: list[str], request: WriteClues | WriteForFile, workspace: Workspace, on_progress: OnProgress
) -> list[Written]:
    if not 1 <= request.count <= MAX_COUNT:
        raise ModelError(f"Ask for 1 to {MAX_COUNT} clues.")

    def write(typed: str) -> Written:
        try:
            answer = read_answer(typed)
        except ModelError as error:  # one bad line in a file must not cost the others their clues
            return Written(typed, [], str(error))
        return writer.load(workspace).write(answer, request.count, request.level, request.seed)

    return in_parts("Writing clues", answers, lambda part: [*map(write, part)], on_progress)
