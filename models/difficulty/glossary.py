"""A cache of the word list and its dictionary entries, built at set-up. Each length of word has one file, a `Page`."""

import shutil
import zlib
from collections import defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

from models.api import ModelError, OnProgress, Progress, Workspace
from models.difficulty.pieces import GLOSS_PIECES, PAD, Splitter, locate_encoder
from models.lexicon import checked_arrays
from models.lexicon.answers import MAX_ANSWER_LETTERS
from models.lexicon.documents import Arrays, Documents, Floats, pack_texts, unpack_texts

FORMAT = 1
LENGTHS = range(1, MAX_ANSWER_LETTERS + 1)
_FAMILIAR_LENGTHS, _FAMILIAR_FROM_ZIPF = range(3, 21), 2.8


@dataclass(frozen=True)
class Page:
    """The words of one length, or the familiar ones of every length."""

    answers: list[str]
    spellings: list[str]
    zipf: Floats
    gloss: NDArray[np.int32]  # [answers, GLOSS_PIECES]
    entries: Documents


class Glossary:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._encoder = workspace, locate_encoder(workspace)
        tokenizer = zlib.crc32((self._encoder / "tokenizer.json").read_bytes())  # the glosses are stored as its pieces
        self.folder = workspace.cache / f"glossary-{FORMAT}-{tokenizer:08x}"

    def page(self, length: int) -> Page:
        try:
            arrays = checked_arrays.mapped(self.folder / str(length))
        except (FileNotFoundError, checked_arrays.ChecksumError):
            raise ModelError("The difficulty model's word list is missing or damaged. Run `fiveby setup`.") from None
        answers, spellings = unpack_texts(arrays["answers"]), unpack_texts(arrays["spellings"])
        return Page(answers, spellings, arrays["zipf"], arrays["gloss"], Documents.from_arrays(arrays))

    def familiar(self, known: Container[str]) -> Page:
        """The words of every length that are `known`, or that are common in English and have an entry."""
        answers, spellings, zipf, gloss = list[str](), list[str](), list[Floats](), list[NDArray[np.int32]]()
        entries: list[Iterable[tuple[int, set[int], int]]] = []
        for page in map(self.page, _FAMILIAR_LENGTHS):
            common = (page.zipf >= _FAMILIAR_FROM_ZIPF) & (page.gloss[:, 0] != PAD)
            rows = [row for row, answer in enumerate(page.answers) if common[row] or answer in known]
            entries.append(page.entries.of_answers({row: at for at, row in enumerate(rows, len(answers))}))
            answers += [page.answers[row] for row in rows]
            spellings += [page.spellings[row] for row in rows]
            zipf.append(page.zipf[rows])
            gloss.append(page.gloss[rows])
        return Page(answers, spellings, np.concatenate(zipf), np.concatenate(gloss), Documents.index(chain(*entries)))

    def verify(self) -> int:
        """Read every page, and count the words."""
        return sum(len(self.page(length).answers) for length in LENGTHS)

    def prepare(self, on_progress: OnProgress) -> None:
        from filelock import FileLock  # slow to import

        self.folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(self.folder.with_suffix(".lock")):
            try:
                self.verify()
            except ModelError:
                with TemporaryDirectory(dir=self.folder.parent, prefix=".glossary-") as scratch:
                    self._write(pages := Path(scratch, "pages"), on_progress)
                    shutil.rmtree(self.folder, ignore_errors=True)
                    pages.replace(self.folder)

    def _write(self, folder: Path, on_progress: OnProgress) -> None:
        from models.lexicon import dictionary, word_list  # slow to import, and needed at set-up alone

        words, splitter = word_list.list_words(dictionary.load(self._workspace), on_progress), Splitter(self._encoder)
        by_length = defaultdict(list)
        for answer in sorted(words):
            by_length[len(answer)].append(answer)
        folder.mkdir()
        for length in LENGTHS:
            on_progress(Progress("Indexing the dictionary", length, len(LENGTHS)))
            listed = [words[answer] for answer in by_length[length]]
            entries = Documents.index((at, terms, 1) for at, word in enumerate(listed) for terms in word.entries())
            arrays: Arrays = {
                "answers": pack_texts(by_length[length]),
                "spellings": pack_texts(word.spelling for word in listed),
                "zipf": np.array([word.zipf for word in listed], np.float32),
                "gloss": splitter.split([word.gloss for word in listed], GLOSS_PIECES),
            }
            (folder / str(length)).write_bytes(checked_arrays.dumps(arrays | entries.as_arrays()))
