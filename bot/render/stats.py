"""The sections of /stats, in plain words."""

from bot.render import words
from bot.rules.durations import format_seconds
from bot.rules.records import Record
from bot.services.ratings import Stats
from models.api.skill import Interval, Profile

_SMALLEST_CHANGE = 0.05  # a rating must change by this share for the change to be mentioned


def headline(stats: Stats) -> str:
    rating, basis = stats.profile.rating, stats.basis
    place = f", **{words.ordinal(stats.rank)}** of {stats.ranked:,}" if stats.rank and stats.ranked > 1 else ""
    lines = [f"**{format_seconds(rating.typical.median)}** on a typical {basis.game.typical}{place}."]
    lines.append("Provisional until there are more games." if rating.provisional else _usual_range(stats.profile))
    if stats.idle_days:
        lines.append(f"Last played on **{words.day(rating.last_played)}**, {words.days_ago(stats.idle_days)}.")
    return "\n".join(lines)


def _usual_range(profile: Profile) -> str:
    typical = profile.rating.typical.median
    relative = (profile.spread - 1) / (profile.league_spread - 1)
    against = ", steadier than most" if relative < 0.9 else ", more up and down than most" if relative > 1.1 else ""
    return f"Usually {format_seconds(typical / profile.spread)} to {format_seconds(typical * profile.spread)}{against}."


def recent_times(stats: Stats) -> str:
    """The latest results. A date's year is left out if it is the present one."""
    this_year = f" {stats.basis.now.year}"
    return "\n".join(
        f"{words.day(each.puzzle).removesuffix(this_year)}: **{format_seconds(each.seconds)}**{' 🏆' * each.won}"
        f"{words.mark(each.mark)}"
        for each in stats.recent
    )


def progress(stats: Stats) -> str:
    """Whether the member is improving: first over their whole history, and then over the last few months."""
    profile = stats.profile
    if not profile.improving_days:
        return "Too early to say."
    (began, start), now = profile.curve[0], profile.rating.typical
    first, latest = format_seconds(start.median), format_seconds(now.median)
    since = f"{began:%B %Y}"
    lately = "" if stats.idle_days else _lately(profile)
    if _differ(start, now):
        change = now.median / start.median - 1
        verdict = "Yes" if change < 0 else "Not overall"
        lines = [f"**{verdict}: from {first} to {latest}** since {since}, {words.faster(change)}."]
    elif lately:
        return f"{lately} Over the whole time since {since}, no clear change."
    else:
        lines = [f"No clear change since {since}."]
    peak_day, peak = min(profile.curve, key=lambda point: point[1].median)
    if peak_day != began and _differ(peak, now):
        lines.append(f"Best form: {format_seconds(peak.median)}, in {peak_day:%B %Y}.")
    return "\n".join(filter(None, [*lines, lately]))


def _differ(then: Interval, now: Interval) -> bool:
    """Whether two ratings differ by enough to matter, with each outside the other's likely range."""
    doubtful = then.low <= now.median <= then.high or now.low <= then.median <= now.high
    return not doubtful and abs(now.median / then.median - 1) >= _SMALLEST_CHANGE


def _lately(profile: Profile) -> str:
    chance = profile.chance_improving
    if 0.2 < chance < 0.8:
        return ""
    direction = "faster" if chance > 0.5 else "slower"
    verdict = f"Probably {direction}" if 0.05 < chance < 0.95 else direction.capitalize()
    return f"{verdict} than {profile.improving_days} days ago."


def bests(record: Record) -> str:
    lines = [
        f"{kind}: **{format_seconds(best.seconds)}** on {words.day(best.puzzle)}" for kind, best in record.bests.items()
    ]
    return "\n".join(lines) or "No finish yet."


def totals(record: Record) -> str:
    gave_up = f", {record.gave_up:,} given up" if record.gave_up else ""
    lines = [f"{words.count(record.games, 'game')}, {words.count(record.wins, 'win')}{gave_up}"]
    if record.average:
        lines.append(f"Average time: **{format_seconds(record.average)}**")
    if record.streak > 1:
        longest = "the longest yet" if record.streak == record.longest_streak else f"longest {record.longest_streak:,}"
        lines.append(f"Streak: {record.streak:,} days ({longest})")
    elif record.longest_streak > 1:
        lines.append(f"Longest streak: {record.longest_streak:,} days")
    if record.win_streak > 1:
        lines.append(f"Winning streak: {record.win_streak:,} days")
    return "\n".join(lines)
