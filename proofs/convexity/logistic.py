"""The logistic function log(1 + exp(t)): its tangents, its slope and its smoothness."""

from symbound import Proof, define, eq, le, lemma

from ..basics.bounds import mixed_bounds
from .calculus import derivative_between_tangents
from .tangents import convex_by_tangents

softplus = define(
    "softplus(t)",
    "log(1 + exp(t))",
    "A smooth version of max(0, t).",
    latex=r"\operatorname{softplus}(#1)",
    transparent=True,
)
sigmoid = define("sigmoid(t)", "exp(t)/(1 + exp(t))", "The logistic sigmoid.", latex=r"\sigma(#1)")


@lemma
def sigmoid_range(p: Proof) -> None:
    """The sigmoid lies between 0 and 1."""
    p.given("x: real")
    p.claim("0 < sigmoid(x) < 1", by=sigmoid)


@lemma
def exp_chord(p: Proof) -> None:
    """The exponential lies below its chord from 0 to d."""
    p.given("0 <= s <= 1", "d: real")
    p.claim("exp(s*d) <= s*exp(d) + 1 - s")
    p.have("exp(s*d)*(1 + d - s*d) <= exp(d)")
    p.have("exp(s*d)*(1 - s*d) <= 1")
    p.use(mixed_bounds(alpha="s", a="exp(s*d)*(1 + d - s*d)", A="exp(d)", b="exp(s*d)*(1 - s*d)", B="1"))


@lemma
def log_of_scaled(p: Proof) -> None:
    """Take logarithms of both sides."""
    p.given("a > 0", "b > 0", "a*exp(t) <= b")
    p.claim("log(a) + t <= log(b)")


@lemma
def softplus_tangent(p: Proof) -> None:
    """The softplus lies above the line through each of its points whose slope is the sigmoid."""
    p.given("x, y: real")
    p.claim("softplus(y) >= softplus(x) + sigmoid(x)*(y - x)")
    p.use(sigmoid_range)
    p.have("(1 + exp(x))*sigmoid(x) = exp(x)", by=sigmoid)
    p.have("exp(x)*exp(y - x) = exp(y)")
    p.calc(
        "(1 + exp(x))*exp(sigmoid(x)*(y - x))",
        le("(1 + exp(x))*(sigmoid(x)*exp(y - x) + 1 - sigmoid(x))", by=exp_chord(s="sigmoid(x)", d="y - x")),
        eq("1 + exp(y)"),
    )
    p.have(
        "log(1 + exp(x)) + sigmoid(x)*(y - x) <= log(1 + exp(y))",
        by=log_of_scaled(a="1 + exp(x)", b="1 + exp(y)", t="sigmoid(x)*(y - x)"),
    )


@lemma
def sigmoid_rise(p: Proof) -> None:
    """The sigmoid rises, with a slope of at most 1/4."""
    p.given("x <= y")
    p.claim("0 <= sigmoid(y) - sigmoid(x) <= (y - x)/4", by=sigmoid)
    p.have("0 <= exp(y)/(1 + exp(y)) - exp(x)/(1 + exp(x))")
    p.have("exp(y)/(1 + exp(y)) - exp(x)/(1 + exp(x)) <= (y - x)/4")


@lemma
def softplus_shape(p: Proof) -> None:
    """The softplus is convex, 1-Lipschitz and 1/4-smooth."""
    p.claim("convex_real(softplus) and lipschitz_real(softplus, 1) and smooth_real(softplus, sigmoid, 1/4)")
    tangent = p.have(
        "forall[x, y](softplus(y) >= softplus(x) + sigmoid(x)*(y - x))", by=softplus_tangent(x="x", y="y")
    )
    p.use(convex_by_tangents(g="softplus", slope="sigmoid"))
    with p.proving("lipschitz_real(softplus, 1)"):
        p.use(tangent(x="u", y="w"), tangent(x="w", y="u"), sigmoid_range(x="u"), sigmoid_range(x="w"))
        p.have("sigmoid(u)*(u - w) <= abs(u - w) and sigmoid(w)*(w - u) <= abs(u - w)")
    with p.proving("lipschitz_real(sigmoid, 1/4)"):
        p.have("u <= w implies 0 <= sigmoid(w) - sigmoid(u) <= (w - u)/4", by=sigmoid_rise(x="u", y="w"))
        p.have("w <= u implies 0 <= sigmoid(u) - sigmoid(w) <= (u - w)/4", by=sigmoid_rise(x="w", y="u"))
    p.use(derivative_between_tangents(g="softplus", slope="sigmoid", beta="1/4"))
