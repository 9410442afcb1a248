"""/play, which gives a member a private board, or a private link to the page if the bot serves one.

Each of a board's buttons and forms carries its puzzle's key, and acts on the solve of whoever used it. So a board
needs nothing in memory, and any copy of it works after a restart, on a second device, or after its token has expired.
"""

import asyncio
from collections.abc import Sequence
from datetime import date
from typing import Any

import discord
from discord import ButtonStyle, SelectOption, app_commands

from bot.chat.components import MOST_OPTIONS, Component, button, form, menu
from bot.chat.context import league_of, person_of, server_of
from bot.chat.options import LEVELS, Short
from bot.chat.replies import DISCORD_ERRORS, Interaction, Reply, answering, refuse
from bot.chat.retries import with_retries
from bot.chat.uploads import Upload
from bot.features.own_mini import board_view as view
from bot.features.own_mini import choosing, forms, review, service, solving
from bot.features.own_mini.choosing import Closed, Unfinished
from bot.features.own_mini.forms import Forms, Page
from bot.features.own_mini.rules import Action, Move
from bot.features.own_mini.sheets import Sheet, Stage, Way
from bot.features.own_mini.web import tokens
from bot.render.card import one_line
from bot.rules.calendar import open_puzzle
from bot.services import EXPLAINED_ERRORS
from bot.services.app import App
from bot.services.members import Person
from models.api.clues import Level
from models.api.crossword import Direction, Entry
from storage.leagues import League
from storage.puzzles import Kind, PuzzleKey

Item = discord.ui.Item[Any]


# ---- Opening a puzzle ----


@app_commands.command(description="Solve this league's own Mini of the day. Your clock starts with the clues")
@app_commands.describe(
    date="An earlier puzzle, such as yesterday or March 7. It counts for nothing",
    practice="A fresh puzzle, which counts for nothing",
    level="How hard the practice puzzle is",
)
@app_commands.choices(level=LEVELS)
async def play(
    interaction: Interaction, date: Short | None = None, practice: bool = False, level: str | None = None
) -> None:
    async with answering(interaction, private=True, heavy=practice or bool(level)) as reply:
        chosen = await choosing.for_command(*await _asker(interaction), date, practice, Level(level) if level else None)
        await _offer(interaction, reply, chosen)


@button("play", ButtonStyle.success)
async def play_button(interaction: Interaction, day: date | None = None) -> None:
    """One with no date is for the day on which it was posted."""
    async with answering(interaction, private=True) as reply:
        app, league, person = await _asker(interaction)
        day = day or open_puzzle((interaction.message or interaction).created_at, service.game_of(league))
        await _offer(interaction, reply, await choosing.for_button(app, league, person, day))


@button("play-earlier")
async def play_earlier(interaction: Interaction, day: date) -> None:
    async with answering(interaction, private=True) as reply:
        await _offer(interaction, reply, await choosing.for_replay(*await _asker(interaction), day))


@button("play-practice")
async def play_practice(interaction: Interaction, level: Level | None) -> None:
    async with answering(interaction, private=True, heavy=True) as reply:
        await _offer(interaction, reply, await choosing.for_practice(*await _asker(interaction), level))


@button("play-challenge", ButtonStyle.success)
async def play_challenge(interaction: Interaction, number: int) -> None:
    async with answering(interaction, private=True) as reply:
        await _offer(interaction, reply, await choosing.for_challenge(*await _asker(interaction), number))


async def _offer(interaction: Interaction, reply: Reply, chosen: Sheet | Unfinished | Closed) -> None:
    match chosen:
        case Unfinished(sheet, today):
            choices = [play_button("Finish it", sheet.day), play_button("Play today's", today)]
            await reply.send(view.overtime(sheet), buttons=choices)
        case Closed(day, today):
            choices = [play_button("Play today's", today), play_earlier("Play it for fun", day)]
            await reply.send(view.old_button(day), buttons=choices)
        case Sheet(is_over=True):
            await _show(interaction, reply, chosen)
        case Sheet(way=Way.BROWSER):
            await reply.send(view.invitation(chosen, tokens.link_for(*await _asker(interaction), chosen)))
        case Sheet(stage=Stage.WAITING):
            await _start(interaction, reply, chosen)
        case _:  # with no move, so that it shows if it has been interrupted
            sheet = await _forms(interaction).move(chosen)
            await _show(interaction, reply, sheet, forms.next_page(sheet))


async def _start(interaction: Interaction, reply: Reply, waiting: Sheet) -> None:
    """The clock is reset only if Discord refuses the board outright. After any other failure it may have come."""
    await reply.defer()  # first, so that the clock starts as near as can be to the clues' arrival
    sheet = await _forms(interaction).start(waiting)
    try:
        await _show(interaction, reply, sheet)
    except DISCORD_ERRORS as error:
        if isinstance(error, discord.HTTPException) and error.status < 500:
            await solving.take_back_start(interaction.client.app, sheet.id)
            raise

        async def show_again() -> Sheet:
            return await _show(interaction, reply, await solving.look(interaction.client.app, sheet.id))

        shown = None
        try:
            shown = await with_retries(show_again)
        finally:
            if shown is None:
                _forms(interaction).note_failure(sheet)


# ---- Solving ----


@button("play-board")
async def turn_to(interaction: Interaction, key: PuzzleKey, page: int = 0) -> None:
    await _turn_to(interaction, key, page)


@menu("play-page")
async def page_menu(interaction: Interaction, picked: list[str], key: PuzzleKey) -> None:
    await _turn_to(interaction, key, int(picked[0]))


async def _turn_to(interaction: Interaction, key: PuzzleKey, page: int) -> None:
    async with answering(interaction, update=True) as reply:
        await _show(interaction, reply, await _sheet(interaction, key), page)


@button("play-notes")
async def show_notes(interaction: Interaction, key: PuzzleKey) -> None:
    """In a message of their own, since the board's has room only for the clues."""
    async with answering(interaction, private=True) as reply:
        await reply.send(view.notes_of(await _sheet(interaction, key)))


@button("play-form", ButtonStyle.primary)
async def open_answers(interaction: Interaction, key: PuzzleKey, direction: Direction, part: int = 0) -> None:
    try:
        sheet = await _sheet(interaction, key)
    except EXPLAINED_ERRORS as error:
        await refuse(interaction, str(error))
    else:
        if sheet.stage is Stage.SOLVING:
            page = _page(sheet, direction, part)
            fields = [_field(sheet, entry) for entry in page.entries.values()]
            await answers_form.open(interaction, view.page_name(sheet, page), fields, key, direction, part)
        else:
            async with answering(interaction, update=True) as reply:
                await _show(interaction, reply, sheet)


@form("play-answers")
async def answers_form(
    interaction: Interaction, answers: list[str], key: PuzzleKey, direction: Direction, part: int = 0
) -> None:
    async with answering(interaction, update=True) as reply:
        sheet = await _sheet(interaction, key)
        page = _page(sheet, direction, part)
        sheet, faults = await _forms(interaction).answer(sheet, page, answers)
        notes = [view.misfit(entry, fault) for entry, fault in faults]
        await _show(interaction, reply, sheet, page.number if faults else forms.next_page(sheet, page.number), notes)


@button("play-ask")
async def ask_first(interaction: Interaction, key: PuzzleKey, what: Action, page: int = 0) -> None:
    """Confirm Check, Reveal, Pause or Give up. Each forfeits a race, so a slip must not trigger it."""
    async with answering(interaction, update=True) as reply:
        sheet = await _sheet(interaction, key)
        if what is Action.CHECK:
            choices = [check("Yes, check", key, page)]
        elif what is Action.REVEAL:
            choices = [reveal(entry.name, key, at, page) for at, entry in view.entries_in_view(sheet, page).items()]
        elif what is Action.PAUSE:
            choices = [pause("Yes, pause", key)]
        else:
            choices = [give_up("Yes, give up", key)]
        for choice in choices:
            choice.style = ButtonStyle.danger
        buttons = [*choices, turn_to("Back", key, page)]
        await _show(interaction, reply, sheet, page, [view.question(sheet, what)], buttons)


@button("play-check")
async def check(interaction: Interaction, key: PuzzleKey, page: int = 0) -> None:
    async with answering(interaction, update=True) as reply:
        sheet = await _forms(interaction).move(await _sheet(interaction, key), Move(Action.CHECK))
        await _show(interaction, reply, sheet, page, [view.checked_note(sheet)])


@button("play-reveal")
async def reveal(interaction: Interaction, key: PuzzleKey, place: int, page: int = 0) -> None:
    async with answering(interaction, update=True) as reply:
        await _show(interaction, reply, await _forms(interaction).reveal(await _sheet(interaction, key), place), page)


@button("play-give-up")
async def give_up(interaction: Interaction, key: PuzzleKey) -> None:
    await _press(interaction, key, Action.GIVE_UP)


@button("play-pause")
async def pause(interaction: Interaction, key: PuzzleKey) -> None:
    await _press(interaction, key, Action.PAUSE)


@button("play-resume", ButtonStyle.success)
async def resume(interaction: Interaction, key: PuzzleKey) -> None:
    await _press(interaction, key, Action.RESUME)


async def _press(interaction: Interaction, key: PuzzleKey, action: Action) -> None:
    async with answering(interaction, update=True) as reply:
        sheet = await _forms(interaction).move(await _sheet(interaction, key), Move(action))
        await _show(interaction, reply, sheet, forms.next_page(sheet))


# ---- After the solve ----


@button("play-share", ButtonStyle.primary)
async def share(interaction: Interaction, key: PuzzleKey) -> None:
    """The board is private, and a follow-up is the one reply to it that the channel sees."""
    async with answering(interaction, update=True) as reply:
        text = view.shared(await _sheet(interaction, key), interaction.user.display_name)
        await reply.defer()
        await interaction.followup.send(text)


@button("play-review")
async def show_review(interaction: Interaction, key: PuzzleKey) -> None:
    async with answering(interaction, update=True) as reply:
        await _show_review(interaction, reply, await _sheet(interaction, key))


@menu("play-flag")
async def flag_menu(interaction: Interaction, picked: list[str], key: PuzzleKey) -> None:
    async with answering(interaction, update=True) as reply:
        sheet = await _sheet(interaction, key)
        await review.set_flag(interaction.client.app, sheet.id, int(picked[0]))
        await _show_review(interaction, reply, sheet)


async def _show_review(interaction: Interaction, reply: Reply, sheet: Sheet) -> None:
    reviewed = await review.of_solve(interaction.client.app, sheet.id)
    options = [
        SelectOption(label=view.flag_choice(each), description=one_line(each.entry.clue, 100), value=str(each.place))
        for each in sorted(reviewed.entries[:MOST_OPTIONS], key=lambda each: each.place)
    ]
    flagging = [flag_menu("Flag a clue", options, sheet.key)] if reviewed.can_flag and options else []
    await reply.show(view.time_spent(sheet, reviewed), buttons=[*flagging, turn_to("Back", sheet.key)])


# ---- Showing a board ----


async def _asker(interaction: Interaction) -> tuple[App, League, Person]:
    return interaction.client.app, await league_of(interaction), person_of(interaction.user)


def _forms(interaction: Interaction) -> Forms:
    return Forms(interaction.client.app, interaction.client.shard_of(server_of(interaction)))


async def _sheet(interaction: Interaction, key: PuzzleKey) -> Sheet:
    return await _forms(interaction).sheet(await league_of(interaction), person_of(interaction.user), key)


def _page(sheet: Sheet, direction: Direction, part: int) -> Page:
    return [page for page in forms.pages_of(sheet.crossword) if page.direction is direction][part]


async def _show(
    interaction: Interaction,
    reply: Reply,
    sheet: Sheet,
    page: int = 0,
    notes: Sequence[str] = (),
    buttons: Sequence[Item] = (),
) -> Sheet:
    """A request that is slow or is retried may land on top of a newer board, so the solve is read again after it."""
    app, files = interaction.client.app, []
    if sheet.stage is not Stage.SOLVING:
        notes, buttons = (), ()
    if view.is_in_view(sheet):
        png, spoken = await asyncio.to_thread(view.picture, sheet)
        files.append(Upload(png, "grid.png", description=spoken))
    text = view.result(sheet, await review.of_solve(app, sheet.id)) if sheet.is_over else view.board(sheet, page, notes)
    await reply.show(text, buttons=buttons or _buttons(sheet, page), files=files, small_files=True)
    latest = sheet if sheet.is_over else await solving.look(app, sheet.id)
    if (latest.stage, latest.fill) == (sheet.stage, sheet.fill):
        return sheet
    return await _show(interaction, reply, latest, page)


def _buttons(sheet: Sheet, page: int) -> list[Item]:
    key = sheet.key
    if sheet.stage is Stage.PAUSED:
        return [resume("Resume", key)]
    if sheet.stage is not Stage.SOLVING:
        offered = [
            (share("Share", key), sheet.stage is Stage.SOLVED),
            (show_review("Clues and times", key), bool(sheet.crossword.entries)),
            (play_practice("Another", sheet.crossword.level), sheet.kind is Kind.PRACTICE),
        ]
        return [item for item, is_offered in offered if is_offered]
    controls = [
        ask_first("Pause", key, Action.PAUSE) if sheet.has_cost(Action.PAUSE) else pause("Pause", key),
        ask_first("Check", key, Action.CHECK, page) if sheet.has_cost(Action.CHECK) else check("Check", key, page),
        ask_first("Reveal", key, Action.REVEAL, page),
        ask_first("Give up", key, Action.GIVE_UP, page),
        *([show_notes("Notes", key)] if sheet.crossword.notes else []),
    ]
    for control in controls:
        control.row = 3  # below the forms' buttons, which a thumb is aiming for
    return [*_page_buttons(sheet, page), *controls]


def _page_buttons(sheet: Sheet, shown: int) -> list[Item]:
    pages = forms.pages_of(sheet.crossword)

    def opener(page: Page) -> Item:
        part = sum(each.direction is page.direction for each in pages[: page.number])
        return open_answers(view.page_name(sheet, page), sheet.key, page.direction, part)

    if view.shows_every_clue(sheet):
        return [*map(opener, pages)]
    options = [
        SelectOption(label=view.page_name(sheet, page), description=view.progress(sheet, page), value=str(page.number))
        for page in pages
    ]
    onward = turn_to("Next clues", sheet.key, forms.next_page(sheet, shown))
    return [opener(pages[shown]), onward, page_menu("Go to other clues", options, sheet.key)]


def _field(sheet: Sheet, entry: Entry) -> discord.ui.Label[discord.ui.Modal]:
    """A form's field for one answer. It starts blank, which changes nothing, so an old form cannot undo new letters."""
    letters = view.pattern(sheet.fill, entry)
    return discord.ui.Label(
        text=view.field_label(sheet.fill, entry),
        description=one_line(entry.clue, 100) or None,
        component=discord.ui.TextInput(required=False, placeholder=letters, max_length=20 + len(letters)),
    )


COMPONENTS: list[Component[...]] = [
    *(play_button, play_earlier, play_practice, play_challenge),
    *(turn_to, page_menu, show_notes, open_answers, answers_form, ask_first, check, reveal, give_up, pause, resume),
    *(share, show_review, flag_menu),
]
