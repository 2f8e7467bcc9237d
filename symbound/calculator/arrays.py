"""A bound as a NumPy function, for plots and sweeps."""

from __future__ import annotations

import inspect
import keyword
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from scipy import special

from ..terms import InputError, Num, Op, Term, Var, open_binder, unfold
from .guarantee import Guarantee
from .numbers import read_value
from .solving import solve

_SAME_NAME = ("sqrt", "exp", "log", "log2", "cosh", "sinh", "tanh", "floor", "ceil", "abs")
_OPERATIONS: dict[str, Callable[..., Any]] = {name: getattr(np, name) for name in _SAME_NAME} | {
    "add": np.add,
    "sub": np.subtract,
    "neg": np.negative,
    "mul": np.multiply,
    "div": np.divide,
    "pow": np.power,
    "min": np.minimum,
    "max": np.maximum,
    "lt": np.less,
    "le": np.less_equal,
    "gt": np.greater,
    "ge": np.greater_equal,
    "eq": np.equal,
    "ne": np.not_equal,
    "and": np.logical_and,
    "or": np.logical_or,
    "not": np.logical_not,
    "if": np.where,
    "implies": lambda condition, statement: np.where(condition, statement, True),
    "between": lambda i, low, high: (low <= i) & (i <= high),
    "indicator": lambda condition: np.where(condition, 1.0, 0.0),
    "factorial": lambda n: special.gamma(n + 1),
    "binomial": lambda n, k: np.where((k < 0) | (k > n), 0.0, special.binom(n, k)),
    "true": lambda: True,
    "false": lambda: False,
    "e": lambda: np.e,
    "pi": lambda: np.pi,
}


def function(guarantee: Guarantee, unknown: str | None = None) -> Callable[..., Any]:
    """The bounding expression in floats or, given `unknown`, the calculator's answer at each point.

    Arguments are by keyword and broadcast. The result is NaN where a hypothesis fails.
    """
    solved = None if unknown is None else guarantee.quantity(unknown)
    inputs = [q for q in guarantee.quantities if q != solved and (solved or q in guarantee.expression.free)]
    defaults = {
        q: _array(read_value(q, guarantee.defaults[q.name]), {})
        for q in inputs
        if q.name in guarantee.defaults
    }

    def one_answer(*values: Any) -> float:
        try:
            return float(solve(guarantee, zip((q.name for q in inputs), values, strict=True), unknown))
        except InputError:
            return np.nan

    def bound(**values: Any) -> Any:
        given = defaults | guarantee.by_quantity(values.items())
        if given.keys() != set(inputs):
            raise InputError(f"this function takes {', '.join(q.name for q in inputs)}")
        with np.errstate(all="ignore"):
            if solved is not None:
                return np.vectorize(one_answer, otypes=[float])(*(given[q] for q in inputs))[()]
            model = {q: np.asarray(value, dtype=float) for q, value in given.items()}
            result = _array(guarantee.expression, model)
            for hypothesis in guarantee.hypotheses:
                if hypothesis.free <= model.keys():
                    result = np.where(_array(hypothesis, model), result, np.nan)
            return np.asarray(result)[()]

    if all(q.name.isidentifier() and not keyword.iskeyword(q.name) for q in inputs):
        empty, kind = inspect.Parameter.empty, inspect.Parameter.KEYWORD_ONLY
        parameters = [inspect.Parameter(q.name, kind, default=defaults.get(q, empty)) for q in inputs]
        bound.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    return bound


def _array(term: Term, model: Mapping[Var, Any]) -> Any:
    if isinstance(term, Num):
        return float(term.value)
    if isinstance(term, Var):
        return model[term]
    if (body := unfold(term)) is not None:
        return _array(body, model)
    if term.head in ("sum", "prod"):
        return _series(term, model)
    if not isinstance(term, Op) or term.head not in _OPERATIONS:
        raise InputError(f"{term} has no NumPy form")
    return _OPERATIONS[term.head](*(_array(arg, model) for arg in term.args))


def _series(term: Term, model: Mapping[Var, Any]) -> Any:
    index, _, body = open_binder(term, *model)
    low, high = (_array(limit, model) for limit in term.args[1:])
    combine, neutral = (np.add, 0.0) if term.head == "sum" else (np.multiply, 1.0)
    total = np.full(np.broadcast(low, high).shape, neutral)
    for i in np.arange(np.nanmin(low), np.nanmax(high) + 1):
        total = combine(total, np.where((low <= i) & (i <= high), _array(body, {**model, index: i}), neutral))
    return total
