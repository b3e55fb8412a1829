"""Plots of the trade between coverage and accuracy."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, PercentFormatter

from rulelearn.abstention.averaging import MeanCurve
from rulelearn.abstention.curves import class_column
from rulelearn.pages.wording import one_line
from rulelearn.reports.figures import COLOURS, GREY, can_draw, new_figure, styled

# Below this coverage, accuracy rests on so few rows that its swings would set the scale of the plot.
_LEAST_COVERAGE = 0.05
_MAX_MARKERS = 30
_MAX_LABEL = 24


@styled
def coverage_plot(curves: Mapping[str, MeanCurve], baseline: float | None = None, title: str = "") -> Figure:
    """Each learner's accuracy against coverage, with a band of one standard error."""
    figure = new_figure(8.5, 4.4)
    axes = figure.subplots()
    lines = {}
    for name, curve in curves.items():
        points = curve.by_coverage[curve.by_coverage["at_least"] >= _LEAST_COVERAGE].drop_duplicates(
            "coverage"
        )
        lines[name] = _line_with_band(axes, points, "coverage", "accuracy", marker="o", markevery=[0])
    if baseline is not None:
        lines["majority class"] = axes.axhline(baseline, color=GREY, linestyle=":")
    axes.set(title=title, xlabel="Coverage (share of rows answered)", ylabel="Accuracy on answered rows")
    axes.set_xlim(0, 1)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    _percent_scale(axes)
    axes.legend(lines.values(), map(_shortened, lines), loc="upper left", bbox_to_anchor=(1.01, 1))
    return figure


@styled
def threshold_plot(curve: MeanCurve, title: str = "") -> Figure:
    """Accuracy and coverage against the learner's own threshold."""
    figure = new_figure(5.4, 3.7)
    left = figure.subplots()
    right = left.twinx()
    points = curve.by_threshold[np.isfinite(curve.by_threshold["threshold"])]
    marker = "o" if len(points) <= _MAX_MARKERS else ""
    points = points.assign(accuracy=points["accuracy"].where(points["coverage"] >= _LEAST_COVERAGE))
    lines = []
    for axes, column, colour, dashes in (
        (left, "accuracy", COLOURS[0], "-"),
        (right, "coverage", COLOURS[1], "--"),
    ):
        lines.append(
            _line_with_band(axes, points, "threshold", column, color=colour, ls=dashes, marker=marker)
        )
        axes.set_ylabel(column.capitalize(), color=colour)
        _percent_scale(axes)
    left.set(title=title, xlabel=f"Threshold: {curve.scale}")
    left.xaxis.set_major_locator(
        MaxNLocator(8, steps=[1, 2, 5, 10], integer=bool((points["threshold"] % 1 == 0).all()))
    )
    right.set_ylim(0, 1.02)
    right.grid(visible=False)
    right.spines.right.set_visible(True)
    figure.legend(lines, ["Accuracy", "Coverage"], loc="outside lower center", ncols=2)
    return figure


@styled
def class_plot(curves: Mapping[str, MeanCurve], labels: Sequence[object]) -> Figure:
    """How much of each class is answered, and found, as the learners answer more of all rows."""
    figure = new_figure(9, 0.6 + 2.7 * len(labels))
    panels = figure.subplots(len(labels), 2, squeeze=False)
    names = {
        label: text if can_draw(text := _shortened(label)) else f"Class {n}"
        for n, label in enumerate(labels, 1)
    }
    for (label, measure), axes in zip(product(labels, ("coverage", "recall")), panels.flat, strict=True):
        lines = {
            name: _line_with_band(axes, curve.by_coverage, "coverage", class_column(measure, label))
            for name, curve in curves.items()
        }
        if measure == "coverage":
            axes.axline((0, 0), slope=1, color=GREY, linestyle=":")
        axes.set(title=f"{names[label]}: {measure}", xlim=(0, 1), ylim=(0, 1.02))
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        _percent_scale(axes)
    for axes in panels[-1]:
        axes.set_xlabel("Coverage of all rows")
    figure.legend(lines.values(), map(_shortened, lines), loc="outside right upper")
    return figure


def _shortened(label: object) -> str:
    text = one_line(str(label))
    return text if len(text) <= _MAX_LABEL else f"{text[: _MAX_LABEL - 1]}…"


def _line_with_band(axes: Axes, points: pd.DataFrame, x: str, y: str, **style: Any) -> Line2D:
    (line,) = axes.plot(points[x], points[y], linewidth=1.8, markersize=4, **style)
    low, high = ((points[y] + sign * points[f"{y}_se"]).clip(0, 1) for sign in (-1, 1))
    axes.fill_between(points[x], low, high, color=line.get_color(), alpha=0.14, linewidth=0)
    return line


def _percent_scale(axes: Axes) -> None:
    """Label the vertical axis in percent, and stop it just past 100."""
    bottom, top = axes.get_ylim()
    axes.set_ylim(bottom, min(top, 1 + (top - bottom) / 40))
    axes.yaxis.set_major_locator(MaxNLocator(7, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(lambda share, _: f"{share * 100:.4g}%")
