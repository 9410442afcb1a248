"""Getting CmdStan takes minutes, so stand-ins play its installer and its makefile. The real model is tested too."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from models.api import ModelError, Workspace, ignore_progress
from models.skill import installation, toolchain

BUILD = "echo built >> builds; printf '#!/bin/sh\\necho stan_version\\n' > $@; chmod +x $@"


def fake_cmdstan(folder, version="2.39.0", recipe=BUILD):
    (folder / "bin").mkdir(parents=True)
    (folder / "bin/stanc").touch()
    (folder / "makefile").write_text(f"CMDSTAN_VERSION := {version}\n%: %.stan\n\t{recipe}\n")
    return folder


@pytest.fixture
def bare(tmp_path, monkeypatch):
    """A machine with no CmdStan, no conda and no way to download either."""
    tools = tmp_path / "tools"
    tools.mkdir()
    for tool in ("bash", "chmod", "cp", "mkdir", "make"):
        (tools / tool).symlink_to(shutil.which(tool) or pytest.skip(f"needs {tool}"))
    monkeypatch.setenv("PATH", str(tools))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    monkeypatch.setattr(sys, "executable", str(tmp_path / "no-python"))
    return Workspace(tmp_path / "home", tmp_path / "a cache")


def fake_micromamba(tmp_path, then="true"):
    environment = tmp_path / "environment"
    fake_cmdstan(environment / "bin/cmdstan", recipe=f'test "$$ACTIVATED" && ({BUILD})')
    for file, text in {"conda-meta/cmdstan-2.39.json": "", "etc/conda/activate.d/a.sh": "export ACTIVATED=1"}.items():
        (environment / file).parent.mkdir(parents=True)
        (environment / file).write_text(text)
    tool = tmp_path / "tools/micromamba"
    tool.write_text(f'#!/bin/sh\ncp -R "{environment}" "$4"\n{then}\n')
    tool.chmod(0o755)


def test_the_real_model_carries_its_libraries(cache, tmp_path):
    (finding,) = installation.check(Workspace(tmp_path, cache))
    assert finding.ok
    if shutil.which("ldd"):
        folder = toolchain.executable(cache).parent
        headers = subprocess.run(["ldd", folder / "skill"], capture_output=True, text=True).stdout
        needed = [line.split()[0] for line in headers.splitlines() if "libtbb" in line]
        assert needed
        assert all((folder / name).exists() for name in needed)
        assert b"$ORIGIN" in (folder / "skill").read_bytes()


def test_with_nothing_installed_the_fix_is_named_and_nothing_is_fetched(bare, tmp_path):
    fake_micromamba(tmp_path)
    assert [(found.ok, "fiveby setup" in found.detail) for found in installation.check(bare)] == [(False, True)] * 2
    with pytest.raises(ModelError, match="fiveby setup"):
        toolchain.compiled_model(bare, ignore_progress)
    assert not bare.cache.exists()


def test_setup_installs_from_conda_and_compiles_inside_its_environment(bare, tmp_path):
    fake_micromamba(tmp_path)
    installation.prepare(bare, ignore_progress)
    shutil.rmtree(bare.cache / "conda")
    installation.prepare(bare, ignore_progress)
    assert [found.ok for found in installation.check(bare)] == [True]
    assert not (bare.cache / "conda").exists()


def test_a_broken_off_install_is_reported_and_not_trusted(bare, tmp_path):
    fake_micromamba(tmp_path, then="echo no space left; exit 1")
    with pytest.raises(ModelError, match=r"micromamba failed: no space left.*cmdstanpy's installer failed"):
        installation.prepare(bare, ignore_progress)
    assert toolchain.find_cmdstan(bare) is None


def test_the_users_choice_comes_first_and_then_the_newest(bare, tmp_path):
    fake_cmdstan(tmp_path / ".cmdstan/cmdstan-2.9.0", "2.9.0")
    assert toolchain.find_cmdstan(bare) is None
    _, newest = (fake_cmdstan(tmp_path / f".cmdstan/cmdstan-{version}", version) for version in ("2.37.0", "2.38.0"))
    assert toolchain.find_cmdstan(bare) == newest
    chosen = fake_cmdstan(tmp_path / "mine", "2.37.0")
    assert toolchain.find_cmdstan(replace(bare, cmdstan=chosen)) == chosen
    with pytest.raises(ModelError, match=r"not CmdStan 2\.37"):
        toolchain.find_cmdstan(replace(bare, cmdstan=tmp_path))


def test_compiling_happens_once_for_each_source_and_again_after_damage(bare, tmp_path):
    workspace = replace(bare, cmdstan=fake_cmdstan(tmp_path / "mine"))
    with ThreadPoolExecutor() as pool:
        (compiled,) = set(pool.map(lambda _: toolchain.compiled_model(workspace, ignore_progress), range(4)))
    builds = workspace.cmdstan / "builds"
    assert builds.read_text().split() == ["built"]

    compiled.write_bytes(b"damaged")
    assert "Does not run" in installation.check(workspace)[-1].detail
    assert toolchain.runs(toolchain.compiled_model(workspace, ignore_progress))

    edited = tmp_path / "skill.stan"
    edited.write_text(toolchain.PROGRAM.read_text() + "// edited\n")
    assert toolchain.compiled_model(workspace, ignore_progress, edited) != compiled


def test_a_failed_compile_leaves_no_model(bare, tmp_path):
    workspace = replace(bare, cmdstan=fake_cmdstan(tmp_path / "mine", recipe=f"{BUILD}; exit 1"))
    with pytest.raises(ModelError, match=r"C\+\+ compiler"):
        installation.prepare(workspace, ignore_progress)
    assert not toolchain.executable(workspace.cache).exists()


@pytest.mark.parametrize(
    "said", ["g++: fatal error: Killed signal terminated program cc1plus", "virtual memory exhausted: Cannot allocate"]
)
def test_a_compiler_that_runs_out_of_memory_is_explained(bare, tmp_path, said):
    workspace = replace(bare, cmdstan=fake_cmdstan(tmp_path / "mine", recipe=f"@echo '{said}'; exit 1"))
    with pytest.raises(ModelError, match=r"ran out of memory.*swap"):
        installation.prepare(workspace, ignore_progress)
