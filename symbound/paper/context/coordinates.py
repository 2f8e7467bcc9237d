"""Functions that the text defines by several numbers, and then calls by a vector or by their name alone."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

from ..formula.nodes import (
    SLOT,
    Node,
    names,
    number,
    replaced,
    script_slots,
    spelling,
    stem,
    unbolded,
    walk,
    words,
)
from ..formula.slopes import stands_for
from .scope import ENDED, Scope, key


def as_parameters(name: Node, value: Node) -> tuple[Node, Node]:
    """In `f(x_1, x_2) = x_1 x_2` they are parameters, as `x` and `y` would be."""
    if name.op != "name" or script_slots(name.text) or not _are_numbered(name.args):
        return name, value
    plain = {arg: Node("name", spelling(arg)) for arg in name.args}
    others = [
        part for part in walk(value) if part not in plain and words(name.args[0].text) <= words(part.text)
    ]
    if others or not all(arg in walk(value) for arg in name.args):
        return name, value
    return replaced(name, plain), replaced(value, plain)


def _are_numbered(entries: Sequence[Node]) -> bool:
    """Whether there are several, and they count up from 0 or 1."""
    return len(entries) > 1 and any(
        all(own == Node("name", entries[0].text, (number(k),)) for k, own in enumerate(entries, first))
        for first in (0, 1)
    )


def coordinates(scope: Scope) -> dict[str, tuple[Node, Sequence[Node]]]:
    """By its name, the call that last defined each function of several numbers, and those numbers."""
    return {key(call.text): (call, own) for call, own in _definitions(scope).values() if own[1:]}


def _definitions(scope: Scope) -> dict[str, tuple[Node, Sequence[Node]]]:
    """An earlier result that gives a function by a formula serves, where nothing defines it."""
    stated = (old.fact.formula for old in scope.results if not old.is_detail)
    live = (fact.formula for fact in scope.facts if fact.is_definition and fact.origin not in ENDED)
    found = filter(None, map(_call_and_variables, (*stated, *live)))
    return {key(call.text): (call, variables) for call, variables in found}


@lru_cache(maxsize=1024)
def _call_and_variables(definition: Node) -> tuple[Node, Sequence[Node]] | None:
    """Those of `f(x) = x_1 x_2` are the entries of `x`."""
    name, value = definition.args[0], definition.args[-1]
    is_call = (definition.op, name.op) == ("eq", "name") and name.text.endswith(f"{SLOT})")
    if not is_call or name.text.startswith("\\nabla") or any(arg.op != "name" for arg in name.args):
        return None
    call = name._replace(args=tuple(map(_as_written, name.args)))
    if script_slots(name.text) or not re.fullmatch(rf"[^{SLOT}]+\({SLOT}(,{SLOT})*\)", name.text):
        return call, call.args[-1:]
    if len(call.args) > 1:
        return call, call.args
    akin = sorted({own for own in walk(value) if words(unbolded(call.args[0].text)) <= words(own.text)})
    return call, akin if _are_numbered(akin) else call.args


def _as_written(parameter: Node) -> Node:
    numbered = re.fullmatch(r"(.+)_\{(\d+)\}", parameter.text)
    return Node("name", f"{numbered[1]}_{{{SLOT}}}", (number(int(numbered[2])),)) if numbered else parameter


def with_arguments(formula: Node, scope: Scope) -> Node:
    """`df/dx` is about `f(x, y)`, and `f(x)` is `f(x_1, x_2)`, if the text defines that."""
    definitions = _definitions(scope)
    return _completed(formula, definitions, formula) if definitions else formula


def _is_used_bare(name: Node, value: Node) -> bool:
    """Whether it also stands outside a derivative, where it would not get its arguments."""
    if value.op == "name" or (value.op in ("derivative", "partial") and value.args[0] == name):
        return value == name
    return any(_is_used_bare(name, arg) for arg in value.args)


def _completed(value: Node, definitions: dict[str, tuple[Node, Sequence[Node]]], step: Node) -> Node:
    value = value._replace(args=tuple(_completed(arg, definitions, step) for arg in value.args))
    if value.op in ("derivative", "partial") and not value.args[0].args and value.args[0].text in definitions:
        call, variable = definitions[value.args[0].text][0], value.args[1]
        is_entry = bool(variable.args) and stem(variable.text) in map(unbolded, names(call))
        if (variable in call.args or is_entry) and not _is_used_bare(value.args[0], step):
            return value._replace(args=(call, *value.args[1:]))
    elif value.op == "name" and len(value.args) == 1 and value.text == f"{key(value.text)}({SLOT})":
        call, variables = definitions.get(key(value.text), (value, ()))
        has_entries = any(own in walk(step) for own in variables)
        if len(call.args) > 1 and has_entries and variables[0].args and stands_for(value.args[0], variables):
            return call
    return value
