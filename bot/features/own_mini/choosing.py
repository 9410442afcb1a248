"""Which puzzle a member gets from /play or from a Play button."""

from dataclasses import dataclass
from datetime import date

from bot.errors import UserError
from bot.features.own_mini import challenges, forms, one_offs, service, solving
from bot.features.own_mini.packing import crossword_of
from bot.features.own_mini.sheets import Sheet, Way
from bot.rules.calendar import in_play_until
from bot.rules.dates import parse_puzzle_date
from bot.rules.zones import writes_day_first
from bot.services.app import App
from bot.services.members import Person
from models.api.clues import Level
from storage import solves
from storage.leagues import League
from storage.puzzles import Kind, Puzzle


@dataclass(frozen=True)
class Unfinished:
    """The member may finish the puzzle that has just closed, or go on to today's."""

    sheet: Sheet
    today: date


@dataclass(frozen=True)
class Closed:
    """The button was for an earlier day, so it must not start today's clock."""

    day: date
    today: date


async def for_command(
    app: App, league: League, person: Person, day_text: str | None, practice: bool, level: Level | None
) -> Sheet | Unfinished:
    """A level can only be for practice, so it asks for that."""
    if practice or level:
        if day_text:
            raise UserError("Give `date` for an earlier puzzle, or `practice` and `level` for a fresh one.")
        return await for_practice(app, league, person, level)
    today = await service.open_day(app, app.db, league)
    if day_text:
        day_first = writes_day_first(league.timezone)
        day = parse_puzzle_date(day_text, today, service.game_of(league), day_first=day_first)
        if day < today:
            return await for_replay(app, league, person, day)
    elif sheet := await solving.in_overtime(app, league, person):
        return Unfinished(sheet, today)
    return await solving.join(app, league, person, _way(app))


async def for_button(app: App, league: League, person: Person, day: date) -> Sheet | Closed:
    today = app.today_in(service.game_of(league))
    if day >= today:
        return await solving.join(app, league, person, _way(app))
    unfinished = await solving.in_overtime(app, league, person)
    return unfinished if unfinished and unfinished.day == day else Closed(day, today)


async def for_replay(app: App, league: League, person: Person, day: date) -> Sheet:
    """While the puzzle is in overtime, it is only for those who are racing on it."""
    if app.clock() < in_play_until(day, service.game_of(league)):
        if (sheet := await solving.in_overtime(app, league, person)) and sheet.day == day:
            return sheet
        raise UserError("That puzzle has only just closed, and others may be finishing it. Try in ten minutes.")
    begun = [each for each in await _unfinished(app, league, person, Kind.REPLAY) if each.day == day]
    puzzle = begun[0] if begun else await one_offs.replay(app, league, person, day)
    return await solving.enter(app, league, person, puzzle, _way(app))


async def for_practice(app: App, league: League, person: Person, level: Level | None) -> Sheet:
    """A private board is lost when Discord is reloaded, so an unfinished practice puzzle comes back."""
    unfinished = await _unfinished(app, league, person, Kind.PRACTICE)
    begun = [each for each in unfinished if level in (None, each.packed.level)]
    puzzle = begun[0] if begun else await one_offs.practice(app, league, person, level)
    return await solving.enter(app, league, person, puzzle, _way(app))


async def for_challenge(app: App, league: League, person: Person, number: int) -> Sheet:
    puzzle = await challenges.find(app, league, number)
    has_joined = await solves.id_of(app.db, league.id, number, person.discord_id)
    if not has_joined and app.clock() >= service.hours_of(league, puzzle).closes_at:
        raise UserError("That challenge has closed. `/challenge` posts a new one.")
    if _way(app) is Way.DISCORD:
        forms.require_bearable(crossword_of(puzzle))
    return await solving.enter(app, league, person, puzzle, _way(app))


async def _unfinished(app: App, league: League, person: Person, kind: Kind) -> list[Puzzle]:
    """The member's open one-offs of that kind, but for those on a page that has since been switched off."""
    ended = await solves.ended_by(app.db, league.id, person.discord_id)
    return [
        puzzle
        for puzzle in await one_offs.of_member(app, app.db, league, person)
        if puzzle.kind is kind and puzzle.id not in ended and puzzle.way in (None, Way.DISCORD, _way(app))
    ]


def _way(app: App) -> Way:
    return Way.BROWSER if app.settings.fiveby_public_url else Way.DISCORD
