"""From a target's examples, or from its own table, to X and y."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from rulelearn.data.relations.formats.constants import constant_frame
from rulelearn.data.relations.formats.contents import Examples, Relation, Row
from rulelearn.errors import warn
from rulelearn.logic.printing import term_text
from rulelearn.logic.terms import Compound

_TRUTH = {"true": True, "false": False}


def as_frame(relation: Relation, names: Sequence[str]) -> pd.DataFrame:
    if isinstance(relation, pd.DataFrame):
        return relation.reset_index(drop=True)
    return pd.DataFrame(relation, columns=list(names), dtype=object)


def true_and_false(target: str, examples: Examples, names: Sequence[str]) -> tuple[pd.DataFrame, pd.Series]:
    _warn_of_contradictions(target, examples.positives, examples.negatives)
    X = as_frame(examples.positives + examples.negatives, names).infer_objects()
    return X, pd.Series(np.arange(len(X)) < len(examples.positives), name=target)


def arguments_and_class(target: str, table: pd.DataFrame) -> tuple[pd.DataFrame, pd.Series]:
    labels = table.iloc[:, -1].rename(target)
    if len(labels) and labels.isin(_TRUTH).all():
        labels = labels.map(_TRUTH)
    return constant_frame(table.iloc[:, :-1]), labels.infer_objects()


def ends_with_class(table: pd.DataFrame) -> bool:
    """Whether the last column reads as a class, and not as one more argument like the child in parent/2."""
    if table.shape[1] < 2:
        return False
    rows = (
        table.set_axis(range(table.shape[1]), axis="columns")
        .dropna(subset=table.shape[1] - 1)
        .drop_duplicates()
    )
    arguments, labels = rows.iloc[:, :-1], rows.iloc[:, -1]
    names = [label for label in labels.unique() if isinstance(label, str)]
    is_an_argument = len(names) > 2 and arguments.isin(names).any(axis=None)
    has_many_each = arguments.duplicated().sum() > len(rows) / 5
    return labels.nunique() <= max(3, len(rows) / 2) and not is_an_argument and not has_many_each


def _warn_of_contradictions(target: str, positives: list[Row], negatives: list[Row]) -> None:
    true = set(positives)
    if both := [row for row in negatives if row in true and None not in row]:
        example = term_text(Compound(target, both[0]))  # type: ignore[arg-type]
        warn(f"{len(both)} example(s) are listed as both true and false, such as {example}.")
