"""What the readers gather from a task's files."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple, TypeAlias

import pandas as pd

from rulelearn.data.relations.bias import Bias, Mode, Signature
from rulelearn.data.relations.formats.constants import constant_frame
from rulelearn.errors import InputError, warn
from rulelearn.logic.literals import Clause
from rulelearn.logic.terms import Term

Row: TypeAlias = tuple[Term | None, ...]
Relation: TypeAlias = list[Row] | pd.DataFrame

_MOST_LISTED = 8


class Reading(NamedTuple):
    """The settings of `read_table` that hold for all of a task's tables."""

    decimal: str | None = None
    missing: Sequence[str] = ()
    keep_case: bool = False


@dataclass
class Examples:
    """True and false tuples of a target. Under `closed_world`, every tuple not listed as true is false."""

    positives: list[Row] = field(default_factory=list)
    negatives: list[Row] = field(default_factory=list)
    closed_world: bool = False
    place: str = ""

    def __len__(self) -> int:
        return len(self.positives) + len(self.negatives)

    @property
    def arity(self) -> int | None:
        return next((len(rows[0]) for rows in (self.positives, self.negatives) if rows), None)


@dataclass
class Contents:
    """Facts, rules, examples and declarations. `targets` has the arity of each declared target.

    `example_files` are the positive and the negative ones that lie beside the task. `determinations`
    lists, for a target, the predicates that it may call. The rest is as in `Bias`.
    """

    reading: Reading = field(default_factory=Reading)
    facts: dict[Signature, Relation] = field(default_factory=dict)
    rules: list[Clause] = field(default_factory=list)
    targets: dict[str, int] = field(default_factory=dict)
    examples: dict[str, Examples] = field(default_factory=dict)
    test_cases: dict[str, Examples] = field(default_factory=dict)
    example_files: tuple[list[Path], list[Path]] = field(default_factory=lambda: ([], []))
    column_names: tuple[str, ...] = ()
    test_folder: Path | None = None
    files_read: set[Path] = field(default_factory=set)
    modes: list[Mode] = field(default_factory=list)
    types: dict[Signature, Sequence[str]] = field(default_factory=dict)
    usable: dict[Signature, str] = field(default_factory=dict)
    determinations: dict[str, dict[Signature, str]] = field(default_factory=dict)
    members: dict[str, Sequence[Term]] = field(default_factory=dict)
    ordered: set[str] = field(default_factory=set)
    constants: Sequence[Term] | None = None
    recursion: bool | None = None

    def add_facts(self, signature: Signature, rows: Sequence[Row]) -> None:
        self.facts[signature] = [*rows_of(self.facts.get(signature, [])), *rows]

    def add_table(self, name: str, frame: pd.DataFrame) -> None:
        if (name, frame.shape[1]) in self.facts:
            raise InputError(f"The relation {name!r} is given twice. Remove one copy, or rename it.")
        self.facts[name, frame.shape[1]] = frame

    def add_examples(self, name: str, rows: Sequence[Row], are_true: bool, place: str) -> None:
        examples = self.examples.setdefault(name, Examples(place=place))
        known = self.targets.get(name, examples.arity)
        if rows and known not in (None, len(rows[0])):
            raise InputError(f"{place}: this example has {len(rows[0])} arguments, but {name} has {known}.")
        (examples.positives if are_true else examples.negatives).extend(rows)

    def is_first_visit(self, path: Path) -> bool:
        is_new = path.resolve() not in self.files_read
        self.files_read.add(path.resolve())
        return is_new

    def argument_names(self, signature: Signature) -> list[str]:
        """The example table's columns; or the types, numbered where one comes twice; or A, B, C and so on."""
        if len(self.column_names) == signature[1]:
            return list(self.column_names)
        if types := self.types.get(signature):
            return [
                f"{name}{types[: at + 1].count(name)}" if types.count(name) > 1 else name
                for at, name in enumerate(types)
            ]
        return [
            ascii_uppercase[position % 26] + str(position // 26 or "") for position in range(signature[1])
        ]

    def bias(self, target: str) -> Bias:
        allowed = self.determinations.get(target, {})
        declared = self.usable or allowed
        usable = {
            signature: place for signature, place in declared.items() if not allowed or signature in allowed
        }
        is_listed = any(name == target for name, _ in usable) or not declared
        return Bias(
            modes=[mode for mode in self.modes if not allowed or mode.signature in allowed],
            types=self.types,
            usable=usable if declared else None,
            members=self.members,
            ordered=self.ordered,
            constants=self.constants,
            recursion=is_listed if self.recursion is None else self.recursion,
        )


def rows_of(relation: Relation) -> list[Row]:
    if isinstance(relation, list):
        return relation
    frame = constant_frame(relation).astype(object)
    return list(map(tuple, frame.where(frame.notna(), None).to_numpy()))


def listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _MOST_LISTED} more" if len(names) > _MOST_LISTED else ""
    return ", ".join(names[:_MOST_LISTED]) + more


def say_ignored(what: str, statements: Sequence[tuple[str, str]]) -> None:
    """One warning for statements, each with its place, that have no effect here."""
    if statements:
        lines = (f"\n  {place}: {text[:90]}{'...' * (len(text) > 90)}" for place, text in statements)
        warn(f"These {what} were ignored:{''.join(lines)}")
