"""Questions to the prover and to the search for counterexamples. A proof counts only if the kernel agrees."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeVar

from ... import kernel
from ...decide.any_law import proof_for_any_law
from ...decide.proving import forget_searches, proof_of
from ...refute import Counterexample, find_counterexample
from ...search.base.allowance import OutOfTime, allowance
from ...search.prover import prove_closed
from ...terms import ANY_MEASURE, FALSE, TRUE, SortError, Term
from ..run.trial import Trial

T = TypeVar("T")


def proof(assumptions: Sequence[Term], claim: Term, effort: int) -> kernel.Fact | None:
    """None too if the allowance of time is spent."""
    try:
        return _proof(tuple(assumptions), claim, effort)
    except OutOfTime:
        forget_searches()  # they were left half done
        return None


@lru_cache(maxsize=256)
def _proof(assumptions: tuple[Term, ...], claim: Term, effort: int) -> kernel.Fact | None:
    is_of_any_law = any(ANY_MEASURE in term.free for term in (*assumptions, claim))
    try:
        return (proof_for_any_law if is_of_any_law else proof_of)(assumptions, claim, effort)
    except (SortError, kernel.KernelError):  # a tactic went wrong, which need not cost the other verdicts
        return None


@lru_cache(maxsize=256)
def _search(assumptions: tuple[Term, ...], claim: Term, effort: int) -> Counterexample | None:
    with allowance(math.inf):
        return find_counterexample(assumptions, claim, effort, prove_closed)


def fails(assumptions: Sequence[Term], claim: Term, effort: int = 0) -> bool:
    """Whether `claim` is false or undefined at some allowed point."""
    return _search(tuple(assumptions), claim, effort) is not None


def refutation(assumptions: Sequence[Term], claim: Term, effort: int = 0) -> Counterexample | None:
    found = _search(tuple(assumptions), claim, effort)
    return found if found is not None and found.verdict == "refuted" else None


def has_model(assumptions: Sequence[Term]) -> bool:
    """One in which each was checked in full."""
    return _has_model(tuple(assumptions))


@lru_cache(maxsize=256)
def _has_model(assumptions: tuple[Term, ...]) -> bool:
    return any(not model.is_spotted for model in Trial(assumptions, TRUE).run(1).models)


def is_absurd(assumptions: Sequence[Term]) -> bool:
    """Whether the prover's first effort finds a contradiction. That costs less than to miss a model."""
    with allowance(math.inf):
        return bool(assumptions and proof(assumptions, FALSE, 0))


def is_consistent(assumptions: Sequence[Term], effort: int = 0) -> bool:
    """As far as can be told: a point meets them all, or at least no contradiction is proved.

    A model in floats leaves little doubt, so then the prover has only its first effort.
    """
    with allowance(math.inf):
        if assumptions and has_model(assumptions):
            return not is_absurd(assumptions)
        return (
            not assumptions or bool(refutation(assumptions, FALSE)) or not proof(assumptions, FALSE, effort)
        )


def consistent_part(items: Sequence[T], is_possible: Callable[[list[T]], bool]) -> list[T]:
    """As many of `items` as fit together, the earlier ones first."""
    if is_possible(list(items)):
        return list(items)
    kept: list[T] = []
    for item in items:
        kept += [item] * is_possible([*kept, item])
    return kept
