"""Aleph's declarations, and the example files that go with a .b file."""

import re
from pathlib import Path

from rulelearn.data.relations.bias import CONSTANT, INPUT, OUTPUT, Mode
from rulelearn.data.relations.formats.contents import Contents
from rulelearn.errors import InputError
from rulelearn.logic.printing import term_text
from rulelearn.logic.terms import Compound, Term


def example_files(background_file: Path, suffix: str) -> list[Path]:
    """For x.b and ".f": x.f or, failing that, all of folds/x1.f, folds/x2.f and so on."""
    if (whole := background_file.with_suffix(suffix)).is_file():
        return [whole]
    fold = re.compile(rf"{re.escape(background_file.stem)}\d+")
    found = (path for path in background_file.parent.glob(f"folds/*{suffix}") if fold.fullmatch(path.stem))
    return sorted(found, key=lambda path: (len(path.name), path.name))


def declare(directive: Compound, place: str, contents: Contents) -> bool:
    """Take in the directive, if it is a mode or a determination. A mode's recall plays no part."""
    match directive:
        case Compound("modeh" | "modeb" | "mode" as kind, (_, template)):
            _declare_mode(kind, _mode(template, place), contents)
        case Compound(
            "determination", (Compound("/", (str(head), _)), Compound("/", (str(name), int(arity))))
        ):
            contents.determinations.setdefault(head, {})[name, arity] = place
        case Compound("modeh" | "modeb" | "mode"):
            raise InputError(f"{place}: a mode is written like {directive.name}(1, owns(+person, -car)).")
        case Compound("determination"):
            raise InputError(f"{place}: a determination is written like determination(happy/1, owns/2).")
        case _:
            return False
    return True


def _declare_mode(kind: str, mode: Mode, contents: Contents) -> None:
    if kind == "modeh":
        contents.targets[mode.name] = len(mode.marks)
        contents.types[mode.signature] = mode.types
    else:
        contents.modes.append(mode)
        contents.usable.setdefault(mode.signature, mode.place)


def _mode(template: Term, place: str) -> Mode:
    match template:
        case Compound("not" | "\\+", (Compound() as negated,)):
            return _mode(negated, place)
        case Compound(name, arguments):
            marked = [_marked(argument, place) for argument in arguments]
            return Mode(name, "".join(mark for mark, _ in marked), tuple(kind for _, kind in marked), place)
    return Mode(str(template), "", (), place)


def _marked(argument: Term, place: str) -> tuple[str, str]:
    match argument:
        case Compound(mark, (str(type_name),)) if mark in (INPUT, OUTPUT, CONSTANT):
            return mark, type_name
    raise InputError(
        f"{place}: each argument of a mode is +, - or # and a type, not {term_text(argument)}. "
        "For a fixed value or a pattern, define a predicate that has it built in."
    )
