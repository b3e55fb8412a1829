"""`rulelearn evaluate`: saved or edited rules on labelled rows."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import click

from rulelearn.cli.abstaining import renewal_options, under_threshold
from rulelearn.cli.console import check_output, deliver
from rulelearn.cli.options import Given, SectionedCommand, files_in, new_data_options
from rulelearn.errors import InputError

if TYPE_CHECKING:
    from rulelearn.cli.inputs import Examples
    from rulelearn.rules.evaluating import Evaluation
    from rulelearn.rules.rule_set import RuleSet


@click.command("evaluate", cls=SectionedCommand)
@click.argument("model")
@click.argument("data")
@click.option(
    "--update", is_flag=True, help="Recompute the counts and weights from DATA, and save the rules."
)
@click.option("-o", "--output", metavar="FILE", help="Where --update saves them.  [default: MODEL itself]")
@renewal_options
@new_data_options
def command(model: str, data: str, update: bool, output: str | None, policy: Given, source: Given) -> None:
    """Measure the rules in MODEL on DATA, a labelled table or relational task.

    Prints accuracy, a confusion matrix, each rule's counts, and the rules that never fire or are
    overridden. With --update, these figures are for the rules as they were before it.
    """
    from rulelearn.cli.inputs import new_examples, saved_rules
    from rulelearn.files import source_name
    from rulelearn.rules.evaluating import evaluate

    if not update and (output or "min_accuracy" in policy):
        raise InputError(
            f"{'--output' if output else '--min-accuracy'} needs --update, which saves the rules."
        )
    output = output or model
    check_output(output if update else None, [data, *files_in(source)])
    rules = under_threshold(saved_rules(model, data), policy)
    if {"question", "horizon_minutes"} <= rules.notes.keys() and "target" not in source:
        raise InputError(f"These are glucose rules. Check them with: rulelearn diabetes LOG --rules {model}")
    examples = new_examples(data, source, rules, labelled=True)
    rules = rules if rules.relational else replace(rules, target=examples.y.name)
    result = evaluate(rules, examples.X, examples.y, examples.background)
    closing = ""
    if update:
        rules, done = _renewed(rules, examples, result, policy)
        deliver(str(rules), output)
        closing = f"{done}. Saved to {output}."
    if not (update and output == "-"):
        deliver(_report(rules, result, source_name(data), closing))


def _renewed(rules: RuleSet, examples: Examples, result: Evaluation, policy: Given) -> tuple[RuleSet, str]:
    """The rules with fresh weights or a fresh certificate, and a word on what was done."""
    from rulelearn.rules.updating import updated

    if "min_accuracy" not in policy:
        return updated(
            rules, examples.X, examples.y, examples.background
        ), "The counts and weights are now from these rows"

    from rulelearn.abstention.calibrating import certify, fresh_rows
    from rulelearn.abstention.holdout import random_parts

    done = "The threshold is now from these rows"
    if result.unweighted or any(rule.stale for rule in rules.rules):
        fresh_rows(rules, examples.X, examples.y)
        # Rows that set the weights cannot also test them.
        weighing, examples = map(examples.take, random_parts(examples.X, share=1 / 2))
        rules = updated(rules.abstaining(None), weighing.X, weighing.y, weighing.background)
        done = "The counts and weights are now from half of these rows, and the threshold from the rest"
    return certify(rules, examples.X, examples.y, background=examples.background, **policy), done


def _report(rules: RuleSet, result: Evaluation, name: str, closing: str) -> str:
    from rulelearn.cli import reporting
    from rulelearn.pages.wording import counted

    return reporting.paragraphs(
        reporting.scores(f"On {counted(result.n_rows, 'row')} of {name}", result),
        reporting.confusion(result),
        reporting.rule_counts(result),
        reporting.idle_rules(result),
        reporting.promise(rules),
        closing,
    )
