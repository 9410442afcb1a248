"""/admin import and /admin export: history files through Discord."""

import asyncio
import gzip
import io
from dataclasses import dataclass

import discord

from bot.chat.buttons import ActionButton
from bot.chat.context import admin_of, server_of
from bot.chat.linking import go_to
from bot.chat.replies import Interaction, Reply, answering
from bot.errors import UserError
from bot.history import UPLOAD_LIMITS, Options, read_history
from bot.render import imports as text
from bot.services import imports
from bot.services.app import App
from bot.services.members import Person
from storage.leagues import League


@dataclass(frozen=True)
class Upload:
    """An import awaiting confirmation. The file is fetched again then, so that no preview holds it in memory."""

    attachment: discord.Attachment
    options: Options
    replace: bool


class Uploads:
    def __init__(self, app: App) -> None:
        self._app = app
        self._previewed: dict[int, Upload] = {}  # each server's latest
        self._reading = asyncio.Lock()  # one file in memory at a time

    async def preview(self, interaction: Interaction, reply: Reply, upload: Upload) -> None:
        if upload.attachment.size > UPLOAD_LIMITS.size:
            raise UserError(f"That file is over {UPLOAD_LIMITS.size >> 20} MB. Use `fiveby import` for it.")
        result = await self._import(interaction, upload, dry_run=True)
        buttons = []
        if result.added or result.replaced:
            self._previewed[server_of(interaction)] = upload
            buttons = [
                ActionButton.of("Import", "import", upload.attachment.id, "yes", style=discord.ButtonStyle.success),
                ActionButton.of("Cancel", "import", upload.attachment.id, "no"),
            ]
        await reply.send(text.summary(result), buttons=buttons, files=_skipped_file(result))

    async def confirm(self, interaction: Interaction, attachment_id: str, answer: str) -> None:
        async with answering(interaction, update=True, heavy=True) as reply:
            admin_of(interaction)
            upload = self._previewed.get(server_of(interaction))
            if upload is None or upload.attachment.id != int(attachment_id):
                raise UserError("That preview is out of date. Run `/admin import` again.")
            del self._previewed[server_of(interaction)]
            if answer == "yes":
                result = await self._import(interaction, upload, dry_run=False)
                buttons = [go_to("Link names", 0)] if result.unlinked else []
                await reply.send(text.stored(result), buttons=buttons, files=_skipped_file(result))
            else:
                await reply.send("Nothing was imported.")

    async def _import(self, interaction: Interaction, upload: Upload, *, dry_run: bool) -> imports.Imported:
        async with self._reading:
            try:
                source = upload.attachment.filename, await upload.attachment.read()
            except (discord.NotFound, discord.Forbidden):
                raise UserError("Discord no longer has that file. Run `/admin import` again.") from None
            reading = await self._app.workers.files.call(read_history, source, upload.options, UPLOAD_LIMITS)
            actor, server_id = admin_of(interaction), server_of(interaction)
            return await imports.bring_in(self._app, server_id, actor, reading, replace=upload.replace, dry_run=dry_run)

    async def export(self, league: League, actor: Person, size_limit: int) -> discord.File:
        data, name = io.BytesIO(), "fiveby-times.csv"
        async with self._reading:
            # With a byte-order mark, or Excel would garble names.
            out = io.TextIOWrapper(data, encoding="utf-8-sig", newline="")
            await imports.export(self._app, league, actor, out)
            out.detach()
            if data.tell() > size_limit:
                data, name = io.BytesIO(await asyncio.to_thread(gzip.compress, data.getbuffer(), 6)), f"{name}.gz"
        if len(data.getbuffer()) > size_limit:
            raise UserError("The export is too large for Discord. The bot's operator can run `fiveby export`.")
        data.seek(0)
        return discord.File(data, name)


def _skipped_file(result: imports.Imported) -> list[discord.File]:
    if len(result.skipped) <= text.SKIPPED_SHOWN:
        return []
    listing = "\n".join(text.skipped_lines(result)).encode()
    if len(listing) <= UPLOAD_LIMITS.size // 2:
        return [discord.File(io.BytesIO(listing), "skipped.txt")]
    return [discord.File(io.BytesIO(gzip.compress(listing, 1)), "skipped.txt.gz")]
