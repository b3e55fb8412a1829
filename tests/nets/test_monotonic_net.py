import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression

from rulelearn import MonotonicNetClassifier, MonotonicNetRegressor, monotonicity_error, parse_rules
from rulelearn.errors import InputError

FREE = {"weight_decay": 0, "scaling": "standard"}


def loans(n_rows=300, seed=0):
    random = np.random.default_rng(seed)
    X = pd.DataFrame(
        {
            "income": random.lognormal(size=n_rows),
            "debt": random.normal(size=n_rows),
            "grade": pd.Categorical.from_codes(random.integers(3, size=n_rows), [30, 20, 10], ordered=True),
            "owner": random.random(n_rows) < 0.5,
            "town": random.choice(["Ely", "Hull"], n_rows),
        }
    )
    score = np.log(X.income) - X.debt + X.grade.cat.codes - 2 * X.owner + random.normal(size=n_rows)
    return X.assign(debt=X.debt.mask(random.random(n_rows) < 0.1)), np.where(score > 0, "grant", "refuse")


def test_directions_are_found_by_a_linear_model_and_refer_to_pos_label():
    found = MonotonicNetClassifier(pos_label="grant", n_steps=1).fit(*loans()).directions_
    assert found == {"income": 1, "debt": -1, "grade": 1, "owner": -1}
    assert MonotonicNetClassifier(n_steps=1).fit(*loans()).directions_ == {k: -v for k, v in found.items()}


def test_hints_cut_the_monotonicity_error_and_the_test_error():
    (X, y), test = loans(120), loans(3000, seed=1)
    plain, hinted = (MonotonicNetClassifier(hint_weight=w, weight_decay=0).fit(X, y) for w in (0, 5000))
    assert monotonicity_error(hinted, X) < monotonicity_error(plain, X) / 3
    assert hinted.score(*test) > plain.score(*test)


@pytest.mark.parametrize(("column", "direction"), [("income", -1), ("grade", -1), ("owner", 1), ("debt", 1)])
def test_a_given_direction_prevails_over_the_data_and_leaves_the_rest_free(column, direction):
    X, y = loans()
    settings = {"monotonic_cst": {column: direction}, "pos_label": "grant", "n_steps": 200}
    plain, hinted = (MonotonicNetClassifier(hint_weight=w, **settings).fit(X, y) for w in (0, 100_000))
    assert monotonicity_error(hinted, X) < monotonicity_error(plain, X) / 20
    assert hinted.score(X, y) > 0.65


def test_the_linear_comparators_agree_with_scikit_learn():
    random = np.random.default_rng(0)
    X = random.normal(5, 3, size=(200, 3))
    y = X @ [1, -2, 0.5] + random.normal(2.5, 5, size=200)
    linear = {"n_hidden": 0, "hint_weight": 0, **FREE}
    ours, theirs = MonotonicNetRegressor(**linear).fit(X, y), LinearRegression().fit(X, y)
    assert ours.predict(3 * X) == pytest.approx(theirs.predict(3 * X), abs=0.05)
    ours, theirs = MonotonicNetClassifier(**linear).fit(X, y > 0), LogisticRegression(C=1e9).fit(X, y > 0)
    assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(X), abs=0.002)


def test_validation_stops_a_net_before_it_learns_noise():
    random = np.random.default_rng(0)
    X, y = random.normal(size=(2100, 5)), random.normal(size=2100)
    settings = {"hint_weight": 0, **FREE}
    stopped = MonotonicNetRegressor(validation_fraction=0.3, **settings).fit(X[:100], y[:100])
    assert stopped.best_step_ < 100
    assert stopped.score(X[100:], y[100:]) > MonotonicNetRegressor(**settings).fit(X[:100], y[:100]).score(
        X[100:], y[100:]
    )


def test_a_stage_is_the_model_that_fewer_steps_would_give():
    X, y = loans()
    stages = dict(MonotonicNetClassifier(n_steps=50).fit(X, y).stages())
    assert list(stages) == list(range(2, 51, 2))
    assert (
        stages[10].predict_proba(X) == MonotonicNetClassifier(n_steps=10).fit(X, y).predict_proba(X)
    ).all()


def test_the_error_of_a_line_is_a_third_of_its_squared_slope():
    X = np.random.default_rng(0).normal(size=(500, 2)) * [10, 1]
    model = LinearRegression().fit(X, X @ [-0.2, 1])
    expected = (0.2 * X[:, 0].std()) ** 2 / 3
    options = {"scaling": "standard", "n_pairs": 20_000}
    assert monotonicity_error(model, X, [1, 0], **options) == pytest.approx(expected, rel=0.03)
    assert monotonicity_error(model, X, [1, 1], **options) == pytest.approx(expected / 2, rel=0.03)
    assert monotonicity_error(model, X, [-1, 1], **options) == 0


def test_the_error_of_a_rule_set():
    rules = parse_rules("grant if income >= 1. [LS = 4]\nrefuse if income < 1. [LS = 4]")
    X, _ = loans()
    assert monotonicity_error(rules, X, {"income": 1}, pos_label="grant") == 0
    assert monotonicity_error(rules, X, {"income": 1}, pos_label="refuse") > 0.01


def test_mistakes_are_explained():
    X, y = loans()
    with pytest.raises(InputError, match="two classes"):
        MonotonicNetClassifier(monotonic_cst={"income": 1}).fit(X, X.grade)
    with pytest.raises(InputError, match="holds out 300 of 300"):
        MonotonicNetClassifier(validation_fraction=1).fit(X, y)
    with pytest.raises(InputError, match="finite numbers, not '(grant|refuse)'"):
        MonotonicNetRegressor().fit(X, y)
    model = LogisticRegression().fit(X[["income"]], X.grade)
    with pytest.raises(InputError, match="No column has a direction"):
        monotonicity_error(model, X[["income"]])
    with pytest.raises(InputError, match="more than two classes"):
        monotonicity_error(model, X[["income"]], [1])
