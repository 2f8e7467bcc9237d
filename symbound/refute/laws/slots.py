"""A claim at fixed sizes and lengths, where each term of a random sequence is a variable: a slot."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce
from random import Random

from ...kernel.evaluation import Undefined, evaluate, truth
from ...terms import (
    BUILTIN,
    FALSE,
    INT,
    OMEGA,
    OUTCOME,
    TRUE,
    App,
    Lam,
    Num,
    Op,
    Sort,
    Term,
    Var,
    apply,
    conjuncts,
    lam,
    op,
    open_binder,
    open_function,
    rebuild,
    substitute,
    substitute_sorts,
    subterms,
    zero,
)
from ...terms.random_variables import independent, is_random
from ...terms.views import OVER_RANGES
from ..grounding import BadShape, ranks_by_total
from ..sizes import SizeChoice, Sizes

_LONGEST = 40
_JOINS = {"sum": "add", "range_card": "add", "prod": "mul", "forall": "and", "exists": "or"}
_JOINS |= {"sup": "max", "maximum": "max", "inf": "min", "minimum": "min"}


def is_random_sequence(sort: Sort) -> bool:
    return sort.is_function and sort.args[0] == INT and is_random(sort.args[1])


def is_random_name(name: Var) -> bool:
    return name.sort.is_function and OUTCOME in name.sort.variables()


def integer(term: Term) -> int:
    try:
        value = None if term.free else evaluate(term, {}, steps=200)
    except ArithmeticError:
        value = None
    if not isinstance(value, Fraction):
        raise BadShape
    return int(value)


def span(low: Term, high: Term) -> list[Term]:
    if integer(high) - integer(low) >= _LONGEST:
        raise BadShape
    return [Num(i) for i in range(integer(low), integer(high) + 1)]


def _is_random(term: Term) -> bool:
    return any(map(is_random_name, term.free)) or any(part.sort.is_law for part in subterms(term))


class Slots(dict[Var, tuple[Var, int]]):
    """The sequence and the index of each slot that `unrolled` has made."""

    def unrolled(self, term: Term) -> Term:
        if term.head == "is_independent_family":
            members = [apply(term.args[1], i, OMEGA) for i in span(*term.args[2:])]
            members = [self.unrolled(member) for member in members if OMEGA in member.free]
            return independent(members) if len(members) > 1 else TRUE
        if not _is_random(term):
            return term
        if isinstance(term, App) and isinstance(name := term.args[0], Var) and is_random_sequence(name.sort):
            slot = Var(f"{name.name}[{(index := integer(term.args[1]))}]", term.sort)
            self[slot] = name, index
            return slot
        if isinstance(term, Var) and is_random_sequence(term.sort):
            raise BadShape
        if isinstance(term, Lam):
            variable, body = open_function(term)
            return lam(variable, self.unrolled(body))
        if term.head in _JOINS and (binder := open_binder(term)).guard.head == "between":
            parts = [substitute(binder.body, {binder.variable: i}) for i in span(*binder.guard.args[1:])]
            return self._joined(term, [self.unrolled(part) for part in parts])
        return rebuild(term, [self.unrolled(arg) for arg in term.args])

    def _joined(self, binder: Term, parts: list[Term]) -> Term:
        join = _JOINS[binder.head]
        if binder.head == "range_card":
            parts = [op("indicator", part) for part in parts]
        if parts:
            return reduce(BUILTIN[join], parts)
        empty = {"mul": Num(1), "and": TRUE, "or": FALSE}
        return zero(binder.sort) if join == "add" else empty.get(join, op("div", 1, 0))


def _lengths(statements: Sequence[Term]) -> list[Var]:
    """The numbers that say how many random variables, or values of one, there are."""
    found: set[Var] = set()
    for part in (part for statement in statements for part in subterms(statement)):
        if part.head == "Binomial":
            found |= part.args[0].free
        elif part.head == "is_independent_family":
            found.update(*(limit.free for limit in part.args[2:]))
        elif isinstance(part, App) and is_random_sequence(part.args[0].sort):
            found |= part.args[1].free
        elif isinstance(part, Op) and part.operator.binds is not None and _is_random(part):
            ranges = (
                [part] if part.head in OVER_RANGES else [p for p in subterms(part) if p.head == "between"]
            )
            found.update(*(limit.free for each in ranges for limit in each.args[1:]))
    return sorted((name for name in found if name.sort.is_number), key=lambda name: name.name)


def size_choices(assumptions: Sequence[Term], terms: Sequence[Term]) -> list[Sizes]:
    choice = SizeChoice(assumptions, terms)
    drawn = (choice.draw(rank, Random(1)) for rank in (0, 1, 2))
    return [dict(each) for each in dict.fromkeys(tuple(s.items()) for s in drawn if s is not None)]


def frames(
    assumptions: Sequence[Term], claim: Term, variables: Sequence[Var]
) -> Iterator[tuple[Sizes, dict[Var, Term]]]:
    """Sizes and lengths that the assumptions permit, small ones first."""
    names = _lengths([*assumptions, claim])
    conditions = [c for a in assumptions for c in conjuncts(a) if c.free and c.free <= set(names)]
    literals = {int(p.value) for c in conditions for p in subterms(c) if isinstance(p, Num)}
    values = dict.fromkeys([2, 1, 3, 4, 0, 6, *sorted(n + k for n in literals for k in (0, 1)), 12])

    def permitted(fixed: dict[Var, int], sizes: Sizes) -> bool:
        due = (substitute_sorts(c, sizes) for c in conditions if c.free <= fixed.keys())
        try:
            return all(truth(condition, fixed, steps=200) is not False for condition in due)
        except Undefined:
            return False

    axes = [[n for n in values if permitted({name: n}, {})] for name in names]
    options = size_choices(assumptions, [*assumptions, claim, *variables])
    for *ranks, last in ranks_by_total([*map(len, axes), len(options)]):
        fixed = {name: axis[rank] for name, axis, rank in zip(names, axes, ranks, strict=True)}
        if permitted(fixed, options[last]):
            yield options[last], {name: Num(n) for name, n in fixed.items()}
