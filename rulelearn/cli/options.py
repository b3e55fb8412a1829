"""Options that several commands share. Each group reaches its command as one dict of what was given."""

import csv
import math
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

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        if math.isnan(number := super().convert(value, param, ctx)):
            self.fail(f"{value!r} is not a number.", param, ctx)
        return number


SHARE = Number(0, 1, min_open=True)
COUNT = click.IntRange(min=1)


class NameList(click.ParamType):
    """Names with commas between them. A name that holds a comma goes in double quotes."""

    name = "a,b,..."

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> list[str]:
        return split_names(value) if isinstance(value, str) else list(value)


def split_names(text: str) -> list[str]:
    rows = csv.reader(text.splitlines(), skipinitialspace=True)
    return [name.strip() for row in rows for name in row if name.strip()]


def option(*names: str, **details: Any) -> click.Option:
    return click.Option(names, **{"default": None, **details})


def list_option(name: str, metavar: str, help: str) -> click.Option:
    """An option that takes a list with commas, and may be repeated."""
    return option(name, type=NameList(), multiple=True, metavar=metavar, help=help, callback=_joined)


def bundle(argument: str, *options: click.Option) -> Callable[[Command], Command]:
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


FILE_OPTIONS = (
    option("--names", metavar="A,B,...|FILE", help="The column names of a file that has no header."),
    option("--sheet", metavar="NAME", help="The sheet of a workbook to read.  [default: the largest]"),
    option("--decimal", type=click.Choice(".,"), help="The decimal mark, if the file leaves it open."),
    option("--missing", metavar="MARK", multiple=True,
           help="Another mark for a missing value. May be repeated."),
    option("--keep-case", is_flag=True, help="Treat Yes and yes as different categories."),
)  # fmt: skip
_ORDERED = option("--ordered", metavar="COLUMN=A,B,...", multiple=True, callback=_orders,
                  help="A column's categories, lowest first. May be repeated.")  # fmt: skip
COLUMN_OPTIONS = (
    list_option("--ignore", "COLUMNS", "Columns to build no rules on."),
    list_option("--categorical", "COLUMNS", "Columns to use as categories, even if they look like numbers."),
    list_option("--numeric", "COLUMNS", "Columns to use as numbers, even if they look like codes."),
    _ORDERED,
)
TASK_OPTIONS = (
    option("--positives", metavar="FILE", multiple=True, help="Relations: true examples. May be repeated."),
    option("--negatives", metavar="FILE", multiple=True, help="Relations: false examples. May be repeated."),
    option(
        "--background", metavar="FILE", multiple=True, help="Relations: more facts or rules. May be repeated."
    ),
    option("--closed-world", is_flag=True, help="Relations: whatever is not listed as true is false."),
)
_TARGET = option("-t", "--target", metavar="NAME", help="The column, or the relation, to predict.")

output_option = click.option("-o", "--output", metavar="FILE", help="Write here, not to standard output.")
glossary_option = click.option(
    "--glossary", metavar="FILE", help="Plain words and units for the names, as CSV."
)
data_options = bundle("source", _TARGET, *COLUMN_OPTIONS, *FILE_OPTIONS, *TASK_OPTIONS)
# A saved model knows its own columns, but hand-written rules may lack an order.
new_data_options = bundle("source", _TARGET, _ORDERED, *FILE_OPTIONS, *TASK_OPTIONS)

learner_options = bundle(
    "settings",
    option("--max-rules", type=COUNT, metavar="N", help="The most rules in a rule set."),
    option("--max-literals", type=COUNT, metavar="N", help="The most conditions in a rule."),
    option("--min-rule-rows", type=COUNT, metavar="N", help="The fewest rows that a rule must cover."),
    option("--no-prune", "prune", flag_value=False, help="Run the plain published algorithm."),
    option("--no-negation", "negation", flag_value=False, help="Use no negated conditions."),
    option("--positive", "pos_label", metavar="CLASS",
           help="The class that FOIL describes, and that directions refer to."),
    option("--class-weight", metavar="balanced|A=5,...", callback=_class_weights,
           help="How much the rows of each class count."),
    list_option("--increasing", "COLUMNS", "Higher values may only favour the --positive class."),
    list_option("--decreasing", "COLUMNS", "Higher values may only count against the --positive class."),
    option("--members", "n_estimators", type=COUNT, metavar="N",
           help="Ensemble: how many rule sets.  [default: 11]"),
    option("--member", type=click.Choice(RULE_LEARNERS[:3]),
           help="Ensemble: their learner.  [default: hydra]"),
    option("--combine", type=click.Choice(["likelihood", "vote"]), help="Ensemble: how they decide."),
    option("--leaf-holdout", type=SHARE, metavar="SHARE",
           help="ID3: the share of rows kept to estimate the leaves."),
    option("--time-limit", type=Number(0, min_open=True), metavar="SECONDS",
           help="Stop each search after this long, with the best rules so far."),
    option("--seed", "random_state", type=click.IntRange(0, 2**32 - 1), default=0, metavar="N",
           help="Settles splits and random choices.  [default: 0]"),
)  # fmt: skip
