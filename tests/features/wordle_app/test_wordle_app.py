"""Discord's own Wordle app: its summaries and its shares."""

from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.chat import member_search
from bot.features.reminder import service as reminders
from bot.features.wordle_app import cog, rules
from bot.features.wordle_app.cog import APP_ID
from bot.games.wordle import WORDLE
from bot.services import privacy
from bot.services.members import Person
from storage.times import Time
from tests.chat.test_faults import admin, scan
from tests.chat.test_games import follow, stored
from tests.clock import new_york

HEAD = "**Your group is on a 23 day streak!** 🔥 Here are yesterday's results:\n"


@pytest.fixture
async def league(server, no_fits):
    server.discord.users[APP_ID] = server.discord._user(APP_ID, "Wordle", bot=True)
    await follow(server, "wordle")
    return server


async def scores(server):
    return {(day[-2:], name, score) for _, day, name, score in await stored(server)}


@given(
    st.dictionaries(
        st.integers(1, 2**63) | st.from_regex(r"[a-z_*é]{1,8}( [A-Z.]{1,5})?", fullmatch=True),
        st.sampled_from("123456X"),
    )
)
def test_any_summary_is_read(played):
    def written(player):
        return f"<@{player}>" if isinstance(player, int) else "@" + player.replace("_", r"\_").replace("*", r"\*")

    lines = [
        f"{'👑 ' * (not place)}{score}/6: " + " ".join(written(each) for each in played if played[each] == score)
        for place, score in enumerate(sorted(set(played.values())))
    ]
    entries = rules.read_summary(HEAD + "\n".join(lines), WORDLE)
    assert {player: WORDLE.unit.show(result, bare=True) for player, result in entries} == played


def test_a_summary_that_a_member_further_east_set_off_is_for_the_leagues_today():
    at, today = new_york("2026-11-17 19:30"), date(2026, 11, 17)
    yesterday, none = today - timedelta(1), {day: [] for day in rules.possible_puzzles(at, WORDLE)}

    def held(day, source, *results):
        return {
            day: [Time(n, day, each, False, source, at - timedelta(0.5), 1, "wordle") for n, each in enumerate(results)]
        }

    def puzzle(stored):
        return rules.puzzle_of({0: 4, 1: 5}, at, none | stored, WORDLE)

    assert puzzle({}) == puzzle(held(yesterday, "share", 3)) == puzzle(held(yesterday, "summary", 4, 5)) == yesterday
    assert puzzle(held(yesterday, "summary", 3, 5)) == today
    assert puzzle(held(yesterday, "share", 3) | held(today, "share", 4, 5)) == today


async def test_a_summary_gives_yesterdays_scores_and_no_name_is_guessed(league):
    await league.member("Old_Heron")
    for name in ("wren1", "wren2"):
        await league.discord.add_member(league.guild, name, nick="Wren")
    await league.post(APP_ID, f"{HEAD}👑 3/6: <@{league.ada}> @Wren @Nobody\n5/6: @Old\\_Heron\nX/6: @Bo @cy")
    expected = {("16", "Ada", "3"), ("16", "Old_Heron", "5"), ("16", "Bo", "dnf")}
    assert await scores(league) == expected
    assert "3/6 Ada 🏆" in (await league.ask(league.ada, "leaderboard", game="wordle", date="yesterday")).text
    await league.restart()
    await scan(league)
    assert await scores(league) == expected


async def test_a_members_own_word_wins_and_the_forgotten_stay_forgotten(league):
    await privacy.forget(league.app, await league.league(), Person(league.cy, "Cy"))
    league.clock.advance(minutes=5)
    await league.post(APP_ID, f"{HEAD}👑 3/6: <@{league.ada}> <@{league.bo}> <@{league.cy}>")
    await league.post(league.ada, "Wordle 1,976 4/6")
    await league.ask(league.bo, "undo", game="wordle", date="yesterday")
    await scan(league)
    assert await scores(league) == {("16", "Ada", "4")}


async def test_a_scan_reads_the_apps_past_and_no_other_bots(league):
    other = await league.discord.add_member(league.guild, "Wordle", bot=True)
    await admin(league, "games", game="wordle", follow=False)
    await league.post(other, f"{HEAD}👑 1/6: <@{league.cy}>")
    await league.post(APP_ID, "Ada is playing")
    nobody = f"Nobody got yesterday's Wordle... but today is a new day 🌞\n<@{league.ada}> @Bo"
    await league.post(APP_ID, nobody, at=new_york("2026-10-02 09:00"), files=[("results.png", b"\x89PNG")])
    await follow(league, "wordle")
    await scan(league)
    assert await scores(league) == {("01", "Ada", "dnf"), ("01", "Bo", "dnf")}


async def test_a_share_made_by_the_apps_command_is_its_callers(league):
    fake = league.discord
    share = fake._draft(APP_ID, league.channel) | fake._pings("", {})
    share["components"] = [
        {"type": 17, "id": 1, "components": [{"type": 10, "id": 2, "content": "Wordle 1977 4/6\n🟩"}]}
    ]
    share["interaction_metadata"] = {"id": "1", "type": 2, "user": fake.users[league.bo]}
    await fake._publish("MESSAGE_CREATE", share | {"type": 20, "webhook_id": str(APP_ID)})
    await league.settle()
    assert await scores(league) == {("17", "Bo", "4")}
    await league.delete(share)
    assert await scores(league) == set()


async def test_only_their_own_result_brings_a_forgotten_member_back(league):
    await privacy.forget(league.app, await league.league(), Person(league.cy, "Cy"))
    league.clock.advance(minutes=5)
    await admin(league, "set", time="2", game="wordle", member=league.cy, date="2026-11-10")
    await league.post(APP_ID, f"{HEAD}👑 3/6: <@{league.cy}>")
    league.clock.advance(minutes=5)
    await league.post(league.cy, "Wordle 1,971 4/6")
    await scan(league)
    assert await scores(league) == {("10", "Cy", "2"), ("11", "Cy", "4")}
    league.clock.advance(days=1)
    await league.post(APP_ID, f"{HEAD}👑 5/6: <@{league.cy}>")
    assert ("17", "Cy", "5") in await scores(league)


async def test_a_slow_search_loses_no_score_and_holds_nothing_up_for_ever(league, monkeypatch):
    await league.post(league.ada, "0:40")
    with monkeypatch.context() as patch:
        patch.setattr(member_search, "WAIT_SECONDS", 0)
        await league.post(APP_ID, f"{HEAD}👑 3/6: @Ada @Bo")
        assert await scores(league) == {("17", "Ada", "40"), ("16", "Ada", "3")}
    await league.minute()
    assert ("16", "Bo", "3") in await scores(league)

    monkeypatch.setattr(member_search, "WAIT_SECONDS", 0)
    monkeypatch.setattr(cog, "MOST_READINGS", 2)
    await league.post(APP_ID, f"{HEAD}👑 3/6: @Cy")
    assert not league.bot.is_up_to_date(await league.league())
    await league.minute()
    assert league.bot.is_up_to_date(await league.league())


async def test_the_report_waits_for_a_summary_but_not_past_noon(league):
    async def reports_at(moment):
        league.clock.set(f"2026-{moment}")
        await league.minute()
        return league.said("Daily report")

    await league.post(APP_ID, f"{HEAD}👑 3/6: <@{league.ada}>")
    await league.post(league.bo, "Wordle 1,977 5/6")
    assert not await reports_at("11-18 07:00")
    assert "at the latest" in await admin(league, "status")
    await league.post(APP_ID, f"{HEAD}👑 2/6: <@{league.ada}>\n5/6: <@{league.bo}>")
    (report,) = await reports_at("11-18 07:01")
    assert "2/6 Ada" in report

    await league.post(league.bo, "Wordle 1,978 4/6")
    assert len(await reports_at("11-19 11:59")) == 1
    assert len(await reports_at("11-19 12:00")) == 2


async def test_the_reminder_leaves_out_those_who_are_seen_only_in_summaries(league):
    await league.post(league.bo, "Wordle 1,976 4/6")
    await league.post(APP_ID, f"{HEAD}👑 3/6: <@{league.ada}>\n4/6: <@{league.bo}>")
    for member in (league.ada, league.bo):
        await league.ask(member, "remind")
    reminder = await reminders.compose(league.app, await league.league(), date(2026, 11, 17))
    assert [each.name for puzzle in reminder.puzzles for each in puzzle.waiting] == ["Bo"]
    assert reminder.pings == [league.bo]
