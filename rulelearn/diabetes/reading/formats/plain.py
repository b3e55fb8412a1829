"""A diary kept by hand: a time, and a column for each kind of value."""

import re
from collections.abc import Iterator, Mapping, Sequence

from rulelearn.data.tables.delimited import Row
from rulelearn.diabetes.log import Event, Insulin
from rulelearn.diabetes.reading.columns import Cells, Layout, by_name, cell_at, find_layout, title_words
from rulelearn.diabetes.reading.entries import Entry, Export, Skipped
from rulelearn.diabetes.reading.words import insulin_named, occasion

_UNIT = r"( in)?( (mg ?dl|mmol( ?l)?|u|iu|units|g|grams|min|mins|minutes))?$"
_TITLES = {
    "date": "date$|day$",
    "time": "(date ?|date and )?time( ?stamp)?$|when$",
    "glucose": f"((blood |sensor )?(glucose|sugar)( level| value)?|bg|reading){_UNIT}",
    "meal": "meal$",
    "period": "period$",
    "bolus": f"bolus( insulin)?{_UNIT}",
    "insulin": f"insulin{_UNIT}",
    "basal": f"basal( insulin)?{_UNIT}",
    "basal type": "basal ?type$",
    "carbs": f"carb(ohydrate)?s?{_UNIT}",
    "exercise": f"(exercise|activity){_UNIT}",
    "note": "(note|comment)s?$",
}
_YES, _NO = {"yes", "y", "x", "true"}, {"no", "n", "false"}


def read(rows: Sequence[Row]) -> Export | None:
    if not (layout := find_layout(rows, _locate)):
        return None
    entries = layout.entries(list(_dated(rows, layout)), _entries)
    export = Export("plain CSV", entries, layout.unit("glucose"))
    if not (unread := dict(_unread(layout))):
        return export
    columns = f"column {', '.join(map(str, unread))}"
    advice = f"Use one column for each of: {', '.join(_TITLES)}."
    warning = f"{columns} was not read: {'; '.join(unread.values())}. {advice}"
    return export._replace(notes=(f"Not read: {columns} of the diary.",), warning=warning)


def _locate(titles: list[str]) -> Mapping[str, int | None] | None:
    named = by_name(titles, _TITLES)
    has_time = {named["date"], named["time"]} != {None}
    has_values = any(named[kind] is not None for kind in ("glucose", "bolus", "basal", "carbs", "exercise"))
    return named if has_time and has_values else None


def _dated(rows: Sequence[Row], layout: Layout) -> Iterator[Row]:
    """People write the date once a day, so an empty date is the one above."""
    at, date = layout.positions["date"], ""
    for line, cells in rows:
        if at is not None and layout.positions["time"] is not None and line > layout.header.line:
            date = cell_at(cells, at) or date
            cells = [*cells[:at], date, *cells[at + 1 :]] if at < len(cells) else cells
        yield Row(line, cells)


def _unread(layout: Layout) -> Iterator[tuple[int, str]]:
    """The number of each column that is not read, and what is wrong with its title."""
    for at, title in enumerate(layout.header.cells):
        if title and at not in layout.positions.values():
            field = next((name for name in _TITLES if re.match(_TITLES[name], title_words(title))), None)
            fault = f"is a second {field} column" if field else "is not a known title"
            yield at + 1, f"{title[:40]!r} {fault}"


def _entries(line: int, cells: Cells) -> Iterator[Entry | Skipped]:
    when = f"{cells['date']} {cells['time']}".strip()
    meal, period = occasion(f"{cells['period']} {cells['meal']}")
    if cells["glucose"]:
        yield Entry(line, when, Event.GLUCOSE, cells["glucose"], meal, period)
    for column, insulin in (("bolus", Insulin.RAPID), ("insulin", Insulin.UNKNOWN)):
        if cells[column]:
            yield Entry(line, when, Event.BOLUS, cells[column], meal, insulin=insulin)
    if cells["basal"]:
        insulin = insulin_named(cells["basal type"]) or Insulin.LONG
        yield Entry(line, when, Event.BASAL, cells["basal"], insulin=insulin)
    for kind in (Event.CARBS, Event.EXERCISE):
        if cells[kind] and cells[kind].casefold() not in _NO:
            yield Entry(line, when, kind, None if cells[kind].casefold() in _YES else cells[kind], meal)
