"""`fiveby demo`: a tour of the bot's features. It needs no Discord token, and leaves the user's data alone."""

import asyncio
import tempfile
from datetime import timedelta
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.support import BOT_PANEL, progress_bars, save_chart, show
from bot.config import load_settings
from bot.errors import UserError
from bot.features.clues import view as clues
from bot.features.demo import service as league_demo
from bot.features.difficulty import view as difficulty
from bot.features.own_mini import files as mini_files
from bot.features.own_mini import view as construction
from bot.features.reports import service as reports
from bot.features.reports import view as report_text
from bot.features.year import service as years
from bot.features.year.view import league_year
from bot.games import MINI
from bot.render import admin
from bot.render import ratings as rating_text
from bot.render.card import Card, unmarked
from bot.services import fits, ratings
from bot.services.app import App, open_app
from models.api.clues import DEFAULT_COUNT, Level, WriteClues
from models.api.construction import MakeMini
from models.api.difficulty import JudgeClue

app = typer.Typer()
CLUES_TO_RATE = (("Wild", "feral"), ("Flower in London", "Thames"))
WORDS_TO_CLUE = ("glacier", "ember")


@app.command(rich_help_panel=BOT_PANEL)
def demo(
    out: Annotated[Path, typer.Option(file_okay=False, help="Where the charts go.")] = Path("demo-output"),
    seed: Annotated[int, typer.Option(min=0, help="Another seed gives another league.")] = 1,
) -> None:
    """Simulate a league, from its messages to a Stan fit and charts; then rate and write clues, and make a Mini."""
    out.mkdir(parents=True, exist_ok=True)

    async def run(home: Path) -> None:
        async with open_app(load_settings().model_copy(update={"fiveby_home": home})) as app:
            await _league(app, out, seed)
            await _clues(app, out)
            await _puzzle(app, out, seed)

    with tempfile.TemporaryDirectory() as home:
        asyncio.run(run(Path(home)))
    typer.echo(f"The charts and the puzzle are in {out}. `fiveby play` serves a new one in your browser.")


async def _league(app: App, out: Path, seed: int) -> None:
    with progress_bars() as on_progress:
        league = await league_demo.play(app, seed, on_progress)
        fit = await fits.refit(app, league, MINI, on_progress)
    if not fit.published:
        raise UserError(unmarked(admin.fit_result(fit)))
    _present(Card("The nightly fit", admin.fit_result(fit)))

    if report := await reports.daily(app, league, app.today - timedelta(days=1), MINI):
        _present(report_text.daily_report(report), out / "report.png")
    table = await ratings.table(app, league, MINI, traced=slice(None))
    _present(rating_text.ratings_table(table).whole(), out / "ratings.png")
    improver = min((rating for rating in table.active if not rating.provisional), key=lambda rating: rating.trend)
    _present(
        rating_text.stats_page(await ratings.stats(app, league, table.names[improver.member], MINI)), out / "skill.png"
    )
    _present(rating_text.puzzles_page(await ratings.recent_puzzles(app, league, 60, MINI), MINI), out / "puzzles.png")
    _present(league_year(await years.of_league(app, league, None, MINI)), out / "year.png")


async def _clues(app: App, out: Path) -> None:
    for clue, answer in CLUES_TO_RATE if app.settings.fiveby_clue_models else ():
        review = await app.workers.words.ask(JudgeClue(clue, answer))
        _present(difficulty.clue_card(review), out / f"difficulty-{answer.lower()}.png")
    for written in await app.workers.words.ask(WriteClues(WORDS_TO_CLUE)):
        _present(clues.clues_card(written, DEFAULT_COUNT))


async def _puzzle(app: App, out: Path, seed: int) -> None:
    mini, title = await app.workers.constructor.ask(MakeMini(seed, Level.MEDIUM)), "A Mini of our own"
    _present(construction.mini_card(mini, title))
    (out / "mini.ipuz").write_bytes(mini_files.as_ipuz(mini, title))


def _present(card: Card, chart: Path | None = None) -> None:
    show(card)
    typer.echo(f"\n{'─' * 60}\n")
    save_chart(card, chart)
