"""Saturday's puzzles for many leagues, each with a past, beside blacksquare's bare fills of as many grids."""

import argparse
import asyncio
import random
import resource
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from multiprocessing import get_context
from pathlib import Path

from bot.config import Settings
from bot.features.own_mini import service as puzzles
from bot.features.own_mini.packing import pack
from bot.games import FIVEBY
from bot.services import leagues
from bot.services.app import open_app
from models.api.construction import LARGE, MakeMinis, level_of
from models.api.crossword import EMPTY
from models.bank.files import shipped
from models.construction.shapes import SHAPES
from storage import leagues as stored_leagues
from storage import puzzles as stored
from storage.puzzles import Puzzle

A_FRIDAY = datetime(2036, 1, 4, 17, tzinfo=UTC)


def bare_fills(count: int, one_list: bool) -> None:
    """The same words and shapes, with no rules, clues or storage. Leagues need a list each to rest their answers."""
    from blacksquare import Crossword, WordList

    bank, shapes = shipped(), SHAPES[LARGE]
    scores = {answer: bank[answer].score for answer in bank if 3 <= len(answer) <= LARGE and answer.isalpha()}
    word_list = None
    for shape in random.Random(1).choices(shapes, [shape.weight for shape in shapes], k=count):
        word_list = word_list if word_list and one_list else WordList(scores)
        crossword = Crossword(grid=[list(row.replace(EMPTY, " ")) for row in shape.rows], symmetry=None)
        crossword.fill(word_list, temperature=1, show_progress=False)


@contextmanager
def timed(costs: dict[str, tuple[float, float]], name: str) -> Iterator[None]:
    """Seconds on the clock, and those of the processor in this process and the children that have ended."""

    def used() -> float:
        return sum(sum(resource.getrusage(who)[:2]) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))

    began, used_before = time.perf_counter(), used()
    yield
    costs[name] = time.perf_counter() - began, used() - used_before


async def ours(home: Path, count: int, days: int, costs: dict[str, tuple[float, float]]) -> None:
    async with open_app(Settings(fiveby_home=home), lambda: A_FRIDAY) as app:
        joined = [await leagues.set_up(app, server, None, server, None, None) for server in range(1, count + 1)]
        today = app.today_in(puzzles.game_of(joined[0]))
        dates = [today - timedelta(back) for back in reversed(range(days))]
        app.workers.constructor.deadline = None
        past = await app.workers.constructor.ask(MakeMinis(1, tuple(map(level_of, dates))))
        for league in joined:
            async with app.db.transaction() as tx:
                await stored_leagues.save_settings(tx, replace(league, games=(*league.games, FIVEBY.id)))
                for day, mini in zip(dates, past, strict=True):
                    await stored.add(tx, Puzzle(league.id, day, pack(mini)))
        await app.workers.constructor.close()
        with timed(costs, "ours"):
            await puzzles.make_ahead(app)
            await app.workers.constructor.close()
        made = [await stored.get(app.db, league.id, today + timedelta(1)) for league in joined]
        grids = {puzzle.packed.grid for puzzle in made}
        print(f"{len(grids):,} different grids for {count:,} leagues with {days} days of past")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--leagues", type=int, default=1000)
    parser.add_argument("--weeks", type=int, default=52, help="of past, before the week of that Saturday")
    arguments, costs = parser.parse_args(), {}
    with tempfile.TemporaryDirectory() as home:
        asyncio.run(ours(Path(home), arguments.leagues, 7 * arguments.weeks + 5, costs))
    wall, cpu = costs.pop("ours")
    print(f"ours, from a cold process to the database: {wall:.1f} s, and {cpu:.1f} CPU s")
    for name, one_list in (
        ("bare fills, loading a word list for each", False),
        ("bare fills, all from one list", True),
    ):
        with timed(costs, name), ProcessPoolExecutor(1, get_context("spawn")) as pool:
            pool.submit(bare_fills, arguments.leagues, one_list).result()
    for name, (its_wall, its_cpu) in costs.items():
        print(f"{name}: {its_wall:.1f} s, and {its_cpu:.1f} CPU s")
        print(f"  ours takes {wall / its_wall:.1f} times as long, and {cpu / its_cpu:.1f} times the CPU")


if __name__ == "__main__":
    main()
