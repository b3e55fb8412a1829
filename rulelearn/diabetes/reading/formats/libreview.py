"""LibreView's CSV. Each kind of value has a column of its own, and translations keep their order."""

from collections.abc import Iterator, Mapping, Sequence

from rulelearn.data.tables.delimited import Row
from rulelearn.diabetes.log import Event, Insulin
from rulelearn.diabetes.reading.columns import Cells, by_name, cell_at, find_layout, has_units
from rulelearn.diabetes.reading.entries import Entry, Export, Skipped

_TITLES = {
    "when": "(device|meter) timestamp|time$",
    "type": "record type",
    "historic": "historic glucose",
    "scan": "scan glucose",
    "some rapid": "non numeric rapid",
    "rapid": "rapid acting insulin",
    "some food": "non numeric food",
    "carbs": "carbohydrates grams",
    "servings": "carbohydrates servings",
    "some long": "non numeric long",
    "long": "long acting insulin",
    "strip": "strip glucose",
    "meal insulin": "meal insulin",
    "correction": "correction insulin",
}
_POSITIONS = dict(zip(_TITLES, (*range(2, 13), 14, 16, 17), strict=True))
_READING_TYPES = {"historic": "0", "scan": "1", "strip": "2"}


def read(rows: Sequence[Row]) -> Export | None:
    if not (layout := find_layout(rows, _locate)):
        return None
    generated_on = (cell_at(rows[0].cells, 2),) if rows[0] is not layout.header else ()
    return Export(
        "LibreView", layout.entries(rows, _entries), layout.unit("historic"), other_dates=generated_on
    )


def _locate(titles: list[str]) -> Mapping[str, int | None] | None:
    named = by_name(titles, _TITLES)
    if None not in (named["when"], named["historic"]):
        return named
    return _POSITIONS if has_units(titles, 4, 5, 14, 15) else None


def _entries(line: int, cells: Cells) -> Iterator[Entry | Skipped]:
    when = cells["when"]
    for column, record_type in _READING_TYPES.items():
        if cells[column] or cells["type"] == record_type:
            yield Entry(line, when, Event.GLUCOSE, cells[column], sensor=column != "strip")
    # The calculator's meal and correction columns are parts of the rapid-acting dose.
    for dose in filter(
        None, [cells["rapid"]] if cells["rapid"] else [cells["meal insulin"], cells["correction"]]
    ):
        yield Entry(line, when, Event.BOLUS, dose, insulin=Insulin.RAPID)
    if cells["some rapid"] and not cells["rapid"]:
        yield Entry(line, when, Event.BOLUS, None, insulin=Insulin.RAPID)
    if cells["long"] or cells["some long"]:
        yield Entry(line, when, Event.BASAL, cells["long"] or None, insulin=Insulin.LONG)
    if cells["carbs"] or cells["servings"] or cells["some food"]:
        yield Entry(line, when, Event.CARBS, cells["carbs"] or None)
    if not any(cell for column, cell in cells.items() if column != "when"):
        yield Skipped(line, "the row has no record type and no value")
