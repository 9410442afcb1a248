"""`fiveby difficulty`, `solve` and `rate`, and the corpus and training behind them."""

from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from bot.cli.support import CLUES_PANEL, Encoding, JsonFlag, ask_model, emit, note, show, stream_model, train
from bot.errors import UserError
from bot.features.difficulty import view
from bot.features.difficulty.chart import information_chart
from bot.features.difficulty.view import (
    addition_line,
    clue_details,
    clue_figures,
    corpus_card,
    puzzle_details,
    puzzle_figures,
)
from bot.render.card import one_line
from models.api import Request
from models.api.difficulty import (
    PUZZLE_KINDS,
    XD_CLUES_URL,
    AddClues,
    Addition,
    DescribeCorpus,
    FetchClues,
    JudgeClue,
    JudgeTable,
    PuzzleRating,
    RateFile,
    SolveClue,
    SolveTable,
    Train,
)

app = typer.Typer()

Clue = Annotated[str | None, typer.Argument(help="In quotes, if it has spaces.", show_default=False)]
Thorough = Annotated[
    bool, typer.Option("--thorough", help="Have the language model read each clue of a file too, as it does one clue.")
]
Details = Annotated[bool, typer.Option("--details", help="Add the figures behind the verdict.")]


@app.command(rich_help_panel=CLUES_PANEL)
def difficulty(
    clue: Clue = None,
    answer: Annotated[
        str | None, typer.Argument(help="Spaces, digits and accents are fine.", show_default=False)
    ] = None,
    pattern: Annotated[str | None, typer.Option(help="The letters already known, like F???L.")] = None,
    chart: Annotated[Path | None, typer.Option(help="Save a chart of the clue's bits and chances as this PNG.")] = None,
    file: Annotated[Path | None, typer.Option(help="A TSV with clue, answer and perhaps pattern.")] = None,
    as_json: JsonFlag = False,
    thorough: Thorough = False,
    details: Details = False,
    encoding: Encoding = None,
) -> None:
    """Say how hard a clue is."""
    if file and (clue, answer, pattern, chart) == (None,) * 4:
        _print_each(JudgeTable(file, thorough, encoding), view.clue_line, as_json)
        return
    if file or clue is None or answer is None:
        raise UserError("Give a clue and its answer, as in `fiveby difficulty Wild feral`, or else --file alone.")
    review = ask_model(JudgeClue(clue, answer, pattern))
    emit(asdict(review.judgement)) if as_json else show(view.clue_card(review))
    if details and not as_json and review.judgement.judged:
        typer.echo(f"\n{clue_details(*clue_figures(review.judgement)).as_text()}")
    if chart and review.crossings:
        chart.write_bytes(information_chart(review))
    elif chart:
        note("No chart was saved, since the clue cannot be judged.")


@app.command(rich_help_panel=CLUES_PANEL)
def solve(
    clue: Clue = None,
    pattern: Annotated[str | None, typer.Argument(help="Like F???L, or the length.", show_default=False)] = None,
    file: Annotated[Path | None, typer.Option(help="A TSV with clue and pattern.")] = None,
    as_json: JsonFlag = False,
    thorough: Thorough = False,
    encoding: Encoding = None,
) -> None:
    """List the ten likeliest answers for a clue."""
    if file and clue is None:
        _print_each(SolveTable(file, thorough, encoding), view.solution_line, as_json)
        return
    if file or clue is None or pattern is None:
        raise UserError("Give a clue and a pattern, as in `fiveby solve Wild 'F???L'`, or else --file alone.")
    solution = ask_model(SolveClue(clue, pattern))
    emit(asdict(solution)) if as_json else show(view.solution_card(solution))


@app.command(rich_help_panel=CLUES_PANEL)
def rate(
    file: Annotated[Path, typer.Argument(help=f"A {PUZZLE_KINDS}, or a TSV of many puzzles.")],
    as_json: JsonFlag = False,
    thorough: Thorough = False,
    details: Details = False,
    encoding: Encoding = None,
) -> None:
    """Say how hard a whole puzzle is."""

    def as_text(rating: PuzzleRating) -> str:
        blocks = [view.puzzle_card(rating).as_text()]
        if details and rating.judged:
            blocks += [puzzle_details(*puzzle_figures(rating)).as_text(), view.puzzle_table(rating)]
        return "\n\n".join(blocks) + "\n"

    if not _print_each(RateFile(file, thorough, encoding), as_text, as_json):
        note(f"{file.name} has no clues below its header.")


def _print_each(request: Request[list[Any]], as_text: Callable[[Any], str], as_json: bool) -> int:
    return stream_model(request, lambda result: emit(asdict(result)) if as_json else typer.echo(as_text(result)))


@train.command("difficulty")
def train_difficulty(
    files: Annotated[list[Path], typer.Argument(help="TSVs of whole puzzles, with date, answer and clue.")],
    times: Annotated[
        list[Path] | None, typer.Option(help="A league's export, to fit Minis' times. Repeatable.")
    ] = None,
    without_year: Annotated[list[int] | None, typer.Option(help="Leave out this year's puzzles. Repeatable.")] = None,
    effort: Annotated[float, typer.Option(min=0.001, max=1, help="The share of the full course to teach.")] = 1.0,
    out: Annotated[Path | None, typer.Option(help="Write the weights here, not into the data folder.")] = None,
    all_year_scales: Annotated[
        bool,
        typer.Option("--all-year-scales", help="Let hardness, but not the estimate, learn from left-out years."),
    ] = False,
    further: Annotated[
        bool,
        typer.Option(
            "--further", help="Teach the weights in use a changed clue bank. Give the files they learnt from."
        ),
    ] = False,
) -> None:
    """Train the difficulty model. A million clues take one to two hours of one core."""
    request = Train(files, times or [], out, tuple(without_year or ()), effort, all_year_scales, further)
    trained = ask_model(request, every_core=True)
    typer.echo(f"Taught {trained.lessons:,} distinct clues, and fitted the last layers on {trained.held_out:,} others.")
    for name, figure in trained.figures.items():
        typer.echo(f"{name.capitalize()}: {figure:.2f}")
    typer.echo(f"Saved {trained.path} ({trained.bytes / 1e6:.1f} MB).")


corpus = typer.Typer(help="Add published clues, which sharpen `difficulty`, `solve` and `rate`.", no_args_is_help=True)
app.add_typer(corpus, name="corpus", rich_help_panel=CLUES_PANEL)


@corpus.command()
def add(
    paths: Annotated[list[Path], typer.Argument(help="Tables of clue and answer (or .gz, .zip), puzzles, folders.")],
    as_json: JsonFlag = False,
    encoding: Encoding = None,
) -> None:
    """Add clue files. A repeat adds nothing, and an interruption changes nothing."""
    _report(ask_model(AddClues(paths, encoding)), as_json)


@corpus.command()
def fetch(
    url: Annotated[str, typer.Option(help="Another address of a clue table.")] = XD_CLUES_URL,
    as_json: JsonFlag = False,
    encoding: Encoding = None,
) -> None:
    """Download and add xd's six million published clues (67 MB, with no stated licence)."""
    _report(ask_model(FetchClues(url, encoding)), as_json)


@corpus.command()
def status(as_json: JsonFlag = False) -> None:
    """Show what the corpus holds."""
    found = ask_model(DescribeCorpus())
    emit(asdict(found)) if as_json else show(corpus_card(found))


def _report(addition: Addition, as_json: bool) -> None:
    for reason in addition.skipped_files:
        note(f"Skipped: {one_line(reason, 400)}")
    if as_json:
        emit(asdict(addition))
    else:
        typer.echo(addition_line(addition))
        show(corpus_card(addition.status))
