"""Training rows never pass for new ones, and new ones are not taken for them."""

import io

import numpy as np
import pandas as pd
import pytest

from rulelearn import FoilClassifier, parse_rules
from rulelearn.data.tables.table import Table
from rulelearn.rules.evaluating import evaluate
from rulelearn.rules.fingerprints import fingerprint, recognises
from rulelearn.rules.labelling import has_seen
from rulelearn.rules.updating import updated


def patients(n, seed):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(
        {"age": rng.integers(20, 90, n), "mass": rng.normal(70, 9, n), "ward": rng.choice([*"abc"], n)}
    )
    return X.assign(mass=X["mass"].where(X["age"] != 30)), X["age"] + rng.normal(0, 9, n) > 60


@pytest.fixture(scope="module")
def model():
    return parse_rules(str(FoilClassifier().fit(*patients(900, 0)).rules_))


@pytest.mark.parametrize("rows", [slice(None), slice(None, None, -1), slice(100), slice(300, 700)], ids=str)
def test_training_rows_are_recognised_whole_or_in_part(model, rows):
    X, y = patients(900, 0)
    assert has_seen(model, X[rows], y[rows])


def test_training_rows_are_recognised_in_other_clothes(model):
    (X, y), (more_X, more_y) = patients(900, 0), patients(3000, 1)
    as_text = pd.read_csv(io.StringIO(X.to_csv(sep=";", decimal=",")), sep=";", dtype=str).rename(
        columns=str.upper
    )
    assert has_seen(model, as_text.iloc[:500, ::-1], y[:500])
    assert has_seen(model, pd.concat([more_X, X]), pd.concat([more_y, y]))
    assert has_seen(model, X[["age"]], y)
    assert not has_seen(model, more_X, more_y)


def test_a_large_table_is_recognised():
    (X, y), (other_X, other_y) = patients(30_000, 0), patients(30_000, 1)
    mark = fingerprint(Table(X), y.to_numpy(int), (False, True))
    assert recognises(mark, Table(X), y.to_numpy(int), (False, True))
    assert not recognises(mark, Table(other_X), other_y.to_numpy(int), (False, True))


@pytest.mark.parametrize("n_columns", [2, 5, 8, 10])
def test_rows_that_repeat_by_chance_are_not_taken_for_training_rows(n_columns):
    rng, y = np.random.default_rng(n_columns), np.arange(200) % 2
    tables = [Table(rng.integers(0, 2, (200, n_columns))) for _ in range(30)]
    mark = fingerprint(tables[0], y, (0, 1))
    assert [recognises(mark, table, y, (0, 1)) for table in tables] == [True] + [False] * 29


def test_an_update_says_where_its_counts_are_from_and_remembers_both_sets_of_rows(model):
    training, fresh, later = patients(900, 0), patients(500, 1), patients(500, 2)
    renewed = parse_rules(str(updated(model, *fresh)))
    assert [evaluate(renewed, *rows).familiar for rows in (training, fresh, later)] == [True, True, False]
    assert [updated(renewed, *rows).evidence.held_out for rows in (training, fresh)] == [False, True]
