"""The net with monotonicity hints, of Sill and Abu-Mostafa, "Monotonicity Hints" (NIPS 1996)."""

from collections.abc import Iterator
from copy import copy
from itertools import islice
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import RegressorMixin
from sklearn.utils.validation import check_is_fitted

from rulelearn.arrays import Floats
from rulelearn.data.tables.schema import Column
from rulelearn.data.tables.table import Table
from rulelearn.errors import InputError
from rulelearn.learners.base import (
    Classifier,
    TableEstimator,
    TrainingSet,
    usable_columns,
)
from rulelearn.learners.directions import column_directions
from rulelearn.learners.inputs import SCALINGS, InputCoder
from rulelearn.learners.network import (
    LINEAR,
    SIGMOID,
    Examples,
    Network,
    Objective,
    Output,
    class_probabilities,
    decay,
    descend,
    misfit,
    total,
)
from rulelearn.learners.pairs import draw_pairs, hint_penalty
from rulelearn.learners.settings import check_choice, check_number, random_state_of

_STEPS_TO_FIND_DIRECTIONS = 300
# A wide table gets fewer pairs for each column, so that pairs times inputs stays within this.
_PAIR_BUDGET = 2_000_000
_STAGES = 25


class _MonotonicNet(TableEstimator):
    _output: Output

    def __init__(
        self,
        *,
        monotonic_cst: Any = None,
        hint_weight: float = 5000.0,
        n_pairs: int = 500,
        n_hidden: int = 6,
        n_steps: int = 500,
        weight_decay: float = 10.0,
        scaling: str = "ranks",
        validation_fraction: float = 0.0,
        random_state: Any = 0,
    ) -> None:
        self.monotonic_cst = monotonic_cst
        self.hint_weight = hint_weight
        self.n_pairs = n_pairs
        self.n_hidden = n_hidden
        self.n_steps = n_steps
        self.weight_decay = weight_decay
        self.scaling = scaling
        self.validation_fraction = validation_fraction
        self.random_state = random_state

    def stages(self) -> Iterator[tuple[int, Self]]:
        """About 25 evenly spaced step numbers, each with the model as it was after that step."""
        check_is_fitted(self)
        for step, weights in self._stages.items():
            stage = copy(self)
            stage.weights_ = weights
            yield step, stage

    def _check_settings(self) -> None:
        for name in ("n_pairs", "n_steps"):
            check_number(name, getattr(self, name), 1)
        for name in ("hint_weight", "weight_decay", "validation_fraction"):
            check_number(name, getattr(self, name), 0, whole=False)
        check_number("n_hidden", self.n_hidden, 0)
        check_choice("scaling", self.scaling, tuple(SCALINGS))

    def _train(self, table: Table, columns: tuple[Column, ...], targets: Floats, row_weights: Floats) -> None:
        self._check_settings()
        random = random_state_of(self.random_state)
        self._coder = InputCoder(table, columns, self.scaling)
        self._network = Network(self._coder.n_inputs, self.n_hidden, len(targets))
        start = self._network.initial_weights(random)
        examples = Examples(
            self._coder.inputs(table, np.float32), targets.astype(np.float32), row_weights.astype(np.float32)
        )
        held_out, examples = self._split(examples, random)
        signs = self._signs(table, examples)
        self.directions_ = {name: int(each[0]) for name, each in signs.items() if len(each) == 1}
        terms = [misfit(self._network, self._output, examples)]
        if self.weight_decay:
            terms.append(decay(self._network, self.weight_decay, hidden_share=0.1))
        if self.hint_weight and signs:
            terms.append(self._penalty(table, signs, random))
        self._follow(descend(total(*terms), start, 1 / len(examples)), held_out)

    def _split(self, examples: Examples, random: np.random.RandomState) -> tuple[Examples, Examples]:
        n_held_out = round(self.validation_fraction * len(examples))
        if self.validation_fraction and not 0 < n_held_out < len(examples):
            raise InputError(
                f"validation_fraction holds out {n_held_out} of {len(examples)} rows. "
                "Choose a share that leaves rows on both sides."
            )
        return examples.split(n_held_out, random)

    def _signs(self, table: Table, examples: Examples) -> dict[str, Floats]:
        """For each hinted column, its direction for every output: as given, or as in a linear model."""
        if self.monotonic_cst is not None:
            given = column_directions(self.monotonic_cst, table)
            return {name: np.array([direction], dtype=np.float32) for name, direction in given.items()}
        linear = Network(self._network.n_inputs, 0, self._network.n_outputs)
        steps = descend(misfit(linear, self._output, examples), np.zeros(linear.n_weights), 1 / len(examples))
        slopes, _ = linear.layers(next(islice(steps, _STEPS_TO_FIND_DIRECTIONS - 1, None)))
        signs = {
            scale.column.name: np.sign(slopes[:, self._coder.starts[scale.column.name]])
            for scale in self._coder.scales
        }
        return {name: each.astype(np.float32) for name, each in signs.items() if each.any()}

    def _penalty(self, table: Table, signs: dict[str, Floats], random: np.random.RandomState) -> Objective:
        n_pairs = min(self.n_pairs, max(_PAIR_BUDGET // (len(signs) * self._network.n_inputs), 1))
        moves = {name: self.directions_.get(name, 1) for name in signs}
        pairs = Table(draw_pairs(table, self._coder, moves, n_pairs, random), table.names)
        by_pair = np.array([signs[name] * move for name, move in moves.items()]).T.repeat(n_pairs, axis=1)
        inputs = self._coder.inputs(pairs, np.float32)
        return hint_penalty(self._network, self._output, inputs, by_pair, self.hint_weight)

    def _follow(self, steps: Iterator[Floats], held_out: Examples) -> None:
        """Keep the last weights or, if rows are held out, the first with the lowest error on those."""
        self._stages, lowest = {}, np.inf
        for step, weights in enumerate(islice(steps, self.n_steps), start=1):
            if step % max(self.n_steps // _STAGES, 1) == 0:
                self._stages[step] = weights
            error = self._validation_error(weights, held_out) if len(held_out) else -step
            if error < lowest:
                self.weights_, self.best_step_, lowest = weights, step, error

    def _validation_error(self, weights: Floats, held_out: Examples) -> float:
        scores = self._network.forward(weights, held_out.inputs).scores
        return float(self._errors(scores, held_out.targets) @ held_out.row_weights)

    def _errors(self, scores: Floats, targets: Floats) -> Any:
        raise NotImplementedError

    def _scores(self, X: Any) -> Floats:
        table = self._table(X)
        return self._network.forward(self.weights_, self._coder.inputs(table)).scores


class MonotonicNetClassifier(_MonotonicNet, Classifier):
    """A net that is penalised wherever its answer moves against a column's direction.

    It minimises the log loss summed over the rows, plus `hint_weight` times the mean squared violation
    on `n_pairs` made-up pairs of rows for each column, plus `weight_decay`. That is no guarantee.

    `monotonic_cst` gives the directions of the probability of `pos_label` (by default the second class).
    If it is None, they are the signs of a linear model; either way `directions_` shows them. With more
    than two classes each has an output unit, whose directions always come from the linear model.

    `scaling` turns numbers into normal scores ("ranks") or standard deviations ("standard"). Training
    takes `n_steps` batch steps. `hint_weight=0` gives a plain net, and `n_hidden=0` a linear model.
    `validation_fraction` holds rows out, and keeps the weights that err least on them.
    """

    _output = SIGMOID

    def __init__(
        self,
        *,
        monotonic_cst: Any = None,
        pos_label: Any = None,
        hint_weight: float = 5000.0,
        n_pairs: int = 500,
        n_hidden: int = 6,
        n_steps: int = 500,
        weight_decay: float = 10.0,
        scaling: str = "ranks",
        validation_fraction: float = 0.0,
        class_weight: Any = None,
        random_state: Any = 0,
    ) -> None:
        super().__init__(
            monotonic_cst=monotonic_cst,
            hint_weight=hint_weight,
            n_pairs=n_pairs,
            n_hidden=n_hidden,
            n_steps=n_steps,
            weight_decay=weight_decay,
            scaling=scaling,
            validation_fraction=validation_fraction,
            random_state=random_state,
        )
        self.pos_label = pos_label
        self.class_weight = class_weight

    def _learn(self, training: TrainingSet) -> None:
        n_classes = len(training.classes)
        if n_classes > 2 and column_directions(self.monotonic_cst, training.table):
            raise InputError(
                f"monotonic_cst needs two classes, and there are {n_classes}. Merge classes, or leave it out."
            )
        self._positive = 1 if self.pos_label is None else training.position_of(self.pos_label, "pos_label")
        units = np.arange(n_classes) if n_classes > 2 else np.array([self._positive])
        targets = (training.y == units[:, None]).astype(float)
        self._train(training.table, training.columns, targets, training.class_weights[training.y])

    def _errors(self, scores: Floats, targets: Floats) -> Any:
        if len(scores) == 1:
            return (scores[0] > 0) != targets[0]
        return scores.argmax(axis=0) != targets.argmax(axis=0)

    def predict_proba(self, X: Any) -> Floats:
        scores = self._scores(X)
        if len(scores) == 1:
            scores = np.where(np.arange(2)[:, None] == self._positive, scores, -scores)
        return class_probabilities(scores)


class MonotonicNetRegressor(RegressorMixin, _MonotonicNet):
    """The same net with a linear output, fitted by squared error to y scaled to unit variance.

    The settings are those of `MonotonicNetClassifier`, and directions refer to y.
    """

    _output = LINEAR

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from the rows of X that have a number in y."""
        table, labels = self._labelled_rows(X, y)
        numbers = pd.to_numeric(labels, errors="coerce").to_numpy(dtype=float, na_value=np.nan)
        if len(strays := labels[~np.isfinite(numbers)]):
            raise InputError(f"y must hold finite numbers, not {strays.tolist()[0]!r}. Correct that value.")
        self._mean, self._spread = numbers.mean(), numbers.std()
        targets = (numbers - self._mean) / (self._spread or 1)
        self._train(table, usable_columns(table), targets[None], np.ones(table.n_rows))
        return self

    def _errors(self, scores: Floats, targets: Floats) -> Any:
        return (scores[0] - targets[0]) ** 2

    def predict(self, X: Any) -> Floats:
        return self._scores(X)[0] * self._spread + self._mean
