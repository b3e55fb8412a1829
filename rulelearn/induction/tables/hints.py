"""Which tests a monotonic hint allows."""

from collections.abc import Mapping

from rulelearn.logic.literals import Comparison, Literal, Not, OneOf

_SLOPES = {">": 1, ">=": 1, "<": -1, "<=": -1}
_TRUTH_SLOPES = {("=", "True"): 1, ("!=", "False"): 1, ("=", "False"): -1, ("!=", "True"): -1}


def agrees(literal: Literal, directions: Mapping[str, int], sign: int = 1) -> bool:
    """Whether the test, once true, stays true as each column moves in its direction."""
    if isinstance(literal, Not):
        return all(agrees(inner, directions, -sign) for inner in literal.body)
    if not isinstance(literal, Comparison | OneOf) or literal.column not in directions:
        return True
    if isinstance(literal, OneOf):
        return False
    slope = _SLOPES.get(literal.operator) or _TRUTH_SLOPES.get((literal.operator, str(literal.value)))
    return slope == sign * directions[literal.column]
