"""What FOIL, HYDRA and the scorecard find in tables whose truth is known."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_digits

from rulelearn import FoilClassifier, HydraClassifier, RuleLearnWarning, ScorecardClassifier, read_table
from rulelearn.logic.literals import Not

each_learner = pytest.mark.parametrize("learner", [FoilClassifier, HydraClassifier, ScorecardClassifier])


def planted(n_rows, noise=0.05, seed=0):
    random = np.random.default_rng(seed)
    X = pd.DataFrame(random.random((n_rows, 12)), columns=list("abcdefghijkl"))
    y = X.eval("a > .7 & b > .6 | c < .3 & d > .5 & e > .4 | f > .8 & g < .5 | h < .4 & i < .5 & j > .6")
    return X, y ^ (random.random(n_rows) < noise)


def columns_tested(model):
    return {"".join(sorted(test.column for test in rule.body)) for rule in model.rules_.rules}


@pytest.mark.parametrize("n_rows", [2_000, 20_000, 200_000])
def test_foil_finds_a_planted_concept_at_any_size(n_rows):
    model = FoilClassifier().fit(*planted(n_rows))
    assert columns_tested(model) == {"ab", "cde", "fg", "hij"} and model.rules_.n_rules == 4
    assert model.score(*planted(5000, noise=0, seed=1)) > 0.98


def test_counts_come_from_all_rows_when_the_search_takes_a_sample():
    X, y = planted(100_000)
    rules = HydraClassifier().fit(X, y).rules_
    assert [rule.covered for rule in rules.rules] == rules.covers(X).sum(axis=0).tolist()


@each_learner
def test_a_class_far_smaller_than_a_bin_is_found_in_a_sampled_table(learner):
    X, _ = planted(150_000)
    assert learner().fit(X, X.a > 0.9997).predict(X[:2].assign(a=[0.99, 0.99995])).tolist() == [False, True]


@each_learner
def test_an_exclusive_or_is_found_though_no_single_test_gains(learner):
    X = pd.DataFrame(list(product([False, True], repeat=4)) * 10, columns=list("abcd"))
    assert learner().fit(X, X.a ^ X.b).score(X, X.a ^ X.b) == 1


@each_learner
def test_random_labels_give_no_rules(learner):
    with pytest.warns(RuleLearnWarning, match="better than chance"):
        assert learner().fit(*planted(1500, noise=0.5)).rules_.n_rules == 0


@each_learner
def test_a_time_limit_returns_a_model_and_says_so(learner):
    X, y = planted(500)
    with pytest.warns(RuleLearnWarning) as said:
        model = learner(time_limit=0).fit(X, y)
    assert "time limit" in str(said[0].message) and not model.predict(X).any()


def test_foil_describes_the_rarer_class_unless_told_otherwise():
    X, y = planted(1000)
    for settings, described in [({}, True), ({"pos_label": False}, False)]:
        rules = FoilClassifier(**settings).fit(X, y).rules_
        assert {rule.label for rule in rules.rules} == {described} != {rules.lists[0].default}


def test_foils_default_is_the_commonest_class_that_its_rules_leave():
    X, _ = planted(3000)
    y = np.where(
        X.a > 0.6,
        "clear",
        np.random.default_rng(1).choice(["many", "some", "few"], 3000, p=[0.6, 0.39, 0.01]),
    )
    assert FoilClassifier().fit(X, y).rules_.lists[0].default == "many"


@pytest.mark.parametrize("negation", [True, False])
def test_negation_as_failure_reaches_missing_values(negation):
    X = pd.DataFrame({"x": [1, 2, np.nan, 7, 8, 9, 10, 11] * 20})
    model = FoilClassifier(negation=negation).fit(X, ~(X.x > 5))
    assert [isinstance(rule.body[0], Not) for rule in model.rules_.rules] == (
        [True] if negation else [False] * 2
    )


@pytest.mark.parametrize("learner", [FoilClassifier, HydraClassifier])
def test_the_plain_algorithm_covers_every_example_noise_included(learner):
    X, y = planted(300, noise=0.1)
    rules = learner(prune=False).fit(X, y).rules_
    assert rules.covers(X)[y][:, [rule.label for rule in rules.rules]].any(axis=1).all()
    assert rules.n_literals > learner().fit(X, y).rules_.n_literals


def test_hydras_weights_and_confidence_by_hand():
    X = pd.DataFrame({"kind": ["a"] * 20 + ["b"] * 40})
    model = HydraClassifier().fit(X, ["ill"] * 18 + ["well"] * 2 + ["ill"] * 2 + ["well"] * 38)
    sufficiencies = {rule.label: rule.weight for rule in model.rules_.rules}
    assert sufficiencies == {"ill": 12.1, "well": 6.81}  # (19/22) / (3/42) and (39/42) / (3/22)
    assert model.confidence(X[:1])[0] == pytest.approx(np.log(0.333 * 12.1 / 0.667))


def test_a_scorecards_confidence_is_the_margin_of_its_printed_points():
    X, y = planted(600)
    rules = ScorecardClassifier().fit(X, y).rules_
    base, points = rules.lists[0].base, [rule.weight if rule.label else -rule.weight for rule in rules.rules]
    assert rules.confidence(X) == pytest.approx(abs(rules.covers(X) @ points + base[True] - base[False]))


@pytest.mark.parametrize("learner", [HydraClassifier, ScorecardClassifier])
def test_adult_gives_a_page_of_accurate_rules(learner, shared_data):
    X = read_table(shared_data / "tables" / "adult.csv.gz")
    y = X.pop("class")
    model = learner().fit(X[:32_000], y[:32_000])
    assert model.score(X[32_000:], y[32_000:]) >= 0.85 and model.rules_.n_literals <= 60


def test_the_sample_is_not_drawn_from_the_stream_that_made_the_data():
    X = pd.DataFrame({"a": np.random.default_rng(0).random(200_000)})
    assert FoilClassifier().fit(X, X.a > 0.7).score(X, X.a > 0.7) > 0.999


@each_learner
def test_a_clean_pattern_narrower_than_a_bin_is_found(learner):
    X, _ = planted(20_000, seed=1)
    assert learner().fit(X, X.eval("a > .7 | b < .01")).predict(X.query("b < .009")).all()


@each_learner
@pytest.mark.parametrize("share", [0.35, 0.65])
def test_a_single_rule_still_tells_the_classes_apart(learner, share):
    X, _ = planted(1000)
    assert learner(max_rules=1, class_weight="balanced").fit(X, X.a < share).score(X, X.a < share) > 0.99


def test_a_limit_that_leaves_one_answer_is_named():
    X, _ = planted(2000)
    with pytest.warns(RuleLearnWarning, match="max_rules=1, every training row gets the same answer"):
        HydraClassifier(max_rules=1, max_literals=1).fit(X, X.eval("a > .6 & b > .6"))


def test_foil_shares_a_limit_on_rules_among_the_classes():
    X, y = load_digits(return_X_y=True)
    assert len({rule.label for rule in FoilClassifier(max_rules=9).fit(X, y).rules_.rules}) >= 8


def test_weighing_one_class_does_not_lose_another():
    X, _ = planted(1700)
    y = np.select(
        [X.eval("a > .8 & b > .8"), X.eval("c > .8 & d > .8"), X.e > 0.7], ["heavy", "rare", "some"], "most"
    )
    assert (
        np.mean(HydraClassifier(class_weight={"heavy": 20}).fit(X, y).predict(X[y == "rare"]) == "rare") > 0.9
    )
