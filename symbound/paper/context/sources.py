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
_SOLVES = re.compile(r"\b(solv\w+|rearrang\w+|invert\w+|equivalent\w*|in terms of)\b")
_YIELDS = re.compile(r"\b(gets?|gives?|yields?|obtains?|finds?|hence|thus|therefore|so|then|implies)\b")
_CHOOSES = re.compile(r"\b(suffic\w+|enough|ensur\w+|guarantee\w*|choos\w+|pick\w*|tak(e|ing)|round\w*)\b")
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
    text, is_given = " ".join(words), any(fact.formula == source and not fact.is_surmised for fact in facts)
    if source is not None and claim.op == "eq":
        is_derived = bool(_SOLVES.search(text) or _YIELDS.search(text)) and not _CHOOSES.search(text)
        return (source, BOTH) if is_derived else (None, "")
    if source is not None and (is_given or _SOLVES.search(text)):
        return source, FOLLOWS if is_given else SUFFICES
    return None, ""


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
