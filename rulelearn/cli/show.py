"""`rulelearn show`: saved rules, for people and for other systems."""

import click

from rulelearn.cli.console import check_output, deliver
from rulelearn.cli.options import glossary_option, output_option
from rulelearn.rules.exports import FORMATS


@click.command("show")
@click.argument("model")
@click.option(
    "-f", "--format", type=click.Choice(FORMATS, case_sensitive=False), default="rules", show_default=True
)
@glossary_option
@output_option
def command(model: str, format: str, glossary: str | None, output: str | None) -> None:
    """Print the rules in MODEL, as they are or in another form."""
    from rulelearn.rules.reading import load_rules

    check_output(output, [model, glossary])
    deliver(load_rules(model).export(format, glossary), output)
