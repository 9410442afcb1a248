"""Grouping a typed message's tokens into clauses, so that each time can be judged by the words beside it."""

from itertools import pairwise
from typing import NamedTuple

from bot.rules.phrases import FILLER, LABEL
from bot.rules.tokens import Form, Token, tokens_in


class Clause(NamedTuple):
    tokens: list[Token]
    is_question: bool = False


_END = Token(".")


def words_of(tokens: list[Token]) -> str:
    return " ".join(token.word for token in tokens)


def without_labels(words: str) -> str:
    """Remove filler words ("lol") and labels, which are phrases that name the puzzle or its day ("today's mini")."""
    return " ".join(LABEL.sub("", " ".join(FILLER.sub("", words).split())).split())


def clauses_in(text: str) -> list[Clause]:
    """Split text at its punctuation.

    A clause that only names the puzzle joins the next one, as in "mini - 42", or else the last, as in "42 (mini)".
    """
    clauses: list[Clause] = []
    current: list[Token] = []
    for token in [*tokens_in(text), _END]:
        if token.word[0].isalnum() or token.word == "@":
            current.append(token)
        elif token.word == "?" and not current and clauses:
            clauses[-1] = clauses[-1]._replace(is_question=True)
        elif current and (token.word == "?" or without_labels(words_of(current))):
            clauses += [Clause(part, token.word == "?") for part in _one_game_each(_counts_as_words(current))]
            current = []
        elif clauses and (token.word == ")" or token is _END):
            clauses[-1].tokens.extend(current)
            current = []
    return clauses or [Clause(current)]


def _counts_as_words(tokens: list[Token]) -> list[Token]:
    """Turn numbers that count something, as in "3 down" or "12 days", from times back into plain words."""

    def counts(place: int) -> bool:
        after = words_of(tokens[place + 1 : place + 6])
        return bool(after) and not (FILLER.match(after) or LABEL.match(after))

    return [
        Token(token.text) if token.form is Form.NUMBER and counts(place) else token
        for place, token in enumerate(tokens)
    ]


def _one_game_each(tokens: list[Token]) -> list[list[Token]]:
    """Cut up a list that has no punctuation, such as "mini 42 midi 2:41" or "42 mini 2:41 midi"."""
    places = [place for place, token in enumerate(tokens) if token.word in ("GAME", "TIME")]
    kinds = [tokens[place].word for place in places]
    if len(kinds) < 4 or len(kinds) % 2 or any(first == second for first, second in pairwise(kinds)):
        return [tokens]
    return [tokens[start:end] for start, end in pairwise([0, *places[2::2], len(tokens)])]
