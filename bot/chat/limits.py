"""Rate limits for each member, so that one member cannot make the bot slow for everyone else."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from bot.errors import UserError
from bot.fair_queue import asking_member
from bot.rates import RateLimit

REQUESTS_A_MINUTE = 60
MODEL_REQUESTS_A_MINUTE = 20
MODEL_REQUESTS_AT_ONCE = 2
NOTICES_A_MINUTE = 10


class Limits:
    def __init__(self) -> None:
        self._requests = RateLimit(REQUESTS_A_MINUTE)
        self._model_requests = RateLimit(MODEL_REQUESTS_A_MINUTE)
        self._running: Counter[int] = Counter()

    @contextmanager
    def request(self, member: int, *, heavy: bool) -> Iterator[None]:
        self._requests.use(member)
        asking_member.set(member)  # each interaction runs in a task of its own
        if not heavy:
            yield
            return
        if self._running[member] >= MODEL_REQUESTS_AT_ONCE:
            raise UserError("Your earlier requests are still running. Try again when they have been answered.")
        self._model_requests.use(member)
        self._running[member] += 1
        try:
            yield
        finally:
            self._running -= Counter([member])
