"""SWI-Prolog gives exactly our answers on relational models."""

import pandas as pd
import pytest
from exports.other_systems import facts_text, our_answers, prolog_answers

import rulelearn as rl
from rulelearn.logic.parsing import parse_program

FACTS = """
edge(a, b). edge(b, c). edge(c, a). edge(d, 'it''s').
size(a, 1.0). size(b, 1). size(c, unknown). size(d, 7.5).
likes(a, b).
'Größe'(d).
"""
NODES = ["a", "b", "c", "d", "it's"]


@pytest.mark.parametrize(
    ("text", "covered"),
    [
        ("t(X) :- size(X, S), S > 0.5.", "abd"),
        ("t(X) :- size(X, 1).", "ab"),
        ("t(X) :- size(X, S), S \\= 1.", "cd"),
        ("t(X) :- size(X, _S), _S = 1, edge(X, Unused).", "ab"),
        ("t(X) :- edge(X, _), not(edge(Y, X)), not(likes(X, Y)), 'Größe'(Y).", "d"),
        ("t(X) :- edge(X, Y), t(Y).\nt(X) :- size(X, unknown).", "abc"),
        (
            "t(X) :- path(X, X).\n@background path(X, Y) :- path(X, Z), edge(Z, Y).\n"
            "@background path(X, Y) :- edge(X, Y).",
            "abc",
        ),
        ("t(X) :- odd(X).\n@background odd(X) :- (likes(X, Y) ; 'Größe'(X), edge(X, Y)).", "ad"),
        ("t(X) :- shell('echo run').\nt(a).", "a"),
    ],
)
@pytest.mark.filterwarnings("ignore:.*no facts of shell")
def test_hand_written_rules(swipl, tmp_path, text, covered):
    rule_set, X = rl.parse_rules(text), pd.DataFrame({"node": NODES})
    background = rl.Background(parse_program(FACTS, "facts").facts)
    expected = [node in list(covered) for node in NODES]
    assert our_answers(rule_set, X, background) == expected
    assert prolog_answers(swipl, tmp_path, [rule_set], X, FACTS) == [expected]


def test_facts_may_be_called_predict(swipl, tmp_path):
    rule_set, X = rl.parse_rules("t(X) :- predict(X, rain)."), pd.DataFrame({"day": [1, 2]})
    assert prolog_answers(swipl, tmp_path, [rule_set], X, "predict(2, rain).") == [[False, True]]


def test_student_loan_models(shared_data, swipl, tmp_path):
    task = rl.load_task(shared_data / "relational" / "student_loan" / "csv", target="no_payment_due")
    X, y = task.X[::5], task.y[::5]
    foil = rl.FoilClassifier(background=task.background)
    learners = [
        rl.HydraClassifier(background=task.background),
        rl.RuleEnsembleClassifier(foil, n_estimators=2),
    ]
    rule_sets = [learner.fit(X, y).rules_ for learner in learners]
    expected = [our_answers(rule_set, task.X) for rule_set in rule_sets]
    assert all(len(set(answers)) == 2 for answers in expected)
    assert prolog_answers(swipl, tmp_path, rule_sets, task.X, facts_text(task.background)) == expected
