"""Leaderboards as text."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from datetime import date
from functools import partial

from bot.games import Game
from bot.games.units import Scored, Unit
from bot.render import words
from bot.render.card import Card, Listing
from bot.rules.periods import DateRange, Period, Stretch
from bot.rules.standings import AllRounder, Handicapped, Standing
from bot.services.boards import SURPRISING, AllRound, Board, HandicapBoard
from models.api.skill import PAR_TIMES, Expectation, PuzzleDifficulty

_ADJUSTED = "Averages are adjusted for each puzzle's difficulty, as if on a typical {}."
_ON_PAR = 0.005  # a ratio this near to 1 would be shown as no change
_WINNERS_NAMED = 3


def level_note(unit: Unit) -> str:
    finer = "their next digit" if isinstance(unit, Scored) else "fractions of a second"
    return f"{unit.noun.capitalize()}s that look level are ranked by {finer}."


def averages_note(board: Board) -> str:
    unit = board.game.unit
    notes = [_ADJUSTED.format(board.game.typical), f"A rank needs {words.count(board.minimum_games, 'game')}."]
    if isinstance(unit, Scored) and unit.can_lose:
        notes.append(f"A loss counts as {unit.counted(unit.loss)}.")
    return " ".join([*notes, level_note(unit)] if _level_on(board) else notes)


def looking_level(averages: Mapping[int, float], unit: Unit) -> set[int]:
    """The members who look tied but are not: their average differs from another's, and is shown the same."""
    shown = {member: unit.show_average(each) for member, each in averages.items()}
    alike = defaultdict(set)
    for member, each in averages.items():
        alike[shown[member]].add(each)
    return {member for member in averages if len(alike[shown[member]]) > 1}


def _level_on(board: Board) -> set[int]:
    averages = {each.member: each.seconds for each in board.standings if each.rank and each.seconds}
    return looking_level(averages, board.game.unit)


def average_lines(board: Board) -> dict[int, Callable[[], str]]:
    level = _level_on(board)
    return {
        each.member: partial(average_line, each, board.names, board.game, finely=each.member in level)
        for each in board.standings
    }


def leaderboard(board: Board | AllRound | HandicapBoard) -> Listing:
    match board:
        case AllRound():
            return _all_round(board)
        case HandicapBoard():
            return _handicap_board(board)
    return _one_game(board)


def _one_game(board: Board) -> Listing:
    title = f"Leaderboard · {words.in_game(board.game, period_name(board.period, board.first))}"
    if not board.standings:
        return Listing(Card(title, f"No {board.game.unit.noun}s yet." if board.is_open else "Nobody played."))
    if board.period is Period.DAY:
        expected = {each.member: each for each in board.review.expectations} if board.review else {}
        lines: dict[int, Callable[[], str]] = {
            each.member: partial(_day_line, each, board.names, board.game, expected.get(each.member))
            for each in board.standings
        }
        intro = difficulty_line(board.review.difficulty, board.game) if board.review else ""
        return Listing(Card(title, intro, footer="This puzzle is still open." if board.is_open else ""), lines)
    footer = averages_note(board)
    if board.period is Period.ALL:
        footer += f" Up to {words.day(board.last)}."
    return Listing(Card(title, footer=footer), average_lines(board))


def _all_round(board: AllRound) -> Listing:
    title = f"All-round · {period_name(board.period, board.first)}"
    if not board.standings:
        return Listing(Card(title, "No results yet."))

    def line(each: AllRounder) -> str:
        best_first = sorted(
            (game for game in board.games if game.id in each.by_game), key=lambda g: -each.by_game[g.id]
        )
        parts = words.listed((f"{game.name} {each.by_game[game.id]:,}" for game in best_first), 3)
        return (
            f"**{each.rank}.** {words.name_of(board.names, each.member)}, {words.count(each.points, 'point')} · {parts}"
        )

    footer = "Each puzzle gives a point for finishing, and one for each member you beat. Late results give none."
    return Listing(Card(title, footer=footer), {each.member: partial(line, each) for each in board.standings})


def _handicap_board(board: HandicapBoard) -> Listing:
    period, (game, *others) = period_name(board.period, board.first), board.by_game
    title = f"Handicap · {f'All games · {period}' if others else words.in_game(game, period)}"
    if not board.standings and not board.without_par:
        return Listing(Card(title, "No results yet."))
    footer = (
        "Par is what was expected of you, set each Monday from your best recent week. "
        f"0 points is par, and 100 is a good run. A rank needs {words.count(board.minimum_games, 'game')}."
    )
    lines = {each.member: partial(_handicap_line, each, board) for each in board.standings}
    lines |= {member: partial(_without_par, member, board) for member in board.without_par}
    if board.without_par:
        footer += f" You get a par on the Monday after {PAR_TIMES} finishes in a game."
    return Listing(Card(title, footer=footer), dict(lines))


def handicap_winners(board: HandicapBoard) -> str:
    """For a recap. It is empty if nobody won."""
    lines = (f"{words.name_of(board.names, each.member)}, {_against_par(each.member, board)}" for each in board.winners)
    return words.listed(lines, _WINNERS_NAMED, "\n")


def _handicap_line(standing: Handicapped, board: HandicapBoard) -> str:
    return (
        f"{_place(standing.rank)} {standing.points:+} {words.name_of(board.names, standing.member)}"
        f" · {_against_par(standing.member, board)} · {words.count(standing.games, 'game')}"
    )


def _without_par(member: int, board: HandicapBoard) -> str:
    return f"– {words.name_of(board.names, member)} · no par yet"


def _against_par(member: int, board: HandicapBoard) -> str:
    """Across games, it is for the one in which they did best."""
    played = {game: results[member] for game, results in board.by_game.items() if member in results}
    game = max(played, key=lambda each: played[each].deviations)
    ratio = played[game].ratio
    change = "on par" if abs(ratio - 1) < _ON_PAR else f"{game.unit.show_change(ratio)} than par"
    return f"{change} in {game.name}" if len(board.by_game) > 1 else change


def _day_line(standing: Standing, names: Mapping[int, str], game: Game, expected: Expectation | None) -> str:
    """A day's result. The expected time is added only if the real one was surprisingly fast or slow."""
    line = result_line(standing, names, game)
    if not expected or expected.provisional or SURPRISING < expected.chance_as_fast < 1 - SURPRISING:
        return line
    return f"{line} · expected {game.unit.show_estimate(expected.seconds.median, bare=True)}"


def period_name(period: Stretch, first: date) -> str:
    match period:
        case DateRange(_, last):
            start = words.day_and_month(first) if first.year == last.year else words.plain_date(first)
            return f"{start} to {words.plain_date(last)}"
        case Period.DAY:
            return words.day(first)
        case Period.WEEK:
            return f"week of {words.plain_date(first)}"
        case Period.MONTH:
            return f"{first:%B %Y}"
        case Period.YEAR:
            return str(first.year)
        case Period.ALL:
            return "all time"


def result_line(standing: Standing, names: Mapping[int, str], game: Game) -> str:
    mark = words.mark(standing.mark, late=standing.late)
    return f"{_placed(standing, names, game.unit.show(standing.seconds))}{' 🏆' * (standing.rank == 1)}{mark}"


def average_line(standing: Standing, names: Mapping[int, str], game: Game, *, finely: bool = False) -> str:
    wins = f", {words.count(standing.wins, 'win')}" if standing.wins else ""
    average = game.unit.show_average(standing.seconds, finely=finely)
    return f"{_placed(standing, names, average)} · {words.count(standing.games, 'game')}{wins}"


def _placed(standing: Standing, names: Mapping[int, str], shown: str) -> str:
    return f"{_place(standing.rank)} {shown} {words.name_of(names, standing.member)}"


def _place(rank: int | None) -> str:
    return f"**{rank}.**" if rank else "–"


def _usual(puzzle: date, game: Game) -> str:
    day_class = game.day_class(puzzle)
    return f"a usual {day_class.name}" if len(day_class.weekdays) == 1 else "usual"


def against_usual(difficulty: PuzzleDifficulty, game: Game) -> str:
    if isinstance(game.unit, Scored):
        return f"{game.unit.show_change(difficulty.against_usual)} than {_usual(difficulty.puzzle, game)}"
    return f"{difficulty.against_usual:.2f}× as long as {_usual(difficulty.puzzle, game)}"


def verdict_on(difficulty: PuzzleDifficulty) -> str | None:
    """How a puzzle compares with the usual one. None if it is about as hard, or too few have played it to say."""
    change = difficulty.against_usual - 1
    if difficulty.times < 2 or abs(change) < 0.1:
        return None
    return "Much harder" if change > 0.4 else "Harder" if change > 0 else "Easier" if change > -0.3 else "Much easier"


def difficulty_line(difficulty: PuzzleDifficulty, game: Game) -> str:
    usual = _usual(difficulty.puzzle, game)
    change = difficulty.against_usual - 1
    if difficulty.times < 2:
        return f"One {game.unit.noun} is too few to say how hard this puzzle is."
    if (verdict := verdict_on(difficulty)) is None:
        return f"**About as hard as {usual}.**"
    if isinstance(game.unit, Scored):
        return f"**{verdict} than {usual}:** scores were {game.unit.show_change(difficulty.against_usual)}."
    return f"**{verdict} than {usual}:** times ran {abs(change):.0%} {'longer' if change > 0 else 'shorter'}."
