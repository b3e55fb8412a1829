"""Rules from diabetes logs."""

from rulelearn.diabetes.analysis import analyse
from rulelearn.diabetes.attributes import attribute_words
from rulelearn.diabetes.reading import read_log
from rulelearn.diabetes.rechecking import check_rules
from rulelearn.diabetes.reporting.saving import save_analysis
from rulelearn.diabetes.simulation import simulated_diary
from rulelearn.diabetes.table import make_table

__all__ = [
    "analyse",
    "attribute_words",
    "check_rules",
    "make_table",
    "read_log",
    "save_analysis",
    "simulated_diary",
]
