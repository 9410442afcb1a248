"""The replies to /ratings, /stats, /versus and /puzzles."""

from functools import partial

from bot.games import Game
from bot.render import stats as stats_text
from bot.render import words
from bot.render.boards import LEVEL, against_usual, looking_level, to_a_tenth
from bot.render.card import Card, Drawing, one_line
from bot.render.pages import Listing
from bot.render.people_charts import everyone_chart
from bot.render.skill_charts import difficulty_chart, league_chart, skill_chart
from bot.rules.durations import format_seconds
from bot.services.ratings import IDLE_AFTER, Basis, Ratings, Stats, Versus
from models.api.skill import Interval, PuzzleDifficulty, Rating

# A rating's trend is shown only if it is at least this share of the rating, and at least one second.
SMALLEST_TREND = 0.03


def ratings_table(ratings: Ratings) -> Listing:
    game = ratings.basis.game
    title = words.in_game(game, "Ratings")
    if not ratings.active:
        return Listing(Card(title, "No times yet."))
    placed = [*enumerate(ratings.active, start=1), *((None, rating) for rating in ratings.idle)]
    level = looking_level({rating.member: rating.typical.median for rating in ratings.active})
    notes = [
        f"Time on a typical {game.typical}, its likely range, and any change in the last 30 days.",
        LEVEL if level else "",
        f"Idle: no time in {IDLE_AFTER.days} days." if ratings.idle else "",
        _basis(ratings.basis),
    ]
    return Listing(
        Card(title, footer=" ".join(filter(None, notes)), chart=_chart(ratings) if ratings.traces else None),
        {r.member: partial(_rating_line, place, r, ratings.names, r.member in level) for place, r in placed},
    )


def _chart(ratings: Ratings) -> Drawing:
    """Chart the members in `ratings.traces`. Idle ones are faint and unnamed, unless they are the only ones."""
    idle = {rating.member for rating in ratings.idle}
    named = [member for member in ratings.traces if member not in idle] or list(ratings.traces)
    return partial(
        everyone_chart,
        f"Time on a typical {ratings.basis.game.typical}",
        [(ratings.names.get(member, ""), ratings.traces[member]) for member in named],
        [trace for member, trace in ratings.traces.items() if member not in named],
    )


def _rating_line(place: int | None, rating: Rating, names: dict[int, str], tenths: bool) -> str:
    """An idle member has no place."""
    time = (to_a_tenth if tenths else format_seconds)(rating.typical.median)
    line = f"{time} {words.name_of(names, rating.member)} ({_range(rating.typical)})"
    return f"**{place}.** {line}{_marks(rating)}" if place else f"– {line} · idle"


def _range(interval: Interval) -> str:
    return f"{format_seconds(interval.low)}–{format_seconds(interval.high)}"


def _marks(rating: Rating) -> str:
    if rating.provisional:
        return " · provisional"
    is_news = abs(rating.trend) >= max(SMALLEST_TREND, 1 / rating.typical.median)
    return f" · {words.faster(rating.trend)}" if is_news else ""


def _basis(basis: Basis) -> str:
    if basis.stopped_on:
        return f"As of the league's last puzzle, {words.day(basis.stopped_on)}."
    tuned = f", and fine-tuned {words.age(basis.fit.at, basis.now)}" if basis.fit else ""
    return f"Updated with each new time{tuned}."


def stats_page(stats: Stats) -> Card:
    game = stats.basis.game
    return Card(
        f"Stats · {words.in_game(game, one_line(stats.member.name, words.NAME_LIMIT))}",
        stats_text.headline(stats),
        [
            ("Improving?", stats_text.progress(stats)),
            ("Last times" if stats.idle_days else "Recent times", stats_text.recent_times(stats)),
            ("Personal bests", stats_text.bests(stats.record)),
            ("Record", stats_text.totals(stats.record)),
        ],
        footer=_basis(stats.basis),
        chart=partial(skill_chart, stats.member.name, stats.profile, game),
    )


def versus_page(versus: Versus) -> Card:
    members = versus.first, versus.second
    first, second = (words.name(member.name) for member in members)
    record, played = versus.record, versus.record.wins + versus.record.losses + versus.record.ties
    score = f"{first} **{record.wins:,} – {record.losses:,}** {second}"
    ties = f", with {words.count(record.ties, 'tie')}" if record.ties else ""
    typical = [
        f"{name} {format_seconds(profile.rating.typical.median)} ({_range(profile.rating.typical)})"
        f"{_marks(profile.rating)}"
        for name, profile in zip((first, second), versus.profiles, strict=True)
    ]
    chances = f"{first} {words.chance(versus.chance_first)}, {second} {words.chance(1 - versus.chance_first)}"
    return Card(
        words.in_game(versus.basis.game, " vs ".join(one_line(member.name, words.NAME_LIMIT) for member in members)),
        f"{score}\nover {words.count(played, 'puzzle')}{ties}" if played else "They have no puzzle in common yet.",
        [(f"Chance of being faster on {words.day(versus.puzzle)}", chances), ("Ratings", "\n".join(typical))],
        footer=_basis(versus.basis),
        chart=partial(
            league_chart,
            [(member.name, profile) for member, profile in zip(members, versus.profiles, strict=True)],
            versus.basis.game,
        ),
    )


def puzzles_page(puzzles: list[PuzzleDifficulty], game: Game) -> Card:
    ordered = sorted(puzzles, key=lambda rated: -rated.against_usual)
    shown = min(3, (len(ordered) + 1) // 2)

    def lines(some: list[PuzzleDifficulty]) -> str:
        return "\n".join(f"{words.day(rated.puzzle)}: {against_usual(rated, game)}" for rated in some)

    apart = [each.name for each in game.day_classes if len(each.weekdays) == 1]
    compared = f" A {apart[0]} is compared with {apart[0]}s{', and so on' if apart[1:] else ''}." if apart else ""
    return Card(
        f"Puzzles · {words.in_game(game, words.day(puzzles[0].puzzle))} to {words.day(puzzles[-1].puzzle)}",
        sections=[("Hardest", lines(ordered[:shown])), ("Easiest", lines(ordered[: -shown - 1 : -1]))],
        footer=f"Judged from this league's times, so each has a likely range.{compared}",
        chart=partial(difficulty_chart, puzzles, game),
    )
