"""The replies to /difficulty, /solve and /rate. Answers are always behind spoiler bars."""

from functools import partial

from bot.csv_cells import csv_field
from bot.features.difficulty.chart import information_chart
from bot.render.card import Card, escape, one_line
from bot.render.words import count, listed, percent
from models.api.difficulty import (
    Addition,
    Candidate,
    ClueReview,
    CorpusStatus,
    Judgement,
    PuzzleRating,
    RatedEntry,
    Remark,
    Solution,
)

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday")
_LEAST_RIVAL = 0.005
_REMARKS_SHOWN = 6
# The range of an answer's chance that is usual at each level. The level also weighs the wording and the answer's
# familiarity, so the two can seem to disagree; outside this range, the reply explains why.
_EXPECTED_CHANCES = {"easy": (0.15, 1.0), "medium": (0.02, 0.75), "hard": (0.0, 0.15)}
_USUAL_TIME = 0.08  # a Mini within this share of the typical time is called typical


def weekday(hardness: float) -> str:
    """The NYT weekday for a hardness, which runs from 1 for Monday to 6 for Saturday."""
    return WEEKDAYS[min(5, max(0, int(hardness - 0.5)))]


def clue_card(review: ClueReview) -> Card:
    clue = review.judgement
    asked = f"**{escape(clue.clue, 300)}** ({len(clue.answer)}) → ||{clue.answer}||{_known_letters(clue.pattern)}"
    if not clue.judged:
        return Card("This clue cannot be judged", f"{asked}\n{clue.reason}")
    lines = [asked, *filter(None, [clue.answer_note]), *_caveats(clue), _chance_line(clue)]
    lines.append(
        f"The clue gives **{clue.clue_bits:.1f} bits** of information. "
        f"Reaching this answer takes **{clue.surprisal_bits:.1f} bits** more."
    )
    rivals = " · ".join(_candidate(rival) for rival in clue.rivals if rival.probability >= _LEAST_RIVAL)
    return Card(
        _verdict(clue),
        "\n".join(lines),
        [("Rival answers", rivals)] if rivals else [],
        "One bit is one yes-or-no question's worth.",
        partial(information_chart, review),
    )


def clue_line(clue: Judgement) -> str:
    """For a table of clues, in plain text."""
    day = "unknown word" if not clue.listed else weekday(clue.hardness) if clue.plausible else "looks wrong"
    day += f" (means {clue.meant})" if clue.meant else ""
    verdict = f"{day}\t{percent(clue.map)}" if clue.judged else f"not judged\t{clue.reason}"
    return f"{one_line(clue.clue)}\t{one_line(clue.answer)}\t{verdict}"


def solution_card(solution: Solution) -> Card:
    asked = f"**{escape(solution.clue, 300)}** ({len(solution.pattern)}){_known_letters(solution.pattern)}"
    if not solution.candidates:
        return Card("No answer to offer", f"{asked}\n{solution.reason or 'No word on the list fits the pattern.'}")
    ranked = (f"{rank}. {_candidate(candidate)}" for rank, candidate in enumerate(solution.candidates, 1))
    footer = f"Out of {count(solution.fitting, 'word')} on the list with this pattern."
    return Card("The likeliest answers", "\n".join([asked, *ranked]), footer=footer)


def solution_line(solution: Solution) -> str:
    """For a table of clues, in plain text."""
    answers = " ".join(candidate.answer for candidate in solution.candidates)
    return f"{one_line(solution.clue)}\t{one_line(solution.pattern)}\t{answers or solution.reason}"


def puzzle_card(rating: PuzzleRating) -> Card:
    name = f"**{escape(rating.puzzle, 100)}**\n" if rating.puzzle else ""
    if not rating.judged:
        return Card("This puzzle cannot be rated", name + rating.reason)
    body = f"{name}Chance of a typical answer (geometric mean of the MAP estimates): **{percent(rating.map)}**."
    lists = {"Hardest clues": rating.hardest, "Easiest clues": rating.easiest}
    remarks = {"Weak fill": rating.weak_fill, "Answers given away": rating.giveaways}
    sections = [(name, "\n".join(map(_entry, found))) for name, found in lists.items() if found]
    sections += [(name, listed(map(_remark, found), _REMARKS_SHOWN, "\n")) for name, found in remarks.items() if found]
    footer = f"From {rating.judged_clues:,} of its {count(rating.clues, 'clue')}."
    footer += " Hardness runs from 1 for Monday to 6 for Saturday."
    if rating.time_factor:
        footer += " A Mini's time is a rough guess."
    return Card(f"{_puzzle_verdict(rating)} ({rating.level})", body, sections, footer)


def puzzle_table(rating: PuzzleRating) -> str:
    """Every judged clue, as CSV."""
    notes: dict[tuple[str, str], list[str]] = {}
    for remark in (*rating.weak_fill, *rating.giveaways):
        notes.setdefault((remark.label, remark.answer), []).append(remark.note)
    rows = [("entry", "clue", "answer", "hardness", "day", "chance", "notes")]
    for entry in rating.entries:
        noted = [
            *notes.get((entry.label, entry.answer), []),
            *([] if entry.plausible else ["hard to see from its clue"]),
        ]
        figures = f"{entry.hardness:.1f}", weekday(entry.hardness), percent(entry.map)
        rows.append((entry.label, entry.clue, entry.answer, *figures, "; ".join(noted)))
    return "".join(",".join(map(csv_field, row)) + "\n" for row in rows)


def corpus_card(status: CorpusStatus) -> Card:
    if not status.clues:
        advice = "The model works without one. Add published clues with `fiveby corpus add` or `fiveby corpus fetch`."
        return Card("The corpus is empty", advice)
    dates = f"{status.dated:,} dated, from {status.first_date} to {status.last_date}" if status.dated else "None dated"
    title = f"The corpus has {count(status.clues, 'clue')} for {count(status.answers, 'answer')}"
    return Card(title, f"{dates}.", footer=f"{status.path} ({status.bytes / 1e6:,.1f} MB)")


def addition_line(addition: Addition) -> str:
    parts = [f"Added {count(addition.added, 'clue')}."]
    if addition.repeated:
        parts.append(f"Already there: {addition.repeated:,}.")
    if addition.unusable:
        parts.append(f"Skipped for want of a usable clue or answer: {addition.unusable:,}.")
    return " ".join(parts)


def _verdict(clue: Judgement) -> str:
    if not clue.listed and not clue.meant:
        return f"That is not a {'phrase' if ' ' in clue.spelling else 'word'} that fiveby knows"
    if not clue.plausible:
        return "That answer looks wrong for this clue"
    return f"About a {weekday(clue.hardness)} clue ({clue.level})"


def _chance_line(clue: Judgement) -> str:
    """A wrong answer can still be the likeliest word of its own length."""
    if clue.plausible:
        return f"Chance of this answer (MAP estimate): **{percent(clue.map)}**. {_standing(clue)}"
    length = count(len(clue.answer), "letter")
    return f"If the answer must have {length}, its chance (MAP estimate) is {percent(clue.map)}."


def _caveats(clue: Judgement) -> list[str]:
    """Why there is no weekday, or why the weekday and the chance seem to disagree."""
    if clue.meant:
        return [f"The clue plainly means ||{clue.meant}|| ({len(clue.meant)}), unless it is a trick."]
    if not clue.listed:
        has_digits = any(map(str.isdigit, clue.answer))
        cause = "Grids seldom hold digits, so the word list has few." if has_digits else "Check its spelling."
        return [f"{cause} If it is right, the figures below are only rough."]
    if not clue.plausible:
        return ["If it is right, it rests on a fact or a trick that the model does not know."]
    least, most = _EXPECTED_CHANCES[clue.level]
    day = weekday(clue.hardness)
    if clue.map > most:
        return [f"The wording is a {day}'s for someone new to it, though the model can guess the answer."]
    if clue.misleading:
        return [f"The wording is a {day}'s, and **it misleads:** it points firmly to ||{clue.rivals[0].answer}||."]
    if clue.map < least:
        return [f"The wording and the answer are a {day}'s, though the model would need crossing letters to find it."]
    return []


def _known_letters(pattern: str) -> str:
    return "" if set(pattern) == {"?"} else f", knowing ||{pattern}||"


def _candidate(candidate: Candidate) -> str:
    return f"||{candidate.answer}|| {percent(candidate.probability)}"


def _entry(entry: RatedEntry) -> str:
    clue = f"**{escape(entry.label or 'Clue', 20)}** {escape(entry.clue, 100)} ||{entry.answer}||"
    return f"{clue} · {entry.hardness:.1f} ({weekday(entry.hardness)[:3]})"


def _remark(remark: Remark) -> str:
    return f"**{escape(remark.label or 'Entry', 20)}** ||{remark.answer}||: {escape(remark.note, 60)}"


def _standing(clue: Judgement) -> str:
    return "It is the model's first guess." if clue.rank == 1 else f"It is the model's guess number {clue.rank:,}."


def _puzzle_verdict(rating: PuzzleRating) -> str:
    factor = rating.time_factor
    if factor is None:
        return f"About a {weekday(rating.hardness)} puzzle"
    if abs(factor - 1) < _USUAL_TIME:
        return "About as long as a typical 5×5 Mini"
    return f"About {factor:.1f} times as long as a typical 5×5 Mini"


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
