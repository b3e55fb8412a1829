"""The plots of the printable page."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from rulelearn.diabetes.scoring import Trial
from rulelearn.diabetes.timeline import DAY, HOUR, count_days, minutes_of
from rulelearn.diabetes.units import Unit
from rulelearn.reports.figures import COLOURS, GREY, styled

_BLUE, _GREEN = COLOURS[0], COLOURS[2]
_FEWEST_FOR_A_MEDIAN = 8
_LEAST_COVERAGE = 0.05
_FEWEST_DAYS_FOR_BANDS = 3


@styled
def profile_plot(glucose: pd.Series, unit: Unit, from_sensor: bool) -> Figure:
    """All days laid over one day: a sensor's percentiles, or a diary's readings."""
    figure, axes = _panel(3.1)
    axes.axhspan(unit.low, unit.high, color=_GREEN, alpha=0.12, linewidth=0, label="Target range")
    axes.hlines([unit.low, unit.high], 0, 24, color=_GREEN, linewidth=1)
    by_hour = glucose.set_axis(minutes_of(glucose.index) % DAY / HOUR)
    has_bands = from_sensor and count_days(glucose.index) >= _FEWEST_DAYS_FOR_BANDS
    (_draw_bands if has_bands else _draw_readings)(axes, by_hour)
    axes.set_xticks(range(0, 25, 3), [f"{hour:02}:00" for hour in range(0, 25, 3)])
    axes.set(
        xlim=(0, 24), ylim=(0, max(axes.get_ylim()[1], 1.3 * unit.high)), ylabel=f"Glucose ({unit.name})"
    )
    figure.legend(loc="lower center", ncols=4)
    return figure


@styled
def trust_plot(trial: Trial) -> Figure:
    """The coverage curve. It has no error band, as one would take the readings to be independent."""
    figure, axes = _panel(2.6, top=0.89)
    curve = trial.curve
    shown = curve.coverage >= _LEAST_COVERAGE
    axes.plot(curve.coverage[shown], curve.accuracy[shown], marker="o", markersize=3.5, label="The rules")
    axes.axhline(trial.majority_accuracy, color=GREY, linestyle=":", label="Always the same guess")
    axes.set(
        xlim=(0, 1.01), xlabel="Share of cases answered, surest first (coverage)", ylabel="Answers right"
    )
    axes.set_ylim(min(0.5, axes.get_ylim()[0]), 1.02)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1, decimals=0))
    figure.legend(loc="upper right", ncols=2, borderaxespad=0)
    return figure


def _panel(height: float, top: float = 0.97) -> tuple[Figure, Axes]:
    """Set margins take half the time of fitted ones, which tells on a folder of people."""
    figure = Figure(figsize=(8.5, height))
    return figure, figure.add_axes((0.09, 0.2, 0.88, top - 0.2))


def _draw_bands(axes: Axes, by_hour: pd.Series) -> None:
    hours = np.arange(0, 24.25, 0.25)
    values, clock = by_hour.to_numpy(), by_hour.index.to_numpy()
    nearby = (values[np.abs((clock - hour + 12) % 24 - 12) <= 0.5] for hour in hours)
    levels = np.array(
        [np.percentile(part, [5, 25, 50, 75, 95]) if len(part) else [np.nan] * 5 for part in nearby]
    ).T
    axes.fill_between(
        hours, levels[0], levels[4], color=_BLUE, alpha=0.15, linewidth=0, label="9 in 10 readings"
    )
    axes.fill_between(
        hours, levels[1], levels[3], color=_BLUE, alpha=0.35, linewidth=0, label="Half of readings"
    )
    axes.plot(hours, levels[2], color=_BLUE, linewidth=2, label="Middle reading (median)")


def _draw_readings(axes: Axes, by_hour: pd.Series) -> None:
    axes.plot(by_hour.index, by_hour, "o", color=_BLUE, alpha=0.3, markersize=4, mew=0, label="A reading")
    spans = by_hour.groupby(by_hour.index // 3 * 3).agg(["median", "size"])
    spans = spans[spans["size"] >= _FEWEST_FOR_A_MEDIAN]
    if len(spans):
        label = "Middle reading (median) of 3 hours"
        axes.hlines(spans["median"], spans.index, spans.index + 3, color="black", linewidth=2, label=label)
