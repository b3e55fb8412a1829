"""What a command says on standard error, and how it ends when something goes wrong."""

import os
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

import click

from rulelearn.errors import InputError, RuleLearnError, RuleLearnWarning
from rulelearn.progress import showing_progress

BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141


def note(message: str) -> None:
    """Say something that is not part of the result."""
    click.echo(message, err=True)


@contextmanager
def error_boundary() -> Iterator[None]:
    """Run a command: each warning is one line, shown once, and each failure is one message."""
    try:
        with _plain_warnings(), showing_progress():
            yield
            sys.stdout.flush()
    except RuleLearnError as error:
        _stop(f"Error: {error}", BAD_INPUT)
    except KeyboardInterrupt:
        _stop("\nInterrupted.", INTERRUPTED)
    except MemoryError:
        _stop("Error: Out of memory. Try a sample of the rows, or fewer columns.", BAD_INPUT)
    except BrokenPipeError:
        _discard_output()
        sys.exit(PIPE_CLOSED)
    except OSError as error:
        _discard_output()
        _stop(f"Error: {error}", BAD_INPUT)


def check_output(output: str | Path | None, inputs: Iterable[str | Path | None]) -> None:
    """Refuse, before any work is done, an output file that is an input or cannot be written."""
    if output is None:
        return
    path = Path(output)
    for source in (Path(source) for source in inputs if source is not None):
        files = source.iterdir() if source.is_dir() else [source]
        if path.is_file() and any(file.exists() and path.samefile(file) for file in files):
            raise InputError(f"The output {output} is also an input, and would be lost. Choose another name.")
    if path.is_dir():
        raise InputError(f"Cannot write {output}: it is a folder. Name a file inside it.")
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {output}: there is no folder {path.parent}.")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise InputError(f"Cannot write {output}: permission denied.")


@contextmanager
def _plain_warnings() -> Iterator[None]:
    said = set()

    def show(message: object, *_: object) -> None:
        if str(message) not in said:
            said.add(str(message))
            note(f"Note: {message}")

    with warnings.catch_warnings():
        warnings.simplefilter("always", RuleLearnWarning)
        warnings.showwarning = show  # type: ignore[assignment]
        yield


def _discard_output() -> None:
    """Python flushes standard output once more at exit, and would report the same failure again."""
    if sys.stdout is sys.__stdout__:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _stop(message: str, status: int) -> NoReturn:
    note(message)
    sys.exit(status)
