"""scikit-learn's conventions, and one model for one seed."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from contract.roster import (
    CLASSIFIERS,
    ESTIMATORS,
    answers,
    assert_same_answers,
    each,
    make,
    make_quick,
    mixed_table,
    settings_named,
    taking,
    target_for,
)
from sklearn.base import BaseEstimator, clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils import get_tags
from sklearn.utils.estimator_checks import check_estimator
from sklearn.utils.validation import has_fit_parameter

import rulelearn

pytestmark = pytest.mark.filterwarnings("ignore::rulelearn.RuleLearnWarning")

FINGERPRINTS = """
import hashlib
from contract.roster import *
X, y = mixed_table(200)
for name in ESTIMATORS:
    model = make_quick(name).fit(X, target_for(name, y))
    said = answers(model, X).to_csv() + str(getattr(model, "rules_", ""))
    print(name, hashlib.sha256(said.encode()).hexdigest())
"""


def test_no_exported_estimator_is_left_out():
    exported = (getattr(rulelearn, name) for name in rulelearn.__all__)
    estimators = {item for item in exported if isinstance(item, type) and issubclass(item, BaseEstimator)}
    assert estimators == {type(estimator) for estimator in ESTIMATORS.values()}


@each(name for name in ESTIMATORS if name != "vote")
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_check_estimator(name):
    results = check_estimator(make_quick(name), on_fail=None)
    assert len(results) > 30
    assert {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"} == {}


@each(ESTIMATORS)
def test_tags_admit_gaps_and_text(name):
    tags = get_tags(make(name)).input_tags
    assert tags.allow_nan and tags.string


@each(ESTIMATORS)
def test_a_pickled_model_answers_the_same(name, fitted, new_rows):
    restored = pickle.loads(pickle.dumps(fitted(name)))
    assert_same_answers(answers(restored, new_rows), answers(fitted(name), new_rows))


@each(ESTIMATORS)
def test_a_clone_is_unfitted_and_learns_the_same_whatever_it_learned_before(name, fitted, new_rows):
    X, y = mixed_table()
    copy = clone(fitted(name))
    with pytest.raises(NotFittedError):
        copy.predict(X)
    copy.fit(np.arange(40.0).reshape(20, 2), np.arange(20) // 10).fit(X, target_for(name, y))
    assert_same_answers(answers(copy, new_rows), answers(fitted(name), new_rows))


@each(CLASSIFIERS)
def test_grid_search_over_a_pipeline(name):
    X, y = mixed_table(240)
    pipeline = make_pipeline(FunctionTransformer(), make_quick(name))
    grid = {settings_named(pipeline, "class_weight")[0]: [None, "balanced"]}
    search = GridSearchCV(pipeline, grid, cv=2, scoring="accuracy", error_score="raise").fit(X, y)
    assert search.best_score_ > y.value_counts(normalize=True).max() + 0.1


def test_one_seed_gives_one_model_in_any_process():
    def fingerprints(hash_seed):
        tests = Path(__file__).parents[1]
        paths = os.pathsep.join([str(tests), str(tests.parent)])
        environment = os.environ | {"PYTHONHASHSEED": hash_seed, "PYTHONPATH": paths}
        return subprocess.check_output([sys.executable, "-c", FINGERPRINTS], env=environment, text=True)

    first, second = fingerprints("1").splitlines(), fingerprints("2").splitlines()
    assert len(first) == len(ESTIMATORS)
    assert first == second


@each(taking("n_jobs"))
def test_the_number_of_jobs_changes_nothing(name, fitted, new_rows):
    X, y = mixed_table()
    in_parallel = make(name, n_jobs=2).fit(X, target_for(name, y))
    assert_same_answers(answers(in_parallel, new_rows), answers(fitted(name), new_rows))


@each(ESTIMATORS)
def test_sample_weight_is_not_accepted(name):
    X, y = mixed_table(50)
    assert not has_fit_parameter(make(name), "sample_weight")
    with pytest.raises(TypeError, match="sample_weight"):
        make(name).fit(X, target_for(name, y), sample_weight=np.ones(50))


@each(ESTIMATORS)
def test_the_callers_data_is_left_as_it_was(name):
    X, y = mixed_table(80)
    answers(make(name).fit(X, target_for(name, y)), X)
    pd.testing.assert_frame_equal(X, mixed_table(80)[0])
    pd.testing.assert_series_equal(y, mixed_table(80)[1])
