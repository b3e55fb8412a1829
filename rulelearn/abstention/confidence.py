"""How sure any classifier is, ours or scikit-learn's."""

from typing import Any

import numpy as np
from sklearn.frozen import FrozenEstimator
from sklearn.pipeline import Pipeline

from rulelearn.arrays import Floats
from rulelearn.errors import InputError
from rulelearn.rules.parts import Combine, Pool
from rulelearn.rules.rule_set import RuleSet

_SCALES: dict[str, str] = {
    Pool.VOTE: "voters that agree",
    Pool.LIKELIHOOD: "combined evidence",
    Combine.FIRST: "Laplace accuracy of the rule",
    Combine.TREE: "probability at the leaf",
    Combine.STRONGEST: "log(LS ratio)",
    Combine.SUM: "margin in points",
    "posterior": "top posterior probability",
    "log_joint": "ln(joint probability)",
    "activation": "top activation",
    "margin": "margin in activation",
}


def confidence_of(model: Any, X: Any, **facts: Any) -> Floats:
    """The model's own `confidence`, or else its top probability, or else the margin of its scores."""
    model = unwrapped(model)
    if isinstance(model, Pipeline):
        return confidence_of(model[-1], model[:-1].transform(X) if len(model) > 1 else X, **facts)
    if hasattr(model, "confidence"):
        return np.asarray(model.confidence(X, **facts), dtype=float)
    if hasattr(model, "predict_proba"):
        return model.predict_proba(X).max(axis=1).astype(float)
    if hasattr(model, "decision_function"):
        return _margin(model.decision_function(X).astype(float))
    raise InputError(
        f"{type(model).__name__} cannot say how sure it is. "
        "Use a classifier with confidence, predict_proba or decision_function."
    )


def scale_of(model: Any) -> str:
    """What a fitted model's confidence measures, in words for an axis."""
    model = unwrapped(model)
    if isinstance(model, Pipeline):
        return scale_of(model[-1])
    if has_rules(model):
        return _SCALES[model.rules_.pool or model.rules_.lists[0].combine]
    usual = "top probability" if hasattr(model, "predict_proba") else "margin in score"
    return _SCALES.get(getattr(model, "confidence_measure", ""), usual)


def unwrapped(model: Any) -> Any:
    """The model that really answers, behind a freeze or a parameter search."""
    if isinstance(model, FrozenEstimator):
        return unwrapped(model.estimator)
    return unwrapped(model.best_estimator_) if hasattr(model, "best_estimator_") else model


def _margin(scores: Floats) -> Floats:
    return np.abs(scores) if scores.ndim == 1 else np.diff(np.sort(scores)[:, -2:])[:, 0]


def has_rules(model: Any) -> bool:
    """Whether the model is a RuleSet. Other libraries keep other things in `rules_`."""
    return isinstance(getattr(model, "rules_", None), RuleSet)
