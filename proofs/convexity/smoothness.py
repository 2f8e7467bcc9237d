"""Smooth functions lie below a parabola that touches them, so a gradient step makes progress."""

from symbound import Proof, eq, le, lemma, theorem

from .calculus import (
    derivative_along_line,
    derivative_of_line,
    derivative_plus_square,
    gradient_by_quadratic_error,
    gradient_through_affine,
    mean_value_inequality,
)
from .inequalities import inner_below_norms, norm_of_multiple


@lemma
def half_square(p: Proof) -> None:
    """Half the squared norm is convex and 1-smooth."""
    p.let("f(w: vector) = norm(w)^2/2")
    p.claim("smooth(f, fun[w: vector](w), 1) and convex(f)")
    p.have(
        "forall[w: vector](has_gradient(f, w, w))", by=gradient_by_quadratic_error(f="f", w="w", v="w", c="1")
    )
    with p.proving("convex(f)"):
        p.have("alpha*(1 - alpha)*norm(u - w)^2 >= 0")


@lemma
def real_square(p: Proof) -> None:
    """The square of a number is convex and 2-smooth."""
    p.let("g(x) = x^2")
    p.claim("smooth_real(g, fun[x](2*x), 2) and convex_real(g)")
    with p.proving("forall[x](has_derivative(g, x, 2*x))"):
        p.use(derivative_of_line(slope="0"), derivative_plus_square(g="fun[y](0)", slope="0", c="1"))
    with p.proving("convex_real(g)"):
        p.have("alpha*(1 - alpha)*(u - w)^2 >= 0")


@lemma
def rise_along_a_step(p: Proof) -> None:
    """Along a step d, the slope of a smooth function grows at most linearly."""
    smoothness = p.given("f: vector -> real", "grad: vector -> vector", "beta: real", "smooth(f, grad, beta)")
    p.given("w, d: vector")
    p.claim("f(w + d) <= f(w) + inner(grad(w), d) + beta*norm(d)^2/2")
    p.let("g(t) = f(w + t*d) - beta*norm(d)^2/2*t^2")
    p.let("slope(t) = inner(grad(w + t*d), d) - beta*norm(d)^2*t")
    with p.proving("forall[t](has_derivative(g, t, slope(t)))"):
        p.have("has_gradient(f, w + t*d, grad(w + t*d))", by=smoothness(w="w + t*d"))
        p.use(derivative_along_line(v="grad(w + t*d)"))
        p.use(
            derivative_plus_square(
                g="fun[s](f(w + s*d))", x="t", slope="inner(grad(w + t*d), d)", c="-beta*norm(d)^2/2"
            )
        )
    with p.proving("forall[t >= 0](slope(t) <= inner(grad(w), d))"):
        p.calc(
            "inner(grad(w + t*d) - grad(w), d)",
            le(
                "norm(grad(w + t*d) - grad(w))*norm(d)",
                by=inner_below_norms(u="grad(w + t*d) - grad(w)", v="d"),
            ),
            le("beta*norm(t*d)*norm(d)", by=smoothness(u="w + t*d", w="w")),
            eq("beta*t*norm(d)^2", by=norm_of_multiple(c="t", d="d")),
        )
    p.have(
        "g(1) - g(0) <= inner(grad(w), d)",
        by=mean_value_inequality(g="g", slope="slope", a="0", b="1", M="inner(grad(w), d)"),
    )


@theorem("descent-lemma", title="The descent lemma", source="ETH 4.17")
def descent_lemma(p: Proof) -> None:
    """A smooth function exceeds its tangent plane by at most a quadratic."""
    p.given("f: vector -> real", "grad: vector -> vector", "beta: real", "smooth(f, grad, beta)")
    p.given("w, v: vector")
    p.claim(
        "f(v) <= f(w) + inner(grad(w), v - w) + beta*norm(v - w)^2/2", by=rise_along_a_step(w="w", d="v - w")
    )
    p.instance(f="fun[w](norm(w)^2/2)", grad="fun[w](w)", beta=1, by=half_square)


@theorem("self-bounded", title="Smooth functions bound their own gradients", source="ETH 4.18")
def self_bounded(p: Proof) -> None:
    """A gradient step of size 1/β makes progress, so a nonnegative smooth function bounds its gradient."""
    p.given("f: vector -> real", "grad: vector -> vector", "beta > 0", "smooth(f, grad, beta)", "w: vector")
    p.claim("f(w - grad(w)/beta) <= f(w) - norm(grad(w))^2/(2*beta)")
    p.claim("forall[u: vector](f(u) >= 0) implies norm(grad(w))^2 <= 2*beta*f(w)")
    p.instance(f="fun[w](norm(w)^2/2)", grad="fun[w](w)", beta=1, by=half_square)
    p.calc(
        "f(w - grad(w)/beta)",
        le(
            "f(w) - inner(grad(w), grad(w)/beta) + beta*norm(grad(w)/beta)^2/2",
            by=descent_lemma(w="w", v="w - grad(w)/beta"),
        ),
        eq("f(w) - norm(grad(w))^2/(2*beta)"),
    )
    with p.fix("forall[u: vector](f(u) >= 0)"):
        p.have("norm(grad(w))^2/(2*beta) <= f(w)")
        p.have("norm(grad(w))^2 <= 2*beta*f(w)")


@theorem("smooth-affine", title="Smoothness through an affine form", source="ETH 4.19")
def smooth_affine(p: Proof) -> None:
    """A smooth function of an affine form is smooth, with its constant scaled by the squared slope."""
    p.given("g, slope: real -> real", "beta >= 0")
    smoothness = p.given("smooth_real(g, slope, beta)")
    p.given("x: vector", "b: real")
    p.let("f(w: vector) = g(inner(w, x) + b)")
    p.let("grad(w: vector) = slope(inner(w, x) + b)*x", latex=r"\nabla f(#1)")
    p.claim("smooth(f, grad, beta*norm(x)^2)")
    with p.instance(g="fun[y](y^2)", slope="fun[y](2*y)", beta=2, x="unit"):
        p.use(real_square)
    with p.proving("forall[w: vector](has_gradient(f, w, grad(w)))"):
        p.use(gradient_through_affine(slope="slope(inner(w, x) + b)"))
    with p.proving("lipschitz_map(grad, beta*norm(x)^2)"):
        p.let("change = slope(inner(u, x) + b) - slope(inner(w, x) + b)")
        p.calc(
            "abs(change)",
            le("beta*abs(inner(u - w, x))", by=smoothness(u="inner(u, x) + b", w="inner(w, x) + b")),
            le("beta*(norm(u - w)*norm(x))", by=inner_below_norms(u="u - w", v="x")),
        )
        p.calc(
            "norm(grad(u) - grad(w))",
            eq("abs(change)*norm(x)", by=norm_of_multiple(c="change", d="x")),
            le("beta*(norm(u - w)*norm(x))*norm(x)"),
            eq("beta*norm(x)^2*norm(u - w)"),
        )


@lemma
def smoother(p: Proof) -> None:
    """A smooth function is smooth with any larger constant."""
    p.given("f: vector -> real", "grad: vector -> vector", "least <= beta", "smooth(f, grad, least)")
    p.claim("smooth(f, grad, beta)")
    with p.proving("lipschitz_map(grad, beta)"):
        p.calc("norm(grad(u) - grad(w))", le("least*norm(u - w)"), le("beta*norm(u - w)"))
