"""The command line's versions of /admin and /privacy."""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from bot.cli.leagues import LARGEST_ID, Day, GameId, Name, Server, discord_id, with_game, with_league
from bot.cli.support import LEAGUE_PANEL, JsonFlag, admin, emit, progress_bars, say, show
from bot.errors import UserError
from bot.games import GAMES, Game, game_named
from bot.render import admin as text
from bot.render import linking as link_text
from bot.render import times as time_text
from bot.render import words
from bot.render.card import unmarked
from bot.services import channels, corrections, fits, games, members, name_linking, privacy
from bot.services import status as status_service
from bot.services.app import App
from storage.fits import FitRecord
from storage.leagues import League

app = typer.Typer()
members_data = typer.Typer(help="Hand over or delete what is held about a member.", no_args_is_help=True)
app.add_typer(members_data, name="privacy", rich_help_panel=LEAGUE_PANEL)


@app.command(rich_help_panel=LEAGUE_PANEL)
def refit(server: Server = None, as_json: JsonFlag = False, game: GameId = None) -> None:
    """Run the nightly Stan fit now. The exit status is 1 if it is not published."""

    async def run(app: App, league: League, chosen: Game) -> tuple[FitRecord, Game]:
        with progress_bars() as on_progress:
            return await fits.refit_on_request(app, league, None, chosen, on_progress), chosen

    fit, chosen = with_game(server, game, run)
    if as_json:
        emit({"engine": "stan", **asdict(fit), "game": chosen.id})
    elif fit.published:
        say(text.fit_result(fit))
    if not fit.published:
        raise UserError(unmarked(text.fit_result(fit)))


@app.command(rich_help_panel=LEAGUE_PANEL)
def status(server: Server = None, as_json: JsonFlag = False) -> None:
    """The last fit, the next report, and any fault."""
    found = with_league(server, status_service.status)
    if as_json:
        fields = asdict(found)
        league = fields.pop("league")
        for each in fields.pop("of_features"):
            fields |= each["json"]
        fields["channels"] = [str(each.id) for each in found.league.channels]
        emit({"server_id": str(league["server_id"]), "game": league["main_game"], "games": league["games"], **fields})
    else:
        show(text.status_page(found))


@admin.command("set")
def set_time(
    member: Name,
    time: Annotated[str, typer.Argument(help="Like 0:42, a score like 4/6, or dnf.")],
    day: Day = None,
    server: Server = None,
    game: GameId = None,
) -> None:
    """Set a member's time. It counts toward that day's win."""
    change = with_league(
        server, lambda app, at: corrections.set_for(app, at, None, member, time, day, games.for_result(at, game, time))
    )
    say(time_text.changed(change))


@admin.command()
def remove(member: Name, day: Day = None, server: Server = None, game: GameId = None) -> None:
    """Remove a member's time."""
    change = with_game(server, game, lambda app, league, of: corrections.remove(app, league, None, member, day, of))
    say(time_text.changed(change))


@admin.command()
def restore(
    member: Name,
    day: Day = None,
    server: Server = None,
    game: Annotated[str | None, typer.Option(metavar="ID", help="Only a time in this game.")] = None,
) -> None:
    """Put back a member's latest removed time, or that of one date or game."""
    of = game_named(game) if game else None
    change = with_league(server, lambda app, league: corrections.restore(app, league, None, member, day, of))
    say(time_text.changed(change))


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
        is_followed, is_main = each.id in league.games, each.id == league.main_game
        emit({"game": each.id, "name": each.name, "followed": is_followed, "main": is_main})


@admin.command("channels")
def channels_(
    add: Annotated[int | None, typer.Option(metavar="ID", callback=discord_id, help="Read this channel too.")] = None,
    remove: Annotated[int | None, typer.Option(metavar="ID", callback=discord_id, help="Stop reading it.")] = None,
    server: Server = None,
    as_json: JsonFlag = False,
) -> None:
    """List the channels that the league reads, or add or remove one. Reports stay in the first."""
    league = with_league(server, lambda app, at: channels.change(app, at.server_id, None, add, remove))
    if not as_json:
        show(text.channels_page(league))
        return
    for each in league.channels:
        emit({"channel_id": str(each.id), "reports": each.id == league.channel_id})


@admin.command()
def link(name: Annotated[str, typer.Argument(help="The imported name.")], member: Name, server: Server = None) -> None:
    """Merge an imported name's history into a member's, or into another imported name's."""
    say(link_text.linked(with_league(server, lambda app, league: name_linking.link(app, league, None, name, member))))


@admin.command()
def unlink(name: Annotated[str, typer.Argument(help="The imported name.")], server: Server = None) -> None:
    """Undo a link: the imported name gets its times back."""
    say(link_text.unlinked(with_league(server, lambda app, league: name_linking.unlink(app, league, None, name))))


@admin.command()
def exclude(
    member: Name,
    undo: Annotated[bool, typer.Option("--undo", help="Count them again.")] = False,
    server: Server = None,
) -> None:
    """Leave a member out of boards, reports and ratings. Their times are kept."""
    found = with_league(server, lambda app, league: members.exclude(app, league, None, member, not undo))
    say(text.excluded(found, not undo))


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
    typer.echo(f"Forgotten, with {words.count(deleted, 'result')}.")
