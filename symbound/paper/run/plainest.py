"""A formula for one observation in one dimension, and how much mass it has there as a density."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import combinations, pairwise
from typing import Any

import numpy as np

from ...terms import INT, Lam, Num, Term, Var, spine, subterms
from .numeric import Unsupported

Values = Mapping[Term, Any]

_LARGEST = 60  # value of a discrete variable
_STEPS = np.linspace(-4.2, 4.2, 169)  # of Takahasi and Mori's rule, which copes with singular ends
_STRETCH = np.exp(math.pi * np.sinh(_STEPS))
_WEIGHTS = math.pi * np.cosh(_STEPS) * (_STEPS[1] - _STEPS[0])
# What these do to a matrix of one entry, or to a single term, is nothing.
_UNCHANGED = ("transpose", "det", "trace", "diag", "coordinate", "entry", "sum", "prod")


def _gamma(x: float) -> float:
    return math.gamma(x) if 0 < x < 170 else math.inf


_GAMMA = np.vectorize(_gamma, otypes=[float])
_OPERATIONS: dict[str, Callable[..., Any]] = {
    **dict.fromkeys(("mul", "inner", "matmul", "outer"), np.multiply),
    **dict.fromkeys(("abs", "norm", "norm1", "opnorm", "frobenius"), np.abs),
    **dict.fromkeys(("pow", "matrix_power"), np.power),
    **dict.fromkeys(("sqrt", "matrix_sqrt"), np.sqrt),
    "add": np.add,
    "sub": np.subtract,
    "neg": np.negative,
    "div": np.divide,
    "inv": np.reciprocal,
    "exp": np.exp,
    "log": np.log,
    **dict.fromkeys(("eye", "size"), lambda: 1.0),
    "e": lambda: math.e,
    "pi": lambda: math.pi,
    "Gamma": _GAMMA,
    "factorial": lambda n: _GAMMA(n + 1),
    "binomial": lambda n, k: _GAMMA(n + 1) / _GAMMA(k + 1) / _GAMMA(n - k + 1),
}


def atoms(term: Term, functions: Collection[Term] = ()) -> list[Term]:
    """Its names, each with its indices and arguments. For one of `functions`, those of its argument."""
    name, args = spine(term)
    if isinstance(name, Var):
        return atoms(args[-1], functions) if name in functions and args else [term]
    if term.head in ("expectation", "variance"):
        return [term]
    parts = term.args[:1] if term.head in _UNCHANGED else term.args
    return list(dict.fromkeys(atom for part in parts for atom in atoms(part, functions)))


def sizes(term: Term) -> list[Term]:
    """The names that say how many terms its sums and products have."""
    limits = (part.args[2] for part in subterms(term) if part.head in ("sum", "prod"))
    return [limit for limit in limits if isinstance(limit, Var)]


def value(term: Term, values: Values) -> Any:
    """An array is a number, and a sum or a product its one term. `values` has the atoms and the functions."""
    if term in values:
        return values[term]
    if (call := spine(term))[0] in values:
        return values[call[0]](value(call[1][-1], values))
    if isinstance(term, Num):
        return np.float64(term.value)
    if term.head in ("sum", "prod") and not _has_any_length(term):
        raise Unsupported
    if isinstance(term, Lam) or term.head in _UNCHANGED:
        return value(term.args[0], values)
    if term.head not in _OPERATIONS:
        raise Unsupported
    return _OPERATIONS[term.head](*(value(arg, values) for arg in term.args))


def _has_any_length(total: Term) -> bool:
    return total.args[1] == Num(1) and (isinstance(total.args[2], Var) or total.args[2].head == "size")


def counted(term: Term) -> set[Term]:
    """The atoms that only an integer makes sense for."""
    parts = (part for part in subterms(term) if part.head in ("factorial", "binomial"))
    return {atom for part in parts for atom in atoms(part)} | {a for a in atoms(term) if a.sort == INT}


def masses(density: Callable[[Any], Any], marks: list[float], *, is_discrete: bool) -> Iterator[float]:
    """Its mass between any two of the `marks`, 0, 1, -1 and the infinities: each may be its support."""
    ends = sorted({*marks, 0.0, 1.0, -1.0})
    if is_discrete:
        pieces = _heights(density, np.arange(-_LARGEST, _LARGEST + 1, dtype=float))
        counts = {int(end) for end in ends if 0 <= end == int(end)}
        stops = sorted(count + _LARGEST for count in {*counts, 2, _LARGEST})
        supports = [pieces[low : high + 1] for low, high in combinations(stops, 2)]
        supports += [pieces, _heights(density, np.array([-1.0, 1.0]))]
        yield from (own.sum() for own in supports if own.max() < 0.999)  # one point is no distribution
        return
    share = _STRETCH / (1 + _STRETCH)
    rules = [
        (ends[0] - _STRETCH, _WEIGHTS * _STRETCH),
        *((a + (b - a) * share, (b - a) * _WEIGHTS * share / (1 + _STRETCH)) for a, b in pairwise(ends)),
        (ends[-1] + _STRETCH, _WEIGHTS * _STRETCH),
    ]
    points, weights = map(np.array, zip(*rules, strict=True))
    heights = _heights(density, points)
    heights[np.isin(points, ends)] = 0  # rounded onto an end, where it may have a pole
    pieces = (heights * weights).sum(axis=1)
    for first in range(len(pieces)):
        yield from np.cumsum(pieces[first:])


def _heights(density: Callable[[Any], Any], points: Any) -> Any:
    """Where it has no value it is 0. A negative one rules out that part of the line."""
    heights = np.broadcast_to(density(points), points.shape)
    return np.where(np.isnan(heights), 0, np.where(heights < 0, math.inf, heights))
