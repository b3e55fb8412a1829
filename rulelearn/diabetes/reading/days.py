"""The days that a file's dates stand for. Together, they settle which number is which."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from functools import cache
from itertools import pairwise
from typing import Any

from rulelearn.errors import InputError, warn

_YEARS = range(1900, 2200)
_NUMERIC_DATE = re.compile(r"(?:[^\W\d]+\.?,? )?(\d{1,4})[-/. ] ?(\d\d?)[-/. ] ?(\d{1,4})\.?")
_COMPACT_DATE = re.compile(r"(\d{4})(\d\d)(\d\d)")
_LANGUAGES = ["en", "de", "fr", "es", "it", "nl", "pt", "da", "sv", "nb", "fi", "pl", "cs"]
_MOST_UNREADABLE_DATES = 200  # each is tried in every language, which is slow
_SHORT_DATE = re.compile(r"\b(\d\d)[-/.](\d\d?)[-/.](\d\d?)\b")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def read_days(
    texts: Sequence[str], source: str, day_first: bool | None, usual: bool | None
) -> list[date | None]:
    """The day of each of a file's distinct dates, which come in the file's order; None if impossible.

    Without `day_first`, the dates must settle their own order, or else the format's `usual` order holds.
    """
    if _has_short_year_first(texts):
        texts = [_SHORT_DATE.sub(lambda at: f"{_year(int(at[1]))}/{at[2]}/{at[3]}", text) for text in texts]
    if day_first is None:
        day_first = _settled_order(texts, source, usual)
    return _unswapped(texts, list(_days(texts, day_first)), source)


def _has_short_year_first(texts: Iterable[str]) -> bool:
    """Whether mostly the last number alone moves on, as in 26/03/01, 26/03/02. No log moves by years."""
    dates = (match.groups() for text in texts if (match := _SHORT_DATE.search(text)))
    steps = [earlier[:2] == later[:2] for earlier, later in pairwise(dates) if earlier != later]
    return sum(steps) > len(steps) / 2


def _unswapped(texts: Sequence[str], days: list[date | None], source: str) -> list[date | None]:
    """A spreadsheet set to the other order converts days 1 to 12 wrongly, and leaves the rest as text."""
    converted = {at: day for at, day in enumerate(days) if day and _ISO_DATE.fullmatch(texts[at])}
    if len(converted) == sum(map(bool, days)) or any(day.day > 12 for day in converted.values()):
        return days
    swapped = {at: date(day.year, day.day, day.month) for at, day in converted.items()}
    mended = [swapped.get(at, day) for at, day in enumerate(days)]
    if _distance_covered(mended) >= _distance_covered(days) / 2:
        return days
    at = next(at for at in swapped if swapped[at] != days[at])
    warn(
        f"In {source}, a spreadsheet seems to have swapped day and month where the day is 12 or less. "
        f"They were swapped back, so {days[at]} was read as {mended[at]}."
    )
    return mended


def _distance_covered(days: Iterable[date | None]) -> int:
    return sum(abs(later - earlier).days for earlier, later in pairwise(filter(None, days)))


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
        return date(_year(year), month, day)
    except ValueError:
        return None


def _year(written: int) -> int:
    return written if written > 99 else written + (1900 if written >= 69 else 2000)


@cache
def _month_name_reader() -> Callable[[str], Any]:
    from dateparser.date import DateDataParser

    settings = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"]}
    return DateDataParser(languages=_LANGUAGES, settings=settings).get_date_data
