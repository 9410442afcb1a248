"""Buttons, menus and forms that carry their state in their ids, and so keep working after a restart.

Each is declared by decorating the function that answers it. That function's parameters are its state:

    @button("reveal")
    async def reveal(interaction: Interaction, quiz_id: int) -> None: ...

    await reply.send(card, buttons=[reveal("Reveal a letter", quiz.id)])

Posted messages keep their ids for good, so a name never changes, and a new parameter comes last and has a default.
"""

import inspect
import logging
import re
import secrets
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, ClassVar, Concatenate, Generic, ParamSpec, Self, cast

import discord
from discord import ButtonStyle, ui
from pydantic import TypeAdapter, ValidationError

from bot.chat.context import NOT_ADMIN, is_admin
from bot.chat.replies import DISCORD_ERRORS, OUT_OF_DATE, Interaction, RefusedError, describe, refuse

log = logging.getLogger(__name__)
State = ParamSpec("State")
Handler = Callable[Concatenate[Interaction, State], Awaitable[None]]
InputHandler = Callable[Concatenate[Interaction, list[Any], State], Awaitable[None]]
MOST_OPTIONS = MOST_BUTTONS = 25  # in a menu and in a message; Discord's limits


class Component(Generic[State]):
    PREFIX: ClassVar[str]
    TAKES_INPUT: ClassVar[bool] = True  # the handler gets what was picked or typed, ahead of its state

    def __init__(self, name: str, handler: Callable[..., Awaitable[None]], *, admin: bool) -> None:
        self.name, self._handler, self._admin = name, handler, admin
        self._parameters = list(inspect.signature(handler).parameters.values())[1 + self.TAKES_INPUT :]
        fewest = sum(each.default is each.empty for each in self._parameters)
        self.template = re.compile(rf"{self.PREFIX}:{name}(?:~\w+)?((?::[^:]*){{{fewest},{len(self._parameters)}}})")

    def custom_id(self, state: Sequence[object], suffix: str = "") -> str:
        return ":".join([self.PREFIX, self.name + suffix, *map(_as_text, state)])

    async def answer(self, interaction: Interaction, match: re.Match[str], given: list[Any]) -> None:
        """Anyone who sees a component can use it, so a handler checks whose it is."""
        if self._admin and not is_admin(interaction):
            await refuse(interaction, NOT_ADMIN)
            return
        try:
            state = self.state_in(match)
        except ValidationError:
            await refuse(interaction, OUT_OF_DATE)
            return
        with suppress(RefusedError):
            await self._handler(interaction, *[given] * self.TAKES_INPUT, *state)

    def state_in(self, match: re.Match[str]) -> list[Any]:
        texts = match[1].split(":")[1:]
        return [parser.validate_python(text or None) for parser, text in zip(self._parsers, texts, strict=False)]

    @cached_property
    def _parsers(self) -> list[TypeAdapter[Any]]:
        return [TypeAdapter(each.annotation) for each in self._parameters]

    @cached_property
    def item_class(self) -> type[ui.DynamicItem[Any]]:
        """The class by which discord.py routes a press or a pick to this component."""
        component = self

        class Item(ui.DynamicItem[Any], template=self.template):
            @classmethod
            async def from_custom_id(
                cls, _: discord.Interaction[Any], item: ui.Item[Any], __: re.Match[str], /
            ) -> Self:
                return cls(item)

            async def callback(self, interaction: discord.Interaction[Any]) -> None:
                match = cast(re.Match[str], self.template.fullmatch(self.custom_id))
                await component.answer(interaction, match, getattr(self.item, "values", []))

        return Item


def _as_text(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:.6g}"  # an id holds only 100 characters
    return str(value)


class Button(Component[State]):
    PREFIX, TAKES_INPUT = "do", False

    def __init__(self, name: str, handler: Handler[State], style: ButtonStyle, *, admin: bool) -> None:
        super().__init__(name, handler, admin=admin)
        self._style = style

    def __call__(self, label: str, /, *state: State.args, **_: State.kwargs) -> ui.Button[ui.View]:
        return ui.Button(label=label, custom_id=self.custom_id(state), style=self._style)


class Menu(Component[State]):
    PREFIX = "pick"

    def __call__(
        self, prompt: str, options: Sequence[discord.SelectOption], /, *state: State.args, **_: State.kwargs
    ) -> ui.Select[ui.View]:
        return ui.Select(custom_id=self.custom_id(state), placeholder=prompt, options=[*options])

    def of_people(self, prompt: str, /, *state: State.args, **_: State.kwargs) -> ui.UserSelect[ui.View]:
        """Discord fills this one with the server's members, and lets the user search them."""
        return ui.UserSelect(custom_id=self.custom_id(state), placeholder=prompt)

    def options_in(self, message: discord.Message | None) -> list[discord.SelectOption]:
        """What this menu offers in a message that was posted."""
        rows = [row for row in (message.components if message else []) if isinstance(row, discord.ActionRow)]
        menus = [part for row in rows for part in row.children if isinstance(part, discord.SelectMenu)]
        return [option for menu in menus if self.template.fullmatch(menu.custom_id) for option in menu.options]


class Form(Component[State]):
    """What Discord calls a modal. discord.py remembers those only in memory, so the client hands submits here."""

    PREFIX = "form"

    async def open(
        self,
        interaction: Interaction,
        title: str,
        fields: Sequence[ui.Item[Any]],
        /,
        *state: State.args,
        **_: State.kwargs,
    ) -> None:
        """This must be the interaction's first response."""
        # A phone may show again the first form that it had under an id, with its old text, so each id is new.
        modal = ui.Modal(title=title, custom_id=self.custom_id(state, f"~{secrets.token_hex(4)}"))
        for field in fields:
            modal.add_item(field)
        modal.stop()
        try:
            await interaction.response.send_modal(modal)
        except DISCORD_ERRORS as error:  # Discord itself tells the member that their press failed
            log.warning("Discord did not take a form (%s)", describe(error))

    async def answer_if_submitted(self, interaction: Interaction) -> None:
        data = cast(dict[str, Any], interaction.data)
        if match := self.template.fullmatch(data["custom_id"]):
            typed = [label["component"]["value"] for label in data["components"] if "component" in label]
            await self.answer(interaction, match, typed)


def button(
    name: str, style: ButtonStyle = ButtonStyle.secondary, *, admin: bool = False
) -> Callable[[Handler[State]], Button[State]]:
    return lambda handler: Button(name, handler, style, admin=admin)


def menu(name: str, *, admin: bool = False) -> Callable[[InputHandler[State]], Menu[State]]:
    return lambda handler: Menu(name, handler, admin=admin)


def form(name: str) -> Callable[[InputHandler[State]], Form[State]]:
    return lambda handler: Form(name, handler, admin=False)
