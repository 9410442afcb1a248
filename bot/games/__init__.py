"""The daily puzzles that a league can follow. To add one, define it in this folder and list it in GAMES."""

import re

from bot.errors import UserError
from bot.games import connections, latimes, linkedin, nyt, pinpoint, pips, strands, wordle
from bot.games.game import Game
from bot.games.nyt import MINI
from bot.games.own import FIVEBY

__all__ = ["FIVEBY", "GAMES", "MINI", "OTHER_GAMES", "UNMISTAKABLE_GAMES", "Game", "game_named"]

GAMES = {
    game.id: game
    for game in (
        nyt.MINI,
        nyt.MIDI,
        nyt.DAILY,
        wordle.WORDLE,
        connections.CONNECTIONS,
        strands.STRANDS,
        latimes.LATIMES_MINI,
        linkedin.QUEENS,
        linkedin.TANGO,
        linkedin.ZIP,
        linkedin.CROSSCLIMB,
        linkedin.MINI_SUDOKU,
        linkedin.PATCHES,
        linkedin.WEND,
        pinpoint.PINPOINT,
        pips.PIPS_EASY,
        pips.PIPS_MEDIUM,
        pips.PIPS_HARD,
        FIVEBY,
    )
}

# Puzzles beside whose name a time is no result: those that are scored, that are not among GAMES, or whose name several
# of GAMES go by. Only the first group could be nobody's name.
UNMISTAKABLE_GAMES = frozenset({"wordle", "connections", "strands", "sudoku", "pips", "midi", "maxi"})
OTHER_GAMES = UNMISTAKABLE_GAMES | {
    *(word for game in GAMES.values() if game.is_scored for word in game.words),
    *("spelling bee", "letter boxed", "quordle", "nerdle", "kenken", "nonogram", "jumble"),
}


def game_named(text: str) -> Game:
    """Find a game by its id or name. Discord's clients sometimes submit a suggestion's name in place of its id."""
    wanted = _letters(text)
    for game in GAMES.values():
        if wanted in map(_letters, (game.id, game.name, game.publisher + game.name, *game.words)):
            return game
    raise UserError(f"There is no such game. The games are {', '.join(f'`{game}`' for game in GAMES)}.")


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())
