"""Operators that reach over what follows them: sums, products, suprema and limits."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import reduce
from typing import TYPE_CHECKING

from .cursor import Declined
from .layout import CURLY, ROUND, SQUARE, Item, Items, everything, split, visible, written
from .nodes import Node, node, number, walk
from .ranges import INFINITY, Range, end, read_ranges
from .reach import bound_names, mentions, operand
from .symbols import BIG_OPERATORS, RELATIONS

if TYPE_CHECKING:
    from .grammar import Parser

_GROUPS = (ROUND, SQUARE, CURLY)
_EXTREMES = {
    "\\sup": "sup", "\\inf": "inf", "\\max": "maximum", "\\min": "minimum", "\\argmin": "argmin",
    "\\argmax": "argmax",
}  # fmt: skip


def big_operator(parser: Parser, item: Item) -> Node:
    start = parser.position - 1
    scripts = parser.scripts()
    if item.text in ("\\min", "\\max") and not scripts and parser.peek() in _GROUPS:
        group = parser.take()
        return parser.or_opaque(start, lambda: _of_list(parser, item, group))
    below, above = scripts.get("_", ()), scripts.get("^")
    body = operand(parser, item, start, bound_names(visible(below)))
    if item.text in ("\\sum", "\\prod") and not below:
        below = _unwritten_index(parser, body)
    elif item.text in ("\\sum", "\\prod") and above and written(below).isdigit():  # as in `\sum_1^n x_i`
        index = _unwritten_index(parser, body)
        below = [*index, below[0]._replace(text="="), *below] if index else below
    is_linear = item.text not in _EXTREMES and any(part.text == "\\top" for part in everything(body))
    try:
        if item.text in ("\\sum", "\\prod"):
            return _series(parser, item, below, above, body)
        if item.text in _EXTREMES:
            return _extreme(parser, item, below, above, body)
        if item.text == "\\lim" and above is None:
            return _limit(parser, item, visible(below), body)
    except Declined:
        pass
    return parser.opaque(start, "matrix" if is_linear else "opaque")


def _unwritten_index(parser: Parser, body: Items) -> Items:
    """The i of `\\sum x_i`. The term may have no other subscript, and no argument that might vary."""
    whole = list(everything(body))
    scripts = [part for item in whole if item.text == "_" for part in item.parts[0] if part.is_name]
    has_call = any(
        group.text == ROUND and len(visible(group.parts[0])) == 1 and group.parts[0][0].is_name
        for group in whole
    )
    letters = {item.text for item in scripts}
    if len(letters) != 1 or not letters <= set("ijk") - parser.notes.bound or has_call:
        return ()
    parser.notes.guess(f"a sum with no index is over {scripts[0].text}")
    return scripts[:1]


def _of_list(parser: Parser, item: Item, group: Item) -> Node:
    values = [parser.scalar(part) for part in split(group.parts[0], [","])[0]]
    if len(values) < 2:
        raise Declined(item)
    return reduce(lambda a, b: node(item.text[1:], a, b), values)


def _body(parser: Parser, items: Items, ranges: list[Range]) -> Node:
    notes, outer = parser.notes, parser.notes.bound
    notes.bound = outer | {each.name for each in ranges}
    try:
        is_braced = len(items) == 1 and items[0].text in _GROUPS
        return parser.expression(items[0].parts[0] if is_braced else items)
    finally:
        notes.bound = outer


def _ends_loosely(items: Items, ranges: list[Range]) -> bool:
    """Whether the last factor may stand outside the operator."""
    last = max(k for k, part in enumerate(items) if part.text not in ("_", "^", "'"))
    is_call = last > 0 and items[last].text == ROUND and not items[last - 1].is_group
    last = max([k for k in range(last) if items[k].is_name][-1:] or [last]) if is_call else last
    return not mentions(items[last:], frozenset(each.name for each in ranges))


def _series(parser: Parser, item: Item, below: Items, above: Items | None, items: Items) -> Node:
    ranges, guards = read_ranges(parser, below, above, items)
    if match := re.fullmatch(r"\S+ \\ge (\d)", written(below)):
        ranges = [Range(ranges[0].name, (number(int(match[1])), INFINITY))]
    parser.notes.ranges += [each.limits for each in ranges if not parser.notes.bound and not guards]
    body, is_product = _body(parser, items, ranges), item.text == "\\prod"
    has_operator = any(part.text in BIG_OPERATORS for part in items)
    is_loose = is_product and body.op in ("mul", "div") and _ends_loosely(items, ranges)
    if is_product and (parser.is_matrix(body) or (body.op in ("mul", "div") and has_operator)):
        raise Declined(item)
    if is_loose and any(part.op == "name" and part.text.endswith(")") for part in walk(body)):
        raise Declined(item)  # as the prior after a likelihood
    if is_loose:
        parser.notes.suppose("a product covers all the factors after it")
        parser.notes.is_loose = True
    for guard in guards:
        body = (
            node("if", guard, body, number(1)) if is_product else node("mul", node("indicator", guard), body)
        )
    for index, limits in ranges[::-1]:
        if limits[-1] == INFINITY and not is_product and limits[0].op != "minus_infinity":
            body = Node("series", index, (body, limits[0]))
        elif any("infinity" in limit.op or re.search(r"mathbb\{[NZ]\}", limit.text) for limit in limits):
            raise Declined(item)
        else:
            body = Node(item.text[1:], index, (body, *limits))
    return body


def _extreme(parser: Parser, item: Item, below: Items, above: Items | None, items: Items) -> Node:
    ranges, guards = read_ranges(parser, below, above, items)
    body = _body(parser, items, ranges)
    is_counted = written(below).startswith("1 \\le") and all(re.fullmatch("[a-nr-t]", r.name) for r in ranges)
    is_counted |= all(re.fullmatch("[ijkmn]", each.name) for each in ranges)
    is_interval = any(part.text in ("<", "\\le") for part in below) and not is_counted
    if is_interval and len(ranges) == 1:  # as in 0 < x < 1, where it need not be an integer
        ranges = [
            Range(ranges[0].name, (Node("set", f"\\{{ {parser.atom(visible(below), 'set').text} \\}}"),))
        ]
    if len(ranges) == 1 and len(ranges[0].limits) == 1:
        _note_extent(parser, ranges[0], visible(below))
    has_operator = any(part.text in BIG_OPERATORS for part in items[1:])
    is_loose = body.op == "mul" and _ends_loosely(items, ranges) and has_operator
    is_endless = any("infinity" in limit.op for each in ranges for limit in each.limits)
    if guards or is_loose or is_endless or parser.is_array(body):
        raise Declined(item)
    if len(ranges) > 1 and (is_interval or item.text.startswith("\\arg")):
        raise Declined(item)
    for index, limits in ranges[::-1]:
        body = Node(_EXTREMES[item.text], index, (body, *limits))
    return body


def _note_extent(parser: Parser, own: Range, below: Items) -> None:
    """If comparisons give the range of a variable that is no counter."""
    signs = {item.text for item in below if item.text in RELATIONS}
    is_counter = re.fullmatch("[i-nKNT]", own.name) or parser.habits.sorts.get(own.name) == "int"
    if signs and signs <= {"<", "\\le", ">", "\\ge"} and not is_counter:
        with suppress(Declined):
            parser.notes.extents[own.limits[0].text] = parser.statement(below)


def _limit(parser: Parser, item: Item, below: Items, items: Items) -> Node:
    (name, *point), _ = split(below, ["\\to"])
    variable = parser.expression(name, is_argument=True)
    if (
        len(point) != 1
        or variable.op != "name"
        or variable.args
        or any(p.text in ("^", "_") for p in point[0])
    ):
        raise Declined(item)
    body = _body(parser, items, [Range(variable.text, ())])
    if parser.is_array(body) or parser.is_vector(variable) or any(p.text == "\\lim" for p in items[1:]):
        raise Declined(item)
    return Node("limit", variable.text, (body, end(parser, point[0])))
