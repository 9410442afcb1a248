"""App, which every service takes: the settings, the database, the child processes, the clock and an in-memory cache."""

from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from typing import Generic, TypeVar, cast

from bot.config import Settings
from bot.errors import UserError
from bot.games import GAMES, Game
from bot.rules.calendar import open_puzzle
from bot.workers import Workers
from storage.database import Database, open_database
from storage.leagues import FIRST_GAME

Clock = Callable[[], datetime]
Value = TypeVar("Value")


def system_clock() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True)
class App:
    settings: Settings
    db: Database
    workers: Workers
    clock: Clock
    memo: dict[tuple[str, int], object] = field(default_factory=dict)  # read and written through a Memo

    @property
    def today(self) -> date:
        """The open puzzle of the game that a new league follows. In New York's evening that has tomorrow's date."""
        return self.today_in(GAMES[FIRST_GAME])

    def today_in(self, game: Game) -> date:
        return open_puzzle(self.clock(), game)


@dataclass(frozen=True)
class Memo(Generic[Value]):
    """A typed key into the App's cache. It holds one value for each league: a costly result, or work under way."""

    kind: str

    def of(self, *details: object) -> "Memo[Value]":
        """A separate key for each combination of details, such as one for each game."""
        return Memo(" ".join(map(str, (self.kind, *details))))

    def get(self, app: App, league_id: int) -> Value | None:
        return cast("Value | None", app.memo.get((self.kind, league_id)))

    def put(self, app: App, league_id: int, value: Value) -> Value:
        app.memo[self.kind, league_id] = value
        return value

    def get_or_make(self, app: App, league_id: int, make: Callable[[], Value]) -> Value:
        value = self.get(app, league_id)
        return self.put(app, league_id, make()) if value is None else value

    def drop(self, app: App, league_id: int) -> None:
        app.memo.pop((self.kind, league_id), None)


@contextmanager
def one_at_a_time(app: App, league_id: int, job: str, refusal: str) -> Iterator[None]:
    """Run a block, or raise the refusal if the league has this job under way already."""
    under_way = Memo[bool](job)
    if under_way.get(app, league_id):
        raise UserError(refusal)
    under_way.put(app, league_id, True)
    try:
        yield
    finally:
        under_way.drop(app, league_id)


def drop_memos(app: App, league_id: int) -> None:
    for key in [key for key in app.memo if key[1] == league_id]:
        del app.memo[key]


@asynccontextmanager
async def open_app(settings: Settings, clock: Clock = system_clock) -> AsyncIterator[App]:
    async with open_database(settings.fiveby_home) as db:
        workers = Workers(settings.workspace, settings.megabytes)
        try:
            yield App(settings, db, workers, clock)
        finally:
            await workers.close()
