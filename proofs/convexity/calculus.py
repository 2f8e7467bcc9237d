"""Calculus from the definition of a limit: the mean-value inequality, and a few derivatives."""

from symbound import Proof, axiom, eq, le, lemma, witness

from .inequalities import inner_below_norms, norm_of_multiple


@lemma
def small_as_you_like(p: Proof) -> None:
    """What is below every positive multiple of a number is not positive."""
    small = p.given("x, c: real", "forall[tol > 0](x <= tol*c)")
    p.claim("x <= 0")
    with p.fix("x > 0"):
        p.have("x <= c", by=small(tol="1"))
        p.have("x <= x/(2*c)*c", by=small(tol="x/(2*c)"))
        p.have("x <= x/2")


@lemma
def locally_falling(p: Proof) -> None:
    """A function that falls through each point of a segment falls from end to end."""
    p.given("h: real -> real", "a <= b")
    local = p.given(
        "forall[x](a <= x <= b implies exists[r > 0](forall[y](abs(y - x) <= r implies "
        "(x <= y implies h(y) <= h(x)) and (y <= x implies h(x) <= h(y)))))"
    )
    p.claim("h(b) <= h(a)")
    p.let("low(x) = a <= x and x <= b and h(x) <= h(a)")
    p.obtain("c", "c = sup[x in low](x)", by=witness("sup[x in low](x)"))
    upper = p.have(
        "forall[x in low](x <= c and c <= b)", by=axiom("supremum")(Q="low", f="fun[x](x)", a="x", M="b")
    )
    p.have("a <= c <= b", by=upper(x="a"))
    near = p.obtain(
        "r > 0",
        "forall[y](abs(y - c) <= r implies (c <= y implies h(y) <= h(c)) and (y <= c implies h(c) <= h(y)))",
        by=local(x="c"),
    )
    with p.fix("forall[x in low](x <= c - r)"):
        p.have("c <= c - r", by=axiom("supremum")(Q="low", f="fun[x](x)", a="a", M="c - r"))
    p.obtain("x in low", "x > c - r")
    p.have("h(c) <= h(x)", by=[near(y="x"), upper(x="x")])
    p.have("h(min(b, c + r)) <= h(c)", by=near(y="min(b, c + r)"))
    p.have("min(b, c + r) <= c", by=upper(x="min(b, c + r)"))


@lemma
def mean_value_inequality(p: Proof) -> None:
    """A bound on the derivative along a segment bounds the rise over it."""
    p.given("g, slope: real -> real", "a <= b", "M: real")
    bounded = p.given("forall[x](a <= x <= b implies has_derivative(g, x, slope(x)) and slope(x) <= M)")
    p.claim("g(b) - g(a) <= M*(b - a)")
    with p.proving("forall[tol > 0](g(b) - g(a) - M*(b - a) <= tol*(b - a))"):
        p.let("h(y) = g(y) - (M + tol)*y")
        with p.fix("x", "a <= x <= b"):
            limit = p.have("has_derivative(g, x, slope(x)) and slope(x) <= M", by=bounded(x="x"))
            near = p.obtain(
                "r > 0",
                "forall[y](abs(y - x) <= r implies abs(g(y) - g(x) - slope(x)*(y - x)) <= tol*abs(y - x))",
                by=limit(tol="tol"),
            )
            p.let("falls(y) = (x <= y implies h(y) <= h(x)) and (y <= x implies h(x) <= h(y))")
            with p.fix("y", "abs(y - x) <= r"):
                p.have("abs(g(y) - g(x) - slope(x)*(y - x)) <= tol*abs(y - x)", by=near(y="y"))
                p.have("falls(y)")
            p.have("exists[r > 0](forall[y](abs(y - x) <= r implies falls(y)))", by=witness("r"))
        p.have("h(b) <= h(a)", by=locally_falling(h="h", a="a", b="b"))
    p.use(small_as_you_like(x="g(b) - g(a) - M*(b - a)", c="b - a"))


@lemma
def derivative_of_negative(p: Proof) -> None:
    """Negating a function negates its derivative."""
    p.given("g: real -> real", "x, slope: real", "has_derivative(g, x, slope)")
    p.claim("has_derivative(fun[y](-g(y)), x, -slope)")


@lemma
def derivative_plus_square(p: Proof) -> None:
    """Adding c times the square adds 2cx to the derivative."""
    limit = p.given("g: real -> real", "x, slope, c: real", "has_derivative(g, x, slope)")
    p.claim("has_derivative(fun[y](g(y) + c*y^2), x, slope + 2*c*x)")
    p.let("error(y) = g(y) - g(x) - slope*(y - x)")
    with p.fix("tol > 0"):
        near = p.obtain(
            "r > 0",
            "forall[y](abs(y - x) <= r implies abs(error(y)) <= tol/2*abs(y - x))",
            by=limit(tol="tol/2"),
        )
        p.obtain("s > 0", "abs(c)*s <= tol/2", by=witness("tol/(2*abs(c) + 1)"))
        p.let("close(y) = abs(error(y) + c*(y - x)^2) <= tol*abs(y - x)")
        with p.fix("y", "abs(y - x) <= min(r, s)"):
            p.have("abs(error(y)) <= tol/2*abs(y - x)", by=near(y="y"))
            p.calc(
                "abs(c*(y - x)^2)",
                eq("abs(c)*abs(y - x)*abs(y - x)"),
                le("abs(c)*s*abs(y - x)"),
                le("tol/2*abs(y - x)"),
            )
            p.have("close(y)")
        p.have("exists[r > 0](forall[y](abs(y - x) <= r implies close(y)))", by=witness("min(r, s)"))


@lemma
def derivative_of_line(p: Proof) -> None:
    """A line has its slope as derivative."""
    p.given("slope, x: real")
    p.claim("has_derivative(fun[y](slope*y), x, slope)")
    with p.proving("has_derivative(fun[y](slope*y), x, slope)", by=witness("1")):
        pass


@lemma
def derivative_towards(p: Proof) -> None:
    """A bound on the difference quotients in one direction bounds their limit."""
    limit = p.given("g: real -> real", "x, slope, d, c: real", "has_derivative(g, x, slope)")
    quotient = p.given("forall[alpha](0 < alpha <= 1 implies g(x + alpha*d) - g(x) <= alpha*c)")
    p.claim("slope*d <= c")
    with p.proving("forall[tol > 0](slope*d - c <= tol*abs(d))"):
        near = p.obtain(
            "r > 0",
            "forall[y](abs(y - x) <= r implies abs(g(y) - g(x) - slope*(y - x)) <= tol*abs(y - x))",
            by=limit(tol="tol"),
        )
        p.obtain("a > 0", "a <= 1", "a*abs(d) <= r", by=witness("r/(r + abs(d))"))
        p.have("abs(a*d) = a*abs(d)")
        p.have("abs(g(x + a*d) - g(x) - slope*a*d) <= tol*abs(a*d)", by=near(y="x + a*d"))
        p.have("g(x + a*d) - g(x) <= a*c", by=quotient(alpha="a"))
        p.have("a*(slope*d - c) <= tol*abs(a*d)")
    p.use(small_as_you_like(x="slope*d - c", c="abs(d)"))


@lemma
def derivative_along_line(p: Proof) -> None:
    """Along a line, the derivative is the inner product of the gradient with the direction."""
    limit = p.given("f: vector -> real", "w, d, v: vector", "t: real", "has_gradient(f, w + t*d, v)")
    p.claim("has_derivative(fun[s](f(w + s*d)), t, inner(v, d))")
    p.let("error(u: vector) = abs(f(u) - f(w + t*d) - inner(v, u - w - t*d))")
    p.obtain("k > 0", "k*norm(d) <= 1", by=witness("1/(norm(d) + 1)"))
    with p.fix("tol > 0"):
        p.have("tol*k > 0")
        near = p.obtain(
            "r > 0",
            "forall[u: vector](norm(u - w - t*d) <= r implies error(u) <= tol*k*norm(u - w - t*d))",
            by=limit(tol="tol*k"),
        )
        with p.fix("s", "abs(s - t) <= r*k"):
            p.calc(
                "k*norm((s - t)*d)",
                eq("abs(s - t)*(k*norm(d))", by=norm_of_multiple(c="s - t", d="d")),
                le("abs(s - t)"),
            )
            p.have("norm((s - t)*d) <= r")
            p.calc(
                "error(w + s*d)", le("tol*(k*norm((s - t)*d))", by=near(u="w + s*d")), le("tol*abs(s - t)")
            )
        p.have(
            "exists[r > 0](forall[s](abs(s - t) <= r implies error(w + s*d) <= tol*abs(s - t)))",
            by=witness("r*k"),
        )


@lemma
def gradient_towards(p: Proof) -> None:
    """A bound on the difference quotients in one direction bounds the gradient's component along it."""
    p.given("f: vector -> real", "w, d, v: vector", "c: real", "has_gradient(f, w, v)")
    p.given("forall[alpha](0 < alpha <= 1 implies f(w + alpha*d) - f(w) <= alpha*c)")
    p.claim("inner(v, d) <= c")
    p.use(derivative_along_line(t="0"))
    p.use(derivative_towards(g="fun[s](f(w + s*d))", x="0", slope="inner(v, d)", d="1"))


@lemma
def gradient_by_quadratic_error(p: Proof) -> None:
    """A plane whose error is quadratic is the tangent plane."""
    p.given("f: vector -> real", "w, v: vector", "c > 0")
    p.let("error(u: vector) = abs(f(u) - f(w) - inner(v, u - w))")
    quadratic = p.given("forall[u: vector](error(u) <= c*norm(u - w)^2)")
    p.claim("has_gradient(f, w, v)")
    with p.fix("tol > 0"):
        with p.fix("u: vector", "norm(u - w) <= tol/c"):
            p.have("c*norm(u - w) <= tol")
            p.calc(
                "error(u)",
                le("c*norm(u - w)^2", by=quadratic(u="u")),
                eq("c*norm(u - w)*norm(u - w)"),
                le("tol*norm(u - w)"),
            )
        p.have(
            "exists[r > 0](forall[u: vector](norm(u - w) <= r implies error(u) <= tol*norm(u - w)))",
            by=witness("tol/c"),
        )


@lemma
def gradient_through_affine(p: Proof) -> None:
    """The chain rule for a function of an affine form."""
    p.given("g: real -> real", "w, x: vector", "b, slope: real")
    p.let("at = inner(w, x) + b")
    limit = p.given("has_derivative(g, at, slope)")
    p.claim("has_gradient(fun[u: vector](g(inner(u, x) + b)), w, slope*x)")
    p.let("error(y) = abs(g(y) - g(at) - slope*(y - at))")
    p.let("close(u: vector, tol) = error(inner(u, x) + b) <= tol*norm(u - w)")
    p.obtain("k > 0", "k*norm(x) <= 1", by=witness("1/(norm(x) + 1)"))
    with p.fix("tol > 0"):
        p.have("tol*k > 0")
        near = p.obtain(
            "r > 0",
            "forall[y](abs(y - at) <= r implies error(y) <= tol*k*abs(y - at))",
            by=limit(tol="tol*k"),
        )
        with p.fix("u: vector", "norm(u - w) <= r*k"):
            p.calc(
                "k*abs(inner(u - w, x))",
                le("k*(norm(u - w)*norm(x))", by=inner_below_norms(u="u - w", v="x")),
                le("norm(u - w)"),
            )
            p.have("abs(inner(u - w, x)) <= r")
            p.calc(
                "error(inner(u, x) + b)",
                le("tol*(k*abs(inner(u - w, x)))", by=near(y="inner(u, x) + b")),
                le("tol*norm(u - w)"),
            )
        p.have("exists[r > 0](forall[u: vector](norm(u - w) <= r implies close(u, tol)))", by=witness("r*k"))


@lemma
def derivative_between_tangents(p: Proof) -> None:
    """If lines with a Lipschitz slope support a function everywhere, that slope is its derivative."""
    tangent = p.given("g, slope: real -> real", "forall[x, y](g(y) >= g(x) + slope(x)*(y - x))")
    slow = p.given("beta > 0", "lipschitz_real(slope, beta)")
    p.claim("forall[x](has_derivative(g, x, slope(x)))")
    with p.fix("x", "tol > 0"):
        p.let("close(y) = abs(g(y) - g(x) - slope(x)*(y - x)) <= tol*abs(y - x)")
        p.obtain("s > 0", "beta*s = tol", by=witness("tol/beta"))
        with p.fix("y", "abs(y - x) <= s"):
            p.calc("abs(slope(y) - slope(x))", le("beta*abs(y - x)", by=slow(u="y", w="x")), le("beta*s"))
            p.have("(slope(y) - slope(x))*(y - x) <= tol*abs(y - x)")
            p.have("close(y)", by=[tangent(x="x", y="y"), tangent(x="y", y="x")])
        p.have("exists[r > 0](forall[y](abs(y - x) <= r implies close(y)))", by=witness("s"))
