"""The reply to /help, which fits one phone screen."""

from collections.abc import Sequence

from bot.games import MINI, Game
from bot.render import words
from bot.render.card import Card

# Two to a line, and each line within the 42 characters that a phone shows.
_COMMANDS = {
    "Your times": (
        "`/play` our own Mini · `/time` add or fix one",
        "`/undo` remove one · `/unsure` missed ones",
        "`/remind` get pinged if you have not played",
    ),
    "The league": (
        "`/leaderboard` who is fastest · `/records`",
        "`/stats` your story · `/versus` head to head",
        "`/ratings` who is best · `/puzzles` hard days",
        "`/report` a day · `/recap` a week or month",
        "`/year` the year in review, as a picture",
    ),
    "Clues": (
        "`/quiz` guess some · `/clue` write some",
        "`/solve` get answers · `/difficulty` rate one",
        "`/rate` rate a whole puzzle",
    ),
}


def help_page(
    channel_id: int | None, *, reads_messages: bool, privacy_url: str | None, games: Sequence[Game] = (MINI,)
) -> Card:
    """`games` are those followed, the main one first."""
    main, others = games[0], [game for game in games[1:] if not game.is_own]
    if channel_id is None:
        start = "An admin starts the league with `/admin setup`. Then members post their times."
    elif main.is_own:
        start = "Solve the day's puzzle with `/play`. The bot keeps the time."
    elif reads_messages:
        start = (
            f"Post your {main.name} share or screenshot in <#{channel_id}>, or just type `0:42` or `dnf`. "
            "A ✅ means it is saved."
        )
    else:
        start = (
            f"Record your {main.name} time with `/time`, or post it and pick Apps → Record this time on the message."
        )
    if others:
        start += (
            f"\nShare {words.listed((game.name for game in others), 3)} too, or type `{others[0].words[0]} 2:41`. "
            "Commands take `game:`, and `/leaderboard game:all` ranks across games."
        )
    policy = f" [Privacy policy]({privacy_url})" if privacy_url else ""
    return Card(
        "fiveby",
        start,
        [
            *((heading, "\n".join(lines)) for heading, lines in _COMMANDS.items()),
            ("Your data", f"Times and your name are kept, never messages or images. See `/privacy`.{policy}"),
        ],
        footer="Admins: type /admin for set-up and more.",
    )
