"""What was read from each message about each game, never its text. With it, seeing a message again changes nothing."""

import sqlite3
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal

from storage.database import Reader, Transaction
from storage.leagues import FIRST_GAME, moment

# Only a sure post makes a claim. An unsure one waits to be confirmed, and a declined one was turned down or undone.
Status = Literal["sure", "unsure", "declined"]
# Of `posts` joined to `members`: it is unsure, and its member has no time for that puzzle, nor had one removed since.
STILL_OPEN = """status = 'unsure'
    AND NOT EXISTS (SELECT 1 FROM times WHERE (times.league_id, times.game, times.puzzle, times.member_id)
                                            = (members.league_id, posts.game, posts.puzzle, posts.member_id))
    AND NOT EXISTS (SELECT 1 FROM claims WHERE (claims.member_id, claims.game, claims.puzzle)
                                             = (posts.member_id, posts.game, posts.puzzle)
                    AND source IN ('undo', 'removal') AND at > written_at)"""


@dataclass(frozen=True)
class Post:
    message_id: int
    channel_id: int
    member_id: int
    puzzle: date | None  # None if it holds no time that can count
    seconds: int | None
    dated: bool
    written_at: datetime
    moved: bool = False
    game: str = FIRST_GAME
    status: Status = "sure"
    pictured: bool = False  # it was read from a screenshot


def _post(row: sqlite3.Row) -> Post:
    return Post(
        row["message_id"],
        row["channel_id"],
        row["member_id"],
        row["puzzle"] and date.fromordinal(row["puzzle"]),
        row["seconds"],
        bool(row["dated"]),
        moment(row["written_at"]),
        bool(row["moved"]),
        row["game"],
        row["status"],
        bool(row["pictured"]),
    )


async def get(db: Reader, message_id: int, game: str = FIRST_GAME) -> Post | None:
    return (await of_message(db, message_id)).get(game)


async def of_message(db: Reader, message_id: int) -> dict[str, Post]:
    return {row["game"]: _post(row) for row in await db.rows("SELECT * FROM posts WHERE message_id = ?", message_id)}


async def put(tx: Transaction, post: Post) -> None:
    await tx.execute(
        """INSERT OR REPLACE INTO posts
           (message_id, channel_id, member_id, puzzle, seconds, dated, written_at, moved, game, status, pictured)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        post.message_id,
        post.channel_id,
        post.member_id,
        post.puzzle and post.puzzle.toordinal(),
        post.seconds,
        post.dated,
        post.written_at.timestamp(),
        post.moved,
        post.game,
        post.status,
        post.pictured,
    )


async def delete(tx: Transaction, message_id: int) -> None:
    await tx.execute("DELETE FROM posts WHERE message_id = ?", message_id)
    await tx.execute("DELETE FROM images WHERE message_id = ?", message_id)


async def still_open(db: Reader, league_id: int) -> list[Post]:
    """The unsure posts that would give their member a time, newest first."""
    rows = await db.rows(
        f"""SELECT posts.* FROM members JOIN posts ON member_id = members.id
            WHERE league_id = ? AND {STILL_OPEN} ORDER BY message_id DESC""",
        league_id,
    )
    return [_post(row) for row in rows]


async def next_in_line(db: Reader, member_id: int, puzzle: date, game: str = FIRST_GAME) -> Post | None:
    """The best of the posts whose claims came after any decision on this puzzle: shares first, then the earliest."""
    row = await db.row(
        """WITH live AS (SELECT id, message_id FROM claims WHERE (member_id, game, puzzle) = (?1, ?2, ?3)
                         AND withdrawn_at IS NULL AND NOT parked)
           SELECT posts.* FROM live JOIN posts USING (message_id)
           WHERE game = ?2 AND id > (SELECT coalesce(max(id), 0) FROM live WHERE message_id IS NULL)
           ORDER BY dated DESC, message_id LIMIT 1""",
        member_id,
        game,
        puzzle.toordinal(),
    )
    return _post(row) if row else None


async def overrule(tx: Transaction, member_id: int, puzzle: date, game: str = FIRST_GAME) -> None:
    """Drop the claims of a member's posts on this puzzle. The posts stay, so reading them again revives nothing."""
    sql = "DELETE FROM claims WHERE (member_id, game, puzzle) = (?, ?, ?) AND message_id IS NOT NULL"
    await tx.execute(sql, member_id, game, puzzle.toordinal())


async def ids_after(db: Reader, channel_id: int, message_id: int) -> set[int]:
    rows = await db.rows(
        """SELECT message_id FROM posts WHERE channel_id = ?1 AND message_id > ?2
           UNION SELECT message_id FROM images WHERE channel_id = ?1 AND message_id > ?2 AND fault IS NOT NULL""",
        channel_id,
        message_id,
    )
    return {row[0] for row in rows}


async def of_member(db: Reader, member_id: int) -> list[Post]:
    return [_post(row) for row in await db.rows("SELECT * FROM posts WHERE member_id = ? ORDER BY 1", member_id)]
