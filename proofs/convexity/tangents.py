"""Convexity seen through derivatives: tangents lie below the graph, and slopes rise."""

from symbound import Proof, lemma, theorem

from ..basics.bounds import mixed_bounds
from .calculus import (
    derivative_of_line,
    derivative_of_negative,
    derivative_towards,
    gradient_towards,
    mean_value_inequality,
)
from .inequalities import no_distance
from .smoothness import half_square, real_square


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
        p.let("plane(x: vector) = f(m) + inner(grad(m), x - m)")
        p.use(tangent(u="u", w="m"), tangent(u="w", w="m"))
        p.use(mixed_bounds(a="plane(u)", A="f(u)", b="plane(w)", B="f(w)"))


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


@theorem("subgradient-smooth", title="The gradient is the only subgradient", source="ETH 4.36")
def subgradient_smooth(p: Proof) -> None:
    """Where a convex function has a gradient, that is its one subgradient."""
    p.given("f: vector -> real", "convex(f)", "w, grad: vector", "has_gradient(f, w, grad)", "v: vector")
    p.claim("subgradient(f, w, v) iff v = grad")
    with p.instance(f="fun[w](norm(w)^2/2)", w="unit", grad="unit"):
        p.use(half_square)
    p.use(gradient_is_subgradient(v="grad"))
    with p.fix("subgradient(f, w, v)") as below:
        p.have("has_gradient(fun[x: vector](-f(x)), w, -grad)")
        with p.fix("alpha", "0 < alpha <= 1"):
            p.have(
                "f(w + alpha*(v - grad)) >= f(w) + alpha*inner(v, v - grad)",
                by=below.assumption(u="w + alpha*(v - grad)"),
            )
        p.use(gradient_towards(f="fun[x: vector](-f(x))", v="-grad", d="v - grad", c="-inner(v, v - grad)"))
        p.have("v = grad", by=no_distance(u="v", w="grad"))


@lemma
def real_tangent_below(p: Proof) -> None:
    """The tangent of a convex function of one variable lies below it."""
    chords = p.given("g: real -> real", "convex_real(g)")
    p.given("x, y, slope: real", "has_derivative(g, x, slope)")
    p.claim("g(y) >= g(x) + slope*(y - x)")
    with p.fix("alpha", "0 < alpha <= 1"):
        p.have("g(x + alpha*(y - x)) - g(x) <= alpha*(g(y) - g(x))", by=chords(u="y", w="x", alpha="alpha"))
    p.use(derivative_towards(d="y - x", c="g(y) - g(x)"))


@lemma
def convex_by_tangents(p: Proof) -> None:
    """A function of one variable that lies above a line through each of its points is convex."""
    tangent = p.given("g, slope: real -> real", "forall[x, y](g(y) >= g(x) + slope(x)*(y - x))")
    p.claim("convex_real(g)")
    with p.proving("convex_real(g)"):
        p.let("m = alpha*u + (1 - alpha)*w")
        p.use(tangent(x="m", y="u"), tangent(x="m", y="w"))
        p.use(mixed_bounds(a="g(m) + slope(m)*(u - m)", A="g(u)", b="g(m) + slope(m)*(w - m)", B="g(w)"))


@lemma
def rise_at_least(p: Proof) -> None:
    """A lower bound on the derivative along a segment bounds the rise over it from below."""
    p.given("g, slope: real -> real", "a <= b", "M: real", "forall[x](has_derivative(g, x, slope(x)))")
    p.given("forall[x](a <= x <= b implies slope(x) >= M)")
    p.claim("g(b) - g(a) >= M*(b - a)")
    with p.fix("x"):
        p.have(
            "has_derivative(fun[y](-g(y)), x, -slope(x))", by=derivative_of_negative(g="g", slope="slope(x)")
        )
    p.use(mean_value_inequality(g="fun[y](-g(y))", slope="fun[y](-slope(y))", M="-M"))


@lemma
def convex_iff_rising_slope(p: Proof) -> None:
    """A differentiable function of one variable is convex exactly if its derivative never falls."""
    p.given("g, slope: real -> real", "forall[x](has_derivative(g, x, slope(x)))")
    p.claim("convex_real(g) iff forall[x, y >= x](slope(x) <= slope(y))")
    with p.proving("convex_real(g) implies forall[x, y >= x](slope(x) <= slope(y))"):
        p.use(real_tangent_below(slope="slope(x)"), real_tangent_below(x="y", y="x", slope="slope(y)"))
        p.have("(slope(y) - slope(x))*(y - x) >= 0")
        p.have("x < y implies slope(x) <= slope(y)")
    with p.fix("forall[x, y >= x](slope(x) <= slope(y))"):
        with p.proving("forall[x, y](g(y) >= g(x) + slope(x)*(y - x))"):
            with p.fix("x <= y"):
                p.use(rise_at_least(a="x", b="y", M="slope(x)"))
                p.have("g(y) - g(x) >= slope(x)*(y - x)")
            with p.fix("y <= x"):
                p.use(mean_value_inequality(a="y", b="x", M="slope(x)"))
                p.have("g(x) - g(y) <= slope(x)*(x - y)")
        p.have("convex_real(g)", by=convex_by_tangents(g="g", slope="slope"))


@lemma
def rising_iff_nonnegative_slope(p: Proof) -> None:
    """A differentiable function never falls exactly if its derivative is never negative."""
    p.given("g, slope: real -> real", "forall[x](has_derivative(g, x, slope(x)))")
    p.claim("forall[x, y >= x](g(x) <= g(y)) iff forall[x](slope(x) >= 0)")
    with p.proving("forall[x, y >= x](g(x) <= g(y)) implies forall[x](slope(x) >= 0)"):
        p.use(derivative_towards(slope="slope(x)", d="-1", c="0"))
    with p.proving("forall[x](slope(x) >= 0) implies forall[x, y >= x](g(x) <= g(y))"):
        p.use(rise_at_least(a="x", b="y", M="0"))


@theorem(
    "second-order-convexity",
    title="Convexity by the second derivative",
    source="ETH 4.8",
    symbols={"slope": "g'", "curvature": "g''"},
)
def second_order_convexity(p: Proof) -> None:
    """Convexity is the same as a slope that never falls, and as a second derivative that is nonnegative."""
    p.given("g, slope, curvature: real -> real", "forall[x](has_derivative(g, x, slope(x)))")
    p.given("forall[x](has_derivative(slope, x, curvature(x)))")
    p.claim("convex_real(g) iff forall[x, y >= x](slope(x) <= slope(y))")
    p.claim("convex_real(g) iff forall[x](curvature(x) >= 0)")
    with p.instance(g="fun[x](x^2)", slope="fun[x](2*x)", curvature="fun[x](2)"):
        p.use(real_square)
        p.have("forall[x](has_derivative(slope, x, 2))", by=derivative_of_line(slope="2", x="x"))
    p.use(convex_iff_rising_slope, rising_iff_nonnegative_slope(g="slope", slope="curvature"))
