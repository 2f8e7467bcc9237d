"""Overfitting is instability: the expected gap in risk is the effect of redrawing one example."""

from symbound import Proof, eq, theorem

from ..basics.expectations import exchange_sum
from ..basics.samples import redraw


@theorem("stability-identity", title="Stable rules do not overfit", source="ETH 4.50, 4.53")
def stability_identity(p: Proof) -> None:
    """The expected gap between true and empirical risk is the mean rise in an example's loss once redrawn."""
    p.given("D: dist[Z]", "loss: A -> Z -> real", "learner: seq[Z] -> A", "n: int", "n >= 1")
    p.let("gap(S: seq[Z]) = risk(D, loss, learner(S)) - empirical_risk(n, S, loss, learner(S))")
    p.let("rise(S: seq[Z], i: int, z: Z) = loss(learner(update(S, i, z)), S[i]) - loss(learner(S), S[i])")
    p.claim("E[S ~ D^n](gap(S)) = sum[i in 1..n](E[S ~ D^n](E[z ~ D](rise(S, i, z))))/n")
    p.instance(Z="real", A="real", loss="fun[h, z]((h - z)^2)", learner="fun[S]((S[1] + S[2])/2)", n=2)
    p.let("share(i: int, S: seq[Z]) = loss(learner(S), S[i])/n")
    p.let("true_risk = E[S ~ D^n](risk(D, loss, learner(S)))")
    p.let("redrawn(i: int) = E[S ~ D^n](E[z ~ D](loss(learner(update(S, i, z)), S[i])))")
    with p.proving("forall[i in 1..n](redrawn(i) = true_risk)"):
        p.use(redraw(f="fun[S: seq[Z], z: Z](loss(learner(S), z))"))
    p.calc("sum[i in 1..n](redrawn(i))/n", eq("sum[i in 1..n](true_risk)/n"), eq("true_risk"))
    p.calc(
        "E[S ~ D^n](empirical_risk(n, S, loss, learner(S)))",
        eq(
            "sum[i in 1..n](E[S ~ D^n](loss(learner(S), S[i])/n))",
            by=exchange_sum(D="D^n", f="share", lo="1", hi="n"),
        ),
    )
