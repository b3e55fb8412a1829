"""`rulelearn study`: learners compared by accuracy against coverage."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from rulelearn.cli.console import check_output_folder, deliver, note
from rulelearn.cli.options import (
    COUNT,
    LEARNERS,
    PART,
    Given,
    bundle,
    data_options,
    files_in,
    flag_of,
    learner_options,
    list_option,
    option,
)
from rulelearn.errors import InputError, suggestion

if TYPE_CHECKING:
    from rulelearn.cli.inputs import Examples

# "vote" is FOCL voting, as in the slides: an ensemble under a name of its own, to stand beside the usual one.
_NAMES = (*LEARNERS, "vote")
_FOR_RELATIONS = ("hydra", "foil", "scorecard", "ensemble", "vote")
_FOR_TABLES = (*_FOR_RELATIONS, "id3", "bayes", "backprop")
_CLASHES = {
    "leave_one_out": ("trials", "test_size", "cv", "times"),
    "cv": ("trials", "test_size"),
    "times": ("trials", "test_size", "groups"),
}

_split_options = bundle(
    "splits",
    option("--trials", type=COUNT, metavar="N", help="How many random splits.  [default: 20]"),
    option(
        "--test-size", type=PART, metavar="SHARE", help="The share of rows to test on.  [default: a third]"
    ),
    option("--folds", "cv", type=click.IntRange(min=2), metavar="K", help="Cross-validate instead."),
    option("--leave-one-out", is_flag=True, help="Test on each row, or each group, in turn."),
    option(
        "--group", "groups", metavar="COLUMN", help="Keep rows that share this value on one side of a split."
    ),
    option("--time", "times", metavar="COLUMN", help="Test only on rows later than those learned from."),
)
_study_options = bundle(
    "run",
    list_option("--learners", "NAMES", f"Any of {', '.join(_NAMES)}.  [default: all that suit the data]"),
    option(
        "--jobs", "n_jobs", type=COUNT, metavar="N", help="Processes to run trials in.  [default: one a core]"
    ),
    option("--scheduler", metavar="ADDRESS", help="Run the trials on this Dask cluster."),
)


@click.command("study")
@click.argument("data")
@click.option("-o", "--output", metavar="FOLDER", help="Where to write the CSV files, plots and report.html.")
@_study_options
@_split_options
@data_options
@learner_options
def command(data: str, output: str | None, run: Given, splits: Given, source: Given, settings: Given) -> None:
    """Compare learners by accuracy against coverage, all on the same splits of DATA.

    A learner's setting, such as --max-rules, goes to every learner that has it.
    """
    from rulelearn.cli.inputs import training_examples
    from rulelearn.files import source_name

    _check_splits(splits)
    chosen = _known(run.pop("learners", []))
    columns = {key: splits.pop(key) for key in ("groups", "times") if key in splits}
    examples = training_examples(data, source, aside=list(columns.values()))
    learners = _learners(chosen, settings, examples)
    splits |= {key: examples.grouping(name) for key, name in columns.items()}
    if splits.pop("leave_one_out", False):
        splits["cv"] = "loo"

    from rulelearn.abstention.studies import study

    if output is not None:
        from rulelearn.reports.study_report import save_study, study_files

        check_output_folder(output, study_files(learners), [data, *files_in(source)])
    result = study(
        learners,
        examples.X,
        examples.y,
        random_state=settings["random_state"],
        **{"n_jobs": -1, **run},
        **splits,
    )
    if output is not None:
        page = save_study(result, output, f"Coverage and accuracy: {Path(source_name(data)).name}")
        note(f"Wrote {page}, with the plots and CSV files beside it.")
    deliver(f"{result}\n")


def _check_splits(splits: Given) -> None:
    for key in filter(splits.get, _CLASHES):
        for other in filter(splits.get, _CLASHES[key]):
            raise InputError(f"{flag_of(key)} does not go with {flag_of(other)}. Leave one of them out.")


def _known(names: list[str]) -> list[str]:
    for name in names:
        if name.casefold() not in _NAMES:
            raise InputError(
                f"There is no learner {name!r}.{suggestion(name, _NAMES)} There are: {', '.join(_NAMES)}."
            )
    return [name.casefold() for name in names]


def _learners(chosen: list[str], settings: Given, examples: Examples) -> dict[str, Any]:
    from rulelearn.cli.learners import make_learner

    has_directions = "increasing" in settings or "decreasing" in settings
    usual = (
        _FOR_RELATIONS if examples.background is not None else _FOR_TABLES + ("monotonic",) * has_directions
    )
    strict = len(chosen) == 1
    return {
        name: make_learner("ensemble", {"member": "foil", **settings, "combine": "vote"}, examples, strict)
        if name == "vote"
        else make_learner(name, settings, examples, strict)
        for name in chosen or usual
    }
