"""Finding the header of a delimited export, and reading the rows under it by column."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from rulelearn.data.tables.delimited import Row
from rulelearn.diabetes.reading.entries import Entry, Skipped
from rulelearn.diabetes.units import Unit, unit_in

_MOST_TITLE_ROWS = 30
_NOTHING = frozenset({"-", "--", "–", "—", "?", "na", "n/a", "#n/a", "nan", "null", "none", "\\n"})

Cells = Mapping[str, str]
RowReader = Callable[[int, Cells], Iterable[Entry | Skipped]]


@dataclass(frozen=True)
class Layout:
    """A header, and the position in it of each field of a format, or None for a field that it lacks."""

    header: Row
    positions: Mapping[str, int | None]

    def title(self, field: str) -> str:
        return cell_at(self.header.cells, self.positions[field])

    def unit(self, *fields: str) -> Unit | None:
        return unit_in(" ".join(map(self.title, fields)))

    def entries(self, rows: Sequence[Row], read_row: RowReader) -> Iterator[Entry | Skipped]:
        """What `read_row` makes of each row under the header. Empty and absent cells are ""."""
        body = [row for row in rows if row.line > self.header.line and row.cells != self.header.cells]
        named = len(self.header.cells)
        usual = Counter(len(row.cells) for row in body).most_common(1)
        for line, cells in body:
            # One unquoted decimal comma would move every later value into the wrong column.
            if len(cells) > named and (len(cells) > usual[0][0] or any(cells[named:])):
                yield Skipped(line, "the row has more cells than the header; quote any that holds a comma")
            else:
                yield from read_row(line, {name: cell_at(cells, at) for name, at in self.positions.items()})


def find_layout(
    rows: Sequence[Row], locate: Callable[[list[str]], Mapping[str, int | None] | None]
) -> Layout | None:
    """The first of the opening rows in which `locate` finds its fields. It is given lower-case words."""
    for row in rows[:_MOST_TITLE_ROWS]:
        if positions := locate(list(map(title_words, row.cells))):
            return Layout(row, positions)
    return None


def title_words(cell: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", cell[:200].casefold()))


def by_name(titles: Sequence[str], patterns: Mapping[str, str]) -> dict[str, int | None]:
    """For each field, the first column whose title starts with its pattern."""
    return {field: position_of(titles, pattern) for field, pattern in patterns.items()}


def position_of(titles: Sequence[str], pattern: str) -> int | None:
    return next((at for at, title in enumerate(titles) if re.match(pattern, title)), None)


def has_units(titles: Sequence[str], *positions: int) -> bool:
    """Whether those columns name a unit of glucose, which no translation changes."""
    return all(unit_in(cell_at(titles, position)) for position in positions)


def cell_at(cells: Sequence[str], position: int | None) -> str:
    if position is None or position >= len(cells):
        return ""
    return "" if cells[position].casefold() in _NOTHING else cells[position]
