"""How often one member may ask for things, so that nobody starves the rest."""

import math
import time
from collections import Counter, OrderedDict, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.errors import UserError
from bot.turns import asking_member

WINDOW_SECONDS = 60
REQUESTS_A_MINUTE = 60
MODEL_REQUESTS_A_MINUTE = 20
MODEL_REQUESTS_AT_ONCE = 2
NOTICES_A_MINUTE = 10


class RateLimit:
    """At most `limit` uses by each member in any minute. Only the last minute's members are remembered."""

    def __init__(self, limit: int, now: Callable[[], float] = time.monotonic) -> None:
        self._limit, self._now = limit, now
        self._uses: OrderedDict[int, deque[float]] = OrderedDict()

    def wait_for(self, member: int) -> float:
        """Count a use and return 0, or return the seconds until the next is allowed."""
        now = self._now()
        while self._uses and next(iter(self._uses.values()))[-1] <= now - WINDOW_SECONDS:
            self._uses.popitem(last=False)
        uses = self._uses.setdefault(member, deque(maxlen=self._limit))
        if len(uses) == self._limit and uses[0] > now - WINDOW_SECONDS:
            return uses[0] + WINDOW_SECONDS - now
        uses.append(now)
        self._uses.move_to_end(member)
        return 0

    def use(self, member: int) -> None:
        if wait := self.wait_for(member):
            raise UserError(f"That is over {self._limit} requests in a minute. Try again in {math.ceil(wait)} s.")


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
