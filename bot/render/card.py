"""Card, a reply that both Discord and the command line can show; its pages; and escaping users' text to go in one."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field, replace

_MARKUP = re.compile(r"([\\*_~`|<>\[\]@]|:(?=//)|^[#-])")
_CODE_OR_MARKUP = re.compile(rf"(`[^`\\]+`)|{_MARKUP.pattern}")
_MARKS_AND_ESCAPES = re.compile(r"\\(.)|\*\*|\|\||^-# ", re.MULTILINE)
_CONTROLS = {"Cc", "Zl", "Zp"}
_DIRECTION_OVERRIDES = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
# Draws a PNG. That is slow and loads matplotlib, so it is left to whoever shows the card, and must be picklable.
Drawing = Callable[[], bytes]


@dataclass(frozen=True)
class Card:
    """`body` and the sections' texts are Discord Markdown, limited to **bold**, ||spoilers||, `code` and -# small.

    The title, the sections' names and the footer are plain text.
    """

    title: str
    body: str = ""
    sections: list[tuple[str, str]] = field(default_factory=list)
    footer: str = ""
    chart: Drawing | None = None
    spoiler_chart: bool = False
    thumbnail: Drawing | None = None  # shown small beside the title

    def as_text(self) -> str:
        blocks = [f"{self.title}\n{unmarked(self.body)}".strip()]
        blocks += [f"{name}\n{unmarked(text)}" for name, text in self.sections]
        return "\n\n".join(filter(None, [*blocks, self.footer]))


def one_line(text: str, limit: int = 200) -> str:
    """Users' text without line breaks or control characters, cut to `limit`."""
    kept = (c for c in text[: limit * 2] if c not in _DIRECTION_OVERRIDES)
    line = "".join(" " if unicodedata.category(c) in _CONTROLS else c for c in kept).strip()
    return line if len(line) <= limit else line[: limit - 1] + "…"


def escape(text: str, limit: int = 200) -> str:
    """Users' text as Markdown that shows exactly that text."""
    return _MARKUP.sub(r"\\\1", one_line(text, limit))


def prose(text: str, limit: int = 900) -> str:
    """Plain text with `code` spans, such as an error's message, as Markdown. It may repeat a user's words."""
    return _CODE_OR_MARKUP.sub(lambda found: found[1] or f"\\{found[0]}", one_line(text, limit))


def unmarked(markdown: str) -> str:
    return _MARKS_AND_ESCAPES.sub(lambda found: found[1] or "", markdown)


PAGE_SIZE = 15


@dataclass(frozen=True)
class Listing:
    """A card whose body goes on with a line for each member. Only the lines that are shown are written."""

    card: Card
    lines: dict[int, Callable[[], str]] = field(default_factory=dict)

    @property
    def pages(self) -> int:
        return max(1, -(-len(self.lines) // PAGE_SIZE))

    def whole(self) -> Card:
        return self._with([line() for line in self.lines.values()])

    def page(self, number: int, asker: int | None) -> Card:
        """Pages count from 0. The asker's own line is marked, and added below if it is on another page."""
        members = list(self.lines)[number * PAGE_SIZE : (number + 1) * PAGE_SIZE]
        lines = [self.lines[member]() + (" ◂" if member == asker else "") for member in members]
        if asker in self.lines and asker not in members:
            lines += ["", f"{self.lines[asker]()} ◂"]
        card = self._with(lines)
        if self.pages == 1:
            return card
        return replace(card, footer=f"Page {number + 1} of {self.pages}. {card.footer}".strip())

    def _with(self, lines: list[str]) -> Card:
        return replace(self.card, body="\n\n".join(filter(None, [self.card.body, "\n".join(lines)])))
