"""From a column of text to numbers, categories, true and false, or dates."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from rulelearn.arrays import Bools, Floats, Ints
from rulelearn.data.tables.reading.cells import Cells
from rulelearn.data.tables.reading.dates import are_dates, numbered_dates, parse_dates
from rulelearn.data.tables.reading.numbers import (
    evident_decimal,
    has_codes,
    matching,
    parse_numbers,
    plain_characters,
    without_unit,
)
from rulelearn.data.tables.reading.spelling import commonest_spellings, known_spellings
from rulelearn.errors import InputError, suggestion, warn

MISSING_MARKS = ("", "?", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null")
# Among numbers these are gaps too. Among words they may mean something.
_GAP_AMONG_NUMBERS = r"(?i)^([-–—.*]+|n\.?/?a\.?|nan|null|missing|#[a-z/0]+[!?])$"
_CODE_NAME = re.compile(r"code|zip|postal|phone|(^|[\W_])(id|no|nr)$", re.IGNORECASE)
_TRUTH = {"true": True, "false": False}
_TRUTH_IF_DECLARED = _TRUTH | {"1": True, "0": False, "1.0": True, "0.0": False, "yes": True, "no": False}
# With more different numbers than this, a column measures something, rather than listing a few options.
_FEW_NUMBERS = 10
# Past this, texts are names or notes, and comparing their spellings is not worth the wait.
_MOST_SPELLINGS = 50_000
_SAMPLE_CELLS = 20_000


@dataclass(frozen=True)
class Conventions:
    """How one file writes its values. `decimal` is the user's word, and `evident` what the file shows."""

    missing: tuple[str, ...]
    decimal: str | None
    evident: str | None
    keep_case: bool

    def knowing(self, categories: Collection[str]) -> "Conventions":
        """The conventions for a column in which, say, NA is known to be a category."""
        return replace(
            self, missing=tuple(mark for mark in self.missing if not mark or mark not in categories)
        )


class TextColumn:
    """One column, worked on through its distinct texts, which are usually few."""

    def __init__(self, cells: Cells, name: str, conventions: Conventions) -> None:
        self.cells, self.name, self.conventions = cells, name, conventions
        self._raw = cells.table[name].cast(pa.string())

    def inferred(self) -> pd.Series | None:
        """The column as whatever it holds, or None if it must be set aside."""
        numbers = self._plain_numbers()
        if numbers is None:
            if are_dates(self._texts):
                return self._dates()
            if pc.all(pc.is_in(pc.utf8_lower(self._texts), pa.array(_TRUTH.keys()))).as_py():
                return self.booleans()
            if not self._holds_numbers():
                return self.categories()
            numbers = self.numbers()
        if _all_whole(numbers[:100]) and _all_whole(numbers) and has_codes(self._raw):
            return self._codes_or_quantities(numbers)
        return numbered_dates(self.name, numbers)

    def numbers(self, otherwise: str = "read the column as categories with --categorical") -> pd.Series:
        if (numbers := self._plain_numbers()) is not None:
            return numbers
        values, unit = self._parsed
        is_gap = matching(self._texts, f"{_GAP_AMONG_NUMBERS}|^none$")
        if (strays := np.isnan(values) & ~is_gap).any():
            raise self._refusal(
                strays,
                f"is not a number in {unit}" if unit else "is not a number",
                f"declare it with --missing, or {otherwise}",
            )
        if is_gap.any():
            warn(f"In column {self.name!r}, {self._example(is_gap)!r} was read as a missing value.")
        if unit:
            warn(f"Column {self.name!r} was read as numbers, in {unit}.")
        numbers = pd.Series(np.append(values, np.nan)[self._codes])
        return numbers.astype(np.int64) if _all_whole(numbers) and (numbers.abs() < 2**53).all() else numbers

    def categories(self, known: Iterable[str] | None = None) -> pd.Series:
        if known is None and len(self._texts) > _MOST_SPELLINGS:
            return self._spread(self._texts.to_pandas())
        return self._spread(pd.Series(self._spellings(known)))

    def ordered(self, order: Sequence[str], allow_others: bool = False) -> pd.Series:
        texts = self._spellings(order)
        outside = ~pd.Index(texts).isin(order)
        if not outside.any():
            return self._spread(pd.Series(texts, dtype=pd.CategoricalDtype(list(order), ordered=True)))
        if allow_others:
            return self._spread(pd.Series(texts))
        nearest = suggestion(self._example(outside), order)
        raise self._refusal(outside, "is not in its order", "add it to --ordered", nearest)

    def booleans(self) -> pd.Series:
        truths = pd.Series(
            [_TRUTH_IF_DECLARED.get(t.lower()) for t in self._texts.to_pylist()], dtype="boolean"
        )
        if truths.hasnans:
            raise self._refusal(truths.isna().to_numpy(), "is neither true nor false", "leave it empty")
        values = self._spread(truths)
        return values if values.hasnans else values.astype(bool)

    def _cleaned(self, texts: pa.Array) -> pa.Array:
        trimmed = pc.utf8_trim_whitespace(texts)
        return pc.if_else(pc.is_in(trimmed, pa.array(self.conventions.missing)), None, trimmed)

    @cached_property
    def _distinct(self) -> tuple[pa.Array, Ints]:
        """The distinct texts, and each row's position among them, or -1."""
        raw = self._raw.dictionary_encode().combine_chunks()
        clean = self._cleaned(raw.dictionary).dictionary_encode()
        return clean.dictionary, clean.indices.take(raw.indices).fill_null(-1).to_numpy()

    @property
    def _texts(self) -> pa.Array:
        return self._distinct[0]

    @property
    def _codes(self) -> Ints:
        return self._distinct[1]

    @cached_property
    def _counts(self) -> Ints:
        return np.bincount(self._codes + 1, minlength=1)[1:]

    def _spread(self, by_text: pd.Series) -> pd.Series:
        return pd.Series(by_text.array.take(self._codes, allow_fill=True))

    def _spellings(self, known: Iterable[str] | None) -> list[str]:
        texts = self._texts.to_pylist()
        if self.conventions.keep_case:
            return texts
        if known is not None:
            return known_spellings(self.name, texts, known)
        return commonest_spellings(self.name, dict(zip(texts, self._counts.tolist(), strict=True)))

    @property
    def _usual_decimal(self) -> str:
        return "," if self.cells.separator == ";" else "."

    def _plain_numbers(self) -> pd.Series | None:
        """The column in one step, if all of it is numbers as a program writes them."""
        decimal = self.conventions.decimal or self.conventions.evident or self._usual_decimal
        kinds = (pa.int64(), pa.float64()) if decimal == "." else (pa.int64(),)
        top = self._cleaned(self._raw[:100])
        for kind in (kind for kind in kinds if _as_numbers(top, kind) is not None):
            # Cleaning takes longer than converting, and most files need none.
            as_is = _as_numbers(self._raw, kind) if self.conventions.missing == MISSING_MARKS else None
            if (
                numbers := _as_numbers(self._cleaned(self._raw), kind) if as_is is None else as_is
            ) is not None:
                return numbers
        return None

    @cached_property
    def _parsed(self) -> tuple[Floats, str]:
        """Each distinct text as a number or NaN, and the unit that they carried."""
        texts, unit = without_unit(plain_characters(self._texts))
        decimal = self.conventions.decimal or evident_decimal(texts) or self._decimal_by_custom(texts)
        return parse_numbers(texts, decimal), unit

    def _decimal_by_custom(self, texts: pa.Array) -> str:
        """The mark for a column in which nothing tells 1.234 from 1,234."""
        unusual = "." if self._usual_decimal == "," else ","
        doubtful = matching(texts, rf"^[-+]?[1-9]\d{{0,2}}[{unusual}]\d{{3}}$")
        if doubtful.any() and not self.conventions.evident and self.cells.separator != ",":
            raise self._refusal(
                doubtful, "may have decimals or thousands", "give the decimal mark with --decimal"
            )
        return self.conventions.evident or self._usual_decimal

    def _holds_numbers(self) -> bool:
        """Whether the texts that are not numbers are gaps and slips, rather than categories."""
        values, unit = self._parsed
        is_number = ~np.isnan(values)
        is_word = ~is_number & ~matching(self._texts, _GAP_AMONG_NUMBERS)
        n_numbers, word_rows, number_rows = (
            is_number.sum(),
            self._counts[is_word].sum(),
            self._counts[is_number].sum(),
        )
        if n_numbers < 2 or (unit[:1].isalpha() and n_numbers <= _FEW_NUMBERS):
            return False
        if word_rows <= max(1, 0.02 * number_rows) or n_numbers > _FEW_NUMBERS * is_word.sum():
            return True
        if word_rows < 0.25 * number_rows:
            warn(f"Column {self.name!r} was read as categories, because it holds {self._example(is_word)!r}.")
        return False

    def _codes_or_quantities(self, numbers: pd.Series) -> pd.Series:
        """`007` is a code. But exports also pad ages to two digits, and amounts that are mostly 0."""
        padded = matching(self._texts, r"^0\d")
        if len(self._texts) <= 2 * _FEW_NUMBERS or not padded.any() or _CODE_NAME.search(self.name):
            return self.categories()
        seen = f"Column {self.name!r} has leading zeros, as in {self._example(padded)!r}, and was read as"
        if numbers.nunique() == len(self._texts) and (
            len(self._example(padded)) == 2 or numbers.mode()[0] == 0
        ):
            warn(f"{seen} numbers. If they are codes, name it in --categorical.")
            return numbers
        warn(f"{seen} codes. If they are quantities, name it in --numeric.")
        return self.categories()

    def _dates(self) -> pd.Series | None:
        dates = parse_dates(self._texts)
        if dates is not None:
            return self._spread(pd.Series(dates))
        warn(
            f"Column {self.name!r} was set aside: it holds dates such as {self._texts[0].as_py()!r}, but "
            "not all in one clear form. To keep it, write them like 2024-01-31."
        )
        return None

    def _example(self, which: Bools) -> Any:
        return self._texts[int(which.argmax())].as_py()[:60]

    def _refusal(self, which: Bools, problem: str, remedy: str, hint: str = "") -> InputError:
        row = int((self._codes == which.argmax()).argmax())
        others = self._counts[which].sum() - 1
        more = f" The same goes for {others:,} more of its cells." if others else ""
        if row == 0 and not others:
            more = " If this row holds units or notes, remove it."
        return InputError(
            f"{self.cells.place(row)}: {self._example(which)!r} in column {self.name!r} {problem}.{hint} "
            f"Correct it, or {remedy}.{more}"
        )


def _as_numbers(texts: pa.Array, kind: pa.DataType) -> pd.Series | None:
    try:
        return texts.cast(kind).to_pandas()
    except pa.ArrowInvalid:
        return None


def _all_whole(numbers: pd.Series) -> bool:
    return np.array_equal(numbers, numbers.round(), equal_nan=True)


def conventions_of(cells: Cells, missing: Iterable[str], decimal: str | None, keep_case: bool) -> Conventions:
    if decimal not in (None, ".", ","):
        raise InputError(f"The decimal mark must be '.' or ',', not {decimal!r}.")
    n_rows = max(_SAMPLE_CELLS // max(len(cells.names), 1), 10)
    top = [
        column[:n_rows].combine_chunks() for column in cells.table.columns if pa.types.is_string(column.type)
    ]
    sample = pc.utf8_trim_whitespace(pa.chunked_array(top, pa.string()).combine_chunks().drop_null())
    return Conventions(
        tuple(dict.fromkeys([*MISSING_MARKS, *map(str, missing)])),
        decimal,
        evident_decimal(sample),
        keep_case,
    )
