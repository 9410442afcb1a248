"""A pretrained BERT sentence encoder, with low-rank adapters on its upper layers.

It is written out here, and not taken from `transformers`, for two reasons. Clues are a few tokens long, so running them
end to end, with no padding, halves the work. And a new process need not wait for that library's slow import.
"""

import json
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from models.difficulty.pieces import PAD, Splitter
from models.matrices import Product, fastest_dtype, pack_linear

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


class Encoder:
    def __init__(self, folder: Path) -> None:
        config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        self.width: int = config["hidden_size"]
        self.vocabulary: int = config["vocab_size"]
        self._heads, self._layers = config["num_attention_heads"], config["num_hidden_layers"]
        self._dtype = fastest_dtype()
        self.splitter = Splitter(folder)
        stored = load_file(folder / "model.safetensors")
        tables = ("word", "position", "token_type")
        self._words, self._places, self._kinds = (stored[f"embeddings.{name}_embeddings.weight"] for name in tables)

        def part(*names: str) -> tuple[Tensor, Tensor]:
            weight, bias = (torch.cat([stored[f"{name}.{kind}"] for name in names]) for kind in ("weight", "bias"))
            return weight.to(self._dtype), bias.to(self._dtype)

        self._packed: dict[str, Product] = {}
        self._parts = {"first_norm": part("embeddings.LayerNorm")}
        for from_top in range(self._layers):
            layer = f"encoder.layer.{self._layers - 1 - from_top}"
            self._parts |= {
                f"qkv{from_top}": part(*(f"{layer}.attention.self.{name}" for name in ("query", "key", "value"))),
                f"mix{from_top}": part(f"{layer}.attention.output.dense"),
                f"mix_norm{from_top}": part(f"{layer}.attention.output.LayerNorm"),
                f"widen{from_top}": part(f"{layer}.intermediate.dense"),
                f"narrow{from_top}": part(f"{layer}.output.dense"),
                f"narrow_norm{from_top}": part(f"{layer}.output.LayerNorm"),
            }

    @torch.no_grad()
    def absorb(self, adapters: nn.ModuleDict) -> None:
        """Fold trained adapters into the frozen matrices, after which they cost nothing."""
        for name, adapter in adapters.items():
            weight, bias = self._parts[name]
            down, up = adapter.parameters()
            self._parts[name] = (torch.addmm(weight.float(), up, down).to(self._dtype), bias)

    def pack(self) -> None:
        """Make the matrices quicker to use, and the tables smaller. No training can follow."""
        # All three are copied, or the whole file would stay mapped in memory.
        self._words, self._places, self._kinds = self._words.half(), self._places.clone(), self._kinds.clone()
        for name in [name for name, (weight, _) in self._parts.items() if weight.ndim == 2]:
            self._packed[name] = pack_linear(*self._parts.pop(name))

    def encode(self, pieces: Tensor, adapters: nn.ModuleDict | None = None) -> Tensor:
        """[texts, pieces] to the mean of each text's last hidden states, [texts, width]."""

        def linear(x: Tensor, name: str) -> Tensor:
            y = self._packed[name](x) if self._packed else functional.linear(x, *self._parts[name])
            if adapters is None or name not in adapters:
                return y
            down, up = (matrix.to(x.dtype) for matrix in adapters[name].parameters())
            return y.addmm_(x @ down.T, up.T)

        def norm(x: Tensor, name: str) -> Tensor:
            return functional.layer_norm(x, (self.width,), *self._parts[name], eps=1e-12)

        # Sorted by length, texts of one length lie side by side and attend as one block, with no mask.
        lengths, order = ((pieces != PAD).sum(1) + 2).sort(stable=True)
        framed = functional.pad(pieces[order].long(), (1, 1))
        framed[:, 0] = self.splitter.start
        framed[torch.arange(len(framed)), lengths - 1] = self.splitter.end
        text, place = torch.nonzero(framed != PAD, as_tuple=True)
        sizes, counts = (values.tolist() for values in torch.unique_consecutive(lengths, return_counts=True))
        spans = [size * count for size, count in zip(sizes, counts, strict=True)]

        x = self._words[framed[text, place]] + self._places[place] + self._kinds[0]  # [all pieces, width]
        x = norm(x.to(self._dtype), "first_norm")
        for layer in reversed(range(self._layers)):
            blocks = linear(x, f"qkv{layer}").split_with_sizes(spans)
            attended = torch.cat([self._attend(block, size) for block, size in zip(blocks, sizes, strict=True)])
            x = norm(x + linear(attended, f"mix{layer}"), f"mix_norm{layer}")
            wide = functional.gelu(linear(x, f"widen{layer}"))
            x = norm(x + linear(wide, f"narrow{layer}"), f"narrow_norm{layer}")
        means = torch.zeros(len(pieces), self.width).index_add(0, text, x.float()) / lengths[:, None]
        return means[order.argsort()]

    def _attend(self, block: Tensor, size: int) -> Tensor:
        split = block.view(-1, size, 3, self._heads, self.width // self._heads).permute(2, 0, 3, 1, 4)
        query, key, value = split.float().unbind()  # each [texts, heads, size, head width]
        attended = functional.scaled_dot_product_attention(query, key, value)
        return attended.transpose(1, 2).reshape(-1, self.width).to(block.dtype)
