"""Accuracy, size, AURC and fit time on public tables, for us and the peers on the same splits."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from contestants import LARGE, Contestant, Split
from matplotlib.figure import Figure
from measuring import print_table
from scipy.stats import gmean
from sklearn.model_selection import StratifiedKFold

from rulelearn import coverage_curve
from rulelearn.progress import tracked
from rulelearn.reports.figures import COLOURS, GREY, new_figure, png, styled

TABLES = (
    *("vote", "heart-cleveland", "pima", "credit-g", "ionosphere", "tic-tac-toe", "car", "kr-vs-kp"),
    *("splice", "spambase", "mushroom", "nursery", "magic", "letter", "adult"),
)
# Whose fit times ours are set against, and on which tables.
RIVALS = {
    f"C5.0, over {LARGE:,} rows": ("c5.0", f"rows > {LARGE}"),
    "C5.0, smaller": ("c5.0", f"rows <= {LARGE}"),
    "wittgenstein, smaller": ("wittgenstein", f"rows <= {LARGE}"),
    "JRip, all": ("jrip", "rows > 0"),
    "forest, all": ("forest", "rows > 0"),
}


def compare(files: Mapping[str, Path], field: Mapping[str, Contestant], repeats: int, output: Path) -> None:
    records = (
        record for name in tracked(files, "Tables") for record in _records(name, files[name], field, repeats)
    )
    folds = pd.DataFrame(records)
    if folds.empty:
        raise SystemExit("None of these learners runs on these tables.")
    folds.to_csv(output / "tables.csv", index=False)
    how = {"rows": "first", "accuracy": "mean", "conditions": "mean", "aurc": "mean", "seconds": "median"}
    results = folds.groupby(["learner", "table"], sort=False).agg(how)
    learners = [name for name in field if name in results.index]
    ours = [name for name in learners if field[name].is_ours]
    for title, group in {"Ours": ours, "Peers": [name for name in learners if name not in ours]}.items():
        print_table(f"{title}: accuracy (%) / conditions / AURC / seconds", _by_table(results.loc[group]))
    means = pd.DataFrame({name: _means(results.loc[name]) for name in learners}).T
    print_table("Means (geometric for conditions and seconds)", _summary(means))
    print_table("Times as fast as (geometric mean of the ratios)", _speed_ups(results, ours))
    complete = means[means["tables"] == means["tables"].max()]
    (output / "accuracy-size.png").write_bytes(png(_accuracy_against_size(complete, ours)))


def _splits(path: Path, repeats: int) -> list[Split]:
    """Five folds, each timed once; of a large table, the first of three, timed `repeats` times."""
    X = pd.read_csv(path, keep_default_na=False, na_values=[""])
    y, _ = pd.factorize(X.pop("class"), sort=True)
    if len(y) > LARGE:
        return [Split(X, y, *next(StratifiedKFold(3, shuffle=True, random_state=0).split(X, y)), repeats)]
    return [Split(X, y, *rows, 1) for rows in StratifiedKFold(5, shuffle=True, random_state=0).split(X, y)]


def _records(
    table: str, path: Path, field: Mapping[str, Contestant], repeats: int
) -> Iterator[dict[str, Any]]:
    for fold, split in enumerate(_splits(path, repeats)):
        truth = split.y[split.test]
        for learner in (name for name in field if field[name].suits(split.y)):
            outcome = field[learner].run(split)
            yield {
                "table": table,
                "rows": len(split.y),
                "fold": fold,
                "learner": learner,
                "accuracy": 100 * np.mean(outcome.prediction == truth),
                "conditions": outcome.conditions,
                "aurc": coverage_curve(truth, outcome.prediction, outcome.confidence).aurc,
                "seconds": outcome.seconds,
            }


def _figures(result: pd.Series) -> dict[str, str]:
    return {
        "Accuracy (%)": f"{result.accuracy:.1f}",
        "Conditions": f"{result.conditions:,.0f}",
        "AURC": f"{result.aurc:.3f}",
        "Seconds": f"{result.seconds:.3g}",
    }


def _by_table(results: pd.DataFrame) -> Iterator[dict[str, str]]:
    for table, part in results.groupby("table", sort=False):
        yield {"Table": table} | {
            learner: " / ".join(_figures(row).values()) for (learner, _), row in part.iterrows()
        }


def _means(results: pd.DataFrame) -> dict[str, float]:
    return {
        "tables": len(results),
        **results[["accuracy", "aurc"]].mean(),
        "conditions": gmean(results["conditions"].clip(lower=1)),
        "seconds": gmean(results["seconds"]),
    }


def _summary(means: pd.DataFrame) -> Iterator[dict[str, object]]:
    return ({"Learner": name, "Tables": int(row.tables), **_figures(row)} for name, row in means.iterrows())


def _speed_ups(results: pd.DataFrame, ours: list[str]) -> Iterator[dict[str, str]]:
    for heading, (rival, which) in RIVALS.items():
        seconds = results.query(which)["seconds"].unstack("learner")
        if rival in seconds and ours:
            seconds = seconds.dropna(subset=rival)
            yield {"Peer and tables": heading} | {
                name: f"{gmean(seconds[rival] / seconds[name]):.2f}" for name in ours
            }


@styled
def _accuracy_against_size(means: pd.DataFrame, ours: list[str]) -> Figure:
    figure = new_figure()
    axes = figure.subplots()
    is_ours = means.index.isin(ours)
    axes.scatter("conditions", "accuracy", data=means[is_ours], color=COLOURS[0], label="rulelearn")
    axes.scatter("conditions", "accuracy", data=means[~is_ours], color=GREY, marker="s", label="peers")
    for name, row in means.iterrows():
        is_level = (means["accuracy"] - row.accuracy).abs() < np.ptp(means["accuracy"]) / 20
        is_crowded = (is_level & (means["conditions"] / row.conditions).between(1, 8, "neither")).any()
        offset, side = (-6, "right") if is_crowded else (6, "left")
        axes.annotate(name, (row.conditions, row.accuracy), (offset, -3), textcoords="offset points", ha=side)
    axes.set(xscale="log", xlabel="Conditions in the model (geometric mean)", ylabel="Mean accuracy (%)")
    axes.set_title(f"Accuracy against size on {means['tables'].max():.0f} tables: up and left is better")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.margins(x=0.15)
    figure.legend(loc="outside lower center", ncols=2)
    return figure
