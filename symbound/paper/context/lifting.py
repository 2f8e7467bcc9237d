"""The display before, with the step's own integral, extreme, sum, limit or mean taken of both its sides.

That needs the display for all values of the variable, which the condition of the proof then says.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ..formula.nodes import GIVEN, RANDOM, Node, names, node, walk, words
from ..formula.ranges import INFINITY
from .instances import guarded
from .scope import ENDED, Fact, Result, Scope

_WEAK = {"eq": "eq", "le": "le", "lt": "le", "ge": "ge", "gt": "ge"}
_MONOTONE = ("sum", "integral", "limit", "sup", "inf", "maximum", "minimum")
_MOST = 4


def lifted(claim: Node, scope: Scope, particular: set[str]) -> list[Fact]:
    """`particular` are the names that stand for some one thing."""
    last = max((old.fact.moment for old in scope.results), default=None)
    latest = [old for old in scope.results[::-1] if old.fact.moment == last and not old.is_detail]
    live = {fact.formula for fact in scope.facts if fact.origin not in ENDED}
    found = [
        fact
        for old in latest[:2]
        if old.fact.formula.op in _WEAK and claim.op in _WEAK
        for fact in (*_under_binders(old, claim, live, particular), *_averaged(old, claim, live))
    ]
    return found[:_MOST]


def _under_binders(old: Result, claim: Node, live: set[Node], particular: set[str]) -> Iterator[Fact]:
    core = old.fact.formula
    binders = (part for part in walk(claim) if part.op in _MONOTONE and not _is_over_rounds(part))
    shared = {name for part in walk(claim) if part.op in _MONOTONE for name in names(part.args[0])}
    for binder in dict.fromkeys(part._replace(args=(Node(""), *part.args[1:])) for part in binders):
        name = binder.text
        if name not in names(core) or name in particular or not (names(core) & shared) - {name}:
            continue
        guards = _guards(old, binder, live)
        if guards is not None and not any(part.op == binder.op and part.text == name for part in walk(core)):
            sides = (binder._replace(args=(side, *binder.args[1:])) for side in core.args)
            formula = guarded(guards, node(_WEAK[core.op], *sides))
            yield replace(old.fact, formula=formula, source=f"{old.fact.source}, for all {name}")


def _is_over_rounds(binder: Node) -> bool:
    """A result is applied at each index of such a sum."""
    return binder.op != "integral" and len(binder.args) == 3


def _guards(old: Result, binder: Node, live: set[Node]) -> list[Node] | None:
    """What the result needs throughout the binder's range. None if something else ties the variable down."""
    name, ends = Node("name", binder.text), binder.args[1:]
    guards = [node("le", *ends)] if ends[1:] else []
    for support in old.supports:
        about = words(" ".join(names(support.formula) - set(support.parameters)))
        if binder.op == "limit" and ends == (INFINITY,) and _is_of_a_sample(support, name):
            continue
        if not words(name.text) <= about:
            guards += [support.formula] * (support.formula not in live)
        elif support.defines:
            return None
        elif ends[1:]:
            inside = node("and", node("le", ends[0], name), node("le", name, ends[1]))
            guards.append(Node("forall", name.text, (node("implies", inside, support.formula),)))
        elif support.formula != Node("property", "member", (name, Node("name", ends[0].text))):
            return None
    return guards


def _is_of_a_sample(support: Fact, size: Node) -> bool:
    """Whether it holds at every large size: a lower bound, a statistic, or what is said of each member."""
    is_bound = support.formula.op in ("ge", "gt") and support.formula.args[0] == size
    is_total = support.is_definition and any(part.args[-1:] == (size,) for part in walk(support.formula))
    is_of_members = bool(support.index) or support.formula.text == "independent"
    return is_bound or is_total or (is_of_members and size.text in names(support.formula))


def _averaged(old: Result, claim: Node, live: set[Node]) -> Iterator[Fact]:
    """Other results are taken to hold surely. One about a conditional mean needs the tower rule too."""
    core, plain = old.fact.formula, Node("measure")
    is_conditional = any(GIVEN in part.text for part in walk(core))
    laws = {part.args[1] for part in walk(claim) if part.op in RANDOM}
    if is_conditional and laws == {plain} and all(own.formula in live for own in old.supports):
        formula = node(_WEAK[core.op], *(node("expectation", side, plain) for side in core.args))
        yield replace(old.fact, formula=formula, source=f"{old.fact.source}, averaged")
