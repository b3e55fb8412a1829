"""Reading a table from a file, as people save it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

import pandas as pd

from rulelearn.data.tables.reading.conventions import conventions_of
from rulelearn.data.tables.reading.formats import read_cells
from rulelearn.data.tables.reading.kinds import declared_columns, typed_for_rules, typed_table
from rulelearn.errors import InputError
from rulelearn.files import FilePath

if TYPE_CHECKING:
    from rulelearn.rules.rule_set import RuleSet

_BETWEEN_MARKS = " | "


def read_table(
    path: FilePath,
    *,
    names: Sequence[str] | None = None,
    sheet: str | None = None,
    decimal: str | None = None,
    missing: Iterable[str] = (),
    keep_case: bool = False,
    ignore: Iterable[str] = (),
    categorical: Iterable[str] = (),
    numeric: Iterable[str] = (),
    ordered: Mapping[str, Sequence[object]] | None = None,
    rules: RuleSet | None = None,
    allow_empty: bool = False,
) -> pd.DataFrame:
    """Read CSV, TSV, Excel, Parquet or ARFF, gzipped or not, from a file or from "-" (standard input).

    `names` are the columns of a file with no header, and `sheet` picks a sheet of a workbook.
    `decimal` is "." or ",", for a file that leaves it open. `missing` adds marks for a missing value.
    `keep_case` keeps `Yes` and `yes` apart. `ignore`, `categorical` and `numeric` list columns, and
    `ordered` gives a column's categories, lowest first.

    With `rules`, the columns that they use get the kinds and spellings that they had in training,
    and the others stay text. With `allow_empty`, a header with no rows is not an error.
    """
    cells = read_cells(path, names, sheet)
    if not cells.table.num_rows and not allow_empty:
        raise InputError(f"{cells.source} has column names but no rows.")
    missing, keep_case = with_noted(rules, _listed(missing), keep_case)
    conventions = conventions_of(cells, missing, decimal, keep_case)
    declared = declared_columns(cells, _listed(categorical), _listed(numeric), ordered or {})
    if rules is not None:
        return typed_for_rules(cells, conventions, declared, rules)
    return typed_table(cells, conventions, declared, _listed(ignore))


def reading_notes(missing: Sequence[str] = (), keep_case: bool = False) -> dict[str, str]:
    """The notes by which a rule file has new rows read like those it was learned from."""
    notes = {"missing": _BETWEEN_MARKS.join(missing), "keep_case": "yes" if keep_case else ""}
    return {key: text for key, text in notes.items() if text}


def _listed(values: Iterable[str]) -> list[str]:
    return [values] if isinstance(values, str) else list(values)


def with_noted(rules: RuleSet | None, missing: Sequence[str], keep_case: bool) -> tuple[list[str], bool]:
    """The two settings, together with those that the model was learned with."""
    notes = {} if rules is None else rules.notes
    noted = filter(None, notes.get("missing", "").split(_BETWEEN_MARKS))
    return [*missing, *noted], keep_case or "keep_case" in notes
