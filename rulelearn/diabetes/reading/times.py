"""Dates and clock times as people and devices write them."""

import re
from collections.abc import Callable, Iterable, Iterator
from datetime import date, timedelta
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from rulelearn.errors import InputError

_YEARS = range(1900, 2200)
_LONGEST = 60
_CLOCK_START = r"(?<![\d:])\d{1,2}(?::\d|\s*[ap]\.?m\b)|(?<=\s)\d{1,2}[.h]\d\d(?:\.\d\d)?(?:\s*[ap]\.?m\.?)?$"
_DATE_AND_CLOCK = re.compile(rf"(.*?)(?:(?<=\d)T|[\s,]*(?:at )?)((?:{_CLOCK_START}).*)", re.IGNORECASE)
_CLOCK = re.compile(
    r"(\d\d?)(?:[:.h](\d\d|0)(?:[:.](\d\d)(?:[.,]\d+)?)?)?\s*(?:([ap])\.?\s?m\.?)?"
    r"\s*(z|utc|gmt)?(?:([-+])(\d\d):?(\d\d)?)?",
    re.IGNORECASE,
)
_NUMERIC_DATE = re.compile(r"(?:[^\W\d]+\.?,? )?(\d{1,4})[-/. ] ?(\d\d?)[-/. ] ?(\d{1,4})\.?")
_COMPACT_DATE = re.compile(r"(\d{4})(\d\d)(\d\d)")
_SERIAL = re.compile(
    r"(?:(?P<days>[2-7]\d{4})|(?P<date>.+)(?= 0[.,]\d{3}))(?:(?: 0)?[.,](?P<fraction>\d+)| (?P<clock>.+))"
)
_SERIAL_DAY_ZERO = date(1899, 12, 30)
_LANGUAGES = ["en", "de", "fr", "es", "it", "nl", "pt", "da", "sv", "nb", "fi", "pl", "cs"]
_MOST_UNREADABLE_DATES = 200  # each is tried in every language, which is slow


def read_times(texts: Iterable[str], source: str, day_first: bool | None, usual: bool | None) -> pd.DataFrame:
    """Each text's `time` as written (NaT if impossible), and its `zone` in minutes if it names one.

    Without `day_first`, the dates must settle their own order, or else the format's `usual` order holds.
    """
    parts = [_split(text) for text in texts]
    dates, clocks = (pd.factorize(np.array([part[n] for part in parts], dtype=object)) for n in (0, 1))
    if day_first is None:
        day_first = _settled_order(dates[1], source, usual)
    days = np.array(list(_days(dates[1], day_first)), dtype="datetime64[s]")[dates[0]]
    seconds, zone = np.array([_clock(text) for text in clocks[1]]).reshape(-1, 2)[clocks[0]].T
    return pd.DataFrame({"time": days + seconds.astype("timedelta64[s]"), "zone": zone})


def _split(text: str) -> tuple[str, str]:
    if text[10:11] == "T" and text[4] == "-" and " " not in text:  # most sensors' form needs no search
        return text[:10], text[11:]
    match = _DATE_AND_CLOCK.fullmatch(_from_serial(text)) if len(text) <= _LONGEST else None
    # A spreadsheet may save a date column with a midnight in every cell.
    return (match[1], re.sub(r"^0?0:00(:00)? (?=\d)", "", match[2])) if match else ("", "")


def _from_serial(text: str) -> str:
    """A spreadsheet may write a date as a count of days, and a time as a fraction of one."""
    if not (match := _SERIAL.fullmatch(text)):
        return text
    day = _SERIAL_DAY_ZERO + timedelta(int(match["days"])) if match["days"] else match["date"]
    seconds = min(round(float(f"0.{match['fraction'] or 0}") * 86400), 86399)
    return f"{day} {match['clock'] or timedelta(seconds=seconds)}"


def _clock(text: str) -> tuple[float, float]:
    """Seconds since midnight and the zone's offset in minutes, each NaN if there is none."""
    if not (match := _CLOCK.fullmatch(text[:_LONGEST])):
        return np.nan, np.nan
    hour, minute, second, zone_hours, zone_minutes = (int(match[n] or 0) for n in (1, 2, 3, 7, 8))
    if minute > 59 or second > 59 or (hour > 12 if match[4] else (hour, minute, second) > (24, 0, 0)):
        return np.nan, np.nan
    if match[4]:
        hour = hour % 12 + 12 * (match[4].lower() == "p")
    zone = (zone_hours * 60 + zone_minutes) * (-1 if match[6] == "-" else 1)
    return hour * 3600 + minute * 60 + second, zone if match[5] or match[6] else np.nan


def _settled_order(dates: Iterable[str], source: str, usual: bool | None) -> bool:
    """Whether the day comes first, judged by the dates that are possible in one order only."""
    readings = {text: (_numeric_date(text, True), _numeric_date(text, False)) for text in dates}
    by_day = [text for text, (first, second) in readings.items() if first and not second]
    by_month = [text for text, (first, second) in readings.items() if second and not first]
    doubtful = [text for text, (first, second) in readings.items() if first != second]
    if bool(by_day) != bool(by_month) or not doubtful:
        return bool(by_day)
    if usual is not None:
        return usual
    cause = (
        f"{by_day[0]} has the day first, but {by_month[0]} has the month first"
        if by_day
        else f"the date {doubtful[0]} could have the day or the month first, and no other date settles it"
    )
    raise InputError(f"{source}: {cause}. Pass --day-first or --month-first (in Python, day_first=).")


def _days(texts: Iterable[str], day_first: bool) -> Iterator[date | None]:
    unreadable = 0
    for text in texts:
        # With a third number the month has no name, and its place must not be guessed.
        if len(re.findall(r"\d+", text)) == 2 and unreadable < _MOST_UNREADABLE_DATES:
            day = _month_name_reader()(text).date_obj
            unreadable += day is None
        else:
            day = _numeric_date(text, day_first)
        yield day if day and day.year in _YEARS else None


def _numeric_date(text: str, day_first: bool) -> date | None:
    if not (match := _NUMERIC_DATE.fullmatch(text) or _COMPACT_DATE.fullmatch(text)):
        return None
    first, second, third = map(int, match.groups())
    if len(match[1]) == 4:
        year, month, day = first, second, third
    else:
        year, (day, month) = third, (first, second) if day_first else (second, first)
    try:
        return date(year if year > 99 else year + (1900 if year >= 69 else 2000), month, day)
    except ValueError:
        return None


@cache
def _month_name_reader() -> Callable[[str], Any]:
    from dateparser.date import DateDataParser

    settings = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"]}
    return DateDataParser(languages=_LANGUAGES, settings=settings).get_date_data
