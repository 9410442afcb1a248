"""The screen for linking imported names."""

from collections.abc import Sequence

from bot.render import words
from bot.render.card import Card
from bot.rules.matching import Likeness
from bot.services.name_linking import ImportedName, Linked, Page, Unlinked

REASONS = {
    Likeness.SAME_TIMES: "same times",
    Likeness.SAME_NAME: "same name",
    Likeness.PART_OF_NAME: "shares a name",
    Likeness.SIMILAR_NAME: "similar name",
}
OUT_OF_DATE = "A name had changed since this screen was drawn, so it was left as it is."
_TITLE = "Link imported names"


def screen(page: Page, notes: Sequence[str] = ()) -> Card:
    """`notes` say what the last choice did. They come last, beside the menus, where a phone is scrolled to."""
    sections = [("Just now", "\n".join(notes))] if notes else []
    if not page.names:
        return Card(_TITLE, "No imported name is waiting for a link.", sections)
    shown = f"Names {page.start + 1} to {page.start + len(page.names)} of {page.total:,}. "
    return Card(
        _TITLE,
        "\n".join(_line(name, is_asked=name is page.asked) for name in page.names),
        sections,
        footer=f"{shown if page.total > len(page.names) else ''}A link gives the member that name's results. "
        "A name with no link stays on the boards as it is.",
    )


def _line(name: ImportedName, *, is_asked: bool) -> str:
    line = f"{'👉 ' if is_asked else ''}**{words.name(name.member.name)}** · {words.count(name.times, 'result')}"
    return f"{line} → {words.name(name.suggested.name)}? ({REASONS[name.likeness]})" if name.suggested else line


def linked(result: Linked) -> str:
    moved = words.count(result.moved, "result")
    text = f"Linked {words.name(result.name)} to {words.name(result.member.name)}: {moved} moved."
    if result.differing:
        text += f" On {words.count(result.differing, 'puzzle')} they had a different result of their own, which stands."
    if result.taken_from:
        text += f" The name was linked to {words.name(result.taken_from.name)}, who no longer has its results."
    if result.was_excluded and not result.member.excluded:
        text += " The name was excluded and the member is not, so these results now count. See `/admin exclude`."
    elif result.member.excluded and not result.was_excluded:
        text += " The member is excluded, so these results no longer count."
    return text


def unlinked(result: Unlinked) -> str:
    name, holder = words.name(result.member.name), words.name(result.taken_from.name)
    counted = " The name is not excluded, so they count again." if result.taken_from.excluded else ""
    return f"Unlinked {name} from {holder}. The name has its {words.count(result.times, 'result')} back.{counted}"


def linked_many(results: Sequence[Linked]) -> list[str]:
    """One line for them all, and then a line for each link that did more than move times."""
    if len(results) < 2:
        return list(map(linked, results))
    moved = words.count(sum(each.moved for each in results), "result")
    notable = [each for each in results if each.differing or each.was_excluded != each.member.excluded]
    return [f"Linked {len(results)} names: {moved} moved.", *map(linked, notable)]
