"""Written clues as cards."""

from dataclasses import replace
from typing import TYPE_CHECKING

from bot.render.card import Card, escape
from models.api.clues import WORDPLAY, Clue, Level, Source, Trained, Written

if TYPE_CHECKING:  # the service loads the whole league, which `fiveby clue` should not wait for
    from bot.features.clues.service import Offer

SOURCES = {
    Source.MODEL: "newly written by the model",
    Source.DICTIONARY: "from the dictionary, by rule",
    Source.PUBLISHED: "from a published puzzle",
    Source.BANK: "from the clue bank",
    Source.INFLECTED: "adapted by rule from the clue bank",
    Source.ENDPOINT: "newly written by the operator's model",
}


def clues_card(written: Written, count: int, level: Level | None = None) -> Card:
    """`count` and `level` are what was asked for, so that the card can say where it falls short."""
    if not written.clues:
        return Card("No clue", _listing(written), footer=written.reason)
    notes = []
    if len(written.clues) < count:
        notes.append("No other clue seemed fair.")
    if level and any(clue.level is not level for clue in written.clues):
        notes.append(f"These are the nearest to {level} that seemed fair.")
    return Card(f"Clues for {len(written.answer)} letters", _listing(written), footer=" ".join(notes))


def offer_card(offer: "Offer") -> Card:
    card = clues_card(offer.written, offer.count, offer.level)
    if offer.fault:
        return replace(card, footer=f"No new clue could be written. {offer.fault}")
    return replace(card, footer="Writing more…") if offer.is_first_of_more else card


def _listing(written: Written) -> str:
    clues = (f"**{escape(clue.text)}**\n-# {_credit_for(clue)}" for clue in written.clues)
    return "\n".join([f"Answer: ||{escape(written.answer)}||", *clues])


def daily_clue_section(result: Written) -> tuple[str, str]:
    clue = result.clues[0]
    line = f"{escape(clue.text)} ({len(result.answer)}) ||{escape(result.answer)}||"
    return "Clue of the day", f"{line}\n-# {credit(clue.level, clue.source)}"


def training_card(trained: Trained) -> Card:
    scores = f"loss {trained.loss:.2f} nats a token, token accuracy {trained.accuracy:.1%}"
    return Card(f"Saved {trained.path}", f"Trained on {trained.clues:,} clues. On held-out answers: {scores}.")


def credit(level: str, source: str) -> str:
    return f"{level.capitalize()} · {SOURCES[Source(source)]}"


def _credit_for(clue: Clue) -> str:
    if clue.kind in WORDPLAY:
        return f"{clue.level.capitalize()} · wordplay on its letters, by rule"
    return credit(clue.level, clue.source)
