"""Training the network, which is the long part. Each finished stage is saved, so an interrupted run resumes from it."""

import warnings
import zlib
from pathlib import Path

import torch

from models.api import OnProgress, Progress
from models.difficulty.encoder import Encoder
from models.difficulty.network import Network
from models.difficulty.training import teaching
from models.difficulty.training.lessons import Syllabus, courses, final_course
from models.difficulty.training.teaching import Course
from models.lexicon import sealed


def train_network(
    syllabus: Syllabus, encoder: Encoder, effort: float, scratch: Path, on_progress: OnProgress
) -> Network:
    torch.manual_seed(0)
    network = Network(encoder.vocabulary, encoder.width, syllabus.vocabulary.memories)
    for number, (task, course) in enumerate(courses(syllabus.eras, effort).items()):
        _teach(network, encoder, syllabus, course, scratch / f"course-{number}-{effort:g}", task, on_progress)
    return network


def finish_network(
    network: Network, syllabus: Syllabus, encoder: Encoder, effort: float, scratch: Path, on_progress: OnProgress
) -> None:
    """The last course, on a syllabus that has the clue bank too."""
    torch.manual_seed(0)
    course = final_course(syllabus.eras, effort)
    _teach(network, encoder, syllabus, course, scratch / f"course-bank-{effort:g}", "Teaching the bank", on_progress)


def _teach(
    network: Network,
    encoder: Encoder,
    syllabus: Syllabus,
    course: Course,
    stem: Path,
    task: str,
    on_progress: OnProgress,
) -> None:
    lessons = syllabus.lessons
    key = zlib.crc32(lessons.clues.numpy().data, zlib.crc32(lessons.answer.numpy().data))
    checkpoint = stem.with_name(f"{stem.name}-{key:08x}")
    if _restore(network, checkpoint):
        return
    on_progress(Progress(task))
    torch.manual_seed(0)  # for each course, so that a resumed run ends as an unbroken one does
    if not course.deep:
        teaching.initialise(network, encoder, lessons)
    done = 0
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sparse invariant checks")  # from inside torch's Adagrad
        for taught in teaching.teach(network, encoder, lessons, course):
            on_progress(Progress(task, done := done + taught, len(course.rows)))
    sealed.write(checkpoint, {name: values.numpy() for name, values in network.state_dict().items()})


def _restore(network: Network, checkpoint: Path) -> bool:
    try:
        arrays = sealed.unseal(checkpoint.read_bytes())
    except (FileNotFoundError, sealed.BrokenSealError):
        return False
    network.load_state_dict({name: torch.from_numpy(values) for name, values in arrays.items()})
    return True
