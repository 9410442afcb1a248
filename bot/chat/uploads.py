"""A file that the bot sends to Discord."""

import io

import discord


class Upload(discord.File):
    """Bytes to attach to a message. Unlike those of a plain `discord.File`, they are freed as soon as they are sent."""

    def __init__(self, data: bytes, name: str, *, spoiler: bool = False, description: str | None = None) -> None:
        super().__init__(io.BytesIO(data), name, spoiler=spoiler, description=description)

    def close(self) -> None:
        # discord.py stores the buffer's own `close` method on the buffer. Only the garbage collector could free that
        # cycle, and it counts objects, not bytes, so a quiet bot would hold months of charts before it ran.
        super().close()
        del self.fp.close
