"""Thresholds that read well."""

import math
import sys

_LARGEST = sys.float_info.max


def shortest_threshold(below: float, above: float) -> int | float:
    """The decimal t of fewest digits with below < t <= above; of several, the nearest to their middle."""
    below, above = float(below), float(above)
    if below < 0 <= above:
        return 0
    low = below if below > -math.inf else max(2 * above - 1, -_LARGEST)
    high = above if above < math.inf else min(2 * below + 1, _LARGEST)
    middle = low / 2 + high / 2
    # Between 0 and 1.6, both 0.8 and 1 have one digit, but 1 is shorter to write.
    power_of_ten = math.copysign(float("1e" + f"{max(-low, high):e}".partition("e")[2]), middle)
    for digits in range(1, 18):
        nearby = (rounded(middle, digits), rounded(high, digits), power_of_ten)
        if fitting := [plain_number(number) for number in nearby if below < number <= high]:
            return min(fitting, key=lambda number: len(str(number)))
    return above


def rounded(number: float, digits: int) -> float:
    """The number to that many significant digits."""
    return float(f"{number:.{digits}g}")


def plain_number(number: float) -> int | float:
    """A whole number as an int, so that it prints without a decimal point."""
    return int(number) if abs(number) < 1e15 and number == int(number) else number
