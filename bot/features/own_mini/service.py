"""Each league's own daily Mini: making it ahead of time, perhaps around an admin's word, and knowing which is open."""

import asyncio
import logging
import secrets
from dataclasses import asdict, dataclass, replace
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from bot.errors import UserError
from bot.features.own_mini.packing import crossword_of, pack
from bot.games import FIVEBY, Game
from bot.rules.calendar import closes_at, in_play_until
from bot.rules.dates import parse_coming_date
from bot.rules.zones import writes_day_first
from bot.services import games
from bot.services.app import App, Memo
from bot.services.hooks import Hooks
from bot.services.leagues import find
from bot.services.members import Person, log_action
from bot.tasks import for_each
from models.api import ModelError
from models.api.clues import Level
from models.api.construction import ANSWER_REST_DAYS, SMALL, MakeMini, Past, is_linked, level_of, size_of
from models.api.crossword import Crossword, Entry
from storage import flags, leagues, puzzles, solves, tries
from storage.database import Reader, Transaction
from storage.leagues import League
from storage.members import Member
from storage.puzzles import Puzzle

log = logging.getLogger(__name__)
BY_WEEKDAY = "week"  # given in place of a level, it makes puzzles run from easy to hard through the week
SOLVES_KEPT_FOR = timedelta(days=30)
ONE_OFFS_OPEN_FOR, ONE_OFFS_KEPT_FOR = timedelta(days=1), timedelta(days=7)
LONGEST_IN_PLAY = timedelta(days=2)  # by when a puzzle has closed in every zone
_DAY = timedelta(days=1)
_MADE_AT_ONCE = 16  # enough to keep the constructor busy between commits, and too few to fill its queue
_MAKING = Memo[asyncio.Lock]("making a puzzle")


def game_of(league: League) -> Game:
    return games.in_league(FIVEBY, league)


class Hours(NamedTuple):
    closes_at: datetime  # no solve starts after this
    deadline: datetime  # the end of the overtime


def hours_of(league: League, puzzle: Puzzle) -> Hours:
    if puzzle.one_off:
        close = puzzle.one_off.made_at + ONE_OFFS_OPEN_FOR
        return Hours(close, close + FIVEBY.overtime)
    game = game_of(league)
    return Hours(closes_at(puzzle.day, game), in_play_until(puzzle.day, game))


async def open_day(app: App, db: Reader, league: League) -> date:
    """Today in the league's zone. A puzzle that has closed does not reopen, even if the clock is set back."""
    today = app.today_in(game_of(league))
    return await puzzles.last_opened(db, league.id, today, today + 2 * _DAY) or today


async def of_today(app: App, league: League) -> Puzzle:
    return await _ensure(app, league, await open_day(app, app.db, league))


async def playing(app: App) -> list[League]:
    return [
        league for league in await leagues.on_discord(app.db) if FIVEBY.id in league.games and not league.removed_at
    ]


async def make_ahead(app: App) -> None:
    """Make today's and tomorrow's puzzle for each league that lacks them."""
    made = await puzzles.announced_since(app.db, app.clock().date() - _DAY)
    todays = [(league, app.today_in(game_of(league))) for league in await playing(app)]
    wanted = [*todays, *((league, today + _DAY) for league, today in todays)]
    missing = ((league, day) for league, day in wanted if (league.id, day) not in made)
    await for_each(missing, lambda each: _make(app, *each), at_once=_MADE_AT_ONCE)


async def _ensure(app: App, league: League, day: date) -> Puzzle:
    while (puzzle := await puzzles.get(app.db, league.id, day)) is None:
        league = await find(app, league.server_id)  # with its level as it is now
        await _make(app, league, day)
    return puzzle


def making(app: App, league: League) -> asyncio.Lock:
    """The lock under which a league's puzzles are made one at a time, so that each avoids nearby days' answers."""
    return _MAKING.get_or_make(app, league.id, asyncio.Lock)


async def past_of(app: App, league: League) -> Past:
    flagged = frozenset(each.clue for each in await flags.tally(app.db, league.id))
    return Past(*await puzzles.past(app.db, league.id), flagged)


async def construct(app: App, league: League, day: date, word: str | None = None, clue: str | None = None) -> Crossword:
    """Make a crossword for one day, without storing it."""
    request = MakeMini(
        secrets.randbits(128),
        Level(league.puzzle_level or level_of(day)),
        await puzzles.answers_near(app.db, league.id, day, ANSWER_REST_DAYS),
        await past_of(app, league),
        word,
        clue,
        SMALL if day <= (league.last_small_saturday or date.min) else size_of(day),
        is_linked(day),
    )
    return await app.workers.constructor.ask(request)


async def _make(app: App, league: League, day: date) -> None:
    async with making(app, league):
        if await puzzles.get(app.db, league.id, day):
            return
        puzzle = Puzzle(league.id, day, pack(await construct(app, league, day)))

        async def store(tx: Transaction) -> None:
            now = await leagues.of_server(tx, league.server_id)
            if now and now.puzzle_level == league.puzzle_level:
                await puzzles.add(tx, puzzle)

        await app.db.batched(store)


async def set_level(app: App, server_id: int, actor: Person | None, level: str) -> League:
    """Fix the level, or pass BY_WEEKDAY to let it vary. Unseen puzzles are remade, unless they have a chosen word."""
    if level not in (*Level, BY_WEEKDAY):
        raise UserError(f"The levels are {', '.join(f'`{each}`' for each in Level)} and `{BY_WEEKDAY}`.")
    async with app.db.transaction() as tx:
        before = await leagues.ensure(tx, server_id)
        league = replace(before, puzzle_level=None if level == BY_WEEKDAY else level)
        if league != before:
            await leagues.save_settings(tx, league)
            await puzzles.delete_unopened(tx, league.id, app.today_in(game_of(league)))
            await log_action(app, tx, league, actor, f"set the level of {FIVEBY.name} to {level}")
    return league


async def _expire(app: App, tx: Transaction) -> None:
    """Delete old solves, but not their times, and old one-off puzzles."""
    today = app.clock().date()
    await solves.delete_before(tx, today - SOLVES_KEPT_FOR)
    await puzzles.delete_one_offs_before(tx, app.clock() - ONE_OFFS_KEPT_FOR)
    await tries.delete_before(tx, today - LONGEST_IN_PLAY)


MAX_DAYS_AHEAD = 90
MAX_CLUE_CHARACTERS = 100  # what a form in Discord can show


@dataclass(frozen=True)
class Choice:
    """What the admin is told. It leaves out the rest of the puzzle, since admins play too."""

    day: date
    answer: str | None = None  # None if the word was taken out
    clue: str | None = None
    replaced: str | None = None  # the word that had been chosen for that day


async def choose(
    app: App, league: League, actor: Person | None, word: str | None, clue: str | None, day_text: str | None
) -> Choice:
    """Replace the puzzle of a day, by default tomorrow. Without `word`, the day gets an ordinary puzzle again."""
    if FIVEBY.id not in league.games:
        raise UserError(games.not_followed(FIVEBY))
    if clue is not None and (word is None or len(clue) > MAX_CLUE_CHARACTERS):
        raise UserError(f"A clue needs its word, and may have up to {MAX_CLUE_CHARACTERS} characters.")
    today = await open_day(app, app.db, league)
    day = parse_coming_date(day_text or "tomorrow", today, day_first=writes_day_first(league.timezone))
    if not today <= day <= today + timedelta(days=MAX_DAYS_AHEAD):
        raise UserError(f"Pick a date in the next {MAX_DAYS_AHEAD} days.")
    if word is None:
        async with app.db.transaction() as tx:
            if not (old := await puzzles.get(tx, league.id, day)) or not old.packed.chosen_word:
                raise UserError(f"The puzzle of {day} has no chosen word to take out. Give a word to put one in.")
            await _clear(tx, league, day)
            await log_action(app, tx, league, actor, f"took the chosen word out of the {FIVEBY.name} of {day}")
        return Choice(day)

    async with making(app, league):
        crossword = await construct(app, league, day, word, clue)
        async with app.db.transaction() as tx:
            replaced = await _clear(tx, league, day)
            await puzzles.add(tx, Puzzle(league.id, day, pack(crossword)))
            await log_action(app, tx, league, actor, f"chose a word for the {FIVEBY.name} of {day}")
    chosen = _chosen_entry(crossword)
    return Choice(day, chosen.answer, chosen.clue, replaced)


async def remake_without(app: App, league: League, flagged: str) -> None:
    """Build each unseen puzzle that has a chosen word and a flagged clue again, around the same word."""
    async with making(app, league):
        for old in await puzzles.unopened_with_chosen_word(app.db, league.id, app.today_in(game_of(league)), flagged):
            chosen = _chosen_entry(crossword_of(old))
            try:
                fresh = await construct(
                    app, league, old.day, chosen.answer, None if chosen.clue == flagged else chosen.clue
                )
            except ModelError as error:  # not for the member who flagged it, who must not learn of the word
                log.warning("A coming puzzle keeps a flagged clue, since it could not be made again: %s", error)
                continue
            async with app.db.transaction() as tx:
                if await puzzles.get(tx, league.id, old.day) == old:
                    await puzzles.delete(tx, old.id)
                    await puzzles.add(tx, Puzzle(league.id, old.day, pack(fresh)))


def _chosen_entry(crossword: Crossword) -> Entry:
    return next(each for each in crossword.entries if each.answer == crossword.chosen_word)


async def _clear(tx: Transaction, league: League, day: date) -> str | None:
    """Delete a puzzle that nobody has seen. Returns its chosen word, if it had one."""
    if (old := await puzzles.get(tx, league.id, day)) is None:
        return None
    if old.announced or old.way:
        raise UserError(f"The puzzle of {day} is out already. Pick a later date.")
    await puzzles.delete(tx, old.id)
    return old.packed.chosen_word


async def _export(app: App, _: League, member: Member) -> dict[str, Any]:
    """A puzzle that the member asked for has its clues and answers only if it was their own file."""
    asked_for = [
        {"kind": each.kind, "day": each.day, "crossword": asdict(crossword_of(each)) if each.author_id else None}
        for each in await puzzles.of_owner(app.db, member.id)
    ]
    return {
        "solves": await solves.of_member(app.db, member.id),
        "puzzles_asked_for": asked_for,
        "flagged_clues": [asdict(flag) for flag in await flags.of_member(app.db, member.id)],
    }


async def _forget(_app: App, tx: Transaction, _: League, member: Member) -> None:
    """Leave the work in Discord to the running bot, since the command line can forget a member too."""
    await puzzles.orphan_messages(tx, member.id)
    await puzzles.unsettle_solved_by(tx, member.id)


HOOKS = Hooks(export=_export, forget=_forget, expire=_expire)
