import numpy as np
import pandas as pd
import pytest
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.frozen import FrozenEstimator
from sklearn.model_selection import KFold, LeaveOneOut, StratifiedKFold, cross_val_predict, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier

from rulelearn import HydraClassifier, RuleLearnError, RuleLearnWarning, coverage_curve, study

GENERATOR = np.random.default_rng(0)
X = pd.DataFrame(GENERATOR.normal(size=(60, 2)), columns=["a", "b"])
Y = pd.Series(np.where(np.argsort(np.argsort(X["a"] + GENERATOR.normal(size=60))) < 15, "rare", "usual"))
GROUPS = GENERATOR.permutation(np.arange(60) // 5)


def splits_seen(n_learners=1, **settings):
    """The rows that each fit learned from and was then asked about."""
    seen = []

    class Spy(DummyClassifier):
        def fit(self, X, y):
            self.rows_ = X.index.tolist()
            return super().fit(X, y)

        def predict(self, X):
            seen.append((self.rows_, X.index.tolist()))
            return super().predict(X)

    study([Spy()] * n_learners, X, Y, **settings)
    return seen


def test_by_default_all_learners_get_the_same_20_stratified_thirds():
    seen = splits_seen(n_learners=2)
    assert seen[0::2] == seen[1::2]
    assert len({tuple(test) for _, test in seen}) == 20
    for train, test in seen:
        assert sorted(train + test) == list(range(60))
        assert Y[test].value_counts().to_dict() == {"usual": 15, "rare": 5}


@pytest.mark.parametrize("cv, n_splits", [(None, 20), (3, 3), ("loo", 12)])
def test_a_group_stays_on_one_side(cv, n_splits):
    seen = splits_seen(cv=cv, groups=GROUPS)
    assert len(seen) == n_splits
    assert not any(set(GROUPS[train]) & set(GROUPS[test]) for train, test in seen)


@pytest.mark.parametrize("cv", [None, 3])
def test_copies_of_a_row_do_not_flatter_a_learner_that_memorises(cv):
    noise = np.random.default_rng(1).integers(2, size=60)
    result = study(KNeighborsClassifier(1), pd.concat([X] * 3), np.tile(noise, 3), cv=cv)
    assert result.summary.loc["KNeighbors", "accuracy"] < 0.65
    assert "distinct rows" in result.method


def test_time_order_learns_from_all_of_the_past_and_only_that():
    days = pd.Timestamp("2020-01-01") + pd.to_timedelta(GROUPS, unit="D")
    spans = [
        (sorted(set(GROUPS[train])), sorted(set(GROUPS[test])))
        for train, test in splits_seen(times=days, cv=2)
    ]
    assert spans == [([0, 1, 2, 3], [4, 5, 6, 7]), (list(range(8)), [8, 9, 10, 11])]
    assert splits_seen(cv="time")[0] == (list(range(10)), list(range(10, 20)))


@pytest.mark.parametrize(
    "cv, same", [(4, StratifiedKFold(4, shuffle=True, random_state=0)), (KFold(3), KFold(3))]
)
def test_folds_agree_with_scikit_learn(cv, same):
    scores = cross_val_score(GaussianNB(), X, Y, cv=same)
    summary = study(GaussianNB(), X, Y, cv=cv).summary
    assert summary.loc["GaussianNB", "accuracy"] == pytest.approx(scores.mean())
    assert summary.loc["GaussianNB", "accuracy_se"] == pytest.approx(pd.Series(scores).sem())
    assert summary.loc["majority", "accuracy"] == pytest.approx(0.75)


def test_leave_one_out_is_pooled_into_one_curve():
    probabilities = cross_val_predict(GaussianNB(), X, Y, cv=LeaveOneOut(), method="predict_proba")
    guesses = np.array(["rare", "usual"])[probabilities.argmax(axis=1)]
    expected = coverage_curve(Y, guesses, probabilities.max(axis=1)).to_frame()
    curves = study(GaussianNB(), X, Y, cv="loo").curves
    columns = ["threshold", "coverage", "accuracy", "recall[rare]"]
    pd.testing.assert_frame_equal(curves[columns], expected[columns])


def random_study(**settings):
    learners = {"trees": ExtraTreesClassifier(3), "hydra": HydraClassifier()}
    return study(learners, X, Y, trials=3, **settings).curves


def test_results_depend_on_the_seed_and_not_on_the_number_of_jobs():
    pd.testing.assert_frame_equal(random_study(n_jobs=2), random_study(), check_exact=True)
    assert not random_study(random_state=1).equals(random_study())


def test_a_dask_cluster_does_the_work_and_gives_the_same_results():
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=1, host="127.0.0.1", protocol="tcp", processes=False,
        dashboard_address="127.0.0.1:0",
    ) as cluster:  # fmt: skip
        curves = random_study(scheduler=cluster.scheduler_address)
        assert cluster.workers[0].state.executed_count > 0
    pd.testing.assert_frame_equal(curves, random_study(), check_exact=True)


def test_a_class_of_one_row_and_rows_without_a_label():
    labels = ["unique", None, *Y[2:]]
    with pytest.warns(RuleLearnWarning, match="1 of 60 rows have no label"):
        result = study(HydraClassifier(), X.to_numpy(), labels, trials=6)
    assert result.class_counts.sum() == 59
    assert result.summary.loc["Hydra", "recall[unique]"] == 0


def test_a_warning_is_repeated_once_with_its_source():
    with pytest.warns(RuleLearnWarning, match=r"set aside.*\(Hydra in 2 splits\)") as caught:
        study(HydraClassifier(), X.assign(day=pd.Timestamp("2020-01-01")), Y, trials=2)
    assert sum("set aside" in str(warning.message) for warning in caught) == 1


@pytest.mark.parametrize(
    "settings, message",
    [
        ({"learners": []}, "at least one learner"),
        ({"learners": X}, "learners come first"),
        ({"learners": FrozenEstimator(GaussianNB())}, "may have seen the test rows"),
        ({"learners": HydraClassifier(max_rules=-1)}, "Hydra, split 1: max_rules"),
        ({"y": Y[:5]}, "X has 60 rows"),
        ({"y": X["a"]}, "continuous"),
        ({"y": ["same"] * 60}, "only one class"),
        ({"y": sorted(Y), "cv": "time"}, "split 1: .* only the class 'rare' is left"),
        ({"cv": "kfold"}, "cv must be"),
        ({"cv": 61}, "61 folds need at least 61 rows"),
        ({"cv": [([0, 1, 2], [2, 3])]}, "tests on rows that it learns from"),
        ({"cv": [(range(30), range(30, 60))], "groups": GROUPS}, "tests on groups that it learns from"),
        ({"trials": 20_000}, "at most 10,000"),
        ({"test_size": 30}, "test_size must be a share"),
        ({"groups": [1] * 60}, "same for all rows"),
        ({"groups": [None, *GROUPS[1:]]}, "missing for 1 row"),
        ({"times": ["1/2/2020"] * 60}, "not text"),
        ({"times": GROUPS, "groups": GROUPS}, "not with groups"),
    ],
)
def test_bad_input_is_named(settings, message):
    with pytest.raises(RuleLearnError, match=message):
        study(**{"learners": GaussianNB(), "X": X, "y": Y, **settings})
