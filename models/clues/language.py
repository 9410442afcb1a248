"""The tuned T5 with its tokenizer: texts in, predictions out.

The clue writer and the difficulty model's second reader both use it. A "style" tells it the kind and level of clue.
"""

import copy
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Self, cast

import torch
from tokenizers import Tokenizer
from torch import Tensor

from models.api.clues import Kind, Level
from models.clues import t5
from models.loading import loaded_once

if TYPE_CHECKING:  # it brings the dictionary, which reading a clue does not need
    from models.clues.pairs import TrainingExample

START, END = 0, 1  # T5's own token numbers
MAX_PROMPT_TOKENS = 72
WRITTEN_KINDS = (Kind.DEFINITION, Kind.SYNONYM, Kind.EXAMPLE)  # blanks come from the dictionary alone


def style(kind: Kind, level: Level) -> list[float]:
    return [float(kind is other) for other in WRITTEN_KINDS] + [float(level is other) for other in Level]


class LanguageModel:
    def __init__(
        self, folder: Path, device: torch.device, matrix_type: torch.dtype | None = None, *, packed: bool = False
    ) -> None:
        self.device = device
        self.network = t5.load(folder, matrix_type or t5.fastest_type(device), packed=packed).to(device)
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))

    @classmethod
    def for_writing(cls, folder: Path, adapters: dict[str, Tensor]) -> Self:
        """On the CPU, as small and fast as this one allows. Those made from one folder share its matrices."""
        model = copy.copy(_untuned(folder))
        model.network = model.network.with_adapters(adapters)
        return cast(Self, model)

    def read(self, prompts: Sequence[str]) -> t5.Memory:
        return self.network.encode([[*self.tokens(prompt)[:MAX_PROMPT_TOKENS], END] for prompt in prompts])

    def tokens(self, text: str) -> list[int]:
        ids: list[int] = self.tokenizer.encode(text, add_special_tokens=False).ids
        return ids

    def predict(self, examples: Sequence["TrainingExample"]) -> tuple[Tensor, Tensor]:
        """For each token of the examples' clues: the logits given the tokens before it, and the token itself."""
        targets = [(owner, target) for owner, example in enumerate(examples) for target in example.targets]
        rows = []
        for clue, (owner, target) in enumerate(targets):
            ids = [START, *self.tokens(target.text), END]
            rows += [(ids[at], ids[at + 1], owner, clue, at) for at in range(len(ids) - 1)]
        given, wanted, owners, clues, positions = torch.tensor(rows, device=self.device).T
        styles = torch.tensor([style(target.kind, target.level) for _, target in targets], device=self.device)
        visible = (clues[:, None] == clues) & (positions[:, None] >= positions)
        memory = self.read([example.prompt for example in examples])
        logits = self.network.decode(
            memory, given, owners=owners, positions=positions, visible=visible, styles=styles[clues]
        )
        return logits, wanted

    def cased(self, spelling: str) -> str:
        """The model knows a word best in the case that takes the fewest tokens: "table", "Paris", "NASA"."""
        return min(spelling.lower(), spelling.title(), spelling.upper(), key=lambda text: len(self.tokens(text)))


@loaded_once
def _untuned(folder: Path) -> LanguageModel:
    packed = t5.should_pack()
    return LanguageModel(folder, torch.device("cpu"), torch.float32 if packed else None, packed=packed)
