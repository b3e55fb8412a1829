"""Quinlan's .d files: types, a blank line, relations and, after another blank line, test cases."""

import re
from dataclasses import dataclass
from pathlib import Path

from rulelearn.data.relations.bias import INPUT, Mode
from rulelearn.data.relations.formats.constants import constant
from rulelearn.data.relations.formats.contents import Contents, Examples, Row
from rulelearn.errors import InputError, suggestion
from rulelearn.files import read_text
from rulelearn.logic.terms import Term

_TYPE = re.compile(r"([*#]?)\s*([^:(),]+):(.*)")
_RELATION = re.compile(r"(\*?)\s*([^(]+)\(([^()]+)\)\s*([-#/\s]*)")
_TEST_CASE = re.compile(r"(.*):\s*([-+])")
_CELL = re.compile(r"(?:^|,)((?:\\.|[^,\\])*)")
_MISSING = "?"


@dataclass
class _Lines:
    """The file's lines that are not blank, and the place of the last one read."""

    path: Path
    numbered: list[tuple[int, str]]
    position: int = 0

    @property
    def place(self) -> str:
        return f"{self.path}:{self.numbered[self.position - 1][0]}"

    def peek(self) -> str:
        return self.numbered[self.position][1] if self.position < len(self.numbered) else ""

    def take(self) -> str:
        if not (line := self.peek()):
            raise self.error("the file ends here. End each type and each relation with a full stop")
        self.position += 1
        return line

    def error(self, problem: str, hint: str = "") -> InputError:
        return InputError(f"{self.place}: {problem}.{hint}")


def read_quinlan(path: Path, contents: Contents) -> None:
    numbered = enumerate(map(str.strip, read_text(path).splitlines()), start=1)
    _Reader(_Lines(path, [(number, line) for number, line in numbered if line]), contents).read()


class _Reader:
    def __init__(self, lines: _Lines, contents: Contents) -> None:
        self.lines, self.contents = lines, contents
        self.types: dict[str, dict[str, Term] | None] = {}  # constants by their text; None if continuous
        self.relations: dict[str, tuple[str, ...]] = {}
        self.nameable: list[Term] = []

    def read(self) -> None:
        while declared := _TYPE.fullmatch(self.lines.peek()):
            self.lines.take()
            self._type(*declared.groups())
        while self.lines.peek():
            line = self.lines.take()
            if line in self.relations:
                self._test_cases(line)
            else:
                self._relation(line)
        self.contents.constants = self.nameable

    def _type(self, mark: str, name: str, first_line: str) -> None:
        lines = [first_line.strip()]
        while not lines[-1].endswith(".") or lines[-1].endswith("\\."):
            lines.append(self.lines.take())
        name, cells = name.strip(), _cells(" ".join(lines)[:-1])
        if [cell.casefold() for cell in cells] == ["continuous"]:
            self.types[name] = None
            return
        members = self.types[name] = {text: constant(text) for text in (c.removeprefix("*") for c in cells)}
        self.contents.members[name] = list(members.values())
        self.nameable += [members[cell[1:]] for cell in cells if cell.startswith("*")]
        if mark == "*":
            self.contents.ordered.add(name)

    def _relation(self, line: str) -> None:
        if not (header := _RELATION.fullmatch(line)):
            raise self.lines.error(
                f"expected a type such as 'Size: small, large.', a relation such as 'likes(Person, Person)' "
                f"or the name of one above its test cases, but found {line[:60]!r}",
                suggestion(line, self.relations),
            )
        is_background, name, types = header[1], header[2].strip(), tuple(_cells(header[3]))
        self._declare(name, types, keys=header[4].replace("/", " ").split())
        place = self.lines.place
        true, false = self._tuples(types)
        self.contents.add_facts((name, len(types)), true)
        if not is_background:
            self.contents.targets[name] = len(types)
            self.contents.examples[name] = Examples(true, false or [], false is None, place)

    def _declare(self, name: str, types: tuple[str, ...], keys: list[str]) -> None:
        if name in self.relations:
            raise self.lines.error(f"the relation {name!r} is defined twice. Join the two, or rename one")
        if unknown := [type_name for type_name in types if type_name not in self.types]:
            hint = suggestion(unknown[0], self.types)
            raise self.lines.error(f"the type {unknown[0]!r} is not declared at the top of the file", hint)
        if any(len(key) != len(types) for key in keys):
            raise self.lines.error(f"each key needs a '#' or a '-' for each of {len(types)} arguments")
        self.relations[name] = self.contents.types[name, len(types)] = types
        self.contents.modes += [Mode(name, key.replace("#", INPUT), types, self.lines.place) for key in keys]

    def _tuples(self, types: tuple[str, ...]) -> tuple[list[Row], list[Row] | None]:
        """The true tuples, and the false ones if a ';' brings any in."""
        true: list[Row] = []
        false: list[Row] | None = None
        for line in iter(self.lines.take, "."):
            if line == ";":
                false = false or []
            else:
                (true if false is None else false).append(self._tuple(line, types))
        return true, false

    def _test_cases(self, name: str) -> None:
        cases = self.contents.test_cases.setdefault(name, Examples())
        while self.lines.peek() and (line := self.lines.take()) != ".":  # the last stop may be left out
            if not (case := _TEST_CASE.fullmatch(line)):
                raise self.lines.error("a test case ends with ': +' or ': -'")
            (cases.positives if case[2] == "+" else cases.negatives).append(
                self._tuple(case[1], self.relations[name])
            )

    def _tuple(self, line: str, types: tuple[str, ...]) -> Row:
        cells = _cells(line)
        if len(cells) != len(types):
            hint = " End the relation above with a full stop." if _RELATION.fullmatch(line) else ""
            raise self.lines.error(f"expected {len(types)} values but found {len(cells)}", hint)
        return tuple(map(self._value, cells, types))

    def _value(self, text: str, type_name: str) -> Term | None:
        members = self.types[type_name]
        if text == _MISSING:
            return None
        try:
            return float(text) if members is None else members[text]
        except (KeyError, ValueError):
            what = "a number" if members is None else f"a constant of the type {type_name!r}"
            raise self.lines.error(f"{text!r} is not {what}", suggestion(text, members or ())) from None


def _cells(text: str) -> list[str]:
    if "\\" not in text:
        return [cell.strip() for cell in text.split(",")]
    return [re.sub(r"\\(.)", r"\1", cell.strip()) for cell in _CELL.findall(text)]
