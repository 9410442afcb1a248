import shutil
from dataclasses import replace

import numpy as np
import pytest
from safetensors.numpy import save_file

from models.api import ModelError
from models.difficulty import installation, weights
from models.difficulty.glossary import Glossary
from models.difficulty.pieces import locate_encoder
from models.difficulty.solver import load
from models.lexicon import checked_arrays


def faults(workspace):
    return [finding.detail for finding in installation.check(workspace) if not finding.ok]


def test_a_new_home_needs_nothing(workspace):
    installation.prepare(workspace, lambda progress: pytest.fail(f"set-up did {progress.task} again"))
    assert faults(workspace) == []


def test_all_the_shipped_weights_stay_under_35_mb():
    sizes = [path.stat().st_size for path in weights.SHIPPED.parents[1].rglob("*.safetensors")]
    assert len(sizes) == 2
    assert sum(sizes) < 35_000_000


def test_an_empty_cache_asks_for_setup(workspace, tmp_path):
    [fault] = faults(replace(workspace, cache=tmp_path))
    assert "fiveby setup" in fault


def test_stored_candidates_are_those_that_were_built_and_a_damaged_file_is_built_again(solver, tmp_path):
    source = replace(solver.guesser.source, folder=tmp_path / "0")
    built, path = source.load(2), tmp_path / "0" / "2"
    whole = path.read_bytes()
    np.testing.assert_equal(replace(source, vocabulary=None).load(2).as_arrays(), built.as_arrays())
    for damaged in (b"", whole[:-9], whole[:-1] + bytes([whole[-1] ^ 1])):
        path.write_bytes(damaged)
        source.load(2)
        assert path.read_bytes() == whole


def test_a_damaged_word_list_asks_for_setup(workspace, tmp_path):
    glossary = Glossary(replace(workspace, cache=tmp_path, encoder_model=str(locate_encoder(workspace))))
    glossary.folder.mkdir()
    (glossary.folder / "3").write_bytes((Glossary(workspace).folder / "3").read_bytes().replace(b"ICE\n", b"ICF\n"))
    with pytest.raises(ModelError, match="fiveby setup"):
        glossary.page(3)


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda data: data[:1_000_000], "damaged"),
        (lambda data: data[:-100] + bytes([data[-100] ^ 1]) + data[-99:], "damaged"),
        (lambda data: checked_arrays.dumps({"format": np.array([99])}), "newer release"),
    ],
)
def test_bad_local_weights_are_refused_with_the_fix(workspace, harm, cause):
    path = weights.local_path(workspace)
    path.parent.mkdir(parents=True)
    path.write_bytes(harm(weights.SHIPPED.read_bytes()))
    with pytest.raises(ModelError, match=f"{cause}. Delete the file") as refusal:
        load(workspace)
    assert faults(workspace) == [str(refusal.value)]


def test_another_encoder_is_refused_and_not_misread(workspace, tmp_path):
    for name in ("config.json", "tokenizer.json"):
        shutil.copy(locate_encoder(workspace) / name, tmp_path)
    save_file({"embeddings.position_embeddings.weight": np.ones((4, 4), np.float32)}, tmp_path / "model.safetensors")
    with pytest.raises(ModelError, match="not trained with the encoder"):
        load(replace(workspace, encoder_model=str(tmp_path)))
