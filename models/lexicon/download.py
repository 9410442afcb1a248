"""Fetching one file over HTTP, whole or not at all. pooch uses requests, which verifies TLS with certifi's roots."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path

import pooch
import requests
from boltons.fileutils import atomic_save

from models.api import ModelError, OnProgress, Progress, ignore_progress

USER_AGENT = "fiveby (a self-hosted Discord bot for crossword groups; fetching at its operator's command)"
RETRY_WAITS = (1.0, 4.0)  # seconds
TIMEOUT = 30.0  # seconds of silence
CHUNK = 1 << 18


@dataclass
class _Bar:
    """A progress bar as pooch expects one. It sets `total`, to 0 if the server does not say."""

    on_chunk: Callable[[int], None]
    total: int = 0

    def update(self, _: int) -> None:
        self.on_chunk(self.total)

    def reset(self) -> None:
        """There is nothing to redraw."""

    close = reset


def download(url: str, target: Path, *, max_bytes: int, on_progress: OnProgress = ignore_progress) -> None:
    """Save `url` as `target`. A broken connection or a server fault is retried; a refusal such as 403 is final."""
    target.parent.mkdir(parents=True, exist_ok=True)
    for wait in (*RETRY_WAITS, None):
        try:
            _fetch(url, target, max_bytes, on_progress)
        except requests.exceptions.ChunkedEncodingError:
            cause = "the connection closed before the end of the file"
        except requests.RequestException as error:
            answer = error.response
            cause = str(error) if answer is None else f"the server answered {answer.status_code} {answer.reason}"
            if answer is not None and answer.status_code < HTTPStatus.INTERNAL_SERVER_ERROR:
                break
        else:
            return
        if wait is not None:
            time.sleep(wait)
    raise ModelError(f"Could not download {url}: {cause}.")


def _fetch(url: str, target: Path, max_bytes: int, on_progress: OnProgress) -> None:
    with atomic_save(target, overwrite_part=True) as file:

        def on_chunk(promised: int) -> None:
            if max(file.tell(), promised) > max_bytes:
                raise ModelError(f"Could not download {url}: it is larger than the limit of {max_bytes:,} bytes.")
            on_progress(Progress(f"Downloading {target.name}", file.tell(), promised or None))

        headers = {"User-Agent": USER_AGENT}
        pooch.HTTPDownloader(_Bar(on_chunk), CHUNK, timeout=TIMEOUT, headers=headers)(url, file, None)
