"""A league's records, and the cheer for a new one."""

from collections.abc import Iterable, Mapping
from datetime import date

from bot.games import Game
from bot.games.units import Unit, format_seconds
from bot.render import words
from bot.render.card import Card
from bot.rules.league_records import CloseFinish, Fastest, Streak
from bot.services.records import Feat, RecordBook

RECORD, BEST = "🏆", "⭐"
EMOJI = {Feat.LEAGUE_RECORD: RECORD, Feat.WEEKDAY_RECORD: RECORD, Feat.PERSONAL_BEST: BEST}
NAMES_SHOWN = 3


def records_page(book: RecordBook) -> Card:
    records, names, unit = book.records, book.names, book.game.unit
    sections: list[tuple[str, Iterable[str]]] = [
        (f"⚡ {unit.top.capitalize()} ever", (_fastest(best, names, unit) for best in records.fastest)),
        (
            f"📅 {unit.top.capitalize()} by weekday",
            (f"{best.puzzle:%a} {_fastest(best, names, unit)}" for best in records.by_weekday),
        ),
        ("🔥 Most days in a row", (_streak(streak, "day", names) for streak in records.streaks)),
        ("👑 Most wins in a row", (_streak(streak, "win", names) for streak in records.win_streaks)),
        ("📸 Closest finishes", (_close_finish(finish, names) for finish in records.closest)),
    ]
    filled = [(heading, text) for heading, lines in sections if (text := "\n".join(lines))]
    return Card(
        words.in_game(book.game, "Records"),
        "" if filled else "Nobody has finished a puzzle yet.",
        filled,
        footer=f"A new record gets a {RECORD}, and a personal best a {BEST}.",
    )


def cheer(feat: Feat, game: Game, puzzle: date) -> str:
    day_class = game.day_class(puzzle)
    texts = {
        Feat.LEAGUE_RECORD: f"The league's {game.unit.top} ever!",
        Feat.WEEKDAY_RECORD: f"The league's {game.unit.top} {puzzle:%A} ever!",
        Feat.PERSONAL_BEST: f"A personal best{f' for a {day_class.name}' if len(day_class.weekdays) == 1 else ''}!",
    }
    return f"{EMOJI[feat]} {texts[feat]}"


def _fastest(best: Fastest, names: Mapping[int, str], unit: Unit) -> str:
    return f"**{unit.show(best.seconds)}** {words.name_of(names, best.member)} · {words.plain_date(best.puzzle)}"


def _streak(streak: Streak, unit: str, names: Mapping[int, str]) -> str:
    end = "still going" if streak.is_running else f"to {words.plain_date(streak.last)}"
    return f"**{words.count(streak.days, unit)}** {words.name_of(names, streak.member)} · {end}"


def _close_finish(finish: CloseFinish, names: Mapping[int, str]) -> str:
    winners, runners_up = (
        words.listed((words.name_of(names, member) for member in group), NAMES_SHOWN)
        for group in (finish.winners, finish.runners_up)
    )
    if finish.margin:
        return f"**By {finish.margin} s** {winners} over {runners_up} · {words.plain_date(finish.puzzle)}"
    return f"**Tied at {format_seconds(finish.seconds)}** {winners} · {words.plain_date(finish.puzzle)}"
