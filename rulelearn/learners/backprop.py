"""A net with one output unit for each class."""

from typing import Any

import numpy as np

from rulelearn.arrays import Floats
from rulelearn.learners.base import Classifier, TrainingSet
from rulelearn.learners.inputs import InputCoder
from rulelearn.learners.network import (
    SIGMOID,
    Examples,
    Network,
    class_probabilities,
    decay,
    minimise,
    misfit,
    sigmoid,
    total,
)
from rulelearn.learners.settings import check_choice, check_number, random_state_of

_DECAYS = (20.0, 6.0, 2.0, 0.6, 0.2)
_ROWS_TO_CHOOSE_DECAY = 6000


class BackpropClassifier(Classifier):
    """Picks the class whose output unit is most active.

    One hidden layer of `n_hidden` units (by default 14 more than there are classes, at most 64), with
    direct input-output connections. Each output is a sigmoid, fitted by log loss in at most `n_steps`
    steps of L-BFGS. By default `weight_decay` is chosen on a held-out part of the training rows.
    Confidence is the top activation or, with `confidence_measure="margin"`, its lead over the next.
    """

    def __init__(
        self,
        *,
        n_hidden: int | None = None,
        weight_decay: float | None = None,
        n_steps: int = 150,
        confidence_measure: str = "activation",
        class_weight: Any = None,
        random_state: Any = 0,
    ) -> None:
        self.n_hidden = n_hidden
        self.weight_decay = weight_decay
        self.n_steps = n_steps
        self.confidence_measure = confidence_measure
        self.class_weight = class_weight
        self.random_state = random_state

    def _learn(self, training: TrainingSet) -> None:
        check_number("n_hidden", self.n_hidden, 0, optional=True)
        check_number("weight_decay", self.weight_decay, 0, whole=False, optional=True)
        check_number("n_steps", self.n_steps, 1)
        check_choice("confidence_measure", self.confidence_measure, ("activation", "margin"))
        random, n_classes = random_state_of(self.random_state), len(training.classes)
        self._coder = InputCoder(training.table, training.columns, "ranks")
        n_hidden = min(14 + n_classes, 64) if self.n_hidden is None else self.n_hidden
        self._network = Network(self._coder.n_inputs, n_hidden, n_classes)
        examples = Examples(
            self._coder.inputs(training.table, np.float32),
            (training.y == np.arange(n_classes)[:, None]).astype(np.float32),
            training.class_weights[training.y].astype(np.float32),
        )
        start = self._network.initial_weights(random)
        self.weight_decay_ = self.weight_decay
        if self.weight_decay_ is None:
            self.weight_decay_ = self._best_decay(examples, start, random)
        self.weights_ = self._trained(examples, start, self.weight_decay_, self.n_steps)

    def _trained(self, examples: Examples, start: Floats, strength: float, n_steps: int) -> Floats:
        objective = total(misfit(self._network, SIGMOID, examples), decay(self._network, strength))
        return minimise(objective, start, n_steps)

    def _best_decay(self, examples: Examples, start: Floats, random: np.random.RandomState) -> float:
        """Weaken the decay for as long as that lowers the loss on a third of the rows, held out."""
        n_rows = min(len(examples), _ROWS_TO_CHOOSE_DECAY)
        held_out, kept = examples.split(n_rows // 3, random, n_rows)
        held_out_loss = misfit(self._network, SIGMOID, held_out)
        best, lowest = _DECAYS[0], np.inf
        for strength in _DECAYS:
            loss, _ = held_out_loss(self._trained(kept, start, strength, self.n_steps // 3 + 1))
            if loss > lowest:
                break
            best, lowest = strength, loss
        return best

    def _scores(self, X: Any) -> Floats:
        table = self._table(X)
        return self._network.forward(self.weights_, self._coder.inputs(table)).scores

    def activations(self, X: Any) -> Floats:
        """The output units, rows by classes, each between 0 and 1."""
        return sigmoid(self._scores(X).T)

    def predict_proba(self, X: Any) -> Floats:
        """The activations, scaled to sum to 1."""
        return class_probabilities(self._scores(X))

    def confidence(self, X: Any) -> Floats:
        second, top = np.sort(self.activations(X), axis=1)[:, -2:].T
        return top - second if self.confidence_measure == "margin" else top
