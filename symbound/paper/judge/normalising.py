"""A density whose mass is not 1 on any usual support, but is after one edit. That needs no context."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, product
from random import Random
from typing import Any

import numpy as np

from ...terms import INT, Lam, Num, Term, Var, op, spine, subterms
from ..formula.nodes import OPAQUE, letter
from ..run.numeric import Unsupported
from ..run.plainest import atoms, counted, masses, sizes, value
from ..run.recipe import text_of
from .repairs import (
    CONSTANT,
    EXPONENT,
    FACTOR,
    FUNCTION,
    INVERSE,
    OPERATION,
    SIGN,
    Edit,
    edits,
    summands,
    with_parts,
)

MAX_ATOMS, MAX_EDITS, DRAWS, RANGES = 8, 400, 3, 24
EXACT, NEARLY = 1e-4, 1e-3  # the error in the mass of a repair, and of what is left alone
SURE = 1e-7  # an error that one draw does not come within by chance
_SIZES = re.compile("[dDkKmMnNpqT]")  # beside π, these count dimensions or observations
_OF_LOGARITHMS = (1.0, -1.0, -0.5)  # what turns a log-likelihood, a loss and a deviance into the first
_FAR_FETCHED = (0.5, 2.0, -2.0)  # as for an amplitude, or two observations


def unnormalised(claim: Term, shown: frozenset[str]) -> Edit | None:
    """An edit that makes the right side a density, if it is none. `shown` are the letters of the left."""
    formula = claim.args[1]
    if len(atoms(formula)) > MAX_ATOMS or any(map(_is_opaque, atoms(formula))):
        return None
    law = _Law(formula, shown)
    if law.may_be_right():
        best = law.lost_dimension()
    elif (best := max(law.repairs(), key=law.likelihood, default=None)) and law.is_right_in_some_range():
        return None
    return best and best._replace(relation=op("eq", claim.args[0], best.relation.args[1]))


class _Law:
    def __init__(self, formula: Term, shown: frozenset[str]) -> None:
        self.formula, self.atoms, self.integers = formula, atoms(formula), counted(formula)
        self.shown = shown
        self.has_pi, self.is_logarithm = _has(formula, "pi"), _is_logarithm(formula)
        self.dimensions = [atom for atom in self.atoms if self.has_pi and _SIZES.fullmatch(_text(atom))]
        self.sizes = [*self.dimensions, *sizes(formula)]
        self.variables = [atom for atom in self.atoms if atom not in self.sizes]
        self.observed = [atom for atom in self.variables if _may_be_observed(atom, shown)]
        self.scales = _OF_LOGARITHMS if self.is_logarithm else (1.0,)

    def may_be_right(self) -> bool:
        if not self.has_pi and len(self.atoms) < 2:  # with no parameter, a mass of 1 would be no surprise
            return True
        gaps = (part for part in subterms(self.formula) if part.head == "sub")
        if any(gap.args[0] in self.dimensions for gap in gaps if not gap.args[1].free - {*self.sizes}):
            return True  # as n - 1 degrees of freedom, of which one observation has none
        return self._is_density(self.formula, self.variables, (*self.scales, *_FAR_FETCHED), NEARLY)

    def is_right_in_some_range(self) -> bool:
        """Its parameters may have to be above 1 or in some order, and its support may end at -R or 2t."""
        latin = [atom for atom in self.variables if not _text(atom).startswith("\\")]
        for draw in range(RANGES):
            random = Random(draw)
            values = {atom: own * random.choice((1, 3)) for atom, own in self._values(draw).items()}
            values |= dict.fromkeys(self.sizes, 1.0)
            for variable, scale, is_discrete in product(latin, self.scales, (False, True)):
                marks = [own * k for atom, own in values.items() if atom != variable for k in (1, -1, 2, -2)]
                density = self._density(self.formula, variable, scale, values)
                if any(abs(mass - 1) < SURE for mass in masses(density, marks, is_discrete=is_discrete)):
                    return True
        return False

    def lost_dimension(self) -> Edit | None:
        """A normal density of a vector, whose 2π is that of one dimension."""
        parts = list(subterms(self.formula))
        matrices = [part.args[0] for part in parts if part.head == "det"]
        circles = [part for part in parts if part == op("mul", 2, op("pi"))]
        if len(matrices) != 1 or len(circles) != 1 or _has(matrices[0], "pi") or self.is_logarithm:
            return None
        if self.dimensions or _has(self.formula, "size") or not any(a.sort.is_vector for a in self.observed):
            return None
        new = op("pow", circles[0], Var("d", INT))
        is_normal = self._is_density(self.formula, self.observed, self.scales, EXACT)
        changed = op("eq", Num(0), with_parts(self.formula, {circles[0]: new}))
        return Edit(EXPONENT, changed, circles[0], new) if is_normal else None

    def repairs(self) -> Iterator[Edit]:
        # The constants may be those of two or three dimensions.
        is_radial = _has(self.formula, "abs") or any(_text(atom) in ("r", "\\rho") for atom in self.atoms)
        is_general = bool(self.dimensions) or _has(self.formula, "size")
        if self.has_pi and op("div", 3, 2) in subterms(self.formula):
            is_radial, is_general = True, False
        flat = [atom for atom in self.observed if is_general or not (is_radial or atom.sort.is_array)]
        for edit in islice(filter(self._may_mend, edits(op("eq", Num(0), self.formula))), MAX_EDITS):
            variables = self.observed if edit.kind in (SIGN, INVERSE, FUNCTION) else flat
            with suppress(Unsupported):
                is_mended = self._is_density(edit.relation.args[1], variables, self.scales, EXACT)
                if is_mended and (edit.kind == SIGN or not self.has_pi or self._is_usual(edit)):
                    yield edit

    def likelihood(self, edit: Edit) -> tuple[bool, bool]:
        """Of being what was meant. A logarithm that opens with a minus is more often a loss."""
        first = self.formula
        while first.head in ("add", "sub", "mul", "div"):
            first = first.args[0]
        is_loss = first.head == "neg" and not self.has_pi and self.shown.isdisjoint(["l", "\\log"])
        scale = -1.0 if self.is_logarithm and is_loss else 1.0
        return self._is_usual(edit), self._is_density(edit.relation.args[1], self.observed, [scale], EXACT)

    def _is_usual(self, edit: Edit) -> bool:
        """Whether it gives a normal law whose variance is a matrix or the square of a name."""
        values, points = self._values(0), np.linspace(-4, 4, 8001)
        variances = [1.0, *(own if atom.sort.is_matrix else own**2 for atom, own in values.items())]
        peaks = (
            np.max(self._density(edit.relation.args[1], variable, scale, values)(points))
            for variable in self.observed
            for scale in self.scales
        )
        return any(abs(2 * math.pi * own * peak**2 - 1) < EXACT for peak in peaks for own in variances)

    def _may_mend(self, edit: Edit) -> bool:
        (left, changed), old, new = edit.relation.args, edit.old, edit.new
        if left != Num(0) or old.head == "sum" or set(atoms(changed)) != set(self.atoms):
            return False
        if edit.kind in (SIGN, INVERSE, FUNCTION):
            return edit.kind != FUNCTION or (self.is_logarithm and self.has_pi and new.head == "log")
        if not _has(self.formula, "pi", "Gamma", "factorial", "binomial"):
            return False
        if edit.kind == EXPONENT:
            is_resized = not old.free.isdisjoint(self.sizes) and new.head in ("add", "sub")
            # The Q of `exp(-Q/2)` may be a sum of squares.
            is_lone = old in self.atoms and sum(own == old for own in subterms(self.formula)) == 1
            return not (is_resized or is_lone or old in self.integers)
        if edit.kind == OPERATION:
            return old.head == new.head == "div" and not self.has_pi
        return edit.kind in (CONSTANT, FACTOR) and _names(old) == _names(new)

    def _is_density(
        self, formula: Term, variables: Sequence[Term], scales: Sequence[float], error: float
    ) -> bool:
        """In one of the variables, whatever the other atoms are."""

        def has_mass_one(variable: Term, scale: float, is_discrete: bool, draw: int) -> bool:
            values = self._values(draw)
            marks = [own for atom, own in values.items() if atom != variable]
            found = masses(self._density(formula, variable, scale, values), marks, is_discrete=is_discrete)
            return any(abs(mass - 1) < error for mass in found)

        return any(
            all(has_mass_one(variable, scale, is_discrete, draw) for draw in range(DRAWS))
            for variable in variables
            for scale in scales
            for is_discrete in ([False] if self.has_pi else [True, False])
        )

    def _values(self, draw: int) -> dict[Term, Any]:
        random = Random(draw)
        values = {
            atom: float(random.randint(3, 7)) if atom in self.integers else random.uniform(0.45, 0.9)
            for atom in self.atoms
        }
        return values | dict.fromkeys(self.sizes, 1.0)

    def _density(
        self, formula: Term, variable: Term, scale: float, values: dict[Term, Any]
    ) -> Callable[[Any], Any]:
        def density(points: Any) -> Any:
            own = value(formula, values | {variable: points})
            return np.exp(scale * own) if self.is_logarithm else np.sign(own) * np.abs(own) ** scale

        return density


def _is_logarithm(formula: Term) -> bool:
    """Whether it is a sum of terms, of which one is a logarithm or has π."""
    if formula.head in ("sum", "neg", "mul", "div") or isinstance(formula, Lam):
        return any(_is_logarithm(part) for part in formula.args[: 1 + (formula.head == "mul")])
    terms = [term for _, term in summands(formula)]
    has_logarithm = any(_has(term, "log") or (_has(term, "pi") and not _has(term, "exp")) for term in terms)
    return formula.head == "log" or (len(terms) > 1 and has_logarithm)


def _may_be_observed(atom: Term, shown: frozenset[str]) -> bool:
    own = letter(_text(spine(atom)[0]))
    return not atom.sort.is_matrix and (own in (*shown, *"txyzXYZ") or bool(atom.loose))


def _has(term: Term, *heads: str) -> bool:
    return any(part.head in heads for part in subterms(term))


def _text(atom: Term) -> str:
    return text_of(atom) if isinstance(atom, Var) else ""


def _is_opaque(atom: Term) -> bool:
    return _text(spine(atom)[0]).partition(":")[0] in set(OPAQUE) - {"count"}


def _names(term: Term) -> list[Term]:
    return [part for part in subterms(term) if isinstance(part, Var)]
