"""Columns of text that were probably meant as numbers."""

import numpy as np
import pandas as pd

from rulelearn.data.tables.schema import Column, Kind
from rulelearn.data.tables.table import Table

_FEWEST_VALUES = 10
_MOSTLY = 0.9


def reason_for_text(table: Table, column: Column) -> str | None:
    """The value that keeps a column of numbers as categories. Whole numbers alone may well be codes."""
    if column.kind is not Kind.CATEGORY or isinstance(table.values(column.name).dtype, pd.CategoricalDtype):
        return None
    texts = table.categories(column).texts
    if len(texts) < _FEWEST_VALUES or not texts[len(texts) // 2][-1:].isdigit():
        return None
    numbers = pd.to_numeric(np.array(texts, dtype=object), errors="coerce")
    words, fractions = np.flatnonzero(np.isnan(numbers)), np.flatnonzero(numbers > np.floor(numbers))
    if len(words) > (1 - _MOSTLY) * len(texts):
        return None
    return next((texts[at] for at in (*words, *fractions)), None)
