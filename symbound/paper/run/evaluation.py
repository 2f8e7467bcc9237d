"""The value of a term in a model. Terms become closures, so the parts that two terms share are built once."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import Any

import numpy as np

from ...terms import (
    ANY_MEASURE,
    BOOL,
    COMPARISONS,
    INT,
    OUTCOME,
    App,
    Bound,
    Lam,
    Num,
    Op,
    Sort,
    Term,
    Var,
    spine,
    unfold,
)
from . import numeric
from .laws import Joint, Points
from .model import Model, key
from .numeric import OPERATIONS, Undefined, Unsupported, magnitude
from .objects import like
from .recipe import INDEPENDENCE, OF_FUNCTIONS, Rule, shifted, signature, word

Env = tuple[Any, ...]  # the values of the bound variables, innermost first
Code = Callable[[Model, Env], Any]
ROUNDING, NUMERICAL = 1e-9, 1e-5  # the relative error of arithmetic, and of calculus
LONGEST = 200  # terms of a sum
_CALCULUS: dict[str, Callable[..., Any]] = {
    name: getattr(numeric, name) for name in ("derivative", "integral", "series", "limit")
}
_EXTREMES = {"sup": max, "maximum": max, "argmax": max, "inf": min, "minimum": min, "argmin": min}


def value_of(model: Model, name: Var, args: tuple[Any, ...]) -> Any:
    model.fuel.spend(1)
    recipe = model.recipe
    for arg in args:
        if type(arg) is int and arg > model.last_index:
            model.last_index = min(arg, LONGEST)
    if name in recipe.laws:
        return args[0][list(recipe.laws).index(name)]
    if name == ANY_MEASURE and recipe.laws:
        return _joint(model)
    if name in recipe.rules:
        label = (name, *map(key, args))
        if label not in model.memo:
            model.memo[label] = None
            try:
                model.memo[label] = _computed(model, name, args)
            except BaseException:
                del model.memo[label]
                raise
        if model.memo[label] is None:  # it rests on itself
            raise Undefined
        return model.memo[label]
    if (function := recipe.primitives.get(name)) is None:
        return model.stored(name, args)
    if function not in recipe.rules:
        return model.whole(function, args[:-1]).gradient(args[-1])
    model.precision = NUMERICAL
    return numeric.gradient(lambda x: value_of(model, function, (*args[:-1], x)), args[-1])


def _joint(model: Model) -> Joint:
    if Joint not in model.memo:
        laws = model.recipe.laws.values()
        model.memo[Joint] = Joint([(law.head, [code(arg)(model, ()) for arg in law.args]) for law in laws])
    joint: Joint = model.memo[Joint]
    return joint


def _computed(model: Model, name: Var, args: tuple[Any, ...]) -> Any:
    for rule in model.recipe.rules[name]:
        if (env := _matched(model, rule, args)) is None:
            continue
        if rule.how == "eq":
            return code(rule.sources[0])(model, env)
        thing = _whole(model, rule.sources[0], env)
        if rule.how == "centre":
            return thing.centre if signature(name.sort)[1].is_array else like(0, thing.centre)
        point = code(rule.sources[1])(model, env)
        return thing.nearest(point) if rule.how == "nearest" else thing.gradient(point)
    return model.stored(name, args)


def _matched(model: Model, rule: Rule, args: tuple[Any, ...]) -> Env | None:
    bound: dict[int, Any] = {}
    for pattern, arg in zip(rule.patterns, args, strict=True):
        if (found := shifted(pattern)) is None:
            if key(code(pattern)(model, ())) != key(arg):
                return None
            continue
        value = arg - found[1] if found[1] else arg
        if found[0] in bound and key(bound[found[0]]) != key(value):
            return None
        bound[found[0]] = value
        if rule.is_recursive and pattern.sort == INT and arg <= model.recipe.first:
            if arg < model.recipe.first:
                raise Undefined
            return None
    env = tuple(bound[index] for index in range(len(bound)))
    guards = (code(guard)(model, env[len(env) - depth :]) for guard, depth in rule.clause.guards)
    return env if all(guards) else None


def _whole(model: Model, term: Term, env: Env) -> Any:
    name, args = spine(term)
    if not isinstance(name, Var):
        raise Unsupported
    return model.whole(name, tuple(code(arg)(model, env) for arg in args))


@lru_cache(maxsize=20_000)
def code(term: Term) -> Code:
    inner = _compiled(term)
    if term.loose or not isinstance(term, Op) or term.operator.binds is None:
        return inner

    def remembered(model: Model, env: Env) -> Any:
        if term not in model.memo:
            model.memo[term] = inner(model, env), model.peak, model.precision
        value, peak, precision = model.memo[term]
        model.peak, model.precision = max(model.peak, peak), max(model.precision, precision)
        return value

    return remembered


def _compiled(term: Term) -> Code:
    if isinstance(term, Num):
        number = int(term.value) if term.sort == INT else float(term.value)
        return lambda model, env: number
    if isinstance(term, Bound):
        index = term.index
        return lambda model, env: env[index]
    if isinstance(term, Var | App):
        return _application(term)
    if isinstance(term, Lam):
        body = code(term.args[0])
        return lambda model, env: lambda x: body(model, (x, *env))
    if term.head in COMPARISONS or has_margin(term):
        return lambda model, env: accepts(term, *margin(term, model, env))
    if not term.head:
        return _defined(term)
    if term.head == "follows":
        return partial(_follows, term)
    args = [code(arg) for arg in term.args]
    if term.head in ("inner", "matmul"):
        return _contraction(OPERATIONS[term.head], *args)
    if term.head in OPERATIONS:
        function = OPERATIONS[term.head]
        if len(args) == 2:
            left, right = args
            return lambda model, env: function(left(model, env), right(model, env))
        return lambda model, env: function(*[arg(model, env) for arg in args])
    if term.head in ("add", "sub"):
        return _addition(term, *args)
    if term.head in ("and", "or", "implies", "if"):
        return _connective(term.head, *args)
    if term.head in ("forall", "exists"):
        return partial(_quantified, term)
    if term.head in _EXTREMES:
        return partial(_extreme, term)
    return lambda model, env: _operation(term, model, *[arg(model, env) for arg in args])


def _follows(term: Term, model: Model, env: Env) -> bool:
    if model.recipe.laws.get(term.args[1]) != term.args[2]:
        raise Unsupported
    return bool(_joint(model))


def _application(term: Term) -> Code:
    name, arguments = spine(term)
    args = [code(argument) for argument in arguments]
    if not isinstance(name, Var):
        callee, argument = map(code, term.args)
        return lambda model, env: callee(model, env)(argument(model, env))
    if not term.sort.is_function:
        return lambda model, env: value_of(model, name, tuple([arg(model, env) for arg in args]))
    arity = len(signature(name.sort)[0])

    def curried(model: Model, given: tuple[Any, ...]) -> Any:
        return value_of(model, name, given) if len(given) == arity else lambda x: curried(model, (*given, x))

    return lambda model, env: curried(model, tuple(arg(model, env) for arg in args))


def _addition(term: Term, left: Code, right: Code) -> Code:
    is_sum, is_array = term.head == "add", term.sort.is_array

    def addition(model: Model, env: Env) -> Any:
        a, b = left(model, env), right(model, env)
        if (size := math.sqrt(np.vdot(a, a)) if is_array else abs(a)) > model.peak:
            model.peak = size
        return a + b if is_sum else a - b

    return addition


def _contraction(product: Callable[[Any, Any], Any], left: Code, right: Code) -> Code:
    """Its terms may cancel as those of a sum do."""

    def contraction(model: Model, env: Env) -> Any:
        a, b = left(model, env), right(model, env)
        model.peak = max(model.peak, math.sqrt(np.vdot(a, a) * np.vdot(b, b)))
        return product(a, b)

    return contraction


def _connective(head: str, first: Code, second: Code, third: Code | None = None) -> Code:
    if third is not None:
        return lambda model, env: (second if first(model, env) else third)(model, env)
    if head == "and":
        return lambda model, env: first(model, env) and second(model, env)
    return lambda model, env: bool(first(model, env)) == (head == "or") or second(model, env)


def _defined(term: Term) -> Code:
    """A definition of the library. Those about functions and sets are known of how these were drawn."""
    name = word(term)

    def statement(model: Model, env: Env) -> bool:
        thing = _whole(model, term.args[0], env)
        if name in ("convex", "concave"):
            return bool(thing.is_convex and (thing.sign > 0) == (name == "convex"))
        if name in ("nearest", "subgradient"):
            point, result = (code(arg)(model, env) for arg in term.args[1:])
            wanted = thing.nearest(point) if name == "nearest" else thing.gradient(point)
            return magnitude(wanted - result) <= ROUNDING * magnitude(wanted)
        return True

    if name in (*OF_FUNCTIONS, "nearest", "convex_set"):
        return statement
    return code(unfold(term) or term)


def has_margin(term: Term) -> bool:
    """Whether it is a property that comes down to an inequality."""
    return word(term) in ("smooth", "lipschitz", "strongly_convex", "is_subgaussian")


def margin(term: Term, model: Model, env: Env) -> tuple[Any, float]:
    """By how much an inequality holds, or the sides of an equation differ, and how much may be rounding."""
    outer = model.peak, model.precision
    model.peak, model.precision = 0.0, ROUNDING
    name = word(term)
    if name in COMPARISONS:
        a, b = code(term.args[0])(model, env), code(term.args[1])(model, env)
        if term.args[0].sort == BOOL:
            a, b = int(a), int(b)
        elif not (term.args[0].sort.is_number or term.args[0].sort.is_array):
            raise Unsupported
    elif name == "is_subgaussian":  # by Hoeffding's lemma
        law, variable, a = (code(arg)(model, env) for arg in term.args)
        values = [variable(point) for _, point in law]
        b = (max(values) - min(values)) / 2
    else:
        bowl, constant = _whole(model, term.args[0], env), code(term.args[-1])(model, env)
        needed = bowl.smoothness if name == "smooth" else bowl.slope
        a, b = (bowl.convexity, constant) if name == "strongly_convex" else (constant, needed)
    scale = max(magnitude(a), magnitude(b), model.peak)
    if not scale < 1e100:
        raise Undefined
    error = (
        0.0 if type(a) is type(b) is int else model.precision * (scale + (model.precision > ROUNDING) / 100)
    )
    model.peak, model.precision = outer
    return (b - a if name in ("le", "lt") else a - b), error


def accepts(term: Term, gap: Any, error: float) -> bool:
    if term.head in ("eq", "ne"):
        return (magnitude(gap) <= error) == (term.head == "eq")
    return bool(gap > error if term.head in ("lt", "gt") else gap >= -error)


def _integers(model: Model, low: float, high: float) -> range:
    """A rule about every integer may have been applied at an index that is not known to be one."""
    if high - low > LONGEST or low % 1 or high % 1:
        raise Undefined
    found = range(int(low), int(high) + 1)
    model.fuel.spend(max(len(found) - 1, 0))
    return found


def instances(model: Model, sort: Sort, guard: Term | None, env: Env) -> tuple[Iterable[Any], bool]:
    """Values for `Bound(0)`, and whether no other can meet `guard`."""
    while guard is not None and guard.head == "and":
        guard = guard.args[0]
    parts = guard.args if guard is not None and guard.head == "between" else ()
    if parts[:1] == (Bound(0, INT),) and not any(end.loose & 1 for end in parts[1:]):
        return _integers(model, *(code(end)(model, (None, *env)) for end in parts[1:])), True
    if sort == OUTCOME:
        return ([point for _, point in _joint(model)] if model.recipe.laws else model.outcomes), True
    if sort == INT:
        return _integers(model, model.recipe.first, model.points[INT][0] if INT in model.points else 5), False
    return model.spots(sort), False


def _quantified(term: Term, model: Model, env: Env) -> bool:
    function = term.args[0]
    body, is_universal = function.args[0], term.head == "forall"
    guard = body.args[0] if body.head == ("implies" if is_universal else "and") else None
    values, is_complete = instances(model, function.sort.args[0], guard, env)
    if any(bool(code(body)(model, (value, *env))) != is_universal for value in values):
        return not is_universal
    if not (is_complete or is_universal):
        raise Unsupported
    return is_universal


def _extreme(term: Term, model: Model, env: Env) -> Any:
    members, function = term.args
    guard = members.args[0] if isinstance(members, Lam) else None
    values, is_complete = instances(model, function.sort.args[0], guard, env)
    if not is_complete:
        raise Unsupported
    body, allowed = code(function)(model, env), code(members)(model, env)
    best = _EXTREMES[term.head](filter(allowed, values), key=body)
    return best if term.head.startswith("arg") else body(best)


def _operation(term: Term, model: Model, *args: Any) -> Any:
    assert isinstance(term, Op)
    head = term.head
    if head in ("sum", "prod", "range_card"):
        terms = [args[0](index) for index in _integers(model, *args[1:])]
        return math.prod(terms) if head == "prod" else _total(model, terms, term.sort)
    if head in ("expectation", "probability", "variance"):
        value = _average(term, model, *args)
        if isinstance(args[0], Joint):
            model.precision = NUMERICAL
            return numeric.agreed(
                _average(term, model, args[0].rough, args[1]), value, magnitude(value) + 0.01
            )
        return value
    if head == "eventually":  # only ever a part of what it means that a derivative or a limit exists
        return all(args[0](far) for far in (10**4, 10**6))
    if head == "tends":
        return bool(abs(numeric.limit(args[0], math.inf) - args[1]) <= NUMERICAL * (abs(args[1]) + 1))
    if head in ("integrable", "summable"):
        return math.isfinite(_CALCULUS["integral" if head == "integrable" else "series"](*args))
    if head in _CALCULUS:
        model.fuel.spend(100 if head in ("integral", "series") else 4)
        model.precision, peak = NUMERICAL, model.peak
        result = _CALCULUS[head](*args)
        model.peak = peak  # the far ends of a range say nothing about the error
        return result
    if head in ("zero_vector", "zero_matrix"):
        return np.zeros(model.shape(term.sort))
    if head in ("size", "eye", "basis"):
        length = model.length(term.sorts[0])
        if head == "basis" and not 1 <= args[0] <= length:
            raise Undefined
        return length if head == "size" else np.eye(length)[args[0] - 1] if args else np.eye(length)
    if head in INDEPENDENCE:
        family = args[1:] if head == "are_independent" else map(args[1], _integers(model, *args[2:]))
        return _are_independent(args[0], list(family))
    if head in ("support", "has_mean", "measurable", "borel"):
        return True  # every law is finite, and every outcome has weight
    raise Unsupported


def _average(term: Term, model: Model, law: Points, body: Callable[[Any], Any]) -> Any:
    model.fuel.spend(len(law))
    peak, pairs = model.peak, [(weight, body(point)) for weight, point in law]
    if model.recipe.laws:
        model.peak = peak  # the farthest nodes have next to no weight
    mean = _total(model, [weight * value for weight, value in pairs], term.sort)
    return sum(weight * (value - mean) ** 2 for weight, value in pairs) if term.head == "variance" else mean


def _total(model: Model, terms: list[Any], sort: Sort) -> Any:
    if not terms:
        return np.zeros(model.shape(sort)) if sort.is_array else 0
    model.peak = max(model.peak, magnitude(terms[0]), magnitude(terms[-1]))
    return sum(terms[1:], terms[0])


def _are_independent(law: list[tuple[float, Any]], variables: list[Callable[[Any], Any]]) -> bool:
    joint: dict[tuple[Any, ...], float] = {}
    for weight, point in law:
        values = tuple(repr(variable(point)) for variable in variables)
        joint[values] = joint.get(values, 0) + weight

    def alone(position: int, value: str) -> float:
        return sum(weight for values, weight in joint.items() if values[position] == value)

    products = {values: math.prod(alone(*each) for each in enumerate(values)) for values in joint}
    return all(abs(products[values] - weight) < ROUNDING for values, weight in joint.items())
