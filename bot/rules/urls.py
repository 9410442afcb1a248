"""What the links in a typed message say about its times: which game they are for, or that they may be no solve."""

import re
from typing import NamedTuple

from bot.games import GAMES, Game

LINK = re.compile(r"<?(?:https?://|(?<![\w./@=-])(?=[a-z.]{1,40}\.(?:com|in)/))(?:www\.)?([^\s<>()\[\]]+)>?")
_DECORATION = re.compile(r"(?:\w+\.)?(?:tenor\.com|giphy\.com|klipy\.com|imgur\.com|discordapp\.(?:com|net))/")
_SOME_GAME = re.compile(r"nytimes\.onelink\.me/|nytimes\.com/(?:crosswords|games)/?(?:\?|$)")
_DATE_IN_LINK = re.compile(r"(?<!\d)20\d\d[/-]?\d\d[/-]?\d\d(?!\w)")


class Links(NamedTuple):
    game: Game | None  # the game whose page is linked
    day: str | None  # the date in that address
    has_others: bool  # it links elsewhere, so the time may be a place in a video, or another site's
    is_vague: bool  # it links to a publisher's games in general, and to no one game


NO_LINKS = Links(None, None, has_others=False, is_vague=False)


def links_in(text: str) -> Links:
    game, day, has_others, is_vague = None, None, False, False
    for link in LINK.findall(text):
        if found := next((each for each in GAMES.values() if each.page and re.match(each.page, link)), None):
            written = _DATE_IN_LINK.search(link)
            has_others |= game not in (None, found)
            game, day = found, written[0] if written else None
        elif _SOME_GAME.match(link):
            is_vague = True
        elif not _DECORATION.match(link):
            has_others = True
    return Links(game, day, has_others, is_vague)


def is_invitation(text: str) -> bool:
    """Whether the message only points others to a game's page, as opposed to being a share whose time is missing."""
    rest = LINK.sub("", text)
    return bool(links_in(text).game) and any(map(str.isalpha, rest)) and not re.search("solved|finished|done", rest)
