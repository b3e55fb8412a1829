"""Cells as constants. A cell's constant never depends on its column, so keys match across tables."""

import datetime
import re
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

from rulelearn.data.relations.days import day_number
from rulelearn.errors import InputError
from rulelearn.logic.terms import Compound, Term

_PLAIN_NUMBER = re.compile(r"(0|-?[1-9][0-9]{0,17})|-?(0|[1-9][0-9]{0,8})\.[0-9]{0,5}[1-9]")


def constant(cell: Any) -> Term:
    """Text is a number if written just as that number prints: "7" and "0.5" are, "007" is a code."""
    if isinstance(cell, str):
        number = _PLAIN_NUMBER.fullmatch(cell)
        return cell if number is None else int(cell) if number[1] else float(cell)
    if isinstance(cell, bool | np.bool_):
        return "true" if cell else "false"
    if isinstance(cell, Real | Decimal):
        return int(cell) if isinstance(cell, Integral) else float(cell)
    if isinstance(cell, datetime.date):
        return day_number(pd.Timestamp(cell))
    return cell if isinstance(cell, Compound) else cell.hex() if isinstance(cell, bytes) else str(cell)


def constant_frame(frame: pd.DataFrame) -> pd.DataFrame:
    """The table with a constant in every cell, or None or NaN where it is missing."""
    try:
        columns = {position: _constants(cells) for position, (_, cells) in enumerate(frame.items())}
    except TypeError as error:
        raise InputError(f"Each cell must be text, a number, a date or missing: {error}.") from error
    return pd.DataFrame(columns, copy=False).set_axis(frame.columns, axis="columns")


def _constants(cells: pd.Series) -> pd.Series:
    if isinstance(cells.dtype, np.dtype) and cells.dtype.kind in "iuf":
        return cells.reset_index(drop=True)
    codes, distinct = pd.factorize(cells)
    constants = np.fromiter([*map(constant, distinct.tolist()), None], dtype=object)
    column = pd.Series(constants[codes], dtype=object)
    # Floats cannot hold every large key, so whole numbers with gaps stay objects.
    has_text_or_gaps = isinstance(constants[0], str) or (codes < 0).any()
    return column if has_text_or_gaps else column.infer_objects()
