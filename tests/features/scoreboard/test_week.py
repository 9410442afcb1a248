"""Twelve members play six games for a week. `pytest -s` prints the channel as a phone shows it."""

import random
import re
import textwrap
from collections import Counter
from datetime import date, datetime, timedelta

from bot.features.reminder import service as reminder
from bot.games import GAMES
from bot.games.game import NEW_YORK
from bot.render.card import unmarked
from bot.services import games, members, results
from bot.services.members import Person
from storage.claims import Claim
from storage.times import Key
from tests.chat.test_help import PHONE_COLUMNS, PHONE_LINES
from tests.fakecord import text_of, walk
from tests.features.own_mini.known_puzzle import give_puzzle

NAMES = ["Ada", "Bo", "Cyrus", "Dee", "Eleanor", "Farouk", "Gus", "Hana", "Ignatius the Third", "Jo", "Kwame", "Li Wei"]
PLAYERS = {"wordle": 12, "connections": 9, "mini": 6, "fiveby": 7, "queens": 5, "strands": 4}
SUNDAY = date(2027, 1, 31)  # ends both a week and a month
SILENT = 1 << 12


def as_on_a_phone(message):
    (embed,) = message["embeds"]
    text = unmarked(text_of({"embeds": [embed], "content": ""}))
    text = re.sub(r"\[(.*?)]\(https.*?\)", r"\1", re.sub(r"<t:\d+:f>", "30 January 2027 00:00", text))
    lines = [part for line in text.replace("`", "").splitlines() for part in textwrap.wrap(line, PHONE_COLUMNS) or [""]]
    labels = [f"[{part['label']}]" for part in walk(message, "components") if part.get("label")]
    return [*lines, *textwrap.wrap(" ".join(labels), PHONE_COLUMNS)]


def a_result(rng, game, slowness):
    if not game.is_scored:
        return round(game.usual_seconds * slowness * rng.lognormvariate(0, 0.35))
    unit = game.unit
    score = round(rng.gauss(unit.score_for(game.usual_seconds * slowness**0.5), 1))
    return unit.result_of(min(max(score, unit.best), unit.worst + unit.can_lose))


async def test_a_week_gets_at_most_four_quiet_messages_a_day_that_each_fit_a_phone(server):
    app, clock, rng = server.app, server.clock, random.Random(1)
    clock.set(f"{SUNDAY - timedelta(14)} 00:20")
    for game in PLAYERS:
        await games.change(app, server.guild, None, game, True, None)
    league = await reminder.switch(app, server.guild, None, True, "17:00")
    async with app.db.transaction() as tx:
        roster = [await members.enrol(tx, league, Person(1000 + at, name)) for at, name in enumerate(NAMES)]
    slowness = {member: rng.lognormvariate(0, 0.3) for member in roster}
    habits = [
        (member, games.in_league(GAMES[game], league), rng.choice((8, 8, 12, 12, 20, 22)))
        for game, count in PLAYERS.items()
        for member in rng.sample(roster, count)
    ]

    for day in (SUNDAY + timedelta(days) for days in range(-14, 3)):
        await give_puzzle(app, league, day)
        for hour in (0, 3, 8, 12, 17, 18, 20, 22):
            clock.set(f"{day} {hour:02}:20")
            if day >= SUNDAY - timedelta(6):  # the week before only gives the members a past
                await server.minute()
                await server.scheduler.duties["Reminding"]()
                await server.scoreboards()
            async with app.db.transaction() as tx:
                for member, game, _ in (habit for habit in habits if habit[2] == hour and rng.random() < 0.85):
                    claim = Claim("share", a_result(rng, game, slowness[member]), clock(), late=False)
                    await results.change(app, tx, league, Key(member.id, game.id, app.today_in(game)), claim)

    each_day, kinds = Counter(), Counter()
    for message in server.discord.sent(server.channel):
        at, lines = datetime.fromisoformat(message["timestamp"]).astimezone(NEW_YORK), as_on_a_phone(message)
        print(f"\n{at:%a %H:%M} ".ljust(PHONE_COLUMNS + 1, "="), *lines, sep="\n")  # noqa: T201
        if at.date() > SUNDAY - timedelta(6):  # on the first day the bot also makes up for the day before
            each_day[at.date()] += 1
            kinds[lines[0].partition(" · ")[0]] += 1
        assert sum(map(bool, lines)) <= PHONE_LINES
        assert message["flags"] & SILENT
    assert max(each_day.values()) <= 4
    assert kinds == {"Scoreboard": 8, "Daily report": 8, "Reminder": 8, "Weekly recap": 1, "Monthly recap": 1}
