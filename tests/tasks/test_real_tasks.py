"""The public tasks, against the counts in their own description, and the example folders."""

from pathlib import Path

import pytest

from rulelearn import FoilClassifier, load_task, parse_rules

pytestmark = pytest.mark.filterwarnings("ignore::rulelearn.RuleLearnWarning")

EXAMPLES = Path(__file__).parents[2] / "examples"
COUNTS = [
    ("student_loan/csv", "no_payment_due", 643, 357),
    ("student_loan/prolog", "no_payment_due", 643, 357),
    ("trains", None, 5, 5),
    ("mutagenesis/mutagenesis.b", None, 125, 63),
    ("carcinogenesis", None, 162, 136),
    ("alzheimer/amine.b", None, 343, 343),
    ("alzheimer/toxic.b", None, 443, 443),
    ("pyrimidines", None, 1394, 1394),
    ("krk/krk.d", None, 336, 664),
    ("hinton", "Father", 12, 24 * 24 - 12),
    ("foil_lists/member.d", None, 22, 19),
    ("foil_lists/ncm.d", None, 21, 189),
    ("foil_lists/sort.d", None, 65, 65 * 65 - 65),
    ("foil_lists/qs44.d", None, 65, 65 * 65 - 65),
    ("foil_lists/ackermann.d", None, 51, 21**3 - 51),
    ("foil_crx", None, 217, 273),
    ("popper_kinship-pi", None, 5, 1),
    ("popper_trains1", None, 394, 606),
    ("popper_zendo1", None, 20, 20),
    ("popper_imdb3", None, 4075, 117_726),
    ("popper_iggp-rps-next-score", None, 108, 356),
]


def true_and_false(task):
    is_true = task.y.isin([True, "pos"])
    return is_true.sum(), (~is_true).sum()


@pytest.mark.parametrize("path, target, n_true, n_false", COUNTS)
def test_a_public_task_has_its_published_examples(shared_data, path, target, n_true, n_false):
    task = load_task(shared_data / "relational" / path, target=target)
    assert true_and_false(task) == (n_true, n_false)
    assert task.y.name not in dict(task.background.signatures)


@pytest.mark.parametrize(
    "pattern, n_true, n_false",
    [("krk", 3240, 6760), ("foil_crx", 90, 110), ("uwcse/fold*", 113, 16_601), ("imdb/Fold*", 382, 764)],
)
def test_a_public_task_has_its_published_test_cases(shared_data, pattern, n_true, n_false):
    counts = [true_and_false(load_task(path).test) for path in (shared_data / "relational").glob(pattern)]
    assert tuple(map(sum, zip(*counts, strict=True))) == (n_true, n_false)


def test_the_bikes_example_predicts_for_a_part_never_seen():
    task = load_task(EXAMPLES / "bikes", target="returned")
    new = load_task(EXAMPLES / "bikes/new", target="returned", require_labels=False)
    rules = parse_rules(str(FoilClassifier(background=task.background).fit(task.X, task.y).rules_))
    assert rules.predict(new.X, background=new.background).tolist() == ["yes", "no"]


def test_the_rivers_example_gives_a_recursive_definition():
    task = load_task(EXAMPLES / "rivers", closed_world=True)
    model = FoilClassifier(background=task.background).fit(task.X, task.y)
    assert model.score(task.X, task.y) == 1
    assert sorted([goal.name for goal in rule.body].count("reaches") for rule in model.rules_.rules) == [0, 1]
