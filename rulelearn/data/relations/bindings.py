"""Many substitutions at once."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from rulelearn.arrays import Bools, Ints
from rulelearn.data.relations.relation import distinct, run_starts
from rulelearn.logic.terms import Variable


class Bindings(NamedTuple):
    """A code for each variable in each row. `origin`, which ascends, is the question that a row answers."""

    origin: Ints
    values: dict[Variable, Ints]

    @classmethod
    def of(cls, variables: Iterable[Variable], columns: Ints) -> "Bindings":
        """One question for each column of the matrix."""
        return cls(np.arange(columns.shape[1]), dict(zip(variables, columns, strict=True)))

    @property
    def size(self) -> int:
        return len(self.origin)

    def take(self, rows: Ints) -> "Bindings":
        return Bindings(
            self.origin.take(rows), {name: codes.take(rows) for name, codes in self.values.items()}
        )

    def where(self, kept: Bools) -> "Bindings":
        return self.take(kept.nonzero()[0])

    def matrix(self, variables: Iterable[Variable]) -> Ints:
        return stacked([self.values[variable] for variable in variables], self.size)

    def keeping(self, live: Collection[Variable]) -> "Bindings":
        return Bindings(self.origin, {name: codes for name, codes in self.values.items() if name in live})

    def without_repeats(self) -> "Bindings":
        return self.take(self.distinct_rows())

    def distinct_rows(self) -> Ints:
        """Repeats are mostly neighbours, and those are found without hashing."""
        rows = run_starts(self.origin, *self.values.values())
        if len(run_starts(self.origin)) == len(rows):
            return rows
        return rows.take(distinct(np.array([self.origin, *self.values.values()]).take(rows, axis=1)))

    def firsts(self) -> "Bindings":
        """The first answer to each question."""
        return self.take(run_starts(self.origin))

    def as_questions(self) -> "Bindings":
        """Each row as a question of its own."""
        return Bindings(np.arange(self.size), self.values)

    def answered(self, n_questions: int) -> Bools:
        found = np.zeros(n_questions, dtype=bool)
        found[self.origin] = True
        return found


def stacked(columns: Sequence[Ints], size: int) -> Ints:
    """The columns as a matrix, which has the right shape even if there are none."""
    return np.array(columns, dtype=np.intp).reshape(len(columns), size)


def united(alternatives: Sequence[Bindings]) -> Bindings:
    """The rows of all, question by question, with the variables that all of them bind."""
    shared = [name for name in alternatives[0].values if all(name in other.values for other in alternatives)]
    origin = np.concatenate([each.origin for each in alternatives])
    values = {name: np.concatenate([each.values[name] for each in alternatives]) for name in shared}
    return Bindings(origin, values).take(origin.argsort(kind="stable"))
