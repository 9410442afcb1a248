"""Storing a summary's results. Each is a claim that any word from the member or an admin overrides."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, datetime, timedelta

from bot.features.wordle_app import rules
from bot.games import Game
from bot.games.wordle import WORDLE
from bot.rules.calendar import closes_at
from bot.rules.posts import Message
from bot.services import games, members, results
from bot.services.app import App
from bot.services.hooks import Hooks
from bot.services.members import Person
from bot.services.recording import Counted, Outcome
from bot.services.results import Withdrawal
from storage import claims, posts, times
from storage import members as stored_members
from storage.claims import Claim
from storage.database import Transaction
from storage.leagues import League
from storage.posts import Post
from storage.times import Key

LONGEST_WAIT = timedelta(hours=12)  # for a summary, from its puzzle's close; by noon someone has opened the next one
_LATELY = timedelta(days=7)  # a league with no summary for this long is taken to have stopped using the app
_NOT_THEIR_OWN_RESULT = ("admin", "removal", "import", "summary", "undo")


async def known_people(app: App, league: League) -> list[Person]:
    """The league's members who are on Discord, by the names that they last had."""
    found = (await stored_members.of_league(app.db, league.id)).values()
    return [Person(each.discord_id, each.name, name_is_current=False) for each in found if each.discord_id]


async def record_summary(
    app: App, league: League, message: Message, players: Sequence[tuple[Person, int | None]]
) -> list[Outcome]:
    """Reading the same summary again changes nothing."""
    game, named = games.in_league(WORDLE, league), Counter(person.discord_id for person, _ in players)

    async def store(tx: Transaction) -> list[Outcome]:
        by_member = {
            (await members.enrol(tx, league, person)).id: result
            for person, result in players
            if named[person.discord_id] == 1 and await _may_record(tx, league, person, message)
        }
        puzzle = await _puzzle(tx, league, game, message, by_member)
        outcomes = [
            await _record(app, tx, league, Key(member_id, game.id, puzzle), result, message)
            for member_id, result in by_member.items()
        ]
        return [each for each in outcomes if each]

    return await app.db.batched(store)


async def _may_record(tx: Transaction, league: League, person: Person, message: Message) -> bool:
    """A member who asked to be forgotten is left out until they come back by recording a result themselves."""
    context = await posts.context(tx, league.id, person.discord_id, message.id)
    if context is None or WORDLE.id not in context.games:
        return False
    if context.forgotten_at is None:
        return True
    if context.member is None or message.created_at <= context.forgotten_at:
        return False
    return any(
        claim.source not in _NOT_THEIR_OWN_RESULT and claim.at <= message.created_at
        for _, claim in await claims.of_member(tx, context.member.id)
    )


async def _puzzle(
    tx: Transaction, league: League, game: Game, message: Message, by_member: dict[int, int | None]
) -> date:
    stored = {}
    for puzzle in rules.possible_puzzles(message.created_at, game):
        keys = [Key(member_id, game.id, puzzle) for member_id in by_member]
        claimed = (await claims.on_each(tx, keys)).values()
        if any(claim.message_id == message.id for each in claimed for claim in each):
            return puzzle
        stored[puzzle] = [time for key in keys if (time := await times.get(tx, league.id, key))]
    return rules.puzzle_of(by_member, message.created_at, stored, game)


async def _record(
    app: App, tx: Transaction, league: League, key: Key, result: int | None, message: Message
) -> Counted | None:
    earlier = [each for each in await claims.on(tx, key) if each.message_id == message.id and not each.withdrawn_at]
    if is_new := all(each.seconds != result for each in earlier):
        # The app lists only those who played on the day, so the result is on time whenever the summary comes.
        claim = Claim("summary", result, message.created_at, late=False, message_id=message.id)
        await results.change(app, tx, league, key, claim, Withdrawal(message.id, message.written_at))
    time = await times.get(tx, league.id, key)
    if time is None or time.seconds != result:
        return None
    post = Post(message.id, message.channel_id, key.member_id, key.puzzle, result, True, message.written_at, key.game)
    return Counted(time, post, is_new=is_new and time.message_id == message.id)


async def _awaited_until(app: App, league: League, game: Game, puzzle: date) -> datetime | None:
    """A summary is posted only when a member opens the next puzzle, which may be hours after the close."""
    if game.id != WORDLE.id:
        return None
    latest = await claims.latest_puzzle(app.db, league.id, game.id, "summary", puzzle - _LATELY, puzzle)
    return closes_at(puzzle, game) + LONGEST_WAIT if latest and latest < puzzle else None


HOOKS = Hooks(awaited_until=_awaited_until)
