"""Rounds to the safe side: to an integer, to a few digits, or to a float."""

from __future__ import annotations

import math
import sys
from decimal import MAX_EMAX, MIN_EMIN, ROUND_CEILING, Context, Decimal
from fractions import Fraction

from ..kernel import intervals
from ..kernel.evaluation import Model, Undefined
from ..kernel.intervals import Interval, Number, bounds, has_sign, working_precision
from ..terms import InputError, Term
from .numbers import DIGITS, MAX_INTEGER_DIGITS, PRECISIONS, REACH, decimal, enclosure
from .trend import UP

_LARGEST_INTEGER = Fraction(10**4000)  # that is written in full
_LARGEST_EXPONENT = 10**17  # that a Decimal holds
_BEYOND_FLOATS = 400  # as an exponent of ten
_NARROW = 2**180  # an enclosure this many times narrower than its value settles every digit asked for
_TEN = Fraction(10)


@working_precision(PRECISIONS[1])
def narrow_enclosure(term: Term, model: Model, whole: bool = False) -> Number:
    """The value of `term`, at a precision that settles its digits or, if `whole`, its ceiling."""
    best = None
    for precision in PRECISIONS[1:]:
        try:
            value = enclosure(term, model, (precision,))
        except Undefined as error:
            raise InputError(f"the bound has no value here: {error}") from None
        if value is not None:
            best = value
            if _is_settled(value, whole):
                break
    if best is None:
        raise InputError(f"the bound is out of reach at these values: {REACH}")
    return best


def _is_settled(value: Number, whole: bool) -> bool:
    if not isinstance(value, Interval):
        return True
    if whole and _fits_in_full(value):
        with working_precision(PRECISIONS[-1]):
            return isinstance(intervals.ceil(value), Fraction)
    return bool((value.high - value.low) * _NARROW < abs(value.high))


@working_precision(PRECISIONS[1])
def is_blurred(value: Number, whole: bool) -> bool:
    """Whether it is too wide to fix the digits that are printed, as after cancellation in log(1 + tiny)."""
    if not isinstance(value, Interval):
        return False
    width = value.high - value.low
    return not (width * 10**DIGITS <= abs(value.high) or (whole and width < 2))


def _fits_in_full(value: Number) -> bool:
    return bool(has_sign(intervals.sub(intervals.absolute(value), _LARGEST_INTEGER), -1))


@working_precision(PRECISIONS[1])
def rounded_up(value: Number, whole: bool, digits: int = DIGITS) -> int | Decimal:
    """An integer, or a decimal of `digits` digits, that is at least every number in `value`.

    >>> rounded_up(Fraction(1, 3), whole=False), rounded_up(Fraction(1, 3), whole=True)
    (Decimal('0.333333333334'), 1)
    """
    if whole and _fits_in_full(value):
        with working_precision(PRECISIONS[-1]):
            low, high = bounds(intervals.ceil(value))
        if low is not None and high is not None and high - low <= 1:  # else the last digits would be noise
            return int(high)
    if not isinstance(value, Interval):
        return decimal(value, digits, ROUND_CEILING)
    if value.high == 0:
        return Decimal(0)
    # Scale first: 2*exp(-10^10) is far too long to write as a fraction.
    top, magnitude = Interval(value.high, value.high), None
    if value.high.is_finite():
        magnitude = bounds(intervals.div(intervals.log(intervals.absolute(top)), intervals.log(_TEN)))[1]
    if magnitude is None or abs(magnitude) >= _LARGEST_EXPONENT:
        raise InputError("the answer cannot be written: the limit of its exponent is 10^17, either way")
    shift = math.ceil(magnitude) - digits
    mantissa = bounds(intervals.ceil(intervals.mul(top, intervals.power(_TEN, Fraction(-shift)))))[1]
    return Decimal(f"{mantissa}e{shift}").normalize(Context(prec=digits + 1, Emin=MIN_EMIN, Emax=MAX_EMAX))


def end_of(value: Number, side: int) -> Fraction | None:
    """A fraction at or beyond `value` on that side, if one is short enough to write."""
    low, high = bounds(value)
    return high if side == UP else low


@working_precision(PRECISIONS[1])
def float_above(value: Number) -> float:
    """A float that is at least every number in `value`."""
    top = bounds(value)[1]
    if top is None:
        assert isinstance(value, Interval)
        top = _beyond_floats(is_negative=value.high < 0, is_tiny=-1 < value.high < 1)
    return safe_float(top, UP)


def _beyond_floats(is_negative: bool, is_tiny: bool) -> Fraction:
    """Stands in for a number too long to write, since both round to the same float."""
    return (-1 if is_negative else 1) * _TEN ** (-_BEYOND_FLOATS if is_tiny else _BEYOND_FLOATS)


def safe_float(value: int | Decimal | Fraction, side: int) -> float:
    """The nearest float on that `side` of `value`, both as its bits and as the digits that it prints."""
    if isinstance(value, Decimal) and value and abs(value.adjusted()) > _BEYOND_FLOATS:
        value = _beyond_floats(is_negative=value < 0, is_tiny=value.adjusted() < 0)
    exact, largest = Fraction(value), Fraction(sys.float_info.max)
    near = float(max(-largest, min(exact, largest)))
    while math.isfinite(near) and any(side * (x - exact) < 0 for x in (Fraction(near), Fraction(repr(near)))):
        near = math.nextafter(near, side * math.inf)
    if exact and not near:
        raise InputError("the answer is closer to 0 than any float on its safe side: use its `value`")
    return near


def safe_integer(value: int | Decimal, side: int) -> int:
    if isinstance(value, Decimal) and value.adjusted() >= MAX_INTEGER_DIGITS:
        raise InputError(f"the answer is too long for an integer: the limit is {MAX_INTEGER_DIGITS:,} digits")
    return math.ceil(value) if side == UP else math.floor(value)
