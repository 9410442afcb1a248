"""/admin."""

import asyncio

from bot.history import UPLOAD_LIMITS
from tests.chat.test_recording import TODAY
from tests.fakecord import EMBED, REACT, text_of

SHEET = ("past.csv", b"date,ann,ben\n2026-11-15,0:40,oops\n2026-11-16,0:41,0:50\n")


async def test_setup_names_the_missing_permissions_and_refuses_bad_settings(server):
    await server.discord.deny(server.channel, EMBED | REACT)
    assert "Embed Links, Add Reactions" in (await server.ask(server.admin, "admin setup", channel=server.channel)).text
    for option, reason in (("timezone", "not a time zone"), ("report_time", "not a time of day")):
        assert reason in (await server.ask(server.admin, "admin setup", channel=server.channel, **{option: "25"})).text


async def test_every_admin_command_checks_for_manage_server_when_it_runs(server):
    (group,) = [command for command in server.discord.commands[0] if command["name"] == "admin"]
    group["default_member_permissions"] = None  # as a server's settings can
    values = {"channel": server.channel, "file": SHEET, "name": "ann", "member": server.bo, "time": "0:40"}
    values["level"] = "easy"
    for command in group["options"]:
        options = {each["name"]: values[each["name"]] for each in command.get("options", []) if each.get("required")}
        assert "Manage Server" in (await server.ask(server.ada, f"admin {command['name']}", **options)).text


async def test_corrections_and_exclusions_are_logged(server):
    await server.ask(server.admin, "admin set", member=server.ada, time="0:40", date="yesterday")
    await server.ask(server.admin, "admin set", member=server.bo, time="dnf")
    await server.post(server.bo, "0:20")
    assert await server.times() == {("2026-11-16", "Ada", "40"), (TODAY, "Bo", "dnf")}
    assert "nothing was removed" in (await server.ask(server.admin, "admin remove", member=server.ada)).text
    await server.ask(server.admin, "admin remove", member=server.ada, date="yesterday")
    await server.ask(server.admin, "admin exclude", member=server.bo)
    assert "No times yet" in (await server.ask(server.ada, "leaderboard")).text
    log = (await server.ask(server.admin, "admin log")).text
    for entry in ("set 0:40 for 2026-11-16 (Ada)", "removed 0:40 for 2026-11-16 (Ada)", "**admin** excluded (Bo)"):
        assert entry in log


async def test_an_import_is_previewed_then_stored_linked_and_undone(server):
    preview = await server.ask(server.admin, "admin import", file=SHEET)
    assert "3 times to add" in preview.text
    assert "oops" in preview.text
    assert await server.times() == set()

    buttons = dict(preview.original)
    await server.click(server.admin, preview.original, "Import")
    assert "3 times added" in text_of(preview.original)
    assert "out of date" in (await server.click(server.admin, buttons, "Import")).text

    (choice,) = await server.discord.autocomplete(server.admin, server.channel, "admin link", "name", name="AN")
    assert (
        "2 results moved"
        in (await server.ask(server.admin, "admin link", name=choice["value"], member=server.ada)).text
    )
    assert {name for _, name, _ in await server.times()} == {"Ada", "ben"}
    await server.ask(server.admin, "admin undo-import")
    assert await server.times() == set()


async def test_an_ambiguous_or_oversized_file_is_refused_with_the_way_out(server):
    file = ("a.csv", b"date,player,seconds\n03/04/2025,ann,40\n")
    assert "date_order:" in (await server.ask(server.admin, "admin import", file=file)).text
    assert "3 Apr 2025" in (await server.ask(server.admin, "admin import", file=file, date_order="dmy")).text
    log = ("a.csv", b"day,tries,secs\n2025-03-14,25,40\n")
    assert "player:NAME" in (await server.ask(server.admin, "admin import", file=log)).text
    preview = await server.ask(server.admin, "admin import", file=log, player="ann", columns="time=tries")
    assert "times from “tries”" in preview.text
    assert "those of “ann”" in preview.text
    huge = ("a.csv", bytes(UPLOAD_LIMITS.size + 1))
    assert "`fiveby import`" in (await server.ask(server.admin, "admin import", file=huge)).text


async def test_a_fit_that_outlasts_its_interaction_reports_in_the_channel(server):
    await server.post(server.ada, "0:40")
    server.app.workers.fits.deadline = 1
    asking = asyncio.create_task(server.ask(server.admin, "admin refit"))
    reply = await server.discord.until(lambda: next((r for r in server.discord._replies.values() if r.initial), None))
    reply.started -= 16 * 60
    await server.discord.until(lambda: server.said("Fine-tuning the ratings is over"))
    assert server.said("Stan") == []
    asking.cancel()
    assert "Last good fit" in (await server.ask(server.admin, "admin status")).text


async def test_a_second_setup_says_what_it_replaced(server):
    other = await server.discord.add_channel(server.guild, "games")
    said = (await server.ask(server.admin, "admin setup", channel=other, timezone="London")).text
    assert f"moved from <#{server.channel}>" in said
    assert "The time zone was America/New" in said
    assert "moved" not in (await server.ask(server.admin, "admin setup", channel=other)).text
