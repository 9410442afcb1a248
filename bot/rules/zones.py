"""Time zones as people name them, and whether their countries write the day or the month first."""

import re
import unicodedata
from collections import defaultdict
from difflib import get_close_matches
from functools import cache
from importlib.resources import files

from bot.errors import UserError

# These override the IANA database, whose EST and MST have no summer time. People who type those seldom mean that.
_COMMON_NAMES = {
    "America/New_York": "eastern, et, est, edt, east coast, nyc, boston",
    "America/Chicago": "central, ct, cst, cdt",
    "America/Denver": "mountain, mt, mst, mdt",
    "America/Los_Angeles": "pacific, pt, pst, pdt, west coast, california, san francisco, seattle",
    "America/Halifax": "atlantic, adt",
    "Europe/London": "uk, united kingdom, britain, british, bst, england, scotland, wales",
    "Europe/Paris": "central european, cest",
    "Europe/Berlin": "germany",
    "Australia/Sydney": "aest, aedt, australian eastern",
    "Pacific/Auckland": "new zealand, nzst, nzdt",
}
# Countries that write dates as the United States does, or as year, month and day.
_MONTH_FIRST = frozenset("US CA PR VI GU AS MP UM PH FM MH PW BZ CN TW JP KR KP MN HU LT".split())  # noqa: SIM905


def parse_zone(text: str) -> str:
    """The IANA name of a zone that is given by that name, its city, its country or a common name such as Eastern."""
    names = _zones_by_name()
    wanted = _plain(text)
    found = names.get(wanted) or names.get(re.sub(r"^us |(?: (?:standard|daylight|summer|time|zone))+$", "", wanted))
    if found and len(found) == 1:
        return found[0]
    if found:
        raise UserError(f"That has several time zones. Give one, such as {_listed(found)}.")
    if re.search(r"[-+−] ?\d", wanted):
        raise UserError("An offset is not a time zone. Give your city, so that the clock follows summer time.")
    if alike := get_close_matches(wanted, names, n=1, cutoff=0.8):
        raise UserError(f"That is not a time zone. Did you mean {_listed(names[alike[0]])}?")
    raise UserError("That is not a time zone. Give one like `Eastern`, `London` or `America/Chicago`.")


@cache
def every_zone() -> list[str]:
    return sorted(set(files("tzdata").joinpath("zones").read_text("utf-8").split()) - {"Factory"})


def writes_day_first(zone: str) -> bool:
    """Whether the zone's country writes 10/12 for 10 December. False for a zone in no country, such as UTC."""
    if zone in ("EST", "MST"):  # older leagues may have these stored, and IANA files EST under Panama
        return False
    countries = _countries()
    country = countries.get(zone) or countries.get(_links().get(zone, ""))
    return country is not None and country not in _MONTH_FIRST


def _listed(zones: list[str]) -> str:
    return " or ".join(f"`{zone}`" for zone in zones[:4])


def _plain(text: str) -> str:
    unaccented = "".join(c for c in unicodedata.normalize("NFKD", text[:100]) if not unicodedata.combining(c))
    return " ".join(unaccented.lower().replace("_", " ").replace(".", "").split())


@cache
def _zones_by_name() -> dict[str, list[str]]:
    """The zones that each name can mean. Where two sources have the same name, the later in the last line wins."""
    country_names = {code: name for code, name, *_ in _table("iso3166.tab")}
    by_country, by_city = defaultdict(list), defaultdict(list)
    for zone, code in _countries().items():
        by_country[_plain(country_names[code])].append(zone)
        by_city[_plain(zone.rpartition("/")[2])].append(zone)
    # Etc/GMT+2 is two hours behind Greenwich, so "GMT+2" must not find it.
    old_cities = {_plain(old.rpartition("/")[2]): [zone] for old, zone in _links().items() if _is_a_place(old)}
    common = {name: [zone] for zone, names in _COMMON_NAMES.items() for name in names.split(", ")}
    return old_cities | by_country | by_city | {_plain(name): [name] for name in every_zone()} | common


def _is_a_place(name: str) -> bool:
    return name.startswith(("US/", "America/", "Asia/", "Europe/", "Africa/"))


@cache
def _countries() -> dict[str, str]:
    return {zone: code for code, _, zone, *_ in _table("zone.tab")}


@cache
def _links() -> dict[str, str]:
    """The zone that each older name, such as Asia/Calcutta, stands for."""
    return {old: zone for zone, old in re.findall(r"(?m)^L (\S+) (\S+)", _database_file("tzdata.zi"))}


def _table(name: str) -> list[list[str]]:
    return [line.split("\t") for line in _database_file(name).splitlines() if not line.startswith("#")]


def _database_file(name: str) -> str:
    return files("tzdata.zoneinfo").joinpath(name).read_text("utf-8")
