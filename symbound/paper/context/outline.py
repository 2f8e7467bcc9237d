"""Follows the sections, theorems, proofs, assumptions and lists that scope a document's hypotheses."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import NamedTuple

from ..tex.events import Event
from .scope import INNER, Block, Fact, Scope
from .standing import Standing
from .state import State
from .taints import outlast

_ADDITIONS = {"particular", "moreover", "further", "furthermore", "addition", "additionally", "also"}
_LISTS_HYPOTHESES = re.compile(
    r"^(?!.*\b(one|either|any|some|equivalent|cases?|then|not|only)\b).*"
    r"\b((assume|suppose)( that| the following( holds?)?)?|(conditions|assumptions)( hold| are met)?)( :)?$"
)


class _Supposed(NamedTuple):
    """What ended with a sentence of a theorem. `facts` maps each ended fact to what it was."""

    facts: dict[Fact, Fact]
    integers: set[str]
    is_addition: bool


class Outline:
    def __init__(self, state: State) -> None:
        self.state = state
        self.theorems: dict[str, Scope] = {}  # by label; the latest is under ""
        self.labels: list[str] = []
        self.supposed: list[_Supposed] = []  # by the sentences of the open theorem
        self.has_claimed = False  # whether one of those sentences had a display
        self.is_defining = False  # whether the open theorem is a definition
        self.standing = Standing()
        self.assumed_depth: int | None = None  # how many lists are around the open list of hypotheses

    def end_sentence(self) -> None:
        prose, scope = self.state.prose, self.state.scope
        prose.conclude(scope)
        facts, sorts = scope.facts, dict(scope.sorts)
        is_addition = self.has_claimed or bool(scope.items) or not _ADDITIONS.isdisjoint(prose.words[:4])
        self.has_claimed |= prose.display is not None
        prose.stop(scope)
        lapsed = {new: old for old, new in zip(facts, scope.facts, strict=False) if old is not new}
        if scope.level == INNER and (lapsed or sorts != scope.sorts):
            self.supposed.append(_Supposed(lapsed, sorts.keys() - scope.sorts.keys(), is_addition))

    def follow_list(self, kind: str) -> None:
        prose, scope, moment = self.state.prose, self.state.scope, self.state.prose.moment
        is_assumed = prose.assumed_since is not None
        if kind != "list" and scope.items and (start := scope.items.pop()) is not None and not is_assumed:
            scope.end_item(start)
        if kind == "unlist":
            scope.end_list()
        if kind == "unlist" and len(scope.items) == self.assumed_depth:
            self.follow_assumption(is_start=False, is_lasting=False)
        elif kind == "list" and is_assumed and not {"one", "either", "cases"}.isdisjoint(prose.previous):
            self.follow_assumption(is_start=False, is_lasting=self.assumed_depth is None)
        elif kind == "list" and not is_assumed and _LISTS_HYPOTHESES.search(" ".join(prose.previous)):
            self.follow_assumption(is_start=True, is_lasting=False)
            self.assumed_depth = len(scope.items)
        if kind != "unlist":
            scope.items.append(moment if kind == "item" else None)

    def follow(self, event: Event) -> None:
        state = self.state
        if event.kind == "label":
            self.labels.append(event.text)
            if state.scope.level == INNER and state.scope.block is not None:
                state.results.theorems[event.text] = state.scope.block
            return
        self.end_sentence()
        if state.prose.assumed_since is not None and event.kind in ("section", "theorem", "proof", "end"):
            self.follow_assumption(is_start=False, is_lasting=self.assumed_depth is None)  # it was left open
        if event.kind in ("list", "item", "unlist"):
            self.follow_list(event.kind)
        state.earlier = state.earlier if event.kind in ("stop", "item") else None
        if event.kind == "section":
            self.theorems.pop("", None)
            ended = [scope for scope in state.scopes if scope.level < INNER][-1]
            while state.scope.level >= int(event.text):
                state.scopes.pop()
            outlast(ended, state.scope)
            state.scopes.append(state.scope.inner(int(event.text)))
            self.standing.carry(ended, state.scope)
        elif event.kind == "setting" and self.standing.setting is None:
            self.standing.setting = state.scope.level
        elif event.kind == "assumption":
            self.follow_assumption(is_start=event.text == "begin")
        elif event.kind in ("end", "block") and state.scope.level >= INNER:
            self.close(state.scopes.pop())
        elif event.kind == "theorem":
            self.labels, self.supposed, self.is_defining = [], [], event.text.startswith("def")
            self.has_claimed = False
            state.scopes.append(state.scope.inner(INNER))
            state.scope.block = Block(event.text)
        elif event.kind == "recalled" and event.text in self.theorems:
            self.theorems[""] = self.theorems[event.text]
        elif event.kind.endswith("proof"):
            outer = {fact.moment for fact in state.scope.facts}
            is_cited = event.text in self.theorems and bool(event.text)
            self.open_proof(self.theorems[event.text] if is_cited else self.theorems.pop("", None))
            if event.kind != "proof" or (event.text and not is_cited):
                state.scope.soften({fact.moment for fact in state.scope.facts} - outer)

    def follow_assumption(self, *, is_start: bool, is_lasting: bool = True) -> None:
        """Each result may or may not rest on it, so it is a condition even in its own section."""
        prose, scope = self.state.prose, self.state.scope
        if not is_start and prose.assumed_since is not None:
            moments = set(range(prose.assumed_since, prose.moment))
            scope.soften(moments)
            self.standing.add(moments if is_lasting else set(), scope.level)
        prose.assumed_since, self.assumed_depth = prose.moment if is_start else None, None
        prose.stop(scope)

    def open_proof(self, theorem: Scope | None) -> None:
        outer = self.state.scope
        scope = (theorem or outer).inner(INNER + 1)
        scope.facts += [fact for fact in outer.facts if fact.origin == "comment" and fact not in scope.facts]
        scope.sorts |= {name: outer.sorts[name] for name in outer.commented}
        scope.commented |= outer.commented
        scope.gaps += outer.gaps
        if scope.block is not None:
            scope.block.proof_start = self.state.prose.moment
        scope.results = list(outer.results)  # and not the claims that are to be proved
        self.state.scopes.append(scope)

    def close(self, scope: Scope) -> None:
        if scope.level > INNER:
            self.state.results.close_proof(scope.block)
            return
        for fact in scope.facts if self.is_defining else ():
            if fact.parameters and fact not in self.state.scope.facts:
                self.state.scope.add(fact)
        if self.is_defining:
            self.state.scope.declare(scope.taints())
        # The proof may assume what the theorem supposes, unless that holds for only one of its claims.
        for lapsed, integers, is_addition in self.supposed:
            is_sole = not is_addition and not any(o.facts for o in self.supposed if o.facts is not lapsed)
            for ended, fact in lapsed.items():
                origin = "said" if not is_sole else "assume" if fact.origin == "if" else fact.origin
                restored = replace(fact, origin=origin, firm=fact.firm and is_sole)
                scope.facts = [restored if old == ended else old for old in scope.facts]
            if is_sole and len(self.supposed) == 1:
                scope.declare(dict.fromkeys(integers, "int"))
        self.theorems |= dict.fromkeys(["", *self.labels], scope)
