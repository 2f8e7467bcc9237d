"""Operators on floats and arrays, and numerical calculus."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

Function = Callable[[Any], Any]


class Undefined(ArithmeticError):
    """A term has no value in this model, or none that can be trusted."""


class Unsupported(Exception):
    """A term has no value in any model that is drawn here."""


NO_VALUE = (ArithmeticError, ValueError, RecursionError)  # NumPy's `LinAlgError` is a `ValueError`


def magnitude(value: Any) -> float:
    return float(np.abs(value).max()) if isinstance(value, np.ndarray) else abs(value)


def _power(base: Any, exponent: Any) -> Any:
    is_small = type(base) is type(exponent) is int and 0 <= exponent < 64 and abs(base) < 1000
    return base**exponent if is_small else math.pow(base, exponent)


def _whole(value: Any, most: int = 170) -> int:
    if value != round(value) or abs(value) > most:
        raise Undefined
    return int(value)


def _inverse(matrix: Any) -> Any:
    inverse = np.linalg.inv(matrix)
    if magnitude(inverse) * magnitude(matrix) > 1e4:
        raise Undefined
    return inverse


def _at(array: Any, *positions: int) -> float:
    if not all(1 <= position <= length for position, length in zip(positions, array.shape, strict=True)):
        raise Undefined
    return float(array[tuple(position - 1 for position in positions)])


def _is_close(a: Any, b: Any) -> bool:
    return magnitude(a - b) <= 1e-9 * magnitude(a)


def _spectrum(matrix: Any) -> Any:
    if not _is_close(matrix, matrix.T):
        raise Undefined
    return np.linalg.eigvalsh(matrix)


def _is_above(matrix: Any, share: float) -> bool:
    return _is_close(matrix, matrix.T) and bool(_spectrum(matrix)[0] >= share * magnitude(matrix))


def _root(matrix: Any) -> Any:
    if not _is_above(matrix, -1e-9):
        raise Undefined
    values, vectors = np.linalg.eigh(matrix)
    return vectors * np.sqrt(np.maximum(values, 0)) @ vectors.T


_FROM_MATH = (
    "sqrt",
    "exp",
    "log",
    "log2",
    "cosh",
    "sinh",
    "tanh",
    "sin",
    "cos",
    "tan",
    "asin",
    "acos",
    "atan",
)
OPERATIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(math, name) for name in (*_FROM_MATH, "erf")},
    "true": lambda: True,
    "false": lambda: False,
    "not": operator.not_,
    "between": lambda i, low, high: low <= i <= high,
    "indicator": int,
    "e": lambda: math.e,
    "pi": lambda: math.pi,
    "infinity": lambda: math.inf,
    "minus_infinity": lambda: -math.inf,
    "neg": operator.neg,
    "mul": operator.mul,
    "div": lambda a, b: a * (1 / b) if isinstance(a, np.ndarray) else a / b,
    "pow": _power,
    "min": min,
    "max": max,
    "abs": abs,
    "floor": lambda x: math.floor(x + 1e-11),
    "ceil": lambda x: math.ceil(x - 1e-11),
    "factorial": lambda n: math.factorial(_whole(n)),
    "binomial": lambda n, k: math.comb(_whole(n), _whole(k)),
    "normal_cdf": lambda x: math.erfc(-x / math.sqrt(2)) / 2,
    "Gamma": math.gamma,
    "pair": lambda first, second: (first, second),
    "fst": operator.itemgetter(0),
    "snd": operator.itemgetter(1),
    "inner": lambda u, v: float(u @ v),
    "norm": lambda u: math.sqrt(u @ u),
    "norm1": lambda u: float(np.abs(u).sum()),
    "norminf": magnitude,
    "normp": lambda u, p: math.pow((np.abs(u) ** p).sum(), 1 / p),
    "coordinate": _at,
    "entry": _at,
    "matmul": operator.matmul,
    "matrix_power": lambda a, k: np.linalg.matrix_power(a if k >= 0 else _inverse(a), abs(_whole(k))),
    "matrix_sqrt": _root,
    "transpose": np.transpose,
    "inv": _inverse,
    "outer": np.outer,
    "diag": np.diag,
    "trace": lambda a: float(np.trace(a)),
    "det": lambda a: float(np.linalg.det(a)),
    "opnorm": lambda a: float(np.linalg.norm(a, 2)),
    "frobenius": lambda a: float(np.linalg.norm(a)),
    "lambda_max": lambda a: float(_spectrum(a)[-1]),
    "lambda_min": lambda a: float(_spectrum(a)[0]),
    "symmetric": lambda a: _is_close(a, a.T),
    "orthogonal": lambda a: _is_close(a.T @ a, np.eye(len(a))),
    "psd": lambda a: _is_above(a, -1e-9),
    "pd": lambda a: _is_above(a, 1e-9) and bool(a.any()),
}


def agreed(rough: Any, fine: Any, scale: float) -> Any:
    if not magnitude(rough - fine) <= 1e-6 * scale:
        raise Undefined
    return fine


def derivative(function: Function, x: float) -> Any:
    step = 1e-4 * max(abs(x), 0.01)
    far_left, left, right, far_right = (function(x + share * step) for share in (-1, -0.5, 0.5, 1))
    wide, narrow = (far_right - far_left) / (2 * step), (right - left) / step
    nearby = 1e3 * magnitude(far_right - right - left + far_left) / step  # it sets the scale at an optimum
    return agreed(wide, (4 * narrow - wide) / 3, 10 * magnitude(narrow) + nearby + 0.01)


def gradient(function: Function, point: Any) -> Any:
    if not isinstance(point, np.ndarray):
        return derivative(function, point)

    def along(direction: Any) -> Any:
        return derivative(lambda t: function(point + (t - 1) * direction.reshape(point.shape)), 1.0)

    return np.array([along(direction) for direction in np.eye(point.size)]).reshape(point.shape)


@cache
def _nodes(count: int) -> list[tuple[float, float]]:
    """Gauss and Legendre's on (0, 1), drawn towards the ends, where integrands tend to be singular."""
    points, weights = np.polynomial.legendre.leggauss(count)
    t = (points + 1) / 2
    return list(zip((t * t * (3 - 2 * t)).tolist(), (3 * weights * t * (1 - t)).tolist(), strict=True))


def integral(function: Function, low: float, high: float) -> float:
    if low > high:
        return -integral(function, high, low)
    if low == -math.inf:
        end = min(high, 0.0)
        return integral(lambda x: function(-x), -end, math.inf) + integral(function, end, high)

    def stretched(t: float) -> Any:
        if high == math.inf:
            return function(low + t / (1 - t)) / (1 - t) ** 2
        return function(low + t * (high - low)) * (high - low)

    rough, fine = ([weight * stretched(t) for t, weight in _nodes(count)] for count in (40, 60))
    return float(agreed(sum(rough), sum(fine), sum(map(abs, fine))))


def series(function: Function, low: int) -> float:
    total, quiet = 0.0, 0
    for index in range(low, low + 160):
        total += (term := function(index))
        quiet = quiet + 1 if abs(term) <= 1e-11 * abs(total) else 0
        if quiet == 6:
            return total
    raise Undefined


def limit(function: Function, point: float) -> float:
    """By extrapolation, twice over, and from both sides of a finite point."""

    def towards(place: Callable[[float], float]) -> float:
        a, b, c, d = (function(place(2.0**-k)) for k in range(9, 13))
        return float(agreed((a - 6 * b + 8 * c) / 3, (b - 6 * c + 8 * d) / 3, abs(d) + 0.01))

    if math.isinf(point):
        return towards(lambda h: math.copysign(1 / h, point))
    right = towards(lambda h: point + h)
    return float(agreed(towards(lambda h: point - h), right, abs(right) + 0.01))
