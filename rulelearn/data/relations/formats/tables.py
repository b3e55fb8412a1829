"""Relations as tables: DataFrames, table files and SQLite databases."""

import sqlite3
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

import pandas as pd

from rulelearn.data.relations.formats.contents import Contents
from rulelearn.data.tables.reading import read_table
from rulelearn.errors import InputError

_TABLE_NAMES = (
    "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*' "
    "AND rootpage > 0 ORDER BY name"  # a virtual table has no root page, and reading one runs its module
)


def read_frames(frames: Mapping[str, Any], contents: Contents) -> None:
    for name, frame in frames.items():
        if not isinstance(frame, pd.DataFrame) or not len(frame.columns):
            raise InputError(f"The relation {name!r} should be a DataFrame with a column for each argument.")
        contents.add_table(str(name), frame)


def read_table_file(path: Path, contents: Contents) -> None:
    contents.add_table(Path(path.name.removesuffix(".gz")).stem, table_in(path))


def table_in(path: Path) -> pd.DataFrame:
    return read_table(path, allow_empty=True)


def read_sqlite(path: Path, contents: Contents) -> None:
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as database:
            for (name,) in database.execute(_TABLE_NAMES).fetchall():
                rows = database.execute('SELECT * FROM "{}"'.format(name.replace('"', '""')))
                columns = [column[0] for column in rows.description]
                contents.add_table(name, pd.DataFrame(rows.fetchall(), columns=columns, dtype=object))
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise InputError(f"Cannot read {path} as a SQLite database: {error}.") from error
