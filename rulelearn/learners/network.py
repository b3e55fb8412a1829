"""One hidden layer with direct input-output connections, and how it is trained.

Arrays have one column for each example, and the last row of `inputs` is all ones, for the biases.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_expit, softmax

from rulelearn.arrays import Floats, Ints

# Weights to the loss and its gradient.
Objective = Callable[[Floats], tuple[float, Floats]]
_NEGLIGIBLE_RATE = 1e-14


class Activity(NamedTuple):
    inputs: Floats
    hidden: Floats
    scores: Floats

    def take(self, examples: Ints) -> "Activity":
        return Activity(*(layer.take(examples, axis=1) for layer in self))


@dataclass(frozen=True)
class Network:
    """The shape of a net: scores = direct @ inputs + second @ tanh(first @ inputs).

    Weights are one flat vector. With no hidden units this is a linear model.
    """

    n_inputs: int
    n_hidden: int
    n_outputs: int

    @property
    def n_weights(self) -> int:
        return (self.n_hidden + self.n_outputs) * self.n_inputs + self.n_outputs * self.n_hidden

    def layers(self, weights: Floats) -> tuple[Floats, Floats]:
        """Views of the weights out of the inputs (first, then direct) and out of the hidden units."""
        n_units = self.n_hidden + self.n_outputs
        split = n_units * self.n_inputs
        return weights[:split].reshape(n_units, -1), weights[split:].reshape(self.n_outputs, self.n_hidden)

    def initial_weights(self, random: np.random.RandomState) -> Floats:
        from_inputs = random.normal(size=(self.n_hidden + self.n_outputs, self.n_inputs)) / self.n_inputs**0.5
        from_inputs[self.n_hidden :] = 0
        return np.append(from_inputs, random.normal(scale=0.1, size=self.n_outputs * self.n_hidden))

    def forward(self, weights: Floats, inputs: Floats) -> Activity:
        from_inputs, from_hidden = self.layers(weights.astype(inputs.dtype, copy=False))
        sums = from_inputs @ inputs
        hidden = np.tanh(sums[: self.n_hidden], out=sums[: self.n_hidden])
        return Activity(inputs, hidden, sums[self.n_hidden :] + from_hidden @ hidden)

    def backward(self, weights: Floats, activity: Activity, slopes: Floats) -> Floats:
        """The gradient of a loss in the weights, from its slopes in the scores."""
        inputs, hidden, _ = activity
        _, from_hidden = self.layers(weights.astype(inputs.dtype, copy=False))
        hidden_slopes = np.dot(from_hidden.T, slopes) * (1 - hidden * hidden)
        from_inputs = np.concatenate([hidden_slopes, slopes]) @ inputs.T
        return np.concatenate([from_inputs.ravel(), (slopes @ hidden.T).ravel()])


class Output(NamedTuple):
    """A kind of output unit. Each function also gives the slope of its result in the score."""

    answer: Callable[[Floats], tuple[Floats, Any]]
    loss: Callable[[Floats, Floats], tuple[Floats, Floats]]


def sigmoid(scores: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(0.5 * scores)


def _sigmoid_answer(scores: Floats) -> tuple[Floats, Floats]:
    answers = sigmoid(scores)
    return answers, answers * (1 - answers)


def _log_loss(scores: Floats, targets: Floats) -> tuple[Floats, Floats]:
    """-t ln y - (1 - t) ln(1 - y), where y = sigmoid(score)."""
    answers = sigmoid(scores)
    # Of y and 1 - y, the larger is never rounded to 0, and the other follows from the score.
    losses = np.maximum(scores, 0) - targets * scores - np.log(np.maximum(answers, 1 - answers))
    return losses, answers - targets


def _squared_loss(scores: Floats, targets: Floats) -> tuple[Floats, Floats]:
    errors = scores - targets
    return errors * errors, 2 * errors


SIGMOID = Output(_sigmoid_answer, _log_loss)
LINEAR = Output(lambda scores: (scores, 1), _squared_loss)


def class_probabilities(scores: Floats) -> Floats:
    """Rows by classes: the activations of one sigmoid unit for each class, scaled to sum to 1."""
    return softmax(log_expit(scores.T), axis=1)


@dataclass(frozen=True)
class Examples:
    """What a net is fitted to. Single precision halves the time of a step."""

    inputs: Floats
    targets: Floats
    row_weights: Floats

    def __len__(self) -> int:
        return len(self.row_weights)

    def split(
        self, n_first: int, random: np.random.RandomState, limit: int | None = None
    ) -> tuple["Examples", "Examples"]:
        """Two random parts, with at most `limit` examples between them."""
        rows = random.permutation(len(self))[:limit]
        return self._take(rows[:n_first]), self._take(rows[n_first:])

    def _take(self, rows: Ints) -> "Examples":
        return Examples(
            self.inputs.take(rows, axis=1), self.targets.take(rows, axis=1), self.row_weights[rows]
        )


def misfit(network: Network, output: Output, examples: Examples) -> Objective:
    """The loss summed over the examples."""

    def objective(weights: Floats) -> tuple[float, Floats]:
        activity = network.forward(weights, examples.inputs)
        losses, slopes = output.loss(activity.scores, examples.targets)
        summed = float((losses * examples.row_weights).sum(dtype=np.float64))
        return summed, network.backward(weights, activity, slopes * examples.row_weights)

    return objective


def decay(network: Network, strength: float, hidden_share: float = 1.0) -> Objective:
    """Half of `strength` times the sum of the squared weights, the outputs' biases apart.

    The weights into hidden units count for `hidden_share` of that. A low share lets those units be steep.
    """
    strengths = np.full(network.n_weights, float(strength))
    from_inputs, _ = network.layers(strengths)
    from_inputs[: network.n_hidden] *= hidden_share
    from_inputs[network.n_hidden :, -1] = 0
    return lambda weights: (float(strengths * weights @ weights) / 2, strengths * weights)


def total(*terms: Objective) -> Objective:
    def objective(weights: Floats) -> tuple[float, Floats]:
        losses, gradients = zip(*(term(weights) for term in terms), strict=True)
        return sum(losses), sum(gradients[1:], gradients[0])

    return objective


def descend(objective: Objective, weights: Floats, rate: float) -> Iterator[Floats]:
    """The weights after each batch step. A gain raises the rate by 3%; a loss is undone and halves it."""
    loss, gradient = objective(weights)
    while rate > _NEGLIGIBLE_RATE:
        trial = weights - rate * gradient
        trial_loss, trial_gradient = objective(trial)
        if trial_loss < loss:
            weights, loss, gradient, rate = trial, trial_loss, trial_gradient, rate * 1.03
        else:
            rate /= 2
        yield weights
    yield from repeat(weights)


def minimise(objective: Objective, weights: Floats, max_steps: int) -> Floats:
    """The weights that L-BFGS reaches."""
    options = {"maxiter": max_steps, "ftol": 1e-5}
    return minimize(objective, weights, jac=True, method="L-BFGS-B", options=options).x
