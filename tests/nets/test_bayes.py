import numpy as np
import pandas as pd
import pytest
from sklearn.naive_bayes import CategoricalNB

from rulelearn import NaiveBayesClassifier, RuleLearnError

X = pd.DataFrame({"sky": ["sun", "sun", "sun", "rain", "rain"], "wind": [1, 2, None, 8, 9]})
Y = ["go", "go", "go", "go", "stay"]


def joint(model, sky, wind):
    return np.exp(model.predict_joint_log_proba(pd.DataFrame({"sky": [sky], "wind": [wind]})))[0]


@pytest.mark.parametrize(
    ("sky", "wind", "expected"),
    [
        # wind has three cells: up to 2, above 2, and missing
        ("sun", 0, [4 / 5 * 4 / 6 * 3 / 7, 1 / 5 * 1 / 3 * 1 / 4]),
        ("rain", np.inf, [4 / 5 * 2 / 6 * 2 / 7, 1 / 5 * 2 / 3 * 2 / 4]),
        ("rain", None, [4 / 5 * 2 / 6 * 2 / 7, 1 / 5 * 2 / 3 * 1 / 4]),
        ("snow", 2, [4 / 5 * 3 / 7, 1 / 5 * 1 / 4]),
        (None, 2, [4 / 5 * 3 / 7, 1 / 5 * 1 / 4]),
    ],
)
def test_joint_probabilities_are_those_worked_by_hand(sky, wind, expected):
    assert joint(NaiveBayesClassifier(n_bins=2).fit(X, Y), sky, wind) == pytest.approx(expected)


def test_confidence_is_the_posterior_or_the_log_joint():
    go, stay = 4 / 5 * 4 / 6 * 3 / 7, 1 / 5 * 1 / 3 * 1 / 4
    for measure, expected in {"posterior": go / (go + stay), "log_joint": np.log(go)}.items():
        model = NaiveBayesClassifier(n_bins=2, confidence_measure=measure).fit(X, Y)
        assert model.decide(X)["confidence"][0] == pytest.approx(expected)


def test_class_weights_change_only_the_prior():
    model = NaiveBayesClassifier(n_bins=2, class_weight={"stay": 4}).fit(X, Y)
    assert joint(model, "sun", 0) == pytest.approx([1 / 2 * 4 / 6 * 3 / 7, 1 / 2 * 1 / 3 * 1 / 4])


def test_categories_agree_with_scikit_learn():
    random = np.random.default_rng(0)
    codes, y = random.integers(4, size=(200, 5)), random.integers(3, size=200)
    ours = NaiveBayesClassifier(alpha=0.5).fit(codes.astype(str), y).predict_proba(codes.astype(str))
    assert ours == pytest.approx(CategoricalNB(alpha=0.5).fit(codes, y).predict_proba(codes))


@pytest.mark.parametrize("setting", [{"alpha": 0}, {"n_bins": 1}, {"confidence_measure": "joint"}])
def test_a_bad_setting_is_named(setting):
    with pytest.raises(RuleLearnError, match=next(iter(setting))):
        NaiveBayesClassifier(**setting).fit(X, Y)
