"""Choosing the reader for each file or folder."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from rulelearn.data.relations.formats import aleph
from rulelearn.data.relations.formats.boostsrl import is_boostsrl, read_boostsrl
from rulelearn.data.relations.formats.contents import Contents, listed, rows_of
from rulelearn.data.relations.formats.detection import (
    PROLOG_SUFFIXES,
    TABLE_SUFFIXES,
    WHOLE_TASK_SUFFIXES,
    is_file,
    is_folder,
    is_sqlite,
    suffix_of,
)
from rulelearn.data.relations.formats.popper import read_popper_bias
from rulelearn.data.relations.formats.prolog import read_prolog, read_prolog_examples
from rulelearn.data.relations.formats.quinlan import read_quinlan
from rulelearn.data.relations.formats.tables import read_frames, read_sqlite, read_table_file, table_in
from rulelearn.errors import InputError
from rulelearn.files import FilePath

Source: TypeAlias = FilePath | Mapping[str, pd.DataFrame]
ExampleSource: TypeAlias = FilePath | pd.DataFrame

_EXAMPLE_NAMES = ("pos", "positive", "positives"), ("neg", "negative", "negatives")
_EXAMPLE_SUFFIXES = ".f", ".n"


def read_task(
    sources: list[Source], positives: list[ExampleSource], negatives: list[ExampleSource], target: str
) -> Contents:
    """Read everything. `positives` replace all of the task's own examples, and `negatives` its false ones."""
    negatives = negatives or _paired_negatives(positives)
    # An example file inside the task's folder must not be read as background too.
    given = (source for source in (*positives, *negatives) if not isinstance(source, pd.DataFrame))
    contents = Contents(files_read={Path(path).resolve() for path in given})
    for source in sources:
        _read_source(source, contents)
    if positives:
        contents.examples, contents.example_files = {}, ([], [])
    for examples in contents.examples.values() if negatives else ():
        examples.negatives, examples.closed_world = [], False
    for are_true, chosen, found in zip(
        (True, False), (positives, negatives), contents.example_files, strict=True
    ):
        for example_source in chosen or found:
            _read_examples(example_source, are_true, target or next(iter(contents.targets), ""), contents)
    return contents


def _paired_negatives(positives: list[ExampleSource]) -> list[ExampleSource]:
    """Aleph's x.f brings its own x.n, and never the negatives of other folds."""
    files = (Path(source) for source in positives if not isinstance(source, pd.DataFrame))
    return [
        path.with_suffix(".n") for path in files if path.suffix == ".f" and is_file(path.with_suffix(".n"))
    ]


def _read_source(source: Source, contents: Contents) -> None:
    if isinstance(source, Mapping):
        read_frames(source, contents)
    elif not isinstance(source, str | PathLike):
        raise InputError(
            f"A task is a file, a folder or a dict of DataFrames, not a {type(source).__name__}."
        )
    elif is_folder(Path(source)):
        _read_folder(Path(source), contents)
    else:
        _read_file(Path(source), contents)


def _read_examples(source: ExampleSource, are_true: bool, target: str, contents: Contents) -> None:
    if isinstance(source, pd.DataFrame):
        frame, place = source, "positives" if are_true else "negatives"
    elif suffix_of(Path(source)) in TABLE_SUFFIXES:
        frame, place = table_in(Path(source)), str(source)
    else:
        return read_prolog_examples(Path(source), are_true, contents)
    if not target:
        raise InputError(
            f"{place}: a table of examples does not name its predicate. Give target= (--target)."
        )
    if (target, frame.shape[1] + 1) in contents.facts and any(
        source is path for files in contents.example_files for path in files
    ):
        raise InputError(
            f"{place} is named like a file of examples, but {target!r} has a class column. Rename it."
        )
    contents.column_names = tuple(map(str, frame.columns))
    return contents.add_examples(target, rows_of(frame), are_true, place)


def _read_file(path: Path, contents: Contents) -> None:
    suffix = suffix_of(path)
    if suffix == ".d":
        read_quinlan(path, contents)
    elif suffix in _EXAMPLE_SUFFIXES:
        raise InputError(
            f"{path} holds examples. Load the .b file, and give this one as --positives or --negatives."
        )
    elif suffix in TABLE_SUFFIXES:
        read_table_file(path, contents)
    elif is_sqlite(path):
        read_sqlite(path, contents)
    elif path.name.lower() == "bias.pl":
        read_popper_bias(path, contents)
    else:
        read_prolog(path, contents)
    if suffix == ".b":
        for files, example_suffix in zip(contents.example_files, _EXAMPLE_SUFFIXES, strict=True):
            files += aleph.example_files(path, example_suffix)


def _read_folder(folder: Path, contents: Contents) -> None:
    if is_boostsrl(folder):
        return read_boostsrl(folder, contents)
    # Hidden files and those that start with ~ are an editor's or the system's.
    files = sorted(path for path in folder.glob("[!.~]*") if path.is_file())
    for path in _task_files(folder, files):
        side = _side_of_examples(path)
        if side is not None:
            contents.example_files[side].append(path)
        elif path.resolve() not in contents.files_read:
            _read_file(path, contents)
    return None


def _task_files(folder: Path, files: list[Path]) -> list[Path]:
    whole_tasks = [path for path in files if suffix_of(path) in WHOLE_TASK_SUFFIXES]
    if len(whole_tasks) > 1:
        raise InputError(f"{folder} holds several tasks. Load one: {listed([p.name for p in whole_tasks])}.")
    popper = [path for path in files if path.name.lower() in ("bias.pl", "bk.pl", "exs.pl")]
    suffixes = (*PROLOG_SUFFIXES, *TABLE_SUFFIXES, *_EXAMPLE_SUFFIXES)
    loose = [path for path in files if suffix_of(path) in suffixes or is_sqlite(path)]
    found = whole_tasks or (popper if len(popper) == 3 else loose)
    if not found:
        inside = sorted(path.name for path in folder.glob("[!.]*") if path.is_dir())
        hint = f" Try one of its folders: {listed(inside)}." if inside else ""
        raise InputError(
            f"{folder} holds no tables (.csv), Prolog (.pl), Aleph (.b) or FOIL (.d) files.{hint}"
        )
    return found


def _side_of_examples(path: Path) -> int | None:
    """0 for a file of positives, and 1 for one of negatives."""
    stem = path.name.lower().split(".")[0]
    for side, (names, suffix) in enumerate(zip(_EXAMPLE_NAMES, _EXAMPLE_SUFFIXES, strict=True)):
        if stem in names or suffix_of(path) == suffix:
            return side
    return None
