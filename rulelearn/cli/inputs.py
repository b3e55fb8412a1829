"""From a command's DATA argument and its options to examples, for tables and relations alike."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from os.path import isfile
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from rulelearn.cli.options import Given, flag_of, split_names
from rulelearn.data.tables.identifiers import identifier_columns
from rulelearn.data.tables.reading import read_table
from rulelearn.data.tables.reading.spelling import spelling_key, spelt_as_in
from rulelearn.data.tables.schema import category_text
from rulelearn.data.tables.table import Table
from rulelearn.errors import InputError, warn
from rulelearn.files import read_text, source_name

if TYPE_CHECKING:
    from rulelearn.data.relations.background import Background

_TASK_SUFFIXES = {".pl", ".b", ".d", ".sqlite", ".sqlite3", ".db"}
_TASK_SETTINGS = ("positives", "negatives", "closed_world")


@dataclass(frozen=True)
class Examples:
    """Labelled rows. `aside` has the columns that were asked for by name and kept out of `X`."""

    X: pd.DataFrame
    y: pd.Series
    background: Background | None = None
    aside: pd.DataFrame | None = None

    @cached_property
    def classes(self) -> list[Any]:
        return sorted(self.y.dropna().unique().tolist())

    def label(self, text: str, flag: str) -> Any:
        """The class that the user means."""
        by_text = {category_text(label): label for label in self.classes}
        return by_text[spelt_as_in(text, by_text, f"{flag}: there is no class")]

    def column(self, name: str) -> str:
        return spelt_as_in(name, list(self.X.columns), "The rules can use no column")

    def take(self, rows: Any) -> Examples:
        aside = None if self.aside is None else self.aside.iloc[rows]
        return replace(self, X=self.X.iloc[rows], y=self.y.iloc[rows], aside=aside)


def training_examples(data: str, source: Given, aside: Sequence[str] = ()) -> Examples:
    """The rows to learn from, without ID columns, dates and rows that have no label."""
    if is_task(data, source):
        return task_examples(data, source)
    table = read_table(data, **table_settings(source))
    columns = list(table.columns)
    if "target" not in source:
        raise InputError(f"Name the column to predict with --target. The last one is {columns[-1]!r}.")
    target, *others = (
        spelt_as_in(n, columns, f"{source_name(data)} has no column") for n in [source["target"], *aside]
    )
    features = table.drop(columns=[target, *others])
    kept = table[others].set_axis(list(aside), axis=1)
    return labelled(Examples(_without_names_and_dates(features, source), table[target], aside=kept), data)


def is_task(data: str, source: Given) -> bool:
    path = Path(data)
    return (
        path.is_dir() or path.suffix.lower() in _TASK_SUFFIXES or any(key in source for key in _TASK_SETTINGS)
    )


def task_examples(data: str, source: Given) -> Examples:
    from rulelearn.data.relations.tasks import load_task

    for key in source.keys() - {"target", *_TASK_SETTINGS}:
        raise InputError(f"{flag_of(key)} is for tables, but {data} is a relational task.")
    task = load_task(data, **source)
    return Examples(task.X, task.y, task.background)


def table_settings(source: Given) -> Given:
    """The options as `read_table` takes them."""
    settings = {key: value for key, value in source.items() if key != "target"}
    if names := source.get("names"):
        settings["names"] = split_names(read_text(names) if isfile(names) else names)
    return settings


def labelled(examples: Examples, data: str) -> Examples:
    unlabelled = examples.y.isna()
    if unlabelled.all():
        raise InputError(f"No row of {source_name(data)} has a value for {examples.y.name!r}.")
    if not unlabelled.any():
        return examples
    warn(f"{unlabelled.sum():,} of {len(unlabelled):,} rows have no {examples.y.name!r} and were left out.")
    kept = examples.take(~unlabelled.to_numpy())
    # Gaps turn whole numbers into decimals, and the classes should be 0 and 1, not 0.0 and 1.0.
    return replace(kept, y=pd.Series(kept.y.convert_dtypes().tolist(), kept.y.index, name=kept.y.name))


def _without_names_and_dates(X: pd.DataFrame, source: Given) -> pd.DataFrame:
    table = Table(X)
    declared = {
        spelling_key(name) for key in ("categorical", "numeric", "ordered") for name in source.get(key, ())
    }
    identifiers = [name for name in identifier_columns(table) if spelling_key(name) not in declared]
    if identifiers:
        warn(
            f"No rules are built on ID columns: {', '.join(identifiers)}. "
            "To use one, name it in --categorical or --numeric."
        )
    if dates := [name for name in table.names if table.describe(name) is None]:
        warn(
            f"Date columns were set aside: {', '.join(dates)}. To use one, derive an age or a weekday from it."
        )
    if len(identifiers) + len(dates) == len(table.names):
        raise InputError("Besides the target, there is no column to build rules on.")
    return X.drop(columns=identifiers + dates)
