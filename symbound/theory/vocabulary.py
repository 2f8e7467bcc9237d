"""The names in scope while a proof is recorded, and the reading of its formulas."""

from __future__ import annotations

import re
from collections import ChainMap
from collections.abc import Iterable
from typing import Any

from ..kernel import defined
from ..terms import (
    BOOL,
    TRUE,
    InputError,
    Meaning,
    Operator,
    Sort,
    Term,
    Var,
    parse,
    parse_bindings,
    substitute,
)
from .definitions import library_definitions, read_definition

_DECLARATION = re.compile(r"\s*([^\W\d][\w']*)(\s*,\s*[\w']+)*\s*(:|~|$|(?<=\s)in\s)")


class Vocabulary:
    def __init__(self, scope: dict[str, Meaning], taken: Iterable[str] = ()) -> None:
        self.scope = {"defined": defined, **scope}
        self.taken = set(taken)  # names of variables, shadowed ones included

    def inner(self) -> Vocabulary:
        return Vocabulary(self.scope, self.taken)

    def snapshot(self) -> dict[str, Meaning]:
        return dict(self.scope)

    def read(self, formula: Any, expected: Sort | None = None, *, declare: bool = False) -> Term:
        """`formula` is text or SymPy. With `declare`, a new name becomes a variable."""
        new: dict[str, Meaning] = {}
        if isinstance(formula, str):
            scope = ChainMap(new, self.scope, library_definitions(formula))
            term = parse(formula, scope, expected, declare=declare)
        else:
            from ..terms.from_sympy import from_sympy

            term = from_sympy(formula, ChainMap(new, self.scope))
            if new and not declare:
                raise InputError(f"unknown name '{min(new)}': introduce it with given, fix or obtain")
            if expected == BOOL and term.sort != BOOL:
                raise InputError(f"{term} is not a statement")
        return substitute(term, {v: self.introduce(v) for v in new.values() if isinstance(v, Var)})

    def introduce(self, variable: Var) -> Var:
        """Let the name of `variable` mean a variable that nothing mentions yet."""
        name = variable.name
        while name in self.taken:
            name += "'"
        self.taken.add(name)
        self.scope[variable.name] = fresh = Var(name, variable.sort)
        return fresh

    def introductions(self, item: Any, *, may_shadow: bool) -> list[Term]:
        """The new variables and the statements in "n: int", "h in H", "S ~ D^n" or "0 < eps < 1"."""
        before, head = set(self.scope), _DECLARATION.match(item) if isinstance(item, str) else None
        if head is None or self._is_statement(head[1], head[3]):
            statement = self.read(item, BOOL, declare=True)
            new = [meaning for name, meaning in self.scope.items() if name not in before]
            return [
                *(v for v in new if isinstance(v, Var)),
                *self._assumed_by_symbols(item, before),
                statement,
            ]
        found: list[Term] = []
        renamed: dict[Var, Term] = {}
        for binding in parse_bindings(item, ChainMap({}, self.scope, library_definitions(item))):
            if binding.variable.sort == BOOL:  # it could not be told from the assumption that it is true
                raise InputError(
                    f"{binding.variable.name} cannot be declared bool: write forall[b: bool](...)"
                )
            if binding.variable.name in self.taken and not may_shadow:
                raise InputError(
                    f"'{binding.variable.name}' is already in use: declare a name before using it"
                )
            renamed[binding.variable] = self.introduce(binding.variable)
            found += [renamed[binding.variable], substitute(binding.guard, renamed)]
        return [term for term in found if term != TRUE]

    def _is_statement(self, name: str, mark: str) -> bool:
        """Whether `h in H` is about a known h, or a bare name is a known statement."""
        meaning = self.scope.get(name)
        if mark.startswith("in"):
            return meaning is not None
        is_number = isinstance(meaning, Var) and meaning.sort != BOOL
        return not mark and (name in ("true", "false") or (meaning is not None and not is_number))

    def _assumed_by_symbols(self, item: Any, known: set[str]) -> list[Term]:
        if isinstance(item, str):
            return []
        from ..terms.from_sympy import symbol_assumptions

        statements = symbol_assumptions(item, dict(self.scope))
        return [statement for statement in statements if any(v.name not in known for v in statement.free)]

    def abbreviate(self, text: str, latex: str | None) -> Operator:
        head, equals, body = text.partition("=")
        if not equals:
            raise InputError("write let('name = ...') or let('name(x) = ...')")
        operator = read_definition(head, body, self.scope, hidden=True, transparent=True, latex=latex)
        if isinstance(self.scope.get(operator.name), Var):
            raise InputError(f"'{operator.name}' already names a variable")
        self.scope[operator.name] = operator
        return operator
