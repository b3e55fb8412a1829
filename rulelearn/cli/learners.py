"""From a learner's name and the command line's settings to an estimator."""

from typing import Any

import rulelearn
from rulelearn.cli.inputs import Examples
from rulelearn.cli.options import Given, flag_of
from rulelearn.errors import InputError

_ESTIMATORS = {
    "hydra": "HydraClassifier",
    "foil": "FoilClassifier",
    "scorecard": "ScorecardClassifier",
    "id3": "ID3Classifier",
    "ensemble": "RuleEnsembleClassifier",
    "bayes": "NaiveBayesClassifier",
    "backprop": "BackpropClassifier",
    "monotonic": "MonotonicNetClassifier",
}


def make_learner(name: str, settings: Given, examples: Examples, strict: bool = True) -> Any:
    """The estimator, unfitted. A setting that it lacks is an error if `strict`, and skipped if not."""
    parameters = _parameters(settings, examples)
    estimator = _estimator(name)
    parts = [estimator]
    if name == "ensemble":
        parts.append(_estimator(parameters.pop("member", "hydra")))
        estimator.set_params(estimator=parts[1])
    for key, value in parameters.items():
        if owner := next((part for part in parts if key in part.get_params(deep=False)), None):
            owner.set_params(**{key: value})
        elif key == "background":
            raise InputError(
                f"The {name} learner takes tables only. For relations use hydra, foil or scorecard."
            )
        elif strict and key != "random_state":
            given = "--increasing or --decreasing" if key == "monotonic_cst" else flag_of(key)
            raise InputError(
                f"{given} does not apply to the {name} learner. Leave it out, or change --learner."
            )
    return estimator


def abstaining(estimator: Any, policy: Given, examples: Examples, seed: int) -> Any:
    """The estimator, wrapped if the options ask for a way to abstain."""
    if not policy:
        return estimator
    costs: dict[Any, dict[Any, float]] = {}
    for true, answer, cost in policy.get("costs", ()):
        costs.setdefault(examples.label(true, "--cost"), {})[examples.label(answer, "--cost")] = cost
    arguments: Given = policy | {"costs": costs or None}
    return rulelearn.AbstainingClassifier(estimator, **arguments, random_state=seed)


def _estimator(name: str) -> Any:
    return getattr(rulelearn, _ESTIMATORS[name])()


def _parameters(settings: Given, examples: Examples) -> Given:
    """The settings as estimators take them, with classes and columns as the data has them."""
    parameters = {key: value for key, value in settings.items() if key not in ("increasing", "decreasing")}
    if directions := _directions(settings, examples):
        parameters = {"monotonic_cst": directions, **parameters}
    if "pos_label" in settings:
        parameters["pos_label"] = examples.label(settings["pos_label"], "--positive")
    if isinstance(weights := settings.get("class_weight"), dict):
        given = {examples.label(text, "--class-weight"): weight for text, weight in weights.items()}
        parameters["class_weight"] = dict.fromkeys(examples.classes, 1.0) | given
    if examples.background is not None:
        parameters["background"] = examples.background
    return parameters


def _directions(settings: Given, examples: Examples) -> dict[str, int]:
    rising, falling = (
        set(map(examples.column, settings.get(key, ()))) for key in ("increasing", "decreasing")
    )
    if (rising or falling) and "pos_label" not in settings:
        raise InputError(
            "--increasing and --decreasing need --positive, to say which class grows more likely: "
            f"{' or '.join(map(str, examples.classes[:5]))}."
        )
    if both := sorted(rising & falling):
        raise InputError(f"Column {both[0]!r} cannot be both --increasing and --decreasing.")
    return dict.fromkeys(sorted(rising), 1) | dict.fromkeys(sorted(falling), -1)
