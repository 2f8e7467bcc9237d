"""The `symbound:` comments."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from ...terms import InputError
from ..formula.cursor import Declined, Habits, Notes
from ..formula.grammar import expression
from ..formula.layout import split, written
from ..formula.links import split_display
from ..formula.nodes import Node, indices, node, stem
from ..formula.typesetting import lay_out
from ..tex.tokens import Stream, Token, spelled
from .hypotheses import Statement, is_pattern
from .ranges import for_all
from .scope import Fact
from .state import State

SORTS = ("int", "real", "vector", "matrix", "function", "random")


def obey(state: State, comment: Sequence[Token], line: int) -> None:
    stream = Stream(comment)
    stream.skip_spaces()
    command = ""
    while stream.peek().isalpha():
        command += stream.pop().text
    tokens = [token for token in stream.pending[::-1] if token.text != "$"]
    if command in ("check", "skip"):
        state.mark = command
    elif command in SORTS:
        _declare(state, command, tokens)
    elif command == "assume":
        _assume(state, tokens, line)
    elif command == "use":
        for label in spelled(tokens).replace(",", " ").split() or [""]:
            if label not in state.equations:
                raise InputError(f"no equation that was read above is labelled '{label}'")
            state.scope.facts += state.equations[label]
    else:
        raise InputError(f"'{command}' is not one of {', '.join(SORTS)}, assume, use, check and skip")


def _declare(state: State, sort: str, tokens: list[Token]) -> None:
    for part in split(lay_out(tokens), [","])[0]:
        try:
            value = expression(part, Habits({"e": "real", "\\pi": "real"}), Notes())
        except Declined:
            value = Node("")
        if value.op != "name":
            raise InputError(f"'{written(part)}' is not a name")
        name = value.text if sort in ("int", "real") else stem(value.text)
        state.scope.sorts[name] = sort
        state.scope.commented.add(name)
        state.seen.add(name)


def _assume(state: State, tokens: list[Token], line: int) -> None:
    items = lay_out(tokens)
    display = split_display(items, "", None)
    is_general = any(re.search(r"\\forall|\bfor\b", clause.cue) for clause in display.conditions)
    claims = [[*link.left, link.sign, *link.right] for link in display.links] if is_general else [items]
    found = [state.findings(claim) for claim in claims]
    ranges = [state.findings(clause.items) for clause in display.conditions if is_general]
    is_plain = not is_general or not (
        display.hedged or any(link.arrow or link.damage for link in display.links)
    )
    is_read = all(each.is_complete for each in found + ranges) and all(
        each.is_faithful for each in found + ranges
    )
    if not (is_plain and is_read and any(each.statements or each.sorts for each in found)):
        raise InputError(f"cannot read '{spelled(tokens)}'")
    for each in found + ranges:
        state.scope.declare(each.sorts)
    guards = [said.formula for each in ranges for said in each.statements]
    for said in (said for each in found for said in each.statements):
        fact = Fact(said.formula, spelled(tokens), line, "comment", said.subjects)
        if not is_general:
            state.scope.facts += with_instances(fact, said)
            continue
        formula = reduce(lambda body, guard: node("implies", guard, body), guards, said.formula)
        for name in dict.fromkeys(name for each in ranges for name in each.subjects):
            formula = Node("forall", name, (formula,))
        state.scope.add(replace(fact, formula=formula))


def with_instances(fact: Fact, said: Statement) -> list[Fact]:
    """`a_i \\ge 0` in a comment is meant for every i that a step sums over, and `f(x) := ...` for every x."""
    if said.defines is not None and said.is_explicit and is_pattern(said.defines):
        fact = replace(fact, parameters=tuple(arg.text for arg in said.defines.args))
    return [fact, *(for_all(fact, index, []) for index in sorted(indices(fact.formula)))]
