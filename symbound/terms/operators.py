"""The built-in operators, and definitions on top of them.

Every operator is total: where a term is undefined it has some value, and `kernel.definedness`
says where that is. The body of a binder is a `Lam`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import reduce

from .sorts import BOOL, INT, REAL, VECTOR, Sort, dist, fits, function, join, pair
from .tree import Num, Op, Operator, Term, Var, lam, sort_variables, substitute, substitute_sorts

_A, _B = Sort("A"), Sort("B")
_Rule = Callable[[Sequence[Term]], Sort | None]
BUILTIN: dict[str, Operator] = {}


def _linear(sort: Sort | None) -> Sort | None:
    return sort if sort in (INT, REAL, VECTOR) else None


def _additive(args: Sequence[Term]) -> Sort | None:
    return _linear(join(args[0].sort, args[-1].sort))


def _numeric(args: Sequence[Term]) -> Sort | None:
    return _additive(args) if args[0].sort.is_number else None


def _product(args: Sequence[Term]) -> Sort | None:
    sorts = {arg.sort for arg in args}
    return VECTOR if sorts in ({VECTOR, INT}, {VECTOR, REAL}) else _numeric(args)


def _quotient(args: Sequence[Term]) -> Sort | None:
    return _widened(args[0].sort) if args[1].sort.is_number else None


def _widened(sort: Sort) -> Sort | None:
    return REAL if sort == INT else _linear(sort)


def _power(args: Sequence[Term]) -> Sort | None:
    exponent = args[1]
    natural = isinstance(exponent, Num) and exponent.value >= 0
    return _numeric(args) and (_numeric(args) if natural else REAL)


def _equality(args: Sequence[Term]) -> Sort | None:
    return join(args[0].sort, args[1].sort) and BOOL


def _conditional(args: Sequence[Term]) -> Sort | None:
    return join(args[1].sort, args[2].sort) if args[0].sort == BOOL else None


def _series(args: Sequence[Term]) -> Sort | None:
    body, low, high = (arg.sort for arg in args)
    return _linear(body.args[1]) if body.is_function and body.args[0] == low == high == INT else None


def _series_product(args: Sequence[Term]) -> Sort | None:
    return _series(args) if fits(args[0].sort, function(INT, REAL)) else None


def _expectation(args: Sequence[Term]) -> Sort | None:
    law, body = (arg.sort for arg in args)
    return _widened(body.args[1]) if body.is_function and law == dist(body.args[0]) else None


def _declare(
    names: str, parameters: Sequence[Sort] | int, result: Sort | _Rule, binds: int | None = None
) -> None:
    """`parameters` is just their number where `result` checks them."""
    sorts = (REAL,) * parameters if isinstance(parameters, int) else tuple(parameters)
    variables = tuple(v for v in (_A, _B) if any(v in sort.variables() for sort in sorts))
    for name in names.split():
        BUILTIN[name] = Operator(name, sorts, result, variables, binds)


_declare("true false", [], BOOL)
_declare("not", [BOOL], BOOL)
_declare("and or implies", [BOOL, BOOL], BOOL)
_declare("eq ne", 2, _equality)
_declare("lt le gt ge", [REAL, REAL], BOOL)
_declare("between", [INT, INT, INT], BOOL)  # between(i, lo, hi) is written `i in lo..hi`
_declare("forall exists", [function(_A, BOOL)], BOOL, binds=0)
_declare("choose", [function(_A, BOOL)], _A, binds=0)
_declare("if", 3, _conditional)
_declare("indicator", [BOOL], INT)

_declare("e pi", [], REAL)
_declare("add sub", 2, _additive)
_declare("neg", 1, _additive)
_declare("mul", 2, _product)
_declare("div", 2, _quotient)
_declare("pow", 2, _power)
_declare("abs", 1, _numeric)
_declare("min max", 2, _numeric)
_declare("sqrt exp log log2 cosh sinh tanh", [REAL], REAL)
_declare("floor ceil factorial", [REAL], INT)
_declare("binomial", [REAL, REAL], INT)
_declare("sum", 3, _series, binds=0)  # (body, lo, hi)
_declare("prod", 3, _series_product, binds=0)
_declare("sup inf", [function(_A, BOOL), function(_A, REAL)], REAL, binds=1)  # (set, body)

_declare("zero_vector", [], VECTOR)
_declare("inner", [VECTOR, VECTOR], REAL)
_declare("norm", [VECTOR], REAL)

_declare("pair", [_A, _B], pair(_A, _B))
_declare("fst", [pair(_A, _B)], _A)
_declare("snd", [pair(_A, _B)], _B)
_declare("update", [function(_A, _B), _A, _B], function(_A, _B))  # the function, changed at one point
# recurse(base, start, step, n) is `start` at n = base, and step(n, its value at n) at n + 1.
_declare("recurse", [INT, _A, function(INT, _A, _A), INT], _A)

_declare("expectation", 2, _expectation, binds=1)  # (distribution, body), like the next two
_declare("probability", [dist(_A), function(_A, BOOL)], REAL, binds=1)
_declare("variance", [dist(_A), function(_A, REAL)], REAL, binds=1)
_declare("support", [dist(_A), _A], BOOL)
_declare("finite", [INT, function(INT, REAL), function(INT, _A)], dist(_A))  # (k, weights, points) on 1..k
_declare("point_mass", [_A], dist(_A))
_declare("bind", [dist(_A), function(_A, dist(_B))], dist(_B))
_declare("iid", [dist(_A), INT], dist(function(INT, _A)))  # D^n, whose draws are at 1..n
# Some way of listing a distribution's points and their weights.
_declare("atom_count", [dist(_A)], INT)
_declare("atom_weight", [dist(_A), INT], REAL)
_declare("atom_point", [dist(_A), INT], _A)


def op(name: str, *args: Term | int | Fraction) -> Op:
    """A built-in operator applied to terms or exact numbers."""
    return BUILTIN[name](*[arg if isinstance(arg, Term) else Num(arg) for arg in args])


TRUE, FALSE, ZERO_VECTOR = op("true"), op("false"), op("zero_vector")


def conjunction(parts: Iterable[Term]) -> Term:
    kept = [part for part in parts if part != TRUE]
    return reduce(BUILTIN["and"], kept) if kept else TRUE


def conjuncts(term: Term) -> list[Term]:
    if term.head == "and":
        return [part for arg in term.args for part in conjuncts(arg)]
    return [] if term == TRUE else [term]


def forall(variable: Var, body: Term) -> Term:
    return op("forall", lam(variable, body))


def definition(
    name: str,
    variables: Sequence[Var],
    body: Term,
    *,
    transparent: bool = False,
    hidden: int = 0,
    latex: str | None = None,
) -> Operator:
    """A new operator. It is closed, cannot mention itself, and takes every sort variable as an argument."""
    sorts = tuple(sorted(sort_variables(body).union(*(variable.sort.variables() for variable in variables))))
    parameters = tuple(variable.sort for variable in variables)
    return Operator(
        name, parameters, body.sort, sorts, None, body, tuple(variables), transparent, hidden, latex
    )


def unfold(term: Term) -> Term | None:
    """The body of the definition at the root of `term`, at its arguments."""
    if not isinstance(term, Op) or term.operator.body is None:
        return None
    sorts = dict(zip(term.operator.sort_variables, term.sorts, strict=True))
    variables = [Var(v.name, v.sort.substitute(sorts)) for v in term.operator.variables]
    return substitute(
        substitute_sorts(term.operator.body, sorts), dict(zip(variables, term.args, strict=True))
    )
