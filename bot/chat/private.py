"""The `private:` option of commands that answer in public."""

import inspect
from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any, TypeVar, cast

import discord
from discord import app_commands

Callback = TypeVar("Callback", bound=Callable[..., Coroutine[Any, Any, None]])
_OPTION = inspect.Parameter("private", inspect.Parameter.KEYWORD_ONLY, default=False, annotation=bool)


def may_be_private(callback: Callback) -> Callback:
    """Give a command the option. The command never sees its value, since `answering` acts on it."""

    @wraps(callback)
    async def with_option(*arguments: Any, private: bool = False, **options: Any) -> None:
        await callback(*arguments, **options)

    signature = inspect.signature(callback)
    vars(with_option)["__signature__"] = signature.replace(parameters=[*signature.parameters.values(), _OPTION])
    return cast(Callback, app_commands.describe(private="Only you see the reply")(with_option))


def is_private(interaction: discord.Interaction[Any]) -> bool:
    """Whether the member asked for a private reply, or has pressed something on one."""
    return bool(interaction.namespace.private or (interaction.message and interaction.message.flags.ephemeral))
