"""The lists of unsure times and unread images, for /unsure and for a scan's summary."""

from collections import Counter

from bot.games import GAMES
from bot.render import words
from bot.render.card import Card
from bot.services.unsure import Uncounted

_MEMBERS_SHOWN = 10
_LINKS_SHOWN = 7  # a field holds 1,024 characters, and each line takes up to 140


def _counts(unsure: int, unread: int) -> str:
    counts = {"unsure message": unsure, "unread image": unread}
    return " and ".join(words.count(number, noun) for noun, number in counts.items() if number)


def by_member(uncounted: Uncounted) -> str:
    if not (uncounted.unsure or uncounted.unread):
        return "No message was unsure, and no image unread."
    unsure = Counter(post.member_id for post in uncounted.unsure)
    unread = Counter(image.member_id or 0 for image in uncounted.unread)
    lines = [
        f"- {words.name_of(uncounted.names, member)}: {_counts(unsure[member], unread[member])}"
        for member, _ in (unsure + unread).most_common()
    ]
    return (
        f"**Not counted: {_counts(unsure.total(), unread.total())}.**\n"
        + words.listed(lines, _MEMBERS_SHOWN, "\n")
        + "\nMembers can see and record their own with `/unsure`, and an admin anyone's with `/admin unsure`."
    )


def listing(uncounted: Uncounted, server_id: int, name: str) -> Card:
    def link(channel_id: int, message_id: int) -> str:
        return f"https://discord.com/channels/{server_id}/{channel_id}/{message_id}"

    unsure = [
        f"**{GAMES[post.game].unit.show(post.seconds)}** for [{words.puzzle(GAMES[post.game], post.puzzle)}]"
        f"({link(post.channel_id, post.message_id)})"
        for post in uncounted.unsure
        if post.puzzle
    ]
    unread = [link(image.channel_id, image.message_id) for image in uncounted.unread]
    if not (unsure or unread):
        return Card(f"Not counted for {name}", "Nothing: no message is unsure, and no image unread.")
    return Card(
        f"Not counted for {name}",
        f"**{_counts(len(unsure), len(unread))}**\n" + words.listed(unsure, 4 * _LINKS_SHOWN - 2, "\n"),
        [("Unread images", words.listed(unread, _LINKS_SHOWN, "\n"))] if unread else [],
        footer="To take just one, pick Apps → Record this time on its message. For an unread image, use /time.",
    )


def settled(done: int, left: int, *, accept: bool) -> str:
    text = f"{'Recorded' if accept else 'Dismissed'} {words.count(done, 'unsure message')}."
    if left:
        text += (
            f" {left:,} more give different results for the same puzzle, so they are left: pick Apps → Record this time"
            " on the right ones."
        )
    return text
