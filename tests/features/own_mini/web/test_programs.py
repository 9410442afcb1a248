"""The page as the two programs serve it: `fiveby play`, and `fiveby run` with a public address."""

import asyncio
import os
import signal

import aiohttp

from tests.lexicon.puzzle_samples import as_jpz, as_puz
from tests.operation.deployment import FIVEBY, ROOT


async def test_play_serves_a_puzzle_with_no_token_or_models_and_leaves_no_trace(tmp_path):
    (opener := tmp_path / "browser").write_text('#!/bin/sh\necho "opened $1"\n')
    opener.chmod(0o755)
    folders = {"FIVEBY_HOME": tmp_path / "home", "FIVEBY_CACHE": tmp_path / "cache", "TMPDIR": tmp_path}
    environment = os.environ | folders | {"BROWSER": opener, "PYTHONPATH": ROOT, "FIVEBY_WEB_HOST": "not.used"}
    process = await asyncio.create_subprocess_exec(
        FIVEBY, "play", "--level", "hard", env=environment, cwd=tmp_path, stdout=asyncio.subprocess.PIPE
    )
    try:
        async with asyncio.timeout(120):
            link = (await process.stdout.readline()).decode().strip()
            assert await process.stdout.readline() == f"opened {link}\n".encode()
        site, _, token = link.partition("#")
        assert site.startswith("http://127.0.0.1:")

        async def ask(action, token):
            async with aiohttp.request("POST", f"{site}api/{action}", json={}, headers={"Authorization": token}) as got:
                return await got.json()

        sheet = await ask("start", token)
        assert (sheet["level"], len(sheet["entries"]), sheet["solo"]) == ("hard", 10, True)
        assert (await ask("start", (await ask("another", token))["token"]))["entries"] != sheet["entries"]
        assert "Run fiveby play again" in (await ask("sync", "old"))["error"]
    finally:
        process.send_signal(signal.SIGINT)
        await process.wait()
    assert process.returncode == 0
    assert list(tmp_path.iterdir()) == [opener]


async def test_play_serves_a_file_and_refuses_one_that_cannot_be_played(tmp_path):
    async def run(data):
        (tmp_path / "mine").write_bytes(data)
        environment = os.environ | {"PYTHONPATH": ROOT, "TMPDIR": tmp_path, "FIVEBY_CLUE_MODELS": "false"}
        pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.PIPE}
        return await asyncio.create_subprocess_exec(
            FIVEBY, "play", "mine", "--no-browser", env=environment, cwd=tmp_path, **pipes
        )

    refused = await run(as_puz(key=1234))
    assert b"is locked" in (await refused.communicate())[1]
    assert refused.returncode == 1
    process = await run(as_jpz())
    try:
        async with asyncio.timeout(120):
            site, _, token = (await process.stdout.readline()).decode().strip().partition("#")
        async with aiohttp.request("POST", f"{site}api/start", json={}, headers={"Authorization": token}) as got:
            assert (await got.json()).items() >= {"title": "Sample", "width": 4, "race": False}.items()
    finally:
        process.send_signal(signal.SIGINT)
        await process.communicate()
