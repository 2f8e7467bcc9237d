"""The display before, carried on as the step needs it: integrated, unrolled, tuned, or at other values.

That needs the display for all values of some name, which the condition of the proof then says.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ..formula.nodes import (
    GIVEN,
    RANDOM,
    Node,
    indices,
    is_given_the_past,
    names,
    node,
    number,
    replaced,
    walk,
    words,
)
from ..formula.ranges import INFINITY
from .instances import bindings, can_bind, guarded, offset, substituted
from .scope import ENDED, Fact, Result, Scope
from .solving import solved
from .tuning import best_value, vanishes_with

_WEAK = {"eq": "eq", "le": "le", "lt": "le", "ge": "ge", "gt": "ge"}
_MONOTONE = ("sum", "integral", "limit", "sup", "inf", "maximum", "minimum")
_APPLIES = re.compile(r"\b(particular|appl\w+|swap\w*|(ex|inter)chang\w+|similarly|symmetr\w+|replac\w+)\b")
_TUNES = re.compile(r"\b(optimi[sz]\w+|minimi[sz]\w+|optimal\w*|best|tun\w+)\b")
_SHRINKS = re.compile(r"\b(arbitrar\w+|letting|sending|limit)\b")
_LEVELS = re.compile(r"[tux]|\\(var)?epsilon")
_MOST = 4


def lifted(
    claim: Node, scope: Scope, particular: set[str], before: Sequence[str], is_solving: bool
) -> list[Fact]:
    """`particular` are the names that stand for some one thing, and `before` the words before the step."""
    last = max((old.fact.moment for old in scope.results), default=None)
    latest = [old for old in scope.results[::-1] if old.fact.moment == last and not old.is_detail]
    facts = [fact for fact in scope.facts if fact.origin not in ENDED]
    found: list[Fact] = []
    for old in latest[:2] if claim.op in _WEAK else ():
        if old.fact.formula.op in _WEAK:
            found += _Carrier(old, claim, facts, particular, " ".join(before)).carried()
    if claim.op == "eq":
        found += (fact for old in latest[:1] for fact in solved(old.fact, claim, is_announced=is_solving))
    recent = sorted({old.fact.moment for old in scope.results})[-3:-1]  # a first value may come between
    for old in (own for own in scope.results if own.fact.moment in recent and not own.is_detail):
        if claim.op in _WEAK and old.fact.formula.op in _WEAK:
            found += _Carrier(old, claim, facts, particular, "").unrolled()
    return list({fact.formula: fact for fact in found}.values())[:_MOST]


@dataclass(frozen=True)
class _Carrier:
    old: Result
    claim: Node
    facts: Sequence[Fact]  # those in force
    particular: set[str]
    sentence: str

    @property
    def core(self) -> Node:
        return self.old.fact.formula

    def carried(self) -> list[Fact]:
        ways = (
            self.under_binders,
            self.differentiated,
            self.averaged,
            self.unrolled,
            self.tuned,
            self.elsewhere,
        )
        return [fact for way in ways for fact in way()]

    def fact(self, formula: Node, how: str) -> Fact:
        return replace(self.old.fact, formula=formula, source=f"{self.old.fact.source}, {how}")

    def supports(self, varied: Sequence[str]) -> tuple[list[Node], list[Node]] | None:
        """What it needs that has lapsed, and what it needs of the `varied` names, unless one is tied."""
        live, lapsed, own = {fact.formula for fact in self.facts}, list[Node](), list[Node]()
        for support in self.old.supports:
            about = words(" ".join(names(support.formula) - set(support.parameters)))
            if not any(words(name) <= about for name in varied):
                lapsed += [support.formula] * (support.formula not in live)
            elif support.defines:
                return None
            else:
                own.append(support.formula)
        return (lapsed, own) if self.particular.isdisjoint(varied) else None

    def at(self, formula: Node, values: dict[str, Node]) -> Iterator[Fact]:
        """`formula` is the result, or what follows from it."""
        if (needs := self.supports(list(values))) and can_bind(whole := guarded(needs[1], formula), values):
            yield self.fact(guarded(needs[0], substituted(whole, values)), f"for all {', '.join(values)}")

    def under_binders(self) -> Iterator[Fact]:
        """For a union bound, an extreme or a quantifier inside a probability calls for a sum."""
        binders = [part for part in walk(self.claim) if part.op in _MONOTONE and not _is_over_rounds(part)]
        events = (part.args[0] for part in walk(self.claim) if part.op == "probability")
        unions = [own for event in events for own in walk(event) if own.op in ("maximum", "sup", "exists")]
        shared = {name for part in (*binders, *unions) for name in names(part.args[0])} & names(self.core)
        binders = [own for own in binders if own not in unions] + [_summing(own) for own in unions]
        for binder in dict.fromkeys(part._replace(args=(Node(""), *part.args[1:])) for part in binders):
            is_taken = any(part[:2] == binder[:2] for part in walk(self.core))
            has_variable = any(words(binder.text) <= words(name) for name in names(self.core))
            is_fit = has_variable and shared - {binder.text} and not is_taken
            if is_fit and (guards := self._throughout(binder)) is not None:
                sides = (binder._replace(args=(side, *binder.args[1:])) for side in self.core.args)
                formula = guarded(guards, node(_WEAK[self.core.op], *sides))
                yield self.fact(formula, f"for all {binder.text}")

    def _throughout(self, binder: Node) -> list[Node] | None:
        """What the result needs in all of the binder's range."""
        name, ends = Node("name", binder.text), binder.args[1:]
        carrier = self
        if binder.op == "limit" and ends == (INFINITY,):
            kept = tuple(own for own in self.old.supports if not _is_of_a_sample(own, name))
            carrier = replace(self, old=replace(self.old, supports=kept))
        if (needs := carrier.supports([name.text])) is None:
            return None
        lapsed, own = needs
        if not ends[1:]:
            member = Node("property", "member", (name, Node("name", ends[0].text)))
            return lapsed if set(own) <= {member} else None
        inside = node("and", node("le", ends[0], name), node("le", name, ends[1]))
        whole = (number(1),) * (binder.op != "integral")
        ranged = [Node("forall", name.text, (node("implies", inside, guard), *whole)) for guard in own]
        return [*lapsed, *ranged, *[node("le", *ends)] * (binder.op == "integral")]

    def differentiated(self) -> Iterator[Fact]:
        """An equation for something that is no plain name, if the step takes the derivative of that."""
        left, right = self.core.args
        slopes = (own for own in walk(self.claim) if own.op == "derivative" and own.args[::2] == (left,))
        for slope in dict.fromkeys(slopes) if self.core.op == "eq" and left.op != "name" else ():
            if slope.text in names(left) and self.supports([slope.text]) == ([], []):
                formula = node("eq", slope, slope._replace(args=(right, slope.args[1])))
                yield self.fact(formula, f"for all {slope.text}")

    def averaged(self) -> Iterator[Fact]:
        """Other results are taken to hold surely. One about a conditional mean needs the tower rule too."""
        is_conditional = any(GIVEN in own.text or is_given_the_past(own) for own in walk(self.core))
        laws = {part.args[1] for part in walk(self.claim) if part.op in RANDOM}
        if is_conditional and laws == {Node("measure")} and self.supports([]) == ([], []):
            means = (node("expectation", side, Node("measure")) for side in self.core.args)
            yield self.fact(node(_WEAK[self.core.op], *means), "averaged")

    def unrolled(self) -> Iterator[Fact]:
        """A bound from one round to the next, at every round from the one that the step numbers."""
        for index in sorted(indices(self.core) & set("ijknst")):
            rounds = [(own.text, *offset(own.args[0])) for own in walk(self.core) if _is_entry(own)]
            shifts = {(text, shift) for text, base, shift in rounds if base == Node("name", index)}
            moving = {text for text, shift in shifts if (text, shift + 1) in shifts}
            used = [offset(own.args[0]) for own in walk(self.claim) if _is_entry(own) and own.text in moving]
            firsts = [shift for base, shift in used if base is None]
            if firsts and len(firsts) < len(used) and (needs := self.supports([index])):
                start = number(min(firsts) - min(shift for text, shift in shifts if text in moving))
                rule = guarded([*needs[1], node("ge", Node("name", index), start)], self.core)
                formula = Node("forall", index, (guarded(needs[0], rule), number(1)))
                yield replace(self.fact(formula, f"for all {index}"), index=index)

    def tuned(self) -> Iterator[Fact]:
        """At the value that the text chooses for a name which the step lacks, or at the best one, or at 0."""
        bound = self.core.args[self.core.op in ("le", "lt")]
        for name in sorted(names(self.core) - names(self.claim)):
            parameter, is_free = Node("name", name), name in self.old.general
            chosen = [
                fact.formula.args[1]
                for fact in self.facts
                if fact.moment > self.old.fact.moment and fact.formula.op == "eq"
                if fact.formula.args[0] == parameter
            ]
            is_count = name in self.old.sorts or re.fullmatch("[dijklmnKMNT]", name)
            if parameter not in walk(bound) or self.core.op == "eq" or (is_count and not chosen):
                continue
            if chosen:
                yield from self.at(self.core, {name: chosen[-1]})
            elif (is_free or _TUNES.search(self.sentence)) and (best := best_value(bound, parameter)):
                yield from self.at(self.core, {name: best})
            elif (is_free or _SHRINKS.search(self.sentence)) and vanishes_with(bound, parameter):
                yield from self._at_zero(parameter, bound)

    def _at_zero(self, parameter: Node, bound: Node) -> Iterator[Fact]:
        needs, is_alone = (
            self.supports([parameter.text]),
            sum(parameter in walk(s) for s in self.core.args) == 1,
        )
        if needs and is_alone and set(needs[1]) <= {node("gt", parameter, number(0))}:
            sides = (replaced(side, {parameter: number(0)}) for side in self.core.args)
            yield self.fact(
                guarded(needs[0], node(_WEAK[self.core.op], *sides)), f"for all {parameter.text} > 0"
            )

    def elsewhere(self) -> Iterator[Fact]:
        """At the step's own level of a probability or, if the words say so, at its own points."""
        events = [part.args[0] for part in walk(self.core) if part.op == "probability"]
        varied = {side.text for event in events for side in event.args[1:] if _LEVELS.fullmatch(side.text)}
        varied &= names(self.core.args[0]) & names(self.core.args[1])
        if _APPLIES.search(self.sentence):
            varied |= {name for name in names(self.core) if re.fullmatch("[u-z]", name)}
        varied -= self.old.sorts.keys()
        for values in bindings(walk(self.core), sorted(varied), [self.claim]) if varied else ():
            if changed := {name: own for name, own in values.items() if own != Node("name", name)}:
                yield from self.at(self.core, changed)


def _is_entry(value: Node) -> bool:
    return value.op == "name" and len(value.args) == 1 and not value.text.endswith(")")


def _is_over_rounds(binder: Node) -> bool:
    """A result is applied at each index of such a sum."""
    return binder.op != "integral" and len(binder.args) == 3


def _summing(binder: Node) -> Node:
    if binder.op != "exists" or binder.args[1].op == "set":
        return binder._replace(op="sum")
    return Node("sum", binder.text, (binder.args[0], *binder.args[0].args[0].args[1:]))


def _is_of_a_sample(support: Fact, size: Node) -> bool:
    """Whether it holds at every large size: a lower bound, a statistic, or what is said of each member."""
    is_bound = support.formula.op in ("ge", "gt") and support.formula.args[0] == size
    is_total = support.is_definition and any(part.args[-1:] == (size,) for part in walk(support.formula))
    is_of_members = bool(support.index) or support.formula.text == "independent"
    return is_bound or is_total or (is_of_members and size.text in names(support.formula))
