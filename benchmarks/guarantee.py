"""How often the `min_accuracy` promise is broken, and how much it answers, where the truth is known.

    python benchmarks/guarantee.py

Each data set is simulated from its own random P(class | row). A model's true accuracy is the mean of
that probability, for the class it answers, over a large new sample of rows.
"""

import argparse
import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import softmax
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression

from rulelearn import AbstainingClassifier, HydraClassifier, RuleLearnWarning
from rulelearn.arrays import Floats, Ints

MIN_ACCURACY = 0.9
TRAINING_ROWS = 1000
POPULATION_ROWS = 50_000
N_COLUMNS = 4


@dataclass(frozen=True)
class World:
    """Two to four classes whose scores have slopes and steps. `cap` bounds every probability."""

    slopes: Floats
    steps: Floats
    cuts: Floats
    cap: float

    @classmethod
    def drawn(cls, generator: np.random.Generator, borderline: bool) -> "World":
        """In a borderline world every threshold falls just short, so any promise is a broken one."""
        shape = N_COLUMNS, 2 if borderline else generator.integers(2, 5)
        sharpness = 1e4 if borderline else generator.uniform(0.5, 2)
        slopes, steps = generator.normal(size=(2, *shape)) * sharpness
        cuts = generator.normal(size=N_COLUMNS) / 2
        return cls(slopes, steps * (not borderline), cuts, MIN_ACCURACY - 0.001 if borderline else 1)

    def sample(self, n_rows: int, generator: np.random.Generator) -> tuple[Floats, Ints, Floats]:
        X = generator.normal(size=(n_rows, N_COLUMNS))
        scores = X @ self.slopes + np.sign(X - self.cuts) @ self.steps
        probabilities = softmax(scores, axis=1).clip(1 - self.cap, self.cap)
        y = (generator.random(n_rows)[:, None] > probabilities.cumsum(axis=1)[:, :-1]).sum(axis=1)
        return X, y, probabilities


def trial(learner: Any, n_calibration: int, seed: int, frozen: bool, borderline: bool) -> dict[str, float]:
    generator = np.random.default_rng(seed)
    world = World.drawn(generator, borderline)
    X, y, _ = world.sample(TRAINING_ROWS + n_calibration, generator)
    model = AbstainingClassifier(learner, min_accuracy=MIN_ACCURACY, calibration_size=n_calibration / len(y))
    if frozen:
        model.estimator = FrozenEstimator(clone(learner).fit(X[n_calibration:], y[n_calibration:]))
        X, y = X[:n_calibration], y[:n_calibration]
    with warnings.catch_warnings(action="ignore", category=RuleLearnWarning):
        model.fit(X, y)
    population, _, probabilities = world.sample(POPULATION_ROWS, generator)
    chance_right = probabilities[np.arange(POPULATION_ROWS), model.predict(population)]
    decisions = model.decide(population)
    answered = ~decisions["abstained"].to_numpy()
    return {
        "broken": answered.any() and chance_right[answered].mean() < MIN_ACCURACY,
        "certified": model.certificate_ is not None,
        "coverage": answered.mean(),
        "best": best_coverage(decisions["confidence"].to_numpy(), chance_right),
    }


def best_coverage(confidence: Floats, chance_right: Floats) -> float:
    """The most that any threshold answers while truly keeping the promise."""
    _, level = np.unique(-confidence, return_inverse=True)
    answered, right = np.bincount(level).cumsum(), np.bincount(level, chance_right).cumsum()
    return answered[right >= MIN_ACCURACY * answered].max(initial=0) / len(confidence)


def simulate(
    learner: Any, n_calibration: int, n_sets: int, frozen: bool = False, borderline: bool = False
) -> pd.DataFrame:
    return pd.DataFrame([trial(learner, n_calibration, seed, frozen, borderline) for seed in range(n_sets)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--sets", type=int, default=200, help="simulated data sets for each line")
    n_sets = parser.parse_args().sets
    hydra, logistic = HydraClassifier(random_state=0), LogisticRegression()
    lines: list[tuple[str, Any, int, dict[str, bool]]] = [
        *(("HYDRA", hydra, n_calibration, {}) for n_calibration in (200, 1000, 5000)),
        ("HYDRA, frozen", hydra, 1000, {"frozen": True}),
        ("Logistic regression", logistic, 1000, {}),
        ("Random forest", RandomForestClassifier(30, random_state=0), 1000, {}),
        ("Logistic regression, borderline", logistic, 1000, {"borderline": True}),
    ]
    print(
        "| Model | Calibration rows | Certified | Promise broken | Coverage | Best possible | Share of best |"
    )
    print("|---" * 7 + "|")
    for name, learner, n_calibration, options in lines:
        results = simulate(learner, n_calibration, n_sets, **options)
        certified, broken = results[["certified", "broken"]].sum()
        coverage, best = results["coverage"].mean(), results["best"].mean()
        print(
            f"| {name} | {n_calibration:,} | {certified} | {broken} of {n_sets} "
            f"| {coverage:.1%} | {best:.1%} | {f'{coverage / best:.0%}' if best else '-'} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
