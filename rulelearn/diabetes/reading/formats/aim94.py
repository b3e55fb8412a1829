"""The AIM-94 diaries: date, time, code and value, with no header."""

import re
from collections.abc import Sequence

from rulelearn.data.tables.delimited import Row
from rulelearn.diabetes.log import UNSPECIFIED, Event, Insulin
from rulelearn.diabetes.reading.entries import Entry, Export, Skipped, quoted
from rulelearn.diabetes.reading.values import number_in
from rulelearn.diabetes.units import MG_DL

_DOSES = {
    33: (Event.BOLUS, Insulin.REGULAR),
    34: (Event.BASAL, Insulin.NPH),
    35: (Event.BASAL, Insulin.ULTRALENTE),
}
_READINGS = {
    48: (UNSPECIFIED, UNSPECIFIED),
    57: (UNSPECIFIED, UNSPECIFIED),
    58: ("BREAKFAST", "PRE"),
    59: ("BREAKFAST", "POST"),
    60: ("LUNCH", "PRE"),
    61: ("LUNCH", "POST"),
    62: ("SUPPER", "PRE"),
    63: ("SUPPER", "POST"),
    64: ("SNACK", "PRE"),
}
_MARKS = {
    65: Event.SYMPTOMS,
    **dict.fromkeys((66, 67, 68), Event.CARBS),
    **dict.fromkeys((69, 70, 71), Event.EXERCISE),
    72: Event.OTHER,
}
# In these diaries a larger dose is a glucose reading that was given an insulin's code.
_LARGEST_DOSE = 60
_OPENING_ROWS = 30


def read(rows: Sequence[Row]) -> Export | None:
    opening = rows[:_OPENING_ROWS]
    records = [row for row in opening if _is_record(row.cells)]
    if not records or len(records) < (len(opening) - 2) / 2:
        return None
    # Lines without a date above the first record are a title or a header.
    body = (row for row in rows if row.line >= records[0].line or re.match(r"\d\d?\W\d", row.cells[0]))
    return Export("AIM-94", map(_entry, body), MG_DL, day_first=False)


def _is_record(cells: list[str]) -> bool:
    is_whole = len(cells) >= 4 and not any(cells[4:]) and ":" in cells[1]
    return is_whole and number_in(cells[2]) in _DOSES.keys() | _READINGS.keys() | _MARKS.keys()


def _entry(row: Row) -> Entry | Skipped:
    line, (day, clock, written_code, value, *more) = row.line, [*row.cells, "", "", ""]
    when, code = f"{day} {clock}", number_in(written_code)
    if not day or code == 0:
        return Skipped(line, "half of a record that is broken over two lines")
    if any(more):
        return Skipped(line, "the line has more than four fields")
    if code in _READINGS:
        return Entry(line, when, Event.GLUCOSE, value, *_READINGS[int(code)])
    if code in _MARKS:
        return Entry(line, when, _MARKS[int(code)], None)
    if code not in _DOSES:
        return Skipped(line, f"the code{quoted(written_code)} is not documented")
    if number_in(value) > _LARGEST_DOSE:
        return Skipped(line, f"the dose{quoted(value)} is not plausible")
    kind, insulin = _DOSES[int(code)]
    return Entry(line, when, kind, value, insulin=insulin)
