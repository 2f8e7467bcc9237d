"""Terms as ordinary SymPy expressions, to differentiate, solve and plot. No verdict rests on them.

What SymPy has no word for (an expectation, a norm, a definition) becomes an undefined function.
SymPy simplifies as it builds, so the result has the term's value where the term is defined. The one
exception is a sum whose symbolic limits are later given values with `hi < lo - 1`: SymPy negates it.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any

import sympy
from sympy.logic.boolalg import BooleanFunction

from .random_variables import MEASURE
from .sorts import BOOL, INT, OUTCOME
from .tree import App, Bound, Lam, Num, Op, Term, Var, subterms
from .views import open_binder, open_function, spine, unfold_all

_LARGEST_COMPUTED = 10_000  # of an exponent or a factorial's argument; beyond it SymPy would hang
_RELATIONS = {"lt": sympy.Lt, "le": sympy.Le, "gt": sympy.Gt, "ge": sympy.Ge, "eq": sympy.Eq, "ne": sympy.Ne}
_RANDOM_NAMES = {"expectation": "E", "probability": "P", "variance": "Var"}


def _is_huge(number: Any) -> bool:
    return bool(number.is_Rational and abs(number) > _LARGEST_COMPUTED)


def _power(base: Any, exponent: Any) -> Any:
    is_large = base.is_Rational and exponent.is_Rational and _is_huge(exponent * base.p.bit_length() / 64)
    return sympy.Pow(base, exponent, evaluate=not (is_large or _is_huge(exponent)))


def _exact_only(function: Any) -> Callable[..., Any]:
    """SymPy rounds and compares irrational constants with floats, sometimes wrongly."""
    return lambda *args: function(*args, evaluate=all(arg.is_Rational for arg in args))


def _counting(function: Any) -> Callable[..., Any]:
    return lambda *args: function(*args, evaluate=not _is_huge(args[-1]))


_OPERATIONS: dict[str, Callable[..., Any]] = {
    "true": lambda: sympy.true,
    "false": lambda: sympy.false,
    "e": lambda: sympy.E,
    "pi": lambda: sympy.pi,
    "zero_vector": lambda: sympy.S.Zero,
    "not": sympy.Not,
    "and": sympy.And,
    "or": sympy.Or,
    "implies": sympy.Implies,
    "between": lambda i, lo, hi: sympy.Le(lo, i, evaluate=False) & sympy.Le(i, hi, evaluate=False),
    "add": lambda a, b: a + b,
    "sub": lambda a, b: a - b,
    "neg": lambda a: -a,
    "mul": lambda a, b: a * b,
    "div": lambda a, b: a / b,
    "pow": _power,
    "iid": sympy.Pow,
    "log2": lambda x: sympy.log(x) / sympy.log(2),
    "abs": _exact_only(sympy.Abs),
    "min": _exact_only(sympy.Min),
    "max": _exact_only(sympy.Max),
    "floor": _exact_only(sympy.floor),
    "ceil": _exact_only(sympy.ceiling),
    "factorial": _counting(sympy.factorial),
    "binomial": _counting(sympy.binomial),
    "if": lambda condition, a, b: sympy.Piecewise((a, condition), (b, True), evaluate=False),
    "indicator": lambda condition: sympy.Piecewise((1, condition), (0, True), evaluate=False),
    **{name: getattr(sympy, name) for name in ("sqrt", "exp", "log", "cosh", "sinh", "tanh")},
}
_PLAIN = frozenset([*_OPERATIONS, *_RELATIONS, "sum", "prod", "norm", "inner"])


def to_sympy(term: Term, positive: frozenset[str] = frozenset()) -> Any:
    """`term` in SymPy. Symbols carry no assumptions, except that those named in `positive` are positive."""
    return _convert(unfold_all(term, _is_formula), positive)


def _is_formula(use: Op) -> bool:
    """Whether `use` is an abbreviation for something that SymPy can compute with."""
    operator = use.operator
    assert operator.body is not None
    parts = [part for part in subterms(operator.body) if isinstance(part, Op)]
    return operator.transparent and all(
        part.head in _PLAIN if part.head else _is_formula(part) for part in parts
    )


@cache
def _predicate(name: str) -> Any:
    return type(name, (BooleanFunction,), {})


def _undefined(name: str, term: Term, *args: Any) -> Any:
    if not args:
        return sympy.Symbol(name)
    return (_predicate(name) if term.sort == BOOL else sympy.Function(name))(*args)


def _convert(term: Term, positive: frozenset[str]) -> Any:
    if isinstance(term, Num):
        return sympy.Rational(term.value.numerator, term.value.denominator)
    if isinstance(term, Var):
        return sympy.Symbol(term.name, positive=True) if term.name in positive else sympy.Symbol(term.name)
    if isinstance(term, Bound):
        return sympy.Symbol(f"#{term.index}")
    if isinstance(term, Lam):
        variable, body = open_function(term)
        return sympy.Lambda(sympy.Symbol(variable.name), _convert(body, positive - {variable.name}))
    if isinstance(term, App):
        return _application(term, positive)
    assert isinstance(term, Op)
    if term.operator.binds is not None:
        return _binder(term, positive)
    args = [_convert(arg, positive) for arg in term.args[term.operator.hidden :]]
    if term.head in _RELATIONS:
        if term.args[0].sort == BOOL:
            return (sympy.Equivalent if term.head == "eq" else sympy.Xor)(*args)
        return _RELATIONS[term.head](*args, evaluate=False)
    if term.head == "if" and term.sort == BOOL:
        return sympy.And(sympy.Implies(*args[:2]), sympy.Or(args[0], args[2]))
    if term.head in _OPERATIONS:
        return _OPERATIONS[term.head](*args)
    return _undefined(term.operator.name, term, *args)


def _application(term: App, positive: frozenset[str]) -> Any:
    callee, arguments = spine(term)
    function = _convert(callee, positive)
    args = [_convert(argument, positive) for argument in arguments if argument.sort != OUTCOME]
    if not args:
        return function
    if not function.is_Symbol:
        return _undefined("apply", term, function, *args)
    if len(args) == 1 and callee.sort.args[0] == INT and term.sort != BOOL:
        return sympy.IndexedBase(function)[args[0]]
    return _undefined(function.name, term, *args)


def _binder(term: Op, positive: frozenset[str]) -> Any:
    variable, guard, body = open_binder(term)
    name = _RANDOM_NAMES.get(term.head, term.head)
    if guard.head == "support" and guard.args[0] == MEASURE:
        inside = _convert(body, positive)
        return inside if name == "forall" else _undefined(name, term, inside)
    if name not in ("sum", "prod"):
        return _undefined(name, term, *(_convert(arg, positive) for arg in term.args))
    low, high = (_convert(limit, positive) for limit in term.args[1:])
    if (high - low).is_Integer and high - low < 0:
        return sympy.Integer(name == "prod")
    inside = _convert(body, positive - {variable.name})
    return (sympy.Sum if name == "sum" else sympy.Product)(inside, (sympy.Symbol(variable.name), low, high))
