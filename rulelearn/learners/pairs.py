"""Pairs of rows that differ in one column, and the net's penalty on them."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from rulelearn.arrays import Floats, Ints
from rulelearn.data.tables.schema import Kind
from rulelearn.data.tables.table import Table
from rulelearn.learners.inputs import InputCoder, Scale, magnitudes
from rulelearn.learners.network import Network, Objective, Output


def draw_pairs(
    table: Table,
    coder: InputCoder,
    directions: Mapping[str, int],
    n_pairs: int,
    random: np.random.RandomState,
) -> Any:
    """Made-up rows in the table's own form: `n_pairs` for each direction in turn, then all of them moved.

    Scaled inputs come from a Gaussian fitted to the table, and a move is uniform on [0, 1] in that scale.
    Unordered categories, and gaps outside the moved column, are those of rows picked at random.
    """
    scales = coder.scales
    levels = _gaussian_like(
        np.array([scale.scaled(table) for scale in scales]), n_pairs * len(directions), random
    )
    moves = random.uniform(size=len(levels))
    moved_column = np.repeat(list(directions), n_pairs)
    donors = table.take(np.tile(random.randint(table.n_rows, size=len(levels)), 2))
    columns = {name: pd.Series(donors.values(name)).array for name in table.names}
    for scale, before in zip(scales, levels.T, strict=True):
        name = scale.column.name
        is_moved = moved_column == name
        values = scale.unscaled(np.append(before, before + is_moved * moves * directions.get(name, 0)))
        values[np.isnan(magnitudes(donors, scale.column)) & ~np.tile(is_moved, 2)] = np.nan
        columns[name] = _as_cells(values, scale, columns[name].dtype)
    frame = pd.DataFrame(columns)
    is_frame = isinstance(table.source, pd.DataFrame)
    return frame.set_axis(table.source.columns, axis=1) if is_frame else frame.to_numpy()


def _gaussian_like(inputs: Floats, n_draws: int, random: np.random.RandomState) -> Floats:
    covariance = np.atleast_2d(np.cov(inputs, bias=True))
    return random.multivariate_normal(inputs.mean(axis=1), covariance, n_draws, check_valid="ignore")


def _as_cells(values: Floats, scale: Scale, dtype: Any) -> Any:
    if scale.column.kind is Kind.NUMBER:
        return values
    if scale.column.kind is Kind.BOOLEAN:
        return pd.arrays.BooleanArray(values > 0.5, np.isnan(values))
    ranks: Ints = np.nan_to_num(values.round().clip(0, len(scale.column.order) - 1), nan=-1).astype(int)
    return pd.Categorical.from_codes(ranks, dtype=dtype)


def hint_penalty(network: Network, output: Output, pairs: Floats, signs: Floats, weight: float) -> Objective:
    """`weight` times the mean squared violation over the pairs, whose inputs are in `draw_pairs` order.

    `signs`, outputs by pairs, is 1 where the move should not lower that output and -1 for the reverse.
    """
    n_pairs = pairs.shape[1] // 2

    def objective(weights: Floats) -> tuple[float, Floats]:
        activity = network.forward(weights, pairs)
        # The output rises with the score, so scores show which pairs are violated. Few are.
        falls = (activity.scores[:, :n_pairs] - activity.scores[:, n_pairs:]) * signs
        violated = np.flatnonzero((falls > 0).any(axis=0))
        activity = activity.take(np.append(violated, violated + n_pairs))
        answers, slopes = output.answer(activity.scores)
        drops = (answers[:, : len(violated)] - answers[:, len(violated) :]) * (falls[:, violated] > 0)
        slopes = slopes * np.hstack([drops, -drops]) * (2 * weight / n_pairs)
        return float(np.vdot(drops, drops)) * weight / n_pairs, network.backward(weights, activity, slopes)

    return objective
