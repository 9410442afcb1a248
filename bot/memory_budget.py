"""Keeping the child processes within a budget of memory, so that they do not all peak together on a small server."""

import asyncio
from typing import Protocol


class Tenant(Protocol):
    megabytes: int  # what its process takes in ordinary use
    idle_since: float | None  # None while it has work

    def stop_soon(self) -> None: ...


class MemoryBudget:
    """A process starts once there is room for it. Idle ones are stopped to make room, and busy ones are waited for."""

    def __init__(self, megabytes: int) -> None:
        self._megabytes = megabytes
        self._running: set[Tenant] = set()
        self._waiting: dict[Tenant, asyncio.Event] = {}  # the longest waiting first

    async def reserve(self, tenant: Tenant) -> None:
        admitted = self._waiting[tenant] = asyncio.Event()
        self.review()
        try:
            await admitted.wait()
        except asyncio.CancelledError:
            self.release(tenant)
            raise

    def release(self, tenant: Tenant) -> None:
        self._running.discard(tenant)
        self._waiting.pop(tenant, None)
        self.review()

    def review(self) -> None:
        """Call this too when a tenant falls idle. One that is larger than the whole budget runs alone."""
        for tenant in list(self._waiting):
            short = (
                min(tenant.megabytes, self._megabytes) + sum(each.megabytes for each in self._running) - self._megabytes
            )
            if short <= 0:
                self._running.add(tenant)
                self._waiting.pop(tenant).set()
            elif self._stop_idle(short):
                return  # the room that is being made is this tenant's

    def _stop_idle(self, megabytes: int) -> bool:
        """Free that much, from those idle the longest. If the idle ones do not hold enough, none is stopped."""
        idle = sorted(
            (each for each in self._running if each.idle_since is not None), key=lambda each: each.idle_since or 0
        )
        if sum(each.megabytes for each in idle) < megabytes:
            return False
        for each in idle:
            if megabytes > 0:
                each.stop_soon()
                megabytes -= each.megabytes
        return True
