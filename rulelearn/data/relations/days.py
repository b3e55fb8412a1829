"""Dates as numbers, which rules can compare."""

from calendar import monthrange

import pandas as pd

from rulelearn.data.tables.thresholds import shortest_threshold


def day_number(moment: pd.Timestamp) -> int | float:
    """31 January 2024 as 20240131, and its noon as 20240131.5: readable, and in the order of time."""
    day = moment.year * 10_000 + moment.month * 100 + moment.day
    fraction = (moment - moment.normalize()) / pd.Timedelta(days=1)
    return day + round(fraction, 6) if fraction else day


def readable_threshold(below: float, above: float) -> int | float:
    """The shortest threshold. Between two dates it is a date too: 20240901 for 20240900."""
    threshold = shortest_threshold(below, above)
    if _is_day(threshold) or not (_is_day(below) and _is_day(above)):
        return threshold
    year = int(threshold) // 10_000
    firsts = (each * 10_000 + month * 100 + 1 for each in (year, year + 1) for month in range(1, 13))
    return next(first for first in firsts if first >= threshold)


def _is_day(number: float) -> bool:
    if not 1900_00_00 < number < 2100_00_00:
        return False
    year, month, day = int(number) // 10_000, int(number) // 100 % 100, int(number) % 100
    return 1 <= month <= 12 and 1 <= day <= monthrange(year, month)[1]
