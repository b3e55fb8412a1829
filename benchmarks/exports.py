"""How long exports and explanations take on the adult table, and whether SQLite gives our answers."""

import os
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

import pandas as pd
from measuring import median_seconds, print_table

import rulelearn as rl

LEARNERS = {
    "hydra": rl.HydraClassifier(),
    "scorecard": rl.ScorecardClassifier(),
    "id3": rl.ID3Classifier(),
    "ensemble": rl.RuleEnsembleClassifier(),
}


def measured(
    name: str, rule_set: rl.RuleSet, X: pd.DataFrame, database: sqlite3.Connection
) -> dict[str, object]:
    theirs = [answer for (answer,) in database.execute(f"SELECT {rule_set.export('sql')} FROM adult")]
    calls = {f"{form} (s)": partial(rule_set.export, form) for form in ("html", "prolog", "sql")}
    calls["explain all rows (s)"] = partial(rule_set.explain, X)
    return {
        "model": name,
        "rules": rule_set.n_rules,
        **{heading: f"{median_seconds(call, 3):.3f}" for heading, call in calls.items()},
        "rows where SQLite differs": int((rule_set.predict(X) != theirs).sum()),
    }


def main() -> None:
    X = rl.read_table(Path(os.environ.get("RULELEARN_DATA", "../shared/data")) / "tables" / "adult.csv.gz")
    y = X.pop("class")
    with closing(sqlite3.connect(":memory:")) as database:
        X.to_sql("adult", database, index=False)
        rows = (measured(name, learner.fit(X, y).rules_, X, database) for name, learner in LEARNERS.items())
        print_table(f"Exports of models of adult ({len(X):,} rows)", rows)


if __name__ == "__main__":
    main()
