"""The program that converts the pretrained T5 into two graphs, `encoder.onnx` and `decoder.onnx`.

    python -m models.clues.convert PRETRAINED_FOLDER OUT_FOLDER

The adapters are left as inputs, so the clue writer and the difficulty model's second reader share one copy of the rest.
"""

import sys
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path

import torch
from torch import Tensor

from models.api import ModelError
from models.clues import t5
from models.runtime.export import FrozenWeights, export
from models.runtime.integers import integer_product, quantize

_LAST_NORM = "decoder.final_layer_norm.weight"


def convert(pretrained: Path, out: Path) -> None:
    model, frozen = t5.skeleton(pretrained), FrozenWeights(out)
    _freeze(model, pretrained, frozen)
    model.add_adapters()

    ids = torch.arange(3)
    inputs = {"ids": ids, "owners": ids.clone(), "positions": ids.clone()}
    export(out / "encoder.onnx", model, model.encode, inputs, dict.fromkeys(inputs, (0,)), frozen)

    def decode(*given: Tensor) -> tuple[Tensor, ...]:
        ids, styles, positions, all_positions, visible, visible_prompt, *flat = given
        pairs, blocks = list(zip(flat[::2], flat[1::2], strict=True)), len(model.decoder.block)
        logits, past = model.decode(
            ids, styles, positions, all_positions, visible, visible_prompt, pairs[:blocks], pairs[blocks:]
        )
        return logits.log_softmax(-1), *chain(*past)

    with torch.no_grad():
        flat = list(chain(*model.encode(*inputs.values())))
    memory = {f"{kind}{at}": each.clone() for kind in ("prompt", "past") for at, each in enumerate(flat)}
    inputs = {"ids": ids[:2], "styles_wanted": torch.zeros(2, t5.STYLES), "positions": ids[1:]}
    inputs["all_positions"] = torch.arange(5)
    masks = {"visible": torch.ones(2, 5, dtype=torch.bool), "visible_prompt": torch.ones(2, 3, dtype=torch.bool)}
    varying = dict.fromkeys(inputs, (0,)) | dict.fromkeys(masks, (0, 1)) | dict.fromkeys(memory, (1,))
    export(out / "decoder.onnx", model, decode, inputs | masks | memory, varying, frozen)


def _evened_out(model: t5.T5, pretrained: Path) -> Iterator[tuple[str, Tensor]]:
    """The pretrained values, with half of the last norm's large gains moved into the matrix that follows it.

    The product is the same. But the matrix's inputs are then of a like size, and lose far less when they are rounded.
    """
    gains = next(values for name, values in t5.pretrained_values(model, pretrained) if name == _LAST_NORM).abs()
    moved = (gains / gains.median()).clamp(min=1).sqrt()
    for name, values in t5.pretrained_values(model, pretrained):
        if name == _LAST_NORM:
            values /= moved
        elif name == "lm_head.weight":
            values *= moved
        yield name, values


def _freeze(model: t5.T5, pretrained: Path, frozen: FrozenWeights) -> None:
    for name, values in _evened_out(model, pretrained):
        if isinstance(layer := model.get_submodule(name.rpartition(".")[0]), t5.Linear):
            integers, scales = map(torch.from_numpy, quantize(values.float().numpy()))
            layer.frozen_product = partial(  # type: ignore[method-assign]
                integer_product,
                integers=frozen.add(model, name, integers),
                scales=frozen.add(model, f"{name}_scales", scales),
                has_outliers=name.startswith("decoder.") and name.endswith(".wo.weight"),
            )
        else:
            frozen.add(model, name, values.half() if name == "shared" else values.float())


if __name__ == "__main__":
    try:
        convert(*map(Path, sys.argv[1:]))
    except ModelError as error:
        sys.exit(str(error))
