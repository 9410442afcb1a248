"""The daily reminder, and what a member is told about its pings."""

from zoneinfo import ZoneInfo

from bot.features.reminder.service import LATELY, Reminder
from bot.render import words
from bot.render.card import Card, escape
from storage.leagues import League

NAMES_SHOWN = 20


def reminder_card(reminder: Reminder, league: League) -> Card:
    game, closes = reminder.game, reminder.closes_at.astimezone(ZoneInfo(league.timezone))
    play = f"[Play the {game.name}]({game.url})" if game.url else f"Play {game.name} with `/play`"
    names = words.listed((words.name(each.name) for each in reminder.waiting), NAMES_SHOWN)
    return Card(
        f"Reminder · {game.name} · {words.day(reminder.puzzle)}",
        f"{play}. The race ends at {closes:%H:%M %Z} on {closes:%A}.\n{_turnout(reminder.played)}",
        [("Still to play", names)] if names else [],
        footer="Only those who ask are pinged.",
    )


def _turnout(played: int) -> str:
    return f"{played:,} {'has' if played == 1 else 'have'} played so far." if played else "Nobody has played yet."


def ping_set(league: League, wanted: bool) -> str:
    if not wanted:
        return "The reminder will not ping you."
    if league.reminder_time is None:
        return "This league's reminder is off. You will be pinged if an admin switches it on with `/admin options`."
    return (
        f"You will be pinged at {league.reminder_time:%H:%M}, {escape(league.timezone)} time, if you have not played. "
        f"After {LATELY.days} days away the pings stop, until you play again."
    )
