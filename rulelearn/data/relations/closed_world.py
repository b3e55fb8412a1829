"""Negative examples, where whatever is not listed as true is false."""

from collections.abc import Sequence
from math import prod

import numpy as np

from rulelearn.arrays import private_rng
from rulelearn.data.relations.argument_types import Types
from rulelearn.data.relations.background import Background
from rulelearn.data.relations.bindings import stacked
from rulelearn.data.relations.relation import distinct
from rulelearn.errors import warn
from rulelearn.logic.terms import Term

ENOUGH_NEGATIVES = 100_000


def closed_world_negatives(
    positives: Sequence[tuple[Term, ...]], target: str, background: Background
) -> list[tuple[Term, ...]]:
    """Every other tuple of values of the right types or, if those are too many, a fixed sample of them."""
    if not positives:
        return []
    true = stacked(
        [background.symbols.encode(cells) for cells in zip(*positives, strict=True)], len(positives)
    )
    signature = target, len(true)
    types = Types(background, signature, true)
    domains = [types.members((signature, position)) for position in range(len(true))]
    sizes, wanted = [len(domain) for domain in domains], max(ENOUGH_NEGATIVES, 2 * len(positives))
    is_sampled = prod(sizes) > wanted + len(positives)
    if is_sampled:
        choices = private_rng().integers(sizes, size=(wanted, len(sizes))).T
    else:
        choices = np.indices(sizes).reshape(len(sizes), -1)
    tuples = np.concatenate([true, [*map(np.take, domains, choices)]], axis=1)
    firsts = distinct(tuples)
    negatives = background.symbols.decode(tuples[:, firsts[firsts >= len(positives)]])
    if is_sampled:
        warn(
            f"The closed world of {target} has {prod(sizes):,} tuples. Sampled {len(negatives):,} false ones."
        )
    return negatives
