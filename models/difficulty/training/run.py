"""The whole of `fiveby train difficulty`.

The network and the second reader learn from most of the puzzles. The mixer and the scales are then fitted on recent
ones that those two never saw, with corpora of three sizes drawn from the rest. So one set of weights suits any corpus.

Training further keeps the weights in use, but for what a changed clue bank bears on: the network's last stage, and the
layers that turn chances into verdicts.
"""

import random
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from models.api import ModelError, OnProgress, Progress, Workspace
from models.api.difficulty import Train, Training
from models.bank import files as bank
from models.bank.entries import BankEntry
from models.difficulty import weights
from models.difficulty.candidates import CandidateSource
from models.difficulty.encoder import Encoder
from models.difficulty.glossary import Glossary
from models.difficulty.guesser import Guesser
from models.difficulty.hardness import Feature, Scales, Vector
from models.difficulty.mixer import Mixer
from models.difficulty.networks import Networks
from models.difficulty.outline import grid_outline, outline
from models.difficulty.pieces import fingerprint, locate_encoder
from models.difficulty.puzzles import try_entries
from models.difficulty.reader import base_fingerprint, load_reader
from models.difficulty.scale import is_mini
from models.difficulty.solver import Solver
from models.difficulty.training import examples, lessons, mixing, scaling
from models.difficulty.training.network_stage import (
    memorise_bank,
    move_memories,
    stored_network,
    teach_bank,
    train_network,
)
from models.difficulty.training.reader_stage import train_reader
from models.difficulty.training.rereading import fit_rereading
from models.lexicon.clues import Clue, CluedAnswer, ClueSet
from models.lexicon.corpus import Corpus
from models.lexicon.documents import Arrays
from models.lexicon.spelling import spell
from models.precision import fastest_dtype

_CORPUS_STRIDES = (0, 20, 1)  # no puzzles, every twentieth, and all
_THINNING = 4
_MIXING_CLUES = 5000  # of each kind, daily and Mini, for each corpus
_USES_OF_A_STAPLE = 20  # an answer with this many clues in modern dailies would be in the bank even if no Mini had it


def train(request: Train, workspace: Workspace, on_progress: OnProgress) -> Training:
    folder, out = locate_encoder(workspace), request.out or weights.local_path(workspace)
    if not fingerprint(folder):
        raise ModelError(f"The encoder in {folder} is not a BERT model with 32-bit weights.")
    if out.is_dir():
        raise ModelError(f"{out} is a folder. Name the file to write.")
    base = base_fingerprint(workspace)
    start = _weights_in_use(workspace, base) if request.further else None
    effects = scaling.day_effects(request.times)
    taught, held_out = examples.split(request.paths, request.without_years, on_progress)
    scratch = workspace.cache / "difficulty-training"
    encoder, glossary = Encoder(folder, fastest_dtype()), Glossary(workspace)

    on_progress(Progress("Preparing the examples"))
    published = examples.prepare(taught, glossary, encoder.splitter)
    with_bank = examples.with_bank(published, bank.shipped().values(), glossary, encoder.splitter)
    course = encoder, request.effort, scratch, on_progress
    if start:
        network, adapters = stored_network(start, with_bank.vocabulary, encoder), start.reader
    else:
        network = train_network(published, *course)
        move_memories(network, published.vocabulary, with_bank.vocabulary)
        teach_bank(network, with_bank, *course)
        adapters = train_reader(taught, published.vocabulary, workspace, request.effort, scratch, on_progress)
    memorise_bank(network, with_bank, *course)
    shrunk = weights.shrink(_arrays(network))

    torch.manual_seed(0)
    mixer, corpora = Mixer(), _corpora(taught, _CORPUS_STRIDES[::2] if start else _CORPUS_STRIDES, scratch, on_progress)
    unbiased = _unbiased_bank(taught, held_out)
    # What follows sees the network as users will. The mixer's arrays share its memory, and so change as it is fitted.
    networks = Networks(workspace, shrunk, start.mixer if start else _arrays(mixer))
    guessers = [
        Guesser(CandidateSource(networks, lambda: with_bank.vocabulary, glossary, corpus, unbiased, spell))
        for corpus in corpora
    ]
    if not start:
        _fit_mixer(mixer, guessers, held_out, on_progress)

    on_progress(Progress("Fitting the wording and the outlines"))
    earlier = taught + _left_out(request, on_progress) if request.all_year_scales else taught
    if start:
        scales = Scales.from_arrays(start.scales)
    else:
        outlines = [scaling.fit_outline(earlier + held_out, describe) for describe in (outline, grid_outline)]
        unfitted = np.empty(0)
        scales = Scales(scaling.fit_wording(earlier + held_out), unfitted, outlines[0], outlines[1], unfitted, unfitted)
    # The last layers must not see a wording that has learnt from the held-out puzzles.
    blind, extremes = replace(scales, wording=scaling.fit_wording(earlier)), [guessers[0], guessers[-1]]
    chosen = lessons.choose(held_out, unbiased, request.effort)
    rereading, figures = fit_rereading(load_reader(workspace, adapters), extremes, blind.wording, chosen, on_progress)
    bare, full = _try_puzzles(extremes, blind, held_out, request.further, on_progress)
    clue = scaling.fit_clue_scale(bare + full)
    mini = scaling.fit_mini_scale(bare + full, clue, effects) if request.times else _shipped_mini_scale()
    scales = replace(scales, clue=clue, mini=mini)
    if not start:
        scales = replace(scales, puzzle=scaling.fit_puzzle_scale(bare + full, scales))

    rereading["base"] = np.array([base])
    parts = shrunk, start.mixer if start else _arrays(mixer), scales.as_arrays(), with_bank.vocabulary.as_arrays()
    weights.write(out, weights.Weights(*parts, fingerprint(folder), reader=adapters, rereading=rereading))
    shutil.rmtree(scratch)
    figures |= {
        "prior strength": networks.prior_strength,
        "mean surprisal in bits, with no corpus": _mean_bits(bare),
        "mean surprisal in bits, with the corpus": _mean_bits(full),
    }
    return Training(out, out.stat().st_size, len(with_bank.clues), sum(len(p.entries) for p in held_out), figures)


def _weights_in_use(workspace: Workspace, base: int) -> weights.Weights:
    stored = weights.read(weights.locate(workspace))
    stored.require_encoder(locate_encoder(workspace))
    if not stored.reader or stored.rereading["base"][0] != base:
        raise ModelError("The weights in use have no second reader for this language model. Train without --further.")
    return stored


def _try_puzzles(
    guessers: list[Guesser], scales: Scales, held_out: list[ClueSet], further: bool, on_progress: OnProgress
) -> list[list[scaling.Sample]]:
    """For each guesser. Sundays are left out, since they tell nothing about the rise through the week."""
    minis, dailies = [*filter(is_mini, held_out)], [*filter(examples.weekday_of, held_out)]
    random.Random(0).shuffle(dailies)  # or each corpus would get the same three weekdays
    found = []
    for first, guesser in enumerate(guessers):
        share = slice(first, None, len(guessers))
        if further:  # the scale of whole puzzles is kept, so some clues of each daily are enough
            tried = [(p, p.entries) for p in minis[share]] + [(p, p.entries[first::_THINNING]) for p in dailies]
        else:
            tried = [(p, p.entries) for p in minis + dailies[share]]
        found.append(list(_samples(Solver(guesser, scales), tried, on_progress)))
    return found


def _arrays(module: torch.nn.Module) -> Arrays:
    return {name: values.numpy() for name, values in module.state_dict().items()}


def _left_out(request: Train, on_progress: OnProgress) -> list[ClueSet]:
    return [
        p for p in examples.read_dated(request.paths, on_progress) if p.date and p.date.year in request.without_years
    ]


def _corpora(taught: list[ClueSet], strides: Sequence[int], scratch: Path, on_progress: OnProgress) -> list[Corpus]:
    shutil.rmtree(scratch / "corpora", ignore_errors=True)
    corpora = [Corpus(scratch / "corpora" / str(stride)) for stride in strides]
    for corpus, stride in zip(corpora, strides, strict=True):
        puzzles = taught[::stride] if stride else []
        corpus.add(
            (Clue(e.answer, e.clue, p.date, p.title) for p in puzzles for e in p.entries if e.usable), on_progress
        )
    return corpora


def _unbiased_bank(taught: list[ClueSet], held_out: list[ClueSet]) -> dict[str, BankEntry]:
    """The bank, less answers that may be in it only because a held-out Mini used them.

    With those left in, the mixer would learn that the bank has every answer, which is not true of new puzzles.
    """
    in_taught, in_held_out = ({e.answer for p in part if is_mini(p) for e in p.entries} for part in (taught, held_out))
    uses = Counter(e.answer for p in taught if p.date and p.date >= examples.MODERN_FROM for e in p.entries)
    owed = {answer for answer in in_held_out - in_taught if uses[answer] < _USES_OF_A_STAPLE}
    return {answer: entry for answer, entry in bank.shipped().items() if answer not in owed}


def _fit_mixer(mixer: Mixer, guessers: list[Guesser], held_out: list[ClueSet], on_progress: OnProgress) -> None:
    chance = random.Random(0)
    kinds = [lessons.judgeable(held_out, minis=minis) for minis in (False, True)]
    rows = []
    for done, guesser in enumerate(guessers):
        on_progress(Progress("Fitting the mixer", done, len(guessers)))
        entries = [entry for kind in kinds for entry in chance.sample(kind, min(len(kind), _MIXING_CLUES))]
        chance.shuffle(entries)
        if not done:
            mixing.fit_sifting(mixer, guesser, entries)
        rows += mixing.collect(guesser, entries)
    mixing.fit_reweighing(mixer, rows)


def _samples(
    solver: Solver, puzzles: list[tuple[ClueSet, list[CluedAnswer]]], on_progress: OnProgress
) -> Iterator[scaling.Sample]:
    """Each puzzle comes with those of its entries that are to be tried."""
    task = f"Trying held-out puzzles with {solver.guesser.corpus_clues:,} published clues"
    for done, (puzzle, entries) in enumerate(puzzles):
        on_progress(Progress(task, done, len(puzzles)))
        tried = try_entries(solver, replace(puzzle, entries=entries))
        if features := [each.features for each in tried if each.features is not None]:
            yield scaling.Sample(puzzle, np.array(features))


def _shipped_mini_scale() -> Vector:
    """Used when no solve times are given. Its features mean the same after any training, so it still fits."""
    return weights.read(weights.SHIPPED).scales["mini"]


def _mean_bits(samples: list[scaling.Sample]) -> float:
    return float(np.concatenate([sample.features[:, Feature.BITS] for sample in samples]).mean())
