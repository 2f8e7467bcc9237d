"""What keeps a function convex: affine arguments, sums, means and maxima."""

from symbound import Proof, le, lemma, theorem, witness

from ..basics.bounds import mixed_bounds
from ..basics.expectations import term_below_sum
from ..basics.suprema import member_below_sup, sup_below_bound
from .inequalities import short_step


@lemma
def convex_mean(p: Proof) -> None:
    """The risk of a convex loss is convex."""
    p.given("D: dist[Z]", "loss: vector -> Z -> real")
    chords = p.given("forall[z ~ D](convex(fun[x: vector](loss(x, z))))")
    p.let("L(x: vector) = E[z ~ D](loss(x, z))")
    p.claim("convex(L)")
    with p.proving("convex(L)"):
        p.have(
            "L(alpha*u + (1 - alpha)*w) <= E[z ~ D](alpha*loss(u, z) + (1 - alpha)*loss(w, z))",
            by=chords(z="z", u="u", w="w", alpha="alpha"),
        )


@lemma
def convex_sum(p: Proof) -> None:
    """A nonnegative combination of convex functions is convex."""
    p.given("f: int -> vector -> real", "c: seq", "k: int", "forall[i in 1..k](c[i] >= 0)")
    chords = p.given("forall[i in 1..k](convex(f(i)))")
    p.let("total(x: vector) = sum[i in 1..k](c[i]*f(i, x))")
    p.claim("convex(total)")
    with p.proving("convex(total)"):
        p.have(
            "total(alpha*u + (1 - alpha)*w) <= sum[i in 1..k](c[i]*(alpha*f(i, u) + (1 - alpha)*f(i, w)))",
            by=chords(i="i", u="u", w="w", alpha="alpha"),
        )


@lemma
def convex_empirical_risk(p: Proof) -> None:
    """The empirical risk of a convex loss is convex."""
    p.given("loss: vector -> Z -> real", "S: seq[Z]", "n: int", "n >= 1")
    p.given("forall[i in 1..n](convex(fun[x: vector](loss(x, S[i]))))")
    p.claim(
        "convex(fun[x: vector](empirical_risk(n, S, loss, x)))",
        by=convex_sum(f="fun[i: int, x: vector](loss(x, S[i]))", c="fun[i: int](1/n)", k="n"),
    )


@theorem("convex-affine", title="Convexity through an affine form", source="ETH 4.9")
def convex_affine(p: Proof) -> None:
    """A convex function of an affine form is convex."""
    chords = p.given("g: real -> real", "convex_real(g)")
    p.given("x: vector", "y: real")
    p.let("f(w: vector) = g(inner(w, x) + y)")
    p.claim("convex(f)")
    p.instance(g="fun[t](t^2)", x="unit", y=1)
    with p.proving("convex(f)"):
        p.use(chords(u="inner(u, x) + y", w="inner(w, x) + y", alpha="alpha"))


@lemma
def finite_maximum(p: Proof) -> None:
    """Finitely many numbers are bounded above."""
    p.given("s: seq", "k: int")
    p.claim("bounded_above(first(k), s)", by=witness("sum[i in 1..k](abs(s[i]))"))
    p.have(
        "forall[j in 1..k](abs(s[j]) <= sum[i in 1..k](abs(s[i])))",
        by=term_below_sum(s="fun[i: int](abs(s[i]))", j="j", lo="1", hi="k"),
    )


@theorem("convex-max-sum", title="Maxima and sums of convex functions", source="ETH 4.11")
def convex_max_sum(p: Proof) -> None:
    """The maximum of finitely many convex functions is convex, as is any nonnegative combination of them."""
    p.given("f: int -> vector -> real", "k: int", "k >= 1", "c: seq", "forall[i in 1..k](c[i] >= 0)")
    chords = p.given("forall[i in 1..k](convex(f(i)))")
    p.let("top(x: vector) = sup[i in 1..k](f(i, x))")
    p.claim("convex(top)")
    p.claim("convex(fun[x: vector](sum[i in 1..k](c[i]*f(i, x))))")
    p.instance(k=2, f="fun[i, x](i*inner(x, unit))", c="fun[i](1)")
    p.have("exists[i in 1..k](true)", by=witness("1"))
    p.have(
        "forall[x: vector](bounded_above(first(k), fun[i: int](f(i, x))))",
        by=finite_maximum(s="fun[i: int](f(i, x))"),
    )
    below = p.have(
        "forall[x: vector, j in 1..k](f(j, x) <= top(x))",
        by=member_below_sup(H="first(k)", f="fun[i: int](f(i, x))", a="j"),
    )
    with p.proving("convex(top)"):
        p.let("m = alpha*u + (1 - alpha)*w")
        with p.fix("i in 1..k"):
            p.use(below(x="u", j="i"), below(x="w", j="i"))
            p.calc(
                "f(i, m)",
                le("alpha*f(i, u) + (1 - alpha)*f(i, w)", by=chords(i="i", u="u", w="w", alpha="alpha")),
                le(
                    "alpha*top(u) + (1 - alpha)*top(w)",
                    by=mixed_bounds(a="f(i, u)", A="top(u)", b="f(i, w)", B="top(w)"),
                ),
            )
        p.use(sup_below_bound(H="first(k)", f="fun[i: int](f(i, m))", M="alpha*top(u) + (1 - alpha)*top(w)"))
    p.use(convex_sum)


@theorem("epigraph", title="Convexity and the epigraph", source="ETH 4.3")
def epigraph(p: Proof) -> None:
    """A function on a convex set is convex exactly if the region above its graph is."""
    segment = p.given("C: set[vector]", "convex_set(C)")
    p.given("f: vector -> real")
    p.let(
        "above(point: (vector, real)) = fst(point) in C and f(fst(point)) <= snd(point)",
        latex=r"#1 \in \operatorname{epi} f",
    )
    p.claim("convex_on(C, f) iff convex_region(above)")
    p.instance(C="fun[w](inner(w, unit) >= 0)")
    with p.fix("convex_on(C, f)") as chords, p.proving("convex_region(above)"):
        p.use(segment(u="u", w="w", alpha="alpha"), chords.assumption(u="u", w="w", alpha="alpha"))
        p.use(mixed_bounds(a="f(u)", A="s", b="f(w)", B="t"))
    with p.fix("convex_region(above)") as region, p.proving("convex_on(C, f)"):
        p.use(region.assumption(u="u", s="f(u)", w="w", t="f(w)", alpha="alpha"))


@theorem("local-global", title="Local minima are global", source="ETH 4.6")
def local_global(p: Proof) -> None:
    """A point that minimises a convex function within some distance minimises it over the whole set."""
    segment = p.given("C: set[vector]", "convex_set(C)")
    chords = p.given("f: vector -> real", "convex_on(C, f)")
    local = p.given("u in C", "r > 0", "forall[x in C](norm(x - u) <= r implies f(u) <= f(x))")
    p.claim("forall[w in C](f(u) <= f(w))")
    p.instance(C="fun[w](true)", f="fun[w](norm(w)^2)", u="0", r=1)
    with p.fix("w in C"):
        p.obtain("a > 0", "a <= 1", "norm(a*(w - u)) <= r", by=short_step(d="w - u"))
        p.use(segment(u="w", w="u", alpha="a"))
        p.calc(
            "f(u)",
            le("f(a*w + (1 - a)*u)", by=local(x="a*w + (1 - a)*u")),
            le("a*f(w) + (1 - a)*f(u)", by=chords(u="w", w="u", alpha="a")),
        )
        p.have("f(u) <= f(w)")


@theorem("erm-convex", title="ERM with a convex loss is a convex program", source="ETH 4.23")
def erm_convex(p: Proof) -> None:
    """If the class and the loss are convex, ERM minimises a convex function over a convex set."""
    p.given("H: set[vector]", "convex_set(H)", "loss: vector -> Z -> real", "S: seq[Z]", "n: int", "n >= 1")
    chords = p.given("forall[i in 1..n](convex_on(H, fun[x: vector](loss(x, S[i]))))")
    p.let("Ls(x: vector) = empirical_risk(n, S, loss, x)", latex="L_S(#1)")
    p.claim("convex_on(H, Ls)")
    p.instance(Z="vector", H="fun[w](true)", loss="fun[x, z](inner(x, z))", n=2)
    with p.proving("convex_on(H, Ls)"):
        p.let("chord(z: Z) = alpha*loss(u, z) + (1 - alpha)*loss(w, z)")
        p.have(
            "Ls(alpha*u + (1 - alpha)*w) <= sum[i in 1..n](chord(S[i]))/n",
            by=chords(i="i", u="u", w="w", alpha="alpha"),
        )
