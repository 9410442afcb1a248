"""deploy/install.sh, with stand-ins for the programs that it calls."""

import shutil
import subprocess

import pytest

from tests.operation.deployment import ROOT

PYTHON = """#!/bin/sh
[ "$1" = -c ] && exit {refuses}
mkdir -p .venv/bin && cp "$0" .venv/bin/python && cp "$(dirname "$0")/pip" .venv/bin/pip && echo "$0" > made-by
"""
PIP = '#!/bin/sh\necho "$*" >> pip-calls\ncase "$*" in *--index-url*) exit 1 ;; esac\n'


@pytest.fixture
def install(tmp_path):
    shutil.copytree(ROOT / "deploy", tmp_path / "deploy")
    (programs := tmp_path / "bin").mkdir()
    for name in ("dirname", "mkdir", "cp"):
        (programs / name).symlink_to(shutil.which(name))

    def run(pythons, *arguments, machine="x86_64", **variables):
        scripts = {name: PYTHON.format(refuses=int(not usable)) for name, usable in pythons.items()}
        scripts |= {"pip": PIP, "uname": f'#!/bin/sh\n[ "$1" = -s ] && echo Linux || echo {machine}\n'}
        for name, script in scripts.items():
            (programs / name).write_text(script)
            (programs / name).chmod(0o755)
        command = [tmp_path / "deploy/install.sh", *arguments]
        return subprocess.run(command, env={"PATH": str(programs), **variables}, capture_output=True, text=True)

    return run


def test_a_python_with_wheels_is_found_and_an_unreachable_cpu_index_is_passed_over(install, tmp_path):
    done = install({"python3": False, "python3.12": True})
    assert done.returncode == 0
    assert "cannot be reached" in done.stdout
    assert (tmp_path / "made-by").read_text().endswith("python3.12\n")
    torch, rest = (tmp_path / "pip-calls").read_text().splitlines()
    assert "--no-deps" in torch
    assert rest.endswith("--editable .")


def test_ci_skips_the_cpu_index_and_test_tools_come_only_when_asked_for(install, tmp_path):
    assert install({"python3": True}, "dev", CI="true").returncode == 0
    (call,) = (tmp_path / "pip-calls").read_text().splitlines()
    assert call.endswith(".[dev]")


@pytest.mark.parametrize(
    ("usable", "options", "advice"),
    [
        (False, {}, "no Python 3.11"),
        (False, {"PYTHON": "python3"}, "PYTHON is python3"),
        (True, {"machine": "armv7l"}, "WSL"),
        (True, {"machine": "aarch64"}, "g++"),
    ],
)
def test_a_machine_without_wheels_is_refused_before_anything_is_made(install, tmp_path, usable, options, advice):
    done = install({"python3": usable}, **options)
    assert done.returncode == 1
    assert advice in done.stderr
    assert not (tmp_path / ".venv").exists()
