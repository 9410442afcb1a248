"""Telling members how to take part: the welcome in a new league's channel, and /help. Each fits a phone's screen."""

from collections.abc import Mapping, Sequence

from bot.games import Game
from bot.render import phone, words
from bot.render.admin import report_time
from bot.render.card import Card
from bot.services.games import followed
from storage.leagues import League

_FIRST_HEADINGS = ("Your results", "The league")


def help_page(
    channel_id: int | None,
    commands: Sequence[Mapping[str, Sequence[str]]],
    *,
    reads_messages: bool,
    privacy_url: str | None,
    games: Sequence[Game],
) -> Card:
    """`commands` has each feature's entries, by heading. `games` are those followed, the main one first."""
    main, others = games[0], [game for game in games[1:] if not game.is_own]
    if channel_id is None:
        start = "An admin starts the league with `/admin setup`. Then members post their results."
    elif main.is_own:
        start = "Solve the day's puzzle with `/play`. The bot keeps the time."
    elif reads_messages and main.is_scored:
        start = f"Post your {main.name} share in <#{channel_id}>, or type `{_typed(main)}`. A ✅ means it is saved."
    elif reads_messages:
        start = (
            f"Post your {main.name} share or screenshot in <#{channel_id}>, or just type `0:42` or `dnf`. "
            "A ✅ means it is saved."
        )
    else:
        start = (
            f"Record your {main.name} {main.unit.noun} with `/time`, "
            "or post it and pick Apps → Record this time on the message."
        )
    if others:
        start += (
            f"\nShare {words.listed((game.name for game in others), 3)} too, or type `{_typed(others[0])}`. "
            "Commands take `game:`, and `/leaderboard game:all` ranks across games."
        )
    policy = f" [Privacy policy]({privacy_url})" if privacy_url else ""
    return Card(
        "fiveby",
        start,
        [
            *_sections(commands),
            ("Your data", f"Results and your name are kept, never messages or images. See `/privacy`.{policy}"),
        ],
        footer="Admins: type /admin for set-up and more.",
    )


def _typed(game: Game) -> str:
    return f"{game.words[0]} {game.unit.example if game.is_scored else '2:41'}"


def _sections(commands: Sequence[Mapping[str, Sequence[str]]]) -> list[tuple[str, str]]:
    """Entries share a line wherever a phone can show both."""
    sections: dict[str, list[str]] = {heading: [] for heading in _FIRST_HEADINGS}
    for heading, entry in [(name, text) for each in commands for name in each for text in each[name]]:
        lines = sections.setdefault(heading, [])
        for at, line in enumerate(lines):
            if len(f"{line} · {entry}".replace("`", "")) <= phone.COLUMNS:
                lines[at] = f"{line} · {entry}"
                break
        else:
            lines.append(entry)
    return [(heading, "\n".join(lines)) for heading, lines in sections.items() if lines]


def welcome_card(league: League, *, reads_messages: bool) -> Card:
    main, *others = followed(league)
    if main.is_own:
        steps = [
            f"**1.** Solve today's {main.name} with `/play`.",
            "**2.** The bot times you, and puts you on the scoreboard.",
        ]
    else:
        noun, example = main.unit.noun, _typed(main) if main.is_scored else main.unit.example
        post = f"Paste your share here, or type your {noun}, like `{example}`. A ✅ means it counts."
        steps = [
            f"**1.** Solve [today's {main.name}]({main.url}).",
            f"**2.** {post if reads_messages else f'Record your {noun} with `/time`.'}",
        ]
    steps.append(f"**3.** The results come {report_time(league)}.")
    more = [f"This league also plays {', '.join(game.name for game in others)}."] if others else []
    if not main.is_own:
        more.append("`/play` has a free Mini that is made for this league each day.")
    more.append("`/leaderboard` shows who is ahead, and `/help` all the rest.")
    return Card(
        "👋 Welcome to the league",
        "\n".join([*steps, "", *more]),
        footer="The bot keeps your name and results, never your messages. /privacy shows or deletes them.",
    )
