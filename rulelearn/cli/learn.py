"""`rulelearn learn`: rules from examples, and how they do on rows they did not learn from."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import click

from rulelearn.cli.abstaining import abstention_options, check_policy
from rulelearn.cli.console import check_output, deliver
from rulelearn.cli.options import (
    RULE_LEARNERS,
    Given,
    SectionedCommand,
    data_options,
    files_in,
    learner_options,
)
from rulelearn.errors import InputError

if TYPE_CHECKING:
    from rulelearn.cli.training import Trial
    from rulelearn.rules.rule_set import RuleSet


@click.command("learn", cls=SectionedCommand)
@click.argument("data")
@click.option("-o", "--output", metavar="FILE", help="Where to save the model.")
@click.option(
    "-l",
    "--learner",
    type=click.Choice(RULE_LEARNERS, case_sensitive=False),
    default="hydra",
    metavar="NAME",
    help=f"One of {', '.join(RULE_LEARNERS)}.  [default: hydra]",
)
@click.option("--test", metavar="FILE", help="Learn from all of DATA, and measure on this instead.")
@click.option("--group", metavar="COLUMN", help="Hold rows that share this value out together.")
@click.option("--initial-rules", metavar="FILE", help="Rules to start from, repair and extend.")
@data_options
@learner_options
@abstention_options
def command(
    data: str,
    output: str | None,
    learner: str,
    test: str | None,
    group: str | None,
    initial_rules: str | None,
    source: Given,
    settings: Given,
    policy: Given,
) -> None:
    """Learn rules from DATA, a table or a relational task; "-" reads standard input.

    Prints the rules, and their accuracy on held-out rows beside the majority baseline. The model that
    is printed and saved is then refitted on all rows, unless --coverage or --min-accuracy set its
    threshold on the held-out ones.
    """
    from rulelearn.cli.inputs import training_examples
    from rulelearn.cli.learners import abstaining, make_learner
    from rulelearn.cli.training import fit_and_judge
    from rulelearn.data.tables.reading import reading_notes
    from rulelearn.rules.reading import load_rules

    check_policy(policy)
    check_output(output, [data, test, initial_rules, *files_in(source)])
    if group and test:
        raise InputError("--group does not go with --test, which holds no rows out. Leave one of them out.")
    if initial_rules:
        settings["initial_rules"] = load_rules(initial_rules)
    if "min_votes" in policy:
        settings = {"min_votes": policy.pop("min_votes"), "combine": "vote", **settings}
    examples = training_examples(data, source, aside=[group] if group else [])
    model = abstaining(make_learner(learner, settings, examples), policy, examples, settings["random_state"])
    trial = fit_and_judge(model, examples, settings, source, test, group)
    notes = reading_notes(source.get("missing", ()), source.get("keep_case", False))
    rules = replace(model.rules_, notes={**model.rules_.notes, **notes})
    if output is not None:
        deliver(str(rules), output)
    if output != "-":
        deliver(_report(rules, getattr(model, "tree_", ""), trial, settings.get("initial_rules"), output))


def _report(rules: RuleSet, tree: object, trial: Trial, initial: RuleSet | None, output: str | None) -> str:
    from rulelearn.cli import reporting
    from rulelearn.rules.writing import changes_text

    saved = f"Saved to {output}." if output else "Add -o FILE to save the model."
    return reporting.paragraphs(
        str(tree) if rules.n_rules else "",
        reporting.readable_rules(rules),
        "" if initial is None else changes_text(initial, rules),
        "" if trial.result is None else reporting.scores(trial.heading, trial.result),
        "" if trial.result is None else reporting.confusion(trial.result),
        reporting.promise(rules),
        f"{reporting.size_of(rules)}, {trial.remark}. {saved}",
    )
