"""Claims about vectors, sequences and random variables, written out as claims about numbers.

A shape fixes what that takes: the integers that set ranges and indices, a dimension, and a number
of outcomes. Nothing is simplified, so a ground term is defined exactly where its original is.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import islice, zip_longest
from typing import Any

from ..kernel import SEMANTICS
from ..kernel.evaluation import Undefined, evaluate, truth
from ..terms import (
    BOOL,
    BUILTIN,
    COMPARISONS,
    FALSE,
    INT,
    MEASURE,
    OUTCOME,
    REAL,
    RV,
    SEQ,
    VECSEQ,
    VECTOR,
    App,
    Num,
    Op,
    Sort,
    Term,
    Var,
    conjunction,
    conjuncts,
    lam,
    op,
    open_binder,
    subterms,
    unfold_all,
)
from ..terms.views import OVER_RANGES

MAX_NODES = 30_000
_LOGIC = "true false not and or implies between if indicator"
_ARITHMETIC = [head for head, record in SEMANTICS.items() if record.enclosure]
_SCALAR = {*COMPARISONS, *_LOGIC.split(), *_ARITHMETIC}
_ZERO, _UNDEFINED = Num(0), op("div", 1, 0)
_EXTREMES = {"sup": "max", "maximum": "max", "inf": "min", "minimum": "min"}
_UNROLLED = ("forall", "exists", "range_card", *_EXTREMES)  # over a range, these are always written out
_opened = lru_cache(1024)(open_binder)

Ground = Any  # a scalar term, a tuple of them for a vector, or the number of an outcome


class NotGround(Exception):
    """The term is beyond the claim notation."""


class BadShape(Exception):
    """The claim cannot be written out in this shape, though it may be in another."""


@dataclass(frozen=True)
class Shape:
    fixed: tuple[tuple[Var, int], ...] = ()
    dimension: int = 1
    outcomes: int = 1
    constant: bool = False  # whether each sequence repeats one value


def unfolded(term: Term) -> Term:
    return unfold_all(term, lambda _: True)


def is_claim_sort(sort: Sort) -> bool:
    entry = sort.args[1] if sort.is_function and sort.args[0] == INT else sort
    return sort in (RV, MEASURE.sort) or entry in (INT, REAL, VECTOR)


def _must_unroll(term: Term) -> bool:
    if term.head in ("sum", "prod") and term.sort != VECTOR:
        return any(_is_entry(part) or part.head in _UNROLLED for part in subterms(term.args[0]))
    return term.head in ("sum", *_UNROLLED)


def _is_entry(term: Term) -> bool:
    return isinstance(term, App) and term.args[1].sort == INT


def _structural(terms: Sequence[Term]) -> list[Var]:
    """The numbers that occur in an index, or in a range that has to be written out."""
    found: set[Var] = set()
    for part in (part for term in terms for part in subterms(term)):
        if _is_entry(part) or part.head == "between" or (part.head in OVER_RANGES and _must_unroll(part)):
            found.update(*(arg.free for arg in part.args[1:]))
    return sorted((v for v in found if v.sort.is_number), key=lambda v: v.name)


def _tuples(sizes: Sequence[int], total: int) -> Iterator[tuple[int, ...]]:
    """Tuples of ranks, each below its size, that sum to `total`."""
    if not sizes:
        if total == 0:
            yield ()
        return
    for first in range(max(0, total - sum(sizes[1:]) + len(sizes) - 1), min(sizes[0] - 1, total) + 1):
        yield from ((first, *rest) for rest in _tuples(sizes[1:], total - first))


def ranks_by_total(sizes: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """The first tuples of ranks, each below its size, in the order of their sums.

    >>> list(ranks_by_total([2, 2])), list(ranks_by_total([*[9] * 30, 0]))
    ([(0, 0), (0, 1), (1, 0), (1, 1)], [])
    """
    totals = range(sum(sizes) + 1) if all(sizes) else ()  # or each dead end would be found the long way
    return islice((ranks for total in totals for ranks in _tuples(sizes, total)), 2000)


def shapes(assumptions: Sequence[Term], claim: Term) -> Iterator[Shape]:
    """The shapes that the assumptions permit, small ones first."""
    terms = [*assumptions, claim]
    names = _structural(terms)
    free = frozenset().union(*(term.free for term in terms))
    conditions = [c for a in assumptions for c in conjuncts(a) if c.free and c.free <= set(names)]
    literals = {int(p.value) for c in conditions for p in subterms(c) if isinstance(p, Num) and p.value < 500}
    values = [1, 2, 0, 3, -1, 4, 5, -2, 8, *sorted(n + k for n in literals for k in (0, 1)), 16, 40, 128]

    def permitted(fixed: dict[Var, int]) -> bool:
        try:
            return all(truth(c, fixed, steps=1000) is not False for c in conditions if c.free <= fixed.keys())
        except Undefined:
            return False

    axes = [[n for n in dict.fromkeys(values) if permitted({name: n})] for name in names]
    vectors = sum(1 if v.sort == VECTOR else 4 for v in free if VECTOR in (v.sort, *v.sort.args))
    axes.append(sorted({min(d, max(vectors, 1)) for d in (1, 2, 3, 8)}))
    axes.append([2, 1, 3, 4, 6] if MEASURE in free else [1])
    for chosen in ranks_by_total([len(axis) for axis in axes]):
        *numbers, dimension, outcomes = (axis[rank] for axis, rank in zip(axes, chosen, strict=True))
        if permitted(fixed := dict(zip(names, numbers, strict=True))):
            shape = Shape(tuple(fixed.items()), dimension, outcomes)
            yield shape
            if max(numbers, default=0) >= 8 and dimension == 1 and any(v.sort in (SEQ, VECSEQ) for v in free):
                yield replace(shape, constant=True)


def _total(parts: Sequence[Term]) -> Term:
    return reduce(BUILTIN["add"], parts) if parts else _ZERO


def _any(parts: Sequence[Term]) -> Term:
    return reduce(BUILTIN["or"], parts) if parts else FALSE


class Grounding:
    """`cells` maps (name, index or outcome) to the unknowns that stand for it."""

    def __init__(self, shape: Shape) -> None:
        self.shape, self.nodes, self.vectors = shape, 0, 0
        self.cells: dict[tuple[Var, int | None], Ground] = {(v, None): Num(n) for v, n in shape.fixed}
        self.weights: list[Term] = [Var(f"P[{k}]") for k in range(shape.outcomes)]
        self.laws = [*(op("gt", p, 0) for p in self.weights), op("eq", _total(self.weights), 1)]
        if shape.outcomes == 1:
            self.weights, self.laws = [Num(1)], []
        self._known: dict[Term, Ground] = {}

    def cell(self, name: Var, index: int | None, sort: Sort) -> Ground:
        if (name, index) not in self.cells:
            shared = index is None or (self.shape.constant and name.sort != RV)
            label = name.name if shared else f"{name.name}[{index}]"
            made: Ground = Var(label, sort)
            if sort == VECTOR:  # after a rotation, the k-th vector has only its first k coordinates
                self.vectors += 1
                made = tuple(Var(f"{label}.{k}") for k in range(min(self.vectors, self.shape.dimension)))
            self.cells[name, index] = made
        return self.cells[name, index]

    def __call__(self, term: Term, bound: dict[Var, Ground] | None = None) -> Ground:
        self.nodes += 1
        if self.nodes > MAX_NODES:
            raise BadShape
        if bound and not term.free.isdisjoint(bound):
            return self._ground(term, bound)
        if term not in self._known:
            self._known[term] = self._ground(term, {})
        return self._known[term]

    def _integer(self, term: Term, bound: dict[Var, Ground]) -> int:
        closed = self(term, bound)
        try:
            value = None if closed.free else evaluate(closed, {})
        except ArithmeticError:
            value = None
        if not isinstance(value, Fraction):
            raise BadShape
        return int(value)

    def _ground(self, term: Term, bound: dict[Var, Ground]) -> Ground:
        if isinstance(term, Num):
            return term
        if isinstance(term, Var) and (term in bound or term.sort in (INT, REAL, VECTOR)):
            return bound[term] if term in bound else self.cell(term, None, term.sort)
        if isinstance(term, App) and isinstance(name := term.args[0], Var) and is_claim_sort(name.sort):
            index = self(term.args[1], bound) if name.sort == RV else self._integer(term.args[1], bound)
            return self.cell(name, index, term.sort)
        if not isinstance(term, Op):
            raise NotGround
        if term.operator.binds is not None:
            return self._binder(term, bound)
        if term.head == "pow" and term.args[0].head == "norm" and term.args[1] == Num(2):
            return _total([op("pow", x, 2) for x in self(term.args[0].args[0], bound)])
        if term.head == "eq" and term.args[0].head == "norm" and term.args[1] == _ZERO:
            return _on_vectors("eq", self(term.args[0].args[0], bound), ())
        args = [self(arg, bound) for arg in term.args]
        if term.sort == VECTOR or any(isinstance(arg, tuple) for arg in args):
            return _on_vectors(term.head, *args)
        if term.head not in _SCALAR or not all(isinstance(arg, Term) for arg in args):
            raise NotGround
        return term if tuple(args) == term.args else op(term.head, *args)

    def _binder(self, term: Op, bound: dict[Var, Ground]) -> Ground:
        variable, guard, body = _opened(term)
        points: Sequence[Ground]
        if guard.head == "support" and guard.args[0] == MEASURE and variable.sort == OUTCOME:
            points = range(len(self.weights))
        elif guard.head == "between" and term.head in ("sum", "prod", *_UNROLLED):
            limits = [self(limit, bound) for limit in guard.args[1:]]
            loops = not _must_unroll(term)
            low, high = (
                (0, 100)
                if loops and any(x.free for x in limits)
                else (self._integer(x, bound) for x in guard.args[1:])
            )
            if loops and high - low > 20:
                return op(term.head, lam(variable, self(body, bound | {variable: variable})), *limits)
            if high - low > MAX_NODES:
                raise BadShape
            points = [Num(i) for i in range(low, high + 1)]
        else:
            raise NotGround
        values = [self(body, bound | {variable: point}) for point in points]
        if term.head in ("forall", "exists"):
            return (conjunction if term.head == "forall" else _any)(values)
        if term.head in _EXTREMES:
            return reduce(BUILTIN[_EXTREMES[term.head]], values) if values else _UNDEFINED
        if term.head == "range_card":
            return _total([op("indicator", value) for value in values])
        if term.head == "prod":
            return reduce(BUILTIN["mul"], values) if values else Num(1)
        if term.head == "sum" and term.sort == VECTOR:
            return tuple(_total(xs) for xs in zip_longest(*values, fillvalue=_ZERO))
        if term.head == "sum":
            return _total(values)
        if term.head not in ("expectation", "probability", "variance") or term.sort == VECTOR:
            raise NotGround
        mean = self._mean([op("indicator", x) if x.sort == BOOL else x for x in values])
        return (
            self._mean([op("pow", op("sub", x, mean), 2) for x in values])
            if term.head == "variance"
            else mean
        )

    def _mean(self, values: list[Term]) -> Term:
        return _total([op("mul", p, x) for p, x in zip(self.weights, values, strict=True)])


def _on_vectors(head: str, *args: Ground) -> Ground:
    rows = list(zip_longest(*(arg for arg in args if isinstance(arg, tuple)), fillvalue=_ZERO))
    if head in ("add", "sub", "neg", "zero_vector"):
        return tuple(op(head, *row) for row in rows)
    if head in ("mul", "div", "if"):
        rows = rows or [(_ZERO, _ZERO)]  # or an undefined factor would be lost
        return tuple(_entry(head, args, row) for row in rows)
    if head == "inner":
        return _total([op("mul", *row) for row in rows])
    if head == "norm":
        return (
            op("abs", *rows[0]) if len(rows) == 1 else op("sqrt", _total([op("pow", x, 2) for (x,) in rows]))
        )
    if head in ("eq", "ne"):
        same = conjunction(op("eq", *row) for row in rows)
        return same if head == "eq" else op("not", same)
    raise NotGround


def _entry(head: str, args: Sequence[Ground], row: Sequence[Term]) -> Term:
    coordinates = iter(row)
    return op(head, *[next(coordinates) if isinstance(arg, tuple) else arg for arg in args])
