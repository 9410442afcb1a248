"""A clock that tests move by hand."""

from datetime import UTC, datetime, timedelta

from bot.games.game import NEW_YORK


def new_york(text):
    return datetime.fromisoformat(text).replace(tzinfo=NEW_YORK).astimezone(UTC)


class Clock:
    """Starts on a Tuesday afternoon. Each reading is a millisecond later, so that events keep their order."""

    def __init__(self):
        self.now = new_york("2026-11-17 14:00")

    def __call__(self):
        self.now += timedelta(milliseconds=1)
        return self.now

    def set(self, new_york_time):
        self.now = new_york(new_york_time)

    def advance(self, **duration):
        self.now += timedelta(**duration)
