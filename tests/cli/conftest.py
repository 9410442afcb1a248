import sys

import pytest

from bot.cli.main import main


@pytest.fixture
def fiveby(workspace, monkeypatch, capsys):
    monkeypatch.setenv("FIVEBY_HOME", str(workspace.home))

    def run(*arguments, status=0):
        """Standard output, or standard error if the command is meant to fail."""
        monkeypatch.setattr(sys, "argv", ["fiveby", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        printed = capsys.readouterr()
        assert stopped.value.code == status, printed.err
        return printed.err if status else printed.out

    return run
