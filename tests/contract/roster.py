"""Every estimator, in each form that decides differently, and the tables that they are tried on."""

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone, is_classifier

import rulelearn as rl

ESTIMATORS = {
    "foil": rl.FoilClassifier(),
    "hydra": rl.HydraClassifier(),
    "scorecard": rl.ScorecardClassifier(),
    "id3": rl.ID3Classifier(),
    "vote": rl.RuleEnsembleClassifier(rl.FoilClassifier(), n_estimators=3, combine="vote", random_state=0),
    "likelihood": rl.RuleEnsembleClassifier(
        rl.HydraClassifier(), n_estimators=2, combine="likelihood", random_state=0
    ),
    "abstaining": rl.AbstainingClassifier(rl.HydraClassifier(), coverage=0.8),
    "bayes": rl.NaiveBayesClassifier(),
    "backprop": rl.BackpropClassifier(),
    "monotonic": rl.MonotonicNetClassifier(),
    "regressor": rl.MonotonicNetRegressor(),
}


def settings_named(estimator, setting):
    """The estimator's parameters of that name, its inner estimator's too, outermost first."""
    return sorted((key for key in estimator.get_params() if key.split("__")[-1] == setting), key=len)


def make(name, **settings):
    estimator = clone(ESTIMATORS[name])
    return estimator.set_params(
        **{settings_named(estimator, key)[0]: value for key, value in settings.items()}
    )


def taking(setting):
    return [name for name, estimator in ESTIMATORS.items() if settings_named(estimator, setting)]


def make_quick(name):
    """With less training for the nets, for checks that fit many times or on wide tables."""
    return make(name, n_steps=30) if name in taking("n_steps") else make(name)


def each(names):
    return pytest.mark.parametrize("name", list(names))


CLASSIFIERS = [name for name, estimator in ESTIMATORS.items() if is_classifier(estimator)]
RULE_LEARNERS = taking("max_rules")


def mixed_table(n_rows=400, seed=0, noise=0.05):
    """Three classes that depend on a number, a category and a flag, with gaps in the first two."""
    random = np.random.default_rng(seed)
    X = pd.DataFrame(
        {
            "dose": random.uniform(0, 100, n_rows).round(1),
            "site": random.choice(["arm", "leg", "back", "hip"], n_rows),
            "fasting": random.random(n_rows) < 0.5,
            "age": random.integers(18, 90, n_rows),
        }
    )
    y = np.select([X.dose > 70, X.site.isin(["arm", "hip"]) & X.fasting], ["high", "low"], "normal")
    y = np.where(random.random(n_rows) < noise, random.choice(["high", "low", "normal"], n_rows), y)
    X.loc[random.random(n_rows) < 0.04, "dose"] = np.nan
    X.loc[random.random(n_rows) < 0.04, "site"] = None
    return X, pd.Series(y, name="level")


def target_for(name, y):
    """The labels, or for a regressor a number for each."""
    return y if name in CLASSIFIERS else pd.Series(pd.factorize(y, sort=True)[0] / 2, name=y.name)


def answers(model, X):
    """All that a model or a rule set says about the rows, as one table."""
    if not hasattr(model, "decide"):
        return pd.DataFrame({"guess": model.predict(X)})
    probabilities = pd.DataFrame(model.predict_proba(X)).add_prefix("p")
    said = model.decide(X).reset_index(drop=True).assign(guess=model.predict(X), sureness=model.confidence(X))
    return pd.concat([said, probabilities], axis="columns")


def assert_same_answers(first, second, exactly=True):
    tolerance = {"check_exact": True} if exactly else {"rtol": 1e-5, "atol": 1e-6}
    pd.testing.assert_frame_equal(first.reset_index(drop=True), second.reset_index(drop=True), **tolerance)
