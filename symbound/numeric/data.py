"""Checks on the arrays that users pass."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

import numpy as np

from ..terms.errors import InputError

Array = np.ndarray[Any, Any]
Seed = int | np.random.Generator


def numbers(given: Any, name: str) -> Array:
    """Finite floats, or `Fraction`s if any entry is one."""
    try:
        array = np.asarray(given)
        if array.dtype == object and any(isinstance(x, Fraction) for x in array.flat):
            return np.asarray(np.frompyfunc(Fraction, 1, 1)(array))
        array = array.astype(float, casting="unsafe" if array.dtype == object else "same_kind")
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"{name} must be a rectangular array of finite numbers") from None
    if not np.isfinite(array).all():
        raise InputError(f"{name} holds a NaN or an infinity")
    return array


def rows(X: Any) -> Array:
    """A matrix with an example in each row. A flat array is one feature."""
    X = numbers(X, "X")
    if X.ndim not in (1, 2) or not X.size:
        raise InputError(f"X must have one example in each row, and at least one, not the shape {X.shape}")
    return X.reshape(len(X), -1)


def examples(X: Any, y: Any, *, labels: bool = False) -> tuple[Array, Array]:
    """`X` and `y` in one arithmetic: exact if either is."""
    X, y = rows(X), numbers(y, "y")
    if y.shape not in ((len(X),), (len(X), 1)):
        raise InputError(f"X has {len(X)} examples, but y has the shape {y.shape}")
    if labels and not np.isin(y, (-1, 1)).all():
        raise InputError("labels must be -1 or 1; for labels 0 and 1, pass 2*y - 1")
    if object in (X.dtype, y.dtype):
        X, y = map(np.frompyfunc(Fraction, 1, 1), (X, y))
    return X, y.ravel()


def positive(value: Any, name: str) -> None:
    if not 0 < value < np.inf:
        raise InputError(f"{name} must be positive, not {value}")


def count(value: Any, name: str, least: int = 1) -> None:
    if not isinstance(value, int | np.integer) or value < least:
        raise InputError(f"{name} must be an integer that is at least {least}, not {value!r}")
