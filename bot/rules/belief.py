"""How far to believe that one time in a typed message is its author's solve, from the words around it.

A time is sure only on evidence: every other part of the message has to be accounted for, as a claim ("took me"), a
label ("today's mini") or a remark on the solve. Otherwise it is worth a question if it is written like a solve. Words
that show it to be something else, such as a plan or another person's time, only save that question.
"""

import re
from dataclasses import dataclass
from enum import IntEnum

from bot.rules import phrases, remarks
from bot.rules.clauses import without_labels, words_of
from bot.rules.tokens import Form, Token

_LIKELY_NUMBERS = range(10, 400)  # a larger one is more likely the puzzle's number
_EVERYDAY_SECONDS = 240
_HOURS_OF_THE_DAY = re.compile(r"(?:0?[3-9]|[12]\d):\d\d:\d\d")


class Belief(IntEnum):
    NO = 0
    MAYBE = 1
    SURE = 2


@dataclass(frozen=True)
class Setting:
    """A time and the words around it. The first four groups of words are without filler words and labels."""

    time: Token
    lead: str  # what comes before it in its clause
    tail: str  # and after it
    earlier: list[str]  # the clauses before its own
    later: list[str]
    clause: str
    so_far: str  # the message up to the end of its clause
    message: str
    is_question: bool
    is_named: bool  # its clause, or a link, names its game
    is_claimed: bool  # its lead is one such as "took me"

    @property
    def has_plans(self) -> bool:
        return bool(phrases.PLANS.search(self.message))

    @property
    def is_of_solving(self) -> bool:
        return self.is_named or bool(phrases.SOLVING.search(self.message))

    @property
    def is_ambiguous(self) -> bool:
        """Whether it could just as well be a time of day or a plain number."""
        is_duration = self.is_of_solving or bool(phrases.DURATION.search(self.lead))
        return self.time.form is Form.NUMBER or (self.time.form in (Form.CLOCK, Form.ROUND) and not is_duration)


def setting_of(clauses: list[list[Token]], index: int, place: int, *, is_question: bool, is_named: bool) -> Setting:
    """The setting of the time at `place` in clause `index`."""
    tokens, words = clauses[index], [words_of(clause) for clause in clauses]
    time, before = tokens[place], words_of(tokens[:place])
    lead = without_labels(before)
    is_claimed = bool(
        phrases.CLAIM.fullmatch(lead) or (phrases.LABEL.search(before) and phrases.CLAIM_AFTER_LABEL.fullmatch(lead))
    )
    if not is_claimed and remarks.is_opening(lead) and (is_distinctive(time) or phrases.MOOD.search(lead)):
        lead = ""
    return Setting(
        time,
        lead,
        tail=without_labels(words_of(tokens[place + 1 :])),
        earlier=list(filter(None, map(without_labels, words[:index]))),
        later=list(filter(None, map(without_labels, words[index + 1 :]))),
        clause=words[index],
        so_far=" , ".join(words[: index + 1]),
        message=" , ".join(words),
        is_question=is_question,
        is_named=is_named,
        is_claimed=is_claimed and (is_named or lead not in ("is", "was") or is_distinctive(time)),
    )


def belief_in(setting: Setting) -> Belief:
    if _is_something_else(setting):
        return Belief.NO
    if _is_clause_accounted_for(setting) and _is_rest_accounted_for(setting):
        return _with_all_accounted_for(setting)
    return Belief.MAYBE if _is_worth_asking(setting) else Belief.NO


def by_form(time: Token) -> Belief:
    """How likely a time is to be a solve, judged only by how it is written."""
    match time.form:
        case Form.WAIT:
            return Belief.NO
        case Form.STOPWATCH if _HOURS_OF_THE_DAY.fullmatch(time.text):
            return Belief.NO
        case Form.NUMBER:
            return Belief.MAYBE if time.seconds in _LIKELY_NUMBERS and time.text != "100" else Belief.NO
        case Form.ROUND:
            return Belief.MAYBE
        case Form.GAVE_UP if time.text == "give up":
            return Belief.MAYBE
    return Belief.SURE


def is_distinctive(time: Token) -> bool:
    """Whether a time's form is typical of solves. Plans and waits tend to be multiples of five: 6:20, 30 seconds."""
    if time.seconds is None:
        return time.text.startswith("dnf")
    if time.form is Form.STOPWATCH and ":" in time.text:
        return not _HOURS_OF_THE_DAY.fullmatch(time.text)
    if time.form is Form.CLOCK and time.seconds < _EVERYDAY_SECONDS:
        return True
    return time.form in (Form.STOPWATCH, Form.CLOCK) and time.seconds % 5 != 0


def _is_quick(time: Token) -> bool:
    return time.form in (Form.STOPWATCH, Form.CLOCK) and (time.seconds or 0) < _EVERYDAY_SECONDS


def _is_clause_accounted_for(setting: Setting) -> bool:
    if setting.is_question or (setting.lead and not (setting.is_claimed or setting.lead in ("is", "was"))):
        return False
    if not setting.tail:
        return True
    if setting.time.form is Form.WAIT:
        return False
    if setting.time.form is Form.GAVE_UP and not (is_distinctive(setting.time) or setting.is_named):
        return setting.tail.startswith(("on ", "at ")) and remarks.is_about_solving(setting.tail)  # not "coffee"
    return _may_follow(setting.tail, setting)


def _may_follow(words: str, setting: Setting) -> bool:
    """Whether words after a time are accounted for. The more the time looks like a solve, the less they must show."""
    time = setting.time
    is_like_a_solve = is_distinctive(time) or setting.is_named or time.form is Form.STOPWATCH
    is_exact = _is_quick(time) and (time.seconds or 0) % 5 != 0
    return (
        remarks.is_remark(words)
        or (is_like_a_solve and remarks.is_story(words))
        or (is_exact and remarks.is_comment(words))
    )


def _is_rest_accounted_for(setting: Setting) -> bool:
    """Whether the other clauses fit. A time with its game's name is complete, so they may then be on any subject."""
    if setting.is_named:
        is_after_another = any(remarks.is_about_another(each) and "TIME" not in each for each in setting.earlier[-1:])
        return not is_after_another or bool(phrases.PERSONAL.search(setting.clause))
    if phrases.ELSEWHERE.search(setting.message) or (setting.has_plans and not _is_plainly_a_duration(setting)):
        return False

    def fits_before(words: str) -> bool:
        is_own = setting.is_claimed and is_distinctive(setting.time) and phrases.SPEAKER.match(setting.lead)
        return bool(
            is_own or remarks.is_opening(words) or remarks.is_remark(words) or phrases.OTHER_RESULT.search(words)
        )

    def fits_after(words: str) -> bool:
        return bool(setting.is_claimed or _may_follow(words, setting) or phrases.OTHER_RESULT.search(words))

    return all(map(fits_before, setting.earlier)) and all(map(fits_after, setting.later))


def _is_plainly_a_duration(setting: Setting) -> bool:
    return setting.time.form not in (Form.CLOCK, Form.ROUND) or (
        is_distinctive(setting.time) and bool(phrases.WHERE_SOLVED.search(setting.tail))
    )


def _with_all_accounted_for(setting: Setting) -> Belief:
    """Nothing in the message is against the time, so it is left to its form, and to a name or claim that settles it."""
    time = setting.time
    if time.form is Form.WAIT:
        if setting.is_named:
            return Belief.MAYBE if setting.lead else Belief.SURE
        # "took me 3 minutes" and "3 minutes today" may be solves, and "done in 5 minutes" is a promise.
        is_told = re.search("took|solved|did", setting.lead) if setting.lead else "DAY" in setting.clause
        return Belief.MAYBE if is_told and "min" in time.text and not setting.has_plans else Belief.NO
    if setting.is_named:
        return Belief.NO if time.text.isdecimal() and int(time.text) >= _LIKELY_NUMBERS.stop else Belief.SURE
    if setting.is_claimed:
        return Belief.SURE if time.form is Form.ROUND else by_form(time)
    if not is_distinctive(time) and phrases.AGREEING.search(setting.message):
        return min(by_form(time), Belief.MAYBE)
    return by_form(time)


def _is_worth_asking(setting: Setting) -> bool:
    """Whether a time among words that are not accounted for still looks like a solve."""
    time, lead = setting.time, "" if setting.is_claimed else setting.lead
    if time.form in (Form.NUMBER, Form.WAIT) or (lead and time.form is Form.ROUND):
        return False
    if time.form is Form.GAVE_UP and not lead and phrases.CIRCUMSTANCE.match(setting.tail):
        return True
    if time.form is Form.STOPWATCH and by_form(time) and not (lead or setting.tail or setting.earlier):
        return is_distinctive(time) or not phrases.NOT_MINE.search(
            setting.message
        )  # "45s, as expected", and not "45s, hold on"
    if time.form is Form.CLOCK and not setting.is_named:
        if phrases.SCRIPTURE.search(lead) or phrases.PLANS.search(lead):
            return False
        if not (_is_quick(time) or setting.is_claimed or setting.is_of_solving or phrases.MOOD.search(setting.message)):
            return False  # "got here 9:12"
    return is_distinctive(time) or (setting.is_of_solving and not setting.has_plans)


def _is_something_else(setting: Setting) -> bool:
    """Whether the words show that it is a question, a plan, a wish, or the time of another person, day or pastime."""
    lead, tail, after = setting.lead, setting.tail, " , ".join([setting.tail, *setting.later])
    is_offered = setting.is_claimed or (phrases.ROUGH_CLAIM.fullmatch(lead) and _is_quick(setting.time))
    is_praised = phrases.PRAISE.search(setting.message) and not phrases.PERSONAL.search(setting.message)
    return bool(
        (setting.is_question and not (is_distinctive(setting.time) and phrases.CHALLENGE.search(tail)))
        or (not is_offered and (phrases.NOT_MINE.search(lead) or phrases.NOT_A_RESULT.search(lead)))
        or (is_praised and not setting.is_claimed)
        or phrases.NOT_A_RESULT_AFTER.match(after.lstrip())
        or phrases.TAKEN_BACK.search(after)
        or phrases.ELSEWHERE.search(setting.clause)
        or (not setting.is_named and phrases.ELSEWHERE.search(setting.so_far))
    )
