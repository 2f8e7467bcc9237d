"""Convexity seen through derivatives: tangents lie below the graph, and slopes rise."""

from symbound import Proof, lemma, theorem

from .calculus import gradient_towards
from .smoothness import half_square


@lemma
def tangent_below(p: Proof) -> None:
    """The tangent plane of a convex function lies below it: shrink a chord to its end."""
    chords = p.given("C: set[vector]", "f: vector -> real", "convex_on(C, f)")
    p.given("u in C", "w in C", "v: vector", "has_gradient(f, w, v)")
    p.claim("f(u) >= f(w) + inner(v, u - w)")
    with p.fix("alpha", "0 < alpha <= 1"):
        p.have("f(w + alpha*(u - w)) - f(w) <= alpha*(f(u) - f(w))", by=chords(u="u", w="w", alpha="alpha"))
    p.use(gradient_towards(d="u - w", c="f(u) - f(w)"))


@lemma
def gradient_is_subgradient(p: Proof) -> None:
    """The gradient of a convex function is a subgradient."""
    p.given("f: vector -> real", "convex(f)", "w, v: vector", "has_gradient(f, w, v)")
    p.claim("subgradient(f, w, v)")
    with p.proving("subgradient(f, w, v)"):
        p.use(tangent_below(C="fun[x: vector](true)"))


@lemma
def convex_by_subgradients(p: Proof) -> None:
    """A function with a subgradient everywhere is convex: use the one at a point of the chord."""
    segment = p.given("C: set[vector]", "convex_set(C)")
    p.given("f: vector -> real", "grad: vector -> vector")
    tangent = p.given("forall[u in C, w in C](f(u) >= f(w) + inner(grad(w), u - w))")
    p.claim("convex_on(C, f)")
    with p.proving("convex_on(C, f)"):
        p.let("m = alpha*u + (1 - alpha)*w")
        p.have("m in C", by=segment(u="u", w="w", alpha="alpha"))
        p.have("alpha*(f(m) + inner(grad(m), u - m)) <= alpha*f(u)", by=tangent(u="u", w="m"))
        p.have("(1 - alpha)*(f(m) + inner(grad(m), w - m)) <= (1 - alpha)*f(w)", by=tangent(u="w", w="m"))


@theorem("first-order-convexity", title="Convexity by tangent planes", source="ETH 4.7")
def first_order_convexity(p: Proof) -> None:
    """A differentiable function is convex exactly if it lies above its tangent planes. C need not be open."""
    p.given("C: set[vector]", "convex_set(C)", "f: vector -> real", "grad: vector -> vector")
    p.given("forall[w in C](has_gradient(f, w, grad(w)))")
    p.claim("convex_on(C, f) iff forall[u in C, w in C](f(u) >= f(w) + inner(grad(w), u - w))")
    p.instance(C="fun[w](true)", f="fun[w](norm(w)^2/2)", grad="fun[w](w)", by=half_square)
    with p.proving("convex_on(C, f) implies forall[u in C, w in C](f(u) >= f(w) + inner(grad(w), u - w))"):
        p.use(tangent_below(v="grad(w)"))
    p.have(
        "forall[u in C, w in C](f(u) >= f(w) + inner(grad(w), u - w)) implies convex_on(C, f)",
        by=convex_by_subgradients,
    )
