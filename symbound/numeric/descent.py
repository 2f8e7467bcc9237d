"""Gradient descent and SGD, with averaging."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..terms.errors import InputError
from .data import Array, Seed, count, examples, numbers, positive
from .losses import Loss


@dataclass(frozen=True)
class Descent:
    """T steps: `directions[t]` was taken at `iterates[t]`, and `iterates[T]` is where they end."""

    iterates: Array
    directions: Array

    @property
    def average(self) -> Array:
        """The mean of the T points at which a direction was taken."""
        return self.iterates[:-1].sum(axis=0) / len(self.directions)


def gradient_descent(
    gradient: Callable[[Array], Any],
    start: Any,
    *,
    step: Any,
    steps: int,
    project: Callable[[Array], Array] | None = None,
) -> Descent:
    """Repeat `w = project(w - step*gradient(w))`. Subgradients will do, and so will random estimates."""
    positive(step, "step")
    count(steps, "steps")
    iterates, directions = [numbers(start, "start")], []
    for _ in range(steps):
        directions.append(np.asarray(gradient(iterates[-1])))
        if directions[-1].shape != iterates[0].shape:
            raise InputError(f"the gradient has the shape {directions[-1].shape}, not {iterates[0].shape}")
        moved = iterates[-1] - step * directions[-1]
        iterates.append(moved if project is None else project(moved))
    return Descent(np.array(iterates), np.array(directions))


def sgd(loss: Loss, X: Any, y: Any, *, step: Any, steps: int, seed: Seed | None = 0) -> Descent:
    """From zero, step along the loss of one random example at a time. With `seed=None`, take them in turn."""
    X, y = examples(X, y, labels=loss.labels)
    count(steps, "steps")
    turns = np.arange(steps) % len(y) if seed is None else np.random.default_rng(seed).choice(len(y), steps)
    order = iter(turns)

    def estimate(w: Array) -> Array:
        i = next(order)
        return loss.slope(X[i] @ w, y[i]) * X[i]

    return gradient_descent(estimate, 0 * X[0], step=step, steps=steps)
