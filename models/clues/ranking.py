"""Choosing among drafts: is a clue fair, is it good, and does it differ from those already chosen?"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from models.api.clues import Clue, Kind, Level, Source
from models.api.difficulty import Judgement
from models.clues import corroboration
from models.clues.drafts import Draft
from models.clues.substance import repeats
from models.clues.wording import content_words, facts, kind_of, stem
from models.lexicon.dictionary import Dictionary, letters

# A logistic model of whether a clue is fair. `python -m benchmarks.clues.fairness` fits it to model-labelled clues.
WEIGHTS = {
    "constant": 0.41,
    "recovery": 0.14,
    "share": 0.07,
    "support": 0.11,
    "coverage": 0.34,
    "phrasing": 0.28,
    "fluency": 0.16,
    "rule": -0.26,
    "one_word": 0.55,
    "synonym": 0.92,
    "no_entry": 0.00,
    "blank": 0.30,
    "wrong_head": -0.35,
    "cut_short": -0.31,
    "afterthought": 0.03,
    "weakest": 0.41,
    "new_words": 0.25,
    "new_fact": -0.21,
    "first_guess": 0.22,
    "likelihood": 0.11,
    "example": 0.05,
    "new_pairs": -0.31,
    "new_possessive": 0.11,
    "definition_kept": -0.16,
    "rank": -0.21,
    "length": 0.56,
    "true_kind": 0.43,
    "usual_sense": 0.27,
    "class_alone": -0.25,
    "unusual_sense": -0.51,
    "invented": 0.08,
}
FAIR_ENOUGH = 0.75  # one good clue is worth more than three with a false one
CERTAIN = 4.0  # log odds, for a clue that an editor passed
NEWLY_WRITTEN = frozenset({Source.MODEL, Source.ENDPOINT})
_SOLVED = 1.5  # the least log odds of an endpoint's clue that the solver gets, which our entries need not back
_SOLVED_WITHIN = 3  # guesses
_UNUSUAL = 0.15  # the share of a synonym's uses below which people take it to mean something else
_INVENTED = 0.4  # the support below which a word has nothing to do with the entry
_PULL = {None: 0.0, Level.EASY: -1.0, Level.MEDIUM: 0.0, Level.HARD: 1.0}


@dataclass(frozen=True)
class Rated:
    draft: Draft
    judgement: Judgement
    dictionary: Dictionary

    @cached_property
    def clue(self) -> Clue:
        text = self.draft.text
        source = Source.PUBLISHED if self.judgement.published else self.draft.source
        return Clue(text, source, Level(self.judgement.level), kind_of(text))

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(map(stem, content_words(self.draft.text)))

    @cached_property
    def evidence(self) -> dict[str, float]:
        draft, entry = self.draft, self.draft.meaning.entry
        text = draft.text.removesuffix(entry.signal) if entry else draft.text
        content = content_words(text)
        found = {
            "constant": 1.0,
            "recovery": math.log(max(self.judgement.probability, 1e-6)),
            "share": math.log(draft.meaning.share),
            "fluency": draft.log_probability / math.sqrt(draft.tokens),
            "rule": draft.source is Source.DICTIONARY,
            "one_word": len(content) == 1,
            "no_entry": entry is None,
            "afterthought": draft.source is Source.MODEL and ", " in text and self.clue.kind is not Kind.EXAMPLE,
            "blank": self.clue.kind is Kind.BLANK,
            "first_guess": self.judgement.rank == 1,
            "likelihood": draft.log_probability,
            "example": self.clue.kind is Kind.EXAMPLE,
            "rank": math.log(self.judgement.rank),
            "length": math.log(len(text.split())),
        }
        if entry:
            support, usual = entry.support(text) or [0.0], corroboration.usual_sense(text, entry, self.dictionary)
            found |= {
                "support": fmean(support),
                "weakest": min(support),
                "new_words": sum(backing < 1 for backing in support),
                "new_fact": not entry.own_words.issuperset(facts(text)),
                "new_pairs": entry.new_pairs(text),
                "new_possessive": "'s" in text and "'s" not in entry.definition,
                "definition_kept": entry.share_kept(text),
                "coverage": entry.closeness(text),
                "phrasing": entry.phrasing(text),
                "wrong_head": self.clue.kind is not Kind.BLANK and not entry.has_head_of(text),
                "cut_short": len(content) == 1 and letters(text) not in map(letters, entry.synonyms),
                "true_kind": corroboration.names_its_kind(text, entry, self.dictionary),
                "usual_sense": usual,
                "unusual_sense": len(content) == 1 and usual < _UNUSUAL,
                "invented": min(support) < _INVENTED,
                "class_alone": letters(text) in map(letters, entry.classes),
                "synonym": letters(text) in map(letters, entry.synonyms),
            }
        return found

    @cached_property
    def log_odds(self) -> float:
        if self.draft.source is Source.PUBLISHED:
            return CERTAIN
        odds = sum(WEIGHTS[name] * value for name, value in self.evidence.items())
        solved = self.draft.source is Source.ENDPOINT and self.judgement.rank <= _SOLVED_WITHIN
        return max(odds, _SOLVED) if solved else odds

    @property
    def fairness(self) -> float:
        return 1 / (1 + math.exp(-self.log_odds))

    @property
    def is_fair(self) -> bool:
        """A new clue must also lead to its answer: "Piece of cloth" is true of TOWEL, and of much else."""
        is_vague = self.draft.source is Source.MODEL and self.judgement.rank > _SOLVED_WITHIN
        return self.fairness >= FAIR_ENOUGH and not is_vague

    def merit(self, level: Level | None) -> float:
        """Fairness comes first. Past about nine chances in ten, the level, aptness and style decide."""
        hardness = self.judgement.hardness
        fit = -abs(hardness - 3.5) if level is Level.MEDIUM else _PULL[level] * hardness
        fit += level is self.clue.level
        wordiness = max(0, len(self.draft.text.split()) - 5)
        style = 0.6 * (self.clue.source in NEWLY_WRITTEN) - 0.15 * wordiness - 1.0 * (self.clue.kind is Kind.BLANK)
        aptness = 0.5 * self.evidence["share"] + 3 * self.evidence.get("coverage", 0) + 0.3 * self.evidence["recovery"]
        return 10 * math.log(self.fairness) + fit + aptness + style


def in_order(pool: Sequence[Rated], level: Level | None, chosen: list[Rated]) -> Iterator[Rated]:
    """The fair clues, best first. Each is added to `chosen`, and each differs from all that are there."""
    left = [rated for rated in pool if rated.is_fair]
    while left := [rated for rated in left if not any(repeats(rated.clue.text, o.clue.text) for o in chosen)]:
        chosen.append(max(left, key=lambda rated: rated.merit(level) - sum(_likeness(rated, o) for o in chosen)))
        yield chosen[-1]


def _likeness(one: Rated, other: Rated) -> float:
    same_sense = one.draft.meaning is other.draft.meaning
    return 0.5 * same_sense + 1.0 * (same_sense and one.clue.kind is other.clue.kind) + len(one.stems & other.stems)
