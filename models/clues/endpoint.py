"""Clues from an OpenAI-compatible server that the operator has named. Only the answer is sent to it."""

import logging
import re
import threading
import time
from concurrent.futures import Future
from typing import Any

from models.api import ClueEndpoint

log = logging.getLogger(__name__)
WAIT_SECONDS = 5.0  # from the request, which runs while the local model writes
REST_SECONDS = 60.0  # after a failure, so that a dead server does not cost every word its wait
# A late request is left open this long, since Ollama abandons the loading of a model when its caller hangs up.
LOAD_SECONDS = 300.0
_CLUES_ASKED_FOR, _MOST_CHARACTERS = 6, 40_000
_MOST_TOKENS, _MOST_TOKENS_WITH_THINKING = 200, 4000
_EFFORTS = ("none", "minimal", "low")  # of thinking. Each model takes only some, so they are tried from the least up
_INSTRUCTIONS = (
    f"You write clues for a friendly mini crossword. The user gives an answer. Reply with {_CLUES_ASKED_FOR} different "
    "clues, one on each line, and nothing else. A clue is true, has at most eight words, matches the answer's part of "
    "speech, number and tense, and holds no part of the answer."
)
_THOUGHTS = re.compile(r"\A.*</think>|<think>.*", re.DOTALL)
_DECORATION = re.compile(r"^\s*(?:\d+[.)]|[-*•])\s+|\*\*|\s*\([\d, -]+\)\s*$|(?<=[a-z]{2})\.\s*$")


class _NoCluesError(Exception):
    """The server answered, but with no clues. The text is ours, and so is safe to log."""


class _Dialect:
    """The request fields that one server and model take, as learnt from their replies."""

    def __init__(self) -> None:
        self._limit = "max_tokens"  # Ollama knows no other, and OpenAI's newer models refuse it
        self._thinks, self._takes_seed = False, True
        self._efforts: list[str] = []

    def fields(self, seed: int) -> dict[str, Any]:
        fields: dict[str, Any] = {self._limit: _MOST_TOKENS_WITH_THINKING if self._thinks else _MOST_TOKENS}
        if self._efforts:
            fields["reasoning_effort"] = self._efforts[0]
        return fields | {"seed": seed} if self._takes_seed else fields

    def allow_for_thinking(self) -> bool:
        """Ask for less thinking, and leave room for it. Returns False if that was done already."""
        if self._thinks:
            return False
        self._thinks, self._efforts = True, list(_EFFORTS)
        return True

    def adapt_to(self, refusal: str) -> bool:
        """Change what the text of a refusal objects to. Returns False if there is nothing left to change."""
        if self._limit == "max_tokens" and "max_completion_tokens" in refusal:
            self._limit = "max_completion_tokens"
        elif self._takes_seed and "seed" in refusal:
            self._takes_seed = False
        elif self._efforts:
            del self._efforts[0]
        else:
            return "limit was reached" in refusal and self.allow_for_thinking()
        return True


class Endpoint:
    def __init__(self, settings: ClueEndpoint) -> None:
        import openai  # slow to import, and most operators name no server

        self._model, self._dialect = settings.model, _Dialect()
        self._resting_until, self._was_late = 0.0, False
        # The library demands a key, which a local server ignores. Left out, it would send OPENAI_API_KEY to any host.
        key, timeout = settings.key or "none", openai.Timeout(LOAD_SECONDS, connect=WAIT_SECONDS)
        self._client = openai.OpenAI(base_url=settings.base_url, api_key=key, timeout=timeout, max_retries=0)

    def ask(self, answer: str, seed: int) -> "Asked":
        """Returns at once. The request runs in a thread, and may outlast the wait for it."""
        reply: Future[list[str]] = Future()
        if time.monotonic() < self._resting_until:
            reply.set_result([])
        else:
            threading.Thread(target=self._request, args=(answer, seed, reply), daemon=True).start()
        return Asked(self, reply)

    def wait_for(self, reply: "Future[list[str]]", seconds: float) -> list[str]:
        try:
            clues = reply.result(seconds)
        except TimeoutError:
            log.warning("The clue endpoint failed to answer in %.0f seconds. It may be loading its model", WAIT_SECONDS)
            self._resting_until = time.monotonic() + LOAD_SECONDS
            reply.add_done_callback(self._answered_late)
            return []
        except Exception as error:
            self._rest("The clue endpoint failed", error)
            return []
        self._was_late = self._was_late and not clues
        return clues

    def _answered_late(self, reply: "Future[list[str]]") -> None:
        """Late once, the model has now been loaded. Late twice running, it is just slow."""
        if error := reply.exception():
            self._rest("The clue endpoint's late request failed", error)
        else:
            self._resting_until, self._was_late = time.monotonic() + REST_SECONDS * self._was_late, True

    def _rest(self, event: str, error: BaseException) -> None:
        """A server's own text stays out of the log, since servers repeat the key in it."""
        cause = f"status {status}" if (status := getattr(error, "status_code", None)) else type(error).__name__
        cause = str(error) if isinstance(error, _NoCluesError) else cause
        log.warning("%s (%s). It is left alone for %.0f seconds", event, cause, REST_SECONDS)
        self._resting_until = time.monotonic() + REST_SECONDS

    def _request(self, answer: str, seed: int, reply: "Future[list[str]]") -> None:
        try:
            reply.set_result(self._clues_for(answer, seed))
        except Exception as error:  # the library passes on a reply of any shape
            reply.set_exception(error)

    def _clues_for(self, answer: str, seed: int) -> list[str]:
        """Asks again after each change of dialect, of which there are only a few."""
        import openai

        while True:
            try:
                choice = self._client.chat.completions.create(
                    model=self._model,
                    messages=[{"role": "system", "content": _INSTRUCTIONS}, {"role": "user", "content": answer}],
                    **self._dialect.fields(seed),
                ).choices[0]
            except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
                if self._dialect.adapt_to(error.message):
                    continue
                raise
            text, was_cut = (choice.message.content or "")[:_MOST_CHARACTERS], choice.finish_reason == "length"
            if clues := clues_in(text.rpartition("\n")[0] if was_cut else text):  # half a clue is no clue
                return clues
            if not was_cut:
                raise _NoCluesError("its reply was empty")
            if not self._dialect.allow_for_thinking():
                raise _NoCluesError("the model spent all its tokens on thinking; name one that thinks less")


class Asked:
    """A request that is under way."""

    def __init__(self, endpoint: Endpoint, reply: "Future[list[str]]") -> None:
        self._endpoint, self._reply, self._deadline = endpoint, reply, time.monotonic() + WAIT_SECONDS

    def clues(self) -> list[str]:
        return self._endpoint.wait_for(self._reply, max(0.0, self._deadline - time.monotonic()))


def clues_in(reply: str) -> list[str]:
    """A chat model's lines, without its thoughts, numbering, emphasis and letter counts."""
    lines = (_DECORATION.sub("", line).strip() for line in _THOUGHTS.sub("", reply).splitlines())
    return [line for line in lines if line][: 2 * _CLUES_ASKED_FOR]
