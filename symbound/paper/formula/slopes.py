"""A gradient or a Hessian that is set equal to its entries, and a derivative that is written as a row."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from .cursor import Declined
from .layout import ROUND, Items, written
from .nodes import SLOT, Node, factors, names, node, script_slots, spelling, unbolded, walk

if TYPE_CHECKING:
    from .grammar import Parser

_FRESH = (Node("name", "\\mathsf{u}"), Node("name", "\\mathsf{v}"))  # no names of an author's


def partials(parser: Parser, items: Items) -> list[list[Node]]:
    """The entries of `\\nabla f` or `\\nabla^2 f`, for a function of a few numbers."""
    call = parser.expression(_without_variable(items))
    sign, _, text = call.text.partition(" ")
    if call.op != "name" or not sign.startswith("\\nabla") or " " in text or script_slots(text):
        raise Declined(None)
    function = call._replace(text=text)
    if len(call.args) < 2:
        function, variables = _in_coordinates(function, parser)
    elif _are_distinct_names(call.args):
        variables = call.args
    else:
        return _at_point(function, is_second=sign != "\\nabla")
    slopes = [_partial(function, variable) for variable in variables]
    if sign == "\\nabla":
        return [[slope] for slope in slopes]
    return [[_partial(slope, variable) for variable in variables] for slope in slopes]


def _without_variable(items: Items) -> Items:
    """`\\nabla_x f(x)` is `\\nabla f(x)`."""
    below = next((item for item in items[1:3] if item.text == "_"), None)
    is_whole = below and items[-1].text == ROUND and written(below.parts[0]) == written(items[-1].parts[0])
    return [item for item in items if item is not below] if is_whole else items


def _are_distinct_names(values: Sequence[Node]) -> bool:
    return len({own for own in values if own.op == "name" and not any(map(names, own.args))}) == len(values)


def _in_coordinates(function: Node, parser: Parser) -> tuple[Node, Sequence[Node]]:
    """`f` or `f(x)` as the text defined it, and its variables."""
    name = function.text.removesuffix(f"({SLOT})")
    if name not in parser.habits.coordinates:
        raise Declined(None)
    defined, variables = parser.habits.coordinates[name]
    if function.args and not stands_for(function.args[0], variables):
        raise Declined(None)
    return defined, variables


def stands_for(vector: Node, variables: Sequence[Node]) -> bool:
    """Whether these are its entries: `x_1, x_2` or `x, y`, of a bold or plain `x`."""
    if vector.op != "name" or vector.args:
        return False
    own = unbolded(vector.text)
    is_numbered = all(each.text == f"{own}_{{{SLOT}}}" for each in variables)
    return is_numbered or (own != vector.text and own == variables[0].text)


def _partial(body: Node, variable: Node) -> Node:
    return Node("derivative", spelling(variable), (body, variable))


def _at_point(call: Node, *, is_second: bool) -> list[list[Node]]:
    def varied(value: Node, place: int, variable: Node) -> Node:
        return value._replace(args=(*value.args[:place], variable, *value.args[place + 1 :]))

    def slope(value: Node, place: int) -> Node:
        u = _FRESH[0]
        return Node("derivative", u.text, (varied(value, place, u), u, value.args[place]))

    def second(first: int, place: int) -> Node:
        v = _FRESH[1]
        return Node("derivative", v.text, (slope(varied(call, place, v), first), v, call.args[place]))

    if not re.fullmatch(rf"[^{SLOT}]+\({SLOT}(,{SLOT})+\)", call.text):
        raise Declined(None)
    places = range(len(call.args))
    return [[second(i, j) for j in places] if is_second else [slope(call, i)] for i in places]


def by_rows(parser: Parser, left: Node, right: Node) -> tuple[Node, Node]:
    """Beside a row, as in `\\partial (a^T x) / \\partial x = a^T`, a derivative is a row too."""
    if left.op == "derivative" and _is_row(parser, right):
        return node("transposed", left), right
    if right.op == "derivative" and _is_row(parser, left):
        return left, node("transposed", right)
    return left, right


def _is_row(parser: Parser, value: Node) -> bool:
    if value.op in ("add", "sub"):
        return all(_is_row(parser, arg) for arg in value.args)
    if value.op in ("neg", "div", "sum"):
        return _is_row(parser, value.args[0])
    parts = factors(value)
    turned = [k for k, own in enumerate(parts) if own.op == "transposed"]
    if not turned or parser.may_be_matrix(parts[turned[0]].args[0]):
        return len(parts) > 1 and parts[-1].op != "name" and _is_row(parser, parts[-1])
    is_scaled = not any(
        part.op == "transposed" or parser.is_vector(part) for own in parts[: turned[0]] for part in walk(own)
    )
    is_plain = all(own.op != "name" or own.text not in "uvwxyz" for own in parts[: turned[0]])
    return is_scaled and is_plain and all(map(parser.may_be_matrix, parts[turned[0] + 1 :]))
