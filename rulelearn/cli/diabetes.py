"""`rulelearn diabetes`: when glucose runs high or low, for one person or a folder of people."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from rulelearn.cli.console import check_output_folder, deliver, note
from rulelearn.cli.options import COUNT, Given, SectionedCommand, bundle, flag_of, option, section
from rulelearn.errors import InputError
from rulelearn.progress import tracked

if TYPE_CHECKING:
    from rulelearn.diabetes.findings import Analysis

_PROBLEMS_SHOWN = 5

_analysis_options = bundle(
    "asked",
    *section(
        "Learning",
        option(
            "--predict",
            type=click.Choice(["both", "high", "low", "mean"], case_sensitive=False),
            help="Highs, lows, both, or above and below the person's mean.  [default: both]",
        ),
        option(
            "--horizon",
            type=COUNT,
            metavar="MINUTES",
            help="How far ahead to predict a sensor.  [default: 60]",
        ),
        option(
            "--unit", metavar="mg/dL|mmol/L", help="The unit to learn and print in.  [default: the log's own]"
        ),
        option(
            "--max-rules", type=COUNT, metavar="N", help="The most rules for each question.  [default: 8]"
        ),
        option("--ensemble/--single", help="Learn many rule sets that decide together.  [default: single]"),
        option(
            "--extended/--slide-attributes",
            help="All attributes, or the AIM-94 slides' eleven.  [default: all]",
        ),
    ),
)
_reading_options = bundle(
    "reading",
    *section(
        "Reading the log",
        option(
            "--day-first/--month-first", help="How to read 05-12-2019, where the file does not settle it."
        ),
        option("--timezone", metavar="ZONE", help="Where a log in UTC was kept, such as Europe/Berlin."),
    ),
)


@click.command("diabetes", cls=SectionedCommand)
@click.argument("logs", metavar="LOG...", nargs=-1, required=True)
@click.option("-o", "--output", metavar="FOLDER", help="Where to write report.html, the rules and the table.")
@click.option(
    "--rules", metavar="FILE", multiple=True, help="Check these rules instead of learning. Repeatable."
)
@_analysis_options
@_reading_options
@click.option("--all-problems", is_flag=True, help="List every line that was left out.")
def command(
    logs: tuple[str, ...],
    output: str | None,
    rules: tuple[str, ...],
    asked: Given,
    reading: Given,
    all_problems: bool,
) -> None:
    """Find when glucose runs high or low, and how far that can be trusted.

    LOG is an export from Dexcom Clarity, LibreView, CareLink, Nightscout, Tidepool or mySugr, an AIM-94
    file, or a diary with a header such as "time,glucose (mg/dL),meal,bolus,basal,carbs,exercise".
    Files listed together are one person's. In a folder, each file or subfolder is another person.
    """
    from rulelearn.diabetes import analyse, check_rules, read_log
    from rulelearn.diabetes.reporting.saving import REPORT_FILES, RULE_FILES
    from rulelearn.rules.reading import load_rules

    if rules and asked:
        raise InputError(
            f"{flag_of(next(iter(asked)))} does not go with --rules: the rule file settles that."
        )
    rule_sets = [load_rules(path) for path in rules]

    def examine(paths: Sequence[str | Path], say: Callable[[str], None]) -> Analysis:
        log = read_log(paths, **reading)
        _report_problems(log.problems, all_problems, say)
        return check_rules(log, rule_sets) if rules else analyse(log, **asked)

    if not any(Path(path).is_dir() for path in logs):
        if output is not None:
            check_output_folder(output, REPORT_FILES if rules else REPORT_FILES + RULE_FILES, [*logs, *rules])
        present(examine(logs, note), output)
    elif len(logs) == 1:
        _people(examine, logs[0], output)
    else:
        raise InputError("Give either one person's files, or one folder with an entry for each person.")


def present(analysis: Analysis, output: str | None, title: str | None = None) -> None:
    """Save the files first, so that a closed pipe cannot lose them."""
    from rulelearn.diabetes import save_analysis

    written = [] if output is None else save_analysis(analysis, output, title)
    deliver(f"{analysis}\n")
    if written:
        note(f"\nWrote {', '.join(path.name for path in written)} in {output}.")


def _people(examine: Callable[..., Analysis], folder: str, output: str | None) -> None:
    from rulelearn.diabetes import save_analysis
    from rulelearn.diabetes.people import people_in
    from rulelearn.diabetes.reporting.summary import SUMMARY, save_summary, summary_rows, summary_text

    if output is not None:
        _check_apart(output, folder)
        check_output_folder(output, [SUMMARY], [])
    rows: list[Given] = []
    reports: list[str] = []
    notes: list[str] = []  # said after the progress bar, which they would break up
    for person, entry in tracked(people_in(folder, ignore=output).items(), "People"):
        try:
            analysis = examine([entry], notes.append)
        except InputError as error:
            notes.append(f"Skipped {entry.name}: {error}")
            continue
        if person != entry.stem:
            notes.append(f"{person} is {entry}")
        if output is not None:
            save_analysis(analysis, Path(output, person))
        rows += summary_rows(person, analysis)
        reports.append(f"{person}\n{'=' * len(person)}\n{analysis}\n\n")
    for each in notes:
        note(each)
    if not rows:
        raise InputError(f"No log in {folder} could be analysed.")
    if output is not None:
        save_summary(rows, output)
        note(f"Wrote {SUMMARY} and a folder for each person in {output}.")
    deliver("".join(reports) + summary_text(rows))


def _check_apart(output: str, folder: str) -> None:
    if Path(output).resolve() == Path(folder).resolve():
        raise InputError(f"The output {output} is the folder of logs. Try {Path(output, 'results')}.")


def _report_problems(problems: Sequence[object], in_full: bool, say: Callable[[str], None]) -> None:
    shown = problems if in_full else problems[:_PROBLEMS_SHOWN]
    for problem in shown:
        say(f"Left out: {problem}")
    if len(shown) < len(problems):
        say(f"Left out: {len(problems) - len(shown):,} more. --all-problems lists them.")
