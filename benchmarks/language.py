"""How fast rule files and Prolog files are read, and how well a model knows its training rows again."""

import os
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

from rulelearn import parse_rules
from rulelearn.data.tables.table import Table
from rulelearn.logic.parsing import parse_program
from rulelearn.rules.fingerprints import fingerprint, recognises

TABLES = Path(os.environ.get("RULELEARN_DATA", "../shared/data")) / "tables"
MOST_ROWS = 6000
SPLITS = 10


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def rule_file(n_rules: int) -> str:
    def rule(n: int) -> str:
        conditions = " & ".join(f"x{(n + k) % 30} >= {n * k % 997}" for k in range(5))
        return f"{'ab'[n % 2]} if {conditions}. [LS = 2.5, covered = {n + 9}, correct = 4]"

    return str(parse_rules("\n".join(map(rule, range(n_rules)))))


def speeds() -> dict[str, float]:
    first = seconds(lambda: parse_rules("a if x > 1"))
    small, large = rule_file(500), rule_file(5000)
    facts = "".join(f"bond(m{n // 30}, a{n}, a{n + 1}, {n % 7}).\n" for n in range(1_000_000))
    table, y = Table(np.random.default_rng(0).random((1_000_000, 20))), np.arange(1_000_000) % 2
    return {
        "First rule file, with loading the grammar": first,
        "500 rules of 5 conditions": seconds(lambda: parse_rules(small)),
        "5,000 rules of 5 conditions": seconds(lambda: parse_rules(large)),
        "1,000,000 facts of 4 arguments": seconds(lambda: parse_program(facts)),
        "Fingerprint of 1,000,000 rows by 20 columns": seconds(lambda: fingerprint(table, y, (0, 1))),
    }


def recognition(path: Path, seed: int) -> dict[str, bool]:
    X = pd.read_csv(path, nrows=MOST_ROWS)
    y, classes = pd.factorize(X.pop(X.columns[-1]), use_na_sentinel=False)
    rng = np.random.default_rng(seed)
    training, new = np.split(rng.permutation(len(y)), [len(y) * 2 // 3])
    mark, shuffled = fingerprint(Table(X.iloc[training]), y[training], classes), rng.permutation(training)
    samples = {
        "The training rows, shuffled": shuffled,
        "The training rows and half as many new ones": np.arange(len(y)),
        "A random third of the training rows": shuffled[: len(training) // 3],
        "New rows": new,
    }
    return {name: recognises(mark, Table(X.iloc[rows]), y[rows], classes) for name, rows in samples.items()}


def main() -> None:
    print("| Input | CPU seconds |\n|---|---|")
    for name, taken in speeds().items():
        print(f"| {name} | {taken:.2f} |")
    paths = sorted(TABLES.glob("*.csv*"))
    trials = pd.DataFrame([recognition(path, seed) for path in paths for seed in range(SPLITS)])
    print(f"\n| Rows, from {len(paths)} tables | Taken for training rows |\n|---|---|")
    for name, found in trials.sum().items():
        print(f"| {name} | {found} of {len(trials)} |")


if __name__ == "__main__":
    main()
