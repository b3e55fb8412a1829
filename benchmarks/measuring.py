"""Timing and printing, for all the table benchmarks."""

import statistics
import time
from collections.abc import Callable, Iterable, Mapping
from typing import Any

# A slow call is not repeated once this many seconds have gone into it.
PATIENCE = 3.0


def median_seconds(
    call: Callable[[], Any], repeats: int, clock: Callable[[], float] = time.thread_time
) -> float:
    """By default in CPU time of this thread, which other work on the machine barely disturbs."""
    times: list[float] = []
    while len(times) < repeats and sum(times) < PATIENCE:
        start = clock()
        call()
        times.append(clock() - start)
    return statistics.median(times)


def print_table(title: str, rows: Iterable[Mapping[str, object]]) -> None:
    """A Markdown table with a column for every key of the rows, or nothing if there are none."""
    rows = list(rows)
    headings = list(dict.fromkeys(heading for row in rows for heading in row))
    lines = [headings, ["---"] * len(headings), *([row.get(key, "") for key in headings] for row in rows)]
    if rows:
        print(
            f"### {title}\n",
            *(f"| {' | '.join(map(str, line))} |" for line in lines),
            "",
            sep="\n",
            flush=True,
        )
