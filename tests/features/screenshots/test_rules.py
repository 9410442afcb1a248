"""From the lines of text in an image to a time. It is Tuesday 17 November."""

from datetime import date

import pytest

from bot.features.screenshots.rules import NO_DATE, NO_ROW, NO_TIME, read_screenshot
from bot.games import GAMES, MINI
from bot.rules.shares import Posted, Unsure, add_pictured, read_games
from bot.rules.talk import Said
from models.api.screenshots import Line
from tests.clock import new_york

AT = new_york("2026-11-17 14:00")
MONDAY, TODAY = date(2026, 11, 16), date(2026, 11, 17)


def screen(*rows):
    """A row is a centred text, or a name and a time. A text that ends in ~ is barely legible."""
    lines = []
    for place, row in enumerate(("9:41", *rows)):
        for text, x in [(row, 0.25)] if isinstance(row, str) else zip(row, (0.1, 0.45), strict=True):
            confidence = 0.5 if text.endswith("~") else 1
            lines.append(Line(text.rstrip("~"), confidence, x, 0.04 * place, 0.01 * len(text), 0.02))
    return lines


def read(*rows, poster="Ada"):
    return read_screenshot(screen(*rows), AT, MINI, poster)


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["You solved TheMini", "in 18 seconds."], Said(MINI, 18, None, True)),
        (["You finished a Mini puzzle in", "0:23", "Subscribe~"], Said(MINI, 23, None, True)),
        (["You solved the Mini Crossword in 1:10:25!"], Said(MINI, 4225, None, True)),
        (["You solved The Mini in 1 minute", "and 5 seconds."], Said(MINI, 65, None, True)),
        (["You solved The Midi in2:41."], Said(GAMES["midi"], 161, None, True)),
        (["You solved a Tuesday puzzle in 8:19"], Said(GAMES["daily"], 499, TODAY, True)),
        (["You solved a Monday puzzle in 8:19"], Said(GAMES["daily"], 499, MONDAY, False)),
        (["You solved the puzzle in 0:36!"], Said(MINI, 36, None, False)),
        (["You solved The Mini", "in 0:36~"], Said(MINI, 36, None, False)),
        (["You solved The Mini in 1 minute"], Said(MINI, 60, None, False)),
        (["You solved The Mini in 0:36", "You solved The Mini in 0:50"], Said(MINI, 36, None, False)),
        *[(["You solved The Mini", f"in {time}"], NO_TIME) for time in ("4l seconds", "l:21", "1:211", "4 1 seconds")],
        (["Race that you finished", "", "", "You solved The Mini in 0:36"], Said(MINI, 36, None, True)),
        (["I solved the 11/16/2026 New York", "Times Mini Crossword in 0:52!"], Said(MINI, 52, MONDAY, False)),
        (["You finished an easy puzzle", "in 0:14"], None),
        (["You solved Mini Sudoku in 0:54"], None),
        (["The Mini", "0:42", "1A Beer foam"], None),
        (["Your time: 5:09"], None),
        ([], None),
    ],
)
def test_dialogs(rows, expected):
    assert read(*rows) == expected


def test_text_behind_a_dialog_is_not_a_part_of_it():
    lines = [*screen("You solved The Mini in", "0:23"), Line("12:30", 1, 1.2, 0.05, 0.05, 0.02)]
    assert read_screenshot(sorted(lines, key=lambda line: line.y), AT, MINI) == Said(MINI, 23, None, True)


def test_a_cropped_timer_is_unsure():
    assert read_screenshot([Line("0:57", 1, 1, 0.5, 1, 0.4)], AT, MINI) == Said(MINI, 57, None, False)


HEADING = "Leaderboard", "The Mini", "Monday, Nov 16, 2026"
FIRST, LAST = ("wren", "00:36"), ("heron", "02:10")


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([*HEADING, FIRST, ("ibis(you)", "01:08"), LAST], Said(MINI, 68, MONDAY, True)),
        ([*HEADING[:2], "Monday,Nov 16,2026 v", ("ibis (you)", "0:20"), FIRST], Said(MINI, 20, MONDAY, True)),
        ([*HEADING[:2], "Yesterday, Nov 16", ("ibis (you)", "0:20"), FIRST], Said(MINI, 20, MONDAY, True)),
        ([*HEADING, FIRST, ("ada", "01:08"), LAST], Said(MINI, 68, MONDAY, False)),
        ([*HEADING, FIRST, ("ibis (you)", "07:08"), LAST], Said(MINI, 428, MONDAY, False)),  # out of order
        ([*HEADING, FIRST, ("ibis (you)", "01:08~"), LAST], Said(MINI, 68, MONDAY, False)),
        ([*HEADING[:2], FIRST, ("ibis (you)", "01:08")], Said(MINI, 68, None, False)),
        ([*HEADING, FIRST, ("ibis", "01:08"), LAST], NO_ROW),
        ([*HEADING, FIRST, LAST, ("ibis (you)", "--")], NO_TIME),
        ([*HEADING[:2], "Monday, Nov 18, 2026", FIRST, ("ibis (you)", "01:08")], NO_DATE),
        (HEADING, None),
        (["Leaderboard", "Wordle", ("wren", "3/6"), ("ibis (you)", "4/6")], None),
        (["Leaderboard", "Queens", FIRST, ("You", "01:08")], None),
    ],
)
def test_leaderboards(rows, expected):
    assert read(*rows) == expected


@pytest.mark.parametrize(
    ("caption", "expected"),
    [
        *[(text, Posted(TODAY, 42, False, MINI, pictured=True)) for text in ("", "ugh", "50", "better than yesterday")],
        *[(text, Unsure(Posted(TODAY, 42, False, MINI, pictured=True))) for text in ("Bo's time", "my wife did this")],
        ("yesterday's", Unsure(Posted(MONDAY, 42, False, MINI, pictured=True))),
        ("0:50", Posted(TODAY, 50, False, MINI)),
    ],
)
def test_a_caption_can_cast_doubt(caption, expected):
    assert add_pictured(read_games(caption, AT, MINI), [Said(MINI, 42, None, True)], caption, AT) == [expected]
