"""T5 (version 1.1, as in Flan-T5) with low-rank adapters.

There is no batch dimension and no padding. All texts lie end to end, and masks say what each token may see. So a
prompt is encoded once for all its clues, in training and in search, and search never reorders its cache.
Shapes: P prompt tokens, N clue tokens, M clue tokens so far, D width, H heads.
"""

import copy
import json
import math
import re
from dataclasses import dataclass, field
from pathlib import Path

import torch
from safetensors import safe_open
from torch import Tensor, nn
from torch.nn import functional

from models.api import ModelError
from models.matrices import Product, can_halve, can_quantize, fastest_dtype, pack_linear, quantize_linear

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

    def __init__(self, inputs: int, outputs: int, *, has_outliers: bool = False) -> None:
        super().__init__()
        self.has_outliers = has_outliers  # a few of its inputs dwarf the rest, which 8 bits would then lose
        self.weight = nn.Parameter(torch.empty(outputs, inputs), requires_grad=False)
        self.down: nn.Parameter | None = None
        self.up: nn.Parameter | None = None
        self.packed: Product | None = None

    def pack(self) -> None:
        self.packed = (pack_linear if self.has_outliers else quantize_linear)(self.weight.float())
        del self.weight

    def forward(self, x: Tensor) -> Tensor:
        if self.packed is not None:
            y = self.packed(x)
        else:
            x = x.to(self.weight.dtype)
            y = functional.linear(x, self.weight)
        if self.down is None or self.up is None:
            return y
        return torch.addmm(y, functional.linear(x, self.down.to(x.dtype)), self.up.to(x.dtype).T)


class Attention(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        inner = config.num_heads * config.d_kv
        self.heads = config.num_heads
        self.q, self.k, self.v = (Linear(config.d_model, inner) for _ in range(3))
        self.o = Linear(inner, config.d_model)

    def keys_values(self, x: Tensor) -> KeysValues:
        return self._split(self.k(x)), self._split(self.v(x))

    def forward(self, x: Tensor, seen: KeysValues, bias: Tensor) -> Tensor:
        mixed = functional.scaled_dot_product_attention(
            self._split(self.q(x))[None], seen[0][None], seen[1][None], bias[None], scale=1.0
        )
        output: Tensor = self.o(mixed[0].transpose(0, 1).flatten(1))
        return output

    def _split(self, x: Tensor) -> Tensor:
        return x.view(len(x), self.heads, -1).transpose(0, 1).float()


class Block(nn.Module):
    def __init__(self, config: Config, *, reads_prompt: bool) -> None:
        super().__init__()
        self.norms = nn.ModuleList(nn.RMSNorm(config.d_model, eps=1e-6) for _ in range(2 + reads_prompt))
        self.own = Attention(config)
        if reads_prompt:
            self.cross = Attention(config)
        self.wi_0, self.wi_1 = (Linear(config.d_model, config.d_ff) for _ in range(2))
        self.wo = Linear(config.d_ff, config.d_model, has_outliers=True)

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
        self.final_layer_norm = nn.RMSNorm(config.d_model, eps=1e-6)
        self.distance_bias = nn.Parameter(torch.empty(config.relative_attention_num_buckets, config.num_heads))

    def bias(self, queries: Tensor, keys: Tensor, visible: Tensor) -> Tensor:
        """What each head adds to its scores, from positions: (H, queries, keys). Far distances share buckets."""
        ahead = keys[None, :] - queries[:, None]
        buckets = self.config.relative_attention_num_buckets // (1 if self.decodes else 2)
        exact, distance = buckets // 2, ahead.abs()
        far = (distance.clamp(min=1) / exact).log() / math.log(self.config.relative_attention_max_distance / exact)
        bucket = torch.where(distance < exact, distance, (exact + (far * exact).long()).clamp(max=buckets - 1))
        if not self.decodes:
            bucket += buckets * (ahead > 0)
        return self.distance_bias.T[:, bucket].masked_fill(~visible, -math.inf)


@dataclass
class Memory:
    """What the decoder has read: the prompts, and the clue tokens so far."""

    prompts: list[KeysValues]  # for each block
    owners: Tensor  # (P,) which prompt each token belongs to
    positions: Tensor  # (M,)
    past: dict[int, KeysValues] = field(default_factory=dict)


class T5(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.shared = nn.Parameter(torch.empty(config.vocab_size, config.d_model))
        self.encoder, self.decoder = Stack(config, decodes=False), Stack(config, decodes=True)
        self.lm_head = Linear(config.d_model, config.vocab_size)
        self.styles = nn.Parameter(torch.zeros(STYLES, config.d_model))  # added to a clue's start token

    def encode(self, prompts: list[list[int]]) -> Memory:
        device = self.shared.device
        tokens = [(token, owner, at) for owner, prompt in enumerate(prompts) for at, token in enumerate(prompt)]
        ids, owners, positions = torch.tensor(tokens, device=device).T
        x = self.shared[ids].float()  # (P, D)
        bias = self.encoder.bias(positions, positions, owners[:, None] == owners)
        for block in self.encoder.block:
            x, _ = block(x, bias)
        x = self.encoder.final_layer_norm(x)
        readers = (block.cross for block in self.decoder.block if isinstance(block, Block))
        return Memory([reader.keys_values(x) for reader in readers], owners, positions[:0])

    def decode(
        self, memory: Memory, ids: Tensor, *, owners: Tensor, positions: Tensor, visible: Tensor, styles: Tensor
    ) -> Tensor:
        """Logits (N, vocabulary) of what follows each new token. `visible` is (N, M); `styles` is (N, STYLES)."""
        memory.positions = torch.cat([memory.positions, positions])
        x = self.shared[ids].float() + STYLE_SCALE * (styles * (positions == 0)[:, None]) @ self.styles  # (N, D)
        bias = self.decoder.bias(positions, memory.positions, visible)
        own_prompt = torch.where(owners[:, None] == memory.owners, 0.0, -math.inf)[None]
        for depth, block in enumerate(self.decoder.block):
            x, memory.past[depth] = block(x, bias, memory.past.get(depth), (memory.prompts[depth], own_prompt))
        logits: Tensor = self.lm_head(self.decoder.final_layer_norm(x))
        return logits.float()

    def add_adapters(self) -> dict[str, nn.Parameter]:
        """Make the model tunable, and return what is tuned. It behaves as before until that changes."""
        for layer in self._adaptable().values():
            outputs, inputs = layer.weight.shape
            layer.down = nn.Parameter(torch.randn(RANK, inputs, device=layer.weight.device) / math.sqrt(inputs))
            layer.up = nn.Parameter(torch.zeros(outputs, RANK, device=layer.weight.device))
        self.styles.requires_grad_()
        return {name: parameter for name, parameter in self.named_parameters() if parameter.requires_grad}

    def with_adapters(self, adapters: dict[str, Tensor]) -> "T5":
        """A tuned model that shares this one's matrices, so that writing and reading need only one copy of them."""
        tuned = copy.deepcopy(self, {id(parameter): parameter for parameter in self.parameters()})
        for name, values in adapters.items():
            owner, _, attribute = name.rpartition(".")
            setattr(tuned.get_submodule(owner), attribute, nn.Parameter(values.float(), requires_grad=False))
        return tuned

    def pack(self) -> None:
        """Only where `should_pack` says so. No tuning can follow."""
        for layer in self.modules():
            if isinstance(layer, Linear):
                layer.pack()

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


def load(folder: Path, matrix_type: torch.dtype, *, packed: bool = False) -> T5:
    """The pretrained model, frozen. Only matrices take `matrix_type`: sums and norms stay in full precision.

    If `packed`, each matrix is packed as it is read, so that the whole model is never in memory at full size.
    """
    config = Config.read(folder)
    with torch.device("meta"):
        model = T5(config)
    model.styles = nn.Parameter(torch.zeros(STYLES, config.d_model))
    unread = {name for name, parameter in model.named_parameters() if parameter.is_meta}
    with safe_open(path := folder / "model.safetensors", "pt") as file:
        their_names = file.offset_keys()
    for theirs in their_names:
        name = theirs
        for pattern, ours in _OUR_NAMES.items():
            name = re.sub(pattern, ours, name)
        if name in unread:
            unread.remove(name)
            owner, _, attribute = name.rpartition(".")
            layer, exact = model.get_submodule(owner), "norm" in name or "bias" in name
            # Mapped afresh, or the whole file would be in memory beside its copy. A packed model leaves its table of
            # embeddings mapped, so that only the rows in use take memory.
            with safe_open(path, "pt") as file:
                values = file.get_tensor(theirs).to(torch.float32 if exact else matrix_type, copy=not packed)
            setattr(layer, attribute, nn.Parameter(values, requires_grad=False))
            if packed and isinstance(layer, Linear):
                layer.pack()
    if unread:
        raise ModelError(f"The base model in {folder} lacks {min(unread)}.")
    return model.requires_grad_(False)


def fastest_type(device: torch.device) -> torch.dtype:
    if device.type == "cuda":
        return torch.bfloat16 if torch.cuda.is_bf16_supported() else torch.float32
    return fastest_dtype()


def should_pack() -> bool:
    """On x86, packed matrices take under a third of the memory, and a search is faster."""
    return can_halve() and can_quantize()
