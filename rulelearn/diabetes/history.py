"""What was known before each reading of a log."""

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from rulelearn.arrays import Floats
from rulelearn.diabetes.log import Event, Insulin, Log
from rulelearn.diabetes.timeline import DAY, HOUR, Timeline

# A sensor that is silent for more than this many minutes was not being worn.
LONGEST_SILENCE = 20


class History:
    """`now` is, for each reading, the minute before which events are known.

    That is the reading's own minute or, with a horizon, just after the moment that many minutes earlier.
    """

    def __init__(self, log: Log, horizon: int = 0) -> None:
        self.events, self.readings, self.horizon = log.events, log.readings, horizon
        self.glucose = Timeline.of(self.readings)
        self.now = self.glucose.minutes - max(horizon - 1, 0)
        self.previous = self.glucose.count_before(self.now) - 1
        self.nph = self._timeline(Event.BASAL, self.events["insulin"] == Insulin.NPH)
        self.basal = self._timeline(Event.BASAL)
        self.bolus = self._timeline(Event.BOLUS, self.events["insulin"] != Insulin.UNKNOWN)
        self.insulin = self._timeline(Event.BOLUS)
        self.carbs = self._timeline(Event.CARBS)
        self.exercise = self._timeline(Event.EXERCISE)

    def _timeline(self, kind: Event, chosen: Any = True) -> Timeline:
        """A dose or a meal of 0 is one that was not taken."""
        return Timeline.of(self.events[(self.events["kind"] == kind) & (self.events["value"] != 0) & chosen])

    @property
    def usable(self) -> Any:
        """Which readings have an earlier one to go by, and no gap in wear within the horizon."""
        stretch = np.cumsum(np.diff(self.glucose.minutes, prepend=0) > LONGEST_SILENCE)
        return (self.previous >= 0) & ((stretch[self.previous] == stretch) | (self.horizon == 0))

    @property
    def hour_of_day(self) -> Floats:
        return (self.glucose.minutes - self.horizon) % DAY / HOUR

    @property
    def weekday(self) -> Any:
        return pd.DatetimeIndex(
            self.readings["time"] - pd.Timedelta(minutes=self.horizon)
        ).day_of_week.to_numpy()

    def of_reading(self, column: str) -> Any:
        return self.readings[column].array

    def of_last_reading(self, column: str) -> Any:
        return self.of_reading(column).take(self.previous)

    def change(self, span: int) -> Floats:
        """The last reading less the one `span` minutes before it, if the sensor was worn then."""
        then = self.now - span + 2  # readings do not fall on exact minutes
        was_worn = self.glucose.any_within(then, LONGEST_SILENCE)
        return np.where(was_worn, self.glucose.last(self.now) - self.glucose.last(then), np.nan)

    def at_this_hour(self, days: int) -> Floats:
        return self.glucose.at_this_hour(self.glucose.minutes, days)

    @cached_property
    def usual(self) -> Floats:
        """Glucose at this hour on earlier days: two months of them, with more weight on the last week."""
        return (self.at_this_hour(7) + 2 * self.at_this_hour(60)) / 3

    @property
    def expected(self) -> Floats:
        """The usual level, plus part of the latest departures from it. The last one fades with the hours."""
        usual = np.where(np.isnan(self.usual), self.glucose.mean_of_last(self.now, 20), self.usual)
        departures = Timeline(self.glucose.minutes, self.glucose.values - usual).where(~np.isnan(usual))
        fading = departures.last(self.now) * np.exp(-departures.hours_since(self.now) / 6)
        return usual + np.nan_to_num(0.3 * departures.mean_of_last(self.now, 4) + 0.3 * fading)
