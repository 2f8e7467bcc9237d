"""Notation that looks like arithmetic and is not: differentials, sums of sets, and constants that change."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence, Set

from ..formula.cursor import Habits
from ..formula.nodes import Node, carriers, factors, names, stem, walk
from .scope import Fact

CONSTANTS = "the constants"  # is redefined where they may change from line to line
_DIFFERENTIALS = ("d", "\\mathrm{d}", "\\delta")
_UNSPECIFIED = re.compile(r"\\mathrm\{([Cc]onst(ant)?s?|cst|poly(log)?)\}")


def doubted_arithmetic(relation: Node, sorts: Mapping[str, str]) -> str:
    """The guess, if the step is read as arithmetic only by one. It is then neither proved nor flagged."""
    sums = (part for part in walk(relation) if part.op in ("add", "sub"))
    for name in (own.text for part in sums for own in carriers(part) if sorts.get(own.text) == "set"):
        return f"the set {name} adds as a number does"
    for letter in _DIFFERENTIALS if relation.op == "eq" else ():
        if letter not in sorts and _is_differential(Node("name", letter), relation):
            return f"{letter} is a factor, and no differential"
    return ""


def _is_differential(letter: Node, equation: Node) -> bool:
    """Whether it stands before several different things, and nowhere else."""
    products = [part for part in walk(equation) if part.op == "mul" and not part.text]
    operands = [part.args[1] for part in products if factors(part.args[0])[-1] == letter]
    return len(set(operands)) > 1 and len(operands) == sum(part == letter for part in walk(equation))


def has_unspecified(relation: Node, matrices: Set[str], facts: Sequence[Fact], habits: Habits) -> bool:
    """Whether it has a name that may stand for something else each time, so that a failure shows nothing."""
    letters = "Cc" if habits.is_redefined(CONSTANTS) else "C"
    valued = {name for fact in facts if fact.defines for name in fact.subjects} | matrices
    shared = names(relation.args[0]) & names(relation.args[-1]) - valued
    is_generic = any(stem(name) in letters and not name.endswith(")") for name in shared if stem(name))
    return is_generic or any(map(_UNSPECIFIED.match, names(relation)))
