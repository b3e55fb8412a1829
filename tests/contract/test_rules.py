"""The printout is the model, and it is as small as was asked."""

import numpy as np
import pandas as pd
import pytest
from contract.roster import RULE_LEARNERS, answers, assert_same_answers, each, make, mixed_table

from rulelearn import RuleLearnError, RuleLearnWarning, load_rules, parse_rules
from rulelearn.logic.literals import Comparison, column_tests, count_conditions

NAMES = ["a=b", "2nd (mg/dL)", "it's", "if", "Größe", " x & y. ", 'say "not"\\', "% 50\n[LS]"]
CATEGORIES = ["", "is missing", "a, b", "007", "7", "{x}", "O'Neil", "≥ 5"]


def awkward_table(seed):
    """Each row's class depends on just one of many columns, so that the rules need them all."""
    random = np.random.default_rng(seed)
    values = random.uniform(-1, 1, (640, len(NAMES))) * 0.1
    telling = random.integers(0, 2 * len(NAMES), 640)
    chosen = np.flatnonzero(telling < len(NAMES))
    values[chosen, telling[chosen]] += 0.2
    X = pd.DataFrame(values * np.logspace(-9, 9, len(NAMES)), columns=NAMES).mask(
        random.random(values.shape) < 0.01
    )
    X["not"] = random.choice(CATEGORIES, 640)
    return X, pd.Series(
        np.where(telling < len(NAMES), "if", np.where(X["not"] < "8", "a.b", "x y")), name="the class"
    )


@each(RULE_LEARNERS)
@pytest.mark.parametrize(
    "settings", [{}, {"prune": False, "class_weight": "balanced"}], ids=["default", "plain"]
)
def test_the_parsed_printout_answers_exactly_as_the_model(name, settings):
    (X, y), (unseen, _) = awkward_table(0), awkward_table(1)
    model = make(name, **settings).fit(X, y)
    parsed, rows = parse_rules(str(model.rules_)), pd.concat([X, unseen, unseen[:9].assign(**{"not": "new"})])
    assert {column.name for column in parsed.columns} == set(X)
    assert_same_answers(answers(parsed, rows), answers(model, rows))
    assert str(parsed) == str(model.rules_)


@each(RULE_LEARNERS)
def test_a_saved_model_loads_as_the_same_model(name, fitted, new_rows, tmp_path):
    fitted(name).rules_.save(tmp_path / "model.rules")
    assert_same_answers(
        answers(load_rules(tmp_path / "model.rules"), new_rows), answers(fitted(name), new_rows)
    )


@each(RULE_LEARNERS)
def test_a_threshold_is_the_shortest_decimal_that_splits_the_same_way(name):
    X = pd.DataFrame({"x": [130.99999, 131.00001, 0.1 + 0.2, 200] * 30})
    rules = make(name).fit(X, X.x > 131).rules_.rules
    tests = [test for rule in rules for test in column_tests(rule.body) if isinstance(test, Comparison)]
    assert {test.value for test in tests} == {131}


@each(RULE_LEARNERS)
@pytest.mark.parametrize("prune", [True, False])
@pytest.mark.parametrize("max_rules, max_literals, min_rule_rows", [(3, 1, 1), (5, 2, 25)])
def test_size_limits_hold(name, prune, max_rules, max_literals, min_rule_rows):
    X, y = mixed_table(noise=0.2)
    limits = {"max_rules": max_rules, "max_literals": max_literals, "min_rule_rows": min_rule_rows}
    rules = make(name, prune=prune, **limits).fit(X, y).rules_
    assert 1 <= max(len(member.rules) for member in rules.lists) <= max_rules
    assert max(count_conditions(rule.body) for rule in rules.rules) <= max_literals
    assert rules.covers(X).sum(axis=0).min() >= min_rule_rows


@each(RULE_LEARNERS)
@pytest.mark.parametrize("setting, value", [("max_rules", 0), ("max_literals", 1.5), ("min_rule_rows", "3")])
def test_an_impossible_limit_is_named(name, setting, value):
    with pytest.raises(RuleLearnError, match=setting):
        make(name, **{setting: value}).fit(*mixed_table(60))


@each(RULE_LEARNERS)
def test_no_rule_is_dead_or_repeated_and_no_condition_is_idle(name, fitted):
    for member in fitted(name).rules_.lists:
        assert member.rules and all(rule.covered for rule in member.rules)
        assert len({(rule.label, frozenset(rule.body)) for rule in member.rules}) == len(member.rules)
        for rule in member.rules:
            bounds = [
                (t.column, t.operator[0])
                for t in rule.body
                if isinstance(t, Comparison) and t.operator != "!="
            ]
            assert len(set(bounds)) == len(bounds)


@each(RULE_LEARNERS)
def test_noise_does_not_grow_the_model_with_the_rows(name):
    random = np.random.default_rng(0)
    X = random.integers(0, 100, (20_000, 6))
    y = ((X[:, 0] >= 70) & (X[:, 1] < 40) | (X[:, 2] >= 85)) ^ (random.random(len(X)) < 0.05)
    rules = make(name).fit(X, y).rules_
    most = 8 if rules.pool is None else 24  # members are only lightly pruned
    assert 2 <= max(len(member.rules) for member in rules.lists) <= most


@each(RULE_LEARNERS)
def test_when_nothing_can_be_learned_it_says_why_and_answers_with_the_majority(name):
    X = pd.DataFrame({"constant": [1] * 90, "idle": ["a", "b", "c"] * 30})
    with pytest.warns(RuleLearnWarning, match="(?i)no rule"):
        model = make(name).fit(X, ["rare"] * 30 + ["usual"] * 60)
    assert model.rules_.n_rules == 0
    assert set(model.predict(X)) == set(parse_rules(str(model.rules_)).predict(X)) == {"usual"}
