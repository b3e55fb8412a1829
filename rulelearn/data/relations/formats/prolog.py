"""Prolog files. They are data: a directive can declare something or name another file, and runs nothing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from rulelearn.data.relations.bias import indicator
from rulelearn.data.relations.formats.aleph import declare
from rulelearn.data.relations.formats.contents import Contents, Row, say_ignored
from rulelearn.data.relations.formats.detection import PROLOG_SUFFIXES, is_file
from rulelearn.errors import InputError, warn
from rulelearn.files import read_text
from rulelearn.logic.literals import Clause
from rulelearn.logic.parsing import Program, parse_program
from rulelearn.logic.printing import term_text
from rulelearn.logic.terms import EMPTY_LIST, LIST_CELL, Compound, Term, Variable

_WRAPPERS = {("pos", 1): True, ("neg", 1): False}
_LOADING = {("consult", 1), ("ensure_loaded", 1), ("include", 1)}
_HOUSEKEEPING = {"discontiguous", "multifile", "style_check", "use_module", "module", "table"}
_USUAL_FACTS = 10


def read_prolog(path: Path, contents: Contents) -> None:
    """Read the file and those that it consults, each only once."""
    pending, ignored = [path], []
    while pending:
        if contents.is_first_visit(path := pending.pop(0)):
            for directive, place in _read_clauses(path, contents):
                if directive.name == LIST_CELL or directive.signature in _LOADING:
                    pending += _consulted(directive, path.parent, place)
                elif not _declare(directive, place, contents):
                    ignored.append((place, term_text(directive)))
    say_ignored("directives", ignored)


def read_prolog_examples(path: Path, are_true: bool, contents: Contents) -> None:
    """Read ground facts as examples. One inside pos() or neg() goes by that, and not by `are_true`."""
    program = parse_program(read_text(path), str(path))
    for clause in program.clauses:
        raise InputError(
            f"{clause.place}: an example must be a fact with no variables. {_capital_hint(clause)}".strip()
        )
    for signature, rows in program.facts.items():
        if not _add_wrapped(signature, rows, program.places[signature], contents):
            contents.add_examples(signature[0], rows, are_true, program.places[signature])


def _read_clauses(path: Path, contents: Contents) -> list[tuple[Compound, str]]:
    """Take in the facts and rules, and return the directives."""
    program = parse_program(read_text(path), str(path))
    _warn_of_capitals(program.clauses)
    _warn_of_lone_arities(program)
    contents.rules += program.clauses
    for signature, rows in program.facts.items():
        if not _add_wrapped(signature, rows, program.places[signature], contents):
            contents.add_facts(signature, rows)
    return [
        (goal if isinstance(goal, Compound) else Compound(str(goal)), place)
        for directive, place in program.directives
        for goal in _items(directive, ",")
    ]


def _capital_hint(clause: Clause) -> str:
    """For a fact in which a name was likely meant. A lone letter, or a variable beside a list, is no slip."""
    head = clause.head
    if head.signature in _WRAPPERS and isinstance(head.args[0], Compound):
        head = head.args[0]
    if clause.body or any(isinstance(term, Compound) or term == EMPTY_LIST for term in head.args):
        return ""
    for term in head.args:
        name = term.name if isinstance(term, Variable) and head.args.count(term) == 1 else ""
        if len(name) > 1 and not name.startswith("_"):
            return f"{name} is a variable, which stands for anything. Write {name.lower()} or '{name}'."
    return ""


def _warn_of_capitals(clauses: Sequence[Clause]) -> None:
    if slips := [f"{clause.place}: {hint}" for clause in clauses if (hint := _capital_hint(clause))]:
        warn(
            slips[0] + f" The same goes for {len(slips) - 1:,} more of this file's facts." * (len(slips) > 1)
        )


def _warn_of_lone_arities(program: Program) -> None:
    usual = {
        signature[0]: signature for signature, rows in program.facts.items() if len(rows) >= _USUAL_FACTS
    }
    for signature, rows in program.facts.items():
        if len(rows) == 1 and signature[0] in usual:
            warn(
                f"{program.places[signature]}: this is the only fact of {indicator(signature)}. "
                f"Did you mean {indicator(usual[signature[0]])}?"
            )


def _add_wrapped(signature: tuple[str, int], rows: Sequence[Row], place: str, contents: Contents) -> bool:
    """Take in facts such as pos(parent(ann, bob)) as examples, if that is what they are."""
    atoms = [row[0] for row in rows if isinstance(row[0], Compound)] if signature in _WRAPPERS else []
    if not atoms or len(atoms) < len(rows):
        return False
    by_signature: dict[tuple[str, int], list[Row]] = defaultdict(list)
    for atom in atoms:
        by_signature[atom.signature].append(atom.args)
    for (name, _), arguments in by_signature.items():
        contents.add_examples(name, arguments, _WRAPPERS[signature], place)
    return True


def _declare(directive: Compound, place: str, contents: Contents) -> bool:
    if directive.signature != ("dynamic", 1):
        return directive.name in _HOUSEKEEPING or declare(directive, place, contents)
    for declared in _items(directive.args[0], ",", LIST_CELL):
        match declared:
            case Compound("/", (str(name), int(arity))):
                contents.facts.setdefault((name, arity), [])
    return True


def _consulted(directive: Compound, folder: Path, place: str) -> Iterator[Path]:
    for name in _items(directive if directive.name == LIST_CELL else directive.args[0], LIST_CELL):
        if not (isinstance(name, Compound) and name.name == "library"):
            yield _prolog_file(folder, "/".join(map(str, _items(name, "/"))), place)


def _prolog_file(folder: Path, name: str, place: str) -> Path:
    """The consulted file. Its suffix must be Prolog's, so that a task cannot have just any file read."""
    path = folder / (name if name.lower().endswith(PROLOG_SUFFIXES) else f"{name}.pl")
    if not is_file(path):
        raise InputError(f"{place}: there is no file {path} to consult. Add it, or correct the name.")
    return path


def _items(term: Term, *joiners: str) -> Iterator[Term]:
    """The items of a list or a conjunction, in order."""
    pending = [term]
    while pending:
        item = pending.pop()
        if isinstance(item, Compound) and item.name in joiners:
            pending += item.args[::-1]
        elif item != EMPTY_LIST:
            yield item
