"""The scoreboard in words. It shows results only, so it gives away nothing of any puzzle."""

from collections.abc import Mapping

from bot.features.scoreboard.service import Race, Scoreboard
from bot.render import phone, words
from bot.render.boards import result_line
from bot.render.card import Card
from bot.render.records import cheer
from bot.rules.calendar import closes_at

_LINES_IN_FULL = 12


def title(scoreboard: Scoreboard) -> str:
    """It is unique in a league, which is how the bot recognises a scoreboard that it has posted already."""
    return f"Scoreboard · {words.day(scoreboard.day)}"


def scoreboard_card(scoreboard: Scoreboard) -> Card:
    races = scoreboard.races
    if not races:
        out = words.listed(map(phone.linked, scoreboard.open_games), phone.GAMES_SHOWN)
        return Card(title(scoreboard), f"Out now: {out}\nNo results yet." if out else "No results.")
    room, is_alone = phone.lines_for_each(len(races)), len(races) == 1
    of_games = [(race.game, _lines(race, scoreboard.names, room, is_alone=is_alone)) for race in races]
    return Card(title(scoreboard), phone.blocks(of_games, "Also"))


def _lines(race: Race, names: Mapping[int, str], room: int, *, is_alone: bool) -> list[str]:
    notes = _notes(race, names)[: room // 2 if race.standings else room]
    room -= len(notes)
    if is_alone:
        shown, rest = race.standings[: room - 1], race.standings[room - 1 :]
        results = [result_line(each, names, race.game) for each in shown] + [f"and {len(rest):,} more"] * bool(rest)
    else:
        results = phone.ranking(race.standings, names, race.game, room)
    level = race.puzzle and race.puzzle.packed.level
    played = race.standings and f"{len(race.standings):,} played"
    return [" · ".join(part for part in (phone.linked(race.game), level, played) if part), *results, *notes]


def _notes(race: Race, names: Mapping[int, str]) -> list[str]:
    if (puzzle := race.puzzle) is None:
        return []
    notes = [
        f"{phone.short_name_of(names, member)} {cheer(feat, race.game, puzzle.day)}" for member, feat in race.feats
    ]
    if not race.standings:
        notes.append(f"Open until <t:{closes_at(puzzle.day, race.game).timestamp():.0f}:f>")
    return [*notes, "🎁 An admin chose one of its answers."] if puzzle.packed.chosen_word else notes


def all_results(scoreboard: Scoreboard) -> Card:
    sections = [
        (race.game.name, "\n".join(phone.ranking(race.standings, scoreboard.names, race.game, _LINES_IN_FULL)))
        for race in scoreboard.races
        if race.standings
    ]
    return Card(
        f"All results · {words.day(scoreboard.day)}",
        "" if sections else "No results yet.",
        sections,
        footer="/leaderboard has one game's whole board.",
    )
