"""Offers a theorem the last display of its proof, to see whether that is what the theorem states."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ..formula.nodes import Node, names
from .instances import guarded
from .scope import CONCLUDED, Fact, Scope


def concluded(scope: Scope, claim: Node, known: Sequence[Fact]) -> list[Fact]:
    """Nothing, if the proof ends in a case. What else the proof supposed becomes a premise.

    `scope` is as it was where the theorem made the `claim`.
    """
    theorem, given, found = scope.block, {fact.formula for fact in known}, list[Fact]()
    if theorem is None or not theorem.is_general or claim.op not in ("eq", "le", "lt", "ge", "gt"):
        return []
    for result in theorem.ending:
        about = names(result.fact.formula)
        own = [fact for fact in result.supports if fact.moment > theorem.proof_start]
        is_case = any(fact.origin == "assume" and fact.formula.op != "property" for fact in own)
        if result.is_withdrawn or is_case or not about & names(claim):
            continue
        notation = [fact for fact in own if fact.is_definition and fact.subjects.isdisjoint(names(claim))]
        guards = [fact.formula for fact in own if fact not in notation and fact.formula not in given]
        formula = guarded([guard for guard in guards if about & names(guard)], result.fact.formula)
        stated = [
            fact for fact in scope.relevant(about - names(claim), set(), [], set()) if fact.is_definition
        ]
        more = [*stated, *(replace(fact, firm=False) for fact in notation)]
        found += [fact for fact in more if fact.formula not in given and fact not in found]
        source = f"the end of the proof, {result.fact.source}"
        found.append(replace(result.fact, formula=formula, source=source, origin=CONCLUDED))
    return found
