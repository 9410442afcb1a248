"""The messages for playing the bot's own Mini in Discord: the announcement, the board and the finishes."""

from collections.abc import Sequence

from bot.games import FIVEBY
from bot.render import words
from bot.render.card import Card, escape
from bot.render.grid_picture import grid_picture
from bot.render.records import cheer
from bot.rules.durations import format_seconds
from bot.rules.fills import EMPTY, Fill
from bot.services.announcements import Finish, Opening
from bot.services.sheets import Sheet, Slot, Stage, slot_of
from models.api.construction import SIZE, Direction
from storage.puzzles import Puzzle

FINISHES_SHOWN = 15
WINNERS_SHOWN = 4
_CLUE_LIMIT = 150  # so that ten fit in one message

_COST_OF_HELP = "Your time is then marked as helped: it cannot win, and averages and ratings count it as a dnf."
_FORM_HINT = "-# In a form, a blank changes nothing, `?` skips a square, and `-` erases."
CHECK_WARNING = f"**Check** marks your wrong letters. {_COST_OF_HELP}"
REVEAL_QUESTION = "Which word shall I **reveal**?"
REVEAL_WARNING = f"{REVEAL_QUESTION} {_COST_OF_HELP}"
GIVE_UP_WARNING = "**Giving up** shows the answers and records a dnf."


def opening_card(opening: Opening) -> Card:
    """The day's announcement. Its title is unique, which is how the bot recognises one that it has posted already."""
    lines = [f"Today's puzzle is **{opening.level}**. Only you see your grid. Your clock starts when the clues appear."]
    if opening.has_chosen_word:
        lines.append("🎁 An admin chose one of its answers.")
    if opening.winners:
        names = words.listed(map(words.name, opening.winners), WINNERS_SHOWN)
        lines.append(f"🏆 Yesterday: {names} in {format_seconds(opening.winning_seconds)}.")
    return Card(f"{FIVEBY.name} · {words.day(opening.day)}", "\n\n".join(lines), footer="Open until midnight · /play")


def finish_lines(finishes: Sequence[Finish]) -> str:
    def line(finish: Finish) -> str:
        sheet = finish.sheet
        how = ", with help" if sheet.helped else f", {_place(sheet)}" if sheet.racers > 1 else ""
        solved = f"{words.name(finish.name)} solved today's {FIVEBY.name} in **{format_seconds(sheet.seconds)}**{how}."
        return f"🧩 {solved} {cheer(finish.feat, FIVEBY, sheet.day)}" if finish.feat else f"🧩 {solved}"

    return words.listed(map(line, finishes), FINISHES_SHOWN, "\n")


def board(sheet: Sheet, notes: Sequence[str] = ()) -> str:
    """A plain message, since a member who has switched link previews off sees no embeds. `notes` are Markdown."""
    lines = [_heading(sheet), _status(sheet), *notes]
    for direction in Direction:
        lines += ["", f"**{direction.title()}**"]
        lines += [f"`{slot.number}` {escape(slot.clue, _CLUE_LIMIT)}" for slot in slots_going(sheet, direction)]
    return "\n".join([*lines, _FORM_HINT] if sheet.stage is Stage.SOLVING else lines)


def invitation(sheet: Sheet, link: str) -> str:
    """The message with a member's link to the page. The link's angle brackets stop Discord from fetching a preview."""
    clock = "Your clock is running." if sheet.stage is Stage.SOLVING else "Your clock starts when you press Play there."
    return f"{_heading(sheet)}\n## [Open your puzzle](<{link}>)\n{clock} Whoever has this link plays as you."


def _heading(sheet: Sheet) -> str:
    return f"**{FIVEBY.name} · {words.day(sheet.day)}** · {sheet.level}"


def slots_going(sheet: Sheet, direction: str) -> list[Slot]:
    return [slot for slot in sheet.slots if slot.direction == direction]


def slot_name(slot: Slot) -> str:
    return f"{slot.number} {slot.direction.title()}"


def pattern(fill: Fill, slot: Slot) -> str:
    """The letters that an entry has so far, like `H _ A _ _`."""
    return " ".join(fill.letters[square] for square in slot.squares).replace(EMPTY, "_")


def board_picture(sheet: Sheet) -> tuple[bytes, str]:
    """A PNG of the grid, and its text for screen readers. After giving up, missed letters are shown as revealed."""
    fill = sheet.fill
    if solution := sheet.solution:
        fill = fill.showing(solution, [at for at, letter in enumerate(solution) if letter != fill.letters[at]])
    spoken = (
        f"{slot_name(slot)}: {pattern(fill, slot).replace('_', 'blank')}"
        + (", with a wrong letter" if set(fill.wrong) & set(slot.squares) else "")
        for slot in sheet.slots
    )
    return grid_picture(fill, sheet.slots), ". ".join(spoken)


def checked_note(sheet: Sheet) -> str:
    if wrong := len(sheet.fill.wrong):
        return f"{words.count(wrong, 'wrong letter')} struck through."
    return "No wrong letters so far." if sheet.fill.filled() else "There is nothing to check yet."


def solution_section(puzzle: Puzzle) -> tuple[str, str]:
    rows = (" ".join(puzzle.grid[at : at + SIZE]) for at in range(0, len(puzzle.grid), SIZE))
    return f"🧩 The solution · {words.day(puzzle.day)}", "\n".join(f"`{row}`" for row in rows)


def solution_picture(puzzle: Puzzle) -> bytes:
    return grid_picture(Fill.blank(puzzle.grid).replaced(puzzle.grid), map(slot_of, puzzle.words))


def _status(sheet: Sheet) -> str:
    time = format_seconds(int(sheet.seconds))
    if sheet.stage is Stage.GAVE_UP:
        return "You gave up, which counts as a dnf. There is a new puzzle at midnight."
    if sheet.stage is Stage.SOLVED:
        if sheet.helped:
            return f"✅ Solved in **{time}**, with help, so it is not in the race."
        if sheet.late:
            return f"✅ Solved in **{time}**. The puzzle had closed, so it counts toward your rating but cannot win."
        return f"🎉 Solved in **{time}**{f', {_place(sheet)}' if sheet.place else ''}."
    running = f"⏱️ {time}, and the clock is running{' · helped' if sheet.helped else ''}"
    return running + (
        "\n**Not quite:** the grid is full, but at least one letter is wrong." if sheet.fill.is_full else ""
    )


def _place(sheet: Sheet) -> str:
    place = sheet.place or 0
    suffix = words.ordinal_ending(place)
    return f"{place}{suffix} of {sheet.racers} so far" if sheet.racers > 1 else "the first to finish"
