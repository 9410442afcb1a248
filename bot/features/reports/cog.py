"""Posting the reports that are due, and /report and /recap."""

import logging

from discord import app_commands

from bot.chat import suggestions
from bot.chat.client import Fiveby
from bot.chat.context import WHICH_GAME, Short, league_and_game
from bot.chat.embeds import NO_PICTURES, draw
from bot.chat.extension import Extension
from bot.chat.posting import channel_to_post_in, post_once, where_caught_up
from bot.chat.private import may_be_private
from bot.chat.replies import Interaction, answering
from bot.features.reports import service, view
from bot.features.reports.rules import DueReport, Kind
from bot.features.year.cog import my_year
from bot.rules.periods import Period
from bot.services import EXPLAINED_ERRORS
from bot.services.leagues import timetable
from models.api import ModelError
from storage.leagues import League

log = logging.getLogger(__name__)
_PERIODS = [app_commands.Choice(name=each.value, value=each.value) for each in (Period.WEEK, Period.MONTH)]


@app_commands.command(description="The daily report of the last puzzle, or of any date")
@app_commands.describe(date="The puzzle's date, if not the last one played", game=WHICH_GAME)
@app_commands.autocomplete(date=suggestions.dates, game=suggestions.followed_games)
@may_be_private
async def report(interaction: Interaction, date: Short | None = None, game: Short | None = None) -> None:
    async with answering(interaction, heavy=True) as reply:
        league, chosen = await league_and_game(interaction, game)
        asked = await service.report(interaction.client.app, league, date, chosen)
        await reply.send(view.report_on_demand(asked))


@app_commands.command(description="The recap of a week or a month")
@app_commands.describe(
    period="A week unless you pick another", date="Any date in it, if not the last full one", game=WHICH_GAME
)
@app_commands.choices(period=_PERIODS)
@app_commands.autocomplete(date=suggestions.periods, game=suggestions.followed_games)
@may_be_private
async def recap(
    interaction: Interaction, period: str = "week", date: Short | None = None, game: Short | None = None
) -> None:
    async with answering(interaction, heavy=True) as reply:
        league, chosen = await league_and_game(interaction, game)
        board = await service.recap(interaction.client.app, league, Period(period), date, chosen)
        await reply.send(view.recap_on_demand(board))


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
    card, pictures = view.scheduled(due, contents), NO_PICTURES
    left_out = contents.left_out if isinstance(contents, service.DailyPost) else []
    if channel.permissions_for(channel.guild.me).attach_files:
        try:
            pictures = await draw(bot.app, card)
        except ModelError as error:
            log.warning("A report goes without its chart: %s", error)
            left_out = [*left_out, "chart"]
    buttons = [my_year("My year", due.puzzle.year, due.game.id)] if due.kind is Kind.YEARLY else []
    await post_once(channel, card, pictures, since=timetable(league).last_slot(bot.app.clock()), buttons=buttons)
    return left_out


EXTENSION = Extension(
    commands=[report, recap],
    duties={"Posting reports": post_reports},
    help={"The league": ["`/report` a day", "`/recap` a week or month"]},
)
