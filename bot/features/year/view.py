"""The year in review, as a poster with the same facts in words beside it."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from bot.features.year import poster
from bot.features.year.poster import Block, Fact
from bot.features.year.service import SMALLEST_IMPROVEMENT, LeagueYear, MemberYear
from bot.render import words
from bot.render.boards import average_line, looking_level
from bot.render.card import Card, one_line
from bot.rules.standings import Standing
from bot.services.boards import Board

_PODIUM = 3
# From Okabe and Ito's palette, lightened for a dark ground.
_WINNERS_COLOURS = (poster.GOLD, "#56B4E9", "#F0743A", "#2FC79B", "#F3C4E0")
_OTHERS_COLOUR, _PLAYED_COLOUR = "#667899", "#4C8FD6"
_FEWEST_FOR_A_LINE = 14  # With fewer games than this, a rating is mostly the model's prior, so it is not charted


def league_year(review: LeagueYear) -> Card:
    board, facts = review.board, _league_facts(review)
    numbers = [
        _counted(sum(standing.games for standing in board.standings), "game"),
        _counted(len(board.standings), "player"),
        _counted(len(board.puzzles), "puzzle") if board.game.is_scored else _time_spent(review.seconds),
    ]
    top = [average_line(standing, board.names, board.game, finely=is_level) for standing, is_level in _top_three(board)]
    return Card(
        _title(board),
        "\n\n".join(filter(None, [_sentence(numbers), "\n".join(top), _in_words(facts)])),
        footer=f"{_averages(board)} /year with a member shows theirs.",
        chart=partial(_league_poster, review, numbers, facts),
    )


def member_year(review: MemberYear) -> Card:
    board, standing, facts = review.board, review.standing, _member_facts(review)
    numbers = [_counted(standing.games, "puzzle")]
    numbers.append(
        _counted(standing.wins, "win") if standing.wins or board.game.is_scored else _time_spent(review.seconds)
    )
    pictured = numbers
    if standing.rank and (ranked := sum(bool(each.rank) for each in board.standings)) > 1:
        numbers = [(words.ordinal(standing.rank), f"of {ranked:,}"), *numbers]
        if standing.rank <= (ranked + 1) / 2:  # nobody shares a picture that says "11th of 11"
            pictured = numbers
    change = _change(review) if _has_line(review) else ""
    return Card(
        f"{_title(board)} · {one_line(review.member.name, words.NAME_LIMIT)}",
        "\n\n".join(filter(None, [f"{_sentence(numbers)}\n{change}".strip(), _in_words(facts)])),
        footer=_averages(board),
        chart=partial(_member_poster, review, pictured, facts),
    )


def _has_line(review: MemberYear) -> bool:
    return review.standing.games >= _FEWEST_FOR_A_LINE and len(review.rating) > 1


def _league_poster(review: LeagueYear, numbers: list[tuple[str, str]], facts: list[Fact]) -> bytes:
    board = review.board
    return _poster(
        board,
        "Year in review",
        f"{'The ' * (not board.game.is_scored)}{board.game.name}",
        numbers,
        [*_podium(board), *_winners(review)],
        facts,
    )


def _member_poster(review: MemberYear, numbers: list[tuple[str, str]], facts: list[Fact]) -> bytes:
    board = review.board
    days = dict.fromkeys(review.played, _PLAYED_COLOUR) | dict.fromkeys(review.won, poster.GOLD)
    key = [(_PLAYED_COLOUR, "Played", ""), *([(poster.GOLD, "Won", "")] if review.won else [])]
    blocks = [poster.calendar("Day by day", days, key)]
    if _has_line(review):
        blocks.append(
            poster.line(words.rated_as(board.game), review.rating, partial(board.game.unit.show_estimate, bare=True))
        )
    return _poster(
        board,
        review.member.name,
        f"A year of {'the ' * (not board.game.is_scored)}{board.game.name}",
        numbers,
        blocks,
        facts,
    )


def _title(board: Board) -> str:
    return f"Year in review · {words.in_game(board.game, str(board.first.year))}{', so far' * board.is_open}"


def _averages(board: Board) -> str:
    return f"Averages allow for hard days. A rank needs {words.count(board.minimum_games, 'game')}."


def _poster(
    board: Board, title: str, subtitle: str, numbers: list[tuple[str, str]], blocks: list[Block], facts: list[Fact]
) -> bytes:
    head = poster.masthead(board.first.year, title, f"{subtitle}{', so far' * board.is_open}")
    return poster.poster([head, poster.big_numbers(numbers), *blocks, poster.tiles(facts), poster.sign_off("fiveby")])


def _counted(number: int, noun: str) -> tuple[str, str]:
    figure, _, counted = words.count(number, noun).partition(" ")
    return figure, counted


def _time_spent(seconds: int) -> tuple[str, str]:
    unit, length = ("hour", 3600) if seconds >= 3 * 3600 else ("minute", 60) if seconds >= 180 else ("second", 1)
    figure, units = _counted(round(seconds / length), unit)
    return figure, f"{units} solving"


def _sentence(numbers: Sequence[tuple[str, str]]) -> str:
    return " · ".join(f"**{figure}** {label}" for figure, label in numbers)


def _in_words(facts: Sequence[Fact]) -> str:
    def line(fact: Fact) -> str:
        joint = " " if fact.detail.startswith(("on ", "in ", "against ")) else ", "
        return f"{fact.label}: **{fact.value}**{joint}{fact.detail.format(*map(words.name, fact.names))}"

    return "\n".join(map(line, facts))


def _top_three(board: Board) -> list[tuple[Standing, bool]]:
    """The top three, each with whether their average is shown the same as another's."""
    top = [standing for standing in board.standings[:_PODIUM] if standing.rank]
    level = looking_level({standing.member: standing.seconds or 0 for standing in top}, board.game.unit)
    return [(standing, standing.member in level) for standing in top]


def _podium(board: Board) -> list[Block]:
    rows = [
        (each.rank, _name(board, each.member), board.game.unit.show_average(each.seconds, finely=is_level, bare=True))
        for each, is_level in _top_three(board)
        if each.rank and each.seconds
    ]
    return [poster.podium("Best averages", rows)] if rows else []


def _winners(review: LeagueYear) -> list[Block]:
    """A shared win takes the colour of the winner with fewer wins, so that the rarer colour is seen."""
    wins = Counter(member for winners in review.winners.values() for member in winners)
    colours = dict(zip((member for member, _ in wins.most_common()), _WINNERS_COLOURS, strict=False))
    key = [(colour, _name(review.board, member), f"{wins[member]:,}") for member, colour in colours.items()]
    if others := sum(count for member, count in wins.items() if member not in colours):
        key.append((_OTHERS_COLOUR, "Others", f"{others:,}"))
    days = {
        day: colours.get(min(winners, key=wins.__getitem__), _OTHERS_COLOUR) for day, winners in review.winners.items()
    }
    return [poster.calendar("Who won each day", days, key)] if days else []


def _league_facts(review: LeagueYear) -> list[Fact]:
    board, unit, facts = review.board, review.board.game.unit, []
    if fastest := review.fastest:
        detail = f"{{}} on {words.day_and_month(fastest.puzzle)}"
        facts.append(Fact(_best_label(board), unit.show(fastest.seconds), detail, (_name(board, fastest.member),)))
    if improved := review.most_improved:
        change = " → ".join(unit.show_estimate(each, bare=True) for each in (improved.before, improved.after))
        facts.append(Fact("Most improved", change, "{}", (_name(board, improved.member),)))
    if streak := review.streak:
        facts.append(Fact("Longest streak", words.count(streak.days, "day"), "{}", (_name(board, streak.member),)))
    if rivalry := review.rivalry:
        names = _name(board, rivalry.member), _name(board, rivalry.rival)
        facts.append(Fact("Closest rivals", f"{rivalry.record.wins} – {rivalry.record.losses}", "{} vs {}", names))
    if len(judged := [rated for rated in board.puzzles if rated.times > 1]) > 1:
        easiest, *_, hardest = sorted(judged, key=lambda rated: rated.against_usual)
        for label, rated in (("Hardest puzzle", hardest), ("Easiest puzzle", easiest)):
            times, scores = f"{rated.against_usual:.1f}× the usual time", unit.show_change(rated.against_usual)
            facts.append(Fact(label, words.day_and_month(rated.puzzle), scores if board.game.is_scored else times))
    return facts


def _member_facts(review: MemberYear) -> list[Fact]:
    record, unit, facts = review.record, review.board.game.unit, []
    if best := min(record.bests.values(), key=lambda each: (each.seconds, each.puzzle), default=None):
        facts.append(Fact(_best_label(review.board), unit.show(best.seconds), f"on {words.day_and_month(best.puzzle)}"))
    if review.standing.seconds and record.games > 1:
        facts.append(Fact("Average", unit.show_average(review.standing.seconds), "allowing for hard days"))
    if month := review.best_month:
        facts.append(Fact("Best month", f"{month.first:%B}", f"averaging {unit.show_estimate(month.seconds)}"))
    if record.longest_streak > 1:
        facts.append(Fact("Longest streak", words.count(record.longest_streak, "day"), "in a row"))
    if rivalry := review.rivalry:
        score = f"{rivalry.record.wins} – {rivalry.record.losses}"
        facts.append(Fact("Closest rival", score, "against {}", (_name(review.board, rivalry.rival),)))
    if record.wins and not review.board.game.is_scored:
        figure, units = _time_spent(review.seconds)
        facts.append(Fact("Time well spent", f"{figure} {units.removesuffix(' solving')}", "on the clock"))
    return facts


def _change(review: MemberYear) -> str:
    before, after = review.rating[0][1], review.rating[-1][1]
    if abs(after / before - 1) < SMALLEST_IMPROVEMENT:
        return ""
    game, unit = review.board.game, review.board.game.unit
    return (
        f"From **{unit.show_estimate(before, bare=True)}** to **{unit.show_estimate(after, bare=True)}** "
        f"on a typical {game.typical}, {unit.show_change(after / before)}."
    )


def _best_label(board: Board) -> str:
    return f"{board.game.unit.top} {board.game.unit.noun}".capitalize()


def _name(board: Board, member: int) -> str:
    return board.names.get(member, words.FORMER_MEMBER)
