"""For rules, a hint is a guarantee."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.base import clone

from rulelearn import FoilClassifier, HydraClassifier, RuleEnsembleClassifier, ScorecardClassifier

pytestmark = pytest.mark.filterwarnings("ignore::rulelearn.RuleLearnWarning")

LEARNERS = {
    "foil": FoilClassifier(),
    "hydra": HydraClassifier(),
    "scorecard": ScorecardClassifier(),
    "vote": RuleEnsembleClassifier(FoilClassifier(), n_estimators=4, combine="vote"),
    "likelihood": RuleEnsembleClassifier(HydraClassifier(), n_estimators=2),
    "scorecards": RuleEnsembleClassifier(ScorecardClassifier(), n_estimators=2),
}
GRADES = pd.CategoricalDtype(["poor", "fair", "good", "best"], ordered=True)
LADDERS = {"income": range(-1, 13), "debt": range(-1, 13), "grade": GRADES.categories, "owner": [False, True]}


def bumpy_table(seed, gaps):
    """Each value of each column, a gap included, has a random effect, so no true direction exists."""
    random = np.random.default_rng(seed)
    X = pd.DataFrame(
        {
            "income": random.integers(12, size=250).astype(float),
            "debt": random.integers(12, size=250).astype(float),
            "grade": pd.Categorical.from_codes(random.integers(4, size=250), dtype=GRADES),
            "owner": pd.array(random.random(250) < 0.5),
            "town": random.choice(["Ely", "Hull", "York"], 250),
        }
    )
    X = X.mask(random.random(X.shape) < gaps)
    score = sum(random.normal(size=13)[pd.factorize(X[name])[0]] for name in X)
    return X, np.where(score > np.quantile(score, random.uniform(0.3, 0.7)), "yes", "no")


def climbing(X, column, direction):
    """Every row at every value of the column, in the hint's direction."""
    ladder = list(LADDERS[column])[::direction]
    values = pd.array(np.repeat(ladder, len(X)), dtype=X[column].dtype)
    return pd.concat([X] * len(ladder), ignore_index=True).assign(**{column: values})


def reversals(model, X, directions, positive):
    """How often one step up a hinted column turns a positive prediction negative."""
    steps = (model.predict(climbing(X, *hint)).reshape(-1, len(X)) == positive for hint in directions.items())
    return sum(int((is_positive[:-1] & ~is_positive[1:]).sum()) for is_positive in steps)


@pytest.mark.parametrize("name", LEARNERS)
@settings(max_examples=15)
@given(
    seed=st.integers(0, 1000),
    directions=st.dictionaries(st.sampled_from(list(LADDERS)), st.sampled_from([1, -1]), min_size=1),
    positive=st.sampled_from(["yes", "no"]),
    gaps=st.sampled_from([0.2, 0]),
    options=st.fixed_dictionaries({"negation": st.booleans(), "prune": st.booleans()}),
)
def test_raising_an_increasing_column_never_turns_a_positive_prediction_negative(
    name, seed, directions, positive, gaps, options
):
    model = clone(LEARNERS[name]).set_params(monotonic_cst=directions, pos_label=positive, random_state=seed)
    getattr(model, "estimator", model).set_params(max_rules=12, **options)
    model.fit(*bumpy_table(seed, gaps))
    assert reversals(model, bumpy_table(seed + 1, 0.2)[0], directions, positive) == 0


@pytest.mark.parametrize("name", LEARNERS)
def test_hints_remove_real_reversals_and_still_use_the_column(name):
    X, _ = bumpy_table(0, 0.1)
    y = np.where(X.income.between(3, 10) & (X.debt != 4), "yes", "no")
    free = clone(LEARNERS[name]).set_params(pos_label="yes", random_state=0)
    hinted = clone(free).set_params(monotonic_cst={"income": 1}).fit(X, y)
    assert reversals(free.fit(X, y), X, {"income": 1}, "yes") > 0
    assert reversals(hinted, X, {"income": 1}, "yes") == 0
    assert reversals(hinted, X, {"income": -1}, "yes") > 0
