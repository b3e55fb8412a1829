"""Options that several commands share. Each group reaches its command as one dict of what was given."""

import csv
import math
from collections import defaultdict
from collections.abc import Callable
from functools import wraps
from typing import Any

import click

Command = Callable[..., Any]
Given = dict[str, Any]

RULE_LEARNERS = ("hydra", "foil", "scorecard", "id3", "ensemble")
LEARNERS = (*RULE_LEARNERS, "bayes", "backprop", "monotonic")


class Number(click.FloatRange):
    """A range that also refuses "nan", which fails no comparison."""

    name = "number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        if math.isnan(number := super().convert(value, param, ctx)):
            self.fail(f"{value!r} is not a number.", param, ctx)
        return number


SHARE = Number(0, 1, min_open=True)
PART = Number(0, 1, min_open=True, max_open=True)
COUNT = click.IntRange(min=1)


class NameList(click.ParamType):
    """Names with commas between them. A name that holds a comma goes in double quotes."""

    name = "a,b,..."

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> list[str]:
        return split_names(value) if isinstance(value, str) else list(value)


def split_names(text: str) -> list[str]:
    rows = csv.reader(text.splitlines(), skipinitialspace=True)
    return [name.strip() for row in rows for name in row if name.strip()]


class Option(click.Option):
    """An option with a heading to stand under in `--help`, which leaves its range to the error message."""

    section = "Options"

    def get_help_extra(self, ctx: click.Context) -> Any:
        return {key: text for key, text in super().get_help_extra(ctx).items() if key != "range"}


class SectionedCommand(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections = defaultdict(list)
        for parameter in self.get_params(ctx):
            if isinstance(parameter, click.Option) and (record := parameter.get_help_record(ctx)):
                sections[getattr(parameter, "section", Option.section)].append(record)
        for title, records in sections.items():
            with formatter.section(title):
                formatter.write_dl(records)


def option(*names: str, **details: Any) -> Option:
    details.setdefault("default", None)
    return Option(names, **details)


def section(title: str, *options: Option) -> tuple[Option, ...]:
    for each in options:
        each.section = title
    return options


def list_option(name: str, metavar: str, help: str) -> Option:
    """An option that takes a list with commas, and may be repeated."""
    return option(name, type=NameList(), multiple=True, metavar=metavar, help=help, callback=_joined)


def bundle(argument: str, *options: Option) -> Callable[[Command], Command]:
    """A decorator that adds the options, and passes those that were given as the dict `argument`."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def bundled(**values: Any) -> Any:
            own = {str(each.name): values.pop(str(each.name)) for each in options}
            return command(**values, **{argument: {k: v for k, v in own.items() if v not in (None, ())}})

        # This is where click's own decorators collect their options, last first.
        bundled.__dict__["__click_params__"] = [*getattr(command, "__click_params__", []), *options[::-1]]
        return bundled

    return decorate


def flag_of(setting: str) -> str:
    """The option of the running command that sets this."""
    options = click.get_current_context().command.params
    return next((each.secondary_opts or each.opts)[-1] for each in options if each.name == setting)


def files_in(source: Given) -> list[str]:
    """The input files that the data options name."""
    listed = (path for key in ("positives", "negatives", "background") for path in source.get(key, ()))
    return [*listed, *([source["names"]] if "names" in source else [])]


def _joined(ctx: click.Context, param: click.Parameter, lists: tuple[list[str], ...]) -> list[str] | None:
    return [name for names in lists for name in names] or None


def _orders(ctx: click.Context, param: click.Parameter, texts: tuple[str, ...]) -> Given | None:
    orders = {name.strip(): split_names(order) for name, _, order in (text.partition("=") for text in texts)}
    if not all(orders.values()):
        raise click.BadParameter(
            "give a column and its categories, lowest first, as in size=small,medium,big."
        )
    return orders or None


def _class_weights(ctx: click.Context, param: click.Parameter, text: str | None) -> Given | str | None:
    if text is None or text == "balanced":
        return text
    try:
        return {
            label: float(weight) for label, _, weight in (pair.rpartition("=") for pair in split_names(text))
        }
    except ValueError as error:
        raise click.BadParameter("give 'balanced', or classes with weights, as in bad=5,good=1.") from error


# fmt: off
_FILE = section(
    "The file",
    option("--names", metavar="A,B,...|FILE", help="The column names of a file that has no header."),
    option("--sheet", metavar="NAME", help="The sheet of a workbook.  [default: the largest]"),
    option("--decimal", type=click.Choice(".,"), help="The decimal mark, if the file leaves it open."),
    option("--missing", metavar="MARK", multiple=True, help="Another mark for a missing value. Repeatable."),
    option("--keep-case", is_flag=True, help="Treat Yes and yes as different categories."),
)
_TARGET_AND_ORDER = section(
    "Columns",
    option("-t", "--target", metavar="NAME", help="The column, or the relation, to predict."),
    option("--ordered", metavar="COLUMN=A,B,...", multiple=True, callback=_orders,
           help="A column's categories, lowest first. Repeatable."),
)
_KINDS = section(
    "Columns",
    list_option("--ignore", "COLUMNS", "Build no rules on these."),
    list_option("--categorical", "COLUMNS", "Use these as categories, even if they look like numbers."),
    list_option("--numeric", "COLUMNS", "Use these as numbers, even if they look like codes."),
)
_TASK = section(
    "Relational tasks",
    option("--positives", metavar="FILE", multiple=True, help="True examples. Repeatable."),
    option("--negatives", metavar="FILE", multiple=True, help="False examples. Repeatable."),
    option("--background", metavar="FILE", multiple=True, help="More facts or rules. Repeatable."),
    option("--closed-world", is_flag=True, help="Whatever is not listed as true is false."),
)
_LEARNING = section(
    "Learning",
    option("--max-rules", type=COUNT, metavar="N", help="The most rules in a rule set."),
    option("--max-literals", type=COUNT, metavar="N", help="The most conditions in a rule."),
    option("--min-rule-rows", type=COUNT, metavar="N", help="The fewest rows that a rule must cover."),
    option("--no-prune", "prune", flag_value=False, help="Run the plain published algorithm."),
    option("--no-negation", "negation", flag_value=False, help="Use no negated conditions."),
    option("--positive", "pos_label", metavar="CLASS",
           help="The class that FOIL describes, and that directions refer to."),
    list_option("--increasing", "COLUMNS", "Higher values may only favour the --positive class."),
    list_option("--decreasing", "COLUMNS", "Higher values may only count against it."),
    option("--class-weight", metavar="A=5,...", callback=_class_weights,
           help="How much each class's rows count, or 'balanced'."),
    option("--leaf-holdout", type=SHARE, metavar="SHARE", help="ID3: rows kept to estimate the leaves."),
    option("--time-limit", type=Number(0, min_open=True), metavar="SECONDS",
           help="Stop each search after this long, with the best rules so far."),
    option("--seed", "random_state", type=click.IntRange(0, 2**32 - 1), default=0, metavar="N",
           help="Settles splits and random choices.  [default: 0]"),
)
_ENSEMBLE = section(
    "Ensembles",
    option("--members", "n_estimators", type=COUNT, metavar="N", help="How many rule sets.  [default: 11]"),
    option("--member", type=click.Choice(RULE_LEARNERS[:3]), metavar="LEARNER",
           help="hydra, foil or scorecard.  [default: hydra]"),
    option("--combine", type=click.Choice(["likelihood", "vote"]), help="How the members decide together."),
)
# fmt: on

data_options = bundle("source", *_TARGET_AND_ORDER, *_KINDS, *_FILE, *_TASK)
# A saved model knows its own columns, but hand-written rules may lack a target or an order.
new_data_options = bundle("source", *_TARGET_AND_ORDER, *_FILE, *_TASK)
learner_options = bundle("settings", *_LEARNING, *_ENSEMBLE)
output_option = click.option("-o", "--output", metavar="FILE", help="Write here, not to standard output.")
glossary_option = click.option("--glossary", metavar="FILE", help="Plain words and units for names, as CSV.")
