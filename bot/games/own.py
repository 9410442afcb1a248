"""Fiveby, the bot's own Mini. The bot makes one for each league every day, and times the solves itself."""

from datetime import date, timedelta

from bot.games.game import NEW_YORK, DayClass, Game, Share


def _no_shares(_: str) -> list[Share]:
    return []


FIVEBY = Game(
    id="fiveby",
    name="Fiveby",
    publisher="",
    words=("fiveby",),
    find_shares=_no_shares,
    first=date(2026, 1, 1),
    zone=NEW_YORK,  # until `in_zone` gives it a league's
    is_own=True,
    overtime=timedelta(minutes=10),
    min_seconds=1,
    usual_seconds=90,
    day_classes=(
        DayClass("Wednesday to Friday", (2, 3, 4)),
        DayClass("Monday and Tuesday", (0, 1), -0.2),
        DayClass("Sunday", (6,), 0.3),  # stored fits know a class by its place, so a new one goes last
        DayClass("Saturday", (5,), 1.0),  # as hard as Sunday's, and twice as long, like the NYT's 7x7
    ),
    typical="midweek puzzle",
)
