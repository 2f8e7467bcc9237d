"""The equation that a step solves: the derivative before it, set to zero, at the estimates."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from ..formula.nodes import SLOT, Node, names, node, number, replaced, spelling, walk, words
from .scope import Fact, Scope

_ZERO = number(0)
_LABEL = (
    rf"\^\{{\*\}}|[_^]\{{(\\mathrm\{{(?i:mle?|map|o?ls|opt)\}}|M L E|M A P|O L S)\}}|_\{{{SLOT}( {SLOT})+\}}"
)
_ESTIMATORS = ("ML", "MLE", "MAP", "LS", "OLS")


def solved(earlier: Fact, claim: Node, *, is_announced: bool) -> Iterator[Fact]:
    """`earlier` may be equal to 0 already. If not, the words must announce that."""
    if earlier.formula.op != "eq":
        return
    slope, value = earlier.formula.args
    is_zeroed = is_announced and is_slope(slope) and value != _ZERO
    equation = node("eq", value, _ZERO) if is_zeroed else earlier.formula
    estimates = {plain: own for own in walk(claim) if (plain := estimated(own)) and plain in walk(equation)}
    estimates = {
        plain: own
        for plain, own in estimates.items()
        if plain not in walk(claim) and own not in walk(equation)
    }
    is_hidden = any(
        words(plain.text) <= words(part.text) and part.op != "name"
        for plain in estimates
        for part in walk(equation)
    )
    if (
        _ZERO in equation.args
        and (is_zeroed or estimates)
        and not (is_hidden or any(map(is_slope, claim.args)))
    ):
        how = ["set to zero"] * is_zeroed + [f"at {spelling(own)}" for own in estimates.values()]
        yield replace(
            earlier, formula=replaced(equation, estimates), source=", ".join([earlier.source, *how])
        )


def is_solution(name: Node, scope: Scope) -> bool:
    """Whether it is an estimate of the variable of the last derivative."""
    last = [old.fact.formula for old in scope.results[-1:] if old.fact.formula.op == "eq"]
    return any(is_slope(own.args[0]) and (estimated(name) or name) in walk(own.args[1]) for own in last)


def estimated(name: Node) -> Node | None:
    """The `\\mu` of `\\hat\\mu`, `\\mu^*` or `\\mu_{ML}`."""
    if name.op != "name":
        return None
    is_labelled = "".join(arg.text for arg in name.args) in _ESTIMATORS
    text = name.text if name.args and not is_labelled else re.sub(_LABEL, "", name.text)
    text = re.sub(r"\\hat\{((\\mathbf\{[^{}]*\})|[^{}]*)\}", r"\1", text)
    plain = Node("name", text, () if is_labelled else name.args)
    return plain if text != name.text and names(plain) else None


def is_slope(value: Node) -> bool:
    return value.op in ("derivative", "partial") or value.text.startswith("\\nabla") or "'(" in value.text
