"""The games that a league follows, and which game and puzzle a command means."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date

from bot.errors import UserError
from bot.games import GAMES, MINI, Game, game_named
from bot.rules.date_ranges import parse_range
from bot.rules.dates import parse_puzzle_date
from bot.rules.durations import parse_time
from bot.rules.periods import Period, Stretch, parse_period
from bot.rules.zones import writes_day_first
from bot.services.app import App
from bot.services.members import Person, log_action
from storage import leagues
from storage.database import Reader
from storage.leagues import League

ALL_ROUND = "all"  # given in place of a game, it asks for the board across all followed games


def in_league(game: Game, league: League) -> Game:
    """The game with the hours and the past that it has in this league."""
    if game.is_own and league.last_small_saturday:
        game = replace(game, last_small_saturday=league.last_small_saturday.toordinal())
    return game.in_zone(league.timezone, league.kept_hours)


def main(league: League) -> Game:
    return in_league(GAMES[league.main_game], league)


def followed(league: League) -> list[Game]:
    """The games that a league follows, the main one first."""
    found = (in_league(game, league) for game in GAMES.values() if game.id in league.games)
    return sorted(found, key=lambda game: game.id != league.main_game)


def timed(league: League) -> Game:
    """The game of a time that can only be a time, such as one in a screenshot. A scored main game cannot have it."""
    first, *others = followed(league)
    return next((game for game in others if game.takes_typed_times), MINI) if first.is_scored else first


def chosen(league: League, name: str | None) -> Game:
    """The game that a command's option names, or else the main one. A dropped game can be named, to see its history."""
    return in_league(game_named(name), league) if name else main(league)


def for_result(league: League, name: str | None, written: str) -> Game:
    """As `chosen`. But if no game is named and the main one cannot have this result, the one other game that can."""
    first, *others = followed(league)
    if name or _can_have(first, written) or (written.strip().isdecimal() and not first.is_own):
        return chosen(league, name)
    fitting = [game for game in others if _can_have(game, written)]
    if len(fitting) > 1:
        raise UserError(f"Say which game that is for with `game`: {' or '.join(f'`{game.id}`' for game in fitting)}.")
    return fitting[0] if fitting else first


def _can_have(game: Game, written: str) -> bool:
    try:
        parse_time(written, game)
    except UserError:
        return False
    return not game.is_own


def is_all_round(name: str | None) -> bool:
    return (name or "").strip().lower().replace(" ", "-") in (ALL_ROUND, "all-round")


def id_for_board(league: League, name: str | None) -> str:
    """The id of the game that a board's `game` option names, or ALL_ROUND."""
    return ALL_ROUND if is_all_round(name) else chosen(league, name).id


def not_followed(game: Game) -> str:
    return (
        f"This league does not follow {game.name}. An admin can add it with `/admin games game:{game.id} follow:True`."
    )


def not_on_trust(game: Game) -> str:
    """Why a time for the bot's own puzzle cannot be posted, typed or imported."""
    return f"Only the bot's own clock makes times for {game.name}. Solve it with `/play`, or name another game."


async def change(
    app: App, server_id: int, actor: Person | None, name: str | None, follow: bool | None, make_main: bool | None
) -> League:
    """Follow a game, drop it, or make it the main one, which also follows it. A dropped game's times are kept.

    With no `name`, it changes nothing and returns the league.
    """
    if name is None:
        if (follow, make_main) != (None, None):
            raise UserError("Say which game with `game`.")
        return await leagues.of_server(app.db, server_id) or League(0, server_id)
    game = game_named(name)
    async with app.db.transaction() as tx:
        before = await leagues.ensure(tx, server_id)
        main_game = game.id if make_main else before.main_game
        if game.id == main_game and False in (follow, make_main):
            raise UserError("A league always follows its main game. Make another game the main one first.")
        others = [each for each in before.games if each != game.id]
        follows = follow or make_main or (follow is None and game.id in before.games)
        league = replace(before, main_game=main_game, games=tuple(sorted([*others, game.id] if follows else others)))
        if league != before or follow is False:
            await leagues.note_hint(tx, league.id, game.id)
        if league != before:
            await leagues.save_settings(tx, league)
            action = "made {} the main game" if make_main else "followed {}" if follows else "dropped {}"
            await log_action(app, tx, league, actor, action.format(game.name))
    return league


async def follow_only(app: App, server_id: int, actor: Person, names: Collection[str]) -> League:
    """Follow these games and drop the others, except for the main game and the bot's own."""
    league = await change(app, server_id, actor, None, None, None)
    for game in GAMES.values():
        if not game.is_own and game.id != league.main_game and (game.id in names) != (game.id in league.games):
            league = await change(app, server_id, actor, game.id, game.id in names, None)
    return league


async def take_up(app: App, league: League, person: Person, game: Game) -> League:
    """Follow a game because a member wants to play it, unless an admin has dropped it."""
    if game.id in league.games:
        return league
    async with app.db.transaction() as tx:
        league = await leagues.ensure(tx, league.server_id)
        if game.id not in league.games:
            if not await leagues.note_hint(tx, league.id, game.id):
                raise UserError(not_followed(game))
            league = replace(league, games=tuple(sorted([*league.games, game.id])))
            await leagues.save_settings(tx, league)
            await log_action(app, tx, league, person, f"started {game.name} by playing it")
    return league


async def require_not_dropped(db: Reader, league: League, game: Game) -> None:
    """For what is played beside a game, and does not make the league follow it."""
    if game.id not in league.games and await leagues.has_hint(db, league.id, game.id):
        raise UserError(not_followed(game))


async def take_hint(app: App, league: League, game: Game) -> bool:
    """Whether to tell a league that it could follow this game. It is true only once for each league and game."""
    return await app.db.batched(lambda tx: leagues.note_hint(tx, league.id, game.id))


def noun(league: League) -> str:
    """What to call a result in any of a league's games: a time, a score, or just a result if it has both kinds."""
    nouns = {game.unit.noun for game in followed(league)}
    return nouns.pop() if len(nouns) == 1 else "result"


def no_times(league: League, game: Game | None) -> str:
    """With no `game`, it speaks of all that are followed."""
    if game is None or league.games == (game.id,):
        return f"This league has no {noun(league)}s yet."
    return f"This league has no {game.name} {game.unit.noun}s yet."


def puzzle_named(app: App, day: str | None, game: Game, league: League) -> date:
    """The league's time zone settles whether 10/12 is in October or December."""
    today = app.today_in(game)
    if not day:
        return today
    return parse_puzzle_date(day, today, game, day_first=writes_day_first(league.timezone))


def period_named(app: App, league: League, asked: Period, day: str | None, game: Game) -> tuple[Period, date]:
    """The period that a command's `period` and `date` options name together, and a puzzle in it."""
    today = app.today_in(game)
    if not day:
        return asked, today
    return parse_period(day, today, game, asked=asked, day_first=writes_day_first(league.timezone))


def stretch_named(app: App, league: League, asked: Period, day: str | None, game: Game) -> tuple[Stretch, date]:
    """As `period_named`, but `day` may be a range of dates, and then `asked` does not matter."""
    dates = parse_range(day or "", app.today_in(game), game, day_first=writes_day_first(league.timezone))
    if dates is None:
        return period_named(app, league, asked, day, game)
    return Period.DAY if dates.first == dates.last else dates, dates.last
