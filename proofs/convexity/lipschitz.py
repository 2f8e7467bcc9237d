"""Lipschitz functions: compositions, and the link with the length of gradients and subgradients."""

from symbound import Proof, eq, le, lemma, theorem, witness

from .calculus import (
    derivative_along_line,
    gradient_by_quadratic_error,
    gradient_towards,
    mean_value_inequality,
)
from .inequalities import inner_below_norms, norm_of_multiple, short_step
from .subgradients import subgradient_exists


@theorem("lipschitz-composition", title="Lipschitz constants multiply", source="ETH 4.15")
def lipschitz_composition(p: Proof) -> None:
    """The composition of Lipschitz functions is Lipschitz, whether the values are numbers or vectors."""
    p.given("F, G: vector -> vector", "f: vector -> real", "g, h: real -> real", "rho1 >= 0", "rho2: real")
    p.claim(
        "lipschitz_map(F, rho1) and lipschitz_map(G, rho2) "
        "implies lipschitz_map(fun[x: vector](F(G(x))), rho1*rho2)"
    )
    p.claim(
        "lipschitz(f, rho1) and lipschitz_map(G, rho2) implies lipschitz(fun[x: vector](f(G(x))), rho1*rho2)"
    )
    p.claim(
        "lipschitz_real(g, rho1) and lipschitz(f, rho2) implies lipschitz(fun[x: vector](g(f(x))), rho1*rho2)"
    )
    scalars = "lipschitz_real(g, rho1) and lipschitz_real(h, rho2)"
    p.claim(f"{scalars} implies lipschitz_real(fun[x](g(h(x))), rho1*rho2)")
    with p.instance(F="fun[x](2*x)", G="fun[x](3*x)", rho1=2, rho2=3):
        p.have("lipschitz_map(F, rho1) and lipschitz_map(G, rho2)")
    with (
        p.fix("lipschitz_map(F, rho1) and lipschitz_map(G, rho2)"),
        p.proving("lipschitz_map(fun[x: vector](F(G(x))), rho1*rho2)"),
    ):
        p.calc("norm(F(G(u)) - F(G(w)))", le("rho1*norm(G(u) - G(w))"), le("rho1*(rho2*norm(u - w))"))
    with (
        p.fix("lipschitz(f, rho1) and lipschitz_map(G, rho2)"),
        p.proving("lipschitz(fun[x: vector](f(G(x))), rho1*rho2)"),
    ):
        p.calc("abs(f(G(u)) - f(G(w)))", le("rho1*norm(G(u) - G(w))"), le("rho1*(rho2*norm(u - w))"))
    with (
        p.fix("lipschitz_real(g, rho1) and lipschitz(f, rho2)"),
        p.proving("lipschitz(fun[x: vector](g(f(x))), rho1*rho2)"),
    ):
        p.calc("abs(g(f(u)) - g(f(w)))", le("rho1*abs(f(u) - f(w))"), le("rho1*(rho2*norm(u - w))"))
    with p.fix(scalars), p.proving("lipschitz_real(fun[x](g(h(x))), rho1*rho2)"):
        p.calc("abs(g(h(u)) - g(h(w)))", le("rho1*abs(h(u) - h(w))"), le("rho1*(rho2*abs(u - w))"))


@lemma
def short_inner(p: Proof) -> None:
    """A short vector has a small inner product with any other."""
    p.given("v, d: vector", "norm(v) <= rho")
    p.claim("abs(inner(v, d)) <= rho*norm(d)")
    p.calc("abs(inner(v, d))", le("norm(v)*norm(d)", by=inner_below_norms(u="v", v="d")), le("rho*norm(d)"))


@theorem("lipschitz-gradient", title="Lipschitz functions have short gradients", source="ETH 4.13")
def lipschitz_gradient(p: Proof) -> None:
    """A differentiable function is ρ-Lipschitz exactly if no gradient is longer than ρ."""
    p.given("f: vector -> real", "grad: vector -> vector", "forall[w: vector](has_gradient(f, w, grad(w)))")
    p.given("rho >= 0")
    p.claim("lipschitz(f, rho) iff forall[w: vector](norm(grad(w)) <= rho)")
    p.instance(
        f="fun[w](inner(w, unit))",
        grad="fun[w](unit)",
        rho=1,
        by=gradient_by_quadratic_error(f="f", w="w", v="unit", c="1"),
    )
    with p.fix("lipschitz(f, rho)") as slow, p.fix("w: vector"):
        with p.fix("alpha", "0 < alpha <= 1"):
            p.calc(
                "f(w + alpha*grad(w)) - f(w)",
                le("rho*norm(alpha*grad(w))", by=slow.assumption(u="w + alpha*grad(w)", w="w")),
                eq("alpha*(rho*norm(grad(w)))", by=norm_of_multiple(c="alpha", d="grad(w)")),
            )
        p.use(gradient_towards(v="grad(w)", d="grad(w)", c="rho*norm(grad(w))"))
        p.have("norm(grad(w)) <= rho")
    with p.fix("forall[w: vector](norm(grad(w)) <= rho)"):
        with p.fix("w, d: vector") as rise:
            p.let("slope(t) = inner(grad(w + t*d), d)")
            with p.proving(
                "forall[t](has_derivative(fun[s](f(w + s*d)), t, slope(t)) and slope(t) <= rho*norm(d))"
            ):
                p.use(derivative_along_line(v="grad(w + t*d)"), short_inner(v="grad(w + t*d)"))
            p.use(mean_value_inequality(g="fun[s](f(w + s*d))", a="0", b="1", M="rho*norm(d)"))
            p.have("f(w + d) - f(w) <= rho*norm(d)")
        with p.proving("lipschitz(f, rho)"):
            p.use(rise(w="w", d="u - w"), rise(w="u", d="w - u"))


@lemma
def short_subgradient_on(p: Proof) -> None:
    """On an open set, no subgradient of a Lipschitz function is longer than its Lipschitz constant."""
    room = p.given("C: set[vector]", "open_set(C)")
    slow = p.given("f: vector -> real", "rho >= 0", "lipschitz_on(C, f, rho)")
    below = p.given("w in C", "v: vector", "subgradient_on(C, f, w, v)")
    p.claim("norm(v) <= rho")
    inside = p.obtain("r > 0", "forall[u: vector](norm(u - w) <= r implies u in C)", by=room(w="w"))
    p.obtain("a > 0", "a <= 1", "norm(a*v) <= r", by=short_step(d="v"))
    p.use(inside(u="w + a*v"))
    p.calc(
        "a*norm(v)^2",
        le("f(w + a*v) - f(w)", by=below(u="w + a*v")),
        le("rho*norm(a*v)", by=slow(u="w + a*v", w="w")),
        eq("rho*a*norm(v)", by=norm_of_multiple(c="a", d="v")),
    )


@lemma
def whole_space_open(p: Proof) -> None:
    """The whole space is open."""
    p.claim("open_set(fun[w: vector](true))")
    with p.proving("open_set(fun[w: vector](true))", by=witness("1")):
        pass


@theorem("subgradient-lipschitz", title="Lipschitz functions have short subgradients", source="ETH 4.40")
def subgradient_lipschitz(p: Proof) -> None:
    """A convex function on an open convex set is ρ-Lipschitz exactly if no subgradient is longer than ρ.

    One direction needs subgradients to exist, and so a finite dimension.
    """
    p.given("C: set[vector]", "open_set(C)", "convex_set(C)", "f: vector -> real", "convex_on(C, f)")
    p.given("rho >= 0", "d: int", "basis: vecseq")
    short = "forall[w in C, v: vector](subgradient_on(C, f, w, v) implies norm(v) <= rho)"
    p.claim(f"lipschitz_on(C, f, rho) implies {short}")
    p.claim(f"spans(d, basis) and {short} implies lipschitz_on(C, f, rho)")
    with p.instance(C="fun[w](true)", f="fun[w](inner(w, unit))", rho=1):
        p.use(whole_space_open)
    with p.proving(f"lipschitz_on(C, f, rho) implies {short}"):
        p.use(short_subgradient_on)
    with p.fix(f"spans(d, basis) and {short}") as finite:
        p.use(subgradient_exists)
        with p.fix("u in C", "w in C") as rise:
            p.obtain("v: vector", "subgradient_on(C, f, u, v)")
            p.use(finite.assumption(w="u", v="v"), short_inner(d="u - w"))
            p.have("f(u) - f(w) <= rho*norm(u - w)")
        with p.proving("lipschitz_on(C, f, rho)"):
            p.use(rise(u="u", w="w"), rise(u="w", w="u"))
