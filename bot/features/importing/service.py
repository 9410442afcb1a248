"""Bringing a history file into a league, undoing that, and writing the league out."""

import asyncio
import dataclasses
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import partial
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple, TextIO

from bot.errors import UserError
from bot.games import GAMES, MINI, Game
from bot.history import Options, Reading, Row, Skipped, read_history, write_history
from bot.history.collector import name_key
from bot.rules.calendar import open_puzzle
from bot.services import results
from bot.services.app import App
from bot.services.games import chosen, main, not_on_trust
from bot.services.members import Person, log_action
from models.api import OnProgress, Progress, ignore_progress
from storage import forgotten, imports, leagues, members, times
from storage.database import Transaction
from storage.leagues import League
from storage.times import Mark

_BATCH = 20_000
_game = attrgetter("game")


class _Player(NamedTuple):
    """A player in a file.

    Without a Discord id, their name is matched with earlier imports, never with Discord names.
    """

    name: str
    discord_id: int | None


@dataclass(frozen=True)
class Imported:
    description: str
    added: int
    replaced: int
    already_stored: int
    players: int
    dates: tuple[date, date] | None
    skipped: list[Skipped]
    namesakes: list[str]  # imported names that a Discord member also goes by
    dry_run: bool
    games: list[Game] = field(default_factory=list)
    unfollowed: list[Game] = field(default_factory=list)  # those of `games` that the league does not follow
    unlinked: int = 0  # players who are not tied to a Discord member


def for_game(app: App, league: League, name: str | None, given: Options) -> Options:
    """A command's options for reading a file, completed for the game that it names, or else for the main game.

    Times for the bot's own puzzle are imported only from a file that names the game in a column, as the export does.
    """
    game = chosen(league, name)
    if game.is_own and name:
        raise UserError(not_on_trust(game))
    game, main_game = (MINI if each.is_own else each for each in (game, main(league)))
    return dataclasses.replace(
        given,
        today=app.today_in(game),
        game=game,
        main=main_game,
        game_assumed=not name,
        league_timezone=league.timezone,
    )


def read_files(paths: list[Path], options: Options, on_progress: OnProgress) -> Reading:
    """Read several files or folders as one. Where two differ on a time, the first in `paths` wins."""

    def read(path: Path) -> Reading:
        task = f"Reading {path.name}"
        try:
            return read_history(path, options, on_progress=lambda done, total: on_progress(Progress(task, done, total)))
        except UserError as error:
            raise UserError(f"{path.name}: {error} Nothing was imported.") from None

    if len(paths) == 1:
        return read(paths[0])
    descriptions, skipped = [], []
    rows: dict[tuple[str, date, int | str], Row] = {}
    spellings: dict[str, str] = {}  # as the first file to have each name writes it
    for path in paths:
        reading = read(path)
        descriptions.append(f"{path.name}: {reading.description}")
        skipped += [Skipped(f"{path.name}, {where}", reason) for where, reason in reading.skipped]
        names = {
            name: spellings.get(name_key(name), name) for name in dict.fromkeys(row.player for row in reading.rows)
        }
        spellings = {name_key(name): name for name in reversed(names.values())} | spellings
        for row in reading.rows:
            name = names[row.player]
            first = rows.setdefault((row.game, row.puzzle, row.discord_id or name), row._replace(player=name))
            if first.seconds != row.seconds:
                show = GAMES[row.game].unit.show
                reason = f"An earlier file has {show(first.seconds)}, not {show(row.seconds)}."
                skipped.append(Skipped(f"{path.name}, {row.player}, {row.puzzle}", reason))
    return Reading(" ".join(descriptions), list(rows.values()), skipped)


async def import_rows(
    app: App,
    server_id: int,
    actor: Person | None,
    reading: Reading,
    *,
    replace: bool = False,
    dry_run: bool = False,
    on_progress: OnProgress = ignore_progress,
) -> Imported:
    """Store a file's times in one transaction.

    A dry run does the same work and rolls it back, so a preview cannot differ from the real import.
    """
    rows = reading.rows
    if not rows:
        return Imported(reading.description, 0, 0, 0, 0, None, reading.skipped, [], dry_run)
    players: dict[_Player, int] = {}
    games = [GAMES[game] for game in dict.fromkeys(map(_game, rows))]
    async with app.db.exclusive() as tx:
        await imports.clear_stage(tx)
        for start in range(0, len(rows), _BATCH):
            on_progress(Progress("Storing times", start, len(rows)))
            for game, of_game in groupby(sorted(rows[start : start + _BATCH], key=_game), _game):
                await imports.stage(tx, _numbered(of_game, players), game)
        async with app.db.begin(tx):
            league = await leagues.ensure(tx, server_id)
            left_out, kept = await _leave_out_forgotten(tx, league, players, rows)
            member_by_player = await _assign(tx, league, kept)
            conflicts = await imports.conflicts(tx, league.id)
            import_id = await imports.begin(tx, league.id, app.clock())
            replaced = await imports.set_aside_conflicts(tx, league.id, import_id) if replace else 0
            stored = await imports.move_in(tx, league.id, import_id, app.clock())
            for each in games:
                await results.note_change(tx, league, each.id, stored)
            await log_action(app, tx, league, actor, f"imported {stored} times, replacing {replaced}")
            roster = await members.of_league(tx, league.id)
            if dry_run or not stored:  # a repeat must not become the import that `undo` takes back
                tx.discard()
        await imports.clear_stage(tx)
    on_progress(Progress("Storing times", len(rows), len(rows)))

    skipped = [Skipped(_where(row.player, row.game, row.puzzle), "They asked to be forgotten.") for row in left_out]
    skipped += [
        Skipped(
            _where(roster[conflict.member_id].name, conflict.game, conflict.puzzle),
            "The stored {} stands; the file has {}.".format(
                *map(GAMES[conflict.game].unit.show, (conflict.stored, conflict.imported))
            ),
        )
        for conflict in ([] if replace else conflicts)
    ]
    on_discord = {name_key(member.name) for member in roster.values() if member.discord_id}
    unlinked = [roster[member] for member in member_by_player.values() if not roster[member].discord_id]
    return Imported(
        reading.description,
        added=stored - replaced,
        replaced=replaced,
        already_stored=len(rows) - stored - len(skipped),
        players=len(member_by_player),
        dates=(min(row.puzzle for row in rows), max(row.puzzle for row in rows)),
        skipped=reading.skipped + skipped,
        namesakes=[member.name for member in unlinked if name_key(member.name) in on_discord],
        dry_run=dry_run,
        games=games,
        unlinked=len(unlinked),
        unfollowed=[game for game in games if game.id not in league.games],
    )


def _where(name: str, game: str, puzzle: date) -> str:
    return f"{name}, {puzzle}" if game == MINI.id else f"{name}, {GAMES[game].name} {puzzle}"


def _player(row: Row) -> _Player:
    return _Player(row.player, row.discord_id)


def _numbered(
    rows: Iterable[Row], players: dict[_Player, int]
) -> Iterator[tuple[int, int, int | None, bool, Mark | None]]:
    for row in rows:
        yield row.puzzle.toordinal(), players.setdefault(_player(row), len(players)), row.seconds, row.late, row.mark


async def _leave_out_forgotten(
    tx: Transaction, league: League, players: dict[_Player, int], rows: list[Row]
) -> tuple[list[Row], dict[_Player, int]]:
    """Drop the rows of people who asked to be forgotten. Returns those rows, and the players who have others left.

    A forgotten name stays out for good. A Discord user may have started afresh, so their later times are imported.
    """
    gone = await forgotten.of_league(tx, league.id)
    since: dict[_Player, dict[str, date]] = {}  # the first puzzle of each game that may come in
    for player in players if gone else ():
        # Database format 2 hashed a forgotten name only as it was spelled, most often in title case, so try that too.
        key = name_key(player.name)
        identities = [player.discord_id] if player.discord_id else [player.name, key, key.title()]
        if moments := [gone[digest] for digest in map(forgotten.digest, identities) if digest in gone]:
            since[player] = {}
        if moments and player.discord_id:
            wait = timedelta(days=not await members.by_discord_id(tx, league.id, player.discord_id))
            since[player] = {game: open_puzzle(moments[0], chosen(league, game)) + wait for game in GAMES}
    if not since:
        return [], players
    left_out, kept = [], {}
    for row in rows:
        if (player := _player(row)) in since and row.puzzle < since[player].get(row.game, date.max):
            left_out.append(row)
        else:
            kept[player] = players[player]
    await imports.unstage(tx, ((players[_player(row)], row.game, row.puzzle.toordinal()) for row in left_out))
    return left_out, kept


async def _assign(tx: Transaction, league: League, players: dict[_Player, int]) -> dict[int, int]:
    """Find or add each player's member. A name matches an earlier import's whatever its letter case or spacing."""
    earlier = await members.aliases(tx, league.id)
    spellings = {name_key(alias): alias for alias in earlier}
    member_by_player, name_by_player = {}, {}
    for player, number in players.items():
        if player.discord_id:
            member = await members.ensure(tx, league.id, player.discord_id, player.name, rename=False)
            member_by_player[number] = member.id
            continue
        name = player.name if player.name in earlier else spellings.get(name_key(player.name), player.name)
        if name not in earlier:
            earlier[name] = (await members.add(tx, league.id, None, name)).id
            await members.add_alias(tx, league.id, name, earlier[name])
        member_by_player[number], name_by_player[number] = earlier[name], name
    alias_ids = {alias.name: alias.id for alias in await members.every_alias(tx, league.id)}
    await imports.assign(tx, member_by_player, {number: alias_ids[name] for number, name in name_by_player.items()})
    return member_by_player


async def undo(app: App, league: League, actor: Person | None) -> tuple[int, int]:
    """Take back the latest import. Returns how many times went, and how many that it had replaced came back."""
    async with app.db.transaction() as tx:
        undone = await imports.undo_latest(tx, league.id, partial(results.recompute, tx, league))
        if undone is None:
            raise UserError("There is no import to undo.")
        await members.delete_empty_imported(tx, league.id)
        await log_action(app, tx, league, actor, f"undid an import of {undone[0]} times")
    return undone


async def export(app: App, league: League, actor: Person | None, out: TextIO, game: Game | None = None) -> None:
    """Every game's times, or one game's."""
    if actor:
        async with app.db.transaction() as tx:
            await log_action(app, tx, league, actor, "exported the times")
    roster = await members.of_league(app.db, league.id)
    rows = [
        Row(puzzle, member.name, seconds, member.discord_id, late, each, mark)
        for each in ([game.id] if game else GAMES)
        async for page in times.pages(app.db, league.id, each)
        for member_id, puzzle, seconds, late, mark in page
        if (member := roster.get(member_id))
    ]
    await asyncio.to_thread(write_history, rows, out)
