"""Empirical risk minimisation under the 0-1 loss, and for any finite class."""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import combinations_with_replacement, product
from typing import Any

import numpy as np

from ..terms.errors import InputError
from .data import Array, examples, numbers, rows

MAX_BOXES = 200_000  # choices of all sides but the last two, where no box fits the sample


@dataclass(frozen=True)
class Box:
    """Predicts 1 where `low <= x <= high` in every coordinate, and -1 elsewhere."""

    low: Array
    high: Array

    def __call__(self, X: Any) -> Array:
        X = rows(X)
        return np.where(((self.low <= X) & (self.high >= X)).all(axis=1), 1, -1)


@dataclass(frozen=True)
class Halfspace:
    """Predicts 1 where `<weights, x> + offset > 0`, and -1 elsewhere."""

    weights: Array
    offset: float

    def __call__(self, X: Any) -> Array:
        return np.where(rows(X) @ self.weights + self.offset > 0, 1, -1)


def erm_finite(losses: Any, counts: Any = None) -> int:
    """The first row with the least total. `losses[h, i]` is h's loss on example i, seen `counts[i]` times."""
    losses = numbers(losses, "losses")
    if losses.ndim != 2 or not losses.size:
        raise InputError("losses must have a row for each hypothesis and a column for each example")
    if counts is not None and np.shape(counts) != losses.shape[1:]:
        raise InputError(f"there are {losses.shape[1]} examples, but counts has the shape {np.shape(counts)}")
    return int(np.argmin(losses.sum(axis=1) if counts is None else losses @ np.asarray(counts)))


def erm_threshold(x: Any, y: Any) -> Box:
    """The lowest best rule "1 if x <= cut". The cut, `high[0]`, is a sample point or minus infinity."""
    points, gains = _gains(*_on_a_line(x, y))
    best = int(np.argmax(np.concatenate([[0], np.cumsum(gains)])))
    return Box(np.array([-np.inf]), np.array([points[best - 1] if best else -np.inf]))


def erm_interval(x: Any, y: Any) -> Box:
    """A best rule "1 if low <= x <= high"."""
    return erm_rectangle(*_on_a_line(x, y))


def erm_rectangle(X: Any, y: Any) -> Box:
    """A best axis-parallel box, in any dimension: the tightest one, if some box fits the sample."""
    X, y = examples(X, y, labels=True)
    best, most = Box(np.full(X.shape[1], np.inf), np.full(X.shape[1], -np.inf)), 0
    positives = X[y > 0]
    tightest = Box(positives.min(axis=0), positives.max(axis=0)) if len(positives) else best
    if (tightest(X) == y).all():
        return tightest
    edges = [np.unique(column) for column in positives.T[:-1]]
    if math.prod(math.comb(len(edge) + 1, 2) for edge in edges) > MAX_BOXES:
        raise InputError(f"no box fits this sample, and finding the best needs over {MAX_BOXES:,} scans")
    for sides in product(*(combinations_with_replacement(edge, 2) for edge in edges)):
        low, high = np.array(sides, dtype=X.dtype).reshape(-1, 2).T
        inside = ((low <= X[:, :-1]) & (X[:, :-1] <= high)).all(axis=1)
        points, gains = _gains(X[inside, -1], y[inside])
        totals = np.concatenate([[0], np.cumsum(gains)])
        end = int(np.argmax(totals - np.minimum.accumulate(totals)))
        start = end - int(np.argmin(totals[end::-1]))
        if totals[end] - totals[start] > most:
            most = totals[end] - totals[start]
            best = Box(np.append(low, points[start]), np.append(high, points[end - 1]))
    return best


def erm_halfspace(X: Any, y: Any, *, offset: bool = True) -> Halfspace | None:
    """A halfspace with every margin at least 1, by linear programming; `None` if none separates the data."""
    from scipy.optimize import linprog

    X, y = (array.astype(float) for array in examples(X, y, labels=True))
    # The solver drops tiny coefficients, so the features are brought to one scale.
    centre = X.mean(axis=0) * offset
    scale = np.abs(X - centre).max(axis=0)
    scale[scale == 0] = 1
    signed = y[:, None] * np.column_stack([(X - centre) / scale, np.full(len(X), offset)])
    found = linprog(np.zeros(signed.shape[1]), A_ub=-signed, b_ub=-np.ones(len(X)), bounds=(None, None))
    if found.status == 2:
        return None
    if not found.success:
        raise InputError(f"the linear program for these data was not solved: {found.message}")
    weights = found.x[:-1] / scale
    return Halfspace(weights, float(found.x[-1] * offset - weights @ centre))


def _on_a_line(x: Any, y: Any) -> tuple[Array, Array]:
    x, y = examples(x, y, labels=True)
    if x.shape[1] != 1:
        raise InputError(f"x must hold one number for each example, not {x.shape[1]}")
    return x[:, 0], y


def _gains(x: Array, y: Array) -> tuple[Array, Array]:
    """The distinct points in order, and the mistakes saved by predicting 1 at each."""
    points, position = np.unique(x, return_inverse=True)
    return points, np.bincount(position, y.astype(float), len(points))
