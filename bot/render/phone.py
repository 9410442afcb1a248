"""Fitting the results of several games on a phone's screen."""

from collections.abc import Iterable, Mapping, Sequence

from bot.games import Game
from bot.render import words
from bot.render.card import escape, unmarked
from bot.rules.standings import Standing

COLUMNS = 42
GAMES_SHOWN = 6
_LINES = 24  # for a card's body, which leaves room for its title and a row of buttons
_NAME_LIMIT = 14
_MORE = len(" +99")


def lines_for_each(games: int, most: int = GAMES_SHOWN) -> int:
    """How many lines each of so many games gets, between its heading and the blank line that follows it."""
    return _LINES // min(games, most) - 2


def short_name(name: str) -> str:
    return escape(name, _NAME_LIMIT)


def short_name_of(names: Mapping[int, str], member: int) -> str:
    return short_name(names.get(member, words.FORMER_MEMBER))


def linked(game: Game) -> str:
    """A game's name in bold, which opens the game."""
    return f"**[{game.name}]({game.url})**" if game.url else f"**{game.name}**"


def blocks(of_games: Sequence[tuple[Game, Sequence[str]]], others: str = "Also played") -> str:
    """The lines of each of the first few games, and then only the names of the rest."""
    shown = ["\n".join(lines) for _, lines in of_games[:GAMES_SHOWN]]
    rest = [game.name for game, _ in of_games[GAMES_SHOWN:]]
    return "\n\n".join([*shown, f"{others}: {words.listed(rest, 2)}"] if rest else shown)


def ranking(
    standings: Sequence[Standing], names: Mapping[int, str], game: Game, most_lines: int, *, averages: bool = False
) -> list[str]:
    """As many results as fit, the best first. Those who tie share a figure: `🏆 3/6 Ada, Bo · 4/6 Cy +2`."""

    def items() -> Iterable[tuple[str, str]]:
        before = None
        for each in standings:
            figure = game.unit.show_average(each.seconds, bare=True) if averages else game.unit.show(each.seconds)
            name = short_name_of(names, each.member) + words.mark(each.mark, late=each.late)
            if (figure, each.rank) == before:
                yield ", ", name
            else:
                yield " · ", f"{'🏆 ' * (each.rank == 1)}**{figure}** {name}"
            before = figure, each.rank

    return packed(items(), len(standings), most_lines)


def packed(items: Iterable[tuple[str, str]], count: int, most_lines: int, columns: int = COLUMNS) -> list[str]:
    """Fill lines with `count` items, each given with what parts it from the one before. The rest are only counted."""
    lines: list[str] = []
    for place, (separator, item) in enumerate(items, start=1):
        room = columns - (_MORE if len(lines) == most_lines and place < count else 1)
        if lines and width(lines[-1] + separator + item) <= room:
            lines[-1] += separator + item
        elif len(lines) < most_lines:
            if lines and separator == ", ":
                lines[-1] += ","
            lines.append(item)
        else:
            lines[-1] += f" +{count - place + 1:,}"
            break
    return lines


def width(markdown: str) -> int:
    return len(unmarked(markdown))
