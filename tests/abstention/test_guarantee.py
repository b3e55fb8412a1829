import runpy
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import binom, binomtest
from sklearn.linear_model import LogisticRegression

from rulelearn import RuleLearnWarning, coverage_curve
from rulelearn.abstention.guarantee import certified_abstention, loosest_passing, thresholds_covering


def curve_of(is_right, confidence):
    return coverage_curve(np.ones(len(is_right), bool), is_right, confidence)


@pytest.mark.parametrize(
    "p_values, expected",
    [
        ([0.5, 0.001, 0.5, 0.5], None),  # the second has no share, and is handed none
        ([0.02, 0.02, 0.04, 0.06], 2),  # both shares reach the third
        ([0.02, 0.5, 0.04, 0.001], 0),  # the first share is lost on the way
        ([0.5, 0.5, 0.02, 0.02], 3),  # a strict threshold that fails does not end the search
    ],
)
def test_shares_are_handed_on_only_by_tests_that_pass(p_values, expected):
    assert loosest_passing(p_values, [0.025, 0, 0.025, 0]) == expected


def test_thresholds_are_short_and_keep_ties_whole():
    confidence = np.array([0.61, 0.7312, 0.7312, 0.9217])
    assert thresholds_covering(confidence, np.array([0.25, 0.5, 0.75, 1])).tolist() == [0.8, 0.7, 0.7, 0]
    assert thresholds_covering(np.array([6.0, 7, 11]), np.array([0.5])).tolist() == [7]


@pytest.mark.filterwarnings("ignore:Cannot certify")
@pytest.mark.parametrize("correct", range(183, 193))
def test_one_level_of_confidence_is_one_exact_binomial_test(correct):
    result = certified_abstention(np.ones(9), curve_of(np.arange(200) < correct, np.ones(200)), 0.9, 0.95)
    passes = binomtest(correct, 200, 0.9, alternative="greater").pvalue <= 0.05
    assert (result.certificate is not None) == passes


def test_59_flawless_rows_certify_95_percent_and_58_do_not():
    def attempt(n):
        return certified_abstention(np.arange(n), curve_of(np.ones(n, bool), np.arange(n)), 0.95, 0.95)

    assert attempt(59).certificate.answered == 59
    with pytest.warns(RuleLearnWarning, match="with 58 held-out rows.*would need 59"):
        assert attempt(58).threshold == np.inf


@pytest.mark.filterwarnings("ignore:Cannot certify")
def test_a_model_just_short_everywhere_is_rarely_certified():
    generator = np.random.default_rng(0)
    reference = generator.random(10).repeat(2)
    curves = (curve_of(generator.random(600) < 0.899, generator.random(600)) for _ in range(300))
    false_promises = sum(
        bool(certified_abstention(reference, curve, 0.9, 0.9).certificate) for curve in curves
    )
    assert 0 < false_promises <= binom.ppf(0.9, 300, 0.1)


def test_simulated_promises_hold_and_answer_most_of_what_the_best_threshold_would():
    simulate = runpy.run_path(Path(__file__).parents[2] / "benchmarks" / "guarantee.py")["simulate"]
    results = simulate(LogisticRegression(), n_calibration=1000, n_sets=20)
    assert results["broken"].sum() <= 1
    assert results["coverage"].sum() > 0.7 * results["best"].sum()
