"""The record of recent fits, and the parameters of each game's last good one."""

import json
import sqlite3
from dataclasses import dataclass
from datetime import datetime, timedelta

from storage.database import Reader, Transaction
from storage.leagues import moment

KEPT = 30  # of each league and game
Values = dict[str, float]
_LAST_GOOD = "(SELECT max(id) FROM fits WHERE league_id = ?1 AND game = ?2 AND published)"


@dataclass(frozen=True)
class FitRecord:
    at: datetime
    published: bool
    times: int
    seconds: float
    max_rhat: float | None
    min_ess: float | None
    divergences: int | None
    fault: str | None


def _record(row: sqlite3.Row) -> FitRecord:
    figures = (row[name] for name in ("times", "seconds", "max_rhat", "min_ess", "divergences", "fault"))
    return FitRecord(moment(row["at"]), bool(row["published"]), *figures)


async def add(tx: Transaction, league_id: int, revision: int, fit: FitRecord, game: str) -> int:
    fit_id = await tx.value(
        """INSERT INTO fits
           (league_id, game, revision, at, published, times, seconds, max_rhat, min_ess, divergences, fault)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id""",
        league_id,
        game,
        revision,
        fit.at.timestamp(),
        fit.published,
        fit.times,
        fit.seconds,
        fit.max_rhat,
        fit.min_ess,
        fit.divergences,
        fit.fault,
    )
    await tx.execute(
        f"""DELETE FROM fits WHERE league_id = ?1 AND game = ?2 AND id IS NOT {_LAST_GOOD}
            AND id NOT IN (SELECT id FROM fits WHERE league_id = ?1 AND game = ?2 ORDER BY id DESC LIMIT ?3)""",
        league_id,
        game,
        KEPT,
    )
    return int(fit_id)


async def set_parameters(
    tx: Transaction, league_id: int, fit_id: int, version: int, league: Values, members: dict[int, Values]
) -> None:
    """They take the place of those of the game's earlier fits. A member forgotten while the fit ran is left out."""
    await tx.execute(
        """DELETE FROM member_parameters WHERE fit_id IN
           (SELECT id FROM fits WHERE league_id = ? AND game = (SELECT game FROM fits WHERE id = ?))""",
        league_id,
        fit_id,
    )
    await tx.execute("UPDATE fits SET version = ?, parameters = ? WHERE id = ?", version, json.dumps(league), fit_id)
    await tx.execute_many(
        "INSERT INTO member_parameters SELECT ?, id, ? FROM members WHERE id = ?",
        [(fit_id, json.dumps(values), member_id) for member_id, values in members.items()],
    )


async def latest(db: Reader, league_id: int, game: str) -> FitRecord | None:
    row = await db.row("SELECT * FROM fits WHERE league_id = ? AND game = ? ORDER BY id DESC LIMIT 1", league_id, game)
    return _record(row) if row else None


async def last_good(db: Reader, league_id: int, game: str) -> FitRecord | None:
    row = await db.row(f"SELECT * FROM fits WHERE id = {_LAST_GOOD}", league_id, game)
    return _record(row) if row else None


async def parameters(db: Reader, league_id: int, game: str) -> tuple[int, Values, dict[int, Values]] | None:
    """The last good fit's: their version, the league's and each member's."""
    row = await db.row(
        f"""SELECT version, parameters, (SELECT json_group_object(CAST(member_id AS TEXT), json(parameters))
                                         FROM member_parameters WHERE fit_id = fits.id)
            FROM fits WHERE id = {_LAST_GOOD}""",
        league_id,
        game,
    )
    if row is None:
        return None
    return row[0], json.loads(row[1]), {int(member): values for member, values in json.loads(row[2]).items()}


async def due(db: Reader, night: datetime, changes: int, longest_wait: timedelta) -> list[tuple[int, str]]:
    """Each server and followed game that is to be fitted in the night that began then, the longest untried first.

    A game is due after `changes` changes since its last good fit. One change is enough if there is no such fit, or it
    is older than `longest_wait`. A fit dated two days or more ahead was made under a wrong clock, and is ignored.
    """
    rows = await db.rows(
        """SELECT server_id, revisions.game, coalesce(max(at), 0) AS tried
           FROM leagues JOIN revisions ON revisions.league_id = leagues.id
           LEFT JOIN fits ON (fits.league_id, fits.game) = (leagues.id, revisions.game) AND at < ?1 + 2 * 86400
           WHERE removed_at IS NULL AND instr(' ' || games || ' ', ' ' || revisions.game || ' ')
           AND EXISTS (SELECT 1 FROM times WHERE (league_id, game) = (leagues.id, revisions.game))
           GROUP BY leagues.id, revisions.game
           HAVING tried < ?1 AND revisions.revision - coalesce(max(fits.revision * published), 0)
                                 >= iif(max(at * published) > ?3, ?2, 1)
           ORDER BY tried""",
        night.timestamp(),
        changes,
        (night - longest_wait).timestamp(),
    )
    return [(server, game) for server, game, _ in rows]
