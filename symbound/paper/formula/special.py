"""Letters and brackets that usually mean a special function."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from .cursor import CALLED
from .layout import ROUND, Item, everything, split, visible, written
from .nodes import Node, node
from .symbols import ROW

if TYPE_CHECKING:
    from .grammar import Parser

_LETTERS = {"\\Gamma": "Gamma", "\\Phi": "normal_cdf", "\\mathrm{erf}": "erf"}
# Many a potential is called Phi.
_SIGNS_OF_NORMAL = re.compile(r"\\Pr|\\mathbb\{P\}|erf|\\int|\\Phi \(-|\\Phi \([^()]*(\\sigma|\\sqrt)")


def special_function(parser: Parser, item: Item) -> Node | None:
    """Unless the text has a use of its own for the letter."""
    text = f"\\mathrm{{{item.word}}}" if item.word else item.text
    if text not in _LETTERS or parser.peek() != ROUND or text in parser.habits.sorts:
        return None
    inside, whole = parser.items[parser.position].parts[0], parser.notes.whole
    is_defined = (
        len(inside) == 1 and inside[0].is_name and written(whole).startswith(f"{text} ({inside[0].text}) =")
    )
    if is_defined and not any(
        part.text in ("\\int", "!", "\\Gamma", "\\Phi") for part in everything(whole[1:])
    ):
        parser.notes.saw(f"own {text}", CALLED)
    if f"own {text}" in parser.habits.usage or f"own {text}" in parser.notes.usage or not whole:
        return None
    if any(part.text in (",", ";") for part in inside) or (
        text == "\\Phi" and not _SIGNS_OF_NORMAL.search(written(whole))
    ):
        return None
    start = parser.position - 1
    parser.take()
    parser.notes.guess(f"{text} is the function {_LETTERS[text]}")
    return parser.or_opaque(start, lambda: node(_LETTERS[text], parser.scalar(inside)))


def stacked_binomial(parser: Parser, item: Item) -> Node | None:
    """`n` over `k` as a written column, in a formula with a factorial or a power."""
    inside = visible(item.parts[0]) if item.text == ROUND else [item]
    column = "\\begin{array}" if item.text == ROUND else "\\begin{pmatrix}"
    if [own.text for own in inside] != [column]:
        return None
    rows = split(inside[0].parts[0], [ROW])[0]
    is_counted = re.fullmatch(r"[nN]( [-+] \d)? / ([ijkmrxz]( [-+] \d)?|\d)", " / ".join(map(written, rows)))
    whole = written(parser.notes.whole)
    if not (is_counted and re.search(r"!|\^\{(?!T|\\top)", whole)) or "\\|" in whole:
        return None
    parser.notes.suppose("a column of two counts is a binomial coefficient")
    return node("binomial", *map(parser.scalar, rows))
