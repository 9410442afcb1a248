"""Starting one child process, exchanging messages with it over sockets, and stopping it.

The child's side of the sockets is in `models.api.wire`.
"""

import asyncio
import os
import pickle
import signal
import socket
import sys
from asyncio.subprocess import DEVNULL, Process
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import Any, Self

from models.api import OnProgress, Progress
from models.api.wire import LENGTH, frame

_STANDARD_ERROR = 2


@dataclass(frozen=True)
class Child:
    process: Process
    channels: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]]  # each carries one request at a time
    lifeline: socket.socket  # nothing is sent on it: when it closes, the child's watchdog knows that the bot is gone

    @classmethod
    async def start(cls, module: str, channels: int, niceness: int, defaults: dict[str, str]) -> Self:
        """Run `python -m module`. `defaults` are environment variables, which the operator's own settings override."""
        environment = defaults | {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"}
        with ExitStack() as their_ends, ExitStack() as unless_started:
            pairs = [socket.socketpair() for _ in range(1 + channels)]
            lifeline, *ours = (unless_started.enter_context(pair[0]) for pair in pairs)
            theirs = [their_ends.enter_context(pair[1]).fileno() for pair in pairs]
            streams = [await asyncio.open_unix_connection(sock=end) for end in ours]
            process = await asyncio.create_subprocess_exec(
                # -P: a folder named `models` in the working directory must not be taken for ours.
                *(sys.executable, "-P", "-m", module, str(niceness), *map(str, theirs)),
                stdin=DEVNULL,
                stdout=_STANDARD_ERROR,  # what libraries print must not mix with a command's output
                env=environment,
                pass_fds=theirs,
                # A new process group, but not a new session: Linux shares the processor equally between sessions, so
                # niceness would have no effect.
                process_group=0,
            )
            unless_started.pop_all()
        return cls(process, streams, lifeline)

    async def exchange(self, channel: int, message: object, on_progress: OnProgress) -> Any:
        """Send a request, and return its reply. Raises EOFError if the process dies first."""
        replies, requests = self.channels[channel]
        requests.write(frame(message))
        while True:
            try:
                (size,) = LENGTH.unpack(await replies.readexactly(LENGTH.size))
                reply = pickle.loads(await replies.readexactly(size))
            except ConnectionError as error:
                raise EOFError from error
            if not isinstance(reply, Progress):
                return reply
            on_progress(reply)

    async def stop(self) -> None:
        """Kill the whole process group, since the child may have started CmdStan."""
        with suppress(ProcessLookupError, PermissionError):  # macOS raises PermissionError if all have exited already
            os.killpg(self.process.pid, signal.SIGKILL)
        self.lifeline.close()
        for _, requests in self.channels:
            requests.transport.abort()
        await self.process.wait()
