"""A study as files: its figures as CSV, its plots, and one page that holds them all."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd
from boltons.strutils import slugify

from rulelearn.abstention.averaging import SUMMARY_COVERAGES
from rulelearn.abstention.curves import class_column
from rulelearn.abstention.studies import BASELINE, Study
from rulelearn.data.tables.delimited import csv_text
from rulelearn.files import FilePath, make_folder, write_atomically
from rulelearn.pages.rendering import render
from rulelearn.reports.coverage_plots import class_plot, coverage_plot, threshold_plot
from rulelearn.reports.figures import data_uri, png

_MAX_PLOTTED_CLASSES = 3


def save_study(result: Study, folder: FilePath, title: str | None = None) -> Path:
    """Write `summary.csv`, `curves.csv`, the plots and `report.html`, and return the page's path."""
    plots = _plots(result)
    tables = csv_text(_rounded(result.summary), index=True), csv_text(_rounded(result.curves))
    page = _page(
        result, [data_uri(plot) for plot in plots], title or f"Coverage and accuracy: {result.target}"
    )
    contents: list[str | bytes] = [*tables, *plots, page]
    make_folder(folder)
    names = study_files(result.learners)
    for name, content in zip(names, contents, strict=True):
        write_atomically(Path(folder, name), content)
    for plot in Path(folder).glob("threshold-[0-9]*-*.png"):
        if plot.name not in names:  # of a learner in the study that this one replaces
            plot.unlink()
    return Path(folder, "report.html")


def study_files(learners: Iterable[str]) -> list[str]:
    """The names of the files that `save_study` writes. Numbers keep apart learners with similar names."""
    thresholds = (f"threshold-{n}-{slugify(name, '-')[:40]}.png" for n, name in enumerate(learners, start=1))
    return ["summary.csv", "curves.csv", "coverage.png", "classes.png", *thresholds, "report.html"]


def _rounded(frame: pd.DataFrame) -> pd.DataFrame:
    """Thresholds keep every digit, so that one copied from the file answers the same rows."""
    return frame.round({name: 6 for name in frame if name != "threshold"})


def _plots(result: Study) -> list[bytes]:
    rarest = list(_tested_classes(result))[:_MAX_PLOTTED_CLASSES]
    return [
        png(coverage_plot(result.learners, result.baseline.summary["accuracy"])),
        png(class_plot(result.learners, rarest)),
        *(png(threshold_plot(curve, name)) for name, curve in result.learners.items()),
    ]


def _tested_classes(result: Study) -> dict[object, int]:
    """The number of rows in each class that some split tested on, the rarest first."""
    counts = result.class_counts.sort_values(kind="stable").items()
    return {label: count for label, count in counts if class_column("recall", label) in result.summary}


def _page(result: Study, images: list[str], title: str) -> str:
    coverage, classes, *thresholds = images
    return render(
        "study.html",
        title=title,
        study=result,
        summary=result.summary.to_dict("index"),
        best=result.summary["aurc"].drop(BASELINE).idxmin(),
        baseline=BASELINE,
        coverages=SUMMARY_COVERAGES,
        class_counts=_tested_classes(result),
        class_column=class_column,
        coverage_image=coverage,
        class_image=classes,
        threshold_images=dict(zip(result.learners, thresholds, strict=True)),
    )
