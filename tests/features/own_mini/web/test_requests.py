"""What the server tells, believes and refuses."""

import asyncio
import json
import logging
import socket
from base64 import urlsafe_b64decode, urlsafe_b64encode

import pytest

from bot.config import Settings
from bot.errors import UserError
from bot.features.own_mini.web import connections, moves, server
from bot.features.own_mini.web import tokens as links
from bot.services import privacy
from tests.features.own_mini.web.conftest import ADA, BO
from tests.features.own_mini.web.sample import LETTERS, SAMPLE, SOLUTION, typed


async def test_clues_wait_for_the_start_and_answers_for_the_finish(site, clock):
    link = await site.link()
    clock.advance(minutes=5)
    waiting = await site.ask(link)
    assert (waiting["stage"], waiting["entries"], waiting["seconds"], waiting["name"]) == ("waiting", [], 0, "Ada")
    await site.ask(link, status=400, moves=[{"do": "reveal"}])
    started = await site.ask(link, "start")
    assert [entry["clue"] for entry in started["entries"]] == [word.clue for word in SAMPLE.entries]
    assert not any(word.answer in json.dumps([waiting, started]).upper() for word in SAMPLE.entries)
    assert "entries" not in await site.ask(link, hasClues=True)
    await site.ask(link, status=400, flag={"entry": 0, "on": True})

    wrong = await site.ask(link, letters=LETTERS | {1: "X"})
    assert wrong["review"] is None
    assert (wrong["stage"], wrong["wrong"], wrong["solution"], wrong["helped"]) == ("solving", [], None, False)
    clock.advance(seconds=42)
    solved = await site.ask(link, letters={1: "B"})
    assert (solved["stage"], solved["seconds"], solved["place"], solved["solution"]) == ("solved", 42, 1, SOLUTION)


async def test_help_covers_the_squares_asked_for_and_the_letters_sent_with_it(site):
    await site.ask(link := await site.link(), "start")
    checked = await site.ask(link, letters={1: "X", 2: "X", 3: "B"}, moves=[{"do": "check", "squares": [1, 3]}])
    assert (checked["wrong"], checked["helped"]) == ([1], True)
    revealed = await site.ask(link, moves=[{"do": "reveal", "squares": [4]}])
    assert (revealed["letters"][:6], revealed["revealed"], revealed["solution"]) == ("#XXBA.", [4], None)


@pytest.mark.parametrize(
    ("figure", "seconds", "mark"),
    [(11, 11, "page"), (55, 55, None), (None, 56, None), (1e300, 56, None), (-5, 1, "page")],
)
async def test_the_pages_figure_is_taken_up_to_the_time_since_the_start(site, clock, figure, seconds, mark):
    started = await site.ask(link := await site.link(), "start")
    await site.stop()
    clock.advance(seconds=56)
    await site.start()
    solved = await site.ask(link, moves=typed(LETTERS, at=started["now"] + 11_000, clock=figure))
    assert (solved["seconds"], solved["mark"], solved["place"]) == (seconds, mark, 1)


async def test_a_figure_below_what_the_bot_has_seen_is_not_taken(site, clock):
    started = await site.ask(link := await site.link(), "start")
    clock.advance(seconds=60)
    await site.ask(link, device="a", moves=typed({1: "B"}, at=started["now"] + 1000, clock=1))
    solved = await site.ask(link, device="a", moves=typed(LETTERS, at=started["now"] + 2000, clock=2))
    assert (solved["seconds"], solved["mark"]) == (50, "page")


async def test_a_check_that_is_sent_again_does_not_see_later_letters(site, clock):
    now = (await site.ask(link := await site.link(), "start"))["now"]
    clock.advance(seconds=9)
    batch = [*typed({1: "X"}, at=now + 1), {"do": "check", "at": now + 2}, *typed({2: "X"}, at=now + 3)]
    assert [(await site.ask(link, moves=batch))["wrong"] for _ in range(2)] == [[1], [1]]


async def test_a_link_may_gain_punctuation_and_a_league_has_no_other_puzzle(site):
    link = await site.link()
    for ending in (".", ")", "%29.", ">"):
        assert (await site.ask(link + ending)).items() >= {"width": 5, "height": 5, "solo": False}.items()
    async with site.http.post(f"{site.url}/api/another", headers={"Authorization": link.partition("#")[2]}) as response:
        assert response.status == 404


async def test_connections_are_bounded_in_number_and_in_idle_time(site, monkeypatch):
    for name, value, opened in (("MOST_OPEN", 4, 5), ("IDLE_SECONDS", 0.05, 1)):
        monkeypatch.setattr(connections, name, value)
        await site.stop()
        await site.start()
        streams = [await asyncio.open_connection("127.0.0.1", site.port) for _ in range(opened)]
        async with asyncio.timeout(20):  # less than the usual idle time
            assert await streams[0][0].read() == b""
        assert not any(reader.at_eof() for reader, _ in streams[1:])
        for _, writer in streams:
            writer.close()


async def test_a_link_opens_only_its_own_members_solve(site):
    ada, bo = await site.link(ADA), await site.link(BO)
    await site.ask(ada, "start")
    assert (await site.ask(bo))["stage"] == "waiting"
    signed = urlsafe_b64decode(ada.partition("#")[2])
    for at in range(len(signed)):
        changed = signed[:at] + bytes([signed[at] ^ 1]) + signed[at + 1 :]
        assert "not valid" in (await site.ask(f"#{urlsafe_b64encode(changed).decode()}", status=403))["error"]
    for token in ("", "x", "é", ada.partition("#")[2][:32]):
        await site.ask(f"#{token}", status=403)


async def test_a_link_outlasts_a_restart_and_midnight_and_then_expires(site, clock):
    await site.ask(link := await site.link(), "start")
    await site.stop()
    await site.start()
    clock.set("2026-11-18 01:59")
    assert (await site.ask(link, letters=LETTERS)).items() >= {"stage": "closed", "final": True}.items()
    clock.set("2026-11-18 02:00")
    assert "expired" in (await site.ask(link, status=403))["error"]


async def test_a_link_ends_when_its_member_is_forgotten_or_the_key_is_lost(site):
    ada, bo = await site.link(ADA), await site.link(BO)
    await privacy.forget(site.app, site.league, ADA)
    assert "no longer" in (await site.ask(ada, status=403))["error"]
    key = site.app.settings.fiveby_home / links.KEY_FILE
    assert key.stat().st_mode & 0o777 == 0o600
    key.write_bytes(b"")
    await site.stop()
    await site.start()
    await site.ask(bo, status=403)
    await site.ask(await site.link(BO))


async def test_a_bad_request_changes_nothing(site):
    before = await site.ask(link := await site.link(), "start")
    bad_letters = (
        {0: "A"},
        {25: "A"},
        {-1: "A"},
        {1: "a"},
        {1: "AB"},
        {1: ""},
        {1: 5},
        {"x": "A"},
        {1: "B", 2: "<"},
        {1: None},
    )
    for body in (*({"letters": letters} for letters in bad_letters), {"seconds": 1}, {"moves": [{"do": "win"}]}):
        await site.ask(link, status=400, **body)
    for squares in ([0], [99], [True], ["1"]):
        await site.ask(link, status=400, moves=[{"do": "reveal", "squares": squares}])
    await site.ask(link, status=400, moves=[{"do": "resume"}] * (moves.MOST_MOVES + 1))
    await site.ask(link, status=400, moves=typed({1: "B"}, clock=float("nan")))
    headers = {"Authorization": link.partition("#")[2]}
    for data, status in ((b"", 400), (b"\xff", 400), (b"[" * 1999, 400), (b" " * (server.MAX_BODY_BYTES + 1), 413)):
        async with site.http.post(f"{site.url}/api/sync", data=data, headers=headers) as response:
            assert response.status == status
    assert await site.ask(link) | {"seconds": 0, "now": 0} == before | {"seconds": 0, "now": 0}


async def test_one_member_past_the_rate_holds_up_no_other(site, monkeypatch):
    monkeypatch.setattr(moves, "REQUESTS_A_MINUTE", 3)
    await site.stop()
    await site.start()
    link = await site.link()
    for status in (200, 200, 200, 429):
        await site.ask(link, status=status)
    await site.ask(await site.link(BO))


async def test_requests_past_the_crowd_limit_are_refused_and_a_stalled_one_is_dropped(site, monkeypatch):
    monkeypatch.setattr(server, "MAX_REQUESTS_AT_ONCE", 1)
    monkeypatch.setattr(moves, "BODY_WAIT_SECONDS", 600)
    link = await site.link()
    reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
    head = f"POST /api/sync HTTP/1.1\r\nHost: x\r\nAuthorization: {link.partition('#')[2]}\r\nContent-Length: 2\r\n"
    writer.write(f"{head}Expect: 100-continue\r\n\r\n".encode())
    await reader.readuntil(b"\r\n\r\n")
    await site.ask(link, status=503)
    with monkeypatch.context() as impatient:
        impatient.setattr(moves, "BODY_WAIT_SECONDS", 0.01)
        writer.write(f"{{}}{head}\r\n".encode())  # the first request's body, and a second request that has none
        assert b" 200 " in await reader.readuntil(b" 408 ")
    await site.ask(link)
    writer.close()


async def test_every_response_has_the_policy_and_only_the_page_is_served(site):
    for path, status in (("/", 200), ("/main.js", 404), ("/link-key", 404), ("/api/sync", 405)):
        async with site.http.get(site.url + path) as response:
            assert response.status == status
            assert response.headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'sha256-")


async def test_no_token_reaches_the_log_even_from_a_malformed_request(site, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    caplog.set_level(logging.DEBUG, "aiohttp")
    await site.ask(link := await site.link(), "start")
    token = link.partition("#")[2]
    reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
    writer.write(f"POST /api/sync HTTP/1.1\r\nAuthorization : Bearer {token}\r\n\r\n".encode())
    assert b" 400 " in await reader.read()
    writer.close()
    assert token not in caplog.text


async def test_a_port_that_is_taken_is_named(app):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(UserError, match=r"in use.*FIVEBY_WEB_PORT"):
        async with server.serving(app, *taken.getsockname()):
            pass


@pytest.mark.parametrize("url", ["mini.example.com", "ftp://example.com", "https://", "https://a.example/#x"])
def test_a_public_address_that_cannot_start_a_link_is_refused(url):
    with pytest.raises(ValueError, match="give an address"):
        Settings(fiveby_public_url=url)
