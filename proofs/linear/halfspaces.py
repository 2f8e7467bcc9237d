"""Halfspaces: offsets, separation by linear programming, and the margin."""

from symbound import Proof, eq, le, theorem, witness


@theorem("homogeneous-form", title="An offset is one more coordinate", source="ETH 2.2")
def homogeneous_form(p: Proof) -> None:
    """With a unit vector c orthogonal to w and x as the new axis, (b, w) is bc + w and (1, x) is c + x."""
    p.given("w, x, c: vector", "b: real", "norm(c) = 1", "inner(c, w) = 0", "inner(c, x) = 0")
    p.claim("inner(w, x) + b = inner(b*c + w, c + x)")
    p.instance(c="unit", w=0, x=0)


@theorem("lp-separation", title="Separation as a linear program", source="ETH 2.3, 2.4")
def lp_separation(p: Proof) -> None:
    """A separator, divided by its least margin, meets every constraint with margin 1."""
    p.given("x: vecseq", "y: seq", "m: int", "w_star: vector", "gamma > 0")
    p.given("forall[i in 1..m](y[i]*inner(w_star, x[i]) >= gamma)")
    p.claim("forall[i in 1..m](y[i]*inner(w_star/gamma, x[i]) >= 1)")
    p.instance(x="fun[i](unit)", y="fun[i](1)", w_star="unit", gamma=1)


@theorem("margin-inverse", title="The margin is the inverse of the norm", source="ETH 2.6")
def margin_inverse(p: Proof) -> None:
    """The distance from x to the hyperplane of w, and why the least B is one over the largest margin."""
    p.given("w, v: vector", "x: vecseq", "y: seq", "m: int", "norm(w) > 0", "B > 0")
    p.let("foot = v - inner(w, v)/norm(w)^2*w")
    p.claim("forall[u: vector](inner(w, u) = 0 implies norm(v - u) >= abs(inner(w, v))/norm(w))")
    p.claim("inner(w, foot) = 0 and norm(v - foot) = abs(inner(w, v))/norm(w)")
    p.claim(
        "exists[u: vector](norm(u) <= B and forall[i in 1..m](y[i]*inner(u, x[i]) >= 1)) iff "
        "exists[u: vector](norm(u) <= 1 and forall[i in 1..m](y[i]*inner(u, x[i]) >= 1/B))"
    )
    p.instance(w="unit", B=1)
    with p.fix("u: vector", "inner(w, u) = 0"):
        p.calc("abs(inner(w, v))", eq("abs(inner(w, v - u))"), le("norm(w)*norm(v - u)"))
        p.have("norm(v - u) >= abs(inner(w, v))/norm(w)")
    p.let(
        "separable(size, margin) = "
        "exists[u: vector](norm(u) <= size and forall[i in 1..m](y[i]*inner(u, x[i]) >= margin))"
    )
    with p.fix("size, margin: real", "c > 0", "separable(size, margin)") as scaling:
        p.obtain("u: vector", "norm(u) <= size", "forall[i in 1..m](y[i]*inner(u, x[i]) >= margin)")
        p.have("separable(c*size, c*margin)", by=witness("c*u"))
    with p.fix("separable(B, 1)"):
        p.use(scaling(size="B", margin=1, c="1/B"))
        p.obtain("u: vector", "norm(u) <= 1/B*B", "forall[i in 1..m](y[i]*inner(u, x[i]) >= 1/B)")
        p.have("separable(1, 1/B)", by=witness("u"))
    with p.fix("separable(1, 1/B)"):
        p.use(scaling(size=1, margin="1/B", c="B"))
        p.obtain("u: vector", "norm(u) <= B", "forall[i in 1..m](y[i]*inner(u, x[i]) >= B*(1/B))")
        p.have("separable(B, 1)", by=witness("u"))
