"""/play, which gives a member a private board, or a private link to the page if the bot serves one.

Each of a board's buttons and forms carries its puzzle's date, and acts on the solve of whoever used it. So a board
needs nothing in memory, and any copy of it works after a restart, on a second device, or after its token has expired.
"""

import asyncio
import io
from collections.abc import Sequence
from datetime import date, datetime

import discord
from discord import ButtonStyle, app_commands

from bot.chat.components import Component, button, form
from bot.chat.context import league_of, person_of, server_of
from bot.chat.replies import DISCORD_ERRORS, Interaction, Reply, answering, refuse
from bot.chat.retries import with_retries
from bot.errors import UserError
from bot.features.own_mini import service, solving, view
from bot.features.own_mini.fills import read_answer
from bot.features.own_mini.presence import presence_of
from bot.features.own_mini.rules import FEW_SECONDS, Action, Arrival, Move, typing
from bot.features.own_mini.sheets import Sheet, Stage, Way
from bot.features.own_mini.web import tokens
from bot.render.card import one_line
from bot.rules.calendar import open_puzzle
from bot.services import EXPLAINED_ERRORS
from models.api.crossword import Direction, Entry
from storage.errors import StorageError
from storage.leagues import League
from storage.times import Mark

Item = discord.ui.Button[discord.ui.View]
_PAGE_IS_OFF = "Today's puzzle is being played in a browser, and the bot's page has been switched off. Try tomorrow's."


@app_commands.command(description="Solve this league's own Mini of the day. Your clock starts with the clues")
async def play(interaction: Interaction) -> None:
    async with answering(interaction, private=True) as reply:
        league = await league_of(interaction)
        if sheet := await solving.in_overtime(interaction.client.app, league, person_of(interaction.user)):
            choices = [play_button("Finish it", sheet.day), _today(interaction, league)]
            await reply.send(view.overtime(sheet), buttons=choices)
        else:
            await _open(interaction, reply, league)


@button("play", ButtonStyle.success)
async def play_button(interaction: Interaction, day: date | None = None) -> None:
    """An old button must not start today's clock. One with no date is for the day on which it was posted."""
    async with answering(interaction, private=True) as reply:
        league = await league_of(interaction)
        game, posted_at = service.game_of(league), (interaction.message or interaction).created_at
        meant = day or open_puzzle(posted_at, game)
        unfinished = await solving.in_overtime(interaction.client.app, league, person_of(interaction.user))
        if meant >= interaction.client.app.today_in(game):
            await _open(interaction, reply, league)
        elif unfinished and unfinished.day == meant:
            await _open(interaction, reply, league, unfinished)
        else:
            await reply.send(view.old_button(meant), buttons=[_today(interaction, league)])


def _today(interaction: Interaction, league: League) -> Item:
    return play_button("Play today's", interaction.client.app.today_in(service.game_of(league)))


async def _open(interaction: Interaction, reply: Reply, league: League, sheet: Sheet | None = None) -> None:
    """Show a solve, by default that of the open puzzle."""
    person, page = person_of(interaction.user), interaction.client.app.settings.fiveby_public_url
    sheet = sheet or await solving.join(interaction.client.app, league, person, Way.BROWSER if page else Way.DISCORD)
    if sheet.way is Way.DISCORD and sheet.stage is Stage.WAITING:
        await _start(interaction, reply, sheet)
    elif sheet.way is Way.DISCORD:
        await _show(reply, await _move(interaction, sheet))  # so that it shows if it has been interrupted
    elif sheet.solution:
        await _show(reply, sheet)
    elif page:
        await reply.send(
            view.invitation(sheet, tokens.link_for(interaction.client.app, league, person, sheet.day, page))
        )
    else:
        raise UserError(_PAGE_IS_OFF)


async def _start(interaction: Interaction, reply: Reply, waiting: Sheet) -> None:
    """The clock is reset only if Discord refuses the board outright. After any other failure it may have come."""
    await reply.defer()  # first, so that the clock starts as near as can be to the clues' arrival
    _present_since(interaction, waiting)
    sheet = await solving.start(interaction.client.app, waiting.id)
    try:
        await _show(reply, sheet)
    except DISCORD_ERRORS as error:
        if isinstance(error, discord.HTTPException) and error.status < 500:
            await solving.take_back_start(interaction.client.app, sheet.id)
            raise
        shown = False
        try:
            shown = bool(await with_retries(lambda: _show(reply, sheet)))
        finally:
            if not shown:
                presence_of(interaction.client.app).note_failure(sheet.id)


@button("play-board")
async def back(interaction: Interaction, day: date) -> None:
    async with answering(interaction, update=True) as reply:
        await _show(reply, await _sheet(interaction, day))


@button("play-form", ButtonStyle.primary)
async def open_answers(interaction: Interaction, day: date, direction: Direction) -> None:
    try:
        sheet = await _sheet(interaction, day)
    except EXPLAINED_ERRORS as error:
        await refuse(interaction, str(error))
    else:
        if sheet.stage is Stage.SOLVING:
            fields = [_field(sheet, entry) for entry in sheet.crossword.going(direction)]
            await answers_form.open(interaction, direction.title(), fields, day, direction)
        else:
            async with answering(interaction, update=True) as reply:
                await _show(reply, sheet)


@form("play-answers")
async def answers_form(interaction: Interaction, answers: list[str], day: date, direction: Direction) -> None:
    """An answer that does not fit is left out with a note, so that the others need not be typed again."""
    async with answering(interaction, update=True) as reply:
        sheet, letters, notes = await _sheet(interaction, day), dict[int, str](), []
        for entry, answer in zip(sheet.crossword.going(direction), answers, strict=True):
            try:
                letters |= read_answer(answer, entry.squares)
            except UserError as error:
                notes.append(f"⚠️ {entry.name} {error}, so it was left as it was.")
        await _show(reply, await _move(interaction, sheet, *typing(letters.items())), notes)


@button("play-ask")
async def ask_first(interaction: Interaction, day: date, what: str) -> None:
    """Confirm Check, Reveal, Pause or Give up. Each forfeits the day's win, so a slip must not trigger it."""
    async with answering(interaction, update=True) as reply:
        sheet = await _sheet(interaction, day)
        if what == "check":
            note, choices = view.CHECK_WARNING, [check("Yes, check", day)]
        elif what == "reveal":
            note = view.REVEAL_QUESTION if sheet.helped else view.REVEAL_WARNING
            choices = [reveal(entry.name, day, at) for at, entry in enumerate(sheet.crossword.entries)]
        elif what == "pause":
            note, choices = view.PAUSE_WARNING, [pause("Yes, pause", day)]
        else:
            note, choices = view.GIVE_UP_WARNING, [give_up("Yes, give up", day)]
        for choice in choices:
            choice.style = ButtonStyle.danger
        await _show(reply, sheet, [note], [*choices, back("Back", day)])


@button("play-check")
async def check(interaction: Interaction, day: date) -> None:
    async with answering(interaction, update=True) as reply:
        sheet = await _move(interaction, await _sheet(interaction, day), Move(Action.CHECK))
        await _show(reply, sheet, [view.checked_note(sheet)])


@button("play-reveal")
async def reveal(interaction: Interaction, day: date, entry: int) -> None:
    async with answering(interaction, update=True) as reply:
        sheet = await _sheet(interaction, day)
        move = Move(Action.REVEAL, sheet.crossword.entries[entry].squares)
        await _show(reply, await _move(interaction, sheet, move))


@button("play-give-up")
async def give_up(interaction: Interaction, day: date) -> None:
    await _press(interaction, day, Action.GIVE_UP)


@button("play-pause")
async def pause(interaction: Interaction, day: date) -> None:
    await _press(interaction, day, Action.PAUSE)


@button("play-resume", ButtonStyle.success)
async def resume(interaction: Interaction, day: date) -> None:
    await _press(interaction, day, Action.RESUME)


async def _press(interaction: Interaction, day: date, action: Action) -> None:
    async with answering(interaction, update=True) as reply:
        await _show(reply, await _move(interaction, await _sheet(interaction, day), Move(action)))


async def _sheet(interaction: Interaction, day: date) -> Sheet:
    """The user's solve. Whoever presses a board's button has seen the clues, so one still waiting is started."""
    league, person = await league_of(interaction), person_of(interaction.user)
    sheet = await solving.find(interaction.client.app, league, person, day)
    if sheet.way is not Way.DISCORD:
        raise UserError("This puzzle is played in a browser. `/play` gives you the link.")
    return (
        await solving.start(interaction.client.app, sheet.id, Mark.INTERRUPTED)
        if sheet.stage is Stage.WAITING
        else sheet
    )


async def _move(interaction: Interaction, sheet: Sheet, *moves: Move) -> Sheet:
    """A member who is kept waiting by the database has been without the bot, as much as if it were down."""
    present_since = _present_since(interaction, sheet)
    arrival = Arrival(interaction.client.app.clock(), present_since=present_since)
    try:
        sheet = await solving.play(interaction.client.app, sheet.id, moves, arrival)
    except StorageError:
        presence_of(interaction.client.app).note_failure(sheet.id)
        raise
    if (interaction.client.app.clock() - arrival.at).total_seconds() > FEW_SECONDS:
        presence_of(interaction.client.app).note_failure(sheet.id)
    return sheet


def _present_since(interaction: Interaction, sheet: Sheet) -> datetime:
    return presence_of(interaction.client.app).since(interaction.client.shard_of(server_of(interaction)), sheet.id)


async def _show(reply: Reply, sheet: Sheet, notes: Sequence[str] = (), buttons: Sequence[Item] = ()) -> Sheet:
    if sheet.stage is not Stage.SOLVING:
        notes, buttons = (), ()
    files = []
    if view.is_in_view(sheet):
        png, spoken = await asyncio.to_thread(view.board_picture, sheet)
        files.append(discord.File(io.BytesIO(png), "grid.png", description=spoken))
    await reply.show(view.board(sheet, notes), buttons=buttons or _buttons(sheet), files=files, small_files=True)
    return sheet


def _buttons(sheet: Sheet) -> list[Item]:
    day = sheet.day
    if sheet.stage is Stage.PAUSED:
        return [resume("Resume", day)]
    if sheet.stage is not Stage.SOLVING:
        return []
    return [
        *(open_answers(each.title(), day, each) for each in Direction),
        pause("Pause", day) if sheet.mark else ask_first("Pause", day, "pause"),
        check("Check", day) if sheet.helped else ask_first("Check", day, "check"),
        ask_first("Reveal", day, "reveal"),
        ask_first("Give up", day, "give-up"),
    ]


def _field(sheet: Sheet, entry: Entry) -> discord.ui.Label[discord.ui.Modal]:
    """A form's field for one answer. It starts blank, which changes nothing, so an old form cannot undo new letters."""
    letters = view.pattern(sheet.fill, entry)
    return discord.ui.Label(
        text=f"{entry.name} ({len(entry.squares)}):  {letters}",
        description=one_line(entry.clue, 100),
        component=discord.ui.TextInput(required=False, placeholder=letters, max_length=20),
    )


COMPONENTS: list[Component[...]] = [
    play_button,
    back,
    open_answers,
    answers_form,
    ask_first,
    check,
    reveal,
    give_up,
    pause,
    resume,
]
