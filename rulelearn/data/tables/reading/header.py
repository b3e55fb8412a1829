"""Finding the row of column names, below any title."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rulelearn.data.tables.delimited import Row
from rulelearn.errors import InputError, warn

_NUMBER = re.compile(r"[-+]?\d*[.,]?\d+")
_UNIT = re.compile(r"-*|[\[(]\D*[\])]")


class Header(NamedTuple):
    """The column names, and how many rows that are not blank come before the data."""

    names: list[str]
    rows_above: int


def find_header(sample: Sequence[Row], names: Sequence[str] | None, source: str) -> Header:
    """`sample` is the file's first rows, and `names` are the user's, for a file that has none."""
    if not sample:
        raise InputError(f"{source} is empty.")
    position = _first_table_row(sample)
    line, cells = sample[position]
    if position and not sample[position - 1].cells[0].startswith("sep="):
        warn(f"The table in {source} starts on line {line}. What is above it was left out.")
    if names is not None:
        if not any(names):
            raise InputError("--names is empty. List one name for each column.")
        return Header(list(names), position)
    if _looks_like_data(cells, [row.cells for row in sample[position + 1 :]]):
        raise InputError(
            f"{source}, line {line}: this looks like data, not like column names. "
            f"Add a header row, or name the {len(cells)} columns with --names."
        )
    has_units = any(_holds_units(row.cells) for row in sample[position + 1 : position + 2])
    if has_units:
        warn(f"Line {sample[position + 1].line} of {source} was left out as a row of units.")
    names = [unicodedata.normalize("NFC", " ".join(cell.split())) for cell in cells]
    return Header(names, position + 1 + has_units)


def _first_table_row(sample: Sequence[Row]) -> int:
    """The first row that is mostly filled, and is not parted from the first full one by a blank line."""
    widths = Counter(width for row in sample if (width := _width(row.cells)) > 1)
    width = max(widths, key=lambda width: (widths[width], width), default=1)
    # The first name is blank in a table that was saved with its index.
    filled = [1 + sum(map(bool, row.cells[1:])) for row in sample]
    position = filled.index(next((count for count in filled if count >= width), max(filled)))
    while position and _belongs_above(sample[position - 1], sample[position], filled[position - 1] / width):
        position -= 1
    return position


def _belongs_above(row: Row, below: Row, share_filled: float) -> bool:
    is_remark = row.cells[0].endswith(":") or row.cells[0].startswith("#")
    return share_filled > 0.5 and row.line + 1 == below.line and not is_remark


def _holds_units(cells: Sequence[str]) -> bool:
    return len(cells) > 1 and all(map(_UNIT.fullmatch, cells))


def _width(cells: Sequence[str]) -> int:
    return max(position for position, cell in enumerate(cells) if cell) + 1


def _looks_like_data(cells: list[str], rows: Sequence[list[str]]) -> bool:
    """Whether most of the cells are numbers, or come again further down their column."""
    numbers = [cell for cell in cells if _NUMBER.fullmatch(cell)]
    # Years, or pandas' 0, 1, 2, are names.
    if len(numbers) > 2 and all(map(str.isdecimal, numbers)) and _counts_up(numbers):
        return False
    below = {place for row in rows[:50] if row != cells for place in enumerate(row)}
    like_data = sum(
        bool(_NUMBER.fullmatch(cell)) or (position, cell) in below
        for position, cell in enumerate(cells)
        if cell
    )
    return like_data > sum(map(bool, cells)) / 2


def _counts_up(numbers: Sequence[str]) -> bool:
    ranks = [(len(number), number) for number in numbers]
    return ranks == sorted(set(ranks))
