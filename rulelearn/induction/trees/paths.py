"""The conditions on the way to a node, with none that a later one implies."""

from collections.abc import Sequence

from rulelearn.logic.literals import (
    ORDER_OPERATORS,
    Body,
    ColumnTest,
    Comparison,
    IsMissing,
    Literal,
    Not,
    OneOf,
    column_tests,
    values_of,
)

_OPPOSITE = {"<": ">=", ">=": "<"}


def any_of(tests: Sequence[ColumnTest]) -> ColumnTest:
    """One test for the rows that pass any of a split's tests."""
    if len(tests) == 1:
        return tests[0]
    return OneOf(tests[0].column, tuple(sorted((v for test in tests for v in values_of(test)), key=str)))


def branch_conditions(tests: Sequence[ColumnTest]) -> list[Literal]:
    """A split's conditions. The last is a negation, so missing and unseen values satisfy it."""
    return [*tests, Not((any_of(tests),))]


def narrowed(path: Body, condition: Literal) -> Body:
    """The path with one more condition, which joins the earlier ones on its column."""
    column = _test_of(condition).column
    earlier = [literal for literal in path if _test_of(literal).column == column]
    if not earlier:
        return (*path, condition)
    place = path.index(earlier[0])
    later = (literal for literal in path[place:] if literal not in earlier)
    return (*path[:place], *_merged(earlier, condition), *later)


def _merged(earlier: list[Literal], condition: Literal) -> list[Literal]:
    test = _test_of(condition)
    if isinstance(test, IsMissing):
        return [*earlier, condition] if isinstance(condition, Not) else [condition]
    if _direction(condition) is None:
        return [Not((any_of([*column_tests(earlier), test]),)) if isinstance(condition, Not) else condition]
    kept = [*(literal for literal in earlier if _direction(literal) != _direction(condition)), condition]
    if all(isinstance(literal, Not) for literal in (*earlier, condition)):
        return kept
    # One plain comparison shuts out missing values, so the negations can be plain too.
    bounds = {_direction(literal): _test_of(literal) for literal in kept}
    return [
        Comparison(test.column, operator, bound.value)
        for operator in (">=", "<")
        if isinstance(bound := bounds.get(operator), Comparison)
    ]


def _direction(literal: Literal) -> str | None:
    """The operator by which a condition bounds its column's values, if it does."""
    test = _test_of(literal)
    if not isinstance(test, Comparison) or test.operator not in ORDER_OPERATORS:
        return None
    return _OPPOSITE[test.operator] if isinstance(literal, Not) else test.operator


def _test_of(literal: Literal) -> ColumnTest:
    return literal.body[0] if isinstance(literal, Not) else literal  # type: ignore[return-value]
