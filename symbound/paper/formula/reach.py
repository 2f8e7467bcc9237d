"""How far a sum, a supremum or another big operator reaches over what follows it."""

from __future__ import annotations

import re

from .cursor import Cursor, Declined
from .layout import Item, Items, split, visible, written
from .symbols import BIG_OPERATORS, PRODUCTS, RELATIONS, SIGNS


def bound_names(below: Items) -> frozenset[str]:
    sides, signs = split(below, [*RELATIONS, ":", "\\downarrow", "\\uparrow"])
    is_range = len(signs) > 1 and all(sign.text in ("<", "\\le") for sign in signs)
    bound = [item for side in (sides[1:-1] if is_range else sides[:1]) for item in side]
    listed = [part for item in bound for part in (item.parts[0] if item.is_group else [item])]
    return frozenset(_name_at(listed, k) for k, item in enumerate(listed) if item.is_name)


def _name_at(items: Items, position: int) -> str:
    """A letter with its subscript or prime, which make it another name."""
    marks = [
        item for item in items[position + 1 : position + 2] if written([item]).startswith(("_", "'", "^{*"))
    ]
    return written([items[position], *marks])


def _binds(items: Items, position: int, bound: frozenset[str]) -> bool:
    scripts = [later for later in items[position + 1 : position + 3] if later.text == "_"]
    is_operator = items[position].text in BIG_OPERATORS and bool(scripts)
    return is_operator and bool(bound & bound_names(visible(scripts[0].parts[0])))


def term_end(items: Items, position: int) -> int:
    while position < len(items) and items[position].text in SIGNS:
        position += 1
    while position < len(items) and (
        items[position].text not in SIGNS or items[position - 1].text in PRODUCTS
    ):
        position += 1
    return position


def mentions(items: Items, bound: frozenset[str]) -> bool:
    """Whether one of the `bound` names occurs in `items`, outside operators that bind it again."""
    for position, item in enumerate(items):
        if _binds(items, position, bound):
            return mentions(items[term_end(items, position) :], bound)
        if _name_at(items, position) in bound or any(mentions(part, bound) for part in item.parts):
            return True
    return False


def _is_regret(items: Items, start: int, first: int, end: int) -> bool:
    """As `\\sum_t f(x_t) - f(x^*)`, which compares many values with one only if the sum is an average."""
    is_bare = items[start].text == "\\sum" and (not start or items[start - 1].text == "+")
    term, later = (written(run) for run in (items[first:end], items[end : term_end(items, end)]))
    callee = re.fullmatch(r"(\S+) \([^()]*(\(.\)\})?\)", term)
    optimum = (
        rf"- {re.escape(callee[1])}( \([^()]+\^\{{(\*|\\star)\}}\)|\^\{{(\*|\\star)\}})" if callee else ""
    )
    return is_bare and bool(optimum and re.fullmatch(optimum, later))


def operand(parser: Cursor, item: Item, start: int, bound: frozenset[str]) -> Items:
    """One term, and later ones as far as they use the index: `\\sum_i a_i + b_i` has no other meaning."""
    items, first = parser.items, parser.position
    end = position = term_end(items, first)
    if item.text in ("\\int", "\\iint", "\\oint"):
        marks = [k for k in range(first, len(items) - 1) if items[k].text in ("d", "\\mathrm{d}")]
        marks += [
            k for k in range(first, len(items)) if items[k].parts and re.search(r"\bd\b", written([items[k]]))
        ]
        if not marks:
            raise Declined(item, "it is unclear where the integral ends")
        end, position = max(end, term_end(items, marks[0])), len(items)
    while position < len(items):
        previous, position = position, term_end(items, position)
        if any(_binds(items, k, bound) for k in range(previous, position)):
            break
        if mentions(items[previous:position], bound):
            if mentions(items[:start], bound) and not any(_binds(items, k, bound) for k in range(start)):
                raise Declined(item, "it is unclear where its operand ends")
            parser.notes.guess(f"{item.text} reaches over the later terms that use its index")
            end = position
    if end == term_end(items, first) and _is_regret(items, start, first, end):
        parser.notes.guess(f"{item.text} reaches over the value at the starred point")
        end = term_end(items, end)
    if end == first:
        raise Declined(item, "nothing follows")
    if stray := next((part for part in items[first:end] if part.text in (*RELATIONS, ",", "|")), None):
        raise Declined(stray)
    parser.position = end
    return items[first:end]
