"""The own Mini in words: the board, and the replies to admins."""

from collections.abc import Sequence
from datetime import date

from bot.features.own_mini.fills import Fill
from bot.features.own_mini.grid_picture import grid_picture
from bot.features.own_mini.service import Choice
from bot.features.own_mini.sheets import Sheet, Stage
from bot.games import FIVEBY
from bot.render import words
from bot.render.card import Card, escape
from bot.rules.durations import format_seconds
from models.api.crossword import EMPTY, Crossword, Direction, Entry
from storage.leagues import League
from storage.times import Mark

_CLUE_LIMIT = 150  # so that ten fit in one message

_COST_OF_HELP = "Your time is then marked as helped: it cannot win, and averages and ratings count it as a dnf."
_FORM_HINT = "-# In a form, a blank changes nothing, `?` skips a square, and `-` erases."
CHECK_WARNING = f"**Check** marks your wrong letters. {_COST_OF_HELP}"
REVEAL_QUESTION = "Which word shall I **reveal**?"
REVEAL_WARNING = f"{REVEAL_QUESTION} {_COST_OF_HELP}"
GIVE_UP_WARNING = "**Giving up** shows the answers and records a dnf."
PAUSE_WARNING = (
    "**Pause** hides the puzzle and stops your clock. A paused solve counts in averages and ratings, "
    "but wins no day and sets no record."
)
_CAUSES = {
    Mark.PAGE: "That is the page's own figure, which the bot's clock could not confirm.",
    Mark.PAUSED: "You paused, so your time counts in averages and ratings, but wins no day and sets no record.",
    Mark.INTERRUPTED: "The bot was away during this solve, so it keeps your streak but is not ranked or rated.",
    Mark.REPEAT: "You have seen this puzzle before, so this try keeps your streak but is not ranked or rated.",
}


def board(sheet: Sheet, notes: Sequence[str] = ()) -> str:
    """A plain message, since a member who has switched link previews off sees no embeds. `notes` are Markdown."""
    lines = [_heading(sheet), _status(sheet), *notes]
    for direction in Direction if is_in_view(sheet) else ():
        lines += ["", f"**{direction.title()}**"]
        lines += [f"`{entry.number}` {escape(entry.clue, _CLUE_LIMIT)}" for entry in sheet.crossword.going(direction)]
    return "\n".join([*lines, _FORM_HINT] if sheet.stage is Stage.SOLVING else lines)


def invitation(sheet: Sheet, link: str) -> str:
    """The message with a member's link to the page. The link's angle brackets stop Discord from fetching a preview."""
    clocks = {Stage.SOLVING: "Your clock is running.", Stage.PAUSED: "Your clock is paused."}
    clock = clocks.get(sheet.stage, "Your clock starts when you press Play there.")
    return f"{_heading(sheet)}\n## [Open your puzzle](<{link}>)\n{clock} Whoever has this link plays as you."


def is_in_view(sheet: Sheet) -> bool:
    """Whether a board shows the clues and the grid."""
    return bool(sheet.crossword.entries) and sheet.stage is not Stage.PAUSED


def old_button(day: date) -> str:
    return f"That was the puzzle of {words.day(day)}, which has closed. Your clock for today's starts with its clues."


def overtime(sheet: Sheet) -> str:
    return (
        f"You may still finish the puzzle of {words.day(sheet.day)}, until <t:{sheet.deadline.timestamp():.0f}:t>. "
        "Your clock for today's starts with its clues."
    )


def _heading(sheet: Sheet) -> str:
    return f"**{FIVEBY.name} · {words.day(sheet.day)}** · {sheet.crossword.level}"


def pattern(fill: Fill, entry: Entry) -> str:
    """The letters that an entry has so far, like `H _ A _ _`."""
    return " ".join(fill.letters[square] for square in entry.squares).replace(EMPTY, "_")


def board_picture(sheet: Sheet) -> tuple[bytes, str]:
    """A PNG of the grid, and its text for screen readers. After giving up, missed letters are shown as revealed."""
    fill = sheet.fill
    if solution := sheet.solution:
        fill = fill.showing(solution, [at for at, letter in enumerate(solution) if letter != fill.letters[at]])
    spoken = (
        f"{entry.name}: {pattern(fill, entry).replace('_', 'blank')}"
        + (", with a wrong letter" if set(fill.wrong) & set(entry.squares) else "")
        for entry in sheet.crossword.entries
    )
    return grid_picture(sheet.crossword, fill), ". ".join(spoken)


def checked_note(sheet: Sheet) -> str:
    if wrong := len(sheet.fill.wrong):
        return f"{words.count(wrong, 'wrong letter')} struck through."
    return "No wrong letters so far." if sheet.fill.filled() else "There is nothing to check yet."


def _status(sheet: Sheet) -> str:
    time = format_seconds(int(sheet.seconds))
    cause = f"\n-# {_CAUSES[sheet.mark]}" if sheet.mark in _CAUSES else ""
    match sheet.stage:
        case Stage.GAVE_UP:
            return "You gave up, which counts as a dnf. There is a new puzzle every day."
        case Stage.CLOSED:
            return "This puzzle has closed, so nothing is recorded for it. `/play` has today's."
        case Stage.SOLVED if sheet.helped:
            return f"✅ Solved in **{time}**, with help, so it is not in the race."
        case Stage.SOLVED:
            return f"🎉 Solved in **{time}**{f', {_place(sheet)}' if sheet.place else ''}.{cause}"
        case Stage.PAUSED:
            return f"⏸️ Paused at {time}. Finish by <t:{sheet.deadline.timestamp():.0f}:f> for it to be recorded.{cause}"
    lines = [f"⏱️ {time}, and the clock is running{' · helped' if sheet.helped else ''}{cause}"]
    if sheet.now >= sheet.closes_at:
        lines.append(f"The puzzle has closed. You have until <t:{sheet.deadline.timestamp():.0f}:t> to finish.")
    if sheet.fill.is_full:
        lines.append("**Not quite:** the grid is full, but at least one letter is wrong.")
    return "\n".join(lines)


def _place(sheet: Sheet) -> str:
    place = sheet.place or 0
    if sheet.racers == 1:
        return "the first to finish"
    return f"{place}{words.ordinal_ending(place)} of {sheet.racers}{'' if sheet.is_final else ' so far'}"


def mini_card(mini: Crossword, title: str) -> Card:
    grid = "\n".join(escape(" ".join(row)) for row in mini.rows)
    return Card(f"{title} ({mini.level})", grid, [(way.title(), _clues(mini, way)) for way in Direction])


def _clues(mini: Crossword, direction: Direction) -> str:
    return "\n".join(f"{entry.number}. {escape(entry.clue)}  ||{entry.answer}||" for entry in mini.going(direction))


def puzzle_level(league: League) -> str:
    level = f"is **{league.puzzle_level}** every day" if league.puzzle_level else "runs **from easy to hard** each week"
    return f"{FIVEBY.name} {level}. A puzzle that is out, or has a chosen word, stays as it is."


def chosen_word(choice: Choice) -> str:
    puzzle = f"The {FIVEBY.name} of {words.day(choice.day)}"
    if choice.answer is None:
        return f"{puzzle} is an ordinary one again."
    replaced = f" It replaces the puzzle built around **{choice.replaced}**." if choice.replaced else ""
    return f"{puzzle} has **{choice.answer}** in it, with the clue “{escape(choice.clue or '', 200)}”.{replaced}"
