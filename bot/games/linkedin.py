"""LinkedIn's timed games, which open at midnight Pacific time and share one layout in every language."""

from datetime import date

from bot.games.game import CLOCK, NUMBER_MARK, PACIFIC, PUZZLE_NUMBER, Game, shares_like

# LinkedIn translates the words around the number. With a number this long and then a time, they need not be known.
_LONG = r"(?=(?:\d{3,4}|\d[,. ]\d{3})(?![\d:]))"
# In English, Dutch, Spanish, Portuguese, French, German, Italian, Polish and Russian: "with 2 hints", or "with no
# mistakes & 1 hint". Turkish, Chinese and Japanese put no word before the number.
_WITH = "with|met|con|com|avec|mit|z|с|zonder|sin|sem|sans|ohne|senza|bez|без"
_AND = "&|and|en|y|e|et|und|i|и"
_HINT = (
    r"hints?|pistas?|dicas?|indices?|hinweis(?:en?)?|tipps?|suggeriment[oi]|indizio?|podpowied\w+|wskazów\w+|подсказ\w+"
)
_USED_HINTS = (
    rf"\b(?:{_WITH}) (?:(?:\w{{1,3}} )?\w{{1,12}}(?: (?:{_AND})|,) )?[1-9]\d? (?:{_HINT})\b"
    r"|(?<![\d:])[1-9]\d? ?(?:ipucu|[个個次条條]提示|[つ個回]のヒント)|ヒント ?[1-9]"
)
# They must come before the share's link or the next share's number.
_HINTS = rf"(?=(?P<hints>(?:(?!lnkd\.in)[^#|｜]){{0,60}}?(?:{_USED_HINTS})))?"
_THEN_TIME = rf"(?: ?[^\W\d]{{1,2}}|\.)? ?[|｜]? ?(?P<time>{CLOCK}){_HINTS}"


def _game(name: str, first: date, usual_seconds: float, difficulty_spread: float = 0.4, noise: float = 0.33) -> Game:
    word = name.lower()
    return Game(
        id=word.replace(" ", "-"),
        name=name,
        publisher="LinkedIn",
        words=(word,),
        # Only the time straight after the number is the author's: a later line can hold someone else's.
        find_shares=shares_like(
            rf"(?<![a-z]){word} ?(?:(?:{NUMBER_MARK}) ?|[^\d|,]{{0,12}}{_LONG})(?P<number>{PUZZLE_NUMBER}){_THEN_TIME}",
            rf"(?<![\w:.,]){_LONG}(?P<number>{PUZZLE_NUMBER})\. {word}{_THEN_TIME}",  # Turkish: "931. Queens"
        ),
        first=first,
        zone=PACIFIC,
        has_hints=True,
        min_seconds=2,
        usual_seconds=usual_seconds,
        difficulty_spread=difficulty_spread,
        skill_spread=0.35,
        noise=noise,
        noise_spread=0.13,
        url=f"https://www.linkedin.com/games/{word.replace(' ', '-')}/",
        page=rf"(?:lnkd\.in|linkedin\.com/games)/{word.replace(' ', '-?')}\b",
    )


# The priors were measured on one keen group, so the usual times are set somewhat above theirs. Crossclimb's and Wend's
# are guesses.
QUEENS = _game("Queens", date(2024, 5, 1), 40, difficulty_spread=0.5, noise=0.42)
TANGO = _game("Tango", date(2024, 10, 8), 40, difficulty_spread=0.27, noise=0.3)
ZIP = _game("Zip", date(2025, 3, 18), 15, difficulty_spread=0.5, noise=0.37)
CROSSCLIMB = _game("Crossclimb", date(2024, 5, 1), 80)
MINI_SUDOKU = _game("Mini Sudoku", date(2025, 8, 12), 80, difficulty_spread=0.27, noise=0.22)
PATCHES = _game("Patches", date(2026, 3, 18), 22, difficulty_spread=0.45, noise=0.42)
WEND = _game("Wend", date(2026, 6, 9), 60)
