"""Sequences of which a statement uses only a run of entries, so that a book would write `x_1, ..., x_n`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence

from ..terms import INT, App, Lam, Num, Op, Term, Var, conjuncts, op, unfold
from ..terms.views import open_binder, open_function

Place = tuple[Term | None, int]  # an integer, as a term plus a number
Span = tuple[Place, Place]


def extent(sequence: Var, hypotheses: Sequence[Term], claims: Sequence[Term]) -> tuple[Term, Term] | None:
    """The first and last index at which a statement uses `sequence`, if its ranges show that.

    >>> from symbound.terms import parse
    >>> from symbound.terms.sorts import NAMED
    >>> names = {"w": Var("w", NAMED["seq"]), "T": Var("T", INT)}
    >>> extent(names["w"], [], [parse("w[1] = 0 and forall[t in 1..T](w[t + 1] <= w[t])", names)])
    (1, T + 1)
    >>> extent(names["w"], [], [parse("forall[t in 1..T](w[2*t] <= w[t])", names)])
    """
    ranges = _ranges(hypotheses)
    statements = [*hypotheses, *claims]
    spans = [span for each in statements for span in _spans(sequence, each, ranges)]
    if not spans or None in spans:
        return None
    lows, highs = ([span[end] for span in spans if span] for end in (0, 1))
    numbered, named = ([p for p in highs if (p[0] is None) == is_number] for is_number in (True, False))
    if not named or len({base for base, _ in named}) > 1 or any(base is not None for base, _ in lows):
        return None
    first, (count, beyond) = min(shift for _, shift in lows), max(named, key=lambda place: place[1])
    assert count is not None
    if any(shift != first for _, shift in numbered) or not count.free <= _free(statements):
        return None
    return Num(first), op("add" if beyond > 0 else "sub", count, abs(beyond)) if beyond else count


def _free(statements: Iterable[Term]) -> set[Var]:
    return {variable for statement in statements for variable in statement.free}


def _spans(sequence: Var, term: Term, ranges: Mapping[Term, Span]) -> Iterator[Span | None]:
    """Where each use of `sequence` lies. `None` is a use that has no known range, or that takes it whole."""
    if sequence not in term.free:
        return
    if term == sequence:
        yield None
    elif isinstance(term, App) and term.args[0] == sequence:
        base, shift = _place(term.args[1])
        span = ranges.get(base) if base is not None else ((None, 0), (None, 0))
        yield span and ((span[0][0], span[0][1] + shift), (span[1][0], span[1][1] + shift))
        yield from _spans(sequence, term.args[1], ranges)
    elif isinstance(term, Op) and term.operator.hidden:
        body = unfold(term)
        yield from _spans(sequence, body, ranges) if body is not None else [None]
    elif isinstance(term, Op) and term.operator.binds is not None:
        _, guard, body = open_binder(term, *ranges)
        for part in (guard, body, *(arg for at, arg in enumerate(term.args) if at != term.operator.binds)):
            yield from _spans(sequence, part, {**ranges, **_ranges([guard])})
    elif isinstance(term, Lam):
        yield from _spans(sequence, open_function(term, *ranges)[1], ranges)
    else:
        inner = {**ranges, **_ranges([term])} if term.head == "and" else ranges
        for arg in term.args:
            yield from _spans(sequence, arg, inner)


def _ranges(statements: Iterable[Term]) -> dict[Term, Span]:
    parts = (part for statement in statements for part in conjuncts(statement) if part.head == "between")
    return {part.args[0]: (_place(part.args[1]), _place(part.args[2])) for part in parts}


def _place(index: Term) -> Place:
    if isinstance(index, Num):
        return None, int(index.value)
    if index.head in ("add", "sub") and index.sort == INT and isinstance(step := index.args[1], Num):
        base, shift = _place(index.args[0])
        return base, shift + int(step.value) * (1 if index.head == "add" else -1)
    return index, 0
