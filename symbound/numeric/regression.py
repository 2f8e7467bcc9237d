"""Least squares, ridge regression and regularised loss minimisation. None fits an offset."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

import numpy as np

from ..terms.errors import InputError
from .data import Array, examples, positive
from .losses import Loss

_UNTIL_STALLED = {"ftol": 0, "gtol": 1e-12, "maxiter": 100_000, "maxfun": 100_000}


def least_squares(X: Any, y: Any) -> Array:
    """The w that minimises the squared error: in floats the shortest one, in fractions the only one."""
    X, y = examples(X, y)
    return _solved_exactly(X.T @ X, y @ X) if X.dtype == object else np.linalg.lstsq(X, y, rcond=None)[0]


def ridge(X: Any, y: Any, lam: Any) -> Array:
    """The w that minimises `lam*|w|^2` plus half the mean squared error."""
    X, y = examples(X, y)
    positive(lam, "lam")
    lam = Fraction(lam) if X.dtype == object else float(lam)
    system = X.T @ X + 2 * len(y) * lam * np.eye(X.shape[1], dtype=X.dtype)
    return _solved_exactly(system, y @ X) if X.dtype == object else np.linalg.solve(system, y @ X)


def regularised(loss: Loss, X: Any, y: Any, lam: float) -> Array:
    """The w that minimises `lam*|w|^2` plus the mean loss. A loss with a kink is solved through its dual."""
    from scipy.optimize import Bounds, minimize

    X, y = (array.astype(float) for array in examples(X, y, labels=loss.labels))
    positive(lam, "lam")
    lam, n = float(lam), len(y)

    def primal(w: Array) -> tuple[float, Array]:
        return loss.value(X @ w, y).mean() + lam * w @ w, loss.slope(X @ w, y) @ X / n + 2 * lam * w

    def dual(slopes: Array) -> tuple[float, Array]:
        w = -slopes @ X / (2 * lam * n)
        return lam * n * w @ w + slopes @ y, y - X @ w

    options: dict[str, Any] = {"jac": True, "method": "L-BFGS-B", "options": _UNTIL_STALLED}
    if loss.slopes is None:
        return minimize(primal, np.zeros(X.shape[1]), **options).x
    return -minimize(dual, np.zeros(n), bounds=Bounds(*loss.slopes(y)), **options).x @ X / (2 * lam * n)


def _solved_exactly(system: Array, right: Array) -> Array:
    from flint import fmpq, fmpq_mat

    A, b = (
        fmpq_mat([[fmpq(x.numerator, x.denominator) for x in row] for row in matrix])
        for matrix in (system, right[:, None])
    )
    if A.rank() < len(right):
        raise InputError("the columns of X are dependent, so the fit is not unique: use ridge, or floats")
    return np.array([Fraction(int(x.p), int(x.q)) for x in A.solve(b).entries()])
