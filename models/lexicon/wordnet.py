"""Reading WordNet's database files (the format is described in wndb(5WN))."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from models.api import ModelError, Workspace

SYSTEM_FOLDER = Path("/usr/share/wordnet")


class Pos(StrEnum):
    """A part of speech, spelled as in WordNet's file names."""

    NOUN = "noun"
    VERB = "verb"
    ADJECTIVE = "adj"
    ADVERB = "adv"


class Link(StrEnum):
    """The relations that we follow, by WordNet's pointer symbols."""

    HYPERNYM = "@"
    INSTANCE_OF = "@i"
    HYPONYM = "~"
    INSTANCE = "~i"
    ANTONYM = "!"
    SIMILAR = "&"
    SEE_ALSO = "^"
    DERIVED = "+"
    PERTAINS_TO = "\\"
    PART_OF = "#p"
    MEMBER_OF = "#m"
    HAS_PART = "%p"
    TOPIC = ";c"
    REGION = ";r"
    USAGE = ";u"


FILES = (*(name for pos in Pos for name in (f"data.{pos}", f"index.{pos}", f"{pos}.exc")), "cntlist.rev")
_POS_BY_LETTER = {"n": Pos.NOUN, "v": Pos.VERB, "a": Pos.ADJECTIVE, "s": Pos.ADJECTIVE, "r": Pos.ADVERB}
_POS_BY_DIGIT = dict(zip("12345", (Pos.NOUN, Pos.VERB, Pos.ADJECTIVE, Pos.ADVERB, Pos.ADJECTIVE), strict=True))
_POSITION_MARK = re.compile(r"\((?:a|p|ip)\)$")
_EXAMPLE = re.compile(r'"([^"]+)"')
_EXAMPLES_START = re.compile(r'[;:,]\s*(?:e\.g\.,? )?"')


class Pointer(NamedTuple):
    symbol: str
    pos: Pos
    offset: int
    word: int  # which of the synset's words it applies to, from 1; 0 for all of them


@dataclass(frozen=True, slots=True)
class Synset:
    """One meaning, with the words that can express it."""

    pos: Pos
    offset: int
    words: tuple[str, ...]  # as written: "Albert Camus", "no-hit"
    definition: str
    examples: tuple[str, ...]
    pointers: tuple[Pointer, ...]


def missing_files(folder: Path) -> list[str]:
    """The files that are absent, empty or cut off in mid-line."""
    return [name for name in FILES if not _ends_with_newline(folder / name)]


def _ends_with_newline(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            file.seek(-1, 2)
            return file.read() == b"\n"
    except OSError:
        return False


def cached_folder(workspace: Workspace) -> Path:
    return workspace.cache / "wordnet"


def locate(workspace: Workspace) -> Path:
    """The folder that the user named, else the system's, else the one that set-up filled."""
    named = workspace.wordnet
    for folder in (named, named / "dict") if named else (SYSTEM_FOLDER, cached_folder(workspace)):
        if not missing_files(folder):
            return folder
    if named:
        raise ModelError(f"The WordNet folder {named} lacks a whole {missing_files(named)[0]}.")
    raise ModelError("The dictionary (WordNet) is missing or damaged. Run `fiveby setup`.")


class WordNet:
    """Synsets are parsed when asked for: a line's offset is its address, so opening needs no index of ours."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.synset = lru_cache(maxsize=5_000)(self._synset_at)

    def synsets(self) -> Iterator[Synset]:
        for pos in Pos:
            yield from (self._parse(line) for line in self._lines(f"data.{pos}"))

    def index(self, pos: Pos) -> Iterator[tuple[str, list[int]]]:
        """Each lemma, with the offsets of its synsets, commonest first."""
        for fields in map(str.split, self._lines(f"index.{pos}")):
            yield fields[0], [int(offset) for offset in fields[-int(fields[2]) :]]

    def irregular_forms(self, pos: Pos) -> Iterator[tuple[str, list[str]]]:
        for line in self._lines(f"{pos}.exc"):
            form, *lemmas = line.split()
            yield form, lemmas

    def tag_counts(self) -> dict[tuple[str, Pos, int], int]:
        """How often each (lemma, part of speech, sense number) occurs in WordNet's tagged texts."""
        counts = {}
        for line in self._lines("cntlist.rev"):
            key, number, count = line.split()
            lemma, _, kind = key.partition("%")
            counts[lemma, _POS_BY_DIGIT[kind[0]], int(number)] = int(count)
        return counts

    def _lines(self, name: str) -> Iterator[str]:
        with (self.folder / name).open(encoding="utf-8", errors="replace") as file:
            yield from (line for line in file if not line[0].isspace())  # the licence is indented

    def _synset_at(self, pos: Pos, offset: int) -> Synset:
        with (self.folder / f"data.{pos}").open("rb") as file:
            file.seek(offset)
            line = file.readline().decode(errors="replace")
        if not line.startswith(f"{offset:08d} "):
            raise self._damaged()
        return self._parse(line)

    def _parse(self, line: str) -> Synset:
        head, _, gloss = line.partition(" | ")
        try:
            offset, _, letter, size, *fields = head.split()
            end = 2 * int(size, 16)
            words = tuple(_POSITION_MARK.sub("", word).replace("_", " ") for word in fields[:end:2])
            pointers = tuple(
                Pointer(fields[at], _POS_BY_LETTER[fields[at + 2]], int(fields[at + 1]), int(fields[at + 3][:2], 16))
                for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4)
            )
            definition = _EXAMPLES_START.split(gloss, maxsplit=1)[0]
            examples = tuple(_EXAMPLE.findall(gloss, len(definition)))
            return Synset(_POS_BY_LETTER[letter], int(offset), words, definition.strip("; \r\n"), examples, pointers)
        except (ValueError, IndexError, KeyError):
            raise self._damaged() from None

    def _damaged(self) -> ModelError:
        return ModelError(f"The dictionary in {self.folder} is damaged. Delete that folder and run `fiveby setup`.")
