"""Claims that the text makes without a relation sign, written out as formulas."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..formula.layout import EVALUATED, ROUND, TEXT, Item, Items, everything, split, visible, written
from ..formula.links import Link
from ..formula.symbols import DOTS, RELATIONS, ROW
from ..tex.events import Event
from ..tex.tokens import Token
from .taints import Sentence, bare_names, words_of

_CHANCE = re.compile(r"\s*,?\s*(with prob(ability|\.)?|w\.\s*p\.?)\s*")
_OPTIMUM = re.compile(
    r"\b(?:(?:is|are) (?P<passive>m(?:in|ax))imi[sz]ed"
    r"|(?:attains|achieves|has|takes|reaches) its (?P<own>m(?:in|ax))imum)"
    r" (?:at|when|by|for)(?: (?:setting|taking|choosing|the choice))?"
    r"(?P<named> \$ (?:is|equals)(?: (?:set|chosen|equal) (?:to|as))?(?: be)?)?$"
)
_RESTRICTED = re.compile(
    r"\b(over|on|among|subject|constrain\w*|approx\w*|roughly|local\w*|not|if|up to|order)\b"
)
_KINKS = re.compile(r"\||\\(m(in|ax)|sup|inf|lfloor|lceil|begin|math)|_\{\+|\^\{\+")
_DISPLAYED = re.compile(r"\b(right hand side|rhs|this (bound|expression|quantity)|the (upper )?bound)\b")


class Optimum(NamedTuple):
    """`claim` compares an expression at one value of `name` with the expression itself.

    `slope` says that its derivative is 0 there, if that should follow. Only it has the value just once, so
    that one edit can mend a slip.
    """

    name: str
    claim: list[Item]
    slope: list[Item]


def masses(link: Link) -> Iterator[Link]:
    """Where each case comes "with probability" p, those add up to 1, and none is negative."""
    cases = visible(link.right)
    if len(cases) != 1 or "cases" not in cases[0].text:
        return
    rows = [row for row in split(cases[0].parts[0], [ROW])[0] if visible(row)]
    found = [_mass(row) for row in rows]
    if len(rows) < 2 or not all(found):
        return
    place = found[len(found) // 2][0].place
    total = [item for mass in found for item in (Item("+", place), _grouped(mass))][1:]
    yield Link(total, Item("=", place), [Item("1", place)], link.row, opens=True)
    for mass in found:
        if any(item.text == "-" for item in everything(mass)):
            own = mass[0].place
            yield Link(mass, Item("\\ge", own), [Item("0", own)], link.row, opens=True)


def _mass(row: Items) -> list[Item]:
    """Nothing, if the row has a condition or stands for many rows."""
    marks = [k for k, item in enumerate(row) if item.text == TEXT and _CHANCE.fullmatch(item.word)]
    mass = visible(row[marks[0] + 1 :]) if len(marks) == 1 else []
    while mass and mass[-1].text in (",", ".", ";"):
        mass.pop()
    value = visible(row[: marks[0]]) if marks else []
    is_many = any(item.text in (TEXT, ",", DOTS, "\\pm", *RELATIONS) for item in mass) or any(
        item.text in ("\\pm", DOTS, *RELATIONS) for item in value
    )
    indices = {
        own.text for item in everything(mass) if item.text == "_" for own in item.parts[0] if own.is_name
    }
    return [] if is_many or indices & {item.text for item in everything(value)} else mass


def _grouped(items: Items) -> Item:
    is_sum = any(item.text in ("+", "-") for item in items)
    return Item(ROUND, items[0].place, (tuple(items),)) if is_sum or len(items) > 1 else items[0]


def optimum(sentence: Sentence, after: Sequence[Event], displayed: Items | None) -> Optimum | None:
    """As in "$a/x + x$ is minimised at $x = \\sqrt{a}$". `sentence` ends with the formula that says where.

    `displayed` is the right side of the display before, which "the right-hand side" would mean.
    """
    *before, (event, place) = sentence
    words = words_of(before)
    found = _OPTIMUM.search(words)
    goes_on = bool(after) and after[0].kind == "word" and after[0].text not in (",", ";", "which", "giving")
    if not found or goes_on or _RESTRICTED.search(words):
        return None
    formulas = [_trimmed(items) for own, items in before if own.kind == "inline"]
    sides = [formulas.pop(), _trimmed(place)] if found["named"] else split(_trimmed(place), ["="])[0]
    if len(sides) != 2 or not all(sides) or not re.fullmatch(r"(\^\{(\*|\\star)\})?", written(sides[0][1:])):
        return None
    name, value = sides[0][0], sides[1]
    candidates = [own for own in formulas if len(own) > 1 and name.text in bare_names(own)]
    candidates = candidates or ([list(displayed)] if displayed and _DISPLAYED.search(words) else [])
    if len(candidates) != 1 or not name.is_name or name.text in bare_names(value):
        return None
    body = candidates[0]
    if any(item.text in (*RELATIONS, ",") for item in (*body, *value)) or not _is_free(name.text, body):
        return None
    sign = Item("\\le" if "min" in (found["passive"], found["own"]) else "\\ge", event.place)
    claim = [*_put(body, name.text, Item(ROUND, event.place, (tuple(value),))), sign, *body]
    return Optimum(name.text, claim, _slope(body, name, value, event.place))


def _slope(body: Items, name: Item, value: Items, place: Token) -> list[Item]:
    """Nothing, if the expression may have a kink, or the value is so plain that it may be a boundary."""
    is_solved = any(item.text in ("\\frac", "\\sqrt", "/") for item in everything(value))
    if _KINKS.search(written(body)) or not (is_solved and any(bare_names(value))):
        return []
    mark, equals = Item("\\partial", place), Item("=", place)
    return [
        Item("\\frac", place, ((mark,), (mark, name))),
        Item(ROUND, place, (tuple(body),)),
        *(Item(EVALUATED, place), Item("_", place, ((name, equals, *value),))),
        *(equals, Item("0", place)),
    ]


def _trimmed(items: Items) -> list[Item]:
    shown = visible(items)
    return shown[:-1] if shown and shown[-1].text in (".", ",") else shown


def _is_free(name: str, items: Items) -> bool:
    """Whether it occurs, and never with a subscript, in one, or bound."""
    runs = [items, *(part for item in everything(items) for part in item.parts)]
    is_indexed = any(
        a.text == name and b.text in ("_", "'") for run in runs for a, b in zip(run, run[1:], strict=False)
    )
    in_index = any(name in bare_names(item.parts[0]) for item in everything(items) if item.text == "_")
    return any(item.text == name for item in everything(items)) and not (is_indexed or in_index)


def _put(items: Items, name: str, value: Item) -> list[Item]:
    result: list[Item] = []
    for item in items:
        if item.text != name:
            result.append(item._replace(parts=tuple(tuple(_put(part, name, value)) for part in item.parts)))
            continue
        if result and (result[-1].is_name or result[-1].parts):  # or it would read as a call
            result.append(Item("\\cdot", item.place))
        result.append(value)
    return result
