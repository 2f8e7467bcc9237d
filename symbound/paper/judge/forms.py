"""Flags for a formula that breaks the law of its form. They need no hypothesis, and suit a definition."""

from __future__ import annotations

from contextlib import suppress
from random import Random

import numpy as np

from ...terms import SortError, Term, Var
from ..context.forms import DENSITY, EXPANSION, MISINDEXED, TAIL, expanded, misindexed, without_remainder
from ..elaborate.meaning import Translator
from ..elaborate.question import Question
from ..elaborate.showing import shown
from ..formula.nodes import spelling, words
from ..run.numeric import Unsupported
from ..run.plainest import atoms, value
from .evidence import ENOUGH, STRONG
from .expanding import uncancelled
from .normalising import unnormalised
from .repairs import SIGN, Edit, edits

DRAWS = 200
_REASONS = {
    DENSITY: "as a density or a likelihood, its mass is not 1",
    EXPANSION: "as an expansion, it is not exact for a polynomial of its order",
    TAIL: "every probability meets this bound",
}


def misformed(question: Question) -> dict[str, object] | None:
    if question.form == MISINDEXED:
        return {"status": "suspicious", "reason": misindexed(question.claim), "score": ENOUGH}
    with suppress(SortError, Unsupported), np.errstate(all="ignore"):
        if question.form and (edit := _repair(question)):
            reason, change = _REASONS[question.form], f"{edit.kind}: {shown(edit.relation)}"
            return {"status": "suspicious", "reason": reason, "change": change, "score": STRONG}
    return None


def _repair(question: Question) -> Edit | None:
    claim = Translator(question.sorts).terms([without_remainder(question.claim)])[0]
    if question.form == DENSITY:
        return unnormalised(claim, words(spelling(question.claim.args[0])))
    if question.form == EXPANSION:
        return uncancelled(claim, expanded(question.claim))
    if not _is_vacuous(claim):
        return None
    signs = (edit for edit in edits(claim) if edit.kind == SIGN and edit.relation.args[0] == claim.args[0])
    return next((edit for edit in signs if _says_something(edit.relation)), None)


def _bounds(claim: Term) -> np.ndarray:
    """For positive names of many sizes. One from below is turned into one from above, of the complement."""
    random, bound = Random(0), claim.args[1]
    values = {atom: np.exp([random.gauss(0, 2) for _ in range(DRAWS)]) for atom in atoms(bound)}
    found = np.asarray(value(bound, values))
    return found if claim.head in ("le", "lt") else 1 - found


def _is_vacuous(claim: Term) -> bool:
    is_explicit = all(isinstance(atom, Var) or atom.loose for atom in atoms(claim.args[1]))
    return is_explicit and bool(np.all(_bounds(claim) >= 1))


def _says_something(claim: Term) -> bool:
    bounds = _bounds(claim)
    return bool(np.all(bounds >= 0) and np.any(bounds < 0.01))
