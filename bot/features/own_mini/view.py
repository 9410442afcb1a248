"""A challenge's message, and the replies to admins and the operator. `board_view` has a member's own board."""

from collections.abc import Sequence

from bot.features.own_mini.board_view import size
from bot.features.own_mini.challenges import Challenge
from bot.features.own_mini.service import Choice
from bot.games import FIVEBY
from bot.render import words
from bot.render.boards import result_line
from bot.render.card import Card, escape
from models.api.crossword import Crossword, Direction
from storage.flags import FlaggedClue
from storage.leagues import League

PLACES_SHOWN = 15


def challenge_card(challenge: Challenge) -> Card:
    crossword, closes = challenge.crossword, f"<t:{challenge.closes_at.timestamp():.0f}:f>"
    poster = words.name_of(challenge.names, challenge.one_off.owner_id)
    what = f"their own {size(crossword)}" if challenge.has_author else f"a fresh {crossword.level} {size(crossword)}"
    lines = [f"{poster} challenges you to {what}" + (f": **{escape(crossword.title)}**" if crossword.title else ".")]
    if challenge.is_open:
        lines.append(f"Your clock starts when the clues appear. It is open until {closes}, and touches no rating.")
    else:
        lines.append(f"It closed at {closes}.")
    results = (result_line(standing, challenge.names, FIVEBY) for standing in challenge.standings)
    board = words.listed(results, PLACES_SHOWN, "\n") or "Nobody has finished."
    lines.append(f"**The board{'' if challenge.is_final else ' so far'}**\n{board}")
    return Card(f"{FIVEBY.name} challenge", "\n\n".join(lines), footer="/challenge")


def flags_card(flagged: Sequence[FlaggedClue]) -> Card:
    lines = (
        f"{each.answer}: {escape(each.clue)} ({words.count(each.flags, 'flag')} in "
        f"{words.count(each.leagues, 'league')}, the last on {each.last_flagged.date()})"
        for each in flagged
    )
    return Card("Flagged clues", "\n".join(lines) or "Nobody has flagged a clue.")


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
