"""Names in charts, and the charts and posters of a whole league. Overlaps are measured on the drawn figure."""

from datetime import date, timedelta
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure
from matplotlib.text import Text

from bot.features.year import poster
from bot.games.units import format_seconds
from bot.render.canvas import chart_name, text_width
from bot.render.people_charts import everyone_chart, places_chart
from bot.render.skill_charts import results_chart
from bot.rules.standings import Standing

# Matplotlib warns of a character that no font has, which it draws as an empty box, and of a layout that collapses.
pytestmark = pytest.mark.filterwarnings("error")

NAMES = [
    "🦊 Foxy",
    "🐙",
    "W" * 32,
    "ＷＩＤＥ" * 8,
    "﷽" * 32,
    "小明",
    "👨‍👩‍👧 🇬🇧",
    "e" + "\u0301" * 30,
    "$\\frac$",
    "{0}",
]
MONDAY = date(2026, 11, 9)


@pytest.fixture
def figures(monkeypatch):
    saved, save = [], Figure.savefig

    def save_and_measure(figure, *arguments, **options):
        save(figure, *arguments, **options)
        labels = [label for axes in figure.axes if axes.axison for label in axes.get_xticklabels()]
        labels += [label for axes in figure.axes if axes.axison for label in axes.get_yticklabels()]
        texts = [*labels, *figure.texts, *(text for axes in figure.axes for text in axes.texts)]
        saved.append((figure.bbox, [(text.get_text(), Text.get_window_extent(text)) for text in texts]))

    monkeypatch.setattr(Figure, "savefig", save_and_measure)
    return saved


def legible_texts(figures):
    """The texts of the one figure drawn, once none is found to be off the picture or on another."""
    ((picture, texts),) = figures
    assert [text for text, box in texts if not (picture.contains(*box.min) and picture.contains(*box.max))] == []
    assert [
        (a, b) for (a, one), (b, other) in combinations(texts, 2) if one.padded(-2).overlaps(other.padded(-2))
    ] == []
    return [text for text, _ in texts]


@settings(max_examples=40, deadline=None)
@given(st.text(max_size=40) | st.sampled_from(NAMES))
def test_any_name_can_be_drawn_and_fits_its_room(name):
    shown = chart_name(name, 100)
    assert shown.strip()
    assert text_width(shown) <= 100


def test_an_ordinary_name_is_kept_whole():
    assert [chart_name(name, 100) for name in ("Zoë Ó Súil", "Дарья")] == ["Zoë Ó Súil", "Дарья"]


def test_skin_tones_and_flags_leave_no_box():
    assert chart_name("Al\N{EMOJI MODIFIER FITZPATRICK TYPE-4} 🇬🇧", 100) == "Al"
    assert chart_name("🇬🇧", 100) == "GB"


def test_a_days_results_stay_apart_whatever_the_names(figures):
    results_chart([(name, 20 + 30 * row, None) for row, name in enumerate(NAMES)])
    assert any(text.endswith("Foxy") for text in legible_texts(figures))


def test_fifteen_members_with_one_rating_are_all_named(figures):
    trace = [(MONDAY - timedelta(400), 90.0), (MONDAY, 45.0)]
    everyone_chart("Ratings", [(name, trace) for name in (NAMES * 2)[:15]], [trace])
    assert sum(text.startswith("0:45 ") for text in legible_texts(figures)) == 15


def test_a_weeks_recap_shows_each_members_times(figures):
    days = {
        MONDAY: Standing(1, 4225, 1),
        MONDAY + timedelta(1): Standing(1, None),
        MONDAY + timedelta(2): Standing(1, 9),
    }
    places_chart([(name, days) for name in NAMES], MONDAY, MONDAY + timedelta(6))
    texts = legible_texts(figures)
    assert [texts.count(text) for text in ("1:10:25", "dnf", "0:09", "Sun")] == [len(NAMES)] * 3 + [1]


def test_a_poster_holds_the_widest_names_and_figures(figures):
    wide, new_year = NAMES[2:5], date(2024, 1, 1)
    poster.poster(
        [
            poster.masthead(2024, wide[0], "A year of the LinkedIn Mini Sudoku, so far"),
            poster.big_numbers([("1,000,000", "games"), ("10,000", "players"), ("16,000", "hours solving")]),
            poster.podium("Best", [(1, name, "1:10:25.3") for name in wide]),
            poster.calendar(
                "Days", {new_year: "red", date(2024, 12, 31): "red"}, [("red", name, "366") for name in NAMES[:6]]
            ),
            poster.line("Rating", [(new_year, 4225), (date(2024, 12, 31), 4000)], format_seconds),
            poster.tiles([poster.Fact("Most", "1:10:25 → 1:06:40", "{} vs {}", (name, NAMES[-1])) for name in wide]),
        ]
    )
    assert {"Jan", "Dec", "1:10:25"} <= set(legible_texts(figures))
