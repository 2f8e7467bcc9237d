"""Stochastic gradient descent: the regret bound holds on every sample, and each draw is fresh."""

from symbound import Known, Proof, eq, le, lemma, theorem

from ..basics.expectations import some_outcome
from ..basics.outcomes import redrawn_sample
from ..convexity.jensen import jensen_average
from ..convexity.operations import convex_mean
from ..convexity.subgradients import linear_function, mean_subgradient, short_subgradient
from .gradient_descent import tuned_regret, update_rule

REGRET = "regret(x: vector, z: Z) = inner(x - u, g(x, z))"


@lemma
def update_from(p: Proof) -> None:
    """The iterates of SGD start at the start and step against the oracle's answer."""
    p.given("start: vector", "eta: real", "g: vector -> Z -> vector", "S: seq[Z]")
    p.let("w(t: int) = sgd_iterate_from(start, eta, g, S, t)")
    rule = update_rule(start="start", direction="fun[s: int, x: vector](g(x, S[s]))")
    p.claim("w(1) = start", by=rule)
    p.claim("forall[t in 1..](w(t + 1) = w(t) - eta*g(w(t), S[t]))", by=rule)


@lemma
def no_foresight_until(p: Proof) -> None:
    """The first t iterates do not depend on draw t."""
    p.given("start: vector", "eta: real", "g: vector -> Z -> vector", "S: seq[Z]", "z: Z", "t: int", "t >= 1")
    p.let("w(m: int) = sgd_iterate_from(start, eta, g, S, m)")
    p.let("other(m: int) = sgd_iterate_from(start, eta, g, update(S, t, z), m)")
    p.claim("forall[m in 1..t](other(m) = w(m))")
    p.calc("other(1)", eq("start", by=update_from(S="update(S, t, z)")), eq("w(1)", by=update_from))
    with p.induction("forall[m in 1..t](other(m) = w(m))"):
        p.calc(
            "other(m + 1)",
            eq(
                "other(m) - eta*g(other(m), update(S, t, z)[m])",
                by=update_from(S="update(S, t, z)", t="m"),
            ),
            eq("w(m) - eta*g(w(m), S[m])"),
            eq("w(m + 1)", by=update_from(t="m")),
        )


@lemma
def no_foresight_from(p: Proof) -> None:
    """Iterate t does not depend on draw t."""
    p.given("start: vector", "eta: real", "g: vector -> Z -> vector", "S: seq[Z]", "z: Z", "t: int", "t >= 1")
    p.let("w(m: int) = sgd_iterate_from(start, eta, g, S, m)")
    p.let("other(m: int) = sgd_iterate_from(start, eta, g, update(S, t, z), m)")
    p.claim("other(t) = w(t)", by=no_foresight_until(m="t"))


def averaged_draws(p: Proof) -> str:
    """That each draw can be averaged out at the iterate `w(S, t)`, once the means exist."""
    met, averaged = "sum[t in 1..T](F(w(S, t), S[t]))", "sum[t in 1..T](E[z ~ D](F(w(S, t), z)))"
    p.given("forall[S ~ D^T, t in 1..T](integrable[z ~ D](F(w(S, t), z)))")
    p.given(f"integrable[S ~ D^T]({met})", f"integrable[S ~ D^T]({averaged})")
    return f"E[S ~ D^T]({met}) = E[S ~ D^T]({averaged})"


@lemma
def fresh_draws_from(p: Proof) -> None:
    """Given the iterate, the draw that it meets can be averaged out."""
    p.given("start: vector", "eta: real", "g: vector -> Z -> vector", "D: law[Z]", "T: int", "T >= 0")
    p.given("F: vector -> Z -> real")
    p.let("w(S: seq[Z], t: int) = sgd_iterate_from(start, eta, g, S, t)")
    p.claim(averaged_draws(p))
    p.let("surprise(x: vector, z: Z) = F(x, z) - E[y ~ D](F(x, y))")
    p.let("total(m: int, S: seq[Z]) = sum[t in 1..m](surprise(w(S, t), S[t]))")
    with p.induction("forall[m in 0..](E[S ~ D^m](total(m, S)) = 0)") as every:
        with p.fix("S: seq[Z]", "z: Z") as split:
            p.let("U = update(S, m + 1, z)")
            with p.fix("t in 1..m + 1") as same:
                p.have("w(U, t) = w(S, t)", by=no_foresight_until(S="S", z="z", t="m + 1", m="t"))
                p.have("surprise(w(U, t), U[t]) = surprise(w(S, t), U[t])")
            p.calc(
                "total(m + 1, U)",
                eq("sum[t in 1..m + 1](surprise(w(S, t), U[t]))", by=same),
                eq("sum[t in 1..m](surprise(w(S, t), U[t])) + surprise(w(S, m + 1), z)"),
                eq("total(m, S) + surprise(w(S, m + 1), z)"),
            )
        p.calc(
            "E[S ~ D^(m + 1)](total(m + 1, S))",
            eq("E[S ~ D^m, z ~ D](total(m + 1, update(S, m + 1, z)))"),
            eq("E[S ~ D^m, z ~ D](total(m, S) + surprise(w(S, m + 1), z))", by=split(S="S", z="z")),
        )
    p.use(every(m="T"))


@lemma
def sgd_update_rule(p: Proof) -> None:
    """The iterates of SGD start at the origin and step against the oracle's answer."""
    p.given("eta: real", "g: vector -> Z -> vector", "S: seq[Z]")
    p.let("w(t: int) = sgd_iterate(eta, g, S, t)")
    rule = update_rule(start="0", direction="fun[s: int, x: vector](g(x, S[s]))")
    p.claim("w(1) = 0", by=rule)
    p.claim("forall[t in 1..](w(t + 1) = w(t) - eta*g(w(t), S[t]))", by=rule)


@lemma
def no_foresight(p: Proof) -> None:
    """From the origin, iterate t does not depend on draw t."""
    p.given("eta: real", "g: vector -> Z -> vector", "S: seq[Z]", "z: Z", "t: int", "t >= 1")
    p.let("w(m: int) = sgd_iterate(eta, g, S, m)")
    p.let("other(m: int) = sgd_iterate(eta, g, update(S, t, z), m)")
    p.claim("other(t) = w(t)", by=no_foresight_from(start="0"))


@lemma
def fresh_draws(p: Proof) -> None:
    """The draw that an iterate of SGD meets is fresh, so it can be averaged out."""
    p.given("eta: real", "g: vector -> Z -> vector", "D: law[Z]", "T: int", "T >= 0")
    p.given("F: vector -> Z -> real")
    p.let("w(S: seq[Z], t: int) = sgd_iterate(eta, g, S, t)", latex="w_{#2}(#1)")
    p.claim(averaged_draws(p), by=fresh_draws_from(start="0", F="F"))


@lemma
def bounded_run(p: Proof) -> None:
    """If the oracle is bounded on every run, so is each answer that it could give, and so is each iterate."""
    p.given("D: law[Z]", "g: vector -> Z -> vector", "eta > 0", "T: int", "T >= 1", "S ~ D^T")
    p.let("w(S: seq[Z], t: int) = sgd_iterate(eta, g, S, t)", latex="w_{#2}(#1)")
    short = p.given("forall[U ~ D^T, t in 1..T](norm(g(w(U, t), U[t])) <= rho)")
    p.claim("forall[t in 1..T, z ~ D](norm(g(w(S, t), z)) <= rho)")
    p.claim("forall[t in 1..T](norm(w(S, t)) <= (t - 1)*eta*rho)")
    with p.fix("t in 1..T", "z ~ D"):
        p.use(redrawn_sample(n="T", i="t", S="S", z="z"), no_foresight, short(U="update(S, t, z)", t="t"))
        p.have("norm(g(w(S, t), z)) <= rho")
    p.have("w(S, 1) = 0", by=sgd_update_rule)
    with p.induction("forall[t in 1..T](norm(w(S, t)) <= (t - 1)*eta*rho)"):
        p.calc(
            "norm(w(S, t + 1))",
            eq("norm(w(S, t) - eta*g(w(S, t), S[t]))", by=sgd_update_rule(t="t")),
            le("norm(w(S, t)) + eta*norm(g(w(S, t), S[t]))"),
            le("norm(w(S, t)) + eta*rho", by=short(U="S", t="t")),
        )


@theorem("sgd-algorithm", title="Stochastic gradient descent", source="ETH 4.42, 4.44")
def sgd_algorithm(p: Proof) -> None:
    """A subgradient of the loss at a fresh example is, on average, a subgradient of the risk."""
    p.given("D: dist[Z]", "loss: vector -> Z -> real", "g: vector -> Z -> vector", "eta: real")
    p.given("forall[x: vector, z ~ D](subgradient(fun[y: vector](loss(y, z)), x, g(x, z)))")
    p.given("S: seq[Z]", "t: int", "t >= 1")
    p.let("L(x: vector) = risk(D, loss, x)", latex="L_D(#1)")
    p.let("w(s: int) = sgd_iterate(eta, g, S, s)", latex="w_{#1}")
    p.claim("subgradient(L, w(t), E[z ~ D](g(w(t), z)))", by=mean_subgradient(w="w(t)", v="g(w(t))"))
    p.claim("w(1) = 0 and w(t + 1) = w(t) - eta*g(w(t), S[t])", by=sgd_update_rule(t="t"))
    p.claim("forall[z: Z](sgd_iterate(eta, g, update(S, t, z), t) = w(t))", by=no_foresight(z="z"))
    p.instance(Z="vector", loss="fun[x, z](inner(x, z))", g="fun[x, z](z)", t=2)


def unbiased_oracle(p: Proof) -> Known:
    """The iterates of SGD and their average, under a bounded oracle. Returns that it is unbiased."""
    p.let("w(S: seq[Z], t: int) = sgd_iterate(eta, g, S, t)", latex="w_{#2}(#1)")
    p.let("average(S: seq[Z]) = sum[t in 1..T](w(S, t))/T", latex=r"\bar w(#1)")
    p.given("forall[S ~ D^T, t in 1..T](integrable[z ~ D](g(w(S, t), z)))")
    unbiased = p.given("forall[S ~ D^T, t in 1..T](subgradient(f, w(S, t), E[z ~ D](g(w(S, t), z))))")
    p.given("forall[S ~ D^T, t in 1..T](norm(g(w(S, t), S[t])) <= rho)")
    return unbiased


@lemma
def sgd_means_exist(p: Proof) -> None:
    """Under a bounded oracle, the value at the average of the iterates has a mean, as have both regrets."""
    p.given("f: vector -> real", "convex(f)", "D: law[Z]", "g: vector -> Z -> vector")
    p.given("u: vector", "eta > 0", "rho > 0", "T: int", "T >= 1")
    unbiased = unbiased_oracle(p)
    p.let(REGRET)
    p.claim("integrable[S ~ D^T](f(average(S)))")
    p.claim("integrable[S ~ D^T](sum[t in 1..T](regret(w(S, t), S[t])))")
    p.claim("integrable[S ~ D^T](sum[t in 1..T](E[z ~ D](regret(w(S, t), z))))")
    with p.fix("S ~ D^T"):
        p.use(bounded_run)
        p.have(
            "forall[t in 1..T](norm(w(S, t)) <= (t - 1)*eta*rho "
            "and forall[z ~ D](norm(g(w(S, t), z)) <= rho))"
        )
    p.remark("The tangent at the start bounds `f` from below, and convexity bounds it from above.")
    p.obtain("U ~ D^T", by=some_outcome(D="D^T"))
    p.have("w(U, 1) = 0", by=sgd_update_rule(S="U"))
    p.let("v = E[z ~ D](g(w(U, 1), z))")
    p.have("forall[x: vector](f(x) >= f(0) + inner(v, x))", by=unbiased(S="U", t=1, u="x"))
    p.have("forall[S ~ D^T](f(average(S)) >= f(0) + inner(v, average(S)))")
    average_below_regret(p, unbiased)


def average_below_regret(p: Proof, unbiased: Known) -> Known:
    with p.fix("S ~ D^T") as by_convexity:
        p.calc(
            "f(average(S)) - f(u)",
            le("sum[t in 1..T](f(w(S, t)))/T - f(u)", by=jensen_average(x="fun[t: int](w(S, t))")),
            eq("sum[t in 1..T](f(w(S, t)) - f(u))/T"),
            le("sum[t in 1..T](E[z ~ D](regret(w(S, t), z)))/T", by=unbiased(S="S", t="t", u="u")),
        )
    return by_convexity


@theorem("sgd-lipschitz", title="SGD with bounded unbiased subgradients", source="ETH 4.43")
def sgd_lipschitz(p: Proof) -> None:
    """If the oracle is bounded and gives a subgradient on average, SGD has the rate of gradient descent."""
    p.given("f: vector -> real", "convex(f)", "D: law[Z]", "g: vector -> Z -> vector")
    p.given("u: vector", "B > 0", "norm(u) <= B", "rho > 0", "T: int", "T >= 1")
    p.let("eta = B/(rho*sqrt(T))")
    unbiased = unbiased_oracle(p)
    p.claim("E[S ~ D^T](f(average(S))) - f(u) <= B*rho/sqrt(T)")
    p.bound("eps")
    p.meanings(
        T="the number of steps",
        rho="an upper bound on the gradients' norms",
        eps="the expected optimality gap",
        B="the distance from the start to u",
    )
    p.instance(T=4, B=1, rho=1, u="-unit", f="fun[x](inner(x, unit))", g="fun[x, z](unit)")
    p.remark("Convexity bounds the error by a regret, which is small on every sample.")
    p.let(REGRET)
    p.remark("All the means below exist, because the run is bounded.")
    p.use(sgd_means_exist(eta="eta"))
    p.remark("Compare the average with `u`, through the mean answer of the oracle at each iterate.")
    by_convexity = average_below_regret(p, unbiased)
    p.remark("Along the answers that it really met, the run is plain gradient descent.")
    with p.fix("S ~ D^T") as by_tuning:
        p.have(
            "sum[t in 1..T](regret(w(S, t), S[t])) <= B*rho*sqrt(T)",
            by=tuned_regret(eta="eta", direction="fun[s: int, x: vector](g(x, S[s]))"),
        )
    p.remark("Each iterate is independent of the draw that it meets, so the two regrets have the same mean.")
    p.calc(
        "E[S ~ D^T](sum[t in 1..T](E[z ~ D](regret(w(S, t), z))))",
        eq("E[S ~ D^T](sum[t in 1..T](regret(w(S, t), S[t])))", by=fresh_draws(eta="eta", F="regret")),
        le("B*rho*sqrt(T)", by=by_tuning),
    )
    p.calc(
        "E[S ~ D^T](f(average(S))) - f(u)",
        le("E[S ~ D^T](sum[t in 1..T](E[z ~ D](regret(w(S, t), z))))/T", by=by_convexity),
        le("B*rho*sqrt(T)/T"),
        eq("B*rho/sqrt(T)"),
    )


@theorem("sgd-sample-size", title="SGD learns convex Lipschitz problems", source="ETH 4.45")
def sgd_sample_size(p: Proof) -> None:
    """With enough examples, the expected risk of SGD is within ε of that of any member of H.

    Nothing projects onto H, so the output may lie outside it.
    """
    p.given("D: dist[Z]", "loss: vector -> Z -> real", "g: vector -> Z -> vector", "rho > 0")
    p.let("loss_at(z: Z) = fun[x: vector](loss(x, z))", latex=r"\ell(\cdot, #1)")
    p.given("forall[z ~ D](convex(loss_at(z)) and lipschitz(loss_at(z), rho))")
    p.given("forall[x: vector, z ~ D](subgradient(loss_at(z), x, g(x, z)))")
    p.given("H: set[vector]", "B > 0", "forall[h in H](norm(h) <= B)", "u in H")
    p.given("eps > 0", "T: int", "T >= B^2*rho^2/eps^2")
    p.let("eta = B/(rho*sqrt(T))")
    p.let("L(x: vector) = risk(D, loss, x)", latex="L_D(#1)")
    p.let("average(S: seq[Z]) = sum[t in 1..T](sgd_iterate(eta, g, S, t))/T", latex=r"\bar w(#1)")
    p.claim("E[S ~ D^T](L(average(S))) <= L(u) + B*rho/sqrt(T)")
    p.claim("E[S ~ D^T](L(average(S))) <= L(u) + eps")
    p.bound("eps", "B*rho/sqrt(T)")
    p.meanings(
        T="the number of steps",
        rho="the Lipschitz constant",
        eps="the expected excess risk",
        B="the radius of the class",
    )
    with p.instance(
        loss="fun[x, z](inner(x, unit))", g="fun[x, z](unit)", H="fun[h](norm(h) <= 1)", u="-unit",
        B=1, rho=1, eps="1/2", T=4,
    ):  # fmt: skip
        p.use(linear_function(x="unit", rho="1"))
    p.have("T >= 1")
    p.have("B*rho/sqrt(T) <= eps")
    p.have("convex(L)", by=convex_mean)
    p.have("forall[x: vector](subgradient(L, x, E[z ~ D](g(x, z))))", by=mean_subgradient(w="x", v="g(x)"))
    p.have(
        "forall[x: vector, z ~ D](norm(g(x, z)) <= rho)",
        by=short_subgradient(f="loss_at(z)", w="x", v="g(x, z)"),
    )
    p.use(sgd_lipschitz(f="L"))
