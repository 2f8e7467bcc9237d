"""Formulas and bounds for a probability that cannot be meant, whatever the variable's law is."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

import numpy as np

from ...terms import Term, Var, op, subterms
from ..elaborate.showing import shown
from ..run.plainest import atoms, value
from ..run.recipe import text_of
from .repairs import DIRECTION, REVERSED, SIGN, Edit, edits, with_parts

DRAWS = 200
_THRESHOLDS = ("\\epsilon", "\\varepsilon", "\\delta", "t", "a")
_FAR = 1e30


def out_of_range(claim: Term) -> Edit | None:
    """A sign that puts the right side between 0 and 1, where it never is for positive names."""
    if np.any(_are_chances(claim.args[1])):
        return None
    mended = [edit for edit in _signs(claim) if np.all(_are_chances(edit.relation.args[1]))]
    return min(mended, key=lambda edit: edit.old.head != "sub", default=None)


def vacuous(claim: Term) -> Edit | None:
    """A sign after which a bound that every probability meets says something."""
    is_explicit = all(isinstance(atom, Var) or atom.loose for atom in atoms(claim.args[1]))
    exponents = [part.args[0] for part in subterms(claim.args[1]) if part.head == "exp"]
    is_single = [own.head not in ("add", "sub") for own in exponents] == [True]  # a term may be negative
    if not (is_explicit and is_single and np.all(_upper(claim, {}) >= 1)):
        return None
    bounds = ((edit, _upper(edit.relation, {})) for edit in _signs(claim))
    return next((edit for edit, own in bounds if np.all(own >= 0) and np.any(own < 0.01)), None)


def wrong_event(claim: Term) -> Edit | None:
    """The other direction, where `|X| <= t` is said to become impossible as t grows, or `|X| >= t` sure."""
    event = claim.args[0].args[1].args[0]
    if event.head not in REVERSED or event.args[0].head not in ("abs", "norm"):
        return None
    size, threshold = event.args
    name = shown(threshold)  # in the event it counts as random, and so is another variable than in the bound
    if name not in _THRESHOLDS or name in map(text_of, size.free):
        return None
    far = {atom: _FAR for atom in atoms(claim.args[1]) if shown(atom) == name}
    gaps = (part for part in subterms(claim.args[1]) if part.head == "sub")
    if any(side in far for gap in gaps for side in gap.args):
        return None  # the threshold is then meant to stay below the other term
    is_about_small = (event.head in ("le", "lt")) == (claim.head in ("le", "lt"))
    if not (is_about_small and far and np.all(np.abs(_upper(claim, far)) < 1e-9)):
        return None
    turned = op(REVERSED[event.head], size, threshold)
    return Edit(DIRECTION, with_parts(claim, {event: turned}), event, turned)


def _signs(claim: Term) -> Iterator[Edit]:
    return (edit for edit in edits(claim) if edit.kind == SIGN and edit.relation.args[0] == claim.args[0])


def _drawn(formula: Term, spread: float, fixed: Mapping[Term, float]) -> Any:
    """Its values for positive names."""
    random = Random(0)
    values = {atom: np.exp([random.gauss(0, spread) for _ in range(DRAWS)]) for atom in atoms(formula)}
    return value(formula, {**values, **fixed})


def _are_chances(formula: Term) -> Any:
    found = _drawn(formula, 0.5, {})
    return (found >= 0) & (found <= 1)


def _upper(claim: Term, fixed: Mapping[Term, float]) -> Any:
    """The bound, or for one from below that on the complement."""
    found = _drawn(claim.args[1], 2, fixed)
    return found if claim.head in ("le", "lt") else 1 - found
