"""Pairing, tuning and the paper's networks, on invented clues and a tiny T5."""

from dataclasses import replace
from datetime import date

import numpy as np
import pytest
import torch

from models.api import ModelError, ignore_progress
from models.api.clues import Kind, Level, Network, TrainDeepDown, TrainWriter
from models.bank.entries import parse_entry
from models.clues import checkpoints, deepdown_training, installation, jobs, pairs
from models.clues.deepdown import PAD, DeepDown
from models.clues.language import LanguageModel
from models.clues.pairs import Target, TrainingExample
from models.clues.tokens import END, START, style
from models.clues.triples import Triple, Vocabulary, clue_words_of, triples
from models.clues.tuning import TunableModel, tune
from models.lexicon.clues import Clue

CPU = torch.device("cpu")
MONDAY, SATURDAY = date(2001, 1, 1), date(2001, 1, 6)
EXAMPLES = [
    TrainingExample("ember", "ember: a hot coal", [Target("Hot coal", Kind.DEFINITION, Level.EASY)]),
    TrainingExample(
        "sofa", "sofa", [Target("Couch", Kind.SYNONYM, Level.EASY), Target("Long seat", Kind.EXAMPLE, Level.HARD)]
    ),
]


class StopError(Exception):
    pass


def stop_at(step):
    def on_progress(progress):
        if progress.done == step:
            raise StopError

    return on_progress


def test_packed_texts_get_the_logits_that_transformers_gives_each_alone(tiny):
    model, peer = TunableModel(tiny[0], CPU, torch.float32), tiny[1]
    examples = [*EXAMPLES, replace(EXAMPLES[0], prompt="far apart and " * 20)]
    expected = [
        peer(
            input_ids=torch.tensor([[*model.tokens.of(example.prompt), END]]),
            decoder_input_ids=torch.tensor([[START, *model.tokens.of(target.text)]]),
        ).logits[0]
        for example in examples
        for target in example.targets
    ]
    torch.testing.assert_close(model.predict(examples)[0], torch.cat(expected), atol=1e-3, rtol=1e-3)


def test_the_converted_model_gives_the_tuned_ones_predictions_a_token_at_a_time(tiny, workspace):
    tuned = TunableModel(tiny[0], CPU, torch.float32)
    torch.manual_seed(0)
    adapters = {name: each.data.normal_(0, 0.1).numpy() for name, each in tuned.network.add_adapters().items()}
    target = EXAMPLES[1].targets[1]
    logits, wanted = tuned.predict([replace(EXAMPLES[1], targets=[target])])
    exact = logits.log_softmax(-1).detach().numpy()

    def error(adapters):
        model = LanguageModel(replace(workspace, base_model=str(tiny[0])), adapters)
        decoding, steps = model.read([example.prompt for example in EXAMPLES]), []
        for at, token in enumerate([START, *wanted[:-1]]):
            # Beside each token goes one of the other prompt's, which it must not see, and which is then forgotten.
            visible = np.hstack([np.ones((2, at), bool), np.eye(2, dtype=bool)])
            styles = [style(target.kind, target.level)] * 2
            given = {"prompts": [1, 0], "positions": [at, at], "visible": visible, "styles": styles}
            steps.append(decoding.next_tokens([token, 77], **given)[0])
            decoding.keep_only(visible[0])
        return np.linalg.norm(steps - exact) / np.linalg.norm(exact - exact.mean())

    assert error(adapters) < 0.05  # 8-bit matrices round a little
    assert error({name: 0 * values for name, values in adapters.items()}) > 0.3


def test_tuning_learns_and_resumes_exactly(tiny, tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoints, "SAVE_EVERY", 0)
    path, examples = tmp_path / "checkpoint", EXAMPLES * 8
    tuned = TunableModel(tiny[0], CPU, torch.float32)
    before, _ = checkpoints.token_scores([tuned.predict(EXAMPLES)])
    straight = tune(tuned, examples, 8, path, ignore_progress)
    assert checkpoints.token_scores([tuned.predict(EXAMPLES)])[0] < before - 0.1

    with pytest.raises(StopError):
        tune(TunableModel(tiny[0], CPU, torch.float32), examples, 8, path, stop_at(3))
    steps = []
    resumed = tune(
        TunableModel(tiny[0], CPU, torch.float32), examples, 8, path, lambda progress: steps.append(progress.done)
    )
    assert steps == [4, 5, 6, 7, 8]
    torch.testing.assert_close(resumed, straight)
    assert not path.exists()


def test_a_damaged_or_foreign_checkpoint_is_not_resumed(tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoints, "SAVE_EVERY", 0)
    path, optimiser = tmp_path / "checkpoint", torch.optim.Adam([torch.zeros(1, requires_grad=True)])
    checkpoints.Checkpoint(path, "one", optimiser).save_if_due(5)
    assert checkpoints.Checkpoint(path, "one", optimiser).resume() == 5
    assert checkpoints.Checkpoint(path, "another", optimiser).resume() == 0
    path.write_bytes(path.read_bytes()[:100])
    assert checkpoints.Checkpoint(path, "one", optimiser).resume() == 0


def test_a_clue_is_paired_with_the_sense_it_describes_or_dropped(dictionary):
    published = [
        Clue("BANK", "Financial institution for deposits", MONDAY),
        Clue("BANK", "Sloping land by the water", SATURDAY),
        Clue("BANK", "Place of interest?", MONDAY),
        Clue("BANK", "See 4-Down", MONDAY),
        Clue("BANK", "Sloping lands by the water", MONDAY),
        Clue("BANK", "Employer of Mr. Zebulon", MONDAY),
        Clue("BANK", "Banking institution", MONDAY),
        Clue("BANK", "Sloping land", date(1980, 1, 1)),
    ]
    taught = {
        (target.text, target.level): example.prompt
        for example in pairs.examples(published, dictionary, ignore_progress)
        for target in example.targets
    }
    assert len(taught) == 2
    assert "deposits" in taught["Financial institution for deposits", Level.EASY]
    assert "sloping" in taught["Sloping land by the water", Level.HARD]


def test_the_whole_bank_is_learnt_from_with_nothing_published(dictionary):
    bank = {"NEPHEW": parse_entry("nephew | 3 | Your sister's son"), "CARGO": parse_entry("cargo | 3 | Freight")}
    assert not list(pairs.examples([], dictionary, ignore_progress, bank))
    (example,) = pairs.examples([], dictionary, ignore_progress, bank, whole_bank=True)  # "Freight" is in its prompt
    assert [target.text for target in example.targets] == ["Your sister's son"]


def test_triples_are_prepared_as_in_the_paper(dictionary):
    published = [Clue("ANGEL", f"Gabriel's kin, e.g. {number}", MONDAY) for number in range(7)]
    data = triples([*published, Clue("ICANT", "Refusal", MONDAY), Clue("SPATE", "Flood", MONDAY)], dictionary)
    assert [triple.word for triple in data] == ["angel"] * 5 + ["spate"]
    assert data[0].source[:2] == ("angel", "spiritual")
    vocabulary = Vocabulary(clue_words_of(data), data)
    assert [[vocabulary.words[number] for number in row] for row in vocabulary.clues(data[4:])] == [
        ["<s>", "gabriels", "kin", "eg", "4", "<e>"],
        ["<s>", "flood", "<e>", "<p>", "<p>", "<p>"],
    ]
    assert not vocabulary.vectors()[PAD].any()


@pytest.mark.parametrize("network", Network)
def test_padding_changes_nothing_and_is_never_scored(network):
    data = [Triple("spate", ("a", "flood"), ("rush",)), Triple("ember", tuple("abcde"), ("hot", "bit", "of", "coal"))]
    vocabulary = Vocabulary(clue_words_of(data), data)
    model = DeepDown(network, vocabulary.vectors(), vocabulary.clue_words).eval()
    together, wanted = model(vocabulary.sources(data), vocabulary.clues(data))
    alone, _ = model(vocabulary.sources(data[:1]), vocabulary.clues(data[:1]))
    assert len(wanted) == 2 + 5
    torch.testing.assert_close(together[:2], alone, atol=1e-5, rtol=1e-4)


@pytest.fixture
def clue_file(tmp_path):
    clues = {"EMBER": "Hot coal", "SOFA": "Upholstered seat", "GLACIER": "Mass of ice", "AUTHOR": "Writer of books"}
    assert [answer for answer in clues if pairs.is_held_out(answer)] == ["AUTHOR"]
    path = tmp_path / "clues.tsv"
    path.write_text("answer\tclue\n" + "".join(f"{answer}\t{clue}\n" for answer, clue in clues.items()))
    return path


def test_the_papers_networks_learn_the_words_they_are_shown(workspace, clue_file, dictionary):
    results = jobs.handle(TrainDeepDown((clue_file,), tuple(Network), epochs=30), workspace, ignore_progress)
    prompts = triples([Clue("EMBER", "x"), Clue("GLACIER", "x")], dictionary)
    assert [trained.clues for trained in results] == [3, 3, 3]
    for trained in results:
        assert deepdown_training.write(trained.path, prompts, seed=None) == ["hot coal", "mass of ice"]


def test_weights_trained_here_replace_the_shipped_ones(workspace, clue_file, tiny):
    mine = replace(workspace, base_model=str(tiny[0]))
    assert "another base model" in installation.check(mine)[0].detail
    trained = jobs.handle(TrainWriter((clue_file,), epochs=1), mine, ignore_progress)
    assert trained.path == installation.adapters_path(mine)
    assert trained.clues > 3  # the bank adds its own
    first = installation.read_adapters(mine)
    jobs.handle(TrainWriter((clue_file,), epochs=1, further=True), mine, ignore_progress)
    moved = [abs(array - first[name]).max() for name, array in installation.read_adapters(mine).items()]
    assert 0 < max(moved) < 0.01
    second = installation.read_adapters(mine)
    jobs.handle(TrainWriter((clue_file,), epochs=1, further=True, decoder_only=True), mine, ignore_progress)
    changed = {name for name, array in installation.read_adapters(mine).items() if (array != second[name]).any()}
    assert {name.partition(".")[0] for name in changed} == {"decoder", "styles"}
    assert installation.check(mine)[0].ok

    whole = trained.path.read_bytes()
    flipped = whole[:-1] + bytes([whole[-1] ^ 1])
    newer = whole.replace(b'"format":"1"', b'"format":"9"')
    for content, fault in ((whole[:-9], "damaged"), (flipped, "damaged"), (newer, "format")):
        trained.path.write_bytes(content)
        with pytest.raises(ModelError, match=f"{fault}. Delete it"):
            installation.read_adapters(mine)


def test_too_few_clues_are_refused(workspace, tmp_path):
    (path := tmp_path / "few.tsv").write_text("answer\tclue\nEMBER\tHot coal\n")
    for request in (TrainWriter((path,), 1), TrainDeepDown((path,), tuple(Network), 1)):
        with pytest.raises(ModelError, match="too few"):
            jobs.handle(request, workspace, ignore_progress)
