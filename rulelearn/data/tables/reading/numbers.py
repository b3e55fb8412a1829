"""Numbers as people write them: 1,234.5 or 1.234,5, with a currency sign or a unit."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from rulelearn.arrays import Bools, Floats

# Among words, these may mean something.
GAP_AMONG_NUMBERS = r"(?i)^([-–—.*]+|n\.?/?a\.?|nan|null|missing|#[a-z/0]+[!?])$"
_OTHER_MARK = {".": ",", ",": "."}
_CURRENCIES = "$€£¥₹"
_UNIT = re.compile(
    rf"[{_CURRENCIES}] ?(?=[-+.\d])|(?<=\d) ?([%{_CURRENCIES}]|°[CF]?|[^\W\d][^\s\d]{{0,11}})$"
)
_MOST_EXACT_DIGITS = 15


def parse_numbers(texts: pa.Array, decimal: str = ".") -> Floats:
    """Each text as a number with this decimal mark, or NaN. Thousands may be grouped."""
    grouping = f"[{_OTHER_MARK[decimal]} '’]"
    whole = rf"\d+|[1-9]\d{{0,2}}({grouping}\d{{3}})+"
    pattern = rf"(?i)^[-+]?((({whole})([{decimal}]\d*)?|[{decimal}]\d+)(e[-+]?\d+)?|inf|infinity)$"
    numbers = pc.if_else(pc.match_substring_regex(texts, pattern), texts, None)
    digits = pc.replace_substring(pc.replace_substring_regex(numbers, grouping, ""), ",", ".")
    return digits.cast(pa.float64()).to_numpy(zero_copy_only=False)


def plain_characters(texts: pa.Array) -> pa.Array:
    """The texts with full-width digits, no-break spaces and minus signs made ASCII."""
    if pc.all(pc.string_is_ascii(texts)).as_py():
        return texts
    return pc.replace_substring(pc.utf8_normalize(texts, "NFKC"), "\N{MINUS SIGN}", "-")


def ends_as_negative(texts: pa.Array) -> Bools:
    """Which texts end as bookkeepers' negatives do: (12.50) and 12.50-."""
    return pc.or_(pc.ends_with(texts, ")"), pc.ends_with(texts, "-")).to_numpy(zero_copy_only=False)


def with_leading_minus(texts: pa.Array) -> pa.Array:
    if not ends_as_negative(texts).any():
        return texts
    pattern = rf"^([{_CURRENCIES}]?) *\((.*\d.*)\)$|^(.*\d)-$"
    return pc.replace_substring_regex(texts, pattern, r"-\1\2\3")


def evident_decimal(texts: pa.Array) -> str | None:
    """The decimal mark under which more of the texts are numbers, if there is one."""
    by_point, by_comma = (np.count_nonzero(~np.isnan(parse_numbers(texts, mark))) for mark in ".,")
    return None if by_point == by_comma else "." if by_point > by_comma else ","


def without_unit(texts: pa.Array) -> tuple[pa.Array, str]:
    """The texts without the unit that nearly all of them carry, and that unit."""
    found = [match.group().strip() for text in texts[:20].to_pylist() if (match := _UNIT.search(text))]
    unit = max(found, key=found.count, default="")
    if not unit or matching(texts, rf"\Q{unit}\E").mean() < 0.8:
        return texts, ""
    bare = pc.replace_substring_regex(texts, rf" ?\Q{unit}\E ?", "")
    # Beside "12k" or "12%", a plain number may be on another scale.
    is_comparable = matching(texts, rf"\Q{unit}\E|^0$") | (unit in _CURRENCIES)
    return pc.if_else(is_comparable, bare, ""), unit


def has_codes(texts: pa.Array) -> bool:
    """Whether some digits would not survive as a number: a leading zero, or too many of them."""
    texts = pc.utf8_trim_whitespace(texts)
    lengths = pc.binary_length(texts)
    padded = pc.and_(pc.starts_with(texts, "0"), pc.greater(lengths, 1))
    suspects = texts.filter(pc.or_(padded, pc.greater(lengths, _MOST_EXACT_DIGITS + 1)))
    return bool(matching(suspects, r"^(\d+|0[xX].*)$").any())


def all_whole(numbers: pd.Series) -> bool:
    values = numbers.to_numpy()
    return all(np.array_equal(part, part.round(), equal_nan=True) for part in (values[:100], values))


def matching(texts: pa.Array, pattern: str) -> Bools:
    return pc.match_substring_regex(texts, pattern).to_numpy(zero_copy_only=False)
