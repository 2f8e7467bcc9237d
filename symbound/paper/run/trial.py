"""A claim in many models of its hypotheses, and the search for one where it fails."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from typing import Any

import numpy as np

from ...terms import COMPARISONS, Term
from .evaluation import code, margin
from .fitting import cells_of, first_broken, fit, to_check, varied
from .model import Exhausted, Fuel, Model
from .numeric import NO_VALUE, Unsupported, magnitude
from .recipe import Recipe

FUEL = 40_000  # evaluations for one batch of models: about a tenth of a second
_DOUBT = 100  # a gap of fewer rounding errors than this is no failure
_PATIENCE = 8  # draws without a model, after which none is expected


@contextmanager
def _calculating() -> Iterator[None]:
    with np.errstate(all="raise", under="ignore"), suppress(Exhausted, Unsupported):
        yield


class Trial:
    """`models` meet every hypothesis. The claim `held` in some of them, and `failed` in some."""

    def __init__(self, hypotheses: Sequence[Term], claim: Term) -> None:
        self.hypotheses, self.claim = list(hypotheses), claim
        self.models: list[Model] = []
        self.held: list[Model] = []
        self.failed: list[Model] = []
        self._recipe, self._fuel, self._draws = Recipe(hypotheses, claim), Fuel(0), 0
        self._is_stuck = False  # it ran out of work, or met what cannot be evaluated
        self._checks = list(dict.fromkeys(to_check(Model(self._recipe, 0, self._fuel), hypotheses)))

    @property
    def tested(self) -> int:
        return 0 if self.failed else len(self.held)

    @property
    def is_spotted(self) -> bool:
        """Whether a failure may be due to a hypothesis about all points that was checked only at some."""
        return any(model.is_spotted for model in self.failed)

    def run(self, count: int, *, until_failure: bool = False) -> Trial:
        """Draw until there are `count` models, or the work allowed is spent."""
        if self._is_stuck:
            return self
        self.refuel()
        self._is_stuck = True
        if not self.models:
            self._fuel.left = FUEL // 2  # the first is soon found, or never
        with _calculating():
            while len(self.models) < count and not (until_failure and self.failed):
                if self._draws >= _PATIENCE + 6 * len(self.models):
                    break
                self._draws += 1
                model = Model(self._recipe, self._draws, self._fuel)
                with suppress(*NO_VALUE):
                    if fit(model, self._checks, self.claim):
                        self._add(model)
                        if len(self.models) == 1:
                            self.refuel()
            self._is_stuck = False
        self.refuel()
        return self

    def _add(self, model: Model) -> None:
        verdict = _outcome(model, self.claim)
        self.models.append(model)
        if verdict is not None:
            (self.held if verdict else self.failed).append(model)

    def refuel(self) -> None:
        is_dear = (
            self._recipe.independent or self._recipe.laws or self._recipe.is_smooth
        )  # many outcomes, or many nodes
        self._fuel.left = FUEL * (4 if is_dear else 1)

    @property
    def is_spent(self) -> bool:
        return self._fuel.left < 0

    def outcome(self, model: Model, statement: Term) -> bool | None:
        """None where it is undefined or too close to call."""
        with _calculating():
            return _outcome(model, statement)
        return None

    def value(self, model: Model, term: Term) -> Any:
        with _calculating(), suppress(*NO_VALUE):
            return code(term)(model, ())
        return None

    def failing_sides(self) -> list[Any]:
        """The values of the claim's sides where it first fails. Empty if it never does."""
        return [self.value(model, side) for model in self.failed[:1] for side in self.claim.args]

    def support(self, statement: Term, most: float = math.inf) -> int:
        """In how many of the models another statement holds, up to `most`. 0 if it fails in one."""
        count = lost = 0
        with _calculating():
            for model in (*self.failed, *(model for model in self.models if model not in self.failed)):
                verdict = _outcome(model, statement)
                count, lost = count + bool(verdict), lost + (verdict is None and model in self.failed)
                if verdict is False or lost > 1 + len(self.failed) // 4:
                    return 0
                if count >= most:
                    break
            return count
        return 0

    def strain(self, moves: int = 120) -> None:
        """Look for a failure of an inequality, downhill from the models where it has least room."""
        if self.failed or self.claim.head not in ("le", "lt", "ge", "gt"):
            return

        def room(model: Model) -> float:
            gap, error = margin(self.claim, model, ())
            return float(gap / (error or 1e-9))

        for model in self.descents(self.held, room, moves):
            if self.outcome(model, self.claim) is False:
                self._add(model)
                return

    def descents(self, starts: Sequence[Model], height: Callable[[Model], float], moves: int) -> list[Model]:
        """Other models of the hypotheses, in which `height` is as low as a few random moves can make it."""
        self.refuel()
        found = []
        with _calculating(), suppress(*NO_VALUE):
            for start in sorted(starts, key=height)[:3]:
                model = copy(start)
                model.cells, model.memo = dict(start.cells), {}
                self._descend(model, height, moves // 3)
                found.append(model)
        self.refuel()
        return found

    def _descend(self, model: Model, height: Callable[[Model], float], moves: int) -> None:
        cells, lowest = cells_of(model, self.claim), height(model)
        for _ in range(moves if cells else 0):
            cell = model.random.choice(cells)
            old = model.cells[cell]
            with suppress(*NO_VALUE):
                new = varied(model, cell, old, model.random.choice((0.1, 0.4, 1.5)))
                model.put(cell, new)
                is_tame = not isinstance(new, float | np.ndarray) or 1e-3 < magnitude(new) < 1e3
                is_tame &= type(new) is not int or 0 < new < 30
                now = height(model) if is_tame else lowest
                if now < lowest and first_broken(model, self._checks, self.claim) is None:
                    lowest = now
                    continue
            model.put(cell, old)


def rounded(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return f"({', '.join(map(rounded, value))})"
    return "undefined" if value is None else f"{value:.4g}"


def _outcome(model: Model, statement: Term) -> bool | None:
    try:
        if statement.head not in COMPARISONS:
            return bool(code(statement)(model, ()))
        gap, error = margin(statement, model, ())
    except NO_VALUE:
        return None
    if statement.head == "ne":
        return True if magnitude(gap) > error else None
    if statement.head == "eq":
        gap = -magnitude(gap)
    if statement.head in ("lt", "gt") and abs(gap) <= error:
        return None if error else False
    return True if gap >= -error else False if gap < -_DOUBT * error else None
