"""Connections: one writer, on which transactions take turns, and a few readers that never wait for it."""

import asyncio
import sqlite3
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite

from storage import schema
from storage.errors import StorageError, explained
from storage.files import database_path

READERS = 3  # so that reading one league's whole history holds up no other's leaderboard
LOCK_WAIT_SECONDS = 30  # longer than the largest import holds the lock
BATCH = 200  # the most short transactions that share one commit; the first of them waits for the last
_IN_A_ROW = 20  # of those, how many run without a break: a few milliseconds' worth
_PRAGMAS = """
    PRAGMA foreign_keys = ON;
    PRAGMA synchronous = FULL;  -- an acknowledged time survives a power cut
    PRAGMA secure_delete = ON;  -- a forgotten member does not linger in free pages
    PRAGMA journal_size_limit = 16000000;
"""
Result = TypeVar("Result")


class Reader:
    """What queries need: the Database, or a Transaction, which also sees its own changes."""

    async def rows(self, sql: str, *parameters: Any) -> list[sqlite3.Row]:
        raise NotImplementedError

    async def row(self, sql: str, *parameters: Any) -> sqlite3.Row | None:
        return next(iter(await self.rows(sql, *parameters)), None)

    async def value(self, sql: str, *parameters: Any) -> Any:
        """The first column of the first row, or None."""
        row = await self.row(sql, *parameters)
        return row and row[0]


class Transaction(Reader):
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self.discarded = False

    async def rows(self, sql: str, *parameters: Any) -> list[sqlite3.Row]:
        return list(await self._connection.execute_fetchall(sql, parameters))

    async def execute(self, sql: str, *parameters: Any) -> int:
        """The number of rows changed. For an id, use `value` with RETURNING."""
        return (await self._connection.execute(sql, parameters)).rowcount

    async def execute_many(self, sql: str, parameters: Iterable[Sequence[Any]]) -> None:
        await self._connection.executemany(sql, parameters)

    def discard(self) -> None:
        """Roll back at the end of the block, as for a dry run."""
        self.discarded = True


class _Inline(Transaction):
    """Runs statements on the event loop. For one row, that is many times cheaper than a trip to the writer's thread."""

    def __init__(self, connection: aiosqlite.Connection, underlying: sqlite3.Connection) -> None:
        super().__init__(connection)
        self._underlying = underlying

    async def rows(self, sql: str, *parameters: Any) -> list[sqlite3.Row]:
        return self._underlying.execute(sql, parameters).fetchall()

    async def execute(self, sql: str, *parameters: Any) -> int:
        return self._underlying.execute(sql, parameters).rowcount


class Database(Reader):
    def __init__(
        self, writer: aiosqlite.Connection, underlying: sqlite3.Connection, readers: list[aiosqlite.Connection]
    ) -> None:
        self._writer, self._inline, self._writing = writer, _Inline(writer, underlying), asyncio.Lock()
        self._batched: deque[tuple[Callable[[Transaction], Awaitable[Any]], asyncio.Future[Any]]] = deque()
        self._committer: asyncio.Task[None] | None = None
        self._readers: asyncio.LifoQueue[aiosqlite.Connection] = asyncio.LifoQueue()
        for reader in readers:
            self._readers.put_nowait(reader)

    async def rows(self, sql: str, *parameters: Any) -> list[sqlite3.Row]:
        reader = await self._readers.get()
        try:
            with explained():
                return list(await reader.execute_fetchall(sql, parameters))
        finally:
            self._readers.put_nowait(reader)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """All or nothing, and on disk when the block ends. Transactions run in the order they were asked for."""
        async with self.exclusive() as transaction, self.begin(transaction):
            yield transaction

    async def batched(self, work: Callable[[Transaction], Awaitable[Result]]) -> Result:
        """A transaction on a few rows. Those that arrive together share a commit, but each fails or succeeds alone."""
        result: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._batched.append((work, result))
        if self._committer is None or self._committer.done():
            self._committer = asyncio.create_task(self._commit_batches())
        return await result

    async def drain(self) -> None:
        if self._committer:
            await self._committer

    async def _commit_batches(self) -> None:
        while batch := [self._batched.popleft() for _ in range(min(BATCH, len(self._batched)))]:
            try:
                async with self.transaction():
                    outcomes = []
                    for place, (work, _) in enumerate(batch):
                        if place % _IN_A_ROW == 0:
                            await asyncio.sleep(0)  # lets other tasks run, such as the last batch's replies
                        outcomes.append(await self._attempt(work))
            except Exception as error:
                outcomes = [error] * len(batch)
            for (_, result), outcome in zip(batch, outcomes, strict=True):
                if not result.cancelled():
                    (result.set_exception if isinstance(outcome, Exception) else result.set_result)(outcome)

    async def _attempt(self, work: Callable[[Transaction], Awaitable[Any]]) -> Any:
        """Returns the result or the error. A disk or lock error is raised, as it may have ended the whole batch."""
        await self._inline.execute("SAVEPOINT attempt")
        try:
            with explained():
                outcome = await work(self._inline)
        except StorageError:
            raise
        except Exception as error:
            await self._inline.execute("ROLLBACK TO attempt")
            outcome = error
        await self._inline.execute("RELEASE attempt")
        return outcome

    async def checkpoint(self) -> None:
        """Empty the write-ahead log, which still holds rows that have been deleted."""
        async with self.exclusive() as transaction:
            await transaction.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    @asynccontextmanager
    async def exclusive(self) -> AsyncIterator[Transaction]:
        """Hold the write connection without a transaction, to fill temporary tables without locking other processes."""
        async with self._writing:
            with explained():
                yield Transaction(self._writer)

    @asynccontextmanager
    async def begin(self, transaction: Transaction) -> AsyncIterator[None]:
        """A transaction within `exclusive`."""
        try:
            await transaction.execute("BEGIN IMMEDIATE")
            yield
            await (self._writer.rollback() if transaction.discarded else self._writer.commit())
        except BaseException:
            await self._writer.rollback()
            raise


@asynccontextmanager
async def open_database(home: Path) -> AsyncIterator[Database]:
    """The league database in `home`, created or migrated as needed."""
    await asyncio.to_thread(schema.prepare, home)
    connect = partial(
        sqlite3.connect, database_path(home), LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
    )
    async with AsyncExitStack() as stack:
        connections = []
        with explained():
            underlying = connect()
            connectors: list[Callable[[], sqlite3.Connection]] = [lambda: underlying, *[connect] * READERS]
            for connector in connectors:
                connection = await stack.enter_async_context(aiosqlite.Connection(connector, iter_chunk_size=64))
                connection.row_factory = sqlite3.Row
                await connection.executescript(_PRAGMAS)
                connections.append(connection)
        database = Database(connections[0], underlying, connections[1:])
        stack.push_async_callback(database.drain)
        yield database
