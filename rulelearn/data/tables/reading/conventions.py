"""How one file writes its values."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

import pyarrow as pa
import pyarrow.compute as pc

from rulelearn.data.tables.reading.cells import Cells
from rulelearn.data.tables.reading.numbers import evident_decimal
from rulelearn.errors import InputError

MISSING_MARKS = ("", "?", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null")
_SAMPLE_CELLS = 20_000


@dataclass(frozen=True)
class Conventions:
    """The decimal mark is `given` by the user, `evident` from the file, or else `usual` for its separator."""

    missing: tuple[str, ...]
    keep_case: bool
    given_decimal: str | None
    evident_decimal: str | None
    usual_decimal: str

    @property
    def decimal(self) -> str:
        return self.given_decimal or self.evident_decimal or self.usual_decimal

    def knowing(self, categories: Collection[str]) -> "Conventions":
        """The conventions for a column in which, say, NA is known to be a category."""
        return replace(self, missing=("", *(mark for mark in self.missing if mark not in categories)))


def conventions_of(cells: Cells, missing: Iterable[str], decimal: str | None, keep_case: bool) -> Conventions:
    if decimal not in (None, ".", ","):
        raise InputError(f"The decimal mark must be '.' or ',', not {decimal!r}.")
    # Commas between the cells are evidence enough of a decimal point, unless the numbers say otherwise.
    evident = evident_decimal(_sample(cells)) or ("." if cells.separator == "," else None)
    usual = "," if cells.separator == ";" else "."
    return Conventions((*MISSING_MARKS, *map(str, missing)), keep_case, decimal, evident, usual)


def _sample(cells: Cells) -> pa.Array:
    top = cells.table.slice(0, max(_SAMPLE_CELLS // max(len(cells.names), 1), 10))
    texts = [column.combine_chunks() for column in top.columns if pa.types.is_string(column.type)]
    return pc.utf8_trim_whitespace(pa.chunked_array(texts, pa.string()).combine_chunks().drop_null())
