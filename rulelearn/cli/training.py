"""Fitting the model that `learn` saves, and finding rows on which to judge it fairly."""

import warnings
from dataclasses import dataclass
from typing import Any

import pandas as pd
from sklearn.base import clone

from rulelearn.abstention.holdout import holdout_folds, repeat_groups
from rulelearn.arrays import Ints
from rulelearn.cli.inputs import Examples, new_examples
from rulelearn.cli.options import Given
from rulelearn.errors import RuleLearnWarning
from rulelearn.files import source_name
from rulelearn.pages.wording import counted
from rulelearn.rules.rule_set import RuleSet

# An ID with fewer values than this is more like a category, and parting by it would starve the fit.
_FEWEST_GROUPS = 30
_FOR_TRAINING_ONLY = ("ignore", "positives", "negatives")


@dataclass(frozen=True)
class Trial:
    """Answers on rows that were not learned from, a heading for them, and how they bear on the model."""

    answers: pd.DataFrame | None
    heading: str
    remark: str


def answers_of(rules: RuleSet, test: Examples, learned_labels: pd.Series) -> pd.DataFrame:
    """Each row's `truth`, best `guess`, `prediction` (missing where it abstains) and the `majority` class."""
    guess = rules.predict(test.X, test.background)
    prediction = (
        guess if rules.abstention is None else rules.decide(test.X, test.background)["prediction"].array
    )
    columns = {"truth": test.y.to_numpy(), "guess": guess, "prediction": prediction}
    return pd.DataFrame(columns | {"majority": learned_labels.mode()[0]})


def judged(
    model: Any, examples: Examples, test: str | None, source: Given, group: str | None, seed: int
) -> Trial:
    """The fitted model on a test file, on a task's own test cases, or else on held-out rows."""
    if test is not None:
        layout = {key: value for key, value in source.items() if key not in _FOR_TRAINING_ONLY}
        return _on_test_rows(
            model, examples, new_examples(test, layout, model.rules_, True), source_name(test)
        )
    if examples.test is not None and group is None:
        return _on_test_rows(model, examples, examples.test, "the task")
    if len(getattr(model, "calibration_rows_", ())):
        return _on_calibration_rows(model, examples)
    return _on_held_out_rows(model, examples, group, seed)


def _on_test_rows(model: Any, examples: Examples, test: Examples, name: str) -> Trial:
    answers = answers_of(model.rules_, test, examples.y)
    return Trial(
        answers,
        f"On {counted(len(answers), 'test row')} from {name}",
        "They are the ones that were tested.",
    )


def _on_calibration_rows(model: Any, examples: Examples) -> Trial:
    held_out = examples.y.index[model.calibration_rows_]
    answers = answers_of(model.rules_, _part(examples, held_out), examples.y.drop(held_out))
    heading = f"On the {counted(len(answers), 'held-out row')} that set the threshold"
    return Trial(answers, heading, "They were not refitted, since the threshold holds only for them.")


def _on_held_out_rows(model: Any, examples: Examples, group: str | None, seed: int) -> Trial:
    """Learn again without a part of the rows, and answer those."""
    groups, together = _groups(examples, group)
    folds = holdout_folds(examples.y, groups, seed)
    if not folds:
        return Trial(
            None, "", "There are too few different rows to hold any out, so the accuracy is unknown."
        )
    answers = pd.concat(_fold_answers(model, examples, examples.y.index[rows]) for rows in folds)
    turns = ", a third at a time" if len(folds) > 1 else ""
    remark = f"They are a refit on all {counted(len(examples.y), 'row')}."
    return Trial(answers, f"On {counted(len(answers), 'held-out row')}{turns}{together}", remark)


def _fold_answers(model: Any, examples: Examples, held_out: pd.Index) -> pd.DataFrame:
    training = _part(examples, examples.y.index.drop(held_out))
    # What is worth saying about the data was said by the fit on all rows.
    with warnings.catch_warnings(action="ignore", category=RuleLearnWarning):
        rules = clone(model).fit(training.X, training.y).rules_
    return answers_of(rules, _part(examples, held_out), training.y)


def _part(examples: Examples, rows: pd.Index) -> Examples:
    return Examples(examples.X.loc[rows], examples.y.loc[rows], examples.background)


def _groups(examples: Examples, group: str | None) -> tuple[Ints | None, str]:
    """Rows that must stay on one side of a split: of the named group, of one ID, or copies."""
    if group is not None:
        by = examples.X[examples.column(group)] if examples.aside is None else examples.aside[group]
    else:
        repeated = (
            ids for _, ids in examples.identifiers.items() if _FEWEST_GROUPS <= ids.nunique() < ids.count()
        )
        by = max(repeated, key=pd.Series.nunique, default=None)
    if by is not None:
        return pd.factorize(by, use_na_sentinel=False)[0], f" (rows of one {by.name} stayed together)"
    copies = repeat_groups(examples.X)
    return copies, "" if copies is None else " (repeated rows stayed together)"
