"""The sections of /stats, in plain words."""

import math

from bot.games.units import Scored, Unit
from bot.render import words
from bot.rules.records import Record
from bot.services.ratings import Stats
from models.api.skill import Interval, Profile

_LONGEST_BAR = 12  # characters, which fit a phone
_SMALLEST_CHANGE = 0.05  # a rating must change by this share for the change to be mentioned


def headline(stats: Stats) -> str:
    rating, basis, unit = stats.profile.rating, stats.basis, stats.basis.game.unit
    place = f", **{words.ordinal(stats.rank)}** of {stats.ranked:,}" if stats.rank and stats.ranked > 1 else ""
    lines = [f"**{unit.show_estimate(rating.typical.median)}** on a typical {basis.game.typical}{place}."]
    if rating.provisional:
        lines.append("Provisional until there are more games.")
    elif isinstance(unit, Scored):
        lines.append(f"That average is probably within {likely_range(rating.typical, unit)}.")
    else:
        lines.append(_usual_range(stats.profile, unit))
    if stats.idle_days:
        lines.append(f"Last played on **{words.day(rating.last_played)}**, {words.days_ago(stats.idle_days)}.")
    return "\n".join(lines)


def likely_range(interval: Interval, unit: Unit) -> str:
    return f"{unit.show_estimate(interval.low, bare=True)}–{unit.show_estimate(interval.high, bare=True)}"


def _usual_range(profile: Profile, unit: Unit) -> str:
    typical = profile.rating.typical.median
    relative = (profile.spread - 1) / (profile.league_spread - 1)
    against = ", steadier than most" if relative < 0.9 else ", more up and down than most" if relative > 1.1 else ""
    low, high = map(unit.show_estimate, (typical / profile.spread, typical * profile.spread))
    return f"Usually {low} to {high}{against}."


def spread(stats: Stats) -> str:
    """A bar for each score, as long as how often the member got it."""
    unit, most = stats.basis.game.unit, max(stats.spread.values())
    width = max(len(unit.show(result)) for result in stats.spread)
    return "\n".join(
        f"`{unit.show(result):<{width}}` {'█' * math.ceil(games / most * _LONGEST_BAR)} {games:,}"
        for result, games in stats.spread.items()
    )


def recent_times(stats: Stats) -> str:
    """The latest results. A date's year is left out if it is the present one."""
    this_year, unit = f" {stats.basis.now.year}", stats.basis.game.unit
    return "\n".join(
        f"{words.day(each.puzzle).removesuffix(this_year)}: **{unit.show(each.seconds)}**{' 🏆' * each.won}"
        f"{words.mark(each.mark)}"
        for each in stats.recent
    )


def progress(stats: Stats) -> str:
    """Whether the member is improving: first over their whole history, and then over the last few months."""
    profile, unit = stats.profile, stats.basis.game.unit
    if not profile.improving_days:
        return "Too early to say."
    (began, start), now = profile.curve[0], profile.rating.typical
    first, latest = unit.show_estimate(start.median, bare=True), unit.show_estimate(now.median, bare=True)
    since = f"{began:%B %Y}"
    lately = "" if stats.idle_days else _lately(profile, unit)
    if _differ(start, now):
        ratio = now.median / start.median
        verdict = "Yes" if ratio < 1 else "Not overall"
        lines = [f"**{verdict}: from {first} to {latest}** since {since}, {unit.show_change(ratio)}."]
    elif lately:
        return f"{lately} Over the whole time since {since}, no clear change."
    else:
        lines = [f"No clear change since {since}."]
    peak_day, peak = min(profile.curve, key=lambda point: point[1].median)
    if peak_day != began and _differ(peak, now):
        lines.append(f"Best form: {unit.show_estimate(peak.median)}, in {peak_day:%B %Y}.")
    return "\n".join(filter(None, [*lines, lately]))


def _differ(then: Interval, now: Interval) -> bool:
    """Whether two ratings differ by enough to matter, with each outside the other's likely range."""
    doubtful = then.low <= now.median <= then.high or now.low <= then.median <= now.high
    return not doubtful and abs(now.median / then.median - 1) >= _SMALLEST_CHANGE


def _lately(profile: Profile, unit: Unit) -> str:
    chance = profile.chance_improving
    if 0.2 < chance < 0.8:
        return ""
    direction = unit.better if chance > 0.5 else unit.worse
    verdict = f"Probably {direction}" if 0.05 < chance < 0.95 else direction.capitalize()
    return f"{verdict} than {profile.improving_days} days ago."


def bests(record: Record, unit: Unit) -> str:
    lines = [
        f"{kind}: **{unit.show(best.seconds)}** on {words.day(best.puzzle)}" for kind, best in record.bests.items()
    ]
    return "\n".join(lines) or "No finish yet."


def totals(record: Record, unit: Unit) -> str:
    gave_up = f", {record.gave_up:,} {'lost' if isinstance(unit, Scored) else 'given up'}" if record.gave_up else ""
    lines = [f"{words.count(record.games, 'game')}, {words.count(record.wins, 'win')}{gave_up}"]
    if record.average:
        lines.append(f"Average {unit.noun}: **{unit.show_average(record.average)}**")
    if record.streak > 1:
        longest = "the longest yet" if record.streak == record.longest_streak else f"longest {record.longest_streak:,}"
        lines.append(f"Streak: {record.streak:,} days ({longest})")
    elif record.longest_streak > 1:
        lines.append(f"Longest streak: {record.longest_streak:,} days")
    if record.win_streak > 1:
        lines.append(f"Winning streak: {record.win_streak:,} days")
    return "\n".join(lines)
