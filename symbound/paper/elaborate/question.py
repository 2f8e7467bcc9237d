"""What a worker is asked about a step, and its passage through JSON."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ..context.scope import Fact
from ..formula.nodes import Node, from_json, node
from .sorts import Sorts


@dataclass(frozen=True)
class Question:
    """A step that is not `is_claim` may be a goal or a condition, so it is never flagged."""

    claim: Node
    arrow: str
    premise: Node | None
    facts: list[Fact]
    sorts: Sorts
    random: list[str]  # names that the text calls random
    constant: list[str]  # names that a comment declares to be numbers
    doubts: list[str]  # guesses that a proof would rest on
    is_guessed: bool
    is_claim: bool = True
    likely: Sequence[str] = ()  # the doubts that a proof may list as its conditions
    is_marked: bool = False  # with `check`
    unsigned: Sequence[str] = ()  # names whose sign may not be supposed, since the text denied a hypothesis
    unread: Sequence[str] = ()  # its names that a sentence or formula which was not understood may bear on
    # Its names that occur nowhere else in the document, each with the known names that it nearly spells.
    strangers: Mapping[str, Sequence[str]] = field(default_factory=dict)
    escaped: Sequence[str] = ()  # names bound by a sum or integral of the step, and also used outside it
    neighbours: Sequence[Node] = ()  # the steps of its chain that share a side with it
    may_select: bool = False  # whether the words let it be a condition on its names, or an equation to solve
    is_worked_out: bool = False  # whether the reader multiplied out the written matrices of a side
    form: str = ""  # the kind of its formula, if that has a law to obey
    source: Node | None = None  # the relation before it, which it may only restate
    way: str = ""  # whether it then follows from that, suffices for it, or both
    is_formal: bool = False  # whether only its form and its source are to be judged, as of a definition
    is_concluded: bool = False  # whether it is a theorem whose proof has no formula after its last display

    @property
    def misfit(self) -> str:
        """The two shapes, if those that the text declares do not fit in the step."""
        return self.sorts.misfit

    def to_json(self) -> dict[str, Any]:
        facts = [vars(fact) | {"subjects": sorted(fact.subjects)} for fact in self.facts]
        return vars(self) | {"facts": facts, "sorts": self.sorts.to_json()}

    @staticmethod
    def from_json(data: dict[str, Any]) -> Question:
        facts = [Fact(**fact | {"formula": from_json(fact["formula"])}) for fact in data["facts"]]
        facts = [replace(f, subjects=frozenset(f.subjects), parameters=tuple(f.parameters)) for f in facts]
        sorts = Sorts.from_json(data["sorts"])
        claim, premise = from_json(data["claim"]), data["premise"] and from_json(data["premise"])
        question = replace(Question(**data), claim=claim, premise=premise, facts=facts, sorts=sorts)
        source = data["source"] and from_json(data["source"])
        return replace(question, source=source, neighbours=list(map(from_json, question.neighbours)))


def under(claim: Node, arrow: str, premise: Node | None) -> Node:
    """What `premise arrow claim` states."""
    if premise is None:
        return claim
    forward, backward = node("implies", premise, claim), node("implies", claim, premise)
    return {"\\implies": forward, "\\impliedby": backward}.get(arrow, node("and", forward, backward))
