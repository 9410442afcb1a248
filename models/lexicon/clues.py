"""The plain types for clues and puzzles that every file reader returns, and the cleaning of a clue's text."""

import datetime
import html
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from models.api import ModelError
from models.lexicon.answers import MAX_ANSWER_LETTERS

MAX_CLUE_LENGTH = 1000
_MOST_NOTES_READ = 10_000  # characters

_TAG = re.compile(r"</?(?:b|i|u|s|em|strong|span|sub|sup|br|p|small|big|font|a|img)(?:\s[^<>]*=[^<>]*)?\s?/?>", re.I)
_BREAK = re.compile(r"<(?:br|/p)\s?/?>", re.I)
_ENTITY = re.compile(r"&#?\w{1,8};")
_ENUMERATION = re.compile(r"\s\(\d{1,2}(?:[-, ]{1,2}\d{1,2}){0,9}\)$")
_CONTROL = re.compile(r"\x1b\[[\d;]{0,20}m|[\x00-\x1f\x7f\ud800-\udfff]")  # a terminal's colour codes too

Square = tuple[int, int]  # row, column


class Clue(NamedTuple):
    answer: str  # in grid form
    clue: str
    date: datetime.date | None = None
    issue: str = ""  # tells one publication of a clue from another: the date, or the publisher and year, or a title


@dataclass(frozen=True, slots=True)
class CluedAnswer:
    label: str  # "4-Down"
    clue: str
    answer: str  # in grid form; empty if it has no letters that the models know
    squares: tuple[tuple[Square, str], ...] = ()  # each with its letters, of which a rebus has several; may be unknown
    enumeration: str = field(default="", compare=False)  # such as (4,3), for an answer of several words

    @property
    def usable(self) -> bool:
        return is_usable(self.clue, self.answer)


@dataclass(frozen=True)
class ClueSet:
    """A puzzle as a file or a table gives it. Unlike a Crossword, it may have no grid, or one that cannot be played."""

    title: str
    entries: list[CluedAnswer]
    date: datetime.date | None = None
    circled: frozenset[Square] = frozenset()  # or shaded
    is_diagramless: bool = False
    notes: str = ""  # what its author wants read before the solve


def is_usable(clue: str, answer: str) -> bool:
    return 0 < len(answer) <= MAX_ANSWER_LETTERS and 0 < len(clue) <= MAX_CLUE_LENGTH


def read_clue(clue: str) -> str:
    """The plain text of a clue that a user gave, without a closing count of letters such as (5)."""
    if len(clue) > MAX_CLUE_LENGTH:
        raise ModelError(f"A clue can have at most {MAX_CLUE_LENGTH:,} characters.")
    if not (text := without_enumeration(plain_text(clue))):
        raise ModelError("The clue is empty.")
    return text


def without_enumeration(clue: str) -> str:
    return _ENUMERATION.sub("", clue)


def plain_text(text: str) -> str:
    """A clue or title on one line, without the HTML that puzzle files carry."""
    if "<" in text:
        text = _TAG.sub("", text)
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return " ".join(_CONTROL.sub(" ", unicodedata.normalize("NFC", text)).split())


def read_notes(*fields: object) -> str:
    """The plain text of a file's fields for notes, with no blank lines. Writers often put one text in two of them."""
    texts = (_BREAK.sub("\n", each[:_MOST_NOTES_READ]) for each in fields if isinstance(each, str))
    notes = ("\n".join(filter(None, map(plain_text, text.splitlines()))) for text in texts)
    return "\n".join(dict.fromkeys(filter(None, notes)))


@lru_cache(maxsize=1024)
def read_date(text: str) -> datetime.date | None:
    """Only dates that start with the year: 01/02/2024 could be either of two days."""
    if found := re.match(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)", text):
        with suppress(ValueError):
            return datetime.date(*map(int, found.groups()))
    return None
