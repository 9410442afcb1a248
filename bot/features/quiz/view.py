"""A quiz, a member's turn in it, and its results."""

from bot.features.clues.view import credit
from bot.features.quiz.service import Results, Started, Turn
from bot.games.units import format_seconds
from bot.render.card import Card, escape
from bot.render.words import count, listed
from storage.quizzes import KEPT, Attempt, Quiz

SOLVERS_SHOWN = 10
_SCORING = (
    "A solve scores 2, with 1 more for being first and 1 less if you revealed letters. "
    f"The server's score covers its last {KEPT:,} clues."
)


def quiz_card(started: Started) -> Card:
    quiz = started.quiz
    body = f"{_clue(quiz)}\n-# {credit(quiz.level, quiz.source)}\nPress Guess, or use `/guess`. Guesses are private."
    sections = []
    if previous := started.previous:
        sections = [("The last clue", _outcome(previous))]
        if quiz.number > 1 and previous.round_scores:
            sections.append(("This round", _scores(previous.round_scores)))
    return Card(f"Quiz · clue {quiz.number} of {quiz.round_length}", body, sections)


def round_card(results: Results) -> Card:
    sections = [("The last clue", _outcome(results)), *_score_sections(results)]
    points = max((points for _, points in results.round_scores), default=0)
    winners = [f"**{escape(name)}**" for name, theirs in results.round_scores if theirs == points]
    body = f"🏆 {listed(winners, SOLVERS_SHOWN)}, with {count(points, 'point')}" if winners else "Nobody scored."
    return Card("The round is over", body, sections, _SCORING)


def guess_line(turn: Turn) -> str:
    attempt = turn.attempt
    if attempt.place:
        place = "You got it first" if attempt.place == 1 else f"You are solver number {attempt.place}"
        return f"Yes, **{turn.quiz.answer}**! {place}: {_effort(turn.quiz, attempt)}."
    if attempt.gave_up:
        return f"No, and that was your last guess. {answer_line(turn)}"
    return f"Not that. You have {count(turn.guesses_left, 'guess')} left.\n{letters_line(turn)}"


def letters_line(turn: Turn) -> str:
    last = turn.attempt.revealed == len(turn.quiz.answer) // 2
    squares = " ".join(turn.pattern.replace("?", "_"))
    return f"{_clue(turn.quiz)}\n`{squares}`" + ("\n-# No more letters can be revealed." if last else "")


def answer_line(turn: Turn) -> str:
    return f"The answer is **{turn.quiz.answer}**."


def first_solver_line(name: str, turn: Turn) -> str:
    effort = _effort(turn.quiz, turn.attempt)
    return f"**{escape(name)}** got it first: {effort}. Others can still guess, until someone presses Next."


def results_card(results: Results) -> Card:
    quiz, solvers = results.quiz, results.solvers
    lines = [_clue(quiz) + (f" ||{quiz.answer}||" if results.closed else "")]
    lines += [f"{each.place}\\. {escape(name)}: {_effort(quiz, each)}" for name, each in solvers[:SOLVERS_SHOWN]]
    if len(solvers) > SOLVERS_SHOWN:
        lines.append(f"and {len(solvers) - SOLVERS_SHOWN} more")
    if not solvers:
        lines.append("Nobody got it." if results.closed else "Nobody has got it yet.")
    return Card("Who got it", "\n".join(lines), _score_sections(results), _SCORING)


def _outcome(results: Results) -> str:
    outcome = f"first solved by {escape(results.solvers[0][0])}" if results.solvers else "unsolved"
    return f"{escape(results.quiz.clue)}: ||{results.quiz.answer}||, {outcome}"


def _score_sections(results: Results) -> list[tuple[str, str]]:
    tables = {"This round": results.round_scores, "This server": results.server_scores}
    return [(name, _scores(scores)) for name, scores in tables.items() if scores]


def _scores(scores: list[tuple[str, int]]) -> str:
    return listed((f"{escape(name, 40)} **{points:,}**" for name, points in scores), SOLVERS_SHOWN, " · ")


def _clue(quiz: Quiz) -> str:
    return f"**{escape(quiz.clue)}** ({len(quiz.answer)})"


def _effort(quiz: Quiz, attempt: Attempt) -> str:
    seconds = ((attempt.solved_at or quiz.posted_at) - quiz.posted_at).total_seconds()
    parts = [format_seconds(max(1, round(seconds))), count(attempt.guesses, "guess")]
    if attempt.revealed:
        parts.append(f"{count(attempt.revealed, 'letter')} revealed")
    return ", ".join(parts)
