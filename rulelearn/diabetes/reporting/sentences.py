"""What the terminal and the page both say."""

from typing import NamedTuple

import pandas as pd

from rulelearn.diabetes.analysis import FEWEST_DAYS, FEWEST_READINGS
from rulelearn.diabetes.findings import Finding, RuleEvidence, Standing
from rulelearn.diabetes.questions import Question
from rulelearn.diabetes.scoring import Cases, Record, Trial
from rulelearn.pages.wording import counted, percent
from rulelearn.rules.parts import Combine
from rulelearn.rules.rule_set import RuleSet

CAUTION = "These are patterns in past readings, with no guarantee. They are not dosing advice."


class Words(NamedTuple):
    topic: str
    event: str
    events: str
    yes: str
    no: str


_WORDS = {
    "high": Words("Highs", "high", "highs", "high", "not high"),
    "low": Words("Lows", "low", "lows", "low", "not low"),
    "mean": Words(
        "Above or below average",
        "reading above average",
        "readings above average",
        "above average",
        "below average",
    ),
}
_HEADLINES = {
    Standing.TOO_SHORT: (
        "The log is too short to learn from. It needs at least {fewest} on {days} days, "
        "and a few weeks are better."
    ),
    Standing.NOTHING_TO_CHECK: (
        "The log is too short to learn on some days and check on later ones. A few weeks are better."
    ),
    Standing.TOO_RARE: "There are too few to learn from: {learned} in the first three quarters of the log.",
    Standing.TOO_COMMON: "Nearly every reading is {yes}, so no situation stands out.",
    Standing.NO_RULES: "No pattern stands out, so there are no rules to beat simple guesses.",
    Standing.UNTESTED: (
        "Do not rely on these rules yet. The days checked hold {checked}, "
        "too few to tell whether they beat simple guesses."
    ),
    Standing.NO_BETTER: "The rules do not beat simple guesses: {score}.",
    Standing.MARKS_RISK: "The rules do not beat simple guesses: {score}.{risk}",
    Standing.SLIGHTLY_BETTER: (
        "The rules do not clearly beat simple guesses: {score}, which may be chance.{risk}"
    ),
    Standing.BETTER: "The rules beat simple guesses on unseen days: {score}.",
}


def words(question: Question) -> Words:
    return _WORDS[question.name]


def heading(question: Question) -> str:
    """As in "Highs (over 180 mg/dL), an hour ahead"."""
    side = {"high": "over ", "low": "under ", "mean": ""}[question.name]
    ahead = f", {duration(question.horizon)} ahead" if question.horizon else ""
    amount = "" if pd.isna(question.threshold) else f" ({side}{question.unit.amount(question.threshold)})"
    return words(question).topic + amount + ahead


def headlines(findings: tuple[Finding, ...]) -> list[tuple[str, str, bool]]:
    """Each topic, its verdict and whether that is good, with the bad news first."""
    if all(finding.standing in (Standing.TOO_SHORT, Standing.NOTHING_TO_CHECK) for finding in findings):
        return [("No rules", _headline(findings[0]), False)]
    verdicts = [
        (words(each.question).topic, _headline(each), each.standing is Standing.BETTER) for each in findings
    ]
    return sorted(verdicts, key=lambda verdict: verdict[2])


def _headline(finding: Finding) -> str:
    facts = {"yes": words(finding.question).yes, "fewest": f"{FEWEST_READINGS} readings", "days": FEWEST_DAYS}
    if finding.training is not None:
        facts["learned"] = _events(finding.training)
    if trial := finding.trial:
        accuracy, baseline = percents(trial.accuracy, trial.baseline)
        facts |= {
            "score": f"right {accuracy} of the time, against {baseline}",
            "checked": _events(trial.cases),
        }
        facts["risk"] = _risk(trial.warnings) if finding.marks_risk else ""
    return _HEADLINES[finding.standing].format(**facts)


def _risk(warnings: Record) -> str:
    return (
        f" They do pick out riskier times: their warnings came true {percent(warnings.precision)} "
        f"of the time, against {percent(warnings.base_rate)} for a warning at random."
    )


def method(finding: Finding, trial: Trial) -> str:
    learned = (
        f"Learned from {period(finding.training.table.index)}, and checked" if finding.training else "Checked"
    )
    start = " Forecasts start from readings still in range." if finding.question.starts_in_range else ""
    return f"{learned} on {period(trial.cases.table.index)}.{start}{_deciding(trial.rules)}"


def _deciding(rules: RuleSet) -> str:
    if rules.pool is not None:
        members = counted(len(rules.lists), "rule set")
        return f" {members} decide together. These are their commonest rules, numbered as in the rule file."
    if rules.lists[0].combine is Combine.SUM:
        return " Each rule that applies adds points to its side, and the side with more points wins."
    if rules.lists[0].combine is Combine.STRONGEST:
        return " Where rules disagree, the one that was more reliable decides."
    return ""


def record_sentence(record: Record, question: Question) -> str:
    """As in "right in 12 of 15 readings (80%), on 11 days"."""
    if not record.rows:
        return "never applied"
    days = counted(record.days, "day")
    if question.horizon:
        episodes = f"{counted(record.episodes, 'episode')} on {days}, and {record.hits:,} came true"
        return f"{episodes}; right {percent(record.precision)} of that time"
    readings = f"{record.correct:,} of {counted(record.rows, 'reading')}"
    return f"right in {readings} ({percent(record.precision)}) on {days}"


def overall_rate(evidence: RuleEvidence, question: Question) -> str:
    answer = words(question).yes if evidence.rule.label == question.yes else words(question).no
    return f"{percent(evidence.checked.base_rate)} {answer} overall"


def accuracies(trial: Trial) -> list[tuple[str, float, str]]:
    """The rules and the two baselines: each one's name, and its accuracy as a number and as text."""
    question = trial.cases.question
    usual = words(question).yes if trial.majority == question.yes else words(question).no
    names = ("The rules", f"Always guessing “{usual}”", "Guessing “same as the last reading”")
    shares = (trial.accuracy, trial.majority_accuracy, trial.last_reading_accuracy)
    return list(zip(names, shares, percents(*shares), strict=True))


def precision_and_recall(trial: Trial) -> str:
    warnings, caught = trial.warnings, trial.caught
    yes, events = words(trial.cases.question).yes, _events(trial.cases)
    if not warnings.rows:
        return f"The rules never said “{yes}”, and the days checked hold {events}."
    said = f"The rules said “{yes}” {counted(warnings.episodes, 'time')}"
    if not caught.rows:
        return f"{said}, and it never came true."
    counts = f"{said}, and {warnings.hits:,} came true. They caught {caught.hits:,} of {events}."
    basis = "Reading by reading, precision" if trial.cases.question.horizon else "Precision"
    return f"{counts} {basis} was {percent(warnings.precision)} and recall {percent(caught.precision)}."


def percents(*shares: float) -> list[str]:
    """Whole percentages, unless that would make different shares look equal."""
    places = 0 if len({round(100 * share) for share in shares}) == len(set(shares)) else 1
    return [percent(share, places) for share in shares]


def period(times: pd.Index) -> str:
    first, last = (f"{time.day} {time:%b %Y}" for time in (times[0], times[-1]))
    return first if first == last else f"{first} to {last}"


def _events(cases: Cases) -> str:
    said = words(cases.question)
    if cases.question.horizon and cases.question.name == "mean":
        return counted(cases.events.episodes, "spell above average", "spells above average")
    return counted(cases.events.episodes, said.event, said.events)


def duration(minutes: int) -> str:
    parts = zip(divmod(minutes, 60), ("hour", "minute"), strict=True)
    return "an hour" if minutes == 60 else " ".join(counted(count, unit) for count, unit in parts if count)
