"""Comparisons up to a constant: `\\lesssim`, and `O(.)` as a term of a sum."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .cursor import ASYMPTOTIC, Declined
from .layout import ROUND, Item, Items, visible
from .nodes import Node, node, number
from .symbols import DOTS, SIGNS

if TYPE_CHECKING:
    from .grammar import Parser

_BIG_O = ("O", "\\mathcal{O}", "\\mathrm{O}")


def up_to_constant(parser: Parser, left: Items, sign: Item, right: Items) -> Node | None:
    """None for any other relation."""
    if sign.text in ("\\lesssim", "\\gtrsim", "\\asymp"):
        low, high = parser.scalar(left), parser.scalar(right)
        forward, backward = node("lesssim", low, high), node("lesssim", high, low)
        return {"\\lesssim": forward, "\\gtrsim": backward}.get(sign.text) or node("and", forward, backward)
    (left, own), (right, bound) = _parted(parser, visible(left)), _parted(parser, visible(right))
    if bound is None and own is not None and left and sign.text == "=":
        parser.notes.doubt("O(.) on the left bounds the difference of the two sides")
        own, bound = None, own
    if bound is None or sign.text not in ("=", "\\le", "\\in"):
        return None
    if not left and own is None:
        raise Declined(sign)
    gap = parser.expression(left) if left else number(0)
    gap = node("sub", gap, parser.expression(right)) if right else gap
    if parser.is_matrix(gap):
        raise Declined(sign, "asymptotic notation")
    gap = gap if sign.text == "\\le" else node("abs", gap)
    if own is not None:
        slack = node("abs", parser.scalar(own))
        gap = node("add", gap, slack) if left or right else slack
    return node("lesssim", gap, node("abs", parser.scalar(bound)))


def exact_part(side: Items) -> Items:
    """A side without its last term, if that is `o(.)`, `O(.)` or dots."""
    items = visible(side)
    last = max((k for k, item in enumerate(items) if item.text in SIGNS), default=0)
    texts = [item.text for item in items[last + 1 :]]
    return items[:last] if texts == [DOTS] or (texts[1:] == [ROUND] and texts[0] in ASYMPTOTIC) else items


def _parted(parser: Parser, items: list[Item]) -> tuple[list[Item], Items | None]:
    """What comes before a last term `O(.)`, and what is inside it."""
    is_last = len(items) > 1 and items[-2].text in _BIG_O and items[-1].text == ROUND
    if (
        is_last
        and parser.is_asymptotic(items[-2].text, ROUND)
        and (len(items) == 2 or items[-3].text in SIGNS)
    ):
        return items[:-3], items[-1].parts[0]
    return items, None
