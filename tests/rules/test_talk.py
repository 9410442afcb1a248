"""Times in talk. The messages are model-written, and are sent on Tuesday 17 November."""

import json
from datetime import datetime
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.games import GAMES, MINI
from bot.rules.shares import Posted, Rejected, Unsure, read_games, still_says
from tests.clock import new_york

AT = new_york("2026-11-17 14:00")
PAGE = "https://www.nytimes.com/crosswords/game/mini"
CASES = [
    json.loads(line)
    for name in ("talk", "public")
    for line in (Path(__file__).parents[1] / f"cases/messages-{name}.jsonl").read_bytes().splitlines()
]
FOLLOWED = {case.get("game", "mini") for case in CASES}


def read(text, at=AT, main=MINI, **options):
    """Such as "midi 2:41 on 16?", leaving out the Mini and the 17th. The question mark is for an unsure time."""

    def describe(reading):
        if isinstance(reading, Rejected):
            return reading.reason
        if isinstance(reading, Unsure):
            return describe(reading.posted) + "?"
        said = f"{reading.game.id} {reading.game.unit.show(reading.seconds)} on {reading.puzzle.day}"
        return said.removeprefix("mini ").removesuffix(" on 17")

    return ", ".join(map(describe, read_games(text, at, main, **options)))


def misread(messages, expected):
    return {text: read(text) for text in messages if read(text) != expected}


def split(block):
    return [text.strip() for line in block.strip().splitlines() for text in line.split(" | ")]


@pytest.mark.parametrize("case", CASES, ids=range(len(CASES)))
def test_the_listed_messages(case):
    readings = read_games(case["text"], datetime.fromisoformat(case["at"]), MINI)
    reading = next((each for each in readings if each.game.id in FOLLOWED), None)
    if "date" not in case:
        assert reading is None
        return
    assert isinstance(reading, {"must": Unsure, "may": Unsure | Posted, None: Posted}[case.get("ask")])
    posted = reading.posted if isinstance(reading, Unsure) else reading
    assert posted.game.id == case.get("game", "mini")
    assert (str(posted.puzzle), posted.seconds or "dnf") == (case["date"], case["seconds"])


OWN = """
    {} lol | {} today | {} today ugh | ugh {} | ugh, {} | oof. {} | {} 😭 so slow | {} new PB!! | new pb: {}
    {} for me | {}, not bad | {} not my best | {} - got stuck on 3 down | {} got stuck on 4-across | {} with a typo
    {} on my phone | {} (typo cost me 10s) | {} but I had a typo | {} and I'm proud of it
    {}, would have been 0:20 without the typo | I got {} | got {} today | got a {} | I did it in {}
    did the mini in {} | done in {} | finished in {} | solved in {} | just finished in {}! | took me {}
    that took {} | today's took me {} | mini took me {} | today's mini: {} | mine was {} | my time: {}
    my time today was {} | today was {} | today: {} | {} on today's mini | {} on the mini | NYT mini {}
    tough one today, {} | that was brutal. {} | {}, beat that | {} beat that | {}, can anyone beat that?
    {} this morning | {} better than yesterday | {}, slower than yesterday | {} today, 0:51 yesterday
    {} while walking the dog | me: {} | {} haha | {} 🎉🎉 | {} :( | {}... | {} flat | finally {} | {} again
    {} should have been faster | {} my best yet | mini crossword in {} | daily mini {} | nytm {} | {} (mini)
    clocked in at {} | {} on a Tuesday | {} what a mess | {} I'll take it | {} fat fingers | Done! {} | {} no hints
    {}. who writes these clues? | good morning! {} | {} woohoo | I also got {} | ended up with {}
    new best time {} | fastest yet {} | squeaked in at {} | put me down for {} | {} not counting the typo
"""


@pytest.mark.parametrize(("written", "time"), [("0:42", "0:42"), ("1:26", "1:26"), ("55s", "0:55"), ("2m 10s", "2:10")])
def test_the_authors_own_time_is_sure(written, time):
    assert misread([text.format(written) for text in split(OWN)], time) == {}


NOT_OWN = """
    {}? | {}?! | {}!? | {}?? how | how did you get {} | did you really get {} | you got {}? | who got {}
    is {} good? | Bo got {} | she did it in {} | my wife got {} today | <@123> got {} | his time was {}
    Ada solved it in {} | congrats on the {} | nice {} | {} is insane | {} is so fast | {} would be a dream
    your {} is safe | {} no way | my best is {} | my record is {} | my pb is {} | I usually get {} | my average is {}
    I got {} last week | {} once | I once got {} | I got {} a month ago | aiming for {} | trying to beat {}
    I want {} | never under {} | if I get {} | would have been {} | I wish I got {} | lost by {} | {} behind Bo
    {} faster than you | stuck on 1 across for {} | wordle in {} | sudoku {} | did the sudoku in {}
    {} on the big one | strands took me {} | archive one: {} | pips {} | ran a mile in {} | skip to {}
    the video at {} | {} https://youtu.be/abc | {} left | took me {} to find my keys | see you at {} | meet at {}
    dinner is at {} | call at {} tomorrow | it's {} here | back in {} | give me {} | {} pm | the train leaves at {}
    from {} to 9:00 | {} works for me | how about {} | let's do {} | can we make it {}? | {} EST
    I did the big crossword today, {} | I was up until {} | I finished work at {} | {} tomorrow | {} sounds good
    {} and counting | {}! congrats | wow, {}, well done | {} remaining | I got {} in 2023 | {} on a replay
"""


@pytest.mark.parametrize("written", ["0:19", "4:07", "7:30", "45s", "42"])
def test_questions_plans_and_other_times_get_nothing(written):
    assert misread([text.format(written) for text in split(NOT_OWN)], "") == {}


def test_other_numbers_get_nothing():
    chatter = """
        John 3:16 | 7:30pm | 7:30-8:00 | 7:30 tonight | dinner tonight! 6:20 | friday 7:30 | 7:30 then | 6:45 train
        5 min | 1 sec | brb 30 seconds | 90s music is the best | in my 30s | 3 down was hard | 12 days in a row | 100
        7 | 2026 | $42 | 42% | #42 | +1 | 16:9 | 3-2 | 4/6 | got it in 4 | room 42 | I'm 42 | 42 people came | v1.05
        gave up on that show | I gave up on my diet | never give up | he gave up | almost gave up | did you dnf?
        didn't finish my lunch | mini golf 7:30 | tango lesson 7:30 tonight | my daily commute took 45 minutes
        gave up coffee | woke up 5:47 | 3:07 a.m. | 1 John 4:19 | 42° today | give me ten seconds | done in 5 minutes
    """
    assert misread(split(chatter), "") == {}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *[(text, "0:42?") for text in ("42", "42 lol", "42 today", "got it in 42", "0.42", "wow 0:42", "<@1> 0:42")],
        *[(text, "0:42?") for text in ("a sluggish 0:42", "Bo - 0:42", "0:42, 0:50", "0:42 what did you get?")],
        *[(text, "0:42?") for text in ("0:42, now for the midi", "my wife is fast. 0:42", "0:42 " + "so slow " * 30)],
        *[(text, "7:30?") for text in ("7:30", "7:30 lol", "7:30 today", "ok 7:30")],
        *[(text, "7:30") for text in ("mini 7:30", "took me 7:30", "done in 7:30", f"7:30 {PAGE}")],
        *[(text, "0:51 on 16") for text in ("yesterday 0:51", "0:51 yesterday", "yesterday's: 0:51", "yday 51s")],
        *[(text, "0:51 on 16") for text in ("0:51 for yesterday", "did yesterday's mini in 0:51", "0:51 (yesterday)")],
        *[(text, "0:51 on 16?") for text in ("monday's 0:51", "11/16 0:51", "forgot to post yesterday. 0:51")],
        *[(text, "dnf") for text in ("dnf today", "DNF lol", "I gave up", "couldn't finish", "gave up on the mini")],
        *[(text, "1:12") for text in ("1 min 12 sec today", "1 minute and 12 seconds lol", "1m12 ugh", "1'12\" oof")],
        *[(text, "1:42") for text in ("rough day 1:42", "hi all, 1:42", "forgot to post: 1:42", "1:42 too")],
        *[(text, "1:42?") for text in ("damn 1:42", "took me like 1:42", "1:42, congrats Bo", "1;42", "1 42")],
        *[(text, "6:20?") for text in ("actually 6:20", "6:20 ok")],
        *[(text, "3:00?") for text in ("took me 3 minutes", "3 minutes today ugh")],
        *[(text, "1:00?") for text in ("one minute flat", "a minute flat", "1 min flat")],
        ("two minutes flat", "2:00?"),
        *[(text, "1:30?") for text in ("a minute and a half", "one minute thirty", "a minute and 30 seconds")],
        ("mini in forty-two seconds", "0:42"),
        ("two minutes and twenty one seconds", "2:21?"),
        ("1 min 5", "1:05"),
        ("yest 0:51", "0:51 on 16"),
        ("gave up after 5 minutes", "dnf?"),
        ("1:34 https://nytimes.onelink.me/AAAA/bbbb", "1:34?"),
        ("1:15", "1:15"),
        ("1:30", "1:30?"),
        ("mini 42 lol", "0:42"),
        ("tough one\n1:42", "1:42"),
        ("the midi was hard, 4:12", "midi 4:12?"),
        ("mini 0:42 and the midi is hard", "0:42"),
        ("1:05 on the mini, 4:12 on the midi", "1:05, midi 4:12"),
        ("4:12 (midi), 1:05 (mini)", "midi 4:12, 1:05"),
        ("4:12 midi 1:05 mini", "midi 4:12, 1:05"),
        ("mini - 42, midi - 2:41", "0:42, midi 2:41"),
        ("I got 0:42 and Bo got 0:19", "0:42"),
        ("Bo got 0:19, I got 0:42", "0:42"),
        (f"{PAGE} 1:34", "1:34"),
        (f"1:34 <{PAGE}/2026/11/15>", "1:34 on 15"),
        (f"1:34 {PAGE}/2026/11/19", "The Mini of 2026-11-19 is not out yet."),
        (f"anyone up for it? {PAGE}", ""),
        ("8:19 https://www.nytimes.com/crosswords/game/daily/2026/11/17", "daily 8:19"),
        ("0:56 lnkd.in/queens", "queens 0:56"),
        ("0:42 https://tenor.com/view/party-123", "0:42"),
        ("0:02 lol", "A time under 4 seconds cannot count."),
    ],
)
def test_what_talk_holds(text, expected):
    assert read(text) == expected


def test_a_time_among_words_that_are_not_accounted_for_is_never_sure():
    unexplained = """
        0:31 according to my wife | 1:12 my dad | 0:30 my goal | 0:20 I want | 0:14 is my best | 3:10 I think
        1:10 with Dr Patel | 2:10 no later | 2:20, I'm running late | 2:47 can't sleep | 3:12 and still awake
        1:15 good for me | 0:19 wow so fast | 0:19 damn that's quick | 20s were the best | 80s, the best
        0:45, right where the drums come in | 0:19, that's my sister's | 0:09 jk | 5s across the board
        0:19 bo so fast | 0:19 nice one | 0:19 must be cheating | 0:19 woooow | 0:19 Kelly wins | 2:14 still waiting
        1:12 needed to win | 0:31 for the fastest of us | 1:23 after the intro | 0:19 would've been nice | 0:19 what
        3:02 and I'm out of here | 2:47 and I haven't eaten
        my wife is amazing, mini in 0:19 | did the dishes, took me 4:10 | Circle9 puzzle 88 - 1:14
    """
    assert [text for text in split(unexplained) if read(text) and not read(text).endswith("?")] == []


@pytest.mark.parametrize(
    ("text", "main", "expected"),
    [
        *[(text, "mini", "6:40?") for text in ("6:40", "6:40 for me", "mine is 6:40", "6:40 lol")],
        *[(text, "mini", "6:40") for text in ("took me 6:40", "6:40 on the mini", "6m40s", "6:40, so many typos")],
        ("9:12", "mini", "9:12?"),
        ("4:07", "mini", "4:07"),
        ("0:05", "mini", "0:05?"),
        ("1:10:25", "mini", "1:10:25?"),
        ("mini 380", "mini", "6:20?"),
        ("6:40 for me", "midi", "midi 6:40"),
        ("4:07", "zip", "zip 4:07?"),
    ],
)
def test_a_wild_result_for_the_game_is_asked_about(text, main, expected):
    assert read(text, main=GAMES[main]) == expected


def test_giving_up_after_another_game_is_unsure_unless_it_names_its_own():
    texts = "gave up", "dnf", "gave up on the mini", "0:42"
    assert [read(text, after_other_game=True) for text in texts] == ["dnf?", "dnf?", "dnf", "0:42"]


@pytest.mark.parametrize(
    "text",
    [
        *["Hexcodle\n⏱️ 1:23", "Squardle 412\n1:23", "Parseword\nNovember 17, 2026\n1:14", "Word Grid #88\n1:12"],
        *[
            "Daily Akari 😊\n2026-11-17 (Tue)\n✅Solved in 2:13✅",
            "Wander #7 | 0:48",
            "162. Wander | 0:48",
            "Wander n. 162 0:48",
        ],
        *["🟩🟩🟨🟩\n1:26", ":green_square::green_square::red_square: 1:26", "1:26\ngridgame.io", "🎯 2 🔀 9 🕓 2:14"],
        *["Quardle 1,977 X/6\ngave up", "Tiny Mini #45 0:33", "Queens 931", "Zip n. 310", "Queens n. 931\n👑"],
    ],
)
def test_another_games_share_and_a_puzzles_number_are_no_time(text):
    assert read(text) == ""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *[(f"Queens {mark} | 1:07", "queens 1:07") for mark in ("nº 931", "n°931", "Nr. 931", "رقم 931", "第 931 期")],
        ("Queens no. 931\n1:07 👑", "queens 1:07"),
        ("Queens #931 | 0:56 👑\nlnkd.in/queens.\nmidi 2:41", "queens 0:56, midi 2:41"),
        ("Queens #931 | 0:56 midi 2:41", "queens 0:56, midi 2:41"),
        ("Queens #931 | 0:56\na sluggish 2:41 on the midi", "queens 0:56, midi 2:41?"),
        ("Queens #931 | 0:56\nmini 0:56", "queens 0:56, 0:56"),
        ("Queens #931 | 0:56\n0:42", "queens 0:56"),
        ("I solved the 11/17/2026 New York Times Mini Crossword in 0:42! midi 2:41", "0:42, midi 2:41"),
        ("https://www.nytimes.com/badges/games/mini.html?d=2026-11-17&t=42 and 2:41 on the midi", "0:42, midi 2:41"),
        ("Wordle 1,977 3/6\n🟩🟩🟩🟩🟩\nmini 0:42", "wordle 3/6, 0:42"),
        *[(text, "0:42") for text in ("⏱️ 0:42", "Mini Crossword 11/17\n0:42", "tough one\ntime: 0:42")],
    ],
)
def test_shares_in_any_language_and_the_times_typed_beside_them(text, expected):
    assert read(text) == expected


def test_yesterday_is_unsure_once_tomorrows_puzzle_is_open():
    assert read("yesterday 0:51", new_york("2026-11-17 22:30")) == "0:51?"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("42", "0:42"),
        ("7:30?", "7:30"),
        ("about 3 minutes I think", "3:00"),
        ("after 2 coffees I staggered home at 1:47", "1:47"),
        ("blah " * 300 + "and so 0:42", "0:42"),
        ("a minute and 5 seconds", "1:05"),
        ("1 05", "1:05"),
        ("hello", ""),
    ],
)
def test_insisting_takes_whatever_looks_like_a_time(text, expected):
    assert read(text, lenient=True) == expected


PIECES = ["0:42", "7:30", "42", "1.05", "mini", "midi", "yesterday", "than", "I got", "dnf", "11/16", "<@1>", PAGE]
PIECES += ["minute", "forty", "seconds"]
PIECES += "ms?,()-:'\n ٣"


@settings(max_examples=300)
@example(["42", PAGE], "", False)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=10), st.sampled_from(["", " "]), st.booleans())
def test_whatever_is_read_is_in_the_message(pieces, between, lenient):
    text = between.join(pieces)
    for reading in read_games(text, AT, MINI, lenient=lenient):
        assert not (lenient and isinstance(reading, Unsure))
        if isinstance(posted := getattr(reading, "posted", reading), Posted):
            assert posted.puzzle <= AT.date()
            assert still_says(text, posted.seconds)
