"""Fine-tuning the language model's low-rank adapters (LoRA) on prompts and their clues."""

import math
import random
import zlib
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from models.api import OnProgress, Progress
from models.clues import t5
from models.clues.checkpoints import Checkpoint
from models.clues.language import LanguageModel
from models.clues.pairs import TrainingExample
from models.clues.tokens import END, START, Tokens, style
from models.precision import fastest_dtype

EXAMPLES_IN_A_PASS = 8  # attention runs over all of a pass's tokens, so more would cost more for each
PASSES_IN_A_STEP = 2
LEARNING_RATE = 1.5e-3
WARM_UP_STEPS = 30


class TunableModel:
    """The pretrained T5 in torch, with its tokenizer.

    A `fixed_encoder` reads the prompts in 8 bits and learns nothing, which halves the cost of a step on a processor.
    """

    def __init__(
        self,
        folder: Path,
        device: torch.device,
        matrix_type: torch.dtype | None = None,
        fixed_encoder: LanguageModel | None = None,
    ) -> None:
        self.device, self.tokens, self._fixed_encoder = device, Tokens(folder), fixed_encoder
        self.network = t5.load(folder, matrix_type or fastest_dtype(device)).to(device)

    def predict(self, examples: Sequence[TrainingExample]) -> tuple[Tensor, Tensor]:
        """For each token of the examples' clues: the logits given the tokens before it, and the token itself."""
        targets = [(owner, target) for owner, example in enumerate(examples) for target in example.targets]
        rows = []
        for clue, (owner, target) in enumerate(targets):
            ids = [START, *self.tokens.of(target.text), END]
            rows += [(ids[at], ids[at + 1], owner, clue, at) for at in range(len(ids) - 1)]
        given, wanted, owners, clues, positions = torch.tensor(rows, device=self.device).T
        styles = torch.tensor([style(target.kind, target.level) for _, target in targets], device=self.device)
        visible = (clues[:, None] == clues) & (positions[:, None] >= positions)
        prompts = torch.from_numpy(self.tokens.end_to_end([example.prompt for example in examples])).to(self.device)
        read, visible_prompt = self._encode(prompts), owners[:, None] == prompts[1]
        logits, _ = self.network.decode(given, styles[clues], positions, positions, visible, visible_prompt, read)
        return logits, wanted

    def _encode(self, prompts: Tensor) -> list[t5.KeysValues]:
        if not self._fixed_encoder:
            return self.network.encode(*prompts)
        flat = [torch.from_numpy(each).to(self.device) for each in self._fixed_encoder.encode(*prompts.cpu().numpy())]
        return list(zip(flat[::2], flat[1::2], strict=True))


def passes_of(examples: Sequence[TrainingExample], size: int = EXAMPLES_IN_A_PASS) -> list[Sequence[TrainingExample]]:
    return [examples[at : at + size] for at in range(0, len(examples), size)]


def tune(
    model: TunableModel,
    examples: Sequence[TrainingExample],
    epochs: float,
    checkpoint_path: Path,
    on_progress: OnProgress,
    *,
    task: str = "Tuning the clue writer",
    examples_in_a_pass: int = EXAMPLES_IN_A_PASS,
    start: dict[str, Tensor] | None = None,
) -> dict[str, Tensor]:
    """Return the tuned adapters, which begin as `start`. Run again with the same examples and epochs, it resumes."""
    torch.manual_seed(0)
    adapters = model.network.add_adapters()
    for name, values in (start or {}).items():
        adapters[name].data.copy_(values)
    optimiser = torch.optim.AdamW(adapters.values(), betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    recipe = f"{epochs} {zlib.crc32(repr(examples).encode())} {[tuple(a.shape) for a in adapters.values()]}"
    recipe += " continued" if start else ""
    checkpoint = Checkpoint(checkpoint_path, recipe, optimiser)

    shuffles = (random.Random(epoch).sample(examples, len(examples)) for epoch in range(math.ceil(epochs)))
    passes = passes_of(list(chain.from_iterable(shuffles))[: math.ceil(epochs * len(examples))], examples_in_a_pass)
    steps = math.ceil(len(passes) / PASSES_IN_A_STEP)
    for step in range(checkpoint.resume(), steps):
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * min((step + 1) / WARM_UP_STEPS, 1 - step / steps)
        for batch in passes[step * PASSES_IN_A_STEP : (step + 1) * PASSES_IN_A_STEP]:
            torch.autograd.backward(functional.cross_entropy(*model.predict(batch)) / PASSES_IN_A_STEP)
        torch.nn.utils.clip_grad_norm_(adapters.values(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        checkpoint.save_if_due(step + 1)
        on_progress(Progress(task, step + 1, steps))
    checkpoint.discard()
    return {name: adapter.detach().cpu() for name, adapter in adapters.items()}
