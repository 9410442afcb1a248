import pytest

from bot.errors import UserError
from bot.features.quiz import service as quiz
from bot.features.quiz.view import quiz_card, round_card
from models.api.clues import Level
from tests.features.quiz.test_service import ADA, BO


async def test_a_round_keeps_its_level_scores_its_solvers_and_adds_to_the_servers_score(app):
    first = (await quiz.start(app, ADA, Level.HARD, round_length=2)).quiz
    await quiz.guess(app, ADA, first.answer)
    await quiz.reveal(app, BO, first.id)
    await quiz.guess(app, BO, first.answer)

    started = await quiz.advance(app, BO, first.id)
    second = started.quiz
    assert (second.level, second.source, second.number) == ("hard", "bank", 2)
    assert second.answer != first.answer
    assert "Ada 3 · Bo 1" in quiz_card(started).as_text()
    with pytest.raises(UserError, match="moved on"):
        await quiz.advance(app, ADA, first.id)

    await quiz.guess(app, BO, second.answer)
    results = await quiz.advance(app, BO, second.id)
    assert results.round_scores == results.server_scores == [("Bo", 4), ("Ada", 3)]
    assert "🏆 Bo, with 4 points" in round_card(results).as_text()
    with pytest.raises(UserError, match="is over"):
        await quiz.guess(app, ADA, second.answer)

    again = (await quiz.start(app, ADA, round_length=1)).quiz
    await quiz.guess(app, ADA, again.answer)
    results = await quiz.advance(app, ADA, again.id)
    assert (results.round_scores, results.server_scores) == ([("Ada", 3)], [("Ada", 6), ("Bo", 4)])


async def test_an_unsolved_clue_is_skipped_after_a_while_or_once_all_who_tried_give_up(app, clock):
    first = (await quiz.start(app, ADA)).quiz
    await quiz.reveal(app, BO, first.id)
    await quiz.give_up(app, ADA, first.id)
    with pytest.raises(UserError, match="Nobody has got this one yet"):
        await quiz.advance(app, ADA, first.id)
    await quiz.give_up(app, BO, first.id)
    second = (await quiz.advance(app, ADA, first.id)).quiz
    clock.advance(seconds=30)
    assert (await quiz.advance(app, ADA, second.id)).quiz.number == 3
