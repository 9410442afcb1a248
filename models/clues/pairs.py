"""Training data: published clues and the bank's, each paired with the dictionary sense that it describes.

A clue that matches no sense is dropped, since a model tuned on such clues learns to make things up.
"""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import cache, partial
from statistics import fmean

from models.api import OnProgress, Progress
from models.api.clues import Kind, Level
from models.bank.files import Bank
from models.clues import slurs
from models.clues.entries import DictionaryEntry
from models.clues.giveaways import Giveaways
from models.clues.senses import weighed_entries
from models.clues.wording import facts, is_quoted, kind_of
from models.lexicon.clues import Clue
from models.lexicon.dictionary import Dictionary, letters

MODERN_STYLE_FROM = date(1993, 11, 21)
HELD_OUT_ONE_IN = 20
CLUES_READ_FOR_ANSWER = 40
CLUES_KEPT_FOR_SENSE = 6
MAX_WORDS = 9
MIN_SUPPORT = 0.5  # the mean over a clue's words
MIN_WORD_SUPPORT = 0.17
_LEVEL_BY_WEEKDAY = (Level.EASY, Level.EASY, Level.MEDIUM, Level.MEDIUM, Level.HARD, Level.HARD, Level.MEDIUM)
# Puns, blanks, cross-references, theme markers and anything outside plain ASCII.
_NOT_PLAIN = re.compile(r"\?$|_|\d-? ?(?:across|down)|^see |this puzzle|[*\[\]<>{}&/;]|--|\.\.|[^ -~]|\bvar\b", re.I)


@dataclass(frozen=True)
class Target:
    text: str
    kind: Kind
    level: Level


@dataclass(frozen=True)
class TrainingExample:
    """A prompt and the clues to learn for it."""

    answer: str
    prompt: str
    targets: list[Target]


def is_held_out(answer: str) -> bool:
    """One answer in twenty is never trained on. The choice depends on nothing but its letters."""
    return zlib.crc32(letters(answer).encode()) % HELD_OUT_ONE_IN == 0


def is_modern(row: Clue) -> bool:
    return row.date is None or row.date >= MODERN_STYLE_FROM


def is_plain(clue: str) -> bool:
    return 0 < len(clue.split()) <= MAX_WORDS and not _NOT_PLAIN.search(clue)


def examples(
    published: Iterable[Clue],
    dictionary: Dictionary,
    on_progress: OnProgress,
    bank: Bank | None = None,
    least_clues: int = 1,
    whole_bank: bool = False,
) -> Iterator[TrainingExample]:
    """The bank adds its clues for the answers that were published, or with `whole_bank` for all of its own.

    A prompt costs as much to learn from as three of its clues. So a meaning is left out if it has fewer than
    `least_clues`, or only a synonym that the model could copy from the prompt.
    """
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    levels: dict[tuple[str, str], Level] = {}
    for row in published:
        if is_modern(row) and is_plain(row.clue):
            answer = letters(row.answer)
            uses[answer][row.clue] += 1
            levels[answer, row.clue] = _LEVEL_BY_WEEKDAY[row.date.weekday()] if row.date else Level.MEDIUM
    answers = sorted({*uses, *map(str.lower, bank if bank and whole_bank else ())})
    for done, answer in enumerate(answers):
        if done % 500 == 0:
            on_progress(Progress("Pairing clues with senses", done, len(answers)))
        counts, banked = uses[answer], bank.get(answer.upper()) if bank else None
        for level, clue in banked.clues.items() if banked else ():
            if is_plain(clue):
                counts[clue], levels[answer, clue] = counts.total() + 1, level
        found = _by_prompt(answer, counts, dictionary, bank or {}) if len(counts) >= least_clues else {}
        for prompt, clues in found.items():
            if len(clues) >= least_clues and not _is_only_copied(clues, prompt):
                yield TrainingExample(
                    answer, prompt, [Target(clue, kind_of(clue), levels[answer, clue]) for clue in clues]
                )


def _is_only_copied(clues: list[str], prompt: str) -> bool:
    return len(clues) == 1 and kind_of(clues[0]) is Kind.SYNONYM and clues[0].lower() in prompt.lower()


def _by_prompt(answer: str, counts: Counter[str], dictionary: Dictionary, bank: Bank) -> dict[str, list[str]]:
    if slurs.is_slur(answer, dictionary):
        return {}
    weighed = weighed_entries(answer, dictionary, bank)
    matches: dict[str, list[tuple[float, str]]] = defaultdict(list)
    giveaways = cache(partial(Giveaways, answer, dictionary))  # slow to make, and most answers never need it
    for clue, _ in counts.most_common(CLUES_READ_FOR_ANSWER):
        fits = [(_fit(clue, entry, dictionary), prior, entry) for entry, prior in weighed]
        backed = [(fit + 0.03 * prior, entry.prompt) for fit, prior, entry in fits if fit]
        if backed and not (giveaways().in_clue(clue) or slurs.holds_slur(clue, dictionary)):
            fit, prompt = max(backed)
            # Longer clues get a bonus, or one-word synonyms would crowd them out.
            matches[prompt].append((fit + 0.08 * min(len(clue.split()), 5), clue))
    return {prompt: [clue for _, clue in sorted(found)[-CLUES_KEPT_FOR_SENSE:]] for prompt, found in matches.items()}


def _fit(clue: str, entry: DictionaryEntry, dictionary: Dictionary) -> float:
    """How surely the clue describes this sense; 0 if it may not."""
    support = entry.support(clue)
    if not support or is_quoted(clue) or fmean(support) < MIN_SUPPORT or min(support) < MIN_WORD_SUPPORT:
        return 0.0
    if not entry.own_words.issuperset(facts(clue)) or not entry.agrees_with(clue, dictionary):
        return 0.0
    return fmean(support) + 0.5 * entry.closeness(clue)
