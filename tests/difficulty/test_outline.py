from dataclasses import replace

import pytest

from models.difficulty.outline import grid_outline, outline, shows_its_grid
from models.lexicon.clues import CluedAnswer, ClueSet
from models.lexicon.puzzle_files import parse_puzzle
from tests.lexicon import puzzle_samples as samples

SAMPLE = parse_puzzle(samples.as_puz(), "sample.puz")


def as_table(puzzle):
    return ClueSet("", [replace(entry, squares=()) for entry in puzzle.entries])


def grid_part(puzzle):
    return grid_outline(puzzle)[len(outline(puzzle)) :].tolist()


def with_rebus(puzzle, square):
    entries = []
    for entry in puzzle.entries:
        squares = tuple((at, "ONE" if at == square else letter) for at, letter in entry.squares)
        entries.append(replace(entry, answer="".join(letters for _, letters in squares), squares=squares))
    return ClueSet("", entries)


def lines(*starts, length, across):
    """Parallel answers, each from its first square."""
    steps = [(0, at) if across else (at, 0) for at in range(length)]
    placed = [tuple(((row + down, column + right), "A") for down, right in steps) for row, column in starts]
    return ClueSet("", [CluedAnswer("", "Scream", "A" * length, squares) for squares in placed])


@pytest.mark.parametrize(("puzzle", "trick"), [(SAMPLE, 0), (with_rebus(SAMPLE, (1, 1)), 1)])
def test_a_table_and_a_file_of_one_puzzle_have_one_outline(puzzle, trick):
    assert grid_outline(as_table(puzzle)).tolist() == grid_outline(puzzle).tolist()
    assert grid_part(puzzle)[0] == trick


@pytest.mark.parametrize("across", [True, False])
def test_only_long_answers_that_touch_are_a_stack(across):
    def stacks(*starts, length):
        return grid_part(lines(*(start if across else start[::-1] for start in starts), length=length, across=across))[
            2:
        ]

    assert stacks((0, 0), (1, 0), length=9) == [0.5, 0.5, 0.5, 0.5, 1]
    assert stacks((0, 0), (1, 0), length=7) == [0.5, 0.5, 0, 0, 0]
    assert stacks((0, 0), (1, 4), length=8) == [0.25, 0.25, 0.25, 0, 0]
    assert stacks((0, 0), (2, 0), length=9) == [0, 0, 0, 0, 0]


@pytest.mark.parametrize("label", ["", "4", "Down"])
def test_a_table_without_numbers_or_directions_is_not_taken_for_a_trick(label):
    assert shows_its_grid(as_table(SAMPLE))
    assert not shows_its_grid(ClueSet("", [replace(entry, label=label) for entry in as_table(SAMPLE).entries]))
