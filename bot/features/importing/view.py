"""The preview and summary of an import: how the file was read, and what was added or skipped."""

from dataclasses import replace

from bot.features.importing.service import Imported
from bot.games import MINI
from bot.render import words
from bot.render.card import Card, escape, one_line

SKIPPED_SHOWN = 6


def summary(result: Imported, *, list_skipped: bool = True) -> Card:
    lines = [escape(result.description, 1000)]
    if result.dates:
        first, last = map(words.day, result.dates)
        lines.append(f"{words.count(result.players, 'player')}, from {first} to {last}.")
    if [game.id for game in result.games] not in ([], [MINI.id]):
        lines.append(f"Games: {', '.join(game.name for game in result.games)}.")
    counts = {"replaced": result.replaced, "already stored": result.already_stored, "skipped": len(result.skipped)}
    rest = "".join(f", {number:,} {what}" for what, number in counts.items() if number)
    nouns = {game.unit.noun for game in result.games} or {"time"}
    noun = nouns.pop() if len(nouns) == 1 else "result"
    lines.append(f"**{words.count(result.added, noun)} {'to add' if result.dry_run else 'added'}**{rest}.")

    sections = []
    if result.skipped and list_skipped:
        shown = [escape(f"{each.where}: {each.reason}", 150) for each in result.skipped[:SKIPPED_SHOWN]]
        sections.append(
            ("Skipped", "\n".join(shown + ["The attached file lists them all."] * (len(result.skipped) > len(shown))))
        )
    if result.namesakes:
        names = words.listed(map(words.name, result.namesakes), 10)
        sections.append(("To link", f"Members go by these names too: {names}. `/admin link` merges their histories."))
    if result.unfollowed:
        names = ", ".join(game.name for game in result.unfollowed)
        sections.append(("Not followed", f"{names}. New {noun}s are recorded once `/admin games` follows a game."))
    title = "Import preview: nothing is stored yet" if result.dry_run else "Imported"
    return Card(title, "\n".join(lines), sections)


def stored(result: Imported) -> Card:
    """The summary in Discord, with what to do next."""
    card = summary(replace(result, namesakes=[]))
    steps = ["`/records`, `/recap`, `/report` and `/ratings` show this history now."]
    if result.unlinked:
        steps.append(f"Link its {words.count(result.unlinked, 'name')} to members, so that each has one history.")
    return replace(card, sections=[*card.sections, ("Next", "\n".join(steps))])


def skipped_lines(result: Imported) -> list[str]:
    return [one_line(f"{skipped.where}: {skipped.reason}", 500) for skipped in result.skipped]


def undone(removed: int, restored: int) -> str:
    back = f" The {words.count(restored, 'time')} that it had replaced came back." if restored else ""
    return f"Took back the latest import, of {words.count(removed, 'time')}.{back}"
