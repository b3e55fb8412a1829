"""One reader for each kind of table file, chosen by the file's content."""

import io
import warnings
from collections.abc import Iterator, Sequence
from itertools import islice

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from rulelearn.data.tables.delimited import SAMPLE_ROWS, Row, delimited_rows, find_separator
from rulelearn.data.tables.reading.arff import arff_cells, is_arff
from rulelearn.data.tables.reading.cells import Cells, table_of_rows, tidied
from rulelearn.data.tables.reading.header import Header, find_header
from rulelearn.data.tables.reading.spelling import spelt_as_in
from rulelearn.data.tables.schema import category_text
from rulelearn.errors import InputError, warn
from rulelearn.files import FilePath, decoded, read_bytes, source_name

_PARQUET_MARK = b"PAR1"
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_cells(path: FilePath, names: Sequence[str] | None = None, sheet: str | None = None) -> Cells:
    content, source = read_bytes(path), source_name(path)
    if content.startswith(_WORKBOOK_MARKS):
        return _workbook_cells(content, source, names, sheet)
    if content.startswith(_PARQUET_MARK) and b"\0" in content[:1000]:
        return _parquet_cells(content, source)
    text = decoded(content, source)
    del content
    return arff_cells(text, source) if is_arff(text) else _delimited_cells(text, source, names)


def _delimited_cells(text: str, source: str, names: Sequence[str] | None) -> Cells:
    separator = find_separator(text)

    def rows_from(start: int) -> Iterator[Row]:
        return islice(delimited_rows(text, source, separator), start, None)

    header = find_header(list(islice(rows_from(0), SAMPLE_ROWS)), names, source)
    table = _split_at_once(text, separator, header, next(rows_from(header.rows_above), None))
    if table is None:
        table = table_of_rows(rows_from(header.rows_above), header.names, source)
    return tidied(source, table, lambda row: next(rows_from(header.rows_above + row)).line, separator)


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


def _workbook_cells(content: bytes, source: str, names: Sequence[str] | None, sheet: str | None) -> Cells:
    texts = ([category_text(cell).strip() for cell in row] for row in _sheet_values(content, source, sheet))
    rows = [Row(line, cells) for line, cells in enumerate(texts, start=1) if any(cells)]
    header = find_header(rows[:SAMPLE_ROWS], names, source)
    table = table_of_rows(rows[header.rows_above :], header.names, source)
    return tidied(source, table, lambda row: rows[header.rows_above + row].line)


def _sheet_values(content: bytes, source: str, sheet: str | None) -> Sequence[Sequence[object]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        wanted = workbook.sheet_names
        wanted = wanted if sheet is None else [spelt_as_in(sheet, wanted, f"{source} has no sheet")]
        # Only some releases take, and ask for, a word on merged cells, which are not used here.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            sheets = list(map(workbook.get_sheet_by_name, wanted))
    except CalamineError as error:
        raise InputError(f"Cannot read {source} as a workbook: {error}. Save it as .xlsx or CSV.") from error
    filled = sorted((each for each in sheets if each.height), key=lambda each: -each.height * each.width)
    if len(filled) > 1:
        warn(f"The largest sheet of {source}, {filled[0].name!r}, was read. Choose another with --sheet.")
    return filled[0].to_python(skip_empty_area=False) if filled else []


def _parquet_cells(content: bytes, source: str) -> Cells:
    from pyarrow.parquet import ParquetFile

    try:
        table = ParquetFile(pa.BufferReader(content)).read()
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
