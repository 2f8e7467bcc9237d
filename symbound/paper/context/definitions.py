"""Tells a displayed equation that defines a name from one that claims something."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from ..formula.cursor import CALLED
from ..formula.links import Link
from ..formula.nodes import Node, is_square, names, node, stem, walk
from ..formula.symbols import DEFINED_AS, DEFINES
from .hypotheses import ASSIGNS, Statement, equation, is_pattern, round_of
from .instances import unguarded
from .scope import ENDED, INNER, Fact, key
from .solving import is_solution
from .state import State
from .surroundings import Surroundings

_CAPTION = re.compile(
    r"(the )?((?!(the|then|and|of|for|by|we|is)\b)[a-z]+ ){0,2}"
    r"(mean|(co)?variance|deviation|density|policy|loss|risk|likelihood|objective|estimator|function)( :)?"
)


def introduction(link: Link, formula: Node, around: Surroundings) -> Statement | None:
    """What the step lays down, if it is a definition or an assumption and not a claim."""
    said = equation(formula.args[0], formula.args[1], link.sign.text) if formula.op == "eq" else None
    if said is not None and link.sign.text in (DEFINES, DEFINED_AS, *ASSIGNS):
        return said
    if link.arrow or link.is_premise or around.role == "check":
        return None
    if around.role == "assume":
        return Statement(formula, said.subjects if said else frozenset())
    subject = next((part.args[0] for part in walk(formula) if part.op == "property"), None)
    if link.sign.text in ("\\sim", "\\in") and subject is not None and not around.is_hedged:
        if link.sign.text == "\\sim" and not link.opens:  # `X | Y = y \sim D` is not about y
            return None
        is_named = subject.op == "name" and (subject.text not in around.state.seen or around.role == "define")
        is_named |= link.sign.text == "\\sim" and around.is_supposed
        return (
            Statement(formula, frozenset(names(subject) if subject.op == "pair" else [subject.text]))
            if is_named
            else None
        )
    if said is None:
        return None
    if said.defines is not None and link.opens and _defines_left(link, said.formula, around):
        return said
    is_defined = re.search(r"\b(is|are) defined\b", " ".join(around.before[-12:])) and not around.is_hedged
    if is_defined and formula.args[0].op == "opaque" and link.opens and around.ends_chain(link):
        return Statement(formula, frozenset([formula.args[0].text]))  # of notation that is not read
    base = formula.args[0].args[0] if is_square(formula.args[0]) else Node("")
    if is_pattern(base) and link.opens and _defines_left(link, node("eq", base, formula.args[1]), around):
        return Statement(formula, frozenset([base.text]))
    value, name = formula.args
    is_built = value.op != "name" and bool(names(value)) and names(value) <= around.state.seen
    if is_built and around.ends_chain(link) and not around.is_hedged and _is_new(name, value, around.state):
        return replace(equation(value, name, DEFINED_AS), is_explicit=False)
    return None


def negated_names(definition: Node) -> list[str]:
    """An author who writes `p = -a/c` may well think of `a` as negative."""
    value, is_negated = definition.args[-1], False
    while value.op in ("neg", "mul", "div"):
        value, is_negated = value.args[0], is_negated ^ (value.op == "neg")
    return [value.text] if is_negated and value.op == "name" else []


def _defines_left(link: Link, formula: Node, around: Surroundings) -> bool:
    """An equation about a name that has a value is a claim, unless the words give it another."""
    (name, value), state, links = formula.args, around.state, around.display.links
    kin = [own for own in walk(value) if own.text.startswith(f"{stem(name.text)}(")]
    if " | " in name.text and value.op == "div" and len(kin) > 2 and around.role != "define":
        return False  # it relates the densities of one family, as Bayes' rule does
    if around.is_solving and around.role != "define" and is_solution(name, state.scope):
        return False
    if _is_new(name, value, state):
        return True
    has_value, level = _has_value(name, state), state.scopes[-2].level
    if round_of(name, value) and not around.is_hedged and around.ends_chain(link):
        is_recalled = level > INNER or bool(around.references) or "by" in around.before[:2]
        if (around.is_rule or _continues_rule(link, value, around)) and not (has_value and is_recalled):
            return True
        if not (has_value or around.is_inferred or level >= INNER):
            return True
    is_plain = all(arg.op == "name" for arg in name.args) and name.text not in names(value)
    if (
        level < INNER
        and link is links[0]
        and is_plain
        and _is_caption(around.before)
        and not _is_derived(name)
    ):
        return not any(_gives_value(fact, name) for fact in state.scope.facts)
    is_density = is_plain and "|" in name.text and around.role != "define"
    is_called = state.usage.get(name.text) == CALLED
    is_listed = all(other.opens and other.sign.text == "=" for other in links)  # as in `a = 1, \quad b = 2`
    if not (link is links[0] or is_listed) or (not (is_pattern(name) or is_density) and is_called):
        return False
    if around.role == "define":
        return not (has_value and (around.is_inferred or around.before[-1:] == [","]))
    if has_value or _is_derived(name):
        return False
    is_described = around.before[-1:] in (["is"], ["are"], ["by"]) and level < INNER
    is_described |= bool(re.search(r"\bwhere \$ is the( \w+){1,3}( :)?$", " ".join(around.before)))
    is_described |= level < INNER and _is_announced(name, around)
    is_described &= is_plain and (is_pattern(name) or is_density)
    return around.role == "name" or (is_described and not (around.is_inferred or around.is_hedged))


def _is_announced(name: Node, around: Surroundings) -> bool:
    """As in "let $y$ denote the result of one step,"."""
    prose = around.state.prose
    is_introduced = prose.introduced.get(key(name.text), -1) >= prose.endings.start
    return is_introduced and not {"denote", "be"}.isdisjoint(around.before) and "then" not in around.before


def _is_caption(words: Sequence[str]) -> bool:
    """Whether the whole sentence only names a quantity, as "Sample variance" does."""
    return bool(_CAPTION.fullmatch(" ".join(words)))


def _continues_rule(link: Link, value: Node, around: Surroundings) -> bool:
    """Whether it uses what the formula just before it defined, as the second step of an algorithm does."""
    prose = around.state.prose
    is_next = [word for word in around.before if word not in ("and", ",")][-1:] == ["$"]
    is_next |= link is not around.display.links[0]
    return is_next and any(prose.valued.get(key(name), -1) >= prose.endings.start for name in names(value))


def _is_derived(name: Node) -> bool:
    """A derivative is claimed, not named."""
    return name.text.startswith("\\nabla") or "'(" in name.text


def _is_new(name: Node, value: Node, state: State) -> bool:
    is_known = name.text in state.seen or name.text in names(value)
    return is_pattern(name) and not (is_known or _is_derived(name))


def _has_value(name: Node, state: State) -> bool:
    lasting = state.results.lasting_definition(name.text, state.prose.introduced)
    known = [fact for fact in state.scope.facts if fact.origin not in ENDED]
    known += [old.fact for old in (*state.scope.results, *filter(None, [lasting]))]
    return any(_gives_value(fact, name) for fact in known)


def _gives_value(fact: Fact, name: Node) -> bool:
    """`w_1 = 0` gives none to `w_{t+1}`."""
    core = unguarded(fact.formula.args[0] if fact.index else fact.formula)[1]
    if core.op != "eq" or (core.args[0].op, core.args[0].text) != ("name", name.text):
        return False
    return all(own == other or names(own) for own, other in zip(core.args[0].args, name.args, strict=False))
