"""The daily reminder: switching it on, when it is due, and whom it names and pings."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import date, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from bot.errors import UserError
from bot.games import Game
from bot.rules.calendar import closes_at, open_puzzle
from bot.rules.schedule import last_daily_slot, parse_time_of_day
from bot.services import games
from bot.services.app import App
from bot.services.hooks import Hooks
from bot.services.members import Person, enrol, log_action
from storage import leagues, members, reminders, reports
from storage.leagues import League
from storage.members import Member
from storage.reminders import Regular

USUAL_TIME = time(12)
MOST_PINGS = 400
LATELY = timedelta(days=14)  # someone who has not played for longer is neither named nor pinged
_HABIT = 1 / 3  # a game that someone plays less often than this share of their favourite was only tried
_TOO_LATE = timedelta(hours=2)  # a reminder delayed this long by downtime is dropped, so nobody is pinged at night


@dataclass(frozen=True)
class OpenPuzzle:
    game: Game
    puzzle: date
    waiting: list[Regular]
    played: int


@dataclass(frozen=True)
class Reminder:
    day: date  # of the main game's puzzle
    puzzles: list[OpenPuzzle]  # those that someone is waited for in, the busiest first
    pings: list[int]


async def switch(app: App, server_id: int, actor: Person | None, on: bool | None, at: str | None) -> League:
    """Switch the reminder on or off. Giving a time switches it on."""
    chosen = parse_time_of_day(at) if at else None
    if at and chosen is None:
        raise UserError("That is not a time of day. Write it like `17:30` or `5pm`.")
    if at and on is False:
        raise UserError("A reminder that is off has no time. Give one of the two.")
    async with app.db.transaction() as tx:
        before = await leagues.ensure(tx, server_id)
        kept = None if on is False else before.reminder_time
        league = replace(before, reminder_time=chosen or kept or (USUAL_TIME if on else None))
        if league != before:
            await leagues.save_settings(tx, league)
            state = f"on, at {league.reminder_time:%H:%M}" if league.reminder_time else "off"
            await log_action(app, tx, league, actor, f"switched the daily reminder {state}")
    return league


async def set_ping(app: App, league: League, person: Person, wanted: bool) -> None:
    async with app.db.transaction() as tx:
        if wanted:
            await reminders.set_ping(tx, (await enrol(tx, league, person)).id, app.clock())
        elif member := await members.by_discord_id(tx, league.id, person.discord_id):
            await reminders.set_ping(tx, member.id, None)


async def due(app: App) -> list[tuple[League, date]]:
    """The leagues whose time has just come, each with its open puzzle. No puzzle gets two reminders."""
    now, settled, found = app.clock(), await reports.settled(app.db), []
    for league in await leagues.every(app.db):
        if league.reminder_time and league.channel_id and not league.removed_at:
            slot, game = (
                last_daily_slot(now, league.reminder_time, ZoneInfo(league.timezone)),
                games.main(league),
            )
            puzzle = open_puzzle(slot, game)
            is_timely = now < min(slot + _TOO_LATE, closes_at(puzzle, game))
            if is_timely and settled[league.id].get(_key(league), date.min) < puzzle:
                found.append((league, puzzle))
    return found


async def compose(app: App, league: League, day: date) -> Reminder | None:
    """What the reminder says. None if every regular has played, or if the league has gone quiet.

    A newly set up league has no regulars yet, and gets the reminder anyway.
    """
    followed, since = games.followed(league), app.clock() - LATELY
    days = [day, *map(app.today_in, followed[1:])]
    players = [
        await reminders.regulars(app.db, league.id, game.id, puzzle - LATELY, puzzle)
        for game, puzzle in zip(followed, days, strict=True)
    ]
    most_played = Counter[int]()
    for of_game in players:
        most_played |= Counter({each.discord_id: each.played for each in of_game})
    puzzles = [
        OpenPuzzle(
            game,
            puzzle,
            [each for each in of_game if _is_awaited(each, most_played[each.discord_id])],
            sum(each.has_played for each in of_game),
        )
        for game, puzzle, of_game in zip(followed, days, players, strict=True)
    ]
    newcomers = [
        each for each in await reminders.asked_for_pings(app.db, league.id, since) if each.discord_id not in most_played
    ]
    awaited = sorted((each for each in puzzles if each.waiting), key=lambda each: -len(each.waiting) - each.played)
    is_new = not most_played and league.set_up_at and league.set_up_at > since
    if not (awaited or newcomers or is_new):
        return None
    to_ping = [*(each for puzzle in awaited for each in puzzle.waiting if each.wants_ping), *newcomers]
    return Reminder(day, awaited or puzzles, [*dict.fromkeys(each.discord_id for each in to_ping)][:MOST_PINGS])


def _is_awaited(regular: Regular, most_played: int) -> bool:
    """Someone whose results are reported only the next day may well have played already."""
    return not (regular.has_played or regular.is_reported_later) and regular.played >= _HABIT * most_played


async def mark_posted(app: App, league: League, puzzle: date) -> None:
    await app.db.batched(lambda tx: reports.settle(tx, league.id, _key(league), puzzle))


def _key(league: League) -> str:
    return f"reminder {league.main_game}"


async def _export(app: App, _: League, member: Member) -> dict[str, Any]:
    return {"asked_for_pings_at": await reminders.ping_asked_at(app.db, member.id)}


HOOKS = Hooks(export=_export)
