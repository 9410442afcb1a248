"""Clues from an OpenAI-compatible server that the operator has named. Only the answer is sent to it."""

import logging
import re
import threading
import time
from concurrent.futures import Future

from models.api import ClueEndpoint

log = logging.getLogger(__name__)
WAIT_SECONDS = 5.0  # from the request, which runs while the local model writes
REST_SECONDS = 60.0  # after a failure, so that a dead server does not cost every word its wait
_CLUES_ASKED_FOR, _MOST_TOKENS, _MOST_CHARACTERS = 6, 200, 4000
_INSTRUCTIONS = (
    f"You write clues for a friendly mini crossword. The user gives an answer. Reply with {_CLUES_ASKED_FOR} different "
    "clues, one on each line, and nothing else. A clue is true, has at most eight words, matches the answer's part of "
    "speech, number and tense, and holds no part of the answer."
)
_THOUGHTS = re.compile(r"<think>.*?(?:</think>|$)", re.DOTALL)
_DECORATION = re.compile(r"^\s*(?:\d+[.)]|[-*•])\s+|\*\*|\s*\([\d, -]+\)\s*$|(?<=[a-z]{2})\.\s*$")


class Endpoint:
    def __init__(self, settings: ClueEndpoint) -> None:
        import openai  # slow to import, and most operators name no server

        self._model, self._resting_until = settings.model, 0.0
        # The library demands a key, which a local server ignores. Left out, it would send OPENAI_API_KEY to any host.
        key = settings.key or "none"
        self._client = openai.OpenAI(base_url=settings.base_url, api_key=key, timeout=WAIT_SECONDS, max_retries=0)

    def ask(self, answer: str, seed: int) -> "Asked":
        """Returns at once. It runs in a thread, since the library's timeout cannot stop a reply that trickles in."""
        reply: Future[str] = Future()
        if time.monotonic() < self._resting_until:
            reply.set_result("")
        else:
            threading.Thread(target=self._request, args=(answer, seed, reply), daemon=True).start()
        return Asked(self, reply)

    def failed(self, error: Exception) -> None:
        """The error's own text stays out of the log, since servers repeat the key in it."""
        cause = f"status {status}" if (status := getattr(error, "status_code", None)) else type(error).__name__
        log.warning("The clue endpoint failed (%s), and is left alone for %.0f seconds", cause, REST_SECONDS)
        self._resting_until = time.monotonic() + REST_SECONDS

    def _request(self, answer: str, seed: int, reply: "Future[str]") -> None:
        try:
            completion = self._client.chat.completions.create(
                model=self._model,
                messages=[{"role": "system", "content": _INSTRUCTIONS}, {"role": "user", "content": answer}],
                max_tokens=_MOST_TOKENS,
                seed=seed,
            )
            reply.set_result((completion.choices[0].message.content or "")[:_MOST_CHARACTERS])
        except Exception as error:  # the library passes on a reply of any shape
            reply.set_exception(error)


class Asked:
    """A request that is under way."""

    def __init__(self, endpoint: Endpoint, reply: "Future[str]") -> None:
        self._endpoint, self._reply, self._deadline = endpoint, reply, time.monotonic() + WAIT_SECONDS

    def clues(self) -> list[str]:
        try:
            return clues_in(self._reply.result(max(0.0, self._deadline - time.monotonic())))
        except Exception as error:
            self._endpoint.failed(error)
            return []


def clues_in(reply: str) -> list[str]:
    """A chat model's lines, without its numbering, emphasis and letter counts."""
    lines = (_DECORATION.sub("", line).strip() for line in _THOUGHTS.sub("", reply).splitlines())
    return [line for line in lines if line][: 2 * _CLUES_ASKED_FOR]
