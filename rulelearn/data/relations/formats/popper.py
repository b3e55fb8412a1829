"""Popper's bias.pl. It is an answer set program, of which only the plain declarations are read."""

import re
from collections.abc import Iterator
from pathlib import Path

from rulelearn.data.relations.bias import INPUT, OUTPUT, Mode
from rulelearn.data.relations.formats.contents import Contents, say_ignored
from rulelearn.errors import InputError
from rulelearn.files import read_text

_COMMENT = re.compile(r"%\*(?:.*?\*%|.*)|%[^\n]*", re.DOTALL)
_STATEMENT = re.compile(r"[^.\s](?:[^.]+|\.\.)*+")
_PREDICATE = re.compile(r"(head|body)_pred\(([a-z]\w*),(\d{1,3})\)")
_ARGUMENTS = re.compile(r"(type|direction)\(([a-z]\w*),\(?((?:[a-z]\w*,?)++)\)?\)")
_MARKS = {"in": INPUT, "out": OUTPUT}


def read_popper_bias(path: Path, contents: Contents) -> None:
    contents.recursion = False
    ignored = [
        (place, statement)
        for place, statement in _statements(path)
        if not _declare("".join(statement.split()), place, contents)
    ]
    # Where a rule names the body predicates, the plain declarations are not the whole list.
    if any(statement.startswith("body_pred") for _, statement in ignored):
        contents.usable.clear()
    say_ignored("constraints and settings", ignored)


def _statements(path: Path) -> Iterator[tuple[str, str]]:
    text = _COMMENT.sub(
        lambda comment: "\n" * comment[0].count("\n"), "\n".join(read_text(path).splitlines())
    )
    line, counted = 1, 0
    for statement in _STATEMENT.finditer(text):
        line, counted = line + text.count("\n", counted, statement.start()), statement.start()
        yield f"{path}:{line}", " ".join(statement[0].split())


def _declare(statement: str, place: str, contents: Contents) -> bool:
    """Take in the statement, if it is a declaration."""
    if statement == "enable_recursion":
        contents.recursion = True
    elif predicate := _PREDICATE.fullmatch(statement):
        role, name, arity = predicate[1], predicate[2], int(predicate[3])
        if role == "head":
            contents.targets[name] = arity
        else:
            contents.usable[name, arity] = place
    elif arguments := _ARGUMENTS.fullmatch(statement):
        name, words = arguments[2], tuple(arguments[3].rstrip(",").split(","))
        if arguments[1] == "type":
            contents.types[name, len(words)] = words
        else:
            contents.modes.append(Mode(name, _marks(words, place), place=place))
    else:
        return False
    return True


def _marks(directions: tuple[str, ...], place: str) -> str:
    if strays := [word for word in directions if word not in _MARKS]:
        raise InputError(f"{place}: a direction is 'in' or 'out', not {strays[0]!r}.")
    return "".join(_MARKS[word] for word in directions)
