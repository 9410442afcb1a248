"""Deciding which of a member's times for a puzzle counts. The one that counts is said to stand.

Each posted message, command, import and admin's action is stored as a claim on one member's time for one puzzle. Any
claim that is not a posted message is a decision, and the latest decision overrides all claims stored before it.
"""

from collections.abc import Collection
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from storage.claims import Claim

# The kinds of posted message, by rank. The lowest is the most trusted. Among posts of one rank, the first sent stands.
_POSTS = {"share": 0, "hinted": 0, "typed": 1, "screenshot": 1, "summary": 2}


class Why(StrEnum):
    NO_CLAIM = "no claim"
    POSTED = "posted"  # the best of the posts that no decision overrides
    DECIDED = "decided"  # by `/time`, an admin or an import
    UNDONE = "undone"  # by the member
    REMOVED = "removed"  # by an admin


class Verdict(NamedTuple):
    claim: Claim | None  # None if no time stands
    why: Why
    late: bool = False  # it counts toward skill and records, but not toward that day's win


def standing(claims: Collection[Claim], closes_at: datetime) -> Verdict:
    """The time that stands, from all the claims on it in any order.

    The time is late, and so cannot win the day, if it is faster than the one that the member had when the puzzle
    closed, or if they had none. So a correction after the close can make a result worse, but never better.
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
        return min(posts, key=lambda post: (_POSTS[post.source], post.message_id or 0, -post.id)), Why.POSTED
    if decision is None:
        return None, Why.NO_CLAIM
    if decision.source in ("undo", "removal"):
        return None, Why.UNDONE if decision.source == "undo" else Why.REMOVED
    return decision, Why.DECIDED


def _overturns(post: Claim, decision: Claim, closes_at: datetime) -> bool:
    """Whether a post overrides a decision.

    A scan can store a post long after it was written, so both the order of storing (`id`) and the time of writing
    (`at`) matter.
    """
    if post.id < decision.id or post.source == "summary":  # a summary is not the member's own word
        return False
    match decision.source:
        case "undo":
            return True
        case "removal":
            return post.at > decision.at
        case "command":
            return post.source in ("share", "hinted") and post.at > decision.at
        case "import":  # the member's own post is preferred, unless it would change a past day's winner
            return is_racing(post, closes_at) or not (decision.late or is_faster(post.seconds, decision.seconds))
        case _:
            return False


def is_racing(claim: Claim, closes_at: datetime) -> bool:
    """Whether a claim competes for the day's win: it was in force when the puzzle closed, or is marked as on time."""
    if claim.withdrawn_at and claim.withdrawn_at < closes_at:
        return False
    return claim.at < closes_at if claim.late is None else not claim.late
