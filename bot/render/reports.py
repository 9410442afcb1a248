"""The daily report and the recaps."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from bot.games import MINI, Game
from bot.render import words
from bot.render.boards import average_line, averages_note, difficulty_line, period_name, result_line
from bot.render.card import Card
from bot.render.play import solution_picture, solution_section
from bot.render.skill_charts import difficulty_chart, results_chart
from bot.rules.durations import format_seconds
from bot.rules.periods import span
from bot.rules.records import is_milestone
from bot.rules.schedule import RECAPS, Kind
from bot.services.boards import Board
from bot.services.on_demand import AskedReport
from bot.services.reports import Brief, Report
from storage.puzzles import Puzzle

RESULTS_SHOWN = 15
NAMES_SHOWN = 4
RESULTS_IN_BRIEF = 3
STREAK_SHOWN_FROM = 3
SMALLEST_MOVE_SECONDS = 0.1


def title(kind: Kind, puzzle: date, game: Game = MINI) -> str:
    """No two of a league's reports share one, which is how a report already posted is recognised."""
    if kind is Kind.DAILY:
        return f"Daily report · {words.in_game(game, words.day(puzzle))}"
    period = period_name(RECAPS[kind], span(RECAPS[kind], puzzle)[0])
    return f"{kind.capitalize()} recap · {words.in_game(game, period)}"


def daily_report(report: Report, *, chart: bool = True) -> Card:
    results = words.listed((result_line(standing, report.names) for standing in report.standings), RESULTS_SHOWN, "\n")
    verdict = difficulty_line(report.review.difficulty, report.game) if report.review else ""
    sections = [
        ("🎯 Best surprise", _surprise(report)),
        ("⭐ Personal bests", _bests(report)),
        ("🔥 Streaks", _streaks(report)),
        ("📈 Rating moves", _moves(report)),
    ]
    expectations = report.expectations
    rows = [
        (report.names.get(standing.member, ""), _whole(standing.seconds), expectations.get(standing.member))
        for standing in report.standings[:RESULTS_SHOWN]
    ]
    card = Card(
        title(Kind.DAILY, report.puzzle, report.game),
        f"{verdict}\n\n{results}".strip(),
        [(heading, text) for heading, text in sections if text],
        footer=f"{words.count(len(report.standings), 'player')} · /leaderboard · /stats",
        chart=results_chart(rows) if chart else None,
    )
    return _with_solution(card, report.solution)


def _with_solution(card: Card, puzzle: Puzzle | None) -> Card:
    if puzzle is None:
        return card
    return replace(card, sections=[*card.sections, solution_section(puzzle)], thumbnail=solution_picture(puzzle))


def nobody_played(puzzle: date, game: Game) -> Card:
    """The head of a daily report that has only other games to tell of."""
    return Card(title(Kind.DAILY, puzzle, game), f"Nobody played the {game.name}.")


def with_briefs(card: Card, briefs: Sequence[Brief]) -> Card:
    def section(brief: Brief) -> tuple[str, str]:
        lines = (result_line(standing, brief.names) for standing in brief.standings)
        return f"{brief.game.name} · {words.day(brief.puzzle)}", words.listed(lines, RESULTS_IN_BRIEF, "\n")

    for brief in briefs:
        card = _with_solution(replace(card, sections=[*card.sections, section(brief)]), brief.solution)
    return card


def _whole(seconds: float | None) -> int | None:
    return None if seconds is None else round(seconds)


def _surprise(report: Report) -> str:
    if report.surprise is None:
        return ""
    standing, expected = report.surprise
    took, usual = format_seconds(standing.seconds), format_seconds(expected.seconds.median)
    return f"**{words.name_of(report.names, standing.member)}** took {took} where {usual} was expected."


def _bests(report: Report) -> str:
    day_class = report.game.day_class(report.puzzle)
    kind = f" on a {day_class.name}" if len(day_class.weekdays) == 1 else ""
    lines = (
        f"{words.name_of(report.names, best.member)}: {format_seconds(best.seconds)}{kind}, "
        f"down from {format_seconds(best.previous)}"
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
        lines.append("Days played: " + words.listed((f"{name} {days}" for name, days in played), NAMES_SHOWN))
    if report.group_streak > 1:
        lines.append(f"The group has played {report.group_streak:,} days in a row.")
    return "\n".join(lines)


def _moves(report: Report) -> str:
    moves = [
        (expected.rating_after - expected.rating_before, expected)
        for expected in report.expectations.values()
        if expected.rating_before and abs(expected.rating_after - expected.rating_before) >= SMALLEST_MOVE_SECONDS
    ]
    moves.sort(key=lambda move: -abs(move[0]) / move[1].rating_after)
    return "\n".join(
        f"{words.name_of(report.names, expected.member)} {format_seconds(expected.rating_after)}, "
        f"{abs(change):.1f} s {'faster' if change < 0 else 'slower'}{' (provisional)' if expected.provisional else ''}"
        for change, expected in moves[:NAMES_SHOWN]
    )


def recap(kind: Kind, board: Board, *, chart: bool = True) -> Card:
    lines = (average_line(standing, board.names) for standing in board.standings)
    sections = []
    if most := max(standing.wins for standing in board.standings):
        winners = (words.name_of(board.names, each.member) for each in board.standings if each.wins == most)
        sections.append(("🏆 Most wins", f"{words.listed(winners, NAMES_SHOWN)}: {most}"))
    if len(board.puzzles) > 1:
        easiest, *_, hardest = sorted(board.puzzles, key=lambda difficulty: difficulty.against_usual)
        extremes = (
            f"{label}: {words.day(rated.puzzle)}, {rated.against_usual:.2f}× the usual time"
            for label, rated in (("Hardest", hardest), ("Easiest", easiest))
        )
        sections.append(("🧩 The puzzles", "\n".join(extremes)))
    return Card(
        title(kind, board.last, board.game),
        words.listed(lines, RESULTS_SHOWN, "\n"),
        sections,
        footer=averages_note(board),
        chart=difficulty_chart(board.puzzles, board.game) if chart else None,
    )


def report_on_demand(asked: AskedReport) -> Card:
    card = with_briefs(daily_report(asked.daily), asked.briefs)
    return _so_far(card) if asked.is_open else card


def recap_on_demand(board: Board) -> Card:
    card = recap(next(kind for kind, period in RECAPS.items() if period is board.period), board)
    return _so_far(card) if board.is_open else card


def _so_far(card: Card) -> Card:
    return replace(card, title=f"{card.title}, so far")
