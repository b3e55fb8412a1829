"""Which predicate a task is about, and how many arguments it has."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import pandas as pd

from rulelearn.data.relations.bias import indicator
from rulelearn.data.relations.formats.contents import Contents, listed
from rulelearn.data.relations.formats.labels import as_frame, ends_with_class
from rulelearn.data.tables.reading.spelling import find_spelling
from rulelearn.errors import InputError, suggestion

if TYPE_CHECKING:
    from rulelearn.rules.rule_set import RuleSet

FOR_NEGATIVES = (
    "give false examples with negatives= (--negatives) or, if all the true ones are listed, "
    "set closed_world=True (--closed-world)"
)


class Target(NamedTuple):
    """`arity` does not count a class. The name is empty, or the arity None, where it is not known.

    `arguments` are the names of the arguments, if a model knows them.
    """

    name: str
    arity: int | None
    arguments: tuple[str, ...] = ()


def parse_target(text: str | None) -> Target:
    name, _, arity = (text or "").rpartition("/")
    is_indicator = name and arity.isdecimal() and len(arity) < 6
    return Target(name, int(arity)) if is_indicator else Target(text or "", None)


def target_of(rules: RuleSet, asked: Target) -> Target:
    """The model's target, unless the user named another."""
    arguments = tuple(column.name for column in rules.columns)
    heads = (rule.head.signature for rule in rules.rules if rule.head)
    name, arity = next(heads, (rules.target, len(arguments)))
    return Target(asked.name or name, arity if asked.arity is None else asked.arity, arguments)


def chosen_target(contents: Contents, asked: Target, required: bool) -> Target:
    """The target that the user named, or else the task's only one."""
    declared = (
        list(contents.targets)
        or sorted(contents.examples, key=lambda name: -len(contents.examples[name]))[:1]
    )
    relations = sorted({name for name, _ in contents.facts} | {*declared, *contents.examples})
    choices = f"It has: {listed(declared or relations) or 'no facts'}."
    name = asked.name or (declared[0] if len(declared) == 1 else "")
    if not name and required:
        raise InputError(f"Say what the task should learn with target= (--target). {choices}")
    if name and name not in relations:
        hint = _as_column(name, contents) or suggestion(name, relations)
        hint = hint or f" Give examples with positives= (--positives). {choices}"
        raise InputError(f"The task has no examples, table or facts named {name!r}.{hint}")
    target = Target(name, contents.targets.get(name) if asked.arity is None else asked.arity, asked.arguments)
    _check_examples(contents, target)
    return target


def _as_column(name: str, contents: Contents) -> str:
    for (table, _), rows in contents.facts.items():
        if isinstance(rows, pd.DataFrame) and find_spelling(name, list(map(str, rows.columns))):
            return f" It is a column of {table}. With that column last, use --target {table}."
    return ""


def _check_examples(contents: Contents, target: Target) -> None:
    for name, examples in contents.examples.items():
        if name != target.name and name not in contents.targets:
            raise InputError(
                f"{examples.place}: this is an example of {name!r}, but the target is {target.name!r}."
            )
        if (
            name == target.name
            and None not in (target.arity, examples.arity)
            and target.arity != examples.arity
        ):
            raise InputError(
                f"{examples.place}: {name} has {examples.arity} arguments here, not {target.arity}."
            )


def own_table(contents: Contents, target: Target) -> pd.DataFrame:
    """The table or the facts named like the target. They may have a class as one more column."""
    widths = [arity for name, arity in contents.facts if name == target.name]
    if not widths:
        raise InputError(
            f"There are no examples of {target.name!r}. Give them with positives= (--positives)."
        )
    fitting = [width for width in widths if target.arity is None or width - target.arity in (0, 1)]
    if len(fitting) != 1:
        listing = " and ".join(indicator((target.name, width)) for width in widths)
        wanted = "one of them" if fitting else f"{target.arity} argument(s), and perhaps a class after those"
        raise InputError(f"The task has {listing}, but the target must have {wanted}.")
    signature = target.name, fitting[0]
    table = as_frame(contents.facts[signature], contents.argument_names(signature))
    names = list(map(str, table.columns))
    found = [find_spelling(argument, names) for argument in target.arguments]
    if None in found or not isinstance(contents.facts[signature], pd.DataFrame):
        return table
    return table.iloc[:, sorted(range(len(names)), key=lambda at: names[at] not in found)]


def has_class(table: pd.DataFrame, target: Target, all_true: bool) -> bool:
    """Whether the table's last column is the class. `all_true` says that its rows are true examples."""
    width = table.shape[1]
    if target.arity is not None:
        return width > target.arity
    if all_true or width < 2:
        return False
    if not ends_with_class(table):
        raise InputError(
            f"The last column of {target.name!r} does not look like a class. If each row is a true example, "
            f"{FOR_NEGATIVES}. If it is the class, write the target as {indicator((target.name, width - 1))}."
        )
    return True
