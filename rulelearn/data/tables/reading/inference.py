"""The kind that a column's values suggest."""

import re

import numpy as np
import pandas as pd

from rulelearn.data.tables.reading.columns import TextColumn
from rulelearn.data.tables.reading.dates import are_dates, numbered_dates, parse_dates
from rulelearn.data.tables.reading.numbers import GAP_AMONG_NUMBERS, all_whole, has_codes, matching
from rulelearn.errors import warn

_CODE_NAME = re.compile(r"code|zip|postal|phone|(^|[\W_])(id|no|nr)$", re.IGNORECASE)
# With more different numbers than this, a column measures something, rather than listing a few options.
_FEW_NUMBERS = 10
_FEW_CODES = 20
_STRAY_SHARE = 0.02
_NOTABLE_SHARE = 0.25


def inferred(column: TextColumn) -> pd.Series | None:
    """The column as whatever it holds, or None if it must be set aside."""
    if column.plain_numbers is None and len(column.texts):
        if are_dates(column.texts):
            return _dates(column)
        if matching(column.texts, "(?i)^(true|false)$").all():
            return column.booleans()
        if not _holds_numbers(column):
            return column.categories()
    numbers = column.numbers("read the column as categories with --categorical")
    if all_whole(numbers) and has_codes(column.raw) and _are_codes(column, numbers):
        return column.categories()
    return numbered_dates(column.name, numbers)


def _holds_numbers(column: TextColumn) -> bool:
    """Whether the texts that are not numbers are gaps and slips, rather than categories."""
    values, unit = column.parsed
    is_word = np.isnan(values) & ~matching(column.texts, GAP_AMONG_NUMBERS)
    numbers, words = column.counts[~np.isnan(values)], column.counts[is_word]
    # A few texts such as "2 doors", "(2)" or the grade "2-" are options.
    may_be_options = unit[:1].isalpha() or (column.booked_negatives.any() and all_whole(pd.Series(values)))
    if len(numbers) < min(2, len(values)) or (may_be_options and len(numbers) <= _FEW_NUMBERS):
        return False
    if words.sum() <= max(1, _STRAY_SHARE * numbers.sum()) or len(numbers) > _FEW_NUMBERS * len(words):
        return True
    if words.sum() < _NOTABLE_SHARE * numbers.sum():
        warn(f"Column {column.name!r} was read as categories, because it holds {column.example(is_word)!r}.")
    return False


def _are_codes(column: TextColumn, numbers: pd.Series) -> bool:
    """`007` is a code. But exports also pad ages to two digits, and amounts that are mostly 0."""
    padded = matching(column.texts, r"^0\d")
    if len(column.texts) <= _FEW_CODES or not padded.any() or _CODE_NAME.search(column.name):
        return True
    example = column.example(padded)
    are_amounts = numbers.nunique() == len(column.texts) and (len(example) == 2 or numbers.mode()[0] == 0)
    kind, other = ("numbers", "--categorical") if are_amounts else ("codes", "--numeric")
    warn(
        f"Column {column.name!r} has leading zeros, as in {example!r}, and was read as {kind}. "
        f"If that is wrong, name it in {other}."
    )
    return not are_amounts


def _dates(column: TextColumn) -> pd.Series | None:
    if (dates := parse_dates(column.texts)) is not None:
        return column.spread(pd.Series(dates))
    warn(
        f"Column {column.name!r} was set aside: it holds dates such as {column.texts[0].as_py()!r}, but "
        "not all in one clear form. To keep it, write them like 2024-01-31, or name it in --categorical."
    )
    return None
