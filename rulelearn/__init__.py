"""Short, readable rules from tables, relations and diabetes logs."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

# Names resolve on first use, so that the command line starts without scikit-learn.
_HOMES = {
    "AbstainingClassifier": "abstention.classifier",
    "Background": "data.relations.background",
    "BackpropClassifier": "learners.backprop",
    "FoilClassifier": "learners.foil",
    "HydraClassifier": "learners.hydra",
    "ID3Classifier": "learners.id3",
    "MonotonicNetClassifier": "learners.monotonic_net",
    "MonotonicNetRegressor": "learners.monotonic_net",
    "NaiveBayesClassifier": "learners.bayes",
    "RuleEnsembleClassifier": "learners.ensemble",
    "RuleLearnError": "errors",
    "RuleLearnWarning": "errors",
    "RuleSet": "rules.rule_set",
    "ScorecardClassifier": "learners.scorecard",
    "coverage_curve": "abstention.curves",
    "load_rules": "rules.reading",
    "load_task": "data.relations.tasks",
    "monotonicity_error": "learners.hints",
    "parse_rules": "rules.reading",
    "read_table": "data.tables.reading",
    "save_study": "reports.study_report",
    "study": "abstention.studies",
}
__all__ = [*_HOMES, "diabetes"]

if TYPE_CHECKING:
    pass


def __getattr__(name: str) -> Any:
    if name == "diabetes":
        return import_module("rulelearn.diabetes")
    if name in _HOMES:
        return getattr(import_module(f"rulelearn.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'rulelearn' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
