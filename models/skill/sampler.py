"""Running a compiled Stan program through cmdstanpy."""

import logging
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from models.api.skill import CHAINS, usable_cores
from models.skill.arrays import Floats
from models.skill.scratch import scratch_folder


@dataclass(frozen=True)
class Effort:
    warmup: int
    draws: int  # in each chain
    acceptance: float
    chain_seconds: float  # after which a chain is stopped


@dataclass(frozen=True)
class Sample:
    draws: dict[str, Floats]  # each shaped (draws, chains, ...)
    divergences: int

    def pooled(self, name: str) -> Floats:
        return np.concatenate(list(self.draws[name]))


def sample(compiled: Path, data: Mapping[str, Any], effort: Effort, seed: int) -> Sample:
    """Raises TimeoutError if a chain runs too long, and RuntimeError if one fails."""
    with scratch_folder() as scratch:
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
            timeout=effort.chain_seconds,
            output_dir=scratch,
            show_progress=False,
        )
        table = fit.draws()
        draws = {name: variable.extract_reshape(table) for name, variable in fit.metadata.stan_vars.items()}
        return Sample(draws, int(fit.method_variables()["divergent__"].sum()))
