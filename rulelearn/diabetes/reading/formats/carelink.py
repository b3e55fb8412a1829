"""Medtronic CareLink's CSV: a preamble, then sections that each open with a line of dashes and a header."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, groupby

from rulelearn.data.tables.delimited import Row
from rulelearn.diabetes.log import Event, Insulin
from rulelearn.diabetes.reading.columns import Cells, by_name, find_layout, position_of
from rulelearn.diabetes.reading.entries import Entry, Export

_TITLES = {
    "date": "date$",
    "time": "time$",
    "meter": "bg reading",
    "sensor": "sensor glucose",
    "rate": "basal rate",
    "bolus": "bolus volume delivered",
    "carbs": "bwz carb input",
    "marker": "event marker",
}
# Automatic basal insulin is listed among the boluses, as a day's total at midnight or in small steps.
_AUTOMATIC_BASAL = {"CLOSED_LOOP_AUTO_INSULIN", "CLOSED_LOOP_AUTO_BASAL", "CLOSED_LOOP_MICRO_BOLUS"}
_MARKER = re.compile(r"(insulin|meal|exercise)\b:?\s*(.*)", re.IGNORECASE)


def read(rows: Sequence[Row]) -> Export | None:
    if not (first := find_layout(rows, _locate)):
        return None
    wanted = (row for row in rows if row.line >= first.header.line and _AUTOMATIC_BASAL.isdisjoint(row.cells))
    sections = [list(section) for is_rule, section in groupby(wanted, key=_is_rule) if not is_rule]
    entries = ((find_layout(section, _locate) or first).entries(section, _entries) for section in sections)
    return Export("CareLink", chain.from_iterable(entries), first.unit("sensor", "meter"))


def _is_rule(row: Row) -> bool:
    return row.cells[0].startswith("---")


def _locate(titles: list[str]) -> Mapping[str, int | None] | None:
    named = by_name(titles, _TITLES)
    if None not in (named["date"], named["time"]) and {named["sensor"], named["bolus"]} != {None}:
        return named if position_of(titles, "index$|isig|bwz") is not None else None
    # Versions differ in their columns, so a translated header is read by its neighbours and units.
    isig = position_of(titles, ".*isig")
    durations = [at for at, title in enumerate(titles) if title.endswith("mm ss")]
    if isig is None or len(durations) < 2:
        return None
    by_unit = by_name(titles, {"meter": ".*(mg dl|mmol l)$", "rate": ".* h$", "carbs": r".* gram\w*$"})
    return by_unit | {"date": 1, "time": 2, "sensor": isig - 1, "marker": isig + 1, "bolus": durations[1] - 1}


def _entries(line: int, cells: Cells) -> Iterator[Entry]:
    when = f"{cells['date']} {cells['time']}"
    for column in ("meter", "sensor"):
        if cells[column]:
            yield Entry(line, when, Event.GLUCOSE, cells[column], sensor=column == "sensor")
    if cells["bolus"]:
        yield Entry(line, when, Event.BOLUS, cells["bolus"], insulin=Insulin.RAPID)
    for column, kind in (("rate", Event.BASAL_RATE), ("carbs", Event.CARBS)):
        if cells[column]:
            yield Entry(line, when, kind, cells[column])
    if marker := _MARKER.match(cells["marker"]):
        yield _marked(line, when, marker[1].casefold(), marker[2])


def _marked(line: int, when: str, word: str, amount: str) -> Entry:
    if word == "insulin":
        return Entry(line, when, Event.BOLUS, amount, insulin=Insulin.UNKNOWN)
    if word == "meal":
        return Entry(line, when, Event.CARBS, amount or None)
    return Entry(line, when, Event.EXERCISE, None)
