import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import recall_score, roc_auc_score

from rulelearn import RuleLearnError, coverage_curve
from rulelearn.abstention.averaging import MeanCurve

# Surest first: one right; a tie of one right and one wrong; one wrong.
CURVE = coverage_curve(list("abab"), list("aaaa"), [0.9, 0.7, 0.7, 0.6])
rows = st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2), st.integers(0, 4)), min_size=1, max_size=30)


def test_points_by_hand():
    assert CURVE.to_frame().to_dict("list") == {
        "threshold": [0.9, 0.7, 0.6],
        "answered": [1, 3, 4],
        "correct": [1, 2, 2],
        "coverage": [0.25, 0.75, 1],
        "accuracy": [1, 2 / 3, 0.5],
        "coverage[a]": [0.5, 1, 1],
        "recall[a]": [0.5, 1, 1],
        "coverage[b]": [0, 0.5, 1],
        "recall[b]": [0, 0, 0],
    }


def test_tied_rows_share_their_errors_in_the_aurc():
    assert CURVE.aurc == pytest.approx((0 + 0.5 / 2 + 1 / 3 + 2 / 4) / 4)


def test_accuracy_at_a_coverage_takes_the_whole_tie():
    assert CURVE.accuracy_at([0.1, 0.25, 0.5, 1]).tolist() == [1, 1, 2 / 3, 0.5]
    assert CURVE.threshold_at(0.5) == 0.7
    assert coverage_curve([1] * 10, [1] * 10, range(10)).threshold_at(0.1 * 3) == 7


@given(rows)
def test_every_point_agrees_with_direct_counting(rows):
    truth, guess, confidence = np.array(rows).T
    points = coverage_curve(truth, guess, confidence).to_frame()
    assert points["threshold"].tolist() == sorted(set(confidence), reverse=True)
    for point in points.to_dict("records"):
        kept = confidence >= point["threshold"]
        assert (point["coverage"], point["accuracy"]) == (kept.mean(), (truth == guess)[kept].mean())
    for label in set(truth):
        recall = recall_score(truth, guess, labels=[label], average="macro")
        assert points[f"recall[{label}]"].iloc[-1] == pytest.approx(recall)


@given(rows)
def test_augrc_agrees_with_its_closed_form_in_the_auroc(rows):
    truth, guess, confidence = np.array([*rows, (0, 0, 1), (0, 1, 1)]).T
    right = truth == guess
    error = 1 - right.mean()
    expected = (1 - roc_auc_score(right, confidence)) * error * (1 - error) + error**2 / 2
    assert coverage_curve(truth, guess, confidence).augrc == pytest.approx(expected)


def test_rows_without_a_prediction_are_never_answered():
    curve = coverage_curve([1, 2, 2, 1], pd.array([1, None, 2, 2]), [np.inf, 9, np.inf, -np.inf])
    assert curve.coverage.tolist() == [0.5, 0.75]
    assert np.isnan(curve.accuracy_at(0.9))
    assert coverage_curve(["a"], [None], [1]).to_frame().empty


def test_series_are_matched_by_position():
    truth = pd.Series([True, False], index=[1, 0])
    assert coverage_curve(truth, pd.Series([1, 0]), [1, 1]).accuracy.tolist() == [1]


@pytest.mark.parametrize(
    "arguments, message",
    [
        (([1, 2], [1], [1, 1]), "shapes are"),
        (([], [], []), "at least one row"),
        (([1, 2], [1, 2], [[1, 0], [0, 1]]), "one value a row"),
        (([1, None], [1, 1], [1, 1]), "no true label"),
        (([1], [1], [np.nan]), "no confidence"),
        (([1], [1], ["high"]), "must hold numbers"),
        (([1], ["1"], [1]), "both as text"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(RuleLearnError, match=message):
        coverage_curve(*arguments)


def test_a_percentage_is_not_a_coverage():
    with pytest.raises(RuleLearnError, match="between 0 and 1"):
        CURVE.accuracy_at(80)


def test_means_and_standard_errors_over_trials_by_hand():
    mean = MeanCurve([CURVE, coverage_curve(["a", "a"], ["a", "a"], [0.7, 0.6])])
    assert mean.summary[["accuracy", "accuracy_se"]].tolist() == pytest.approx([0.75, 0.25])
    points = mean.by_threshold
    assert points["coverage"].tolist() == [0.125, 0.625, 1]
    assert points["accuracy"].tolist() == pytest.approx(
        [1, (0.5 + 0.5) / (0.75 + 0.5), 0.75]
    )  # weighed by coverage
    assert points["coverage[b]"].tolist() == [0, 0.5, 1]


def test_one_curve_has_about_the_binomial_standard_error():
    curve = coverage_curve([1] * 400, [1] * 320 + [0] * 80, np.zeros(400))
    assert MeanCurve([curve]).summary["accuracy_se"] == pytest.approx(np.sqrt(0.8 * 0.2 / 400), rel=0.2)
