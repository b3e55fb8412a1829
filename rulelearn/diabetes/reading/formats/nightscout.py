"""Nightscout's entries and treatments, as JSON. Times are in UTC."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from rulelearn.diabetes.log import Event, Insulin
from rulelearn.diabetes.reading.entries import Entry, Export, Skipped
from rulelearn.diabetes.reading.records import Record
from rulelearn.diabetes.reading.values import number_in
from rulelearn.diabetes.units import MG_DL

_OWN_FIELDS = {"sgv", "mbg", "eventType", "created_at", "dateString"}
_EARLIEST, _LATEST = 1e11, 7e12  # milliseconds since 1970


def read(records: Sequence[Record]) -> Export | None:
    if not any(record.fields.keys() & _OWN_FIELDS for record in records):
        return None
    # An uploader that sends UTC is given an offset of 0 wherever the person lives.
    aware = {_uploader(record) for record in records if record.utc_offset("utcOffset")}
    entries = (entry for record in records for entry in _entries(record, _uploader(record) in aware))
    return Export("Nightscout", entries, MG_DL)


def _uploader(record: Record) -> str:
    return record.text("device", "enteredBy")


def _entries(record: Record, knows_zone: bool) -> Iterator[Entry | Skipped]:
    if not record.fields.keys() & {*_OWN_FIELDS, "date"}:
        yield Skipped(record.line, "the record is neither an entry nor a treatment")
    if record.fields.get("isValid") is False:  # deleted
        return
    when, offset = _when(record), record.utc_offset("utcOffset") if knows_zone else None
    yield from _values(Entry(record.line, when, Event.OTHER, None, utc_offset=offset), record)


def _values(blank: Entry, record: Record) -> Iterator[Entry]:
    event_type = record.word("eventType")
    if record.text("sgv") or record.word("type") == "sgv":
        yield blank._replace(kind=Event.GLUCOSE, value=record.text("sgv"), sensor=True)
    elif record.text("mbg"):
        yield blank._replace(kind=Event.GLUCOSE, value=record.text("mbg"))
    elif record.text("glucose") and record.word("glucoseType") == "finger":
        yield blank._replace(kind=Event.GLUCOSE, value=f"{record.text('glucose')} {record.text('units')}")
    if record.text("insulin"):
        yield blank._replace(kind=Event.BOLUS, value=record.text("insulin"), insulin=Insulin.RAPID)
    if record.text("carbs"):
        yield blank._replace(kind=Event.CARBS, value=record.text("carbs"))
    if record.text("absolute") or (event_type == "tempbasal" and record.text("rate")):
        yield blank._replace(kind=Event.BASAL_RATE, value=record.text("absolute", "rate"))
    if event_type == "exercise":
        yield blank._replace(kind=Event.EXERCISE, value=record.text("duration") or None)


def _when(record: Record) -> str:
    written = record.text("created_at", "dateString", "sysTime")
    milliseconds = number_in(record.text("date"))
    # A time written with its offset says more than the count since 1970, and one without says less.
    if _EARLIEST < milliseconds < _LATEST and not re.search(r"[-+]\d\d:?\d\d$", written):
        return datetime.fromtimestamp(milliseconds // 1000, UTC).isoformat()
    return written
