"""Our learners and their peers, each as a function from a split to its answers, size and fit time.

We are timed from the table as it was read. A peer is timed on input already in the form that it needs.
"""

import os
import shutil
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from measuring import median_seconds
from sklearn.ensemble import RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier

import rulelearn

WEKA_JAR = Path("/usr/share/java/weka.jar")
LARGE = 3500  # rows


@dataclass(frozen=True)
class Split:
    """`y` holds class numbers, and `training` and `test` hold row positions."""

    X: pd.DataFrame
    y: np.ndarray
    training: np.ndarray
    test: np.ndarray
    repeats: int

    def timed_fit(self, model: Any, X: pd.DataFrame, **options: Any) -> float:
        return median_seconds(
            partial(model.fit, X.iloc[self.training], self.y[self.training], **options), self.repeats
        )


class Outcome(NamedTuple):
    prediction: Any
    confidence: Any
    conditions: int
    seconds: float


@dataclass(frozen=True)
class Contestant:
    """`lacks` names what must be installed first. `suits` leaves out the tables it cannot do in time."""

    run: Callable[[Split], Outcome]
    lacks: str | None = None
    suits: Callable[[np.ndarray], bool] = lambda y: True
    is_ours: bool = False


def contestants(rscript: str, weka_jar: Path) -> dict[str, Contestant]:
    def ours(model: Any) -> Contestant:
        return Contestant(partial(_ours, model), is_ours=True)

    return {
        "foil": ours(rulelearn.FoilClassifier()),
        "hydra": ours(rulelearn.HydraClassifier()),
        "scorecard": ours(rulelearn.ScorecardClassifier()),
        "id3": ours(rulelearn.ID3Classifier()),
        "ensemble-11": ours(rulelearn.RuleEnsembleClassifier(n_estimators=11, random_state=0)),
        "ensemble-25": ours(rulelearn.RuleEnsembleClassifier(n_estimators=25, random_state=0)),
        "c5.0": Contestant(partial(_c50, rscript), None if _has_c50(rscript) else "R's C50 (see --rscript)"),
        "jrip": Contestant(
            partial(_jrip, weka_jar), _absent("jpype") if weka_jar.is_file() else "Weka (see --weka-jar)"
        ),
        "wittgenstein": Contestant(
            _wittgenstein, _absent("wittgenstein"), lambda y: y.max() == 1 and len(y) <= LARGE
        ),
        "figs": Contestant(_figs, _absent("imodels"), lambda y: y.max() == 1),
        "forest": Contestant(partial(_trees, RandomForestClassifier(random_state=0))),
        "tree": Contestant(partial(_trees, DecisionTreeClassifier(random_state=0))),
    }


def _absent(module: str) -> str | None:
    return None if find_spec(module) else f"the Python module {module}"


def _has_c50(rscript: str) -> bool:
    command = [rscript, "-e", "library(C50)"]
    return bool(shutil.which(rscript)) and subprocess.run(command, capture_output=True).returncode == 0


def _ours(model: Any, split: Split) -> Outcome:
    seconds = split.timed_fit(model, split.X)
    rows = split.X.iloc[split.test]
    return Outcome(model.predict(rows), model.confidence(rows), model.rules_.n_literals, seconds)


def _answers(model: Any, rows: pd.DataFrame) -> tuple[Any, Any]:
    return np.asarray(model.predict(rows), dtype=int), model.predict_proba(rows).max(axis=1)


def _trees(model: Any, split: Split) -> Outcome:
    X = pd.get_dummies(split.X, dtype=float)
    seconds = split.timed_fit(model, X)
    trees = [member.tree_ for member in getattr(model, "estimators_", [model])]
    conditions = sum((tree.compute_node_depths() - 1)[tree.children_left < 0].sum() for tree in trees)
    return Outcome(*_answers(model, X.iloc[split.test]), conditions, seconds)


def _figs(split: Split) -> Outcome:
    from imodels import FIGSClassifier

    def conditions(node: Any, depth: int = 0) -> int:
        return (
            depth
            if node.left is None
            else conditions(node.left, depth + 1) + conditions(node.right, depth + 1)
        )

    model, X = FIGSClassifier(random_state=0), pd.get_dummies(split.X, dtype=float)
    X = X.fillna(X.iloc[split.training].median())
    seconds = split.timed_fit(model, X)
    return Outcome(*_answers(model, X.iloc[split.test]), sum(map(conditions, model.trees_)), seconds)


def _wittgenstein(split: Split) -> Outcome:
    from wittgenstein import RIPPER

    texts = split.X.columns.difference(split.X.select_dtypes("number").columns)
    model, X = RIPPER(random_state=0), split.X.astype(dict.fromkeys(texts, object))
    rarer = int(np.bincount(split.y[split.training]).argmin())
    seconds = split.timed_fit(model, X, pos_class=rarer)
    is_rarer, confidence = _answers(model, X.iloc[split.test])
    return Outcome(np.where(is_rarer, rarer, 1 - rarer), confidence, model.ruleset_.count_conds(), seconds)


def _plainly_named(split: Split) -> pd.DataFrame:
    """The table and its class, with names and categories that no file format needs to quote."""
    columns = {}
    for position, (_, column) in enumerate(split.X.items()):
        columns[f"c{position}"] = column if column.dtype.kind in "iuf" else _numbered(column)
    return pd.DataFrame({**columns, "class": _numbered(split.y)})


def _numbered(values: Any) -> pd.Categorical:
    codes, distinct = pd.factorize(values, sort=True)
    return pd.Categorical.from_codes(codes, [f"v{code:04}" for code in range(len(distinct))])


def _c50(rscript: str, split: Split) -> Outcome:
    rows = _plainly_named(split)
    with TemporaryDirectory() as folder:
        rows.iloc[split.training].to_csv(Path(folder, "training.csv"), index=False)
        rows.iloc[split.test].to_csv(Path(folder, "test.csv"), index=False)
        command = [rscript, str(Path(__file__).with_name("c50.R")), folder, str(split.repeats)]
        subprocess.run(command, check=True, env={**os.environ, "OMP_NUM_THREADS": "1"})
        answers = pd.read_csv(Path(folder, "answers.csv"))
    prediction = rows["class"].cat.categories.get_indexer(answers["prediction"])
    return Outcome(prediction, answers["confidence"], answers["conditions"][0], answers["seconds"][0])


def _jrip(weka_jar: Path, split: Split) -> Outcome:
    model = _warm_jrip(weka_jar)
    rows = _plainly_named(split)
    training, test = _instances(rows.iloc[split.training]), _instances(rows.iloc[split.test])
    seconds = median_seconds(partial(model.buildClassifier, training), split.repeats)
    shares = np.array([model.distributionForInstance(test.instance(row)) for row in range(len(split.test))])
    conditions = sum(int(rule.size()) for rule in model.getRuleset().toArray())
    return Outcome(shares.argmax(axis=1), shares.max(axis=1), conditions, seconds)


@cache
def _warm_jrip(weka_jar: Path) -> Any:
    """A JRip whose code the JVM has had reason to compile."""
    import jpype

    jpype.startJVM("-XX:+UseSerialGC", classpath=[str(weka_jar)])
    model = jpype.JClass("weka.classifiers.rules.JRip")()
    a, b, c = np.random.default_rng(0).random((3, 2000))
    rows = _instances(pd.DataFrame({"a": a, "b": _numbered(b // 0.2), "class": _numbered(a + b + c > 1.5)}))
    for _ in range(10):
        model.buildClassifier(rows)
    return model


def _instances(rows: pd.DataFrame) -> Any:
    from jpype import JClass

    def kind(column: pd.Series) -> str:
        return f"{{{','.join(column.cat.categories)}}}" if column.dtype == "category" else "numeric"

    header = "".join(f"@attribute {name} {kind(column)}\n" for name, column in rows.items())
    arff = f"@relation rows\n{header}@data\n{rows.to_csv(header=False, index=False, na_rep='?')}"
    instances = JClass("weka.core.Instances")(JClass("java.io.StringReader")(arff))
    instances.setClassIndex(rows.shape[1] - 1)
    return instances
