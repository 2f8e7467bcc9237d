"""Uses the equations among a step's hypotheses by substitution."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from ..context.scope import LAW, Fact
from ..formula.nodes import (
    BINDERS,
    GIVEN,
    RANDOM,
    SLOT,
    Node,
    is_given_the_past,
    letter,
    names,
    node,
    number,
    replaced,
    size,
    spelling,
    walk,
    words,
)
from .meaning import fits
from .question import Question

MAX_NODES = 3_000
# What is conditioned on, if it is variables or a filtration. An event would be averaged over no longer.
_ITERATE = r"(\\theta|\\mathbf\{[wx]\}|[wx])(?=_)"
_VARIABLES = re.compile(rf"(([X-Z]|{_ITERATE}|\\math(cal|scr)\{{[FGH]\}})(_\{{[\w +-]*\}})?(, )?)+")
_TOTAL = (
    "name",
    "number",
    "add",
    "sub",
    "neg",
    "mul",
    "inner",
    "transposed",
    "abs",
    "expectation",
    "measure",
)


def drawn_words(value: Node) -> frozenset[str]:
    """The words of the names that the expectations in `value` say they draw."""
    laws = [part.text for part in walk(value) if part.op == "measure" and "\\sim" in part.text]
    return words(" ".join(law.partition("\\sim")[0] for law in laws))


def substituted(formulas: list[Node], facts: Sequence[Fact], question: Question, exact: bool) -> list[Node]:
    """`formulas` are the step and then each of `facts`.

    `f'` and `\\nabla f` are worked out where the text defines `f` by a formula and does not define them.
    """
    formulas = [_without_diagonal(formula) for formula in (_by_tower(formulas[0]), *formulas[1:])]
    defined = frozenset(f.formula.args[0].text for f in facts if f.formula.op == "eq" and f.parameters)
    derived = [_derived(formula, defined) for formula in formulas] if defined else formulas
    for result in (derived, formulas):
        for position, fact in enumerate(facts, 1):
            result = _eliminate(result, position, fact, question, exact)
        if derived == formulas or fits(result[0], question.sorts):
            break
    return result


def _by_tower(claim: Node) -> Node:
    """The mean of a conditional mean is the mean. That is used where only one side has a condition."""
    sides = [any(GIVEN in part.text for part in walk(side)) for side in claim.args]
    if sorted(sides) != [False, True]:
        return claim
    return _averaged(_by_moments(claim), frozenset(names(claim.args[sides.index(False)])), None)


def _by_moments(value: Node) -> Node:
    """Where a variance is conditional, or is that of a conditional mean, the rule applies to its moments."""
    value = value._replace(args=tuple(map(_by_moments, value.args)))
    if value.op != "variance" or all(GIVEN not in part.text for part in walk(value)):
        return value
    body, measure = value.args
    second, first = (node("expectation", own, measure) for own in (node("pow", body, number(2)), body))
    return node("sub", second, node("pow", first, number(2)))


@lru_cache(maxsize=4096)
def without_conditions(hypothesis: Node, claim: Node) -> Node:
    """By the same rule, if `claim` has no conditional mean."""
    has_condition = [
        any(GIVEN in p.text or is_given_the_past(p) for p in walk(own)) for own in (hypothesis, claim)
    ]
    return (
        _averaged(hypothesis, frozenset(names(claim)), None) if has_condition == [True, False] else hypothesis
    )


def _averaged(value: Node, wanted: frozenset[str], law: Node | None) -> Node:
    """`law` is that of the mean around `value`, if nothing but sums stand between them."""
    if value.op not in RANDOM:
        inner = law if value.op in ("add", "sub", "neg", "sum") or _has_known_factor(value) else None
        args = [
            _averaged(arg, wanted, None if k and value.op == "sum" else inner)
            for k, arg in enumerate(value.args)
        ]
        return value._replace(args=tuple(args))
    body, measure = value.args
    own, _, given = ("", "", "\\mathcal{F}") if is_given_the_past(measure) else measure.text.partition(GIVEN)
    if not given and value.op == "expectation" and not own:
        return value._replace(args=(_averaged(body, wanted, measure), measure))
    if (
        law is None
        or own
        or value.op == "variance"
        or not _VARIABLES.fullmatch(given)
        or not names(body) & wanted
    ):
        return value
    return body if value.op == "expectation" else node("indicator", body)


def _has_known_factor(value: Node) -> bool:
    """Whether it is a conditional mean times a variable that the mean is given, as in `Y E[X | Y]`."""
    return value.op == "mul" and any(
        mean.op == "expectation" and spelling(known) in mean.args[1].text.partition(GIVEN)[2].split(", ")
        for known, mean in (value.args, value.args[::-1])
    )


@lru_cache(maxsize=4096)
def _without_diagonal(value: Node) -> Node:
    """A sum over `i != j` as the whole double sum less its diagonal, if the terms make sense there."""
    value = value._replace(args=tuple(map(_without_diagonal, value.args)))
    inner = value.args[0] if value.op == "sum" else value
    if not (value.op == inner.op == "sum" and value.args[1:] == inner.args[1:] and len(value.args) == 3):
        return value
    i, j = Node("name", value.text), Node("name", inner.text)
    if inner.args[0].op != "mul" or inner.args[0].args[0] != node("indicator", node("ne", i, j)):
        return value
    body = inner.args[0].args[1]
    is_total = all(part.op in _TOTAL and (part == j or j.text not in words(part.text)) for part in walk(body))
    whole = value._replace(args=(inner._replace(args=(body, *inner.args[1:])), *value.args[1:]))
    diagonal = value._replace(args=(replaced(body, {j: i}), *value.args[1:]))
    return node("sub", whole, diagonal) if is_total else value


@lru_cache(maxsize=4096)
def _derived(value: Node, defined: frozenset[str]) -> Node:
    value = value._replace(args=tuple(_derived(arg, defined) for arg in value.args))
    lower = value.text.removeprefix("\\nabla ")
    lower = value.text.replace(f"'({SLOT})", f"({SLOT})") if lower == value.text else lower
    if value.op != "name" or value.text in defined or lower == value.text or not lower.endswith(f"({SLOT})"):
        return value
    variable = Node("name", "\\varied" + "x" * lower.count("'"))  # no name of an author's has this word
    body = _derived(Node("name", lower, (*value.args[:-1], variable)), defined)
    is_known = body.op == "derivative" or lower in defined
    return Node("derivative", variable.text, (body, variable, value.args[-1])) if is_known else value


def _eliminate(
    formulas: list[Node], position: int, fact: Fact, question: Question, exact: bool
) -> list[Node]:
    """Use an equation `name = value` by substitution, which costs the prover and the search far less."""
    is_general = bool(fact.index) and fact.formula.args[0].op == "eq"
    equation = fact.formula.args[0] if is_general else formulas[position]
    if equation.op != "eq" or not fits(equation, question.sorts):
        return formulas
    name, value = equation.args if equation.args[0].op == "name" else equation.args[::-1]
    if name.op != "name" or name in walk(value) or _is_varied(name, formulas[0]):
        return formulas
    rule = _Rule(
        name,
        value,
        fact.parameters if name == fact.formula.args[0] else (),
        fact.origin != "if" and (fact.origin != "said" or fact.is_definition),
    )
    rule = replace(rule, index=words(spelling(name) if fact.origin == LAW else fact.index))
    result = [_applied(rule, formula) for formula in formulas]
    if is_general and result[0] == formulas[0]:
        return formulas
    result[position] = node("eq", value, value)  # it still says that the value is defined
    changed = [new for new, old in zip(result, formulas, strict=True) if new is not old]
    is_spoilt = not fits(result[0], question.sorts) and fits(formulas[0], question.sorts)
    if any(size(formula) > MAX_NODES for formula in changed) or is_spoilt:
        return formulas
    is_still_used = not rule.parameters and name in walk(result[0]) and fact.is_definition
    if is_still_used or (exact and any(name.text in names(formula) for formula in result)):
        result[position] = formulas[position] if is_general else equation
        for parameter in rule.parameters:
            result[position] = Node("forall", parameter, (result[position],))
    return result


def _is_varied(name: Node, claim: Node) -> bool:
    """Its value must not get into a formula that is then differentiated in it."""
    return any(
        (part.op == "partial" and letter(part.args[1].text) == letter(name.text))
        or (part.op == "derivative" and part.args[1] == name)
        for part in walk(claim)
    )


def _applied(rule: _Rule, formula: Node) -> Node:
    return _rewritten(rule, formula) if rule.name.text in names(formula) else formula


@lru_cache(maxsize=4096)
def _rewritten(rule: _Rule, formula: Node) -> Node:
    return rule.apply(formula, frozenset())


@dataclass(frozen=True)
class _Rule:
    name: Node
    value: Node
    parameters: tuple[str, ...]
    holds_surely: bool
    index: frozenset[str] = frozenset()  # it holds for every value of this name

    def apply(self, target: Node, bound: frozenset[str]) -> Node:
        if target.op in RANDOM and not self.holds_surely:
            return target
        if target.op == "derivative" and (target.args[1].text == self.name.text or not self.holds_surely):
            return target  # the equation holds at one point
        if target.op == "partial" and not self.holds_surely:
            return target
        is_free = target.op == "derivative" and len(target.args) == 2  # its variable is that of the text
        inner = bound | words(target.text) if target.op in BINDERS and not is_free else bound
        if target.op in RANDOM:
            inner |= drawn_words(target.args[1])
        args = tuple(self.apply(arg, inner if k == 0 else bound) for k, arg in enumerate(target.args))
        target = target._replace(args=args)
        if (target.op, target.text) != ("name", self.name.text):
            return target
        values = {}
        for formal, actual in zip(self.name.args, args, strict=True):
            if formal.text in self.parameters and not formal.args:
                values[formal.text] = actual
            elif formal != actual:
                return target
        fixed = (names(self.name) | names(self.value)) - set(values)
        changed = {formal: actual for formal, actual in values.items() if actual != Node("name", formal)}
        # A parameter cannot be replaced inside an opaque atom or another name, nor a name be captured.
        is_stuck = any(words(formal) <= words(text) for formal in changed for text in fixed)
        indices = {part.text for part in walk(self.value) if part.op in BINDERS}
        is_captured = indices & {*values, *(name for actual in changed.values() for name in names(actual))}
        passed = words(" ".join(name for actual in changed.values() for name in names(actual)))
        is_drawn = passed & drawn_words(self.value)
        is_bound = any(_letters(text) & bound - self.index for text in fixed)
        if is_stuck or is_captured or is_drawn or is_bound:
            return target
        return replaced(self.value, {Node("name", formal): actual for formal, actual in changed.items()})


def _letters(text: str) -> frozenset[str]:
    return frozenset(word for word in words(text) if not word.startswith("\\math"))
