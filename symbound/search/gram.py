"""What is true of inner products beyond bilinearity: every Gram matrix is positive semidefinite."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations, permutations

from ..kernel import Fact
from ..kernel.normal import term_of
from ..terms import VECTOR, Term, Var, formula, op
from .atoms import cauchy_schwarz
from .logic import follows, instance, read
from .scalar.models import Model, order

_MAX_VECTORS = 8


@cache
def _square() -> Fact:
    return follows(read("u: vector", "inner(u, u) >= 0"), instance("norm"), method="nlsat")


@cache
def _minor_of_two() -> Fact:
    statement = read("u, v: vector", "inner(u, v)^2 <= inner(u, u)*inner(v, v)")
    norms = instance("norm"), instance("norm", u=Var("v", VECTOR))
    return follows(statement, cauchy_schwarz(), *norms, method="nlsat")


@lru_cache(maxsize=4096)
def _minor_of_three(u: Term, v: Term, w: Term) -> Fact:
    """Cauchy-Schwarz for the parts of u and v that are orthogonal to w: the determinant, times |w|^2."""
    first, second = (formula("inner(w, w)*x - inner(x, w)*w", x=x, w=w) for x in (u, v))
    return instance(_minor_of_two(), u=first, v=second)


def _negative_direction(gram: list[list[float]]) -> list[float] | None:
    """Weights whose combination would have a negative square, by Gram-Schmidt."""
    size = range(len(gram))

    def form(first: Sequence[float], second: Sequence[float]) -> float:
        return sum(first[i] * gram[i][j] * second[j] for i in size for j in size)

    basis: list[list[float]] = []
    for k in size:
        weights = [float(i == k) for i in size]
        for earlier in basis:
            share = form(weights, earlier) / form(earlier, earlier)
            weights = [w - share * e for w, e in zip(weights, earlier, strict=True)]
        if form(weights, weights) < -1e-12:
            return weights
        if form(weights, weights) > 1e-12:
            basis.append(weights)
    return None


def _cut(vectors: Sequence[Term], gram: list[list[float]]) -> Iterator[Fact]:
    """The square of a combination with small whole weights, which is linear in the inner products."""
    direction = _negative_direction(gram)
    for scale in (1, 2, 3, 4, 6, 12, 60, 1000) if direction else ():
        assert direction
        weights = [round(scale * w / max(map(abs, direction))) for w in direction]
        if sum(a * gram[i][j] * b for i, a in enumerate(weights) for j, b in enumerate(weights)) < -1e-12:
            combination = {((v, 1),): Fraction(w) for v, w in zip(vectors, weights, strict=True) if w}
            yield instance(_square(), u=term_of(combination))
            return


def broken_by(atoms: Sequence[Term], model: Model) -> Iterator[Fact]:
    """Lemmas about the vectors among `atoms` that `model` violates, or knows too little to obey."""

    def inner(u: Term, v: Term) -> float:
        return model[op("inner", u, v)]

    products = [atom.args for atom in atoms if atom.head == "inner"]
    normed = [atom.args[0] for atom in atoms if atom.head == "norm"]
    basis = list(dict.fromkeys(vector for pair in products for vector in pair))[:_MAX_VECTORS]
    linked = [(u, v) for u, v in combinations(dict.fromkeys(normed + basis), 2) if math.isfinite(inner(u, v))]
    broken = [(u, v) for u, v in linked if not order(inner(u, u) * inner(v, v), inner(u, v) ** 2) >= 0]
    broken += [(u, v) for u, v in linked if math.isnan(inner(u, u) + inner(v, v))]
    for u, v in broken:
        yield instance(cauchy_schwarz() if u in normed else _minor_of_two(), u=u, v=v)
    if broken:
        return
    for u, v in permutations(normed, 2):
        if math.isnan(inner(u, v)) and hash(u) < hash(v) and any(x not in basis for x in (u, v)):
            yield instance(cauchy_schwarz(), u=u, v=v)
    gram = [[inner(u, v) for v in basis] for u in basis]
    if all(math.isfinite(entry) for row in gram for entry in row):
        yield from _cut(basis, gram)
    for triple in combinations(basis, 3):
        missing = sum(math.isnan(inner(u, v)) for u, v in combinations(triple, 2))
        if missing == 0 and model[op("sub", *(lemma := _minor_of_three(*triple)).conclusion.args)] > 0:
            yield lemma
