"""The diabetes analysis on the AIM-94 diaries: accuracy for the slides' question, and speed.

Run: python benchmarks/diabetes.py [accuracy] [speed]
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier

from rulelearn import HydraClassifier, RuleEnsembleClassifier, coverage_curve, diabetes
from rulelearn.diabetes.analysis import split_in_time
from rulelearn.diabetes.log import Log

DIARIES = Path(os.environ.get("RULELEARN_DATA", "../shared/data"), "uci", "diabetes")
FEWEST_READINGS = 200

Measures = tuple[float, float, float]  # accuracy, accuracy at half coverage, rules


def by_command(log: Log, **settings: Any) -> Measures:
    trial = diabetes.analyse(log, "mean", **settings).findings[0].trial
    return trial.accuracy, trial.curve.accuracy_at(0.5), trial.rules.n_rules


def by_guess(log: Log, measure: str) -> Measures:
    return getattr(diabetes.analyse(log, "mean").findings[0].trial, measure), np.nan, np.nan


def by_estimator(log: Log, model: Any, extended: bool = True) -> Measures:
    table = diabetes.make_table(log, extended)
    if isinstance(model, RandomForestClassifier):
        table = pd.get_dummies(table)
    past, future = split_in_time(table)
    mean = past["glucose"].mean()
    model.fit(past.drop(columns="glucose"), past["glucose"] > mean)
    X = future.drop(columns="glucose")
    curve = coverage_curve(future["glucose"] > mean, model.predict(X), model.predict_proba(X).max(axis=1))
    return (
        curve.accuracy[-1],
        curve.accuracy_at(0.5),
        model.rules_.n_rules if hasattr(model, "rules_") else np.nan,
    )


def accuracy() -> Iterator[str]:
    forest = RandomForestClassifier(300, min_samples_leaf=3, random_state=0)
    methods: dict[str, Callable[[Log], Measures]] = {
        "`--predict mean`": by_command,
        "`--predict mean --ensemble`": partial(by_command, ensemble=True),
        "`--predict mean --slide-attributes`": partial(by_command, extended=False),
        "`HydraClassifier(max_rules=8)` on the table": partial(
            by_estimator, model=HydraClassifier(max_rules=8)
        ),
        "`RuleEnsembleClassifier()` on the table": partial(
            by_estimator, model=RuleEnsembleClassifier(random_state=0)
        ),
        "Random forest": partial(by_estimator, model=forest),
        "Random forest, the slides' attributes": partial(by_estimator, model=forest, extended=False),
        "Majority": partial(by_guess, measure="majority_accuracy"),
        "Same as the last reading": partial(by_guess, measure="last_reading_accuracy"),
    }
    logs = [
        log
        for log in map(diabetes.read_log, sorted(DIARIES.glob("data-*")))
        if len(log.readings) >= FEWEST_READINGS
    ]
    yield f"| Method ({len(logs)} people) | Accuracy | At half coverage | Rules, mean (most) |"
    yield "|---|---|---|---|"
    for name, method in methods.items():
        whole, half, rules = (pd.Series(column) for column in zip(*map(method, logs), strict=True))
        size = "" if rules.hasnans else f"{rules.mean():.1f} ({rules.max()})"
        yield f"| {name} | {mean_and_error(whole)} | {mean_and_error(half)} | {size} |"


def mean_and_error(shares: pd.Series) -> str:
    return "" if shares.hasnans else f"{shares.mean():.1%} ± {100 * shares.sem():.1f}"


def speed() -> Iterator[str]:
    yield "| `rulelearn diabetes` on | Seconds | CPU seconds |\n|---|---|---|"
    with tempfile.TemporaryDirectory() as folder:
        logs = {"the 70 AIM-94 files": DIARIES}
        logs |= {
            f"{years} x 365 days of five-minute readings": sensor_file(folder, 365 * years)
            for years in (1, 10)
        }
        for name, log in logs.items():
            yield f"| {name} | {timed(log)} |"
            yield f"| {name}, with `-o` | {timed(log, '-o', Path(folder, 'results'))} |"


def timed(*arguments: object) -> str:
    def cpu() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start, cpu_start = time.perf_counter(), cpu()
    subprocess.run(
        [sys.executable, "-m", "rulelearn", "diabetes", *map(str, arguments)], check=True, capture_output=True
    )
    return f"{time.perf_counter() - start:.1f} | {cpu() - cpu_start:.1f}"


def sensor_file(folder: str, days: int) -> Path:
    """A simulated Dexcom export: three daily peaks on smoothed noise."""
    rng = np.random.default_rng(0)
    times = pd.date_range("2016-01-01", periods=288 * days, freq="300100ms")
    noise = np.convolve(rng.normal(size=len(times)), np.hanning(48), mode="same")
    glucose = np.clip(135 * np.exp(0.07 * noise + 0.15 * np.sin(np.arange(len(times)) * np.pi / 48)), 40, 400)
    columns = {
        "Timestamp (YYYY-MM-DDThh:mm:ss)": times,
        "Event Type": "EGV",
        "Glucose Value (mg/dL)": glucose.astype(int),
    }
    path = Path(folder, f"sensor-{days}.csv")
    pd.DataFrame(columns).to_csv(path, index=False, date_format="%Y-%m-%dT%H:%M:%S")
    return path


if __name__ == "__main__":
    for part in sys.argv[1:] or ["accuracy", "speed"]:
        for line in {"accuracy": accuracy, "speed": speed}[part]():
            print(line, flush=True)
        print()
