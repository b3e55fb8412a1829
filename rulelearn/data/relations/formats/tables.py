"""Relations as tables: DataFrames, table files and SQLite databases."""

import re
import sqlite3
import warnings
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from rulelearn.data.relations.formats.contents import Contents, Reading
from rulelearn.data.tables.reading import read_table
from rulelearn.data.tables.reading.cells import Cells
from rulelearn.data.tables.reading.conventions import conventions_of
from rulelearn.data.tables.reading.kinds import typed_table
from rulelearn.data.tables.schema import category_text
from rulelearn.errors import InputError

_TABLE_NAMES = (
    "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*' "
    "AND rootpage > 0 ORDER BY name"  # a virtual table has no root page, and reading one runs its module
)
# These options are about one file, so a task does not take them.
_OTHER_ADVICE = {
    r", or [^,]* with --(categorical|names)": "",
    r" If that is wrong, name it in --\w+\.": "",
    r"Choose another with --sheet": "To use them all, save each sheet as a file of its own",
}


def read_frames(frames: Mapping[str, Any], contents: Contents) -> None:
    for name, frame in frames.items():
        if not isinstance(frame, pd.DataFrame) or not len(frame.columns):
            raise InputError(f"The relation {name!r} should be a DataFrame with a column for each argument.")
        contents.add_table(str(name), table_in(frame, contents.reading, str(name)))


def read_table_file(path: Path, contents: Contents) -> None:
    contents.add_table(Path(path.name.removesuffix(".gz")).stem, table_in(path, contents.reading))


def table_in(source: Path | pd.DataFrame, reading: Reading, name: str = "") -> pd.DataFrame:
    """A file's table, or a DataFrame called `name` as it would be read from a CSV file."""
    with _advice_for_tasks():
        if isinstance(source, pd.DataFrame):
            return _with_text_read(_with_index(source), reading, name)
        return read_table(source, **reading._asdict(), allow_empty=True)


def read_sqlite(path: Path, contents: Contents) -> None:
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as database:
            for (name,) in database.execute(_TABLE_NAMES).fetchall():
                rows = database.execute('SELECT * FROM "{}"'.format(name.replace('"', '""')))
                columns = [column[0] for column in rows.description]
                frame = pd.DataFrame(rows.fetchall(), columns=columns, dtype=object)
                contents.add_table(name, table_in(frame, contents.reading, f"{path}, table {name}"))
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise InputError(f"Cannot read {path} as a SQLite database: {error}.") from error


def _with_index(frame: pd.DataFrame) -> pd.DataFrame:
    """A named index holds arguments, and an unnamed one only counts the rows."""
    named = [name for name in frame.index.names if name is not None and name not in frame.columns]
    return (frame.reset_index(named) if named else frame).reset_index(drop=True)


def _with_text_read(frame: pd.DataFrame, reading: Reading, source: str) -> pd.DataFrame:
    labelled = [(label, values, _as_text(values, bool(reading.missing))) for label, values in frame.items()]
    texts = {str(label): text for label, _, text in labelled if text is not None}
    if not texts or not frame.columns.is_unique:
        return frame
    cells = Cells(source, pa.table(texts), lambda row: f"{source}, row {row + 1}")
    typed = typed_table(cells, conventions_of(cells, **reading._asdict()), {})
    columns = {label: values if text is None else typed.get(str(label)) for label, values, text in labelled}
    return pd.DataFrame({label: values for label, values in columns.items() if values is not None})


def _as_text(values: pd.Series, numbers_too: bool) -> pa.Array | None:
    """The column, if it holds text and perhaps numbers. Numbers alone may hide a mark such as -999."""
    kind = pd.api.types.infer_dtype(values)
    if kind != "string":
        if not (numbers_too or kind in ("mixed", "mixed-integer")):
            return None
        if not set(map(type, values.dropna().tolist())) <= {str, int, float}:
            return None
        values = values.astype(object).map(category_text, na_action="ignore")
    return pa.array(values.astype(object), pa.string(), from_pandas=True)


@contextmanager
def _advice_for_tasks() -> Iterator[None]:
    try:
        with warnings.catch_warnings(record=True, action="always") as notes:
            yield
    except InputError as error:
        raise type(error)(_reworded(error)) from error
    for note in notes:
        warnings.warn(_reworded(note.message), note.category, stacklevel=3)


def _reworded(message: object) -> str:
    text = str(message)
    for advice, other in _OTHER_ADVICE.items():
        text = re.sub(advice, other, text)
    return text
