"""The table engine's counts, against the matcher and against values worked by hand."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulelearn.data.tables.encoding import binned
from rulelearn.data.tables.table import Table
from rulelearn.induction.growth import Grower, foil_gain
from rulelearn.induction.problem import Problem
from rulelearn.induction.space import Goal
from rulelearn.induction.tables.bodies import in_reading_order, with_literal, with_single_categories
from rulelearn.induction.tables.space import TableSpace
from rulelearn.logic.literals import Comparison, OneOf


def space_of(frame, **options):
    table = Table(frame)
    return TableSpace(
        table, [table.describe(name) for name in table.names], np.zeros(len(frame), int), **options
    )


def goal_of(is_positive, weights=None):
    weights = np.ones(len(is_positive)) if weights is None else weights
    return Goal(1, np.arange(len(is_positive)), np.asarray(is_positive), weights)


ROW = st.tuples(
    st.sampled_from([-np.inf, -2.5, 0.0, 1e-9, 3.0, 7.0, np.inf, np.nan]),
    st.sampled_from(["a", "b", "c", None]),
    st.sampled_from(["low", "mid", "high", None]),
    st.sampled_from([True, False, None]),
    st.booleans(),
    st.integers(1, 8),
)


@given(st.lists(ROW, min_size=2, max_size=30))
def test_the_histogram_counts_what_each_printed_test_covers(rows):
    frame = pd.DataFrame(rows, columns=["number", "kind", "grade", "flag", "positive", "weight"]).astype(
        {"grade": pd.CategoricalDtype(["low", "mid", "high"], ordered=True), "flag": "boolean"}
    )
    is_positive, weights = frame.pop("positive").to_numpy(), frame.pop("weight").to_numpy() / 4
    space = space_of(frame, exact=True)
    candidates = space.draft(goal_of(is_positive, weights)).candidates()
    for choice in range(len(candidates.positive)):
        covered = space.cover(1, (space.catalogue.literal(choice),))
        assert candidates.positive[choice] == weights[covered & is_positive].sum()
        assert candidates.negative[choice] == weights[covered & ~is_positive].sum()


def test_a_sample_estimates_the_counts_of_many_rows():
    random = np.random.default_rng(0)
    frame, weights = pd.DataFrame({"x": random.integers(0, 10, 20_000)}), random.exponential(size=20_000)
    goal = goal_of(random.random(20_000) < frame.x.to_numpy() / 10, weights)
    exact, sampled = (space_of(frame, exact=exact).draft(goal) for exact in (True, False))
    assert sampled.positive == exact.positive
    errors = np.abs(sampled.candidates().positive - exact.candidates().positive)
    assert 0 < errors.max() < 0.06 * exact.positive


def test_foil_gain_by_hand():
    space = space_of(pd.DataFrame({"kind": list("aaaabbbbbb")}))
    draft = space.draft(goal_of([True] * 3 + [False] + [True] + [False] * 5))
    gains = foil_gain(draft, draft.candidates())
    assert space.catalogue.literal(0) == Comparison("kind", "=", "a")
    assert gains == pytest.approx([3 * (np.log(3 / 4) - np.log(4 / 10)), np.log(1 / 6) - np.log(4 / 10)])


def test_literals_are_drawn_in_proportion_to_gain_among_the_near_best():
    # Each column keeps only positives: 10, 8 and 2 of them.
    frame = pd.DataFrame({name: np.arange(40) < kept for name, kept in {"a": 10, "b": 8, "c": 2}.items()})
    y = (np.arange(40) < 20).astype(int)
    grower = Grower(Problem(space_of(frame), y, np.ones(40), 2, np.random.default_rng(0)), stochastic=True)
    drawn = pd.Series([next(grower.grown(goal_of(y == 1)))[0].column for _ in range(1500)])
    assert drawn.value_counts(normalize=True).to_dict() == pytest.approx(
        {"a": 10 / 18, "b": 8 / 18}, abs=0.03
    )


def test_a_column_that_is_mostly_zero_keeps_cuts_in_its_tail():
    table = Table(pd.DataFrame({"gain": [0] * 9800 + list(range(1, 201))}))
    assert 16 <= binned(table, table.describe("gain"), 32).n_bins <= 36


def test_polishing_moves_a_bound_between_bin_edges():
    frame = pd.DataFrame({"x": np.arange(1000)})
    goal = goal_of(frame.x >= 437, np.full(1000, 5.0))
    assert space_of(frame).polished(goal, (Comparison("x", ">=", 400),)) == (Comparison("x", ">=", 437),)


@pytest.mark.parametrize(
    "wanted, expected", [("ac", OneOf("kind", ("a", "c"))), ("abcdf", Comparison("kind", "!=", "e"))]
)
def test_polishing_names_the_fewest_categories(wanted, expected):
    frame = pd.DataFrame({"kind": list("abcdef") * 10})
    goal = goal_of(frame.kind.isin(list(wanted)))
    assert space_of(frame).polished(goal, (Comparison("kind", "=", "a"),)) == (expected,)


def test_bounds_merge_and_stand_in_reading_order():
    upper, other, lower = Comparison("x", "<", 9), Comparison("y", "=", "a"), Comparison("x", ">=", 4)
    body = with_literal((upper, Comparison("x", ">=", 2), other), lower)
    assert in_reading_order(body) == (lower, upper, other)


def test_two_bounds_around_one_category_become_equality():
    body = Comparison("grade", ">=", "mid"), Comparison("grade", "<", "high")
    assert with_single_categories(body, {"grade": ("low", "mid", "high")}) == (
        Comparison("grade", "=", "mid"),
    )
