"""Constants: reading them as users type them, deciding statements about them, and writing them safely."""

from __future__ import annotations

import numbers
import re
from decimal import MAX_EMAX, MIN_EMIN, ROUND_CEILING, ROUND_HALF_EVEN, Context, Decimal
from fractions import Fraction
from typing import Any

from ..kernel.evaluation import MAX_STEPS, Model, Undefined, evaluate
from ..kernel.intervals import Number, Unsure, bounds, has_sign
from ..terms import INT, InputError, Num, Term, Var, formula, parse

DIGITS = 12  # significant digits of a real answer
PRECISIONS = (64, 256, 2048, 16384)
LARGEST_INTEGER = 10**4000  # that is written in full


def read_value(quantity: Var, given: Any) -> Term:
    """A constant from text (`2^64`, `5%`, `10_000`), a Python number or SymPy. A float means its digits."""
    try:
        term = _constant(given)
        value = enclosure(term)
    except (InputError, Undefined) as error:
        raise InputError(f"the value of {quantity.name}: {error}") from None
    if value is None:
        raise InputError(f"the value of {quantity.name} is out of reach: {term}")
    if quantity.sort != INT or term.sort == INT:
        return term
    if isinstance(value, Fraction) and value.denominator == 1:
        return Num(value)
    raise InputError(f"{quantity.name} must be an integer, not {term}")


def _constant(given: Any) -> Term:
    if isinstance(given, bool):
        raise InputError(f"{given} is not a number")
    if isinstance(given, numbers.Rational):
        return Num(Fraction(int(given.numerator), int(given.denominator)))
    scope: dict[str, Any] = {}
    if isinstance(given, str | Decimal | numbers.Real):
        text = re.sub(r"(?<=[0-9])_(?=[0-9])", "", str(given).strip())
        if re.fullmatch(r"[0-9]+(,[0-9]+)+", text):
            raise InputError(f"the comma in {text} is ambiguous: write 10000 or 10_000, and 0.5 for a half")
        term = parse(f"({text[:-1]})/100" if text.endswith("%") else text, scope, declare=True)
    else:
        from ..terms.from_sympy import from_sympy

        term = from_sympy(given, scope)
    if scope or not term.sort.is_number:
        raise InputError(f"'{str(given)[:60]}' is not a number")
    if isinstance(given, str) and given.strip().endswith("%") and isinstance(term.args[0], Num):
        return Num(term.args[0].value / 100)
    return term


def enclosure(
    term: Term, model: Model | None = None, precisions: tuple[int, ...] = PRECISIONS
) -> Number | None:
    """The value of `term`, at the first precision that gives one."""
    for precision in precisions:
        try:
            value: Number = evaluate(term, model or {}, precision)
            return value
        except Unsure:
            continue
    return None


def decided(
    statement: Term,
    model: Model | None = None,
    precisions: tuple[int, ...] = PRECISIONS,
    steps: int = MAX_STEPS,
) -> bool | None:
    """Whether `statement` is defined and true, or `None` if enclosures cannot tell."""
    for precision in precisions:
        try:
            if (answer := evaluate(statement, model or {}, precision, steps=steps)) is not None:
                return bool(answer)
        except Undefined:
            return False
        except Unsure:
            continue
    return None


def decimal(value: Fraction, digits: int = DIGITS, rounding: str = ROUND_HALF_EVEN) -> Decimal:
    context = Context(prec=digits, rounding=rounding, Emin=MIN_EMIN, Emax=MAX_EMAX)
    return context.divide(Decimal(value.numerator), Decimal(value.denominator)).normalize(context)


def in_full(value: Fraction) -> Decimal:
    """A fraction whose denominator divides a power of ten, exactly."""
    return decimal(value, value.numerator.bit_length() + value.denominator.bit_length() + 1)


def rounded_up(term: Term, whole: bool, digits: int = DIGITS) -> int | Decimal:
    """The least integer, or decimal of `digits` digits, that is certainly at least the constant `term`."""
    value = enclosure(term, precisions=PRECISIONS[1:])
    if value is None:
        raise InputError(f"{term} is out of reach of the evaluator")
    if whole and decided(formula("abs(x) < c", x=term, c=Num(LARGEST_INTEGER))):
        return _ceiling(term)
    if isinstance(value, Fraction):
        return decimal(value, digits, ROUND_CEILING)
    if not has_sign(value, -1, 1):
        return decimal(bounds(value)[1] or Fraction(0), digits, ROUND_CEILING)
    # Scale first: 2*exp(-10^10) is far too long to write as a fraction.
    magnitude = formula("log(abs(x))/log(10)", x=term)
    if not decided(formula("abs(m) < 10^17", m=magnitude)):
        raise InputError("the answer has an exponent beyond 10^17, which cannot be written")
    shift = _ceiling(magnitude) - digits
    mantissa = _ceiling(formula("x*10^k", x=term, k=Num(-shift)))
    return Decimal(f"{mantissa}e{shift}").normalize(Context(prec=digits + 1, Emin=MIN_EMIN, Emax=MAX_EMAX))


def _ceiling(term: Term) -> int:
    """Exact, unless `term` is an integer in disguise: then it is one more."""
    highest = None
    for precision in PRECISIONS[1:]:
        value = enclosure(formula("ceil(x)", x=term), precisions=(precision,))
        if isinstance(value, Fraction):
            return int(value)
        highest = None if value is None else bounds(value)[1]
    if highest is None:
        raise InputError(f"{term} is out of reach of the evaluator")
    return int(highest)


def written(value: int | Decimal) -> str:
    """Plain digits for numbers of everyday size, and `1.5e-30` for the rest."""
    if isinstance(value, int):
        return str(value)
    return f"{value:f}" if -7 < value.adjusted() < 16 else f"{value:e}".replace("+", "")
