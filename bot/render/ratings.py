"""The replies to /ratings, /stats, /versus and /puzzles."""

import math
from functools import partial

from bot.games import Game
from bot.games.units import Scored, Unit
from bot.render import stats as stats_text
from bot.render import words
from bot.render.boards import against_usual, level_note, looking_level
from bot.render.card import Card, Drawing, Listing, one_line
from bot.render.people_charts import everyone_chart
from bot.render.skill_charts import difficulty_chart, league_chart, skill_chart
from bot.services.ratings import IDLE_AFTER, Basis, Ratings, Stats, Versus
from models.api.skill import PuzzleDifficulty, Rating

# A rating's trend is shown only if it is at least this share of the rating, and at least one second.
SMALLEST_TREND = 0.03


def ratings_table(ratings: Ratings) -> Listing:
    game, unit = ratings.basis.game, ratings.basis.game.unit
    title = words.in_game(game, "Ratings")
    if not ratings.active:
        return Listing(Card(title, f"No {unit.noun}s yet."))
    placed = [*enumerate(ratings.active, start=1), *((None, rating) for rating in ratings.idle)]
    level = looking_level({rating.member: unit.from_model(rating.typical.median) for rating in ratings.active}, unit)
    notes = [
        f"{words.rated_as(game)}, its likely range, and any change in the last 30 days.",
        level_note(unit) if level else "",
        f"Idle: no {unit.noun} in {IDLE_AFTER.days} days." if ratings.idle else "",
        _basis(ratings.basis),
    ]
    return Listing(
        Card(
            title,
            _too_close(ratings.active) if game.is_scored else "",
            footer=" ".join(filter(None, notes)),
            chart=_chart(ratings) if ratings.traces else None,
        ),
        {r.member: partial(_rating_line, place, r, ratings.names, unit, r.member in level) for place, r in placed},
    )


def _chart(ratings: Ratings) -> Drawing:
    """Chart the members in `ratings.traces`. Idle ones are faint and unnamed, unless they are the only ones."""
    idle = {rating.member for rating in ratings.idle}
    named = [member for member in ratings.traces if member not in idle] or list(ratings.traces)
    return partial(
        everyone_chart,
        words.rated_as(ratings.basis.game),
        [(ratings.names.get(member, ""), ratings.traces[member]) for member in named],
        [trace for member, trace in ratings.traces.items() if member not in named],
        ratings.basis.game.unit,
    )


def _too_close(ratings: list[Rating]) -> str:
    """Scores are mostly luck, so the table says how much of its order is in doubt."""
    leaders = [rating for rating in ratings if not _are_apart(ratings[0], rating)]
    if len(leaders) < 2:
        return ""
    if len(leaders) == len(ratings):
        return "The scores so far cannot tell anyone apart, so this order may be luck."
    return f"The scores so far cannot tell the leader apart from {words.count(len(leaders) - 1, 'other')}."


def _are_apart(one: Rating, other: Rating) -> bool:
    """Whether the 90% interval of their difference leaves out zero, taking the two ratings as independent."""
    reach = math.hypot(*(math.log(each.typical.high / each.typical.low) / 2 for each in (one, other)))
    return abs(math.log(one.typical.median / other.typical.median)) > reach


def _rating_line(place: int | None, rating: Rating, names: dict[int, str], unit: Unit, finely: bool) -> str:
    """An idle member has no place."""
    typical = unit.show_estimate(rating.typical.median, finely=finely, bare=True)
    line = f"{typical} {words.name_of(names, rating.member)} ({stats_text.likely_range(rating.typical, unit)})"
    return f"**{place}.** {line}{_marks(rating, unit)}" if place else f"– {line} · idle"


def _marks(rating: Rating, unit: Unit) -> str:
    if rating.provisional:
        return " · provisional"
    is_news = abs(rating.trend) >= max(SMALLEST_TREND, 1 / rating.typical.median)
    return f" · {unit.show_change(1 + rating.trend)}" if is_news else ""


def _basis(basis: Basis) -> str:
    if basis.stopped_on:
        return f"As of the league's last puzzle, {words.day(basis.stopped_on)}."
    tuned = f", and fine-tuned {words.age(basis.fit.at, basis.now)}" if basis.fit else ""
    return f"Updated with each new {basis.game.unit.noun}{tuned}."


def stats_page(stats: Stats) -> Card:
    game = stats.basis.game
    return Card(
        f"Stats · {words.in_game(game, one_line(stats.member.name, words.NAME_LIMIT))}",
        stats_text.headline(stats),
        [
            *([("Spread", stats_text.spread(stats))] if stats.spread else []),
            ("Improving?", stats_text.progress(stats)),
            (f"{'Last' if stats.idle_days else 'Recent'} {game.unit.noun}s", stats_text.recent_times(stats)),
            ("Personal bests", stats_text.bests(stats.record, game.unit)),
            ("Record", stats_text.totals(stats.record, game.unit)),
        ],
        footer=_basis(stats.basis),
        chart=partial(skill_chart, stats.member.name, stats.profile, game),
    )


def versus_page(versus: Versus) -> Card:
    members, unit = (versus.first, versus.second), versus.basis.game.unit
    first, second = (words.name(member.name) for member in members)
    record, played = versus.record, versus.record.wins + versus.record.losses + versus.record.ties
    score = f"{first} **{record.wins:,} – {record.losses:,}** {second}"
    ties = f", with {words.count(record.ties, 'tie')}" if record.ties else ""
    typical = [
        f"{name} {unit.show_estimate(profile.rating.typical.median)} "
        f"({stats_text.likely_range(profile.rating.typical, unit)}){_marks(profile.rating, unit)}"
        for name, profile in zip((first, second), versus.profiles, strict=True)
    ]
    chances = f"{first} {words.chance(versus.chance_first)}, {second} {words.chance(1 - versus.chance_first)}"
    heading = f"Chance of being faster on {words.day(versus.puzzle)}"
    if isinstance(unit, Scored):
        heading = f"Chance of the better score on {words.day(versus.puzzle)}, ties aside"
        if not _are_apart(*(profile.rating for profile in versus.profiles)):
            typical.append("The scores so far cannot tell these two apart.")
    return Card(
        words.in_game(versus.basis.game, " vs ".join(one_line(member.name, words.NAME_LIMIT) for member in members)),
        f"{score}\nover {words.count(played, 'puzzle')}{ties}" if played else "They have no puzzle in common yet.",
        [(heading, chances), ("Ratings", "\n".join(typical))],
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
        footer=f"Judged from this league's {game.unit.noun}s, so each has a likely range.{compared}",
        chart=partial(difficulty_chart, puzzles, game),
    )
