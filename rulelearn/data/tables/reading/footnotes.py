"""Notes below a table, such as its source: lone phrases after the last blank line."""

import re
from collections.abc import Sequence

from rulelearn.data.tables.delimited import Row, delimited_rows
from rulelearn.errors import InputError, warn

_LONGEST = 4000
_LINE_END = r"(?:\r\n|\r(?!\n)|\n)"


def text_above_notes(text: str, separator: str, source: str) -> str:
    padding = f" \t{separator}"
    start = max(len(text) - _LONGEST, 0)
    ending = text[start:].rstrip(padding + "\r\n")
    blanks = list(re.finditer(f"{_LINE_END}[{padding}]*(?={_LINE_END})", ending))
    # A quote that opens nowhere below the blank line puts that line inside a cell.
    if not blanks or ending.count('"', blanks[-1].end()) % 2:
        return text
    try:
        below = list(delimited_rows(ending[blanks[-1].end() :], source, separator))
    except InputError:  # reported later, with its line in the whole file
        return text
    return text[: start + blanks[-1].start()] if _are_notes(below, source) else text


def rows_above_notes(rows: Sequence[Row], source: str) -> Sequence[Row]:
    gaps = (at for at in range(len(rows) - 1, 0, -1) if rows[at].line > rows[at - 1].line + 1)
    cut = next(gaps, len(rows))
    return rows[:cut] if _are_notes(rows[cut:], source) else rows


def _are_notes(rows: Sequence[Row], source: str) -> bool:
    filled = [[cell for cell in row.cells if cell] for row in rows]
    if not filled or any(len(cells) > 1 or " " not in cells[0] for cells in filled):
        return False
    warn(f"The notes below the table in {source} were left out, from {filled[0][0][:40]!r} on.")
    return True
