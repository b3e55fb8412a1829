"""From a command's DATA argument and its options to examples, for tables and relations alike."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from rulelearn.cli.options import Given, flag_of, split_names
from rulelearn.data.relations.formats.detection import TABLE_SUFFIXES, is_file, is_task, suffix_of
from rulelearn.data.tables.identifiers import identifier_columns
from rulelearn.data.tables.reading import read_table
from rulelearn.data.tables.reading.spelling import spelling_key, spelt_as_in
from rulelearn.data.tables.schema import Column, Kind, category_text
from rulelearn.data.tables.table import Table
from rulelearn.errors import InputError, warn
from rulelearn.files import read_text, source_name
from rulelearn.pages.wording import counted
from rulelearn.rules.reading import load_rules

if TYPE_CHECKING:
    from rulelearn.data.relations.background import Background
    from rulelearn.data.relations.tasks import Task
    from rulelearn.rules.rule_set import RuleSet

_TASK_SETTINGS = {"positives", "negatives", "background", "closed_world"}
_SHARED_SETTINGS = {"target", "decimal", "missing", "keep_case"}
_FEW_CLASSES = 20


@dataclass(frozen=True)
class Examples:
    """Rows and their labels, if any.

    `aside` has the columns that were asked for by name and kept out of `X`, and `identifiers` the ID
    columns. `test` holds the test cases that came with a task.
    """

    X: pd.DataFrame
    y: Any
    background: Background | None = None
    aside: pd.DataFrame | None = None
    identifiers: pd.DataFrame = field(default_factory=pd.DataFrame)
    test: Examples | None = None

    @cached_property
    def classes(self) -> list[Any]:
        return sorted(self.y.unique().tolist())

    def label(self, text: str, flag: str) -> Any:
        """The class that the user means."""
        by_text = {category_text(label): label for label in self.classes}
        return by_text[spelt_as_in(text, by_text, f"{flag}: there is no class")]

    def column(self, name: str) -> str:
        return spelt_as_in(name, list(self.X.columns), "The rules can use no column")

    def grouping(self, name: str) -> pd.Series:
        """A column to split by. A relational task's is an argument, which the rules go on using."""
        return self.X[self.column(name)] if self.aside is None else self.aside[name]

    def take(self, rows: Any) -> Examples:
        return Examples(self.X.iloc[rows], self.y.iloc[rows], self.background)


def saved_rules(model: str, data: str) -> RuleSet:
    if data.endswith(".rules") and not model.endswith(".rules"):
        raise InputError(f"The rules come first, and then the data: {data} {model}")
    return load_rules(model)


def training_examples(data: str, source: Given, aside: Sequence[str] = ()) -> Examples:
    """The rows to learn from, without ID columns, dates and rows that have no label."""
    if _is_relational(data, source):
        return _task_examples(data, source)
    if spelling_key(source.get("target", "")) in map(spelling_key, source.get("ignore", ())):
        raise InputError(f"The target {source['target']!r} cannot be in --ignore as well.")
    table = _read(data, source)
    if "target" not in source:
        raise InputError(f"Name the column to predict with --target. The last one is {table.columns[-1]!r}.")
    target, *others = (_column(table, name, data) for name in [source["target"], *aside])
    table = _labelled(table, target, data)
    declared = {spelling_key(n) for key in ("categorical", "numeric", "ordered") for n in source.get(key, ())}
    if spelling_key(target) not in declared:
        _check_classes(table[target])
    X, identifiers = _features(table.drop(columns=[target, *others]), declared)
    return Examples(X, table[target], None, table[others].set_axis(list(aside), axis=1), identifiers)


def new_examples(data: str, source: Given, rules: RuleSet, labelled: bool = False) -> Examples:
    """Rows for saved rules, read as those rules need them."""
    if rules.relational:
        return _task_examples(data, source, rules, labelled)
    if _is_relational(data, source):
        raise InputError(f"These rules are for a table, but {data} is given as a relational task.")
    name = source.get("target", rules.target) if labelled else ""
    table = _read(data, source, replace(rules, target=name))
    if not labelled:
        return Examples(table, None)
    target = _column(table, name, data, " Name the true class with --target.")
    table = _labelled(table, target, data)
    return Examples(table.drop(columns=target), table[target])


def _is_relational(data: str, source: Given) -> bool:
    return is_task(data) or not _TASK_SETTINGS.isdisjoint(source)


def _task_examples(data: str, source: Given, rules: RuleSet | None = None, labelled: bool = True) -> Examples:
    from rulelearn.data.relations.tasks import load_task

    if for_tables := sorted(source.keys() - _SHARED_SETTINGS - _TASK_SETTINGS):
        raise InputError(f"{flag_of(for_tables[0])} is for tables, but {data} is read as a relational task.")
    settings = dict(source)
    paths = [data, *settings.pop("background", ())]
    if "positives" not in source and (data == "-" or suffix_of(Path(data)) in TABLE_SUFFIXES):
        settings["examples"] = paths.pop(0)
    task = load_task(paths, **settings, rules=rules, require_labels=rules is None)
    if not labelled:
        return _of_task(task)
    if task.y is None:
        raise InputError(
            f"The examples in {data} have no labels. Give them with --positives and --negatives."
            + " If the rules' last argument is the class, add an @classes line to them."
            * (rules is not None and not rules.columns)
        )
    labels = _known_labels(task.y, data)
    return _of_task(replace(task, X=task.X.loc[labels.index], y=labels))


def _of_task(task: Task) -> Examples:
    return Examples(task.X, task.y, task.background, test=None if task.test is None else _of_task(task.test))


def _read(data: str, source: Given, rules: RuleSet | None = None) -> pd.DataFrame:
    settings = {key: value for key, value in source.items() if key != "target"}
    if names := source.get("names"):
        settings["names"] = split_names(read_text(names) if is_file(Path(names)) else names)
    return read_table(data, **settings, rules=rules, allow_empty=rules is not None)


def _column(table: pd.DataFrame, name: str, data: str, advice: str = "") -> str:
    return spelt_as_in(name, list(table.columns), f"{source_name(data)} has no column", advice)


def _labelled(table: pd.DataFrame, target: str, data: str) -> pd.DataFrame:
    labels = _known_labels(table[target], data)
    table = (table if len(labels) == len(table) else table.loc[labels.index]).copy(deep=False)
    table[target] = labels
    return table


def _known_labels(labels: pd.Series, data: str) -> pd.Series:
    """The labels that are not missing, under their rows' index."""
    unlabelled = labels.isna()
    if unlabelled.all():
        raise InputError(f"No row of {source_name(data)} has a value for {labels.name!r}.")
    if unlabelled.any():
        rows = counted(unlabelled.sum(), "row")
        warn(f"Left out {rows} of {len(labels):,} with no value for {labels.name!r}.")
        labels = labels[~unlabelled]
    # A gap or a ".0" makes decimals of whole numbers, and the classes should be 0 and 1 all the same.
    labels = labels.convert_dtypes() if labels.dtype.kind in "fb" else labels
    return labels.astype(getattr(labels.dtype, "numpy_dtype", labels.dtype))


def _check_classes(y: pd.Series) -> None:
    """Refuse, before any search, a target that measures or names the rows rather than sorting them."""
    counts = y.value_counts()
    is_number = y.dtype.kind in "iuf"
    # Many classes that are numbers are normally numbered 0, 1, 2 and so on.
    are_measured = is_number and not (y.min() in (0, 1) and y.max() <= 1.1 * len(counts))
    if y.dtype.kind in "fM" or (len(counts) > _FEW_CLASSES and (are_measured or (counts == 1).mean() > 0.5)):
        raise InputError(
            f"The target {y.name!r} {'is continuous' if is_number else 'hardly repeats'}, with "
            f"{len(counts):,} different values, and rules predict classes. Group the values first, such as "
            "above and below a threshold. If each really is a class, name it in --categorical."
        )


def _features(X: pd.DataFrame, declared: set[str]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The columns to build rules on, and the ID columns."""
    table = Table(X)
    identifiers = [name for name in identifier_columns(table) if spelling_key(name) not in declared]
    columns = {name: table.describe(name) for name in table.names}
    dates = [name for name, column in columns.items() if column is None]
    if identifiers:
        warn(
            f"No rules are built on ID columns: {', '.join(identifiers)}. "
            "To use one, name it in --categorical or --numeric."
        )
    if dates:
        warn(f"Date columns were set aside: {', '.join(dates)}. To use one, derive an age or a weekday.")
    if len(identifiers) + len(dates) == len(table.names):
        raise InputError("Besides the target, there is no column to build rules on.")
    # Reading has settled that these are categories, so the learner need not question them.
    kept = X.drop(columns=identifiers + dates)
    texts = [name for name in kept if columns[name] == Column(name, Kind.CATEGORY)]
    return kept.astype(dict.fromkeys(texts, "category")), X[identifiers]
