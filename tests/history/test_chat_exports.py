"""DiscordChatExporter's and Telegram's exports."""

import csv
import io
import json
from datetime import date, datetime

import pytest

from bot.errors import UserError
from bot.games import GAMES
from tests.history.samples import read, times

IDS = {"Ada": 700000000000001111, "Bo": 700000000000002222, "Deleted User": 456226577798135808}
SHARE = "I solved the 3/14/2024 New York Times Mini Crossword in 0:42!\nhttps://www.nytimes.com/crosswords/game/mini"
DAY, NEXT = date(2024, 3, 14), date(2024, 3, 15)


def at(clock):
    return f"2024-03-14T{clock}:05.000-07:00"


def discord_json(*messages):
    records = [
        {"type": "Default", "timestamp": stamp, "content": text}
        | {"author": {"id": str(IDS[who]), "name": "user", "nickname": who, "isBot": False}, **dict(*more)}
        for stamp, who, text, *more in messages
    ]
    return json.dumps({"guild": {"id": "1"}, "channel": {"name": "mini"}, "messages": records})


def discord_csv(*messages, separator=","):
    writer = csv.writer(out := io.StringIO(), delimiter=separator)
    writer.writerow(["AuthorID", "Author", "Date", "Content", "Attachments", "Reactions"])
    writer.writerows([IDS[who], who, stamp, text, "", ""] for stamp, who, text in messages)
    return out.getvalue()


def telegram(*messages, name="Kitchen Table"):
    records = [
        {"type": "message", "date": stamp[:19], "date_unixtime": f"{datetime.fromisoformat(stamp).timestamp():.0f}"}
        | {"from": who, "from_id": f"user{IDS[who]}", "text": text, **dict(*more)}
        for stamp, who, text, *more in messages
    ]
    return json.dumps({"name": name, "type": "private_group", "messages": records})


EXPORTS = pytest.mark.parametrize("export", [discord_json, discord_csv, telegram])


@EXPORTS
@pytest.mark.parametrize("step", [1, -1])
def test_messages_are_read_by_the_channels_rules_at_their_own_moments(export, step):
    messages = [
        (at("08:00"), "Ada", "0:50 lol"),
        (at("08:01"), "Ada", SHARE),
        (at("08:02"), "Bo", "lunch at 1:30?"),
        (at("08:03"), "Bo", "yesterday 0:51"),
        (at("19:30"), "Bo", "0:33"),
        (at("19:31"), "Bo", "0:34"),
    ]
    reading = read(export(*messages[::step]))
    assert {(row.puzzle, row.player, row.seconds, row.late) for row in reading.rows} == {
        (DAY, "Ada", 42, False),
        (date(2024, 3, 13), "Bo", 51, True),
        (NEXT, "Bo", 33, False),
    }
    assert len(reading.skipped) == 2
    assert "timezone" not in reading.description


@EXPORTS
def test_unsure_messages_and_other_games_are_counted_and_not_stored(export):
    text = export((at("08:00"), "Ada", "7:30"), (at("08:01"), "Ada", SHARE), (at("08:02"), "Bo", "47"))
    reading = read(text)
    assert [row[:3] for row in reading.rows] == [(DAY, "Ada", 42)]
    assert "skipped: 1 of “Bo”." in reading.description
    assert [reason for _, reason in reading.skipped] == ["It is not sure that 0:47 is the time of “Bo” for 2024-03-14."]
    with pytest.raises(UserError, match=r"no Daily Crossword times.*1 of `mini`.*--game mini"):
        read(text, game=GAMES["daily"], main=GAMES["mini"])
    with pytest.raises(UserError, match="names its senders"):
        read(text, player="Ada")


@pytest.mark.parametrize("export", [discord_json, discord_csv])
def test_discords_times_belong_to_their_members_and_deleted_accounts_to_nobody(export):
    reading = read(export((at("08:00"), "Ada", SHARE), (at("08:01"), "Deleted User", "0:31")))
    assert [(row.player, row.discord_id) for row in reading.rows] == [("Ada", IDS["Ada"])]
    assert [where for where, _ in reading.skipped] == ["line 4" if export is discord_csv else "message 2"]


def test_bots_and_discords_own_notices_are_not_read():
    bot = {"author": {"id": "700000000000009999", "name": "fiveby", "isBot": True}}
    messages = [(at("08:00"), "Bo", "0:31", bot), (at("08:01"), "Bo", "0:32", {"type": "ThreadCreated"})]
    assert times(discord_json(*messages, (at("08:02"), "Ada", SHARE, {"type": "Reply"}))) == [(DAY, "Ada", 42)]


@pytest.mark.parametrize("stamp", ["14-Mar-24 09:10 AM", "3/14/2024 9:10 AM", "14/03/2024 09:10"])
def test_an_older_csv_that_a_spreadsheet_saved_again(stamp):
    text = discord_csv((stamp, "Ada", "0:42"), (stamp, "Bo", "0:31"), separator=";").replace(";Ada;", ";Ada#1234;")
    text = text.replace(str(IDS["Ada"]), "7E+17").replace(str(IDS["Bo"]), "7E+17")
    assert times(text) == [(DAY, "Ada", 42), (DAY, "Bo", 31)]
    assert "timezone" in read(text).description


def test_a_csv_with_a_title_and_its_columns_in_another_order():
    text = f"Our channel\n\nContent,Date,Author ID,Author\n0:42 lol,{at('08:00')},{IDS['Ada']},Ada"
    assert [row[:4] for row in read(text).rows] == [(DAY, "Ada", 42, IDS["Ada"])]


def test_a_csv_that_is_cut_short_is_refused():
    with pytest.raises(UserError, match="damaged after line 2"):
        read(discord_csv((at("08:00"), "Bo", "0:31"), (at("08:01"), "Ada", SHARE))[:-20])


def test_telegrams_forwards_quotes_and_links():
    link = "https://www.nytimes.com/badges/games/mini.html?d=2024-03-14&t=65"
    text = telegram(
        (at("08:00"), "Bo", SHARE, {"forwarded_from": "Ada"}),
        (at("08:01"), "Bo", [{"type": "blockquote", "text": SHARE}, " wow"]),
        (at("08:02"), "Bo", [{"type": "text_link", "text": "mine", "href": link}]),
        (at("08:03"), "Ada", [{"type": "strikethrough", "text": "0:24"}, {"type": "spoiler", "text": "0:42"}]),
        (at("08:04"), "Ada", "0:19", {"from": None, "from_id": "user9"}),
    )
    assert times(text) == [(DAY, "Ada", 42), (DAY, "Bo", 65)]
    assert [where for where, _ in read(text).skipped] == ["message 1", "message 5"]


def test_namesakes_on_telegram_are_two_players():
    text = telegram((at("08:00"), "Ada", "0:42"), (at("08:01"), "Bo", "0:31", {"from": "Ada"}))
    assert times(text) == [(DAY, "Ada", 42), (DAY, "Ada (2)", 31)]


def test_of_a_whole_accounts_chats_only_one_is_read():
    def account(**chats):
        exports = (telegram((at("08:00"), "Ada", text), name=name) for name, text in chats.items())
        return json.dumps({"chats": {"list": list(map(json.loads, exports))}})

    assert times(account(Mum="hello", Queens=SHARE)) == [(DAY, "Ada", 42)]
    with pytest.raises(UserError, match=r"“Running”, “League” all have times.*--sheet"):
        read(both := account(Running="4:12", League=SHARE))
    assert times(both, sheet="league") == [(DAY, "Ada", 42)]
