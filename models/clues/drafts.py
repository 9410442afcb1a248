"""Gathering clues for an answer: from the language model, rules, an endpoint and the corpus."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from models.api.clues import Kind, Level, Source
from models.bank.files import Bank, shipped
from models.clues.entries import DictionaryEntry
from models.clues.giveaways import Giveaways
from models.clues.language import LanguageModel
from models.clues.pairs import is_plain
from models.clues.rules import name_clues, rule_clues
from models.clues.search import Beam, search
from models.clues.senses import in_use, weighed_entries
from models.clues.wording import repeats_itself
from models.lexicon.corpus import Corpus
from models.lexicon.dictionary import Dictionary

MIN_SHARE = 0.03  # a rarer sense is not clued at all
WIDTH = 24  # the total width of a search's beams
PUBLISHED_CLUES = 30


@dataclass(frozen=True)
class Meaning:
    entry: DictionaryEntry | None  # None for an answer with no sense in the dictionary that is still in use
    share: float  # the chance that a solver thinks of this sense first


UNKNOWN_MEANING = Meaning(None, 1.0)


@dataclass(frozen=True)
class Draft:
    text: str
    source: Source
    meaning: Meaning
    log_probability: float = 0.0  # under the model, if it wrote this
    tokens: int = 1


def meanings(answer: str, dictionary: Dictionary, bank: Bank | None = None) -> list[Meaning]:
    """An answer's senses that are fit to clue, commonest first."""
    bank = shipped() if bank is None else bank
    weighed = in_use(weighed_entries(answer, dictionary, bank), answer, dictionary, bank)
    if not weighed:
        return [UNKNOWN_MEANING]
    total = sum(math.exp(weight) for _, weight in weighed)
    found = [Meaning(entry, math.exp(weight) / total) for entry, weight in weighed]
    found.sort(key=lambda meaning: -meaning.share)
    return [meaning for meaning in found if meaning.share >= min(MIN_SHARE, found[0].share)]


def from_rules(answer: str, chosen: Sequence[Meaning], dictionary: Dictionary) -> Iterator[Draft]:
    for meaning in chosen:
        clues = rule_clues(meaning.entry, dictionary) if meaning.entry else name_clues(answer, dictionary)
        yield from (Draft(text, Source.DICTIONARY, meaning) for text in clues)


def from_model(
    model: LanguageModel, giveaways: Giveaways, chosen: Sequence[Meaning], level: Level, seed: str
) -> Iterator[Draft]:
    """Each of `chosen` must have an entry, since with no meaning to go by the model makes things up."""
    prompts = [meaning.entry.prompt for meaning in chosen if meaning.entry]
    effort = [math.sqrt(meaning.share) for meaning in chosen]
    beams = [
        Beam(at, kind, level, max(2, round(WIDTH * part * effort[at] / sum(effort))))
        for at, meaning in enumerate(chosen)
        for kind, part in _kinds(meaning.entry).items()
    ]
    samples = search(model, prompts, beams, lambda text: not (giveaways.in_clue(text) or repeats_itself(text)), seed)
    for sample in samples:
        yield Draft(sample.text, Source.MODEL, chosen[sample.beam.prompt], sample.log_probability, len(sample.ids))


def from_endpoint(texts: Sequence[str], known: Sequence[Meaning]) -> Iterator[Draft]:
    """The server does not say which sense it clued, so each clue is tried against every one."""
    return (Draft(text, Source.ENDPOINT, meaning) for text in texts for meaning in known)


def from_corpus(corpus: Corpus, answer: str) -> Iterator[Draft]:
    """The most used clues that stand without their puzzle."""
    plain = filter(is_plain, corpus.clues_for(answer))
    return (Draft(text, Source.PUBLISHED, UNKNOWN_MEANING) for text in islice(plain, PUBLISHED_CLUES))


def _kinds(entry: DictionaryEntry | None) -> dict[Kind, float]:
    """How the beam width given to one sense is split among kinds of clue."""
    if entry and entry.examples:
        return {Kind.DEFINITION: 0.65, Kind.SYNONYM: 0.2, Kind.EXAMPLE: 0.15}
    return {Kind.DEFINITION: 0.75, Kind.SYNONYM: 0.25}
