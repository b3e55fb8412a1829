"""Results as text for a terminal."""

from collections.abc import Iterator, Sequence

import pandas as pd

from rulelearn.pages.wording import counted, one_line, percent
from rulelearn.rules.exports.evidence import Tally
from rulelearn.rules.rule_set import RuleSet

_MOST_CLASSES = 30


def paragraphs(*blocks: str) -> str:
    return "\n\n".join(block.strip("\n") for block in blocks if block) + "\n"


def aligned(rows: Sequence[Sequence[object]], sides: str) -> str:
    """An indented table. `sides` has a "<" or ">" for each column, and its last goes for all further ones."""
    texts = [[one_line(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*texts, strict=True)]
    formats = [
        f"{side}{width}" for side, width in zip(sides.ljust(len(widths), sides[-1]), widths, strict=False)
    ]
    return "\n".join("  " + "   ".join(map(format, row, formats)).rstrip() for row in texts)


def readable_rules(rules: RuleSet) -> str:
    """The rule file without its closing checksums."""
    from rulelearn.rules.writing import EXPLANATIONS

    return str(rules).partition("\n" + EXPLANATIONS["seal"])[0]


def size_of(rules: RuleSet) -> str:
    members = f" in {counted(len(rules.lists), 'member')}" if rules.pool else ""
    return f"{counted(rules.n_rules, 'rule')} with {counted(rules.n_literals, 'condition')}{members}"


def measured(heading: str, answers: pd.DataFrame, rules: RuleSet) -> str:
    abstains = rules.abstention is not None or answers["prediction"].hasnans
    return paragraphs(f"{heading}:\n{scores(answers, abstains)}", class_scores(answers, abstains))


def scores(answers: pd.DataFrame, abstains: bool) -> str:
    """Accuracy beside the majority baseline, and what abstaining does to it."""
    truth, majority = answers["truth"], answers["majority"]
    answered = answers["prediction"].notna()
    baseline = f"always {majority.iloc[0]}" if majority.nunique() == 1 else "always the commonest class"
    rows = [
        _score("Accuracy, answering all" if abstains else "Accuracy", answers["guess"] == truth),
        ("Majority baseline", percent((majority == truth).mean(), 1), baseline),
    ]
    if abstains:
        rows += [("Answered", percent(answered.mean(), 1), f"{answered.sum():,} of {len(answers):,}")]
    if abstains and answered.any():
        rows += [_score("Accuracy when answering", answers["prediction"][answered] == truth[answered])]
    return aligned(rows, "<><")


def class_scores(answers: pd.DataFrame, abstains: bool) -> str:
    """Recall and precision for each class, since a good accuracy can hide a class that is never found."""
    if answers["truth"].nunique() > _MOST_CLASSES:
        return ""
    rows = [("class", "rows", "answered", "recall", "precision"), *_class_rows(answers)]
    return aligned(rows if abstains else [row[:2] + row[3:] for row in rows], "<>")


def promise(rules: RuleSet) -> str:
    if (certificate := rules.certificate) is None:
        return ""
    return (
        f"Certified: at least {100 * certificate.min_accuracy:g}% of the answers are right, with "
        f"{100 * certificate.confidence_level:g}% confidence, on independent rows like these."
    )


def _score(title: str, right: pd.Series) -> tuple[str, str, str]:
    tally = Tally(int(right.sum()), len(right))
    low, high = (percent(end, 1) for end in tally.interval)
    return (
        title,
        percent(tally.precision, 1),
        f"{tally.correct:,} of {tally.covered:,}; 95% interval {low} to {high}",
    )


def _class_rows(answers: pd.DataFrame) -> Iterator[tuple[str, ...]]:
    for label, count in sorted(answers["truth"].value_counts().items(), key=lambda item: str(item[0])):
        is_true, is_named = answers["truth"] == label, answers["prediction"].isin([label])
        shares = answers["prediction"].notna()[is_true], is_named[is_true], is_true[is_named]
        yield str(label), f"{count:,}", *(percent(rows.mean(), 1) if len(rows) else "-" for rows in shares)
