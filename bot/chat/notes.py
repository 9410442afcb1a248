"""Composing the bot's reply to a posted time: a line for each game that needs one, and buttons such as Undo."""

from dataclasses import dataclass, field

import discord

from bot.chat.buttons import ActionButton
from bot.render import times as text
from bot.render.card import prose
from bot.services.posts import Outcome
from storage.posts import Post

_MOST_BUTTONS = 25  # Discord's limit


@dataclass
class Note:
    lines: list[str] = field(default_factory=list)
    buttons: list[ActionButton] = field(default_factory=list)

    def add(self, line: str, *buttons: ActionButton) -> None:
        self.lines.append(line)
        self.buttons = [*self.buttons, *buttons][:_MOST_BUTTONS]


def _button(label: str, action: str, post: Post, style: discord.ButtonStyle = discord.ButtonStyle.grey) -> ActionButton:
    return ActionButton.of(label, action, post.message_id, post.game, post.seconds or "dnf", style=style)


def explanation(outcomes: list[Outcome]) -> Note:
    note = Note()
    for outcome in outcomes:
        time, post = outcome.counted, outcome.post
        if outcome.removed:
            note.add(text.edited_away(outcome.removed))
        if outcome.rejected:
            note.add(prose(outcome.rejected))
        elif outcome.standing and post:
            note.add(text.stands(outcome.standing), _button(text.replace_label(post), "prefer", post))
        elif time and post and time.message_id == post.message_id:
            buttons = [_button("Undo", "undo-post", post)] if post.pictured else []
            if outcome.doubtful:
                buttons.append(ActionButton.of(text.move_back_label(time), "move-back", post.message_id, time.game))
            if post.pictured:
                note.add(text.read_from_screenshot(time), *buttons)
            elif buttons:
                note.add(text.doubtful(time), *buttons)
    return note


def question(post: Post) -> Note:
    record = _button(text.record_label(post), "confirm", post, discord.ButtonStyle.success)
    return Note([text.question(post)], [record, _button("No", "decline", post)])
