"""What a command says on standard error, and how it ends when something goes wrong."""

import os
import re
import sys
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

import click

from rulelearn.errors import InputError, RuleLearnError, RuleLearnWarning
from rulelearn.progress import showing_progress

BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141
_TASK_PARTS = (".b", ".f", ".n", ".pl")
_SAME_NAME = (
    "class_weight initial_rules leaf_holdout max_literals max_rules min_rule_rows min_votes time_limit"
)
_FLAGS = {name: "--" + name.replace("_", "-") for name in _SAME_NAME.split()} | {
    "pos_label": "--positive",
    "monotonic_cst": "--increasing/--decreasing",
    "prune=False": "--no-prune",
    "combine='vote'": "--combine vote",
}
_ARGUMENT = re.compile(rf"(?<!\S)({'|'.join(_FLAGS)})(?:='?(\w+)'?)?(?=[.,]?(\s|$))")
_ARGUMENT_AND_FLAG = re.compile(r"(?<!\S)\w+=\w* \((--[a-z-]+)\)")


def note(message: str) -> None:
    """Say something that is not part of the result."""
    click.echo(message, err=True)


def deliver(result: str, output: str | None = None) -> None:
    """Write the result to the file or to standard output, as UTF-8 whatever the locale."""
    from rulelearn.files import write_atomically

    if output in (None, "-"):
        click.echo(result.encode(), nl=False)
    else:
        write_atomically(output, result)


@contextmanager
def error_boundary() -> Iterator[None]:
    """Run a command: each warning is one line, shown once, and each failure is one message."""
    try:
        with _plain_warnings(), showing_progress():
            yield
    except RuleLearnError as error:
        _stop(f"Error: {_with_flags(error)}", BAD_INPUT)
    except KeyboardInterrupt:
        _stop("\nInterrupted.", INTERRUPTED)
    except MemoryError:
        _stop("Error: Out of memory. Try a sample of the rows, or fewer columns.", BAD_INPUT)
    except BrokenPipeError:
        _discard_output()
        sys.exit(PIPE_CLOSED)
    except OSError as error:
        _discard_output()
        _stop(f"Error: {error.filename or 'Cannot write the output'}: {error.strerror}.", BAD_INPUT)


def check_output(output: str | Path | None, inputs: Iterable[str | Path | None]) -> None:
    """Refuse, before any work is done, an output file that is an input or cannot be written."""
    if output is None:
        return
    path = Path(output)
    sources = (Path("/dev/stdin" if source == "-" else source) for source in inputs if source is not None)
    if path.is_file() and any(_is_read(path, source) for source in sources):
        raise InputError(f"The output {output} is also an input, and would be lost. Choose another name.")
    if path.is_dir():
        raise InputError(f"Cannot write {output}: it is a folder. Name a file inside it.")
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {output}: there is no folder {path.parent}.")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise InputError(f"Cannot write {output}: permission denied.")


def check_output_folder(
    folder: str | Path, names: Iterable[str], inputs: Sequence[str | Path | None]
) -> None:
    """As `check_output`, for the files with these names in a folder that may not exist yet."""
    existing = next(path for path in (Path(folder), *Path(folder).absolute().parents) if path.exists())
    if not existing.is_dir():
        raise InputError(f"Cannot write into {folder}: {existing} is a file. Name a folder.")
    if not os.access(existing, os.W_OK):
        raise InputError(f"Cannot write into {folder}: permission denied.")
    for path in filter(Path.exists, (Path(folder, name) for name in names)):
        check_output(path, inputs)


def _is_read(file: Path, source: Path) -> bool:
    """Whether the file is the source, or may be one of the files that a task brings in."""
    if not os.access(source, os.F_OK):
        return False
    if file.samefile(source):
        return True
    if source.is_dir():
        return file.suffix != ".rules" and source.resolve() in file.resolve().parents
    return source.suffix in _TASK_PARTS and file.suffix in _TASK_PARTS and file.parent.samefile(source.parent)


@contextmanager
def _plain_warnings() -> Iterator[None]:
    said = set()

    def show(message: object, *_: object) -> None:
        if str(message) not in said:
            said.add(str(message))
            note(f"Note: {_with_flags(message)}")

    with warnings.catch_warnings():
        warnings.simplefilter("ignore", FutureWarning)  # a matter for the code, not for its user
        warnings.simplefilter("always", RuleLearnWarning)
        warnings.showwarning = show  # type: ignore[assignment]
        yield


def _with_flags(message: object) -> str:
    """The library's message, naming options where it names Python's arguments."""
    text = _ARGUMENT_AND_FLAG.sub(r"\1", str(message))
    return _ARGUMENT.sub(lambda match: f"{_FLAGS[match[1]]} {match[2] or ''}".rstrip(), text)


def _discard_output() -> None:
    """Python flushes standard output once more at exit, and would report the same failure again."""
    if sys.stdout is sys.__stdout__ and (stdout := sys.__stdout__):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stdout.fileno())


def _stop(message: str, status: int) -> NoReturn:
    note(message)
    sys.exit(status)
