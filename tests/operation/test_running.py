"""The installed program, from outside."""

import asyncio
import json
from datetime import UTC, datetime, timedelta

import psutil
import pytest

from bot.games import MINI
from bot.rules.calendar import open_puzzle
from tests.fakecord import FakeDiscord
from tests.operation.deployment import Deployment
from tests.operation.fault_run import MUST_BE_ZERO, fault_run


@pytest.fixture
async def deployment(tmp_path):
    async with FakeDiscord() as discord:
        deployment = Deployment(discord, tmp_path)
        yield deployment
        await deployment.kill()


async def test_all_four_jobs_then_a_clean_stop(deployment, tmp_path):
    discord = deployment.discord
    server = await discord.add_guild()
    channel, admin = await discord.add_channel(server, "mini"), await discord.add_member(server, "Ada", admin=True)
    today = open_puzzle(datetime.now(UTC), MINI)
    rows = [f"{today - timedelta(back)},p{n},{30 + 9 * n + back * 7 % 11}" for back in range(1, 15) for n in range(3)]
    (tmp_path / "past.csv").write_text("\n".join(["date,player,seconds", *rows]))

    async def ask(command, expected, **options):
        reply = await discord.slash(admin, channel, command, **options)
        assert reply.ack_seconds is not None
        await discord.until(lambda: expected in reply.text)

    await deployment.start()
    await discord.wait_ready()
    await ask("admin setup", "all that it needs", channel=channel)
    message = await discord.say(admin, channel, "0:47")
    await discord.until(lambda: discord.reactions(message))
    assert (await deployment.command("import", "past.csv"))[0] == 0
    status, printed = await deployment.command("refit", "--json")
    assert status == 0
    assert json.loads(printed.splitlines()[0])["published"]
    await ask("leaderboard", "0:47")
    await ask("ratings", "and fine-tuned")
    await ask("difficulty", "MAP", clue="Wild", answer="feral")
    await ask("clue", "||GLACIER||", answer="glacier")

    assert await deployment.command("health") == (0, "The bot is well.\n")
    status, printed = await deployment.command("run")
    assert status == 1
    assert "already running" in printed
    libraries = " ".join(region.path for region in psutil.Process(deployment.process.pid).memory_maps())
    assert not any(heavy in libraries for heavy in ("libtorch", "scipy/", "matplotlib"))

    deployment.process.terminate()
    assert await asyncio.wait_for(deployment.process.wait(), 20) == 0
    assert deployment.survivors() == []
    assert (await deployment.command("health"))[0] == 1
    assert discord.token not in deployment.log.read_text()
    assert "Traceback" not in deployment.log.read_text()


@pytest.mark.parametrize(
    ("privileged", "token", "advice"),
    [(0, None, "FIVEBY_MESSAGE_CONTENT=false"), (1 << 15, "wrong", "refused DISCORD_TOKEN"), (0, "", "is not set")],
)
async def test_a_bot_that_cannot_start_says_what_to_do(deployment, privileged, token, advice):
    deployment.discord.privileged = privileged
    if token is not None:
        deployment.environment["DISCORD_TOKEN"] = token
    status, printed = await deployment.command("run")
    assert status == 1
    assert advice in printed
    assert "Traceback" not in printed
    assert not any("gateway" in call.path for call in deployment.discord.calls)


@pytest.mark.parametrize(("code", "advice"), [(50240, "Enable Activities"), (50035, "refused to start the bot (400")])
async def test_a_refusal_at_the_start_is_no_outage(deployment, code, advice):
    deployment.discord.fail("PUT /applications/*/commands", 400, code=code)
    status, printed = await deployment.command("run")
    assert (status, advice in printed, "Cannot reach" in printed) == (1, True, False)


async def test_the_bot_waits_for_a_discord_that_is_down_at_the_start(deployment):
    deployment.discord.fail("GET /users/@me", 503)
    deployment.discord.fail("PUT /applications/*/commands", 503)
    await deployment.start()
    await deployment.discord.wait_ready()
    assert deployment.log.read_text().count("Cannot reach Discord") == 2


async def test_kills_and_faults_lose_nothing_and_repeat_nothing(tmp_path):
    tally = await fault_run(tmp_path, kills=4, seed=1)
    assert tally["times"] > 4
    assert tally["reports"] >= 1
    assert {fault: tally[fault] for fault in MUST_BE_ZERO if tally[fault]} == {}
