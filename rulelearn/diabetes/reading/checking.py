"""From one file's entries to its events, with a problem for each entry that cannot be used."""

from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from rulelearn.diabetes.log import Event, Problem
from rulelearn.diabetes.reading.entries import Entry, Export, Skipped
from rulelearn.diabetes.reading.times import read_times, time_fault
from rulelearn.diabetes.reading.values import evident_unit, read_value
from rulelearn.diabetes.units import MG_DL, Unit, unit_in
from rulelearn.errors import InputError

_SENSOR_SPACING = pd.Timedelta(minutes=16)
_FEWEST_SENSOR_READINGS = 12
_UNIT_SAMPLE = 1000
_FEWEST_TO_DOUBT = 5


class Checked(NamedTuple):
    """`events` has `time` in UTC where `in_utc`, to be made local once all of a person's files are read."""

    events: pd.DataFrame
    problems: list[Problem]
    unit: Unit
    export: Export


def checked(export: Export, source: str, day_first: bool | None) -> Checked:
    found = list(export.entries)
    entries = [entry for entry in found if isinstance(entry, Entry)]
    unit = _unit(export, entries, source)
    events = pd.DataFrame(entries, columns=Entry._fields, dtype=object)
    events = _with_times(_with_values(events, unit), export, source, day_first)
    _blame_repeats(events)
    faulty = events["reason"] != ""
    skipped = {entry for entry in found if isinstance(entry, Skipped)}
    skipped |= set(map(Skipped, events["line"][faulty], events["reason"][faulty]))
    problems = [Problem(source, *entry) for entry in sorted(skipped)]
    return Checked(_with_sensor_marks(events[~faulty]), problems, export.shown_unit or unit, export)


def _unit(export: Export, entries: list[Entry], source: str) -> Unit:
    readings = [entry.value or "" for entry in entries if entry.kind is Event.GLUCOSE]
    evident = evident_unit(readings[:: len(readings) // _UNIT_SAMPLE + 1])
    if export.unit and evident and evident is not export.unit and len(readings) >= _FEWEST_TO_DOUBT:
        raise InputError(
            f"{source} should be in {export.unit.name}, but most of its readings can only be {evident.name}. "
            "Correct the unit in its header."
        )
    return export.unit or evident or unit_in(" ".join(readings[:1])) or MG_DL


def _with_values(events: pd.DataFrame, unit: Unit) -> pd.DataFrame:
    read = cache(lambda kind, text: read_value(kind, text, unit))
    values = pd.DataFrame(
        map(read, events["kind"], events["value"]), columns=["value", "reason"], dtype=object
    )
    return events.assign(value=values["value"].astype(float), reason=values["reason"])


def _with_times(events: pd.DataFrame, export: Export, source: str, day_first: bool | None) -> pd.DataFrame:
    times = read_times([*events["when"], *export.other_dates], source, day_first, export.day_first)
    time, zone = times["time"][: len(events)], times["zone"][: len(events)]
    reason = events["reason"].mask(time.isna(), events["when"][time.isna()].map(time_fault))
    return events.assign(
        time=time - pd.to_timedelta(zone.fillna(0), unit="min"),
        in_utc=zone.notna(),
        utc_offset=events["utc_offset"].astype(float).fillna(zone.replace(0, np.nan)).where(zone.notna()),
        reason=reason,
    )


def _blame_repeats(events: pd.DataFrame) -> None:
    same = ["time", "kind", "value", "meal", "period", "insulin", "sensor", "reason"]
    events.loc[events.duplicated(same) & (events["reason"] == ""), "reason"] = "repeats an earlier entry"


def _with_sensor_marks(events: pd.DataFrame) -> pd.DataFrame:
    """A format that does not say where its readings come from shows it by how closely they follow."""
    is_reading = events["kind"] == Event.GLUCOSE
    spacing = events["time"][is_reading].drop_duplicates().sort_values().diff()
    is_dense = len(spacing) >= _FEWEST_SENSOR_READINGS and spacing.quantile(0.75) <= _SENSOR_SPACING
    sensor = events["sensor"].astype(bool)
    return events.assign(sensor=is_reading if is_dense and not sensor.any() else sensor)
