"""Referring a row when that costs less than the cheapest answer is expected to."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from rulelearn.errors import InputError, not_a_class
from rulelearn.rules.parts import Abstention, Label


def cost_abstention(costs: Any, referral_cost: float, classes: Sequence[Label]) -> Abstention:
    """`costs[true][answered]` goes by position or, in a dict or DataFrame, by class.

    Where no cost is given, a wrong answer costs 1 and a right one nothing.
    """
    try:
        matrix = np.array(_in_order(costs, classes), dtype=float)
    except InputError:
        raise
    except (TypeError, ValueError) as error:
        raise InputError(f"costs must be a matrix of numbers: {error}") from error
    if matrix.shape != (len(classes),) * 2 or not np.isfinite(matrix).all():
        raise InputError(
            f"costs needs a finite number for each true class (rows) and each answer (columns), "
            f"in the order {list(classes)}, but has shape {matrix.shape}."
        )
    return Abstention(costs=tuple(map(tuple, matrix.tolist())), referral_cost=float(referral_cost))


def _in_order(costs: Any, classes: Sequence[Label]) -> Any:
    usual = pd.DataFrame(1 - np.eye(len(classes)), index=list(classes), columns=list(classes))
    if costs is None:
        return usual
    if not isinstance(costs, Mapping | pd.DataFrame):
        return costs
    given = costs if isinstance(costs, pd.DataFrame) else pd.DataFrame(dict(costs)).T
    for label in (*given.index, *given.columns):
        if label not in classes:
            raise not_a_class("costs", label, classes)
    return given.reindex_like(usual).astype(float).fillna(usual)
