"""A simulated league for `fiveby demo`, whose members post the same kinds of message as real ones."""

from datetime import date, timedelta

from bot.games import MINI
from bot.games.units import format_seconds
from bot.rules.calendar import opens_at
from bot.rules.posts import Message
from bot.services import leagues, recording
from bot.services.app import App
from bot.services.members import Person
from models.api import OnProgress, Progress
from models.api.skill import DNF, Simulate
from storage.leagues import League

NAMES = ("Wren", "Heron", "Finch", "Kestrel", "Plover", "Tern", "Ibis", "Lark")
DAYS = 120
_SERVER = _CHANNEL = 1
_FORMS = (
    "https://www.nytimes.com/shared/v2/mini-xwd.html?d={puzzle}&t={seconds}",
    "I solved the {puzzle:%m/%d/%Y} New York Times Mini Crossword in {time}!",
    "{time}",
    "mini ||{time}||",
)


def share(form: int, puzzle: date, seconds: int) -> str:
    if seconds == DNF:
        return "dnf"
    return _FORMS[form % len(_FORMS)].format(puzzle=puzzle, seconds=seconds, time=format_seconds(seconds))


async def play(app: App, seed: int, on_progress: OnProgress) -> League:
    """Fill a new league with times up to the last closed puzzle, by way of the real parser and storage."""
    league = await leagues.set_up(app, _SERVER, None, _CHANNEL, None, None)
    history = await app.workers.ratings.ask(Simulate(len(NAMES), DAYS, app.today - timedelta(days=1), seed))
    for number, (member, day, seconds) in enumerate(zip(history.members, history.days, history.seconds, strict=True)):
        on_progress(Progress("Reading messages", number, len(history.days)))
        puzzle, author = date.fromordinal(day), Person(member + 1, NAMES[member])
        posted_at = opens_at(puzzle, MINI) + timedelta(hours=10 + member)
        message = Message(number + 1, _CHANNEL, share(member, puzzle, seconds), posted_at)
        await recording.record_message(app, league, author, message)
    return await leagues.find(app, _SERVER)
