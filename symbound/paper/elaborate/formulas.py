"""The formula that a link of a display states."""

from __future__ import annotations

from ..context.hypotheses import ASSIGNS, interpret
from ..context.state import MAX_NODES
from ..formula.cursor import Declined, Habits, Notes
from ..formula.grammar import Parser
from ..formula.links import Link
from ..formula.nodes import Node, is_opaque, node, size, stem
from ..formula.symbols import DEFINED_AS, DEFINES
from .showing import plain_name


def formula_of(link: Link, habits: Habits, notes: Notes) -> Node | str:
    """The step, or why it was declined."""
    notes.work = 0
    sign = link.sign._replace(text="=") if link.sign.text in (DEFINES, DEFINED_AS, *ASSIGNS) else link.sign
    if link.damage is not None:
        return str(link.damage)
    try:
        if not link.left or not link.right:
            raise Declined(link.sign, "a side is missing")
        laws = (
            interpret([*link.left, sign, *link.right], habits, notes).statements
            if sign.text == "\\sim"
            else []
        )
        formula = (
            laws[0].formula if len(laws) == 1 else Parser((), habits, notes).link(link.left, sign, link.right)
        )
        if link.sign.text in ASSIGNS:
            formula = _update(formula, link, notes)
        if size(formula) > MAX_NODES:
            return "the formula is too long"
        return "nothing but opaque atoms" if is_opaque(formula) else formula
    except Declined as declined:
        return str(declined)
    except RecursionError:
        return "the formula is too long"


def _update(formula: Node, link: Link, notes: Notes) -> Node:
    """`w \\leftarrow w - g` defines a new `w`. The doubt keeps it from later steps, which may mean either."""
    name, value = formula.args
    if formula.op != "eq" or name.op != "name":
        raise Declined(link.sign, "only a name can be assigned to")
    notes.doubt(f"{plain_name(name.text)} has a new value")
    head = stem(name.text)
    return node("eq", name._replace(text=f"{head}^{{\\mathrm{{new}}}}{name.text[len(head) :]}"), value)
