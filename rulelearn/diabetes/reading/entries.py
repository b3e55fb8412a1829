"""What a format's reader hands over: entries whose times and values are still text."""

from collections.abc import Iterable
from typing import NamedTuple

from rulelearn.diabetes.log import UNSPECIFIED, Event, Insulin
from rulelearn.diabetes.units import Unit


class Entry(NamedTuple):
    """One event. `value` is None where none was logged. `utc_offset` is in minutes."""

    line: int
    when: str
    kind: Event
    value: str | None
    meal: str = UNSPECIFIED
    period: str = UNSPECIFIED
    insulin: Insulin | None = None
    sensor: bool = False
    utc_offset: float | None = None


class Skipped(NamedTuple):
    line: int
    reason: str


class Export(NamedTuple):
    """One file's content.

    `unit` is that of its glucose values, if stated, and `shown_unit` the person's own where that differs.
    `day_first` is the order that the format prescribes. `other_dates` are spelt as the entries' dates
    are, and may settle their order. Unlike `notes`, the `warning` stays out of the results, so it may quote
    text that holds a name.
    """

    format: str
    entries: Iterable[Entry | Skipped]
    unit: Unit | None
    shown_unit: Unit | None = None
    day_first: bool | None = None
    other_dates: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    warning: str = ""


def quoted(cell: str) -> str:
    """The cell for a message, after a space; or nothing if it has the letters to be a name or a serial."""
    return f" {cell!r}" if 0 < len(cell) <= 30 and sum(map(str.isalpha, cell)) <= 2 else ""
