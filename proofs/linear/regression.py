"""Least squares without matrices: a solution of the normal equations minimises the objective."""

from symbound import Known, Proof, eq, ge, le, lemma, theorem, witness

from ..basics.expectations import exchange_sums

ONE_POINT = {"x": "fun[i](unit)", "y": "fun[i](1)", "n": 1}


def data(p: Proof) -> None:
    """The setting: n points x[i] with responses y[i]."""
    p.given("x: vecseq", "y: seq", "n: int", "n >= 1")
    p.let("RSS(w: vector) = sum[i in 1..n]((inner(w, x[i]) - y[i])^2)", latex=r"\mathrm{RSS}(#1)")


@lemma
def excess_squares(p: Proof) -> None:
    """Pythagoras: beyond a solution of the normal equations, the objective grows by squares."""
    data(p)
    p.given("b, w: vector", "sum[i in 1..n](inner(b, x[i])*x[i]) + c*b = sum[i in 1..n](y[i]*x[i])")
    p.claim(
        "RSS(w) + c*norm(w)^2 = RSS(b) + c*norm(b)^2 + sum[i in 1..n](inner(w - b, x[i])^2) + c*norm(w - b)^2"
    )
    p.have(
        "inner(sum[i in 1..n](inner(b, x[i])*x[i]) + c*b, w - b) = inner(sum[i in 1..n](y[i]*x[i]), w - b)"
    )


@theorem("ols", title="Ordinary least squares", source="ETH 2.10")
def ols(p: Proof) -> None:
    """A solution of the normal equations minimises the squared error, uniquely if the points span."""
    data(p)
    p.given("beta: vector", "sum[i in 1..n](inner(beta, x[i])*x[i]) = sum[i in 1..n](y[i]*x[i])")
    p.let("spanning = forall[v: vector](sum[i in 1..n](inner(v, x[i])^2) = 0 implies v = 0)")
    p.given("t: seq")
    p.let("slope = sum[i in 1..n](t[i]*y[i])/sum[i in 1..n](t[i]^2)")
    p.claim("forall[w: vector](RSS(beta) <= RSS(w))")
    p.claim("spanning implies forall[w: vector](RSS(w) <= RSS(beta) implies w = beta)")
    p.claim(
        "sum[i in 1..n](t[i]^2) > 0 implies "
        "forall[b](sum[i in 1..n]((slope*t[i] - y[i])^2) <= sum[i in 1..n]((b*t[i] - y[i])^2))"
    )
    p.claim(
        "sum[i in 1..n](t[i]^2) > 0 implies forall[b](b != slope implies "
        "sum[i in 1..n]((slope*t[i] - y[i])^2) < sum[i in 1..n]((b*t[i] - y[i])^2))"
    )
    p.instance(**ONE_POINT, beta="unit")
    with p.fix("w: vector"):
        p.use(excess_squares(b="beta", c=0))
        p.have("sum[i in 1..n](inner(w - beta, x[i])^2) >= 0")
        with p.fix("spanning", "RSS(w) <= RSS(beta)"):
            p.have("sum[i in 1..n](inner(w - beta, x[i])^2) = 0")
            p.have("w - beta = 0")
            p.have("w = beta")
        p.have("RSS(beta) <= RSS(w) and (spanning implies RSS(w) <= RSS(beta) implies w = beta)")


@theorem("ridge", title="Ridge regression", source="ETH 4.48, 4.49")
def ridge(p: Proof) -> None:
    """The solution of the regularised normal equations is the one minimiser, whatever the design."""
    data(p)
    p.given("lam > 0", "beta: vector")
    p.given("sum[i in 1..n](inner(beta, x[i])*x[i]) + 2*n*lam*beta = sum[i in 1..n](y[i]*x[i])")
    p.let("J(w: vector) = lam*norm(w)^2 + RSS(w)/(2*n)")
    p.claim("forall[w: vector](J(w) >= J(beta) + lam*norm(w - beta)^2)")
    p.instance(**ONE_POINT, lam="1/2", beta="unit/2")
    with p.fix("w: vector"):
        p.calc(
            "2*n*J(w)",
            eq("RSS(w) + 2*n*lam*norm(w)^2"),
            eq(
                "RSS(beta) + 2*n*lam*norm(beta)^2"
                " + sum[i in 1..n](inner(w - beta, x[i])^2) + 2*n*lam*norm(w - beta)^2",
                by=excess_squares(b="beta", c="2*n*lam"),
            ),
            ge("RSS(beta) + 2*n*lam*norm(beta)^2 + sum[i in 1..n](0) + 2*n*lam*norm(w - beta)^2"),
            eq("2*n*(J(beta) + lam*norm(w - beta)^2)"),
        )
        p.have("J(w) >= J(beta) + lam*norm(w - beta)^2")


def precision(p: Proof) -> Known:
    """The setting: K is the inverse covariance of q responses, symmetric and positive semidefinite."""
    p.given("K: int -> int -> real", "q: int", "forall[j in 1..q, k in 1..q](K(j, k) = K(k, j))")
    p.let("form(a, b: seq) = sum[j in 1..q, k in 1..q](a[j]*K(j, k)*b[k])", latex=r"#1^\top K #2")
    return p.given("forall[a: seq](form(a, a) >= 0)")


@lemma
def weighted_pythagoras(p: Proof) -> None:
    """A symmetric form expands like a square."""
    precision(p)
    p.given("a, b: seq")
    p.claim("form(fun[j](a[j] + b[j]), fun[j](a[j] + b[j])) = form(a, a) + 2*form(a, b) + form(b, b)")
    p.calc(
        "form(b, a)",
        eq("sum[k in 1..q, j in 1..q](b[j]*K(j, k)*a[k])", by=exchange_sums),
        eq("form(a, b)"),
    )


@lemma
def flat_parabola(p: Proof) -> None:
    """A parabola through the origin that is never negative has no slope there."""
    never_negative = p.given("a, b: real", "forall[t](2*t*b + t^2*a >= 0)")
    p.claim("b = 0")
    p.obtain("t: real", "t*(abs(a) + 1) = -b", by=witness("-b/(abs(a) + 1)"))
    p.use(never_negative(t="t"))
    p.have("t^2*(2*abs(a) + 2 - a) <= 0")
    p.have("t = 0")


@theorem("gls", title="Generalised least squares", source="ETH (17)")
def gls(p: Proof) -> None:
    """Each of n observations has q correlated responses, and X(i, j) is row j of the design of the i-th.

    A solution of the normal equations minimises Q, uniquely if G is invertible. The Gaussian likelihood is
    a constant times exp(-Q/2).
    """
    precision(p)
    p.given("X: int -> int -> vector", "Y: int -> seq", "n: int", "beta: vector")
    p.let("fit(i: int, w: vector) = fun[j: int](inner(X(i, j), w))", latex="X_{#1} #2")
    p.let("residual(i: int, w: vector) = fun[j: int](inner(X(i, j), w) - Y(i, j))", latex="r_{#1}(#2)")
    p.let("Q(w: vector) = sum[i in 1..n](form(residual(i, w), residual(i, w)))")
    p.let("G(v: vector) = sum[i in 1..n](form(fit(i, v), fit(i, v)))", latex=r"#1^\top G #1")
    p.let("cross(u, v: vector) = sum[i in 1..n](form(fit(i, u), fit(i, v)))", latex=r"#1^\top G #2")
    p.let(
        "invertible = forall[v: vector](forall[u: vector](cross(u, v) = 0) implies v = 0)",
        latex=r"G \text{ is invertible}",
    )
    normal = p.given("forall[v: vector](sum[i in 1..n](form(fit(i, v), residual(i, beta))) = 0)")
    p.claim("forall[w: vector](Q(w) = Q(beta) + G(w - beta) and Q(beta) <= Q(w))")
    p.claim("forall[w: vector](G(w - beta) > 0 implies Q(beta) < Q(w))")
    p.claim("invertible implies forall[w: vector](Q(w) <= Q(beta) implies w = beta)")
    p.instance(K="fun[j, k](1)", q=1, n=1, X="fun[i, j](unit)", Y="fun[i, j](0)", beta=0)
    with p.fix("v: vector", "G(v) = 0", "u: vector") as degenerate:
        with p.fix("t: real"):
            p.calc(
                "0",
                le("G(t*u + v)"),
                eq(
                    "sum[i in 1..n](form(fit(i, t*u), fit(i, t*u)) + 2*form(fit(i, t*u), fit(i, v))"
                    " + form(fit(i, v), fit(i, v)))",
                    by=weighted_pythagoras(a="fit(i, t*u)", b="fit(i, v)"),
                ),
                eq("2*t*cross(u, v) + t^2*G(u)"),
            )
        p.have("cross(u, v) = 0", by=flat_parabola(a="G(u)", b="cross(u, v)"))
    with p.fix("w: vector") as excess:
        p.calc(
            "Q(w)",
            eq(
                "sum[i in 1..n](form(fit(i, w - beta), fit(i, w - beta)) + "
                "2*form(fit(i, w - beta), residual(i, beta)) + form(residual(i, beta), residual(i, beta)))",
                by=weighted_pythagoras(a="fit(i, w - beta)", b="residual(i, beta)"),
            ),
            eq("Q(beta) + G(w - beta)", by=normal(v="w - beta")),
        )
        p.have("G(w - beta) >= 0")
        p.have("Q(w) = Q(beta) + G(w - beta) and Q(beta) <= Q(w)")
    with p.fix("invertible") as injective, p.proving("forall[w: vector](Q(w) <= Q(beta) implies w = beta)"):
        p.have("G(w - beta) = 0", by=excess(w="w"))
        p.have("forall[u: vector](cross(u, w - beta) = 0)", by=degenerate(v="w - beta", u="u"))
        p.have("w - beta = 0", by=injective.assumption(v="w - beta"))


@theorem("gls-stacked", title="Generalised least squares, stacked", source="ETH 2.9")
def gls_stacked(p: Proof) -> None:
    """With all q responses in one vector, a solution of the normal equations minimises the weighted error.

    It is the only minimiser if K is positive definite and the design has full column rank.
    """
    semidefinite = precision(p)
    p.given("x: vecseq", "y: seq", "beta: vector")
    p.let("fit(w: vector) = fun[j: int](inner(x[j], w))", latex="X #1")
    p.let("residual(w: vector) = fun[j: int](inner(x[j], w) - y[j])", latex="r(#1)")
    p.let("Q(w: vector) = form(residual(w), residual(w))")
    p.let(
        "definite = forall[a: seq](form(a, a) = 0 implies forall[j in 1..q](a[j] = 0))", latex=r"K \succ 0"
    )
    p.let(
        "full_rank = forall[v: vector](forall[j in 1..q](inner(x[j], v) = 0) implies v = 0)",
        latex=r"X \text{ has full column rank}",
    )
    normal = p.given("forall[v: vector](form(fit(v), residual(beta)) = 0)")
    p.claim("forall[w: vector](Q(w) = Q(beta) + form(fit(w - beta), fit(w - beta)) and Q(beta) <= Q(w))")
    p.claim("forall[w: vector](form(fit(w - beta), fit(w - beta)) > 0 implies Q(beta) < Q(w))")
    p.claim("definite and full_rank implies forall[w: vector](Q(w) <= Q(beta) implies w = beta)")
    p.instance(K="fun[j, k](1)", q=1, x="fun[j](unit)", y="fun[j](0)", beta=0)
    with p.fix("w: vector") as excess:
        p.use(weighted_pythagoras(a="fit(w - beta)", b="residual(beta)"), normal(v="w - beta"))
        p.have("form(fit(w - beta), fit(w - beta)) >= 0", by=semidefinite(a="fit(w - beta)"))
        p.have("Q(w) = Q(beta) + form(fit(w - beta), fit(w - beta)) and Q(beta) <= Q(w)")
    with (
        p.fix("definite") as positive,
        p.fix("full_rank") as spanning,
        p.proving("forall[w: vector](Q(w) <= Q(beta) implies w = beta)"),
    ):
        p.have("form(fit(w - beta), fit(w - beta)) = 0", by=excess(w="w"))
        p.have("forall[j in 1..q](inner(x[j], w - beta) = 0)", by=positive.assumption(a="fit(w - beta)"))
        p.have("w - beta = 0", by=spanning.assumption(v="w - beta"))


@theorem(
    "gaussian-loglik",
    title="The Gaussian log-likelihood",
    source="ETH §2.2, (16)",
    cited="the notation has no determinants or matrix square roots",
)
def gaussian_loglik(p: Proof) -> None:
    """For n independent Gaussian responses in q dimensions, with a positive definite covariance."""
    p.informal(
        r"\log \mathcal{L}(\beta) = -\frac{nq}{2} \log 2\pi - \frac{n}{2} \log\det\Sigma"
        r" - \frac{1}{2} \sum_{i=1}^{n} \lVert \Sigma^{-1/2} (Y_i - X_i \beta) \rVert^2"
    )


@theorem(
    "polynomial-regression",
    title="Polynomial regression",
    source="ETH 2.11",
    cited="it counts the roots of a polynomial, which the library does not develop",
)
def polynomial_regression(p: Proof) -> None:
    """The features 1, x, ..., x^d have full rank, so the fit is unique, exactly when d + 1 points differ."""
    p.given("x: seq", "n, d: int", "n >= 1", "d >= 0")
    p.claim(
        "forall[a: seq](forall[i in 1..n](sum[j in 0..d](a[j]*x[i]^j) = 0) "
        "implies forall[j in 0..d](a[j] = 0)) iff "
        "exists[c: int -> int](forall[j in 0..d](c[j] in 1..n and forall[k in 0..j - 1](x[c[j]] != x[c[k]])))"
    )
