"""What was read from each message about each game, never its text. With it, seeing a message again changes nothing."""

import sqlite3
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal, NamedTuple

from storage import forgotten
from storage.database import Reader, Transaction
from storage.leagues import moment
from storage.members import Member
from storage.times import Key

# Only a sure post makes a claim. An unsure one waits to be confirmed, and a declined one was turned down or undone.
Status = Literal["sure", "unsure", "declined"]
# Of `posts` joined to `members`: it is unsure, and its member has no time for that puzzle, nor had one removed since.
_STILL_OPEN = """status = 'unsure'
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
    game: str
    moved: bool = False  # its author put it back a day
    status: Status = "sure"
    pictured: bool = False  # it was read from an image

    @property
    def key(self) -> Key | None:
        """The member, game and puzzle that it claims a time for. None unless it is a sure time."""
        return Key(self.member_id, self.game, self.puzzle) if self.puzzle and self.status == "sure" else None


class Context(NamedTuple):
    """What is stored about a message's league and its author."""

    main_game: str
    games: list[str]
    member: Member | None
    forgotten_at: datetime | None  # when the author last asked to be forgotten
    has_posts: bool  # whether the message has been read before


async def context(db: Reader, league_id: int, discord_id: int, message_id: int) -> Context | None:
    """None if the league has been deleted. It is one query, since it is asked for every posted time."""
    row = await db.row(
        f"""SELECT main_game, games, members.id, name, excluded, ({forgotten.WHEN}),
                   EXISTS (SELECT 1 FROM posts WHERE message_id = ?4)
            FROM leagues LEFT JOIN members ON (league_id, discord_id) = (?1, ?3) WHERE leagues.id = ?1""",
        league_id,
        forgotten.digest(discord_id),
        discord_id,
        message_id,
    )
    if row is None:
        return None
    main_game, games, member_id, name, excluded, forgotten_at, has_posts = row
    member = member_id and Member(member_id, discord_id, name, bool(excluded))
    return Context(main_game, games.split(), member, forgotten_at and moment(forgotten_at), bool(has_posts))


def _post(row: sqlite3.Row) -> Post:
    return Post(
        row["message_id"],
        row["channel_id"],
        row["member_id"],
        row["puzzle"] and date.fromordinal(row["puzzle"]),
        row["seconds"],
        bool(row["dated"]),
        moment(row["written_at"]),
        row["game"],
        bool(row["moved"]),
        row["status"],
        bool(row["pictured"]),
    )


async def get(db: Reader, message_id: int, game: str) -> Post | None:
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
            WHERE league_id = ? AND {_STILL_OPEN} ORDER BY message_id DESC""",
        league_id,
    )
    return [_post(row) for row in rows]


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


class Question(NamedTuple):
    """The bot's reply that asks about an unsure post. It is stored until it is deleted from the channel."""

    reply_id: int
    channel_id: int


async def add_question(tx: Transaction, question: Question, message_id: int, at: datetime) -> None:
    await tx.execute("INSERT OR REPLACE INTO questions VALUES (?, ?, ?, ?)", *question, message_id, at.timestamp())


async def stale_questions(db: Reader, asked_before: datetime) -> list[Question]:
    """Those that are old, or whose message has since been settled, edited or deleted."""
    rows = await db.rows(
        f"""SELECT reply_id, channel_id FROM questions WHERE asked_at < ? OR NOT EXISTS (
                SELECT 1 FROM posts JOIN members ON members.id = member_id
                WHERE message_id = questions.message_id AND {_STILL_OPEN})""",
        asked_before.timestamp(),
    )
    return [Question(*row) for row in rows]


async def delete_question(tx: Transaction, reply_id: int) -> None:
    await tx.execute("DELETE FROM questions WHERE reply_id = ?", reply_id)
