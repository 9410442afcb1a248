"""The register: a second, small database of what a restore must not undo.

It copies who asked to be forgotten, who holds a winner's role, and who has tried a recent puzzle of the bot's own. The
league's database may be damaged or gone when a backup is restored, so those facts cannot live there alone. Rows name a
server, since a league's id differs between a database and a backup from before the league began.
"""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from storage import forgotten
from storage.errors import DamagedError, explained
from storage.files import database_path, register_path

log = logging.getLogger(__name__)
_TABLES = """
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
    CREATE TABLE IF NOT EXISTS register.forgotten (server_id, digest, at, excluded, PRIMARY KEY (server_id, digest));
    CREATE TABLE IF NOT EXISTS register.forgotten_everywhere (digest PRIMARY KEY, at);
    CREATE TABLE IF NOT EXISTS register.role_holders (server_id, discord_id, role_id);
    CREATE TABLE IF NOT EXISTS register.tries (server_id, puzzle, digest);
"""
_UPDATE = (
    """INSERT INTO register.forgotten
       SELECT server_id, digest, at, excluded FROM main.forgotten JOIN leagues ON id = league_id
       WHERE id = coalesce(:league, id)
       ON CONFLICT DO UPDATE SET at = max(at, excluded.at), excluded = excluded.excluded""",
    """INSERT INTO register.forgotten_everywhere SELECT * FROM main.forgotten_everywhere WHERE true
       ON CONFLICT DO UPDATE SET at = max(at, excluded.at)""",
    """DELETE FROM register.role_holders
       WHERE server_id IN (SELECT server_id FROM leagues WHERE id = coalesce(:league, id))""",
    """INSERT INTO register.role_holders
       SELECT server_id, discord_id, role_id FROM main.role_holders JOIN leagues ON id = league_id
       WHERE id = coalesce(:league, id)""",
    "DELETE FROM register.tries WHERE server_id IN (SELECT server_id FROM leagues WHERE id = coalesce(:league, id))",
    """INSERT INTO register.tries SELECT server_id, puzzle, digest FROM main.tries JOIN leagues ON id = league_id
       WHERE id = coalesce(:league, id)""",
)
_REAPPLY = """
    -- A league that began after the backup comes back empty, to hold its rows.
    INSERT OR IGNORE INTO leagues (server_id, joined)
        SELECT server_id, server_id != 0 FROM register.forgotten UNION SELECT server_id, 1 FROM register.role_holders;

    -- The requests that the backup lacks. If it has a request, whatever else it has of that member came later.
    CREATE TEMP TABLE requests AS
        SELECT id AS league_id, digest, at, excluded FROM register.forgotten JOIN leagues USING (server_id)
        UNION ALL
        SELECT id, digest, at, 0 FROM register.forgotten_everywhere AS request, leagues
        WHERE at > coalesce((SELECT at FROM main.forgotten_everywhere WHERE digest = request.digest), 0);
    DELETE FROM requests
        WHERE at <= (SELECT at FROM main.forgotten WHERE (league_id, digest) = (requests.league_id, requests.digest));
    INSERT INTO main.forgotten SELECT * FROM requests WHERE true
        ON CONFLICT DO UPDATE SET at = max(at, excluded.at), excluded = max(excluded, excluded.excluded);
    INSERT INTO main.forgotten_everywhere SELECT * FROM register.forgotten_everywhere WHERE true
        ON CONFLICT DO UPDATE SET at = max(at, excluded.at);

    -- Any role may have moved since the backup, so each is given or taken again.
    UPDATE main.role_holders SET is_certain = 0;
    INSERT OR IGNORE INTO main.role_holders
        SELECT id, discord_id, role_id, 0 FROM register.role_holders JOIN leagues USING (server_id);

    INSERT OR IGNORE INTO main.tries SELECT id, puzzle, digest FROM register.tries JOIN leagues USING (server_id);
"""
_DELETE_MEMBERS = """
    DELETE FROM members
    WHERE discord_id IS NOT NULL AND (league_id, digest(discord_id)) IN (SELECT league_id, digest FROM requests)
    OR id IN (SELECT member_id FROM aliases
              WHERE (league_id, digest(alias)) IN (SELECT league_id, digest FROM requests))
"""


def update(home: Path, league_id: int | None = None) -> None:
    """Copy one league's rows, or everyone's, from the database. Call this once a change to them is committed."""
    try:
        _copy(home, league_id)
    except DamagedError:
        if is_sound(home):
            raise
        log.warning("%s was damaged, and is written anew from the database", register_path(home))
        register_path(home).unlink()
        _copy(home, None)


def _copy(home: Path, league_id: int | None) -> None:
    with _attached(home, database_path(home)) as connection:
        for statement in _UPDATE:
            connection.execute(statement, {"league": league_id})


def drop_server(home: Path, server_id: int) -> None:
    """For a league that is being deleted. A league that a new, empty database merely lacks keeps its rows."""
    with _attached(home, database_path(home)) as connection:
        for table in ("forgotten", "role_holders", "tries"):
            connection.execute(f"DELETE FROM register.{table} WHERE server_id = ?", (server_id,))


def is_sound(home: Path) -> bool:
    """False if there is no register, or it is damaged."""
    try:
        with closing(sqlite3.connect(f"{register_path(home).absolute().as_uri()}?mode=rw", uri=True)) as connection:
            return bool(connection.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))
    except sqlite3.DatabaseError:
        return False


def reapply(home: Path, restored: Path) -> int:
    """Bring a restored database up to date with the register. Returns how many members were forgotten again."""
    with _attached(home, restored) as connection:
        connection.create_function("digest", 1, forgotten.digest)
        connection.executescript(_REAPPLY)
        return connection.execute(_DELETE_MEMBERS).rowcount


@contextmanager
def _attached(home: Path, database: Path) -> Iterator[sqlite3.Connection]:
    """A connection to a league database with the register attached. It commits when the block ends."""
    register_path(home).touch(mode=0o600)
    with explained(), closing(sqlite3.connect(database, timeout=30)) as connection, connection:
        connection.execute("ATTACH ? AS register", (str(register_path(home)),))
        connection.executescript(_TABLES)
        yield connection
