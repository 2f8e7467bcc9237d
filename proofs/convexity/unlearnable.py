"""Convexity alone does not make a problem learnable: a rare example can carry all the risk."""

from symbound import Proof, eq, ge, le, lemma, theorem, witness

from ..basics.expectations import term_below_sum
from ..basics.reshaping import mapped_sample
from ..vc.lower_bounds import rarely_seen, uniform_mean


@lemma
def rare_example_missed(p: Proof) -> None:
    """If one of 2n equally likely examples is unusual, at least half the samples of size n miss it."""
    p.given(
        "n: int", "n >= 1", "point: seq[Z]", "usual: Z", "forall[j: int](j != 1 implies point[j] = usual)"
    )
    p.given("bad: set[seq[Z]]", "bad(mapped(fun[j: int](usual), n, fun[j: int](j)))")
    p.let("D = uniform_on(2*n, point)")
    p.claim("P[S ~ D^n](bad(S)) >= 1/2")
    p.let("U = uniform_on(2*n, fun[j: int](j))")
    with p.fix("g: Z -> real"):
        p.use(uniform_mean(m="2*n"))
        p.use(uniform_mean(m="2*n", point="fun[j: int](j)", g="fun[j: int](g(point[j]))"))
        p.have("E[z ~ D](g(z)) = E[j ~ U](g(point[j]))")
    with p.fix("I: seq[int]", "not exists[j in 1..n](I[j] = 1)"):
        p.have("mapped(point, n, I) = mapped(fun[j: int](usual), n, fun[j: int](j))")
        p.have("bad(mapped(point, n, I))")
    p.calc(
        "P[S ~ D^n](bad(S))",
        eq(
            "P[I ~ U^n](bad(mapped(point, n, I)))",
            by=mapped_sample(D="U", Q="D", phi="point", n="n", f="fun[S](indicator(bad(S)))"),
        ),
        ge("1 - P[I ~ U^n](exists[j in 1..n](I[j] = 1))"),
        ge("1/2", by=rarely_seen(i=1)),
    )


@theorem("convex-not-learnable", title="A convex problem that cannot be learned", source="ETH 4.24")
def convex_not_learnable(p: Proof) -> None:
    """In linear regression on the line, whatever the learner and the sample size, some distribution makes the
    excess risk more than 1/2 at least half the time."""
    p.given("n: int", "n >= 1", "A: seq[(real, real)] -> real")
    p.let("L(D: dist[(real, real)], w: real) = E[z ~ D]((w*fst(z) - snd(z))^2)", latex="L_{#1}(#2)")
    p.claim("exists[w: real, D: dist[(real, real)]](P[S ~ D^n](L(D, A(S)) > L(D, w) + 1/2) >= 1/2)")
    p.instance(n=1)
    p.let("origin = (0/1, 0/1)")
    p.let("guess = A(mapped(fun[j: int](origin), n, fun[j: int](j)))")
    p.obtain("s: real", "(guess - s)^2 >= 1", by=witness("guess + 1"))
    p.let("x(j: int) = if(j = 1, 2*n, 0)/1")
    p.let("point(j: int) = (x(j), s*x(j))")
    p.let("Q = uniform_on(2*n, point)")
    p.let("error(w: real, j: int) = (w*x(j) - s*x(j))^2")
    with p.fix("w: real") as averaged:
        p.have("L(Q, w) = sum[j in 1..2*n](error(w, j))/(2*n)", by=uniform_mean(m="2*n", point="point"))
    p.have("L(Q, s) = 0", by=averaged(w="s"))
    p.calc(
        "1",
        le("2*n*(guess - s)^2"),
        eq("error(guess, 1)/(2*n)"),
        le(
            "sum[j in 1..2*n](error(guess, j))/(2*n)",
            by=term_below_sum(s="error(guess)", lo=1, hi="2*n", j=1),
        ),
        eq("L(Q, guess)", by=averaged(w="guess")),
    )
    p.let("bad(S: seq[(real, real)]) = L(Q, A(S)) > L(Q, s) + 1/2")
    p.have("P[S ~ Q^n](bad(S)) >= 1/2", by=rare_example_missed(point="point", usual="origin", bad="bad"))
    p.have(
        "exists[w: real, D: dist[(real, real)]](P[S ~ D^n](L(D, A(S)) > L(D, w) + 1/2) >= 1/2)",
        by=witness("s", "Q"),
    )
