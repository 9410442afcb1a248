"""The handicap board as text."""

from functools import partial

from bot.render import words
from bot.render.boards import period_name
from bot.render.card import Card, Listing
from bot.rules.handicap import Handicapped
from bot.services.handicaps import HandicapBoard
from models.api.skill import PAR_TIMES

_LEVEL = 0.005  # a ratio this near to 1 would be shown as no change
_MOST_NAMED = 3


def leaderboard(board: HandicapBoard) -> Listing:
    period, (game, *others) = period_name(board.period, board.first), board.by_game
    title = f"Handicap · {f'All games · {period}' if others else words.in_game(game, period)}"
    if not board.standings and not board.without_par:
        return Listing(Card(title, "No results yet."))
    footer = (
        "Par is what was expected of you, set each Monday from your best recent week. "
        f"0 points is par, and 100 is a good run. A rank needs {words.count(board.minimum_games, 'game')}."
    )
    lines = {each.member: partial(_line, each, board) for each in board.standings}
    lines |= {member: partial(_without_par, member, board) for member in board.without_par}
    if board.without_par:
        footer += f" You get a par on the Monday after {PAR_TIMES} finishes in a game."
    return Listing(Card(title, footer=footer), dict(lines))


def winner_lines(board: HandicapBoard) -> str:
    """For a recap. It is empty if nobody won."""
    lines = (f"{words.name_of(board.names, each.member)}, {_against_par(each.member, board)}" for each in board.winners)
    return words.listed(lines, _MOST_NAMED, "\n")


def _line(standing: Handicapped, board: HandicapBoard) -> str:
    place = f"**{standing.rank}.**" if standing.rank else "–"
    return (
        f"{place} {standing.points:+} {words.name_of(board.names, standing.member)}"
        f" · {_against_par(standing.member, board)} · {words.count(standing.games, 'game')}"
    )


def _without_par(member: int, board: HandicapBoard) -> str:
    return f"– {words.name_of(board.names, member)} · no par yet"


def _against_par(member: int, board: HandicapBoard) -> str:
    """Across games, it is for the one in which they did best."""
    played = {game: results[member] for game, results in board.by_game.items() if member in results}
    game = max(played, key=lambda each: played[each].deviations)
    ratio = played[game].ratio
    change = "on par" if abs(ratio - 1) < _LEVEL else f"{game.unit.show_change(ratio)} than par"
    return f"{change} in {game.name}" if len(board.by_game) > 1 else change
