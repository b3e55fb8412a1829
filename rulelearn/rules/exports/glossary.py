"""Plain words for columns, categories, classes and predicates."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cached_property
from typing import TypeAlias

from rulelearn.data.tables.delimited import delimited_rows
from rulelearn.data.tables.schema import category_text
from rulelearn.data.tables.thresholds import plain_number
from rulelearn.errors import InputError, suggestion
from rulelearn.files import FilePath, read_text
from rulelearn.pages.wording import one_line

CLOCK = "hh:mm"  # the unit of hours since midnight, which are then written as a time of day
FIELDS = ("name", "value", "description", "unit", "sentence")
PLACEHOLDER = re.compile(r"\{([^{}]+)\}")

_NEAR = 0.85
_WITH_ROLES = re.compile(r"([^\s()]+)\((.+)\)")
_SNAKE_CASE = re.compile(r"[^\W_]+(_[^\W_]+)+")
_NEEDS_NO_QUOTES = re.compile(r"(?!(and|or|not|missing|known)$)[^\s,\"]+")


@dataclass(frozen=True)
class Entry:
    """The words for one column or predicate.

    A column's `description` is a noun phrase, and its optional `sentence` has `{}` where the amount
    goes: "{} have passed since the last dose". `values` describes its categories, or the target's classes.
    A predicate's `description` is a sentence with its arguments as `{1}`, `{2}`, or by their `roles`.
    """

    description: str = ""
    unit: str = ""
    sentence: str = ""
    values: Mapping[str, str] = field(default_factory=dict)
    roles: tuple[str, ...] = ()


@dataclass(frozen=True)
class Glossary:
    """Entries by column or predicate name. Whatever has none goes by its own name."""

    entries: Mapping[str, Entry] = field(default_factory=dict)

    def __getitem__(self, name: str) -> Entry:
        return self.entries.get(name) or self._by_folded_name.get(_folded(name)) or Entry()

    @cached_property
    def _by_folded_name(self) -> dict[str, Entry]:
        return {_folded(name): entry for name, entry in self.entries.items()}

    def misspellings(self, used: Collection[str]) -> Iterator[str]:
        """Entries that describe nothing, but are very like a name that has no entry."""
        idle = self._by_folded_name.keys() - set(map(_folded, used))
        for name in used:
            if self[name] == Entry() and (near := get_close_matches(_folded(name), sorted(idle), 1, _NEAR)):
                yield f"The glossary describes {near[0]!r}, but the rules say {name!r}. Is it misspelt?"

    def title(self, predicate: str) -> str:
        """A predicate's name, in quotes."""
        description = self[predicate].description
        return (
            f'"{one_line(spaced(predicate)) if PLACEHOLDER.search(description) else self.subject(predicate)}"'
        )

    def subject(self, name: str) -> str:
        return one_line(self[name].description or spaced(name))

    def described(self, name: str, value: object) -> str:
        """The glossary's own words for a category or class, or nothing."""
        values, text = self[name].values, category_text(value)
        alike = (
            words for other, words in values.items() if category_text(other).casefold() == text.casefold()
        )
        return one_line(values.get(text) or next(alike, ""))

    def value(self, name: str, value: object, with_unit: bool = True) -> str:
        """A category in words, or a number with its unit."""
        if described := self.described(name, value):
            return described
        if isinstance(value, bool) or not isinstance(value, int | float):
            return quoted_if_needed(str(value))
        return _amount(value, self[name].unit if with_unit or self[name].unit == CLOCK else "")


GlossarySource: TypeAlias = Glossary | Mapping[str, Entry | str] | FilePath | None


def as_glossary(source: GlossarySource) -> Glossary:
    """A glossary from a file, or from a dict of entries or bare descriptions."""
    if isinstance(source, Glossary):
        return source
    if source is None or isinstance(source, Mapping):
        entries = (source or {}).items()
        return Glossary({name: Entry(words) if isinstance(words, str) else words for name, words in entries})
    return read_glossary(source)


def read_glossary(path: FilePath) -> Glossary:
    """Read a CSV file whose header has `name` and `description`, and any of the other FIELDS."""
    entries: dict[str, Entry] = {}
    spellings: dict[str, str] = {}
    lines: dict[tuple[str, str], str] = {}
    for place, row in _records(path):
        name, entry = _entry(row, place)
        name = spellings.setdefault(_folded(name), name)
        if (earlier := lines.setdefault((name, row["value"]), place)) != place:
            raise InputError(f"{place}: {name!r} is already described at {earlier}. Remove one of the two.")
        known = entries.get(name, Entry())
        if row["value"]:
            entries[name] = replace(known, values={**known.values, row["value"]: row["description"]})
        else:
            entries[name] = replace(entry, values=known.values)
    return Glossary(entries)


def spaced(name: str) -> str:
    return name.replace("_", " ") if _SNAKE_CASE.fullmatch(name) else name


def quoted_if_needed(text: str) -> str:
    """Quotes go around text that could be taken for part of the sentence around it."""
    return one_line(text if _NEEDS_NO_QUOTES.fullmatch(text) else f'"{text}"')


def _folded(name: str) -> str:
    return " ".join(spaced(name).casefold().split())


def _amount(number: float, unit: str) -> str:
    if unit == CLOCK and 0 <= number <= 24:
        return "{:02}:{:02}".format(*divmod(round(number * 60), 60))
    if number == 1 and re.fullmatch(r"[a-z]{3,}s", unit):
        unit = unit[:-1]
    digits = format(plain_number(number), "," if unit else "")  # with no unit, it may be a year or a code
    return one_line(f"{digits}{'' if unit in ('', '%') else ' '}{unit}")


def _records(path: FilePath) -> Iterator[tuple[str, dict[str, str]]]:
    rows = delimited_rows(read_text(path), str(path))
    headers = ([cell.casefold() for cell in row.cells] for row in rows)
    header = next((cells for cells in headers if {"name", "description"} <= set(cells)), None)
    if header is None:
        raise InputError(f"{path} has no header line. A glossary starts with: name,description,unit")
    for name in header:  # a column of the user's own is left alone, unless it looks like one of ours
        if name not in FIELDS and (hint := suggestion(name, sorted(set(FIELDS) - set(header)))):
            raise InputError(f"{path}: a glossary has no column {name!r}.{hint}")
    for line, cells in rows:
        if any(cells[len(header) :]):
            raise InputError(f"{path}, line {line} has too many cells. Put quotes around text with a comma.")
        yield f"{path}, line {line}", dict.fromkeys(FIELDS, "") | dict(zip(header, cells, strict=False))


def _entry(row: Mapping[str, str], place: str) -> tuple[str, Entry]:
    name = row["name"]
    roles: tuple[str, ...] = ()
    placeholders = PLACEHOLDER.findall(row["description"])
    if placeholders and (match := _WITH_ROLES.fullmatch(name)):
        name, roles = match[1], tuple(role.strip() for role in match[2].split(","))
    if strays := [word for word in placeholders if not word.isdecimal() and word not in roles]:
        raise InputError(
            f"{place}: {{{strays[0]}}} is not an argument of {row['name']}.{suggestion(strays[0], roles)} "
            "Name the arguments, as in enrolled(student, school), or write {1}, {2}."
        )
    if row["sentence"] and row["sentence"].count("{}") != 1:
        raise InputError(f"{place}: the sentence needs one {{}}, where the amount or category goes.")
    return name, Entry(row["description"], row["unit"], row["sentence"], roles=roles)
