"""Rows and columns, as they come."""

import numpy as np
import pandas as pd
import pytest
from contract.roster import (
    CLASSIFIERS,
    ESTIMATORS,
    RULE_LEARNERS,
    answers,
    assert_same_answers,
    each,
    make,
    mixed_table,
)

from rulelearn import RuleLearnError

IS_ON = np.arange(120) % 2 == 0
HAS_GAP = np.arange(120) % 15 == 0


def telling(off, on, dtype, gaps=True):
    """A column that gives the class away, wherever it is not missing."""
    column = pd.Series([on if is_on else off for is_on in IS_ON], dtype=dtype)
    return column.mask(HAS_GAP) if gaps else column


COLUMNS = {
    "text": telling("no", "yes", object),
    "string": telling("no", "yes", "string"),
    "text and numbers": telling(7, "seven", object),
    "bool": telling(False, True, bool, gaps=False),
    "bool as objects": telling(False, True, object),
    "nullable bool": telling(False, True, "boolean"),
    "nullable int": telling(3, 4, "Int64"),
    "nullable float": telling(0.25, 0.75, "Float64"),
    "float32": telling(0.1, 0.2, np.float32),
    "categorical": telling("a", "b", pd.CategoricalDtype(["b", "unused", "a"])),
    "categorical numbers": telling(10, 2, "category"),
    "ordered": telling("low", "high", pd.CategoricalDtype(["low", "mid", "high"], ordered=True)),
    "infinite": telling(1.0, np.inf, float),
    "both infinities": telling(-np.inf, np.inf, float),
}


@each(CLASSIFIERS)
@pytest.mark.parametrize("kind", COLUMNS)
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_a_column_of_any_kind_is_learned_from(name, kind):
    X = pd.DataFrame({"empty": np.nan, "none": None, "constant": 1, "telling": COLUMNS[kind]})
    model = make(name).fit(X, IS_ON)
    assert (model.predict(X) == IS_ON)[~HAS_GAP].all()
    assert np.isfinite(model.predict_proba(X)).all()


@each(RULE_LEARNERS)
@pytest.mark.parametrize("present", [1.0, "here"])
def test_being_missing_can_be_learned(name, present):
    X = pd.DataFrame({"telling": pd.Series([present] * len(IS_ON)).mask(IS_ON)})
    assert (make(name).fit(X, IS_ON).predict(X) == IS_ON).all()


@each(ESTIMATORS)
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_values_never_seen_get_an_answer(name, fitted):
    strange = pd.DataFrame(
        {
            "dose": [np.inf, -np.inf, np.nan, 1e300],
            "site": ["neck", "", None, "ARM"],
            "fasting": [None, True, None, False],
            "age": [-1, 10**12, None, 0],
        }
    )
    said = answers(fitted(name), strange)
    assert said.guess.notna().all()
    assert np.isfinite(said.filter(regex=r"^p\d|sureness").to_numpy(dtype=float)).all()


@each(ESTIMATORS)
def test_a_row_alone_gets_its_answer_in_a_batch(name, fitted, new_rows):
    rows = pd.concat([new_rows[:5], new_rows[new_rows.isna().any(axis="columns")]])
    # Built from its values, a lone row has other dtypes: a missing text is then an empty float column.
    alone = [answers(fitted(name), pd.DataFrame([row])) for row in rows.to_dict("records")]
    in_batch = answers(fitted(name), rows)
    assert rows.site.isna().any() and rows.dose.isna().any()
    assert_same_answers(pd.concat(alone).astype(in_batch.dtypes), in_batch, exactly=False)


@each(ESTIMATORS)
def test_reordered_and_extra_columns_change_nothing(name, fitted, new_rows):
    changed = new_rows.assign(note="x", seen=pd.Timestamp("2020-01-01")).iloc[:, ::-1]
    assert_same_answers(answers(fitted(name), changed), answers(fitted(name), new_rows))


@each(ESTIMATORS)
def test_a_missing_column_is_named(name, fitted, new_rows):
    with pytest.raises(RuleLearnError, match="dose") as refusal:
        fitted(name).predict(new_rows.drop(columns="dose"))
    assert isinstance(refusal.value, ValueError)


@each(ESTIMATORS)
def test_a_word_among_numbers_is_named(name, fitted, new_rows):
    with pytest.raises(RuleLearnError, match="dose.*lots"):
        fitted(name).predict(new_rows.assign(dose="lots"))


@each(ESTIMATORS)
def test_no_rows_get_no_answers(name, fitted, new_rows):
    assert answers(fitted(name), new_rows[:0]).empty


@each(CLASSIFIERS)
def test_rows_go_by_position_and_decisions_keep_the_index(name, fitted, new_rows):
    X, y = mixed_table()
    model = make(name).fit(X.set_axis(X.index[::-1] // 2), y)
    assert_same_answers(answers(model, new_rows), answers(fitted(name), new_rows))
    assert model.decide(new_rows[::-2]).index.equals(new_rows.index[::-2])
