"""Measure what monotonic hints do to the accuracy and size of rules, on credit and pima.

    python examples/monotonic_rules.py -o monotonic

The files are read from $RULELEARN_DATA. Credit's columns are anonymous, so on each split they get the
signs of a linear model of the training rows. Pima's hints are the usual risk factors for diabetes.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import pandas as pd
from monotonic_net import DATA, Task, credit, mean_and_error, over_splits, parse_arguments
from sklearn.base import clone

from rulelearn import (
    FoilClassifier,
    HydraClassifier,
    MonotonicNetClassifier,
    RuleEnsembleClassifier,
    ScorecardClassifier,
)

LEARNERS = {
    "FOIL": FoilClassifier(),
    "HYDRA": HydraClassifier(),
    "scorecard": ScorecardClassifier(),
    "ensemble": RuleEnsembleClassifier(random_state=0),
}
RISK_FACTORS = dict.fromkeys(["preg", "plas", "mass", "pedi", "age"], 1)


def trial(task: Task, seed: int, positive: str, directions: dict[str, int] | None) -> list[dict[str, Any]]:
    training, test = task.split(seed)
    X, y = task.X.iloc[training], task.y.iloc[training]
    hints = directions or MonotonicNetClassifier(pos_label=positive, n_steps=1).fit(X, y).directions_

    def records(name: str, learner: Any) -> Iterator[dict[str, Any]]:
        for hinted, setting in {"free": None, "hinted": hints}.items():
            model = clone(learner).set_params(pos_label=positive, monotonic_cst=setting).fit(X, y)
            measures = {"accuracy": 100 - task.error(model, test), "conditions": model.rules_.n_literals}
            yield {"learner": name, "split": seed, "hinted": hinted, **measures}

    return [record for name, learner in LEARNERS.items() for record in records(name, learner)]


def table(title: str, records: pd.DataFrame) -> str:
    lines = [
        f"| {title} | Accuracy (%), free | Hinted | Paired difference | Conditions, free | Hinted |",
        "|---|--:|--:|--:|--:|--:|",
    ]
    for name, part in records.groupby("learner", sort=False):
        by_split = part.pivot(index="split", columns="hinted")
        accuracy, conditions = by_split["accuracy"], by_split["conditions"]
        cells = [
            *(f"{mean:.1f}" for mean in accuracy.mean()),
            mean_and_error(accuracy["hinted"] - accuracy["free"], 1, "+"),
            *(f"{mean:.1f}" for mean in conditions.mean()),
        ]
        lines.append(f"| {name} | {' | '.join(cells)} |")
    return "\n".join(lines)


def main() -> None:
    arguments = parse_arguments(__doc__)
    cells = pd.read_csv(DATA / "tables/pima.csv")
    pima = replace(credit(), title="Pima", X=cells.drop(columns="class"), y=cells["class"])
    for task, *hints in [(credit(), "+", None), (pima, "tested_positive", RISK_FACTORS)]:
        records = over_splits(arguments, trial, task, *hints)
        records.to_csv(arguments.output / f"{task.title.lower()}-rules.csv", index=False)
        print(table(task.title, records), end="\n\n")


if __name__ == "__main__":
    main()
