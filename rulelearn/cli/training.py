"""Fitting the model that `learn` saves, and finding rows on which to judge it fairly."""

import warnings
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.utils.validation import has_fit_parameter

from rulelearn.abstention.holdout import holdout_folds, repeat_groups
from rulelearn.arrays import Ints
from rulelearn.cli.inputs import Examples, new_examples
from rulelearn.cli.options import Given
from rulelearn.errors import InputError, RuleLearnWarning
from rulelearn.files import source_name
from rulelearn.pages.wording import counted
from rulelearn.rules.evaluating import Evaluation, evaluate
from rulelearn.rules.labelling import has_seen
from rulelearn.rules.rule_set import RuleSet

# An ID with fewer values than this is more like a category, and parting by it would starve the fit.
_FEWEST_GROUPS = 30
_MOST_DISTINCT = 0.99
_FOR_TRAINING_ONLY = ("ignore", "positives", "negatives", "background")


@dataclass(frozen=True)
class Trial:
    """Results on rows that were not learned from, a heading for them, and how they bear on the model."""

    result: Evaluation | None
    heading: str
    remark: str


def fit_and_judge(
    model: Any, examples: Examples, settings: Given, source: Given, test: str | None, group: str | None
) -> Trial:
    """Fit the model, and judge it on a test file, on a task's own test cases, or else on held-out rows."""
    initial = settings.get("initial_rules")
    is_tainted = initial is not None and initial.evidence and has_seen(initial, examples.X, examples.y)
    if is_tainted and getattr(model, "min_accuracy", None):
        raise InputError("--min-accuracy needs fresh rows, and the initial rules were learned from these.")
    owners = _owners(examples, group)
    model.fit(examples.X, examples.y, **({"groups": owners} if has_fit_parameter(model, "groups") else {}))
    if test is not None:
        return _on_test_rows(model.rules_, _test_examples(test, source, model.rules_), source_name(test))
    if examples.test is not None and group is None:
        return _on_test_rows(model.rules_, examples.test, "the task")
    if is_tainted:
        return Trial(None, "", "untested: the initial rules know these rows, so give others with --test")
    if len(getattr(model, "calibration_rows_", [])):
        return _on_calibration_rows(model.rules_, examples.take(model.calibration_rows_))
    return _on_held_out_rows(model, examples, owners, settings["random_state"])


def _test_examples(test: str, source: Given, rules: RuleSet) -> Examples:
    """Those that bring no facts get no background, so the rules use the one that they were learned with."""
    layout = {key: value for key, value in source.items() if key not in _FOR_TRAINING_ONLY}
    examples = new_examples(test, layout, rules, True)
    if examples.background is None or not examples.background.n_facts:
        return replace(examples, background=None)
    if "background" in source:
        return new_examples(test, {**layout, "background": source["background"]}, rules, True)
    return examples


def _on_test_rows(rules: RuleSet, test: Examples, name: str) -> Trial:
    result = evaluate(rules, test.X, test.y, test.background)
    # Relational examples may share their names and labels, and still be about other facts.
    if result.familiar and test.background is None:
        raise InputError(
            f"{name} has rows that are also in the training data, so it cannot test the rules. "
            "Give other rows, or leave out --test to have some held out."
        )
    heading = f"On {counted(result.n_rows, 'held-out row')} from {name}"
    return Trial(result, heading, "as tested")


def _on_calibration_rows(rules: RuleSet, rows: Examples) -> Trial:
    heading = f"On the {counted(len(rows.y), 'held-out row')} that set the threshold"
    return Trial(_evaluated(rules, rows), heading, "not refitted, so that the threshold holds")


def _on_held_out_rows(model: Any, examples: Examples, owners: pd.Series | None, seed: int) -> Trial:
    groups = repeat_groups(examples.X) if owners is None else owners.to_numpy()
    folds = holdout_folds(examples.y, groups, seed)
    if not folds:
        return Trial(None, "", "untested: there are too few different rows to hold any out")
    result = reduce(_pooled, (_fold_result(model, examples, rows) for rows in folds))
    turns = ", a third at a time" if len(folds) > 1 else ""
    kin = "repeated rows" if owners is None else f"rows of one {owners.name}"
    together = "" if groups is None else f" ({kin} stayed together)"
    remark = f"refitted on all {counted(len(examples.y), 'row')}"
    return Trial(result, f"On {counted(result.n_rows, 'held-out row')}{turns}{together}", remark)


def _fold_result(model: Any, examples: Examples, held_out: Ints) -> Evaluation:
    training = examples.take(np.delete(np.arange(len(examples.y)), held_out))
    # What is worth saying about the data was said by the fit on all rows.
    with warnings.catch_warnings(action="ignore", category=RuleLearnWarning):
        return _evaluated(clone(model).fit(training.X, training.y).rules_, examples.take(held_out))


def _evaluated(rules: RuleSet, rows: Examples) -> Evaluation:
    # Without its evidence, a model does not spend time on asking whether it knows these rows.
    return evaluate(replace(rules, evidence=None), rows.X, rows.y, rows.background)


def _pooled(first: Evaluation, second: Evaluation) -> Evaluation:
    totals = ("confusion", "abstained", "right_guesses")
    return replace(first, **{name: getattr(first, name) + getattr(second, name) for name in totals})


def _owners(examples: Examples, group: str | None) -> pd.Series | None:
    """Whom each row belongs to, as a number: by the named column, or by an ID that repeats."""
    by: pd.Series | None
    if group is not None:
        by = examples.grouping(group)
    else:
        repeating = [ids for _, ids in examples.identifiers.items() if _repeats(ids)]
        by = max(repeating, key=pd.Series.nunique, default=None)
    return None if by is None else pd.Series(pd.factorize(by, use_na_sentinel=False)[0], name=by.name)


def _repeats(ids: pd.Series) -> bool:
    return _FEWEST_GROUPS <= ids.nunique() < _MOST_DISTINCT * ids.count()
