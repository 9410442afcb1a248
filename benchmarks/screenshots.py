"""How screenshots are read, as they are and in damaged copies: python -m benchmarks.screenshots FOLDER

The folder holds the images and a cases.jsonl, each line of which has `image` and `at`, and also `date` and `seconds`
if the image shows a time that counts. It exits with 1 if a wrong time would be recorded, or if reading is too slow.
"""

import argparse
import asyncio
import io
import json
import resource
import sys
import time
from collections import Counter
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from statistics import median
from typing import Any

from PIL import Image, ImageOps

from bot.features.screenshots.service import find_time
from bot.games import MINI
from bot.rules.shares import Posted, Unsure, judge_said
from bot.rules.talk import Said
from models.api import Workspace, ignore_progress
from models.api.screenshots import Line, ReadImage, Refusal
from models.screenshots.jobs import handle

MEDIAN_LIMIT = 2  # CPU seconds


def scaled(image: Image.Image, by: float) -> Image.Image:
    return image.resize((round(image.width * by), round(image.height * by)))


def tilted(image: Image.Image, degrees: float) -> Image.Image:
    return image.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="grey")


# Each with the quality at which it is saved as a JPEG.
COPIES: dict[str, tuple[Callable[[Image.Image], Image.Image], int]] = {
    "as it is": (lambda image: image, 95),
    "half size": (lambda image: scaled(image, 0.5), 90),
    "quarter size": (lambda image: scaled(image, 0.25), 90),
    "quality 10": (lambda image: image, 10),
    "inverted": (ImageOps.invert, 90),
    "tilted 3°": (lambda image: tilted(image, 3), 90),
    "tilted -8°": (lambda image: tilted(image, -8), 90),
    "all four": (lambda image: tilted(ImageOps.invert(scaled(image, 0.35)), 5), 25),
}
RESULTS = ("recorded", "asked", "missed", "wrongly asked", "wrongly recorded")


async def read_here(request: ReadImage) -> list[Line] | Refusal:
    return handle(request, Workspace(Path(), Path()), ignore_progress)


def result(data: bytes, case: dict[str, Any]) -> str | None:
    at = datetime.fromisoformat(case["at"])
    said = asyncio.run(find_time(data, read_here, at, MINI))
    reading = judge_said(said, at) if isinstance(said, Said) else None
    posted = reading.posted if isinstance(reading, Unsure) else reading
    if not isinstance(posted, Posted):
        return "missed" if "date" in case else None
    wanted = case.get("game", MINI.id), case.get("date"), case.get("seconds")
    is_right = (posted.game.id, str(posted.puzzle), posted.seconds) == wanted
    return ("" if is_right else "wrongly ") + ("asked" if isinstance(reading, Unsure) else "recorded")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--copy", action="append", choices=COPIES, help="only these copies")
    arguments = parser.parse_args()
    cases = [json.loads(line) for line in (arguments.folder / "cases.jsonl").read_text().splitlines()]
    print(f"{sum('date' in case for case in cases)} of {len(cases)} images show a time")
    print(f"{'copy':14}{''.join(f'{name:>18}' for name in RESULTS)}{'CPU s':>8}")
    has_failed = False
    for name in arguments.copy or COPIES:
        (change, quality), tally, costs = COPIES[name], Counter[str | None](), []
        for case in cases:
            copy = change(Image.open(arguments.folder / case["image"]).convert("RGB"))
            copy.save(saved := io.BytesIO(), "JPEG", quality=quality)
            started = time.process_time()
            tally[found := result(saved.getvalue(), case)] += 1
            costs.append(time.process_time() - started)
            if found not in (None, "recorded"):
                print(f"{name}: {case['image']} {found}", file=sys.stderr)
        print(f"{name:14}{''.join(f'{tally[each]:18}' for each in RESULTS)}{median(costs):8.2f}", flush=True)
        has_failed |= tally["wrongly recorded"] > 0 or median(costs) > MEDIAN_LIMIT
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000} MB")
    sys.exit(has_failed)


if __name__ == "__main__":
    main()
