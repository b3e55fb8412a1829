"""An expert's rules as the start of the search."""

import numpy as np
import pandas as pd
import pytest

from rulelearn import FoilClassifier, HydraClassifier, RuleLearnError, ScorecardClassifier

each_learner = pytest.mark.parametrize("learner", [FoilClassifier, HydraClassifier, ScorecardClassifier])
THEORY = "ill if a >= 50 & b >= 50 & c < 60.\nill if d >= 70 & e < 50.\n"


def patients(n_rows, seed=0):
    X = pd.DataFrame(np.random.default_rng(seed).integers(0, 100, (n_rows, 10)), columns=list("abcdefghij"))
    return X, np.where(X.eval("a >= 50 & b >= 50 & c < 60 | d >= 70 & e < 50"), "ill", "well")


def columns_tested(model):
    return {"".join(sorted(test.column for test in rule.body)) for rule in model.rules_.rules}


@each_learner
@pytest.mark.filterwarnings("ignore:No rules were learned")
def test_a_theory_helps_where_examples_are_few(learner):
    def accuracy(**settings):
        models = [learner(**settings).fit(*patients(50, seed)) for seed in range(1, 5)]
        return np.mean([model.score(*patients(2000)) for model in models])

    assert accuracy(initial_rules=THEORY) > accuracy() + 0.08


def test_a_wrong_condition_goes_and_a_missing_rule_comes():
    faulty = "ill if a >= 50 & b >= 50 & c < 60 & j < 30.\nill if f < 10."
    assert columns_tested(FoilClassifier(initial_rules=faulty).fit(*patients(600))) == {"abc", "de"}


def test_plain_focl_starts_from_the_theory():
    assert columns_tested(FoilClassifier(initial_rules=THEORY, prune=False).fit(*patients(60))) == {
        "abc",
        "de",
    }


@each_learner
def test_a_fixed_rule_holds_against_the_data(learner):
    X, y = patients(600)
    model = learner(initial_rules="well if j >= 80. [fixed]").fit(X, y)
    assert set(model.predict(X[X.j >= 80])) == {"well"}
    assert model.score(X[X.j < 80], y[X.j < 80]) > 0.97


@each_learner
def test_a_true_fixed_rule_does_not_weaken_the_learned_ones(learner):
    X, _ = patients(1000)
    y = np.where(X.eval("a >= 60 & b < 50"), "ill", "well")
    assert learner(initial_rules="well if a < 60. [fixed]").fit(X, y).score(X, y) == 1


def test_a_repeated_fixed_rule_counts_once():
    model = HydraClassifier(initial_rules="well if j >= 80. [fixed]\n" * 3).fit(*patients(300))
    assert sum(rule.fixed for rule in model.rules_.rules) == 1


@each_learner
def test_an_experts_threshold_moves_only_for_a_gain(learner):
    X = pd.DataFrame({"x": [10, 20, 80, 90] * 30})
    rules = learner(initial_rules="True if x >= 77.").fit(X, X.x > 50).rules_
    assert [test.value for rule in rules.rules if rule.label for test in rule.body] == [77]


@pytest.mark.filterwarnings("ignore:Rule 1 names")
@pytest.mark.parametrize(
    "rules, message",
    [
        ("ill if aa > 1.", "no such column. Did you mean 'a'"),
        ("ill(P) :- sick(P).", "need a background"),
        ("mine.rules", "pass Path"),
        ("ill if a > b.", "only with a number"),
        (7, "must be a RuleSet"),
    ],
)
def test_rules_that_do_not_fit_the_data_are_refused(rules, message):
    with pytest.raises(RuleLearnError, match=message):
        HydraClassifier(initial_rules=rules).fit(*patients(60))
