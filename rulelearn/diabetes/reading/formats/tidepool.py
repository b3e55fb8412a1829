"""Tidepool's JSON. Times are in UTC with an offset, and glucose is stored in mmol/L for everyone."""

from collections.abc import Iterator, Sequence
from typing import Any

from rulelearn.diabetes.log import Event, Insulin
from rulelearn.diabetes.reading.entries import Entry, Export, Skipped
from rulelearn.diabetes.reading.records import Record
from rulelearn.diabetes.reading.values import number_in, total
from rulelearn.diabetes.units import MG_DL, MMOL_L, Unit

_READINGS = ("cbg", "smbg")
_OWN_TYPES = (*_READINGS, "bolus", "basal", "wizard", "food", "insulin")


def read(records: Sequence[Record]) -> Export | None:
    if not any(record.word("type") in _OWN_TYPES and record.text("time", "deviceTime") for record in records):
        return None
    entries = (entry for record in records for entry in _entries(record))
    return Export("Tidepool", entries, MMOL_L, shown_unit=_shown_unit(records))


def _shown_unit(records: Sequence[Record]) -> Unit:
    """A device that shows mmol/L gives one decimal. Whole mg/dL, once converted, have many."""
    values = [number_in(record.text("value")) for record in records if record.word("type") in _READINGS]
    in_mmol = sum(value < 35 and abs(value - round(value, 1)) < 1e-4 for value in values)
    return MMOL_L if in_mmol > len(values) / 2 else MG_DL


def _entries(record: Record) -> Iterator[Entry | Skipped]:
    offset = record.utc_offset("timezoneOffset")
    when = record.text("deviceTime", "time") if offset is None else record.text("time", "deviceTime")
    blank = Entry(record.line, when, Event.OTHER, None, utc_offset=offset)
    match record.word("type"):
        case "cbg" | "smbg" as source:
            value = f"{record.text('value')} {record.text('units')}".strip()
            yield blank._replace(kind=Event.GLUCOSE, value=value, sensor=source == "cbg")
        case "bolus":
            value = total(record.text("normal"), record.text("extended"))
            yield blank._replace(kind=Event.BOLUS, value=value, insulin=Insulin.RAPID)
        case "insulin":
            yield _injection(blank, record)
        case "basal":
            yield blank._replace(kind=Event.BASAL_RATE, value=record.text("rate") or "0")
        case "wizard" if record.text("carbInput"):
            yield blank._replace(kind=Event.CARBS, value=record.text("carbInput"))
        case "food":
            yield blank._replace(kind=Event.CARBS, value=_nested(record, "nutrition", "carbohydrate", "net"))
        case "physicalactivity":
            yield blank._replace(kind=Event.EXERCISE, value=_minutes(record))
        case "":
            yield Skipped(record.line, "the record has no type")


def _injection(blank: Entry, record: Record) -> Entry:
    acting = _nested(record, "formulation", "simple", "actingType")
    is_basal = acting in ("long", "intermediate")
    insulin = Insulin.LONG if is_basal else Insulin.RAPID if acting else Insulin.UNKNOWN
    kind = Event.BASAL if is_basal else Event.BOLUS
    return blank._replace(kind=kind, value=_nested(record, "dose", "total"), insulin=insulin)


def _minutes(record: Record) -> str | None:
    scale = {"hours": 60, "minutes": 1, "seconds": 1 / 60}.get(_nested(record, "duration", "units") or "")
    return total(_nested(record, "duration", "value") or "", scale=scale) if scale else None


def _nested(record: Record, *path: str) -> str | None:
    found: Any = record.fields
    for name in path:
        found = found.get(name) if isinstance(found, dict) else None
    return None if found is None else str(found)
