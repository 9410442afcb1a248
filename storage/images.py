"""What was found in each posted image, so that none is read twice. Never the image, or its text."""

import sqlite3
from dataclasses import dataclass
from datetime import date

from storage.database import Reader, Transaction


@dataclass(frozen=True)
class Image:
    message_id: int
    attachment_id: int
    channel_id: int
    member_id: int | None = None  # None if it is no result
    game: str | None = None  # None if no time was found
    puzzle: date | None = None  # None if it shows no date
    seconds: int | None = None
    sure: bool = False
    fault: str | None = None  # why it could not be read
    retry: bool = False  # the fault was not the image's own


def _image(row: sqlite3.Row) -> Image:
    return Image(
        row["message_id"],
        row["attachment_id"],
        row["channel_id"],
        row["member_id"],
        row["game"],
        row["puzzle"] and date.fromordinal(row["puzzle"]),
        row["seconds"],
        bool(row["sure"]),
        row["fault"],
        bool(row["retry"]),
    )


async def put(tx: Transaction, league_id: int, image: Image) -> None:
    await tx.execute(
        """INSERT OR REPLACE INTO images
           (league_id, message_id, attachment_id, channel_id, member_id, game, puzzle, seconds, sure, fault, retry)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        league_id,
        image.message_id,
        image.attachment_id,
        image.channel_id,
        image.member_id,
        image.game,
        image.puzzle and image.puzzle.toordinal(),
        image.seconds,
        image.sure,
        image.fault,
        image.retry,
    )


async def delete(tx: Transaction, message_id: int, attachment_id: int) -> None:
    await tx.execute("DELETE FROM images WHERE message_id = ? AND attachment_id = ?", message_id, attachment_id)


async def of_message(db: Reader, message_id: int) -> dict[int, Image]:
    rows = await db.rows("SELECT * FROM images WHERE message_id = ?", message_id)
    return {row["attachment_id"]: _image(row) for row in rows}


async def of_member(db: Reader, member_id: int) -> list[Image]:
    return [_image(row) for row in await db.rows("SELECT * FROM images WHERE member_id = ? ORDER BY 1", member_id)]


async def unread(db: Reader, league_id: int) -> list[Image]:
    """Those that could not be read, newest first, unless their message gave a time some other way."""
    rows = await db.rows(
        """SELECT * FROM images WHERE league_id = ? AND fault IS NOT NULL
           AND NOT EXISTS (SELECT 1 FROM posts WHERE message_id = images.message_id AND puzzle IS NOT NULL)
           ORDER BY message_id DESC""",
        league_id,
    )
    return [_image(row) for row in rows]
