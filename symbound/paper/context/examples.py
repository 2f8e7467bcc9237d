"""Steps about matrices that the text has written out and named, as steps about their entries."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import reduce

from ..formula.blocks import Grid, determinant, entrywise, inverse, multiplied, times
from ..formula.cursor import Declined, Habits, Notes
from ..formula.nodes import (
    OPAQUE,
    ORDERS,
    SLOT,
    Node,
    is_capital,
    letter,
    names,
    node,
    number,
    size,
    unbolded,
    walk,
)
from .scope import ENDED, Fact
from .state import State

MAX_DEPTH, MAX_POWER = 4, 4  # of names for names, and of a matrix
MAX_ENTRY = 300  # parts of one, once it is worked out
Value = Grid | Node


def worked_out(formula: Node, state: State, revalued: Collection[Node], notes: Notes) -> Node:
    """The step is left alone unless one side is explicit. Its display gives the `revalued` a new value."""
    if not state.grids or formula.op not in ORDERS:
        return formula
    if formula.args[0].op == "name":  # it may be getting a new value
        return formula
    scope = state.scope
    live = [fact for fact in scope.facts if fact.origin not in ENDED]
    live += [old.fact for old in scope.results if not (old.is_withdrawn or old.fact.is_surmised)]
    valued = (fact for fact in sorted(live, key=lambda own: own.moment) if fact.formula.op == "eq")
    values = {own.formula.args[0]: own for own in valued if own.formula.args[0] not in revalued}
    work = _Work(values, state.grids, state.habits(), formula)
    if not work.is_worthwhile():
        return formula
    try:
        left, right = (work.value(side) for side in formula.args)
        if isinstance(left, Node) and isinstance(right, Node):
            result = formula._replace(args=(left, right))
        elif isinstance(left, Node) or isinstance(right, Node) or formula.op != "eq":
            return formula
        else:
            result = entrywise(left, right, notes)
    except Declined:
        return formula
    for fact in work.used:
        notes.suppose(f"{fact.source} (line {fact.line})")
    entries = {cell for grid in work.met for row in grid for cell in row}
    if about := sorted(set[str]().union(*map(names, entries))):
        notes.suppose(f"the entries in {', '.join(about).replace(SLOT, '.')} are real numbers")
    if any(part.op == "pow" and part.args[1] == number(-1) for part in walk(formula)):
        notes.suppose("the inverse exists")
    notes.is_worked_out = True
    subjects = (fact.formula.args[0].text for fact in work.used)
    is_spoken_of = any(state.prose.last_mention.get(name, -1) > work.latest for name in subjects)
    notes.is_ambiguous |= is_spoken_of or "i" in about or entries <= {number(0), number(1)}  # or bits
    # As "a rotation has det A = 1", it may be about any matrix of that name, or be a condition.
    notes.is_ambiguous |= formula.op != "eq" or not {number(0), number(1)}.isdisjoint(formula.args)
    return result


@dataclass
class _Work:
    values: Mapping[Node, Fact]
    grids: Mapping[str, Grid]
    habits: Habits
    step: Node
    used: list[Fact] = field(default_factory=list)
    met: list[Grid] = field(default_factory=list)

    @property
    def latest(self) -> int:
        return max(fact.moment for fact in self.used)

    def is_worthwhile(self) -> bool:
        are_named = [any(map(self._is_named, walk(side))) for side in self.step.args]
        has_grid = any(part.op in OPAQUE and part.text in self.grids for part in walk(self.step))
        return any(are_named) and (has_grid or not all(are_named))

    def _is_named(self, name: Node, depth: int = 0) -> bool:
        if name.op != "name" or name not in self.values or depth == MAX_DEPTH:
            return False
        parts = walk(self.values[name].formula.args[1])
        return name not in parts and any(
            own.text in self.grids or self._is_named(own, depth + 1) for own in parts
        )

    def value(self, part: Node, depth: int = 0) -> Value:
        if part.op in OPAQUE and part.text in self.grids:
            self.met.append(self.grids[part.text])
            return self.met[-1]
        if self._is_named(part) and depth < MAX_DEPTH:
            self.used += [self.values[part]] * (self.values[part] not in self.used)
            return self.value(self.values[part].formula.args[1], depth + 1)
        if part.op == "name" or part.op in OPAQUE:
            return self._unknown(part)
        if part.op in ("add", "sub") and any(map(self._is_multiple_of_identity, part.args)):
            return self._shifted(part, depth)
        args = [self.value(arg, depth) for arg in part.args]
        numbers = [arg for arg in args if isinstance(arg, Node)]
        if len(numbers) == len(args) and part.op not in ("transposed", "inner", "norm"):
            return part._replace(args=tuple(numbers))
        if part.op == "mul" and part.text and not numbers:  # it may be taken entry by entry
            raise Declined(None)
        found = _operated(part.op, args)
        cells = [found] if isinstance(found, Node) else [cell for row in found for cell in row]
        if max(map(size, cells)) > MAX_ENTRY:
            raise Declined(None)
        return found[0][0] if isinstance(found, list) and list(map(len, found)) == [1] else found

    def _unknown(self, name: Node) -> Value:
        """A number, or a vector whose entries the step numbers."""
        family = f"{unbolded(name.text)}_{{{SLOT}}}"
        cells = (cell for part in walk(self.step) for row in self.grids.get(part.text, ()) for cell in row)
        parts = (own for whole in (self.step, *cells) for own in walk(whole))
        shown = {own for own in parts if own.text == family and not name.args}
        entries = [Node("name", family, (number(k),)) for k in range(1, len(shown) + 1)]
        if len(shown) > 1 and shown == set(entries):
            return [[entry] for entry in entries]
        is_array = self.habits.is_vector(name.text) or self.habits.sort(name.text) not in ("", "int", "real")
        if name.op != "name" or is_array or is_capital(name.text) or any(map(self._is_named, walk(name))):
            raise Declined(None)
        return name

    def _shifted(self, total: Node, depth: int) -> Value:
        """As `A - \\lambda I`, where the other term says how large the identity is."""
        place = 0 if self._is_multiple_of_identity(total.args[0]) else 1
        unit, grid = total.args[place], self.value(total.args[1 - place], depth)
        factor = self.value(unit.args[0], depth) if unit.args else number(1)
        if isinstance(grid, Node) or not isinstance(factor, Node):
            raise Declined(None)
        places = range(len(grid))
        diagonal = [[factor if row == column else number(0) for column in places] for row in places]
        return _operated(total.op, [grid, diagonal] if place else [diagonal, grid])

    def _is_multiple_of_identity(self, part: Node) -> bool:
        last = part.args[1] if part.op == "mul" else part
        return last.op == "name" and letter(last.text) == "I" and not (last.args or last in self.values)


def _operated(operator: str, args: list[Value]) -> Value:
    match operator, args:
        case "add" | "sub", [list(a), list(b)] if list(map(len, a)) == list(map(len, b)):
            return [
                [node(operator, *pair) for pair in zip(*rows, strict=True)] for rows in zip(a, b, strict=True)
            ]
        case "neg", [list(a)]:
            return [[node("neg", entry) for entry in row] for row in a]
        case "mul", [list(a), list(b)]:
            return multiplied(a, b)
        case "mul", [Node() as factor, list(b)]:
            return [[times(factor, entry) for entry in row] for row in b]
        case "div", [list(a), Node() as divisor]:
            return [[node("div", entry, divisor) for entry in row] for row in a]
        case "transposed", [list(a)]:
            return [list(column) for column in zip(*a, strict=True)]
        case "inner", [list(a), list(b)] if len(a[0]) == 1:
            return multiplied([[row[0] for row in a]], b)
        case "norm", [list(a)] if len(a[0]) == 1:
            return node("sqrt", multiplied([[row[0] for row in a]], a)[0][0])
        case "det" | "abs", [list(a)]:
            return determinant(a)
        case "trace", [list(a)] if len(a) == len(a[0]):
            return reduce(lambda x, y: node("add", x, y), (row[k] for k, row in enumerate(a)))
        case "pow", [list(a), Node() as power] if power == number(-1):
            return inverse(a)
        case "pow", [list(a), Node("number", digits)] if digits.isdigit() and 1 < int(digits) <= MAX_POWER:
            return reduce(multiplied, [a] * int(digits))
    raise Declined(None)
