"""Choosing among drafts: is a clue fair, is it good, and does it differ from those already chosen?"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from models.api.clues import Clue, Kind, Level, Source
from models.api.difficulty import Judgement
from models.clues import fairness
from models.clues.drafts import Draft
from models.clues.substance import repeats
from models.clues.wording import content_words, kind_of, stem
from models.lexicon.dictionary import Dictionary

FAIR_ENOUGH = 0.79  # one good clue is worth more than three with a false one
FAIR_ENOUGH_BY_RULE = 0.68  # a rule's poor clues are mostly just dull, where a model's are false
CERTAIN = 4.0  # log odds, for a clue that an editor passed
NEWLY_WRITTEN = frozenset({Source.MODEL, Source.ENDPOINT})
_SOLVED = 1.5  # the least log odds of an endpoint's clue that the solver gets, which our entries need not back
_SOLVED_WITHIN = 3  # guesses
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
        return fairness.evidence(self.draft, self.judgement, self.dictionary)

    @cached_property
    def log_odds(self) -> float:
        if self.draft.source is Source.PUBLISHED:
            return CERTAIN
        odds = fairness.log_odds(self.evidence)
        solved = self.draft.source is Source.ENDPOINT and self.judgement.rank <= _SOLVED_WITHIN
        return max(odds, _SOLVED) if solved else odds

    @property
    def fairness(self) -> float:
        return 1 / (1 + math.exp(-self.log_odds))

    @property
    def is_fair(self) -> bool:
        """A new clue must also lead to its answer: "Piece of cloth" is true of TOWEL, and of much else."""
        is_vague = self.draft.source is Source.MODEL and self.judgement.rank > _SOLVED_WITHIN
        least = FAIR_ENOUGH_BY_RULE if self.draft.source is Source.DICTIONARY else FAIR_ENOUGH
        return self.fairness >= least and not is_vague

    def merit(self, level: Level | None) -> float:
        """Fairness comes first. Past about nine chances in ten, the level, aptness and style decide."""
        hardness = self.judgement.hardness
        fit = -abs(hardness - 3.5) if level is Level.MEDIUM else _PULL[level] * hardness
        fit += level is self.clue.level
        wordiness = max(0, len(self.draft.text.split()) - 5)
        style = 0.6 * (self.clue.source in NEWLY_WRITTEN) - 0.15 * wordiness - 1.0 * (self.clue.kind is Kind.BLANK)
        meaning = self.draft.meaning
        coverage = meaning.entry.closeness(self.draft.text) if meaning.entry else 0
        aptness = 0.5 * math.log(meaning.share) + 3 * coverage + 0.3 * self.evidence["recovery"]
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
