"""What keeps a function convex: affine arguments, sums, means and maxima."""

from symbound import Proof, lemma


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
