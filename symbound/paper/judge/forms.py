"""Flags for a formula that breaks the law of its form. They need no hypothesis, and suit a definition."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from ...terms import SortError, Term
from ..context import forms
from ..elaborate.meaning import Translator
from ..elaborate.question import Question
from ..elaborate.showing import plain_name, shown
from ..elaborate.sorting import fitting_sorts
from ..formula.cursor import Habits
from ..formula.nodes import Node, spelling, stem, words
from ..run.numeric import Unsupported
from ..run.recipe import text_of
from .chances import out_of_range, vacuous, wrong_event
from .evidence import ENOUGH
from .expanding import uncancelled
from .normalising import unnormalised
from .repairs import Edit


def misformed(question: Question) -> dict[str, object] | None:
    flag: dict[str, object] = {"status": "suspicious", "score": ENOUGH}
    with suppress(SortError, Unsupported), np.errstate(all="ignore"):
        if question.form == forms.MISINDEXED:
            return flag | {"reason": forms.misindexed(question.claim)}
        if question.form == forms.DESIGN:
            reason = _made_square(question.claim)
            return flag | {"reason": reason} if reason else None
        for reason, edit in _findings(question) if question.form else ():
            if edit is not None:
                change = f"{edit.kind}: {shown(edit.relation)}"
                return flag | {
                    "reason": reason,
                    "change": change,
                }
    return None


def _findings(question: Question) -> Iterator[tuple[str, Edit | None]]:
    """What may be wrong with it, each with the edit that shows it to be so."""
    claim = Translator(question.sorts).terms([forms.without_remainder(question.claim)])[0]
    if question.form == forms.DENSITY:
        letters = words(spelling(question.claim.args[0]))
        yield "as a density or a likelihood, its mass is not 1", unnormalised(claim, letters)
    elif question.form == forms.EXPANSION:
        edit = uncancelled(claim, forms.expanded(question.claim))
        yield "it is not exact for a function that is linear, or of its own order", edit
    elif question.form == forms.CHANCE:
        yield "it is not between 0 and 1", out_of_range(claim)
    elif question.form == forms.TAIL:
        yield "every probability meets this bound", vacuous(claim)
        yield "it fails for a large threshold, whatever the law", wrong_event(claim)


def _made_square(formula: Node) -> str:
    """Why, if the step alone forces the matrix of the data to have as many rows as columns."""
    name = forms.design_matrix(formula)
    sorts = fitting_sorts(formula, [], Habits({stem(name): "matrix"}))
    claim: Term = Translator(sorts).terms([formula])[0]
    shapes = [own.sort.shape for own in claim.free if text_of(own) == name and own.sort.is_matrix]
    is_square = bool(shapes) and len(set(shapes[0])) == 1
    return f"the shapes fit only if {plain_name(name)} is square" * is_square
