"""A rate limit for each member, over a sliding window of one minute."""

import math
import time
from collections import OrderedDict, deque
from collections.abc import Callable

from bot.errors import UserError

WINDOW_SECONDS = 60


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
