"""A puzzle of our own whose answers the tests know."""

import random
import re
from string import ascii_uppercase

from bot.features.own_mini import service, solving
from bot.features.own_mini.packing import pack
from bot.features.own_mini.rules import typing
from models.api.clues import Level
from models.api.crossword import Crossword, Direction, Entry
from models.lexicon.grids import grid_of, numbered
from storage import puzzles
from storage.puzzles import Puzzle


def crossword(rows, clues=None, level=Level.EASY):
    """`clues` are for Across and then Down. Without them, each clue is its entry's name."""
    width, grid = len(rows[0]), "".join(rows)
    runs = sorted(numbered(grid_of(rows, "#")).items(), key=lambda run: (run[0][1], int(run[0][0])))
    entries = []
    for at, ((number, way), run) in enumerate(runs):
        squares = tuple(row * width + column for row, column in run)
        answer, clue = "".join(grid[square] for square in squares), clues[at] if clues else f"Clue {number} {way}"
        entries.append(Entry(int(number), Direction(way.lower()), squares, answer, clue))
    return Crossword(width, grid, tuple(entries), level)


ANSWERS = ["HEART", "EMBER", "ABUSE", "RESIN", "TREND"]  # it is a word square, so Across and Down are alike
GRID = "".join(ANSWERS)
_ACROSS = ["Valentine shape", "Glowing coal", "Treat badly", "Pine ooze", "Fad"]
_DOWN = ["Ticker", "Campfire *remnant* @everyone", "Misuse", "Amber, once", "Go viral"]
KNOWN = crossword(ANSWERS, _ACROSS + _DOWN)


def lettered(shape, **details):
    """A grid of that shape, with random letters."""
    chance = random.Random(1)
    return crossword(re.sub(r"\.", lambda _: chance.choice(ascii_uppercase), shape).split(), **details)


SEVEN = lettered("##...## #.....# ....... ...#... ....... #.....# ##...##", level=Level.HARD)
_TOP = "....#.....#.... " * 2 + "..........#.... ...#....#...... ###....#.....## ......#....#... .....#....#.... "
FIFTEEN = lettered(f"{_TOP}....#.....#....{_TOP[::-1]}", level=None)
TWENTY_ONE = lettered(" ".join((".....#" * 5)[row % 6 :][:21] for row in range(21)), level=None)


async def give_puzzle(app, league, day=None, crossword=KNOWN):
    """Store it as the league's for today, or for `day`."""
    async with app.db.transaction() as tx:
        await puzzles.add(tx, Puzzle(league.id, day or app.today_in(service.game_of(league)), pack(crossword)))


async def save(app, solve_id, grid):
    """Type a grid, or the start of one."""
    return await solving.play(app, solve_id, typing(enumerate(grid)))
