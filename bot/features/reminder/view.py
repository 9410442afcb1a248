"""The daily reminder, and what a member is told about its pings."""

from zoneinfo import ZoneInfo

from bot.features.reminder.service import LATELY, OpenPuzzle, Reminder
from bot.render import phone, words
from bot.render.card import Card, escape
from bot.rules.calendar import closes_at
from storage.leagues import League

_LINES_OF_NAMES = 4


def reminder_card(reminder: Reminder, league: League) -> Card:
    footer = "Only those who ask are pinged."
    if len(league.games) > 1:
        room = min(_LINES_OF_NAMES, phone.lines_for_each(len(reminder.puzzles)))
        of_games = [(each.game, [phone.linked(each.game), *_names(each, room)]) for each in reminder.puzzles]
        return Card(
            f"Reminder · still to play · {reminder.day:%a} {words.day_and_month(reminder.day)}",
            phone.blocks(of_games, "Also"),
            footer=footer,
        )
    (only,) = reminder.puzzles
    game, closes = only.game, closes_at(only.puzzle, only.game).astimezone(ZoneInfo(league.timezone))
    play = f"[Play the {game.name}]({game.url})" if game.url else f"Play {game.name} with `/play`"
    return Card(
        f"Reminder · {game.name} · {words.day(only.puzzle)}",
        f"{play}. The race ends at {closes:%H:%M %Z} on {closes:%A}.\n{_turnout(only.played)}",
        [("Still to play", "\n".join(_names(only, _LINES_OF_NAMES)))] if only.waiting else [],
        footer=footer,
    )


def _names(open_puzzle: OpenPuzzle, most_lines: int) -> list[str]:
    waiting = open_puzzle.waiting
    return phone.packed(((", ", phone.short_name(each.name)) for each in waiting), len(waiting), most_lines)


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
