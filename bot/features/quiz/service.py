"""Quizzes: rounds of clues for a channel to guess. Guesses and revealed letters are private to each member."""

import random
import unicodedata
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from datetime import timedelta
from typing import Any

from bot.errors import UserError
from bot.features.own_mini import spoilers
from bot.services.app import App
from bot.services.hooks import Hooks
from models.api.clues import Level, PickClue, Written
from storage import forgotten, leagues, members, quizzes
from storage.database import Reader, Transaction
from storage.leagues import League
from storage.members import Member
from storage.quizzes import Attempt, Quiz

PROTECTED_FOR = timedelta(minutes=2)  # until then, an unsolved quiz cannot be replaced
MAX_GUESSES = 10
ROUND_LENGTH, MAX_ROUND_LENGTH = 5, 20
_SKIPPABLE_AFTER = timedelta(seconds=30)  # until then, Next waits for a solver


@dataclass(frozen=True)
class Player:
    """A member, and where they are asking."""

    server_id: int
    channel_id: int
    discord_id: int
    name: str


@dataclass(frozen=True)
class Results:
    quiz: Quiz
    solvers: list[tuple[str, Attempt]]
    closed: bool
    round_scores: list[tuple[str, int]] = field(default_factory=list)
    server_scores: list[tuple[str, int]] = field(default_factory=list)


@dataclass(frozen=True)
class Started:
    quiz: Quiz
    previous: Results | None


@dataclass(frozen=True)
class Turn:
    """Where one member stands with a quiz."""

    quiz: Quiz
    attempt: Attempt

    @property
    def pattern(self) -> str:
        """The answer with `?` for hidden letters. Everyone's are revealed in the same order, from the first letter."""
        answer = self.quiz.answer
        order = [0, *random.Random(self.quiz.id).sample(range(1, len(answer)), len(answer) - 1)]
        return "".join(letter if at in order[: self.attempt.revealed] else "?" for at, letter in enumerate(answer))

    @property
    def guesses_left(self) -> int:
        return MAX_GUESSES - self.attempt.guesses


async def start(app: App, player: Player, level: Level | None = None, round_length: int = ROUND_LENGTH) -> Started:
    """The first clue of a new round."""
    league = await leagues.of_server(app.db, player.server_id)
    if league:
        await _replaceable(app, app.db, league.id, player.channel_id)
    written = await _draw(app, league, level)
    async with app.db.transaction() as tx:
        league = await leagues.ensure(tx, player.server_id)
        previous = await _replaceable(app, tx, league.id, player.channel_id)  # check again, in case of a race
        return Started(await _add(app, tx, league.id, player.channel_id, written, 1, round_length), previous)


async def advance(app: App, player: Player, quiz_id: int) -> Started | Results:
    """Close a quiz. Then comes the next clue of its round or, after the last, the round's results."""
    quiz = await _closable(app, app.db, player, quiz_id)
    league = await leagues.by_id(app.db, quiz.league_id)
    written = await _draw(app, league, Level(quiz.level)) if quiz.number < quiz.round_length else None
    async with app.db.transaction() as tx:
        await _closable(app, tx, player, quiz_id)  # check again, in case of a race
        await quizzes.end(tx, quiz.id)
        closed = await _results(tx, quiz, closed=True)
        if written is None:
            return closed
        following = await _add(app, tx, quiz.league_id, quiz.channel_id, written, quiz.number + 1, quiz.round_length)
    return Started(following, closed)


async def guess(app: App, player: Player, text: str, quiz_id: int | None = None) -> Turn:
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text))).upper()
    async with _playing(app, player, quiz_id) as turn:
        answer, attempt = turn.quiz.answer, replace(turn.attempt, guesses=turn.attempt.guesses + 1)
        if len(letters) != len(answer):
            raise UserError(f"The answer has {len(answer)} letters, and that has {len(letters)}. It was not counted.")
        if letters == answer:
            turn.attempt = replace(
                attempt, solved_at=app.clock(), place=await quizzes.next_place(turn.tx, turn.quiz.id)
            )
        else:
            turn.attempt = replace(attempt, gave_up=attempt.guesses >= MAX_GUESSES)
    return Turn(turn.quiz, turn.attempt)


async def reveal(app: App, player: Player, quiz_id: int) -> Turn:
    """One more letter, up to half of them."""
    async with _playing(app, player, quiz_id) as turn:
        turn.attempt = replace(turn.attempt, revealed=min(turn.attempt.revealed + 1, len(turn.quiz.answer) // 2))
    return Turn(turn.quiz, turn.attempt)


async def give_up(app: App, player: Player, quiz_id: int) -> Turn:
    async with _playing(app, player, quiz_id) as turn:
        turn.attempt = replace(turn.attempt, gave_up=True)
    return Turn(turn.quiz, turn.attempt)


async def find(app: App, player: Player, quiz_id: int) -> Quiz:
    """A quiz that can still be answered."""
    return await _find_open(app.db, player, quiz_id)


async def results(app: App, player: Player, quiz_id: int) -> Results:
    quiz, closed = await _find(app.db, player, quiz_id)
    return await _results(app.db, quiz, closed=closed)


async def _results(db: Reader, quiz: Quiz, *, closed: bool) -> Results:
    scores = await quizzes.scores(db, quiz.league_id, quiz), await quizzes.scores(db, quiz.league_id)
    return Results(quiz, await quizzes.solvers(db, quiz.id), closed, *scores)


async def _draw(app: App, league: League | None, level: Level | None) -> Written:
    used = (
        await quizzes.answers(app.db, league.id) | await spoilers.answers_to_avoid(app, league)
        if league
        else frozenset()
    )
    written = await app.workers.bank.ask(PickClue(random.getrandbits(32), level, used))
    if written is None:
        raise UserError("The clue bank has no clue of that level that this server has not had.")
    return written


async def _add(
    app: App, tx: Transaction, league_id: int, channel_id: int, written: Written, number: int, round_length: int
) -> Quiz:
    clue = written.clues[0]
    return await quizzes.add(
        tx,
        league_id,
        channel_id,
        answer=written.answer,
        clue=clue.text,
        source=clue.source,
        level=clue.level,
        at=app.clock(),
        number=number,
        round_length=round_length,
    )


@dataclass
class _OpenAttempt:
    tx: Transaction
    quiz: Quiz
    attempt: Attempt


@asynccontextmanager
async def _playing(app: App, player: Player, quiz_id: int | None) -> AsyncIterator[_OpenAttempt]:
    """Yield a member's attempt at an open quiz, and save it when the block ends."""
    async with app.db.transaction() as tx:
        quiz = await _find_open(tx, player, quiz_id)
        forgotten_at = await forgotten.when(tx, quiz.league_id, player.discord_id)
        if forgotten_at and forgotten_at >= quiz.posted_at:  # their attempt went too, and they may know the answer
            raise UserError("You were forgotten while this clue was open, so you can join in from the next one.")
        member = await members.ensure(tx, quiz.league_id, player.discord_id, player.name)
        turn = _OpenAttempt(tx, quiz, await quizzes.attempt(tx, quiz.id, member.id))
        if turn.attempt.solved_at or turn.attempt.gave_up:
            raise UserError(f"You have finished this quiz: the answer is {quiz.answer}. Press Next for another.")
        yield turn
        await quizzes.save_attempt(tx, quiz.id, member.id, turn.attempt)


async def _find(db: Reader, player: Player, quiz_id: int | None) -> tuple[Quiz, bool]:
    """The quiz with this id, else the channel's open one, and whether it is closed."""
    league = await leagues.of_server(db, player.server_id)
    newest = league and await quizzes.newest(db, league.id, player.channel_id)
    if not newest:
        raise UserError("There is no quiz in this channel. Start one with `/quiz`.")
    quiz = newest if quiz_id is None else await quizzes.by_id(db, newest.league_id, quiz_id)
    if quiz is None or quiz.channel_id != player.channel_id:
        raise UserError("That quiz is no longer kept. Start another with `/quiz`.")
    return quiz, quiz.ended or quiz != newest


async def _find_open(db: Reader, player: Player, quiz_id: int | None) -> Quiz:
    quiz, closed = await _find(db, player, quiz_id)
    if closed:
        raise UserError(f"That quiz is over. The answer was {quiz.answer}.")
    return quiz


async def _closable(app: App, db: Reader, player: Player, quiz_id: int) -> Quiz:
    quiz, closed = await _find(db, player, quiz_id)
    if closed:
        raise UserError("The quiz has moved on from that clue. Use the latest one, or start a round with `/quiz`.")
    if wait := await _seconds_protected(app, db, quiz, _SKIPPABLE_AFTER):
        raise UserError(f"Nobody has got this one yet. It can be skipped in {wait} s, or once all who tried give up.")
    return quiz


async def _seconds_protected(app: App, db: Reader, quiz: Quiz, protection: timedelta) -> int:
    wait = quiz.posted_at + protection - app.clock()
    if wait <= timedelta(0) or await quizzes.solvers(db, quiz.id) or await quizzes.has_stumped_everyone(db, quiz.id):
        return 0
    return wait.seconds + 1


async def _replaceable(app: App, db: Reader, league_id: int, channel_id: int) -> Results | None:
    """The results of the quiz that a new one would close, if any. Raises UserError if it is too soon to close it."""
    quiz = await quizzes.newest(db, league_id, channel_id)
    if quiz is None or quiz.ended:
        return None
    if wait := await _seconds_protected(app, db, quiz, PROTECTED_FOR):
        raise UserError(
            f"This channel's quiz is still unsolved: {quiz.clue} ({len(quiz.answer)}). "
            f"Answer it with `/guess`, or start another in {wait} s."
        )
    return await _results(db, quiz, closed=True)


async def _export(app: App, _: League, member: Member) -> dict[str, Any]:
    return {"quizzes": await quizzes.of_member(app.db, member.id)}


HOOKS = Hooks(export=_export)
