"""A puzzle of our own whose answers the tests know."""

from bot.features.own_mini import service, solving
from bot.features.own_mini.rules import typing
from storage import puzzles
from storage.puzzles import Puzzle, Word

GRID = "HEARTEMBERABUSERESINTREND"
ANSWERS = [GRID[at : at + 5] for at in range(0, 25, 5)]  # it is a word square, so Across and Down are alike
_ACROSS = ["Valentine shape", "Glowing coal", "Treat badly", "Pine ooze", "Fad"]
_DOWN = ["Ticker", "Campfire *remnant* @everyone", "Misuse", "Amber, once", "Go viral"]
WORDS = (
    *(Word(number, "across", at, 0, ANSWERS[at], _ACROSS[at]) for at, number in enumerate((1, 6, 7, 8, 9))),
    *(Word(at + 1, "down", 0, at, ANSWERS[at], _DOWN[at]) for at in range(5)),
)


async def give_puzzle(app, league, day=None):
    """Store it as the league's for today, or for `day`."""
    async with app.db.transaction() as tx:
        await puzzles.add(tx, Puzzle(league.id, day or app.today_in(service.game_of(league)), "easy", GRID, WORDS))


async def save(app, solve_id, grid):
    """Type a grid, or the start of one."""
    return await solving.play(app, solve_id, typing(enumerate(grid)))
