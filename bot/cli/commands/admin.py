"""The command line's versions of /admin and /privacy."""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from bot.cli.leagues import LARGEST_ID, Day, GameId, Name, Server, with_game, with_league
from bot.cli.support import LEAGUE_PANEL, JsonFlag, emit, progress_bars, show
from bot.errors import UserError
from bot.games import GAMES, Game, game_named
from bot.render import admin as text
from bot.render import times as time_text
from bot.render import words
from bot.render.card import unmarked
from bot.services import chosen_words, fits, games, leagues, members, privacy, puzzles, reminders, times, winners
from bot.services import status as status_service
from bot.services.app import App
from storage.fits import FitRecord
from storage.leagues import League

app = typer.Typer()
admin = typer.Typer(
    help="Correct times, follow games, link and exclude members, and switch the extras.", no_args_is_help=True
)
members_data = typer.Typer(help="Hand over or delete what is held about a member.", no_args_is_help=True)
app.add_typer(admin, name="admin", rich_help_panel=LEAGUE_PANEL)
app.add_typer(members_data, name="privacy", rich_help_panel=LEAGUE_PANEL)


def _say(markdown: str) -> None:
    typer.echo(unmarked(markdown))


@app.command(rich_help_panel=LEAGUE_PANEL)
def refit(server: Server = None, as_json: JsonFlag = False, game: GameId = None) -> None:
    """Run the nightly Stan fit now. The exit status is 1 if it is not published."""

    async def run(app: App, league: League, chosen: Game) -> tuple[FitRecord, Game]:
        with progress_bars() as on_progress:
            return await fits.refit_on_request(app, league, None, on_progress, chosen), chosen

    fit, chosen = with_game(server, game, run)
    if as_json:
        emit({"engine": "stan", **asdict(fit), "game": chosen.id})
    elif fit.published:
        _say(text.fit_result(fit))
    if not fit.published:
        raise UserError(unmarked(text.fit_result(fit)))


@app.command(rich_help_panel=LEAGUE_PANEL)
def status(server: Server = None, as_json: JsonFlag = False) -> None:
    """The last fit, the next report, and any fault."""
    found = with_league(server, status_service.status)
    if as_json:
        fields = asdict(found)
        league = fields.pop("league")
        emit(
            {
                "server_id": str(league["server_id"]),
                "report_fault": league["fault"],
                "role_fault": league["role_fault"],
                "game": league["main_game"],
                "games": league["games"],
                **fields,
            }
        )
    else:
        show(text.status_page(found))


@admin.command("set")
def set_time(
    member: Name,
    time: Annotated[str, typer.Argument(help="Like 0:42, or dnf.")],
    day: Day = None,
    server: Server = None,
    game: GameId = None,
) -> None:
    """Set a member's time. It counts toward that day's win."""
    change = with_game(server, game, lambda app, league, of: times.set_for(app, league, None, member, time, day, of))
    _say(time_text.changed(change))


@admin.command()
def remove(member: Name, day: Day = None, server: Server = None, game: GameId = None) -> None:
    """Remove a member's time."""
    change = with_game(server, game, lambda app, league, of: times.remove(app, league, None, member, day, of))
    _say(time_text.changed(change))


@admin.command()
def restore(member: Name, day: Day = None, server: Server = None, game: GameId = None) -> None:
    """Put back a member's latest removed time, or that of one date or game."""
    of = game_named(game) if game else None
    _say(time_text.changed(with_league(server, lambda app, league: times.restore(app, league, None, member, day, of))))


@admin.command("games")
def games_(
    game: Annotated[str | None, typer.Option(metavar="ID", help="The game to change.")] = None,
    follow: Annotated[bool | None, typer.Option(help="Record its times, or stop and keep those stored.")] = None,
    main: Annotated[bool, typer.Option("--main", help="Make it the main game.")] = False,
    server: Server = None,
    as_json: JsonFlag = False,
) -> None:
    """List the games, follow or drop one, or make one the main game."""
    league = with_league(server, lambda app, at: games.change(app, at.server_id, None, game, follow, main or None))
    if not as_json:
        show(text.games_page(league))
        return
    for each in GAMES.values():
        emit(
            {
                "game": each.id,
                "name": each.name,
                "followed": each.id in league.games,
                "main": each.id == league.main_game,
            }
        )


@admin.command()
def link(name: Annotated[str, typer.Argument(help="The imported name.")], member: Name, server: Server = None) -> None:
    """Merge an imported name's history into a member's, or into another imported name's."""
    _say(text.linked(with_league(server, lambda app, league: members.link(app, league, None, name, member))))


@admin.command()
def unlink(name: Annotated[str, typer.Argument(help="The imported name.")], server: Server = None) -> None:
    """Undo a link: the imported name gets its times back."""
    _say(text.unlinked(with_league(server, lambda app, league: members.unlink(app, league, None, name))))


@admin.command()
def exclude(
    member: Name,
    undo: Annotated[bool, typer.Option("--undo", help="Count them again.")] = False,
    server: Server = None,
) -> None:
    """Leave a member out of boards, reports and ratings. Their times are kept."""
    found = with_league(server, lambda app, league: members.exclude(app, league, None, member, not undo))
    _say(text.excluded(found, not undo))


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

    async def switch(app: App, league: League) -> League:
        await reminders.switch(app, league.server_id, None, reminder, reminder_time)
        if no_winner_role:
            await winners.choose_role(app, league.server_id, None, None)
        return await leagues.set_options(app, league.server_id, None, recaps, daily_clue, screenshots)

    _say(text.options(with_league(server, switch)))


@admin.command()
def level(
    level: Annotated[str, typer.Argument(help="easy, medium or hard; or week, to run from easy to hard each week.")],
    server: Server = None,
) -> None:
    """Fix how hard the league's own daily Mini is."""
    _say(text.puzzle_level(with_league(server, lambda app, at: puzzles.set_level(app, at.server_id, None, level))))


@admin.command()
def word(
    word: Annotated[str | None, typer.Argument(help="3 to 5 letters. Without it, a chosen word goes.")] = None,
    clue: Annotated[str | None, typer.Option(help="By default the bank's, or else an anagram.")] = None,
    date: Annotated[str | None, typer.Option(help="The puzzle's date. By default, tomorrow.")] = None,
    server: Server = None,
) -> None:
    """Build a coming Mini of the league's own around a name or an in-joke."""
    _say(text.chosen_word(with_league(server, lambda app, at: chosen_words.choose(app, at, None, word, clue, date))))


@admin.command()
def log(server: Server = None) -> None:
    """The latest corrections and admin actions."""
    show(text.audit_log(with_league(server, status_service.recent_actions)))


@members_data.command()
def export(member: Name, server: Server = None) -> None:
    """Print everything that the league holds about a member, as JSON."""
    held = with_league(server, lambda app, league: privacy.export(app, league, member))
    typer.echo(json.dumps(held, default=str, indent=1))


@members_data.command()
def forget(
    member: Name,
    everywhere: Annotated[bool, typer.Option("--everywhere", help="In every league. Give a Discord id.")] = False,
    server: Server = None,
) -> None:
    """Delete a member, with their times and their part of the stored fit. It cannot be undone."""

    async def in_every_league(app: App, _: League) -> int:
        if not (member.isdecimal() and 0 < int(member) <= LARGEST_ID):
            raise UserError("`--everywhere` needs a Discord id, since a name can be someone else's in another league.")
        return await privacy.forget_everywhere(app, int(member))

    if everywhere:
        deleted = with_league(0, in_every_league)
    else:
        deleted = with_league(server, lambda app, league: privacy.forget(app, league, member))
    typer.echo(f"Forgotten, with {words.count(deleted, 'time')}.")
