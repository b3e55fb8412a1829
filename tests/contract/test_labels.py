"""Labels, classes and their weights."""

import numpy as np
import pandas as pd
import pytest
from contract.roster import CLASSIFIERS, RULE_LEARNERS, each, make, make_quick, mixed_table

from rulelearn import RuleLearnError, RuleLearnWarning, parse_rules

X = pd.DataFrame({"x": np.arange(90) % 2 * 10.0})
SIDE = np.arange(90) % 2
LABELS = {
    "text": (["no", "yes"], object),
    "text that spells numbers": (["01", "1"], object),
    "text that spells truth": (["False", "True"], "string"),
    "awkward text": (["<=50K", "it's if."], object),
    "int": ([-1, 7], np.int64),
    "whole floats": ([0.0, 1.0], float),
    "bool": ([False, True], bool),
    "nullable int": ([3, 5], "Int64"),
    "categorical": (["b", "a"], "category"),
}


@each(CLASSIFIERS)
@pytest.mark.parametrize("kind", LABELS)
def test_labels_come_back_in_their_own_type(name, kind):
    labels, dtype = LABELS[kind]
    model = make(name).fit(X, pd.Series([labels[side] for side in SIDE], dtype=dtype))
    for speaker in [model, *([parse_rules(str(model.rules_))] if name in RULE_LEARNERS else [])]:
        for guesses in (speaker.predict(X[:2]).tolist(), speaker.decide(X[:2]).prediction.tolist()):
            assert [(guess, type(guess)) for guess in guesses] == [(label, type(label)) for label in labels]


@each(CLASSIFIERS)
@pytest.mark.parametrize(
    "labels, dtype", [(["no", "yes"], object), ([0, 1], float), ([False, True], "boolean")]
)
def test_a_row_with_no_label_is_never_a_class(name, labels, dtype):
    y = pd.Series([labels[side] for side in SIDE], dtype=dtype).mask(np.arange(90) % 3 == 0)
    with pytest.warns(RuleLearnWarning, match="30 of 90 rows have no label"):
        model = make(name).fit(X, y)
    assert model.classes_.tolist() == labels
    assert model.predict_proba(X).shape == (90, 2)


@each(CLASSIFIERS)
@pytest.mark.parametrize(
    "y, cause", [(["same"] * 90, "one class"), (np.linspace(0, 1, 90), "continuous"), (SIDE[:80], "90.*80")]
)
def test_labels_that_cannot_be_learned_are_refused_with_the_cause(name, y, cause):
    with pytest.raises(RuleLearnError, match=cause):
        make(name).fit(X, y)


@each(CLASSIFIERS)
def test_three_classes_are_learned_and_all_answers_agree(name, fitted):
    model, (rows, y) = fitted(name), mixed_table(300, seed=2, noise=0)
    guesses, probabilities, decided = model.predict(rows), model.predict_proba(rows), model.decide(rows)
    assert (guesses == y).mean() > 0.85
    assert (model.classes_[probabilities.argmax(axis=1)] == guesses).all()
    assert probabilities.min() >= 0 and np.allclose(probabilities.sum(axis=1), 1)
    assert list(decided) == ["prediction", "confidence", "abstained", "rule"]
    assert (decided.prediction == guesses)[~decided.abstained].all()
    assert (decided.prediction.isna() == decided.abstained).all()
    assert (decided.confidence == model.confidence(rows)).all()


@each(CLASSIFIERS)
def test_two_hundred_classes(name):
    y = np.arange(200 * 8) % 200
    rows = pd.DataFrame({"shelf": [f"s{label}" for label in y]})
    model = make_quick(name).fit(rows, y)
    assert (model.predict(rows) == y).mean() > 0.95
    assert (model.predict_proba(rows).argmax(axis=1) == model.predict(rows)).all()


@each(CLASSIFIERS)
def test_a_two_percent_class_with_a_clean_rule_is_found(name):
    wards, levels = np.divmod(np.arange(1470) % 49, 7)
    rows = pd.DataFrame({"ward": np.array(list("abcdefg"))[wards], "level": levels})
    is_rare = (rows.ward == "c") & (rows.level == 6)
    if name == "bayes":  # which assumes that columns do not interact
        rows = pd.DataFrame({"bed": rows.ward + rows.level.astype(str)})
    random = np.random.default_rng(0)
    model = make(name).fit(rows.assign(noise=random.random(1470)), is_rare)
    guesses = model.predict(rows.assign(noise=random.random(1470)))
    assert guesses[is_rare].mean() > 0.9 and guesses[~is_rare].mean() < 0.005


@each(CLASSIFIERS)
@pytest.mark.filterwarnings("ignore::rulelearn.RuleLearnWarning")
@pytest.mark.parametrize("class_weight, expected", [(None, "well"), ({"ill": 5}, "ill"), ("balanced", "ill")])
def test_class_weight_tips_a_mixed_group(name, class_weight, expected):
    """A third of group a is ill, and nobody in group b."""
    rows = pd.DataFrame({"group": ["a"] * 150 + ["b"] * 450})
    y = ["ill", "well", "well"] * 50 + ["well"] * 450
    model = make(name, class_weight=class_weight).fit(rows, y)
    assert model.predict(pd.DataFrame({"group": ["a", "b"]})).tolist() == [expected, "well"]


@each(CLASSIFIERS)
def test_a_misspelt_class_in_class_weight_is_named(name):
    with pytest.raises(RuleLearnError, match="'hihg'.*'high'"):
        make(name, class_weight={"hihg": 2}).fit(*mixed_table(60))
