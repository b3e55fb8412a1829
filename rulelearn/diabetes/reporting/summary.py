"""Several people's results in one table."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from rulelearn.data.tables.delimited import csv_text
from rulelearn.diabetes.findings import Analysis, Finding
from rulelearn.files import FilePath, write_atomically
from rulelearn.pages.wording import counted, percent

SUMMARY = "summary.csv"
_SHARES = ["accuracy", "majority", "same_as_last", "precision", "recall"]


def summary_rows(person: str, analysis: Analysis) -> Iterator[dict[str, Any]]:
    """One row for each question. The measures are of the days checked."""
    for finding in analysis.findings:
        start = {"person": person, "question": finding.question.name, "readings": len(analysis.log.readings)}
        yield start | _measures(finding) | {"verdict": str(finding.standing)}


def summary_text(rows: Sequence[dict[str, Any]]) -> str:
    frame = pd.DataFrame(rows)
    table = frame.to_string(index=False, na_rep="-", formatters=dict.fromkeys(_SHARES, "{:.0%}".format))
    means = (_means(str(name), part) for name, part in frame.dropna(subset="accuracy").groupby("question"))
    return "\n".join(["Summary, on the days checked", table, *means, ""])


def save_summary(rows: Sequence[dict[str, Any]], folder: FilePath) -> None:
    write_atomically(Path(folder, SUMMARY), csv_text(pd.DataFrame(rows).round(4)))


def _measures(finding: Finding) -> dict[str, Any]:
    if (trial := finding.trial) is None:
        return {"rules": 0} | dict.fromkeys(_SHARES, float("nan"))
    accuracies = trial.accuracy, trial.majority_accuracy, trial.last_reading_accuracy
    shares = (*accuracies, trial.warnings.precision, trial.caught.precision)
    return {"rules": trial.rules.n_rules} | dict(zip(_SHARES, shares, strict=True))


def _means(question: str, rows: pd.DataFrame) -> str:
    rules, majority, last = (percent(rows[column].mean(), 1) for column in _SHARES[:3])
    people = counted(len(rows), "person", "people")
    return f"Mean accuracy for {question}, over {people}: {rules} (majority {majority}, same as last {last})."
