"""The screen on which an admin links imported names to members. All its state is in its menus and buttons."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import Any

import discord
from discord import SelectOption

from bot.chat.base import BaseBot
from bot.chat.buttons import ActionButton
from bot.chat.context import admin_of, league_of, person_of
from bot.chat.member_search import MemberSearch
from bot.chat.menus import MOST_OPTIONS, ActionMenu, options_in
from bot.chat.replies import Interaction, Reply, answering
from bot.errors import UserError
from bot.render import admin as admin_text
from bot.render import linking as text
from bot.render import words
from bot.render.card import one_line
from bot.services import linking, members
from bot.services.linking import Page
from bot.services.members import Person
from storage.members import Alias


def link_button() -> ActionButton:
    return ActionButton.of("Link names", "link-go", 0, style=discord.ButtonStyle.primary)


class LinkScreen:
    """The screen's handlers. Each one's first argument is the index of the unlinked name to ask about next."""

    def __init__(self, bot: BaseBot) -> None:
        self._app, self._search = bot.app, MemberSearch()
        bot.actions |= {
            "link-go": self.go_to,
            "link-person": self.link_person,
            "link-some": self.link_suggested,
            "link-all": self.link_all,
            "link-undo": self.undo,
        }

    async def show(
        self,
        interaction: Interaction,
        reply: Reply,
        place: int = 0,
        notes: Sequence[str] = (),
        new: Collection[str] = (),
    ) -> None:
        """`new` has the names just linked, which are the first offered for undoing."""
        league = await league_of(interaction)
        page = await linking.page(self._app, league, place, partial(self._search.like, interaction.guild))
        linked = sorted(await members.linked_names(self._app.db, league), key=lambda alias: alias.name not in new)
        await reply.send(text.screen(page, notes), buttons=_controls(page, linked))

    async def go_to(self, interaction: Interaction, *arguments: str) -> None:
        """Show another name. Its index is the last argument, whether that comes from a button or from a menu."""
        async with answering(interaction, update=True) as reply:
            admin_of(interaction)
            await self.show(interaction, reply, int(arguments[-1]))

    async def link_person(
        self, interaction: Interaction, place: str, name_id: str, user: discord.User | discord.Member
    ) -> None:
        async with answering(interaction, update=True) as reply:
            await self._link(interaction, reply, int(place), {int(name_id): human(user)})

    async def link_all(self, interaction: Interaction, place: str) -> None:
        """Accept the suggestions on the screen that was pressed, which may differ from those that would be made now."""
        shown = options_in(interaction.message, "link-some")
        await self.link_suggested(interaction, place, *(option.value for option in shown))

    async def link_suggested(self, interaction: Interaction, place: str, *picked: str) -> None:
        async with answering(interaction, update=True) as reply:
            parts = (value.split(":", 2) for value in picked)
            people = {int(name_id): Person(int(user), name, name_is_current=False) for name_id, user, name in parts}
            await self._link(interaction, reply, int(place), people)

    async def undo(self, interaction: Interaction, place: str, alias_id: str) -> None:
        async with answering(interaction, update=True) as reply:
            admin, league = admin_of(interaction), await league_of(interaction)
            note = text.OUT_OF_DATE
            for alias in await members.linked_names(self._app.db, league):
                if alias.id == int(alias_id):
                    note = admin_text.unlinked(await members.unlink(self._app, league, admin, alias.name))
            await self.show(interaction, reply, int(place), [note])

    async def _link(self, interaction: Interaction, reply: Reply, place: int, people: dict[int, Person]) -> None:
        admin, league = admin_of(interaction), await league_of(interaction)
        done = await members.link_many(self._app, league, admin, people)
        notes = text.linked(done) + [text.OUT_OF_DATE] * (len(done) < len(people))
        await self.show(interaction, reply, place, notes, {each.name for each in done})


def human(user: discord.User | discord.Member) -> Person:
    if user.bot:
        raise UserError("That is a bot. Pick a person.")
    return person_of(user)


def _controls(page: Page, linked: Sequence[Alias]) -> list[discord.ui.Item[Any]]:
    """Discord allows five rows: a menu takes one, and the buttons share the last."""
    menus, buttons = [], []
    if page.names:
        asked = page.asked.member
        menus.append(ActionMenu.of_people(f"Who is {_label(asked.name)}?", "link-person", page.place, asked.id))
    if page.suggestions:
        suggested = [
            SelectOption(
                label=f"{_label(name.member.name)} → {_label(person.name)}",
                description=text.REASONS[name.likeness],
                value=f"{name.member.id}:{person.discord_id}:{person.name[: words.NAME_LIMIT]}",
            )
            for name, person in page.suggestions
        ]
        menus.append(ActionMenu.of("Accept only some suggestions", suggested, "link-some", page.start, many=True))
        label = f"Accept {words.count(len(suggested), 'suggestion')}"
        buttons.append(ActionButton.of(label, "link-all", page.start, style=discord.ButtonStyle.success))
    if len(page.names) > 1:
        places = enumerate(page.names, page.start)
        names = [SelectOption(label=_label(name.member.name), value=str(place)) for place, name in places]
        menus.append(ActionMenu.of("Go to another name", names, "link-go"))
    if page.total > 1:
        buttons.append(ActionButton.of("Skip", "link-go", "skip", page.place + 1))
    if page.total > len(page.names):
        buttons.append(ActionButton.of("More names", "link-go", page.start + len(page.names)))
    if linked:
        aliases = [SelectOption(label=_label(alias.name), value=str(alias.id)) for alias in linked[:MOST_OPTIONS]]
        menus.append(ActionMenu.of("Undo a link", aliases, "link-undo", page.place))
    return [*menus, *buttons]


def _label(name: str) -> str:
    return one_line(name, words.NAME_LIMIT) or "?"
