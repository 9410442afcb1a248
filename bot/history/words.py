"""What the headings of columns, and the keys of JSON, mean."""

import re
import unicodedata

from bot.games import UNMISTAKABLE_GAMES


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _headings(text: str) -> tuple[str, ...]:
    return tuple(heading.strip() for heading in text.split(","))


# Where a table has several headings of one list, the earliest in the list is used.
DATE_HEADINGS = _headings("""
    puzzle date, print date, mini date, crossword date, date of puzzle, game date, date, dates, datum, fecha, data,
    puzzle, day, tag, jour, dia, when, ds, dt, played, date time, datetime, timestamp""")
PLAYER_HEADINGS = _headings("""
    player, player name, display name, name, full name, your name, nickname, nick, member, solver, person, who,
    username, user name, user, players, names, participant, competitor, friend, handle, first name, spieler, nom,
    joueur, nombre, jugador, nome, naam, speler, sender, author""")
TIME_HEADINGS = _headings("""
    mini, mini time, seconds, total seconds, time seconds, time in seconds, time s, time sec, time secs, secs, sec,
    seconds spent solving, solve time, solving time, solve seconds, completion time, duration, elapsed, time taken,
    time, times, your time, solve, timer, zeit, sekunden, temps, tiempo, tempo, tijd, tid, czas, aika, dauer,
    durée, duración, durata, segundos, secondes, secondi, seconden, result, score, minutes, mins""")
ID_HEADINGS = _headings("discord id, user id, userid, member id, player id, author id")

TIME_WORDS = _words("time times seconds secs sec duration elapsed minutes mins ms millis milliseconds")
_STATISTICS = _words("""
    average averages avg mean median total totals subtotal sum stdev std sd deviation variance minimum maximum fastest
    slowest winner winners winning loser wins losses rank ranks ranking position points pts streak diff
    difference delta margin spread percentile rating elo pb cumulative rolling difficulty mittelwert durchschnitt
    schnitt summe gesamt moyenne promedio gemiddelde sieger""")
_ABOUT_THE_PUZZLE = _words("""
    weekday dow size grid squares cells clues notes note comment comments remarks id constructor editor theme
    url timestamp submitted posted started finished completed solved hints checks reveals mistakes errors
    wochentag unnamed column calcs board firsts deleted cheated done text content message stats statistics""")
# Common words in headings. They can also be part of a name, so they rule out a player only if there is no other word.
_PLAIN = TIME_WORDS | _words("""
    best worst top low high lowest highest record range gap par target goal day days week month year date of the per
    to in at all overall group team daily weekly monthly grand puzzle puzzles mini game games played players player
    name names solvers entries participants no nr num n index row place score scores result results words letters
    width height rows columns across down start end finish first last second third st nd rd th nyt everyone s mm ss
    m h hh saturday season round crossword number count solve solves solving spent completion taken timer my your""")


def clean(text: str) -> str:
    """A cell without invisible marks and stray spaces, and with its accents in one form."""
    if not (text.isascii() and text.isprintable()):
        text = re.sub(r"\x1b\[[\d;]{0,20}m|[\0\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]", "", text)
        text = unicodedata.normalize("NFC", text)
    return " ".join(text.split())


def folded(text: str) -> str:
    """A text without the differences of letter case and width that do not change its meaning."""
    text = clean(text)
    return text.lower() if text.isascii() else unicodedata.normalize("NFKC", text).casefold()


def heading(text: str) -> str:
    """A heading in plain words: `printDate`, `PRINT_DATE` and `Print date:` are all "print date"."""
    return " ".join(re.findall(r"[^\W\d_]+|\d+", folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:200]))))


def precedence(label: str, headings: tuple[str, ...]) -> int:
    """Where a heading stands in a list, the lower the better. One that is not in it comes last."""
    return headings.index(label) if label in headings else len(headings)


def is_statistic(text: str) -> bool:
    """Whether a row or column is worked out from others, as "Weekly average" and "Best time" are."""
    words = set(heading(text).split())
    return bool(words & _STATISTICS or words & {"best", "worst"}) and words <= _STATISTICS | _PLAIN


def names_a_time(label: str) -> bool:
    """Whether a heading is that of solve times, as "solve time secs" is and "start time" is not."""
    parts = set(label.split())
    elsewhere = {"day", "zone", "start", "end", "posted", "submitted", "stamp", "date", "created", "updated"}
    return label in TIME_HEADINGS or (bool(parts & TIME_WORDS) and not parts & elsewhere and not is_statistic(label))


def unusual_words(label: str) -> set[str]:
    """The words of a heading that are not among those that tables of times commonly use."""
    common = _PLAIN | _STATISTICS | _ABOUT_THE_PUZZLE | {"play", "value", "final", "raw", "xword", "league"}
    return {word for word in label.split() if not word.isdigit()} - common


def could_be_player(text: str) -> bool:
    """Whether a column with this heading could hold one player's times."""
    label = heading(text)
    words = {word for word in label.split() if not word.isdigit()}
    if not words:
        return bool(clean(text).strip("#%-–.?"))
    if words & (_STATISTICS | _ABOUT_THE_PUZZLE | UNMISTAKABLE_GAMES) or label in TIME_HEADINGS:
        return False
    # Initials, and "Player 1", are names.
    return not words <= _PLAIN or len(label) == 1 or bool(re.fullmatch(r"player \d+", label))


def player_in(text: str) -> str:
    """The name in a column's heading, which may go on as in "Ada's time" or "Ada (s)"."""
    unit = r"time|s|secs?|seconds|mins?|minutes|m{1,2}:ss"
    suffix = rf"(?:['’]s)?(?:[ _-]+mini)?(?:[ _-]+(?:times?|seconds|secs))?(?: ?[(\[](?:{unit})[)\]])?$"
    name = clean(text)
    return re.sub(suffix, "", name[:200], count=1, flags=re.IGNORECASE) or name
