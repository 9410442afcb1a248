"""The New York Times' Wordle, whose result is the number of guesses."""

from datetime import date

from bot.games.game import NEW_YORK, PUZZLE_NUMBER, Game, shares_like
from bot.games.units import Scored

_GUESSES = Scored("guess", "guesses", best=1, worst=6, is_out_of=True)
_SHARE = rf"(?<![\w#./-])wordle #?(?P<number>{PUZZLE_NUMBER}) (?:[^\w\s]{{1,2}} )?(?P<time>[\dx]/6)(?![\d/])"

WORDLE = Game(
    id="wordle",
    name="Wordle",
    publisher="NYT",
    words=("wordle",),
    unit=_GUESSES,
    find_shares=shares_like(_SHARE),
    first=date(2021, 6, 19),
    first_number=0,
    zone=NEW_YORK,
    opens_locally=True,
    days_early=1,
    usual_seconds=_GUESSES.seconds_for(4),
    # At 0.3 for each guess: luck moves a score by about a guess, and skill sets members about a quarter of one apart.
    difficulty_spread=0.25,
    skill_spread=0.07,
    noise=0.27,
    noise_spread=0.08,
    practice=0.15,
    url="https://www.nytimes.com/games/wordle",
)
