"""Converting a column of text to numbers, categories, or true and false."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from rulelearn.arrays import Bools, Floats, Ints
from rulelearn.data.tables.reading.cells import Cells
from rulelearn.data.tables.reading.conventions import Conventions
from rulelearn.data.tables.reading.numbers import (
    GAP_AMONG_NUMBERS,
    all_whole,
    ends_as_negative,
    evident_decimal,
    matching,
    parse_numbers,
    plain_characters,
    with_leading_minus,
    without_unit,
)
from rulelearn.data.tables.reading.spelling import commonest_spellings, known_codes, known_spellings
from rulelearn.errors import InputError, suggestion, warn

_TRUTHS = dict.fromkeys(("true", "yes", "1", "1.0"), True) | dict.fromkeys(("false", "no", "0", "0.0"), False)
# Past this, texts are names or notes, and comparing their spellings is not worth the wait.
_MOST_SPELLINGS = 50_000


class TextColumn:
    """One column, worked on through its distinct `texts`, which are usually few."""

    def __init__(self, cells: Cells, name: str, conventions: Conventions) -> None:
        self.cells, self.name, self.conventions = cells, name, conventions
        self.raw = cells.table[name].cast(pa.string())

    @property
    def texts(self) -> pa.Array:
        return self._distinct[0]

    @cached_property
    def counts(self) -> Ints:
        return np.bincount(self._codes + 1, minlength=1)[1:]

    def spread(self, by_text: pd.Series) -> pd.Series:
        """A value for each row, from one for each text."""
        return pd.Series(by_text.array.take(self._codes, allow_fill=True))

    def example(self, which: Bools) -> str:
        return self.texts[int(which.argmax())].as_py()[:60]

    def categories(self, known: Iterable[str] | None = None) -> pd.Series:
        if known is None and len(self.texts) > _MOST_SPELLINGS:
            return self.spread(self.texts.to_pandas())
        return self.spread(pd.Series(self._spellings(known)))

    def ordered(self, order: Sequence[str], allow_others: bool) -> pd.Series:
        texts = pd.Series(self._spellings(order))
        outside = ~texts.isin(order).to_numpy()
        if not outside.any():
            return self.spread(texts.astype(pd.CategoricalDtype(list(order), ordered=True)))
        if allow_others:
            return self.spread(texts)
        nearest = suggestion(self.example(outside), order)
        raise self._refusal(outside, f"is not in its order.{nearest}", "add it to --ordered")

    def booleans(self) -> pd.Series:
        truths = pd.Series([_TRUTHS.get(text.lower()) for text in self.texts.to_pylist()], dtype="boolean")
        if truths.hasnans:
            raise self._refusal(truths.isna().to_numpy(), "is neither true nor false.", "leave it empty")
        values = self.spread(truths)
        return values if values.hasnans else values.astype(bool)

    def numbers(self, remedy: str) -> pd.Series:
        """`remedy` is one more way for the user to deal with a text that is not a number."""
        return self._written_numbers(remedy) if self.plain_numbers is None else self.plain_numbers

    @cached_property
    def plain_numbers(self) -> pd.Series | None:
        """The column in one step, if all of it is numbers as a program writes them."""
        kinds = (pa.int64(), pa.float64()) if self.conventions.decimal == "." else (pa.int64(),)
        top = self._cleaned(self.raw[:100])
        for kind in (kind for kind in kinds if _cast(top, kind) is not None):
            # Cleaning takes longer than converting, and most files need none.
            if numbers := _cast(self.raw, kind) or _cast(self._cleaned(self.raw), kind):
                return numbers.to_pandas()
        return None

    @cached_property
    def parsed(self) -> tuple[Floats, str]:
        """Each text as a number or NaN, and the unit that they carried."""
        texts, unit = without_unit(with_leading_minus(plain_characters(self.texts)))
        decimal = self.conventions.given_decimal or evident_decimal(texts) or self._decimal_of_file(texts)
        return parse_numbers(texts, decimal), unit

    @property
    def booked_negatives(self) -> Bools:
        """Which texts are numbers written like (12.50) or 12.50-."""
        return ends_as_negative(self.texts) & (self.parsed[0] < 0)

    def _written_numbers(self, remedy: str) -> pd.Series:
        values, unit = self.parsed
        is_gap = matching(self.texts, f"{GAP_AMONG_NUMBERS}|^none$")
        if (strays := np.isnan(values) & ~is_gap).any():
            problem = f"is not a number in {unit}." if unit else "is not a number."
            raise self._refusal(strays, problem, f"declare it with --missing, or {remedy}")
        if is_gap.any():
            warn(f"In column {self.name!r}, {self.example(is_gap)!r} was read as a missing value.")
        if (negatives := self.booked_negatives).any():
            warn(f"In column {self.name!r}, the like of {self.example(negatives)!r} was read as negative.")
        if unit:
            warn(f"Column {self.name!r} was read as numbers, in {unit}.")
        numbers = self.spread(pd.Series(values))
        return numbers.astype(np.int64) if all_whole(numbers) and (numbers.abs() < 2**53).all() else numbers

    def _decimal_of_file(self, texts: pa.Array) -> str:
        """The mark for a column in which nothing tells 1.234 from 1,234."""
        unusual = "." if self.conventions.usual_decimal == "," else ","
        doubtful = matching(texts, rf"^[-+]?[1-9]\d{{0,2}}[{unusual}]\d{{3}}$")
        if doubtful.any() and self.conventions.evident_decimal is None:
            raise self._refusal(doubtful, "may have decimals or thousands.", "name the mark with --decimal")
        return self.conventions.decimal

    def _cleaned(self, texts: pa.Array) -> pa.Array:
        trimmed = pc.utf8_trim_whitespace(texts)
        return pc.if_else(pc.is_in(trimmed, pa.array(self.conventions.missing)), None, trimmed)

    @cached_property
    def _distinct(self) -> tuple[pa.Array, Ints]:
        raw = self.raw.dictionary_encode().combine_chunks()
        clean = self._cleaned(raw.dictionary).dictionary_encode()
        return clean.dictionary, clean.indices.take(raw.indices).fill_null(-1).to_numpy()

    @property
    def _codes(self) -> Ints:
        """Each row's position in `texts`, or -1 for a missing value."""
        return self._distinct[1]

    def _spellings(self, known: Iterable[str] | None) -> list[str]:
        texts = self.texts.to_pylist()
        if known is not None:
            known = list(known)
            texts = texts if self.conventions.keep_case else known_spellings(self.name, texts, known)
            return known_codes(self.name, texts, known)
        if self.conventions.keep_case:
            return texts
        return commonest_spellings(self.name, dict(zip(texts, self.counts.tolist(), strict=True)))

    def _refusal(self, which: Bools, problem: str, remedy: str) -> InputError:
        row = int((self._codes == which.argmax()).argmax())
        others = self.counts[which].sum() - 1
        more = f" The same goes for {others:,} more of its cells." if others else ""
        if row == 0 and not others:
            more = " If this row holds units or notes, remove it."
        return InputError(
            f"{self.cells.place(row)}: {self.example(which)!r} in column {self.name!r} {problem} "
            f"Correct it, or {remedy}.{more}"
        )


def _cast(texts: pa.ChunkedArray, kind: pa.DataType) -> pa.ChunkedArray | None:
    try:
        return texts.cast(kind)
    except pa.ArrowInvalid:
        return None
