"""English word forms: from a lemma to its plural, past and so on, and back."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from functools import lru_cache

from models.lexicon.wordnet import Pos


class Form(StrEnum):
    BASE = "base"
    PLURAL = "plural"
    PRESENT = "present"  # third person singular
    PAST = "past"
    PARTICIPLE = "participle"  # only where it differs from the past: "eaten"
    GERUND = "gerund"
    COMPARATIVE = "comparative"
    SUPERLATIVE = "superlative"


_PENN_TAGS = {
    Pos.NOUN: {Form.PLURAL: "NNS"},
    Pos.VERB: {Form.PRESENT: "VBZ", Form.PAST: "VBD", Form.PARTICIPLE: "VBN", Form.GERUND: "VBG"},
    Pos.ADJECTIVE: {Form.COMPARATIVE: "JJR", Form.SUPERLATIVE: "JJS"},
    Pos.ADVERB: {Form.COMPARATIVE: "RBR", Form.SUPERLATIVE: "RBS"},
}
_ENDINGS = {
    "s": ("",),
    "es": ("",),
    "ies": ("y",),
    "men": ("man",),
    "ed": ("", "e"),
    "ied": ("y",),
    "ing": ("", "e"),
    "er": ("", "e"),
    "ier": ("y",),
    "est": ("", "e"),
    "iest": ("y",),
}
_GRADED = (Pos.ADJECTIVE, Pos.ADVERB)
_PREPOSITIONS = frozenset({"of", "in", "for", "with", "at", "on", "to"})


def possible_lemmas(word: str) -> Iterator[str]:
    """What `word` would be without a regular ending. Most guesses are not words; `forms_of` confirms one."""
    for ending, replacements in _ENDINGS.items():
        stem = word.removesuffix(ending)
        if stem != word and len(stem) > 1:
            yield from (stem + replacement for replacement in replacements)
            if stem[-1] == stem[-2]:
                yield stem[:-1]


class Inflections:
    def __init__(self, listed: Mapping[str, Sequence[Sequence[str]]]) -> None:
        """`listed` comes from `list_inflections`. Any other word needs lemminflect, which is slow to load."""
        self._listed = listed
        self._spellings = lru_cache(maxsize=20_000)(self._find_spellings)

    def forms_of(self, lemma: str, pos: Pos) -> Iterator[tuple[Form, str]]:
        """Every inflected spelling of a lemma or phrase."""
        for form in _PENN_TAGS[pos]:
            for spelling in self._spellings(lemma, pos, form):
                if form is not Form.PARTICIPLE or spelling not in self._spellings(lemma, pos, Form.PAST):
                    yield form, spelling

    def inflect(self, lemma: str, pos: Pos, form: Form) -> str:
        """The usual spelling: "give up" in the past is "gave up"; "careful" in the comparative is "more careful"."""
        if usual := self._spellings(lemma, pos, form):
            return usual[0]
        return {Form.COMPARATIVE: "more ", Form.SUPERLATIVE: "most "}.get(form, "") + lemma

    def _find_spellings(self, lemma: str, pos: Pos, form: Form) -> tuple[str, ...]:
        """The accepted spellings of one form, the usual one first. A phrase is inflected at its head."""
        words = lemma.split()
        if form not in _PENN_TAGS[pos] or (at := _head(words, pos)) is None:
            return ()
        forms = self._listed.get(f"{words[at]} {pos}") or _word_forms(words[at], pos)
        found = forms[list(_PENN_TAGS[pos]).index(form)]
        return tuple(" ".join([*words[:at], spelling, *words[at + 1 :]]) for spelling in found)


def list_inflections(lemmas: Iterable[tuple[str, Pos]]) -> dict[str, list[list[str]]]:
    heads = {(words[at], pos) for lemma, pos in lemmas if (at := _head(words := lemma.split(), pos)) is not None}
    return {f"{head} {pos}": _word_forms(head, pos) for head, pos in sorted(heads)}


def _word_forms(word: str, pos: Pos) -> list[list[str]]:
    """The spellings of each form that the part of speech has."""
    import lemminflect

    if word == "be" and pos is Pos.VERB:
        return [["is"], ["was", "were"], ["been"], ["being"]]
    # Rules would put -er on any adjective, so only the listed comparatives count.
    forms = [list(lemminflect.getInflection(word, tag, pos not in _GRADED)) for tag in _PENN_TAGS[pos].values()]
    if pos is Pos.NOUN:
        return [[word + "s"] if word.isupper() else sorted(forms[0], key=word.__eq__)]
    return forms


def _head(words: list[str], pos: Pos) -> int | None:
    """The place of the word that changes. None if the phrase takes "more" and "most" instead."""
    if not words or (pos in _GRADED and len(words) > 1):
        return None
    if pos is not Pos.NOUN:
        return 0
    return next((at for at, following in enumerate(words[1:]) if following in _PREPOSITIONS), len(words) - 1)
