"""Weka's ARFF files."""

import re
from collections.abc import Iterator, Sequence

from rulelearn.data.tables.delimited import Row
from rulelearn.data.tables.reading.cells import Cells, check_size, table_of_rows
from rulelearn.data.tables.schema import Kind
from rulelearn.errors import InputError

_START = re.compile(r"(?:\s|%[^\r\n]*+)*+@relation\b", re.IGNORECASE)
_WORD = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|[^\s,{}%'"][^\s,{}%]*+"""
_ATTRIBUTE = re.compile(
    rf"@attribute\s++({_WORD})\s*+(?:\{{(.*)\}}|(numeric|real|integer|string|date)\b)", re.IGNORECASE
)
_TOKEN = re.compile(rf"%.*|{_WORD}|\S")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


def is_arff(text: str) -> bool:
    return bool(_START.match(text))


def arff_cells(text: str, source: str) -> Cells:
    stripped = enumerate(map(str.strip, re.split(r"\r\n?|\n", text)), start=1)
    lines = ((number, line) for number, line in stripped if line and not line.startswith("%"))
    attributes = list(_attributes(lines, source))
    if not attributes or not all(name for name, _ in attributes):
        raise InputError(f"{source} needs an @attribute line with a name for each column.")
    # A sparse row leaves out zeros, and a nominal attribute's zero is its first value.
    zeros = [values[0] if values else "0" for _, values in attributes]
    body = list(lines)
    check_size(len(body), len(attributes), source)
    rows = (Row(number, _row(line, zeros, f"{source}, line {number}")) for number, line in body)
    table = table_of_rows(rows, [name for name, _ in attributes], source)
    kinds = {name: _nominal_kind(values) for name, values in attributes if values}
    return Cells(source, table, lambda row: f"{source}, line {body[row][0]}", kinds=kinds)


def _attributes(lines: Iterator[tuple[int, str]], source: str) -> Iterator[tuple[str, list[str]]]:
    """Each attribute's name and nominal values, using up the lines as far as @data."""
    next(lines, None)
    for number, line in lines:
        if line.lower().startswith("@data"):
            return
        match = _ATTRIBUTE.match(line)
        if match is None:
            raise InputError(
                f"{source}, line {number}: expected @data, or @attribute with a name and then "
                "numeric, string, date or a {list, of, values}."
            )
        yield _unquoted(match[1]), _values(match[2] or "")


def _nominal_kind(values: Sequence[str]) -> Kind:
    return Kind.BOOLEAN if {value.lower() for value in values} == {"true", "false"} else Kind.CATEGORY


def _row(line: str, zeros: Sequence[str], place: str) -> list[str]:
    values = _values(line)
    if not line.startswith("{"):
        return values
    cells = {str(position): zero for position, zero in enumerate(zeros)}
    given = dict(zip(values[1:-1:2], values[2:-1:2], strict=False))
    if len(values) % 2 or values[-1] != "}" or not given.keys() <= cells.keys():
        raise InputError(f"{place}: a sparse row is {{position value, ...}}, with positions from 0.")
    return list((cells | given).values())


def _values(text: str) -> list[str]:
    return [_unquoted(token) for token in _TOKEN.findall(text) if token[0] not in ",%"]


def _unquoted(word: str) -> str:
    if word[0] not in "'\"":
        return word
    return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[1]), word[1:-1])
