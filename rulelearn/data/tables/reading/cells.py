"""A file's cells by column, before anything is decided about their kinds."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from rulelearn.arrays import Ints
from rulelearn.data.tables.delimited import Row
from rulelearn.data.tables.reading.spelling import spelt_as_in
from rulelearn.data.tables.schema import Kind
from rulelearn.errors import InputError, LimitError, warn

MAX_CELLS = 200_000_000
_BATCH_CELLS = 500_000
_TOTAL_WORDS = {"total", "totals", "total:", "grand total", "sum"}


@dataclass(frozen=True)
class Cells:
    """`place` says where a row is in the file, and `kinds` holds what the file itself declares."""

    source: str
    table: pa.Table
    place: Callable[[int], str]
    separator: str = ","
    kinds: Mapping[str, Kind] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for name, count in Counter(self.names).most_common(1):
            if count > 1:
                raise InputError(f"{self.source} has {count} columns named {name!r}. Rename or remove one.")

    @property
    def names(self) -> list[str]:
        return self.table.column_names

    def name_for(self, name: str) -> str:
        return spelt_as_in(name, self.names, f"{self.source} has no column")

    def text(self, name: str) -> pa.ChunkedArray:
        return pc.utf8_trim_whitespace(self.table[name].cast(pa.string()))

    def keeping(self, rows: Ints) -> "Cells":
        if len(rows) == self.table.num_rows:
            return self
        return replace(self, table=self.table.take(rows), place=lambda row: self.place(rows[row]))


def check_size(n_rows: int, n_columns: int, source: str) -> None:
    """For formats in which a small file can describe a vast table."""
    if n_rows * n_columns > MAX_CELLS:
        raise LimitError(
            f"{source} spans {n_rows:,} rows and {n_columns:,} columns, which is over {MAX_CELLS:,} cells. "
            "Use a part of it."
        )


def table_of_rows(rows: Iterable[Row], names: Sequence[str], source: str) -> pa.Table:
    """The rows as columns of text. Only empty cells at a row's end may be left over or left out."""
    schema = pa.schema([(name, pa.string()) for name in names])
    even, batches = _evened(rows, names, source), []
    while batch := list(islice(even, _BATCH_CELLS // len(names) + 1)):
        batches.append(pa.record_batch(list(map(list, zip(*batch, strict=True))), schema=schema))
    return pa.Table.from_batches(batches, schema)


def tidied(source: str, table: pa.Table, line_of: Callable[[int], int], separator: str = ",") -> Cells:
    """Cells without empty rows, unnamed empty columns, repeats of the header and a closing total.

    `line_of` counts only the rows that are not empty.
    """
    empty = _rows_equal_to(table, [""] * table.num_columns)
    table = table.take(np.delete(np.arange(table.num_rows), empty)) if len(empty) else table
    left_out = [*_rows_equal_to(table, table.column_names), *_total_row(source, table)]
    named = {
        position: name or f"unnamed {position + 1}"
        for position, name in enumerate(table.column_names)
        if name or pc.any(pc.not_equal(pc.utf8_trim_whitespace(table[position]), "")).as_py()
    }
    table = table.select(list(named)).rename_columns(list(named.values()))
    cells = Cells(source, table, lambda row: f"{source}, line {line_of(row)}", separator)
    return cells.keeping(np.delete(np.arange(table.num_rows), np.array(left_out, dtype=int)))


def _evened(rows: Iterable[Row], names: Sequence[str], source: str) -> Iterator[list[str]]:
    width = len(names)
    fewest = max(position + 1 for position, name in enumerate(names) if name)
    for position, (line, cells) in enumerate(rows):
        if len(cells) < fewest or any(cells[width:]):
            may_have_labels = position == 0 and len(cells) == width + 1
            raise InputError(
                f"{source}, line {line}: expected {fewest} cells, one for each column name, but found "
                f"{len(cells)}. Add or remove a separator, or put quotes around a value that holds one."
                + " If each row starts with a label, as R writes them, name that column too."
                * may_have_labels
                + " If the whole line is in quotes, remove them." * (len(cells) == 1)
            )
        yield cells if len(cells) == width else (cells + [""] * width)[:width]


def _rows_equal_to(table: pa.Table, wanted: Sequence[str]) -> Ints:
    rows = np.arange(table.num_rows)
    for column, text in zip(table.columns, wanted, strict=True):
        if len(rows):
            cells = column if len(rows) == len(column) else column.take(rows)
            rows = rows[pc.equal(pc.utf8_trim_whitespace(cells), text).to_numpy()]
    return rows


def _total_row(source: str, table: pa.Table) -> list[int]:
    last = table.num_rows - 1
    if last < 2 or (word := table[0][last].as_py()).strip().casefold() not in _TOTAL_WORDS:
        return []
    if pc.index(table[0], word).as_py() < last:
        return []
    warn(f"The last row of {source} starts with {word!r}, so it was left out as a row of totals.")
    return [last]
