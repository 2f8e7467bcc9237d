"""Derivatives and integrals."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .cursor import Declined
from .layout import CURLY, ROUND, SQUARE, TEXT, Item, Items, visible, written
from .nodes import Node, factors, names, node, number, spelling, walk
from .operators import big_operator
from .ranges import INFINITY, end
from .reach import operand
from .symbols import RELATIONS, SIGNS

if TYPE_CHECKING:
    from .grammar import Parser

_INTEGRALS = {"\\int": 1, "\\iint": 2}
_SCRIPTS = ("_", "^", "'")


def _is_mark(item: Item) -> bool:
    return item.text in ("d", "\\mathrm{d}", "\\partial") or (item.text == TEXT and item.word.strip() == "d")


def is_derivative(item: Item) -> bool:
    if item.text != "\\frac" or not all(item.parts):
        return item.text in ("\\nabla", "\\partial")
    top, bottom = (visible(part) or [item] for part in item.parts)
    return _is_mark(top[0]) and bottom[0].text == top[0].text and len(bottom) > 1 and bottom[1].is_name


def derivative(parser: Parser, item: Item) -> Node:
    """`df/dx`, or `d/dx`, `\\partial_x` or `\\nabla_x` and what follows."""
    start = parser.position - 1
    if item.text == "\\frac":
        top, bottom = map(visible, item.parts)
        order = written(top[1].parts[0]) if top[1:] and top[1].text == "^" else "1"
        body: Items = top[1 + (order != "1") :]
    else:
        scripts = parser.scripts()
        order, body = written(scripts.get("^", ())) or "1", ()
        bottom = [item._replace(text="\\partial"), *visible(scripts.get("_", ()))]
    is_prefix = not body
    body = body or operand(parser, item, start, frozenset())
    try:
        variables = _variables(parser, bottom)
        is_braced = len(body) == 1 and body[0].text in (ROUND, SQUARE, CURLY)
        result = parser.expression(body[0].parts[0] if is_braced else body, is_argument=True)
        if not names(result) and any(part.op in ("pi", "e") for part in walk(result)):
            raise Declined(item)  # a policy or an error, since nobody differentiates the constant
        is_in_square = order == "1" and len(variables) == 2 and bottom[-1].text == "^"
        variables = variables[is_in_square:]
        if str(len(variables)) != order or (is_prefix and not is_braced and _may_end_early(body, result)):
            raise Declined(item)
    except Declined:
        return parser.opaque(start)
    variable = variables[0]
    is_single = len(set(variables)) == 1 and not (is_in_square or any(map(names, variable.args)))
    point = _accented(result, variable) if is_single else None
    if point is not None:
        result = result._replace(args=tuple(variable if arg == point else arg for arg in result.args))
    for each in variables[::-1]:
        is_entry = any(map(names, each.args))  # `x_i` may be any of the `x_j` in the body
        result = (
            node("partial", result, each) if is_entry else Node("derivative", spelling(each), (result, each))
        )
    if is_in_square:  # by the chain rule, where the name is not 0
        return node("div", result, node("mul", number(2), variable))
    return result if point is None else result._replace(args=(*result.args, point))


def _accented(body: Node, variable: Node) -> Node | None:
    """The point, if `body` is a call at one such as `\\hat{x}` or `x^*`, and the derivative is in `x`."""
    if body.op != "name" or not body.text.endswith(")") or variable in walk(body):
        return None
    spellings = (f"\\hat{{{variable.text}}}", f"\\tilde{{{variable.text}}}", f"{variable.text}^{{*}}")
    points = [arg for arg in body.args if arg.op == "name" and arg.text in spellings]
    return points[0] if len(points) == 1 else None


def _may_end_early(items: Items, body: Node) -> bool:
    """As in `d/dx (x^2) g(x)`, where the last factor may stand outside."""
    if any(part.text == "/" or is_derivative(part) for part in items[1:]):
        return True
    is_closed = items[0].is_group or factors(body)[0].text.endswith(")") or factors(body)[0].op == "log"
    return body.op == "mul" and (is_closed or any(part.text in ("\\cdot", "\\times") for part in items))


def _variables(parser: Parser, bottom: list[Item]) -> list[Node]:
    runs: list[list[Item]] = []
    for item in bottom:
        if _is_mark(item) and (not runs or runs[-1]):
            runs.append([])
        else:
            runs[-1].append(item)
    variables = []
    for run in runs:
        is_twice = written(run[-1:]) == "^{2}"
        variable = parser.expression(run[: len(run) - is_twice], is_argument=True)
        if variable.op != "name" or variable.text.endswith(")"):  # a call is no variable
            raise Declined(bottom[0])
        variables += [variable] * (1 + is_twice)
    return variables


def integral(parser: Parser, item: Item) -> Node:
    """One that does not end with its differentials stays opaque."""
    start = parser.position - 1
    scripts = parser.scripts()
    first = parser.position
    try:
        spans = _differentials(parser.items, first, _INTEGRALS[item.text])
        spans += _further_differentials(parser.items, spans[-1][1])
        parser.position = spans[-1][1]
        inside = parser.items[first : spans[0][0]]
        inside = inside[:-1] if inside and inside[-1].text == "\\cdot" else inside
        body = parser.expression(inside) if inside else number(1)
        for low, high in spans:
            body = _integrated(parser, body, parser.items[low + 1 : high], scripts, len(spans))
        return body
    except Declined:
        if parser.position > first:
            return parser.opaque(start)
    parser.position = start + 1
    return big_operator(parser, item)


def _differentials(items: Items, position: int, wanted: int) -> list[tuple[int, int]]:
    """Where they start and end. Those of inner integrals are passed over."""
    depth, spans = wanted, []
    while position < len(items) and depth and items[position].text not in RELATIONS:
        depth += _INTEGRALS.get(items[position].text, 0)
        after = position + 2
        if _is_mark(items[position]) and after <= len(items) and items[position + 1].is_name:
            while after < len(items) and items[after].text in (*_SCRIPTS, ROUND):
                after += 1
            following = items[after] if after < len(items) else None
            if (
                following is None
                or following.text in (*SIGNS, *_INTEGRALS, "\\cdot", "/")
                or _is_mark(following)
            ):
                depth -= 1
                spans.append((position, after))
                position = after - 1
        position += 1
    own = spans[-wanted:]
    if depth or own[0][1] != own[-1][0] and wanted > 1:
        raise Declined(None)
    return own


def _further_differentials(items: Items, position: int) -> list[tuple[int, int]]:
    """One sign may stand for several integrals, as in `\\int f \\, dx \\, dy`."""
    spans = []
    while position + 1 < len(items) and _is_mark(items[position]) and items[position + 1].is_name:
        start, position = position, position + 2
        while position < len(items) and items[position].text in (*_SCRIPTS, ROUND):
            position += 1
        spans.append((start, position))
    return spans


def _integrated(
    parser: Parser, body: Node, differential: Items, scripts: dict[str, Items], count: int
) -> Node:
    has_measure = differential[-1].text == ROUND  # as in dF(x)
    variable = parser.expression(differential[-1].parts[0] if has_measure else differential, is_argument=True)
    domain = written(scripts.get("_", ()))
    domain = "" if domain == variable.text else domain  # it only names the variable
    is_law = not has_measure and variable.text in ("P", "Q", "F", "\\mathbb{P}", "\\nu")
    if variable.op != "name" or variable.args or is_law or (scripts and count > 1):
        raise Declined(differential[0])
    if len(scripts) == 2 and not has_measure:
        return Node("integral", variable.text, (body, end(parser, scripts["_"]), end(parser, scripts["^"])))
    if "^" in scripts:
        raise Declined(differential[0])
    if domain == "\\mathbb{R}" and not has_measure:
        return Node("integral", variable.text, (body, Node("minus_infinity"), INFINITY))
    text = parser.atom(scripts["_"], "set").text if domain else f"\\{{ {variable.text} \\}}"
    if has_measure:
        text = f"{text if domain else 'all'}, d {parser.atom(differential[:-1], 'set').text}"
    return Node("integral", variable.text, (body, Node("set", text)))
