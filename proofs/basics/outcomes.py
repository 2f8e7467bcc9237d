"""Which samples can occur: extending one, or redrawing one of its points, gives another."""

from symbound import Proof, eq, lemma

from .expectations import almost_surely, positive_mean
from .samples import last_draw, redraw


@lemma
def almost_surely_twice(p: Proof) -> None:
    """What fails with probability zero under two draws holds at every pair of outcomes."""
    p.given("D: dist[Y]", "Q: dist[Z]", "A: Y -> set[Z]", "P[y ~ D, z ~ Q](not A(y, z)) <= 0")
    p.claim("forall[y ~ D, z ~ Q](A(y, z))")
    with p.fix("x ~ D", "P[z ~ Q](not A(x, z)) > 0"):
        p.have("P[y ~ D, z ~ Q](not A(y, z)) > 0", by=positive_mean(f="fun[y](P[z ~ Q](not A(y, z)))", y="x"))
    with p.fix("y ~ D"):
        p.have("forall[z ~ Q](A(y, z))", by=almost_surely(D="Q", A="A(y)"))


@lemma
def extended_sample(p: Proof) -> None:
    """A sample and one more draw make a sample."""
    p.given("D: dist[Z]", "n: int", "n >= 0")
    p.let("possible(S: seq[Z], z: Z) = support(D^(n + 1), update(S, n + 1, z))")
    p.claim("forall[S ~ D^n, z ~ D](support(D^(n + 1), update(S, n + 1, z)))")
    p.calc(
        "P[S ~ D^n, z ~ D](not possible(S, z))",
        eq("P[S ~ D^(n + 1)](not support(D^(n + 1), S))", by=last_draw),
        eq("0"),
    )
    p.use(almost_surely_twice(D="D^n", Q="D", A="possible"))


@lemma
def redrawn_sample(p: Proof) -> None:
    """A sample with one point redrawn is a sample."""
    p.given("D: dist[Z]", "n: int", "i in 1..n")
    p.let("possible(S: seq[Z], z: Z) = support(D^n, update(S, i, z))")
    p.claim("forall[S ~ D^n, z ~ D](support(D^n, update(S, i, z)))")
    p.calc(
        "P[S ~ D^n, z ~ D](not possible(S, z))",
        eq("P[S ~ D^n](not support(D^n, S))", by=redraw(f="fun[S, z](indicator(not support(D^n, S)))")),
        eq("0"),
    )
    p.use(almost_surely_twice(D="D^n", Q="D", A="possible"))
