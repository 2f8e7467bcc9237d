"""What a supremum or an infimum over a set has to do with the values at points of that set."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ..formula.nodes import RANDOM, Node, is_unrestricted, names, node, spelling, walk
from .instances import MAX_INSTANCES, bindings, bound_names, can_bind, guarded, substituted
from .scope import ENDED, LAW, Fact
from .tuning import best_value

_SIDES = {"sup": "le", "maximum": "le", "inf": "ge", "minimum": "ge"}
_JUMPS = ("lt", "gt", "ne", "not", "floor", "ceil", "indicator", "if", *RANDOM)


def about_extremes(
    used: Sequence[Node], in_scope: Sequence[Fact], extents: Mapping[str, Node], line: int
) -> list[Fact]:
    """The step is the first of `used`. `extents` has the condition of each range that is written as one."""
    parts = dict.fromkeys(part for formula in used for part in walk(formula))
    found: list[Fact] = []
    for serial, extreme in enumerate(own for own in parts if own.op in _SIDES and len(own.args) == 2):
        if any(part.op in RANDOM for part in walk(extreme)):
            continue  # a point may depend on the sample
        found += _at_members(extreme, used, in_scope)
        extent = extents.get(extreme.args[1].text)
        if names(extreme).isdisjoint(bound_names(used[0])) and (extent or is_unrestricted(extreme)):
            source = f"{extreme.text} ranges over {spelling(extent) if extent else 'all values'}"
            laws = _throughout(extreme, [extent] if extent else [], used, serial)
            found += [Fact(formula, source, line, LAW, firm=bool(extent)) for formula in laws]
    return found[: 2 * MAX_INSTANCES]


def _at(extreme: Node, conditions: Sequence[Node], point: Node) -> Iterator[Node]:
    """That the value at `point` does not pass it, if the point meets the conditions."""
    body, binding = extreme.args[0], {extreme.text: point}
    if can_bind(guarded(conditions, body), binding):
        bound = node(_SIDES[extreme.op], substituted(body, binding), extreme)
        yield guarded([substituted(own, binding) for own in conditions], bound)


def _at_members(extreme: Node, used: Sequence[Node], in_scope: Sequence[Fact]) -> Iterator[Fact]:
    free = {name for formula in used for name in names(formula)}
    for fact in (own for own in in_scope if own.origin not in ENDED and own.formula.text == "member"):
        point, place = fact.formula.args
        if place.text == extreme.args[1].text and names(point) <= free:
            yield from (
                replace(fact, formula=own, subjects=frozenset(), origin=LAW)
                for own in _at(extreme, (), point)
            )


def _throughout(
    extreme: Node, conditions: Sequence[Node], used: Sequence[Node], serial: int
) -> Iterator[Node]:
    """It is as good as attained, unless the step has a strict comparison, a jump or a pole."""
    body, name = extreme.args[0], extreme.text
    calls = [own for own in walk(body) if own.text.endswith(")")]
    points = [own[name] for own in bindings(calls, [name], used)]
    points = [own for own in points if names(own) <= names(used[0])]
    stationary = None if re.fullmatch("[i-nKNT]", name) else best_value(body, Node("name", name))
    for point in filter(None, [*points, stationary]):
        yield from _at(extreme, conditions, point)
    best = {name: Node("name", "\\mathsf{m}" + "'" * serial)}
    poles = (
        part.args[part.op == "div"] for part in walk(used[0]) if part.op in ("div", "log", "log2", "pow")
    )
    is_closed = not any(part.op in _JUMPS for part in walk(used[0]))
    is_closed &= not any(extreme in walk(own) for own in poles)
    if conditions and is_closed and can_bind(guarded(conditions, body), best):
        yield from (substituted(own, best) for own in conditions)
        yield node("eq", extreme, substituted(body, best))
