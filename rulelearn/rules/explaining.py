"""Why each row gets its answer, or none."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from rulelearn.arrays import Bools
from rulelearn.data.relations.background import Background
from rulelearn.data.tables.table import as_table
from rulelearn.rules.deciding import NO_RULE
from rulelearn.rules.exports.accounts import Accounts, Remark
from rulelearn.rules.exports.filling import FactFiller, ValueFiller
from rulelearn.rules.exports.glossary import GlossarySource
from rulelearn.rules.exports.sentences import Wording
from rulelearn.rules.matching import row_groups
from rulelearn.rules.rule_set import RuleSet


def explain(
    rule_set: RuleSet, X: Any, background: Background | None = None, glossary: GlossarySource = None
) -> pd.Series:
    """For each row, a few lines: the answer, the deciding rule with the row's own values, and its rivals."""
    table, wording = as_table(X), Wording(rule_set, glossary)
    background = rule_set.background if background is None else background
    filler = FactFiller(wording, table, background) if rule_set.relational else ValueFiller(wording, table)
    batches = rule_set.covers_by_batch(table, background)
    accounts = [account for covers in batches for account in _accounts(wording, covers)]
    filled = {
        rule: iter(filler.sentences(rule, np.array(rows))) for rule, rows in _rows_by_rule(accounts).items()
    }
    texts = [
        "\n".join(text if rule == NO_RULE else text + next(filled[rule]) for text, rule in account)
        for account in accounts
    ]
    return pd.Series(texts, index=table.index, name="explanation", dtype=object)


def _accounts(wording: Wording, covers: Bools) -> Iterator[Sequence[Remark]]:
    """Rows that satisfy the same rules have the same account, apart from their values."""
    if covers.shape[1]:
        group, representatives = row_groups(covers)
        accounts = Accounts(wording, covers[:, representatives])
        distinct = [list(accounts.remarks(case)) for case in range(len(representatives))]
        yield from map(distinct.__getitem__, group.tolist())


def _rows_by_rule(accounts: Sequence[Sequence[Remark]]) -> dict[int, list[int]]:
    rows = defaultdict(list)
    for row, account in enumerate(accounts):
        for _, rule in account:
            rows[rule].append(row)
    rows.pop(NO_RULE, None)
    return rows
