"""Weights and accounts, against values worked by hand and against scikit-learn."""

import numpy as np
import pytest
from scipy.stats import chi2_contingency
from sklearn.linear_model import LogisticRegression

from rulelearn.induction.chance import likelihood_ratio
from rulelearn.induction.ledgers.ledger import Entry
from rulelearn.induction.ledgers.strongest import Strongest
from rulelearn.induction.ledgers.summed import Summed
from rulelearn.induction.ledgers.uncovered import Uncovered
from rulelearn.learners.members import doubts
from rulelearn.rules.matching import row_groups
from rulelearn.rules.points import RIDGE, fitted_points
from rulelearn.rules.weighing import logical_sufficiency


def test_logical_sufficiency_by_hand():
    assert logical_sufficiency(8, 1, 10, 18) == pytest.approx((9 / 12) / (2 / 20))


def test_the_likelihood_ratio_is_half_the_g_statistic():
    g = chi2_contingency([[30, 5], [20, 65]], correction=False, lambda_="log-likelihood").statistic
    assert likelihood_ratio(30, 5, 50, 70) == pytest.approx(g / 2)


def test_points_are_those_of_logistic_regression():
    random = np.random.default_rng(0)
    covers, labels = random.random((4, 3000)) < 0.3, np.array([1, 1, 0, 0])
    signed = covers.T * np.where(labels, 1, -1)
    y = (random.random(3000) < 1 / (1 + np.exp(0.5 - signed @ [2, 1, 1.5, 0.5]))).astype(int)
    points, base = fitted_points(covers, labels, y, np.ones(3000), 2)
    oracle = LogisticRegression(C=1 / RIDGE, tol=1e-8).fit(signed, y)
    assert [*points, base[1] - base[0]] == pytest.approx([*oracle.coef_[0], *oracle.intercept_], abs=0.005)


def test_a_rule_that_speaks_against_its_class_gets_no_points():
    y = np.array([0, 0, 0, 1, 1, 1] * 5)
    assert fitted_points((y == 0)[None], np.array([1]), y, np.ones(30), 2)[0].tolist() == [0]


def test_rows_are_grouped_by_all_of_many_rules():
    covers = np.zeros((70, 4), dtype=bool)
    covers[0, :3] = covers[69, 1] = True
    assert row_groups(covers)[0].tolist() == [0, 1, 0, 2]


@pytest.mark.parametrize(
    "ledger_for",
    [lambda y, w: Uncovered(y == 1, w), lambda y, w: Strongest(y, w, 3), lambda y, w: Summed(y, w, 3)],
)
def test_a_clause_gains_once_and_again_when_it_is_removed(ledger_for):
    y = np.repeat([0, 1, 2], 20)
    ledger = ledger_for(y, np.ones(60))
    ledger.add(Entry(1, ("earlier",), np.arange(60) // 5 == 4))
    entry = Entry(1, ("wider",), np.arange(60) // 20 == 1)
    gain, errors = ledger.gain(entry), ledger.relative_error()
    ledger.add(entry)
    assert gain > 0 and ledger.gain(entry) == 0 and ledger.relative_error() < errors
    ledger.remove(entry)
    assert ledger.gain(entry) == pytest.approx(gain)


def test_doubt_is_the_best_rivals_share_of_the_odds():
    odds = np.array([[3.0, 1.0], [1.0, 1.0], [0.5, 4.0]])
    assert doubts(np.log(odds), np.array([0, 1])) == pytest.approx([1 / 4, 4 / 5])
