"""Time and peak memory of each table command, at one size and at ten times that size."""

import argparse
import multiprocessing
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import print_table

COMMANDS = (
    "learn rows.csv -t label -o model.rules",
    "predict model.rules rows.csv",
    "predict model.rules rows.parquet",
    "predict model.rules german.csv",
    "predict model.rules rows.csv --explain",
    "evaluate model.rules rows.csv",
    "evaluate model.rules rows.csv --update -o updated.rules",
)


def write_files(folder: str, n_rows: int) -> None:
    from scale import planted

    X, y = planted(n_rows)
    table = X.round(4).assign(label=y)
    table.to_parquet(Path(folder, "rows.parquet"))
    text = table.to_csv(index=False)
    Path(folder, "rows.csv").write_text(text)
    Path(folder, "german.csv").write_text(text.replace(",", ";").replace(".", ","))


def cost_of(command: str, folder: str) -> str:
    words = [sys.executable, "-m", "rulelearn", *command.split()]
    process = subprocess.Popen(words, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"rulelearn {command} failed")
    return f"{usage.ru_utime + usage.ru_stime:.1f} s, {usage.ru_maxrss / 1024:,.0f} MB"


def costs_at(n_rows: int) -> list[str]:
    with TemporaryDirectory() as folder:
        # A child's peak memory starts from its parent's, so the parent never holds the table.
        writer = multiprocessing.Process(target=write_files, args=(folder, n_rows))
        writer.start()
        writer.join()
        return [cost_of(command, folder) for command in COMMANDS]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000, help="the smaller size")
    n_rows = parser.parse_args().rows
    columns = {f"{size:,} rows": costs_at(size) for size in (n_rows, 10 * n_rows)}
    rows = (
        {"Command": f"`{command}`", **{size: costs[position] for size, costs in columns.items()}}
        for position, command in enumerate(COMMANDS)
    )
    print_table("CPU time and peak memory, on 20 columns of numbers", rows)


if __name__ == "__main__":
    main()
