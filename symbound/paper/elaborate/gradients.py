"""The gradient of a formula in a vector or a matrix, by the chain rule taken from the outside in."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from ...terms import (
    FUNCTIONS,
    REAL,
    Num,
    Sort,
    SortError,
    Term,
    Var,
    apply,
    eye,
    lam,
    op,
    open_binder,
    rebuild,
    spine,
    zero,
)
from ...terms.arrays import meant
from ...terms.sorts import function
from ..formula.nodes import SLOT
from .sorts import named

_ONE = Num(1)


def gradient(body: Term, variable: Var) -> Term:
    """Raises `SortError` at a part with no rule, such as an unknown vector that depends on the variable."""
    if not body.sort.is_number:
        raise SortError("only a number has a gradient")
    return _total(_pulled(body, _ONE, variable), variable)


def _total(parts: list[Term], variable: Var) -> Term:
    return reduce(lambda a, b: op("add", a, b), parts) if parts else zero(variable.sort)


def _times(left: Term, right: Term) -> Term:
    return right if left == _ONE else op(meant("mul", left.sort, right.sort), left, right)


def _paired(left: Term, right: Term) -> Term:
    if left.sort.is_matrix:
        return op("trace", _times(op("transpose", left), right))
    return op("inner", left, right) if left.sort.is_vector else _times(left, right)


def _pulled(term: Term, weight: Term, variable: Var) -> list[Term]:
    """The terms of the gradient of `<weight, term>`, with `weight` held fixed."""
    if variable not in term.free:
        return []
    if term == variable:
        return [weight]
    if term.head in ("sum", "expectation"):
        index, guard, body = open_binder(term, weight)
        if variable in guard.free:
            raise SortError("the range or the law varies too")
        inside = lam(index, _total(_pulled(body, weight, variable), variable))
        return [rebuild(term, [inside, *term.args[1:]] if term.head == "sum" else [term.args[0], inside])]
    if term.head == "pow" and term.args[0].head in ("norm", "frobenius") and term.args[1] == Num(2):
        inner = term.args[0].args[0]  # it is smooth at 0, where the norm is not
        return _pulled(inner, _times(_times(weight, Num(2)), inner), variable)
    callee, args = spine(term)
    if isinstance(callee, Var) and term.sort.is_number:
        varying = [(k, arg) for k, arg in enumerate(args) if variable in arg.free]
        slopes = [(arg, _times(weight, apply(_slope(callee, args, k), *args))) for k, arg in varying]
        return [part for arg, own in slopes for part in _pulled(arg, own, variable)]
    weights = _weights(term, weight, variable)
    return [
        part for arg, own in zip(term.args, weights, strict=False) for part in _pulled(arg, own, variable)
    ]


def _slope(callee: Var, args: Sequence[Term], position: int) -> Var:
    """The derivative of an unknown function in one argument, under the name that an author gives it."""
    text, argument = callee.name.rpartition("#")[0], args[position].sort
    if position + 1 < len(args) or not text.endswith(f"({SLOT})"):
        text = f"\\partial_{{{position + 1}}} {text}"
    else:
        text = f"\\nabla {text}" if argument.is_array else f"{text[:-3]}'({SLOT})"
    return named(text, _returning(callee.sort, argument if argument.is_array else REAL))


def _returning(sort: Sort, result: Sort) -> Sort:
    return function(sort.args[0], _returning(sort.args[1], result)) if sort.is_function else result


def _weights(term: Term, weight: Term, variable: Var) -> list[Term]:
    """The weight of each argument. One that cannot vary may be left out."""
    head, first, last = term.head, term.args[0], term.args[-1]
    if head in ("add", "sub", "neg"):
        return [weight, weight] if head == "add" else [weight, op("neg", weight)][head == "neg" :]
    if head == "inner":
        return [_times(weight, last), _times(weight, first)]
    if head == "mul":
        sides = ((first, last), (last, first))
        return [
            _paired(weight, other) if own.sort.is_number else _times(other, weight) for own, other in sides
        ]
    if head == "div":
        return [op("div", weight, last), op("neg", op("div", _paired(weight, first), op("pow", last, 2)))]
    if head == "matmul":
        spread = op("outer", weight, last) if last.sort.is_vector else _times(weight, op("transpose", last))
        return [spread, _times(op("transpose", first), weight)]
    if head == "pow" and variable not in last.free:
        lower = Num(last.value - 1) if isinstance(last, Num) else op("sub", last, 1)
        return [_times(weight, _times(last, first if lower == _ONE else op("pow", first, lower)))]
    if head in ("norm", "frobenius"):
        return [op("div", _times(weight, first), term)]
    if head == "trace":
        return [_times(weight, eye(first.sort.shape[0]))]
    if head == "det":
        return [_times(_times(weight, term), op("transpose", op("inv", first)))]
    if head in ("log", "sqrt"):
        return [op("div", weight, first if head == "log" else op("mul", 2, term))]
    if head in ("exp", "transpose"):
        return [_times(weight, term) if head == "exp" else op("transpose", weight)]
    if head in FUNCTIONS:
        point = Var("t#gradient", REAL)
        return [_times(weight, op("derivative", lam(point, op(head, point)), first))]
    raise SortError(f"no rule gives the gradient of {head or 'an unknown function'}")
