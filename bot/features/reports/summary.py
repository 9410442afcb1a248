"""The daily report and the recaps as a channel gets them: every game alike, on one screen of a phone."""

from collections.abc import Iterator
from dataclasses import replace

from bot.features.clues.view import daily_clue_section
from bot.features.reports import view
from bot.features.reports.rules import Kind
from bot.features.reports.service import Day, Recap, Report
from bot.games.units import Scored
from bot.render import phone, words
from bot.render.boards import average_lines, difficulty_line, result_line, verdict_on
from bot.render.card import Card
from bot.rules.records import is_milestone
from bot.services.boards import AllRound, Board, HandicapBoard

# For a card of one game, which also has a chart.
_RESULTS_ALONE = 8
_HIGHLIGHTS_ALONE = 3
_SOLUTION_FITS_BESIDE = 1  # other games; beside more, it is behind its game's button
_WINS_SHOWN_FROM = 3


def day_card(day: Day) -> Card:
    reports, title = day.reports, view.title(Kind.DAILY, day.puzzle, day.game)
    solutions = [each.solution for each in reports if each.solution and len(reports) - 1 <= _SOLUTION_FITS_BESIDE]
    if len(reports) == 1:
        card = Card(title, _only_report(day, reports[0]), chart=view.day_chart(reports[0]))
    else:
        room = phone.lines_for_each(len(reports) + len(solutions) + bool(day.clue))
        card = Card(title, phone.blocks([(each.game, _report_lines(day, each, room)) for each in reports]))
    for solution in solutions:
        card = view.with_solution(card, solution)
    if day.clue:
        card = replace(card, sections=[*card.sections, daily_clue_section(day.clue)])
    return view.so_far(card, is_open=day.is_open)


def _only_report(day: Day, report: Report) -> str:
    verdict = report.review and difficulty_line(report.review.difficulty, report.game)
    head = [] if day.game else [_heading(day, report)]
    results = (result_line(each, report.names, report.game) for each in report.standings)
    parts = (
        "\n".join([*head, verdict] if verdict else head),
        words.listed(results, _RESULTS_ALONE, "\n"),
        "\n".join([*_highlights(report)][:_HIGHLIGHTS_ALONE]),
    )
    return "\n\n".join(filter(None, parts))


def _report_lines(day: Day, report: Report, room: int) -> list[str]:
    verdict = report.review and verdict_on(report.review.difficulty)
    heading = _heading(day, report) + (f" · {verdict.lower()} than usual" if verdict else "")
    highlights = [*_highlights(report)][: room // 2]
    winners = [each for each in report.standings if each.rank == 1]
    lines = max(room - len(highlights), len(phone.ranking(winners, report.names, report.game, room)))  # they come first
    return [heading, *phone.ranking(report.standings, report.names, report.game, lines), *highlights[: room - lines]]


def _heading(day: Day, report: Report) -> str:
    """Games close at different hours, so at a fixed report time some may be a day ahead of the title or behind it."""
    return f"**{report.game.name}**" + f" · {report.puzzle:%a}" * (report.puzzle != day.puzzle)


def _highlights(report: Report) -> Iterator[str]:
    """What is worth telling beyond who won, the rarest first."""
    unit = report.game.unit

    def name(member: int) -> str:
        return phone.short_name_of(report.names, member)

    for best in report.bests:
        yield f"⭐ {name(best.member)}: {unit.show(best.seconds)}, a personal best"
    if report.surprise and report.surprise[0].member not in {best.member for best in report.bests}:
        standing, expected = report.surprise
        usual = unit.show_estimate(expected.seconds.median, bare=True)
        yield f"🎯 {name(standing.member)}: {unit.show(standing.seconds)}, expected {usual}"
    for days in sorted(filter(is_milestone, {*report.streaks.values()}), reverse=True):
        reached = [name(member) for member, streak in report.streaks.items() if streak == days]
        yield f"🔥 {days:,} days in a row: {_few(reached)}"
    if (wins := max(report.win_streaks.values(), default=0)) >= _WINS_SHOWN_FROM:
        winners = [name(member) for member, streak in report.win_streaks.items() if streak == wins]
        yield f"👑 {wins:,} wins in a row: {_few(winners)}"


def _few(names: list[str]) -> str:
    """As many as fit in half a line."""
    return phone.packed(((", ", name) for name in names), len(names), 1, phone.COLUMNS // 2)[0]


def recap_card(recap: Recap) -> Card:
    first, honours = recap.boards[0], _honours(recap)
    if len(recap.boards) == 1:
        results = words.listed((line() for line in average_lines(first).values()), _RESULTS_ALONE, "\n")
        parts = [f"**{first.game.name}**" * (recap.game is None), results, "\n".join(honours)]
        chart = view.who_won_each_day(first)
    else:
        room = phone.lines_for_each(len(recap.boards) + 1, most=phone.GAMES_SHOWN + 1)
        parts = ["\n".join(honours), phone.blocks([(each.game, _board_lines(each, room)) for each in recap.boards])]
        chart = None
    card = Card(
        view.title(recap.kind, first.last, recap.game),
        "\n\n".join(filter(None, parts)),
        footer="Ranked by average, adjusted for hard days.",
        chart=chart,
    )
    return view.so_far(card, is_open=any(board.is_open for board in recap.boards))


def _honours(recap: Recap) -> list[str]:
    """A line or two for each title that the period had, besides that of each game's best average."""
    if len(recap.boards) > 1:
        return [*_all_round(recap.all_round), *_handicap(recap.handicap)]
    wins, winners = _most_wins(recap.boards[0])
    most_wins = [f"🏆 Most wins: {_few(winners)} ({wins})"] if wins else []
    return [*most_wins, *_handicap(recap.handicap)]


def _handicap(board: HandicapBoard | None) -> list[str]:
    winners = [phone.short_name_of(board.names, each.member) for each in board.winners] if board else []
    return [f"🎯 Handicap winner: {_few(winners)}"] if winners else []


def _all_round(board: AllRound) -> list[str]:
    places = (
        (" · ", f"{'🏆 ' * (each.rank == 1)}**{each.points:,}** {phone.short_name_of(board.names, each.member)}")
        for each in board.standings
    )
    return ["**All-round** · points", *phone.packed(places, len(board.standings), 1)]


def _board_lines(board: Board, room: int) -> list[str]:
    (wins, winners), unit = _most_wins(board), board.game.unit
    heading = f"**{board.game.name}**" + (f" · {unit.many}" if isinstance(unit, Scored) else "")
    with_wins = f"{heading} · most wins: {winners[0]} ({wins})"
    if wins and len(winners) == 1 and phone.width(with_wins) <= phone.COLUMNS:
        heading = with_wins
    ranked = [each for each in board.standings if each.rank] or board.standings
    return [heading, *phone.ranking(ranked, board.names, board.game, room, averages=True)]


def _most_wins(board: Board) -> tuple[int, list[str]]:
    most = max(each.wins for each in board.standings)
    return most, [phone.short_name_of(board.names, each.member) for each in board.standings if each.wins == most]
