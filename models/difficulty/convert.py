"""The program that converts the difficulty model's networks into graphs, one for each method that `Networks` runs.

    python -m models.difficulty.convert ENCODER_FOLDER OUT_FOLDER

Only the pretrained encoder's values are in them. All that is trained is left as inputs.
"""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from models.difficulty.answer_inputs import WIDTH, AnswerInputs, describe_answers
from models.difficulty.candidates import TRAITS
from models.difficulty.encoder import Encoder
from models.difficulty.evidence import CONTEXT, FEATURES, SHORTLIST
from models.difficulty.mixer import Mixer
from models.difficulty.network import Network
from models.difficulty.pieces import CLUE_PIECES, GLOSS_PIECES
from models.runtime.export import FrozenWeights, export


def convert(pretrained: Path, out: Path) -> None:
    encoder, mixer, frozen = Encoder(pretrained, torch.float32), Mixer(), FrozenWeights(out)
    network = Network(encoder.vocabulary, encoder.width, memories=2)
    adapted = nn.ModuleDict({"encoder": encoder, "adapters": network.adapters})
    for name in list(encoder.state_dict(prefix="encoder.")):
        frozen.add(adapted, name, adapted.get_parameter(name))

    def graph(name: str, module: nn.Module, function: Callable[..., Any], *tables: str, **inputs: Tensor) -> None:
        """Each input may have any number of rows, and so may the named tables of the module."""
        export(out / f"{name}.onnx", module, function, inputs, dict.fromkeys([*inputs, *tables], (0,)))

    def encode(framed: Tensor) -> Tensor:
        return encoder.encode_block(framed, network.adapters)

    def readings(clues: Tensor, encoded: Tensor) -> Tensor:
        return torch.stack([network.bag_reading(clues), network.deep_reading(encoded)], 1)

    def answers(*inputs: Tensor) -> Tensor:
        return network.answers(AnswerInputs(*inputs))

    texts = ["one", "two", "three"]
    clues, encoded = torch.from_numpy(encoder.splitter.split(texts, CLUE_PIECES)), torch.ones(3, encoder.width)
    described = describe_answers(encoder.splitter, texts, encoder.splitter.split(texts, GLOSS_PIECES), [0, 1, 1])
    about_answers = {name: torch.from_numpy(values) for name, values in described._asdict().items()}

    export(out / "encode.onnx", adapted, encode, {"framed": clues[:, :5].long()}, {"framed": (0, 1)}, frozen)
    graph("readings", network, readings, "pieces", clues=clues, encoded=encoded)
    graph("answers", network, answers, "pieces", "memories", **about_answers)
    graph("lateness", network, network.lateness, encoded=encoded, answers=torch.ones(3, WIDTH))
    vectors, traits = torch.ones(5, WIDTH, dtype=torch.float16), torch.ones(5, TRAITS)
    graph("sift", mixer, mixer.sift, readings=torch.ones(3, 2, WIDTH), vectors=vectors, traits=traits)
    graph("mix", mixer, mixer.forward, features=torch.ones(3, SHORTLIST, FEATURES), context=torch.ones(3, CONTEXT))


if __name__ == "__main__":
    convert(*map(Path, sys.argv[1:]))
