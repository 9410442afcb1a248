"""Every sample history through `fiveby import`. tests/chat has the same through Discord."""

import csv

from tests.history.cases import CASES, CAUSES, expected, is_refused, needs_player


def test_every_sample_history(fiveby):
    for server, path in enumerate(CASES, 1):
        command = ["import", path, "--server", server]
        if needs_player(path):
            assert "--player" in fiveby(*command, status=1), path
            command += ["--player", "Ada"]
        said = fiveby(*command, status=int(is_refused(path)))
        assert not is_refused(path) or CAUSES.search(said.partition(path.name)[2]), path
        _, *rows = csv.reader(fiveby("export", "--server", server).splitlines())
        assert {tuple(row[:3]) for row in rows} == expected(path), path
