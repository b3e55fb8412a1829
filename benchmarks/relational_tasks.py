"""The relational benchmark's tasks, as lists of (training, test) pairs."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd

from rulelearn import load_task
from rulelearn.arrays import Ints
from rulelearn.data.relations.tasks import Task

DATA = Path(os.environ.get("RULELEARN_DATA", "../shared/data")) / "relational"
ALEPH_FILES = {
    "mutagenesis": "mutagenesis/mutagenesis.b",
    "amine": "alzheimer/amine.b",
    "toxic": "alzheimer/toxic.b",
    "carcinogenesis": "carcinogenesis/carcinogenesis.b",
}

Split = tuple[Task, Task]


def part_of(task: Task, rows: Ints) -> Task:
    return Task(task.X.iloc[rows], task.y.iloc[rows], task.background)


def with_test_cases(task: Task) -> Split:
    return replace(task, test=None), task.test


def published_folds(name: str) -> list[Split]:
    path = DATA / ALEPH_FILES[name]
    folds = [path.parent / "folds" / f"{path.stem}{number}.f" for number in range(1, 11)]
    return [
        (load_task(path, [other for other in folds if other != fold]), load_task(path, fold))
        for fold in folds
    ]


def student_loan() -> Split:
    """Students whose number is divisible by 3 are held out."""
    task = load_task(DATA / "student_loan/csv", target="no_payment_due")
    is_held_out = task.X.iloc[:, 0].str.removeprefix("student").astype(int) % 3 == 0
    return part_of(task, np.flatnonzero(~is_held_out)), part_of(task, np.flatnonzero(is_held_out))


def few_students(n_trials: int) -> Iterator[Split]:
    """Fifty students to learn from and the other 950 to test on, with the facts that the theory needs."""
    folder = DATA / "student_loan"
    task = load_task([folder / "csv", folder / "prolog/misc.pl"], target="no_payment_due")
    for seed in range(n_trials):
        order = np.random.default_rng(seed).permutation(len(task.X))
        yield part_of(task, order[:50]), part_of(task, order[50:])


def flawed_theory() -> str:
    """The domain theory with no deferment for the disabled, and continuous enrolment for men only."""
    theory = (DATA / "student_loan/prolog/domain-theory.pl").read_text()
    theory, n_removed = re.subn(
        r"eligible_for_deferment\(Student\) :-\s+disability_deferment\(Student\)\.", "", theory
    )
    theory, n_added = re.subn(r"never_left_school\(Student\),", r"\g<0> male(Student),", theory)
    assert n_removed == n_added == 1
    return re.sub(r"disability_deferment\(Student\) :-\s+disabled\(Student\)\.", "", theory)


def family(target: str, n_people: int, seed: int) -> Task:
    """A simulated pedigree, with every true pair of `grandparent` or `ancestor` and all others false."""
    random, people = np.random.default_rng(seed), [f"p{seed}_{number}" for number in range(n_people)]
    facts: dict[str, list[tuple[str, str]]] = {"father": [], "mother": []}
    for child in range(6, n_people):
        for sex, pairs in enumerate(facts.values()):
            elders = [elder for elder in range(max(child - 16, 0), child - 3) if elder % 2 == sex]
            pairs += [(people[random.choice(elders)], people[child])] * (random.random() < 0.7)
    graph = nx.DiGraph([*facts["father"], *facts["mother"]])
    grandparents = {(elder, young) for elder, middle in graph.edges for young in graph[middle]}
    true = sorted(grandparents if target == "grandparent" else nx.transitive_closure(graph).edges)
    tables = {"parent": list(graph.edges), **facts, target: true}
    frames = {name: pd.DataFrame(pairs, columns=["elder", "younger"]) for name, pairs in tables.items()}
    return load_task(frames, target=target, closed_world=True)


def shop(n_facts: int, seed: int) -> dict[str, pd.DataFrame]:
    """Simulated customers, 2% mislabelled. The loyal are young with a card, or bought a costly book."""
    random, n_people = np.random.default_rng(seed), n_facts // 10
    people, items = (
        np.char.add("p", np.arange(n_people).astype(str)),
        np.char.add("i", np.arange(5000).astype(str)),
    )
    kinds = random.choice(["book", "tool", "food", "toy", "plant", "game", "shoe", "lamp"], len(items))
    ages, has_card = random.integers(18, 80, n_people), random.random(n_people) < 0.5
    n_bought = n_facts - n_people - len(items) - has_card.sum()
    buyer, item = random.integers(n_people, size=n_bought), random.integers(len(items), size=n_bought)
    price = random.uniform(1, 100, n_bought).round(2)
    reads = np.isin(np.arange(n_people), buyer[(kinds[item] == "book") & (price >= 60)])
    is_loyal = (reads | ((ages < 30) & has_card)) ^ (random.random(n_people) < 0.02)
    return {
        "bought": pd.DataFrame({"person": people[buyer], "item": items[item], "price": price}),
        "kind": pd.DataFrame({"item": items, "kind": kinds}),
        "age": pd.DataFrame({"person": people, "age": ages}),
        "has_card": pd.DataFrame({"person": people[has_card]}),
        "loyal": pd.DataFrame({"person": people, "loyal": np.where(is_loyal, "yes", "no")}),
    }
