"""A fixed puzzle, and the devices that it is played on."""

from models.api.clues import Level
from tests.features.own_mini.known_puzzle import crossword

ROWS = ("#BOBA", "SENOR", "ATTIC", "STASH", "HYPE#")
SOLUTION = "".join(ROWS)
LETTERS = {square: letter for square, letter in enumerate(SOLUTION) if letter != "#"}
_CLUES = (
    "Drink that you chew",
    "Mister, in Spanish",
    "Dusty space up a pull-down ladder",
    "Secret snack drawer's contents",
    "Pre-release buzz",
    "Crocker or Boop",
    "Available from a keg",
    "Capital of Idaho",
    "Mischievous, as a smile",
    "Spot for a scout's <b>badges</b>",
)
SAMPLE = crossword(ROWS, _CLUES, Level.MEDIUM)
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 375, "height": 667}, "is_mobile": True, "has_touch": True}


def typed(letters, **stamps):
    """The page's moves for typing these letters, by square."""
    return [{"do": "type", "square": square, "letter": letter, **stamps} for square, letter in letters.items()]
