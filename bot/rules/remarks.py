"""Telling whether the words of a clause are what people say about their own solve. The phrases are in `phrases.py`."""

from bot.rules import phrases


def is_opening(words: str) -> bool:
    """Whether the words only lead up to a time: "rough day", "done"."""
    if phrases.OPENING.fullmatch(words) or phrases.CLAIM.fullmatch(phrases.WHERE_SOLVED.sub("", words).strip()):
        return True
    return is_remark(words) and not (phrases.NOT_MINE.search(words) or phrases.NOT_A_RESULT.search(words))


def is_remark(words: str) -> bool:
    """Whether the words can be about nothing but the author's solve: "so slow", "stuck on 3 down", "beat that"."""
    if phrases.CHALLENGE.search(words):
        return True
    return not is_about_another(words) and (_is_mood(words) or is_about_solving(words))


def is_story(words: str) -> bool:
    """Whether the words tell how it went, in any terms: "while walking the dog", "never heard of that river".

    Such stories are told of other things too, so they account only for words after a time that looks like a solve.
    """
    if phrases.CIRCUMSTANCE.match(words):
        return not phrases.ANOTHERS_DOING.search(words)
    return not is_about_another(words) and bool(phrases.STORY.search(words) or phrases.WHERE_SOLVED.match(words))


def is_comment(words: str) -> bool:
    """Whether the words are a thought of the author's own, on any subject: "i hate french", "nobody look at me".

    This is the weakest evidence, and is enough only after a time that is too exact to be a plan, a goal or a guess.
    """
    if is_about_another(words) or phrases.PREPOSITION.match(words) or phrases.STANDING_RECORD.fullmatch(words):
        return False
    if phrases.MYSELF.search(words) or (" " in words and phrases.NEW_THOUGHT.match(words)):
        return True
    # An unknown first word may be a name: "bo so fast".
    return bool(phrases.MOOD.match(words) or (phrases.SMALL_WORDS.match(words) and phrases.MOOD.search(words)))


def is_about_solving(words: str) -> bool:
    return bool(phrases.PUZZLE_TERM.search(words)) and not phrases.STANDING_RECORD.fullmatch(words)


def is_about_another(words: str) -> bool:
    is_reaction = phrases.REACTION.search(words) and not (phrases.PERSONAL.search(words) or is_about_solving(words))
    return bool(is_reaction or phrases.SOMEONE_ELSE.search(words))


def _is_mood(words: str) -> bool:
    """Whether there is a word of mood, and nothing else but small words: "that was so slow"."""
    if phrases.STANDING_RECORD.fullmatch(words):
        return False
    rest, moods = phrases.MOOD.subn("", words)
    return moods > 0 and not phrases.SMALL_WORDS.sub("", rest).strip()
