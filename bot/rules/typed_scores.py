"""Finding the author's own scores in a typed message, such as "wordle in 3" or "connections perfect".

A score is sure only if every other word in its clause is one that people use to report their own result.
"""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from bot.games import GAMES, Game
from bot.games.game import PUZZLE_NUMBER
from bot.games.units import Scored
from bot.rules import phrases
from bot.rules.belief import Belief
from bot.rules.calendar import numbered_puzzle, open_puzzle
from bot.rules.clauses import words_of
from bot.rules.talk import LONGEST_TALK, SHORT_REMARK, Occasion, Said, puzzle_of_day
from bot.rules.tokens import split_at_games, tokens_in
from bot.rules.urls import LINK

_NUMBERS = {word: str(number) for number, word in enumerate(("zero", "one", "two", "three", "four", "five", "six"))}
_NUMBERS |= {"no": "0", "without": "0", "first": "1", "second": "2", "third": "3"}
_CLAUSE = re.compile(r"((?:(?! and | but )(?:[^,;.!?|\n]|(?<=\d)[.,](?=\d)))*)(\?|[,;.!|\n]| and | but |$)")
# A number with one of these after it is part of something else: "in 3 minutes", "in 2 or 3", "4/6/26".
_ENDS = r"(?![\w/%+]|[:.,-]\d| (?:or|to|of|out|min|minute|sec|second|hour|day|week|month|year|time|more|less)s?\b)"
_STARTS = r"(?<![\w/:.,#$+-])(?<!\d )"
_HARD_MODE = re.compile(r"\b(?:(?:on|in) )?hard mode\b")
_SCORED_NAMES = "|".join(word for game in GAMES.values() if game.is_scored for word in game.words)
_NUMBERED = re.compile(rf"\b(?P<name>{_SCORED_NAMES}) #?(?=\d{{3}}|\d[,.]\d{{3}})(?P<number>{PUZZLE_NUMBER})(?![\w/])")
_REPORTING = frozenset(
    """i ive me my mine got did done solved finished scored managed had made used needed took it this the a an nyt was
    in on for with score result puzzle game morning another""".split()  # noqa: SIM905
)


class _Score(NamedTuple):
    result: int | None
    rest: str  # the clause without it
    is_plain: bool  # it is written as only a score would be, unlike a bare number
    is_out_of: bool


class _Mention(NamedTuple):
    puzzle: date
    belief: Belief
    result: int | None


@cache
def _pattern(unit: Scored) -> re.Pattern[str]:
    number = rf"\d\d?|{'|'.join(_NUMBERS)}"
    nouns = f"{unit.many}|{unit.one}" + ("|tries|try|goes|attempts?" if unit.is_out_of else "")
    forms = [rf"(?P<counted>{number}) (?:{nouns})"]
    if unit.is_out_of:
        forms.append(rf"(?P<out_of>[\dx]) ?(?:/|out of) ?{unit.worst}")
        forms.append(rf"in (?P<within>\d|one|two|three|four|five|six)(?! (?:{nouns})| ?/)")
    if unit.best == 0:
        forms.append(r"(?P<perfect>perfect|flawless)")
        forms.append(rf"(?P<single>a) {unit.one}")
    if unit.fewest_turns:
        turns = f"[{unit.fewest_turns}-{unit.fewest_turns + unit.worst}]"
        forms.append(rf"in (?P<turns>{turns})(?! (?:{nouns}))(?: guesses| tries)?")
    if unit.can_lose:
        forms.append(r"(?P<lost>failed|lost|x|dnf|gave up on|gave up)")
    return re.compile(rf"{_STARTS}(?:{'|'.join(forms)}|(?P<bare>\d)){_ENDS}")


def _scores_in(clause: str, unit: Scored) -> Iterator[_Score]:
    for match in _pattern(unit).finditer(clause):
        kind = match.lastgroup or ""
        try:
            result = unit.read(_written(kind, match[kind], unit))
        except ValueError:
            continue
        if result is None and kind in ("within", "bare"):  # "in 7" may be a joke, and "connections 4" a win
            continue
        rest = f"{clause[: match.start()]} {clause[match.end() :]}"
        yield _Score(result, rest, kind not in ("bare", "single", "turns"), kind == "out_of")


def _written(kind: str, text: str, unit: Scored) -> str:
    """What a group of `_pattern` matched, in a form that the unit reads."""
    if kind == "turns":
        return str(int(text) - unit.fewest_turns)
    return {"lost": "x", "perfect": "perfect", "single": "1"}.get(kind) or _NUMBERS.get(text, text)


def _without_numbers(text: str) -> str:
    """Take the puzzle's number out of "wordle 1,977 in 4"."""
    return _NUMBERED.sub(r"\g<name>", text)


def results_in(text: str, unit: Scored) -> set[int | None]:
    """Everything in a text that could be a score, whatever the words around it."""
    return {score.result for score in _scores_in(_without_numbers(text), unit)}


def scored_games_in(text: str) -> list[Game]:
    return [game for game, _ in split_at_games(text)[1] if game.is_scored]


def as_a_list(line: str) -> str:
    """Put in the commas that "wordle 4/6 mini 0:42" lacks, so that each result has a clause of its own."""
    before, named = split_at_games(line)
    is_a_list = len(named) > 1 and not before and all(0 < len(after.split()) <= 2 for _, after in named)
    if not (is_a_list and any(game.is_scored for game, _ in named)):
        return line
    return ", ".join(game.words[0] + after.rstrip(" ,") for game, after in named)


def scores_said(text: str, occasion: Occasion, *, lenient: bool = False) -> list[Said]:
    """At most one score for each game, from text in lower case. `lenient` takes the likeliest, however unlikely."""
    text = _HARD_MODE.sub("", LINK.sub(",", text))
    named = scored_games_in(text)
    if len(text) > LONGEST_TALK or not (named or occasion.main.is_scored or "/" in text):
        return []
    clauses = [(clause.strip(), end == "?") for clause, end in _CLAUSE.findall(text) if clause.strip()]
    in_league = {occasion.main.id, *occasion.followed}
    found = (
        _best(game, clauses, text, occasion, lenient=lenient)
        for game in dict.fromkeys(named) or [game for game in GAMES.values() if game.is_scored and game.id in in_league]
    )
    return [said for said in found if said]


def _best(game: Game, clauses: list[tuple[str, bool]], text: str, occasion: Occasion, *, lenient: bool) -> Said | None:
    game, unit, found = game.in_zone(occasion.timezone), game.unit, []
    assert isinstance(unit, Scored)
    today = open_puzzle(occasion.at, game)
    for clause, is_question in clauses:
        names = {each.id for each, _ in split_at_games(clause)[1]}
        numbered = _NUMBERED.search(clause)
        for score in _scores_in(_without_numbers(clause), unit) if not names or game.id in names else ():
            day = next((token.text for token in tokens_in(score.rest) if token.word == "DAY"), "today")
            by_game, puzzle = _belief_in_game(game, score, names, text, occasion.main), puzzle_of_day(day, today)
            if numbered and numbered["name"] in game.words:
                puzzle = numbered_puzzle(numbered["number"], game)
            is_dated = numbered or day == "yesterday"
            by_day = Belief.SURE if puzzle == today or (is_dated and puzzle == today - timedelta(1)) else Belief.MAYBE
            belief = Belief.NO if is_question else min(by_game, by_day, _belief_in_words(_words(score, game), score))
            if puzzle and (belief or (lenient and by_game)):
                found.append(_Mention(puzzle, belief, score.result))
    if not found or (not lenient and phrases.TAKEN_BACK.search(words_of(list(tokens_in(text))))):
        return None
    best = max(found, key=lambda each: (each.puzzle, each.belief))
    is_alone = all(other.result == best.result for other in found if other.puzzle == best.puzzle)
    is_sure = best.belief is Belief.SURE and is_alone and len(text) <= SHORT_REMARK
    is_todays = best.puzzle == today
    return Said(game, best.result, None if is_todays else best.puzzle, is_sure and not _casts_doubt(text, is_todays))


def _words(score: _Score, game: Game) -> list[str]:
    """The other words of a score's clause, without the game's name, days or fillers."""
    before, named = split_at_games(score.rest, [game.id])
    tokens = [token for token in tokens_in(" ".join([before, *(after for _, after in named)])) if token.word != "DAY"]
    return [word for word in phrases.FILLER.sub("", words_of(tokens)).split() if word[0].isalnum() or word == "@"]


def _belief_in_game(game: Game, score: _Score, names: set[str], text: str, main: Game) -> Belief:
    """How sure it is that a score is for this game. `names` are the games that its clause names."""
    if names:
        return Belief.SURE if len(names) == 1 else Belief.MAYBE if score.is_out_of else Belief.NO
    in_message = {each.id for each, _ in split_at_games(text)[1]}
    if in_message:  # "wordle was brutal, 6/6"
        return Belief.MAYBE if in_message == {game.id} and score.is_plain else Belief.NO
    if not _REPORTING.issuperset(words := _words(score, game)) or phrases.ANOTHER_PUZZLE.search(text):
        return Belief.NO
    if game.id == main.id:
        return Belief.SURE if score.is_out_of else Belief.MAYBE if score.is_plain or not words else Belief.NO
    return Belief.MAYBE if score.is_out_of and not {"on", "for"}.intersection(words) else Belief.NO


def _belief_in_words(words: list[str], score: _Score) -> Belief:
    others = [word for word in words if word not in _REPORTING]
    if not others:
        is_a_figure_of_speech = score.result is None and "my" in words  # "lost my connections"
        return Belief.SURE if score.is_plain and not is_a_figure_of_speech else Belief.MAYBE
    said = " ".join(others)
    is_no_result = any(pattern.search(said) for pattern in (phrases.NOT_MINE, phrases.ELSEWHERE, phrases.SOMEONE_ELSE))
    if is_no_result or not score.is_plain or re.search(r"\d|streak|TIME|\bthing\b", said):
        return Belief.NO
    # An unknown word before the score may be a name, as in "bo got wordle in 2", so only a mood leaves it likely.
    is_a_mood = not phrases.SMALL_WORDS.sub("", phrases.MOOD.sub("", said)).strip()
    return Belief.MAYBE if is_a_mood or "i" in words or words[0] in _REPORTING else Belief.NO


def _casts_doubt(text: str, is_todays: bool) -> bool:
    """Whether the rest of a message brings in another person, or another day."""
    tokens = list(tokens_in(text))
    words = phrases.COMPARISON.sub("", words_of(tokens))
    days = {token.text for token in tokens if token.word == "DAY" and "/" not in token.text}
    is_of_another_day = "DAY" in words and is_todays and days and days.isdisjoint({"today", "this morning"})
    others = (phrases.SOMEONE_ELSE, phrases.PRAISE, phrases.REACTION)
    return bool(is_of_another_day) or any(pattern.search(words) for pattern in others)
