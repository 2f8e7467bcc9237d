"""SGD with any random directions, which may depend on the time and on all that went before."""

from symbound import Proof, eq, le, lemma, theorem, witness

from ..basics.expectations import exchange, exchange_sum, positive_mean
from ..convexity.jensen import jensen_average
from .gradient_descent import gd_regret


@lemma
def centred_on_each_cell(p: Proof) -> None:
    """The tower rule: what has mean zero given each value of a key has mean zero."""
    p.given("D: dist[Z]", "key: Z -> Y", "F: Z -> real")
    centred = p.given("forall[y ~ D](E[z ~ D](indicator(key(z) = key(y))*F(z)) = 0)")
    p.claim("E[z ~ D](F(z)) = 0")
    p.let("mass(c: Y) = P[x ~ D](key(x) = c)")
    p.obtain(
        "scale: Y -> real",
        "forall[c: Y](mass(c) > 0 implies mass(c)*scale(c) = 1)",
        by=witness("fun[c: Y](if(mass(c) = 0, 0, 1/mass(c)))"),
    )
    with p.fix("z ~ D") as spread:
        p.have("mass(key(z)) > 0", by=positive_mean(f="fun[x](indicator(key(x) = key(z)))", y="z"))
        with p.fix("y: Z") as same_cell:
            p.have("key(y) = key(z) implies scale(key(y)) = scale(key(z))")
            p.have("indicator(key(y) = key(z))*scale(key(z)) = scale(key(y))*indicator(key(z) = key(y))")
        p.calc(
            "F(z)",
            eq("mass(key(z))*scale(key(z))*F(z)"),
            eq("E[y ~ D](indicator(key(y) = key(z))*scale(key(z))*F(z))"),
            eq("E[y ~ D](scale(key(y))*indicator(key(z) = key(y))*F(z))", by=same_cell(y="y")),
        )
    p.calc(
        "E[z ~ D](F(z))",
        eq("E[z ~ D, y ~ D](scale(key(y))*indicator(key(z) = key(y))*F(z))", by=spread(z="z")),
        eq(
            "E[y ~ D](scale(key(y))*E[z ~ D](indicator(key(z) = key(y))*F(z)))",
            by=exchange(Q="D", f="fun[z, y](scale(key(y))*indicator(key(z) = key(y))*F(z))"),
        ),
        eq("0", by=centred(y="y")),
    )


@lemma
def unbiased_step(p: Proof) -> None:
    """Against a function of W, the direction V can be replaced by its mean g(W) given W."""
    p.given("D: dist[Z]", "W, V: Z -> vector", "g: vector -> vector", "u: vector")
    unbiased = p.given("forall[y ~ D](E[z ~ D](indicator(W(z) = W(y))*(V(z) - g(W(y)))) = 0)")
    p.claim("E[z ~ D](inner(W(z) - u, g(W(z)))) = E[z ~ D](inner(W(z) - u, V(z)))")
    p.let("F(z: Z) = inner(W(z) - u, V(z) - g(W(z)))")
    with p.fix("y ~ D"):
        p.calc(
            "E[z ~ D](indicator(W(z) = W(y))*F(z))",
            eq("E[z ~ D](indicator(W(z) = W(y))*inner(W(y) - u, V(z) - g(W(y))))"),
            eq("inner(W(y) - u, E[z ~ D](indicator(W(z) = W(y))*(V(z) - g(W(y)))))"),
            eq("0", by=unbiased(y="y")),
        )
    p.use(centred_on_each_cell(key="W", F="F"))


@theorem("sgd-unbiased", title="SGD with any conditionally unbiased directions", source="ETH 4.43")
def sgd_unbiased(p: Proof) -> None:
    """Let z be all the randomness of a run. If each direction is bounded, and its mean g(t, w) given the
    iterate w is a subgradient there, SGD has the rate of gradient descent."""
    p.given("f: vector -> real", "convex(f)", "D: dist[Z]", "v: Z -> vecseq", "g: int -> vector -> vector")
    p.given("u: vector", "B > 0", "norm(u) <= B", "rho > 0", "T: int", "T >= 1")
    p.let("eta = B/(rho*sqrt(T))")
    p.let("w(z: Z, t: int) = gd_iterate(eta, v(z), t)", latex="w_{#2}(#1)")
    p.let("average(z: Z) = sum[t in 1..T](w(z, t))/T", latex=r"\bar w(#1)")
    p.given("forall[t in 1..T, y ~ D](E[z ~ D](indicator(w(z, t) = w(y, t))*(v(z, t) - g(t, w(y, t)))) = 0)")
    tangent = p.given("forall[z ~ D, t in 1..T](subgradient(f, w(z, t), g(t, w(z, t))))")
    p.given("forall[z ~ D, t in 1..T](norm(v(z, t)) <= rho)")
    p.claim("E[z ~ D](f(average(z))) - f(u) <= B*rho/sqrt(T)")
    p.instance(
        T=4, B=1, rho=1, u="-unit", f="fun[x](inner(x, unit))", v="fun[z, t](unit)", g="fun[t, x](unit)"
    )
    p.let("expected(t: int, z: Z) = inner(w(z, t) - u, g(t, w(z, t)))")
    p.let("regret(t: int, z: Z) = inner(w(z, t) - u, v(z, t))")
    with p.fix("z ~ D") as by_convexity:
        p.calc(
            "f(average(z)) - f(u)",
            le("sum[t in 1..T](f(w(z, t)))/T - f(u)", by=jensen_average(x="fun[t: int](w(z, t))")),
            eq("sum[t in 1..T](f(w(z, t)) - f(u))/T"),
            le("sum[t in 1..T](expected(t, z))/T", by=tangent(z="z", t="t", u="u")),
        )
    with p.fix("z ~ D") as by_tuning:
        p.have("sum[t in 1..T](regret(t, z)) <= B*rho*sqrt(T)", by=gd_regret(eta="eta", v="v(z)"))
    with p.fix("t in 1..T") as each:
        p.have(
            "E[z ~ D](expected(t, z)) = E[z ~ D](regret(t, z))",
            by=unbiased_step(W="fun[z: Z](w(z, t))", V="fun[z: Z](v(z, t))", g="g(t)"),
        )
    p.calc(
        "E[z ~ D](sum[t in 1..T](expected(t, z)))",
        eq("sum[t in 1..T](E[z ~ D](expected(t, z)))", by=exchange_sum(f="expected", lo=1, hi="T")),
        eq("sum[t in 1..T](E[z ~ D](regret(t, z)))", by=each(t="t")),
        eq("E[z ~ D](sum[t in 1..T](regret(t, z)))", by=exchange_sum(f="regret", lo=1, hi="T")),
        le("B*rho*sqrt(T)", by=by_tuning),
    )
    p.calc(
        "E[z ~ D](f(average(z))) - f(u)",
        le("E[z ~ D](sum[t in 1..T](expected(t, z)))/T", by=by_convexity),
        le("B*rho*sqrt(T)/T"),
        eq("B*rho/sqrt(T)"),
    )
