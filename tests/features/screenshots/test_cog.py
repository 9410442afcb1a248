"""Posted images, read by the real engine in its own process."""

import asyncio
from datetime import timedelta

import pytest

from bot.features.screenshots import service
from bot.features.screenshots.cog import IMAGES_A_MINUTE
from bot.services import privacy
from bot.services.members import Person
from models.api.screenshots import MAX_BYTES
from tests.chat.test_recording import TODAY, share
from tests.features.screenshots.drawing import dialog, phone, saved

SOLVED = "shot.png", phone("You solved The Mini\nin 0:42.")
DAMAGED = "shot.png", SOLVED[1][:500]


async def test_a_screenshot_is_read_once_and_can_be_undone_or_replaced(server):
    mine, theirs = [await server.post(member, "", files=[SOLVED]) for member in (server.ada, server.bo)]
    assert server.said() == ["Read **0:42** for Tue 17 Nov 2026 from your screenshot.\nUndo"] * 2
    assert server.discord.reactions(mine) == ["✅"]
    await server.click(server.bo, server.discord.sent(server.channel)[1], "Undo")
    await server.edit(mine, "what a slog")
    await server.restart()
    await server.settle()
    assert await server.times() == {(TODAY, "Ada", "42")}
    assert (server.discord.reactions(theirs), server.discord.downloads, len(server.said())) == ([], 2, 2)
    await server.post(server.ada, share(TODAY, 43))
    assert await server.times() == {(TODAY, "Ada", "43")}

    await server.post(server.cy, "", files=[("shot.png", phone("You solved the puzzle in 0:36!"))])
    await server.click(server.cy, server.discord.sent(server.channel)[2], "Record 0:36")
    await server.restart()
    assert await server.times() == {(TODAY, "Ada", "43"), (TODAY, "Cy", "36")}


async def test_a_pictured_time_is_never_taken_for_a_score(server):
    await server.ask(server.admin, "admin games", game="wordle", main=True)
    await server.post(server.cy, "", files=[("shot.png", phone("You solved the puzzle in 0:36!"))])
    assert server.said()[0].startswith("Is **0:36** your time for Tue 17 Nov 2026?")


async def test_a_scan_reads_old_screenshots_and_counts_the_unread(server, no_fits):
    await server.stop()
    for member, file in ((server.ada, SOLVED), (server.bo, DAMAGED), (server.cy, ("cat.png", phone("A cat")))):
        await server.discord.say(member, server.channel, files=[file], at=server.clock() - timedelta(5))
    await server.start()
    scan = await server.ask(server.admin, "admin scan")
    await server.discord.until(lambda: "Not counted" in scan.text)
    assert await server.times() == {("2026-11-12", "Ada", "42")}
    assert "Not counted: 1 unread image.**\n- Bo: 1 unread image\n" in scan.text
    assert server.said() == []

    league, ada = await server.league(), Person(server.ada, "Ada")
    assert [image["seconds"] for image in (await privacy.export(server.app, league, ada))["images_read"]] == [42]
    await privacy.forget(server.app, league, ada)
    await server.ask(server.admin, "admin scan")
    assert (await server.times(), server.discord.downloads) == (set(), 3)


async def test_a_report_does_not_wait_for_an_image_and_a_failed_one_is_tried_again(server):
    await server.stop()
    message = await server.discord.say(server.ada, server.channel, files=[SOLVED])
    files, server.discord._blobs = server.discord._blobs, {}
    await server.start()
    await server.settle()
    assert "1 unread image" in (await server.ask(server.ada, "unsure")).text
    server.discord._blobs = files
    await server.restart()
    assert server.bot.is_up_to_date(await server.league())
    assert await server.times() == set()
    await server.settle()
    assert server.discord.reactions(message) == ["✅"]


async def test_damaged_huge_and_too_many_images_are_refused(server):
    await server.post(server.ada, "", files=[("huge.png", bytes(MAX_BYTES + 1))])
    assert (len(server.said("over 20 MB")), server.discord.downloads) == (1, 0)
    await server.post(server.bo, "", files=[DAMAGED] * IMAGES_A_MINUTE)
    await server.post(server.bo, "", files=[SOLVED])
    assert len(server.said("damaged")) == len(server.said("images in a minute")) == 1
    assert server.discord.downloads == IMAGES_A_MINUTE


async def test_admins_can_switch_screenshots_off(server):
    assert "Screenshots are **off**" in (await server.ask(server.admin, "admin options", screenshots=False)).text
    message = await server.post(server.ada, "", files=[SOLVED])
    assert (
        "switched screenshots off" in (await server.discord.context_menu(server.ada, message, "Record this time")).text
    )
    assert "skipped 1 image" in (await server.ask(server.admin, "admin scan")).text
    assert (await server.times(), server.discord.downloads, server.said()) == (set(), 0, [])


async def test_avif_is_read_and_heic_is_refused_by_name(server):
    avif = saved(dialog("You solved The Mini\nin 0:42."), "AVIF", speed=10)
    await server.post(server.ada, "", files=[("shot.avif", avif)])
    await server.post(server.bo, "", files=[("IMG_1.HEIC", b"\0\0\0\x18ftypheic")])
    assert await server.times() == {(TODAY, "Ada", "42")}
    assert (len(server.said("cannot read HEIC")), server.discord.downloads) == (1, 1)


@pytest.mark.parametrize("file", [SOLVED, DAMAGED], ids=["solved", "damaged"])
async def test_an_image_taken_off_while_it_is_read_gives_nothing(server, monkeypatch, file):
    fetched, taken_off, find_time = asyncio.Event(), asyncio.Event(), service.find_time

    async def slowly(*arguments):
        fetched.set()
        await taken_off.wait()
        return await find_time(*arguments)

    monkeypatch.setattr(service, "find_time", slowly)
    message = await server.discord.say(server.ada, server.channel, "look", files=[file])
    await fetched.wait()
    server.clock.advance(seconds=1)
    message["attachments"] = []
    await server.discord.edit(message, "look")
    later = await server.discord.say(server.bo, server.channel, "0:50")
    await server.discord.until(lambda: server.discord.reactions(later))  # so the edit has arrived
    taken_off.set()
    await server.settle()
    assert (await server.times(), server.said()) == ({(TODAY, "Bo", "50")}, [])
    assert "Nothing" in (await server.ask(server.ada, "unsure")).text
