"""The bot on one screen."""

from collections.abc import Sequence

from bot.games import MINI, Game
from bot.render.card import Card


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
            f"\nThis league also follows {', '.join(game.name for game in others)}: share those too, or type "
            f"`{others[0].words[0]} 2:41`. Commands take `game:`, and `/leaderboard game:all` ranks across games."
        )
    policy = f"\n[Privacy policy]({privacy_url})" if privacy_url else ""
    return Card(
        "fiveby",
        start,
        [
            (
                "Your times",
                "`/play` today's own Mini, timed by the bot\n"
                "`/time` records or corrects one, for any date\n`/undo` removes one\n"
                "`/unsure` messages that may hold one, but were not counted",
            ),
            (
                "The league",
                "`/leaderboard` a day, week, month, year or all time\n"
                "`/ratings` everyone's typical time\n"
                "`/stats` your progress and records\n"
                "`/versus` head to head\n"
                "`/puzzles` how hard recent puzzles were",
            ),
            (
                "Clues",
                "`/difficulty` rates a clue, `/rate` a whole puzzle\n"
                "`/solve` suggests answers\n"
                "`/clue` writes clues\n"
                "`/quiz` starts a round of them to guess",
            ),
            (
                "Your data",
                f"Times and your display name are kept, never message text or images. See `/privacy export` and "
                f"`/privacy forget`.{policy}",
            ),
        ],
        footer="Admins: /admin setup, games, scan, import, status and more.",
    )
