"""T5 (version 1.1, as in Flan-T5) with low-rank adapters.

There is no batch dimension and no padding. All texts lie end to end, and masks say what each token may see. So a
prompt is encoded once for all its clues, in training and in search, and search never reorders its cache.
Training runs this module. Requests run the graphs that `convert` traces from it.
Shapes: P prompt tokens, N clue tokens, M clue tokens so far, D width, H heads.
"""

import json
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors import safe_open
from torch import Tensor, nn
from torch.nn import functional

from models.api import ModelError

RANK = 12
ADAPTED_ENCODER_BLOCKS = 4  # only the top blocks get adapters, so no gradient need pass through the rest
STYLES = 6
STYLE_SCALE = 30.0  # T5's embeddings are large, so an unscaled style vector would be learnt too slowly
KeysValues = tuple[Tensor, Tensor]  # each (H, tokens, head width)


@dataclass(frozen=True)
class Config:
    vocab_size: int
    d_model: int
    d_kv: int
    d_ff: int
    num_heads: int
    num_layers: int
    num_decoder_layers: int
    relative_attention_num_buckets: int = 32
    relative_attention_max_distance: int = 128

    @staticmethod
    def read(folder: Path) -> "Config":
        settings = json.loads((folder / "config.json").read_bytes())
        if settings.get("model_type") != "t5" or settings.get("feed_forward_proj") != "gated-gelu":
            raise ModelError(f"The base model in {folder} is not a Flan-T5 or T5 v1.1 model.")
        return Config(**{name: settings[name] for name in Config.__dataclass_fields__ if name in settings})


class Linear(nn.Module):
    """A frozen matrix and perhaps a low-rank change to it."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.inputs, self.outputs = inputs, outputs
        self.weight = nn.Parameter(torch.empty(outputs, inputs), requires_grad=False)
        self.down: nn.Parameter | None = None
        self.up: nn.Parameter | None = None

    def frozen_product(self, x: Tensor) -> Tensor:
        return functional.linear(x.to(self.weight.dtype), self.weight)

    def forward(self, x: Tensor) -> Tensor:
        y = self.frozen_product(x)
        if self.down is None or self.up is None:
            return y
        x, down, up = (each.to(y.dtype) for each in (x, self.down, self.up))
        return torch.addmm(y, functional.linear(x, down), up.t())


class RMSNorm(nn.Module):
    """Written out, since torch's own cannot be exported."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.empty(width))

    def forward(self, x: Tensor) -> Tensor:
        return self.weight * (x / (x.pow(2).mean(-1, keepdim=True) + 1e-6).sqrt())


class Attention(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        inner = config.num_heads * config.d_kv
        self.heads, self.head_width = config.num_heads, config.d_kv
        self.q, self.k, self.v = (Linear(config.d_model, inner) for _ in range(3))
        self.o = Linear(inner, config.d_model)

    def keys_values(self, x: Tensor) -> KeysValues:
        return self._split(self.k(x)), self._split(self.v(x))

    def forward(self, x: Tensor, seen: KeysValues, bias: Tensor) -> Tensor:
        keys, values = seen
        weights = (self._split(self.q(x)) @ keys.transpose(1, 2) + bias).softmax(-1)  # T5 does not scale the scores
        output: Tensor = self.o((weights @ values).transpose(0, 1).reshape(-1, self.heads * self.head_width))
        return output

    def _split(self, x: Tensor) -> Tensor:
        return x.view(-1, self.heads, self.head_width).transpose(0, 1).float()


class Block(nn.Module):
    def __init__(self, config: Config, *, reads_prompt: bool) -> None:
        super().__init__()
        self.norms = nn.ModuleList(RMSNorm(config.d_model) for _ in range(2 + reads_prompt))
        self.own = Attention(config)
        if reads_prompt:
            self.cross = Attention(config)
        self.wi_0, self.wi_1 = (Linear(config.d_model, config.d_ff) for _ in range(2))
        self.wo = Linear(config.d_ff, config.d_model)

    def forward(
        self, x: Tensor, bias: Tensor, past: KeysValues | None = None, prompt: tuple[KeysValues, Tensor] | None = None
    ) -> tuple[Tensor, KeysValues]:
        normed = self.norms[0](x)
        seen = self.own.keys_values(normed)
        if past:
            seen = torch.cat([past[0], seen[0]], dim=1), torch.cat([past[1], seen[1]], dim=1)
        x = x + self.own(normed, seen, bias)
        if prompt:
            x = x + self.cross(self.norms[1](x), *prompt)
        normed = self.norms[-1](x)
        return x + self.wo(functional.gelu(self.wi_0(normed), approximate="tanh") * self.wi_1(normed)), seen


class Stack(nn.Module):
    def __init__(self, config: Config, *, decodes: bool) -> None:
        super().__init__()
        depth = config.num_decoder_layers if decodes else config.num_layers
        self.config, self.decodes = config, decodes
        self.block = nn.ModuleList(Block(config, reads_prompt=decodes) for _ in range(depth))
        self.final_layer_norm = RMSNorm(config.d_model)
        self.distance_bias = nn.Parameter(torch.empty(config.relative_attention_num_buckets, config.num_heads))

    def bias(self, queries: Tensor, keys: Tensor, visible: Tensor) -> Tensor:
        """What each head adds to its scores, from positions: (H, queries, keys). Far distances share buckets."""
        ahead = keys[None, :] - queries[:, None]
        buckets = self.config.relative_attention_num_buckets // (1 if self.decodes else 2)
        exact, distance = buckets // 2, ahead.abs()
        far = (distance.clamp(min=1) / exact).log() / math.log(self.config.relative_attention_max_distance / exact)
        bucket = torch.where(distance < exact, distance, (exact + (far * exact).long()).clamp(max=buckets - 1))
        if not self.decodes:
            bucket = bucket + buckets * (ahead > 0)
        return self.distance_bias[bucket].permute(2, 0, 1).masked_fill(~visible, -math.inf)


class T5(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.shared = nn.Parameter(torch.empty(config.vocab_size, config.d_model))
        self.encoder, self.decoder = Stack(config, decodes=False), Stack(config, decodes=True)
        self.lm_head = Linear(config.d_model, config.vocab_size)
        self.styles = nn.Parameter(torch.zeros(STYLES, config.d_model))  # added to a clue's start token

    def encode(self, ids: Tensor, owners: Tensor, positions: Tensor) -> list[KeysValues]:
        """What each block of the decoder reads of the prompts. `owners` says which prompt each token belongs to."""
        x = self.shared[ids].float()  # (P, D)
        bias = self.encoder.bias(positions, positions, owners[:, None] == owners)
        for block in self.encoder.block:
            x, _ = block(x, bias)
        x = self.encoder.final_layer_norm(x)
        return [block.cross.keys_values(x) for block in self.decoder.block if isinstance(block, Block)]

    def decode(
        self,
        ids: Tensor,  # (N,)
        styles: Tensor,  # (N, STYLES)
        positions: Tensor,  # (N,)
        all_positions: Tensor,  # (M,), of which the new tokens' come last
        visible: Tensor,  # (N, M)
        visible_prompt: Tensor,  # (N, P)
        prompts: Sequence[KeysValues],
        past: Sequence[KeysValues] = (),
    ) -> tuple[Tensor, list[KeysValues]]:
        """Logits (N, vocabulary) of what follows each new token, and the `past` of the next call."""
        x = self.shared[ids].float() + STYLE_SCALE * (styles * (positions == 0)[:, None]) @ self.styles  # (N, D)
        bias = self.decoder.bias(positions, all_positions, visible)
        prompt_bias = torch.where(visible_prompt, 0.0, -math.inf)
        seen = []
        for depth, block in enumerate(self.decoder.block):
            x, keys_values = block(x, bias, past[depth] if past else None, (prompts[depth], prompt_bias))
            seen.append(keys_values)
        return self.lm_head(self.decoder.final_layer_norm(x)).float(), seen

    def add_adapters(self) -> dict[str, nn.Parameter]:
        """Make the model tunable, and return what is tuned. It behaves as before until that changes."""
        device = self.styles.device
        for layer in self._adaptable().values():
            layer.down = nn.Parameter(torch.randn(RANK, layer.inputs, device=device) / math.sqrt(layer.inputs))
            layer.up = nn.Parameter(torch.zeros(layer.outputs, RANK, device=device))
        self.styles.requires_grad_()
        return {name: parameter for name, parameter in self.named_parameters() if parameter.requires_grad}

    def _adaptable(self) -> dict[str, Linear]:
        tuned = {*self.encoder.block[-ADAPTED_ENCODER_BLOCKS:].modules(), *self.decoder.modules()}
        return {name: layer for name, layer in self.named_modules() if isinstance(layer, Linear) and layer in tuned}


_OUR_NAMES = {
    r"block\.0\.layer\.0\.SelfAttention\.relative_attention_bias\.weight": "distance_bias",
    r"layer\.(\d)\.layer_norm": r"norms.\1",
    r"layer\.0\.SelfAttention": "own",
    r"layer\.1\.EncDecAttention": "cross",
    r"layer\.\d\.DenseReluDense\.": "",
    r"^shared\.weight": "shared",
}


def skeleton(folder: Path) -> T5:
    """The model with no pretrained values in it, and so taking no memory."""
    config = Config.read(folder)
    with torch.device("meta"):
        model = T5(config)
    model.styles = nn.Parameter(torch.zeros(STYLES, config.d_model))
    return model.requires_grad_(False)


def pretrained_values(model: T5, folder: Path) -> Iterator[tuple[str, Tensor]]:
    """The parameters that a skeleton lacks, by name, one at a time."""
    unread = {name for name, parameter in model.named_parameters() if parameter.is_meta}
    with safe_open(path := folder / "model.safetensors", "pt") as file:
        their_names = file.offset_keys()
    for theirs in their_names:
        name = theirs
        for pattern, ours in _OUR_NAMES.items():
            name = re.sub(pattern, ours, name)
        if name in unread:
            unread.remove(name)
            with safe_open(path, "pt") as file:  # mapped afresh, or the whole file would end up in memory
                yield name, file.get_tensor(theirs)
    if unread:
        raise ModelError(f"The base model in {folder} lacks {min(unread)}.")


def load(folder: Path, matrix_type: torch.dtype) -> T5:
    """The pretrained model, frozen. Only matrices take `matrix_type`: sums and norms stay in full precision."""
    model = skeleton(folder)
    for name, values in pretrained_values(model, folder):
        owner, _, attribute = name.rpartition(".")
        dtype = torch.float32 if "norm" in name or "bias" in name else matrix_type
        setattr(model.get_submodule(owner), attribute, nn.Parameter(values.to(dtype, copy=True), requires_grad=False))
    return model
