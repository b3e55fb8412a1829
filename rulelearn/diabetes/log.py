"""One person's log, whatever it was read from."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from rulelearn.diabetes.units import MG_DL, Unit

UNSPECIFIED = "UNSPECIFIED"
MEALS = pd.CategoricalDtype([UNSPECIFIED, "BREAKFAST", "LUNCH", "SUPPER", "SNACK"], ordered=True)
PERIODS = pd.CategoricalDtype([UNSPECIFIED, "PRE", "POST"], ordered=True)


class Event(StrEnum):
    """The kinds of event, each with the unit of its value."""

    GLUCOSE = "glucose"  # mg/dL
    BOLUS = "bolus"  # units
    BASAL = "basal"  # units, injected
    BASAL_RATE = "basal_rate"  # units an hour, from a pump
    CARBS = "carbs"  # grams, if known
    EXERCISE = "exercise"  # minutes, if known
    SYMPTOMS = "symptoms"  # of a low; no value
    OTHER = "other"  # no value


class Insulin(StrEnum):
    REGULAR = "regular"
    RAPID = "rapid"
    NPH = "NPH"
    ULTRALENTE = "UltraLente"
    LONG = "long-acting"
    UNKNOWN = "unknown"


class Problem(NamedTuple):
    """Something in a file that was left out. In JSON, `line` is where its record starts."""

    file: str
    line: int
    reason: str

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.reason}"


@dataclass(frozen=True, eq=False)
class Log:
    """`events` is in order of local `time`, with `kind`, `value`, `meal`, `period`, `insulin` and `sensor`.

    Glucose is in mg/dL there; `unit` is the person's own. `notes` say what the files left open.
    """

    events: pd.DataFrame = field(repr=False)
    unit: Unit = MG_DL
    problems: tuple[Problem, ...] = field(default=(), repr=False)
    formats: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @cached_property
    def from_sensor(self) -> bool:
        """Whether most readings come from a continuous sensor."""
        return bool(self._glucose["sensor"].mean() > 0.5)

    @cached_property
    def readings(self) -> pd.DataFrame:
        """The glucose events to analyse. Finger sticks among a sensor's readings would fake sudden jumps."""
        return self._glucose[self._glucose["sensor"]] if self.from_sensor else self._glucose

    @cached_property
    def _glucose(self) -> pd.DataFrame:
        return self.events[self.events["kind"] == Event.GLUCOSE]
