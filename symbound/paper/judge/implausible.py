"""Evidence of a slip that is no failure in a model: of scope, of range and of growth."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, pairwise, permutations
from typing import Any

from ...terms import INT, Num, Term, by_key, op, subterms
from ..elaborate.question import Question
from ..elaborate.showing import plain_name
from ..formula.nodes import OPAQUE, names, walk
from ..run.trial import Trial
from . import repairs
from .grounds import FEWEST_MODELS, MODELS
from .repairs import Edit, borrowed_parts, edits, is_trivial

_LONG = 10  # parts of a formula
_SIZES = (24, 48, 96, 192)


def escaped(question: Question) -> str:
    """A bound name that the other side has in the place of an end of its range: `sum(1, i, 1, n) = i`."""
    for bound, other in (question.claim.args, question.claim.args[::-1]) if question.escaped else ():
        for part in walk(bound) if other.op != "name" else ():
            ends = {name for end in part.args[1:] if end.op == "name" for name in names(end)}
            if (
                part.text in question.escaped
                and part.text in names(other)
                and ends - names(other) == ends != set()
            ):
                return f"{plain_name(part.text)} is used outside the sum or integral that binds it"
    return ""


def miscopied_part(question: Question, trial: Trial) -> Edit | None:
    """Another of the step's own parts that mends it, if it can only be a slip."""
    if not _is_miscalculated(question, trial):
        return None
    trial.refuel()
    edits = (own for own in borrowed_parts(trial.claim) if not is_trivial(own.relation))
    kept = (own for own in edits if all(side.free == trial.claim.free for side in own.relation.args))
    return next((own for own in kept if trial.support(own.relation)), None)


def _is_miscalculated(question: Question, trial: Trial) -> bool:
    """Whether a long link of a chain equates two explicit formulas in the same numbers, and they differ.

    No hypothesis may bear on it, and no usual one make it right: a name that is 0 or 1, or two that are tied.
    """
    claim, written = trial.claim, question.claim
    is_explicit = all(
        part.op not in OPAQUE and (part.op != "name" or not part.args) for part in walk(written)
    )
    if claim.head != "eq" or question.doubts or not (is_explicit and question.neighbours) or trial.held:
        return False
    left, right = (side.free for side in claim.args)
    is_numeric = all(name.sort.is_number for name in claim.free) and len(claim.free) > 1
    has_relation = any(term.head == "eq" and term.free & claim.free for term in trial.hypotheses)
    if (
        left != right
        or has_relation
        or not is_numeric
        or len(walk(written)) < _LONG
        or len(trial.failed) < MODELS // 2
    ):
        return False
    x_and_y = list(permutations(sorted(claim.free, key=by_key), 2))
    ties = [
        op("eq", x, value)
        for x, y in x_and_y
        for value in (y, op("sub", 1, y), op("div", 1, y), op("pow", y, 2))
    ]
    labels = [[op("eq", x, value) for value in pair] for x in claim.free for pair in ((0, 1), (1, -1))]
    return not any(
        all(Trial([case], claim).run(FEWEST_MODELS, until_failure=True).tested for case in cases)
        for cases in (*([tie] for tie in ties), *labels)
    )


def negative_probability(trial: Trial) -> Edit | None:
    """For `P(A) = formula`, where that is negative in every model: a sign that puts it between 0 and 1."""
    claim = trial.claim
    if claim.head != "eq" or claim.args[0].head != "probability":
        return None
    if any(name.sort.is_function for name in claim.args[1].free):  # nothing is known of their signs
        return None
    hypotheses = [term for term in trial.hypotheses if term.free <= claim.args[1].free]
    negative = Trial(hypotheses, op("lt", claim.args[1], 0)).run(MODELS, until_failure=True)
    if negative.tested < MODELS // 2:
        return None
    for edit in (edit for edit in edits(claim) if edit.kind == repairs.SIGN):
        value = edit.relation.args[1]
        if negative.support(op("and", op("ge", value, 0), op("le", value, 1))):
            return edit
    return None


def grows(relation: Term) -> bool | None:
    """For `a <= c*b` in one integer: whether `a/b` grows like a power of it. None if that is not clear."""
    if [name.sort for name in relation.free] != [INT]:
        return None
    (name,), (left, right) = relation.free, relation.args
    ratios: list[Any] = []
    for size in _SIZES:
        trial = Trial([op("eq", name, size)], relation).run(1)
        ratios.append(trial.value(trial.models[0], op("div", left, right)) if trial.models else None)
        if ratios[-1] is None:
            return None
    steps = [(abs(before), abs(after)) for before, after in pairwise(ratios)]
    if all(after > 1.8 * before > 0 for before, after in steps):
        return True
    return False if all(after <= 1.1 * before for before, after in steps) else None


def cancelling(relation: Term) -> Iterator[Edit]:
    """For `a = b + O(c)`: the changes to a coefficient after which `a - b` grows no faster than `c`."""
    left, right = relation.args
    if left.head == "abs" and left.args[0].head == "sub" and any(isinstance(p, Num) for p in subterms(left)):
        own = (
            edit
            for edit in edits(op("le", *left.args[0].args))
            if edit.kind in (repairs.CONSTANT, repairs.FACTOR)
        )
        for edit in islice(own, 60):
            if (
                edit.old.free == edit.new.free
                and grows(op("le", op("sub", *edit.relation.args), right)) is False
            ):
                yield edit
