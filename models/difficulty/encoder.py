"""A pretrained BERT sentence encoder, with low-rank adapters on its upper layers.

It is written out here, and not taken from `transformers`, since clues are a few tokens long: running them end to end,
with no padding, halves the work of training.
"""

import json
from collections.abc import Callable
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from models.difficulty.pieces import PAD, Splitter

ADAPTED_LAYERS = 4
RANK = 32


class Adapter(nn.Module):
    """A trained, low-rank change to one frozen matrix."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.down = nn.Parameter(torch.randn(RANK, inputs) * inputs**-0.5)
        self.up = nn.Parameter(torch.zeros(outputs, RANK))


def new_adapters(width: int) -> nn.ModuleDict:
    shapes = {"qkv": (1, 3), "mix": (1, 1), "widen": (1, 4), "narrow": (4, 1)}
    return nn.ModuleDict(
        {
            f"{name}{from_top}": Adapter(inputs * width, outputs * width)
            for from_top in range(ADAPTED_LAYERS)
            for name, (inputs, outputs) in shapes.items()
        }
    )


class Encoder(nn.Module):
    def __init__(self, folder: Path, dtype: torch.dtype) -> None:
        super().__init__()
        config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        self.width: int = config["hidden_size"]
        self.vocabulary: int = config["vocab_size"]
        self._heads, self._layers, self._dtype = config["num_attention_heads"], config["num_hidden_layers"], dtype
        self.splitter = Splitter(folder)
        stored = load_file(folder / "model.safetensors")
        self.words, self.places, self.kinds = (
            nn.Parameter(stored[f"embeddings.{name}_embeddings.weight"]) for name in ("word", "position", "token_type")
        )
        parts = {"first_norm": ["embeddings.LayerNorm"]}
        for from_top in range(self._layers):
            layer = f"encoder.layer.{self._layers - 1 - from_top}"
            parts |= {
                f"qkv{from_top}": [f"{layer}.attention.self.{name}" for name in ("query", "key", "value")],
                f"mix{from_top}": [f"{layer}.attention.output.dense"],
                f"mix_norm{from_top}": [f"{layer}.attention.output.LayerNorm"],
                f"widen{from_top}": [f"{layer}.intermediate.dense"],
                f"narrow{from_top}": [f"{layer}.output.dense"],
                f"narrow_norm{from_top}": [f"{layer}.output.LayerNorm"],
            }
        self.weights, self.biases = nn.ParameterDict(), nn.ParameterDict()
        for ours, theirs in parts.items():
            for table, kind in ((self.weights, "weight"), (self.biases, "bias")):
                table[ours] = torch.cat([stored[f"{name}.{kind}"] for name in theirs]).to(dtype)
        self.requires_grad_(False)

    def encode(self, pieces: Tensor, adapters: nn.ModuleDict | None = None) -> Tensor:
        """[texts, pieces], padded, to the mean of each text's last hidden states, [texts, width]."""
        # Sorted by length, texts of one length lie side by side and attend as one block, with no mask.
        lengths, order = ((pieces != PAD).sum(1) + 2).sort(stable=True)
        framed = functional.pad(pieces[order].long(), (1, 1))
        framed[:, 0] = self.splitter.start
        framed[torch.arange(len(framed)), lengths - 1] = self.splitter.end
        text, place = torch.nonzero(framed != PAD, as_tuple=True)
        sizes, counts = (values.tolist() for values in torch.unique_consecutive(lengths, return_counts=True))
        spans = [size * count for size, count in zip(sizes, counts, strict=True)]

        def attend(qkv: Tensor) -> Tensor:
            return torch.cat([*map(self._attend, qkv.split_with_sizes(spans), sizes)])

        states = self._states(framed[text, place], place, attend, adapters)
        means = torch.zeros(len(pieces), self.width).index_add(0, text, states.float()) / lengths[:, None]
        return means[order.argsort()]

    def encode_block(self, framed: Tensor, adapters: nn.ModuleDict) -> Tensor:
        """The same for texts of one length that already have their start and end. This form can be exported."""
        size = framed.shape[1]
        places = torch.arange(size).expand_as(framed)
        states = self._states(framed.flatten(), places.flatten(), lambda qkv: self._attend(qkv, size), adapters)
        return states.view(-1, size, self.width).mean(1)

    def _states(
        self, pieces: Tensor, places: Tensor, attend: Callable[[Tensor], Tensor], adapters: nn.ModuleDict | None
    ) -> Tensor:
        """[all pieces] to [all pieces, width]"""

        def linear(x: Tensor, name: str) -> Tensor:
            y = functional.linear(x, self.weights[name], self.biases[name])
            if adapters is None or name not in adapters:
                return y
            down, up = (matrix.to(x.dtype) for matrix in adapters[name].parameters())
            return torch.addmm(y, functional.linear(x, down), up.t())

        def norm(x: Tensor, name: str) -> Tensor:
            return functional.layer_norm(x, (self.width,), self.weights[name], self.biases[name], eps=1e-12)

        x = norm((self.words[pieces] + self.places[places] + self.kinds[0]).to(self._dtype), "first_norm")
        for layer in reversed(range(self._layers)):
            x = norm(x + linear(attend(linear(x, f"qkv{layer}")), f"mix{layer}"), f"mix_norm{layer}")
            wide = functional.gelu(linear(x, f"widen{layer}"))
            x = norm(x + linear(wide, f"narrow{layer}"), f"narrow_norm{layer}")
        return x

    def _attend(self, block: Tensor, size: int) -> Tensor:
        split = block.view(-1, size, 3, self._heads, self.width // self._heads).permute(2, 0, 3, 1, 4)
        query, key, value = split.float().unbind()  # each [texts, heads, size, head width]
        attended = functional.scaled_dot_product_attention(query, key, value)
        return attended.transpose(1, 2).reshape(-1, self.width).to(block.dtype)
