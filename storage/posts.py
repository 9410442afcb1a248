"""What was read from each message about each game, never its text. With it, seeing a message again changes nothing."""

import sqlite3
from dataclasses import dataclass
from datetime import date, datetime

from storage.database import Reader, Transaction
from storage.leagues import FIRST_GAME, moment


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
    )


async def get(db: Reader, message_id: int, game: str = FIRST_GAME) -> Post | None:
    return (await of_message(db, message_id)).get(game)


async def of_message(db: Reader, message_id: int) -> dict[str, Post]:
    return {row["game"]: _post(row) for row in await db.rows("SELECT * FROM posts WHERE message_id = ?", message_id)}


async def put(tx: Transaction, post: Post) -> None:
    await tx.execute(
        """INSERT OR REPLACE INTO posts
           (message_id, channel_id, member_id, puzzle, seconds, dated, written_at, moved, game)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        post.message_id,
        post.channel_id,
        post.member_id,
        post.puzzle and post.puzzle.toordinal(),
        post.seconds,
        post.dated,
        post.written_at.timestamp(),
        post.moved,
        post.game,
    )


async def delete(tx: Transaction, message_id: int) -> None:
    await tx.execute("DELETE FROM posts WHERE message_id = ?", message_id)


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
    rows = await db.rows("SELECT message_id FROM posts WHERE channel_id = ? AND message_id > ?", channel_id, message_id)
    return {row[0] for row in rows}


async def of_member(db: Reader, member_id: int) -> list[Post]:
    return [_post(row) for row in await db.rows("SELECT * FROM posts WHERE member_id = ? ORDER BY 1", member_id)]
