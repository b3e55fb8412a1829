"""Dates and clock times as people and devices write them."""

import re
from collections.abc import Iterable
from datetime import date, timedelta

import numpy as np
import pandas as pd

from rulelearn.diabetes.reading.days import read_days
from rulelearn.diabetes.reading.entries import quoted

_LONGEST = 60
_CLOCK_START = r"(?<![\d:])\d{1,2}(?::\d|\s*[ap]\.?m\b)|(?<=\s)\d{1,2}[.h]\d\d(?:\.\d\d)?(?:\s*[ap]\.?m\.?)?$"
_DATE_AND_CLOCK = re.compile(rf"(.*?)(?:(?<=\d)T|[\s,]*(?:at )?)((?:{_CLOCK_START}).*)", re.IGNORECASE)
_CLOCK = re.compile(
    r"(\d\d?)(?:[:.h](\d\d|0)(?:[:.](\d\d)(?:[.,]\d+)?)?)?\s*(?:([ap])\.?\s?m\.?)?"
    r"\s*(z|utc|gmt)?(?:([-+])(\d\d):?(\d\d)?)?",
    re.IGNORECASE,
)
_SERIAL = re.compile(
    r"(?:(?P<days>[2-7]\d{4})|(?P<date>.+)(?= 0[.,]\d{3}))(?:(?: 0)?[.,](?P<fraction>\d+)| (?P<clock>.+))"
)
_SERIAL_DAY_ZERO = date(1899, 12, 30)


def read_times(texts: Iterable[str], source: str, day_first: bool | None, usual: bool | None) -> pd.DataFrame:
    """Each text's `time` as written (NaT if impossible), and its `zone` in minutes if it names one."""
    parts = [_split(text) for text in texts]
    dates, clocks = (pd.factorize(np.array([part[n] for part in parts], dtype=object)) for n in (0, 1))
    days = np.array(read_days(list(dates[1]), source, day_first, usual), dtype="datetime64[s]")[dates[0]]
    seconds, zone = np.array([_clock(text) for text in clocks[1]]).reshape(-1, 2)[clocks[0]].T
    return pd.DataFrame({"time": days + seconds.astype("timedelta64[s]"), "zone": zone})


def time_fault(text: str) -> str:
    """Why the text gave no time."""
    if not (text := text.strip()):
        return "the date and time are missing"
    if re.search(r"\d", text) and not _split(text)[1]:
        return f"the date{quoted(text)} has no time of day, or none in a form like 08:00"
    return f"the date and time{quoted(text)} are impossible, or not in a form like 2026-01-31 08:00"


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
