"""What is known besides the examples: facts, rules and declarations."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from rulelearn.arrays import Bools, Ints
from rulelearn.data.relations.bias import INPUT, Bias, Mode, Signature, indicator
from rulelearn.data.relations.bindings import stacked
from rulelearn.data.relations.formats.constants import constant
from rulelearn.data.relations.program import Program, error_at
from rulelearn.data.relations.prover import Prover, UnboundError
from rulelearn.data.relations.relation import Relation
from rulelearn.data.relations.symbols import MISSING, Symbols
from rulelearn.data.tables.table import Table
from rulelearn.errors import InputError, warn
from rulelearn.logic.literals import Clause
from rulelearn.logic.terms import Term

Facts: TypeAlias = pd.DataFrame | Sequence[Sequence[Any]]


class Background:
    """Facts, the rules that define more predicates, and declarations. It never changes once it is made.

    `facts` gives each predicate, by name or by (name, arity), a DataFrame or a list of tuples. None and
    NaN are missing values, which equal nothing. With `keep_case`, a table's `YES` is never a rule's `yes`.
    """

    def __init__(
        self,
        facts: Mapping[Any, Facts],
        rules: Iterable[Clause] = (),
        bias: Bias | None = None,
        keep_case: bool = False,
    ) -> None:
        self.bias, self.keep_case = bias or Bias(), keep_case
        self.symbols = Symbols()
        self.relations: dict[Signature, Relation] = {}
        self.column_names: dict[Signature, tuple[str, ...]] = {}
        for key, rows in facts.items():
            self._store(key, rows)
        self.program = Program(rules, set(self.relations))

    @property
    def signatures(self) -> list[Signature]:
        """The name and arity of each predicate that has facts or rules."""
        return list(dict.fromkeys([*self.relations, *(rule.head.signature for rule in self.program.clauses)]))

    @property
    def n_facts(self) -> int:
        return sum(map(len, self.relations.values()))

    def facts(self, name: str, arity: int) -> list[tuple[Term, ...]]:
        """The distinct facts of a predicate, with the anonymous variable for a missing value."""
        return self.symbols.decode(self.relations[name, arity].columns)

    def encode(self, table: Table) -> Ints:
        """Examples as a matrix of codes, with a row for each argument."""
        codes = stacked([self.symbols.encode(table.values(name)) for name in table.names], table.n_rows)
        # The text "7" is the number 7, as in a table of facts, unless some fact has that very text.
        unknown = ~self.mentions(codes) & (codes != MISSING)
        positions, distinct = pd.factorize(codes[unknown])
        codes[unknown] = self.symbols.encode([constant(self.symbols.terms[code]) for code in distinct])[
            positions
        ]
        return codes

    def mentions(self, codes: Ints) -> Bools:
        """Whether each code is an argument of some fact."""
        is_held = np.zeros(len(self.symbols.terms), dtype=bool)
        for relation in self.relations.values():
            for values in relation.values:
                is_held[values] = True
        return is_held.take(codes)

    def with_rules(self, rules: Iterable[Clause]) -> "Background":
        """The same with more rules. They replace any that it has for the same predicates."""
        new = list(rules)
        replaced = {rule.head.signature for rule in new}
        kept = [rule for rule in self.program.clauses if rule.head.signature not in replaced]
        return self._changed(self.relations, [*kept, *new])

    def with_relations(self, relations: Mapping[Signature, Relation]) -> "Background":
        return self._changed({**self.relations, **relations}, self.program.clauses)

    def without(self, name: str) -> "Background":
        """The same without the facts and rules of any predicate of that name."""
        relations = {key: relation for key, relation in self.relations.items() if key[0] != name}
        return self._changed(relations, [rule for rule in self.program.clauses if rule.head.name != name])

    def usable(self, target: str) -> list[Signature]:
        """The predicates that clauses for the target may call. None of them can give its labels away."""
        telling = self.program.resting_on(target)
        listed = self.signatures if self.bias.usable is None else self.bias.usable
        return [
            signature for signature in listed if self.program.knows(signature) and signature not in telling
        ]

    def check(self, target: str, arity: int) -> None:
        """Report an unknown predicate, a wrong arity, an impossible mode or unstratified negation."""
        for signature in self.bias.types:
            if signature[0] == target and (target, arity) not in self.bias.types:
                raise InputError(
                    f"{indicator(signature)} is declared, but its examples have {arity} arguments."
                )
        self._check_declared(target)
        usable = self.usable(target)
        for signature, place in self.program.unknown_calls(usable):
            raise self.program.unknown(signature, place)
        self.program.check_stratified(usable)
        prover = Prover(self)
        for mode in self.bias.modes:
            if mode.signature in usable:
                _check_mode(mode, prover)

    def _check_declared(self, target: str) -> None:
        """Published tasks declare predicates that happen to have no facts, so that alone is no error."""
        places = {mode.signature: mode.place for mode in self.bias.modes} | dict(self.bias.usable or {})
        names = {name for name, _ in self.signatures}
        for signature, place in places.items():
            if signature[0] != target and not self.program.knows(signature):
                if signature[0] in names:
                    raise self.program.unknown(signature, place)
                warn(f"{self.program.unknown(signature, place)} Learning goes on without it.")

    def __repr__(self) -> str:
        return f"<Background: {self.n_facts:,} facts and {len(self.program.clauses)} rules>"

    def __deepcopy__(self, memo: Any) -> "Background":
        return self  # scikit-learn copies an estimator's settings for every fold

    def _changed(self, relations: dict[Signature, Relation], rules: Iterable[Clause]) -> "Background":
        changed = copy(self)
        changed.relations, changed.program = relations, Program(rules, set(relations))
        return changed

    def _store(self, key: str | Signature, rows: Facts) -> None:
        if isinstance(rows, pd.DataFrame):
            arities, columns = {rows.shape[1]}, [column for _, column in rows.items()]
        else:
            arities, columns = set(map(len, rows)), list(zip(*rows, strict=False))
        name, arities = (key, arities) if isinstance(key, str) else (key[0], arities | {key[1]})
        if len(arities) != 1:
            raise InputError(
                f"The facts of {name} must have one arity. Give them under the key ({name!r}, arity)."
            )
        signature = name, arities.pop()
        codes = [self.symbols.encode(column) for column in columns]
        self.relations[signature] = Relation(np.array(codes, dtype=np.intp).reshape(signature[1], len(rows)))
        if isinstance(rows, pd.DataFrame):
            self.column_names[signature] = tuple(map(str, rows.columns))


def checked_background(setting: object) -> Background:
    if not isinstance(setting, Background):
        raise InputError(
            "A relational model needs facts. Pass background=load_task(...).background"
            + ("." if setting is None else f", not a {type(setting).__name__}.")
        )
    return setting


def _check_mode(mode: Mode, prover: Prover) -> None:
    """A `#` argument may be given too, as the constant is there by the time that the clause runs."""
    if mode.signature in prover.program.rules:
        try:
            prover.check_call(mode.signature, tuple(at for at, mark in enumerate(mode.marks) if mark != "-"))
        except UnboundError as error:
            raise error_at(
                mode.place,
                f"{mode.name}({', '.join(mode.marks)}) is an impossible mode. {error} "
                f"Mark more arguments with {INPUT}.",
            ) from error
