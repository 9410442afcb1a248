"""How the cost of reading history files and messages grows with their size: python -m benchmarks.parsing

Every figure is in CPU seconds. It exits with 1 if a cost grows faster than its limit.
"""

import csv
import io
import random
import sys
import time
from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta
from functools import partial
from statistics import median

from bot.games import MINI
from bot.games.units import format_seconds
from bot.history import Options, Row, read_history, write_history
from bot.rules.shares import read_games

PLAYERS = 500
FIRST_DAY = date(2019, 1, 1)
# Ten times the work, with room for noise and for outgrowing the processor's caches.
GROWTH_LIMIT = 12

# Each is repeated to the length wanted, and is a near miss for one of the parser's patterns.
MESSAGES = {
    "chatter": "so close, 3-Down got me ",
    "digits": "1",
    "colons": "1:",
    "short codes": ":a",
    "links": "https://www.nytimes.com/badges/games/mini.html?d=1&",
    "sentences": "I solved the 1 ",
    "shares": "I solved the 11/17/2026 New York Times Mini Crossword in 0:42! ",
    "strikes": "~~1~",
    "quotes": "> 1\n",
}


def league(times: int) -> list[Row]:
    rng = random.Random(0)
    return [
        Row(
            FIRST_DAY + timedelta(n // PLAYERS),
            f"player {n % PLAYERS}",
            5 + round(rng.lognormvariate(4, 0.6)),
            None,
            False,
            "mini",
        )
        for n in range(times)
    ]


def as_export(rows: list[Row]) -> str:
    write_history(rows, out := io.StringIO())
    return out.getvalue()


def as_long(rows: list[Row]) -> str:
    return "".join(f"{row.player};{row.puzzle:%d/%m/%Y};{format_seconds(row.seconds)}\n" for row in rows)


def as_wide(rows: list[Row]) -> str:
    days = [rows[start : start + PLAYERS] for start in range(0, len(rows), PLAYERS)]
    lines = [",".join([str(day[0].puzzle), *(format_seconds(row.seconds) for row in day)]) for day in days]
    return "\n".join([",".join(["date", *(row.player for row in days[0])]), *lines])


def cost(work: Callable[[], object], repeats: int = 1) -> float:
    start = time.process_time()
    for _ in range(repeats):
        work()
    return (time.process_time() - start) / repeats


def costs(small: Callable[[], object], large: Callable[[], object], rounds: int) -> tuple[float, float]:
    """The medians of turns that last equally long, so that other processes disturb both alike."""
    turns = [(cost(small, 10), cost(large)) for _ in range(rounds)]
    return median(first for first, _ in turns), median(second for _, second in turns)


def read(data: bytes, times: int) -> None:
    assert len(read_history(("times.csv", data), Options(game=MINI)).rows) == times


def split(data: bytes) -> list[list[str]]:
    """The baseline for the readers: it only splits the text into cells."""
    return list(csv.reader(io.StringIO(data.decode()), delimiter=";" if b";" in data[:100] else ","))


def main() -> None:
    growths = []
    print(f"{'file':12}{'100,000':>10}{'1,000,000':>11}{'growth':>8}{'× csv':>8}")
    for name, write in {"export": as_export, "long": as_long, "wide": as_wide}.items():
        data = {times: write(league(times)).encode() for times in (100_000, 1_000_000)}
        small, large = costs(*(partial(read, data[times], times) for times in data), rounds=3)
        peer = cost(partial(split, data[1_000_000]))
        growths.append(large / small)
        print(f"{name:12}{small:10.2f}{large:11.2f}{large / small:8.1f}{large / peer:8.1f}")
    print(f"\n{'message':12}{'4,000':>10}{'40,000':>11}{'growth':>8}")
    for name, piece in MESSAGES.items():
        texts = ((piece * length)[:length] for length in (4_000, 40_000))
        small, large = costs(*(partial(read_games, text, datetime.now(UTC), MINI) for text in texts), rounds=15)
        growths.append(large / small)
        print(f"{name:12}{small:10.4f}{large:11.4f}{large / small:8.1f}")
    sys.exit(max(growths) > GROWTH_LIMIT)


if __name__ == "__main__":
    main()
