"""Finding or getting CmdStan, and compiling a Stan program into the cache."""

import hashlib
import logging
import os
import platform
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from filelock import FileLock

from models.api import ModelError, OnProgress, Progress, Workspace
from models.skill.scratch import scratch_folder

log = logging.getLogger(__name__)

PROGRAM = Path(__file__).with_name("skill.stan")
OLDEST_CMDSTAN = (2, 37)  # cmdstanpy 2 needs this or newer
CONDA_TOOLS = ("micromamba", "mamba", "conda")
_OLDEST = ".".join(map(str, OLDEST_CMDSTAN))
_MAKE_OPTIONS = ("STANCFLAGS=--O1",)
# What GCC and Clang say when the system ends them for lack of memory, or refuses them more.
_OUT_OF_MEMORY = re.compile(r"Killed signal|command: Killed|out of memory|memory exhausted")
# conda-forge's CmdStan links only with its own compilers, which these scripts select.
_ACTIVATE = 'for script in "$CONDA_PREFIX"/etc/conda/activate.d/*.sh; do . "$script"; done; exec "$@"'


def find_cmdstan(workspace: Workspace) -> Path | None:
    """The user's choice, else the newest that is already installed."""
    if chosen := workspace.cmdstan:
        if _version(chosen) < OLDEST_CMDSTAN:
            raise ModelError(f"CMDSTAN is {chosen}, which is not CmdStan {_OLDEST} or newer. Correct it or unset it.")
        return chosen
    installed = [*Path.home().glob(".cmdstan/cmdstan-*"), *workspace.cache.glob("cmdstan/cmdstan-*")]
    installed = [folder for folder in installed if (folder / "bin/stanc").exists()]
    for prefix in (workspace.cache / "conda", Path(sys.prefix)):
        if any(prefix.glob("conda-meta/cmdstan-*.json")) and not (prefix / ".." / "conda.unfinished").exists():
            installed.append(prefix / "bin/cmdstan")
    return max((folder for folder in installed if _version(folder) >= OLDEST_CMDSTAN), key=_version, default=None)


def get_cmdstan(workspace: Workspace, on_progress: OnProgress) -> Path:
    """Download CmdStan into the cache, unless it is somewhere already."""
    workspace.cache.mkdir(parents=True, exist_ok=True)
    with FileLock(workspace.cache / "cmdstan.lock"):
        if found := find_cmdstan(workspace):
            return found
        faults = []
        for install in (_from_conda_forge, _from_github):
            try:
                install(workspace.cache, on_progress)
            except ModelError as fault:
                faults.append(str(fault))
            if found := find_cmdstan(workspace):
                return found
    raise ModelError(
        f"CmdStan could not be installed. {' '.join(faults)} "
        f"Install micromamba, or set CMDSTAN to CmdStan {_OLDEST} or newer, and run `fiveby setup` again."
    )


def executable(cache: Path, program: Path = PROGRAM) -> Path:
    """Where the compiled program is, or would be."""
    recipe = repr((program.read_text(), _MAKE_OPTIONS, sys.platform, platform.machine()))
    return cache / "stan" / f"{program.stem}-{hashlib.sha256(recipe.encode()).hexdigest()[:16]}" / program.stem


def runs(compiled: Path) -> bool:
    try:
        return b"stan_version" in subprocess.run([compiled, "info"], capture_output=True, timeout=30).stdout
    except (OSError, subprocess.TimeoutExpired):
        return False


def compiled_model(workspace: Workspace, on_progress: OnProgress, program: Path = PROGRAM) -> Path:
    """Compile the program unless the cache has it. This never downloads."""
    compiled = executable(workspace.cache, program)
    if runs(compiled):
        return compiled
    cmdstan = find_cmdstan(workspace)
    if cmdstan is None:
        raise ModelError("The Stan model is not compiled, and CmdStan is not installed. Run `fiveby setup`.")
    folder = compiled.parent
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.parent / "compile.lock"):
        if not runs(compiled):
            on_progress(Progress("Compiling the Stan model"))
            staged = folder.with_name("unfinished")
            shutil.rmtree(staged, ignore_errors=True)
            staged.mkdir()
            _compile(cmdstan, program, staged)
            shutil.rmtree(folder, ignore_errors=True)
            staged.rename(folder)
    return compiled


def _compile(cmdstan: Path, program: Path, destination: Path) -> None:
    cmdstan = cmdstan.resolve()
    prefix = cmdstan.parent.parent
    in_conda = (prefix / "conda-meta").is_dir()
    with scratch_folder() as scratch:  # make cannot cope with spaces, which the cache's path may have
        shutil.copyfile(program, scratch / program.name)
        built = scratch / program.stem
        command = ["make", "--no-print-directory", "-C", str(cmdstan), *_MAKE_OPTIONS, str(built)]
        environment = {"TMPDIR": str(scratch), "LDLIBS": "-Wl,-rpath,'$$ORIGIN'", "MAKEFLAGS": ""}
        if in_conda:
            environment |= {"CONDA_PREFIX": str(prefix), "PATH": f"{prefix / 'bin'}{os.pathsep}{os.environ['PATH']}"}
            command = ["bash", "-c", _ACTIVATE, "activate", *command]
        _run(command, f"Compiling with {cmdstan}, which needs make and a C++ compiler,", environment)
        shutil.copy(built, destination)
        for library in _libraries(built):
            if library.resolve().is_relative_to(prefix if in_conda else cmdstan):
                shutil.copy(library, destination)


def _libraries(built: Path) -> list[Path]:
    """The shared libraries that a compiled model loads. With copies beside it, it needs no CmdStan (on Linux)."""
    if not shutil.which("ldd"):
        return []
    return [Path(path) for path in re.findall(r"=> (/.+) \(0x", _run(["ldd", str(built)], "Listing libraries"))]


def _from_conda_forge(cache: Path, on_progress: OnProgress) -> None:
    tool = next(filter(None, map(shutil.which, CONDA_TOOLS)), None)
    if tool is None:
        return
    on_progress(Progress("Installing CmdStan from conda-forge"))
    # A conda environment cannot be moved into place, so a marker says that it is not whole yet.
    prefix, marker = cache.resolve() / "conda", cache / "conda.unfinished"
    marker.touch()
    shutil.rmtree(prefix, ignore_errors=True)
    channel = ["--override-channels", "--channel", "conda-forge"]
    _run([tool, "create", "--yes", "--prefix", str(prefix), *channel, f"cmdstan>={_OLDEST}"], Path(tool).name)
    marker.unlink()


def _from_github(cache: Path, on_progress: OnProgress) -> None:
    on_progress(Progress("Downloading and building CmdStan, which takes several minutes"))
    options = ["--dir", str(cache / "cmdstan"), "--overwrite", "--cores", str(min(os.cpu_count() or 1, 4))]
    _run([sys.executable, "-m", "cmdstanpy.install_cmdstan", *options], "cmdstanpy's installer")


def _version(cmdstan: Path) -> tuple[int, ...]:
    """Empty, and so older than any, if the folder is not CmdStan."""
    try:
        found = re.search(r"^CMDSTAN_VERSION := (\d+)\.(\d+)", (cmdstan / "makefile").read_text(), re.MULTILINE)
    except (OSError, UnicodeError):
        return ()
    return tuple(map(int, found.groups())) if found else ()


def _run(command: Sequence[str], what: str, environment: dict[str, str] | None = None) -> str:
    try:
        done = subprocess.run(
            command,
            env=os.environ | (environment or {}),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
        )
    except OSError as error:
        raise ModelError(f"{what} failed: {command[0]}: {error.strerror}.") from error
    if done.returncode:
        log.error("%s failed:\n%s", what, done.stdout[-4000:])
        if _OUT_OF_MEMORY.search(done.stdout):
            raise ModelError(
                f"{what} ran out of memory. The compiler takes up to 3 GB. Add that much swap for `fiveby setup`, "
                "or copy the cache's `stan` folder from a larger machine of the same kind."
            )
        last_line = (done.stdout.strip().splitlines() or [f"status {done.returncode}"])[-1]
        raise ModelError(f"{what} failed: {last_line[:200].rstrip('.')}.")
    return done.stdout
