"""Why a row gets its answer."""

import pandas as pd
import pytest
from exports.generated_models import KINDS, random_models, random_rows

import rulelearn as rl
from rulelearn.rules.exports.sentences import Wording
from rulelearn.rules.parts import Abstention

HYDRA = """
@classes no, yes
@priors no = 0.5, yes = 0.5
yes if age >= 60 & not(job = cook) [LS = 6, covered = 30, correct = 27]
no if debt < 5 [LS = 2]
yes if age > 70 [LS = 3]
no if debt > 100 [fixed]
"""


def explained(rule_set, **row):
    return rule_set.explain(pd.DataFrame([row])).item().splitlines()


def test_the_deciding_rule_has_the_rows_values_and_its_rivals_follow():
    assert explained(rl.parse_rules(HYDRA), age=75, job=None, debt=1.5) == [
        "The answer is yes. The best score is 3 times the next.",
        "Rule 1 decides: The answer is yes if age is at least 60 (here 75) and job is other than cook "
        "(or missing; here missing). Right in 27 of 30 cases (90%, likely 74% to 97%).",
        "Also in favour: rule 3.",
        "Rule 2 also applies, but is outweighed: The answer is no if debt is less than 5 (here 1.5). "
        "Not checked on any cases.",
    ]


def test_why_it_abstains():
    careful = rl.parse_rules(HYDRA).abstaining(Abstention(threshold=1.3862944))
    assert explained(careful, age=75, job="vet", debt=1)[0] == (
        "The model abstains. Its best guess is yes, but the best score is only 3 times the next. "
        "It answers if the best score is at least 4 times the next."
    )
    assert "no default answer" in explained(rl.parse_rules("A if x > 1\nB if x < 0"), x=0.5)[0]
    by_cost = careful.abstaining(Abstention(costs=((0, 9), (9, 0)), referral_cost=2))
    assert "more than a referral, at 2" in explained(by_cost, age=75, job="vet", debt=1)[0]


def test_a_fixed_rule_overrules():
    lines = explained(rl.parse_rules(HYDRA), age=65, job="vet", debt=200)
    assert [line.partition(":")[0] for line in lines] == [
        "The answer is no.",
        "Rule 4 is fixed policy, and decides",
        "Rule 1 also applies, but is overruled",
    ]


def test_a_scorecard_adds_up():
    text = (
        "@classes A, B\n@combine sum\n@base A = 0, B = 1\nA if x > 1 [points = 2]\nA if x > 2 [points = 0.5]"
    )
    lines = explained(rl.parse_rules(text), x=3)
    assert lines[2].startswith("Rule 2 applies: Add 0.5 points to A if x is more than 2 (here 3).")
    assert lines[3] == "With the starting points, A has 2.5 and B has 1."


def test_a_rule_without_counts_claims_no_confidence():
    assert explained(rl.parse_rules("A if x > 1"), x=2)[0] == "The answer is A."


def test_a_value_is_never_rounded_onto_the_bound():
    rule_set = rl.parse_rules("A if x < 5")
    assert "(here 4.9999999)" in explained(rule_set, x=4.9999999)[1]
    assert "(here 0.333333)" in explained(rule_set, x=1 / 3)[1]


def test_a_relational_example_gets_its_facts():
    facts = {"enlist": [("ann", "scouts"), ("ann", "navy"), ("bob", "scouts")], "armed": [("navy",)]}
    rule_set = rl.parse_rules("deferred(P) :- enlist(P, Org), armed(Org).")
    words = {"enlist": "{1} joined the {2}", "armed": "the {1} is armed"}
    bob, ann = rule_set.explain(pd.DataFrame({"who": ["bob", "ann"]}), rl.Background(facts), words)
    assert ann.splitlines()[2:] == [
        "Here ann joined the navy and the navy is armed.",
        "Facts: enlist(ann, navy), armed(navy).",
    ]
    assert bob.endswith("No rule applies, so that is the default.")


@pytest.mark.parametrize(("combine", "pool"), KINDS)
def test_explanations_agree_with_decisions_row_by_row(combine, pool):
    X = random_rows(3, n_rows=12).set_axis(list("abcdefghijkl"))
    for rule_set in random_models(combine, pool, 3):
        texts, wording = rule_set.explain(X), Wording(rule_set)
        for name, (prediction, _, abstained, rule) in rule_set.decide(X).astype(object).iterrows():
            assert texts[name].startswith("The model abstains" if abstained else wording.answer(prediction))
            assert pd.isna(rule) or f"\nRule {rule} " in texts[name]
        assert rule_set.explain(X[-1:]).item() == texts["l"]
        assert rule_set.explain(X[:0]).empty
