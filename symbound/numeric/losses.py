"""Convex losses of a linear predictor."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import expit

from .data import Array, examples


@dataclass(frozen=True)
class Loss:
    """`value(s, y)` is the loss of the score `s = <w, x>`, and `slope(s, y)` a subgradient in s.

    If `slopes(y)` gives a range, the loss is the largest `a*(s - y)` for a in it. `labels` asks for y = ±1.
    """

    value: Callable[[Any, Any], Any]
    slope: Callable[[Any, Any], Any]
    slopes: Callable[[Array], tuple[Array, Array]] | None = None
    labels: bool = False

    def risk(self, w: Any, X: Any, y: Any) -> Any:
        """The mean loss of `w` on the examples."""
        X, y = examples(X, y, labels=self.labels)
        return self.value(X @ w, y).sum() / len(y)

    def gradient(self, w: Any, X: Any, y: Any) -> Array:
        """A subgradient of `risk` at `w`."""
        X, y = examples(X, y, labels=self.labels)
        return self.slope(X @ w, y) @ X / len(y)


HINGE = Loss(
    lambda s, y: np.maximum(0 * s, 1 - y * s),
    lambda s, y: -y * (y * s < 1),
    lambda y: (np.minimum(-y, 0), np.maximum(-y, 0)),
    labels=True,
)
ABSOLUTE = Loss(
    lambda s, y: abs(s - y), lambda s, y: np.sign(s - y), lambda y: (-np.ones(len(y)), np.ones(len(y)))
)
SQUARED = Loss(lambda s, y: (s - y) ** 2, lambda s, y: 2 * (s - y))
LOGISTIC = Loss(
    lambda s, y: np.logaddexp(0, np.asarray(-y * s, float)),
    lambda s, y: -y * expit(np.asarray(-y * s, float)),
    labels=True,
)
