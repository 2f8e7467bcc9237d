"""SGD on nonnegative smooth losses, whose gradients are bounded by the loss itself."""

from symbound import Proof, eq, le, lemma, theorem

from ..convexity.jensen import jensen_average
from ..convexity.operations import convex_mean
from ..convexity.smoothness import half_square, self_bounded
from ..convexity.tangents import gradient_is_subgradient
from .gradient_descent import descent_regret
from .stochastic import fresh_draws


def _smooth_problem(p: Proof) -> None:
    p.given("D: dist[Z]", "loss: vector -> Z -> real", "g: vector -> Z -> vector", "beta > 0")
    p.let("loss_at(z: Z) = fun[x: vector](loss(x, z))", latex=r"\ell(\cdot, #1)")
    p.let("L(x: vector) = risk(D, loss, x)", latex="L_D(#1)")
    p.given("forall[z ~ D](convex(loss_at(z)) and smooth(loss_at(z), fun[x: vector](g(x, z)), beta))")
    p.given("forall[x: vector, z ~ D](loss(x, z) >= 0)")


@lemma
def smooth_step(p: Proof) -> None:
    """One step's excess loss is its regret, less what the squared gradient costs."""
    p.given("f: vector -> real", "grad: vector -> vector", "beta > 0", "convex(f)")
    smoothness = p.given("smooth(f, grad, beta)")
    p.given("forall[x: vector](f(x) >= 0)", "eta > 0", "w, u: vector")
    p.claim("(1 - eta*beta)*f(w) - f(u) <= inner(w - u, grad(w)) - eta/2*norm(grad(w))^2")
    p.have("has_gradient(f, w, grad(w))", by=smoothness(w="w"))
    p.have("f(w) - f(u) <= inner(w - u, grad(w))", by=gradient_is_subgradient(w="w", v="grad(w)", u="u"))
    p.have("norm(grad(w))^2 <= 2*beta*f(w)", by=self_bounded(w="w"))
    p.have("eta*norm(grad(w))^2 <= eta*(2*beta*f(w))")


@lemma
def divided_out(p: Proof) -> None:
    """From a bound on a multiple of a total to a bound on the average."""
    p.given("c > 0", "T > 0", "c*total <= T*a + b")
    p.claim("total/T <= (a + b/T)/c")


@theorem("sgd-smooth", title="SGD on convex smooth losses", source="ETH 4.46")
def sgd_smooth(p: Proof) -> None:
    """For a nonnegative smooth loss, SGD with a small step nearly matches the risk of any point u."""
    _smooth_problem(p)
    p.given("0 < eta < 1/beta", "u: vector", "T: int", "T >= 1")
    p.let("w(S: seq[Z], t: int) = sgd_iterate(eta, g, S, t)", latex="w_{#2}(#1)")
    p.let("average(S: seq[Z]) = sum[t in 1..T](w(S, t))/T", latex=r"\bar w(#1)")
    p.claim("E[S ~ D^T](L(average(S))) <= (L(u) + norm(u)^2/(2*eta*T))/(1 - eta*beta)")
    with p.instance(loss="fun[x, z](norm(x)^2/2)", g="fun[x, z](x)", beta=1, eta="1/2", T=4):
        p.use(half_square)
    p.let("excess(x: vector, z: Z) = (1 - eta*beta)*loss(x, z) - loss(u, z)")
    p.let("regret(x: vector, z: Z) = inner(x - u, g(x, z)) - eta/2*norm(g(x, z))^2")
    p.let("total = E[S ~ D^T](sum[t in 1..T](L(w(S, t))))")
    p.have("eta*beta < 1")
    p.have("sum[t in 1..T](L(u)) = T*L(u)")
    step = p.have(
        "forall[x: vector, z ~ D](excess(x, z) <= regret(x, z))",
        by=smooth_step(f="loss_at(z)", grad="fun[y: vector](g(y, z))", w="x"),
    )
    with p.fix("S ~ D^T") as on_each_sample:
        p.calc(
            "sum[t in 1..T](excess(w(S, t), S[t]))",
            le("sum[t in 1..T](regret(w(S, t), S[t]))", by=step(x="w(S, t)", z="S[t]")),
            le("norm(u)^2/(2*eta)", by=descent_regret(direction="fun[s: int, x: vector](g(x, S[s]))")),
        )
    p.calc(
        "(1 - eta*beta)*total - sum[t in 1..T](L(u))",
        eq("E[S ~ D^T](sum[t in 1..T](excess(w(S, t), S[t])))", by=fresh_draws(F="excess")),
        le("norm(u)^2/(2*eta)", by=on_each_sample),
    )
    p.have("convex(L)", by=convex_mean)
    p.calc(
        "E[S ~ D^T](L(average(S)))",
        le("E[S ~ D^T](sum[t in 1..T](L(w(S, t)))/T)", by=jensen_average(f="L", x="fun[t: int](w(S, t))")),
        le(
            "(L(u) + norm(u)^2/(2*eta*T))/(1 - eta*beta)",
            by=divided_out(c="1 - eta*beta", total="total", a="L(u)", b="norm(u)^2/(2*eta)"),
        ),
    )


@lemma
def smooth_tuning(p: Proof) -> None:
    """The arithmetic of the step size and horizon that SGD takes on a smooth loss."""
    p.given("beta > 0", "B > 0", "0 < eps <= 1", "T >= 12*B^2*beta/eps^2", "eta = 1/(beta*(1 + 3/eps))")
    p.given("0 <= length <= B", "best <= 1")
    p.claim("(best + length^2/(2*eta*T))/(1 - eta*beta) <= best + 5*eps/9")
    p.have("eta > 0 and T > 0 and eta*beta*(eps + 3) = eps")
    p.calc("length^2/(2*eta*T)", le("B^2/(2*eta*T)"), le("eps*(eps + 3)/24"), le("eps/6"))
    p.calc(
        "(best + length^2/(2*eta*T))/(1 - eta*beta)",
        eq("(1 + eps/3)*(best + length^2/(2*eta*T))"),
        le("(1 + eps/3)*(best + eps/6)"),
        le("best + 5*eps/9"),
    )


@theorem("sgd-smooth-rate", title="SGD learns convex smooth problems", source="ETH 4.47")
def sgd_smooth_rate(p: Proof) -> None:
    """If the loss at the origin is at most 1, SGD comes within 5 ε/9 of every point of the ball."""
    _smooth_problem(p)
    p.given("forall[z ~ D](loss(0, z) <= 1)", "u: vector", "B > 0", "norm(u) <= B")
    p.given("0 < eps <= 1", "T: int", "T >= 12*B^2*beta/eps^2")
    p.let("eta = 1/(beta*(1 + 3/eps))")
    p.let("average(S: seq[Z]) = sum[t in 1..T](sgd_iterate(eta, g, S, t))/T", latex=r"\bar w(#1)")
    p.claim("E[S ~ D^T](L(average(S))) <= L(u) + 5*eps/9")
    with p.instance(loss="fun[x, z](norm(x)^2/2)", g="fun[x, z](x)", u="unit", beta=1, B=1, eps=1, T=12):
        p.use(half_square)
    p.have("T >= 1")
    p.have("0 < eta < 1/beta")
    p.have("L(0) <= 1")
    with p.fix("x: vector", "norm(x) <= B", "L(x) <= 1") as against:
        p.calc(
            "E[S ~ D^T](L(average(S)))",
            le("(L(x) + norm(x)^2/(2*eta*T))/(1 - eta*beta)", by=sgd_smooth(u="x", eta="eta")),
            le("L(x) + 5*eps/9", by=smooth_tuning(eta="eta", length="norm(x)", best="L(x)")),
        )
    p.use(against(x="0"))
    p.have("L(u) <= 1 implies E[S ~ D^T](L(average(S))) <= L(u) + 5*eps/9", by=against(x="u"))
