"""The relation before a step, if the step may be that one solved for a name, or with a value put in."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from ..formula.nodes import ORDERS, Node, names, node
from .results import atoms
from .scope import Fact

FOLLOWS, SUFFICES, BOTH = "follows", "suffices", "both"  # what the step is to its source
MAX_RECENT, NEAR = 4, 3  # relations, and sentences
_SOLVES = re.compile(r"\b(solv|rearrang|invert|equivalent)")
# All that its sentence may say. Any other word may bring in a new argument, case or requirement.
_LINKING = re.compile(
    r"(solv|rearrang|invert|substitut|plugg|insert|divid|multiply|squar|simplify|choos|pick|tak|sett|putt"
    r"|optimi[sz]|minimi[sz])(e|ing)|gets?|gives?|yields?|obtains?|finds?|have|implies|becomes|follows|leads"
    r"|hence|thus|therefore|so|then|finally|now|equivalent(ly)?|we|us|it|this|that|which|is|the|above|and|or"
    r"|for|by|with|in|into|of|over|to|both|sides|terms|choice|value|bound|inequality|equation|regret|[$,:]"
)
_ARROWS = {"\\implies": FOLLOWS, "\\impliedby": SUFFICES, "\\iff": BOTH}


class Stated(NamedTuple):
    formula: Node
    sentence: int


def ends_of(chain: Sequence[Node]) -> Node | None:
    """The relation between the first side of a chain and its last."""
    signs = {link.op for link in chain} - {"eq"}
    if not (signs <= {"lt", "le"} or signs <= {"gt", "ge"}):
        return None
    return node(max(signs, default="eq"), chain[0].args[0], chain[-1].args[1])


def by_arrow(claim: Node, arrow: str, premise: Node, facts: Sequence[Fact]) -> tuple[Node | None, str]:
    return (premise, _ARROWS[arrow]) if _may_restate(claim, premise, facts) else (None, "")


def by_words(
    claim: Node, recent: Sequence[Node], facts: Sequence[Fact], words: Sequence[str]
) -> tuple[Node | None, str]:
    """A relation that is no hypothesis may be a goal, for which a generous value would do."""
    source = next((own for own in recent[::-1] if _may_restate(claim, own, facts)), None)
    if source is None or not words or not all(map(_LINKING.fullmatch, words)):
        return None, ""
    if claim.op == "eq":
        return source, BOTH
    if any(fact.formula == source and not fact.is_surmised for fact in facts):
        return source, FOLLOWS
    return (source, SUFFICES) if _SOLVES.search(" ".join(words)) else (None, "")


def _may_restate(claim: Node, source: Node, facts: Sequence[Fact]) -> bool:
    """It has the quantities of the source, but that a name may have given way to its value."""
    if claim == source or not {claim.op, source.op} <= {*ORDERS} or (claim.op == "eq") != (source.op == "eq"):
        return False
    if claim.op == "eq":  # else they may be two equations of one system
        name, value = claim.args
        is_solved = name.op == "name" and name.text not in names(value) and name not in source.args
        return is_solved and atoms(claim) == atoms(source) and len(atoms(claim)) > 2
    values = {fact.formula.args[0]: atoms(fact.formula.args[1]) for fact in facts if fact.is_definition}
    gone = atoms(source) - atoms(claim)
    brought = reduce(frozenset.union, (values.get(name, frozenset()) for name in gone), frozenset[Node]())
    return gone <= values.keys() and atoms(claim) <= atoms(source) | brought and len(atoms(claim)) > 1
