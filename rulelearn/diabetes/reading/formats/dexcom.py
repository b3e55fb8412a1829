"""Dexcom Clarity's CSV. Translations keep the order of the columns."""

import re
from collections.abc import Iterator, Mapping, Sequence

from rulelearn.data.tables.delimited import Row
from rulelearn.diabetes.log import Event, Insulin
from rulelearn.diabetes.reading.columns import Cells, by_name, cell_at, find_layout, has_units
from rulelearn.diabetes.reading.entries import Entry, Export, Skipped
from rulelearn.diabetes.reading.words import insulin_named

_TITLES = {
    "when": "timestamp",
    "type": "event type",
    "subtype": "event subtype",
    "glucose": "glucose value",
    "insulin": "insulin value",
    "carbs": "carb value",
    "duration": "duration",
    "transmitter": "transmitter time",
}
_POSITIONS = dict(zip(_TITLES, (1, 2, 3, 7, 8, 9, 10, 12), strict=True))


def read(rows: Sequence[Row]) -> Export | None:
    if not (layout := find_layout(rows, _locate)):
        return None
    return Export("Dexcom Clarity", layout.entries(rows, _entries), layout.unit("glucose"))


def _locate(titles: list[str]) -> Mapping[str, int | None] | None:
    named = by_name(titles, _TITLES)
    if None not in (named["when"], named["type"], named["glucose"]):
        return named
    return _POSITIONS if has_units(titles, 7, 11) and "mm" in cell_at(titles, 1) else None


def _entries(line: int, cells: Cells) -> Iterator[Entry | Skipped]:
    when, event_type = cells["when"], cells["type"].casefold()
    from_sensor = event_type == "egv" or bool(cells["transmitter"] and event_type != "calibration")
    # Rows about the person, the devices and the alert settings have no time. Alerts hold a threshold.
    if event_type == "alert" or not (
        when or from_sensor or event_type in ("insulin", "carbs", "calibration")
    ):
        return
    if from_sensor or (cells["glucose"] and not cells["subtype"]):
        yield Entry(line, when, Event.GLUCOSE, cells["glucose"] or cells["subtype"], sensor=from_sensor)
    elif cells["insulin"] or event_type == "insulin":
        insulin = insulin_named(cells["subtype"]) or Insulin.UNKNOWN
        kind = Event.BASAL if insulin is Insulin.LONG else Event.BOLUS
        yield Entry(line, when, kind, cells["insulin"], insulin=insulin)
    elif cells["carbs"] or event_type == "carbs":
        yield Entry(line, when, Event.CARBS, cells["carbs"] or None)
    elif cells["duration"] or event_type in ("exercise", "activity"):
        yield Entry(line, when, Event.EXERCISE, _minutes(cells["duration"]))
    elif cells["glucose"] or not event_type:
        yield Skipped(line, "the kind of event is not known")
    else:
        yield Entry(line, when, Event.OTHER, None)


def _minutes(duration: str) -> str | None:
    match = re.fullmatch(r"(\d\d?):(\d\d)(:\d\d)?", duration)
    return str(int(match[1]) * 60 + int(match[2])) if match else duration or None
