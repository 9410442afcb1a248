"""The bot on one screen."""

from bot.render.card import Card


def help_page(channel_id: int | None, *, reads_messages: bool, privacy_url: str | None) -> Card:
    if channel_id is None:
        start = "An admin starts the league with `/admin setup`. Then members post their NYT Mini times."
    elif reads_messages:
        start = f"Paste your NYT Mini share in <#{channel_id}>, or just type `0:42` or `dnf`. A ✅ means it is saved."
    else:
        start = "Record your NYT Mini time with `/time`, or post it and pick Apps → Record this time on the message."
    policy = f"\n[Privacy policy]({privacy_url})" if privacy_url else ""
    return Card(
        "fiveby",
        start,
        [
            ("Your times", "`/time` records or corrects one, for any date\n`/undo` removes one"),
            (
                "The league",
                "`/leaderboard` a day, week, month, year or all time\n"
                "`/ratings` everyone's typical time\n"
                "`/stats` your progress and records\n"
                "`/versus` head to head\n"
                "`/puzzles` how hard recent Minis were",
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
                f"Times and your display name are kept, never message text. See `/privacy export` and "
                f"`/privacy forget`.{policy}",
            ),
        ],
        footer="Admins: /admin setup, scan, import, status and more.",
    )
