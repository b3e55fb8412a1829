"""`rulelearn predict`: a saved model's answers, as CSV."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from rulelearn.cli.abstaining import threshold_options, under_threshold
from rulelearn.cli.console import check_output, deliver
from rulelearn.cli.options import (
    Given,
    SectionedCommand,
    bundle,
    files_in,
    glossary_option,
    list_option,
    new_data_options,
    option,
    output_option,
)
from rulelearn.errors import InputError, warn

if TYPE_CHECKING:
    import pandas as pd

# Explanations are long, and putting them into CSV takes several copies.
_BLOCK_ROWS = 200_000

_column_options = bundle(
    "extras",
    list_option("--keep", "COLUMNS", "Columns of DATA to copy in front of the answers."),
    option("--explain", is_flag=True, help="Add a column that says why each row got its answer."),
)


@click.command("predict", cls=SectionedCommand)
@click.argument("model")
@click.argument("data")
@_column_options
@glossary_option
@threshold_options
@output_option
@new_data_options
def command(
    model: str,
    data: str,
    extras: Given,
    glossary: str | None,
    policy: Given,
    output: str | None,
    source: Given,
) -> None:
    """Apply the rules in MODEL to DATA, a table or a relational task; "-" reads standard input.

    Writes CSV with one row for each input row: prediction (empty where the model abstains),
    confidence, abstained and the number of the deciding rule.
    """
    import pandas as pd

    from rulelearn.cli.inputs import new_examples, saved_rules
    from rulelearn.data.tables.delimited import csv_text
    from rulelearn.rules.checking import misspellings
    from rulelearn.rules.exports.glossary import as_glossary

    check_output(output, [model, data, glossary, *files_in(source)])
    rules = under_threshold(saved_rules(model, data), policy)
    rows = new_examples(data, source, rules)
    X, background = rows.X, rows.background
    # A few rows lack many categories, so only a near match points to a slip of the pen.
    for sentence in misspellings(rules, X):
        if sentence.endswith("?"):
            warn(sentence)
    answers = rules.decide(X, background)
    if extras.get("explain"):
        answers["explanation"] = ""
    # Without its arguments, nobody could tell which relational example an answer is for.
    kept = _kept(X, extras.get("keep", list(X.columns) if rules.relational else []))
    if clash := [name for name in kept if name in answers]:
        raise InputError(f"Column {clash[0]!r} has the name of a column of answers. Rename it to keep it.")
    table, words = pd.concat([kept, answers], axis=1), as_glossary(glossary)

    def block(start: int) -> str:
        part = slice(start, start + _BLOCK_ROWS)
        lines = table.iloc[part]
        if extras.get("explain"):
            reasons = rules.explain(X.iloc[part], background, words)
            lines = lines.assign(explanation=reasons.str.replace("\n", " "))
        return csv_text(lines, header=not start)

    deliver("".join(map(block, range(0, max(len(table), 1), _BLOCK_ROWS))), output)


def _kept(X: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    import pandas as pd

    from rulelearn.data.tables.reading.spelling import spelt_as_in
    from rulelearn.logic.printing import term_text
    from rulelearn.logic.terms import Compound

    def spelt(cell: object) -> object:
        return term_text(cell) if isinstance(cell, Compound) else cell

    found = (spelt_as_in(name, list(X.columns), "--keep: there is no column") for name in names)
    kept = {name: X[name].map(spelt) if X[name].dtype == object else X[name] for name in found}
    return pd.DataFrame(kept, X.index).convert_dtypes()
