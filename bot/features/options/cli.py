"""`fiveby admin options`."""

from typing import Annotated

import typer

from bot.cli.leagues import Server, with_league
from bot.cli.support import admin, say
from bot.features.options import service, view


@admin.command()
def options(
    recaps: Annotated[bool | None, typer.Option(help="Weekly and monthly recaps, and the year in review.")] = None,
    daily_clue: Annotated[bool | None, typer.Option(help="A clue in the daily report.")] = None,
    server: Server = None,
    screenshots: Annotated[bool | None, typer.Option(help="Read times from screenshots.")] = None,
    reminder: Annotated[bool | None, typer.Option(help="The puzzle's link each day, with who has not played.")] = None,
    reminder_time: Annotated[str | None, typer.Option(metavar="HH:MM", help="In the league's time zone.")] = None,
    no_winner_role: Annotated[
        bool, typer.Option("--no-winner-role", help="Take it back. A role is picked in Discord.")
    ] = False,
) -> None:
    """Switch the recaps, the clue of the day, screenshots, the daily reminder or the winner's role."""
    changes = service.Changes(recaps, daily_clue, screenshots, reminder, reminder_time, None, no_winner_role)
    say(view.options(with_league(server, lambda app, league: service.change(app, league.server_id, None, changes))))
