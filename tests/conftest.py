import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings
from platformdirs import user_cache_path

from bot.config import Settings
from bot.services.app import open_app
from models.api import Workspace
from models.clues import installation
from tests.clock import Clock

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def cache():
    """The cache that `fiveby setup` filled."""
    return Path(os.environ.get("FIVEBY_CACHE") or user_cache_path("fiveby"))


@pytest.fixture
def workspace(tmp_path, cache):
    return Workspace(home=tmp_path / "home", cache=cache)


@pytest.fixture(scope="session")
def tiny(tmp_path_factory, cache):
    """The folder of a random T5 that is small enough to tune in a test, and the same model in transformers."""
    import torch
    from transformers import T5Config, T5ForConditionalGeneration

    folder = tmp_path_factory.mktemp("tiny")
    torch.manual_seed(0)
    config = T5Config(d_model=16, d_kv=4, d_ff=24, num_heads=2, num_layers=2, feed_forward_proj="gated-gelu")
    config.scale_decoder_outputs = False
    peer = T5ForConditionalGeneration(config).eval()
    peer.lm_head.weight = torch.nn.Parameter(torch.randn_like(peer.lm_head.weight))
    peer.save_pretrained(folder)
    shutil.copy(installation.base_model(Workspace(folder, cache)).locate() / "tokenizer.json", folder)
    return folder, peer


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def app(workspace, clock):
    """A real database and real model processes, on a clock that stands still."""
    async with open_app(Settings(fiveby_home=workspace.home, fiveby_cache=workspace.cache), clock) as app:
        yield app
