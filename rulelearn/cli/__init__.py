"""The `rulelearn` command. Each subcommand is the `command` of the module with its name."""

from difflib import get_close_matches
from importlib import import_module
from typing import Any

import click

from rulelearn import __version__
from rulelearn.cli.console import error_boundary

# The summaries are here so that `--help` imports no command.
_COMMANDS = {
    "demo": "Find the patterns planted in a simulated diabetes diary.",
    "learn": "Learn rules from a table or a relational task.",
    "predict": "Apply saved rules to new rows, and write the answers as CSV.",
    "evaluate": "Measure saved or edited rules on labelled rows.",
    "show": "Print saved rules as English, Markdown, HTML, Prolog or SQL.",
    "study": "Compare learners by accuracy against coverage.",
    "diabetes": "Find when glucose runs high or low in a diabetes log.",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _COMMANDS:
            return import_module(f"rulelearn.cli.{cmd_name}").command
        if ctx.resilient_parsing:
            return None
        nearest = "".join(f" Did you mean {name!r}?" for name in get_close_matches(cmd_name, _COMMANDS, n=1))
        raise click.UsageError(f"No such command {cmd_name!r}.{nearest}", ctx)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        with error_boundary():
            return super().invoke(ctx)


@click.group(
    "rulelearn",
    cls=_LazyGroup,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.version_option(__version__, message="rulelearn %(version)s")
def main() -> None:
    """Learn short, readable rules from tables, relations and diabetes logs, and abstain when unsure."""
