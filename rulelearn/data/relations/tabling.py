"""The remembered answers of predicates that rules define. Recursion runs to a fixed point, so cycles end."""

from collections.abc import Callable

import numpy as np

from rulelearn.arrays import Ints
from rulelearn.data.relations.bias import Signature, indicator
from rulelearn.data.relations.program import Program
from rulelearn.data.relations.relation import Matches, Positions, Relation, distinct
from rulelearn.errors import LimitError

MAX_ROUNDS = 2_000
MAX_ANSWERS = 5_000_000
MAX_NESTING = 80


class _Table:
    """One predicate, called with the same arguments given. `pending` calls may gain answers yet.

    Given arguments are stored one higher than their codes, so that a call with a missing value finds
    its answers too.
    """

    def __init__(self, arity: int, positions: Positions) -> None:
        self.positions = positions
        self._shift = np.isin(np.arange(arity), positions)[:, None].astype(np.intp)
        self.pending = np.empty((len(positions), 0), dtype=np.intp)
        self._asked = Relation(self.pending)
        self._settled: Ints = np.empty((arity, 0), dtype=np.intp)
        self.answers = Relation(self._settled)
        self.is_open = self.has_news = True

    def ask(self, keys: Ints) -> None:
        new = keys[:, self._asked.matches(tuple(range(len(keys))), keys + 1).counts == 0]
        if new.shape[1]:
            new = new[:, distinct(new)]
            self.pending = np.concatenate([self.pending, new], axis=1)
            self._asked = Relation(np.concatenate([self._asked.columns, new + 1], axis=1))
            self.is_open = self.has_news = True

    def revise(self, tuples: Ints) -> None:
        """Replace, and not extend, the pending calls' answers: a cut may have withdrawn an early one."""
        answers = Relation(np.concatenate([self._settled, tuples + self._shift], axis=1))
        if not answers.equals(self.answers):
            self.answers, self.has_news = answers, True

    def close(self) -> None:
        self._settled, self.pending, self.is_open = self.answers.columns, self.pending[:, :0], False


class Tables:
    def __init__(self, program: Program, derive: Callable[[Signature, Positions, Ints], Ints]) -> None:
        self._program, self._derive = program, derive
        self._tables: dict[frozenset[Signature], dict[tuple[Signature, Positions], _Table]] = {}
        self._running: set[frozenset[Signature]] = set()

    def look_up(self, signature: Signature, positions: Positions, keys: Ints) -> tuple[Matches, Ints]:
        """The answers to each call, and the matrix in which to read their other arguments."""
        group = self._program.groups[signature]
        tables = self._tables.setdefault(group, {})
        if (signature, positions) not in tables:
            tables[signature, positions] = _Table(signature[1], positions)
        table = tables[signature, positions]
        table.ask(keys)
        if table.is_open and group not in self._running:
            self._running.add(group)
            try:
                self._complete(signature)
            except BaseException:
                del self._tables[group]  # half-made answers must not be trusted later
                raise
            finally:
                self._running.remove(group)
        return table.answers.matches(positions, keys + 1), table.answers.columns

    def _complete(self, called: Signature) -> None:
        tables = self._tables[self._program.groups[called]]
        if len(self._running) > MAX_NESTING:
            raise LimitError(f"Rules call each other over {MAX_NESTING} deep, down to {indicator(called)}.")
        for _ in range(MAX_ROUNDS):
            for table in tables.values():
                table.has_news = False
            for (signature, positions), table in list(tables.items()):
                if table.is_open:
                    table.revise(self._derive(signature, positions, table.pending))
            if not (self._program.is_recursive(called) and any(table.has_news for table in tables.values())):
                for table in tables.values():
                    table.close()
                return
            if any(
                max(len(table.answers), table.pending.shape[1]) > MAX_ANSWERS for table in tables.values()
            ):
                break
        raise LimitError(
            f"{indicator(called)} recurses past {MAX_ROUNDS:,} rounds or "
            f"{MAX_ANSWERS:,} answers. Give its recursion an end."
        )
