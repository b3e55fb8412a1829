"""Recognising columns of dates."""

import re
import warnings
from functools import partial

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pandas.tseries.api import guess_datetime_format

from rulelearn.data.tables.reading.numbers import matching

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_WEEKDAY = r"(?i)^((mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_MONTH_NUMBER = r"(0[1-9]|1[0-2])"
_DAY = "|".join(
    [
        r"[12]\d{3}[-/.]\d\d?[-/.]\d\d?",
        r"\d\d?[-/.]\d\d?[-/.][12]\d{3}",
        r"\d\d?/\d\d?/\d\d|\d\d\.\d\d\.\d\d",
        # Only a possible day and month, since versions and part numbers look much the same.
        rf"(0?[1-9]|[12]\d|3[01])[-.]([1-9]|{_MONTH_NUMBER})[-.]\d\d",
        rf"\d\d?[-. ]*{_MONTH}[-, ]*\d\d(\d\d)?",
        rf"{_MONTH}( \d\d?,?)?[- ]\d{{4}}",
        rf"(19|20)\d\d[-/]{_MONTH_NUMBER}",
    ]
)
_DATE = rf"{_WEEKDAY}({_DAY})(,?[ T:]\d\d?:\d\d.{{0,24}})?$"
_UNGUESSED_FORMATS = ("ISO8601", "%d%b%Y", "%d%b%Y:%H:%M:%S", "%d-%b-%Y", "%b %Y", "%B %Y")
_DATE_NAME = re.compile(r"(?i:(^|[\W_])(date|datum|timestamp)($|[\W_]))|[a-z]Date$")
_SPREADSHEET_DAY_ZERO = "1899-12-30"


def are_dates(texts: pa.Array) -> bool:
    return bool(matching(texts[:1000], _DATE).mean() >= 0.75)


def parse_dates(texts: pa.Array) -> pd.DatetimeIndex | None:
    """The dates, in UTC if they carry an offset. None unless exactly one reading fits them all."""
    values = pc.replace_substring_regex(texts, _WEEKDAY, "").to_pylist()
    with warnings.catch_warnings(action="ignore"):
        orders = [False] if values[0][:4].isdecimal() else [False, True]
        guesses = {guess_datetime_format(values[0], dayfirst=first) for first in orders}
    read = partial(pd.to_datetime, errors="coerce", utc=True)
    formats = (form for form in {*guesses, *_UNGUESSED_FORMATS} if form)
    readings = [read(values, format=form) for form in formats if not read(values[:1], format=form).hasnans]
    whole = [dates for dates in readings if not dates.hasnans]
    return whole[0].tz_localize(None) if whole and all((dates == whole[0]).all() for dates in whole) else None


def numbered_dates(name: str, numbers: pd.Series) -> pd.Series:
    """A column named as a date, if it holds a spreadsheet's day numbers or the like of 20240131."""
    if not _DATE_NAME.search(name) or numbers.isna().all():
        return numbers
    if numbers.min() >= 10_000 and numbers.max() <= 80_000:
        return pd.to_datetime(numbers, unit="D", origin=_SPREADSHEET_DAY_ZERO)
    if numbers.min() >= 1900_01_01 and numbers.max() <= 2100_01_01:
        dates = pd.to_datetime(
            numbers.round().astype("Int64").astype("string"), format="%Y%m%d", errors="coerce"
        )
        return dates if dates.count() == numbers.count() else numbers
    return numbers
