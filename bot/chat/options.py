"""The options that several slash commands share, each with its description and suggestions."""

import inspect
from collections.abc import Callable, Coroutine
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar, cast

import discord
from discord import app_commands

from bot.chat import suggestions
from bot.chat.context import person_of
from bot.errors import UserError
from bot.services.members import Who
from models.api.clues import Level

if TYPE_CHECKING:
    Short = str
else:
    Short = app_commands.Range[str, 1, 100]  # Discord's own limit is 6,000 characters

Callback = TypeVar("Callback", bound=Callable[..., Coroutine[Any, Any, None]])
LEVELS = [app_commands.Choice(name=level.value, value=level.value) for level in Level]
_PRIVATE = inspect.Parameter("private", inspect.Parameter.KEYWORD_ONLY, default=False, annotation=bool)


def game_option(description: str = "Which game, if not the main one") -> Callable[[Callback], Callback]:
    return _option("game", description, suggestions.followed_games)


def date_option(description: str = "The puzzle's date, if not the open one") -> Callable[[Callback], Callback]:
    return _option("date", description, suggestions.dates)


def name_option(description: str = "Someone known only from an import") -> Callable[[Callback], Callback]:
    return _option("name", description, suggestions.imported_names)


def _option(name: str, description: str, suggest: Callable[..., Any]) -> Callable[[Callback], Callback]:
    describe, autocomplete = app_commands.describe(**{name: description}), app_commands.autocomplete(**{name: suggest})
    return lambda callback: describe(autocomplete(callback))


def picked(member: discord.User | discord.Member | None, name: str | None) -> Who:
    """Whom a command's `member` or `name` option picks. `name` is for imported players, who are not Discord users."""
    if member and not name:
        return person_of(member)
    if name and not member:
        return name
    raise UserError("Give either `member`, or `name` for someone who is known only from an import.")


def may_be_private(callback: Callback) -> Callback:
    """Give a command a `private` option. The command never sees its value, since `answering` acts on it."""

    @wraps(callback)
    async def with_option(*arguments: Any, private: bool = False, **options: Any) -> None:
        await callback(*arguments, **options)

    signature = inspect.signature(callback)
    vars(with_option)["__signature__"] = signature.replace(parameters=[*signature.parameters.values(), _PRIVATE])
    return cast(Callback, app_commands.describe(private="Only you see the reply")(with_option))
