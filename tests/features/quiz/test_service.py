from dataclasses import replace

import pytest

from bot.errors import UserError
from bot.features.quiz import service as quiz
from bot.services import privacy
from storage import leagues, members, quizzes

ADA = quiz.Player(server_id=1, channel_id=10, discord_id=100, name="Ada")
BO = replace(ADA, discord_id=101, name="Bo")


async def post(app, answer="GLACIER", player=ADA):
    async with app.db.transaction() as tx:
        league = await leagues.ensure(tx, player.server_id)
        details = {"answer": answer, "clue": "Mass of ice", "source": "model", "level": "easy", "at": app.clock()}
        return await quizzes.add(tx, league.id, player.channel_id, **details)


async def test_solvers_are_placed_in_order_however_they_type(app):
    posted = await post(app)
    assert (await quiz.guess(app, ADA, "iceberg")).attempt.place is None
    assert (await quiz.guess(app, BO, " ||Gla-ciér|| ")).attempt.place == 1
    assert (await quiz.guess(app, ADA, "GLACIER")).attempt.place == 2
    with pytest.raises(UserError, match="finished"):
        await quiz.guess(app, BO, "glacier")
    results = await quiz.results(app, ADA, posted.id)
    assert [(name, attempt.guesses) for name, attempt in results.solvers] == [("Bo", 1), ("Ada", 2)]


async def test_guesses_run_out_but_one_of_the_wrong_length_is_free(app):
    await post(app)
    with pytest.raises(UserError, match="7 letters, and that has 3"):
        await quiz.guess(app, ADA, "ice")
    left = [(await quiz.guess(app, ADA, "iceberg")).guesses_left for _ in range(quiz.MAX_GUESSES)]
    assert left == list(reversed(range(quiz.MAX_GUESSES)))
    with pytest.raises(UserError, match="finished"):
        await quiz.guess(app, ADA, "glacier")


async def test_each_member_reveals_the_same_letters_up_to_half(app):
    posted = await post(app)
    patterns = [(await quiz.reveal(app, ADA, posted.id)).pattern for _ in range(5)]
    assert patterns[0] == "G??????" == (await quiz.reveal(app, BO, posted.id)).pattern
    assert [pattern.count("?") for pattern in patterns] == [6, 5, 4, 4, 4]
    assert all(shown in ("?", letter) for shown, letter in zip(patterns[-1], "GLACIER", strict=True))


async def test_whoever_gives_up_cannot_then_win(app):
    await quiz.give_up(app, ADA, (await post(app)).id)
    with pytest.raises(UserError, match="finished"):
        await quiz.guess(app, ADA, "glacier")


async def test_a_new_quiz_closes_the_last_but_not_while_that_is_young_and_unsolved(app):
    old = await post(app)
    with pytest.raises(UserError, match=r"still unsolved: Mass of ice \(7\)"):
        await quiz.start(app, BO)
    await post(app, "EMBER")
    with pytest.raises(UserError, match=r"over\. The answer was GLACIER"):
        await quiz.reveal(app, ADA, old.id)


async def test_a_quiz_is_out_of_reach_of_other_channels_and_servers(app):
    posted = await post(app)
    for elsewhere in (replace(BO, channel_id=11), replace(BO, server_id=2)):
        with pytest.raises(UserError, match="no quiz"):
            await quiz.guess(app, elsewhere, "glacier")
        await post(app, "EMBER", elsewhere)
        with pytest.raises(UserError, match="no longer kept"):
            await quiz.give_up(app, elsewhere, posted.id)


async def test_a_member_can_see_and_erase_what_is_kept(app):
    posted = await post(app)
    await quiz.guess(app, ADA, "iceberg")
    member = await members.by_discord_id(app.db, posted.league_id, ADA.discord_id)
    (kept,) = await quizzes.of_member(app.db, member.id)
    assert (kept["clue"], kept["guesses"], kept["solved_at"]) == ("Mass of ice", 1, None)
    assert not any(word in str(kept).lower() for word in ("iceberg", "glacier"))
    async with app.db.transaction() as tx:
        await members.delete(tx, member.id)
        assert await tx.value("SELECT count(*) FROM quiz_attempts") == 0
        await leagues.delete(tx, posted.league_id)
        assert await tx.value("SELECT count(*) FROM quizzes") == 0


async def test_old_quizzes_are_dropped(app, monkeypatch):
    monkeypatch.setattr(quizzes, "KEPT", 2)
    posted = [await post(app, answer) for answer in ("ONE", "TWO", "THREE")]
    assert await quizzes.answers(app.db, posted[0].league_id) == {"TWO", "THREE"}


async def test_being_forgotten_gives_no_second_go_at_a_clue(app, clock):
    posted = await post(app)
    await quiz.give_up(app, ADA, posted.id)
    await privacy.forget(app, await leagues.of_server(app.db, 1), "Ada")
    with pytest.raises(UserError, match="from the next one"):
        await quiz.guess(app, ADA, "glacier")
    clock.advance(minutes=1)
    await post(app, "ICEBERG")
    assert (await quiz.guess(app, ADA, "iceberg")).attempt.place == 1
