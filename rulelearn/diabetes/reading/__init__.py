"""Reading one person's files into a Log."""

from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path

from rulelearn.diabetes.log import Event, Insulin, Log
from rulelearn.diabetes.reading.checking import Checked, checked
from rulelearn.diabetes.reading.formats import read_export
from rulelearn.diabetes.reading.merging import merged
from rulelearn.diabetes.reading.zones import zone_named
from rulelearn.errors import InputError, warn
from rulelearn.files import FilePath, read_bytes, source_name


def read_log(
    path: FilePath | Iterable[FilePath],
    *more: FilePath,
    day_first: bool | None = None,
    timezone: str | None = None,
) -> Log:
    """Read one person's file, files or folder of files, in any of the known formats.

    `day_first` settles dates such as 05-12-2019 where the file does not. `timezone`, such as
    "Europe/Berlin", gives the local time of events that were exported in UTC.
    """
    paths = [path, *more] if isinstance(path, str | PathLike) else [*path, *more]
    zone = None if timezone is None else zone_named(timezone)
    files = [_read_file(file, day_first) for given in paths for file in files_in(given)]
    if not files:
        raise InputError(f"There is no log to read in {', '.join(map(str, paths)) or 'an empty list'}.")
    main = max(files, key=lambda file: (file.events["kind"] == Event.GLUCOSE).sum())
    return Log(
        events=merged([file.events for file in files], zone),
        unit=main.unit,
        problems=tuple(problem for file in files for problem in file.problems),
        formats=tuple(dict.fromkeys(file.export.format for file in files)),
        notes=tuple(dict.fromkeys(_notes(files, knows_zone=zone is not None))),
    )


def files_in(path: FilePath) -> Sequence[FilePath]:
    """A folder's entries by name, without hidden ones; or just the file."""
    if not Path(path).is_dir():
        return [path]
    return sorted(entry for entry in Path(path).iterdir() if not entry.name.startswith((".", "~$")))


def _read_file(path: FilePath, day_first: bool | None) -> Checked:
    source = source_name(path)
    file = checked(read_export(read_bytes(path), source), source, day_first)
    if file.export.warning:
        warn(f"In {source}, {file.export.warning}")
    if not file.events.empty:
        return file
    if file.problems:
        raise InputError(f"No line of {source} could be used. The first problem: {file.problems[0]}.")
    raise InputError(f"{source} holds no readings, doses or meals.")


def _notes(files: Sequence[Checked], knows_zone: bool) -> Iterator[str]:
    for file in files:
        yield from file.export.notes
    if any((file.events["insulin"] == Insulin.UNKNOWN).any() for file in files):
        yield "Some doses name no kind of insulin. They count only towards the insulin of the last 4 hours."
    has_offsets = any(file.events["utc_offset"].notna().any() for file in files)
    if any(file.events["in_utc"].any() for file in files) and not (knows_zone or has_offsets):
        yield "The log gives no time zone, so times of day are in UTC. For local times, pass --timezone."
