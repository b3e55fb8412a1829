"""What is learned from relations, and what must not be."""

import itertools
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from joblib import parallel_config
from relations.worlds import (
    accuracy,
    clauses,
    forest,
    garage,
    learned,
    pairs_task,
    reachability,
    recalls,
)

from rulelearn import (
    Background,
    FoilClassifier,
    HydraClassifier,
    RuleEnsembleClassifier,
    RuleLearnError,
    RuleLearnWarning,
    load_task,
    parse_rules,
)
from rulelearn.data.relations.argument_types import Role, Types
from rulelearn.data.relations.tasks import Task
from rulelearn.data.tables.table import Table
from rulelearn.induction import problem
from rulelearn.induction.relations.skew import default_class_weights
from rulelearn.logic.parsing import parse_program

EXAMPLES = Path(__file__).parents[2] / "examples"
both_learners = pytest.mark.parametrize("learner", [FoilClassifier, HydraClassifier])


def test_look_ahead_a_threshold_and_negation_make_one_clause():
    model = learned(FoilClassifier, recalls(100, seed=0))
    assert (model.rules_.n_rules, model.rules_.n_literals) == (1, 4)
    assert accuracy(model, recalls(200, seed=1)) == 1


def test_negation_can_be_forbidden():
    model = learned(HydraClassifier, recalls(100, seed=0), negation=False)
    assert model.rules_.rules
    assert not any("\\+" in clause or "\\=" in clause for clause in clauses(model))


@both_learners
def test_many_examples_are_searched_on_samples(learner):
    assert accuracy(learned(learner, recalls(5000, seed=0)), recalls(500, seed=1)) == 1


def shop(seed):
    """Every table numbers its rows from 1, and ages and days lie among those numbers."""
    random = np.random.default_rng(seed)
    people = pd.DataFrame({"id": range(1, 121), "age": random.integers(18, 80, 120)})
    products = pd.DataFrame({"id": range(1, 101), "kind": random.choice(["toy", "book", "food"], 100)})
    customer, product, day = random.integers(1, [[121], [101], [71]], (3, 300))
    orders = pd.DataFrame({"customer_id": customer, "product_id": product, "day": day})
    early_toys = customer[(products.kind.values[product - 1] == "toy") & (day < 35)]
    keen = pd.DataFrame({"customer_id": people.id, "keen": people.id.isin(early_toys)})
    return load_task(
        {"customers": people, "products": products, "orders": orders, "keen": keen}, target="keen"
    )


def test_row_numbers_join_only_their_own_kind():
    task = shop(0)
    types = Types(task.background, ("keen", 1), task.background.encode(Table(task.X)), ["customer_id"])
    (person, age), (product, _) = types.of(("customers", 2)), types.of(("products", 2))
    buyer, bought, day = types.of(("orders", 3))
    assert (buyer, bought) == (person, product)
    assert len({person.type, product.type, age.type}) == 3
    assert age.role is day.role is Role.QUANTITY


def test_hydra_describes_the_other_class_by_negating_a_long_clause():
    model = learned(HydraClassifier, shop(0))
    assert (model.rules_.n_rules, model.rules_.n_literals) == (2, 6)
    assert accuracy(model, shop(1)) > 0.97


@pytest.mark.parametrize(
    ("counts", "weights"),
    [((500, 10), [1, 1]), ((10, 2000), [1, 0.5]), ((90_000, 10), [0.2, 1]), ((9000, 10, 10), [1, 1, 1])],
)
def test_only_a_very_rare_relation_has_its_false_tuples_weighed_down(counts, weights):
    assert default_class_weights(np.arange(len(counts)).repeat(counts)).tolist() == weights


def test_two_variables_are_compared():
    def duels(seed):
        random = np.random.default_rng(seed)
        height = pd.Series(random.normal(170 + 50 * seed, 10, 40).round(1), [f"p{n}" for n in range(40)])
        one, other = random.choice(height.index, (2, 200))
        wins = pd.DataFrame({"a": one, "b": other, "wins": height[one].values > height[other].values})
        return load_task({"height": height.reset_index(), "wins": wins}, target="wins")

    assert accuracy(learned(FoilClassifier, duels(0)), duels(1)) == 1


@both_learners
def test_a_recursive_definition_holds_at_depths_never_seen(learner):
    model = learned(learner, reachability(forest(22, seed=0)))
    chain = nx.DiGraph(itertools.pairwise(f"link{number}" for number in range(30)))
    assert accuracy(model, reachability(chain)) == 1


def test_a_learned_recursion_ends_on_new_facts_with_a_cycle():
    model = learned(FoilClassifier, reachability(forest(22, seed=0)))
    ring = nx.DiGraph([("a", "b"), ("b", "c"), ("c", "a"), ("c", "d")])
    assert accuracy(model, reachability(ring)) == 1


@pytest.mark.filterwarnings("ignore:.*[Nn]o rule")
def test_a_symmetric_target_is_not_defined_by_its_mirror_image():
    random = np.random.default_rng(0)
    pairs = {(f"n{a}", f"n{b}") for a, b in random.integers(20, size=(40, 2))}
    task = pairs_task(forest(20, seed=0).edges, pairs | {pair[::-1] for pair in pairs})
    assert not any("goal(B, A)" in clause for clause in clauses(learned(FoilClassifier, task)))


@pytest.mark.filterwarnings("ignore:.*[Nn]o rule")
def test_twins_do_not_vouch_for_each_other():
    """Each has its twin's label, but a call along `twin` would go round for ever."""
    people = [f"p{number}" for number in range(60)]
    twins = [(person, people[at ^ 1]) for at, person in enumerate(people)]
    y = pd.Series(np.random.default_rng(0).random(30).repeat(2) < 0.5, name="tall")
    task = Task(pd.DataFrame({"person": people}), y, Background({"twin": twins}))
    assert not learned(FoilClassifier, task).rules_.rules


def library(seed):
    """Papers mostly cite earlier ones on their own topic, and a keyword tells the topic nine times in ten."""
    random, papers = np.random.default_rng(seed), np.array([f"paper{number}" for number in range(300)])
    is_physics = random.random(300) < 0.4
    cites = [
        (papers[at], papers[random.choice(np.flatnonzero(is_physics[:at] == is_alike))])
        for at in [*range(20, 300)] * 2
        for is_alike in [is_physics[at] ^ (random.random() < 0.02)]
    ]
    says = [(paper,) for paper in papers[is_physics ^ (random.random(300) < 0.1)]]
    background = Background({"cites": cites, "says_quark": says})
    return Task(pd.DataFrame({"paper": papers}), pd.Series(is_physics, name="physics"), background)


@both_learners
def test_recursion_that_only_works_on_the_training_labels_is_given_up(learner):
    assert accuracy(learned(learner, library(0)), library(1)) > 0.85


@both_learners
def test_a_base_case_of_one_example_is_kept(learner):
    def doubling(highest):
        tables = {
            "succ": pd.DataFrame({"a": range(highest), "b": range(1, highest + 1)}),
            "zero": pd.DataFrame({"a": [0]}),
            "double": pd.DataFrame([(n, 2 * n) for n in range(highest // 2 + 1)], columns=["a", "b"]),
        }
        return load_task(tables, target="double/2", closed_world=True)

    assert accuracy(learned(learner, doubling(20)), doubling(35)) == 1


@both_learners
def test_a_recursive_definition_of_the_commoner_class(learner):
    def parity(highest):
        background = Background({"succ": [(n, n + 1) for n in range(highest)], "zero": [(0,)]})
        numbers = pd.DataFrame({"n": range(highest + 1)})
        return Task(numbers, (numbers.n % 2 == 0).rename("even"), background)

    assert accuracy(learned(learner, parity(20)), parity(45)) == 1


@both_learners
def test_labels_in_the_background_are_never_read(learner):
    tables = garage(100, seed=0)
    honest = load_task(tables, target="recalled")
    gossip = parse_program("known(X) :- recalled(X, true).", "gossip.pl").clauses
    leaky = Task(honest.X, honest.y, Background(tables, gossip))
    assert clauses(learned(learner, leaky)) == clauses(learned(learner, honest))


def test_prediction_calls_the_learned_clauses_and_not_the_labels():
    model = learned(FoilClassifier, reachability(forest(22, seed=0)))
    facts = Background({"edge": [("x", "y")], "goal": [("x", "z"), ("y", "z")]})
    X = pd.DataFrame([("x", "y"), ("x", "z"), ("y", "z")], columns=["a", "b"])
    assert model.predict(X, background=facts).tolist() == [True, False, False]


@pytest.mark.parametrize("task", [reachability(forest(14, seed=0)), recalls(40, seed=0)])
def test_the_members_of_an_ensemble_do_not_depend_on_n_jobs(task):
    settings = {"estimator": FoilClassifier(), "n_estimators": 4}
    with parallel_config(backend="threading"):
        models = [learned(RuleEnsembleClassifier, task, n_jobs=n, **settings) for n in (1, 4)]
    assert str(models[0].rules_) == str(models[1].rules_)


@both_learners
def test_a_time_limit_gives_the_best_model_so_far(learner, monkeypatch):
    task = recalls(100, seed=0)
    readings = itertools.chain([0.0] * 3, itertools.repeat(np.inf))
    monkeypatch.setattr(problem, "monotonic", lambda: next(readings))
    with pytest.warns(RuleLearnWarning, match="time limit of 5 s"):
        model = learned(learner, task, time_limit=5)
    assert accuracy(model, recalls(200, seed=1)) > 0.7


def test_new_tables_may_have_their_columns_in_another_order():
    saved = parse_rules(str(learned(FoilClassifier, recalls(100, seed=0)).rules_))
    tables = garage(50, seed=1)
    moved = load_task(tables | {"has": tables["has"][["part", "car"]]}, target="recalled")
    assert accuracy(saved, moved) == 1


def test_a_missing_argument_is_named():
    task = reachability(forest(14, seed=0))
    with pytest.raises(RuleLearnError, match="no column 'b'"):
        learned(FoilClassifier, task).rules_.predict(task.X[["a"]].assign(note=1), task.background)


def test_the_bikes_example():
    model = learned(FoilClassifier, load_task(EXAMPLES / "bikes", target="returned"))
    assert clauses(model) == ["returned(Bike) :- fitted(Bike, Part), tested(Part, Years), Years < 4."]


def test_the_rivers_example():
    assert clauses(learned(FoilClassifier, load_task(EXAMPLES / "rivers", closed_world=True))) == [
        "reaches(A, B) :- flows_into(A, B).",
        "reaches(A, B) :- flows_into(A, C), reaches(C, B).",
    ]


@pytest.mark.filterwarnings("ignore:These directives")
def test_trains(shared_data):
    (clause,) = clauses(learned(FoilClassifier, load_task(shared_data / "relational/trains")))
    assert all(goal in clause for goal in ("has_car(Train, Car)", "short(Car)", "closed(Car)"))


def test_member(shared_data):
    assert clauses(learned(FoilClassifier, load_task(shared_data / "relational/foil_lists/member.d"))) == [
        "member(A, B) :- components(B, A, _).",
        "member(A, B) :- components(B, _, C), member(A, C).",
    ]


def test_student_loan_with_no_declarations(shared_data):
    task = load_task(shared_data / "relational/student_loan/csv", target="no_payment_due")
    model = FoilClassifier(background=task.background).fit(task.X[:667], task.y[:667])
    assert model.rules_.n_rules <= 7
    assert model.score(task.X[667:], task.y[667:]) == 1
