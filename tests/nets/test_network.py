from itertools import islice

import numpy as np
import pytest

from rulelearn.learners.network import LINEAR, SIGMOID, Examples, Network, decay, descend, misfit, total
from rulelearn.learners.pairs import hint_penalty


def inputs_for(random, n_examples):
    return np.vstack([random.normal(size=(3, n_examples)), np.ones(n_examples)])


def objectives(network, output, random):
    examples = Examples(inputs_for(random, 30), random.random((network.n_outputs, 30)), random.random(30))
    signs = random.choice([-1.0, 1.0], size=(network.n_outputs, 20))
    terms = {
        "misfit": misfit(network, output, examples),
        "hints": hint_penalty(network, output, inputs_for(random, 40), signs, 50),
        "decay": decay(network, 3, hidden_share=0.1),
    }
    return terms | {"total": total(*terms.values())}


@pytest.mark.parametrize("term", ["misfit", "hints", "decay", "total"])
@pytest.mark.parametrize("output", [SIGMOID, LINEAR], ids=["sigmoid", "linear"])
@pytest.mark.parametrize("network", [Network(4, 0, 1), Network(4, 5, 1), Network(4, 2, 3)], ids=str)
def test_gradients_agree_with_central_differences(network, output, term):
    random = np.random.default_rng(0)
    objective, weights = objectives(network, output, random)[term], random.normal(size=network.n_weights)
    nudges = 1e-6 * np.eye(len(weights))
    slopes = [(objective(weights + nudge)[0] - objective(weights - nudge)[0]) / 2e-6 for nudge in nudges]
    assert np.abs(slopes).max() > 0.1
    assert objective(weights)[1] == pytest.approx(slopes, rel=1e-5, abs=1e-6)


def test_a_score_adds_the_direct_and_the_hidden_path():
    weights = np.array([2.0, -1, 3, 5, 7])
    scores = Network(2, 1, 1).forward(weights, np.array([[2.0], [1]])).scores
    assert scores.item() == pytest.approx(3 * 2 + 5 + 7 * np.tanh(2 * 2 - 1))


def test_log_loss_is_exact_even_far_out():
    losses, _ = SIGMOID.loss(np.array([np.log(3), np.log(3), 1000, -1000]), np.array([1, 0, 0, 0]))
    assert losses == pytest.approx([-np.log(3 / 4), -np.log(1 / 4), 1000, 0])


def test_the_penalty_is_the_weighted_mean_of_squared_falls():
    before, after = [1.0, 1, 1, 1], [2.0, 0.5, -1, 3]
    pairs = np.array([before + after, [1.0] * 8])
    penalty = hint_penalty(Network(2, 0, 1), LINEAR, pairs, np.array([[1.0, 1, 1, -1]]), 5000)
    assert penalty(np.array([1.0, 0]))[0] == pytest.approx(5000 * (0 + 0.5**2 + 2**2 + 2**2) / 4)


def test_the_rate_rises_3_percent_after_a_gain_and_halves_after_a_loss():
    steps = descend(lambda w: (w.item() ** 2, 2 * w), np.array([1.0]), rate=1.5)
    assert [w.item() for w in islice(steps, 3)] == pytest.approx([1, -0.5, -0.5 + 0.75 * 1.03])
