"""The games' calendars and shares, and the rules that span games."""

from datetime import date, time, timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.features.reports.rules import due_reports, report_key
from bot.games import GAMES, MINI, game_named
from bot.games.game import NEW_YORK
from bot.rules.calendar import closes_at, open_puzzle, opens_at
from bot.rules.ledger import Ledger
from bot.rules.schedule import Timetable
from bot.rules.shares import Posted, read_games, still_says
from bot.rules.standings import across_games
from tests.clock import new_york

AT = new_york("2026-11-17 14:00")
ANY_GAME = st.sampled_from(list(GAMES.values()))


def read(text, at=AT):
    return [
        (each.game.id, each.puzzle.day, each.seconds) if isinstance(each, Posted) else each.reason
        for each in read_games(text, at, MINI)
    ]


@given(ANY_GAME, st.dates(date(2024, 1, 1), date(2030, 1, 1)))
def test_a_puzzle_is_open_from_its_opening_to_its_close(game, puzzle):
    assert open_puzzle(opens_at(puzzle, game), game) == puzzle
    assert open_puzzle(closes_at(puzzle, game) - timedelta(seconds=1), game) == puzzle


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_game_is_found_by_any_of_its_names_and_has_a_class_for_each_weekday(game):
    assert {game_named(name).id for name in (game.id, game.name.upper(), *game.words)} == {game.id}
    assert sorted(day for each in game.day_classes for day in each.weekdays) == list(range(7))
    assert read(f"{game.words[0]} 3:00") == ([] if game.is_scored else [(game.id, 17, 180)])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Zip #610 | 0:03 🏁\nBo took 0:09", [("zip", 17, 3)]),
        ("Queens #931 | 0:56\nTango #771 | 0:47", [("queens", 17, 56), ("tango", 17, 47)]),
        ("Queens #931\n👑\nBo took 0:09", []),
        ("Queens #932 | 0:56", ["The Queens of 2026-11-18 is not out yet."]),
        ("Queens #0 | 0:56", ["The first Queens is that of 2024-05-01."]),
        ("Pips #458 Easy :green_circle:\n0:27", [("pips-easy", 18, 27)]),
        ("Pips #459 Easy 🟢\n0:27", ["The Pips Easy of 2026-11-19 is not out yet."]),
        ("mini: 0:42 | midi: dnf", [("mini", 17, 42), ("midi", 17, None)]),
        ("pips 1:49", []),
        ("daily 0:42", ["A time under 45 seconds cannot count."]),
    ],
)
def test_what_a_message_holds(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize("number", ["1001", "1,001", "1.001"])
def test_a_number_past_a_thousand(number):
    assert read(f"Queens #{number}\n0:56", new_york("2027-01-26 12:00")) == [("queens", 26, 56)]


@given(st.lists(st.sampled_from(["Queens ", "Pips ", "#", "99999", "931", " | ", "0:56", " Easy ", "midi", "\n", "٣"])))
def test_any_message_has_at_most_one_reading_for_each_game(pieces):
    found = [each.game.id for each in read_games("".join(pieces), AT, MINI)]
    assert len(found) == len(set(found))


def test_an_edit_still_says_a_time_only_if_it_is_whole():
    assert all(still_says(text, 42) for text in ("0:42 (lost 10s)", "ugh, 42s today", "42, not bad"))
    assert not any(still_says(text, 42) for text in ("1:42 ugh", "0:43 ugh", "~~0:42~~ no", "142 ugh", "42:10 ugh"))


@pytest.mark.parametrize("at", [None, time(2), time(8, 30), time(20)])
def test_every_puzzle_of_another_game_is_summed_up_once(at):
    start, settled, briefs = new_york("2027-03-01 12:00"), {}, []
    for hour in range(24 * 28):
        now = start + timedelta(hours=hour)
        for owed in due_reports(Timetable(NEW_YORK, MINI, at, (GAMES["zip"],)), start, settled, now, recaps=True):
            settled |= {report_key(each.kind, each.game): each.puzzle for each in (owed, *owed.others)}
            briefs += [brief.puzzle for brief in owed.others]
            assert all(closes_at(brief.puzzle, brief.game) <= now for brief in owed.others)
    assert len(briefs) >= 26
    assert briefs == [briefs[0] + timedelta(days) for days in range(len(briefs))]


def test_all_round_points_come_from_finishing_and_beating_others_in_time():
    def ledger(*rows):
        members, days, seconds, late = np.array(rows, np.int32).T
        return Ledger(members, days, seconds, late.astype(bool))

    mini = ledger((1, 5, 20, 0), (2, 5, 20, 0), (3, 5, 0, 0), (4, 5, 9, 1), (3, 6, 50, 0))
    standings = across_games({"mini": mini, "zip": ledger((3, 5, 10, 0), (2, 5, 11, 0))})
    assert [(each.rank, each.member, each.by_game) for each in standings] == [
        (1, 2, {"mini": 2, "zip": 1}),
        (1, 3, {"mini": 1, "zip": 2}),
        (3, 1, {"mini": 2}),
    ]
