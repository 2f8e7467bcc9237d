"""Probabilities of events from moments, and moment generating functions."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache, reduce
from itertools import product

from ... import kernel
from ...kernel import Fact, normal
from ...kernel.normal import term_of
from ...terms import BUILTIN, Num, Term, conjunction, formula, op, substitute
from ..atoms import atoms_of
from ..context import Context
from ..logic import follows, instance
from ..matching import replaced
from ..scalar.algebra import linear_in
from ..scalar.laws import law
from ..termwise import termwise
from .derivation import Derivation
from .domains import Domain
from .guessing import searched
from .quadratic import bound_by_squares
from .survey import ORDER, Survey, square

_MOST_EVENTS = 5


def _events(survey: Survey) -> Iterator[tuple[Term, Term]]:
    """Each indicator of a comparison, with that comparison."""
    for body in survey.bodies:
        if body.head == "indicator":
            event = body.args[0].args[0] if body.args[0].head == "not" else body.args[0]
            if event.head in (*ORDER, "eq") and event.args[0].sort.is_number:
                yield op("indicator", event), event


def _thresholds(event: Term, survey: Survey) -> Iterator[tuple[Term, Term]]:
    """Functions of the outcome, each with its value at the edge of `event`."""
    level, quantity = sorted(event.args, key=survey.varies)
    if not survey.varies(level):
        yield quantity, level
        yield square(quantity), square(level)
        yield from ((op("pow", square(quantity), k), op("pow", level, 2 * k)) for k in (2, 3))
        yield from ((body, replaced(body, quantity, level)) for body in survey.bodies)
    for leaf in survey.leaves(event)[:1]:
        if parts := linear_in(normal(op("sub", *event.args)), leaf):
            edge = op("neg", op("div", *parts))
            yield from ((body, replaced(body, leaf, edge)) for body in survey.bodies)


def by_markov(survey: Survey) -> Iterator[list[Fact]]:
    """A nonnegative function is at least its value at the edge, on one side of it."""
    guesses = []
    for indicator, event in _events(survey):
        for function, value in _thresholds(event, survey):
            if survey.is_spanned(function) and not survey.varies(value) and function.head != "indicator":
                sides = indicator, op("sub", 1, indicator)
                guesses += [op("le", op("mul", value, side), function) for side in sides]
    if facts := survey.summed(guesses[:16]):
        yield facts


def by_boolean_cells(survey: Survey) -> Iterator[list[Fact]]:
    """Each event is the union of those combinations of the events that can happen."""
    events = [term_of({m: Fraction(1)}) for m in sorted(survey.monomials, key=hash) if len(m) == 1]
    events = [event.args[0] for event in events if event.head == "indicator"]
    if not 2 <= len(events) <= _MOST_EVENTS:
        return
    cells, facts = {}, []
    for signs in product((True, False), repeat=len(events)):
        cell = conjunction(e if holds else op("not", e) for e, holds in zip(events, signs, strict=True))
        cells[signs] = op("indicator", cell)
        impossible = survey.pointwise(op("not", cell))
        bound = follows(op("eq" if impossible else "le", 0, cells[signs]), *filter(None, [impossible]))
        facts.append(survey.domain.summed(bound))
    unions = [
        (op("indicator", e), [c for signs, c in cells.items() if signs[i]]) for i, e in enumerate(events)
    ]
    for whole, parts in (*unions, (Num(1), list(cells.values()))):
        facts.append(survey.domain.summed(follows(op("eq", whole, reduce(BUILTIN["add"], parts)))))
    yield facts


def by_cells(survey: Survey) -> Iterator[list[Fact]]:
    """First and second moments on an event and off it, as in the proofs of Cantelli and Paley-Zygmund."""
    if survey.domain.is_range:
        return
    for indicator, event in list(_events(survey))[:2]:
        margin, outside = op("sub", event.args[1], event.args[0]), op("sub", 1, indicator)
        guesses = [op("mul", indicator, margin), op("mul", outside, op("neg", margin))]
        guesses += [op("mul", indicator, op("neg", margin))] if event.head == "eq" else []
        related = [bound for bound in survey.bounds if survey.varying(bound) == survey.varying(margin)]
        guesses += [op("mul", side, bound) for bound in related for side in (indicator, outside)]
        linear = survey.summed(op("le", 0, guess) for guess in (*guesses, indicator, outside))
        yield linear
        x = survey.split(margin)[0]
        if survey.is_spanned(square(x)):
            yield linear + bound_by_squares(survey, indicator, op("mul", indicator, x), square(x))
            values = {
                "I": indicator,
                "p": survey.domain.total(indicator),
                "x": x,
                "m": survey.domain.total(x),
            }
            centred = (formula(t, **values) for t in ("I*(1 - 2*p) + p^2", "(I - p)*(x - m)", "(x - m)^2"))
            yield linear + bound_by_squares(survey, *centred)


@cache
def _two_points() -> Fact:
    return searched(Derivation(), "0 <= x <= 1 implies 1 - x + x*exp(y) <= exp(x*y + y^2/8)")


@cache
def hoeffding_lemma() -> Fact:
    """For a and b in either order."""
    d = Derivation("forall[c ~ D]((f(c) - a)*(b - f(c)) >= 0)")
    mean = d.term("E[c ~ D](f(c))")
    domain = Domain.of(mean, Context())
    x, a, b = d.variable("x"), d.variable("a"), d.variable("b")
    # x is the share q of the way from a to b.
    share = d.term("(x - a)/(b - a)")
    located = formula(
        "(x - a)*(b - x) >= 0 implies 0 <= q <= 1 and x = a + q*(b - a)", x=x, a=a, b=b, q=share
    )
    located_fact = follows(
        located, d.use("division", x="b - a"), d.use("division", x="a - b"), method="nlsat"
    )
    exponentials = {name: op("exp", d.variable(name)) for name in "xab"}
    tangents = [law("tangent", a=x, X=exponentials["x"], b=d.variable(e), Y=exponentials[e]) for e in "ab"]
    chord = follows(
        d.term("0 <= z <= 1 and x = a + z*(b - a) implies exp(x) <= (1 - z)*exp(a) + z*exp(b)"),
        *tangents,
        method="nlsat",
    )
    chord = kernel.instantiate(chord, {d.variable("z"): share})
    at_point = [kernel.instantiate(fact, {x: domain.body(mean)}) for fact in (located_fact, chord)]
    at_point += [kernel.specialise(d.given[0], domain.variable), kernel.assume(domain.guard)]
    q = substitute(share, {x: domain.body(mean)})
    pointwise = [
        at_point[1].conclusion.args[1],
        op("le", 0, q),
        op("le", q, 1),
        at_point[1].conclusion.args[0].args[1],
    ]
    totals = [domain.summed(follows(statement, *at_point)) for statement in pointwise]
    laws = [d.use("exp-sum", x="a", y=y) for y in ("b - a", "z*(b - a) + (b - a)^2/8")]
    laws += [law("exp-positive"), d.use(_two_points(), x="z", y="b - a")]
    mixture = "(1 - z)*exp(a) + z*exp(b) <= exp(a + z*(b - a) + (b - a)^2/8)"
    scalar = follows(d.term(f"0 <= z <= 1 implies {mixture}"), *laws, method="nlsat")
    scalar = kernel.instantiate(scalar, {d.variable("z"): domain.total(q)})
    return d.conclude(d.show("E[c ~ D](exp(f(c))) <= exp(E[c ~ D](f(c)) + (b - a)^2/8)", scalar, *totals))


def _exponents(survey: Survey) -> list[Term]:
    return [] if survey.domain.is_range else [body.args[0] for body in survey.bodies if body.head == "exp"]


def by_hoeffding(survey: Survey) -> Iterator[list[Fact]]:
    if not any(atom.head in ("exp", "log") for atom in atoms_of(survey.goal.statement)):
        return
    for exponent in _exponents(survey):
        leaf, *others = survey.leaves(exponent)
        if others or (ends := survey.ends(leaf)) is None:
            continue
        a, b = (replaced(exponent, leaf, end) for end in ends)
        within = formula("(x - a)*(b - x) >= 0", x=exponent, a=a, b=b)
        if fact := survey.pointwise(within):
            yield [survey.domain.everywhere(instance(hoeffding_lemma(), a=a, b=b), fact, f=exponent)]


def by_second_order(survey: Survey) -> Iterator[list[Fact]]:
    """Bound `exp(y)` by `1 + y + r` at each point, where `exp(E(r))` is the bound that is claimed."""
    statement, total = survey.goal.statement, survey.domain.total
    if statement.head != "le":
        return
    left, right = statement.args
    for exponent in _exponents(survey):
        for rest in [right.args[0]] if right.head == "exp" else [right] if left.head == "log" else []:
            for linear in (op("add", 1, total(exponent)), Num(1)):
                guess = op("le", total(op("exp", exponent)), op("add", linear, rest))
                if fact := termwise(replace(survey.goal, statement=guess)):
                    yield [fact]
