"""Telling the kinds of task file apart, without importing their readers."""

import os
from pathlib import Path

from rulelearn.files import FilePath

PROLOG_SUFFIXES = (".pl", ".pro", ".prolog")
TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".parquet", ".arff")
WHOLE_TASK_SUFFIXES = (".b", ".d")

_SQLITE_MARK = b"SQLite format 3\0"


def is_task(path: FilePath) -> bool:
    """Whether this is a relational task, rather than one table."""
    path = Path(path)
    return suffix_of(path) in PROLOG_SUFFIXES + WHOLE_TASK_SUFFIXES or is_sqlite(path) or is_folder(path)


def suffix_of(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def is_sqlite(path: Path) -> bool:
    if not is_file(path):
        return False
    with path.open("rb") as file:
        return file.read(len(_SQLITE_MARK)) == _SQLITE_MARK


# Path's own tests raise on a name that is too long, or in a folder that may not be read.


def is_file(path: Path) -> bool:
    return os.access(path, os.R_OK) and path.is_file()


def is_folder(path: Path) -> bool:
    return os.access(path, os.R_OK) and path.is_dir()
