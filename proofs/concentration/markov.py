"""Markov's inequality and the union bound: compare pointwise, then take expectations."""

from symbound import Proof, eq, le, theorem


@theorem("markov", title="Markov's inequality")
def markov(p: Proof) -> None:
    """A nonnegative random variable is rarely much larger than its mean."""
    p.given("D: dist[Z]", "X: Z -> real", "forall[z ~ D](X(z) >= 0)", "t > 0")
    p.claim("P[z ~ D](X(z) >= t) <= E[z ~ D](X(z))/t")
    p.instance(Z="real", D="point_mass(1)", X="fun[z](z^2)", t=1)
    p.calc(
        "P[z ~ D](X(z) >= t)",
        eq("E[z ~ D](indicator(X(z) >= t))"),
        le("E[z ~ D](X(z)/t)"),
        eq("E[z ~ D](X(z))/t"),
    )


@theorem("union-bound", title="The union bound", source="NUS §3")
def union_bound(p: Proof) -> None:
    """The probability that some event happens is at most the sum of their probabilities."""
    p.given("D: dist[Z]", "A: int -> set[Z]", "k: int", "k >= 0")
    p.claim("P[z ~ D](exists[i in 1..k](A(i, z))) <= sum[i in 1..k](P[z ~ D](A(i, z)))")
    p.instance(k=2)
    with p.induction(
        "forall[m in 0..](P[z ~ D](exists[i in 1..m](A(i, z))) <= sum[i in 1..m](P[z ~ D](A(i, z))))"
    ):
        p.calc(
            "P[z ~ D](exists[i in 1..m + 1](A(i, z)))",
            le("P[z ~ D](exists[i in 1..m](A(i, z))) + P[z ~ D](A(m + 1, z))"),
            le("sum[i in 1..m + 1](P[z ~ D](A(i, z)))"),
        )
