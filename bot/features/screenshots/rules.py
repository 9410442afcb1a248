"""Find the poster's time among the lines of text in a screenshot.

Only a time in a known place is taken: in the NYT's finish dialog, or in the poster's row of its leaderboard. So a
status bar's clock or a running timer never is.
"""

import re
from datetime import date, datetime, timedelta

from bot.games import GAMES, Game
from bot.rules.calendar import WEEKDAYS, open_puzzle
from bot.rules.dates import read_date
from bot.rules.durations import read_duration
from bot.rules.shares import Posted, read_games
from bot.rules.talk import Said
from bot.rules.tokens import split_at_games
from models.api.screenshots import Line, Refusal

NO_TIME = Refusal("I could not make out the time in that screenshot. Post it as text, like `0:42`.")
NO_ROW = Refusal("I could not tell which row of that leaderboard is yours. Post your time as text, like `0:42`.")
NO_DATE = Refusal("I could not make out that leaderboard's date. Use `/time` with its `date` option.")

_CONFIDENT = 0.8
_CLOCK = r"\d{1,2}(?::[0-5]\d){1,2}"
# The OCR engine often loses a space between words, and never adds one within a number.
_SOLVED = re.compile(r"\byou ?(?:['’]?ve ?)?(?:solved|finished|completed)")
_SHARED = re.compile(r"\bi solved the\b")
_IN_WORDS = r"(?:\d{1,2} ?minutes?,? ?(?:and)? ?)?\d{1,3} ?seconds?|\d{1,2} ?minutes?"
_DIALOG = re.compile(rf"{_SOLVED.pattern} ?(?P<what>.{{3,40}}?) ?in ?(?P<time>{_CLOCK}(?![\d:])|{_IN_WORDS})")
_ON_SCREEN = {name: game for game in GAMES.values() for name in game.on_screen}
_NAME = "|".join(_ON_SCREEN)
_WHAT = re.compile(rf"(?:the|a|this|todays)?(?P<name>{_NAME})?(?:crossword)?(?:puzzle)?")
_YOU = re.compile(r"\( ?[yv]ou ?\)?$|\b[yv]ou\)$")  # the tail of a pale y is often lost
_DATED = re.compile(r"\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*day|\b20\d\d\b|\b(?:today|yesterday)\W+\w{3,9}\W*\d")


def read_screenshot(lines: list[Line], at: datetime, main: Game, poster: str = "") -> Said | Refusal | None:
    """The poster's time, or why it cannot be read. None if the image does not show a result.

    `poster` is the member's name, which may also be on a leaderboard.
    """
    lines = [line._replace(text=line.text.lower().translate(str.maketrans("：（）", ":()"))) for line in lines]
    if openings := [line for line in lines if _SOLVED.search(line.text)]:  # a clue behind the dialog can match too
        dialogs = [found for line in openings if (found := _read_dialog(_paragraph(line, lines), at, main))]
        first = next(iter(dialogs), None)
        return first._replace(is_sure=False) if isinstance(first, Said) and dialogs[1:] else first
    if openings := [line for line in lines if _SHARED.search(line.text)]:
        return _read_share(_paragraph(openings[0], lines), at, main)
    if any("leaderboard" in line.text or _YOU.search(line.text) for line in lines):
        return _read_leaderboard(lines, at, main, poster)
    match lines:
        case [line] if re.fullmatch(_CLOCK, line.text) and line.height > 0.1:  # cropped to the timer
            return Said(main, read_duration(line.text), None, is_sure=False)
    return None


def read_faint(lines: list[Line], at: datetime, main: Game) -> Said | Refusal:
    """A second reading of a leaderboard that gave NO_ROW, after the image was darkened to show its pale "(you)".

    Darkening can blur the rest, so the result is never sure.
    """
    found = read_screenshot(lines, at, main)
    return found._replace(is_sure=False) if isinstance(found, Said) else NO_ROW


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())


def _is_beside(line: Line, other: Line) -> bool:
    return abs(line.y - other.y) < 0.45 * max(line.height, other.height)


def _row(lead: Line, lines: list[Line]) -> list[Line]:
    """A line and its neighbours in the same row. OCR often returns a bold word apart from the rest of its line."""
    row = [lead]
    for line in sorted(lines, key=lambda line: abs(line.x - lead.x)):
        adjoins = any(abs(line.x - each.x) < (line.width + each.width) / 2 + each.height for each in row)
        if adjoins and line not in row and _is_beside(line, lead):
            row.append(line)
    return sorted(row, key=lambda line: line.x)


def _paragraph(first: Line, lines: list[Line]) -> list[Line]:
    """A line and the lines that continue it below, leaving out any text behind the dialog."""
    paragraph, last = _row(first, lines), first
    for line in lines:
        is_next = 0 < line.y - last.y < 1.3 * (line.height + last.height)
        if is_next and line not in paragraph and abs(line.x - first.x) < (line.width + first.width) / 2:
            paragraph += _row(last := line, lines)
    return paragraph


def _read_dialog(paragraph: list[Line], at: datetime, main: Game) -> Said | Refusal | None:
    text = " ".join(line.text for line in paragraph)
    if not (dialog := _DIALOG.search(text)):
        return NO_TIME if re.search(rf"(?:the|a) ?(?:{_NAME})(?: ?crossword| ?puzzle)? ?in\b", text) else None
    if not (what := _WHAT.fullmatch(_letters(dialog["what"]))):
        return None  # such as Sudoku's "an easy puzzle"
    written = re.sub(r"(?<=[a-z,])(?=\d|and)", " ", dialog["time"])
    if (seconds := read_duration(written)) is None:
        return NO_TIME
    starts = [len(" ".join(line.text for line in paragraph[:place])) for place in range(len(paragraph))]
    used = [line for line, start in zip(paragraph, starts, strict=True) if start < dialog.end()]
    is_clear = all(line.confidence >= _CONFIDENT for line in used) and not written.endswith(("minute", "minutes"))
    game = _ON_SCREEN.get(what["name"], main)
    if what["name"] not in WEEKDAYS:
        return Said(game, seconds, None, is_clear and bool(what["name"]))
    today = open_puzzle(at, game)
    days_ago = (today.weekday() - WEEKDAYS.index(what["name"])) % 7
    return Said(game, seconds, today - timedelta(days_ago), is_clear and not days_ago)


def _read_share(paragraph: list[Line], at: datetime, main: Game) -> Said | None:
    """A picture of a share's sentence is unsure, since it may be of someone else's message."""
    match read_games(" ".join(line.text for line in paragraph), at, main):
        case [Posted(dated=True) as share] if not share.game.is_scored:
            return Said(share.game, share.seconds, share.puzzle, is_sure=False)
    return None


def _read_leaderboard(lines: list[Line], at: datetime, main: Game, poster: str) -> Said | Refusal | None:
    times = [line for line in lines if re.fullmatch(_CLOCK, line.text)]
    titles = [line for line in lines if "leaderboard" in line.text or _DATED.search(line.text)]
    if titles and titles[0].y < 0.5:  # a heading, and not the Leaderboard tab at the foot of the screen
        times = [time for time in times if time.y > titles[0].y]  # without the status bar's clock
    marked = [line for line in lines if _YOU.search(line.text)]
    own = marked or [line for line in lines if _letters(line.text) in ("you", _letters(poster) or "you")]
    if len(own) != 1:
        return NO_ROW if len(times) > 1 else None
    beside = [time for time in times if _is_beside(time, own[0]) and time.x > own[0].x]
    if len(beside) != 1:
        return NO_TIME if times else None
    heading = [line for line in lines if line.y < min(times[0].y, own[0].y) - own[0].height]
    named = {game for line in heading for game, _ in split_at_games(re.sub(r"\bthe", "the ", line.text))[1]}
    if named and not any(game.on_screen for game in named):
        return None  # another publisher's board
    game = next(iter(named)) if len(named) == 1 else main
    dates = [line for line in heading if _DATED.search(line.text)]
    puzzle = _board_date(dates[-1], lines, open_puzzle(at, game)) if dates else None
    if dates and not puzzle:
        return NO_DATE
    ranked = [read_duration(time.text) or 0 for time in times]
    is_clear = ranked == sorted(ranked) and all(line.confidence >= _CONFIDENT for line in (*beside, *dates[-1:]))
    is_sure = bool(marked and puzzle and len(named) == 1 and is_clear)
    return Said(game, read_duration(beside[0].text), puzzle, is_sure)


def _board_date(line: Line, lines: list[Line], today: date) -> date | None:
    """The date in a leaderboard's heading. It must fit the weekday printed with it, which catches a misread digit."""
    row = sorted((each for each in lines if _is_beside(each, line)), key=lambda each: each.x)
    text = re.sub(r"(?<=day)(?=[a-z])", " ", " ".join(each.text for each in row))
    # OCR can read the drop-down arrow after the date as a "v".
    written = read_date(re.sub(r"(?<=\d) ?v$|\W+|today|yesterday", " ", text).strip())
    puzzle = written and written.latest(today)
    return puzzle if written and puzzle and written.fits_weekday(puzzle) else None
