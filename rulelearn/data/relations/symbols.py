"""Constants as integer codes."""

from collections.abc import Sequence
from threading import Lock
from typing import Any, cast

import numpy as np
import pandas as pd

from rulelearn.arrays import Floats, Ints
from rulelearn.data.tables.thresholds import plain_number
from rulelearn.errors import InputError
from rulelearn.logic.terms import ANONYMOUS, Compound, Term

MISSING = 0

# Estimators in several threads may share one background.
_growing = Lock()


class Symbols:
    """A code for each ground term. Codes never change, and numbers of equal value share one."""

    def __init__(self) -> None:
        self.terms: list[Term] = [ANONYMOUS]
        self._codes: dict[Term, int] = {ANONYMOUS: MISSING}
        self._numbers: Floats = np.empty(0)
        self._arguments: dict[tuple[str, int], dict[int, list[int]]] = {}

    def code(self, term: Term) -> int:
        return self._codes.get(term) or self._added([term])[0]

    def encode(self, cells: Any) -> Ints:
        """The codes of a column of values, with MISSING for None and NaN."""
        column = cells if hasattr(cells, "dtype") else np.fromiter(cells, dtype=object, count=len(cells))
        try:
            positions, distinct = pd.factorize(column)
        except TypeError as error:
            raise InputError(f"A fact's argument must be text or a number: {error}.") from error
        return np.array([*self._added(distinct.tolist()), MISSING]).take(positions)

    def decode(self, rows: Ints) -> list[tuple[Term, ...]]:
        """The terms of each column of a matrix of codes."""
        return [tuple(map(self.terms.__getitem__, codes)) for codes in rows.T.tolist()]

    def numbers(self, codes: Ints) -> Floats:
        """The values of the codes, with NaN for whatever is not a number."""
        with _growing:
            if new := self.terms[len(self._numbers) :]:
                values = [term if isinstance(term, int | float) else np.nan for term in new]
                self._numbers = np.append(self._numbers, values)
        return self._numbers.take(codes)

    def arguments(self, codes: Ints, signature: tuple[str, int]) -> Ints:
        """The arguments of those terms, a row for each; MISSING where a term has another name or arity."""
        positions, distinct = pd.factorize(codes)
        known = self._arguments.setdefault(signature, {})
        for code in set(distinct.tolist()).difference(known):
            fits = isinstance(term := self.terms[code], Compound) and term.signature == signature
            known[code] = self._added(cast(Compound, term).args) if fits else [MISSING] * signature[1]
        rows = np.array([known[code] for code in distinct.tolist()], dtype=np.intp)
        return rows.reshape(len(distinct), signature[1]).take(positions, axis=0).T

    def _added(self, values: Sequence[Any]) -> list[int]:
        terms = [value if type(value) is str else _as_term(value) for value in values]
        with _growing:
            new = [term for term in dict.fromkeys(terms) if term not in self._codes]
            first = len(self.terms)
            self.terms += new
            self._codes.update(zip(new, range(first, len(self.terms)), strict=True))
        return list(map(self._codes.__getitem__, terms))


def _as_term(value: Any) -> Term:
    if isinstance(value, bool | np.bool_):
        return str(value).lower()
    if isinstance(value, int | np.integer):
        return int(value) if abs(int(value)) < 1e308 else str(value)
    if isinstance(value, float | np.floating):
        return plain_number(float(value))
    return value if isinstance(value, Compound) or value is ANONYMOUS else str(value)
