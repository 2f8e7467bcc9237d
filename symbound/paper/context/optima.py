"""What it says of a point that it is an argmin or an argmax. It need not be the only one."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from ..formula.nodes import ANY_POINT, EXTREMES, Node, is_square, is_unrestricted, names, node, walk
from .instances import can_bind, substituted, uses_of
from .scope import Fact

_WHOLE_SPACE = re.compile(r"\\math(bb|bf)\{R\}(\^\{\w\})?")


def optimal(point: Node, optimum: Node) -> list[Node]:
    """Nothing, if it ranges over integers or over a set that has no name."""
    if optimum.op not in ("argmin", "argmax") or len(optimum.args) != 2:
        return []
    (body, domain), variable = optimum.args, optimum.text
    is_free = bool(_WHOLE_SPACE.fullmatch(domain.text)) or is_unrestricted(optimum)
    is_named = bool(re.fullmatch(r"\\?[A-Za-z]+|\\math(cal|scr)\{[A-Z]\}", domain.text))
    if not (is_free or is_named) or ANY_POINT.text in names(optimum) or variable in names(point):
        return []
    if not (can_bind(body, {variable: point}) and can_bind(body, {variable: ANY_POINT})):
        return []
    place = Node("name", domain.text)
    if is_named and optimum.op == "argmin" and (target := _distant(body, Node("name", variable))):
        return [Node("property", "nearest", (place, target, point))]
    there, elsewhere = (substituted(body, {variable: own}) for own in (point, ANY_POINT))
    best = node("le" if optimum.op == "argmin" else "ge", there, elsewhere)
    if is_free:
        return [Node("forall", ANY_POINT.text, (best,))]
    inside, other = (Node("property", "member", (own, place)) for own in (point, ANY_POINT))
    return [inside, Node("forall", ANY_POINT.text, (node("implies", other, best),))]


def _distant(body: Node, variable: Node) -> Node | None:
    """The `x` of `|x - y|` or of its square, where `y` varies."""
    body = body.args[0] if is_square(body) else body
    ends = body.args[0].args if body.op == "norm" and body.args[0].op == "sub" else ()
    others = [end for end in ends if end != variable]
    return others[0] if len(others) == 1 and variable.text not in names(others[0]) else None


def with_optimality(facts: Sequence[Fact], used: Sequence[Node]) -> list[Fact]:
    """In the place of `w = argmin ...`, what that says of `w`. The step is the first of `used`."""
    if any(part.op in EXTREMES for part in walk(used[0])):
        return list(facts)
    result = []
    for fact in facts:
        said = optimal(*fact.formula.args) if fact.formula.op == "eq" else []
        if said and is_unrestricted(fact.formula.args[1]):
            fact = replace(fact, source=f"{fact.source}, over all values", firm=False)
        if said and fact.parameters:
            uses = [own for own in uses_of(fact, used) if all(can_bind(formula, own) for formula in said)]
            said = [substituted(formula, binding) for binding in uses for formula in said]
        result += [replace(fact, formula=own, is_definition=False, parameters=()) for own in said] or [fact]
    return result
