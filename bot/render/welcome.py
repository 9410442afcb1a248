"""The post that tells a channel how to take part in its new league."""

from bot.render.admin import report_time
from bot.render.card import Card
from bot.services.games import followed
from storage.leagues import League


def welcome_card(league: League, *, reads_messages: bool) -> Card:
    main, *others = followed(league)
    if main.is_own:
        steps = [f"**1.** Solve today's {main.name} with `/play`.", "**2.** The bot times you, and posts your finish."]
    else:
        post = "Paste your share here, or type your time, like `0:42`. A ✅ means it counts."
        steps = [
            f"**1.** Solve [today's {main.name}]({main.url}).",
            f"**2.** {post if reads_messages else 'Record your time with `/time`.'}",
        ]
    steps.append(f"**3.** The results come {report_time(league)}.")
    more = [f"This league also plays {', '.join(game.name for game in others)}."] if others else []
    if not main.is_own:
        more.append("`/play` has a free Mini that is made for this league each day.")
    more.append("`/leaderboard` shows who is ahead, and `/help` all the rest.")
    return Card(
        "👋 Welcome to the league",
        "\n".join([*steps, "", *more]),
        footer="The bot keeps your name and times, never your messages. /privacy shows or deletes them.",
    )
