"""The plain facts of a log: its length, its average and its time in range."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from rulelearn.diabetes.history import LONGEST_SILENCE
from rulelearn.diabetes.log import Log
from rulelearn.diabetes.timeline import DAY, HOUR, count_days, minutes_of
from rulelearn.diabetes.units import Unit
from rulelearn.pages.wording import percent

_FEWEST_DAYS_FOR_A_PEAK = 5
_LEAST_PEAK = 1.25


class Band(NamedTuple):
    name: str
    limits: str
    share: float


@dataclass(frozen=True, eq=False)
class Overview:
    """`glucose` is in the person's unit, by time. A sensor's shares are of time, a diary's of readings."""

    glucose: pd.Series
    days: int
    mean: float
    bands: tuple[Band, Band, Band]
    shares_of: str
    peaks: tuple[str, ...]


def overview(log: Log, unit: Unit) -> Overview:
    readings = log.readings.set_index("time")["value"]
    glucose, weights = unit.convert(readings), _weights(log)
    low, high = unit.number(unit.low), unit.number(unit.high)
    bands = (
        Band("low", f"under {low}", np.average(glucose < unit.low, weights=weights)),
        Band(
            "in range", f"{low} to {high}", np.average(glucose.between(unit.low, unit.high), weights=weights)
        ),
        Band("high", f"over {high}", np.average(glucose > unit.high, weights=weights)),
    )
    mean = np.average(readings, weights=weights) / unit.size
    peaks = (*_peak("Highs", glucose > unit.high), *_peak("Lows", glucose < unit.low))
    return Overview(
        glucose, count_days(glucose.index), mean, bands, "the time" if log.from_sensor else "readings", peaks
    )


def _peak(events: str, happened: pd.Series) -> Iterator[str]:
    """The three hours of the day that hold the largest share of the events, if they recur then."""
    minutes = minutes_of(happened.index)
    cases = pd.DataFrame({"span": minutes % DAY // (3 * HOUR) * 3, "day": minutes // DAY, "yes": happened})
    days = cases[cases["yes"]].groupby("span")["day"].nunique()
    shares = cases.groupby("span")["yes"].mean()[days.index[days >= _FEWEST_DAYS_FOR_A_PEAK]]
    if len(shares) and shares.max() > _LEAST_PEAK * happened.mean():
        start = shares.index[shares.argmax()]
        hours = f"from {start:02}:00 to {start + 3:02}:00"
        yield f"{events} were most common {hours}: {percent(shares.max())} of the readings then."


def _weights(log: Log) -> np.ndarray | None:
    """The minutes that each of a sensor's readings stands for, so that scans at a low do not count extra."""
    spacing = np.diff(minutes_of(log.readings["time"]))
    if not (log.from_sensor and spacing.any()):
        return None
    usual = min(np.median(spacing[spacing > 0]), LONGEST_SILENCE)
    return np.append(np.where(spacing > LONGEST_SILENCE, usual, spacing), usual)
