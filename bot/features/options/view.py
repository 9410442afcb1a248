"""The state of the switches, in words."""

from bot.render import words
from bot.render.card import escape
from storage.leagues import League


def options(league: League) -> str:
    recaps, clue, images = ("on" if flag else "off" for flag in (league.recaps, league.daily_clue, league.screenshots))
    at = league.reminder_time
    reminder = f"**on**, at {at:%H:%M}, {escape(league.timezone)} time" if at else "**off**"
    role = f"<@&{league.winner_role}>" if league.winner_role else "**off**"
    return (
        f"Weekly and monthly recaps are **{recaps}**. The clue of the day is **{clue}**. Screenshots are **{images}**. "
        f"The daily reminder is {reminder}. The winner's role is {role}."
    )


def unchecked_role(role_id: int, hidden_channels: int) -> str:
    return (
        f"The bot cannot see {words.count(hidden_channels, 'channel')}, so it cannot tell what <@&{role_id}> may do "
        "there. Anyone can claim a fast time: confirm only if the role opens or moderates none of them."
    )
