"""LinkedIn's timed games, which open at midnight Pacific time and share one wording."""

from datetime import date

from bot.games.game import CLOCK, PACIFIC, PUZZLE_NUMBER, Game, shares_like


def _game(name: str, first: date, usual_seconds: float) -> Game:
    word = name.lower()
    return Game(
        id=word.replace(" ", "-"),
        name=name,
        publisher="LinkedIn",
        words=(word,),
        # Only the time straight after the number is the author's: a later line can hold someone else's.
        find_shares=shares_like(
            rf"\b{word} (?:#|n\.? ?[º°o]\.?|nr\.?) ?(?P<number>{PUZZLE_NUMBER}) ?\|? ?(?P<time>{CLOCK})"
        ),
        first=first,
        zone=PACIFIC,
        min_seconds=2,
        usual_seconds=usual_seconds,
        url=f"https://www.linkedin.com/games/{word.replace(' ', '-')}/",
        page=rf"(?:lnkd\.in|linkedin\.com/games)/{word.replace(' ', '-?')}\b",
    )


QUEENS = _game("Queens", date(2024, 5, 1), 75)
TANGO = _game("Tango", date(2024, 10, 8), 70)
ZIP = _game("Zip", date(2025, 3, 18), 25)
CROSSCLIMB = _game("Crossclimb", date(2024, 5, 1), 80)
MINI_SUDOKU = _game("Mini Sudoku", date(2025, 8, 12), 110)
