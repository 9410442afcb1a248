"""The New York Times' Pips. Its three levels are three games, and one message may hold them all."""

from datetime import date

from bot.games.game import CLOCK, NEW_YORK, PUZZLE_NUMBER, Game, shares_like

_DOT = r"(?: ?:[a-z_]{1,30}:)?[^\w:]{1,8}"  # the coloured dot after the level: an emoji or its code


def _game(level: str, usual_seconds: float, difficulty_spread: float) -> Game:
    return Game(
        id=f"pips-{level}",
        name=f"Pips {level.capitalize()}",
        publisher="NYT",
        words=(f"pips {level}", f"{level} pips"),
        find_shares=shares_like(rf"\bpips #(?P<number>{PUZZLE_NUMBER}) {level}{_DOT}(?P<time>{CLOCK})"),
        first=date(2025, 8, 18),
        zone=NEW_YORK,  # until `in_zone` gives it a league's
        opens_locally=True,
        days_early=1,
        url="https://www.nytimes.com/games/pips",
        usual_seconds=usual_seconds,
        difficulty_spread=difficulty_spread,
    )


PIPS_EASY = _game("easy", 35, 0.4)
PIPS_MEDIUM = _game("medium", 100, 0.5)
PIPS_HARD = _game("hard", 300, 0.6)
