"""Turning a Card into a Discord embed and its files, within Discord's size limits."""

from dataclasses import dataclass

import discord

from bot.chat.uploads import Upload
from bot.render.card import Card, escape
from bot.services.app import App

COLOUR = 0x0072B2
CONTENT_LIMIT = 2000
_TITLE, _BODY, _SECTION, _SECTIONS, _FOOTER, _TOTAL = 256, 4096, 1024, 25, 500, 6000


def clip(markdown: str, limit: int) -> str:
    """Cut at the end of a line where there is one, so that no spoiler bar is left open."""
    if len(markdown) <= limit:
        return markdown
    kept = markdown[: limit - 2]
    return kept.rpartition("\n")[0] + "\n…" if "\n" in kept else kept.partition("||")[0] + "…"


@dataclass(frozen=True)
class Pictures:
    chart: bytes | None = None
    thumbnail: bytes | None = None


NO_PICTURES = Pictures()


async def draw(app: App, card: Card) -> Pictures:
    """Raises ModelError if the process that draws them fails or is too busy."""
    return Pictures(*[each and await app.workers.charts.call(each) for each in (card.chart, card.thumbnail)])


def embed_of(card: Card, pictures: Pictures = NO_PICTURES) -> tuple[discord.Embed, list[Upload]]:
    embed = discord.Embed(title=clip(escape(card.title), _TITLE), description=clip(card.body, _BODY), colour=COLOUR)
    if card.footer:
        embed.set_footer(text=clip(card.footer, _FOOTER))
    for name, text in card.sections[:_SECTIONS]:
        heading = clip(escape(name), _TITLE)
        room = min(_SECTION, _TOTAL - len(embed) - len(heading))
        if text and room > 2:
            embed.add_field(name=heading, value=clip(text, room), inline=False)
    files = []
    if pictures.thumbnail:
        embed.set_thumbnail(url="attachment://thumbnail.png")
        files.append(Upload(pictures.thumbnail, "thumbnail.png"))
    if pictures.chart is None:
        return embed, files
    if not card.spoiler_chart:  # an image inside an embed cannot be hidden
        embed.set_image(url="attachment://chart.png")
    return embed, [Upload(pictures.chart, "chart.png", spoiler=card.spoiler_chart), *files]
