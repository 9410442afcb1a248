"""Posting the reports that are due, and /report and /recap."""

import datetime
import logging
from collections import Counter

import discord
from discord import app_commands

from bot.chat import suggestions
from bot.chat.client import Fiveby
from bot.chat.components import MOST_BUTTONS, button
from bot.chat.context import league_and_game, league_of
from bot.chat.embeds import NO_PICTURES, draw
from bot.chat.extension import Extension
from bot.chat.options import Short, date_option, game_option, may_be_private
from bot.chat.posting import channel_to_post_in, post_once, where_caught_up
from bot.chat.replies import Interaction, answering
from bot.features.reports import service, summary, view
from bot.features.reports.rules import RECAPS, DueReport, Kind
from bot.features.reports.service import Day, Recap
from bot.features.year.cog import my_year
from bot.features.year.service import LeagueYear
from bot.features.year.view import league_year
from bot.games import Game
from bot.render.card import Card
from bot.rules.periods import Period
from bot.services import EXPLAINED_ERRORS
from bot.services.leagues import timetable
from models.api import ModelError
from storage.leagues import League

log = logging.getLogger(__name__)
_PERIODS = [app_commands.Choice(name=each.value, value=each.value) for each in (Period.WEEK, Period.MONTH)]


@app_commands.command(description="The daily report of the last puzzles, or of any date")
@date_option("The puzzles' date, if not the last one played")
@game_option("One game, if not all")
@may_be_private
async def report(interaction: Interaction, date: Short | None = None, game: Short | None = None) -> None:
    async with answering(interaction, heavy=True) as reply:
        league = await league_of(interaction)
        day = await service.report(interaction.client.app, league, date, service.game_asked_for(league, game or "all"))
        card, buttons = _message(day)
        await reply.send(card, buttons=buttons)


@app_commands.command(description="The recap of a week or a month")
@app_commands.describe(
    period="A week unless you pick another",
    date="Any date in it, if not the last full one",
    game="Which game, if not the main one; All-round covers them all",
)
@app_commands.choices(period=_PERIODS)
@app_commands.autocomplete(date=suggestions.periods, game=suggestions.boards)
@may_be_private
async def recap(
    interaction: Interaction, period: str = "week", date: Short | None = None, game: Short | None = None
) -> None:
    async with answering(interaction, heavy=True) as reply:
        league = await league_of(interaction)
        chosen = service.game_asked_for(league, game)
        card, buttons = _message(await service.recap(interaction.client.app, league, Period(period), date, chosen))
        await reply.send(card, buttons=buttons)


@button("in-full")
async def in_full(interaction: Interaction, kind: Kind, puzzle: datetime.date, game: str) -> None:
    """It replies in private, or a whole league pressing it would flood the channel."""
    async with answering(interaction, private=True, heavy=True) as reply:
        app, (league, chosen) = interaction.client.app, await league_and_game(interaction, game)
        if kind is Kind.DAILY:
            day = await service.report(app, league, puzzle.isoformat(), chosen)
            await reply.send(view.so_far(view.daily_report(day.reports[0]), is_open=day.is_open))
        else:
            found = await service.recap(app, league, RECAPS[kind], puzzle.isoformat(), chosen)
            (board,) = found.boards
            await reply.send(view.so_far(view.recap(kind, board, found.handicap), is_open=board.is_open))


def _message(contents: Day | Recap | LeagueYear) -> tuple[Card, list[discord.ui.Button[discord.ui.View]]]:
    """A card that fits a phone, with a button for each game's part in full."""
    if isinstance(contents, LeagueYear):
        return league_year(contents), [my_year("My year", contents.board.first.year, contents.board.game.id)]
    if isinstance(contents, Day):
        card, kind = summary.day_card(contents), Kind.DAILY
        parts = [(each.game, each.puzzle) for each in contents.reports]
    else:
        card, kind = summary.recap_card(contents), contents.kind
        parts = [(each.game, max(each.first, each.game.first)) for each in contents.boards]
    puzzles_of = Counter(game.id for game, _ in parts)

    def label(game: Game, puzzle: datetime.date) -> str:
        return "More" if len(parts) == 1 else game.name + f", {puzzle:%a}" * (puzzles_of[game.id] > 1)

    return card, [in_full(label(game, puzzle), kind, puzzle, game.id) for game, puzzle in parts[:MOST_BUTTONS]]


async def post_reports(bot: Fiveby) -> None:
    await where_caught_up(bot, await service.due(bot.app), _post_all)


async def _post_all(bot: Fiveby, league: League, reports: list[DueReport]) -> None:
    """A failure in one league, even a bug, must not stop the other leagues' reports."""
    try:
        for due in reports:
            await service.mark_posted(bot.app, league, due, await _post(bot, league, due))
    except EXPLAINED_ERRORS as error:
        await service.note_fault(bot.app, league, str(error))
    except Exception:
        fault = "The report failed inside the bot. Its operator can find the details in the log."
        if league.fault != fault:
            log.exception("Server %d's report failed", league.server_id)
        await service.note_fault(bot.app, league, fault)


async def _post(bot: Fiveby, league: League, due: DueReport) -> list[str]:
    """Post a report unless it has nothing to say. Returns the parts that it went without."""
    channel = channel_to_post_in(bot, league)
    if (contents := await service.contents_of(bot.app, league, due)) is None:
        return []
    (card, buttons), pictures = _message(contents), NO_PICTURES
    left_out = service.failed_parts(league, contents) if isinstance(contents, Day) else []
    if channel.permissions_for(channel.guild.me).attach_files:
        try:
            pictures = await draw(bot.app, card)
        except ModelError as error:
            log.warning("A report goes without its chart: %s", error)
            left_out = [*left_out, "chart"]
    await post_once(channel, card, pictures, since=timetable(league).last_slot(bot.app.clock()), buttons=buttons)
    return left_out


EXTENSION = Extension(
    commands=[report, recap],
    components=[in_full],
    duties={"Posting reports": post_reports},
    help={"The league": ["`/report` a day", "`/recap` a week or month"]},
)
