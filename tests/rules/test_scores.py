"""Reading, showing and averaging the results of scored games."""

from datetime import date, timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import UserError
from bot.games import FIVEBY, GAMES, MINI
from bot.rules.durations import parse_time
from bot.rules.ledger import Ledger
from bot.rules.shares import Rejected, Unsure, read_games
from bot.rules.standings import over_many_puzzles
from tests.clock import new_york

AT = new_york("2026-11-17 14:00")
WORDLE, CONNECTIONS = GAMES["wordle"], GAMES["connections"]
SCORED = [game for game in GAMES.values() if game.is_scored]


def connections_share(number, mistakes):
    solved = "" if mistakes == 4 else "🟨🟨🟨🟨\n🟩🟩🟩🟩\n🟦🟦🟦🟦\n🟪🟪🟪🟪"
    return f"Connections\nPuzzle #{number}\n" + "🟨🟩🟨🟨\n" * mistakes + solved


def read(text, main=MINI, followed=GAMES):
    """Such as "wordle 4 on 16?", leaving out the 17th. The question mark is for an unsure result."""

    def describe(reading):
        if isinstance(reading, Rejected):
            return "rejected"
        if isinstance(reading, Unsure):
            return describe(reading.posted) + "?"
        said = f"{reading.game.id} {reading.game.unit.show(reading.seconds, bare=True)}{' hinted' * reading.hinted}"
        return f"{said} on {reading.puzzle.day}".removesuffix(" on 17")

    return ", ".join(map(describe, read_games(text, AT, main, followed=followed)))


def misread(expected, **options):
    found = {text: (read(text, **options), want) for want, texts in expected.items() for text in texts.split(" ¦ ")}
    return {text: got for text, (got, want) in found.items() if got != want}


def test_typed_scores():
    assert not misread(
        {
            "wordle 4": "wordle 4/6 ¦ Wordle: 4/6* ¦ wordle in 4 ¦ got the wordle in four today ¦ 4/6 on wordle lol"
            " ¦ today's wordle took me 4 tries ¦ wordle 4 out of 6 ¦ ugh, wordle 4/6 ¦ wordle 4/6, tough word",
            "wordle X": "wordle x/6 (hard mode) ¦ wordle X/6 ¦ wordle 7/6"
            " ¦ wordle dnf ¦ failed the wordle ¦ lost wordle today",
            "wordle 3 on 16": "yesterday's wordle 3/6",
            "connections 0": "connections perfect ¦ perfect connections! ¦ connections with no mistakes",
            "connections 2": "connections 2 mistakes ¦ made two mistakes in connections",
            "strands 0": "strands no hints ¦ strands without hints",
            "pinpoint 2": "pinpoint in 2 ¦ pinpoint 2/5 ¦ pinpoint on the second guess",
            "wordle 3, connections 1": "wordle in 3 and connections 1 mistake ¦ wordle 3/6\nconnections 1 mistake",
            "mini 0:42, wordle 4": "wordle 4/6, mini 0:42 ¦ wordle 4/6 mini 0:42 ¦ mini 0:42 wordle in 4",
            "wordle 5": "wordle 1,977 in 5 ¦ Wordle #1977 in 5 ¦ got wordle 1977 in five",
            "wordle 5 on 16": "wordle 1,976 in 5",
            "wordle 5 on 10?": "wordle 1,970 in 5",
            "connections 1?": "connections in 5 ¦ got connections in 5 guesses ¦ made a mistake in connections",
            "strands 1?": "used a hint on strands ¦ I needed a hint for strands today",
            "connections X?": "lost my connections",
            "wordle 4?": "wordle 4 ¦ 4/6 ¦ wordle was brutal, 4/6 ¦ wordle in 4, congrats Bo",
            "wordle 4 on 16?": "monday: wordle 4/6",
            "": "Bo got wordle in 2 ¦ wordle in 2?? ¦ did you get wordle in 3 ¦ she got the wordle in 2"
            " ¦ wordle in 3 minutes ¦ almost failed wordle ¦ lost my wordle streak ¦ wordle 2 electric boogaloo"
            " ¦ I usually get wordle in 4 ¦ wordle in 1, jk ¦ connections in 5 mins ¦ connections 4 ¦ connections 4/4"
            " ¦ my flight has 2 connections ¦ wordle 0:42 ¦ quordle 4/6 ¦ 4/6 of us have played ¦ on 4/6 ¦ perfect"
            " ¦ wordle 4/6/2026 ¦ wordle in 3 last week ¦ I never lost wordle"
            " ¦ wordle 1,977 is hard ¦ wordle 9,977 in 4 ¦ I need a hint on strands ¦ Bo used a hint on strands"
            " ¦ the perfect wordle opener ¦ wordle at 5 ¦ 3 strands of hair ¦ wordle in 2 or 3 ¦ wordle in 5 mins",
        }
    )


def test_shares():
    faces = "Pinpoint #931\n🤔 🤔 📌 ⬜ ⬜ (3/5)\nlnkd.in/pinpoint."
    guesses = "".join(f"\n{n}\ufe0f\u20e3 | {n * 7}% match" for n in range(1, 6))
    assert not misread(
        {
            "wordle 4": " ¦ ".join(f"Wordle 1{mark}977 4/6*" for mark in ("", ",", ".", " ", "\u202f"))
            + " ¦ Wordle 1,977 🎉 4/6 ¦ phew Wordle 1,977 4/6",
            "wordle 2 on 3": "Archive March 3, 2026\nWordle 1,718 2/6",
            "wordle 4 on 9?": "Bird Wordle 112 4/6",
            "connections 1": connections_share(1255, 1) + "\n🟪🟩🟪🟩 was my downfall",
            "strands 1": "Strands #989\n“Bright idea”\n💡🔵🔵🟡\n🔵🔵\n💡 finally"
            " ¦ Strands #989\n“A”\n:bulb::large_blue_circle::large_yellow_circle::large_blue_circle:",
            "pinpoint 3": f"{faces} ¦ Pinpoint Nr. 931 | 3 Versuche ¦ 931. Pinpoint | 3 tahmin",
            "pinpoint 5": f"Pinpoint #931 | 5 guesses{guesses} 📌",
            "pinpoint X": f"Pinpoint #931{guesses}\nlnkd.in/pinpoint. ¦ Pinpoint #931\n🤔 🤔 🤔 🤔 🤔 (X/5)",
            "wend 0:48 hinted": "Wend #162 | 0:48 🌀\nWith 2 hints\nlnkd.in/wend."
            " ¦ Wend #162 | 0:48\nWith no mistakes & 1 hint",
            "zip 0:48 hinted": "Zip n.º 610 | 0:48\nCon 2 pistas ¦ Zip Nr. 610 | 0:48 ohne Fehler und mit 1 Hinweis"
            " ¦ Zip n° 610 | 0:48\nSans erreur et 1 indice ¦ Zip № 610 | 0:48\nС 2 подсказками"
            " ¦ 610. Zip | 0:48\n2 ipucu ile ¦ Zip #610 | 0:48\n使用了 2 个提示",
            "zip 0:48": "Zip n.º 610 | 0:48\nSin pistas ¦ Zip n° 610 | 0:48\nAvec 0 indice et 2 erreurs"
            " ¦ Zip Nr. 610 | 0:48\nMit 2 Fehlern und ohne Hinweise ¦ Zip #610 | 0:48 ヒントなし",
            "wend 0:48": "Wend #162 | 0:48\nWith no hints & 2 redraws"
            " ¦ Wend #162 | 0:48\nlnkd.in/wend.\nBo won with 2 hints",
            "zip 0:09, wend 0:48 hinted": "Zip #610 | 0:09\nWend #162 | 0:48\nWith 2 hints",
            "rejected": "Connections\nPuzzle #1255\n🟨🟨🟨🟨 ¦ Wordle 1,977 3/6\nWordle 1,976 4/6 ¦ Wordle 1,977 0/6",
            "": "Strands #989 was fun ¦ Connections #1255 is hard ¦ Pinpoint #931 got me ¦ > Wordle 1,977 1/6",
        }
    )


def test_a_bare_result_goes_to_the_game_that_it_can_be_for():
    expected = {"wordle 4": "4/6", "wordle 4?": "4 ¦ got it in 4", "mini 0:42": "0:42 ¦ ugh 0:42", "": "4 of us ¦ hi"}
    assert not misread(expected, main=WORDLE, followed=["wordle", "mini"])
    assert read("0:42", WORDLE, followed=["wordle"]) == ""
    assert read("0:42", FIVEBY, followed=["fiveby", "wordle", "mini", "daily"]) == "mini 0:42"
    assert read("0:42", FIVEBY, followed=["fiveby", "mini", "queens"]) == "mini 0:42?"


@given(st.permutations("🟨🟩🟦🟪"), st.lists(st.integers(0, 2), max_size=4))
def test_any_game_of_connections_is_read(colours, mistakes_before):
    rows = []
    for place, colour in enumerate(colours):
        rows += [colour * 3 + colours[-1]] * mistakes_before.count(place) + [colour * 4]
    expected = "X" if len(mistakes_before) == 4 else len(mistakes_before)
    assert read("Connections\nPuzzle #1255\n" + "\n".join(rows)) == f"connections {expected}"


@given(st.lists(st.booleans(), min_size=5, max_size=9), st.integers(0, 4))
def test_any_game_of_strands_is_read(hinted, spangram):
    words = ["💡🔵" if hint else "🔵" for hint in hinted]
    grid = "".join([*words[:spangram], "🟡", *words[spangram:]])
    rows = "\n".join(grid[start : start + 4] for start in range(0, len(grid), 4))
    assert read(f"Strands #989\n“Up to 11”\n{rows}") == f"strands {sum(hinted)}"


PIECES = ["wordle ", "connections ", "strands #989", "pinpoint #931", "1,977 ", "4", "/6", "x", " in ", "٣", "\n", ", "]


@given(
    st.lists(st.sampled_from([*PIECES, "🟨🟨🟨🟨", "💡🔵🟡🔵", " | ", "99", " hints", "0:42"])), st.sampled_from(SCORED)
)
def test_any_message_gives_each_game_at_most_one_score_and_a_possible_one(pieces, main):
    readings = read_games("".join(pieces), AT, main)
    assert len(readings) == len({each.game.id for each in readings})
    for each in (getattr(each, "posted", each) for each in readings if not isinstance(each, Rejected)):
        assert parse_time(each.game.unit.show(each.seconds, bare=True), each.game) == each.seconds


@pytest.mark.parametrize("game", SCORED, ids=lambda game: game.id)
def test_scores_keep_their_order_and_their_value_through_the_model(game):
    unit, scores = game.unit, range(game.unit.best, game.unit.worst + 1)
    results = [parse_time(str(score), game) for score in scores]
    assert results == sorted(set(results))
    assert results[0] > 0
    assert [unit.score_of(unit.from_model(unit.to_model(each))) for each in results] == pytest.approx(list(scores))
    for wrong in ("0:42", str(unit.worst + 2), "-1", "3.5", "3/9", ""):
        with pytest.raises(UserError, match=unit.many):
            parse_time(wrong, game)


def test_an_average_counts_zero_as_a_score_and_a_loss_as_one_past_the_worst():
    day = date(2026, 11, 1)
    played = [(1, 0, "0"), (1, 1, "0"), (2, 0, "1"), (2, 1, "X")]
    members, days = [each[0] for each in played], [day.toordinal() + each[1] for each in played]
    results = [parse_time(each[2], CONNECTIONS) or 0 for each in played]
    ledger = Ledger(*(np.array(each, np.int32) for each in (members, days, results)), np.zeros(4, bool))
    board = over_many_puzzles(ledger, {}, 1, day + timedelta(9), CONNECTIONS.unit)
    shown = [(each.rank, CONNECTIONS.unit.show_average(each.seconds), each.wins) for each in board]
    assert shown == [(1, "0.00 mistakes", 2), (2, "2.50 mistakes", 0)]
