"""Finding the author's own solve times in a typed message, such as "ugh, 1:12 today", with hand-written rules.

A time is sure if the words around it are known to mean a solve, and is dropped if they are known to mean something
else. Among unknown words it is unsure, so the bot asks, or is dropped if it looks like a time of day or a plain number.
The phrases are in `phrases.py`.
"""

import re
from datetime import date, datetime, timedelta
from enum import IntEnum
from typing import NamedTuple

from bot.games import Game
from bot.rules import phrases
from bot.rules.calendar import open_puzzle
from bot.rules.clauses import Clause, clauses_in, without_labels, words_of
from bot.rules.dates import read_date, read_weekday
from bot.rules.links import LINK, Links, links_in
from bot.rules.tokens import Form, Token, time_alone

SHORT_REMARK = 200  # characters, without links; a time in a longer message is never sure
LONGEST_TALK = 500  # characters; a longer message is not searched for times
_LONGEST_MESSAGE = 4000
_LIKELY_NUMBERS = range(10, 400)
_EVERYDAY_SECONDS = 240

_POSSESSIVE = re.compile(r"\b(?!today|it\b|that|here|there|let|what)\w+['’]s (?:time|score|result|mini|solve)")
_CHALLENGE = re.compile(r"\b(?:beat|top|about (?:you|u)|did (?:you|everyone|yall)(?: all)? (?:get|do)$)")


class _Belief(IntEnum):
    NO = 0
    MAYBE = 1
    SURE = 2


class Said(NamedTuple):
    """A time found in typed text or in a screenshot, before it is checked against the game's limits."""

    game: Game
    seconds: int | None  # None for giving up
    puzzle: date | None  # None for the open one
    is_sure: bool


class _Mention(NamedTuple):
    belief: _Belief
    time: Token
    game: Game
    puzzle: date | None


def times_said(text: str, at: datetime, main: Game, *, insist: bool = False) -> list[Said]:
    """At most one time for each game, from text in lower case. `insist` takes the likeliest, however unlikely."""
    if time := time_alone(text):
        mentions = [_Mention(_by_form(time), time, main, None)]
    else:
        links, text = links_in(text), LINK.sub(",", text)
        if len(text) > (_LONGEST_MESSAGE if insist else LONGEST_TALK):
            return []
        mentions = _Talk(clauses_in(text), links, at, main).mentions()
    believed = [mention for mention in mentions if mention.belief]
    if insist and not believed:
        believed = sorted(mentions, key=lambda mention: _by_form(mention.time), reverse=True)[:1]
    said = []
    for game in dict.fromkeys(mention.game for mention in believed):
        rivals = [mention for mention in believed if mention.game == game]
        best = max(rivals, key=_rank)
        is_alone = all(_rank(other) < _rank(best) or other.time.seconds == best.time.seconds for other in rivals)
        is_sure = best.belief is _Belief.SURE and is_alone and len(text) <= SHORT_REMARK
        said.append(Said(game, best.time.seconds, best.puzzle, is_sure))
    return said


def with_caption(said: Said, text: str, at: datetime) -> Said:
    """Adjust a screenshot's time by the words sent with it, which may name another day or another person."""
    clauses = clauses_in(LINK.sub(",", text)[:LONGEST_TALK])
    tokens = [token for clause in clauses for token in (*_without_comparisons(clause.tokens), Token(","))]
    words, today = words_of(tokens), open_puzzle(at, said.game)
    days = {_puzzle_named(token.text, today) for token in tokens if token.word == "DAY"}
    if said.puzzle is None and days and today not in days:
        said = said._replace(puzzle=max(filter(None, days), default=None), is_sure=False)
    is_anothers = phrases.ANOTHERS.search(words) or _POSSESSIVE.search(text)
    return said._replace(is_sure=False) if is_anothers or phrases.ELSEWHERE.search(words) else said


def _rank(mention: _Mention) -> tuple[bool, _Belief]:
    return mention.puzzle is None, mention.belief


def _by_form(time: Token) -> _Belief:
    """How likely a time is to be a solve, judged only by how it is written."""
    match time.form:
        case Form.WAIT:
            return _Belief.NO
        case Form.NUMBER:
            return _Belief.MAYBE if time.seconds in _LIKELY_NUMBERS and time.text != "100" else _Belief.NO
        case Form.ROUND:
            return _Belief.MAYBE
        case Form.GAVE_UP if time.text == "give up":
            return _Belief.MAYBE
    return _Belief.SURE


def _is_distinctive(time: Token) -> bool:
    """Whether a time's form is typical of solves. Plans and waits tend to be multiples of five: 6:20, 30 seconds."""
    if time.form is Form.STOPWATCH and ":" in time.text:
        return True
    if time.seconds is None:
        return time.text.startswith("dnf")
    if time.form is Form.CLOCK and time.seconds < _EVERYDAY_SECONDS:
        return True
    return time.form in (Form.STOPWATCH, Form.CLOCK) and time.seconds % 5 != 0


def _is_quick(time: Token) -> bool:
    return time.form in (Form.STOPWATCH, Form.CLOCK) and (time.seconds or 0) < _EVERYDAY_SECONDS


def _leads_to_other_clock(words: str, time: Token) -> bool:
    """Whether the words before a time make it something else.

    True of "John 3:16" and "pub 6:20", false of "damn 1:42".
    """
    if phrases.SCRIPTURE.search(words) or phrases.PLANS.search(words):
        return True
    return " " not in words and not (_is_quick(time) or phrases.REMARK.search(words) or phrases.APPLAUSE.search(words))


def _without_comparisons(tokens: list[Token]) -> list[Token]:
    words, kept = words_of(tokens), list(tokens)
    for match in reversed(list(phrases.COMPARISON.finditer(words))):
        start = words.count(" ", 0, match.start())
        kept[start : start + len(match[0].split())] = [Token("though")]
    return kept


class _Talk:
    """One message's clauses, each of which is judged in the light of the others."""

    def __init__(self, clauses: list[Clause], links: Links, at: datetime, main: Game) -> None:
        self._clauses = [clause._replace(tokens=_without_comparisons(clause.tokens)) for clause in clauses]
        self._links, self._at, self._main = links, at, main
        self._words = [words_of(clause.tokens) for clause in self._clauses]
        whole = " , ".join(self._words)
        self._has_plans = bool(phrases.PLANS.search(whole))
        self._has_praise = bool(phrases.PRAISE.search(whole) and not phrases.PERSONAL.search(whole))
        self._is_of_solving = bool(links.game or phrases.SOLVING.search(whole))
        self._is_muddled = any(len({token.game for token in clause.tokens} - {None}) > 1 for clause in self._clauses)

    def mentions(self) -> list[_Mention]:
        return [
            self._mention(index, place)
            for index, clause in enumerate(self._clauses)
            for place, token in enumerate(clause.tokens)
            if token.form
        ]

    def _mention(self, index: int, place: int) -> _Mention:
        tokens = self._clauses[index].tokens
        named = next((token.game for token in tokens if token.game), self._links.game)
        game, game_belief = (named, _Belief.SURE) if named else self._game_implied(index)
        puzzle, day_belief = self._puzzle(index, tokens[place], game)
        belief = min(self._by_words(index, place, is_named=bool(named)), game_belief, day_belief)
        if self._links.has_others and not named:
            belief = _Belief.NO
        if self._is_muddled or (self._links.is_vague and not named):
            belief = min(belief, _Belief.MAYBE)
        return _Mention(belief, tokens[place], game, puzzle)

    def _asides(self, clauses: list[Clause]) -> list[Token]:
        """The tokens of those clauses that have no time in them."""
        return [token for clause in clauses if not any(each.form for each in clause.tokens) for token in clause.tokens]

    def _game_implied(self, index: int) -> tuple[Game, _Belief]:
        """The game of a time whose clause names none.

        In "the midi was hard, 4:12" the time is taken as the Midi's, and in "0:42, now for the midi" it is not.
        """
        earlier = [token.game for token in self._asides(self._clauses[:index]) if token.game]
        later = [token.game for token in self._asides(self._clauses[index + 1 :]) if token.game]
        return (earlier or [self._main])[-1], _Belief.SURE if {*earlier, *later} <= {self._main} else _Belief.MAYBE

    def _puzzle(self, index: int, time: Token, game: Game) -> tuple[date | None, _Belief]:
        """The puzzle that a time is for (None for the open one), and how sure that is."""
        own = [token.text for token in self._clauses[index].tokens if token.word == "DAY"]
        earlier = [token.text for token in self._asides(self._clauses[:index]) if token.word == "DAY"]
        linked = [self._links.day] if self._links.day and game == self._links.game else []
        today = open_puzzle(self._at, game)
        puzzles = {day: _puzzle_named(day, today) for day in linked or own or earlier[-1:]}
        day, puzzle = next(iter(puzzles.items()), ("", today))
        if puzzle is None:
            return None, _Belief.NO
        if puzzle == today:
            return None, _Belief.SURE if set(puzzles.values()) <= {today} else _Belief.MAYBE
        if linked:
            return puzzle, _Belief.SURE
        # In the evening, when tomorrow's puzzle is open already, "yesterday" can mean either of two.
        if own == [day] and day == "yesterday" and today == self._at.astimezone(game.zone).date():
            return puzzle, _Belief.SURE
        return puzzle, _Belief.MAYBE if _is_distinctive(time) or self._is_of_solving else _Belief.NO

    def _by_words(self, index: int, place: int, *, is_named: bool) -> _Belief:
        """How likely the time at `place` in clause `index` is to be the author's solve, from the words around it."""
        clause = self._clauses[index]
        time, before = clause.tokens[place], words_of(clause.tokens[:place])
        lead, tail = without_labels(before), without_labels(words_of(clause.tokens[place + 1 :]))
        if phrases.OPENING.fullmatch(lead) and (_is_distinctive(time) or phrases.REMARK.search(lead)):
            lead = ""
        is_rough = bool(phrases.ROUGH_CLAIM.fullmatch(lead)) and _is_quick(time)
        is_claimed = bool(
            phrases.CLAIM.fullmatch(lead)
            or (phrases.LABEL.search(before) and phrases.CLAIM_AFTER_LABEL.fullmatch(lead))
        )
        if (
            (clause.is_question and not (_is_distinctive(time) and _CHALLENGE.search(tail)))
            or phrases.ELSEWHERE.search(self._words[index])
            or phrases.NOT_A_RESULT_AFTER.match(tail)
            or phrases.NOT_DONE.search(" , ".join([tail, *self._words[index + 1 :]]))
            or (self._has_praise and not is_claimed)
            or (not (is_claimed or is_rough) and (phrases.NOT_MINE.search(lead) or phrases.NOT_A_RESULT.search(lead)))
        ):
            return _Belief.NO
        if lead and not is_claimed:
            is_other = time.form is Form.CLOCK and not is_named and _leads_to_other_clock(lead, time)
            return _Belief.NO if time.form is Form.ROUND or is_other else self._in_doubt(time)
        if time.form is Form.WAIT and not clause.is_question and self._may_be_whole_minutes(index, time, lead, tail):
            return _Belief.MAYBE
        if time.form is Form.GAVE_UP and phrases.CIRCUMSTANCE.match(tail) and not clause.is_question:
            return _Belief.SURE if is_named or _is_distinctive(time) else _Belief.MAYBE
        if clause.is_question or (tail and not _is_remark(tail, time)):
            return self._in_doubt(time)
        if is_named:
            return _Belief.MAYBE if time.form is Form.WAIT and lead else _Belief.SURE
        return self._by_setting(index, time, tail, is_claimed=is_claimed and lead not in ("is", "was"))

    def _may_be_whole_minutes(self, index: int, time: Token, lead: str, tail: str) -> bool:
        """Whether whole minutes may be a solve: true of "took me 3 minutes", and false of "done in 5 minutes"."""
        if tail or self._has_plans or "min" not in time.text:
            return False
        return bool(re.search("took|solved|did", lead)) if lead else "DAY" in self._words[index]

    def _by_setting(self, index: int, time: Token, tail: str, *, is_claimed: bool) -> _Belief:
        """Judge a time by the rest of the message, once its own clause has passed as the author's solve."""
        earlier = without_labels(" , ".join(self._words[:index])).strip(" ,")
        later = without_labels(" , ".join([tail, *self._words[index + 1 :]])).strip(" ,")
        if any(map(phrases.ELSEWHERE.search, self._words[:index])):
            return _Belief.NO
        if phrases.ELSEWHERE.search(later) or (self._has_plans and time.form in (Form.CLOCK, Form.ROUND)):
            return self._in_doubt(time)
        if is_claimed:
            return _Belief.SURE if time.form is Form.ROUND else _by_form(time)
        is_opened = phrases.OPENING.fullmatch(earlier) and _is_distinctive(time)
        if not ((is_opened or _leads_to_own_time(earlier)) and _follows_own_time(later)):
            return self._in_doubt(time)
        if later and not (_is_distinctive(time) or _is_remark(later, time) or "TIME" in later):
            return min(_by_form(time), _Belief.NO if self._has_plans else _Belief.MAYBE)
        if not (later or _is_distinctive(time)) and any(map(phrases.AGREEING.search, self._words)):
            return min(_by_form(time), _Belief.MAYBE)
        return _by_form(time)

    def _in_doubt(self, time: Token) -> _Belief:
        """The belief in a time among unknown words: MAYBE if it looks like a solve, and otherwise NO."""
        if time.form in (Form.NUMBER, Form.WAIT):
            return _Belief.NO
        is_likely = _is_distinctive(time) or (self._is_of_solving and not self._has_plans)
        return _Belief.MAYBE if is_likely else _Belief.NO


def _is_remark(words: str, time: Token) -> bool:
    """Whether the words after a time are a remark on one's own solve. A distinctive time needs less evidence."""
    if time.form is Form.WAIT:
        return False
    if time.form is Form.GAVE_UP and not _is_distinctive(time) and not re.match(r"(?:on|at|after) ", words):
        return False  # "gave up coffee"
    if time.form in (Form.STOPWATCH, Form.CLOCK) and phrases.CIRCUMSTANCE.match(words):
        return True
    return bool(phrases.REMARK.search(words) or (_is_distinctive(time) and phrases.PERSONAL.search(words)))


def _leads_to_own_time(words: str) -> bool:
    """Whether earlier clauses fit the author's own time: true of "tough one", and false of "my wife is fast"."""
    if phrases.APPLAUSE.search(words) or re.search(r"\bmy (?!worst|\w+est|brain)", words):
        return False
    return not words or "TIME" in words or bool(phrases.REMARK.search(words) or phrases.CLAIM.fullmatch(words))


def _follows_own_time(words: str) -> bool:
    return not phrases.APPLAUSE.search(words) or bool(phrases.PERSONAL.search(words) or _CHALLENGE.search(words))


def _puzzle_named(day: str, today: date) -> date | None:
    if day == "today" or day.startswith("this "):
        return today
    if day in ("yesterday", "last night"):
        return today - timedelta(days=1)
    if (weekday := read_weekday(day)) is not None:
        return today - timedelta(days=(today.weekday() - weekday) % 7)
    written = read_date(day)
    return written and (written.latest(today) or written.latest(today, swapped=True))
