"""Quantifier-free goals that need more than linear arithmetic."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from .. import kernel
from ..kernel import Fact, normal
from ..terms import Term
from .scalar.algebra import unknowns
from .scalar.refinement import Effort, refine

_EFFORTS = {1: Effort(4, 30_000), 2: Effort(10, 200_000, 1), 3: Effort(25, 1_000_000, 2, 2)}


def _relevant(goal: Term, statements: Sequence[Term]) -> Iterator[tuple[Term, ...]]:
    reach, size = unknowns(goal), -1
    for _ in range(3):
        chosen = tuple(s for s in statements if unknowns(s) <= reach or not unknowns(goal))
        if len(chosen) > size:
            size = len(chosen)
            yield chosen
        reach = reach.union(*(unknowns(s) for s in statements if unknowns(s) & reach))


def prove_nonlinear(goal: Term, facts: Sequence[Fact], level: int) -> Fact | None:
    """`facts` are quantifier-free. Level 1 takes hundredths of a second, 2 tenths, and 3 seconds."""
    known = {normal(fact.conclusion): fact for fact in facts}
    for chosen in _relevant(goal, list(known)):
        if fact := refine(normal(goal), chosen, _EFFORTS[level]).fact:
            for hypothesis in fact.hypotheses:
                fact = kernel.modus_ponens(kernel.discharge(hypothesis, fact), known[hypothesis])
            return kernel.restate(fact, goal)
    return None
