"""Ratings, a member's page and head to head."""

from functools import partial

from bot.games import MINI, Game
from bot.render import words
from bot.render.card import Card, one_line
from bot.render.pages import Listing
from bot.render.skill_charts import difficulty_chart, league_chart, skill_chart
from bot.rules.durations import format_seconds
from bot.rules.records import Record
from bot.services.ratings import IDLE_AFTER, Basis, Ratings, Stats, Versus
from models.api.skill import Interval, Profile, PuzzleDifficulty, Rating

SMALLEST_TREND = 0.02


def ratings_table(ratings: Ratings) -> Listing:
    game = ratings.basis.game
    title = words.in_game(game, "Ratings")
    if not ratings.active:
        return Listing(Card(title, "No times yet."))
    placed = [*enumerate(ratings.active, start=1), *((None, rating) for rating in ratings.idle)]
    idle = f" Idle: no time in {IDLE_AFTER.days} days." if ratings.idle else ""
    footer = f"Time on a typical {game.typical}, with its 90% interval and 30-day trend.{idle} {_basis(ratings.basis)}"
    return Listing(
        Card(title, footer=footer),
        {rating.member: partial(_rating_line, place, rating, ratings.names) for place, rating in placed},
    )


def _rating_line(place: int | None, rating: Rating, names: dict[int, str]) -> str:
    """An idle member has no place."""
    line = f"{format_seconds(rating.typical.median)} {words.name_of(names, rating.member)} ({_range(rating.typical)})"
    return f"**{place}.** {line}{_marks(rating)}" if place else f"– {line} · idle"


def _range(interval: Interval) -> str:
    return f"{format_seconds(interval.low)}–{format_seconds(interval.high)}"


def _marks(rating: Rating) -> str:
    if rating.provisional:
        return " · provisional"
    if abs(rating.trend) < SMALLEST_TREND:
        return ""
    return f" · {abs(rating.trend):.0%} {'faster' if rating.trend < 0 else 'slower'}"


def _basis(basis: Basis) -> str:
    as_of = f"As of the league's last puzzle, {words.day(basis.stopped_on)}. " if basis.stopped_on else ""
    if basis.fit is None:
        return f"{as_of}No Stan fit yet, so the model's defaults are in use."
    age = words.age(basis.fit.at, basis.now)
    return f"{as_of}Rests on the Stan fit made {age}, when the league had {words.count(basis.fit.times, 'time')}."


def stats_page(stats: Stats) -> Card:
    rating, game = stats.profile.rating, stats.basis.game
    provisional = " The rating is provisional until there are more games." if rating.provisional else ""
    return Card(
        f"Stats · {words.in_game(game, one_line(stats.member.name, words.NAME_LIMIT))}",
        f"**{format_seconds(rating.typical.median)}** on a typical {game.typical} "
        f"(90% interval {_range(rating.typical)}).{provisional}",
        [
            ("Improving?", _improving(stats.profile)),
            ("Personal bests", _bests(stats.record)),
            ("Consistency", _consistency(stats.profile)),
            ("Record", _record(stats.record)),
        ],
        footer=_basis(stats.basis),
        chart=skill_chart(stats.member.name, stats.profile, game),
    )


def _improving(profile: Profile) -> str:
    if not profile.improving_days:
        return "Too early to say."
    chance = profile.chance_improving
    verdicts = ((0.9, "Yes"), (0.7, "Probably"), (0.3, "No clear change"), (0.1, "Probably not"), (0, "No"))
    verdict = next(text for least, text in verdicts if chance >= least)
    return (
        f"**{verdict}.** The chance of being faster than {profile.improving_days} days ago is {words.chance(chance)}."
    )


def _bests(record: Record) -> str:
    lines = [
        f"{kind}: **{format_seconds(best.seconds)}** on {words.day(best.puzzle)}" for kind, best in record.bests.items()
    ]
    return "\n".join(lines) or "No finish yet."


def _consistency(profile: Profile) -> str:
    typical = profile.rating.typical.median
    usual = f"{format_seconds(typical / profile.spread)} and {format_seconds(typical * profile.spread)}"
    relative = (profile.spread - 1) / (profile.league_spread - 1)
    against = "steadier than" if relative < 0.9 else "more varied than" if relative > 1.1 else "about as steady as"
    return f"Two typical puzzles in three take between {usual}: {against} most of the league."


def _record(record: Record) -> str:
    gave_up = f", {record.gave_up:,} given up" if record.gave_up else ""
    winning = f"\nWinning streak: {record.win_streak}" if record.win_streak > 1 else ""
    return (
        f"{words.count(record.games, 'game')}, {words.count(record.wins, 'win')}{gave_up}\n"
        f"Streak: {words.count(record.streak, 'day')} (longest {record.longest_streak:,}){winning}"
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
        chart=league_chart(
            [(member.name, profile) for member, profile in zip(members, versus.profiles, strict=True)],
            versus.basis.game,
        ),
    )


def puzzles_page(puzzles: list[PuzzleDifficulty], game: Game = MINI) -> Card:
    ordered = sorted(puzzles, key=lambda rated: -rated.against_usual)
    shown = min(3, (len(ordered) + 1) // 2)

    def lines(some: list[PuzzleDifficulty]) -> str:
        return "\n".join(f"{words.day(rated.puzzle)}: {rated.against_usual:.2f}× the usual time" for rated in some)

    apart = [each.name for each in game.day_classes if len(each.weekdays) == 1]
    compared = f" A {apart[0]} is compared with {apart[0]}s{', and so on' if apart[1:] else ''}." if apart else ""
    return Card(
        f"Puzzles · {words.in_game(game, words.day(puzzles[0].puzzle))} to {words.day(puzzles[-1].puzzle)}",
        sections=[("Hardest", lines(ordered[:shown])), ("Easiest", lines(ordered[: -shown - 1 : -1]))],
        footer=f"Judged from this league's times.{compared}",
        chart=difficulty_chart(puzzles, game),
    )
