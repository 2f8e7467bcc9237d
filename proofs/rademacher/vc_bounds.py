"""From the VC dimension to uniform convergence, through the growth function."""

from symbound import Proof, eq, ge, le, lemma, theorem, witness

from ..basics.suprema import member_below_sup
from ..concentration.markov import markov
from ..pac.definitions import zero_one  # noqa: F401
from ..vc.definitions import coin, growth, pattern_count  # noqa: F401
from ..vc.growth import growth_at_least_one, growth_monotone
from ..vc.sauer import sauer, sauer_polynomial
from ..vc.signs import sign_symmetry
from ..vc.the_line import thresholds  # noqa: F401
from .definitions import NOISY, classification, prediction, threshold_instance  # noqa: F401
from .massart import rademacher_growth
from .symmetrization import symmetrization
from .uniform import rademacher_uniform


@lemma
def sum_of_roots(p: Proof) -> None:
    """The complexity term and the confidence term fit under one root."""
    p.given("a >= 0", "b >= 0", "n > 0")
    p.claim("sqrt(2*a/n) + sqrt(b/(2*n)) <= sqrt(8*(a + b)/n)")
    p.have("sqrt(2*a/n) <= sqrt(2*(a + b)/n) and sqrt(b/(2*n)) <= sqrt(2*(a + b)/n)")
    p.have("2*sqrt(2*(a + b)/n) <= sqrt(8*(a + b)/n)")


def through_rademacher(p: Proof, c: str) -> None:
    """Bounds `gap(S)` with high probability, where `c` is at least the logarithm of the growth function."""
    complexity, growth_term = "rademacher(H, prediction, n, D)", "sqrt(2*log(growth(H, n))/n)"
    deviation = f"sqrt(8*({c} + log(2/delta))/n)"
    p.let("t = sqrt(log(2/delta)/(2*n))")
    p.have("log(growth(H, n)) >= 0 and log(2/delta) >= 0")
    p.calc(
        f"{complexity} + t",
        le(f"{growth_term} + t", by=rademacher_growth),
        le(deviation, by=sum_of_roots(a=c, b="log(2/delta)")),
    )
    p.calc(
        f"P[S ~ D^n](gap(S) <= {deviation})",
        ge(f"P[S ~ D^n](gap(S) <= {complexity} + t)"),
        ge("1 - delta", by=rademacher_uniform(R=complexity)),
    )


@lemma
def growth_rademacher(p: Proof) -> None:
    """The uniform bound, with any upper bound c on the logarithm of the growth function."""
    classification(p, "law")
    p.given("0 < delta < 1")
    p.given("growth(H, n) >= 1", "log(growth(H, n)) <= c")
    p.let("gap(S: seq[(X, int)]) = uniform_gap(H, zero_one, D, n, S)")
    p.claim("P[S ~ D^n](gap(S) <= sqrt(8*(c + log(2/delta))/n)) >= 1 - delta")
    through_rademacher(p, "c")


@theorem("vc-rademacher", title="The VC bound", source="NUS §6")
def vc_rademacher(p: Proof) -> None:
    """With high probability, true and empirical risk are close for every classifier in a class of finite VC
    dimension, however large the class."""
    classification(p, "law")
    p.given("d: int", "d >= 0", "vc_at_most(H, d)", "0 < delta < 1")
    gap = "uniform_gap(H, zero_one, D, n, S)"
    p.claim(f"P[S ~ D^n]({gap} <= sqrt(8*(d*log(n + 1) + log(2/delta))/n)) >= 1 - delta")
    p.claim(f"P[S ~ D^n]({gap} <= sqrt(8*(log(growth(H, n)) + log(2/delta))/n)) >= 1 - delta")
    p.claim("log(growth(H, n)) <= d*log(n + 1)")
    p.bound("eps", "sqrt(8*(d*log(n + 1) + log(2/delta))/n)")
    p.meanings(d="an upper bound on the VC dimension", eps="the deviation")
    threshold_instance(p, D=NOISY, d=1, delta="1/2")
    p.remark(
        "By symmetrization and concentration, the gap is at most the Rademacher complexity plus a confidence "
        "term. Massart's lemma bounds that complexity, since only `growth(H, n)` labellings matter."
    )
    p.have("growth(H, n) >= 1", by=growth_at_least_one)
    p.let(f"gap(S: seq[(X, int)]) = {gap}")
    through_rademacher(p, "log(growth(H, n))")
    p.remark("What is left is to bound the growth function by a polynomial in `n`.")
    p.calc(
        "growth(H, n)", le("sum[i in 0..d](binomial(n, i))", by=sauer), le("(n + 1)^d", by=sauer_polynomial)
    )
    p.calc("log(growth(H, n))", le("log((n + 1)^d)"), eq("d*log(n + 1)"))
    p.have("sqrt(8*(log(growth(H, n)) + log(2/delta))/n) <= sqrt(8*(d*log(n + 1) + log(2/delta))/n)")


@lemma
def with_opposites(p: Proof) -> None:
    """Adding the opposite of each classifier at most doubles the growth function."""
    p.given("H: set[X -> int]", "n: int", "n >= 0")
    binary = p.given("binary_class(H)")
    p.let("G(h: X -> int) = h in H or fun[x: X](-h(x)) in H")
    p.claim("binary_class(G) and growth(G, n) <= 2*growth(H, n)")
    p.obtain("g in H")
    p.have("exists[h in G](true)", by=witness("g"))
    with p.fix("h in G", "y: X"):
        p.have("is_sign(h(y))", by=binary(h="fun[x: X](-h(x))", x="y"))
    with p.fix("x: seq[X]"):
        p.let("opposite(b: seq[int]) = realises(H, n, x, flipped(n, fun[i](-1), b))")
        with p.proving(
            "forall[b: seq[int]](realises(G, n, x, b) implies realises(H, n, x, b) or opposite(b))"
        ):
            p.obtain("h in G", "forall[i in 1..n](h(x[i]) = b[i])")
            with p.fix("h in H"):
                p.have("realises(H, n, x, b)", by=witness("h"))
            with p.fix("not h in H"):
                p.have("opposite(b)", by=witness("fun[y: X](-h(y))"))
        p.calc(
            "P[b ~ coin^n](realises(G, n, x, b))",
            le("P[b ~ coin^n](realises(H, n, x, b)) + P[b ~ coin^n](opposite(b))"),
            eq(
                "2*P[b ~ coin^n](realises(H, n, x, b))",
                by=sign_symmetry(s="fun[i](-1)", f="fun[b](indicator(realises(H, n, x, b)))"),
            ),
        )
        p.have("2^n*P[b ~ coin^n](realises(G, n, x, b)) <= 2^n*(2*P[b ~ coin^n](realises(H, n, x, b)))")
        p.have("pattern_count(G, n, x) <= 2*pattern_count(H, n, x)", by=pattern_count)
    p.have("growth(G, n) <= 2*growth(H, n)", by=growth)


@lemma
def gap_of_opposite(p: Proof) -> None:
    """The opposite classifier errs exactly where h does not, so its gap has the opposite sign."""
    p.given("h: X -> int", "D: dist[(X, int)]", "n: int", "n >= 1", "S ~ D^n")
    p.given("forall[x: X](is_sign(h(x)))", "binary_labels(D)")
    p.let("gap(g: X -> int) = risk(D, zero_one, g) - empirical_risk(n, S, zero_one, g)")
    p.let("opposite(x: X) = -h(x)")
    p.claim("gap(opposite) = -gap(h)")
    p.have("risk(D, zero_one, opposite) = 1 - risk(D, zero_one, h)")
    p.calc(
        "empirical_risk(n, S, zero_one, opposite)",
        eq("sum[i in 1..n](1 - zero_one(h, S[i]))/n"),
        eq("1 - empirical_risk(n, S, zero_one, h)"),
    )


@lemma
def markov_confidence(p: Proof) -> None:
    """Markov's inequality, as a bound that holds with probability 1 - δ."""
    p.given(
        "D: dist[Z]", "X: Z -> real", "forall[z ~ D](X(z) >= 0)", "c > 0", "E[z ~ D](X(z)) <= c", "delta > 0"
    )
    p.claim("P[z ~ D](X(z) <= c/delta) >= 1 - delta")
    p.calc(
        "1 - P[z ~ D](X(z) <= c/delta)",
        le("P[z ~ D](X(z) >= c/delta)"),
        le("E[z ~ D](X(z))/(c/delta)", by=markov(t="c/delta")),
        le("c/(c/delta)"),
        eq("delta"),
    )


@theorem("growth-uniform", title="Uniform deviation by the growth function", source="ETH 1.40")
def growth_uniform(p: Proof) -> None:
    """The expected largest gap between true and empirical risk is bounded through the growth function, and
    Markov's inequality makes that a bound with high probability."""
    classification(p)
    p.given("0 < delta < 1")
    radius = "sqrt(2*log(2*growth(H, 2*n))/n)"
    p.claim(f"E[S ~ D^n](uniform_gap(H, zero_one, D, n, S)) <= {radius}")
    p.claim(f"P[S ~ D^n](uniform_gap(H, zero_one, D, n, S) <= {radius}/delta) >= 1 - delta")
    threshold_instance(p, D=NOISY, delta="1/2")
    p.let("G(h: X -> int) = h in H or fun[x: X](-h(x)) in H")
    p.let("gap(S: seq[(X, int)], h: X -> int) = risk(D, zero_one, h) - empirical_risk(n, S, zero_one, h)")
    p.have("growth(H, 2*n) >= 1", by=growth_at_least_one(n="2*n"))
    p.have("2*log(2*growth(H, 2*n))/n > 0")
    p.use(with_opposites, growth_at_least_one(H="G"), growth_monotone(k="2*n"))
    with p.fix("S ~ D^n"):
        with p.fix("h in H"):
            p.have("gap(S, h) <= sup[g in G](gap(S, g))", by=member_below_sup(H="G", f="gap(S)", a="h"))
            p.have(
                "-gap(S, h) <= sup[g in G](gap(S, g))",
                by=[gap_of_opposite, member_below_sup(H="G", f="gap(S)", a="fun[x: X](-h(x))")],
            )
            p.have("abs(gap(S, h)) <= sup[g in G](gap(S, g))")
        p.have("0 <= uniform_gap(H, zero_one, D, n, S) <= sup[g in G](gap(S, g))")
    p.calc(
        "E[S ~ D^n](uniform_gap(H, zero_one, D, n, S))",
        le("E[S ~ D^n](sup[g in G](gap(S, g)))"),
        le("rademacher(G, prediction, n, D)", by=symmetrization(H="G")),
        le("sqrt(2*log(growth(G, n))/n)", by=rademacher_growth(H="G")),
        le(radius),
    )
    p.use(markov_confidence(D="D^n", X="uniform_gap(H, zero_one, D, n)", c=radius))


@lemma
def enough_examples(p: Proof) -> None:
    """Solve the VC bound for n, by a tangent to the logarithm."""
    p.given("d >= 1", "0 < a < 1", "n >= 4*d/a*log(16/a)")
    p.claim("n >= d")
    p.claim("log(2) + d*log(e*(2*n)/d) <= a*n/2")
    p.have("log(16/a) >= 1")
    p.have("a*n/4 >= d*log(16/a)")
    p.have("a*n/4 >= d and n >= d")
    p.calc(
        "log(e*(2*n)/d)",
        eq("1 + log(a*n/(4*d)) + log(16/a) - log(2)"),
        le("a*n/(4*d) + log(16/a) - log(2)"),
    )
    p.have("d*log(e*(2*n)/d) <= a*n/4 + d*log(16/a) - d*log(2)")
    p.have("log(2) <= d*log(2)")


@theorem("vc-sample-size", title="Finite VC dimension gives uniform convergence", source="ETH 1.41, 1.42")
def vc_sample_size(p: Proof) -> None:
    """From this sample size on, a class of VC dimension at most d converges uniformly, whatever D is."""
    classification(p)
    p.given("d: int", "d >= 1", "vc_at_most(H, d)", "0 < eps < 1", "0 < delta < 1")
    p.let("enough = 4*d/(eps*delta)^2*log(16/(eps*delta)^2)", latex="n_0")
    p.claim("n >= enough implies P[S ~ D^n](uniform_gap(H, zero_one, D, n, S) <= eps) >= 1 - delta")
    p.bound("n", "enough")
    p.meanings(d="an upper bound on the VC dimension", eps="the deviation")
    threshold_instance(p, D=NOISY, d=1, eps="1/2", delta="1/2", n=400)
    with p.fix("n >= enough"):
        p.let("a = (eps*delta)^2")
        p.let("radius = sqrt(2*log(2*growth(H, 2*n))/n)")
        p.have("0 < a < 1")
        p.use(enough_examples(a="a"), growth_at_least_one(n="2*n"))
        p.calc(
            "growth(H, 2*n)",
            le("sum[i in 0..d](binomial(2*n, i))", by=sauer(n="2*n")),
            le("(e*(2*n)/d)^d", by=sauer_polynomial(n="2*n")),
        )
        p.calc(
            "log(2*growth(H, 2*n))", le("log(2*(e*(2*n)/d)^d)"), eq("log(2) + d*log(e*(2*n)/d)"), le("a*n/2")
        )
        p.calc("radius/delta", le("sqrt(2*(a*n/2)/n)/delta"), eq("eps"))
        p.calc(
            "P[S ~ D^n](uniform_gap(H, zero_one, D, n, S) <= eps)",
            ge("P[S ~ D^n](uniform_gap(H, zero_one, D, n, S) <= radius/delta)"),
            ge("1 - delta", by=growth_uniform),
        )
