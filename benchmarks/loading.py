"""How fast load_task reads simulated facts in each format. Usage: python benchmarks/loading.py [FACTS]"""

import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from measuring import median_seconds, print_table

from rulelearn import load_task


def purchases(n_facts: int) -> dict[str, pd.DataFrame]:
    """Ten purchases for each person, on average, from three times as many items as there are people."""
    random, people = np.random.default_rng(0), [f"p{number}" for number in range(n_facts // 10)]
    bought = {
        "person": random.choice(people, n_facts),
        "item": [f"i{number}" for number in random.integers(3 * len(people), size=n_facts)],
        "price": random.uniform(1, 100, n_facts).round(2),
    }
    loyal = {"person": people, "loyal": random.choice(["yes", "no"], len(people))}
    return {"bought": pd.DataFrame(bought), "loyal": pd.DataFrame(loyal)}


def written(tables: dict[str, pd.DataFrame], folder: Path) -> Iterator[tuple[str, object]]:
    yield "DataFrames", tables
    for name, table in tables.items():
        table.to_csv(folder / f"{name}.csv", index=False)
    yield "CSV files", [folder / f"{name}.csv" for name in tables]
    with closing(sqlite3.connect(folder / "task.db")) as database:
        for name, table in tables.items():
            table.to_sql(name, database, index=False)
    yield "SQLite", folder / "task.db"
    lines = {name: table.to_csv(index=False, header=False).split() for name, table in tables.items()}
    (folder / "task.pl").write_text("".join(f"{name}({line}).\n" for name in lines for line in lines[name]))
    yield "Prolog", folder / "task.pl"


def main(n_facts: int = 1_000_000) -> None:
    rows = []
    with TemporaryDirectory() as folder:
        for form, source in written(purchases(n_facts), Path(folder)):
            seconds = median_seconds(partial(load_task, source, target="loyal"), 3, time.process_time)
            rows.append(
                {
                    "Format": form,
                    "Seconds": f"{seconds:.1f}",
                    "Facts a second": f"{round(n_facts / seconds, -3):,.0f}",
                }
            )
    print_table(f"Loading {n_facts:,} facts and {n_facts // 10:,} examples", rows)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
