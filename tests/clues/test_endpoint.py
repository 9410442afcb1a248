"""The optional endpoint: against transformers' own server with a tiny model, and against servers that misbehave."""

import json
import os
import socket
import subprocess
import sys
import threading
import time
import urllib.request
from contextlib import contextmanager, suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers
from transformers import LlamaConfig, LlamaForCausalLM, PreTrainedTokenizerFast

from models.api import ClueEndpoint, ModelError, ignore_progress
from models.api.clues import Source, WriteClues
from models.clues import endpoint, jobs

KEY = "sk-not-for-logs"
REPLY = "1. Slow mass of ice.\n2. Glacial heap (7)"
ONLY_THE_ENDPOINT = frozenset({Source.ENDPOINT})


def save_model_that_says(reply, folder):
    """A Llama of a few thousand weights, taught one reply to the word GLACIER."""
    vocabulary = ["<end>", "GLACIER", *sorted({*reply.split(" ")})]
    splitter = Tokenizer(models.WordLevel({word: at for at, word in enumerate(vocabulary)}, unk_token="<end>"))
    splitter.pre_tokenizer, splitter.decoder = pre_tokenizers.Split(" ", "removed"), decoders.WordPiece(cleanup=False)
    template = "{{ messages[-1]['content'] }}"
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=splitter, eos_token="<end>", chat_template=template)
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    model = LlamaForCausalLM(LlamaConfig(vocab_size=len(vocabulary), bos_token_id=None, eos_token_id=0, **sizes))
    ids = torch.tensor([[*splitter.encode(f"GLACIER {reply}").ids, 0]])
    optimiser = torch.optim.Adam(model.parameters(), 0.03)
    for _ in range(60):
        model(ids, labels=ids).loss.backward()
        optimiser.step()
        optimiser.zero_grad()
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)


@pytest.fixture
def real_server(tmp_path):
    save_model_that_says(REPLY, folder := tmp_path / "model")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [Path(sys.executable).with_name("transformers"), "serve", folder, "--host", "127.0.0.1", "--port", port]
    with subprocess.Popen([*map(str, command), "--device", "cpu"], env=os.environ | {"HF_HUB_OFFLINE": "1"}) as server:
        try:
            for _ in range(600):
                assert server.poll() is None
                with suppress(OSError), urllib.request.urlopen(f"http://127.0.0.1:{port}/health"):
                    break
                time.sleep(0.5)
            yield ClueEndpoint(f"http://127.0.0.1:{port}/v1", str(folder))
        finally:
            server.kill()


def test_a_real_servers_clues_pass_the_same_filters(real_server, installed, monkeypatch):
    monkeypatch.setattr(endpoint, "WAIT_SECONDS", 120)  # the test is of the protocol, on a machine that may be busy
    workspace = replace(installed, clue_endpoint=real_server)
    (written,) = jobs.handle(WriteClues(("glacier",), sources=ONLY_THE_ENDPOINT), workspace, ignore_progress)
    assert [(clue.text, clue.source) for clue in written.clues] == [("Slow mass of ice", Source.ENDPOINT)]


@contextmanager
def misbehaving(respond):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            requests.append((self.headers, json.loads(self.rfile.read(int(self.headers["Content-Length"])))))
            with suppress(OSError):
                respond(self, over)

        def log_message(self, *_):
            pass

    requests, over = [], threading.Event()
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield endpoint.Endpoint(ClueEndpoint(f"http://127.0.0.1:{server.server_port}/v1", "tiny", KEY)), requests
        over.set()
        server.shutdown()


def replying(status, body):
    def respond(handler, _):
        handler.send_response(status)
        handler.send_header("Content-Type", "application/json")
        handler.end_headers()
        handler.wfile.write(body.encode())

    return respond


def trickling(handler, over):
    replying(200, "")(handler, over)
    while not over.wait(0.05):
        handler.wfile.write(b" ")


@pytest.mark.parametrize(
    "respond",
    [replying(401, json.dumps({"error": f"Bad key {KEY}"})), replying(200, "{}"), replying(200, "<"), trickling],
)
def test_a_failing_server_is_asked_once_and_its_key_is_never_logged(respond, caplog, monkeypatch):
    monkeypatch.setattr(endpoint, "WAIT_SECONDS", 2)
    with misbehaving(respond) as (server, requests):
        assert server.ask("EMBER", 0).clues() == server.ask("STORM", 0).clues() == []
        for _ in range(600):
            time.sleep(0 if requests else 0.1)
    ((headers, body),) = requests
    assert headers["Authorization"] == f"Bearer {KEY}"
    assert [message["content"] for message in body["messages"] if message["role"] == "user"] == ["EMBER"]
    assert caplog.text.count("endpoint failed") == 1
    assert KEY not in caplog.text + repr(ClueEndpoint("", "", KEY))


def test_a_chat_models_decoration_is_dropped():
    reply = '<think>Hot...\nthings</think>\n1) **Hot coal**\n\n- "Ouch!" cause (5)\n* Spark, e.g.\n2. Campfire remnant.'
    assert endpoint.clues_in(reply) == ["Hot coal", '"Ouch!" cause', "Spark, e.g.", "Campfire remnant"]


def test_asking_for_an_endpoint_that_is_not_set_names_the_settings(installed):
    with pytest.raises(ModelError, match="FIVEBY_CLUE_API_BASE"):
        jobs.handle(WriteClues(("glacier",), sources=ONLY_THE_ENDPOINT), installed, ignore_progress)
