"""Notation that shows a pattern: sums with dots, definitions by cases, and brackets with limits."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from .cursor import Declined
from .layout import ROUND, SQUARE, TEXT, Item, Items, split, visible, written
from .nodes import BINDERS, OPAQUE, RANDOM, Node, names, node, number, replaced, walk, words
from .ranges import end
from .reach import mentions
from .symbols import ROW

if TYPE_CHECKING:
    from .grammar import Parser

Signed = tuple[str, Node]
_HOLE = Node("name", "\\hole")
_OTHERWISE = re.compile(r"otherwise|else|elsewhere|o\.?/?w\.?|if not")


def summed(item: Item, earlier: list[Signed], last: Signed) -> list[Signed]:
    """`earlier + ... + last`, where one number counts up by 1 to a name, and nothing else changes."""
    sign, first = earlier[-1]
    pairs: set[tuple[Node, Node]] = set()
    pattern = _common(first, last[1], pairs)
    if len(pairs) != 1 or sign != last[0]:
        raise Declined(item)
    ((low, high),) = pairs
    top = high.args[0] if high.op in ("add", "sub") and high.args[1].op == "number" else high
    if not low.text.isdigit() or top.op != "name" or top.args:
        raise Declined(item)
    start, kept = int(low.text), earlier[:-1]
    while kept and kept[-1][0] == sign and start and _is_at(kept[-1][1], pattern, start - 1):
        start, kept = start - 1, kept[:-1]
    skips = bool(kept) and any(_is_at(kept[-1][1], pattern, k) for k in range(start))
    if start > 2 or skips or (start == 2 and not kept):
        raise Declined(item)
    texts = " ".join(part.text for part in walk(last[1]))
    index = next((letter for letter in "ijklmr" if not re.search(rf"\b{letter}\b", texts)), None)
    if index is None:
        raise Declined(item)
    return [
        *kept,
        (sign, Node("sum", index, (replaced(pattern, {_HOLE: Node("name", index)}), number(start), high))),
    ]


def _common(first: Node, last: Node, pairs: set[tuple[Node, Node]]) -> Node:
    if first == last:
        return first
    if last.op == "pow" and first == last.args[0]:
        first = node("pow", first, number(1))
    if first.args and (first.op, first.text, len(first.args)) == (last.op, last.text, len(last.args)):
        return first._replace(
            args=tuple(_common(*own, pairs) for own in zip(first.args, last.args, strict=True))
        )
    pairs.add((first, last))
    return _HOLE


def _is_at(term: Node, pattern: Node, value: int) -> bool:
    pairs: set[tuple[Node, Node]] = set()
    _common(term, pattern, pairs)
    return pairs == {(number(value), _HOLE)}


def scripted(parser: Parser, inside: Node, start: int) -> Node:
    """A bracket with a subscript: `(x)_+`, or `[F(x)]_a^b` beside an integral in `x`."""
    group, below = parser.items[start], parser.items[start + 1].parts[0]
    if written(below) == "+" and group.text in (ROUND, SQUARE) and not parser.is_matrix(inside):
        return node("max", inside, number(0))
    if group.text != SQUARE or parser.peek() != "^":
        return parser.opaque(start, "matrix" if parser.is_matrix(inside) else "opaque")
    ends = (parser.take().parts[0], below)
    usual = names(inside) & set("tuxyz")
    variable = _integrated_name(parser) or (min(usual) if len(usual) == 1 and inside.op != "name" else "")
    if not variable or any(part.text == "=" for own in ends for part in own):
        return parser.opaque(start)
    values = [_at_end(inside, variable, end(parser, own)) for own in ends]
    return node("sub", values[0], values[1]) if values[0] and values[1] else parser.opaque(start)


def _at_end(body: Node, name: str, point: Node) -> Node | None:
    if "infinity" not in point.op:
        return at(body, name, point)
    return at(body, name, number(0)) and Node("limit", name, (body, point))


def _integrated_name(parser: Parser) -> str:
    """The variable of the step's integrals, if they have just one."""
    whole = written(parser.notes.whole)
    found = set(re.findall(r"(?:\bd|\\mathrm\{d\}) ([a-z]|\\[a-z]+)(?= [-+=]|$)", whole))
    return min(found) if len(found) == 1 and "\\int" in whole else ""


def evaluated(parser: Parser, bar: int) -> Node:
    """The term `f(x) |_{x = a}` or `F(x) |_a^b`, whose bar stands at that place."""
    start, parser.position = parser.position, bar + 1
    ends = [split(visible(own), ["="])[0] for own in parser.scripts().values()]
    body = parser.expression(parser.items[start:bar])
    free = {part.text for part in walk(body) if part.op == "name" and not part.args}
    name = (
        written(ends[0][0])
        if ends[0][1:]
        else _integrated_name(parser) or (min(free) if len(free) == 1 else "")
    )
    if not name or mentions(parser.items[:start], frozenset([name])):
        raise Declined(parser.items[bar], "it is unclear what it applies to")
    if any(len(own) > 2 or (own[1:] and written(own[0]) != name) for own in ends):
        raise Declined(parser.items[bar])
    points = [
        end(parser, own[-1])
        if "\\infty" in written(own[-1])
        else parser.expression(own[-1], is_argument=True)
        for own in ends
    ]
    values = [value for point in points if (value := _value_at(body, name, point))]
    if len(values) < len(points):
        return parser.opaque(start)
    if body.op != "derivative" and free - {name}:
        parser.notes.doubt(f"only the names that show {name} vary with it")
    return node("sub", values[1], values[0]) if values[1:] else values[0]


def _value_at(body: Node, name: str, point: Node) -> Node | None:
    if (body.op, body.text, len(body.args)) == ("derivative", name, 2) and "infinity" not in point.op:
        return body._replace(args=(*body.args, point))
    is_averaged = any(part.op in RANDOM for part in walk(body))  # where the point would become random
    return None if is_averaged else _at_end(body, name, point)


def at(body: Node, name: str, point: Node) -> Node | None:
    """`body` with `point` for `name`, unless that is missing, hidden in an atom, or would be captured."""
    variable, mentioned = Node("name", name), words(" ".join(part.text for part in walk(point)))
    for part in walk(body):
        is_hidden = part.op in ("name", *OPAQUE) and part != variable and words(name) <= words(part.text)
        if is_hidden or (part.op in BINDERS and words(part.text) <= mentioned | words(name)):
            return None
    return replaced(body, {variable: point}) if variable in walk(body) else None


def rows_of(item: Item) -> list[list[list[Item]]]:
    """The cells of an environment, without the punctuation that ends them."""
    rows = [[visible(cell) for cell in split(row, ["&"])[0]] for row in split(item.parts[0], [ROW])[0]]
    trimmed = [
        [cell[:-1] if cell and cell[-1].text in (",", ".", ";") else cell for cell in row] for row in rows
    ]
    return [[cell for cell in row if cell] for row in trimmed if any(row)]


def cases(parser: Parser, item: Item) -> Node:
    """Where no case applies, the value is unknown."""
    rows = rows_of(item)
    if not rows or any(len(row) != 2 for row in rows):
        raise Declined(item)
    result = parser.atom([item], "opaque")._replace(text=f"no case of {written([item])}")
    for position, (value, condition) in reversed(list(enumerate(rows))):
        words = " ".join(part.word for part in condition).strip(" .,").lower()
        if _OTHERWISE.fullmatch(words) and position == len(rows) - 1 and all(p.word for p in condition):
            result = parser.scalar(value)
        else:
            result = node("if", parser.statement(_plain(condition)), parser.scalar(value), result)
    return result


def _plain(condition: Items) -> list[Item]:
    signs = {"and": "\\land", "or": "\\lor"}
    kept = [part for part in condition if part.word.strip(" ,:") not in ("if", "for", "when")]
    if stray := next((part for part in kept if part.text == TEXT and part.word.strip() not in signs), None):
        raise Declined(stray)
    return [part._replace(text=signs[part.word.strip()]) if part.text == TEXT else part for part in kept]
