"""What the Details button of /difficulty and /rate shows. It needs only numbers, which fit in the button's id."""

from bot.render.card import Card
from bot.render.words import count, percent
from models.api.difficulty import Judgement, PuzzleRating

_UNKNOWN = -1.0


def clue_figures(clue: Judgement) -> tuple[float, ...]:
    """The arguments of `clue_details`."""
    return clue.i, clue.n, clue.ml, clue.alpha, clue.beta, clue.published, clue.fitting, clue.structure_bits


def clue_details(
    i: float, n: float, ml: float, alpha: float, beta: float, published: float, fitting: float, structure_bits: float
) -> Card:
    if n:
        counts = (
            f"Of the dictionary entries and known clues with this clue's words, {i:,.0f} of {n:,.0f} have this answer. "
            f"With this clue as one more, the ML estimate is {percent(ml)}."
        )
    else:
        counts = "No dictionary entry or known clue has all of this clue's words, so the estimate rests on its prior."
    if published:
        counts += f" This very clue and answer were published {count(round(published), 'time')}."
    prior = f"The model sets a Beta prior of α = {alpha:,.1f} and β = {beta:,.1f}. MAP = (α + i − 1) / (α + β + n − 2)."
    grid = f"{count(round(fitting), 'word')} would fit the squares, and picking one takes {structure_bits:.1f} bits."
    return Card("Details", sections=[("Counts", counts), ("Prior", prior), ("The squares alone", grid)])


def puzzle_figures(rating: PuzzleRating) -> tuple[float, ...]:
    """The arguments of `puzzle_details`."""
    return rating.independent_bits, _UNKNOWN if rating.crossing_bits is None else rating.crossing_bits


def puzzle_details(independent_bits: float, crossing_bits: float) -> Card:
    bits = f"Taken one by one, its answers hold **{_whole_bits(independent_bits)}**.\n"
    if crossing_bits == _UNKNOWN:
        bits += "Its grid is not known, so the crossings cannot be counted."
    else:
        bits += f"Once crossing answers reveal each other's letters, it holds **{_whole_bits(crossing_bits)}**."
    return Card("Details", bits)


def _whole_bits(bits: float) -> str:
    return "under 1 bit" if bits < 1 else count(round(bits), "bit")
