"""Looking back from many moments at once. Nothing here sees an event at or after the moment asked about."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from rulelearn.arrays import Bools, Floats, Ints

HOUR = 60
DAY = 24 * HOUR
_AROUND = 90  # minutes either side of an hour
# Values are added as whole thousandths, so that a sum does not depend on what came long before it.
_THOUSANDTHS = 1000


def minutes_of(times: Any) -> Ints:
    """Whole minutes since 1970. Events of one minute are simultaneous, whatever their seconds."""
    return np.asarray(times).astype("datetime64[m]").astype(np.int64)


def count_days(times: Any) -> int:
    return len(np.unique(minutes_of(times) // DAY))


@dataclass(frozen=True)
class Timeline:
    """Values at rising minutes. Every answer is NaN where there is nothing to look back on."""

    minutes: Ints
    values: Floats

    @classmethod
    def of(cls, events: pd.DataFrame) -> "Timeline":
        return cls(minutes_of(events["time"]), events["value"].to_numpy(dtype=float))

    def __len__(self) -> int:
        return len(self.minutes)

    def where(self, chosen: Any) -> "Timeline":
        return Timeline(self.minutes[chosen], self.values[chosen])

    def count_before(self, moments: Ints) -> Ints:
        return np.searchsorted(self.minutes, moments)

    def last(self, moments: Ints, back: int = 1) -> Floats:
        """The latest value before each moment, or with `back=2` the one before that."""
        return np.append(np.full(back, np.nan), self.values)[self.count_before(moments)]

    def hours_since(self, moments: Ints) -> Floats:
        return (moments - np.append(np.nan, self.minutes)[self.count_before(moments)]) / HOUR

    def total(self, moments: Ints, span: int) -> Floats:
        """The sum of the known values in the `span` minutes before each moment, or 0."""
        return self._sum(self.count_before(moments - span), self.count_before(moments))

    def any_within(self, moments: Ints, span: int) -> Bools:
        return self.count_before(moments) > self.count_before(moments - span)

    def mean(self, moments: Ints, span: int) -> Floats:
        return self._mean(self.count_before(moments - span), self.count_before(moments))

    def mean_of_last(self, moments: Ints, count: int) -> Floats:
        stop = self.count_before(moments)
        return self._mean(np.maximum(stop - count, 0), stop)

    def extreme(self, moments: Ints, span: int, pick: np.ufunc) -> Floats:
        """The least (np.minimum) or the greatest (np.maximum) value in the span before each moment."""
        start, stop = self.count_before(moments - span), self.count_before(moments)
        picked = pick.reduceat(np.append(self.values, np.nan), np.column_stack([start, stop]).ravel())[::2]
        return np.where(stop > start, picked, np.nan)

    def at_this_hour(self, moments: Ints, days: int) -> Floats:
        """The mean around each moment's nearest hour, over the last `days` earlier days with a value then."""
        nearest = (moments + HOUR // 2) // HOUR * HOUR
        means = np.full(len(moments), np.nan)
        for hour in np.unique(nearest % DAY):
            asked = nearest % DAY == hour
            means[asked] = self._daily(hour - _AROUND, 2 * _AROUND).mean_of_last(
                nearest[asked] - _AROUND, days
            )
        return means

    def _daily(self, opens: int, span: int) -> "Timeline":
        """Each day's mean over a window that opens at that minute of the day, timed at its opening."""
        days = np.unique((self.minutes - opens) // DAY) * DAY + opens
        daily = Timeline(days, self.mean(days + span + 1, span + 1))
        return daily.where(~np.isnan(daily.values))

    def _mean(self, start: Ints, stop: Ints) -> Floats:
        return self._sum(start, stop) / np.where(stop > start, stop - start, np.nan)

    def _sum(self, start: Ints, stop: Ints) -> Floats:
        sums = np.append(0, np.cumsum(np.round(np.nan_to_num(self.values) * _THOUSANDTHS)))
        return (sums[stop] - sums[start]) / _THOUSANDTHS
