"""Private links to the puzzle's page. Each is for one member and one puzzle.

A link's token holds the member's id and is signed (HMAC) with a secret key in the data folder. So nothing is stored for
a link, a forged one is refused without a query, and deleting the key revokes them all.
"""

import hmac
import re
import secrets
import struct
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass
from datetime import timedelta

from boltons.fileutils import atomic_save

from bot.errors import UserError
from bot.features.own_mini.sheets import Sheet, Way
from bot.services.app import App, Memo
from bot.services.members import Person
from storage import members, solves
from storage.leagues import League
from storage.puzzles import PuzzleKey, as_key, as_number

KEY_FILE = "link-key"
LASTS_PAST_THE_CLOSE = timedelta(hours=2)  # through the overtime, and then to show how it ended
_KEY_BYTES, _SIGNATURE_BYTES = 32, 18
_FIELDS = struct.Struct(">QQiI")  # the league, the Discord id, the puzzle's key, and the second at which it expires
_KEY = Memo[bytes]("key for links")  # shared by all leagues, so kept under league id 0


class LinkError(UserError):
    def __init__(self, fault: str) -> None:
        super().__init__(f"This link {fault}. Press Play in Discord, or use /play, for today's.")
        self.fault = fault


@dataclass(frozen=True)
class Holder:
    """Whom a link is for."""

    league_id: int
    discord_id: int
    key: PuzzleKey
    expires: int  # in Unix seconds

    def require_unexpired(self, app: App) -> None:
        if app.clock().timestamp() >= self.expires:
            raise LinkError("has expired")


def link_for(app: App, league: League, person: Person, sheet: Sheet) -> str:
    """The token is in the fragment, which browsers send to no server, so no proxy can log it."""
    if (page := app.settings.fiveby_public_url) is None:
        raise UserError("This puzzle is being played in a browser, and the bot's page has been switched off.")
    return f"{page.rstrip('/')}/#{token_for(app, league, person, sheet)}"


def token_for(app: App, league: League, person: Person, sheet: Sheet) -> str:
    expires = sheet.closes_at + LASTS_PAST_THE_CLOSE
    fields = _FIELDS.pack(league.id, person.discord_id, as_number(sheet.key), int(expires.timestamp()))
    return urlsafe_b64encode(fields + _signature(app, fields)).decode()


def holder_of(app: App, token: str) -> Holder:
    """A link that was copied out of a sentence may have gained a full stop or a bracket, which is ignored."""
    try:
        signed = urlsafe_b64decode(re.split(r"[^\w-]", token, maxsplit=1)[0])
    except ValueError:
        raise LinkError("is not valid") from None
    fields, signature = signed[: _FIELDS.size], signed[_FIELDS.size :]
    if not hmac.compare_digest(signature, _signature(app, fields)):
        raise LinkError("is not valid")
    league_id, discord_id, number, expires = _FIELDS.unpack(fields)
    return Holder(league_id, discord_id, as_key(number), expires)


async def solve_of(app: App, holder: Holder) -> int:
    """The solve's id. There is none once the member has been forgotten, or if the puzzle has moved to Discord."""
    solve_id = await solves.id_of(app.db, holder.league_id, holder.key, holder.discord_id, Way.BROWSER)
    if solve_id is None:
        raise LinkError("is no longer in use")
    return solve_id


async def name_of(app: App, holder: Holder) -> str:
    member = await members.by_discord_id(app.db, holder.league_id, holder.discord_id)
    return member.name if member else ""


def _signature(app: App, fields: bytes) -> bytes:
    key = _KEY.get(app, 0) or _KEY.put(app, 0, _stored_key(app))
    return hmac.digest(key, fields, "sha256")[:_SIGNATURE_BYTES]


def _stored_key(app: App) -> bytes:
    """Read the signing key, or make a new one if it is missing or damaged. Members then need to press Play again."""
    path = app.settings.fiveby_home / KEY_FILE
    if not path.exists() or path.stat().st_size != _KEY_BYTES:
        with atomic_save(path, file_perms=0o600, overwrite_part=True) as file:
            file.write(secrets.token_bytes(_KEY_BYTES))
    return path.read_bytes()
