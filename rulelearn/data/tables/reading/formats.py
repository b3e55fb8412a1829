"""One reader for each kind of table file, chosen by the file's content."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from rulelearn.data.tables.delimited import (
    SAMPLE_ROWS,
    Row,
    delimited_rows,
    find_separator,
    is_wrapped,
    unwrapped,
)
from rulelearn.data.tables.reading.arff import arff_cells, is_arff
from rulelearn.data.tables.reading.cells import Cells, check_size, table_of_rows, tidied
from rulelearn.data.tables.reading.footnotes import rows_above_notes, text_above_notes
from rulelearn.data.tables.reading.header import Header, find_header
from rulelearn.data.tables.reading.spelling import visible
from rulelearn.data.tables.reading.workbooks import is_workbook, workbook_rows
from rulelearn.errors import InputError, warn
from rulelearn.files import FilePath, decoded, read_bytes, source_name

_PARQUET_MARK = b"PAR1"
_NOT_TABLES = {"JSON": r'[\s\[]*\{\s*"[^"]*"\s*:', "HTML or XML": r"(?i)\s*<(\?xml|!doctype|html|table)\b"}


def read_cells(path: FilePath, names: Sequence[str] | None = None, sheet: str | None = None) -> Cells:
    content, source = read_bytes(path), source_name(path)
    if is_workbook(content):
        return _cells_of_rows(workbook_rows(content, source, sheet), source, names)
    if content.startswith(_PARQUET_MARK) and b"\0" in content[:1000]:
        return _parquet_cells(content, source)
    text = visible(decoded(content, source))
    del content
    for name, opening in _NOT_TABLES.items():
        if re.match(opening, text[:1000]):
            raise InputError(f"{source} holds {name}, which is not read as a table. Save it as CSV or .xlsx.")
    return arff_cells(text, source) if is_arff(text) else _delimited_cells(text, source, names)


def _delimited_cells(text: str, source: str, names: Sequence[str] | None) -> Cells:
    separator = find_separator(text)

    def rows_from(start: int) -> Iterator[Row]:
        return islice(delimited_rows(text, source, separator), start, None)

    sample = list(islice(rows_from(0), SAMPLE_ROWS))
    if _needs_unwrapping(sample, names):
        return _unwrapped_cells(rows_from(0), source, names)
    header = find_header(sample, names, source)
    if len(header.names) > 1:
        text = text_above_notes(text, separator, source)
    table = _split_at_once(text, separator, header, next(rows_from(header.rows_above), None))
    if table is None:
        table = table_of_rows(rows_from(header.rows_above), header.names, source)
    return tidied(source, table, lambda row: next(rows_from(header.rows_above + row)).line, separator)


def _needs_unwrapping(sample: Sequence[Row], names: Sequence[str] | None) -> bool:
    return (names is None or len(names) > 1) and is_wrapped(sample)


def _unwrapped_cells(rows: Iterable[Row], source: str, names: Sequence[str] | None) -> Cells:
    warn(f"Each row of {source} is a whole line in one cell, so it was split into columns.")
    return _delimited_cells(unwrapped(rows, source), source, names)


def _split_at_once(text: str, separator: str, header: Header, first: Row | None) -> pa.Table | None:
    """The table by Arrow, thirty times as fast, unless its rows are uneven or its quotes irregular."""
    quoted = '"' in text
    if first is None or separator == " " or (quoted and f'{separator} "' in text):
        return None
    positions = [str(position) for position in range(len(header.names))]
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(text.encode()),
            pyarrow.csv.ReadOptions(skip_rows=first.line - 1, column_names=positions, use_threads=False),
            pyarrow.csv.ParseOptions(
                delimiter=separator, newlines_in_values=quoted, invalid_row_handler=_skip_if_blank
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(positions, pa.string()), check_utf8=False),
        )
    except pa.ArrowInvalid:
        return None
    # Arrow lets a stray quote swallow the lines that follow.
    if quoted and any(pc.any(pc.match_substring(column, "\n")).as_py() for column in table.columns):
        return None
    return table.rename_columns(header.names)


def _skip_if_blank(row: pyarrow.csv.InvalidRow) -> str:
    return "error" if row.text.strip(" \t,;") else "skip"


def _cells_of_rows(rows: Sequence[Row], source: str, names: Sequence[str] | None) -> Cells:
    if _needs_unwrapping(rows[:SAMPLE_ROWS], names):
        return _unwrapped_cells(rows, source, names)
    header = find_header(rows[:SAMPLE_ROWS], names, source)
    if sum(map(bool, header.names)) > 1:
        rows = rows_above_notes(rows, source)
    table = table_of_rows(rows[header.rows_above :], header.names, source)
    return tidied(source, table, lambda row: rows[header.rows_above + row].line)


def _parquet_cells(content: bytes, source: str) -> Cells:
    from pyarrow.parquet import ParquetFile

    try:
        file = ParquetFile(pa.BufferReader(content))
        check_size(file.metadata.num_rows, file.metadata.num_columns, source)
        table = file.read()
        table.validate(full=True)
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise InputError(f"Cannot read {source} as Parquet: {error}") from error
    unusable = [column.name for column in table.schema if _is_opaque(column.type)]
    if unusable:
        warn(f"Columns of lists, records or bytes were set aside: {', '.join(unusable)}.")
    row_labels = [name for name in table.column_names if name.startswith("__index_level_")]
    return Cells(source, table.drop_columns(unusable + row_labels), lambda row: f"{source}, row {row + 1}")


def _is_opaque(kind: pa.DataType) -> bool:
    return pa.types.is_nested(kind) or "binary" in str(kind) or isinstance(kind, pa.BaseExtensionType)
