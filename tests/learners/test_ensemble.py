"""Ensembles against their members, taken one at a time."""

from dataclasses import replace

import numpy as np
import pytest
from contract.roster import mixed_table
from sklearn.datasets import make_classification

from rulelearn import FoilClassifier, HydraClassifier, ID3Classifier, RuleEnsembleClassifier, RuleLearnError


def members_of(model):
    return [
        replace(model.rules_, lists=(member,), pool=None, abstention=None) for member in model.rules_.lists
    ]


def test_the_majority_decides_and_too_few_votes_abstain():
    X, y = mixed_table(noise=0.3)
    model = RuleEnsembleClassifier(FoilClassifier(), 5, min_votes=4).fit(X, y)
    ballots = np.array([member.predict(X) for member in members_of(model)])
    votes = np.array([(ballots == label).sum(axis=0) for label in model.classes_])
    assert model.confidence(X).tolist() == votes.max(axis=0).tolist()
    assert model.predict(X).tolist() == model.classes_[votes.argmax(axis=0)].tolist()
    assert model.decide(X).abstained.tolist() == (votes.max(axis=0) < 4).tolist()
    assert (votes.max(axis=0) < 4).any()


def test_likelihoods_pool_as_the_geometric_mean_of_the_members_odds():
    X, y = mixed_table(noise=0.3)
    model = RuleEnsembleClassifier(n_estimators=4).fit(X, y)
    odds = np.prod([member.predict_proba(X) for member in members_of(model)], axis=0) ** (1 / 4)
    assert model.predict_proba(X) == pytest.approx(odds / odds.sum(axis=1, keepdims=True), abs=1e-6)


def test_an_ensemble_beats_one_rule_set_on_a_slanted_boundary():
    X, y = make_classification(2500, 10, n_informative=8, random_state=0)
    single, several = (
        model.fit(X[:500], y[:500]).score(X[500:], y[500:])
        for model in (HydraClassifier(), RuleEnsembleClassifier())
    )
    assert several > single + 0.015


@pytest.mark.parametrize(
    "settings, message",
    [
        ({"estimator": ID3Classifier()}, "must be FOIL, HYDRA or the scorecard"),
        ({"min_votes": 12}, "only 11 voters"),
        ({"min_votes": 3, "combine": "likelihood"}, "needs combine='vote'"),
        ({"n_jobs": 0}, "n_jobs must be"),
        ({"random_state": -1}, "random_state must be"),
        ({"combine": "mean"}, "combine must be one of"),
    ],
)
def test_settings_that_cannot_work_are_refused(settings, message):
    with pytest.raises(RuleLearnError, match=message):
        RuleEnsembleClassifier(**settings).fit(*mixed_table(60))


def test_foil_members_cannot_pool_likelihoods_under_a_monotonic_hint():
    X, y = mixed_table(60)
    with pytest.raises(RuleLearnError, match="only when they vote"):
        RuleEnsembleClassifier(FoilClassifier(), combine="likelihood", monotonic_cst={"dose": 1}).fit(
            X, y == "high"
        )


def test_a_members_class_weight_counts_as_the_ensembles_does():
    weights = {"class_weight": {"low": 4}}
    inner = RuleEnsembleClassifier(HydraClassifier(**weights), 2).fit(*mixed_table())
    outer = RuleEnsembleClassifier(HydraClassifier(), 2, **weights).fit(*mixed_table())
    assert inner.rules_ == outer.rules_ and inner.rules_.class_weights == {"low": 4}
