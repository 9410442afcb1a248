"""Solving through Discord's forms, where the bot keeps the time and a form holds five answers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from bot.errors import UserError
from bot.features.own_mini import solving
from bot.features.own_mini.fills import read_answer
from bot.features.own_mini.presence import presence_of
from bot.features.own_mini.rules import FEW_SECONDS, Action, Arrival, Move, typing
from bot.features.own_mini.sheets import Sheet, Stage, Way
from bot.services.app import App
from bot.services.members import Person
from models.api.crossword import EMPTY, Crossword, Direction, Entry
from storage.errors import StorageError
from storage.leagues import League
from storage.puzzles import PuzzleKey
from storage.times import Mark

FIELDS = 5  # in a form; Discord's limit
MOST_ENTRIES = 100  # a 15x15 has about 78, which take 16 forms


@dataclass(frozen=True)
class Page:
    """The entries of one form."""

    number: int  # from 0
    direction: Direction
    entries: dict[int, Entry]  # by their places in the puzzle


def require_bearable(crossword: Crossword) -> None:
    if len(crossword.entries) > MOST_ENTRIES:
        raise UserError(
            f"That puzzle has {len(crossword.entries)} clues, and Discord's forms take up to {MOST_ENTRIES}. "
            "A larger one needs the bot's web page, which its operator has not switched on."
        )


def pages_of(crossword: Crossword) -> list[Page]:
    """Each direction is split evenly, so that seven entries are four and three."""
    pages: list[Page] = []
    for direction in Direction:
        going = [(place, entry) for place, entry in enumerate(crossword.entries) if entry.direction is direction]
        for forms_left in range(math.ceil(len(going) / FIELDS), 0, -1):
            count = math.ceil(len(going) / forms_left)
            pages.append(Page(len(pages), direction, dict(going[:count])))
            del going[:count]
    return pages


def empty_squares(sheet: Sheet, page: Page) -> int:
    return sum(sheet.fill.letters[square] == EMPTY for entry in page.entries.values() for square in entry.squares)


def next_page(sheet: Sheet, after: int = -1) -> int:
    """The next page that has an empty square, or else simply the next."""
    pages = pages_of(sheet.crossword)
    onward = pages[after + 1 :] + pages[: after + 1]
    return next((page for page in onward if empty_squares(sheet, page)), onward[0]).number if pages else 0


@dataclass(frozen=True)
class Forms:
    """The solves of one server. The bot was there for them only while that server's shard was connected."""

    app: App
    shard: int

    async def start(self, waiting: Sheet) -> Sheet:
        presence_of(self.app).since(self.shard, waiting.id)  # so that the bot counts as there from before the start
        return await solving.start(self.app, waiting.id)

    async def sheet(self, league: League, person: Person, key: PuzzleKey) -> Sheet:
        """Whoever presses a board's button has seen the clues, so a solve that is still waiting is started."""
        sheet = await solving.find(self.app, league, person, key)
        if sheet.way is not Way.DISCORD and not sheet.is_over:
            raise UserError("This puzzle is played in a browser. `/play` gives you the link.")
        return await solving.start(self.app, sheet.id, Mark.INTERRUPTED) if sheet.stage is Stage.WAITING else sheet

    async def move(self, sheet: Sheet, *moves: Move) -> Sheet:
        """A member who is kept waiting by the database has been without the bot, as much as if it were down."""
        arrival = Arrival(self.app.clock(), present_since=presence_of(self.app).since(self.shard, sheet.id))
        try:
            sheet = await solving.play(self.app, sheet.id, moves, arrival)
        except StorageError:
            self.note_failure(sheet)
            raise
        if (self.app.clock() - arrival.at).total_seconds() > FEW_SECONDS:
            self.note_failure(sheet)
        return sheet

    async def answer(self, sheet: Sheet, page: Page, answers: Sequence[str]) -> tuple[Sheet, list[tuple[Entry, str]]]:
        """An answer that does not fit is left out, so that the others need not be typed again. Returns why."""
        letters, changed, faults = dict[int, str](), [], []
        for (place, entry), answer in zip(page.entries.items(), answers, strict=True):
            try:
                typed = read_answer(answer, entry.squares)
            except UserError as error:
                faults.append((entry, str(error)))
                continue
            letters |= typed
            if any(sheet.fill.letters[square] != letter for square, letter in typed.items()):
                changed.append(place)
        return await self.move(sheet, *typing(letters.items(), tuple(changed))), faults

    async def reveal(self, sheet: Sheet, place: int) -> Sheet:
        return await self.move(sheet, Move(Action.REVEAL, sheet.crossword.entries[place].squares, entries=(place,)))

    def note_failure(self, sheet: Sheet) -> None:
        presence_of(self.app).note_failure(sheet.id)
