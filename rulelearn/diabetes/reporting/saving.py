"""The files of an analysis."""

from pathlib import Path

from rulelearn.data.tables.delimited import csv_text
from rulelearn.diabetes.findings import Analysis
from rulelearn.diabetes.questions import LABELS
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
    return [Path(folder, name) for name in contents]
