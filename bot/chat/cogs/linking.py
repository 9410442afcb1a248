"""/admin link and /admin unlink. All the state of the linking screen is in its menus and buttons."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import Any

import discord
from discord import SelectOption, app_commands

from bot.chat import suggestions
from bot.chat.components import MOST_OPTIONS, button, menu
from bot.chat.context import league_of, person_of
from bot.chat.extension import Extension
from bot.chat.member_search import MemberSearch
from bot.chat.options import Short, name_option
from bot.chat.replies import Interaction, Reply, answering
from bot.errors import UserError
from bot.render import linking as text
from bot.render import words
from bot.render.card import one_line
from bot.services import name_linking
from bot.services.app import Memo
from bot.services.members import Person
from bot.services.name_linking import Page
from storage.members import Alias

_SEARCH = Memo[MemberSearch]("member search")


@app_commands.command(description="Link imported names to members: all on one screen, or just the one given")
@app_commands.describe(member="Who that is")
@name_option("The name in the imported file")
async def link(interaction: Interaction, name: Short | None = None, member: discord.User | None = None) -> None:
    async with answering(interaction, private=True) as reply:
        app, admin = interaction.client.app, person_of(interaction.user)
        if name and member:
            linked = await name_linking.link(app, await league_of(interaction), admin, name, _human(member))
            await reply.send(text.linked(linked))
        elif name or member:
            raise UserError("Give both `name` and `member`, or neither to see all the names on one screen.")
        else:
            await show(interaction, reply)


@app_commands.command(description="Undo a link: the imported name gets its times back")
@app_commands.describe(name="The name in the imported file")
@app_commands.autocomplete(name=suggestions.linked_names)
async def unlink(interaction: Interaction, name: Short) -> None:
    async with answering(interaction, private=True) as reply:
        app, admin = interaction.client.app, person_of(interaction.user)
        await reply.send(text.unlinked(await name_linking.unlink(app, await league_of(interaction), admin, name)))


async def show(
    interaction: Interaction, reply: Reply, place: int = 0, notes: Sequence[str] = (), new: Collection[str] = ()
) -> None:
    """`place` is the index of the unlinked name to ask about. `new` has the names just linked, to offer for undoing."""
    app, league = interaction.client.app, await league_of(interaction)
    search = _SEARCH.get_or_make(app, league.id, MemberSearch)
    page = await name_linking.page(app, league, place, partial(search.like, interaction.guild))
    linked = sorted(await name_linking.linked_names(app.db, league), key=lambda alias: alias.name not in new)
    await reply.send(text.screen(page, notes), buttons=_controls(page, linked))


async def _go_to(interaction: Interaction, place: int) -> None:
    async with answering(interaction, update=True) as reply:
        await show(interaction, reply, place)


go_to = button("link-go", admin=True)(_go_to)
skip = button("link-go:skip", admin=True)(_go_to)  # two buttons in one message may not share an id


@menu("link-go", admin=True)
async def pick_name(interaction: Interaction, picked: list[str]) -> None:
    await _go_to(interaction, int(picked[0]))


@menu("link-person", admin=True)
async def link_person(interaction: Interaction, picked: list[discord.Member], place: int, name_id: int) -> None:
    async with answering(interaction, update=True) as reply:
        await _link(interaction, reply, place, {name_id: _human(picked[0])})


async def _link_suggested(interaction: Interaction, picked: list[str], place: int) -> None:
    async with answering(interaction, update=True) as reply:
        parts = (value.split(":", 2) for value in picked)
        people = {int(name_id): Person(int(user), name, name_is_current=False) for name_id, user, name in parts}
        await _link(interaction, reply, place, people)


link_some = menu("link-some", admin=True)(_link_suggested)


@button("link-all", discord.ButtonStyle.success, admin=True)
async def link_all(interaction: Interaction, place: int) -> None:
    """Accept the suggestions on the screen that was pressed, which may differ from those that would be made now."""
    await _link_suggested(interaction, [option.value for option in link_some.options_in(interaction.message)], place)


@menu("link-undo", admin=True)
async def undo(interaction: Interaction, picked: list[str], place: int) -> None:
    async with answering(interaction, update=True) as reply:
        app, league, note = interaction.client.app, await league_of(interaction), text.OUT_OF_DATE
        for alias in await name_linking.linked_names(app.db, league):
            if alias.id == int(picked[0]):
                note = text.unlinked(await name_linking.unlink(app, league, person_of(interaction.user), alias.name))
        await show(interaction, reply, place, [note])


async def _link(interaction: Interaction, reply: Reply, place: int, people: dict[int, Person]) -> None:
    league, admin = await league_of(interaction), person_of(interaction.user)
    done = await name_linking.link_many(interaction.client.app, league, admin, people)
    notes = text.linked_many(done) + [text.OUT_OF_DATE] * (len(done) < len(people))
    await show(interaction, reply, place, notes, {each.name for each in done})


def _human(user: discord.User | discord.Member) -> Person:
    if user.bot:
        raise UserError("That is a bot. Pick a person.")
    return person_of(user)


def _controls(page: Page, linked: Sequence[Alias]) -> list[discord.ui.Item[Any]]:
    """Discord allows five rows: a menu takes one, and the buttons share the last."""
    menus: list[discord.ui.Item[Any]] = []
    buttons = []
    if page.names:
        asked = page.asked.member
        menus.append(link_person.of_people(f"Who is {_label(asked.name)}?", page.place, asked.id))
    if page.suggestions:
        suggested = [
            SelectOption(
                label=f"{_label(name.member.name)} → {_label(person.name)}",
                description=text.REASONS[name.likeness],
                value=f"{name.member.id}:{person.discord_id}:{person.name[: words.NAME_LIMIT]}",
            )
            for name, person in page.suggestions
        ]
        some = link_some("Accept only some suggestions", suggested, page.start)
        some.max_values = len(suggested)
        menus.append(some)
        label = f"Accept {words.count(len(suggested), 'suggestion')}"
        buttons.append(link_all(label, page.start))
    if len(page.names) > 1:
        places = enumerate(page.names, page.start)
        names = [SelectOption(label=_label(name.member.name), value=str(place)) for place, name in places]
        menus.append(pick_name("Go to another name", names))
    if page.total > 1:
        buttons.append(skip("Skip", page.place + 1))
    if page.total > len(page.names):
        buttons.append(go_to("More names", page.start + len(page.names)))
    if linked:
        aliases = [SelectOption(label=_label(alias.name), value=str(alias.id)) for alias in linked[:MOST_OPTIONS]]
        menus.append(undo("Undo a link", aliases, page.place))
    return [*menus, *buttons]


def _label(name: str) -> str:
    return one_line(name, words.NAME_LIMIT) or "?"


EXTENSION = Extension(
    admin_commands=[link, unlink], components=[go_to, skip, pick_name, link_person, link_some, link_all, undo]
)
