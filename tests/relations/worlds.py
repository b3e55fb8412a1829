"""Small invented tasks, and short ways to ask the engine a question."""

import networkx as nx
import numpy as np
import pandas as pd

from rulelearn import Background, load_task
from rulelearn.data.relations.bindings import Bindings
from rulelearn.data.relations.prover import Prover
from rulelearn.logic.literals import Clause
from rulelearn.logic.parsing import parse_program
from rulelearn.logic.printing import clause_text


def background_of(text):
    program = parse_program(text, "world.pl")
    return Background(program.facts, program.clauses)


def solutions(background, query):
    """The set of argument tuples for which the body of the clause `query` holds."""
    (clause,) = parse_program(query, "query").clauses
    one_question = Bindings(np.zeros(1, dtype=np.intp), {})
    found = Prover(background).solve(clause.body, one_question, set(clause.head.args))
    return set(background.symbols.decode(found.matrix(clause.head.args)))


def clauses(model):
    return sorted(clause_text(Clause(rule.head, rule.body), prolog=True) for rule in model.rules_.rules)


def learned(learner, task, **settings):
    return learner(background=task.background, **settings).fit(task.X, task.y)


def accuracy(model, task):
    return (model.predict(task.X, background=task.background) == task.y).mean()


def pairs_task(edges, true_pairs):
    """The target `goal`, which is false for every pair that is not listed."""
    tables = {"edge": edges, "goal": true_pairs}
    frames = {name: pd.DataFrame(sorted(pairs), columns=["a", "b"]) for name, pairs in tables.items()}
    return load_task(frames, target="goal/2", closed_world=True)


def forest(n_nodes, seed):
    random = np.random.default_rng(seed)
    return nx.DiGraph(
        (f"n{node - random.integers(1, min(node, 4) + 1)}", f"n{node}")
        for node in range(1, n_nodes)
        if node % 11
    )


def reachability(graph):
    return pairs_task(graph.edges, nx.transitive_closure(graph).edges)


def garage(n_cars, seed):
    """Tables in which a car is recalled if it has a part lighter than 3 that nobody inspected."""
    random = np.random.default_rng(seed)
    cars = [f"car{seed}_{number}" for number in range(n_cars)]
    parts = pd.DataFrame(
        {
            "car": np.repeat(cars, 3),
            "part": [f"part{seed}_{number}" for number in range(3 * n_cars)],
            "weight": random.integers(1, 7, 3 * n_cars),
        }
    )
    is_inspected = random.random(len(parts)) < 0.5
    is_recalled = np.isin(cars, parts.car[(parts.weight < 3) & ~is_inspected])
    return {
        "has": parts[["car", "part"]],
        "weighs": parts[["part", "weight"]],
        "inspected": parts[["part"]][is_inspected],
        "colour": pd.DataFrame({"car": cars, "colour": random.choice(["red", "blue", "grey"], n_cars)}),
        "recalled": pd.DataFrame({"car": cars, "recalled": is_recalled}),
    }


def recalls(n_cars, seed):
    return load_task(garage(n_cars, seed), target="recalled")
