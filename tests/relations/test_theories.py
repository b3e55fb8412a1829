"""FOCL: background rules, and an expert's theory as the starting point."""

import pytest
from relations.worlds import accuracy, clauses, forest, garage, learned, reachability, recalls

from rulelearn import (
    FoilClassifier,
    HydraClassifier,
    RuleLearnError,
    RuleLearnWarning,
    load_task,
    parse_rules,
)

RIGHT = """
recalled(Car) :- has(Car, Part), risky(Part).
risky(Part) :- lighter(Part, 3), not(inspected(Part)).
lighter(Part, Limit) :- weighs(Part, Weight), Weight < Limit.
"""


@pytest.mark.parametrize("learner", [FoilClassifier, HydraClassifier])
def test_a_right_theory_needs_few_examples(learner):
    model = learned(learner, recalls(12, seed=0), initial_rules=RIGHT)
    assert accuracy(model, recalls(200, seed=1)) == 1


@pytest.mark.parametrize(
    "theory",
    [
        pytest.param(RIGHT.replace("risky(Part).", "risky(Part), colour(Car, red)."), id="too narrow"),
        pytest.param(RIGHT.replace(", not(inspected(Part))", ""), id="too wide"),
        pytest.param(RIGHT.replace("(Part, 3)", "(Part, 5)"), id="wrong threshold"),
        pytest.param("recalled(Car) :- colour(Car, grey).", id="useless"),
    ],
)
def test_a_wrong_theory_is_repaired(theory):
    model = learned(FoilClassifier, recalls(100, seed=0), initial_rules=theory)
    assert accuracy(model, recalls(200, seed=1)) == 1
    assert not any("colour" in clause for clause in clauses(model))


def test_an_incomplete_theory_is_completed():
    model = learned(FoilClassifier, reachability(forest(22, 0)), initial_rules="goal(A, B) :- edge(A, B).")
    assert accuracy(model, reachability(forest(40, seed=1))) == 1


def test_advice_that_calls_itself_in_a_circle_is_left_out():
    with pytest.warns(RuleLearnWarning, match="rule 1 was left out, as its recursion may not end"):
        model = learned(
            FoilClassifier, reachability(forest(22, 0)), initial_rules="goal(A, B) :- edge(A, _), goal(A, B)."
        )
    assert accuracy(model, reachability(forest(40, seed=1))) == 1


def test_a_misspelt_predicate_in_a_theory_is_named():
    with pytest.raises(RuleLearnError, match="inspectd/1 has no facts or rules.*inspected"):
        learned(FoilClassifier, recalls(12, seed=0), initial_rules=RIGHT.replace("inspected", "inspectd"))


def test_a_saved_model_carries_the_background_rules_that_it_calls(tmp_path):
    (tmp_path / "rules.pl").write_text(
        "risky(Part) :- weighs(Part, W), W * W < 9, not(inspected(Part)).\nunused(Car) :- colour(Car, red)."
    )
    task = load_task([garage(100, seed=0), tmp_path / "rules.pl"], target="recalled")
    saved = parse_rules(str(learned(FoilClassifier, task).rules_))
    assert [rule.head.name for rule in saved.background_rules] == ["risky"]
    assert accuracy(saved, recalls(200, seed=1)) == 1
