"""A fixed puzzle, and the devices that it is played on."""

from storage.puzzles import Puzzle, Word

ROWS = ("#BOBA", "SENOR", "ATTIC", "STASH", "HYPE#")
SOLUTION = "".join(ROWS)
LETTERS = {square: letter for square, letter in enumerate(SOLUTION) if letter != "#"}
WORDS = (
    Word(1, "across", 0, 1, "BOBA", "Drink that you chew"),
    Word(5, "across", 1, 0, "SENOR", "Mister, in Spanish"),
    Word(6, "across", 2, 0, "ATTIC", "Dusty space up a pull-down ladder"),
    Word(7, "across", 3, 0, "STASH", "Secret snack drawer's contents"),
    Word(8, "across", 4, 0, "HYPE", "Pre-release buzz"),
    Word(1, "down", 0, 1, "BETTY", "Crocker or Boop"),
    Word(2, "down", 0, 2, "ONTAP", "Available from a keg"),
    Word(3, "down", 0, 3, "BOISE", "Capital of Idaho"),
    Word(4, "down", 0, 4, "ARCH", "Mischievous, as a smile"),
    Word(5, "down", 1, 0, "SASH", "Spot for a scout's <b>badges</b>"),
)
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 375, "height": 667}, "is_mobile": True, "has_touch": True}


def typed(letters, **stamps):
    """The page's moves for typing these letters, by square."""
    return [{"do": "type", "square": square, "letter": letter, **stamps} for square, letter in letters.items()]


def sample_puzzle(league_id, day):
    return Puzzle(league_id, day, "medium", SOLUTION, WORDS)
