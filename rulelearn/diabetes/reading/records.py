"""The records of a JSON export, each with the line on which it starts."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple
from unicodedata import normalize

from rulelearn.errors import InputError

_BETWEEN_RECORDS = re.compile(r"[\s,\[\]]*")


class Record(NamedTuple):
    line: int
    fields: dict[str, Any]

    def text(self, *names: str) -> str:
        """The first of those fields that is not null, as text."""
        return next((str(self.fields[name]) for name in names if self.fields.get(name) is not None), "")

    def word(self, name: str) -> str:
        """A field that holds a keyword, as lower-case letters."""
        return "".join(filter(str.isalpha, normalize("NFKC", self.text(name)).casefold()))

    def utc_offset(self, name: str) -> float | None:
        """That field, if it is a possible offset from UTC in minutes."""
        minutes = self.text(name)
        return float(minutes) if re.fullmatch(r"[-+]?\d{1,3}(\.0*)?", minutes) else None


def is_json(text: str) -> bool:
    return bool(
        re.search(r'(?m)^[\s\[]*\{\s*"[^"]*"\s*:', text[:500]) or re.fullmatch(r"\s*(\[\s*\]|\{\})\s*", text)
    )


def json_records(text: str, source: str) -> Iterator[Record]:
    """The objects of an array, of one object a line, or of arrays wrapped in one object."""
    decoder, line, counted, end = json.JSONDecoder(), 1, 0, 0
    while (start := _BETWEEN_RECORDS.match(text, end).end()) < len(text):  # type: ignore[union-attr]
        line, counted = line + text.count("\n", counted, start), start
        try:
            found, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            place = f"{source}, line {getattr(error, 'lineno', line)}"
            raise InputError(f"{place}: this is not valid JSON, or is cut short. Export it again.") from error
        yield from (Record(line, fields) for fields in _unwrapped(found))


def _unwrapped(found: Any) -> list[dict[str, Any]]:
    if not isinstance(found, dict):
        return [{}]
    if found.keys() & {"type", "eventType", "created_at", "sgv"}:
        return [found]
    arrays = (value for value in found.values() if isinstance(value, list))
    return [item for array in arrays for item in array if isinstance(item, dict)] or [found]
