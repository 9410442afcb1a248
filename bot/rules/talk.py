"""Finding the author's own solve times in a typed message, such as "ugh, 1:12 today".

This works out which game and which day each time is for, and picks one for each game. `belief.py` judges whether a time
is the author's solve at all.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from bot.games import GAMES, Game
from bot.rules import phrases
from bot.rules.belief import Belief, Setting, belief_in, by_form, is_distinctive, setting_of
from bot.rules.calendar import open_puzzle
from bot.rules.clauses import Clause, clauses_in, words_of
from bot.rules.dates import read_date, read_weekday
from bot.rules.habits import fits_game
from bot.rules.tokens import Form, Token, time_alone
from bot.rules.urls import LINK, NO_LINKS, Links, links_in

SHORT_REMARK = 200  # characters, without links; a time in a longer message is never sure
LONGEST_TALK = 500  # characters; a longer message is not searched for times
_LONGEST_MESSAGE = 4000
_MOST_TIMES = 20  # only so many are judged, since judging each reads the whole message

_POSSESSIVE = re.compile(r"\b(?!today|it\b|that|here|there|let|what)\w+['’]s (?:time|score|result|mini|solve)")


@dataclass(frozen=True)
class Occasion:
    """When and where a message was sent."""

    at: datetime
    main: Game  # the game of a time that names none
    timezone: str | None = None  # the league's
    after_other_game: bool = False  # its author's last word, just before, was about another game
    followed: Collection[str] = ()  # the ids of the league's games

    def game_for(self, time: Token) -> tuple[Game, Belief]:
        """The game of a time that names none. If the main game takes no typed times, it is another that could."""
        if self.main.takes_typed_times:
            return self.main, Belief.SURE
        timed = [game for game in GAMES.values() if game.id in self.followed and game.takes_typed_times]
        if not timed:
            return self.main, Belief.NO if self.main.is_scored else Belief.SURE
        if time.seconds is None:
            return timed[0], Belief.NO if self.main.is_scored else Belief.MAYBE
        fitting = [game for game in timed if fits_game(time.seconds, game, is_ambiguous=False)] or timed
        return fitting[0], Belief.SURE if len(fitting) == 1 else Belief.MAYBE


class Said(NamedTuple):
    """A time or score found in typed text or in a screenshot, before it is checked against the game's limits."""

    game: Game
    seconds: int | None  # None for giving up
    puzzle: date | None  # None for the open one
    is_sure: bool
    is_ambiguous: bool = False  # it could also be read as a time of day or a plain number


class _Mention(NamedTuple):
    belief: Belief
    time: Token
    game: Game
    puzzle: date | None = None
    is_named: bool = False
    is_ambiguous: bool = False


def times_said(text: str, occasion: Occasion, *, lenient: bool = False) -> list[Said]:
    """At most one time for each game, from text in lower case. `lenient` takes the likeliest, however unlikely."""
    if (time := time_alone(text)) and time.form is not Form.GAVE_UP:
        game, belief = occasion.game_for(time)
        game, belief = game.in_zone(occasion.timezone), min(belief, by_form(time))
        mentions = [_Mention(belief, time, game, is_ambiguous=time.form is Form.CLOCK)]
    else:
        links, text = links_in(text), LINK.sub(",", text)
        if len(text) > (_LONGEST_MESSAGE if lenient else LONGEST_TALK):
            return []
        mentions = _Talk(clauses_in(text), links, occasion).mentions()
    mentions = [mention for mention in mentions if not mention.game.is_scored]
    believed = [mention for mention in mentions if mention.belief]
    if lenient and not believed:
        believed = sorted(mentions, key=lambda mention: by_form(mention.time), reverse=True)[:1]
    return _best_for_each_game(believed, is_short=len(text) <= SHORT_REMARK)


def named_times(text: str, occasion: Occasion, shared: Collection[int | None]) -> list[Said]:
    """The times typed beside a share. Each must have its game's name. `shared` has the shares' own times."""
    text = LINK.sub(",", text)
    if len(text) > LONGEST_TALK:
        return []
    clauses = [clause._replace(tokens=_without_shared(clause.tokens, shared)) for clause in clauses_in(text)]
    mentions = _Talk(clauses, NO_LINKS, occasion).mentions()
    named = [mention for mention in mentions if mention.belief and mention.is_named]
    return _best_for_each_game(named, is_short=len(text) <= SHORT_REMARK)


def with_caption(said: Said, text: str, at: datetime) -> Said:
    """Adjust a screenshot's time by the words sent with it, which may name another day or another person."""
    clauses = clauses_in(LINK.sub(",", text)[:LONGEST_TALK])
    tokens = [token for clause in clauses for token in (*_without_comparisons(clause.tokens), Token(","))]
    words, today = words_of(tokens), open_puzzle(at, said.game)
    days = {puzzle_of_day(token.text, today) for token in tokens if token.word == "DAY"}
    if said.puzzle is None and days and today not in days:
        said = said._replace(puzzle=max(filter(None, days), default=None), is_sure=False)
    is_anothers = phrases.ANOTHERS.search(words) or _POSSESSIVE.search(text)
    return said._replace(is_sure=False) if is_anothers or phrases.ELSEWHERE.search(words) else said


def _best_for_each_game(mentions: list[_Mention], *, is_short: bool) -> list[Said]:
    said = []
    for game in dict.fromkeys(mention.game.id for mention in mentions):
        rivals = [mention for mention in mentions if mention.game.id == game]
        best = max(rivals, key=_rank)
        is_alone = all(_rank(other) < _rank(best) or other.time.seconds == best.time.seconds for other in rivals)
        is_sure = best.belief is Belief.SURE and is_alone and is_short
        said.append(Said(best.game, best.time.seconds, best.puzzle, is_sure, best.is_ambiguous))
    return said


def _rank(mention: _Mention) -> tuple[bool, Belief]:
    return mention.puzzle is None, mention.belief


def _without_shared(tokens: list[Token], shared: Collection[int | None]) -> list[Token]:
    """Leave out a share's own time. One straight after a game's name was typed, even if it is the same."""
    pairs = pairwise([Token(","), *tokens])
    return [token for before, token in pairs if before.game or not (token.form and token.seconds in shared)]


def _without_comparisons(tokens: list[Token]) -> list[Token]:
    words, kept = words_of(tokens), list(tokens)
    for match in reversed(list(phrases.COMPARISON.finditer(words))):
        start = words.count(" ", 0, match.start())
        kept[start : start + len(match[0].split())] = [Token("though")]
    return kept


class _Talk:
    """One message's clauses, each of which is judged in the light of the others."""

    def __init__(self, clauses: list[Clause], links: Links, occasion: Occasion) -> None:
        self._clauses = [clause._replace(tokens=_without_comparisons(clause.tokens)) for clause in clauses]
        self._links, self._occasion = links, occasion
        self._is_muddled = any(len({token.game for token in clause.tokens} - {None}) > 1 for clause in self._clauses)

    def mentions(self) -> list[_Mention]:
        places = [
            (index, place)
            for index, clause in enumerate(self._clauses)
            for place, token in enumerate(clause.tokens)
            if token.form
        ]
        return [self._mention(*each) for each in places[:_MOST_TIMES]]

    def _mention(self, index: int, place: int) -> _Mention:
        clause, all_tokens = self._clauses[index], [each.tokens for each in self._clauses]
        named = next((token.game for token in clause.tokens if token.game), self._links.game)
        setting = setting_of(all_tokens, index, place, is_question=clause.is_question, is_named=bool(named))
        game, game_belief = (named, Belief.SURE) if named else self._game_implied(index, setting.time)
        game = game.in_zone(self._occasion.timezone)
        puzzle, day_belief = self._puzzle(index, setting, game)
        belief = min(belief_in(setting), game_belief, day_belief, Belief.MAYBE if self._is_muddled else Belief.SURE)
        return _Mention(belief, setting.time, game, puzzle, bool(named), setting.is_ambiguous)

    def _asides(self, clauses: list[Clause]) -> list[Token]:
        """The tokens of those clauses that have no time in them."""
        return [token for clause in clauses if not any(each.form for each in clause.tokens) for token in clause.tokens]

    def _game_implied(self, index: int, time: Token) -> tuple[Game, Belief]:
        """The game of a time whose clause names none.

        In "the midi was hard, 4:12" the time is taken as the Midi's, and in "0:42, now for the midi" it is not.
        """
        main, belief = self._occasion.game_for(time)
        if self._links.has_others:
            return main, Belief.NO
        earlier = [token.game for token in self._asides(self._clauses[:index]) if token.game]
        later = [token.game for token in self._asides(self._clauses[index + 1 :]) if token.game]
        # Any game can be given up, whereas a time is no result in most of them.
        may_be_the_last_game = time.form is Form.GAVE_UP and self._occasion.after_other_game
        is_in_doubt = (
            may_be_the_last_game or self._links.is_vague or any(each.id != main.id for each in earlier + later)
        )
        if earlier and earlier[-1].id != main.id:
            return earlier[-1], Belief.MAYBE
        return main, min(Belief.MAYBE if is_in_doubt else Belief.SURE, belief)

    def _puzzle(self, index: int, setting: Setting, game: Game) -> tuple[date | None, Belief]:
        """The puzzle that a time is for (None for the open one), and how sure that is."""
        own = [token.text for token in self._clauses[index].tokens if token.word == "DAY"]
        # In "wordle 4/6" the score is written like a date.
        before = [each for each in self._clauses[:index] if not phrases.ANOTHER_PUZZLE.search(words_of(each.tokens))]
        earlier = [token.text for token in self._asides(before) if token.word == "DAY"]
        linked = [self._links.day] if self._links.day and self._links.game and game.id == self._links.game.id else []
        today = open_puzzle(self._occasion.at, game)
        puzzles = {day: puzzle_of_day(day, today) for day in linked or own or earlier[-1:]}
        day, puzzle = next(iter(puzzles.items()), ("", today))
        if puzzle is None:
            return None, Belief.NO
        if puzzle == today:
            return None, Belief.SURE if set(puzzles.values()) <= {today} else Belief.MAYBE
        if linked:
            return puzzle, Belief.SURE
        # In the evening, when tomorrow's puzzle is open already, "yesterday" can mean either of two.
        if own == [day] and day == "yesterday" and today == self._occasion.at.astimezone(game.zone).date():
            return puzzle, Belief.SURE
        return puzzle, Belief.MAYBE if is_distinctive(setting.time) or setting.is_of_solving else Belief.NO


def puzzle_of_day(day: str, today: date) -> date | None:
    if day == "today" or day.startswith("this "):
        return today
    if day in ("yesterday", "last night"):
        return today - timedelta(days=1)
    if (weekday := read_weekday(day)) is not None:
        return today - timedelta(days=(today.weekday() - weekday) % 7)
    written = read_date(day)
    return written and (written.latest(today) or written.latest(today, swapped=True))
