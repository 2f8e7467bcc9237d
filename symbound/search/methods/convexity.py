"""Jensen's inequality by the tangent at the mean, and the chord over a bounded range."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from ... import kernel
from ...kernel import SEMANTICS, Fact, normal
from ...kernel.calculus import derivative
from ...kernel.normal import by_keys, term_of
from ...terms import (
    INT,
    App,
    Num,
    SortError,
    Term,
    Var,
    conjunction,
    conjuncts,
    formula,
    op,
    rebuild,
    substitute,
    subterms,
)
from ..base.algebra import reduced, times
from ..base.logic import close, detach, follows, implications, instance, read
from ..base.matching import replaced
from ..engine.goals import Goal
from ..tactics.domains import series_in
from ..tactics.series import sign_facts
from .plausibility import is_plausible
from .pointwise import Survey, ground

_X, _MEAN = Var("<x>"), Var("<mean>")
_SMOOTH = frozenset(head for head, record in SEMANTICS.items() if record.derivative)
_CURVED = _SMOOTH - {"add", "sub", "neg", "mul"}
_MOST_SHAPES = 4
_TANGENT = "s*(f - g - slope*(x - m)) >= 0"


class Shape(NamedTuple):
    """A body that is `weight` times `factor`, which is `function`, a term in `_X`, at `argument`."""

    weight: Term
    factor: Term
    function: Term
    argument: Term

    def at(self, point: Term) -> Term:
        return substitute(self.function, {_X: point})


def _factors(term: Term) -> list[Term]:
    if term.head == "div" and term.args[0] != Num(1):
        return [*_factors(term.args[0]), op("div", 1, term.args[1])]
    return (
        [factor for arg in term.args for factor in _factors(arg)] if term.head in ("mul", "neg") else [term]
    )


def _readings(factor: Term, survey: Survey) -> Iterator[tuple[Term, Term]]:
    """`factor` as a function of one varying argument."""
    leaves = survey.leaves(factor)
    if len(leaves) == 1 and leaves[0].sort.is_number and not series_in([factor], ("sum", "prod")):
        with suppress(SortError):  # an integer that is used as an index cannot range over the reals
            yield replaced(factor, leaves[0], _X), leaves[0]
    moving = [arg for arg in factor.args if survey.varies(arg)]
    if factor.head in _CURVED and len(moving) == 1:
        yield rebuild(factor, [_X if arg in moving else arg for arg in factor.args]), moving[0]
        if factor.head in ("log", "log2"):
            yield op("neg", op(factor.head, _X)), reduced(op("div", 1, moving[0]))


def shapes(survey: Survey) -> list[Shape]:
    monomials = (term_of({monomial: Fraction(1)}) for monomial in sorted(survey.monomials, key=by_keys))
    found: dict[tuple[Term, ...], Shape] = {}
    for body in (*survey.bodies, *monomials):
        factors = [factor for factor in _factors(body) if survey.varies(factor)]
        ways = [(Num(1), times(factors))] + [
            (normal(times([*factors[:i], *factors[i + 1 :]])), factor) for i, factor in enumerate(factors)
        ]
        for weight, factor in ways:
            is_drawn = any(isinstance(part, App) and survey.varies(part) for part in subterms(factor))
            if not is_drawn and survey.domain.variable.sort != INT:
                continue
            for function, argument in _readings(factor, survey):
                parts = [part for part in subterms(normal(function)) if _X in part.free and part != _X]
                is_smooth = not survey.varies(function) and all(part.head in _SMOOTH for part in parts)
                if is_smooth and _X in _slope(function).free:
                    key = (weight, normal(function), normal(argument))
                    found.setdefault(key, Shape(weight, factor, function, argument))
    return list(found.values())


def _slope(function: Term) -> Term:
    return normal(derivative(normal(function), _X, []))


class Tangents(NamedTuple):
    """`fact` says that `sign` times the function is above its tangent at `_MEAN`, in some region."""

    fact: Fact
    sign: int


def _tangents(shape: Shape, survey: Survey) -> Tangents | None:
    slope = substitute(_slope(shape.function), {_X: _MEAN})
    values = {"f": shape.function, "g": shape.at(_MEAN), "slope": slope, "x": _X, "m": _MEAN}
    context = survey.goal.context
    for region in (
        "true",
        "x > 0 and m > 0",
        "x >= 0 and m > 0",
        "x >= 0 and m >= 0",
        "0 < x < 1 and 0 < m < 1",
    ):
        where = formula(region, x=_X, m=_MEAN)
        inside = substitute(where, {_X: shape.argument, _MEAN: Num(Fraction(1, 2))})
        for sign in (1, -1):
            tangent = formula(_TANGENT, s=Num(sign), **values)
            if is_plausible([*ground(context), where], tangent) and survey.pointwise(inside):
                fact = survey.goal.aside(op("implies", where, tangent), level=survey.goal.level)
                return Tangents(fact, sign) if fact else None
    return None


def _known_value(total: Term, goal: Goal) -> Term:
    """`total`, with the values that the hypotheses give to series."""
    total = normal(total)
    for equation in (statement for statement in ground(goal.context) if statement.head == "eq"):
        for side, value in (equation.args, equation.args[::-1]):
            if side.head in ("sum", "expectation") and value.head not in ("sum", "expectation"):
                total = replaced(total, normal(side), value)
    return normal(total)


def _jensen(shape: Shape, moment: Term, survey: Survey) -> list[Fact]:
    domain, goal, weight = survey.domain, survey.goal, shape.weight
    if not survey.pointwise(op("le", 0, weight)) or (tangents := _tangents(shape, survey)) is None:
        return []
    at_point = kernel.instantiate(tangents.fact, {_X: shape.argument})
    allowed = conjunction(part for part in conjuncts(at_point.conclusion.args[0]) if _MEAN in part.free)
    slope = substitute(_slope(shape.function), {_X: _MEAN})
    values = {"s": Num(tangents.sign), "g": shape.at(_MEAN), "m": _MEAN}
    needs = [
        at_point.conclusion.args[0],
        op("le", 0, weight),
        op("eq", shape.factor, shape.at(shape.argument)),
        op("eq", moment, op("mul", weight, shape.argument)),
    ]
    proofs = [survey.pointwise(need, domain.local.assuming(allowed)) for need in needs]
    if not all(proofs):
        return []
    parts = {"w": weight, "f": shape.factor, "h": shape.at(shape.argument), "x": shape.argument, "y": moment}
    region, *others = filter(None, proofs)
    line = detach(instance(weighted_tangent(), k=slope, **values, **parts), detach(at_point, region), *others)
    mass, total = domain.total(weight), domain.total(moment)
    bound = formula("0 <= s*(F - W*g)", F=domain.total(op("mul", weight, shape.factor)), W=mass, **values)
    balanced = op("eq", total, op("mul", mass, _MEAN))
    general = instance(
        balanced_tangent(), a=bound.args[1], k=op("mul", tangents.sign, slope), y=total, z=balanced.args[1]
    )
    if (summed := survey.total(line)).conclusion.head == "implies":  # it is not known to be integrable
        return []
    general = close([_MEAN, allowed], detach(general, summed))
    divisor = _known_value(mass, goal) if survey.varies(weight) else op("mul", weight, domain.size)
    mean = reduced(op("div", _known_value(total, goal), divisor))
    signs = list(sign_facts([domain.total(moment), mass], goal, locally=True))
    at_mean, context = kernel.specialise(general, mean), goal.context.knowing(signs)
    while at_mean.conclusion.head == "implies" and (
        premise := goal.aside(at_mean.conclusion.args[0], context, 1)
    ):
        at_mean = detach(at_mean, premise)
    return [at_mean, *signs]


@cache
def weighted_tangent() -> Fact:
    text = (
        "s*(h - g - k*(x - m)) >= 0 implies 0 <= w implies f = h implies y = w*x"
        " implies 0 <= s*(w*f - w*g - k*(y - w*m))"
    )
    return follows(read("s, f, g, h, k, m, w, x, y: real", text), method="nlsat")


@cache
def balanced_tangent() -> Fact:
    return follows(
        read("a, k, y, z: real", "0 <= a - k*(y - z) implies y = z implies 0 <= a"), method="nlsat"
    )


def by_jensen(survey: Survey) -> Iterator[list[Fact]]:
    def is_familiar(term: Term) -> bool:
        atoms = (atom for monomial in survey.varying(term) for atom, _ in monomial)
        return survey.varying(term) <= survey.monomials or all(
            atom == survey.domain.variable for atom in atoms
        )

    moments = [(shape, reduced(op("mul", shape.weight, shape.argument))) for shape in shapes(survey)]
    useful = [
        (shape, moment) for shape, moment in moments if is_familiar(moment) and is_familiar(shape.weight)
    ]
    for shape, moment in useful[:_MOST_SHAPES]:
        if facts := _jensen(shape, moment, survey):
            yield facts


@cache
def below_chord() -> Fact:
    text = (
        "a <= x <= b implies s*(g - f - k*(a - x)) >= 0 implies s*(h - f - k*(b - x)) >= 0"
        " implies 0 <= s*((b - x)*g + (x - a)*h - (b - a)*f)"
    )
    return follows(read("a, b, x, s, f, g, h, k: real", text), method="nlsat")


def by_chord(survey: Survey) -> Iterator[list[Fact]]:
    """Between two ends, a convex function is below its chord."""
    for shape in [shape for shape in shapes(survey) if shape.weight == Num(1)][:_MOST_SHAPES]:
        x, ends = shape.argument, survey.ends(shape.argument)
        if ends is None or (tangents := _tangents(shape, survey)) is None:
            continue
        lines = [kernel.instantiate(tangents.fact, {_X: end, _MEAN: x}) for end in ends]
        values = dict(zip("abgh", (*ends, *map(shape.at, ends)), strict=True))
        slope = substitute(_slope(shape.function), {_X: x})
        chord = instance(below_chord(), x=x, s=Num(tangents.sign), f=shape.at(x), k=slope, **values)
        inside = survey.domain.local.knowing([chord, *lines])
        if fact := survey.pointwise(implications(chord.conclusion)[1], inside):
            yield [survey.total(fact)]
