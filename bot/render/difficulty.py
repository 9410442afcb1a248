"""Clues, solutions and puzzles as the difficulty model sees them. Answers always sit behind spoiler bars."""

from bot.render.card import Card, escape, one_line
from bot.render.difficulty_chart import distribution_chart
from bot.render.words import count
from models.api.difficulty import (
    Addition,
    Candidate,
    ClueReview,
    CorpusStatus,
    Judgement,
    PuzzleRating,
    RatedEntry,
    Solution,
)

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday")
_LEAST_RIVAL = 0.005
_USUAL_TIME = 0.08  # a Mini within this share of the typical time is called typical


def weekday(hardness: float) -> str:
    return WEEKDAYS[min(5, max(0, int(hardness - 0.5)))]


def chance(probability: float) -> str:
    if probability >= 0.995:
        return "over 99%"
    if probability >= 0.01:
        return f"{probability:.0%}" if probability >= 0.095 else f"{probability:.1%}"
    if probability < 1e-6:
        return "under 1 in a million"
    return f"1 in {float(f'{1 / probability:.2g}'):,.0f}"


def clue_card(review: ClueReview, *, chart: bool) -> Card:
    """With `chart`, this takes a tenth of a second or more."""
    clue = review.judgement
    asked = f"**{escape(clue.clue, 300)}** ({len(clue.answer)}) → ||{clue.answer}||{_known_letters(clue.pattern)}"
    if not clue.judged:
        return Card("This clue cannot be judged", f"{asked}\n{clue.reason}")
    lines = [asked, f"Chance of the answer (MAP estimate): **{chance(clue.map)}**. {_standing(clue)}"]
    if clue.misleading:
        lines.append(f"**It misleads:** it points firmly to ||{clue.rivals[0].answer}||.")
    shape = "The length leaves" if set(clue.pattern) == {"?"} else "The length and known letters leave"
    bits = (
        f"{shape} **{clue.structure_bits:.1f} bits** open ({count(clue.fitting, 'word')}).\n"
        f"The clue gives **{clue.clue_bits:.1f} bits**.\n"
        f"For this answer, **{clue.surprisal_bits:.1f} bits** are still missing."
    )
    sections = [("Information", bits)]
    if rivals := [rival for rival in clue.rivals if rival.probability >= _LEAST_RIVAL]:
        sections.append(("Rival answers", " · ".join(map(_candidate, rivals))))
    sections.append(("Evidence", _evidence(clue, review.corpus_clues)))
    title = f"About a {weekday(clue.hardness)} clue ({clue.level})"
    return Card(title, "\n".join(lines), sections, chart=distribution_chart(review) if chart else None)


def clue_line(clue: Judgement) -> str:
    """For a table of clues, in plain text."""
    verdict = f"{weekday(clue.hardness)}\t{chance(clue.map)}" if clue.judged else f"not judged\t{clue.reason}"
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
    body = f"{name}Chance of a typical answer (geometric mean of the MAP estimates): **{chance(rating.map)}**."
    bits = f"Taken one by one, its answers hold **{_whole_bits(rating.independent_bits)}**.\n"
    if rating.crossing_bits is None:
        bits += "Its grid is not known, so the crossings cannot be counted."
    else:
        bits += f"Once crossing answers reveal each other's letters, it holds **{_whole_bits(rating.crossing_bits)}**."
    lists = {"Hardest clues": rating.hardest, "Easiest clues": rating.easiest}
    sections = [("Information", bits), *((n, "\n".join(map(_entry, found))) for n, found in lists.items() if found)]
    footer = f"From {rating.judged_clues:,} of its {count(rating.clues, 'clue')}."
    if rating.time_factor:
        footer += " A Mini's time is a rough guess."
    return Card(f"{_puzzle_verdict(rating)} ({rating.level})", body, sections, footer)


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


def _whole_bits(bits: float) -> str:
    return "under 1 bit" if bits < 1 else count(round(bits), "bit")


def _known_letters(pattern: str) -> str:
    return "" if set(pattern) == {"?"} else f", knowing ||{pattern}||"


def _candidate(candidate: Candidate) -> str:
    return f"||{candidate.answer}|| {chance(candidate.probability)}"


def _entry(entry: RatedEntry) -> str:
    return f"**{escape(entry.label or 'Clue', 20)}** {escape(entry.clue, 100)} ||{entry.answer}|| ({chance(entry.map)})"


def _standing(clue: Judgement) -> str:
    return "It is the model's first guess." if clue.rank == 1 else f"It is the model's guess number {clue.rank:,}."


def _evidence(clue: Judgement, corpus_clues: int) -> str:
    source = "dictionary entries and published clues" if corpus_clues else "dictionary entries"
    if clue.n:
        lines = [
            f"Of the {source} with the clue's words, {clue.i:,} of {clue.n:,} have this answer.",
            f"With this clue as one more, the ML estimate is {clue.ml:.2g}.",
        ]
    else:
        lines = [f"None of the {source} have all the clue's words, so this rests on the learned model alone."]
    if clue.published:
        lines.append(f"The corpus has this very clue and answer {count(clue.published, 'time')}.")
    if not clue.listed:
        lines.append("The answer is not on the word list, so its chance is a rough guess.")
    return " ".join(lines)


def _puzzle_verdict(rating: PuzzleRating) -> str:
    factor = rating.time_factor
    if factor is None:
        return f"About a {weekday(rating.hardness)} puzzle"
    if abs(factor - 1) < _USUAL_TIME:
        return "About as long as a typical 5×5 Mini"
    return f"About {factor:.1f} times as long as a typical 5×5 Mini"
