"""The manual's example runs, the Python names that it promises exist, and its links lead somewhere."""

import os
import re
import subprocess
import sys
from datetime import UTC, datetime
from importlib import import_module
from pathlib import Path

from bot.services.app import App
from storage import schema
from tests.services.league import ADA, BO, fill

ROOT = Path(__file__).parents[1]
STABILITY = (ROOT / "docs/stability.md").read_text(encoding="utf-8")
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("models/**/*.md")]


async def test_the_example_prints_todays_board(app, clock):
    clock.advance(seconds=(datetime.now(UTC) - clock()).total_seconds() + 2 * 86_400)
    await fill(app, {ADA: [40] * 4, BO: [50] * 4}, last=app.today)
    (example,) = re.findall(r"(?s)```python\n(.*?)```", STABILITY)
    environment = os.environ | {"FIVEBY_HOME": str(app.settings.fiveby_home)}
    printed = subprocess.check_output([sys.executable, "-c", example], env=environment, text=True)
    assert re.findall(r"(\d) (\w+) (\d+)", printed) == [("1", "Ada", "40"), ("2", "Bo", "50")]


def test_the_promised_names_exist():
    rows = re.findall(r"(?m)^\| `((?:bot|models)[\w.]*)` \|([^|]*)\|", STABILITY)
    assert len(rows) > 10
    for module, names in rows:
        known = {*dir(import_module(module)), *dir(App), *App.__annotations__}
        assert set(re.findall(r"`(\w+)`", names)) <= known, module


def test_the_database_format_is_the_one_stated():
    assert re.search(rf"\| The database \|[^|]*\| {len(schema.migrations())} \|", STABILITY)


def test_each_link_between_pages_has_its_file_and_its_heading():
    def anchors(page):
        headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    broken = []
    for page in PAGES:
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {file}#{anchor}")
    assert broken == []
