"""mySugr's CSV: one diary entry a row. Translations keep the order of the columns."""

from collections.abc import Iterator, Mapping, Sequence

from rulelearn.data.tables.delimited import Row
from rulelearn.diabetes.log import Event, Insulin
from rulelearn.diabetes.reading.columns import Cells, by_name, cell_at, find_layout, has_units
from rulelearn.diabetes.reading.entries import Entry, Export
from rulelearn.diabetes.reading.values import number_in, total
from rulelearn.diabetes.reading.words import occasion

_TITLES = {
    "date": "date$",
    "time": "time$",
    "tags": "tags",
    "glucose": "blood (glucose|sugar) measurement",
    "pen": "insulin injection units pen",
    "basal": "basal injection units",
    "pump": "insulin injection units pump",
    "meal": "insulin meal",
    "correction": "insulin correction",
    "carbs": "meal carbohydrates",
    "activity": "activity duration",
}
_POSITIONS = dict(zip(_TITLES, (*range(9), 11, 13), strict=True))


def read(rows: Sequence[Row]) -> Export | None:
    if not (layout := find_layout(rows, _locate)):
        return None
    # The title ends "(Grams, Factor 1)", or names an exchange unit and its size in grams.
    grams = number_in(layout.title("carbs").rstrip(")").rpartition(" ")[2])
    entries = layout.entries(rows, lambda line, cells: _entries(line, cells, grams if grams > 1 else 1))
    return Export("mySugr", entries, layout.unit("glucose"))


def _locate(titles: list[str]) -> Mapping[str, int | None] | None:
    named = by_name(titles, _TITLES)
    if None not in (named["date"], named["time"], named["glucose"]):
        return named
    return _POSITIONS if has_units(titles, 3) and "a1c" in cell_at(titles, 21).replace(" ", "") else None


def _entries(line: int, cells: Cells, grams: float) -> Iterator[Entry]:
    when = f"{cells['date']} {cells['time']}"
    meal, period = occasion(cells["tags"])
    if cells["glucose"]:
        yield Entry(line, when, Event.GLUCOSE, cells["glucose"], meal, period)
    # Pen and pump say how the insulin was taken, meal and correction why: they are the same units.
    if bolus := total(cells["meal"], cells["correction"]) or total(cells["pen"], cells["pump"]):
        yield Entry(line, when, Event.BOLUS, bolus, meal, insulin=Insulin.RAPID)
    if cells["basal"]:
        yield Entry(line, when, Event.BASAL, cells["basal"], insulin=Insulin.LONG)
    if cells["carbs"]:
        yield Entry(line, when, Event.CARBS, total(cells["carbs"], scale=grams), meal)
    if cells["activity"]:
        yield Entry(line, when, Event.EXERCISE, cells["activity"])
