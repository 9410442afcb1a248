"""Hooks: what a feature adds to the core's handling of a league's data. It declares them as HOOKS in `service.py`."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any

from bot import discovery
from bot.games import Game
from bot.services.app import App
from storage.database import Transaction
from storage.leagues import League
from storage.members import Member


@dataclass(frozen=True)
class StatusLines:
    faults: list[str] = field(default_factory=list)  # plain text
    sections: list[tuple[str, str]] = field(default_factory=list)  # a heading and its Markdown
    json: dict[str, Any] = field(default_factory=dict)  # keys of `fiveby status --json`


@dataclass(frozen=True)
class Hooks:
    # The feature's keys in a member's `/privacy export`.
    export: Callable[[App, League, Member], Awaitable[dict[str, Any]]] | None = None
    # Runs just before a member is deleted. Rows that refer to the member by a foreign key go without it.
    forget: Callable[[App, Transaction, League, Member], Awaitable[None]] | None = None
    # Runs once a day, to delete what is no longer needed.
    expire: Callable[[App, Transaction], Awaitable[None]] | None = None
    status: Callable[[App, League], Awaitable[StatusLines]] | None = None
    # If the feature still expects results for a closed puzzle, the latest moment for which they are worth waiting.
    awaited_until: Callable[[App, League, Game, date], Awaitable[datetime | None]] | None = None


def of_features() -> list[Hooks]:
    return discovery.declared("service", "HOOKS")
