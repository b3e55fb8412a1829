"""Numbers, lists and other people's text, as a reader expects to see them."""

import re
from collections.abc import Iterable, Sequence

# Control codes, line separators, marks that reverse the direction of writing, and lone surrogates.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def percent(share: float, places: int = 0) -> str:
    """As in "85%". A share is never rounded to none or all: it gets more places instead."""
    while 0 < share < 1 and round(100 * share, places) in (0, 100):
        places += 1
    return f"{share:.{0 if share == 1 else places}%}"


def counted(count: float, noun: str, plural: str = "") -> str:
    """As in "1 rule" and "1,200 rules"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    """As in "a, b and c"."""
    *others, last = map(str, items)
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def rule_numbers(numbers: Sequence[int]) -> str:
    """As in "rule 3" and "rules 3 and 5"."""
    return f"rule{'s' * (len(numbers) > 1)} {listed(numbers)}"


def one_line(text: str) -> str:
    """The text with line breaks and control characters spelt out, so that it cannot pose as another line."""
    return _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], text)
