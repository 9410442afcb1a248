"""The forms of a word, from lemminflect's lists. Those come with the package, so nothing needs set-up."""

from collections.abc import Iterator
from functools import lru_cache

from models.bank.files import word_counts
from models.lexicon.inflection import possible_lemmas

# The Penn Treebank's tags.
NOUN, PLURAL, ADJECTIVE, ADVERB, COMPARATIVE, SUPERLATIVE = "NN", "NNS", "JJ", "RB", "JJR", "JJS"
VERB, PRESENT, PAST, PARTICIPLE, GERUND = "VB", "VBZ", "VBD", "VBN", "VBG"
TENSES = (PRESENT, PAST, GERUND, PARTICIPLE)
_OFTEN = 0.2
Forms = dict[str, tuple[str, ...]]  # spellings by tag, the usual one first


@lru_cache(maxsize=5_000)
def listed(word: str) -> Forms:
    """Empty for a word that the lists lack."""
    import lemminflect  # slow to load

    found: Forms = lemminflect.getAllInflections(word)
    # A participle is listed only where it may differ from the past.
    return {PARTICIPLE: found[PAST], **found} if PAST in found else found


def possible(word: str) -> Forms:
    """With those that it would have as a regular noun or verb, since the lists lack "emojis" and "vibing"."""
    import lemminflect

    return {
        **lemminflect.getAllInflectionsOOV(word, "NOUN"),
        **lemminflect.getAllInflectionsOOV(word, "VERB"),
        **listed(word),
    }


def verb_share(word: str) -> float:
    """How much of a word's use in the bank's clues is in a form that only a verb has.

    The lists call nearly any noun a verb, even "questionnaire".
    """
    known, counts = listed(word), word_counts()
    only_a_verbs = {spelling for tag in (PAST, PARTICIPLE, GERUND) for spelling in known.get(tag, ())} - {word}
    uses = sum(counts[spelling.upper()] for spelling in only_a_verbs)
    return uses / (uses + counts[word.upper()] or 1)


def is_often_a_verb(word: str) -> bool:
    return verb_share(word) >= _OFTEN


def irregular_lemmas(word: str) -> Iterator[str]:
    """As "fly" is of "flown"."""
    # The list is slow to load, so it is not asked about a word that no clue has, which is most often a name.
    if word.upper() in word_counts() or word.endswith(("ves", "people", "children")):
        import lemminflect

        yield from (lemma for lemmas in lemminflect.getAllLemmas(word).values() for lemma in lemmas if lemma != word)


def lemma_of(word: str, *tags: str) -> str | None:
    """The word that this is a regular form of, if it has one of those tags: "hoot", for "hoots" in the present."""
    lemmas = ["have"] if word == "has" else possible_lemmas(word)
    return next((lemma for lemma in lemmas for tag in tags if word in listed(lemma).get(tag, ())), None)
