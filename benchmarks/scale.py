"""Simulated tables that are long, wide or otherwise awkward, and the command line's start-up."""

import subprocess
import sys
import time
import tracemalloc
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd
from measuring import median_seconds, print_table
from sklearn.tree import DecisionTreeClassifier

from rulelearn import FoilClassifier, HydraClassifier, ID3Classifier, ScorecardClassifier
from rulelearn.logic.literals import column_tests

LEARNERS = {
    "foil": FoilClassifier,
    "hydra": HydraClassifier,
    "scorecard": ScorecardClassifier,
    "id3": ID3Classifier,
}
# Four rules with ten conditions: for each column, the range that it must lie in.
CONCEPT = (
    {"x0": (0.7, 1), "x1": (0.6, 1)},
    {"x2": (0, 0.3), "x3": (0.5, 1), "x4": (0.4, 1)},
    {"x5": (0.8, 1), "x6": (0, 0.5)},
    {"x7": (0, 0.4), "x8": (0, 0.5), "x9": (0.6, 1)},
)
Rows = Iterator[dict[str, object]]


def planted(
    n_rows: int, n_columns: int = 20, noise: float = 0.05, seed: int = 0
) -> tuple[pd.DataFrame, np.ndarray]:
    """Uniform numbers, labelled by CONCEPT, with a share of the labels flipped."""
    random = np.random.default_rng(seed)
    X = pd.DataFrame(random.random((n_rows, n_columns))).add_prefix("x")
    holds = [np.all([X[name].between(*span) for name, span in rule.items()], axis=0) for rule in CONCEPT]
    return X, np.any(holds, axis=0) ^ (random.random(n_rows) < noise)


def many_categories(n_rows: int, n_categories: int) -> tuple[pd.DataFrame, np.ndarray]:
    """The planted concept, beside a column of codes that says nothing."""
    X, y = planted(n_rows)
    return X.assign(
        code=[f"c{code}" for code in np.random.default_rng(1).integers(n_categories, size=n_rows)]
    ), y


def many_classes(n_rows: int, n_classes: int) -> tuple[pd.DataFrame, np.ndarray]:
    """A class for each cell of a grid over two of the twenty columns."""
    X, _ = planted(n_rows)
    return X, (X["x0"] * (n_classes // 10)).to_numpy(int) * 10 + (X["x1"] * 10).to_numpy(int)


def measure(names: list[str], repeats: int, shrink: int) -> None:
    """Print every table, with all sizes divided by `shrink`."""
    learners = {name: LEARNERS[name] for name in names if name in LEARNERS}
    if "foil" in learners:
        sizes = [size // shrink for size in (2_000, 20_000, 200_000, 1_000_000)]
        print_table(
            "FOIL on a planted concept of 4 rules and 10 conditions, with 5% noise", _recovery(sizes, repeats)
        )
    n_rows = 1_000_000 // shrink
    print_table(f"{n_rows:,} rows by 20 numbers", _long_table(learners, n_rows, repeats))
    print_table("Awkward shapes: seconds / held-out accuracy (%)", _awkward_shapes(learners, repeats, shrink))
    if "id3" in learners:
        n_rows = 200_000 // shrink
        print_table(f"Trees on {n_rows:,} rows by 20 numbers", _tree_race(n_rows, repeats))


def _recovery(sizes: list[int], repeats: int) -> Rows:
    fresh, truth = planted(50_000, noise=0, seed=1)
    for n_rows in sizes:
        model = FoilClassifier()
        seconds = median_seconds(partial(model.fit, *planted(n_rows)), repeats)
        tested = [{test.column for test in column_tests(rule.body)} for rule in model.rules_.rules]
        yield {
            "Rows": f"{n_rows:,}",
            "Rules": model.rules_.n_rules,
            "Conditions": model.rules_.n_literals,
            "Planted rules found, by their columns": sum(set(rule) in tested for rule in CONCEPT),
            "Agreement with the concept (%)": f"{100 * model.score(fresh, truth):.2f}",
            "Seconds": f"{seconds:.3g}",
        }


def _long_table(learners: Mapping[str, Any], n_rows: int, repeats: int) -> Rows:
    X, y = planted(n_rows)
    for name, learner in learners.items():
        model = learner()
        fit = median_seconds(partial(model.fit, X, y), repeats)
        predict = median_seconds(partial(model.predict, X), repeats)
        yield {
            "Learner": name,
            "Fit (s)": f"{fit:.2f}",
            "Peak extra memory / input": f"{_peak_bytes(learner(), X, y) / X.memory_usage().sum():.2f}",
            "Predict (million rows/s)": f"{n_rows / predict / 1e6:.1f}",
            "Conditions": model.rules_.n_literals,
        }


def _peak_bytes(model: Any, X: pd.DataFrame, y: np.ndarray) -> int:
    """The most that the fit holds at once, the input apart. Tracing is slow, so this fit is not timed."""
    tracemalloc.start()
    model.fit(X, y)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def _awkward_shapes(learners: Mapping[str, Any], repeats: int, shrink: int) -> Rows:
    """Twice the stated rows are simulated, and the second half is held out."""
    n_columns, n_categories, n_classes = max(1000 // shrink, 10), 10_000 // shrink, max(30 // shrink, 1) * 10
    shapes = {
        f"{n_columns:,} columns": planted(6000 // shrink, n_columns),
        f"a column of {n_categories:,} categories": many_categories(100_000 // shrink, n_categories),
        f"{n_classes} classes": many_classes(30_000 // shrink, n_classes),
    }
    for shape, (X, y) in shapes.items() if learners else ():
        half = len(y) // 2
        row: dict[str, object] = {"Table": f"{half:,} rows, {shape}"}
        for name, learner in learners.items():
            model = learner()
            seconds = median_seconds(partial(model.fit, X[:half], y[:half]), repeats)
            row[name] = f"{seconds:.2f} / {100 * model.score(X[half:], y[half:]):.1f}"
        yield row


def _tree_race(n_rows: int, repeats: int) -> Rows:
    (X, y), held_out = planted(n_rows), planted(50_000, seed=1)
    for name, model in {
        "id3": ID3Classifier(),
        "scikit-learn": DecisionTreeClassifier(random_state=0),
    }.items():
        seconds = median_seconds(partial(model.fit, X, y), repeats)
        yield {
            "Tree": name,
            "Fit (s)": f"{seconds:.2f}",
            "Held-out accuracy (%)": f"{100 * model.score(*held_out):.1f}",
        }


def start_up(repeats: int) -> None:
    program = str(Path(sys.executable).with_name("rulelearn"))
    X, y = planted(500)
    with TemporaryDirectory() as folder:
        X.assign(label=y).to_csv(Path(folder, "rows.csv"), index=False)
        HydraClassifier().fit(X, y).rules_.save(Path(folder, "model.rules"))
        run = partial(subprocess.run, cwd=folder, check=True, capture_output=True)
        commands = (
            "--help",
            "show model.rules",
            "predict model.rules rows.csv",
            "learn rows.csv --target label",
        )
        seconds = [
            median_seconds(partial(run, [program, *words.split()]), repeats, time.perf_counter)
            for words in commands
        ]
    rows = (
        {"Command": f"`rulelearn {words}`", "Seconds": f"{taken:.2f}"}
        for words, taken in zip(commands, seconds, strict=True)
    )
    print_table("The command line on 500 rows, by the clock", rows)
