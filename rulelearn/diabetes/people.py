"""A folder of logs: one person an entry."""

import re
from collections import Counter
from itertools import count
from pathlib import Path

from rulelearn.diabetes.reading import files_in
from rulelearn.files import FilePath

_CODE = re.compile(r"((data|patient|participant|person|subject|log|id|[ps])[-_ ]?)?\d{1,4}", re.IGNORECASE)


def people_in(folder: FilePath, ignore: FilePath | None = None) -> dict[str, Path]:
    """Each entry, but the one that holds `ignore`, under a label that is safe to print.

    Exports are often named after their owner, so only codes such as data-01 are kept as labels.
    """
    entries = [Path(entry) for entry in files_in(folder) if not _holds(entry, ignore)]
    stems = Counter(entry.stem.casefold() for entry in entries)
    spare = (label for number in count(1) if (label := f"person-{number}") not in stems)
    return {
        entry.stem
        if _CODE.fullmatch(entry.stem) and stems[entry.stem.casefold()] == 1
        else next(spare): entry
        for entry in entries
    }


def _holds(entry: FilePath, path: FilePath | None) -> bool:
    return path is not None and Path(path).resolve().is_relative_to(Path(entry).resolve())
