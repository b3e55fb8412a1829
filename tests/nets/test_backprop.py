import numpy as np
import pandas as pd
import pytest

from rulelearn import BackpropClassifier, RuleLearnError
from rulelearn.data.tables.table import Table
from rulelearn.learners.base import usable_columns
from rulelearn.learners.inputs import MAX_CATEGORIES, InputCoder


def exclusive_or(seed):
    X = np.random.default_rng(seed).uniform(-1, 1, (400, 2))
    return X, (X[:, 0] > 0) ^ (X[:, 1] > 0)


def test_hidden_units_learn_what_a_linear_model_cannot():
    assert BackpropClassifier().fit(*exclusive_or(0)).score(*exclusive_or(1)) > 0.9
    assert BackpropClassifier(n_hidden=0).fit(*exclusive_or(0)).score(*exclusive_or(1)) < 0.7


def test_noise_gets_a_stronger_decay_than_a_clean_concept():
    X, y = exclusive_or(0)
    noise = BackpropClassifier().fit(X, np.random.default_rng(1).permutation(y))
    assert noise.weight_decay_ > BackpropClassifier().fit(X, y).weight_decay_
    assert noise.confidence(X).max() < 0.7


def test_confidence_is_the_top_activation_or_its_margin():
    X, _ = exclusive_or(0)
    model = BackpropClassifier(weight_decay=1).fit(X, np.digitize(X[:, 0], [-0.3, 0.3]))
    _, second, top = np.sort(model.activations(X)).T
    assert ((second >= 0) & (top <= 1)).all()
    assert model.confidence(X) == pytest.approx(top)
    assert model.set_params(confidence_measure="margin").confidence(X) == pytest.approx(top - second)


@pytest.mark.parametrize("setting", [{"n_hidden": -1}, {"n_steps": 0}, {"confidence_measure": "gap"}])
def test_a_bad_setting_is_named(setting):
    with pytest.raises(RuleLearnError, match=next(iter(setting))):
        BackpropClassifier(**setting).fit(*exclusive_or(0))


def coded(scaling, **columns):
    table = Table(pd.DataFrame(columns))
    return InputCoder(table, usable_columns(table), scaling).inputs(table)


def test_inputs_are_standardised_numbers_gap_flags_categories_and_a_bias():
    inputs = coded("standard", dose=[10, 30, None], site=["leg", "arm", "leg"])
    assert inputs == pytest.approx(np.array([[-1, 1, 0], [0, 0, 1], [1, 0, 1], [0, 1, 0], [1, 1, 1]]))


def test_ranks_are_blind_to_skew():
    assert coded("ranks", x=[1, 2, 1e9])[0] == pytest.approx([-(1.5**0.5), 0, 1.5**0.5])


def test_only_the_commonest_categories_get_a_unit():
    inputs = coded("ranks", code=[f"c{number}" for number in [*range(1000), 999]])
    assert len(inputs) == MAX_CATEGORIES + 1
    assert inputs[0].nonzero()[0].tolist() == [999, 1000]
