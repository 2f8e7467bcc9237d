"""Substitutes values as a person would: `(b - a)^2` at a = 0 and b = 1 is gone, not `(1 - 0)^2`."""

from __future__ import annotations

import math
from collections.abc import Mapping
from fractions import Fraction
from functools import reduce

from ..terms import Num, Term, Var, op, rebuild
from ..terms.text import decimal_text

_LONGEST = 8  # characters of a computed number; a longer one says less than the formula for it
_NEUTRAL = {"add": 0, "sub": 0, "div": 1, "pow": 1}  # as the second operand


def substituted(term: Term, values: Mapping[Var, Term]) -> Term:
    """Only arithmetic on the values is carried out. The rest stays as written."""
    if term.free.isdisjoint(values):
        return term
    if isinstance(term, Var):
        return values[term]
    args = [substituted(arg, values) for arg in term.args]
    whole = rebuild(term, args)
    if not any(_number(new) is not None and new != old for new, old in zip(args, term.args, strict=True)):
        return whole
    if term.head == "mul":
        return _product(whole)
    if term.head not in _NEUTRAL:
        return whole
    first, second = map(_number, args)
    if second == _NEUTRAL[term.head] or (first == 0 and term.head == "add"):
        return args[second != _NEUTRAL[term.head]]
    if first is None or second is None:
        return whole
    if term.head == "pow":
        return _short(first**second.numerator, whole) if second in (2, 3, 4) else whole
    if term.head == "div":
        return _short(first / second, whole) if second else whole
    return _short(first + second if term.head == "add" else first - second, whole)


def _number(term: Term) -> Fraction | None:
    if term.head == "neg" and isinstance(term.args[0], Num):
        return -term.args[0].value
    return term.value if isinstance(term, Num) else None


def _short(value: Fraction, otherwise: Term) -> Term:
    text = decimal_text(value)
    return Num(value) if text and len(text) <= _LONGEST else otherwise


def _factors(term: Term) -> list[Term]:
    if term.head == "neg":
        return [Num(-1), *_factors(term.args[0])]
    return [factor for arg in term.args for factor in _factors(arg)] if term.head == "mul" else [term]


def _product(term: Term) -> Term:
    """`term` with its numbers as one leading coefficient."""
    factors = _factors(term)
    numbers = [number for number in map(_number, factors) if number is not None]
    coefficient = _short(math.prod(numbers, start=Fraction(1)), term)
    if coefficient is term:
        return term
    others = [factor for factor in factors if _number(factor) is None]
    return reduce(
        lambda a, b: op("mul", a, b), others if others and coefficient == Num(1) else [coefficient, *others]
    )
