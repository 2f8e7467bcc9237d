"""Hypothesis strategies for a bound's quantities, derived from its hypotheses."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from hypothesis import strategies as st

from ..calculator import Guarantee
from ..calculator.numbers import enclosure
from ..kernel.intervals import bounds
from ..terms import INT, InputError, Var, conjuncts, subterms

LARGEST_INTEGER, MOST_TERMS = 10**6, 30  # the second for a quantity that is the length of a sum
SMALLEST_REAL, LARGEST_REAL, SMALLEST_PROBABILITY = -4, 3, -300  # as powers of ten
_USUAL = (0.1, 0.05, 0.01, 0.5, 1.0, 2.0, 10.0)  # what a failure shrinks to, if it can

Point = dict[Var, Any]


def points(guarantee: Guarantee, chosen: Mapping[Var, Any], drawn: list[Var]) -> st.SearchStrategy[Point]:
    """Values for `drawn`, each within the limits that the hypotheses set it, given those before it.

    `chosen` holds a number, a (low, high) pair or a strategy for some of them.
    """
    strategies = {quantity: _as_strategy(quantity, given) for quantity, given in chosen.items()}

    @st.composite
    def point(draw: st.DrawFn) -> Point:
        values = {quantity: draw(strategy) for quantity, strategy in strategies.items()}
        for quantity in drawn:
            if quantity not in values:
                values[quantity] = draw(_allowed(guarantee, quantity, values))
        return values

    return point()


def _as_strategy(quantity: Var, given: Any) -> st.SearchStrategy[Any]:
    if isinstance(given, st.SearchStrategy):
        return given
    if not isinstance(given, tuple | list):
        return st.just(given)
    if len(given) != 2 or not -math.inf < given[0] <= given[1] < math.inf:
        raise InputError(f"the range of {quantity.name} must be a finite (low, high), not {given}")
    low, high = given
    if quantity.sort == INT:
        return _integers(math.ceil(low), max(math.ceil(low), math.floor(high)))
    return st.floats(low, high, allow_subnormal=False) | _magnitudes(SMALLEST_REAL, 0).map(
        lambda share: min(high, low + share * (high - low))
    )


def _limits(guarantee: Guarantee, quantity: Var, values: Point) -> Iterator[tuple[bool, bool, Fraction]]:
    """Whether each is an upper limit, whether it is strict, and where it lies."""
    known = {q: Fraction(x) for q, x in values.items()}
    for part in (part for hypothesis in guarantee.hypotheses for part in conjuncts(hypothesis)):
        if part.head in ("lt", "le", "gt", "ge") and quantity in part.args:
            side = part.args.index(quantity)
            if part.args[1 - side].free <= known.keys():
                value = enclosure(part.args[1 - side], known)
                if value is not None and (limit := bounds(value)[0]) is not None:
                    yield (part.head in ("lt", "le")) == (side == 0), part.head in ("lt", "gt"), limit


def _allowed(guarantee: Guarantee, quantity: Var, values: Point) -> st.SearchStrategy[Any]:
    limits = list(_limits(guarantee, quantity, values))
    if quantity == guarantee.probability:
        limits += [(False, True, Fraction(0)), (True, True, Fraction(1))]
    elif quantity == guarantee.target:
        limits.append((False, True, Fraction(0)))
    lows = [(limit, strict) for upper, strict, limit in limits if not upper]
    highs = [(limit, strict) for upper, strict, limit in limits if upper]
    if quantity.sort == INT:
        is_length = any(
            t.head == "sum" and quantity in t.args[2].free for t in subterms(guarantee.expression)
        )
        least = max((math.floor(x) + 1 if strict else math.ceil(x) for x, strict in lows), default=1)
        most = [math.ceil(x) - 1 if strict else math.floor(x) for x, strict in highs]
        return _integers(
            least, max(least, min([*most, least + (MOST_TERMS if is_length else LARGEST_INTEGER)]))
        )
    low, high = float(max(lows)[0]) if lows else None, float(min(highs)[0]) if highs else None
    sizes = _magnitudes(SMALLEST_REAL, LARGEST_REAL)
    if low is not None and high is not None:
        shares = _magnitudes(-2, 0) | _magnitudes(SMALLEST_REAL, 0)
        if quantity == guarantee.probability:
            shares |= _magnitudes(SMALLEST_PROBABILITY, 0)
        return shares.map(lambda share: low + share * (high - low))
    if low is not None:
        return sizes.map(lambda size: low + size)
    if high is not None:
        return sizes.map(lambda size: high - size)
    return st.just(0.0) | sizes | sizes.map(lambda size: -size)


def _magnitudes(least: int, most: int) -> st.SearchStrategy[float]:
    """Between two powers of ten, spread evenly over the exponents."""
    usual = st.sampled_from([x for x in _USUAL if x < 10**most])
    exponents = st.sampled_from(range(most - 1, least - 1, -1))
    return usual | st.builds(lambda digits, k: float(f"{digits}e{k - 2}"), st.integers(100, 999), exponents)


def _integers(low: int, high: int) -> st.SearchStrategy[int]:
    return st.one_of(*(st.integers(low, min(high, low + span)) for span in (20, 2000, high - low)))
