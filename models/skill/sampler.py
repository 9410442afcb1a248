"""Running a compiled Stan program through cmdstanpy."""

import logging
import tempfile
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import psutil

from models.api.skill import CHAINS, usable_cores
from models.skill.arrays import Floats
from models.skill.scratch import scratch_folder


@dataclass(frozen=True)
class Effort:
    warmup: int
    draws: int  # in each chain
    acceptance: float
    chain_seconds: float  # of processor time, after which a chain is stopped


@dataclass(frozen=True)
class Sample:
    draws: dict[str, Floats]  # each shaped (draws, chains, ...)
    divergences: int

    def pooled(self, name: str) -> Floats:
        return np.concatenate(list(self.draws[name]))


def sample(compiled: Path, data: Mapping[str, Any], effort: Effort, seed: int) -> Sample:
    """Raises TimeoutError if a chain takes too much processor time, and RuntimeError if one fails."""
    with scratch_folder() as scratch, _processor_limit(compiled, effort.chain_seconds):
        # On import cmdstanpy makes a folder that only a clean exit removes. It stays unused while we name every file.
        tempfile.tempdir, usual = str(scratch), tempfile.tempdir
        try:
            from cmdstanpy import CmdStanModel, write_stan_json
        finally:
            tempfile.tempdir = usual
        # It warns of every proposal that warm-up rejects, and of what our own diagnostics report.
        logging.getLogger("cmdstanpy").setLevel(logging.ERROR)
        data_file = str(scratch / "data.json")
        write_stan_json(data_file, data)
        fit = CmdStanModel(exe_file=compiled).sample(
            data_file,
            chains=CHAINS,
            parallel_chains=min(CHAINS, usable_cores()),
            seed=seed % 2**31,
            iter_warmup=effort.warmup,
            iter_sampling=effort.draws,
            adapt_delta=effort.acceptance,
            output_dir=scratch,
            show_progress=False,
        )
        table = fit.draws()
        draws = {name: variable.extract_reshape(table) for name, variable in fit.metadata.stan_vars.items()}
        return Sample(draws, int(fit.method_variables()["divergent__"].sum()))


@contextmanager
def _processor_limit(compiled: Path, seconds: float) -> Iterator[None]:
    """Stop every chain once one has used that much processor time.

    cmdstanpy's own limit is on the wall clock, so on a busy host it would stop a sound chain that is only waiting.
    """
    is_over, has_overrun = threading.Event(), threading.Event()

    def watch() -> None:
        while not is_over.wait(min(seconds, 1)):
            for child in psutil.Process().children():
                with suppress(psutil.Error):
                    if child.cmdline()[:1] == [str(compiled.resolve())]:
                        if sum(child.cpu_times()[:2]) > seconds:
                            has_overrun.set()
                        if has_overrun.is_set():
                            child.kill()

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    except RuntimeError:
        if has_overrun.is_set():
            raise TimeoutError from None
        raise
    finally:
        is_over.set()
