"""Reading and writing whole files."""

import gzip
import io
import os
import re
import sys
import zlib
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bs4 import UnicodeDammit

from rulelearn.errors import InputError, LimitError, suggestion

FilePath = str | os.PathLike[str]

STANDARD_INPUT = "-"
MAX_BYTES = 2_000_000_000
_GZIP_MARK = b"\x1f\x8b"
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19]")


def source_name(path: FilePath) -> str:
    """What to call the file in a message."""
    return "standard input" if path == STANDARD_INPUT else str(path)


def read_bytes(path: FilePath) -> bytes:
    """The content of the file, or of standard input for "-", unpacked if it is gzipped."""
    try:
        with _opened(path) as file:
            content = _within_limit(file, path)
        if content.startswith(_GZIP_MARK):
            return _within_limit(gzip.GzipFile(fileobj=io.BytesIO(content)), path)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"Cannot unpack {source_name(path)}: {error}. Copy or pack it again.") from error
    except OSError as error:
        nearest = suggestion(Path(path).name, (other.name for other in Path(path).parent.glob("*")))
        hint = nearest if isinstance(error, FileNotFoundError) else ""
        raise InputError(f"Cannot read {path}: {error.strerror}.{hint}") from error
    return content


def decoded(content: bytes, source: str) -> str:
    """The text, by its byte-order mark or else as UTF-8, or as Windows-1252 if it is not valid UTF-8."""
    text = (
        UnicodeDammit(content, user_encodings=["utf-8", "cp1252", "latin-1"]).unicode_markup
        if content
        else ""
    )
    if text is None or len(_CONTROL_CHARACTER.findall(text[:200])) > 2:
        raise InputError(
            f"{source} is not a text file. If it is packed other than by gzip, as .bz2 and .xz are, unpack "
            "it. If it is in another encoding, such as UTF-16 with no byte-order mark, save it as UTF-8."
        )
    return text


def read_text(path: FilePath) -> str:
    return decoded(read_bytes(path), source_name(path))


def write_atomically(path: FilePath, content: str | bytes) -> None:
    """Replace the file whole, or leave it as it was."""
    data = content.encode() if isinstance(content, str) else content
    try:
        if Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(data)  # a device or a pipe is written to, never replaced
        else:
            _replace(Path(path).resolve(), data)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error


def make_folder(folder: FilePath) -> None:
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make the folder {folder}: {error.strerror}.") from error


def _replace(path: Path, data: bytes) -> None:
    with TemporaryDirectory(dir=path.parent, prefix=".rulelearn-") as folder:
        draft = Path(folder, path.name)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)


def _opened(path: FilePath) -> AbstractContextManager[Any]:
    if path != STANDARD_INPUT:
        return Path(path).open("rb")
    return nullcontext(sys.stdin.buffer if sys.stdin else io.BytesIO())


def _within_limit(file: io.BufferedIOBase, path: FilePath) -> bytes:
    content = io.BytesIO()
    while piece := file.read(1 << 22):
        if content.write(piece) and content.tell() > MAX_BYTES:
            raise LimitError(f"{source_name(path)} holds over {MAX_BYTES / 1e9:g} GB. Use a sample of it.")
    return content.getvalue()
