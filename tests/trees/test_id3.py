import itertools

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier

from rulelearn import ID3Classifier, RuleLearnError, RuleLearnWarning, parse_rules
from rulelearn.induction.trees.gains import information
from rulelearn.logic.printing import body_text


def bodies(model):
    return [body_text(rule.body) for rule in model.rules_.rules]


def test_information_is_rows_times_entropy():
    assert information(np.array([9.0, 5.0])) / 14 / np.log(2) == pytest.approx(0.940286, abs=1e-6)
    assert information(np.array([4.0, 0.0])) == 0


def test_a_leaf_of_three_soft_and_one_hard_gives_four_sevenths():
    X = pd.DataFrame({"tears": ["normal"] * 4 + ["reduced"] * 5})
    model = ID3Classifier(prune=False).fit(X, ["soft"] * 3 + ["hard"] + ["none"] * 5)
    assert model.classes_.tolist() == ["hard", "none", "soft"]
    assert model.predict_proba(X[:1]).tolist() == [pytest.approx([2 / 7, 1 / 7, 4 / 7])]
    assert model.confidence(X[:1]) == pytest.approx([4 / 7])


def test_a_category_splits_many_ways_and_prints_as_a_tree():
    X = pd.DataFrame(itertools.product(["bus", "car", "foot"], [1, 2, 8, 9, 10]), columns=["travel", "km"])
    y = np.select([X.travel == "bus", (X.travel == "foot") & (X.km > 5)], ["late", "tired"], "fine")
    assert str(ID3Classifier(prune=False).fit(X, y).tree_).splitlines() == [
        "travel = bus: late  [rule 1, 5 of 5]",
        "travel = car: fine  [rule 2, 5 of 5]",
        "not(travel in {bus, car})",
        "|   km < 5: fine  [rule 3, 2 of 2]",
        "|   not(km < 5): tired  [rule 4, 3 of 3]",
    ]


@pytest.mark.parametrize("seed, n_rows", [(0, 150), (1, 150), (2, 900)])
def test_the_first_splits_are_those_of_scikit_learns_entropy_tree(seed, n_rows):
    random = np.random.default_rng(seed)
    X = random.integers(0, 5000, (n_rows, 4))
    y = np.digitize(X[:, 0] + X[:, 1] + random.normal(0, 900, n_rows), [4000, 6000])
    theirs = DecisionTreeClassifier(criterion="entropy", max_leaf_nodes=5).fit(X, y).apply(X)
    ours = ID3Classifier(prune=False, max_rules=5).fit(X, y).decide(X).rule
    assert len(set(zip(ours, theirs, strict=True))) == ours.nunique() == 5


def test_a_cut_falls_exactly_where_the_class_changes_even_inside_a_bin():
    X = pd.DataFrame({"x": np.arange(100_000)})
    assert bodies(ID3Classifier().fit(X, X.x >= 31_337)) == ["x < 31337", "not(x < 31337)"]


def test_a_column_can_be_cut_more_often_than_it_has_bins():
    X = np.random.default_rng(0).random((9000, 2))
    y = (X[:, 0] * 300).astype(int)
    model = ID3Classifier().fit(X, y)
    assert model.rules_.n_rules == 300 and model.score(X, y) == 1


@pytest.mark.parametrize(
    "class_of_missing, expected",
    [
        ("low", ["x >= 5", "not(x >= 5)"]),
        ("high", ["x < 5", "not(x < 5)"]),
    ],
)
def test_missing_values_join_the_side_that_they_resemble(class_of_missing, expected):
    X = pd.DataFrame({"x": [1, 9, np.nan] * 20})
    assert bodies(ID3Classifier().fit(X, ["low", "high", class_of_missing] * 20)) == expected


def test_being_missing_is_a_test_of_its_own():
    X = pd.DataFrame({"x": [1, 5, 9, np.nan] * 20})
    assert bodies(ID3Classifier().fit(X, X.x.isna())) == ["x is missing", "x is not missing"]


def test_bounds_on_one_column_are_merged():
    X = pd.DataFrame({"x": np.repeat([1, 2, 3, 4, 5], [10, 10, 10, 10, 100])})
    found = bodies(ID3Classifier().fit(X, X.x))
    assert sorted(found) == ["not(x < 5)", "x < 2", "x >= 2 & x < 3", "x >= 3 & x < 4", "x >= 4 & x < 5"]


ROWS = st.tuples(
    st.sampled_from([0, 1, 2.5, 7, np.inf, -np.inf, np.nan]),
    st.sampled_from([*"abcde", None]),
    st.sampled_from(["s", "m", "l", None]),
    st.sampled_from([True, False, None]),
)


@pytest.mark.filterwarnings("ignore::rulelearn.RuleLearnWarning")
@given(
    st.lists(st.tuples(ROWS, st.integers(0, 2)), min_size=8, max_size=50), st.booleans(), st.integers(1, 4)
)
def test_leaves_partition_all_rows_and_their_counts_are_true(labelled, prune, copies):
    labelled = [((-5, "a", "s", True), 0), ((50, "b", "l", False), 1), *labelled] * copies
    X = pd.DataFrame([row for row, _ in labelled], columns=["number", "text", "size", "flag"])
    X["size"] = pd.Categorical(X["size"], ["s", "m", "l"], ordered=True)
    y = np.array([label for _, label in labelled])
    rules = ID3Classifier(prune=prune).fit(X, y).rules_
    values = [[-9, 0.7, 3, np.inf, np.nan], [*"abez", None], ["s", "l", "xl", None], [True, False, None]]
    anything = pd.DataFrame(itertools.product(*values), columns=X.columns)
    assert (rules.covers(anything).sum(axis=1) == min(rules.n_rules, 1)).all()
    for rule, cover in zip(rules.rules, rules.covers(X).T, strict=True):
        assert rule.class_counts == pd.Series(y[cover]).value_counts().to_dict()


def test_the_plain_algorithm_fits_any_consistent_table_however_deep():
    X = np.arange(1200.0).reshape(-1, 1)
    model = ID3Classifier(prune=False).fit(X, np.arange(1200) % 2)
    assert model.score(X, np.arange(1200) % 2) == 1
    assert str(model.tree_).count("[rule ") == 1200


def test_a_split_with_no_gain_can_open_the_way():
    X = np.array(list(itertools.product([0, 1], repeat=2)) * 20)
    assert ID3Classifier().fit(X, X[:, 0] ^ X[:, 1]).score(X, X[:, 0] ^ X[:, 1]) == 1


def test_a_column_of_many_categories_is_used_only_if_it_tells():
    random = np.random.default_rng(0)
    shop = random.integers(400, size=6000)
    X = pd.DataFrame({"shop": shop.astype(str), "x": random.random(6000)})
    noise = random.random(6000) < 0.05
    assert [column.name for column in ID3Classifier().fit(X, (X.x > 0.5) ^ noise).rules_.columns] == ["x"]
    assert ID3Classifier().fit(X, (shop % 2 == 0) ^ noise).score(X, shop % 2 == 0) > 0.99


def test_splits_that_change_no_answer_do_not_use_up_max_rules():
    X = pd.DataFrame(list(itertools.product("abcde", range(10))) * 20, columns=["group", "x"])
    has_rule = (X.group == "a") & (X.x >= 3)
    model = ID3Classifier(max_rules=5).fit(X, has_rule | (X.group == "b") & (X.index < 200))
    assert bodies(model) == ["group = a & x < 3", "group = a & not(x < 3)", "not(group = a)"]


def test_held_out_leaves_count_only_rows_that_the_tree_did_not_see():
    random = np.random.default_rng(0)
    X, y = random.random((400, 3)), np.arange(400) % 2
    model = ID3Classifier(prune=False, leaf_holdout=0.25).fit(X, y)
    rules = parse_rules(str(model.rules_))
    assert rules.evidence.held_out and rules.evidence.class_counts == {0: 50, 1: 50}
    assert sum(rule.covered for rule in rules.rules) == 100
    # The leaves are pure on the rows that grew them, and the labels are noise.
    assert 35 < sum(rule.correct for rule in rules.rules) < 65
    assert (rules.confidence(X) == model.confidence(X)).all()


@pytest.mark.parametrize(
    "limits, x, y, reason",
    [
        ({}, [1] * 40, [0, 1] * 20, "no column divides"),
        ({}, [0, 0, 1, 1] * 10, [0, 1] * 20, "better than chance"),
        ({}, [0] * 90 + [1] * 90, [0, 0, 1] * 30 + [0] * 90, "class_weight='balanced'"),
        ({"max_rules": 1}, [0, 1] * 20, [0, 1] * 20, "max_rules=1"),
    ],
)
def test_it_says_why_nothing_was_learned(limits, x, y, reason):
    with pytest.warns(RuleLearnWarning, match=reason):
        model = ID3Classifier(**limits).fit(pd.DataFrame({"x": x}), y)
    assert model.rules_.n_rules == 0


@pytest.mark.parametrize("share", [0, 1, "half", 0.01])
def test_a_useless_holdout_is_refused(share):
    with pytest.raises(RuleLearnError, match="leaf_holdout"):
        ID3Classifier(leaf_holdout=share).fit([[0], [1]] * 5, [0, 1] * 5)


def test_a_dozen_clean_examples_teach_a_tree():
    X = pd.DataFrame(
        {"sky": ["clear"] * 5 + ["grey"] * 4 + ["wet"] * 5, "hot": [0, 0, 1, 1, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0]}
    )
    X["gusty"] = [0, 1, 0, 1, 0, 1, 0, 0, 1, 1, 1, 0, 0, 0]
    y = (X.sky == "grey") | (X.sky == "clear") & (X.hot == 0) | (X.sky == "wet") & (X.gusty == 0)
    assert ID3Classifier().fit(X, y).score(X, y) >= 12 / 14
