"""Running each learner on each split, here or on a cluster."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from joblib import Parallel, delayed
from sklearn.base import clone
from threadpoolctl import ThreadpoolController

from rulelearn.abstention.confidence import confidence_of, has_rules, scale_of, unwrapped
from rulelearn.abstention.rows import Rows
from rulelearn.abstention.splits import Plan, Split
from rulelearn.arrays import Floats, Ints
from rulelearn.errors import InputError, warn
from rulelearn.pages.wording import counted
from rulelearn.progress import showing_progress, tracked

_CONNECT_SECONDS = 10

Trial = tuple[str, Any, Split]  # what to call it in a message, an unfitted model, and the rows


@dataclass(frozen=True)
class Outcome:
    """What one learner said about the test rows of one split. The size is NaN where there are no rules."""

    rows: Ints
    guesses: Any
    confidence: Floats
    scale: str
    size: tuple[float, float]
    warned: tuple[tuple[str, type[Warning]], ...]


def run_trials(
    learners: Mapping[str, Any], rows: Rows, plan: Plan, seed: int, n_jobs: int | None, scheduler: Any
) -> dict[str, list[Outcome]]:
    """Each learner's outcomes, in the order of the splits."""
    trials = (
        (f"{name}, split {number}", _seeded(learner, seed, number), split)
        for number, split in enumerate(plan.splits, start=1)
        for name, learner in learners.items()
    )
    finished = _here(trials, rows, n_jobs) if scheduler is None else _on_cluster(trials, rows, scheduler)
    outcomes = list(tracked(finished, "Trials", plan.n_splits * len(learners)))
    by_learner = {name: outcomes[position :: len(learners)] for position, name in enumerate(learners)}
    _repeat_warnings(by_learner)
    return by_learner


def _repeat_warnings(by_learner: dict[str, list[Outcome]]) -> None:
    """Say each once, with the learners that it came from."""
    sources = defaultdict[tuple[str, type[Warning]], Counter[str]](Counter)
    for name, outcomes in by_learner.items():
        for outcome in outcomes:
            for warning in outcome.warned:
                sources[warning][name] += 1
    for (message, category), counts in sources.items():
        where = ", ".join(f"{name} in {counted(count, 'split')}" for name, count in counts.items())
        warnings.warn(f"{message} ({where})", category, stacklevel=4)


def _run_trial(trial: str, model: Any, split: Split, rows: Rows) -> Outcome:
    # One thread, so that sums of floats come out the same however many trials run at once.
    with (
        _thread_pools().limit(limits=1),
        showing_progress(False),
        warnings.catch_warnings(record=True) as caught,
    ):
        warnings.simplefilter("default")
        try:
            train, test = rows.to_learn_from(split[0]), rows.take(split[1])
            model = unwrapped(model.fit(train.X, train.y))
            guesses, confidence = np.asarray(model.predict(test.X)), confidence_of(model, test.X)
        except InputError as error:
            raise type(error)(f"{trial}: {error}") from error
    size = (model.rules_.n_rules, model.rules_.n_literals) if has_rules(model) else (np.nan, np.nan)
    warned = tuple(dict.fromkeys((str(warning.message), warning.category) for warning in caught))
    return Outcome(split[1], guesses, confidence, scale_of(model), size, warned)


def _seeded(learner: Any, seed: int, trial: int) -> Any:
    """A copy in which every `random_state` left open is settled by the study's seed and the trial."""
    settings = learner.get_params()
    open_seeds = [name for name in settings if name.endswith("random_state") and settings[name] is None]
    states = np.random.SeedSequence([seed, trial]).generate_state(len(open_seeds)).tolist()
    return clone(learner).set_params(**dict(zip(open_seeds, states, strict=True)))


_thread_pools = cache(ThreadpoolController)


def _here(trials: Iterable[Trial], rows: Rows, n_jobs: int | None) -> Iterator[Outcome]:
    return Parallel(n_jobs, return_as="generator")(delayed(_run_trial)(*trial, rows) for trial in trials)


def _on_cluster(trials: Iterable[Trial], rows: Rows, scheduler: str) -> Iterator[Outcome]:
    """Not through joblib, which would quietly keep the work here if the cluster had just one thread."""
    with _connect(scheduler) as client:
        if not client.nthreads():
            warn(f"The cluster at {scheduler} has no workers yet. Waiting for one.")
            client.wait_for_workers(1)
        data = client.scatter([rows], broadcast=True, hash=False)
        for future in [client.submit(_run_trial, *trial, *data, pure=False) for trial in trials]:
            yield future.result()


def _connect(scheduler: str) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError("A scheduler needs Dask. Install it with: pip install 'rulelearn[dask]'") from error
    try:
        return Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot reach a Dask scheduler at {scheduler}: {error}") from error
