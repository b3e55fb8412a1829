"""A relational task: examples as a table of head arguments, their labels, and a background."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import pandas as pd

from rulelearn.data.relations.background import Background
from rulelearn.data.relations.bias import indicator
from rulelearn.data.relations.closed_world import closed_world_negatives
from rulelearn.data.relations.formats import labels
from rulelearn.data.relations.formats.constants import constant_frame
from rulelearn.data.relations.formats.contents import Contents, Examples, Reading, rows_of
from rulelearn.data.relations.formats.examples import ExampleSource
from rulelearn.data.relations.formats.sources import Source, read_task
from rulelearn.data.relations.formats.target import (
    FOR_NEGATIVES,
    Target,
    chosen_target,
    has_class,
    own_table,
    parse_target,
    target_of,
)
from rulelearn.data.relations.suspicions import warn_of_copied_labels, warn_of_unlike_keys
from rulelearn.data.tables.reading import with_noted
from rulelearn.errors import InputError, warn

if TYPE_CHECKING:
    from rulelearn.rules.rule_set import RuleSet


@dataclass(frozen=True, eq=False)
class Task:
    """`X` has a row for each example and a column for each argument. `y` is named after the target.

    `test` holds the test cases that came with the task, if any did.
    """

    X: pd.DataFrame
    y: pd.Series | None
    background: Background
    test: Task | None = None

    def __repr__(self) -> str:
        target = "" if self.y is None else f" of {self.y.name}/{self.X.shape[1]}"
        return f"<Task: {len(self.X):,} examples{target}, {self.background.n_facts:,} facts>"


def load_task(
    path: Source | Sequence[Source],
    positives: ExampleSource | Sequence[ExampleSource] | None = None,
    negatives: ExampleSource | Sequence[ExampleSource] | None = None,
    target: str | None = None,
    *,
    closed_world: bool = False,
    require_labels: bool = True,
    examples: ExampleSource | None = None,
    rules: RuleSet | None = None,
    decimal: str | None = None,
    missing: Sequence[str] = (),
    keep_case: bool = False,
) -> Task:
    """Load Prolog, Aleph, Popper, BoostSRL or FOIL files, a folder of tables, SQLite or a dict of DataFrames.

    `path` may be a list, such as a folder of tables and a file of rules. `positives` and `negatives` are
    files of examples, or DataFrames, to use in place of the task's own. `target` names the predicate to
    learn or, with no examples, the table whose last column is the class. "name/2" also says that the head
    has two arguments. With `closed_world`, whatever is not listed as true is false. `examples` is a
    table to use in place of the target's own. `decimal`, `missing` and `keep_case` are as in `read_table`.

    To predict, set `require_labels=False`. Then no negatives are needed, and `y` is None without labels.
    `rules` supplies the target, the names of its arguments, and the way in which its tables were read.
    """
    asked = parse_target(target)
    if rules is not None:
        asked = target_of(rules, asked)
    reading = Reading(decimal, *with_noted(rules, _several(missing), keep_case))
    contents = read_task(
        _several(path), _several(positives), _several(negatives), examples, asked.name, reading
    )
    wanted = chosen_target(contents, asked, required=require_labels)
    background = _background(contents, wanted.name)
    if not wanted.name:
        return Task(pd.DataFrame(), None, background)
    task = Task(*_examples(contents, wanted, background, closed_world, require_labels), background)
    if require_labels:
        _check_learnable(task, wanted.name)
    return replace(task, test=_test_cases(contents, wanted.name, task))


def _several(value: Any) -> list[Any]:
    return [] if value is None else list(value) if isinstance(value, list | tuple) else [value]


def _background(contents: Contents, target: str) -> Background:
    """Everything but the target's own facts and rules, which would give its labels away."""
    tables = {
        key: constant_frame(rows) for key, rows in contents.facts.items() if isinstance(rows, pd.DataFrame)
    }
    warn_of_unlike_keys({name: table for (name, _), table in tables.items()})
    facts = {key: rows for key, rows in (contents.facts | tables).items() if key[0] != target}
    rules = [rule for rule in contents.rules if rule.head.name != target]
    if place := next((rule.place for rule in contents.rules if rule.head.name == target), ""):
        warn(f"{place}: rules for the target are not background. To start from them, use initial_rules.")
    return Background(facts, rules, contents.bias(target), contents.reading.keep_case)


def _examples(
    contents: Contents, target: Target, background: Background, closed_world: bool, require_labels: bool
) -> tuple[pd.DataFrame, pd.Series | None]:
    examples = contents.examples.get(target.name, Examples())
    names = contents.argument_names((target.name, examples.arity or 0))
    if not examples.positives and (require_labels or not examples.negatives):
        table, all_true = own_table(contents, target), closed_world or bool(examples.negatives)
        if has_class(table, target, all_true):
            return labels.arguments_and_class(target.name, table)
        if not (all_true or require_labels):
            return constant_frame(table), None
        examples, names = replace(examples, positives=rows_of(table)), list(table.columns)
    if closed_world or examples.closed_world:
        complete: list[Any] = [row for row in examples.positives if None not in row]
        implied = closed_world_negatives(complete, target.name, background)
        examples = replace(examples, negatives=list(dict.fromkeys([*examples.negatives, *implied])))
    return labels.true_and_false(target.name, examples, names)


def _check_learnable(task: Task, target: str) -> None:
    signature = indicator((target, task.X.shape[1]))
    if task.X.empty:
        raise InputError(f"{signature} needs at least one argument and one example.")
    if task.y is not None and task.y.dtype == bool and task.y.all():
        raise InputError(f"{signature} has only true examples: {FOR_NEGATIVES}.")
    task.background.check(target, task.X.shape[1])
    warn_of_copied_labels(task.X, task.y, task.background)


def _test_cases(contents: Contents, target: str, task: Task) -> Task | None:
    if contents.test_folder is not None:
        return load_task(contents.test_folder, target=target, require_labels=False)
    if cases := contents.test_cases.get(target):
        return Task(*labels.true_and_false(target, cases, list(task.X.columns)), task.background)
    return None
