import io
from dataclasses import replace

import pytest
from matplotlib.figure import Figure
from matplotlib.image import imread

from bot.games import MINI
from bot.render import skill_charts
from bot.render.skill_charts import difficulty_chart, league_chart, results_chart, skill_chart
from models.api.skill import ProfileMember, RatePuzzles, ReviewPuzzle
from tests.skill.leagues import AWKWARD, LAST, ask, evidence, league

NAMES = ["$\\frac$", "_under", "名前 🎉", "a\nb", "x" * 300]


@pytest.fixture
def axes(monkeypatch):
    """The next chart is painted here, where its labels can be read."""
    axes = Figure(layout="constrained").subplots()
    monkeypatch.setattr(skill_charts, "draw", lambda paint, **_: paint(axes))
    return axes


def texts(labels):
    return [label.get_text() for label in labels]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rows", [league(3, 900), *(AWKWARD[name] for name in ("only a dnf", "a forgotten timer"))])
def test_any_league_and_name_gives_opaque_images(rows):
    known, member = evidence(rows), rows[-1][0]
    profile, expected = ask(ProfileMember(known, member, LAST)), ask(ReviewPuzzle(known, LAST)).expectations[0]
    for png in (
        skill_chart(NAMES[0], profile, MINI),
        league_chart([(name, profile) for name in NAMES], MINI),
        difficulty_chart(ask(RatePuzzles(known)), MINI),
        results_chart(list(zip(NAMES, [4, 40, None, 86_400, 50], [expected] * 4 + [None], strict=True))),
    ):
        image = imread(io.BytesIO(png))
        assert image.shape[1] == 960
        assert image[..., 3].min() == 1
        assert image[..., :3].std() > 0.05


def test_empty_charts_still_draw():
    charts = league_chart([], MINI), difficulty_chart([], MINI), results_chart([])
    assert all(chart.startswith(b"\x89PNG") for chart in charts)


def test_axes_read_as_times_and_an_outlier_does_not_squash_them(axes):
    profile = ask(ProfileMember(evidence(AWKWARD["two players"]), 0, LAST))
    skill_chart("Ada", replace(profile, adjusted=[*profile.adjusted, (LAST, 20_000.0)]), MINI)
    assert "0:30" in texts(axes.get_yticklabels())
    assert axes.get_ylim()[1] < 300


def test_the_legend_names_five_members_whatever_they_start_with(axes):
    profile = ask(ProfileMember(evidence(AWKWARD["two players"]), 0, LAST))
    league_chart([(f"_{number}", profile) for number in range(7)], MINI)
    assert [text[-2:] for text in texts(axes.figure.legends[0].get_texts())] == ["_0", "_1", "_2", "_3", "_4"]


def test_results_show_fifteen_rows_with_their_times(axes):
    results_chart([("Bo", None, None), *[("Ada", 4225, None)] * 20])
    assert texts(axes.get_yticklabels()) == ["Bo"] + ["Ada"] * 14
    assert texts(axes.child_axes[0].get_yticklabels())[:2] == ["dnf", "1:10:25"]


def test_a_saturday_is_drawn_at_the_figure_that_the_text_gives(axes):
    puzzles = ask(RatePuzzles(evidence(league(6, 30))))
    difficulty_chart(puzzles, MINI)
    saturdays = [rated for rated in puzzles if rated.puzzle.weekday() == 5]
    (drawn,) = (line for line in axes.lines if line.get_label() == "Saturday")
    assert list(drawn.get_ydata()) == [rated.against_usual for rated in saturdays]
    assert all(rated.factor.median > 1.3 * rated.against_usual for rated in saturdays)
