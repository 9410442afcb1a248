"""One game's daily report and recap, in full."""

from dataclasses import replace
from datetime import date
from functools import partial

from bot.features.own_mini.report import SolutionSection
from bot.features.reports.rules import RECAPS, Kind
from bot.features.reports.service import Report
from bot.games import MINI, Game
from bot.render import words
from bot.render.boards import (
    against_usual,
    average_lines,
    averages_note,
    difficulty_line,
    handicap_winners,
    period_name,
    result_line,
)
from bot.render.card import Card, Drawing
from bot.render.people_charts import places_chart
from bot.render.skill_charts import results_chart
from bot.rules.periods import Period, span
from bot.rules.records import is_milestone
from bot.rules.standings import day_by_day
from bot.services.boards import Board, HandicapBoard

RESULTS_SHOWN = 15
NAMES_SHOWN = 4
STREAK_SHOWN_FROM = 3
# A change in a rating is reported only if it reaches both of these.
SMALLEST_MOVE_SECONDS = 1.0
SMALLEST_MOVE_SHARE = 0.02


def title(kind: Kind, puzzle: date, game: Game | None) -> str:
    """A report's title. It is unique in a league, which is how the bot recognises one that it has posted already."""
    period = RECAPS.get(kind, Period.DAY)
    when = period_name(period, span(period, puzzle, game or MINI)[0])
    name = "Daily report" if kind is Kind.DAILY else f"{kind.capitalize()} recap"
    return f"{name} · {words.in_game(game, when) if game else when}"


def daily_report(report: Report) -> Card:
    results = words.listed(
        (result_line(standing, report.names, report.game) for standing in report.standings), RESULTS_SHOWN, "\n"
    )
    verdict = difficulty_line(report.review.difficulty, report.game) if report.review else ""
    sections = [
        ("🎯 Best surprise", _surprise(report)),
        ("⭐ Personal bests", _bests(report)),
        ("🔥 Streaks", _streaks(report)),
        ("📈 Rating moves", _moves(report)),
    ]
    card = Card(
        title(Kind.DAILY, report.puzzle, report.game),
        f"{verdict}\n\n{results}".strip(),
        [(heading, text) for heading, text in sections if text],
        footer=f"{words.count(len(report.standings), 'player')} · /leaderboard · /stats",
        chart=day_chart(report),
    )
    return with_solution(card, report.solution)


def with_solution(card: Card, solution: SolutionSection | None) -> Card:
    if solution is None:
        return card
    return replace(card, sections=[*card.sections, (solution.heading, solution.text)], thumbnail=solution.picture)


def day_chart(report: Report) -> Drawing:
    expectations = report.expectations
    rows = [
        (report.names.get(standing.member, ""), _whole(standing.seconds), expectations.get(standing.member))
        for standing in report.standings[:RESULTS_SHOWN]
    ]
    return partial(results_chart, rows, report.game.unit)


def _whole(seconds: float | None) -> int | None:
    return None if seconds is None else round(seconds)


def _surprise(report: Report) -> str:
    if report.surprise is None:
        return ""
    standing, expected = report.surprise
    unit = report.game.unit
    took, usual = unit.show(standing.seconds), unit.show_estimate(expected.seconds.median, bare=True)
    verb = "had" if report.game.is_scored else "took"
    return f"**{words.name_of(report.names, standing.member)}** {verb} {took} where {usual} was expected."


def _bests(report: Report) -> str:
    day_class, unit = report.game.day_class(report.puzzle), report.game.unit
    kind = f" on a {day_class.name}" if len(day_class.weekdays) == 1 else ""
    lines = (
        f"{words.name_of(report.names, best.member)}: {unit.show(best.seconds)}{kind}, "
        f"down from {unit.show(best.previous)}"
        for best in report.bests
    )
    return words.listed(lines, NAMES_SHOWN, "\n")


def _streaks(report: Report) -> str:
    def longest(streaks: dict[int, int], shortest: int) -> list[tuple[str, int]]:
        ordered = sorted(streaks.items(), key=lambda streak: -streak[1])
        return [(words.name_of(report.names, member), days) for member, days in ordered if days >= shortest]

    played, won = longest(report.streaks, STREAK_SHOWN_FROM), longest(report.win_streaks, 2)
    lines = [f"{name} has won {days} in a row." for name, days in won[:NAMES_SHOWN]]
    lines += [f"🎉 {name} reaches {days} days in a row." for name, days in played if is_milestone(days)][:NAMES_SHOWN]
    if played:
        lines.append("Days in a row: " + words.listed((f"{name} {days:,}" for name, days in played), NAMES_SHOWN))
    if report.group_streak > 1:
        lines.append(f"The group has played {report.group_streak:,} days in a row.")
    return "\n".join(lines)


def _moves(report: Report) -> str:
    moves = [
        (before, expected.rating_after, expected)
        for expected in report.expectations.values()
        if (before := expected.rating_before)
        if abs(expected.rating_after - before) >= max(SMALLEST_MOVE_SECONDS, SMALLEST_MOVE_SHARE * before)
    ]
    moves.sort(key=lambda move: -abs(move[1] / move[0] - 1))
    unit = report.game.unit
    return "\n".join(
        f"{words.name_of(report.names, expected.member)} {unit.show_estimate(after, bare=True)}, "
        f"{unit.show_change(after / before)}{' (provisional)' * expected.provisional}"
        for before, after, expected in moves[:NAMES_SHOWN]
    )


def recap(kind: Kind, board: Board, handicap: HandicapBoard | None = None) -> Card:
    unit = board.game.unit
    sections = [
        ("🏆 Most wins", _most_wins(board)),
        ("🎯 Handicap winner", handicap_winners(handicap) if handicap else ""),
        (f"⚡ {unit.top.capitalize()} {unit.noun}", _fastest(board)),
        ("🔥 Played every day", _ever_present(board)),
        ("🧩 The puzzles", _extremes(board)),
    ]
    return Card(
        title(kind, board.last, board.game),
        words.listed((line() for line in average_lines(board).values()), RESULTS_SHOWN, "\n"),
        [(heading, text) for heading, text in sections if text],
        footer=averages_note(board),
        chart=who_won_each_day(board),
    )


def _most_wins(board: Board) -> str:
    most = max(standing.wins for standing in board.standings)
    winners = (words.name_of(board.names, each.member) for each in board.standings if each.wins == most)
    return f"{words.listed(winners, NAMES_SHOWN)}: {most}" if most else ""


def _fastest(board: Board) -> str:
    if board.times is None or not len(finishes := board.times.where(board.times.finished)):
        return ""
    best = finishes.where(finishes.seconds == finishes.seconds.min())
    holders = (
        f"{words.name_of(board.names, member)} on {words.day(date.fromordinal(day))}"
        for day, member in sorted(zip(best.days.tolist(), best.members.tolist(), strict=True))
    )
    return f"**{board.game.unit.show(int(best.seconds[0]))}** by {words.listed(holders, NAMES_SHOWN)}"


def _ever_present(board: Board) -> str:
    days = (board.last - board.first).days + 1
    present = [words.name_of(board.names, each.member) for each in board.standings if each.games == days]
    return "Everyone" if len(present) == len(board.standings) > 1 else words.listed(present, 2 * NAMES_SHOWN)


def _extremes(board: Board) -> str:
    if len(board.puzzles) < 2:
        return ""
    easiest, *_, hardest = sorted(board.puzzles, key=lambda difficulty: difficulty.against_usual)
    return "\n".join(
        f"{label}: {words.day(rated.puzzle)}, {against_usual(rated, board.game)}"
        for label, rated in (("Hardest", hardest), ("Easiest", easiest))
    )


def who_won_each_day(board: Board) -> Drawing | None:
    if board.times is None:
        return None
    results = day_by_day(board.times, [standing.member for standing in board.standings[:RESULTS_SHOWN]])
    return partial(
        places_chart,
        [(board.names.get(member, ""), days) for member, days in results.items()],
        board.first,
        board.last,
        board.game.unit,
    )


def so_far(card: Card, *, is_open: bool) -> Card:
    return replace(card, title=f"{card.title}, so far") if is_open else card
