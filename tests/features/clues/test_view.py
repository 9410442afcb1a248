from bot.features.clues.view import clues_card
from models.api.clues import Clue, Kind, Level, Source, Written

WRITTEN = Written("EMBER", [Clue("Hot ___ @everyone ||x", Source.PUBLISHED, Level.EASY, Kind.BLANK)])


def test_a_clue_stays_text_and_says_where_it_came_from():
    card = clues_card(WRITTEN, count=1, level=Level.EASY)
    assert card.body.count("||") == 2
    assert "Hot ___ @everyone ||x\nEasy · from a published puzzle" in card.as_text()
    assert not card.footer


def test_a_card_says_where_it_falls_short():
    assert clues_card(WRITTEN, 3).footer == "No other clue seemed fair."
    assert "nearest to hard" in clues_card(WRITTEN, 1, Level.HARD).footer
    assert clues_card(Written("XQ", [], "No such word."), 3).as_text().endswith("No such word.")
