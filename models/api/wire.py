"""The protocol between the bot and its child processes, and the child's end of it.

Each message on a socket is a pickle, after its length in eight bytes.
"""

import logging
import os
import pickle
import signal
import socket
import struct
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from models.api import ModelError, OnProgress, Workspace

log = logging.getLogger(__name__)
LENGTH = struct.Struct("<Q")


@dataclass(frozen=True)
class Done:
    result: Any


def frame(message: object) -> bytes:
    body = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return LENGTH.pack(len(body)) + body


def serve(answer: Callable[[Any, Workspace, OnProgress], Any], explained: type[Exception]) -> None:
    """Answer requests until the bot hangs up. An `explained` error is sent back as it is, and others as a ModelError.

    The process must be the leader of a process group. Its arguments are its niceness, the descriptor of its "lifeline"
    (which closes when the bot ends), and the descriptors of its sockets. Each socket is served by its own thread.
    """
    niceness, lifeline, *channels = map(int, sys.argv[1:])
    _start_watchdog(lifeline)
    os.nice(niceness)
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    sys.setswitchinterval(0.0002)  # by default, a quick request would wait 5 ms for the GIL at each small step
    for channel in channels[1:]:
        threading.Thread(target=_serve_channel, args=(channel, answer, explained), daemon=True).start()
    _serve_channel(channels[0], answer, explained)


def _serve_channel(
    descriptor: int, answer: Callable[[Any, Workspace, OnProgress], Any], explained: type[Exception]
) -> None:
    os.set_inheritable(descriptor, False)
    channel = socket.socket(fileno=descriptor)
    source = channel.makefile("rb")

    def send(message: object) -> None:
        try:
            channel.sendall(frame(message))
        except ConnectionError:
            os.killpg(os.getpid(), signal.SIGKILL)

    with suppress(ConnectionError):
        while header := source.read(LENGTH.size):
            request = None
            try:
                request, workspace = pickle.loads(source.read(*LENGTH.unpack(header)))
                send(Done(answer(request, workspace, send)))
            except explained as error:
                send(explained(str(error)))
            except OSError as error:
                send(ModelError(f"A file could not be used: {error.strerror or error}. Run `fiveby doctor`."))
            except Exception as error:
                log.exception("%s failed", type(request).__name__)
                send(ModelError(f"That failed unexpectedly ({type(error).__name__}). The log has the details."))


def _start_watchdog(lifeline: int) -> None:
    """Kill this whole process group, CmdStan included, when the parent ends for any reason and the lifeline closes.

    The watchdog is a process, since a thread would not run if the work hung while holding the interpreter's lock, and
    a shell, since a copy of Python would take 7 MB. It reads a descriptor of its own, since polling a socket for a
    hang-up is unreliable on macOS.
    """
    subprocess.Popen(["/bin/sh", "-c", f"read -r _; kill -s KILL -- -{os.getpid()}"], stdin=lifeline)
    os.close(lifeline)
