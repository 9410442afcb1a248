"""A time that is marked, as hinted or paused, keeps its mark through imports and exports."""

from datetime import date

import pytest

from bot.features.importing import service as imports
from bot.games import GAMES
from bot.history import Options, read_history
from bot.rules.periods import Period
from bot.services import boards, corrections, leagues, name_linking, results
from bot.services import records as record_book
from storage import members
from storage.claims import Claim
from storage.times import Key, Mark
from tests.services.league import ADA, BO, MONDAY, SERVER, exported, fill
from tests.services.test_history import assert_times_follow_from_claims

WEND = GAMES["wend"]
CHAT = """11/16/26, 9:00 AM - Ann: Wend #161 | 0:20 🌀
With 2 hints
lnkd.in/wend.
11/16/26, 9:05 AM - Ben: Wend #161 | 0:48 🌀
With no hints
"""


async def import_text(app, text, server=SERVER, **options):
    reading = read_history(("times.txt", text.encode()), Options(game=WEND, today=date(2026, 11, 17)))
    await imports.import_rows(app, server, None, reading, **options)
    return await leagues.choose(app, server)


async def records(app, league, game=WEND):
    return [each.seconds for each in (await record_book.book(app, league, game)).records.fastest]


async def test_a_hinted_share_from_a_chat_sets_no_record_whatever_becomes_of_it(app):
    league = await import_text(app, CHAT)
    assert await records(app, league) == [48]
    assert "2026-11-16,Ann,20,,yes,wend,,hinted\n" in await exported(app)

    await name_linking.link(app, league, None, "Ann", ADA)
    await assert_times_follow_from_claims(app, league)
    await corrections.remove(app, league, None, ADA, "2026-11-16", WEND)
    await corrections.restore(app, league, None, ADA, None)
    assert "2026-11-16,Ada,20,id:101,yes,wend,,hinted\n" in await exported(app)


async def test_an_import_of_marked_times_is_undone_like_any_other(app):
    league = await import_text(app, "date,player,time\n2026-11-16,Ann,0:30\n")
    before = await exported(app)
    await import_text(app, CHAT + "11/15/26, 9:00 AM - Ann: Wend #160 | 0:21\nWith 1 hint\n", replace=True)
    assert (await exported(app)).count("hinted") == 2
    assert await imports.undo(app, league, None) == (3, 1)
    assert await exported(app) == before


@pytest.mark.parametrize(
    ("mark", "game", "shown", "fastest"),
    [
        (Mark.HINTED, "wend", 20, [48]),
        (Mark.PAUSED, "fiveby", 20, [48]),
        (Mark.HELPED, "fiveby", None, [48]),
        (Mark.PAGE, "fiveby", 20, [20, 48]),
    ],
)
async def test_a_mark_comes_back_from_an_export(app, mark, game, shown, fastest):
    league = await fill(app, {ADA: [40], BO: [50]})
    async with app.db.transaction() as tx:
        for person, claim in (
            (ADA, Claim(mark, 20, app.clock(), late=mark is not Mark.PAGE)),
            (BO, Claim("admin", 48, app.clock(), late=False)),
        ):
            member = await members.by_discord_id(tx, league.id, person.discord_id)
            await results.change(app, tx, league, Key(member.id, game, MONDAY), claim)
    copy = await import_text(app, await exported(app), server=2)
    assert await exported(app, 2) == await exported(app)
    assert await records(app, copy, GAMES[game]) == await records(app, league, GAMES[game]) == fastest
    board = await boards.board(app, copy, Period.DAY, MONDAY, GAMES[game])
    assert {(each.seconds, each.mark) for each in board.standings} == {(shown, mark), (48, None)}
