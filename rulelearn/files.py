"""Reading and writing whole text files."""

from os import PathLike
from pathlib import Path

from boltons.fileutils import atomic_save
from charset_normalizer import from_bytes

from rulelearn.errors import InputError

FilePath = str | PathLike[str]


def read_text(path: FilePath) -> str:
    """The file's text, whichever common encoding it was saved in."""
    try:
        match = from_bytes(Path(path).read_bytes(), cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    if match is None:
        raise InputError(f"{path} is not a text file. Save it as UTF-8.")
    return str(match)


def write_atomically(path: FilePath, content: str | bytes) -> None:
    """Replace the file whole, or leave it as it was."""
    try:
        with atomic_save(str(path)) as file:
            file.write(content.encode() if isinstance(content, str) else content)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
