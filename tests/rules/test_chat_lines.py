"""Model-written chat lines, half with the author's Mini time and half with other numbers, which are marked "-"."""

from collections import Counter
from pathlib import Path

import pytest

from tests.rules.test_talk import read

FILES = sorted((Path(__file__).parents[1] / "cases").glob("chat-lines-*.tsv"))


def verdict(time, text):
    got = read(text)
    if got and not got.endswith("?"):
        return "sure" if got == time else "wrong"
    if time == "-":
        return "needless question" if got else "left alone"
    return "asked" if got == f"{time}?" else "missed"


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_none_is_recorded_wrongly_most_times_are_sure_and_few_others_draw_a_question(file):
    lines = [line.split("\t") for line in file.read_text("utf-8").splitlines()]
    times, tally = sum(time != "-" for time, _ in lines), Counter(verdict(*line) for line in lines)
    assert [line for line in lines if verdict(*line) == "wrong"] == []
    assert tally["sure"] >= 0.8 * times
    assert tally["needless question"] <= 0.1 * (len(lines) - times)
