"""A line of text by which a model knows its rows again. Saved files hold it, so the recipe never changes.

A fingerprint has hashes of some columns' names, of the class counts, of all rows together, and of a few
single rows, the witnesses. Other rows are familiar if they have the same sum, or hold more witnesses than
chance explains. So a shuffled copy, a large part and a longer file are all recognised.
"""

import math
import struct
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any
from zlib import crc32

import numpy as np
import pandas as pd

from rulelearn.arrays import Ints
from rulelearn.data.tables.schema import category_text
from rulelearn.data.tables.table import Table
from rulelearn.rules.parts import Label

_MOST_COLUMNS = 40
_WITNESSES = 20
_FIRST_ROWS = 4  # the top of a file is its commonest sample
_RARELY = 1e-9
_MOST_ROWS_SUMMED = 20_000
_FALSE_ALARMS = 0.001
_MIXER = np.uint64(0x9E3779B97F4A7C15)
# The class counts, the sum and the witnesses. Two bytes for each column follow.
_LAYOUT = struct.Struct(">HH" + "3s" * _WITNESSES)


def fingerprint(table: Table, y: Ints, classes: Sequence[Label]) -> str:
    """`y` holds positions in `classes`. In a large table, only the witnesses are read."""
    spread = np.linspace(min(_FIRST_ROWS, len(y) - 1), len(y) - 1, _WITNESSES - _FIRST_ROWS).astype(int)
    rows = np.append(np.arange(_FIRST_ROWS) % len(y), spread)
    sample = table.take(rows)
    names, chance_of_twins = _telling_columns(sample)
    needs_sum = chance_of_twins > _RARELY and len(y) <= _MOST_ROWS_SUMMED
    if needs_sum:
        hashes = _row_hashes(table, names, y, classes)
        total, hashes = _total(hashes), hashes[rows]
    else:
        total, hashes = 0, _row_hashes(sample, names, y[rows], classes)
    witnesses = [row.to_bytes(3) for row in hashes.tolist()]
    keys = b"".join(_key(name).to_bytes(2) for name in names)
    return urlsafe_b64encode(_LAYOUT.pack(_counts_key(y, classes), total, *witnesses) + keys).decode()


def recognises(text: str, table: Table, y: Ints, classes: Sequence[Label]) -> bool:
    """Whether these rows are, or overlap much with, those that the fingerprint was taken from."""
    try:
        counts_key, total, *packed = _LAYOUT.unpack_from(content := urlsafe_b64decode(text))
        keys = [key for (key,) in struct.iter_unpack(">H", content[_LAYOUT.size :])]
    except (ValueError, struct.error):
        return False
    witnesses, by_key = set(map(int.from_bytes, packed)), _by_key(table)
    same_counts = counts_key == _counts_key(y, classes)
    if not set(keys) <= by_key.keys():
        return same_counts
    hashes = _row_hashes(table, [by_key[key] for key in keys], y, classes)
    distinct, counts = np.unique(hashes, return_counts=True)
    found = int(np.isin(list(witnesses), distinct).sum())
    if same_counts and found == len(witnesses) and total in (0, _total(hashes)):
        return True
    # A stranger matches one of these rows about as often as they match each other; this errs high.
    twins = int(counts[counts > 1].sum())
    by_chance = min((twins + 2 * math.sqrt(twins) + 2) / len(y), 1)
    return _chance_of_at_least(found, len(witnesses), by_chance) < _FALSE_ALARMS


def _chance_of_at_least(hits: int, tries: int, chance: float) -> float:
    return sum(math.comb(tries, k) * chance**k * (1 - chance) ** (tries - k) for k in range(hits, tries + 1))


def _telling_columns(sample: Table) -> tuple[list[str], float]:
    """Enough of the most varied columns to tell rows apart, and the chance that two agree on them all."""
    agreement = {
        name: _agreement(sample.values(name)) for name in [*_by_key(sample).values()][:_MOST_COLUMNS]
    }
    names, chance = [], 1.0
    for name in sorted(agreement, key=agreement.__getitem__):
        if chance > _RARELY:
            names.append(name)
            chance *= agreement[name]
    return names, chance


def _agreement(values: Any) -> float:
    return sum((count / len(values)) ** 2 for count in Counter(map(str, values.tolist())).values())


def _by_key(table: Table) -> dict[int, str]:
    """The columns, but for those whose names have the same hash."""
    names = Counter(map(_key, table.names))
    return {_key(name): name for name in table.names if names[_key(name)] == 1}


def _key(text: str) -> int:
    """A 16-bit hash that is never 0."""
    return _text_hash(text) % 0xFFFF + 1


def _text_hash(text: str) -> int:
    return crc32(text.strip().casefold().encode(errors="replace"))


def _counts_key(y: Ints, classes: Sequence[Label]) -> int:
    counts = zip(classes, np.bincount(y).tolist(), strict=False)
    return _key(" ".join(sorted(f"{category_text(label)}={count}" for label, count in counts if count)))


def _total(hashes: Ints) -> int:
    return int(hashes.sum()) % 0xFFFF + 1


def _row_hashes(table: Table, names: Iterable[str], y: Ints, classes: Sequence[Label]) -> Ints:
    """24 bits for each row and its class."""
    hashes: Any = np.array([_text_hash(category_text(label)) for label in classes], dtype=np.uint64)[y]
    for name in names:
        hashes = (hashes ^ hashes >> 29) * _MIXER + _cell_hashes(table, name)
    return (hashes ^ hashes >> 29) * _MIXER >> 40


def _cell_hashes(table: Table, name: str) -> Ints:
    """The same for 1.5, "1.50" and "1,5", since a column may be read as numbers once and as text later."""
    values = table.values(name)
    if isinstance(values.dtype, np.dtype) and values.dtype.kind in "iuf":
        return _number_hashes(np.asarray(values))
    codes, distinct = table.factorised(name)
    texts = list(map(str, distinct))
    numbers = pd.to_numeric(np.array([text.replace(",", ".") for text in texts], object), errors="coerce")
    hashes = np.append(_number_hashes(numbers), np.uint32(0))
    words = np.flatnonzero(np.isnan(numbers))
    hashes[words] = [_text_hash(texts[position]) for position in words.tolist()]
    return hashes[codes]


def _number_hashes(numbers: Any) -> Ints:
    # Single precision survives being saved with fewer digits.
    with np.errstate(over="ignore"):
        single = numbers.astype(np.float32) + np.float32(0)
    return np.where(np.isnan(single), np.uint32(0), ~single.view(np.uint32))
