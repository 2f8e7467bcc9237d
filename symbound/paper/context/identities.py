"""What the text last said that a function is, for a step that differentiates it or takes its limit.

A likelihood is defined in one display and simplified in the next. Only that last form can be differentiated.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ..formula.nodes import OPAQUE, Node, is_square, names, underived, walk
from .scope import Fact, Result


def with_latest_forms(facts: Sequence[Fact], claim: Node, results: Sequence[Result]) -> list[Fact]:
    """That form, as an identity in its arguments, takes the place of other equations for the function."""
    varied = [part for part in walk(claim) if part.op in ("derivative", "partial", "limit")]
    calls = {own.text for part in varied for own in walk(part.args[0]) if own.text.endswith(")")}
    calls |= underived(claim)
    latest = {old.fact.formula.args[0].text: old.fact for old in results if _is_explicit(old, calls)}
    for name, form in latest.items():
        others = [fact for fact in facts if fact.formula.op == "eq" and fact.formula.args[0].text == name]
        newer = [fact for fact in others if fact.is_definition and fact.moment >= form.moment]
        if not any(_is_formula(fact.formula) for fact in newer):
            plain = tuple(arg.text for arg in form.formula.args[0].args if arg.op == "name" and not arg.args)
            identity = replace(form, parameters=plain, subjects=frozenset([name]), is_cited=True)
            facts = [identity, *(fact for fact in facts if fact not in others)]
    return list(facts)


def _is_explicit(old: Result, calls: set[str]) -> bool:
    """Whether it gives one of them by a formula, at arguments that nothing pins down."""
    name = old.fact.formula.args[0]
    if old.fact.formula.op != "eq" or name.op != "name" or name.text not in calls or old.is_detail:
        return False
    plain = [arg.args[0] if is_square(arg) else arg for arg in name.args]
    pinned = {own for fact in old.supports if fact.formula.op == "eq" for own in fact.subjects}
    free = {arg for arg in plain if arg.op == "name" and arg.text not in pinned}
    return len(free) == len(plain) and _is_formula(old.fact.formula)


def _is_formula(equation: Node) -> bool:
    """Whether its right side shows all of the arguments, and hides none in an unknown function."""
    name, value = equation.args
    arguments = {own for arg in name.args for own in names(arg)}
    unknown = [part for part in walk(value) if part.op in OPAQUE or part.text.endswith(")")]
    is_hidden = any(part.op != "name" or names(part) & arguments for part in unknown)
    return arguments <= names(value) and not is_hidden
