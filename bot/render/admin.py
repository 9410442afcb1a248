"""The replies to admins' commands: set-up, options, scans, links, fits, the status page and the log."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from bot.games import GAMES
from bot.render import words
from bot.render.card import Card, escape, prose
from bot.rules.zones import writes_day_first
from bot.services.games import followed, noun
from bot.services.status import Status
from storage.audit import LogEntry
from storage.fits import FitRecord
from storage.leagues import League
from storage.members import Member

FIT_IS_OVER = "Fine-tuning the ratings is over. Admins can see the result in `/admin status`."


@dataclass
class ScanTally:
    resumed: bool
    messages: int = 0
    times: int = 0
    new: int = 0
    gone: int = 0  # messages that held times, and are no longer in the channel
    images_skipped: int = 0  # since screenshots are switched off


def set_up(before: League, league: League, fault: str | None, *, reads_messages: bool, welcomed: bool) -> Card:
    if not welcomed:
        fault = f"{fault or ''} The welcome could not be posted. Running `/admin setup` again posts it."
    how = f"Members post their {noun(league)}s in" if reads_messages else "Members use `/time`, and reports go to"
    past = "`/admin scan` reads the channel's past, and `/admin import`" if reads_messages else "`/admin import`"
    return Card(
        "The league is set up",
        f"{how} <#{league.channel_id}>. The daily report comes {report_time(league)}.{_replaced(before, league)}",
        [
            ("⚠️ Still to do", prose(fault)) if fault else ("Permissions", "The bot has all that it needs."),
            ("Time zone", _zone(league)),
            ("Your games", "Pick all that your group plays from the list below. `/admin games` sets the main one."),
            ("Your history", f"{past} takes a spreadsheet or a chat export."),
            ("A Mini of your own", "`/play` starts a free daily puzzle that the bot makes and times for this league."),
            ("If you like", "`/admin options` adds a daily reminder, or a role for the latest winner."),
        ],
    )


def _replaced(before: League, league: League) -> str:
    """What a second `/admin setup` took the place of."""
    if before.channel_id is None:
        return ""
    said = ""
    if before.channel_id != league.channel_id:
        said += (
            f" The league has moved from <#{before.channel_id}>, which is no longer read. Its {noun(league)}s are kept."
        )
    if before.timezone != league.timezone:
        said += f" The time zone was {escape(before.timezone)}."
    if before.report_time != league.report_time:
        said += f" The report used to come {report_time(before)}."
    return said


def _zone(league: League) -> str:
    example = "10 December" if writes_day_first(league.timezone) else "October 12"
    return f"{escape(league.timezone)}, so 10/12 in a command is {example}."


def report_time(league: League) -> str:
    if league.report_time is None:
        return "when each puzzle closes" if len(league.games) == 1 else "when the day's last puzzle closes"
    return f"at {league.report_time:%H:%M}, {escape(league.timezone)} time"


def games_page(league: League) -> Card:
    main, *others = followed(league)
    lines = [f"**{main.name}** (`{main.id}`), the main game", *(f"{game.name} (`{game.id}`)" for game in others)]
    rest = [f"{game.name} (`{game.id}`)" for game in GAMES.values() if game.id not in league.games]
    return Card(
        "Games",
        sections=[("Followed", "\n".join(lines)), ("Not followed", "\n".join(rest) or "None.")],
        footer=f"A {main.unit.noun} that names no game is for the main one. "
        "/admin scan brings in a newly followed game's past.",
    )


def channel_list(league: League) -> str:
    return ", ".join(f"<#{channel.id}>" for channel in league.channels)


def channels_page(league: League, faults: Sequence[str] = ()) -> Card:
    lines = [f"<#{league.channel_id}>, which gets the reports", *(f"<#{each.id}>" for each in league.other_channels)]
    return Card(
        "Channels that the league reads",
        "\n".join(lines),
        [("⚠️ Still to do", "\n".join(map(prose, faults)))] if faults else [],
        footer="Their threads are read too. /admin scan brings in a new channel's past.",
    )


def scanning(league: League, tally: ScanTally, reached: date) -> str:
    found = words.count(tally.times, noun(league))
    return f"Scanning… {words.count(tally.messages, 'message')} read, up to {words.day(reached)}; {found}."


def scanned(league: League, tally: ScanTally) -> str:
    resumed = ", resumed from where it had stopped," if tally.resumed else ""
    gone = f" {noun(league).capitalize()}s stay from {words.count(tally.gone, 'message')} no longer in the channel."
    skipped = f" Screenshots are off, so it skipped {words.count(tally.images_skipped, 'image')}."
    return (
        f"The scan{resumed} is done: {words.count(tally.messages, 'message')} held "
        f"{words.count(tally.times, noun(league))}, {tally.new:,} of them new."
        f"{gone if tally.gone else ''}{skipped if tally.images_skipped else ''}"
    )


def excluded(member: Member, is_excluded: bool) -> str:
    if is_excluded:
        return f"{words.name(member.name)} is left out of boards, reports and ratings. Their results are kept."
    return f"{words.name(member.name)} counts in boards, reports and ratings."


def fit_result(fit: FitRecord) -> str:
    if not fit.published:
        return f"The fit was not published, so the last good one stays in use. {prose(fit.fault or '')}"
    return (
        f"Stan took {fit.seconds:.0f} s for this league of {words.count(fit.times, 'result')}: "
        f"R-hat at most {fit.max_rhat:.3f}, ESS at least {fit.min_ess:,.0f}, "
        f"{words.count(fit.divergences or 0, 'divergence')}."
    )


def status_page(status: Status, channel_faults: Sequence[str | None] = ()) -> Card:
    league, latest, good = status.league, status.latest_fit, status.last_good_fit
    reported = [*channel_faults, status.bot_fault, *(fault for each in status.of_features for fault in each.faults)]
    faults = [prose(fault) for fault in dict.fromkeys(reported) if fault]
    if latest and not latest.published:
        faults.append(f"The fit of {words.age(latest.at, status.now)} failed. {prose(latest.fault or '')}")
    faults += [
        f"The {GAMES[game].name} fit of {words.age(fit.at, status.now)} failed. {prose(fit.fault or '')}"
        for game, fit in status.other_fits.items()
        if not fit.published
    ]
    if status.scan_unfinished:
        faults.append("A scan has not finished. If it has stopped, `/admin scan` resumes it.")
    where = f", in {channel_list(league)}" if league.channel_id else ". Not set up in Discord: use `/admin setup`"
    fit = f"{words.age(good.at, status.now).capitalize()}. {fit_result(good)}" if good else "None yet."
    return Card(
        "League status",
        f"{words.count(status.members, 'member')} and {words.count(status.times, noun(league))}{where}.",
        [
            ("⚠️ Faults", "\n".join(faults)) if faults else ("Faults", "None."),
            ("Games", ", ".join(game.name for game in followed(league))),
            ("Last good fit", fit),
            *(section for each in status.of_features for section in each.sections),
        ],
        footer=f"Last backup: {words.age(status.last_backup, status.now) if status.last_backup else 'none yet'}.",
    )


def audit_log(entries: list[LogEntry]) -> Card:
    lines = [
        f"{entry.at:%Y-%m-%d %H:%M} **{words.name(entry.actor or 'The operator')}** {escape(entry.action)}"
        + (f" ({words.name(entry.member)})" if entry.member else "")
        for entry in entries
    ]
    return Card("Log", "\n".join(lines) or "Nothing yet.", footer="Newest first. Times of day are in UTC.")
