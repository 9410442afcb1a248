"""Our beam search beside those of transformers and CTranslate2, with the same weights, prompts, width and length.

    python -m benchmarks.clues.search

It needs the `peers` extra. Neither library takes a style vector or a filter, so ours has neither, and no noise.
"""

import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import fmean

import ctranslate2
import torch
from transformers import AutoTokenizer, T5ForConditionalGeneration

from bot.config import load_settings
from models.api.clues import Kind, Level
from models.clues import drafts, installation, search
from models.clues.language import LanguageModel
from models.clues.tokens import END
from models.lexicon import dictionary

WORDS = ("GLACIER", "STORM", "EMBER", "PILOT", "LANTERN")
WIDTH = drafts.WIDTH // 2  # for each of a word's two prompts
_THEIR_NAMES = {"own": "layer.0.SelfAttention", "cross": "layer.1.EncDecAttention"}


def tuned_peer(folder: Path, adapters: dict[str, torch.Tensor]) -> T5ForConditionalGeneration:
    peer = T5ForConditionalGeneration.from_pretrained(folder).eval().requires_grad_(False)
    for name in (name.removesuffix(".up") for name in adapters if name.endswith(".up")):
        stack, _, depth, *rest = name.split(".")
        part = _THEIR_NAMES.get(rest[0], f"layer.{1 if stack == 'encoder' else 2}.DenseReluDense")
        change = adapters[f"{name}.up"].float() @ adapters[f"{name}.down"].float()
        peer.get_submodule(f"{stack}.block.{depth}.{part}.{rest[-1]}").weight += change
    return peer


def main() -> None:
    torch.set_num_threads(1)
    os.environ["OMP_NUM_THREADS"] = "1"  # our graphs read it as they load
    workspace = load_settings().workspace
    folder = installation.base_model(workspace).locate()
    adapters = {name: torch.tensor(array) for name, array in installation.read_adapters(workspace).items()}
    adapters["styles"] = torch.zeros_like(adapters["styles"])
    ours = LanguageModel(workspace, {name: values.numpy() for name, values in adapters.items()})
    peer = tuned_peer(folder, adapters)
    tokenizer = AutoTokenizer.from_pretrained(folder)
    with tempfile.TemporaryDirectory() as scratch:
        converter = ctranslate2.converters.TransformersConverter(str(folder))
        converter.load_model = lambda *_, **__: tuned_peer(folder, adapters)  # a copy, since converting spoils it
        converter.load_tokenizer = lambda *_, **__: tokenizer
        converter.convert(scratch, quantization="int8", force=True)
        translator = ctranslate2.Translator(scratch, compute_type="int8", intra_threads=1)
    search.NOISE = 0.0

    def in_ours(prompts: list[str]) -> list[str]:
        beams = [search.Beam(at, Kind.DEFINITION, Level.EASY, WIDTH) for at in range(len(prompts))]
        return [sample.text for sample in search.search(ours, prompts, beams, lambda _: True, "")]

    def in_transformers(prompts: list[str]) -> list[str]:
        settings = {"num_beams": WIDTH, "num_return_sequences": WIDTH, "max_new_tokens": search.MAX_TOKENS}
        found = peer.generate(**tokenizer(prompts, padding=True, return_tensors="pt"), early_stopping=True, **settings)
        return tokenizer.batch_decode(found, skip_special_tokens=True)

    def in_ctranslate2(prompts: list[str]) -> list[str]:
        pieces = [tokenizer.convert_ids_to_tokens([*ours.tokens.of(prompt), END]) for prompt in prompts]
        # Like ours, it goes on until twice its width have finished. Stopping at the first half gives no long clue.
        settings = {"beam_size": WIDTH, "patience": 2, "num_hypotheses": 2 * WIDTH}
        found = translator.translate_batch(pieces, max_decoding_length=search.MAX_TOKENS, **settings)
        return [tokenizer.convert_tokens_to_string(each) for result in found for each in result.hypotheses]

    searches: dict[str, Callable[[list[str]], list[str]]] = {
        "ours": in_ours,
        "transformers": in_transformers,
        "CTranslate2": in_ctranslate2,
    }
    seconds = {name: list[float]() for name in searches}
    for word in (WORDS[0], *WORDS):  # the first only warms each up
        prompts = [meaning.entry.prompt for meaning in drafts.meanings(word, dictionary.load(workspace))[:2]]
        for name, run in searches.items():
            began = time.process_time()
            clues = run(prompts)
            seconds[name].append(time.process_time() - began)
            print(f"{word} {name}: {len(clues)} clues, such as {clues[:2]}")
    means = {name: fmean(spent[1:]) for name, spent in seconds.items()}
    for name, mean in means.items():
        print(f"{name}: {mean:.2f} CPU seconds a word, {mean / means['ours']:.2f} of ours")


if __name__ == "__main__":
    main()
