"""A Taylor expansion, or a bound by a tangent, in which a linear or quadratic function does not cancel."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator
from itertools import chain, islice
from random import Random
from typing import Any

from ...terms import Term, Var, op, spine
from ..run.plainest import atoms, sizes, value
from ..run.recipe import text_of
from .repairs import CONSTANT, EXPONENT, FACTOR, PART, SIGN, Edit, edits, with_parts

MAX_EDITS, DRAWS = 200, 6
_DERIVED = re.compile(r"\\nabla\^\{2\} |\\nabla |'+(?=\()")


def uncancelled(claim: Term, function: str) -> Edit | None:
    """An edit after which it cancels. Only a sign counts to first order, where a bound may have slack."""
    orders = {name: _order(name) for name in claim.free if _DERIVED.sub("", text_of(name)) == function}
    equation = op("eq", *claim.args)
    kinds, curvature = [SIGN], 0.0
    if _cancels(equation, orders, curvature):
        kinds, curvature = [SIGN, CONSTANT, FACTOR, EXPONENT], 1.3
        if claim.head != "eq" or 2 not in orders.values() or _cancels(equation, orders, curvature):
            return None
    usual = islice((own for own in edits(equation) if own.kind in kinds), MAX_EDITS)
    for edit in chain(usual, _exchanges(equation, orders)):
        if edit.relation.free == equation.free and _cancels(edit.relation, orders, curvature):
            return edit._replace(relation=op(claim.head, *edit.relation.args))
    return None


def _exchanges(equation: Term, functions: Collection[Term]) -> Iterator[Edit]:
    """Of two values of the function, where nothing is differentiated."""
    for side in equation.args if len(functions) == 1 else ():
        calls = [atom for atom in atoms(side) if spine(atom)[0] in functions]
        if len(calls) == 2:
            changed = with_parts(side, dict(zip(calls, calls[::-1], strict=True)))
            yield Edit(PART, with_parts(equation, {side: changed}), *calls)


def _order(name: Var) -> int:
    text = text_of(name)
    return text.count("\\nabla") + text.count("\\nabla^{2}") + sum(map(len, re.findall(r"'+(?=\()", text)))


def _cancels(equation: Term, orders: dict[Var, int], curvature: float) -> bool:
    """Whether the sides differ by the same amount for any such polynomial."""
    gap = op("sub", *equation.args)
    for draw in range(DRAWS):
        random = Random(draw)
        values: dict[Term, Any] = {atom: random.uniform(-2, 2) for atom in atoms(gap, orders)}
        values |= dict.fromkeys(sizes(gap), 1.0)
        first, second = (
            value(gap, values | {name: _derivative(own, order) for name, order in orders.items()})
            for own in ((0.7, 1.1, curvature), (-0.4, 1.9, curvature / 3))
        )
        if not abs(first - second) < 1e-9 * (1 + abs(first)):
            return False
    return True


def _derivative(coefficients: tuple[float, float, float], order: int) -> Callable[[float], float]:
    a, b, c = (*coefficients, 0.0, 0.0, 0.0)[min(order, 3) :][:3]
    return lambda x: a + b * x + c * x * x / 2
