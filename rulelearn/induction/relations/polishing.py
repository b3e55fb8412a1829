"""Moving a part's thresholds to their best places among all values, and not only the catalogue's."""

import numpy as np

from rulelearn.arrays import Floats
from rulelearn.data.relations.bindings import Bindings
from rulelearn.data.relations.days import readable_threshold
from rulelearn.data.relations.prover import Prover
from rulelearn.logic.literals import Body, Not
from rulelearn.logic.terms import Compound, Variable


def polished(literals: Body, prover: Prover, questions: Bindings, stakes: Floats) -> Body:
    """`stakes` is what covering each question wins or, if negative, loses."""
    match literals:
        case (Not(body),):
            inner = polished(body, prover, questions, -stakes)
            return literals if inner is body else (Not(inner),)
    for at, literal in enumerate(literals):
        match literal:
            case Compound(">=" | "<" as operator, (Variable() as variable, int() | float() as old)):
                found = prover.solve(literals[:at] + literals[at + 1 :], questions, {variable})
                sign = 1 if operator == ">=" else -1
                extremes = np.full(questions.size, np.nan)
                np.fmax.at(extremes, found.origin, sign * prover.symbols.numbers(found.values[variable]))
                new = _best_cut(sign * extremes, sign * stakes, old)
                if new != old:
                    literals = (*literals[:at], Compound(operator, (variable, new)), *literals[at + 1 :])
    return literals


def _best_cut(values: Floats, stakes: Floats, old: float) -> float:
    """The threshold with the highest sum of stakes from it upwards. The old one stays unless it is beaten."""
    order = values.argsort()[: np.count_nonzero(~np.isnan(values))]
    values, above = values[order], stakes[order][::-1].cumsum()[::-1]
    cuts = (values[:-1] < values[1:]).nonzero()[0] + 1
    if not len(cuts) or above[cuts].max() <= stakes[order][values >= old].sum() + 1e-9:
        return old
    best = cuts[above[cuts].argmax()]
    return readable_threshold(values[best - 1], values[best])
