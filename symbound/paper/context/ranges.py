"""Applies "for all i" to the hypotheses of its sentence, over its range and no further."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import takewhile

from ..formula.nodes import RANDOM, SLOT, Node, indices, names, node, number, script_slots, walk
from .hypotheses import Findings
from .instances import guarded
from .scope import Fact, Scope, keys

_UNIVERSAL = re.compile(r"\bfor( (all|every|each|any))?( (integers?|index|indices|reals?))?$")
_UNRESTRICTIVE = ": ; $ and we then it let set define the this holds"  # may follow a quantified name
_CHOOSING = {"let", "choose", "pick", "take", "define", "set", "there", "exists", "some", "where"}
_EVERY = {"all", "every", "each", "any"}
_COMPARISONS = ("le", "lt", "ge", "gt", "eq")
_RESTRICTIVE = "except such with satisfying unless whose which but save only when whenever if provided"


class Ranges:
    """The quantifiers of one sentence."""

    def __init__(self) -> None:
        self.guards: dict[str, list[Node]] = {}
        self.places: dict[str, int] = {}  # how many words came before each
        self.unread: set[str] = set()  # the names whose range is not known
        self.members: set[str] = set()  # those of them that range over all of a named set
        self.chosen: dict[str, int] = {}  # names that may depend on those quantified before their place

    def formula(self, found: Findings, words: list[str]) -> None:
        """`words` come before the formula."""
        follows_range = len(words) - 2 in self.places.values() and words[-1] in ("and", ",")
        is_range = "for" in words[-5:] and "$" not in words[-words[::-1].index("for") - 1 :]
        if not (found.is_faithful and found.is_complete):
            self.unread.update(found.subjects, *(indices(said.formula) for said in found.statements))
        if not _CHOOSING.isdisjoint(takewhile(lambda word: word != "$", reversed(words))):
            self.chosen |= {name: len(words) for name in found.subjects if SLOT not in name}
        if not (is_range or follows_range):
            return
        for name in found.subjects:
            own = [said.formula for said in found.statements if name in names(said.formula)]
            self.guards.setdefault(name, []).extend(own)
            self.places.setdefault(name, len(words))
        if not (follows_range or _UNIVERSAL.search(" ".join(words))):
            self.unread.update(found.subjects)
        elif found.is_membership:
            self.members.update(found.subjects)

    def settle(self, words: list[str], sentence: int, scope: Scope) -> None:
        narrowed = {name for name, place in self.places.items() if _is_narrowed(words[place + 1 :])}
        self.unread, self.members = self.unread | narrowed, self.members - narrowed
        own = [fact for fact in scope.facts if fact.sentence == sentence and fact.origin != "comment"]
        for fact in (each for each in own if each.origin in ("let", "assume") and not each.is_definition):
            if (general := self._at_all_points(fact, words, scope)) and general not in scope.facts:
                scope.facts += [general]
        for index in sorted(self.unread.union(self.guards, *(fact.subjects for fact in own))):
            bounds = [fact.formula for fact in own if _bounds(fact.formula, index)]
            guards = list(dict.fromkeys(self.guards.get(index, []) + bounds))
            about = [fact for fact in own if _is_indexed(fact.formula, index) and fact.formula not in guards]
            if about and (guards or index in self.unread):
                limit(index, sentence, scope)
            for fact in about if index not in self.unread and self._is_universal(index, words) else ():
                is_general = index in fact.parameters and not guards
                if fact.firm and not fact.index and not is_general and not self._varies(fact, index):
                    general = for_all(fact, index, guards)
                    scope.facts += [general] * (general not in scope.facts)

    def _at_all_points(self, fact: Fact, words: list[str], scope: Scope) -> Fact | None:
        """A comparison, for all values of the quantified names that are arguments of its functions.

        A mean is left alone, since the step's own point may depend on the sample.
        """
        calls = [part for part in walk(fact.formula) if part.op == "name" and part.text.endswith(")")]
        arguments = {arg.text for call in calls for arg in call.args[script_slots(call.text) :]}
        points = [name for name in self.guards if name in names(fact.formula)]
        is_plain = fact.formula.op in _COMPARISONS and all(own.op not in RANDOM for own in walk(fact.formula))
        if not (is_plain and points and all(self._is_any_point(own, words, scope) for own in points)):
            return None
        formula = guarded(dict.fromkeys(own for name in points for own in self.guards[name]), fact.formula)
        for name in points:
            formula = Node("forall", name, (formula,))
        source, about = f"{fact.source}, for all {', '.join(points)}", keys(*calls) - arguments
        general = replace(fact, formula=formula, source=source, subjects=frozenset(about), parameters=())
        return general if arguments.issuperset(points) else None

    def _is_any_point(self, name: str, words: list[str], scope: Scope) -> bool:
        """What is chosen after the quantifier may depend on the point."""
        place = self.places[name]
        is_counter = scope.sorts.get(name) == "int" or re.fullmatch("[i-nst]", name)
        is_read = self._is_universal(name, words) and (name in self.members or name not in self.unread)
        return is_read and not is_counter and _CHOOSING.isdisjoint(words[place:])

    def _is_universal(self, name: str, words: list[str]) -> bool:
        """A bare "for x" speaks of one `x`."""
        if name not in self.guards:
            return False
        return bool(self.guards[name]) or not _EVERY.isdisjoint(words[: self.places[name]])

    def _varies(self, fact: Fact, index: str) -> bool:
        """In "for all t, let c >= a_t", each round has its own `c`."""
        later = {name for name, place in self.chosen.items() if place > self.places[index]} - {index}
        return not later.isdisjoint(names(fact.formula))


def limit(index: str, sentence: int, scope: Scope) -> None:
    """What the sentence says is not of every `index`, and is over when that is introduced again."""
    scope.facts = [
        replace(fact, parameters=tuple(name for name in fact.parameters if name != index))
        if fact.sentence == sentence
        else fact
        for fact in scope.facts
        if (fact.sentence, fact.index) != (sentence, index) or fact.formula.args[0].op == "implies"
    ]
    scope.note_range(index, sentence)


def _is_narrowed(words: list[str]) -> bool:
    """Whether the words after a quantified name narrow its range, before the sentence turns to its claim."""
    before_claim = set(takewhile(lambda word: word not in ("then", "we"), words))
    following = next((word for word in words if word != ","), "then")
    return following not in _UNRESTRICTIVE.split() or not before_claim.isdisjoint(_RESTRICTIVE.split())


def _bounds(formula: Node, index: str) -> bool:
    return formula.op != "name" and index in names(formula) and not _is_indexed(formula, index)


def _is_indexed(formula: Node, index: str) -> bool:
    return index in names(formula) and any(
        part.op == "name" and any(index in names(arg) for arg in part.args) for part in walk(formula)
    )


def for_all(fact: Fact, index: str, guards: list[Node]) -> Fact:
    formula = fact.formula
    for guard in guards:
        formula = node("implies", guard, formula)
    return replace(
        fact,
        formula=Node("forall", index, (formula, number(1))),
        source=f"{fact.source}, for all {index}",
        is_definition=False,
        parameters=(),
        index=index,
    )
