"""Subgradients: their size, their averages, and those of a few functions."""

from symbound import Proof, le, lemma


@lemma
def short_subgradient(p: Proof) -> None:
    """No subgradient of a Lipschitz function is longer than its Lipschitz constant."""
    slow = p.given("f: vector -> real", "rho >= 0", "lipschitz(f, rho)")
    below = p.given("w, v: vector", "subgradient(f, w, v)")
    p.claim("norm(v) <= rho")
    p.calc(
        "norm(v)^2",
        le("f(w + v) - f(w)", by=below(u="w + v")),
        le("rho*norm(v)", by=slow(u="w + v", w="w")),
    )


@lemma
def linear_function(p: Proof) -> None:
    """A linear function is convex and Lipschitz, and its slope is a subgradient everywhere."""
    p.given("x: vector", "norm(x) <= rho")
    p.let("f(w: vector) = inner(w, x)")
    p.claim("convex(f) and lipschitz(f, rho) and forall[w: vector](subgradient(f, w, x))")
    with p.proving("lipschitz(f, rho)"):
        p.calc("abs(inner(u - w, x))", le("norm(x)*norm(u - w)"), le("rho*norm(u - w)"))


@lemma
def mean_subgradient(p: Proof) -> None:
    """The mean of subgradients of the losses is a subgradient of the risk."""
    p.given("D: dist[Z]", "loss: vector -> Z -> real", "w: vector", "v: Z -> vector")
    tangent = p.given("forall[z ~ D](subgradient(fun[x: vector](loss(x, z)), w, v(z)))")
    p.claim("subgradient(fun[x: vector](E[z ~ D](loss(x, z))), w, E[z ~ D](v(z)))")
    with p.fix("u: vector"):
        p.have("E[z ~ D](loss(u, z)) >= E[z ~ D](loss(w, z) + inner(v(z), u - w))", by=tangent(z="z", u="u"))
