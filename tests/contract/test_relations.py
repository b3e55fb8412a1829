"""The same promises, for every estimator that takes a background."""

import pickle
from functools import cache

import numpy as np
import pandas as pd
import pytest
from contract.roster import answers, assert_same_answers, each, make, taking
from sklearn.model_selection import cross_val_score

from rulelearn import RuleLearnError, load_task, parse_rules

RELATIONAL = taking("background")


@cache
def lending(seed):
    """A loan is late if the reader is of one branch and the book is long."""
    random = np.random.default_rng(seed)
    readers = pd.DataFrame(
        {"reader": [f"Reader {seed}-{n}" for n in range(20)], "branch": random.choice(["if", "it's"], 20)}
    )
    books = pd.DataFrame(
        {"book": [f"b{seed}.{n}" for n in range(20)], "pages": random.choice([90, 150, 200, 700], 20)}
    )
    pairs = readers.merge(books, how="cross").sample(120, random_state=seed)
    late = pairs[["reader", "book"]].assign(
        late=np.where((pairs.branch == "if") & (pairs.pages > 180), "yes", "no")
    )
    return load_task({"member of": readers, "Length": books, "late": late}, target="late")


@cache
def fitted_on_loans(name):
    return make(name, background=lending(0).background).fit(lending(0).X, lending(0).y)


@each(RELATIONAL)
def test_the_model_and_its_printout_answer_alike_on_new_facts(name):
    model, new = fitted_on_loans(name), lending(1)
    parsed = parse_rules(str(model.rules_))
    assert (model.predict(new.X, background=new.background) == new.y).all()
    assert_same_answers(*(speaker.decide(new.X, background=new.background) for speaker in (parsed, model)))
    assert np.array_equal(
        *(speaker.predict_proba(new.X, background=new.background) for speaker in (parsed, model))
    )


@each(RELATIONAL)
def test_neither_the_batch_nor_the_order_of_columns_changes_an_answer(name):
    model, X = fitted_on_loans(name), lending(0).X[:8]
    alone = pd.concat([answers(model, X[row : row + 1]) for row in range(len(X))])
    assert_same_answers(alone, answers(model, X))
    assert_same_answers(answers(model, X.assign(note=1).iloc[:, ::-1]), answers(model, X))
    with pytest.raises(RuleLearnError, match="book"):
        model.predict(X[["reader"]])


@each(RELATIONAL)
def test_a_pickled_model_keeps_its_facts(name):
    model, X = fitted_on_loans(name), lending(0).X
    assert_same_answers(answers(pickle.loads(pickle.dumps(model)), X), answers(model, X))


@each(RELATIONAL)
def test_cross_validation(name):
    task = lending(0)
    assert (
        cross_val_score(
            make(name, background=task.background), task.X, task.y, cv=2, error_score="raise"
        ).min()
        > 0.85
    )


@each(RELATIONAL)
def test_size_limits_hold(name):
    task = lending(0)
    limits = {"max_rules": 1, "max_literals": 2, "class_weight": "balanced"}
    rules = make(name, background=task.background, **limits).fit(task.X, task.y).rules_
    assert all(len(member.rules) <= 1 for member in rules.lists)
    assert 1 <= max(len(rule.body) for rule in rules.rules) <= 2
