"""The errata that can be made formal. Each `claim` is what the printed text says, or a special case of it.

In a description, a formula in the claim notation stands between backticks.
"""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Erratum:
    where: str
    printed: str
    correction: str
    result: str  # the id of the corrected result in the library
    claim: str
    assumptions: str = ""  # separated by semicolons
    declarations: str = ""  # name:sort, separated by spaces

    @property
    def assume(self) -> list[str]:
        return [text.strip() for text in self.assumptions.split(";") if text]

    @property
    def sorts(self) -> dict[str, str]:
        return {name: sort for name, _, sort in (item.partition(":") for item in self.declarations.split())}


ERRATA = [
    Erratum(
        "ETH 1.9, 1.44",
        "The finite-class bounds are said to hold for any loss. Their proof bounds the chance of a zero"
        " loss by one minus the risk.",
        "The loss must lie in [0, 1].",
        "finite-realizable",
        "P(loss = 0) <= 1 - E(loss)",
        "loss >= 0",
        "loss:rv",
    ),
    Erratum(
        "ETH 1.20",
        "The mean of the exponential is set equal to the mean of its chord.",
        "It is at most that mean.",
        "hoeffding-lemma",
        "E(exp(X)) = (exp(-1) + exp(1))/2",
        "-1 <= X <= 1; E(X) = 0",
        "X:rv",
    ),
    Erratum(
        "ETH 1.32",
        "For thresholds on `k` points, the binary logarithm of the size of the class is given as `k`.",
        "The class has `k + 1` members.",
        "vc-finite-class",
        "log2(k + 1) = k",
        "k >= 1",
        "k:int",
    ),
    Erratum(
        "ETH 1.39",
        "The polynomial form of Sauer's bound is stated for every `d`.",
        "It needs `d >= 1`.",
        "sauer-polynomial",
        "sum(binomial(n, i), i, 0, d) <= (e*n/d)^d",
        "0 <= d <= n; n >= 1",
        "n:int d:int",
    ),
    Erratum(
        "ETH 1.40",
        "The deviation bound has too small a leading constant. For all labellings of a huge domain the "
        "deviation is nearly 1 on every sample.",
        "The bound is `sqrt(2*log(2*tau)/n)/delta`, where `tau` is the growth function at `2*n`.",
        "growth-uniform",
        "0.998 <= (4 + sqrt(log(2) + 2*n*log(2)))/(delta*sqrt(2*n))",
        "1 <= n <= 2000; 0 < delta < 1",
        "n:int",
    ),
    Erratum(
        "ETH 1.41",
        "Sauer's bound `(e*n/d)^d` is used from `n = d/2` on, where a class can show all `2^n` patterns.",
        "From there on it is the growth function at `2*n` that is at most `(2*e*n/d)^d`.",
        "sauer-polynomial",
        "2^n <= (e*n/d)^d",
        "d >= 1; d/2 <= n <= d",
        "n:int d:int",
    ),
    Erratum(
        "ETH 1.41",
        "A factor 2 inside the logarithm of the growth function is lost.",
        "Add `log(2)`.",
        "vc-sample-size",
        "log(2*(2*n + 1)) <= log(2*e*n)",
        "n >= 1",
        "n:int",
    ),
    Erratum(
        "ETH 1.41, 1.42",
        "The final sample size does not depend on the VC dimension `d`.",
        "It is `4*d*log(16/(eps*delta)^2)/(eps*delta)^2`.",
        "vc-sample-size",
        "sqrt(2*d*log(2*e*n/d)/n)/delta <= eps",
        "eps = 1/2; delta = 1/2; 2 <= d <= n; n >= 4*log(4/(eps*delta)^2)/(eps*delta)^2",
        "n:int d:int",
    ),
    Erratum(
        "ETH 2.4",
        "A separator is divided by its least margin, which the definition allows to be 0.",
        "Every margin must be positive.",
        "lp-separation",
        "margin/gamma >= 1",
        "0 <= gamma <= margin",
    ),
    Erratum(
        "ETH 2.5",
        "The proof treats any separator as one of least norm: after one update the cosine would be at "
        "least `1/(R*B) = 1`.",
        "Take the separator that defines `B`.",
        "perceptron",
        "inner(u, x) >= norm(u)*norm(x)",
        "norm(x) = 1; inner(u, x) >= 1",
        "u:vector x:vector",
    ),
    Erratum(
        "ETH 2.5",
        "The progress of the iterate is counted one update too early.",
        "The inner product reaches `t` at iterate `t + 1`.",
        "perceptron",
        "inner(u, w[t]) >= t",
        "t >= 1; w[1] = 0; forall(inner(u, w[s + 1] - w[s]) >= 1, s, 1, t)",
        "u:vector w:vecseq t:int",
    ),
    Erratum(
        "ETH 2.6",
        "The distance to a hyperplane is given as a signed quantity.",
        "Take its absolute value.",
        "margin-inverse",
        "inner(w, x)/norm(w) >= 0",
        "norm(w) > 0",
        "w:vector x:vector",
    ),
    Erratum(
        "ETH §2.1.3",
        "The logistic loss is said to grow with the margin.",
        "It falls.",
        "logistic-erm",
        "log(1 + exp(-a)) <= log(1 + exp(-b))",
        "a <= b",
    ),
    Erratum(
        "ETH 2.8",
        "The odds of class 1 are given as `exp(-s)`.",
        "They are `exp(s)`.",
        "logit",
        "1/(1 + exp(-s)) = exp(-s)*(1 - 1/(1 + exp(-s)))",
    ),
    Erratum(
        "ETH §2.2",
        "The Gaussian density is normalised by the wrong power of `2*pi`.",
        "The power is `-q/2`.",
        "gaussian-loglik",
        "exp(-r^2/2)/sqrt(2*pi) = (2*pi)^(1/2)*exp(-r^2/2)",
    ),
    Erratum(
        "ETH (17)",
        "One nonzero row of the design is said to make the Gram matrix positive definite.",
        "The stacked design must have full column rank.",
        "gls",
        "inner(x, v)^2 > 0",
        "x != 0; v != 0",
        "x:vector v:vector",
    ),
    Erratum(
        "ETH 3.2",
        "A strict comparison of the two radii is said to follow from a weak bound on the validation size.",
        "That bound must be strict too.",
        "holdout-vs-vc",
        "a/(2*m) < C*b/n",
        "0 < a < b; C > 0; n >= 1; m >= n*a/(2*C*b)",
    ),
    Erratum(
        "ETH 3.8",
        "The leave-one-out error of the parity learner is said to be 1 whenever `n` is even. Here `n = 2`.",
        "It is 1 when the labels have an even sum, and otherwise 0.",
        "loo-parity",
        "(abs(1 - b - a) + abs(1 - a - b))/2 = 1",
        "0 <= a <= 1; 0 <= b <= 1",
        "a:int b:int",
    ),
    Erratum(
        "ETH 4.8",
        "A convex function is said to have a positive second derivative. That of `x^4` is `12*x^2`.",
        "It is nonnegative.",
        "second-order-convexity",
        "12*x^2 > 0",
    ),
    Erratum(
        "ETH 4.18",
        "The linear term of the smoothness sandwich has `w - v`. Here `f` is half the square.",
        "It is `v - w`.",
        "descent-lemma",
        "v^2/2 <= w^2/2 + w*(w - v) + (v - w)^2/2",
    ),
    Erratum(
        "ETH 4.29",
        "The 0-1 loss is written as the indicator of a correct prediction, which the hinge loss does "
        "not dominate.",
        "It indicates a wrong one.",
        "hinge-surrogate",
        "1 <= max(0, 1 - margin)",
        "margin > 0",
    ),
    Erratum(
        "ETH 4.36",
        "A gradient is said to be a subgradient, with no word of convexity. Here `f` is minus the square.",
        "`f` must be convex.",
        "subgradient-smooth",
        "-u^2 >= -w^2 - 2*w*(u - w)",
    ),
    Erratum(
        "ETH 4.37",
        "The subgradients of the absolute value at 0 are described by a condition that every number meets.",
        "They are the numbers with `abs(a) <= 1`.",
        "subgradient-abs",
        "abs(t) >= a*t",
        "a <= 1 or a >= 1",
    ),
    Erratum(
        "ETH 4.46, 4.47",
        "The bound for smooth losses omits that they are nonnegative. Here the loss is `w^2/2 + c`, and "
        "SGD stays at its minimiser.",
        "The loss must be nonnegative.",
        "sgd-smooth",
        "c <= c/(1 - eta)",
        "0 < eta < 1",
    ),
    Erratum(
        "ETH 4.49",
        "The ridge formula is offered for the squared loss, but minimises half of it. Here there is one"
        " example.",
        "Halve the loss.",
        "ridge",
        "lam*b^2 + (b - 1)^2 <= lam*w^2 + (w - 1)^2",
        "lam > 0; b = 1/(1 + 2*lam)",
    ),
    Erratum(
        "ETH 4.55",
        "In expanding the square of a chord, a norm loses its square. Here the other end is 0.",
        "Keep the square.",
        "strong-convexity",
        "norm(a*w)^2 = a^2*norm(w)^2 + a*(1 - a)*(norm(w) - norm(w)^2)",
        "0 <= a <= 1",
        "w:vector",
    ),
    Erratum(
        "ETH 4.55",
        "The proof for a sum ends with the quadratic term added, which does not give strong convexity.",
        "Subtract it, weighted by `a*(1 - a)`.",
        "strong-convexity",
        "value <= chord - a*(1 - a)*d^2/2",
        "0 < a < 1; value <= chord + d^2/2",
    ),
    Erratum(
        "NUS §4",
        "Sauer's bound is printed upside down, as `(d*e/n)^d`. Thresholds have `d = 1` and `n + 1` patterns.",
        "It is `(e*n/d)^d`.",
        "sauer-polynomial",
        "n + 1 <= e/n",
        "n > 1",
        "n:int",
    ),
    Erratum(
        "NUS §6",
        "The outline bounds the mean absolute deviation by the Rademacher complexity, which is 0 for a "
        "single rule.",
        "Treat each sign on its own.",
        "symmetrization",
        "E(abs(loss - E(loss))) <= 0",
        "loss = 0 or loss = 1",
        "loss:rv",
    ),
    Erratum(
        "NUS §6",
        "Flipping one random sign is said to move the supremum by at most `1/n`. Here there is one rule, "
        "with value 1.",
        "It moves by `2/n`; the bound `1/n` holds for changing a data point.",
        "rademacher-differences",
        "abs(sigma/n - (-sigma)/n) <= 1/n",
        "n >= 1; sigma^2 = 1",
        "n:int",
    ),
]
