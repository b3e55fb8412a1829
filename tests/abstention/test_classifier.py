import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.ensemble import RandomForestClassifier
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from rulelearn import (
    AbstainingClassifier,
    FoilClassifier,
    HydraClassifier,
    RuleEnsembleClassifier,
    RuleLearnError,
    RuleLearnWarning,
    load_task,
    parse_rules,
)
from rulelearn.abstention.calibrating import certify


def sample(n_rows, seed=0):
    """The class is certain beyond 1 on either side, and a coin toss in between."""
    generator = np.random.default_rng(seed)
    X = pd.DataFrame({"x": generator.uniform(-3, 3, n_rows).round(2), "noise": generator.random(n_rows)})
    return X, pd.Series(np.where(X["x"] > generator.choice([-1, 1], n_rows), "high", "low"), name="level")


X, Y = sample(1500)
NEW_X, NEW_Y = sample(3000, seed=1)


def accuracy_and_coverage(model):
    decisions = model.decide(NEW_X)
    answered = ~decisions["abstained"]
    return (decisions["prediction"] == NEW_Y)[answered].mean(), answered.mean()


def test_a_threshold_answers_from_that_confidence_up():
    rows = pd.DataFrame({"x": [0, 0, 0, 0, 1, 1]}, index=list("abcdef"))
    model = AbstainingClassifier(DecisionTreeClassifier(), threshold=0.75).fit(rows, [7, 7, 7, 8, 7, 8])
    decisions = model.decide(rows.loc[["e", "a"]])
    assert decisions.to_dict("index") == {
        "e": {"prediction": None, "confidence": 0.5, "abstained": True, "rule": None},
        "a": {"prediction": 7, "confidence": 0.75, "abstained": False, "rule": None},
    }
    assert model.predict(rows).tolist() == [7] * 6


@pytest.mark.parametrize("estimator", [RandomForestClassifier(40, random_state=0), LinearSVC()])
def test_coverage_holds_on_new_rows_even_for_a_model_that_overfits(estimator):
    model = AbstainingClassifier(estimator, coverage=0.8).fit(X, Y)
    assert accuracy_and_coverage(model)[1] == pytest.approx(0.8, abs=0.05)
    assert not hasattr(estimator, "classes_")


def test_the_certified_model_is_the_one_used_and_its_counts_are_real():
    model = AbstainingClassifier(LogisticRegression(), min_accuracy=0.9).fit(X, Y)
    held_out = model.calibration_rows_
    alone = LogisticRegression().fit(X.drop(index=held_out), Y.drop(index=held_out))
    assert model.predict_proba(NEW_X) == pytest.approx(alone.predict_proba(NEW_X))
    decisions, certificate = model.decide(X.iloc[held_out]), model.certificate_
    assert (certificate.rows, certificate.answered) == (500, (~decisions["abstained"]).sum())
    assert certificate.correct == (decisions["prediction"] == Y.iloc[held_out]).sum()
    accuracy, coverage = accuracy_and_coverage(model)
    assert accuracy > 0.9 and coverage > 0.66


@pytest.mark.parametrize(
    "setting", [{"threshold": 1}, {"coverage": 0.5}, {"min_accuracy": 0.9}, {"referral_cost": 0.2}]
)
def test_the_rule_file_abstains_as_the_model_does(setting):
    model = AbstainingClassifier(HydraClassifier(), **setting).fit(X, Y)
    saved = parse_rules(str(model.rules_))
    assert saved.abstention == model.rules_.abstention
    pd.testing.assert_frame_equal(saved.decide(NEW_X), model.decide(NEW_X))
    assert 0.2 < saved.decide(NEW_X)["abstained"].mean() < 0.5


def test_too_few_rows_is_a_result_and_not_an_error():
    with pytest.warns(RuleLearnWarning, match="Cannot certify 99% accuracy at 95% confidence with 30 "):
        model = AbstainingClassifier(HydraClassifier(), min_accuracy=0.99).fit(X[:90], Y[:90])
    assert model.certificate_ is None
    assert parse_rules(str(model.rules_)).decide(NEW_X)["abstained"].all()
    assert model.score(NEW_X, NEW_Y) > 0.7


def test_a_frozen_model_is_kept_and_left_unchanged():
    learned = HydraClassifier().fit(X, Y)
    text = str(learned.rules_)
    fresh = sample(1000, seed=2)
    model = AbstainingClassifier(FrozenEstimator(learned), min_accuracy=0.9).fit(*fresh)
    assert str(learned.rules_) == text
    assert model.rules_ == certify(learned.rules_, *fresh, min_accuracy=0.9)
    assert model.rules_.lists == learned.rules_.lists
    assert model.certificate_.rows == 900
    assert accuracy_and_coverage(model)[0] > 0.9


def test_rows_that_were_learned_from_cannot_certify():
    learned = HydraClassifier().fit(X, Y)
    with pytest.raises(RuleLearnError, match="needs fresh rows"):
        AbstainingClassifier(FrozenEstimator(learned), min_accuracy=0.9).fit(X[::-1], Y[::-1])
    with pytest.raises(RuleLearnError, match="needs fresh rows"):
        certify(learned.rules_, X, Y, min_accuracy=0.9)


def test_written_rules_are_certified_until_they_are_edited():
    text = str(certify(parse_rules("high if x > 1.\nlow if x < -1."), X, Y, min_accuracy=0.99))
    assert parse_rules(text).certificate.correct == parse_rules(text).certificate.answered > 800
    with pytest.warns(RuleLearnWarning, match="(?i)certificate"):
        assert parse_rules(text.replace("x > 1", "x > 0")).certificate is None


def test_a_group_is_held_out_whole_and_counts_once():
    groups = np.arange(1500) % 300
    model = AbstainingClassifier(LogisticRegression(), min_accuracy=0.7).fit(X, Y, groups=groups)
    assert set(np.bincount(groups[model.calibration_rows_])) == {0, 5}
    assert model.certificate_.rows == 100


def test_pasted_rows_count_once_but_repeats_by_chance_all_count():
    model = AbstainingClassifier(LogisticRegression(), min_accuracy=0.7)
    with pytest.warns(RuleLearnWarning, match="only 1,500 of 2,400"):
        assert model.fit(pd.concat([X, X[:900]]), pd.concat([Y, Y[:900]])).certificate_.rows == 500
    assert model.fit(X[["x"]], Y).certificate_.rows == 500


@pytest.mark.parametrize(
    "costs",
    [
        [[0, 10], [1, 0]],
        {"ill": {"well": 10}},
        pd.DataFrame([[0, 1], [10, 0]], index=["well", "ill"], columns=["well", "ill"]),
    ],
)
def test_costs_choose_the_cheapest_of_answers_and_referral(costs):
    # P(ill) is 0, 0.25 and 0.75. Saying "ill" then costs 1, 0.75 and 0.25, and "well" 0, 2.5 and 7.5.
    rows, labels = np.arange(3).repeat(4)[:, None], ["well"] * 7 + ["ill"] * 4 + ["well"]

    def answers(referral_cost):
        model = AbstainingClassifier(DecisionTreeClassifier(), costs=costs, referral_cost=referral_cost)
        return model.fit(rows, labels).decide([[0], [1], [2]])["prediction"].fillna("refer").tolist()

    assert answers(0.5) == ["well", "refer", "ill"]
    assert answers(0.8) == ["well", "ill", "ill"]


def test_a_pipeline_or_a_search_keeps_its_learners_own_confidence():
    voters = RuleEnsembleClassifier(FoilClassifier(), 3, combine="vote", random_state=0)
    expected = voters.fit(X[:200], Y[:200]).confidence(NEW_X)
    for estimator in make_pipeline(FunctionTransformer(), voters), GridSearchCV(voters, {}, cv=2):
        model = AbstainingClassifier(estimator, threshold=3).fit(X[:200], Y[:200])
        assert model.decide(NEW_X)["abstained"].tolist() == (expected < 3).tolist()


def test_nullable_labels_keep_their_kind():
    model = AbstainingClassifier(LogisticRegression(), threshold=0).fit(X, (Y == "high").astype("boolean"))
    assert model.decide(X)["prediction"].dtype == "boolean"


def test_sparse_rows_and_missing_labels():
    labels = [None, *Y[1:]]
    with pytest.warns(RuleLearnWarning, match="1 of 1500 rows have no label"):
        model = AbstainingClassifier(LogisticRegression(), coverage=1).fit(sparse.coo_array(X), labels)
    assert 0 not in model.calibration_rows_
    assert not model.decide(sparse.csr_array(NEW_X))["abstained"].any()


def test_relations_are_certified_and_decided_on_new_facts(tmp_path):
    def task(name, people):
        facts = (
            f"person(p{n}). " + (f"pos(busy(p{n})). job(p{n})." if n % 2 else f"neg(busy(p{n})).")
            for n in people
        )
        (tmp_path / name).write_text("\n".join(facts))
        return load_task(tmp_path / name)

    old, new = task("old.pl", range(150)), task("new.pl", range(200, 210))
    model = AbstainingClassifier(FoilClassifier(background=old.background), min_accuracy=0.8).fit(
        old.X, old.y
    )
    assert model.decide(new.X, background=new.background)["prediction"].tolist() == new.y.tolist()


@pytest.mark.parametrize(
    "settings, message",
    [
        ({}, "exactly one of .* got none"),
        ({"threshold": 1, "coverage": 0.5}, "got threshold and coverage"),
        ({"min_accuracy": 95}, "min_accuracy must be a share"),
        ({"min_accuracy": 1}, "below 1"),
        ({"min_accuracy": 0.9, "confidence_level": 0}, "confidence_level"),
        ({"threshold": np.nan}, "threshold must be a number"),
        ({"costs": [[0, 1], [1, 0]]}, "needs a referral_cost"),
        ({"costs": [[0, 1]], "referral_cost": 1}, "in the order \\['high', 'low'\\]"),
        ({"costs": {"hihg": {"low": 2}}, "referral_cost": 1}, "Did you mean 'high'"),
        ({"costs": [["a"]], "referral_cost": 1}, "matrix of numbers"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(RuleLearnError, match=message):
        AbstainingClassifier(LogisticRegression(), **settings).fit(X[:50], Y[:50])


def test_a_threshold_beyond_the_learners_scale_is_pointed_out():
    with pytest.warns(RuleLearnWarning, match="No training row reaches the threshold of 1.5"):
        AbstainingClassifier(FoilClassifier(), threshold=1.5).fit(X, Y)
