"""Shorthand for filling a league."""

import io
from datetime import date, timedelta

from bot.features.importing import service as imports
from bot.history import Reading, Row
from bot.services import leagues
from bot.services.members import Person

SERVER = 1
ADA, BO, CY = Person(101, "Ada"), Person(102, "Bo"), Person(103, "Cy")
MONDAY = date(2026, 11, 16)  # the last closed puzzle on the tests' clock


async def fill(app, times, *, last=MONDAY, server=SERVER, **options):
    """`times` has a list of seconds for each Person or imported name, ending on `last`. 0 is no time, None a dnf."""
    rows = [
        Row(last - timedelta(back), getattr(who, "name", who), seconds, getattr(who, "discord_id", None), False, "mini")
        for who, history in times.items()
        for back, seconds in enumerate(reversed(history))
        if seconds != 0
    ]
    await imports.import_rows(app, server, None, Reading("", rows, []), **options)
    return await leagues.choose(app, server)


async def exported(app, server=SERVER):
    out = io.StringIO(newline="")
    await imports.export(app, await leagues.choose(app, server), None, out)
    return out.getvalue()


async def stored(app, server=SERVER):
    """A set of (day of the month, name, seconds)."""
    rows = (line.split(",") for line in (await exported(app, server)).splitlines()[1:])
    return {(int(day[-2:]), name, seconds) for day, name, seconds, *_ in rows}
