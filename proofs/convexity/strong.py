"""Strong convexity: a regulariser supplies it, and it makes a function grow away from its minimiser."""

from symbound import Proof, le, lemma, theorem

from .calculus import small_as_you_like


@lemma
def strongly_convex_square(p: Proof) -> None:
    """The Tikhonov regulariser meets the definition of strong convexity with equality."""
    p.given("lam: real")
    p.claim("strongly_convex(fun[w: vector](lam*norm(w)^2), 2*lam)")


@lemma
def strongly_convex_sum(p: Proof) -> None:
    """Adding a convex function keeps the modulus."""
    strong = p.given("f: vector -> real", "lam: real", "strongly_convex(f, lam)")
    chords = p.given("g: vector -> real", "convex(g)")
    p.claim("strongly_convex(fun[x: vector](f(x) + g(x)), lam)")
    with p.proving("strongly_convex(fun[x: vector](f(x) + g(x)), lam)"):
        p.use(strong(u="u", w="w", alpha="alpha"), chords(u="u", w="w", alpha="alpha"))


@lemma
def quadratic_growth(p: Proof) -> None:
    """A strongly convex function grows quadratically: take a point of the chord close to the minimiser."""
    strong = p.given("f: vector -> real", "lam: real", "strongly_convex(f, lam)")
    least = p.given("u, w: vector", "forall[x: vector](f(u) <= f(x))")
    p.claim("f(w) - f(u) >= lam*norm(w - u)^2/2")
    p.let("margin = lam*norm(w - u)^2/2")
    with p.fix("a", "0 < a <= 1") as near:
        p.calc(
            "f(u)",
            le("f(a*w + (1 - a)*u)", by=least(x="a*w + (1 - a)*u")),
            le("a*f(w) + (1 - a)*f(u) - a*(1 - a)*margin", by=strong(u="w", w="u", alpha="a")),
        )
        p.have("margin - (f(w) - f(u)) <= a*margin")
    with p.fix("tol > 0"):
        p.calc(
            "margin - (f(w) - f(u))",
            le("min(tol, 1)*margin", by=near(a="min(tol, 1)")),
            le("tol*abs(margin)"),
        )
    p.use(small_as_you_like(x="margin - (f(w) - f(u))", c="abs(margin)"))


@theorem("strong-convexity", title="Strongly convex functions", source="ETH 4.55")
def strong_convexity(p: Proof) -> None:
    """The squared norm is strongly convex, and stays so when a convex function is added.

    A strongly convex function grows quadratically away from its minimiser.
    """
    p.given("f, g: vector -> real", "lam: real", "u, w: vector")
    p.claim("strongly_convex(fun[x: vector](lam*norm(x)^2), 2*lam)", by=strongly_convex_square)
    p.claim(
        "strongly_convex(f, lam) and convex(g) implies strongly_convex(fun[x: vector](f(x) + g(x)), lam)",
        by=strongly_convex_sum(f="f", g="g"),
    )
    p.claim(
        "strongly_convex(f, lam) and forall[x: vector](f(u) <= f(x)) "
        "implies f(w) - f(u) >= lam*norm(w - u)^2/2",
    )
    with p.instance(f="fun[x](norm(x)^2)", g="fun[x](inner(x, unit))", lam=2, u="0", w="unit"):
        p.have("strongly_convex(f, lam) and convex(g) and forall[x: vector](f(u) <= f(x))")
    with p.fix("strongly_convex(f, lam)", "forall[x: vector](f(u) <= f(x))"):
        p.have("f(w) - f(u) >= lam*norm(w - u)^2/2", by=quadratic_growth(f="f", u="u", w="w"))
