"""Reading `monotonic_cst`: which way each column may move the answer."""

from collections.abc import Iterable, Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

from rulelearn.data.tables.schema import Kind
from rulelearn.data.tables.table import Table
from rulelearn.errors import InputError, suggestion


def column_directions(monotonic_cst: Any, table: Table) -> dict[str, int]:
    """1 (increasing) or -1 (decreasing) by column name. Free columns are left out.

    The setting is None, a dict by column name or position, or a sequence with an entry for each column.
    Only numbers, ordered categories and true/false columns (false is lower) can have a direction.
    """
    directions: dict[str, int] = {}
    for key, direction in _entries(monotonic_cst, table.names):
        name = _column_named(key, table.names)
        if isinstance(direction, bool) or not isinstance(direction, Real) or direction not in (-1, 0, 1):
            raise InputError(
                f"monotonic_cst gives {name!r} the direction {direction!r}. "
                "Use 1 for increasing, -1 for decreasing or 0 for free."
            )
        if directions.setdefault(name, int(float(direction))) != direction:
            raise InputError(f"monotonic_cst gives {name!r} two different directions. Keep one.")
        if direction:
            _check_has_order(name, table)
    return {name: directions[name] for name in table.names if directions.get(name)}


def _entries(setting: Any, names: tuple[str, ...]) -> Iterable[tuple[Any, Any]]:
    if setting is None:
        return ()
    if isinstance(setting, pd.Series) and not isinstance(setting.index, pd.RangeIndex):
        return setting.items()
    if isinstance(setting, Mapping):
        return setting.items()
    if not isinstance(setting, list | tuple | pd.Series) and np.ndim(setting) != 1:
        raise InputError(
            f"monotonic_cst must be a dict such as {{{names[0]!r}: 1}}, or a list with one direction "
            f"for each column, not {setting!r}."
        )
    if len(setting) != len(names):
        raise InputError(
            f"monotonic_cst has {len(setting)} entries but X has {len(names)} columns. "
            "Give one for each column, or a dict by column name."
        )
    return zip(names, setting, strict=True)


def _column_named(key: Any, names: tuple[str, ...]) -> str:
    if isinstance(key, Integral) and not isinstance(key, bool):
        if not 0 <= int(key) < len(names):
            raise InputError(
                f"monotonic_cst names position {key}, but X has positions 0 to {len(names) - 1}."
            )
        return names[int(key)]
    if key not in names:
        raise InputError(f"monotonic_cst names {key!r}, which is not a column.{suggestion(key, names)}")
    return key


def _check_has_order(name: str, table: Table) -> None:
    column = table.describe(name)
    if column is None:
        raise InputError(f"Column {name!r} holds dates. To give it a direction, turn it into a number.")
    if column.kind is Kind.CATEGORY:
        raise InputError(
            f"Column {name!r} holds categories with no order, so it cannot be increasing or decreasing. "
            "Give it an order (an ordered pandas Categorical, or --ordered), or leave it free."
        )
