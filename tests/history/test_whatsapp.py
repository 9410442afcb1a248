from datetime import date

import pytest

from bot.errors import UserError
from tests.history.samples import LEAGUE, long, read, times, zipped

LINK = "https://www.nytimes.com/badges/games/mini.html?d={d}&t={s}"
STARTS = [
    "[{d:%m/%d/%y}, 9:0{n}:02\u202fAM] ",
    "\u200e[{d:%d/%m/%Y}, 09:0{n}:02] ~\u202f",
    "[{d:%d.%m.%y}, 09:0{n}:02] ",
    "[{d:%d-%m-%Y} 09:0{n}:02] ",
    "[{d:%Y/%m/%d} 上午9:0{n}:02] ",
    "[9:0{n} AM, {d:%m/%d/%Y}] ",
    "{d.month}/{d.day}/{d:%y}, 9:0{n}\u202fAM - ",
    "{d:%d/%m/%Y}, 9:0{n} a.\u00a0m. - ",
    "{d:%d/%m/%Y} à 09:0{n} - ",
    "{d:%d.%m.%y} um 09:0{n} - ",
    "{d.day}.{d.month}.{d.year} klo 9.0{n} - ",
    "{d}, 9:0{n} a.m. - ",
    "{d.year}. {d.month}. {d.day}. 오전 9:0{n} - ",
]


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize("message", [LINK, "done!\n" + LINK + "\n\nso there", "mini {clock} <This message was edited>"])
def test_exports_of_either_phone_in_any_locale(start, message):
    assert times(long(start + "{name}: " + message)) == LEAGUE


def test_spaces_that_do_not_break():
    assert times(long(STARTS[0] + "{name}: mini {clock}").replace(" ", "\u00a0")) == LEAGUE


def test_a_zipped_chat_is_read_and_its_media_are_not():
    chat = "3/6/24, 8:00 PM - Messages are end-to-end encrypted.\n" + long(STARTS[6] + "{name}: " + LINK)
    assert times(zipped({"IMG-1.jpg": bytes(20 << 20), "_chat.txt": chat, "__MACOSX/._chat.txt": "\0"})) == LEAGUE


def test_the_shares_show_the_order_of_the_timestamps():
    chat = "04/03/2024, 09:00 - Ada: " + LINK.format(d="2024-03-04", s=42) + "\n04/03/2024, 09:05 - Bo: 0:50\n"
    assert times(chat) == [(date(2024, 3, 4), "Ada", 42), (date(2024, 3, 4), "Bo", 50)]
    with pytest.raises(UserError, match="date_order"):
        read(chat.splitlines()[1])


def test_shares_need_no_order_of_timestamps():
    chat = "04/05/2024, 09:00 - Ada: " + LINK.format(d="2024-01-20", s=42)
    assert times(chat) == [(date(2024, 1, 20), "Ada", 42)]


def test_a_phone_that_puts_the_day_first_does_so_in_shares():
    chat = "03/07/2024, 09:00 - Ada: I solved the 03/07/2024 New York Times Mini Crossword in 0:42!\n"
    assert times(chat + "14/07/2024, 09:00 - Bo: hi") == [(date(2024, 7, 3), "Ada", 42)]


def test_a_typed_time_is_dated_in_the_phones_zone():
    chat = "3/14/24, 7:30 PM - Ada: 0:42"
    assert times(chat) == [(date(2024, 3, 14), "Ada", 42)]
    assert "timezone" in read(chat).description
    assert times(chat, timezone="America/Los_Angeles") == [(date(2024, 3, 15), "Ada", 42)]


def test_the_leagues_rules_hold():
    reading = read(
        "3/14/24, 9:00 AM - Ada: 0:50\n"
        f"3/14/24, 9:01 AM - Ada: {LINK.format(d='2024-03-14', s=42)}\n"
        f"3/14/24, 7:05 PM - Ada: {LINK.format(d='2024-03-15', s=31)}\n"
        f"3/14/24, 8:00 PM - Ada: {LINK.format(d='2024-03-01', s=77)}\n"
        f"3/14/24, 8:01 PM - Ada: {LINK.format(d='2024-03-02', s=1)}\n"
        "3/14/24, 8:02 PM - Bo: see you at 7:30\n"
    )
    assert [(row.puzzle.day, row.seconds, row.late) for row in reading.rows] == [
        (14, 42, False),
        (15, 31, False),
        (1, 77, True),
    ]
    assert [where for where, _ in reading.skipped] == ["line 1", "line 5"]


def test_a_chat_without_times_is_refused():
    with pytest.raises(UserError, match="no Mini times"):
        read("3/14/24, 9:00 AM - Ada: hello")


def test_a_typed_time_for_an_earlier_day_is_dated_from_its_message():
    reading = read("3/14/24, 9:00 AM - Ada: yesterday 0:42\n3/14/24, 9:01 AM - Bo: Tuesday: 0:51")
    assert [row[:3] for row in reading.rows] == [(date(2024, 3, 13), "Ada", 42)]
    assert "0:51 is the time of “Bo” for 2024-03-12" in reading.skipped[0].reason


def test_a_wild_time_is_read_only_from_a_sender_who_takes_that_long():
    lines = [f"3/{day}/24, 9:00 AM - Ada: mini {day - 8}:10" for day in range(13, 18)]
    lines += [f"3/18/24, 9:00 AM - {name}: 6:40 for me" for name in ("Ada", "Bo")]
    assert [row for row in times("\n".join(lines)) if row[2] == 400] == [(date(2024, 3, 18), "Ada", 400)]
