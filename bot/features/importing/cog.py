"""/admin import, /admin undo-import and /admin export."""

import asyncio
import dataclasses
import gzip
import io

import discord
from discord import app_commands

from bot.chat import suggestions
from bot.chat.cogs.linking import go_to
from bot.chat.components import button
from bot.chat.context import league_of, person_of, server_of
from bot.chat.extension import Extension
from bot.chat.options import Short, game_option
from bot.chat.replies import Interaction, answering
from bot.chat.uploads import Upload
from bot.errors import UserError
from bot.features.importing import service, view
from bot.history import UPLOAD_LIMITS, Options, read_history
from bot.history.reading import DateOrder, NumberUnit
from bot.services import leagues
from bot.services.app import App, Memo


@dataclasses.dataclass(frozen=True)
class _Upload:
    """An import awaiting confirmation. The file is fetched again then, so that no preview holds it in memory."""

    attachment: discord.Attachment
    options: Options
    replace: bool


_PREVIEWED = Memo[_Upload]("previewed import")  # by server, since it may have no league yet
_FILE_IN_MEMORY = Memo[asyncio.Lock]("file in memory")


@app_commands.command(name="import", description="Add past times from a file, after a preview")
@app_commands.describe(
    file="CSV, TSV, xlsx, JSON, a chat's export, or a zip of them",
    replace="Let the file's times replace stored ones",
    date_order="How to read 03/04/2025, if the file leaves it open",
    year="The year of the first date, if the file has none",
    timezone="The zone of a chat export's clock",
    sheet="Which sheet of a workbook, or file of a zip",
    unit="What plain numbers stand for",
    encoding="Of a text file whose names come out wrong, like utf-8 or cp1252",
    player="Whose times these are, if the file has no names",
    columns="Which columns hold what, like date=A,player=Name,time=D",
)
@app_commands.autocomplete(timezone=suggestions.timezones)
@game_option()
async def import_(
    interaction: Interaction,
    file: discord.Attachment,
    replace: bool = False,
    date_order: DateOrder | None = None,
    year: app_commands.Range[int, 1900, 2100] | None = None,
    timezone: Short | None = None,
    sheet: Short | None = None,
    unit: NumberUnit | None = None,
    game: Short | None = None,
    encoding: Short | None = None,
    player: Short | None = None,
    columns: Short | None = None,
) -> None:
    given = Options(date_order, year, timezone, sheet, unit=unit, encoding=encoding, player=player, columns=columns)
    async with answering(interaction, private=True, heavy=True) as reply:
        if file.size > UPLOAD_LIMITS.size:
            raise UserError(f"That file is over {UPLOAD_LIMITS.size >> 20} MB. Use `fiveby import` for it.")
        app, server_id = interaction.client.app, server_of(interaction)
        options = service.for_game(app, await leagues.choose(app, server_id), game, given)
        upload, buttons = _Upload(file, options, replace), []
        result = await _import(interaction, upload, dry_run=True)
        if result.added or result.replaced:
            _PREVIEWED.put(app, server_id, upload)
            buttons = [decide("Import", file.id, True), decide("Cancel", file.id, False)]
            buttons[0].style = discord.ButtonStyle.success
        await reply.send(view.summary(result), buttons=buttons, files=_skipped_file(result))


@button("import", admin=True)
async def decide(interaction: Interaction, attachment_id: int, wanted: bool) -> None:
    async with answering(interaction, update=True, heavy=True) as reply:
        app, server_id = interaction.client.app, server_of(interaction)
        upload = _PREVIEWED.get(app, server_id)
        if upload is None or upload.attachment.id != attachment_id:
            raise UserError("That preview is out of date. Run `/admin import` again.")
        _PREVIEWED.drop(app, server_id)
        if wanted:
            result = await _import(interaction, upload, dry_run=False)
            buttons = [go_to("Link names", 0)] if result.unlinked else []
            await reply.send(view.stored(result), buttons=buttons, files=_skipped_file(result))
        else:
            await reply.send("Nothing was imported.")


async def _import(interaction: Interaction, upload: _Upload, *, dry_run: bool) -> service.Imported:
    app, admin = interaction.client.app, person_of(interaction.user)
    async with _one_file_at_a_time(app):
        try:
            source = upload.attachment.filename, await upload.attachment.read()
        except (discord.NotFound, discord.Forbidden):
            raise UserError("Discord no longer has that file. Run `/admin import` again.") from None
        reading = await app.workers.files.call(read_history, source, upload.options, UPLOAD_LIMITS)
        return await service.import_rows(
            app, server_of(interaction), admin, reading, replace=upload.replace, dry_run=dry_run
        )


def _one_file_at_a_time(app: App) -> asyncio.Lock:
    return _FILE_IN_MEMORY.get_or_make(app, 0, asyncio.Lock)


def _skipped_file(result: service.Imported) -> list[Upload]:
    if len(result.skipped) <= view.SKIPPED_SHOWN:
        return []
    listing = "\n".join(view.skipped_lines(result)).encode()
    if len(listing) <= UPLOAD_LIMITS.size // 2:
        return [Upload(listing, "skipped.txt")]
    return [Upload(gzip.compress(listing, 1), "skipped.txt.gz")]


@app_commands.command(name="undo-import", description="Take back the latest import")
async def undo_import(interaction: Interaction) -> None:
    async with answering(interaction, private=True) as reply:
        league, admin = await league_of(interaction), person_of(interaction.user)
        await reply.send(view.undone(*await service.undo(interaction.client.app, league, admin)))


@app_commands.command(description="Get all of the league's times as a CSV file")
async def export(interaction: Interaction) -> None:
    async with answering(interaction, private=True, heavy=True) as reply:
        app, buffer, name = interaction.client.app, io.BytesIO(), "fiveby-times.csv"
        async with _one_file_at_a_time(app):
            out = io.TextIOWrapper(buffer, encoding="utf-8-sig", newline="")  # without the mark, Excel garbles names
            await service.export(app, await league_of(interaction), person_of(interaction.user), out)
            out.detach()
            data = buffer.getvalue()
            if len(data) > interaction.filesize_limit:
                data, name = await asyncio.to_thread(gzip.compress, data, 6), f"{name}.gz"
        if len(data) > interaction.filesize_limit:
            raise UserError("The export is too large for Discord. The bot's operator can run `fiveby export`.")
        await reply.send("All of the league's times. `/admin import` reads this file back.", files=[Upload(data, name)])


EXTENSION = Extension(admin_commands=[import_, undo_import, export], components=[decide])
