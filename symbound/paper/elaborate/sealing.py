"""Turns into opaque atoms the parts of a formula whose structure would mislead the prover or only slow it."""

from __future__ import annotations

from functools import lru_cache

from ..formula.nodes import ANALYTIC, Node, factors, spelling, underived, walk
from .sorts import Sorts

_STRICT = ("lt", "gt", "ne", "not", "floor", "ceil", "indicator", "probability", "if")
_SIZES = ("norm", "opnorm", "frobenius", "norm1", "norminf", "normp")
_LINEAR = ("add", "sub", "neg", "mul", "div", "sum", "expectation")
_UNHARMED = ("name", "eq", "ne", "lt", "le", "gt", "ge", "property", "law", "and")


def sealed_operators(claim: Node) -> frozenset[str]:
    """A supremum is read as attained, which only a strict comparison or a jump can tell from the truth.
    It is attained on a set that the step counts or sums over.

    Calculus is opened only if the step changes it.
    """
    exposed = {own.op for part in walk(claim) if part.op in _STRICT for own in walk(part)}
    found = ["sup", "inf"] if exposed & {"sup", "inf"} else []
    finite = {part.text.strip("| ") for part in walk(claim) if part.op == "count"}
    finite |= {part.args[1].text for part in walk(claim) if part.op == "sum" and len(part.args) == 2}
    if all(part.args[-1].text in finite for part in walk(claim) if part.op in found):
        found = []
    relation = claim.args[0] if claim.op == "forall" else claim
    sides = [{part for part in walk(side) if part.op in ANALYTIC} for side in relation.args]
    found += ANALYTIC if all(side == sides[0] for side in sides) else ()
    return frozenset(found) - {"derivative" if underived(claim) else ""}


@lru_cache(maxsize=4096)
def sealed(value: Node, sorts: Sorts) -> Node:
    if value.op in sorts.sealed:
        holds_array = value.op in ANALYTIC and _is_array(value.args[0], sorts)
        return Node("matrix" if holds_array and sorts.is_flat else "opaque", spelling(value))
    if sorts.is_flat and value.op not in _UNHARMED and not _is_linear(value, sorts):
        return Node("size" if value.op in _SIZES else "matrix", spelling(value))
    return value._replace(args=tuple(sealed(arg, sorts) for arg in value.args))


def _is_array(value: Node, sorts: Sorts) -> bool:
    if value.op in ("transposed", "matrix", "diag", "block") or (
        value.op == "name" and value.text in sorts.matrices
    ):
        return True
    return value.op in (*_LINEAR, "pow", "sqrt", "exp", "log") and any(
        _is_array(a, sorts) for a in value.args
    )


def _is_linear(value: Node, sorts: Sorts) -> bool:
    """Whether it does nothing to a matrix but add it or scale it."""
    if value.op in ("transposed", "block", "diag", "trace", "det", "lambda_max", "lambda_min", *_SIZES[1:]):
        return False
    if value.op == "mul":
        *earlier, last = factors(value)
        return last.op != "transposed" and not any(_is_array(factor, sorts) for factor in earlier)
    exposed = value.args[1:] if value.op == "div" else () if value.op in _LINEAR else value.args
    return not any(_is_array(arg, sorts) for arg in exposed)
