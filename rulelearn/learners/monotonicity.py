"""How far a fitted model's answers run against the directions."""

from typing import Any

import numpy as np

from rulelearn.arrays import Floats
from rulelearn.data.tables.table import as_table
from rulelearn.errors import InputError, not_a_class
from rulelearn.learners.base import usable_columns
from rulelearn.learners.directions import column_directions
from rulelearn.learners.inputs import SCALINGS, InputCoder
from rulelearn.learners.pairs import draw_pairs
from rulelearn.learners.settings import check_choice, check_number, random_state_of


def monotonicity_error(
    model: Any,
    X: Any,
    monotonic_cst: Any = None,
    *,
    pos_label: Any = None,
    n_pairs: int = 100,
    scaling: str = "ranks",
    random_state: Any = 1,
) -> float:
    """The mean squared fall in a fitted model's answer when one column moves in its direction.

    The answer is a regressor's prediction, or the probability of `pos_label` (by default the model's
    own, or else the second class). `n_pairs` fresh pairs for each column are drawn around the rows of X.
    `monotonic_cst` defaults to the directions that the model was given, or found.
    """
    check_number("n_pairs", n_pairs, 1)
    check_choice("scaling", scaling, tuple(SCALINGS))
    if monotonic_cst is None:
        monotonic_cst = getattr(model, "directions_", getattr(model, "monotonic_cst", None))
    table = as_table(X)
    if not (directions := column_directions(monotonic_cst, table)):
        raise InputError("No column has a direction to measure. Pass monotonic_cst, such as {'income': 1}.")
    coder = InputCoder(table, usable_columns(table), scaling)
    pairs = draw_pairs(table, coder, directions, n_pairs, random_state_of(random_state))
    before, after = _answers(model, pairs, pos_label).reshape(2, -1)
    return float(np.mean(np.maximum(before - after, 0) ** 2))


def _answers(model: Any, rows: Any, pos_label: Any) -> Floats:
    if not hasattr(model, "predict_proba"):
        return np.asarray(model.predict(rows), dtype=float)
    classes = list(model.classes_ if hasattr(model, "classes_") else model.classes)
    if pos_label is None:
        pos_label = getattr(model, "pos_label", None)
    if pos_label is None and len(classes) > 2:
        raise InputError("With more than two classes, say which one the directions refer to: pos_label.")
    if pos_label is not None and pos_label not in classes:
        raise not_a_class("pos_label", pos_label, classes)
    return model.predict_proba(rows)[:, 1 if pos_label is None else classes.index(pos_label)]
