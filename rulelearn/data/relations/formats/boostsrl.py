"""BoostSRL folders: x_facts.txt, x_pos.txt and x_neg.txt, with modes in x_bk.txt or a background.txt."""

import re
from pathlib import Path

from rulelearn.data.relations.bias import Mode
from rulelearn.data.relations.formats.contents import Contents, say_ignored
from rulelearn.data.relations.formats.prolog import read_prolog
from rulelearn.errors import InputError
from rulelearn.files import read_text

_IMPORT = re.compile(r'import:"([^"\0]{1,200}\.txt)"\.?')
_MODE = re.compile(r"(?:mode:)?(\w+)\(([^()]*)\)\.?")
_ARGUMENT = re.compile(r"([-+#])(\w+)")


def is_boostsrl(folder: Path) -> bool:
    return any(folder.glob("*_facts.txt")) or any(folder.glob("train/*_facts.txt"))


def read_boostsrl(folder: Path, contents: Contents) -> None:
    """Read one set of examples or, from a fold with train/ and test/, the first and the other's place."""
    if not any(folder.glob("*_facts.txt")):
        contents.test_folder = folder / "test" if is_boostsrl(folder / "test") else None
        folder /= "train"
    for path in sorted(folder.glob("*_facts.txt")):
        read_prolog(path, contents)
    for files, pattern in zip(contents.example_files, ("*_pos.txt", "*_neg.txt"), strict=True):
        files += sorted(folder.glob(pattern))
    above = (parent / "background.txt" for parent in [folder, *folder.resolve().parents[:2]])
    for path in [*sorted(folder.glob("*_bk.txt")), *filter(Path.is_file, above)][:1]:
        _read_modes(path, contents)


def _read_modes(path: Path, contents: Contents) -> None:
    if not contents.is_first_visit(path):
        return
    ignored = []
    for number, line in enumerate(read_text(path).splitlines(), start=1):
        statement = "".join(line.split())
        if _IMPORT.fullmatch(statement):
            _read_modes(path.parent / line.split('"')[1], contents)
        elif declared := _MODE.fullmatch(re.split("//|%", statement)[0]):
            _declare(declared[1], declared[2].split(","), f"{path}:{number}", contents)
        elif statement and not statement.startswith(("//", "%")):
            ignored.append((f"{path}:{number}", line.strip()))
    say_ignored("settings", ignored)


def _declare(name: str, arguments: list[str], place: str, contents: Contents) -> None:
    found = [match for argument in arguments if (match := _ARGUMENT.fullmatch(argument))]
    if len(found) < len(arguments):
        raise InputError(f"{place}: each argument of a mode is +, - or # and a type, as in +person.")
    mode = Mode(name, "".join(match[1] for match in found), tuple(match[2] for match in found), place)
    contents.modes.append(mode)
    contents.types.setdefault(mode.signature, mode.types)
    contents.usable.setdefault(mode.signature, place)
