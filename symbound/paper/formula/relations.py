"""What each relation sign states of the formulas beside it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import reduce
from typing import TYPE_CHECKING

from .blocks import entry_by_entry
from .convergence import converges, mode
from .cursor import Declined
from .growth import up_to_constant
from .layout import ROUND, SQUARE, Item, Items, split, visible, written
from .nodes import (
    OPAQUE,
    RANDOM,
    SLOT,
    Node,
    indices,
    is_capital,
    is_unrestricted,
    names,
    node,
    number,
    script_slots,
    unbolded,
    walk,
)
from .patterns import at
from .sets import compared_sets
from .slopes import by_rows
from .symbols import COMPARISONS, DOTS, ROW

if TYPE_CHECKING:
    from .grammar import Parser

_LOEWNER = {"\\preceq": "psd", "\\succeq": "psd", "\\prec": "pd", "\\succ": "pd"}
_NO_COMPARISON = "not a comparison of numbers"


def relation(parser: Parser, left: Items, sign: Item, right: Items) -> Node:
    left, right = visible(left), visible(right)
    if found := up_to_constant(parser, left, sign, right) or entry_by_entry(parser, left, sign, right):
        return found
    if found := compared_sets(parser, left, sign, right):
        return found
    if sign.text == "\\xrightarrow" and mode(sign.parts[0]):
        return converges(parser, left, sign, right)
    if sign.text in COMPARISONS:
        sides = parser.expression(left), parser.expression(right)
        if sign.text == "=":
            return _antiderivative(*sides) or node("eq", *by_rows(parser, *sides))
        return node(COMPARISONS[sign.text], *sides)
    if sign.text in _LOEWNER:
        return _loewner(parser, left, sign, right)
    if sign.text in ("\\to", "\\xrightarrow"):
        return _tends(parser, left, sign, right)
    if sign.text == "\\approx":
        return _rounded(parser, left, sign, right)
    if sign.text == "\\sim":
        return _drawn(parser, left, sign, right)
    if sign.text == "\\propto":
        return _proportional(parser, left, sign, right)
    if sign.text == "\\Perp":
        return _independent(parser, left, sign, right)
    if sign.text not in ("\\in", "\\notin") or not right:
        raise Declined(sign, _NO_COMPARISON)
    members = [part for part in split(left, [","])[0] if written(part) != DOTS]
    inside = _all([_member(parser, parser.expression(part), right) for part in members])
    return inside if sign.text == "\\in" else node("not", inside)


def _all(statements: list[Node]) -> Node:
    return reduce(lambda a, b: node("and", a, b), statements)


def _antiderivative(integral: Node, value: Node) -> Node | None:
    """An integral without limits that is equal to a formula in its own variable is the indefinite one."""
    variable = Node("name", integral.text)
    is_bare = integral.op == "integral" and is_unrestricted(integral)
    is_total = any(part.op in ("integral", *RANDOM) for part in walk(value))
    if not is_bare or variable.text not in names(value) or is_total:
        return None
    return node("eq", integral.args[0], Node("derivative", variable.text, (value, variable)))


def _loewner(parser: Parser, left: Items, sign: Item, right: Items) -> Node:
    """Of small letters these signs may order vectors, or anything else."""
    low, high = map(parser.expression, (left, right) if "prec" in sign.text else (right, left))
    has_matrix = any(parser.is_matrix(side) or parser.may_be_matrix(side) for side in (low, high))
    if parser.is_alien(node("sub", high, low)) or not has_matrix:
        raise Declined(sign, _NO_COMPARISON)
    return node(_LOEWNER[sign.text], high if low == number(0) else node("sub", high, low))


def _tends(parser: Parser, left: Items, sign: Item, right: Items) -> Node:
    """The arrow says what varies, or else one usual index of a sequence does."""
    label = sign.parts[0] if sign.parts else ()
    if any(part.text == "\\to" for part in label):
        limit = [sign._replace(text="\\lim", parts=()), sign._replace(text="_", parts=(label,))]
        return node(
            "eq", parser.expression([*limit, Item(ROUND, sign.place, (tuple(left),))]), parser.scalar(right)
        )
    if label or any(item.text in ("\\infty", "\\mathcal{N}", "N") for item in right):
        raise Declined(sign, _NO_COMPARISON)
    body, value = parser.scalar(left), parser.scalar(right)
    counters = indices(body) & set("knt") - names(value)
    is_random = any(is_capital(name) or "\\hat" in name for name in names(body))  # which has several limits
    if len(counters) != 1 or is_random or any(part.op in OPAQUE for part in walk(value)):
        raise Declined(sign, _NO_COMPARISON)
    parser.notes.guess(f"the arrow is a limit as {min(counters)} grows")
    return node("eq", Node("limit", min(counters), (body, Node("infinity"))), value)


def _rounded(parser: Parser, left: Items, sign: Item, right: Items) -> Node:
    """A number without names is within one unit of the last place of its decimal. Nothing else is claimed."""
    decimal = re.fullmatch(r"(- )?\d*\.(\d+)", written(right))
    value = parser.scalar(left) if decimal else None
    if decimal is None or value is None or names(value):
        raise Declined(sign, _NO_COMPARISON)
    parser.notes.guess("it is right to the last place shown")
    unit = Node("number", f"0.{'1'.zfill(len(decimal[2]))}")
    return node("le", node("abs", node("sub", value, parser.scalar(right))), unit)


def _proportional(parser: Parser, left: Items, sign: Item, right: Items) -> Node:
    """The logarithms have the same slope in the variable of the density that opens the chain."""
    head = parser.expression(parser.notes.head or left, is_argument=True)
    if head.op != "name" or not re.fullmatch(rf"[^(]*\({SLOT}((;| \| ).*)?\)", head.text):
        raise Declined(sign, "it is unclear what varies")
    variable = head.args[script_slots(head.text)]
    sides = [parser.scalar(side) for side in (left, right)]
    is_parameter = re.fullmatch(r"\\[a-zA-Z]+|w", unbolded(variable.text))  # else it may be a likelihood
    is_continuous = is_parameter and parser.habits.sort(variable.text) != "int"
    is_shown = all(variable in walk(side) for side in sides)
    if variable.op != "name" or variable.args or not (is_continuous and is_shown):
        raise Declined(sign, "it is unclear what varies")
    parser.notes.guess(f"the factor may depend on all but {variable.text}")
    return node("eq", *(Node("derivative", variable.text, (node("log", side), variable)) for side in sides))


def _drawn(parser: Parser, left: Items, sign: Item, right: Items) -> Node:
    """From a law that is known only by its text. Between formulas, the sign says that they grow alike."""
    rest = [item for item in right[1:] if item.text not in ("_", "^", "'")]
    is_named = bool(right) and (right[0].is_name or right[0].word.isalpha()) and len(rest) < 2
    values = [parser.expression(part, is_argument=True) for part in _components(left)]
    is_named &= all(item.text in (ROUND, SQUARE) for item in rest)
    if not is_named or any(value.op != "name" for value in values):
        raise Declined(sign, _NO_COMPARISON)
    together = reduce(lambda later, value: node("pair", value, later), values[::-1])
    return Node("property", "follows", (together, parser.atom(right, "measure")))


def _independent(parser: Parser, left: Items, sign: Item, right: Items) -> Node:
    """`X_i` and `X_j` are so only if the indices differ, which goes unsaid."""
    first, second = (parser.expression(side, is_argument=True) for side in (left, right))
    if {first.op, second.op} != {"name"} or (first.text == second.text and names(first) != {first.text}):
        raise Declined(sign, _NO_COMPARISON)
    return Node("property", "independent", (first, second))


def _components(items: Items) -> Sequence[Items]:
    """Those of `(X, Y)` or of a column."""
    if len(items) != 1 or not items[0].parts:
        return [items]
    inside = items[0].parts[0]
    if items[0].text.endswith("matrix}") and all(item.text != "&" for item in inside):
        return [row for row in split(inside, [ROW])[0] if visible(row)] or [items]
    if items[0].text not in (ROUND, SQUARE):
        return [items]
    parts = split(visible(inside), [","])[0]
    return parts if parts[1:] else _components(parts[0])


def _member(parser: Parser, value: Node, domain: Items) -> Node:
    is_interval = len(domain) == 1 and domain[0].text in (ROUND, SQUARE, "( ]", "[ )")
    ends = split(domain[0].parts[0], [",", ";"])[0] if is_interval else []
    if len(ends) == 2:
        bounds = []
        if written(ends[0]) != "- \\infty":
            bounds.append(node("ge" if domain[0].text[0] == "[" else "gt", value, parser.expression(ends[0])))
        if written(ends[1]) not in ("\\infty", "+ \\infty") or not bounds:
            bounds.append(
                node("le" if domain[0].text[-1] == "]" else "lt", value, parser.expression(ends[1]))
            )
        return _all(bounds)
    if re.match(r"\\argm", domain[0].text) and (best := _attained(value, parser.expression(domain))):
        return best
    if any(item.text in (",", ":", "|", "\\mid") for item in domain):
        raise Declined(domain[0], _NO_COMPARISON)
    return Node("property", "member", (value, parser.atom(domain, "set")))


def _attained(point: Node, best: Node) -> Node | None:
    """`w \\in \\argmin_x f(x)` says that `f(w)` is the minimum, and not which such point `w` is."""
    if best.op not in ("argmin", "argmax") or len(best.args) != 2:
        return None
    if (there := at(best.args[0], best.text, point)) is None:
        return None
    value = best._replace(op="minimum" if best.op == "argmin" else "maximum")
    member = Node("property", "member", (point, best.args[1]))
    return node("and", node("eq", there, value), member)
