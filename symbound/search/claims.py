"""Proving a claim that comes with no hints."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from .. import kernel
from ..kernel import Fact
from ..terms import FALSE, Term
from .context import Context
from .prover import prove


@lru_cache(maxsize=4)  # a claim comes back with more effort
def _context(assumptions: tuple[Term, ...]) -> Context:
    return Context().assuming(*map(kernel.defined, assumptions), *assumptions)


def prove_claim(assumptions: Sequence[Term], claim: Term, effort: int) -> Fact | None:
    """A fact that `kernel.establishes` the claim. Effort 0 takes milliseconds, and 3 may take any time."""
    return prove(kernel.obligation(claim), _context(tuple(assumptions)), levels=range(effort + 1))


def prove_contradiction(assumptions: Sequence[Term], effort: int) -> Fact | None:
    return prove_claim(assumptions, FALSE, effort)
