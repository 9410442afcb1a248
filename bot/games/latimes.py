"""The Los Angeles Times' Mini. Other publishers use the same sentence, so only the link names the game."""

from datetime import date

from bot.games.game import CLOCK_OR_WORDS, PACIFIC, Game, shares_like

LATIMES_MINI = Game(
    id="latimes-mini",
    name="LA Times Mini",
    publisher="Los Angeles Times",
    words=("la times mini", "latimes mini", "la mini", "la times", "latimes"),
    find_shares=shares_like(
        rf"\bi just solved this crossword in (?P<time>{CLOCK_OR_WORDS})[^/]{{0,120}}?"
        r"(?:https?://|\s)(?:www\.)?latimes\.com/\S{0,200}?[?&;]id=latimes-mini-(?P<date>\d{8})"
    ),
    first=date(2014, 1, 1),  # a loose bound, as its first date is not known
    zone=PACIFIC,
    days_early=1,
    difficulty_spread=0.3,
    url="https://www.latimes.com/games/mini-crossword",
    page=r"latimes\.com/games/mini-crossword",
)
