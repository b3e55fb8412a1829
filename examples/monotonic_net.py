"""Repeat Tables 1 and 2 and Figure 1 of Sill and Abu-Mostafa, "Monotonicity Hints" (NIPS 1996).

    python examples/monotonic_net.py -o monotonic

The UCI files are read from $RULELEARN_DATA/uci. Every method sees the same 200 random splits.
"""

import argparse
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from matplotlib.figure import Figure
from sklearn.base import is_classifier

from rulelearn import (
    FoilClassifier,
    HydraClassifier,
    ID3Classifier,
    MonotonicNetClassifier,
    MonotonicNetRegressor,
    monotonicity_error,
)
from rulelearn.progress import showing_progress, tracked
from rulelearn.reports.figures import new_figure, png, styled

DATA = Path(os.environ.get("RULELEARN_DATA", "../shared/data"))
LINEAR, PLAIN, STOPPED, HINTED = "linear", "net", "net, validation", "net, hints"
DEFAULT = "defaults: net, hints"


@dataclass(frozen=True)
class Task:
    """A data set, with the paper's sizes and its test and hint errors."""

    title: str
    X: pd.DataFrame
    y: pd.Series
    net: Any
    n_hidden: int
    n_training: int
    n_validation: int
    paper: dict[str, tuple[str, str]]

    def error(self, model: Any, rows: np.ndarray) -> float:
        guess, truth = model.predict(self.X.iloc[rows]), self.y.iloc[rows]
        return 100 * np.mean(guess != truth) if is_classifier(model) else np.mean((guess - truth) ** 2)

    def split(self, seed: int) -> list[np.ndarray]:
        return np.split(np.random.default_rng(seed).permutation(len(self.y)), [self.n_training])


def credit() -> Task:
    names = [*(f"A{number}" for number in range(1, 16)), "class"]
    cells = pd.read_csv(DATA / "uci/crx/crx.data", names=names, na_values="?")
    X = cells.select_dtypes("number").dropna()
    paper = {
        LINEAR: ("23.7", ""),
        PLAIN: ("24.6", "0.005115"),
        STOPPED: ("23.4", ""),
        HINTED: ("21.8", "0.000020"),
    }
    return Task("Credit", X, cells["class"][X.index], MonotonicNetClassifier, 6, 550, 100, paper)


def liver() -> Task:
    names = ["mcv", "alkphos", "sgpt", "sgot", "gammagt", "drinks", "selector"]
    cells = pd.read_csv(DATA / "uci/bupa/bupa.data", names=names)
    y = cells["drinks"] / cells["drinks"].std(ddof=0)
    paper = {
        LINEAR: ("0.873", ""),
        PLAIN: ("0.920", "0.004967"),
        STOPPED: ("0.871", ""),
        HINTED: ("0.830", "0.000002"),
    }
    return Task("Liver", cells[names[:5]], y, MonotonicNetRegressor, 3, 270, 70, paper)


def methods(task: Task, seed: int, n_steps: int) -> dict[str, Any]:
    """The paper's four methods on standardised inputs with no weight decay, then our defaults."""

    def net(**settings: Any) -> Any:
        return task.net(**{"n_hidden": task.n_hidden, "random_state": seed, **settings})

    def as_published(**settings: Any) -> Any:
        return net(scaling="standard", weight_decay=0, **settings)

    held_out = task.n_validation / task.n_training
    nets = {
        LINEAR: as_published(hint_weight=0, n_hidden=0),
        PLAIN: as_published(hint_weight=0, n_steps=n_steps),
        STOPPED: as_published(hint_weight=0, n_steps=n_steps, validation_fraction=held_out),
        HINTED: as_published(n_steps=300),
        "net, hints weighted by rows": as_published(hint_weight=5000 * task.n_training, n_steps=300),
        "defaults: linear": net(hint_weight=0, n_hidden=0),
        "defaults: net, no hints": net(hint_weight=0),
        DEFAULT: net(),
    }
    rules = {"HYDRA": HydraClassifier(), "FOIL": FoilClassifier(), "ID3": ID3Classifier()}
    return nets | rules if task.net is MonotonicNetClassifier else nets


def trial(task: Task, seed: int, n_steps: int) -> list[dict[str, Any]]:
    """A record for each method on one split, and on credit one for each stage of the plain net."""
    training, test = task.split(seed)
    X, y = task.X.iloc[training], task.y.iloc[training]
    models = {name: model.fit(X, y) for name, model in methods(task, seed, n_steps).items()}

    def record(name: str, model: Any, step: int = 0) -> dict[str, Any]:
        # Each net is measured on pairs like those that it would be trained on, but fresh.
        like = model if hasattr(model, "directions_") else models[DEFAULT]
        hint = monotonicity_error(model, X, like.directions_, scaling=like.scaling, random_state=seed + 10**6)
        errors = {"training": task.error(model, training), "test": task.error(model, test), "hint": hint}
        return {"method": name, "split": seed, "step": step, **errors}

    stages = models[PLAIN].stages() if is_classifier(models[PLAIN]) else ()
    return [*map(record, models, models.values()), *(record(PLAIN, net, step) for step, net in stages)]


def mean_and_error(values: pd.Series, places: int, sign: str = "") -> str:
    return f"{values.mean():{sign}.{places}f} ± {values.sem():.{places}f}"


def table(task: Task, records: pd.DataFrame) -> str:
    by_method = dict(list(records[records["step"] == 0].set_index("split").groupby("method", sort=False)))
    unit, places = ("error rate (%)", 1) if task.net is MonotonicNetClassifier else ("mean squared error", 3)
    lines = [
        f"| {task.title}: {unit} | Training | Test | Paper | Test minus linear's | Hint error | Paper |",
        "|---|--:|--:|--:|--:|--:|--:|",
    ]
    for name, errors in by_method.items():
        paper_test, paper_hint = task.paper.get(name, ("", ""))
        paired = errors["test"] - by_method[LINEAR]["test"]
        cells = [
            *(mean_and_error(errors[part], places) for part in ("training", "test")),
            paper_test,
            "" if name == LINEAR else mean_and_error(paired, places, "+"),
            f"{errors['hint'].mean():.6f}",
            paper_hint,
        ]
        lines.append(f"| {name} | {' | '.join(cells)} |")
    return "\n".join(lines)


@styled
def overfitting_figure(records: pd.DataFrame) -> Figure:
    by_step = records[records["step"] > 0].groupby("step")
    figure = new_figure(8, 3.2)
    figure.suptitle("Credit, no hints: the longer the net trains, the less monotonic it is")
    titles = {"test": "Test error (%)", "hint": "Monotonicity error"}
    for axes, (measure, title) in zip(figure.subplots(1, 2), titles.items(), strict=True):
        mean, error = by_step[measure].mean(), by_step[measure].sem()
        axes.plot(mean)
        axes.fill_between(mean.index, mean - error, mean + error, alpha=0.2, linewidth=0)
        axes.set(title=title, xlabel="Training step", xlim=0)
    return figure


def parse_arguments(description: str) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description.partition("\n")[0])
    parser.add_argument("-o", "--output", type=Path, default=Path("monotonic"), help="folder for the results")
    parser.add_argument("--splits", type=int, default=200, help="number of random splits (200)")
    parser.add_argument("--jobs", type=int, default=-1, help="processes to use (all cores)")
    parser.add_argument("--quick", action="store_true", help="a short run, to see that it works")
    arguments = parser.parse_args()
    if not DATA.is_dir():
        parser.error(f"There is no folder {DATA}. Set RULELEARN_DATA to the folder of the data sets.")
    if arguments.quick:
        arguments.splits, arguments.jobs = 2, 1
    arguments.output.mkdir(parents=True, exist_ok=True)
    return arguments


def over_splits(arguments: argparse.Namespace, run: Any, task: Task, *more: Any) -> pd.DataFrame:
    """The records of `run(task, seed, *more)` for every split."""
    jobs = (delayed(run)(task, seed, *more) for seed in range(arguments.splits))
    with showing_progress():
        done = tracked(Parallel(arguments.jobs, return_as="generator")(jobs), task.title, arguments.splits)
        return pd.DataFrame([record for records in done for record in records])


def main() -> None:
    arguments = parse_arguments(__doc__)
    for task in (credit(), liver()):
        records = over_splits(arguments, trial, task, 4 if arguments.quick else 5000)
        records.to_csv(arguments.output / f"{task.title.lower()}.csv", index=False)
        print(table(task, records), end="\n\n")
        if records["step"].any():
            (arguments.output / "overfitting.png").write_bytes(png(overfitting_figure(records)))


if __name__ == "__main__":
    main()
