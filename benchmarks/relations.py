"""FOIL and HYDRA on relational tasks, with default settings. Times are CPU seconds of one fit."""

import argparse
import gc
import resource
import time
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import geometric_mean, mean
from typing import Any, NamedTuple

import numpy as np
from aleph import aleph_seconds
from measuring import print_table
from relational_tasks import (
    ALEPH_FILES,
    DATA,
    Split,
    family,
    few_students,
    flawed_theory,
    published_folds,
    shop,
    student_loan,
    with_test_cases,
)
from sklearn.metrics import f1_score

from rulelearn import FoilClassifier, HydraClassifier, RuleEnsembleClassifier, RuleLearnWarning, load_task
from rulelearn.data.relations.tasks import Task
from rulelearn.logic.literals import Clause
from rulelearn.logic.printing import clause_text

LEARNERS = {"FOIL": FoilClassifier, "HYDRA": HydraClassifier}
KIN = "Father Mother Husband Wife Son Daughter Brother Sister Uncle Aunt Nephew Niece"
SPLITS = {
    "student loan": lambda: [student_loan()],
    "KRK": lambda: [with_test_cases(load_task(DATA / "krk/krk.d"))],
    **{name: lambda name=name: published_folds(name) for name in ALEPH_FILES},
    "UW-CSE": lambda: [with_test_cases(load_task(DATA / f"uwcse/fold{number}")) for number in range(1, 6)],
}

Row = dict[str, object]


class Trial(NamedTuple):
    model: Any
    seconds: float
    truth: Any
    predicted: Any

    @classmethod
    def of(cls, learner: Any, training: Task, test: Task, **settings: Any) -> "Trial":
        gc.collect()
        start = time.process_time()
        model = learner(background=training.background, **settings).fit(training.X, training.y)
        seconds = time.process_time() - start
        return cls(model, seconds, test.y.to_numpy(), model.predict(test.X, test.background))


def accuracy(trials: Sequence[Trial]) -> str:
    return f"{100 * np.concatenate([trial.truth == trial.predicted for trial in trials]).mean():.1f}"


def size(trials: Sequence[Trial]) -> str:
    rule_sets = [trial.model.rules_ for trial in trials]
    return f"{mean(r.n_rules for r in rule_sets):.0f} / {mean(r.n_literals for r in rule_sets):.0f}"


def peak_memory() -> Row:
    """Of the whole process so far."""
    return {"Peak MB": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024}


def held_out(arguments: argparse.Namespace) -> Iterator[Row]:
    """Accuracy in percent; for UW-CSE, the mean F1 of the folds."""
    for name, splits in SPLITS.items():
        row: Row = {"Task": name}
        for label, learner in LEARNERS.items():
            trials = [Trial.of(learner, *split) for split in splits()]
            seconds = [trial.seconds for trial in trials]
            row[label] = (
                f"F1 {mean(f1_score(t.truth, t.predicted) for t in trials):.2f}"
                if name == "UW-CSE"
                else accuracy(trials)
            )
            row[f"{label} rules / literals"] = size(trials)
            row[f"{label} s, mean / most"] = f"{mean(seconds):.2f} / {max(seconds):.2f}"
        yield row | peak_memory()


def definitions(arguments: argparse.Namespace) -> Iterator[Row]:
    """Pedigrees are tested on a new one three times as large, and the others on all their cases."""
    tasks: dict[str, Split] = {
        "trains": (load_task(DATA / "trains"),) * 2,
        "member": with_test_cases(load_task(DATA / "foil_lists/member.d")),
        **{name: (family(name, 40, 0), family(name, 120, 1)) for name in ("grandparent", "ancestor")},
        **{name: (load_task(DATA / "hinton", target=name),) * 2 for name in KIN.split()},
    }
    for name, split in tasks.items():
        trial = Trial.of(FoilClassifier, *split)
        clauses = (clause_text(Clause(rule.head, rule.body)) for rule in trial.model.rules_.rules)
        yield {
            "Task": name,
            "Right": accuracy([trial]),
            "FOIL's definition": "<br>".join(f"`{c}`" for c in clauses),
        }


def theory(arguments: argparse.Namespace) -> Iterator[Row]:
    splits = list(few_students(20))
    for start, rules in (("no theory", None), ("flawed theory", flawed_theory())):
        trials = {
            name: [Trial.of(each, *split, initial_rules=rules) for split in splits]
            for name, each in LEARNERS.items()
        }
        yield {
            "Student loan, 50 examples, 20 trials": start,
            **{name: accuracy(each) for name, each in trials.items()},
        }


def voting(arguments: argparse.Namespace) -> Iterator[Row]:
    settings = {"estimator": FoilClassifier(), "combine": "vote", "random_state": 0}
    splits = published_folds("mutagenesis")
    trials = [Trial.of(RuleEnsembleClassifier, *split, **settings) for split in splits]
    votes = np.concatenate([t.model.confidence(test.X) for t, (_, test) in zip(trials, splits, strict=True)])
    is_right = np.concatenate([trial.truth == trial.predicted for trial in trials])
    for least in range(6, 12):
        answered = votes >= least
        yield {
            "Mutagenesis, FOIL voters of 11": least,
            "Answered": f"{100 * answered.mean():.1f}",
            "Right": f"{100 * is_right[answered].mean():.1f}",
        }


def scale(arguments: argparse.Namespace) -> Iterator[Row]:
    """The best possible accuracy is 98%."""
    test = load_task(shop(100_000, seed=1), target="loyal")
    for n_facts in (100_000, 1_000_000):
        tables, start = shop(n_facts, seed=0), time.process_time()
        training = load_task(tables, target="loyal")
        row: Row = {
            "Facts": f"{n_facts:,}",
            "Examples": f"{len(training.X):,}",
            "Load s": f"{time.process_time() - start:.1f}",
        }
        for name, learner in LEARNERS.items():
            trial = Trial.of(learner, training, test)
            row[name] = f"{accuracy([trial])}, {size([trial])}, {trial.seconds:.1f} s"
        yield row | peak_memory()


def against_aleph(arguments: argparse.Namespace) -> Iterator[Row]:
    """On the first fold of each task."""
    if arguments.aleph is None:
        return
    ratios: dict[str, list[float]] = {name: [] for name in LEARNERS}
    for name, splits in SPLITS.items():
        training, test = splits()[0]
        theirs = aleph_seconds(arguments.aleph, name, training)
        ours = {label: Trial.of(learner, training, test).seconds for label, learner in LEARNERS.items()}
        for label, seconds in ours.items():
            ratios[label].append(theirs / seconds)
        yield {"Task": name, "Aleph": f"{theirs:.2f}", **{label: f"{s:.2f}" for label, s in ours.items()}}
    yield {
        "Task": "Times faster, geometric mean",
        **{n: f"{geometric_mean(r):.1f}" for n, r in ratios.items()},
    }


def main() -> None:
    tables = {each.__name__: each for each in (held_out, definitions, theory, voting, scale, against_aleph)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--only", nargs="+", choices=tables, default=list(tables), help="the tables to measure"
    )
    parser.add_argument("--aleph", type=Path, help="your copy of Aleph 5, as one Prolog file")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", RuleLearnWarning)
    for name in arguments.only:
        print_table(name.replace("_", " ").capitalize(), tables[name](arguments))


if __name__ == "__main__":
    main()
