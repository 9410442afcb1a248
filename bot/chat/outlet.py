"""The scheduler's way into Discord: posting reports, the day's puzzle and reminders, and moving the winner's role."""

import logging
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial

from bot.chat.announcer import announce_opening
from bot.chat.client import Fiveby
from bot.chat.cogs.years import my_year_button
from bot.chat.embeds import embed_of
from bot.chat.permissions import TO_REPORT, channel_of, fault_in
from bot.chat.posting import is_posted, nonce_of
from bot.chat.reminder import post_reminder
from bot.chat.replies import DISCORD_ERRORS, describe, view_of
from bot.chat.winner_role import WinnerRole
from bot.errors import UserError
from bot.render import reports as render
from bot.render.card import Card
from bot.render.clues import daily_clue_section
from bot.render.years import league_year
from bot.rules.schedule import RECAPS, Kind, Owed
from bot.services import boards, reports, years
from bot.services.clues import clue_of_the_day
from bot.services.leagues import timetable
from models.api import ModelError
from storage.leagues import League

log = logging.getLogger(__name__)


class DiscordOutlet:
    def __init__(self, bot: Fiveby) -> None:
        self._bot, self._app = bot, bot.app
        self._winner_role = WinnerRole(bot)

    def is_connected(self) -> bool:
        return len(self._bot.connected_shards) == self._bot.shard_count

    def is_up_to_date(self, league: League) -> bool:
        server = self._bot.get_guild(league.server_id)
        if server is None or server.unavailable or server.shard_id not in self._bot.connected_shards:
            return False
        return self._bot.catch_up.is_done(league)

    async def keep_up(self) -> None:
        await self._bot.catch_up.everywhere()
        await self._bot.catch_up.save()
        await self._bot.recorder.remove_stale_questions()

    async def post(self, league: League, report: Owed) -> None:
        channel = channel_of(self._bot, league)
        if (fault := fault_in(channel, TO_REPORT)) or channel is None:
            raise UserError(fault)
        left_out: list[str] = []
        try:
            may_attach = channel.permissions_for(channel.guild.me).attach_files
            card = await self._card(league, report, left_out, chart=may_attach)
            if card is None or await is_posted(channel, card.title, timetable(league).last_slot(self._app.clock())):
                return
            embed, files = embed_of(card)
            buttons = [my_year_button(report.puzzle.year, report.game)] if report.kind is Kind.YEARLY else []
            await channel.send(embed=embed, files=files, view=view_of(buttons), nonce=nonce_of(league, card.title))
        except DISCORD_ERRORS as error:
            raise UserError(f"Discord did not take the report ({describe(error)}). It is tried every minute.") from None
        await reports.note_left_out(self._app, league, report, left_out)

    async def announce(self, league: League) -> None:
        await announce_opening(self._bot, league)

    async def remind(self, league: League, puzzle: date) -> None:
        await post_reminder(self._bot, league, puzzle)

    async def move_role(self, league: League) -> None:
        await self._winner_role.move(league)

    async def _card(self, league: League, report: Owed, left_out: list[str], *, chart: bool) -> Card | None:
        """Build a report, or None if it has nothing to say. A part that fails is skipped and named in `left_out`."""
        if report.kind is Kind.YEARLY:
            review = await years.if_played(self._app, league, report.puzzle.year, report.game)
            return await self._draw(partial(league_year, review), chart, left_out) if review else None
        if report.kind is not Kind.DAILY:
            board = await boards.board(self._app, league, RECAPS[report.kind], report.puzzle, report.game)
            recap = partial(render.recap, report.kind, board)
            return await self._draw(recap, chart, left_out) if board.standings else None
        daily = await reports.daily(self._app, league, report.puzzle, report.game)
        briefs = await reports.briefs(self._app, league, report.briefs)
        if daily is None and not briefs:
            return None
        head = (
            await self._draw(partial(render.daily_report, daily), chart, left_out)
            if daily
            else render.nobody_played(report.puzzle, report.game)
        )
        card = render.with_briefs(head, briefs)
        card = card if chart else replace(card, thumbnail=None)
        clue = await clue_of_the_day(self._app, report.puzzle) if league.daily_clue else None
        if league.daily_clue and not clue:
            left_out.append("clue of the day")
        if daily and not daily.review:
            left_out.append("ratings")
        return replace(card, sections=[*card.sections, daily_clue_section(clue)]) if clue else card

    async def _draw(self, build: Callable[..., Card], chart: bool, left_out: list[str]) -> Card:
        if chart:
            try:
                return await self._app.workers.charts.call(build)
            except ModelError as error:
                log.warning("A report goes without its chart: %s", error)
                left_out.append("chart")
        return build(chart=False)
