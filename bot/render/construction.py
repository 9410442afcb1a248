"""A constructed Mini as text, with its answers."""

from bot.render.card import Card, escape
from models.api.construction import Direction, Mini


def mini_card(mini: Mini, title: str) -> Card:
    grid = "\n".join(escape(" ".join(row)) for row in mini.grid)
    return Card(f"{title} ({mini.level})", grid, [(way.title(), _clues(mini, way)) for way in Direction])


def _clues(mini: Mini, direction: Direction) -> str:
    entries = (entry for entry in mini.entries if entry.direction is direction)
    return "\n".join(f"{entry.number}. {escape(entry.clue)}  ||{entry.answer}||" for entry in entries)
