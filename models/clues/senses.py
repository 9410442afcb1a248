"""Choosing which of the dictionary's senses to clue: those that people still use."""

from dataclasses import replace
from itertools import islice
from statistics import fmean

from models.api.clues import Level
from models.bank.entries import BankEntry
from models.bank.files import Bank
from models.clues import slurs
from models.clues.entries import DictionaryEntry, commonness, entry_for
from models.clues.grammar import agrees
from models.lexicon.answers import grid_form
from models.lexicon.dictionary import Dictionary
from models.lexicon.inflection import Form

# What a sense gains, in log weight, when the bank's clue of a level is about it.
_GAIN = {Level.EASY: 3.0, Level.MEDIUM: 2.0, Level.HARD: 1.0}
_SAME_SENSE = 0.7  # a clue is about a sense if its mean support plus its closeness reaches this
_NEAREST_SENSE = 0.4  # or this, for a plain word's easy clue, if no clue does better
_LEAST_COUNT = 2  # a sense that none of the bank's clues is about must have been met this often in WordNet's texts
_LEAST_SHARE = 0.25  # and, to be clued, must make up this share of the answer's uses there


def weighed_entries(answer: str, dictionary: Dictionary, bank: Bank) -> list[tuple[DictionaryEntry, float]]:
    """The meanings that are fit to clue, each with the log of a weight for how readily a solver thinks of it."""
    banked = bank.get(grid_form(answer))
    senses = [sense for sense in dictionary.senses(answer) if not slurs.is_offensive(sense.synset, dictionary)]
    ordinary = banked is not None and not banked.is_abbreviation
    entries = [replace(entry_for(sense, dictionary), ordinary=ordinary) for sense in senses]
    gains = _gains(entries, dictionary, bank, banked, _SAME_SENSE)
    if banked and not gains and not banked.is_name:
        easy = replace(banked, clues=dict(islice(banked.clues.items(), 1)))
        nearest = _gains(entries, dictionary, {}, easy, _NEAREST_SENSE)
        gains = {at: gain for at, gain in nearest.items() if entries[at].sense.lemma.islower()}
    return [
        (replace(entry, gain=gains.get(at, 0)), commonness(entry) + gains.get(at, 0))
        for at, entry in enumerate(entries)
        if at in gains or entry.sense.count >= _LEAST_COUNT or not (banked or gains)
    ]


def in_use(
    weighed: list[tuple[DictionaryEntry, float]], answer: str, dictionary: Dictionary, bank: Bank
) -> list[tuple[DictionaryEntry, float]]:
    """Without the senses that nobody means, such as SOURDOUGH the prospector, or those that are insults.

    A sense needs a witness: a clue in the bank, or WordNet's texts. If the bank knows no form of the answer, the
    dictionary's first sense needs none.
    """
    senses = dictionary.senses(answer)
    uses = sum(sense.count for sense in senses)
    is_banked = any(grid_form(text) in bank for text in {answer, *(sense.lemma for sense in senses)})
    first = max((pair for pair in weighed if pair[0].sense.rank == 0), key=lambda pair: pair[1], default=(None, 0))[0]

    def has_witness(entry: DictionaryEntry) -> bool:
        is_met = entry.sense.count >= max(_LEAST_COUNT, _LEAST_SHARE * uses)
        is_first = entry is first and not is_banked
        return (entry.gain > 0 or is_met or is_first) and not slurs.is_insulting(entry.definition)

    return [(entry, weight) for entry, weight in weighed if has_witness(entry)]


def bank_clues(answer: str, dictionary: Dictionary, bank: Bank) -> list[str]:
    """The bank's clues for the answer, and for any word that it is a form of."""
    forms = dict.fromkeys(map(grid_form, [answer, *(sense.lemma for sense in dictionary.senses(answer))]))
    return [clue for form in forms if form in bank for _, clue in bank[form].every_clue]


def _gains(
    entries: list[DictionaryEntry], dictionary: Dictionary, bank: Bank, banked: BankEntry | None, least_fit: float
) -> dict[int, float]:
    """By each entry's place. An inflected answer learns from the clues of its lemma too."""
    lemmas = {grid_form(entry.sense.lemma) for entry in entries if entry.sense.form is not Form.BASE}
    gains: dict[int, float] = {}
    for source in filter(None, [banked, *map(bank.get, sorted(lemmas))]):
        for level, clue in source.clues.items():
            fits = [
                (fmean(entry.support(clue) or [0]) + entry.closeness(clue), at)
                for at, entry in enumerate(entries)
                if source is banked or grid_form(entry.sense.lemma) == source.answer
                if agrees(clue, entry.sense.pos, entry.sense.form if source is banked else Form.BASE, dictionary)
            ]
            if fits and max(fits)[0] >= least_fit:
                best = max(fits)[1]
                gains[best] = gains.get(best, 0) + _GAIN[level]
    return gains
