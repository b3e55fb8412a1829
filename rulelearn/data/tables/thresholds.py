"""Thresholds that read well."""

import math


def shortest_threshold(below: float, above: float) -> int | float:
    """The shortest decimal t with below < t <= above; of several, the nearest to their middle."""
    below, above = float(below), float(above)
    if math.isinf(below) and math.isinf(above):
        return 0
    if math.isinf(below):
        return shortest_threshold(above - max(abs(above), 1), above)
    if math.isinf(above):
        return shortest_threshold(below, min(below + max(abs(below), 1), math.nextafter(math.inf, 0)))
    middle = below / 2 + above / 2
    # No decimal place coarser than the gap has more than one candidate, so the search starts there.
    places = -math.floor(math.log10(above / 2 - below / 2 or above - below) + math.log10(2))
    for digits in range(min(places - 1, 0) if below < 0 <= above else places - 1, places + 3):
        if digits < 0 and digits < places and above < 1e15 and below > -1e15:
            continue  # 500 is no longer than 1000, and nearer the middle
        for candidate in (round(middle, digits), round(above, digits)):
            if below < candidate <= above:
                return plain_number(candidate)
    return plain_number(above)


def plain_number(number: float) -> int | float:
    """A whole number as an int, so that it prints without a decimal point."""
    return int(number) if abs(number) < 1e15 and number == int(number) else number
