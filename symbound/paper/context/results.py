"""Earlier displays, theorems and definitions, as hypotheses of the steps that follow them.

An error thus shows once, where it is made. None is `firm`: a proof that uses one lists it as a condition.
"""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from ..formula.nodes import OPAQUE, RANDOM, Node, indices, names, stem, walk
from ..tex.events import Event
from .instances import bindings, bound_names, guarded, instance, offset, unguarded
from .scope import EARLIER, ENDED, INNER, Block, Fact, Result, Scope, keys

MAX_OFFERED, MAX_CITED = 4, 6  # to one step
MAX_GUARDS = 5
MAX_THEOREMS = 24  # claims remembered that may be used without a reference
_CONVERSE = {"eq": "eq", "ne": "ne", "le": "ge", "ge": "le", "lt": "gt", "gt": "lt"}
_WHOLE = ("expectation", "probability", "variance", "sup", "inf", "maximum", "minimum", "integral", "limit")
_NOT_ASSERTED = re.compile(
    r"\b(wants?|wish|like to|needs?|show|prove|establish|verify|check|claims?|goal|aim|hope|conjecture\w*"
    r"|suffic\w+|enough|should|would|could|might|require\w*|ensure|seek|look|exists?|some|event|large|small"
    r"|with (\w+ ){0,2}probability(?! (density|mass|distribution))"
    r"|approx\w+|roughly|asymptotic\w*|iff|only|say|said|called|or|either|otherwise|unless"
    r"|not|never|naive\w*|incorrect\w*|mistake\w*)\b"
)
_REQUIRED = re.compile(
    r"\b(must|conditions?|constraints?|subject|problem|solv\w+|find|equivalent\w*)\b"
    r"|\bfor\b(?!( (all|every|each|any))?( (integers?|index|reals?|vectors?|points?|fixed))? \$"
    r"| (the|this|our)\b| (all|each|every) \w+ (is|are)\b)"
)
_QUALIFIED = re.compile(r"\b(if|when|whenever|provided|as long as|assuming|under|in case|such that)\b")
# Unlike "for some", these end with their clause.
_TENTATIVE = re.compile(r"\b(would|could|might|approx\w+)\b")
_NEW_STATEMENT = re.compile(r"\band (?=(?:from|by|using) (?:\S+ ){1,8}we (?:have|get|obtain)(?: :)?$)")
_NEW_CLAIMS = "so hence thus therefore then ;"
_NEXT_MOVE = re.compile(r"(, )?and (solv|rearrang|substitut|plugg|divid|multiply|summ)ing\b")
_EXPLAINS = re.compile(r"\b((in)?equalit\w+|steps?|lines?|follows?|comes|used|uses)\b")
_GIVES_REASON = re.compile(r"(, )?(where|by|since|because|using|from|due|thanks|which follows)\b")
_ANNOUNCES = re.compile(r"\b(prov\w+|proof|show|establish)\b")


def is_asserted(before: Sequence[str], after: Sequence[str]) -> bool:
    """Whether a display between these words is stated outright, and is no goal, condition or special case."""
    return is_required(before, after) and not _REQUIRED.search(" ".join([*before, "$", *after]))


def is_required(before: Sequence[str], after: Sequence[str]) -> bool:
    """Whether it is at least a condition that later steps may work from."""
    *first, clause = _NEW_STATEMENT.split(" ".join(before))
    governing = [_TENTATIVE.sub("", own) for own in first]
    return not (
        _NOT_ASSERTED.search(" ".join([*governing, clause, "$", *after]))
        or _QUALIFIED.search(" ".join(after))
    )


def following(events: Iterable[Event]) -> tuple[list[str], list[Event]]:
    """The words after a display that may qualify it, and all that may explain it."""
    sentences: list[list[Event]] = [[]]
    for event in events:
        if event.kind == "stop" and len(sentences) < 3:
            sentences.append([])
        elif event.kind in ("word", "inline", "reference"):
            sentences[-1].append(event)
        else:
            if event.kind == "display" and sentences[1:]:
                sentences.pop()  # that one leads up to the next display
            elif event.kind == "display" and not _GIVES_REASON.match(" ".join(e.text for e in sentences[0])):
                sentences = [[own for own in sentences[0] if own.kind != "reference"]]
            break
    own = list(takewhile(lambda event: event.text not in _NEW_CLAIMS.split(), sentences[0]))
    own = [] if _NEXT_MOVE.match(" ".join(event.text for event in own)) else own
    explaining = [later for later in sentences[1:] if _EXPLAINS.search(" ".join(e.text for e in later))]
    words = [event.text if event.kind == "word" else "$" for event in own if event.kind != "reference"]
    return words, [event for part in (own, *explaining) for event in part]


def joined_relation(relations: Iterable[str]) -> str:
    """The sign between the two ends of a chain of these signs, if there is one."""
    signs = set(relations) - {"="}
    for weak, strict in (("\\le", "<"), ("\\ge", ">")):
        if signs and signs <= {weak, strict}:
            return strict if strict in signs else weak
    return "" if signs else "="


@lru_cache(maxsize=4096)
def atoms(formula: Node) -> frozenset[Node]:
    """The quantities that a formula relates: names with their indices, averages, suprema and the like."""
    is_atom = formula.op == "name" or formula.op in OPAQUE or formula.op in _WHOLE
    if is_atom or formula.op == "derivative":
        return frozenset([formula])
    return frozenset().union(*map(atoms, formula.args))


def result(fact: Fact, scope: Scope, local: Sequence[Fact], quantified: set[str], fixed: set[str]) -> Result:
    """`fact` with all that it may rest on.

    It is for all `quantified` names, and for all rounds and all points of a theorem that are not `fixed`.
    """
    about = names(fact.formula)
    supports = [
        own
        for own in (*scope.facts, *local)
        if own.origin in ("assume", "if")
        or (own.origin in ("let", "comment") and about & (own.subjects if own.defines else keys(own.formula)))
    ]
    rounds = {name for name in indices(fact.formula) if re.fullmatch("[ijklst]", name)}
    is_theorem = scope.block is not None and scope.block.is_general and not scope.block.proof_start
    points = {name for name in about if re.fullmatch("[u-z]", name)} if is_theorem else set()
    general = tuple(sorted((quantified & about) | ((rounds | points) - fixed)))
    sorts = {name: scope.sorts[name] for name in about if scope.sorts.get(name) == "int"}
    return Result(replace(fact, origin=EARLIER, firm=False), tuple(supports), general, sorts, scope.block)


class Request(NamedTuple):
    """A step that looks for hypotheses. `introduced` and `valued` say when each name last was."""

    claim: Node
    values: Sequence[Node]  # equations that say what its names stand for
    scopes: Sequence[Scope]
    facts: Sequence[Fact]  # those that it has already
    references: Sequence[str]
    words: Sequence[str]  # of its sentence
    introduced: Mapping[str, int]
    valued: Mapping[str, int]


class _Offer(NamedTuple):
    fact: Fact
    lacking: frozenset[Node]
    is_detail: bool


class Results:
    """What outlasts its scope: labelled displays, theorems, and the latest definition of each name."""

    def __init__(self) -> None:
        self.labelled: dict[str, list[Result]] = {}
        self.theorems: dict[str, Block] = {}
        self.proved: deque[Result] = deque(maxlen=MAX_THEOREMS)
        self.definitions: dict[str, Result] = {}

    def add(self, new: Result, labels: Iterable[str], scope: Scope) -> None:
        for label in labels:
            self.labelled.setdefault(label, []).append(new)
        if scope.level == INNER and scope.block is not None:
            scope.block.claims.append(new)
        elif scope.block is not None and not new.is_detail:
            ending = scope.block.ending
            scope.block.ending = [*(old for old in ending if old.fact.moment == new.fact.moment), new]
        scope.remember(new)

    def define(self, new: Result, labels: Iterable[str], scope: Scope) -> None:
        """A definition may be cited anywhere. Notation and update rules outlast their section uncited."""
        for label in labels:
            self.labelled.setdefault(label, []).append(new)
        name = new.fact.formula.args[0]
        is_notation = scope.block is not None and scope.block.is_definition
        if is_notation or (scope.level < INNER and name.args and stem(name.text) not in "fgh"):
            self.definitions[name.text] = new
            scope.remember(new, is_offered=False)

    def close_proof(self, theorem: Block | None) -> None:
        if theorem is not None and theorem.is_general and not theorem.is_proved:
            theorem.is_proved = True
            self.proved += [claim for claim in theorem.claims if claim.is_understood]

    def lasting_definition(self, name: str, introduced: Mapping[str, int]) -> Result | None:
        found = self.definitions.get(name)
        if found is None or found.is_withdrawn or _is_stale(found, found.fact.subjects, introduced):
            return None
        return found

    def offer(self, request: Request) -> list[Fact]:
        """The cited results first, then the nearest of those that could settle the step."""
        proving = [s.block for s in request.scopes if s.level > INNER and s.block is not None]
        goals = {claim.fact.formula for theorem in proving for claim in theorem.claims}
        known = [request.claim, *request.values]
        known += [fact.formula for fact in request.facts if fact.is_definition]
        about = {name for formula in known for name in names(formula)}
        quantities = {part for formula in known for own in atoms(formula) for part in walk(own)}

        results = request.scopes[-1].results
        latest = [old for old in results if old.fact.moment == results[-1].fact.moment]

        def applied(results: Iterable[Result], *, is_cited: bool = False) -> list[_Offer]:
            bearing = [own for own in results if about & names(own.fact.formula)]
            facts = [
                (own, fact)
                for own in bearing
                if own.fact.formula not in goals
                for fact in _applied(own, request)
                if is_cited or own.is_chain or not _restates(_core(fact), request.claim)
            ]
            # A bound may rest on the value of a mean that it does not show, as Chebyshev's does.
            near = [*latest, *(own for own in bearing if own.fact.formula.op == "eq" != request.claim.op)]
            return [
                _Offer(fact, _lacking(fact, quantities, about if own in near else set()), own.is_detail)
                for own, fact in facts
            ]

        cited = applied(self._cited(request), is_cited=True)
        cited.sort(key=lambda offer: (offer.is_detail, len(offer.lacking)))
        near = applied(self._candidates(request))
        # The last bound on the same thing may be weakened, whatever else it has.
        same = [
            own for own in near if _core(own.fact).args[:1] == request.claim.args[:1] and not own.is_detail
        ]
        others = same[:1] * (request.claim.op != "eq") + sorted(
            _useful(near, cited), key=lambda own: own.is_detail
        )
        chosen = [replace(offer.fact, is_cited=True) for offer in cited[:MAX_CITED]]
        taken = {fact.formula for fact in (*chosen, *request.facts) if fact.origin != "said"}
        fresh = {offer.fact.formula: offer.fact for offer in others if offer.fact.formula not in taken}
        return chosen + list(fresh.values())[:MAX_OFFERED]

    def _candidates(self, request: Request) -> Iterator[Result]:
        """Nearest first. To give a name a value is to apply the last display there, but ends older ones.

        A value in a result's own sentence, as after "where", is a part of it.
        """
        scope = request.scopes[-1]
        valued = {name for fact in scope.facts if fact.defines for name in fact.subjects}
        for name in sorted(names(request.claim) - valued):
            yield from filter(None, [self.lasting_definition(name, request.introduced)])
        for old in (*reversed(scope.results), *reversed(self.proved)):
            formula = old.fact.formula
            is_latest = bool(scope.results) and old.fact.moment == scope.results[-1].fact.moment
            if (formula.op == "eq" or request.claim.op != "eq") and is_informative(formula):
                moments = [request.introduced]
                if not is_latest:
                    explained = {fact.moment for fact in scope.facts if fact.sentence == old.fact.sentence}
                    moments.append({name: at for name, at in request.valued.items() if at not in explained})
                if not any(_is_stale(old, names(formula), own) for own in moments):
                    yield old

    def _cited(self, request: Request) -> Iterator[Result]:
        """In "to prove Theorem 2, note that", the theorem is named and not used."""
        is_announced = bool(_ANNOUNCES.search(" ".join(request.words)))
        for label in dict.fromkeys(request.references):
            theorem = self.theorems.get(label)
            for own in self.labelled.get(label) or (theorem.claims if theorem else []):
                is_theorem = own.block is not None and any(own is claim for claim in own.block.claims)
                if is_theorem and own.block is not None and own.block.is_general:
                    if own.block.is_proved or not is_announced:
                        yield own
                elif not own.is_withdrawn:
                    yield own


def is_informative(formula: Node) -> bool:
    """With the same quantities on both sides it is mere algebra, which is of no use if right."""
    return atoms(formula.args[0]) != atoms(formula.args[-1])


def _is_stale(old: Result, about: Iterable[str], moments: Mapping[str, int]) -> bool:
    """Whether one of these names has come to mean something else since."""
    own = keys(*(Node("name", name) for name in about if name not in old.general))
    return any(moments.get(name, -1) > old.fact.moment for name in own)


def _core(fact: Fact) -> Node:
    return unguarded(fact.formula.args[0] if fact.index else fact.formula)[1]


def _lacking(fact: Fact, quantities: set[Node], about: set[str]) -> frozenset[Node]:
    """Its quantities that the step does not have. A definition of one that it has lacks none.

    Nor is a mean or a probability lacking if it is `about` the step's own names.
    """
    core = _core(fact)
    if fact.subjects and any(
        q == core.args[0] or fact.parameters and q.text == core.args[0].text for q in quantities
    ):
        return frozenset()
    alike = {own for own in atoms(core) if own.op in RANDOM and names(own) <= {*about, fact.index}}
    return atoms(core) - quantities - alike


def _useful(offers: list[_Offer], cited: list[_Offer]) -> Iterator[_Offer]:
    """A result that brings in other quantities helps only if a second one takes them out again."""
    for offer in offers:
        sides = [atoms(side) for side in _core(offer.fact).args]
        if not offer.lacking:
            yield offer
        elif offer in offers[:2] and [own.lacking for own in offers[:2]] == [offer.lacking] * 2:
            yield offer  # the last two may be added up
        elif not offer.is_detail and any(side and side.isdisjoint(offer.lacking) for side in sides):
            partners = [other for other in (*cited, *offers) if other is not offer and not other.is_detail]
            is_value = _core(offer.fact).op == "eq" and any(
                atoms(side) == {side} and side not in offer.lacking for side in _core(offer.fact).args
            )
            if is_value or offer.fact.index or any(offer.lacking <= other.lacking for other in partners):
                yield offer


def _applied(old: Result, request: Request) -> Iterator[Fact]:
    """The result at the step's own values, under those of its hypotheses that no longer hold."""
    scope, core = request.scopes[-1], old.fact.formula
    live = {fact.formula for fact in (*scope.facts, *request.facts) if fact.origin not in ENDED}
    valued = {name for fact in scope.facts if fact.defines for name in fact.subjects}
    guards = []
    for support in old.supports:
        is_rule = support.defines and bool(support.index or support.parameters or indices(support.formula))
        is_specific = not names(support.formula).isdisjoint(old.general)
        if is_rule and support.origin == "let":
            if support.formula not in live and support.subjects & valued:
                return
        elif support.formula not in live or (is_specific and support.formula.text != "follows"):
            guards.append(support.formula)
    if any(
        scope.sorts.get(name, sort) != sort for name, sort in old.sorts.items() if name not in old.general
    ):
        return
    variables = [name for name in old.general if name not in old.fact.parameters]
    is_rule = old.fact.is_definition or bool(old.fact.subjects)
    patterns = [core.args[0]] if is_rule else [part for side in core.args for part in walk(side)]
    found = bindings(patterns, variables, [request.claim, *request.values]) if variables else []
    # Of the rounds before the step's own, only the nearest surely took place.
    shifts = [min([0, *(offset(value)[1] for value in binding.values())]) for binding in found]
    found = [binding for binding, shift in zip(found, shifts, strict=True) if shift == max(shifts)]
    for binding in found or [{}]:
        if any(name in old.sorts and not _is_whole(value, scope) for name, value in binding.items()):
            continue
        applied = instance(old.fact, guarded(guards, core), binding, request.claim)
        if applied is None:
            continue
        own, conclusion = unguarded(applied.formula.args[0] if applied.index else applied.formula)
        own = [guard for guard in own if guard not in live or applied.index in names(guard)]
        if len(own) > MAX_GUARDS:
            continue
        formula = guarded(own, conclusion)
        if applied.index:
            formula = applied.formula._replace(args=(formula, *applied.formula.args[1:]))
        changed = [name for name, value in binding.items() if value != Node("name", name) or applied.index]
        source = applied.source + (f", for all {', '.join(changed)}" if changed else "")
        yield replace(applied, formula=formula, source=source, parameters=() if own else applied.parameters)


def _is_whole(value: Node, scope: Scope) -> bool:
    parts = walk(value)
    return not bound_names(value) and all(
        part.op in ("add", "sub", "mul")
        or (part.op == "number" and part.text.isdigit())
        or (part.op == "name" and (scope.sorts.get(part.text) == "int" or re.fullmatch("[i-nst]", part.text)))
        for part in parts
    )


def _restates(formula: Node, claim: Node) -> bool:
    return claim in (formula, Node(_CONVERSE.get(formula.op, ""), "", formula.args[::-1]))
