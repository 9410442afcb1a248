import json
from datetime import date, datetime
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.games import MINI
from bot.games.units import format_seconds
from bot.rules.shares import Posted, Rejected, Unsure, read_games

CASES = [json.loads(line) for line in (Path(__file__).parents[1] / "cases/messages.jsonl").read_bytes().splitlines()]
AT = datetime.fromisoformat("2026-11-17T14:00:00-05:00")
TODAY = date(2026, 11, 17)
LINK = "https://www.nytimes.com/badges/games/mini.html?d=2026-11-17&t=42"


def read_mini(text, at):
    """What a message surely says about the Mini."""
    return next(
        (each for each in read_games(text, at, MINI) if each.game == MINI and not isinstance(each, Unsure)), None
    )


def sentence(day="11/17/2026", time="0:42"):
    return f"I solved the {day} New York Times Mini Crossword in {time}!"


@pytest.mark.parametrize("case", CASES, ids=range(len(CASES)))
def test_the_listed_messages(case):
    result = read_mini(case["text"], datetime.fromisoformat(case["at"]))
    if "date" in case:
        assert (str(result.puzzle), result.seconds or "dnf") == (case["date"], case["seconds"])
    else:
        assert not isinstance(result, Posted)


@pytest.mark.parametrize(
    "text",
    [
        f"```\n{sentence()}\n```",
        f"||{LINK}||",
        f"[my time]({LINK})",
        f"look: {LINK}!",
        f"{LINK}🎉",
        f"**{LINK}**",
        f"{LINK} {LINK}",
        LINK.removeprefix("https://"),
        LINK.replace("https://www.nytimes", "HTTP://NYTimes"),
        LINK.replace("badges/games/mini.html", "shared/v9/mini-xwd"),
        sentence(time="||0:42||"),
        sentence(time="**0:42**"),
        sentence(time="42 seconds"),
        sentence().replace("!", " 3 days in a row"),
        sentence().replace(" ", "\u00a0"),
        sentence("\u200e11/\u200e17/\u200e2026"),
        f"> {sentence(time='0:12')}\n{sentence()}",
        f"{sentence()}\n>>> theirs:\n{sentence(time='0:12')}",
        f"{sentence()}\nI solved the 11/17/2026 New York Times Midi Crossword in 2:13!",
        f"I solved the 11/17/2026 New York Times Daily Crossword in 6:25! {sentence()}",
        *map(sentence, ["11/17/26", "17.11.2026", "2026-11-17", "2026. 11. 17.", "2026年11月17日", "17 Nov 2026"]),
        *map(sentence, ["Tuesday, November 17th, 2026", "17 de noviembre de 2026", "١٧/١١/٢٠٢٦", "Nov. 17"]),
    ],
)
def test_a_share_counts_however_it_is_wrapped(text):
    assert read_mini(text, AT) == Posted(TODAY, 42, dated=True, game=MINI)


@pytest.mark.parametrize(
    ("text", "puzzle"),
    [
        (sentence("03/11/2026"), "2026-03-11"),
        (sentence("03.11.2026"), "2026-11-03"),
        (sentence("Tuesday 03/11/2026"), "2026-11-03"),
        (sentence("12/11/2026"), "2026-11-12"),
        (f"{sentence('03/11/2026')} {LINK.replace('11-17', '11-03')}", "2026-11-03"),
    ],
)
def test_a_date_is_month_first_unless_the_share_shows_otherwise(text, puzzle):
    assert read_mini(text, AT) == Posted(date.fromisoformat(puzzle), 42, dated=True, game=MINI)


@pytest.mark.parametrize(
    "text",
    [
        *["0:42 <:party:123456789012345678>", "<a:x:1>0:42", "0:42 :tada:", "0:42:tada:", ":100: 0:42", "0:42 :D"],
        *["`0:42`", "**0:42**", "# 0:42", "_0:42_", "(0:42)", "0：42", "00:42", "0:42 1️⃣", "👩🏽‍💻 0:42 <3"],
        *["MINI - 42", "mini:42", "42 mini", "mini:0:42", "42 seconds", "42 Sec.", "\u00a00:42\n", "||:42||"],
        *["> what did you get?\n0:42", "~~0:50~~ 0:42", "I solved the New York Times Mini Crossword in 0:42!"],
    ],
)
def test_a_typed_time_counts_among_emoji_and_punctuation(text):
    assert read_mini(text, AT) == Posted(TODAY, 42, dated=False, game=MINI)


@pytest.mark.parametrize(
    "text",
    [
        *["", "mini", "mini?", ":3", "<3", "100", "1 sec", "5 min", "2 hours", "7:30pm", "0:42 0:50"],
        *["mini #42", "mini 2026", "mini 11/17", "mini 100%", "gemini 42", "1.05", "<@123> 0:42", "<t:42>", "~~0:42~~"],
        *["> 0:42", ">>> quoted\n0:42", "I solved the NYT mini in 0:42 once", "I solved the mini in 0:42 last week"],
        f"She said: I solved the New York Times Mini Crossword in {format_seconds(42)} last week",
        sentence().replace("I solved", "Bo solved"),
        LINK.replace("nytimes.com", "nytimes.com.example.com"),
        LINK.replace("nytimes.com", "nytimes.com@example.com"),
        LINK.replace("www.nytimes", "notnytimes"),
        f"https://example.com/?next={LINK}",
        "https://www.nytimes.com/2024/08/21/crosswords/mini-turns-ten.html",
        "https://www.nytimes.com/wirecutter/reviews/best-mini-fridge/",
    ],
)
def test_chatter_gets_nothing(text):
    assert read_mini(text, AT) is None


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("0:03", "under 4 seconds"),
        (LINK.replace("t=42", "t=0"), "under 4 seconds"),
        (sentence(time="25:00:00"), "over 24 hours"),
        (sentence("11/18/2026"), "not out yet"),
        (sentence("12/01/2026"), "not out yet"),
        (sentence("8/20/2014"), "first Mini"),
        (sentence("13/13/2026"), "date"),
        (LINK.replace("d=2026-11-17", "d=soon"), "date"),
        (sentence(time="0:75"), "no time"),
        (LINK.replace("t=42", "t=-42"), "no time"),
        ("I solved the daily mini! https://www.nytimes.com/crosswords/game/mini", "no time"),
        ("Done! https://www.nytimes.com/games/mini/results/abc123", "no time"),
        (f"{sentence()}\n{sentence('11/16/2026', '0:50')}", "several"),
    ],
)
def test_a_share_that_cannot_count_gets_its_reason(text, reason):
    assert reason in read_mini(text, AT).reason


@given(st.dates(MINI.first, TODAY), st.integers(MINI.min_seconds, MINI.max_seconds))
def test_any_share_reads_back(puzzle, seconds):
    link = f"https://www.nytimes.com/shared/v2/mini-xwd.html?d={puzzle}&t={seconds}"
    for text in (link, sentence(f"{puzzle:%m/%d/%Y}", format_seconds(seconds))):
        assert read_mini(text, AT) == Posted(puzzle, seconds, dated=True, game=MINI)


PIECES = ["I solved the ", " New York Times Mini Crossword in ", LINK, LINK[:-15], "&t=", "11/17/2026", "mini", "dnf"]


@settings(max_examples=500)
@given(st.lists(st.sampled_from([*PIECES, *"0159:/-.ms!>\n ²٣"]) | st.text(max_size=3), max_size=12).map("".join))
def test_any_message_is_chatter_refused_or_possible(text):
    match read_mini(text, AT):
        case Posted(puzzle, seconds):
            assert MINI.first <= puzzle <= TODAY
            assert seconds is None or MINI.min_seconds <= seconds <= MINI.max_seconds
        case other:
            assert other is None or isinstance(other, Rejected)
