"""The files of an analysis."""

from collections.abc import Iterable
from itertools import count
from pathlib import Path

from rulelearn.data.tables.delimited import csv_text
from rulelearn.diabetes.findings import Analysis
from rulelearn.diabetes.questions import LABELS
from rulelearn.errors import warn
from rulelearn.files import FilePath, make_folder, write_atomically

PAGE, TABLE = "report.html", "table.csv"
REPORT_FILES = (PAGE, TABLE)
RULE_FILES = tuple(f"{question}.rules" for question in LABELS)


def save_analysis(analysis: Analysis, folder: FilePath, title: str | None = None) -> list[Path]:
    """Write the page, the table and each question's learned rules. Gives the paths written."""
    from rulelearn.diabetes.reporting.page import TITLE, report_page  # Matplotlib is slow to import

    contents = {PAGE: report_page(analysis, title or TITLE), TABLE: csv_text(analysis.table, index=True)}
    contents |= {
        f"{each.question.name}.rules": str(each.rules)
        for each in analysis.findings
        if each.training and each.rules
    }
    make_folder(folder)
    for name, content in contents.items():
        write_atomically(Path(folder, name), content)
    if all(each.training is not None for each in analysis.findings):
        _set_aside(Path(folder, name) for name in RULE_FILES if name not in contents)
    return [Path(folder, name) for name in contents]


def _set_aside(paths: Iterable[Path]) -> None:
    """Rules from an earlier run would pass for this one's. They may have been edited, so they are kept."""
    for path in filter(Path.is_file, paths):
        names = (path.with_name(f"earlier-{number}-{path.name}") for number in count(1))
        kept = path.rename(next(name for name in names if not name.exists()))
        warn(f"{path} is from an earlier run, and was renamed {kept.name}.")
