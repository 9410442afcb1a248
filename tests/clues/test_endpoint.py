"""The optional endpoint: against transformers' own server with a tiny model, and against servers that misbehave."""

import json
import os
import select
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
REPLY = "1. Moving frozen mass.\n2. Glacial heap (7)"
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
    assert [(clue.text, clue.source) for clue in written.clues] == [("Moving frozen mass", Source.ENDPOINT)]


@contextmanager
def misbehaving(respond):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            requests.append((self.headers, self.body))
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


def completion(content, finish_reason="stop"):
    return replying(200, json.dumps({"choices": [{"message": {"content": content}, "finish_reason": finish_reason}]}))


def refusal(message):
    return replying(400, json.dumps({"error": {"message": message}}))


def like_openai(body):
    if "max_tokens" in body:
        return refusal("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
    if body.get("reasoning_effort") == "none":
        return refusal("Unsupported value: 'reasoning_effort' does not support 'none' with this model.")
    return completion("Hot coal") if body["max_completion_tokens"] > 1000 else completion("", "length")


def like_ollama(body):
    assert "max_tokens" in body
    return completion("Hot coal") if body.get("reasoning_effort") == "none" else completion("<think>So\nthe", "length")


def like_a_strict_server(body):
    if unknown := body.keys() - {"model", "messages", "max_tokens"}:
        return refusal(f"Unknown fields: {unknown}")
    return completion("Hot coal\nGlowing b", "length") if body["max_tokens"] > 1000 else completion(None, "length")


@pytest.mark.parametrize("model", [like_openai, like_ollama, like_a_strict_server])
def test_what_a_server_takes_is_learnt_once(model, monkeypatch):
    monkeypatch.setattr(endpoint, "WAIT_SECONDS", 60)
    with misbehaving(lambda handler, over: model(handler.body)(handler, over)) as (server, requests):
        assert server.ask("EMBER", 0).clues() == ["Hot coal"]
        requests.clear()
        assert server.ask("EMBER", 1).clues() == ["Hot coal"]
    assert len(requests) == 1


@pytest.mark.parametrize(
    ("respond", "cause"),
    [(completion("", "length"), "on thinking"), (completion(""), "was empty"), (refusal(f"No {KEY}"), "status 400")],
)
def test_a_reply_without_clues_is_logged_with_its_cause(respond, cause, caplog, monkeypatch):
    monkeypatch.setattr(endpoint, "WAIT_SECONDS", 60)
    with misbehaving(respond) as (server, _):
        assert server.ask("EMBER", 0).clues() == []
    assert cause in caplog.text
    assert KEY not in caplog.text


def test_a_slow_load_is_not_waited_for_and_not_hung_up_on(monkeypatch):
    loaded, hung_up = threading.Event(), []

    def loading(handler, over):
        loaded.wait(60)
        hung_up.extend(select.select([handler.connection], [], [], 0)[0])
        completion("Hot coal")(handler, over)

    monkeypatch.setattr(endpoint, "WAIT_SECONDS", 1)
    with misbehaving(loading) as (server, requests):
        assert server.ask("EMBER", 0).clues() == server.ask("STORM", 0).clues() == []
        time.sleep(0.5)
        monkeypatch.setattr(endpoint, "WAIT_SECONDS", 60)
        loaded.set()
        for _ in range(600):
            if clues := server.ask("EMBER", 0).clues():
                break
            time.sleep(0.1)
    assert (clues, hung_up, len(requests)) == (["Hot coal"], [], 2)


def test_a_chat_models_decoration_is_dropped():
    reply = '<think>Hot...\nthings</think>\n1) **Hot coal**\n\n- "Ouch!" cause (5)\n* Spark, e.g.\n2. Campfire remnant.'
    assert endpoint.clues_in(reply) == ["Hot coal", '"Ouch!" cause', "Spark, e.g.", "Campfire remnant"]


def test_asking_for_an_endpoint_that_is_not_set_names_the_settings(installed):
    with pytest.raises(ModelError, match="FIVEBY_CLUE_API_BASE"):
        jobs.handle(WriteClues(("glacier",), sources=ONLY_THE_ENDPOINT), installed, ignore_progress)
