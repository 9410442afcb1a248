"""Building one of a league's coming puzzles around a word that an admin chose, such as a name or an in-joke."""

from dataclasses import dataclass
from datetime import date, timedelta

from bot.errors import UserError
from bot.games import FIVEBY
from bot.rules.dates import parse_coming_date
from bot.rules.zones import writes_day_first
from bot.services import games, puzzles
from bot.services.app import App
from bot.services.members import Person, log_action
from storage import puzzles as stored
from storage.database import Transaction
from storage.leagues import League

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
    today = await puzzles.open_day(app, app.db, league)
    day = parse_coming_date(day_text or "tomorrow", today, day_first=writes_day_first(league.timezone))
    if not today <= day <= today + timedelta(days=MAX_DAYS_AHEAD):
        raise UserError(f"Pick a date in the next {MAX_DAYS_AHEAD} days.")
    if word is None:
        async with app.db.transaction() as tx:
            if not (old := await stored.get(tx, league.id, day)) or not old.chosen_word:
                raise UserError(f"The puzzle of {day} has no chosen word to take out. Give a word to put one in.")
            await _clear(tx, league, day)
            await log_action(app, tx, league, actor, f"took the chosen word out of the {FIVEBY.name} of {day}")
        return Choice(day)

    async with puzzles.making(app, league):
        puzzle = await puzzles.construct(app, league, day, word, clue)
        async with app.db.transaction() as tx:
            replaced = await _clear(tx, league, day)
            await stored.add(tx, puzzle)
            await log_action(app, tx, league, actor, f"chose a word for the {FIVEBY.name} of {day}")
    chosen = next(each for each in puzzle.words if each.answer == puzzle.chosen_word)
    return Choice(day, chosen.answer, chosen.clue, replaced)


async def _clear(tx: Transaction, league: League, day: date) -> str | None:
    """Delete a puzzle that nobody has seen. Returns its chosen word, if it had one."""
    if (old := await stored.get(tx, league.id, day)) is None:
        return None
    if old.announced or old.way:
        raise UserError(f"The puzzle of {day} is out already. Pick a later date.")
    await stored.delete(tx, old.id)
    return old.chosen_word
