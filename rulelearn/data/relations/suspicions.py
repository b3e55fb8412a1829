"""Warnings about tasks that load well, but are unlikely to mean what their author meant."""

import re
from collections.abc import Mapping
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from rulelearn.arrays import Ints
from rulelearn.data.relations.background import Background
from rulelearn.data.relations.relation import Relation
from rulelearn.data.tables.table import Table
from rulelearn.errors import warn

_PADDED = re.compile(r"0[0-9]{1,17}")
_NEARLY_ALL = 0.95


def warn_of_unlike_keys(tables: Mapping[str, pd.DataFrame]) -> None:
    """Say so if two tables spell a key in different ways, since their rows will then not join."""
    columns = [(name, cells) for name, table in tables.items() for _, cells in table.items()]
    texts = [(name, cells.unique().tolist()) for name, cells in columns if cells.dtype.kind == "O"]
    if clash := _unlike_case(texts) or _unlike_padding(texts, columns):
        warn(f"{clash} do not match. Spell a key one way.")


def warn_of_copied_labels(X: pd.DataFrame, y: Any, background: Background) -> None:
    """Say so if a table gives nearly every example its label, since rules will then only look it up."""
    if not background.column_names:
        return
    known = np.vstack([background.encode(Table(X)), background.symbols.encode(y)])[:, y.notna().to_numpy()]
    for signature, names in background.column_names.items():
        if (position := _copy_of_last(known, background.relations[signature])) is not None:
            warn(
                f"Column {names[position]!r} of {signature[0]} repeats the labels, so rules may just look "
                "them up. Remove it, unless it is known before the class is."
            )


def warn_of_strangers(examples: Ints, background: Background) -> None:
    """Some examples may rightly have no facts. If most have none, these are the facts of others."""
    n_strangers, n_examples = np.count_nonzero(~background.mentions(examples).any(axis=0)), examples.shape[1]
    if n_strangers > n_examples / 2:
        warn(
            f"{n_strangers:,} of {n_examples:,} examples occur in no fact. Check that their keys are spelt "
            "as in the facts, and give new facts with background= (--background)."
        )


def _unlike_case(texts: list[tuple[str, list[Any]]]) -> str:
    by_table: dict[str, dict[str, None]] = {}
    for name, cells in texts:
        by_table.setdefault(name, {}).update(dict.fromkeys(cell for cell in cells if isinstance(cell, str)))
    first_seen: dict[str, tuple[str, str]] = {}
    for name, own in by_table.items():
        for text in own:
            other, spelling = first_seen.setdefault(text.casefold(), (name, text))
            if spelling not in own:
                return f"{spelling!r} in {other} and {text!r} in {name}"
    return ""


def _unlike_padding(texts: list[tuple[str, list[Any]]], columns: list[tuple[str, pd.Series]]) -> str:
    """Branch 02 is not order 2, so two columns count only if most of their values would match."""
    for name, cells in texts:
        if padded := {int(cell): cell for cell in cells if isinstance(cell, str) and _PADDED.fullmatch(cell)}:
            own = {*cells, *padded}.difference(padded.values())
            for other, values in columns:
                held = set(values.unique().tolist())
                if other != name and (lost := padded.keys() & held) and 2 * len(own & held) > len(own | held):
                    return f"{padded[min(lost)]!r} in {name} and {min(lost)} in {other}"
    return ""


def _copy_of_last(known: Ints, relation: Relation) -> int | None:
    """The argument in which the relation has the last row of `known`, when it is joined on the others."""
    places = (
        [at for at, held in enumerate(relation.values) if np.isin(row, held).sum() > _NEARLY_ALL * len(row)]
        for row in known[::-1]
    )
    if len(relation.values) < len(known) or not (labels := next(places)):
        return None
    for positions in product(*reversed(list(places)), labels):
        if len(set(positions)) == len(positions):
            agreeing = relation.matches(positions, known).counts
            joined = relation.matches(positions[:-1], known[:-1]).counts
            if ((agreeing > 0) & (agreeing == joined)).mean() > _NEARLY_ALL:
                return positions[-1]
    return None
