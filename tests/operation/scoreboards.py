"""Checking the scoreboards of leagues that play only the Mini, from what the loopback Discord holds."""

import re
from bisect import bisect_left
from collections import defaultdict
from datetime import datetime

from tests.fakecord import text_of

# Discord's limits: requests in a second, and messages sent or edited in one channel in five seconds.
A_SECOND, IN_A_CHANNEL = 50, 5


def scoreboards_in(discord, channel):
    """The messages, by their dates."""
    titled = ((each["embeds"][0]["title"], each) for each in discord.sent(channel) if each["embeds"])
    return {
        datetime.strptime(f"{title} Z", "Scoreboard · %a %d %b %Y %z").date(): message
        for title, message in titled
        if title.startswith("Scoreboard")
    }


def shows(scoreboard, seconds_by_name):
    """Whether it counts every player, and lists the fastest with their own times. Names are like m12."""
    text, listed, time = text_of(scoreboard), [], None
    for minutes, seconds, name in re.findall(r"(\d+):(\d\d)|\b(m\d+)\b", text):
        if name:
            listed.append((name, time))
        else:
            time = 60 * int(minutes) + int(seconds)
    if not seconds_by_name:
        return "No results" in text
    fastest = sorted(seconds_by_name.values())[: max(len(listed), 1)]
    is_true = all(seconds_by_name.get(name) == time for name, time in listed)
    return is_true and [time for _, time in listed] == fastest and f" {len(seconds_by_name):,} played" in text


def busiest(discord):
    """The most scoreboard posts and edits in any second, and in any five seconds in one channel."""
    by_channel = defaultdict(list)
    for call in discord.calls:
        embeds = isinstance(call.body, dict) and call.body.get("embeds")
        if embeds and embeds[0]["title"].startswith("Scoreboard") and call.status != 429:
            by_channel[call.path.split("/")[2]].append(call.at)
    every = sorted(at for moments in by_channel.values() for at in moments)
    return _most_within(every, 1), max((_most_within(moments, 5) for moments in by_channel.values()), default=0)


def _most_within(moments, seconds):
    return max((bisect_left(moments, at + seconds) - place for place, at in enumerate(moments)), default=0)
