"""Files and tables of true and false examples."""

from pathlib import Path
from typing import TypeAlias

import pandas as pd

from rulelearn.data.relations.formats.contents import Contents, rows_of
from rulelearn.data.relations.formats.detection import TABLE_SUFFIXES, is_file, suffix_of
from rulelearn.data.relations.formats.prolog import read_prolog_examples
from rulelearn.data.relations.formats.tables import table_in
from rulelearn.errors import InputError
from rulelearn.files import FilePath

ExampleSource: TypeAlias = FilePath | pd.DataFrame

EXAMPLE_SUFFIXES = ".f", ".n"
_EXAMPLE_NAMES = ("pos", "positive", "positives"), ("neg", "negative", "negatives")


def side_of_examples(path: Path) -> int | None:
    """By its name: 0 for a file of positives, 1 for one of negatives, and None for any other."""
    stem = path.name.lower().split(".")[0]
    for side, (names, suffix) in enumerate(zip(_EXAMPLE_NAMES, EXAMPLE_SUFFIXES, strict=True)):
        if stem in names or suffix_of(path) == suffix:
            return side
    return None


def files_among(sources: list[ExampleSource]) -> list[Path]:
    return [Path(source) for source in sources if not isinstance(source, pd.DataFrame)]


def paired_negatives(positives: list[ExampleSource]) -> list[ExampleSource]:
    """Aleph's x.f brings its own x.n, and never the negatives of other folds."""
    paired = (path.with_suffix(".n") for path in files_among(positives) if path.suffix == ".f")
    return [path for path in paired if is_file(path)]


def read_target_table(source: ExampleSource, target: str, contents: Contents) -> None:
    """Read a table as the target's own, in place of all the task's examples."""
    if not target:
        raise InputError("A table of examples does not name its predicate. Give target= (--target).")
    contents.examples, contents.example_files = {}, ([], [])
    contents.facts = {signature: rows for signature, rows in contents.facts.items() if signature[0] != target}
    table = source if isinstance(source, pd.DataFrame) else Path(source)
    contents.add_table(target, table_in(table, contents.reading, "examples"))


def read_examples(
    positives: list[ExampleSource], negatives: list[ExampleSource], target: str, contents: Contents
) -> None:
    """Read the given examples in place of the task's own, or else the files that lie beside the task."""
    if positives:
        contents.examples, contents.example_files = {}, ([], [])
    for examples in contents.examples.values() if negatives else ():
        examples.negatives, examples.closed_world = [], False
    own_positives, own_negatives = contents.example_files
    _refuse_two_kinds_of_label(own_positives + own_negatives, target, contents)
    for are_true, sources in ((True, positives or own_positives), (False, negatives or own_negatives)):
        for source in sources:
            _read(source, are_true, target, contents)


def _refuse_two_kinds_of_label(found: list[Path], target: str, contents: Contents) -> None:
    """Beside the target's own table, pos.csv may be examples or may be a relation, such as points of sale."""
    tables = [path for path in found if suffix_of(path) in TABLE_SUFFIXES]
    if tables and any(name == target for name, _ in contents.facts):
        raise InputError(
            f"{tables[0]} is named like a file of examples, but {target!r} has a table of its own. "
            "Rename the file if it is a relation, or else give it with --positives or --negatives."
        )


def _read(source: ExampleSource, are_true: bool, target: str, contents: Contents) -> None:
    if isinstance(source, pd.DataFrame):
        place = "positives" if are_true else "negatives"
        _add_table(table_in(source, contents.reading, place), place, are_true, target, contents)
    elif suffix_of(Path(source)) in TABLE_SUFFIXES:
        _add_table(table_in(Path(source), contents.reading), str(source), are_true, target, contents)
    else:
        read_prolog_examples(Path(source), are_true, contents)


def _add_table(table: pd.DataFrame, place: str, are_true: bool, target: str, contents: Contents) -> None:
    if not target:
        raise InputError(f"{place}: this table does not name its predicate. Give target= (--target).")
    table = table.rename(columns=str)
    contents.column_names = contents.column_names or tuple(table.columns)
    if table.columns.is_unique and set(table.columns) == set(contents.column_names):
        table = table[list(contents.column_names)]
    contents.add_examples(target, rows_of(table), are_true, place)
