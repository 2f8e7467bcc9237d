"""Logistic regression, and maximum likelihood as empirical risk minimisation."""

from symbound import Proof, eq, le, lemma, lt, theorem

from ..basics.expectations import term_below_sum


@theorem("logit", title="The logit and the logistic loss", source="ETH 2.8")
def logit(p: Proof) -> None:
    """The score is the log-odds of the predicted probability, and the loss its negative log-likelihood."""
    p.given("s: real")
    p.let("h = 1/(1 + exp(-s))")
    p.claim("log(h/(1 - h)) = s")
    p.claim("log(1 + exp(-s)) = -log(h)")
    p.claim("log(1 + exp(s)) = -log(1 - h)")
    p.instance(s=0)
    p.have("0 < h < 1")
    p.have("h/(1 - h) = exp(s)")
    p.have("1 - h = 1/(1 + exp(s))")


@theorem("logistic-erm", title="Logistic regression on separable data", source="ETH §2.1.3")
def logistic_erm(p: Proof) -> None:
    """The loss falls as the margin grows, so on separable data its mean has no minimiser."""
    p.given("x: vecseq", "y: seq", "n: int", "n >= 1")
    p.let("loss(m) = log(1 + exp(-m))")
    p.let("Ls(w: vector) = sum[i in 1..n](loss(y[i]*inner(w, x[i])))/n", latex="L_S(#1)")
    p.claim("forall[a, b](a < b implies loss(b) < loss(a))")
    p.claim("forall[u, w: vector](forall[i in 1..n](y[i]*inner(u, x[i]) > 0) implies Ls(w + u) < Ls(w))")
    p.instance(n=1)
    decreasing = p.have("forall[a, b](a < b implies loss(b) < loss(a))")
    with p.fix("u, w: vector", "forall[i in 1..n](y[i]*inner(u, x[i]) > 0)"):
        p.let("gain(i: int) = loss(y[i]*inner(w, x[i])) - loss(y[i]*inner(w + u, x[i]))")
        p.have(
            "forall[i in 1..n](gain(i) > 0)",
            by=decreasing(a="y[i]*inner(w, x[i])", b="y[i]*inner(w + u, x[i])"),
        )
        p.calc("0", lt("gain(1)"), le("sum[i in 1..n](gain(i))", by=term_below_sum(s="gain", j=1)))
        p.have("Ls(w + u) < Ls(w)")


@lemma
def product_as_exponential(p: Proof) -> None:
    """A product of positive numbers is the exponential of the sum of their logarithms."""
    p.given("q: seq", "n: int", "n >= 0", "forall[i in 1..n](q[i] > 0)")
    p.claim("prod[i in 1..n](q[i]) = exp(sum[i in 1..n](log(q[i])))")
    with p.induction("forall[m in 0..n](prod[i in 1..m](q[i]) = exp(sum[i in 1..m](log(q[i]))))"):
        p.calc(
            "prod[i in 1..m + 1](q[i])",
            eq("exp(sum[i in 1..m](log(q[i])))*exp(log(q[m + 1]))"),
            eq("exp(sum[i in 1..m + 1](log(q[i])))"),
        )


@theorem("erm-likelihood", title="Maximum likelihood is ERM", source="NUS §1")
def erm_likelihood(p: Proof) -> None:
    """Under the negative log-likelihood, a smaller empirical risk is a larger likelihood."""
    p.given("q: Hyp -> Z -> real", "S: seq[Z]", "n: int", "n >= 1", "g, h: Hyp")
    p.given("forall[i in 1..n](q(g, S[i]) > 0 and q(h, S[i]) > 0)")
    p.let("Ls(f: Hyp) = sum[i in 1..n](-log(q(f, S[i])))/n", latex="L_S(#1)")
    p.claim("Ls(g) <= Ls(h) iff prod[i in 1..n](q(g, S[i])) >= prod[i in 1..n](q(h, S[i]))")
    p.instance(q="fun[f, z](1/2)", n=2)
    p.use(product_as_exponential(q="fun[i](q(g, S[i]))"), product_as_exponential(q="fun[i](q(h, S[i]))"))
