"""Choosing the reader for each file or folder."""

import re
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from rulelearn.data.relations.formats import aleph
from rulelearn.data.relations.formats.boostsrl import is_boostsrl, read_boostsrl
from rulelearn.data.relations.formats.contents import Contents, Reading, listed
from rulelearn.data.relations.formats.detection import (
    PROLOG_SUFFIXES,
    TABLE_SUFFIXES,
    WHOLE_TASK_SUFFIXES,
    is_folder,
    is_sqlite,
    suffix_of,
)
from rulelearn.data.relations.formats.examples import (
    EXAMPLE_SUFFIXES,
    ExampleSource,
    files_among,
    paired_negatives,
    read_examples,
    read_target_table,
    side_of_examples,
)
from rulelearn.data.relations.formats.popper import read_popper_bias
from rulelearn.data.relations.formats.prolog import read_prolog
from rulelearn.data.relations.formats.quinlan import read_quinlan
from rulelearn.data.relations.formats.tables import read_frames, read_sqlite, read_table_file
from rulelearn.errors import InputError, warn
from rulelearn.files import FilePath

Source: TypeAlias = FilePath | Mapping[str, pd.DataFrame]

_NOT_DATA = re.compile(r"^(readme|licen[cs]e)|\.(rules|md|html|pdf|png|py|ipynb)$", re.IGNORECASE)


def read_task(
    sources: list[Source],
    positives: list[ExampleSource],
    negatives: list[ExampleSource],
    table: ExampleSource | None,
    target: str,
    reading: Reading,
) -> Contents:
    """Read everything. `positives` or `table` replace the task's examples, and `negatives` its false ones."""
    negatives = negatives or paired_negatives(positives)
    # An example file inside the task's folder must not be read as background too.
    given = files_among([*positives, *negatives, *([] if table is None else [table])])
    contents = Contents(reading, files_read={path.resolve() for path in given})
    for source in sources:
        _read_source(source, contents)
    target = target or next(iter(contents.targets), "")
    if table is not None:
        read_target_table(table, target, contents)
    read_examples(positives, negatives, target, contents)
    return contents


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


def _read_file(path: Path, contents: Contents) -> None:
    suffix = suffix_of(path)
    if suffix == ".d":
        read_quinlan(path, contents)
    elif suffix in EXAMPLE_SUFFIXES:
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
        for files, example_suffix in zip(contents.example_files, EXAMPLE_SUFFIXES, strict=True):
            files += aleph.example_files(path, example_suffix)


def _read_folder(folder: Path, contents: Contents) -> None:
    if is_boostsrl(folder):
        return read_boostsrl(folder, contents)
    # Hidden files and those that start with ~ are an editor's or the system's.
    files = sorted(path for path in folder.glob("[!.~]*") if path.is_file())
    for path in _task_files(folder, files, contents):
        side = side_of_examples(path)
        if side is not None:
            contents.example_files[side].append(path)
        elif path.resolve() not in contents.files_read:
            _read_file(path, contents)
    return None


def _task_files(folder: Path, files: list[Path], contents: Contents) -> list[Path]:
    whole_tasks = [path for path in files if suffix_of(path) in WHOLE_TASK_SUFFIXES]
    if len(whole_tasks) > 1:
        raise InputError(f"{folder} holds several tasks. Load one: {listed([p.name for p in whole_tasks])}.")
    popper = [path for path in files if path.name.lower() in ("bias.pl", "bk.pl", "exs.pl")]
    suffixes = (*PROLOG_SUFFIXES, *TABLE_SUFFIXES, *EXAMPLE_SUFFIXES)
    loose = [path for path in files if suffix_of(path) in suffixes or is_sqlite(path)]
    found = whole_tasks or (popper if len(popper) == 3 else loose)
    if not found:
        inside = sorted(path.name for path in folder.glob("[!.]*") if path.is_dir())
        hint = f" Try one of its folders: {listed(inside)}." if inside else ""
        raise InputError(
            f"{folder} holds no tables (.csv), Prolog (.pl), Aleph (.b) or FOIL (.d) files.{hint}"
        )
    unread = [path for path in files if path not in loose and path.resolve() not in contents.files_read]
    if found is loose and (skipped := [path.name for path in unread if not _NOT_DATA.search(path.name)]):
        warn(f"These files in {folder} were not read: {listed(skipped)}. Name a table .csv, and Prolog .pl.")
    return found
