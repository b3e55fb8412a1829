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
    "monotonicity_error": "learners.monotonicity",
    "parse_rules": "rules.reading",
    "read_table": "data.tables.reading",
    "save_study": "reports.study_report",
    "study": "abstention.studies",
}
__all__ = [*_HOMES, "diabetes"]

if TYPE_CHECKING:
    from rulelearn import diabetes as diabetes
    from rulelearn.abstention.classifier import AbstainingClassifier as AbstainingClassifier
    from rulelearn.abstention.curves import coverage_curve as coverage_curve
    from rulelearn.abstention.studies import study as study
    from rulelearn.data.relations.background import Background as Background
    from rulelearn.data.relations.tasks import load_task as load_task
    from rulelearn.data.tables.reading import read_table as read_table
    from rulelearn.errors import RuleLearnError as RuleLearnError
    from rulelearn.errors import RuleLearnWarning as RuleLearnWarning
    from rulelearn.learners.backprop import BackpropClassifier as BackpropClassifier
    from rulelearn.learners.bayes import NaiveBayesClassifier as NaiveBayesClassifier
    from rulelearn.learners.ensemble import RuleEnsembleClassifier as RuleEnsembleClassifier
    from rulelearn.learners.foil import FoilClassifier as FoilClassifier
    from rulelearn.learners.hydra import HydraClassifier as HydraClassifier
    from rulelearn.learners.id3 import ID3Classifier as ID3Classifier
    from rulelearn.learners.monotonic_net import MonotonicNetClassifier as MonotonicNetClassifier
    from rulelearn.learners.monotonic_net import MonotonicNetRegressor as MonotonicNetRegressor
    from rulelearn.learners.monotonicity import monotonicity_error as monotonicity_error
    from rulelearn.learners.scorecard import ScorecardClassifier as ScorecardClassifier
    from rulelearn.reports.study_report import save_study as save_study
    from rulelearn.rules.reading import load_rules as load_rules
    from rulelearn.rules.reading import parse_rules as parse_rules
    from rulelearn.rules.rule_set import RuleSet as RuleSet


def __getattr__(name: str) -> Any:
    if name == "diabetes":
        return import_module("rulelearn.diabetes")
    if name in _HOMES:
        return getattr(import_module(f"rulelearn.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'rulelearn' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
