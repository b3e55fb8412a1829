"""Results as text for a terminal."""

import math
from collections.abc import Iterable, Sequence

from rulelearn.pages.wording import counted, one_line, percent, rule_numbers
from rulelearn.rules.evaluating import Evaluation
from rulelearn.rules.exports.evidence import Tally
from rulelearn.rules.rule_set import RuleSet
from rulelearn.rules.writing import EXPLANATIONS

_MOST_CLASSES = 50
_WIDEST_MATRIX = 10
_FLATTERY = "The rules were learned or weighed on some of these rows, so the figures flatter them."


def paragraphs(*blocks: str) -> str:
    return "\n\n".join(block.strip("\n") for block in blocks if block) + "\n"


def readable_rules(rules: RuleSet) -> str:
    """The rule file without its closing checksums."""
    return str(rules).partition("\n" + EXPLANATIONS["seal"])[0]


def size_of(rules: RuleSet) -> str:
    members = f" in {counted(len(rules.lists), 'member')}" if rules.pool else ""
    return f"{counted(rules.n_rules, 'rule')} with {counted(rules.n_literals, 'condition')}{members}"


def scores(heading: str, result: Evaluation) -> str:
    """Accuracy beside the majority baseline, and what abstaining does to it."""
    commonest = (result.confusion.sum(axis=1) + result.abstained).idxmax()
    abstains = result.coverage < 1
    rows = [
        _score("Accuracy of best guesses" if abstains else "Accuracy", result.right_guesses, result.n_rows),
        ("Majority baseline", percent(result.baseline, 1), f"always {commonest}"),
    ]
    if abstains:
        rows += [
            ("Coverage", percent(result.coverage, 1), f"{result.n_answered:,} of {result.n_rows:,} answered")
        ]
    if abstains and result.n_answered:
        rows += [_score("Accuracy where answered", result.confusion.to_numpy().trace(), result.n_answered)]
    return paragraphs(_FLATTERY if result.familiar else "", _titled(f"{heading}:", rows, "<><"))


def confusion(result: Evaluation) -> str:
    """The confusion matrix, with recall and precision, since accuracy can hide a neglected class."""
    matrix = result.confusion
    if len(matrix) > _MOST_CLASSES:
        return ""
    totals = matrix.sum(axis=1) + result.abstained
    counts = [("rows", totals), *(matrix.items() if len(matrix) <= _WIDEST_MATRIX else ())]
    counts += [("abstained", result.abstained)] * (result.coverage < 1)
    rows = [["true class", *(name for name, _ in counts), "recall", "precision"]]
    for position, label in enumerate(matrix.index):
        right = int(matrix.iloc[position].iloc[position])
        shares = _share(right, totals.iloc[position]), _share(right, matrix.iloc[:, position].sum())
        rows.append([label, *(f"{column.iloc[position]:,}" for _, column in counts), *shares])
    is_matrix = len(matrix) <= _WIDEST_MATRIX
    return _titled("Confusion matrix (answers across):" if is_matrix else "By class:", rows, "<>")


def rule_counts(result: Evaluation) -> str:
    rows = [
        (number, f"{covered:,}", f"{correct:,}", _share(correct, covered), f"{decided:,}", text)
        for number, covered, correct, decided, text in result.rules[
            ["covered", "correct", "decided", "text"]
        ].itertuples()
    ]
    header = ("rule", "covered", "correct", "precision", "decided", "")
    return _titled("Each rule on these rows:", [header, *rows], ">>>>><") if rows else ""


def idle_rules(result: Evaluation) -> str:
    findings = {
        "Never fired": result.never_fired,
        "Fired, but always overridden by other rules": result.overridden,
        "Without a weight, so left out of the answers until --update gives one": result.unweighted,
    }
    return "\n".join(
        f"{finding}: {rule_numbers(numbers)}." for finding, numbers in findings.items() if numbers
    )


def promise(rules: RuleSet) -> str:
    if (certificate := rules.certificate) is None:
        is_silent = rules.abstention is not None and rules.abstention.threshold == math.inf
        return "Not certified: the model abstains on everything." if is_silent else ""
    return (
        f"Certified: at least {100 * certificate.min_accuracy:g}% of the answers are right, with "
        f"{100 * certificate.confidence_level:g}% confidence, on independent rows like the held-out ones."
    )


def _score(title: str, right: int, n_rows: int) -> tuple[str, str, str]:
    low, high = (percent(end, 1) for end in Tally(right, n_rows).interval)
    return title, _share(right, n_rows), f"{right:,} of {n_rows:,}; 95% interval {low} to {high}"


def _share(part: int, whole: int) -> str:
    return percent(part / whole, 1) if whole else "-"


def _titled(title: str, rows: Iterable[Sequence[object]], sides: str) -> str:
    """An indented table. `sides` has "<" or ">" for each column, and its last goes for any further ones."""
    texts = [[one_line(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*texts, strict=True)]
    formats = [f"{sides[min(position, len(sides) - 1)]}{width}" for position, width in enumerate(widths)]
    lines = ["  " + "   ".join(map(format, row, formats)).rstrip() for row in texts]
    return "\n".join([title, *lines]) if lines else ""
