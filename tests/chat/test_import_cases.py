"""Every sample history through `/admin import`. tests/cli has the same on the command line."""

from itertools import count

from bot.features.importing import service as imports
from bot.services import leagues
from tests.history.cases import CASES, CAUSES, expected, is_refused, needs_player
from tests.history.samples import LEAGUE, long, zipped

NUMBERS = count()


def as_upload(path):
    if path.is_file():
        return path.name, path.read_bytes()
    files = {str(file.relative_to(path)): file.read_bytes() for file in path.rglob("*") if file.is_file()}
    return f"{path.name}.zip", zipped(files)


async def previewed(server, file, **options):
    """Each file comes from another admin, since one would soon pass the limit on requests in a minute."""
    admin = await server.discord.add_member(server.guild, f"admin {next(NUMBERS)}", admin=True)
    return admin, await server.ask(admin, "admin import", file=file, **options)


async def imported(server, file, **options):
    """The times that a file adds to an empty league, which is then emptied again."""
    admin, preview = await previewed(server, file, **options)
    assert "to add" in preview.text, (file[0], preview.text)
    await server.click(admin, preview.original, "Import")
    times = await server.times()
    await imports.undo(server.app, await server.league(), None)
    return times


async def test_every_sample_history(server, monkeypatch):
    monkeypatch.setattr(server.app.workers.files, "_warm", True)  # or most of the time goes to starting it
    for path in CASES:
        file = as_upload(path)
        if is_refused(path) or needs_player(path):
            said = (await previewed(server, file))[1].text
            assert "to add" not in said, path
            assert "player:NAME" in said if needs_player(path) else CAUSES.search(said), path
        if not is_refused(path):
            options = {"player": "Ada"} if needs_player(path) else {}
            assert await imported(server, file, **options) == expected(path), path
        assert await server.times() == set()


async def test_a_file_may_name_the_leagues_game(server):
    files = {
        "Mini times.csv": long("{d},{name},{s}", "date,player,time"),
        "heading.csv": long("{d},{name},{s}", "date,player,Mini time"),
        "cell.csv": long("{d},{name},{s},Mini", "date,player,time,game"),
    }
    for name, text in files.items():
        assert len(await imported(server, (name, text.encode()))) == len(LEAGUE)


async def test_a_chat_is_dated_by_the_leagues_clock(server):
    chat = "chat.txt", b"14/03/2024, 23:30 - Ada: 0:42"
    assert await imported(server, chat) == {("2024-03-15", "Ada", "42")}
    await leagues.set_up(server.app, server.guild, None, server.channel, "Europe/London", None)
    assert await imported(server, chat) == {("2024-03-14", "Ada", "42")}
    assert await imported(server, chat, timezone="America/New_York") == {("2024-03-15", "Ada", "42")}
