"""A model: the values of names, drawn as they are asked for."""

from __future__ import annotations

import math
from itertools import product
from random import Random
from typing import Any

import numpy as np

from ...terms import BOOL, INT, OUTCOME, REAL, Sort, Term, Var
from .numeric import Undefined, Unsupported
from .objects import Ball, Bowl, Wave, matrix, normal
from .recipe import Recipe, signature

Cell = tuple[Any, ...]  # a name, and the arguments at which it has a value of its own
COINS = 5  # the most variables that can be independent
# The middle and the spread of the logarithm of a number.
_SCALES = ((0.0, 0.7), (-1.0, 0.6), (0.0, 1.5), (1.0, 0.7), (0.0, 0.4), (-3.0, 1.0), (-0.7, 0.4), (2.0, 1.0))


class Exhausted(Exception):
    """The work allowed for a step is spent."""


class Fuel:
    """Work is counted in evaluations, so that load cannot change a verdict."""

    def __init__(self, amount: int) -> None:
        self.left = amount

    def spend(self, amount: int) -> None:
        self.left -= amount
        if self.left < 0:
            raise Exhausted


class Model:
    """`cells` hold what was drawn, and `memo` what was computed from it. `reads` are the cells looked at.

    `peak` is the largest summand met and `precision` the share of it that may be rounding.
    `is_spotted` says that a statement about all numbers or vectors was checked only at `points`.
    """

    def __init__(self, recipe: Recipe, seed: int, fuel: Fuel) -> None:
        self.recipe, self.seed, self.fuel, self.random = recipe, seed, fuel, Random(seed)
        self.cells: dict[Cell, Any] = {}
        self.memo: dict[Any, Any] = {}
        self.reads: dict[Cell, None] = {}
        self.points: dict[Sort, list[Any]] = {}
        self.peak, self.precision, self.is_spotted, self.last_index = 0.0, 0.0, False, 3
        self.sizes: dict[Sort, int] = {}
        self._fixed: dict[Any, Any] = {}  # what is drawn once and never nudged
        self._coins: dict[Cell, int] = {}
        self._scale = _SCALES[seed % len(_SCALES)]
        self.outcomes: list[Any] = list(product((0, 1), repeat=COINS)) if recipe.independent else [0, 1, 2]

    def put(self, cell: Cell, value: Any) -> None:
        self.cells[cell] = value
        self.memo.clear()

    def length(self, size: Sort) -> int:
        if size not in self.sizes:
            self.sizes[size] = size.numeral or self.random.choice((2, 3, 3, 4))
        if self.sizes[size] > 12:
            raise Unsupported
        return self.sizes[size]

    def shape(self, sort: Sort) -> list[int]:
        return [self.length(size) for size in sort.shape or sort.args] or [1]

    def stored(self, name: Var, args: tuple[Any, ...]) -> Any:
        """The value of a name that no rule computes."""
        domains, result = signature(name.sort)
        if self.recipe.laws and OUTCOME in (*domains, *result.args):
            raise Unsupported  # only the variables with named laws, and what they define, have values
        if args and (self.recipe.is_bowl(name) or (result == BOOL and domains[-1].is_vector)):
            return self.whole(name, args[:-1])(args[-1])
        if OUTCOME in domains and name in self.recipe.independent:
            args = self._tossed(name, args, domains.index(OUTCOME))
        moves = self.recipe.is_smooth and any(sort == REAL or sort.is_array for sort in domains)
        if moves and (result == REAL or result.is_array):
            return self._wave(name, args, domains, result)
        cell = (name, *map(key, args))
        self.reads[cell] = None
        if cell not in self.cells:
            self.cells[cell] = self.drawn(cell)
        return self.cells[cell]

    def whole(self, name: Term, args: tuple[Any, ...]) -> Any:
        """The `Bowl` or `Ball` that a name is, given all its arguments but the last."""
        domains, result = signature(name.sort)
        is_known = self.recipe.is_bowl(name) or (result == BOOL and domains[-1].is_vector)
        if (
            not is_known
            or domains[-1].is_matrix
            or len(args) != len(domains) - 1
            or name in self.recipe.rules
        ):
            raise Unsupported
        cell = (name, *map(key, args))
        self.reads[cell] = None
        if cell not in self.cells:
            self.cells[cell] = self.drawn(cell)
        return self.cells[cell]

    def drawn(self, cell: Cell) -> Any:
        name, random = cell[0], self.random
        (domains, sort), traits = signature(name.sort), self.recipe.traits[name]
        if len(cell) <= len(domains):
            dimension = self.shape(domains[-1])[0]
            return Ball(random, dimension) if sort == BOOL else Bowl(random, dimension, traits)
        return self.of_sort(sort, traits)

    def of_sort(self, sort: Sort, traits: set[str]) -> Any:
        random = self.random
        size = math.exp(random.gauss(*self._scale))
        if sort == REAL and "discrete" in traits and "small" not in traits:
            return float(random.choice((1, 1, 2, 3) if "positive" in traits else (0, 0, 1, 1, 1, -1, 2)))
        if sort == REAL:
            size = size / (1 + size) if "small" in traits else size
            return size if "positive" in traits or random.random() < 0.6 else -size
        if sort == INT:
            return random.choice((1, 2, 2, 3, 3, 4) if self.seed % 4 else (2, 3, 4, 5))
        if sort == BOOL:
            return random.random() < 0.5
        if sort.is_vector:
            return normal(random, self.shape(sort)) * size
        if sort.is_matrix:
            return matrix(random, self.shape(sort), traits) * (1 if "orthogonal" in traits else size**0.5)
        if sort.is_law:
            return self._law(sort.args[0])
        if sort == OUTCOME:
            return random.choice(self.outcomes)
        raise Unsupported

    def _law(self, sort: Sort) -> list[tuple[float, Any]]:
        if sort == OUTCOME and self.recipe.independent:
            heads = self.random.uniform(0.2, 0.8)
            return [(heads ** sum(way) * (1 - heads) ** (COINS - sum(way)), way) for way in self.outcomes]
        points = self.outcomes if sort == OUTCOME else [self.of_sort(sort, set()) for _ in range(3)]
        weights = [self.random.uniform(0.1, 1) for _ in points]
        return [(weight / sum(weights), point) for weight, point in zip(weights, points, strict=True)]

    def _tossed(self, name: Var, args: tuple[Any, ...], position: int) -> tuple[Any, ...]:
        """Each independent variable sees one coin. In every other model, those of a sequence are alike."""
        others = (*args[:position], *args[position + 1 :])
        coin = self._coins.setdefault((name, *map(key, others)), len(self._coins))
        if coin >= COINS:
            raise Undefined
        seen = args[position][coin]
        return tuple(seen if k == position else arg if self.seed % 2 else 1 for k, arg in enumerate(args))

    def _wave(self, name: Var, args: tuple[Any, ...], domains: list[Sort], result: Sort) -> Any:
        moves = [sort == REAL or sort.is_array for sort in domains]
        point = [x for arg, flag in zip(args, moves, strict=True) if flag for x in np.ravel(arg).tolist()]
        label = (name, *(key(arg) for arg, flag in zip(args, moves, strict=True) if not flag))
        shape = self.shape(result)
        if label not in self._fixed:
            self._fixed[label] = [Wave(self.random, len(point)) for _ in range(math.prod(shape))]
        values = [wave(point) for wave in self._fixed[label]]
        if result.is_array:
            return np.array(values).reshape(shape)
        return math.exp(values[0]) if "positive" in self.recipe.traits[name] else values[0]

    def spots(self, sort: Sort) -> list[Any]:
        """Where a statement about every value of `sort` is checked: the points in play, and a few more."""
        self.is_spotted = True
        if sort not in self._fixed:
            self._fixed[sort] = [self.of_sort(sort, set()) for _ in range(2)]
        return [*self.points.get(sort, []), *self._fixed[sort]]


def key(value: Any) -> Any:
    """Arguments that differ only by rounding are the same."""
    if type(value) is float:
        return float(f"{value:.9g}") if abs(value) > 1e-12 else 0
    if isinstance(value, np.ndarray):
        return tuple(map(key, value.ravel().tolist()))
    if callable(value) or isinstance(value, list):
        raise Unsupported
    return value
