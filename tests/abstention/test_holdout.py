import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from rulelearn.abstention.holdout import holdout_folds, random_parts, repeat_groups


def test_copies_share_a_number():
    X = pd.DataFrame({"a": [1.5, 2.5, 1.5, np.nan, np.nan], "b": list("xyxzz")})
    assert repeat_groups(X).tolist() == [0, 1, 0, 2, 2]
    assert repeat_groups(X.iloc[1:4]) is None


def test_a_table_with_few_possible_rows_has_no_copies():
    assert repeat_groups(pd.DataFrame(np.random.default_rng(0).integers(0, 2, (200, 3)))) is None


def test_a_large_table_holds_out_a_third_of_each_class():
    y = pd.Series(["a"] * 297 + ["b"] * 6 + ["c"])
    (rows,) = holdout_folds(y, None, seed=0)
    assert y[rows].value_counts().to_dict() == {"a": 99, "b": 2}


@given(st.lists(st.tuples(st.sampled_from("abc"), st.integers(0, 12)), min_size=1), st.integers(0, 9))
def test_no_group_is_parted_and_every_fit_sees_two_classes(rows, seed):
    y, groups = pd.Series([label for label, _ in rows]), np.array([group for _, group in rows])
    for held_out in holdout_folds(y, groups, seed):
        assert set(groups[held_out]).isdisjoint(np.delete(groups, held_out))
        assert y.drop(held_out).nunique() > 1


def test_random_parts_keep_copies_together():
    X = pd.DataFrame({"a": np.tile(np.arange(50), 2)})
    first, second = random_parts(X, share=0.2)
    assert (len(first), len(second)) == (20, 80) and set(X.a[first]).isdisjoint(X.a[second])
