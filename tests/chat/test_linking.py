"""The screen for linking imported names."""

import copy

from bot.chat import member_search
from bot.services.members import Person
from tests.fakecord import text_of
from tests.services.league import fill


async def players(server):
    return {name for _, name, _ in await server.times()}


async def test_from_an_import_to_linked_names_though_nobody_has_posted(server):
    await server.discord.add_member(server.guild, "xyz", nick="Zoë Walker")
    sheet = b"date,ADA,zoe w.,Robert,Old friend\n2026-11-15,0:40,0:50,1:00,\n2026-11-16,0:41,0:51,1:01,2:00\n"
    screen = (await server.ask(server.admin, "admin import", file=("past.csv", sheet))).original
    await server.click(server.admin, screen, "Import")
    await server.click(server.admin, screen, "Link names")
    assert "**ADA** · 2 results → Ada? (same name)" in text_of(screen)
    assert "**zoe w.** · 2 results → Zoë Walker?" in text_of(screen)
    assert await players(server) == {"ADA", "zoe w.", "Robert", "Old friend"}

    await server.restart()
    await server.click(server.admin, screen, "Accept 2 suggestions")
    assert "Linked 2 names: 4 results moved." in text_of(screen)
    assert "is a bot" in (await server.click(server.admin, screen, "Who is Robert?", server.discord.bot_id)).text
    await server.click(server.admin, screen, "Who is Robert?", server.cy)
    assert await players(server) == {"Ada", "Zoë Walker", "Cy", "Old friend"}

    await server.click(server.admin, screen, "Undo a link", "Robert")
    await server.click(server.admin, screen, "Who is Robert?", server.bo)
    await server.click(server.admin, screen, "Who is Old friend?", server.cy)
    assert "No imported name is waiting" in text_of(screen)
    assert await players(server) == {"Ada", "Zoë Walker", "Bo", "Cy"}


async def test_only_what_was_shown_is_linked_and_only_by_an_admin(server):
    same = [40, 50, 60, 70, 80]
    await fill(server.app, {"Speedy": [30, *same], Person(server.bo, "Bo"): same, "ada": [9]}, server=server.guild)
    screen = (await server.ask(server.admin, "admin link")).original
    assert "**Speedy** · 6 results → Bo? (same times)" in text_of(screen)
    old = copy.deepcopy(screen)
    assert "Manage Server" in (await server.click(server.ada, screen, "Accept 2 suggestions")).text

    await server.click(server.admin, screen, "Accept only some suggestions", "ada → Ada")
    assert await players(server) == {"Speedy", "Bo", "Ada"}
    await fill(server.app, {"cy": [20]}, server=server.guild)
    assert "left as it is" in (await server.click(server.admin, old, "Accept 2 suggestions")).text
    assert await players(server) == {"Bo", "Ada", "cy"}
    assert "Give both" in (await server.ask(server.admin, "admin link", name="cy")).text


async def test_many_awkward_names_are_paged_even_if_the_search_times_out(server, monkeypatch):
    monkeypatch.setattr(member_search, "WAIT_SECONDS", 0)
    names = [f"{n:02} @everyone: {'*' * 80}" for n in range(22)]
    await fill(server.app, {name: [40] for name in names}, server=server.guild)
    screen = (await server.ask(server.admin, "admin link")).original
    assert "**19 " in text_of(screen)
    await server.click(server.admin, screen, "Go to another name", "19")
    await server.click(server.admin, screen, "Skip")
    assert "👉 **20 " in text_of(screen)
    assert "Names 21 to 22 of 22" in text_of(screen)
    await server.click(server.admin, screen, "More names")
    assert "👉 **00 " in text_of(screen)
