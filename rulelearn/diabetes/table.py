"""A log as one row per reading."""

from typing import Any

import numpy as np
import pandas as pd

from rulelearn.diabetes import attributes
from rulelearn.diabetes.history import History
from rulelearn.diabetes.log import Log
from rulelearn.diabetes.units import MG_DL, Unit, unit_named
from rulelearn.errors import InputError

LONGEST_HORIZON = 12 * 60


def make_table(log: Log, extended: bool = False, unit: str = MG_DL.name, horizon: int = 0) -> pd.DataFrame:
    """The `glucose` of each reading but the first, indexed by time, beside what was known before it.

    The columns are the eleven attributes of the AIM-94 slides, and with `extended` a dozen more. With a
    `horizon` in minutes, they describe the moment that long before the reading, and a reading is left
    out if the sensor was not worn all that time.
    """
    if not (isinstance(horizon, int | np.integer) and 0 <= horizon <= LONGEST_HORIZON):
        raise InputError(f"The horizon must be whole minutes from 0 to {LONGEST_HORIZON}, not {horizon!r}.")
    if log.readings.empty:
        raise InputError("The log has no glucose readings. List the file that holds them as well.")
    history, shown = History(log, horizon), unit_named(unit)
    columns = {
        name: _as_shown(attribute.compute(history), attribute.unit, shown)
        for name, attribute in _chosen(log, extended).items()
    }
    columns["glucose"] = shown.convert(history.glucose.values)
    return pd.DataFrame(columns, index=pd.DatetimeIndex(history.readings["time"]))[history.usable]


def _chosen(log: Log, extended: bool) -> dict[str, attributes.Attribute]:
    if not extended:
        return attributes.SLIDE_ATTRIBUTES
    own = attributes.SENSOR_ATTRIBUTES if log.from_sensor else attributes.DIARY_ATTRIBUTES
    return attributes.SLIDE_ATTRIBUTES | attributes.EXTENDED_ATTRIBUTES | own


def _as_shown(values: Any, measure: str, unit: Unit) -> Any:
    if measure == attributes.GLUCOSE:
        return unit.convert(values) + 0.0  # never -0.0
    return np.round(values, 2) if measure else values
