"""SQLite and SWI-Prolog give exactly our answers."""

import random
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from exports.generated_models import KINDS, random_models, random_rows
from exports.other_systems import our_answers, prolog_answers, sqlite_answers

import rulelearn as rl
from rulelearn.errors import InputError
from rulelearn.logic.literals import Comparison
from rulelearn.rules.parts import Abstention, Combine, Pool, Rule, RuleList


@pytest.mark.parametrize(("combine", "pool"), KINDS)
def test_sqlite_agrees_on_generated_models(combine, pool):
    X = random_rows(1)
    for rule_set in random_models(combine, pool, 15):
        assert sqlite_answers(rule_set, X) == our_answers(rule_set, X)


def test_prolog_agrees_on_generated_models(swipl, tmp_path):
    X = random_rows(2, n_rows=30)
    rule_sets = [rule_set for kind in KINDS for rule_set in random_models(*kind, 8)]
    expected = [our_answers(rule_set, X) for rule_set in rule_sets]
    assert prolog_answers(swipl, tmp_path, rule_sets, X) == expected


def test_both_agree_on_learned_models(shared_data, swipl, tmp_path):
    X = rl.read_table(shared_data / "tables" / "heart-cleveland.csv")
    y = X.pop(X.columns[-1])
    X = X.mask(np.random.default_rng(0).random(X.shape) < 0.05)
    learners = [
        rl.FoilClassifier(),
        rl.HydraClassifier(),
        rl.ScorecardClassifier(max_rules=6),
        rl.ID3Classifier(prune=False),
        rl.RuleEnsembleClassifier(rl.FoilClassifier(max_rules=4), n_estimators=3, combine="vote"),
        rl.RuleEnsembleClassifier(rl.HydraClassifier(max_rules=4), n_estimators=3, combine="likelihood"),
    ]
    rule_sets = [learner.fit(X, y).rules_ for learner in learners]
    rule_sets += [one.abstaining(Abstention(np.sort(one.confidence(X))[len(X) // 2])) for one in rule_sets]
    expected = [our_answers(rule_set, X) for rule_set in rule_sets]
    assert all(None in answers for answers in expected[len(learners) :])
    assert [sqlite_answers(rule_set, X) for rule_set in rule_sets] == expected
    assert prolog_answers(swipl, tmp_path, rule_sets, X) == expected


def stairs(combine, n_rules, n_classes):
    rules = tuple(
        Rule(number % n_classes, (Comparison("x", ">=", number),), number + 1, weight=2 + number / 8)
        for number in range(n_rules)
    )
    return rl.RuleSet((RuleList(rules, combine),), tuple(range(n_classes)), abstention=Abstention(1e-4))


def test_models_past_sqlites_limits_on_depth_and_arguments(swipl, tmp_path):
    X = pd.DataFrame({"x": [-1, 0, 3, 127, 128, 700, 1100, None]})
    long_rule = Rule(1, tuple(Comparison("x", "!=", number) for number in range(1, 1101)), 1)
    scorecard = stairs(Combine.SUM, 60, 60)
    members = [replace(scorecard.lists[0], rules=scorecard.rules[start::3]) for start in range(3)]
    costs = Abstention(costs=tuple(map(tuple, 1.0 - np.eye(60))), referral_cost=0.7)
    rule_sets = [
        stairs(Combine.SUM, 2100, 2),
        stairs(Combine.STRONGEST, 300, 151),
        rl.RuleSet((RuleList((long_rule,)),), (0, 1)),
        replace(scorecard, lists=tuple(members), pool=Pool.VOTE, abstention=costs),
    ]
    expected = [our_answers(rule_set, X) for rule_set in rule_sets]
    assert [sqlite_answers(rule_set, X) for rule_set in rule_sets] == expected
    assert prolog_answers(swipl, tmp_path, rule_sets, X) == expected


def test_sqlite_reads_every_threshold_to_the_last_bit():
    draw = random.Random(0)
    numbers = [float(f"{draw.random():.6f}e{draw.randint(-40, 40)}") for _ in range(1500)]
    rules = tuple(Rule(True, (Comparison("x", "=", x),), number) for number, x in enumerate(numbers, start=1))
    assert set(
        sqlite_answers(rl.RuleSet((RuleList(rules),), (False, True)), pd.DataFrame({"x": numbers}))
    ) == {1}


def test_a_hydra_model_is_a_plain_list_in_the_order_of_its_scores():
    rule_set = rl.parse_rules("""
        @classes no, yes
        @combine strongest
        @priors no = 0.8, yes = 0.2
        yes if age >= 60 [LS = 5]
        no if job = none & age < 70 [LS = 2]
        yes if not(debt < 100) [LS = 9]
        yes if age < 20 [LS = 3]
    """)
    assert rule_set.export("sql").splitlines() == [
        "CASE",
        """  WHEN NOT COALESCE("debt" < 100, 1 = 0) THEN 'yes' /* rule 3 */""",
        """  WHEN "job" = 'none' AND "age" < 70 THEN 'no' /* rule 2 */""",
        """  WHEN "age" >= 60 THEN 'yes' /* rule 1 */""",
        "  ELSE 'no'",
        "END",
    ]


def test_prolog_names_a_column_that_the_case_lacks(swipl, tmp_path):
    with pytest.raises(AssertionError, match="column `age' does not exist"):
        prolog_answers(swipl, tmp_path, [rl.parse_rules("old if age > 60")], pd.DataFrame({"aeg": [70]}))


@pytest.mark.parametrize(
    ("text", "format", "message"),
    [
        ("t(X) :- p(X).", "sql", "Export this relational model as prolog"),
        ("A if meal >= SUPPER", "sql", "needs an order"),
        ("A if meal >= SUPPER", "prolog", "needs an order"),
        ("A if x = 'a\\0\\'", "sql", "NUL character"),
        ("@combine strongest\nA if x > 1 [LS = 2]\nB if x < 0", "sql", "Rule 2 has no weight"),
        ("A if x > 1", "markdwn", "Did you mean 'markdown'"),
    ],
)
def test_what_cannot_be_exported_is_refused(text, format, message):
    with pytest.raises(InputError, match=message):
        rl.parse_rules(text).export(format)
