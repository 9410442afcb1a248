"""The bot's replies that ask about an unsure post, kept until they are deleted from the channel."""

from datetime import datetime
from typing import NamedTuple

from storage.database import Reader, Transaction
from storage.posts import STILL_OPEN


class Question(NamedTuple):
    reply_id: int
    channel_id: int


async def add(tx: Transaction, question: Question, message_id: int, at: datetime) -> None:
    await tx.execute("INSERT OR REPLACE INTO questions VALUES (?, ?, ?, ?)", *question, message_id, at.timestamp())


async def stale(db: Reader, asked_before: datetime) -> list[Question]:
    """Those that are old, or whose message has since been settled, edited or deleted."""
    rows = await db.rows(
        f"""SELECT reply_id, channel_id FROM questions WHERE asked_at < ? OR NOT EXISTS (
                SELECT 1 FROM posts JOIN members ON members.id = member_id
                WHERE message_id = questions.message_id AND {STILL_OPEN})""",
        asked_before.timestamp(),
    )
    return [Question(*row) for row in rows]


async def delete(tx: Transaction, reply_id: int) -> None:
    await tx.execute("DELETE FROM questions WHERE reply_id = ?", reply_id)
