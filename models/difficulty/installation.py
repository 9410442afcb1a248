"""Setting up the difficulty model, and checking it and the corpus."""

from collections.abc import Callable

from models.api import ModelError, OnProgress, Progress, Workspace
from models.api.installation import Finding
from models.difficulty import networks, solver, weights
from models.difficulty.candidates import ANY_LENGTH
from models.difficulty.glossary import LENGTHS, Glossary
from models.difficulty.pieces import locate_encoder, pretrained_encoder
from models.lexicon.corpus import Corpus


def prepare(workspace: Workspace, on_progress: OnProgress) -> None:
    pretrained_encoder(workspace).fetch(on_progress)
    if not (graphs := networks.converted(workspace)).is_whole():
        on_progress(Progress("Converting the difficulty model"))
        graphs.make_afresh()
    Glossary(workspace).prepare(on_progress)
    source = solver.load(workspace).guesser.source
    for done, length in enumerate(
        missing := [length for length in (*LENGTHS, ANY_LENGTH) if not source.is_stored(length)]
    ):
        on_progress(Progress("Making the answers' vectors", done, len(missing)))
        source.load(length)


def check(workspace: Workspace) -> list[Finding]:
    return [_finding("Difficulty model", _model, workspace), _finding("Clue corpus", _corpus, workspace)]


def _finding(name: str, describe: Callable[[Workspace], str], workspace: Workspace) -> Finding:
    try:
        return Finding(name, ok=True, detail=describe(workspace))
    except ModelError as error:
        return Finding(name, ok=False, detail=str(error))


def _model(workspace: Workspace) -> str:
    words, path = Glossary(workspace).verify(), weights.locate(workspace)
    weights.read(path).require_encoder(locate_encoder(workspace))
    networks.converted(workspace).require_whole("The converted difficulty model")
    return f"{words:,} words, with {'the shipped weights' if path == weights.SHIPPED else f'the weights in {path}'}"


def _corpus(workspace: Workspace) -> str:
    corpus = Corpus(workspace.home)
    corpus.verify()
    clues = corpus.status().clues
    return f"{clues:,} clues" if clues else "empty, which is fine; `fiveby corpus fetch` adds published clues"
