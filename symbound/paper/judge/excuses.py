"""What an edit does to a step that an unsaid hypothesis might do too."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from ...terms import INT, OUTCOME, Num, Term, subterms
from ..formula.nodes import ORDERS
from . import repairs
from .repairs import Edit, is_atom


def cancels(edit: Edit, claim: Term) -> bool:
    """Whether it drops an event, or makes `x - x` or `x/x`, as a hypothesis might."""

    def count(term: Term) -> int:
        parts = list(subterms(term))
        idle = sum(part.head in ("sub", "div") and part.args[0] == part.args[1] for part in parts)
        return idle - sum(part.head == "indicator" for part in parts)

    return count(edit.relation) > count(claim)


def divides_by_logarithm(claim: Term) -> bool:
    """Its sign, and so the direction, turns on whether a rate is below 1."""
    divisors = (part.args[1] for part in subterms(claim) if part.head == "div")
    return any(own.head == "log" and own.free for own in divisors)


def restores_a_name(edit: Edit, claim: Term) -> bool:
    """Whether it brings back a name that one side has lost, while the other side tells the two apart."""
    before, after = ([side.free for side in own.args] for own in (claim, edit.relation))
    return before[0] != before[1] and after[0] == after[1] and after[0] in before


def _raised_alike(claim: Term) -> Iterator[Term]:
    """The comparisons inside it whose sides have one exponent, as in `P(X^2 > t^2)`."""
    for part in (own for side in claim.args for own in subterms(side) if own.head in ORDERS):
        if all(side.head == "pow" and side.args[1] == part.args[0].args[1] for side in part.args):
            yield part


def numbered(claim: Term) -> set[Term]:
    """Its names such as `x_2`, unless it has a sum."""
    parts = list(subterms(claim))
    has_sum = any(part.head == "sum" for part in parts)
    return {
        part
        for part in parts
        if is_atom(part) and part.args and isinstance(part.args[1], Num) and not has_sum
    }


def point_events(claim: Term) -> set[Term]:
    chances = (part for part in subterms(claim) if part.head == "probability")
    return {part for chance in chances for part in subterms(chance) if part.head == "eq"}


def guards(side: Term) -> set[Term]:
    return {part for part in subterms(side) if part.head == "indicator"}


def _random_powers(claim: Term) -> set[Term]:
    powers = (part for part in subterms(claim) if part.head == "pow" and is_atom(part.args[0]))
    return {power for power in powers if any(part.sort == OUTCOME for part in subterms(power))}


def is_algebraic(edit: Edit, claim: Term) -> bool:
    """Whether no usual property of the names, such as being 0, 1, equal or symmetric, does what it does."""
    old, new = edit.old, edit.new
    if edit.kind == repairs.EXPONENT:  # an indicator, a projection and a unit vector are their own squares
        parts = [part for term in (old, new) for part in subterms(term)]
        if any(old in subterms(event) for event in _raised_alike(claim)):
            return False  # signs would make any power do
        if isinstance(old, Num) and _random_powers(claim) - _random_powers(edit.relation):
            return False
        is_unit = old.head == "norm" and is_atom(old.args[0])
        return not (is_unit or old.sort.is_matrix or (is_atom(old) and any(p.sort == OUTCOME for p in parts)))
    if edit.kind == repairs.OPERATION and old.args[0] == Num(1) and is_atom(old.args[1]):
        return False  # a label is its own inverse
    is_weighed = old.loose and any(part.head == "mul" and old in part.args for part in subterms(claim))
    if edit.kind in (repairs.OPERATION, repairs.TERM) and is_weighed and Num(1) in old.args:
        return False  # it drops a constant, whose weights may add up to 0
    if edit.kind in (repairs.SIGN, repairs.OPERATION):  # a law may be symmetric
        return not any(part.sort == OUTCOME and old.loose for part in subterms(old))
    if edit.kind == repairs.INDEX:
        return any(part.head in ("sum", "prod") for part in subterms(claim))
    if edit.kind == repairs.RANGE:  # a sequence may vanish at 0 or at its end
        return Num(2) in (old, new) or not any(name.sort.is_function for name in claim.free)
    if edit.kind == repairs.NAME:  # a count is seldom 1
        return old == Num(1)
    if edit.kind == repairs.FUNCTION:
        return "abs" not in (old.head, new.head) and all(side.free for side in claim.args)
    if edit.kind in (
        repairs.TERM,
        repairs.FACTOR,
    ):  # what comes or goes has no name, or is a polynomial in one
        before, after = (Counter(part for part in subterms(term) if not part.args) for term in (old, new))
        moved = {part for part in (before - after) + (after - before) if not isinstance(part, Num)}
        is_lone = edit.kind == repairs.TERM and moved == claim.free and len(moved) == 1
        is_count = edit.kind == repairs.FACTOR and all(part.sort == INT for part in moved)
        return not moved or is_count or (is_lone and all(part.sort.is_number for part in moved))
    return edit.kind == repairs.CONSTANT
