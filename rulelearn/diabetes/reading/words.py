"""The words by which diaries and apps name meals and insulins."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import TypeVar

from rulelearn.diabetes.log import UNSPECIFIED, Insulin

T = TypeVar("T")

_MEALS = {
    "BREAKFAST": "breakfast|frühstück|morgenmad|ontbijt|petit.déjeuner|desayuno|colazione|frukost",
    "LUNCH": "lunch|mittagessen|frokost|déjeuner|almuerzo|pranzo",
    "SUPPER": "supper|dinner|abendessen|aftensmad|avondeten|dîner|cena",
    "SNACK": "snack|zwischenmahlzeit|mellemmåltid|tussendoortje|collation|spuntino|mellanmål",
}
_PERIODS = {
    "PRE": "pre|before|vor|før|före|voor|avant|antes|prima|fasting|nüchtern|fastende|nuchter|à jeun",
    "POST": "post|after|nach|efter|na de|après|después|dopo",
}
_INSULINS = {
    Insulin.NPH: r"nph|isophane|insulatard|protaphane|(humulin|novolin) [ni]",
    Insulin.ULTRALENTE: "ultralente",
    Insulin.REGULAR: "regular",
    Insulin.LONG: r"l[aoå]ng\w*|prolong\w*|lent[ae]",
    Insulin.RAPID: r"fast|r[aá]pid\w*|schnell\w*|snel\w*|hurtig\w*|snabb\w*|kurz\w*|kort\w*",
}


@lru_cache(maxsize=1024)
def occasion(tags: str) -> tuple[str, str]:
    """The meal and the period that tags such as "Before the meal,Dinner" name."""
    meal = _named(tags, _MEALS) or UNSPECIFIED
    # "Before sports" and "before bed" say nothing about a meal.
    about_meals = re.sub(
        r"[^,;]*\b(sports?|exercise|bed|bedtime|sleep)\b", "", tags[:500], flags=re.IGNORECASE
    )
    return meal, _named(about_meals, _PERIODS) or UNSPECIFIED


def insulin_named(text: str) -> Insulin | None:
    return _named(text, _INSULINS)


def _named(text: str, patterns: Mapping[T, str]) -> T | None:
    words = text.casefold().replace("_", " ")
    return next((name for name, pattern in patterns.items() if re.search(rf"\b({pattern})\b", words)), None)
