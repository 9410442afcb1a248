"""A member's private board in words: while they solve, and after."""

from collections.abc import Sequence
from datetime import date

from bot.errors import UserError
from bot.features.own_mini.fills import Fill
from bot.features.own_mini.forms import Page, empty_squares, pages_of
from bot.features.own_mini.grid_picture import grid_picture
from bot.features.own_mini.review import Review, ReviewedEntry
from bot.features.own_mini.rules import Action
from bot.features.own_mini.sheets import Sheet, Stage
from bot.games import FIVEBY
from bot.games.units import format_seconds
from bot.render import words
from bot.render.boards import result_line
from bot.render.card import escape, one_line
from models.api.crossword import EMPTY, Crossword, Direction, Entry
from models.api.lexicon import LONGEST_NOTES
from storage.puzzles import Kind
from storage.times import Mark

# What fits in Discord's limits: 2,000 characters in a message, 25 buttons under it, and 45 in a field's label.
_ROOM_FOR_CLUES, _MOST_CLUES_AT_ONCE, _LONGEST_LABEL, _LONGEST_DESCRIPTION = 1350, 24, 45, 1024
_PLACES_SHOWN = 10

_FORM_HINT = "-# In a form, a blank changes nothing, `?` skips a square, and `-` erases."
_FLAG_HINT = "-# Flag a clue that is wrong, unfair or offensive, and this league will not get it again."
_MARKED = {
    Mark.PAGE: "That is the page's own figure, which the bot's clock could not confirm.",
    Mark.PAUSED: "You paused, so your time {}.",
    Mark.INTERRUPTED: "The bot was away during this solve, so it {}.",
    Mark.REPEAT: "You have seen this puzzle before, so this try {}.",
}


# ---- Names ----


def title(sheet: Sheet) -> str:
    """Plain text, with none of a member's own words."""
    name = FIVEBY.name if sheet.kind is Kind.DAILY else f"{FIVEBY.name} {sheet.kind}"
    return f"{name} · {words.day(sheet.day)}" if sheet.kind in (Kind.DAILY, Kind.REPLAY) else name


def size(crossword: Crossword) -> str:
    return f"{crossword.width}x{crossword.height}"


def _heading(sheet: Sheet) -> str:
    crossword = sheet.crossword
    return f"**{title(sheet)}** · {crossword.level or escape(crossword.title, 60) or size(crossword)}"


def page_name(sheet: Sheet, page: Page) -> str:
    numbers = [entry.number for entry in page.entries.values()]
    if len(numbers) == len(sheet.crossword.going(page.direction)):
        return page.direction.title()
    return f"{page.direction.title()} {numbers[0]}–{numbers[-1]}"


def progress(sheet: Sheet, page: Page) -> str:
    empty = empty_squares(sheet, page)
    return words.count(empty, "empty square") if empty else "Full"


def pattern(fill: Fill, entry: Entry) -> str:
    """The letters that an entry has so far, like `H _ A _ _`."""
    return " ".join(fill.letters[square] for square in entry.squares).replace(EMPTY, "_")


def field_label(fill: Fill, entry: Entry) -> str:
    name, letters = f"{entry.name} ({len(entry.squares)}):  ", pattern(fill, entry)
    return name + (letters if len(name + letters) <= _LONGEST_LABEL else letters.replace(" ", ""))


# ---- Before and during a solve ----


def invitation(sheet: Sheet, link: str) -> str:
    """The message with a member's link to the page. The link's angle brackets stop Discord from fetching a preview."""
    clocks = {Stage.SOLVING: "Your clock is running.", Stage.PAUSED: "Your clock is paused."}
    clock = clocks.get(sheet.stage, "Your clock starts when you press Play there.")
    return f"{_heading(sheet)}\n## [Open your puzzle](<{link}>)\n{clock} Whoever has this link plays as you."


def old_button(day: date) -> str:
    return f"That was the puzzle of {words.day(day)}, which has closed. Your clock for today's starts with its clues."


def overtime(sheet: Sheet) -> str:
    return (
        f"You may still finish the puzzle of {words.day(sheet.day)}, until <t:{sheet.deadline.timestamp():.0f}:t>. "
        "Your clock for today's starts with its clues."
    )


def is_in_view(sheet: Sheet) -> bool:
    """Whether a board shows the grid."""
    return bool(sheet.crossword.entries) and sheet.stage is not Stage.PAUSED


def shows_every_clue(sheet: Sheet) -> bool:
    """If they do not fit in one message, a board shows those of one form at a time."""
    entries = sheet.crossword.entries
    return len(entries) <= _MOST_CLUES_AT_ONCE and sum(len(_clue_line(entry)) for entry in entries) <= _ROOM_FOR_CLUES


def entries_in_view(sheet: Sheet, page: int) -> dict[int, Entry]:
    """By their places in the puzzle."""
    if shows_every_clue(sheet):
        return dict(enumerate(sheet.crossword.entries))
    return pages_of(sheet.crossword)[page].entries


def board(sheet: Sheet, page: int, notes: Sequence[str]) -> str:
    """A plain message, since a member who has switched link previews off sees no embeds. `notes` are Markdown."""
    lines = [_heading(sheet), _status(sheet), *notes]
    if sheet.stage is not Stage.SOLVING:
        return "\n".join(lines)
    entries = entries_in_view(sheet, page).values()
    clues = {entry: _clue_line(entry) for entry in entries}
    if sum(map(len, clues.values())) > _ROOM_FOR_CLUES:
        clues = {entry: one_line(line, _ROOM_FOR_CLUES // len(clues)) for entry, line in clues.items()}
    for direction in Direction:
        if going := [line for entry, line in clues.items() if entry.direction is direction]:
            lines += ["", f"**{direction.title()}**", *going]
    return "\n".join([*lines, _FORM_HINT])


def _clue_line(entry: Entry) -> str:
    return f"`{entry.number}` {escape(entry.clue, _ROOM_FOR_CLUES)}"


def notes_of(sheet: Sheet) -> str:
    return "\n".join(escape(line, LONGEST_NOTES) for line in sheet.crossword.notes.splitlines())


def picture(sheet: Sheet) -> tuple[bytes, str]:
    """A PNG of the grid, and its text for screen readers. After giving up, missed letters are shown as revealed."""
    fill = sheet.fill
    if solution := sheet.solution:
        fill = fill.showing(solution, [at for at, letter in enumerate(solution) if letter != fill.letters[at]])
    wrong = set(fill.wrong)
    spoken = (
        f"{entry.name}: {pattern(fill, entry).replace('_', 'blank')}"
        + ("" if wrong.isdisjoint(entry.squares) else ", with a wrong letter")
        for entry in sheet.crossword.entries
    )
    return grid_picture(sheet.crossword, fill), one_line(". ".join(spoken), _LONGEST_DESCRIPTION)


def misfit(entry: Entry, fault: str) -> str:
    return f"⚠️ {entry.name} {fault}, so it was left as it was."


def checked_note(sheet: Sheet) -> str:
    if wrong := len(sheet.fill.wrong):
        return f"{words.count(wrong, 'wrong letter')} struck through."
    return "No wrong letters so far." if sheet.fill.filled() else "There is nothing to check yet."


def question(sheet: Sheet, action: Action) -> str:
    """What a member is told before they confirm."""
    is_daily = sheet.kind is Kind.DAILY
    if action is Action.GIVE_UP:
        return f"**Giving up** shows the answers{' and records a dnf' if sheet.is_race else ''}."
    if action is Action.PAUSE:
        return f"**Pause** hides the puzzle and stops your clock. A paused solve {_worth(sheet, Mark.PAUSED)}."
    asked = "**Check** marks your wrong letters." if action is Action.CHECK else "Which word shall I **reveal**?"
    rated = ", and averages and ratings count it as a dnf" if is_daily else ""
    return f"{asked} Your time is then marked as helped: it cannot win{rated}." if sheet.has_cost(action) else asked


def _worth(sheet: Sheet, mark: Mark) -> str:
    if sheet.kind is not Kind.DAILY:
        return "is shown on the board, but takes no place"
    if mark is Mark.PAUSED:
        return "counts in averages and ratings, but wins no day and sets no record"
    return "keeps your streak but is not ranked or rated"


def _status(sheet: Sheet) -> str:
    time, is_daily, cause = format_seconds(int(sheet.seconds)), sheet.kind is Kind.DAILY, ""
    if sheet.is_author:
        cause = "\n-# This is your own puzzle, so you are not in its race."
    elif sheet.is_race and sheet.mark and sheet.mark in _MARKED:
        cause = f"\n-# {_MARKED[sheet.mark].format(_worth(sheet, sheet.mark))}"
    match sheet.stage:
        case Stage.GAVE_UP:
            return (
                "You gave up, which counts as a dnf. There is a new puzzle every day." if is_daily else "You gave up."
            )
        case Stage.CLOSED:
            return "This puzzle has closed, so nothing is recorded for it. `/play` has today's."
        case Stage.SOLVED if sheet.helped:
            return f"✅ Solved in **{time}**, with help{', so it is not in the race' if sheet.is_race else ''}."
        case Stage.SOLVED:
            return f"🎉 Solved in **{time}**{f', {_place(sheet)}' if sheet.place else ''}.{cause}"
        case Stage.PAUSED:
            return f"⏸️ Paused at {time}. You have until <t:{sheet.deadline.timestamp():.0f}:f> to finish.{cause}"
    lines = [f"⏱️ {time}, and the clock is running{' · helped' if sheet.helped else ''}{cause}"]
    if sheet.crossword.notes and not sheet.fill.filled():
        lines.append("📝 Its author has left **Notes**, which may say how to solve it.")
    if sheet.now >= sheet.closes_at:
        lines.append(f"The puzzle has closed. You have until <t:{sheet.deadline.timestamp():.0f}:t> to finish.")
    if sheet.fill.is_full:
        lines.append("**Not quite:** the grid is full, but at least one letter is wrong.")
    return "\n".join(lines)


# ---- After a solve ----


def _place(sheet: Sheet) -> str:
    if sheet.racers == 1:
        return "the first to finish"
    return f"{words.ordinal(sheet.place or 0)} of {sheet.racers}{'' if sheet.is_final else ' so far'}"


def result(sheet: Sheet, review: Review) -> str:
    lines, shown = [_heading(sheet), _status(sheet)], review.top(_PLACES_SHOWN)
    if shown:
        lines += ["", "**The board**" if sheet.is_final else "**The board so far**"]
        lines += [result_line(standing, review.names, FIVEBY) for standing in shown]
    if unseen := len(review.standings) - len(shown):
        lines.append(f"and {unseen:,} more")
    return "\n".join(lines)


def share_text(sheet: Sheet) -> str:
    """Plain text that says how a solve went, and nothing of the grid, its clues or which of them was hard."""
    if sheet.stage is not Stage.SOLVED:
        raise UserError("Finish the puzzle first.")
    how = words.mark(sheet.mark) + (f", {_place(sheet)}" if sheet.place and sheet.racers > 1 else "")
    return f"🧩 {title(sheet)} · {size(sheet.crossword)} solved in {format_seconds(int(sheet.seconds))}{how}"


def shared(sheet: Sheet, name: str) -> str:
    return f"{words.name(name)}: {share_text(sheet)}"


def time_spent(sheet: Sheet, review: Review) -> str:
    """As many of the slowest entries as fit."""
    lines, room = list[str](), _ROOM_FOR_CLUES + 300
    for each in review.entries:
        time, entry = format_seconds(round(each.seconds)), each.entry
        line = f"`{time}` {entry.name}, **{entry.answer}**: {escape(entry.clue, 100)}{' 🚩' * each.is_flagged}"
        room -= len(line) + 1
        if room < 0:
            lines.append(f"and {len(review.entries) - len(lines)} more")
            break
        lines.append(line)
    return "\n".join([_heading(sheet), "**Where your time went**", *lines, *[_FLAG_HINT] * review.can_flag])


def flag_choice(each: ReviewedEntry) -> str:
    return f"{'Take back the flag on ' if each.is_flagged else ''}{each.entry.name}: {each.entry.answer}"
