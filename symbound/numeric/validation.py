"""Hold-out and k-fold validation of any learner."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ..terms.errors import InputError
from .data import Array, Seed, count, examples

Learner = Callable[[Array, Array], Callable[[Array], Any]]  # from X and y to a predictor
Losses = Callable[[Any, Array], Any]  # from predictions and y to each example's loss


def holdout(
    learner: Learner, X: Any, y: Any, size: int, *, loss: Losses = np.not_equal, seed: Seed | None = None
) -> Any:
    """Train on all but the last `size` examples, and return the mean loss on those. A `seed` shuffles."""
    X, y = _shuffled(X, y, seed)
    count(size, "size")
    if size >= len(y):
        raise InputError(f"holding out {size} of {len(y)} examples leaves none to train on")
    return _score(learner, X, y, np.arange(len(y) - size, len(y)), loss)


def k_fold(
    learner: Learner, X: Any, y: Any, k: int, *, loss: Losses = np.not_equal, seed: Seed | None = None
) -> Any:
    """The mean hold-out loss of k consecutive folds; k = n leaves one out. A `seed` shuffles."""
    X, y = _shuffled(X, y, seed)
    count(k, "k", 2)
    if k > len(y):
        raise InputError(f"{len(y)} examples cannot fill {k} folds")
    return sum(_score(learner, X, y, fold, loss) for fold in np.array_split(np.arange(len(y)), k)) / k


def _shuffled(X: Any, y: Any, seed: Seed | None) -> tuple[Array, Array]:
    X, y = examples(X, y)
    order = np.arange(len(y)) if seed is None else np.random.default_rng(seed).permutation(len(y))
    return X[order], y[order]


def _score(learner: Learner, X: Array, y: Array, held: Array, loss: Losses) -> Any:
    predictor = learner(np.delete(X, held, axis=0), np.delete(y, held))
    predictions = np.ravel(predictor(X[held]))
    if len(predictions) != len(held):
        raise InputError(f"the predictor gave {len(predictions)} predictions for {len(held)} examples")
    return np.sum(loss(predictions, y[held])) / len(held)
