"""Applies what holds for every value of a name at the values that a step uses.

A rule for `w_{t+1}` is matched with the step's `w_{s+1}`, and a bound on `f(x)` with its `f(2y)`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import islice

from ..formula.nodes import (
    BINDERS,
    OPAQUE,
    RANDOM,
    Node,
    indices,
    is_capital,
    names,
    node,
    number,
    walk,
    words,
)
from .scope import ENDED, Fact, key

MAX_INSTANCES = 4  # of one fact, for one step
_ARITHMETIC = ("add", "sub", "neg", "mul", "div", "pow", "number")

Binding = dict[str, Node]


def bound_names(formula: Node) -> set[str]:
    """The indices of its sums, and the variables of its integrals, limits and quantifiers."""
    return {part.text for part in walk(formula) if part.op in BINDERS}


def offset(index: Node) -> tuple[Node | None, int]:
    """`t + 1` as `t` and 1, and 3 as nothing and 3."""
    if index.op == "number" and index.text.isdigit():
        return None, int(index.text)
    if index.op in ("add", "sub") and index.args[1].op == "number" and index.args[1].text.isdigit():
        base, shift = offset(index.args[0])
        return base, shift + int(index.args[1].text) * (1 if index.op == "add" else -1)
    return index, 0


def _shifted(index: Node, by: int) -> Node:
    base, shift = offset(index)
    if base is None:
        return number(shift + by)
    return node("add" if shift + by > 0 else "sub", base, number(abs(shift + by))) if shift + by else base


def substituted(formula: Node, binding: Binding) -> Node:
    """The caller rules out capture, as `can_bind` does."""
    if formula.op == "name" and formula.text in binding:
        return binding[formula.text]
    if not formula.args:
        return formula
    base, shift = offset(formula)
    if shift and base is not None and base.op == "name" and base.text in binding:
        return _shifted(binding[base.text], shift)
    return Node(formula.op, formula.text, tuple([substituted(arg, binding) for arg in formula.args]))


def can_bind(formula: Node, binding: Binding) -> bool:
    """No value reaches into an opaque atom or the spelling of a name, is captured, or may be random."""
    changed = {name: value for name, value in binding.items() if value != Node("name", name)}
    passed = {name for value in changed.values() for name in names(value)}
    fixed = names(formula) - set(changed)
    averaged = {name for part in walk(formula) if part.op in RANDOM for name in names(part)}
    return not (
        any(words(name) <= words(text) and not text.startswith(name) for name in changed for text in fixed)
        or any(words(name) <= words(part.text) for name in changed for part in _opaque(formula))
        or bound_names(formula) & (passed | set(changed))
        or any(is_capital(own) for name in averaged & set(changed) for own in names(changed[name]))
    )


def _opaque(formula: Node) -> Iterator[Node]:
    return (part for part in walk(formula) if part.op in OPAQUE)


def _match(pattern: Node, target: Node, variables: Sequence[str], binding: Binding) -> bool:
    """Extends `binding`, which is of no use after a failure."""
    if pattern.op == "name" and pattern.text in variables:
        return binding.setdefault(pattern.text, target) == target
    if pattern.op == "function" and target.op == "name" and key(target.text) == key(pattern.text):
        target = pattern._replace(args=target.args[:-1])
    if pattern.op != target.op or len(pattern.args) != len(target.args):
        return False
    if pattern.op not in _ARITHMETIC[:-1] and pattern.text != target.text:
        return False
    for own, other in zip(pattern.args, target.args, strict=True):
        base, shift = offset(own)
        is_index = pattern.op == "name" and not pattern.text.endswith(")")
        if is_index and shift and base is not None and base.text in variables:
            own, other = base, _shifted(other, -shift)
        if not _match(own, other, variables, binding):
            return False
    return True


def bindings(patterns: Iterable[Node], variables: Sequence[str], targets: Sequence[Node]) -> list[Binding]:
    """Values of `variables` that make the most parts of `patterns` parts of `targets`."""
    parts = list(dict.fromkeys(part for target in targets for part in walk(target) if part.args))
    triggers = [
        part
        for part in dict.fromkeys(patterns)
        if part.args and part.op not in _ARITHMETIC and not names(part).isdisjoint(variables)
    ]
    pieces: list[Binding] = []
    for trigger in triggers[:12]:
        for part in parts[:300]:
            piece: Binding = {}
            if _match(trigger, part, variables, piece) and piece not in pieces:
                pieces.append(piece)
    joined = pieces[:12]
    for _ in variables[1:3]:
        more = (a | b for a in joined for b in pieces if b.keys() - a.keys() and a | b == b | a)
        joined = [*joined, *islice(more, 48)]
    most = max(map(len, joined), default=0)
    unique = [b for k, b in enumerate(joined) if len(b) == most and b not in joined[:k]]
    known = set(parts)
    scores = [sum(substituted(part, binding) in known for part in triggers[:12]) for binding in unique]
    return [b for b, score in zip(unique, scores, strict=True) if score == max(scores)][:MAX_INSTANCES]


def guarded(guards: Iterable[Node], formula: Node) -> Node:
    return reduce(lambda body, guard: node("implies", guard, body), guards, formula)


def unguarded(formula: Node) -> tuple[list[Node], Node]:
    guards = []
    while formula.op == "implies":
        guards.append(formula.args[0])
        formula = formula.args[1]
    return guards, formula


def instance(fact: Fact, formula: Node, binding: Binding, claim: Node) -> Fact | None:
    """`formula` at `binding`. At an index that `claim` sums over, it is still for every value of that."""
    passed = {name for value in binding.values() for name in names(value)}
    summed = passed & bound_names(claim) - names(claim)
    if not can_bind(formula, binding) or len(summed) > 1 or summed & (names(formula) - set(binding)):
        return None
    formula, index = substituted(formula, binding), "".join(summed)
    if index and not any(part.op in ("sum", "prod") and part.text == index for part in walk(claim)):
        return None
    return replace(
        fact, formula=Node("forall", index, (formula, number(1))) if index else formula, index=index
    )


def values_in(targets: Sequence[Node], facts: Sequence[Fact]) -> list[Node]:
    """What the defined names of `targets` stand for there, as equations: `d_{s+1} = f(x_{s+1}) - f(y)`."""
    equations = [fact for fact in facts if fact.formula.op == "eq" and fact.formula.args[0].op == "name"]
    found: dict[Node, None] = {}
    for _ in range(2):
        for fact in (own for own in equations if not bound_names(own.formula)):
            usable = (own for own in uses_of(fact, [*targets, *found]) if can_bind(fact.formula, own))
            found |= dict.fromkeys([substituted(fact.formula, binding) for binding in usable])
    return list(found)[: 3 * MAX_INSTANCES]


def uses_of(equation: Fact, targets: Sequence[Node]) -> Iterator[Binding]:
    """The values of its parameters at which `targets` have the name on its left."""
    name = equation.formula.args[0]
    for part in dict.fromkeys(part for target in targets for part in walk(target) if part.text == name.text):
        binding: Binding = {}
        if _match(name, part, equation.parameters, binding):
            yield binding


def in_every_round(facts: Sequence[Fact], claim: Node, particular: set[str]) -> list[Fact]:
    """A bound that is supposed of `g_t` is likely meant of each `t` that the step sums over."""
    summed = {part.text for part in walk(claim) if part.op in ("sum", "prod")} - names(claim) - particular
    live = [fact for fact in facts if fact.origin not in ENDED]
    summed -= {fact.index for fact in live} | {name for fact in facts for name in fact.subjects}
    found = []
    for fact in (own for own in live if own.origin in ("let", "assume") and not own.defines):
        rounds = indices(fact.formula) & summed
        if (
            len(rounds) == 1
            and (names(fact.formula) - rounds) <= names(claim)
            and fact.formula.op != "property"
        ):
            index = min(rounds)
            whole = Node("forall", index, (fact.formula, number(1)))
            found.append(
                replace(
                    fact, formula=whole, source=f"{fact.source}, for all {index}", firm=False, index=index
                )
            )
    return found[:MAX_INSTANCES]


def is_pointwise(fact: Fact) -> bool:
    """Whether only its instances are of use, as with "the gradient at each point is a subgradient"."""
    return fact.formula.op == "forall" and not fact.index and fact.formula.args[0].op == "property"


def at_points(facts: Sequence[Fact], targets: Sequence[Node]) -> list[Fact]:
    """Instances of what words say of every point, as that a minimiser's value is the least.

    `targets` are the step and then what its names stand for.
    """
    found = []
    for fact in facts:
        variables, body = list[str](), fact.formula
        while body.op == "forall" and not body.args[1:] and fact.origin not in (*ENDED, "comment"):
            variables, body = [*variables, body.text], body.args[0]
        for binding in bindings(walk(body), variables, targets) if variables else ():
            applied = instance(fact, body, binding, targets[0]) if len(binding) == len(variables) else None
            if applied is not None and (
                body.op == "property" or len(set(unguarded(applied.formula)[1].args)) > 1
            ):
                found.append(applied)
    return found[: 2 * MAX_INSTANCES]


def of_members(facts: Sequence[Fact], targets: Sequence[Node]) -> list[Fact]:
    """What words say of each `f_t`, for the members and at the points of the step.

    That such a member is one of those spoken of is then a condition.
    """
    found, live = [], [fact for fact in facts if fact.origin not in (*ENDED, "comment")]
    for fact in (own for own in live if is_of_members(own.formula)):
        core = fact.formula.args[0] if fact.index else fact.formula
        variables = [fact.index] if fact.index else sorted(indices(core) & set("ijkst"))
        core = unguarded(core)[1]
        if core.op == "forall":
            variables, core = [*variables, core.text], core.args[0]
        for binding in bindings(walk(core), variables, targets):
            applied = instance(fact, core, binding, targets[0]) if len(binding) == len(variables) else None
            if applied is not None and applied.formula != fact.formula:
                found.append(replace(applied, firm=False))
    return found[: 2 * MAX_INSTANCES]


def is_of_members(formula: Node) -> bool:
    return any(part.op == "function" and part.args for part in walk(formula))


def at_other_indices(facts: Sequence[Fact], used: Sequence[Node], sorts: dict[str, str]) -> list[Fact]:
    """Instances of the hypotheses that hold for every index. One update rule may lead to another."""
    general = {fact.formula: fact for fact in facts if fact.index and fact.origin not in (*ENDED, "comment")}
    rules = [fact for fact in general.values() if not is_of_members(fact.formula)][::-1]
    found: list[Fact] = []
    for only_equations in (False, True):
        targets = [*used, *(fact.formula for fact in found if fact.defines)]
        for rule in rules if found or not only_equations else ():
            if rule.subjects.isdisjoint(name for target in targets for name in names(target)):
                continue
            if _is_update(rule) or not only_equations:
                known = {fact.formula for fact in found}
                found += [new for new in _applied(rule, targets, facts, sorts) if new.formula not in known]
    return found[: 2 * MAX_INSTANCES] + [rule for rule in rules if spans_rounds(rule, used)][:2]


def spans_rounds(rule: Fact, targets: Sequence[Node]) -> bool:
    """Whether the step relates a numbered round of this update rule to any round, as a rate does."""
    if not (rule.index and _is_update(rule)):
        return False
    name, value = unguarded(rule.formula.args[0])[1].args
    members = [part for target in targets for part in walk(target) if (part.op, part.text) == name[:2]]
    return name.text in names(value) and len({not names(node("pair", *own.args)) for own in members}) == 2


def _is_update(rule: Fact) -> bool:
    core = unguarded(rule.formula.args[0])[1]
    return core.op == "eq" and core.args[0].op == "name"


def _applied(rule: Fact, targets: list[Node], facts: Sequence[Fact], sorts: dict[str, str]) -> Iterator[Fact]:
    guards, core = unguarded(rule.formula.args[0])
    is_update = _is_update(rule)
    parts = {part for target in targets for part in walk(target)}
    bounded = {name for fact in facts if fact.origin not in ENDED for name in fact.subjects}
    for binding in bindings([core.args[0]] if is_update else walk(core), [rule.index], targets):
        base, shift = offset(binding[rule.index])
        if base is not None and (base.op != "name" or base.args or sorts.get(base.text, "int") != "int"):
            continue
        if is_update and (base is None or shift < 0):  # it may lie before the first round
            inputs = [part for part in walk(core.args[1]) if part.op == "name" and rule.index in names(part)]
            if not any(part.args and substituted(part, binding) in parts for part in inputs):
                continue
        whole = instance(rule, rule.formula.args[0], binding, targets[0])
        if whole is None or whole.formula == rule.formula:
            continue
        # A step about some round s is meant for a round that takes place, which is then a condition.
        taken = bounded.union(*(names(guard) - {rule.index} for guard in guards))
        if is_update and guards and not (shift or whole.index) and base and base.text not in taken:
            whole = replace(whole, formula=substituted(core, binding), firm=False)
        yield whole
