"""What stands under a big operator: which names it binds, where each ranges, and any further conditions."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

from .cursor import Declined
from .layout import BARS, CURLY, DOUBLE_BARS, SQUARE, Item, Items, everything, split, visible, written
from .nodes import Node, node, number
from .reach import mentions
from .symbols import DOTS, RELATIONS, ROW

if TYPE_CHECKING:
    from .grammar import Parser

INFINITY = Node("infinity")


class Range(NamedTuple):
    """`limits` are two ends or a set."""

    name: str
    limits: tuple[Node, ...]


def read_ranges(
    parser: Parser, below: Items, above: Items | None, body: Items
) -> tuple[list[Range], list[Node]]:
    """The outermost range comes first. The conditions are those that no range expresses."""
    first, *others = _clauses(below)
    ranges, guards = _ranges(parser, first, above, body)
    for clause in others:
        sides, signs = split(clause, RELATIONS)
        bound = {each.name for each in ranges}
        if [sign.text for sign in signs] == ["\\in"] and not mentions(sides[0], frozenset(bound)):
            ranges += _ranges(parser, clause, None, body)[0]
        elif len(ranges) == 1 and len(ranges[0].limits) == 1:  # it only describes the set further
            return [Range(ranges[0].name, (_described(parser, below),))], []
        elif mentions(clause, frozenset(bound)):
            guards.append(parser.statement(clause))
        else:
            raise Declined(first[0])
    return ranges, guards


def _clauses(below: Items) -> list[list[Item]]:
    """A comma ends one after a relation, but not in `1, \\dots, n` or `1 \\le i, j \\le n`."""
    clauses: list[list[Item]] = [[]]
    is_listed = any(item.text == DOTS for item in below)
    for item in below:
        own = clauses[-1]
        is_open = is_listed or not any(part.text in RELATIONS for part in own) or own[0].text.isdigit()
        if item.text in (ROW, ":", ";", "|", "\\mid") or (item.text == "," and not is_open):
            clauses += [[]] * bool(own)
        else:
            own += visible([item])
    if not clauses[0]:
        raise Declined(None, "an operator has no index")
    return [clause for clause in clauses if clause]


def _indices(parser: Parser, items: Items) -> list[str]:
    found = []
    for part in split(items, [","])[0]:
        index = parser.expression(part, is_argument=True)
        if index.op != "name" or index.args:
            raise Declined(part[0])
        found.append(index.text)
    return found


def _described(parser: Parser, items: Items) -> Node:
    return Node("set", f"\\{{ {parser.atom(visible(items), 'set').text} \\}}")


def end(parser: Parser, items: Items) -> Node:
    text = written(items).removeprefix("+ ")
    infinite = {"\\infty": INFINITY, "- \\infty": Node("minus_infinity")}
    return infinite.get(text) or parser.scalar(items)


def _ranges(
    parser: Parser, clause: list[Item], above: Items | None, body: Items
) -> tuple[list[Range], list[Node]]:
    sides, signs = split(clause, RELATIONS)
    shape = [sign.text for sign in signs]
    if above is not None:
        if shape not in ([], ["="]):
            raise Declined(clause[0])
        if not shape:
            parser.notes.doubt("a sum with no lower limit starts at 1")
        limits = (end(parser, sides[1]) if shape else number(1), end(parser, above))
        return [Range(index, limits) for index in _indices(parser, sides[0])], []
    if len(shape) > 1 and set(shape) <= {"<", "\\le"}:
        return _chain(parser, sides, shape), []
    if [item.text for item in sides[0]] in ([BARS], [DOUBLE_BARS], [DOUBLE_BARS, "_"]):
        return [Range(_indices(parser, sides[0][0].parts[0])[0], (_described(parser, clause),))], []
    indices = _indices(parser, sides[0])
    if shape in (["="], ["\\in"]) and (ends := integer_range(sides[1])):
        limits = (parser.scalar(ends[0]) if ends[0] else number(1), parser.scalar(ends[1]))
        return [Range(index, limits) for index in indices], []
    if shape == ["\\in"]:
        return [Range(index, (parser.atom(sides[1], "set"),)) for index in indices], []
    if not shape:
        return [Range(index, (Node("set", f"\\{{ {index} \\}}"),)) for index in indices], []
    if len(shape) > 1 or len(indices) > 1 or shape == ["="]:
        raise Declined(clause[0])
    if shape in (["\\ne"], ["<"], [">"], ["\\le"]) and re.fullmatch("[i-l]", other := written(sides[1])):
        return _pairs(parser, indices[0], other, clause, body)
    return [Range(indices[0], (_described(parser, clause),))], []


def _chain(parser: Parser, sides: list[list[Item]], shape: list[str]) -> list[Range]:
    """`1 \\le i < j \\le n`."""
    low, high = end(parser, sides[0]), end(parser, sides[-1])
    if shape[-1] == "<" and high != INFINITY:
        high = node("sub", node("ceil", high), number(1))
    ranges = []
    for position, (sign, side) in enumerate(zip(shape, sides[1:-1], strict=False)):
        indices = _indices(parser, side)
        if len(indices) > 1 and len(sides) > 3:
            raise Declined(side[0])
        low = node("add", low if position else node("floor", low), number(1)) if sign == "<" else low
        ranges += [Range(index, (low, high)) for index in indices]
        low = Node("name", indices[0])
    return ranges


def _pairs(
    parser: Parser, index: str, other: str, clause: list[Item], body: Items
) -> tuple[list[Range], list[Node]]:
    """Under `i \\ne j` both vary, unless `j` has a value already. They range as the other sums do."""
    notes = parser.notes
    is_fixed = (
        other in notes.bound or not mentions(body, frozenset([other])) or _stands_outside(parser, other, body)
    )
    known: set[tuple[Node, ...]] = {limits for limits in notes.ranges if len(limits) == 2}
    if len(known) == 1:
        notes.guess(f"{written(clause)} has the range of the other sums")
        limits = known.pop()
    elif is_fixed:
        return [Range(index, (_described(parser, clause),))], []
    else:
        limits = (Node("set", f"\\{{ {index} \\}}"),)
    if not is_fixed and index > other:
        notes.doubt(f"both names of {written(clause)} vary")
    return [Range(name, limits) for name in [index, other][: 2 - is_fixed]], [parser.statement(clause)]


def _stands_outside(parser: Parser, name: str, body: Items) -> bool:
    """Whether a term of the formula other than this sum, and other than any sum, has `name`."""
    terms = split(parser.notes.whole, ["+", "-", *RELATIONS])[0]
    inside = {id(item) for item in everything(body)}
    return not terms or any(
        mentions(term, frozenset([name]))
        for term in terms
        if not any(id(item) in inside or item.text == "\\sum" for item in everything(term))
    )


def integer_range(items: Items) -> tuple[Items, Items] | None:
    """The ends of `[n]`, `\\{1, \\dots, n\\}` or `1, \\dots, n`. The 1 of `[n]` is left empty."""
    items = visible(items)
    if (
        len(items) == 1
        and items[0].text == SQUARE
        and not any(part.text == "," for part in items[0].parts[0])
    ):
        return ((), items[0].parts[0]) if items[0].parts[0] else None
    if len(items) == 1 and items[0].text == CURLY:
        items = visible(items[0].parts[0])
    parts = [part for part in split(items, [","])[0] if part]
    texts = [written(part) for part in parts]
    in_steps_of_one = len(parts) == 3 or (len(parts) == 4 and texts[:2] in (["0", "1"], ["1", "2"]))
    is_listed = in_steps_of_one and texts[-2] == DOTS and (texts[0].isdigit() or "_" not in texts[0])
    is_listed = is_listed and not re.search(r"\d\.\d", " ".join(texts))
    return (parts[0], parts[-1]) if is_listed else None


def first_of_endless(items: Items) -> Items | None:
    """The 0 of `\\{0, 1, 2, \\dots\\}`."""
    inside = visible(items[0].parts[0]) if len(items) == 1 and items[0].text == CURLY else []
    *parts, last = split(inside, [","])[0]
    texts = [written(part) for part in parts]
    if written(last) != DOTS or len(texts) < 2 or not all(map(str.isdigit, texts)):
        return None
    return parts[0] if all(int(text) == int(texts[0]) + k for k, text in enumerate(texts)) else None
