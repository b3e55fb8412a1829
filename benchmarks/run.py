"""Measure rulelearn on tables, side by side with its peers, and print the results as Markdown.

    python benchmarks/run.py
    python benchmarks/run.py --parts tables --tables pima vote --learners hydra c5.0

Tables are read from $RULELEARN_DATA/tables. Everything runs on one thread. A peer that is not installed
is skipped: C5.0 needs R's C50, JRip needs Weka and JPype1, and the others wittgenstein, imodels and six.
"""

import argparse
import os
import sys
import warnings
from pathlib import Path

import scale
import tables
from contestants import WEKA_JAR, Contestant, contestants
from threadpoolctl import threadpool_limits

from rulelearn.progress import showing_progress

FOLDER = Path(os.environ.get("RULELEARN_DATA", "../shared/data")) / "tables"
PARTS = ("tables", "scale", "start-up")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS, help="what to measure (all)")
    parser.add_argument(
        "--tables", nargs="+", default=tables.TABLES, help="names, or CSV files with a column 'class'"
    )
    parser.add_argument("--learners", nargs="+", help="ours and peers, by the names in the results (all)")
    parser.add_argument(
        "--repeats", type=int, default=3, help="timed runs of a large fit, unless it is slow (3)"
    )
    parser.add_argument("--shrink", type=int, default=1, help="divide the sizes of simulated tables by this")
    parser.add_argument("--rscript", default="Rscript", help="the Rscript that has C50")
    parser.add_argument("--weka-jar", type=Path, default=WEKA_JAR, help=f"Weka 3.6 ({WEKA_JAR})")
    parser.add_argument(
        "-o", "--output", type=Path, default=Path("build/benchmarks"), help="folder for the CSV and plot"
    )
    return parser.parse_args()


def chosen_field(arguments: argparse.Namespace) -> dict[str, Contestant]:
    known = contestants(arguments.rscript, arguments.weka_jar)
    field = {}
    for name in arguments.learners or known:
        if name not in known:
            raise SystemExit(f"There is no learner {name!r}. Choose from {', '.join(known)}.")
        if known[name].lacks:
            print(f"Skipping {name}, which needs {known[name].lacks}.", file=sys.stderr)
        else:
            field[name] = known[name]
    return field


def table_file(name: str) -> Path:
    for path in (Path(name), FOLDER / f"{name}.csv", FOLDER / f"{name}.csv.gz"):
        if path.is_file():
            return path
    raise SystemExit(f"There is no table {name!r} in {FOLDER}. Check the name and RULELEARN_DATA.")


def main() -> None:
    arguments = parse_arguments()
    field = chosen_field(arguments)
    if "tables" in arguments.parts:
        files = {Path(name).name: table_file(name) for name in arguments.tables}
        arguments.output.mkdir(parents=True, exist_ok=True)
        tables.compare(files, field, arguments.repeats, arguments.output)
    if "scale" in arguments.parts:
        scale.measure(list(field), arguments.repeats, arguments.shrink)
    if "start-up" in arguments.parts:
        scale.start_up(arguments.repeats)


if __name__ == "__main__":
    with threadpool_limits(1), showing_progress(), warnings.catch_warnings(action="ignore"):
        main()
