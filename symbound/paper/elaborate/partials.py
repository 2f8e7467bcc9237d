"""A derivative in one entry of a family, such as `w_j`, as an ordinary derivative.

The formula is rewritten with `w_j + h` for that entry wherever it stands: by itself, as a term of a sum,
or inside `w^T x`. The kernel then checks the derivative in `h` at 0.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import reduce

from ..context.instances import can_bind, substituted
from ..formula.entries import entry_of
from ..formula.nodes import (
    BINDERS,
    OPAQUE,
    RANDOM,
    SLOT,
    Node,
    is_square,
    is_unrestricted,
    letter,
    names,
    node,
    number,
    script_slots,
    spelling,
    stem,
    unbolded,
    walk,
    words,
)
from .meaning import fits
from .sorts import Sorts

_ZERO = number(0)
_STAGES = {"t", "l", "\\ell", "L", "T"}  # times and layers
_BASES = ("\\phi", "\\varphi")  # features, which have no weights inside


class _Tangled(Exception):
    """It is not clear how a part depends on the entry."""


def has_partial(formula: Node) -> bool:
    return any(part.op == "partial" for part in walk(formula))


def along_entries(formula: Node, around: Sequence[Node], sorts: Sorts) -> Node:
    """`around` are the step and its hypotheses. A derivative that cannot be rewritten is an opaque atom."""
    if not has_partial(formula):
        return formula
    inside = formula._replace(args=tuple(along_entries(arg, around, sorts) for arg in formula.args))
    if formula.op != "partial":
        return inside
    body, entry = inside.args
    step = Node("name", "\\mathsf{h}" + "'" * sum(part.op == "partial" for part in walk(formula.args[0])))
    if _has_tied_member(body, entry, around):
        return Node("opaque", spelling(formula))
    line = _Line(entry, step, _dependent(entry, around), around)
    try:
        result = Node("derivative", step.text, (line.moved(body, {}), step, _ZERO))
        result = line.slope(body) if line.hides(body) else result
    except _Tangled:
        return Node("opaque", spelling(formula))
    return result if fits(result, sorts) else Node("opaque", spelling(formula))


def _shows(value: Node, entry: Node) -> bool:
    """Whether the letter of the entry is anywhere in it."""
    return any(letter(entry.text) in words(part.text) for part in walk(value))


def _has_tied_member(body: Node, entry: Node, around: Sequence[Node]) -> bool:
    """Whether another member of the family may depend on the entry, as a later state does on an earlier."""
    members = [own for own in walk(body) if own[:2] == entry[:2] and own != entry]
    pairs = [pair for own in members for pair in zip(own.args, entry.args, strict=True) if pair[0] != pair[1]]
    equations = (part.args for formula in around for part in walk(formula) if part.op == "eq")
    return any(names(index) & names(own) or _STAGES & names(own) for index, own in pairs) or any(
        members and name[:2] == entry[:2] and not has_partial(value) and names(value)
        for sides in equations
        for name, value in (sides, sides[::-1])
        if name == sides[0] or _shows(value, entry)
    )


def bystanders(claim: Node) -> dict[str, Node]:
    """The names that count as constant under a derivative that shows its entry, each with that entry."""
    partials = (part.args for part in walk(claim) if part.op == "partial" and _shows(*part.args))
    return {
        name: entry
        for body, entry in partials
        for name in sorted(_quantities(body))
        if letter(name) != letter(entry.text) and not name.endswith(")")
    }


def _dependent(entry: Node, around: Sequence[Node]) -> frozenset[str]:
    """The names that are differentiated with no sign of the entry, and those that equations tie to it."""
    bodies = (part.args[0] for formula in around for part in walk(formula) if part.op == "partial")
    found = {name for body in bodies if not _shows(body, entry) for name in _quantities(body)}
    equations = [part.args for formula in around for part in walk(formula) if part.op == "eq"]
    for _ in equations:
        for name, value in (pair for sides in equations for pair in (sides, sides[::-1])):
            if (
                name.op == "name"
                and not has_partial(value)
                and (_shows(value, entry) or names(value) & found)
            ):
                found.add(name.text)
    return frozenset(found)


def _quantities(value: Node) -> set[str]:
    """Its names, without their indices and arguments, and without the limits of its sums."""
    inside = value.args[:1] if value.op == "sum" else value.args
    return {value.text} if value.op == "name" else set[str]().union(*map(_quantities, inside))


@dataclass(frozen=True)
class _Line:
    """The line on which `entry` moves by `step`, and all else stays but the `dependent` names."""

    entry: Node
    step: Node
    dependent: frozenset[str]
    around: Sequence[Node]

    def moved(self, value: Node, meets: Mapping[Node, bool]) -> Node:
        """`meets` says of the index of each sum around it whether that is the entry's own."""
        if value.op == "name" and value.text == self.entry.text:
            return self._of_member(value, meets)
        if self.hides(value):
            return self._shifted(value, self.slope(value))
        is_inner = value.op == "inner" or (value.op, value.text) == ("mul", "\\cdot")
        if is_inner and any(map(self._is_whole, value.args)):
            return self._of_product(value)
        if is_square(value) and value.args[0].op == "norm" and self._is_whole(value.args[0].args[0]):
            return self._of_square(value)
        if value.op == "sum":
            return self._of_sum(value, meets)
        is_binder = value.op in BINDERS and not value.text.startswith("\\mathsf{h}")
        is_akin = (
            value.op == "name" and letter(value.text) == letter(self.entry.text) and not self._is_slope(value)
        )
        if is_binder or is_akin or value.op in (*OPAQUE, *RANDOM):
            raise _Tangled
        return value._replace(args=tuple(self.moved(arg, meets) for arg in value.args))

    def hides(self, value: Node) -> bool:
        """Whether it is a name that may vary in some way that its arguments do not show."""
        if value.op != "name" or value.text == self.entry.text or self._is_whole(value):
            return False
        if value.text in self.dependent or self._is_slope(value) or any(map(self._is_whole, value.args)):
            return True
        is_moved = _shows(value, self.entry) or not self.dependent.isdisjoint(names(value))
        return value.text.endswith(f"{SLOT})") and not is_moved and letter(value.text) not in _BASES

    def slope(self, value: Node) -> Node:
        """The derivative of such a name, as a name of its own."""
        return Node("name", f"\\partial_{{{self.entry.text}}} {value.text}", (*self.entry.args, *value.args))

    @staticmethod
    def _is_slope(value: Node) -> bool:
        return value.text.startswith("\\partial_")

    def _is_whole(self, value: Node) -> bool:
        return value.op == "name" and unbolded(value.text) == unbolded(stem(self.entry.text))

    def _shifted(self, value: Node, rate: Node) -> Node:
        return node("add", value, node("mul", self.step, rate))

    def _of_member(self, member: Node, meets: Mapping[Node, bool]) -> Node:
        open_questions = []
        for index, own in zip(member.args, self.entry.args, strict=True):
            if meets.get(index) is False or (index != own and index.op == own.op == "number"):
                return member
            if index not in meets and not names(index).isdisjoint(bound.text for bound in meets):
                raise _Tangled
            open_questions += [node("eq", index, own)] * (index not in meets and index != own)
        if not open_questions:
            return node("add", member, self.step)
        return self._shifted(
            member, node("indicator", reduce(lambda a, b: node("and", a, b), open_questions))
        )

    def _of_square(self, square: Node) -> Node:
        if len(self.entry.args) != 1:
            raise _Tangled
        return self._shifted(square, node("add", node("mul", number(2), self.entry), self.step))

    def _of_product(self, product: Node) -> Node:
        others = [arg for arg in product.args if not self._is_whole(arg)]
        if not others:
            return self._of_square(product)
        if len(self.entry.args) != 1 or others[0].op != "name" or self.moved(others[0], {}) != others[0]:
            raise _Tangled
        return self._shifted(product, self._coordinate(others[0]))

    def _coordinate(self, vector: Node) -> Node:
        """One that the step does not spell gets a name of its own."""
        if script_slots(vector.text) < len(vector.args):
            raise _Tangled
        unspelled = Node("name", f"({vector.text})_{{{SLOT}}}", (*vector.args, *self.entry.args))
        return entry_of(vector, self.entry.args[0], self.around[0]) or unspelled

    def _of_sum(self, total: Node, meets: Mapping[Node, bool]) -> Node:
        """Only its term at the entry's own index moves with the members that it counts along."""
        body, *ends = total.args
        index = Node("name", total.text)
        members = (part for part in walk(body) if (part.op, part.text) == ("name", self.entry.text))
        places = {k for member in members for k, arg in enumerate(member.args) if arg == index}
        if len(places) > 1 or index in meets or any(_shows(end, self.entry) for end in ends):
            raise _Tangled
        others = self.moved(body, {**meets, index: False})
        if others != body and total.text in names(self.entry):  # the sum would capture the entry's index
            raise _Tangled
        rest = total._replace(args=(others, *ends))
        if not places:
            return rest
        place = {total.text: self.entry.args[min(places)]}
        change = node("sub", self.moved(body, {**meets, index: True}), others)
        if not can_bind(change, place) or not (ends[1:] or is_unrestricted(total)):
            raise _Tangled
        change = substituted(change, place)
        if ends[1:]:
            change = node("mul", node("indicator", node("between", place[total.text], *ends)), change)
        return node("add", rest, change)
