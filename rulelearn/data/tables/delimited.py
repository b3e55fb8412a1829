"""Delimited text: splitting it into rows, and writing CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from rulelearn.errors import InputError

SAMPLE_ROWS = 200
_SAMPLE_CHARACTERS = 1 << 20
# A spreadsheet may split at a semicolon or a tab as well, and find a formula after it.
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')
_FORMULA_START = ("=", "+", "-", "@", "\t", "\r")
# A signed number, a range such as -5-10 or a bare sign can call nothing, and is a common label.
_HARMLESS = re.compile(r"[-+][-+\d.,]*([eE][-+]?\d+)?")


class Row(NamedTuple):
    """The cells of one row, without the spaces around them, and the line on which the row starts."""

    line: int
    cells: list[str]


def delimited_rows(text: str, source: str, separator: str | None = None) -> Iterator[Row]:
    """Every row that is not blank. Rows may differ in length."""
    # Without `strict`, a quote that is never closed would swallow the rest of the file.
    lines = (line.strip(" ") for line in _lines(text))
    separator = separator or find_separator(text)
    lines = (re.sub(rf'" +(?=[{separator}\r\n])', '"', line) if '" ' in line else line for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            if any(stripped := [cell.strip() for cell in cells]):
                yield Row(line, stripped)
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{source}, line {line}: cannot split this row ({error}). Check its quotes: "
            'a quoted cell ends with a quote, and a quote inside it is written "".'
        ) from error


def find_separator(text: str) -> str:
    """The separator that splits the most rows into the same number of cells."""
    sample = text[:_SAMPLE_CHARACTERS]
    # Commas come last, so they lose a tie: they are also found inside numbers and names.
    best = max("\t;|,", key=lambda separator: _regularity(sample, separator))
    if _regularity(sample, best):
        return best
    widths = {len(line.split()) for line in islice(_lines(sample), SAMPLE_ROWS)} - {0}
    return " " if len(widths) == 1 and min(widths) > 2 else ","


def is_wrapped(sample: Sequence[Row]) -> bool:
    """Whether each row is a whole line in one cell, as a spreadsheet leaves a file that it did not split."""
    if not sample or any(any(row.cells[1:]) for row in sample):
        return False
    text = "\n".join(row.cells[0] for row in sample)
    separator = find_separator(text)
    in_first_row = separator != " " and separator in sample[0].cells[0]
    return in_first_row and _regularity(text, separator) > len(sample) / 2


def unwrapped(rows: Iterable[Row], source: str) -> str:
    """The text that such rows hold, each on the line that it came from."""
    pieces, line = [], 1
    for row in rows:
        if any(row.cells[1:]):
            raise InputError(
                f"{source}, line {row.line}: this row has several cells, but those above it are each "
                "a whole line in one cell. Split them all into columns, or use the original file."
            )
        pieces.append("\n" * (row.line - line) + row.cells[0])
        line = row.line + row.cells[0].count("\n")
    return "".join(pieces)


def with_lone_lines_split(rows: Sequence[Row], separator: str) -> Iterator[Row]:
    """A spreadsheet may wrap only some lines in quotes. Those that then fit the other rows are split."""
    widths = {len(row.cells) for row in rows}
    for row in rows:
        if separator in row.cells[0] and not any(row.cells[1:]) and not re.search("[\r\n]", row.cells[0]):
            cells = next(csv.reader(row.cells[:1], delimiter=separator, skipinitialspace=True))
            row = Row(row.line, [cell.strip() for cell in cells]) if len(cells) in widths else row
        yield row


def csv_text(frame: pd.DataFrame, index: bool = False, header: bool = True) -> str:
    """The table as CSV. Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    frame = frame.reset_index() if index else frame
    names = ",".join(_field(str(name)) for name in frame)
    # Each distinct value is spelt once, which is five times as fast as `to_csv` on a model's answers.
    columns = (_fields(cells) for _, cells in frame.items())
    lines = pc.binary_join_element_wise(*columns, pa.scalar(",", pa.large_string()))
    return "\n".join([*[names] * header, *lines.to_pylist(), ""])


def _lines(text: str) -> Iterator[str]:
    return (match.group() for match in re.finditer(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text))


def _regularity(sample: str, separator: str) -> int:
    reader = csv.reader(io.StringIO(sample, newline=""), delimiter=separator, skipinitialspace=True)
    widths: Counter[int] = Counter()
    try:
        widths.update(len(cells) for cells in islice(reader, SAMPLE_ROWS) if len(cells) > 1)
    except csv.Error:
        return widths.total()
    return max(widths.values(), default=0)


def _fields(cells: pd.Series) -> pa.Array:
    codes, distinct = pd.factorize(cells)
    texts = map(_field, map(str, distinct)) if cells.dtype.kind == "O" else distinct.astype(str)
    return pa.array(["", *texts], pa.large_string()).take(codes + 1)


def _field(text: str) -> str:
    if text.lstrip(" ").startswith(_FORMULA_START) and not _HARMLESS.fullmatch(text):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
