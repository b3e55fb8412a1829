"""Progress bars on standard error."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

_wanted = ContextVar("progress_wanted", default=False)


@contextmanager
def showing_progress(wanted: bool = True) -> Iterator[None]:
    """Turn bars on, or off, for the work inside the block. The library is silent outside one."""
    token = _wanted.set(wanted)
    try:
        yield
    finally:
        _wanted.reset(token)


def tracked(steps: Iterable[T], description: str, total: int | None = None) -> Iterable[T]:
    """The same steps, with a bar if one is wanted and they take more than a second."""
    if not _wanted.get():
        return steps
    from tqdm import tqdm

    pause = 0.1 if sys.stderr.isatty() else 10  # a log file keeps every redrawing
    return tqdm(steps, desc=description, total=total, delay=1, mininterval=pause, leave=False, unit="")
