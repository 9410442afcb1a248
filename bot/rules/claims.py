"""Which time stands: the one rule for posts, commands, imports and admins' decisions.

Each of them is a claim on one member's time for one puzzle. Any claim but a post is a decision, and the latest
decision sets aside all that was stored before it.
"""

from collections.abc import Collection
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from storage.claims import Claim

# The lowest rank is the most trusted. Among posts of one rank, the first sent stands.
_POSTS = {"share": 0, "typed": 1, "screenshot": 1}


class Why(StrEnum):
    NO_CLAIM = "no claim"
    POSTED = "posted"  # the best of the posts that no decision sets aside
    DECIDED = "decided"  # by `/time`, an admin or an import
    UNDONE = "undone"  # by the member
    REMOVED = "removed"  # by an admin


class Verdict(NamedTuple):
    claim: Claim | None  # None if no time stands
    why: Why
    late: bool = False  # it counts toward skill and records, but not toward that day's win


def standing(claims: Collection[Claim], closes_at: datetime) -> Verdict:
    """The time that stands, from all the claims on it in any order.

    It is in the day's race if it is no faster than the time that the member had in the race already. So after the
    close a correction cannot win, but need not lose.
    """
    claim, why = _prevailing([claim for claim in claims if not claim.withdrawn_at], closes_at)
    if claim is None:
        return Verdict(None, why)
    racing, _ = _prevailing([claim for claim in claims if is_racing(claim, closes_at)], closes_at)
    return Verdict(claim, why, late=bool(claim.late) or racing is None or is_faster(claim.seconds, racing.seconds))


def is_faster(seconds: int | None, than: int | None) -> bool:
    """Any finish beats giving up."""
    return seconds is not None and (than is None or seconds < than)


def _prevailing(claims: list[Claim], closes_at: datetime) -> tuple[Claim | None, Why]:
    decision = max((claim for claim in claims if claim.source not in _POSTS), key=lambda claim: claim.id, default=None)
    posts = [
        claim for claim in claims if claim.source in _POSTS and (not decision or _overturns(claim, decision, closes_at))
    ]
    if posts:
        return min(posts, key=lambda post: (_POSTS[post.source], post.message_id, -post.id)), Why.POSTED
    if decision is None:
        return None, Why.NO_CLAIM
    if decision.source in ("undo", "removal"):
        return None, Why.UNDONE if decision.source == "undo" else Why.REMOVED
    return decision, Why.DECIDED


def _overturns(post: Claim, decision: Claim, closes_at: datetime) -> bool:
    """A post can be stored long after it was written, by a scan, so both its place and its moment matter."""
    if post.id < decision.id:
        return False
    match decision.source:
        case "undo":
            return True
        case "removal":
            return post.at > decision.at
        case "command":
            return post.source == "share" and post.at > decision.at
        case "import":  # the member's own word is better, unless it would change a past winner
            return is_racing(post, closes_at) or not (decision.late or is_faster(post.seconds, decision.seconds))
        case _:
            return False


def is_racing(claim: Claim, closes_at: datetime) -> bool:
    """Whether it held when the puzzle closed, or counts as if it had."""
    if claim.withdrawn_at and claim.withdrawn_at < closes_at:
        return False
    return claim.at < closes_at if claim.late is None else not claim.late
