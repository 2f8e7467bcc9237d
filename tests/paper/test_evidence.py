"""What a failing step must show to be flagged, and what right steps look like that rest on the unsaid."""

import math

import pytest

from symbound.paper.judge.grounds import Grounds
from symbound.paper.judge.verdict import judge, vouched
from symbound.search.base.allowance import allowance, is_spent

VECTORS = r"Let $u, v, w \in \mathbb{R}^d$. "
MATRICES = r"Let $A, B \in \mathbb{R}^{n \times n}$ and $x, y \in \mathbb{R}^n$. "

SLIPS = [
    (r"\[ \sum_{t=0}^n \gamma^t = \frac{1 - \gamma^n}{1 - \gamma} \]", "an exponent"),
    (r"Let $X \sim \mathrm{Bernoulli}(p)$. Then \[ \mathrm{Var}(X) = p (1 + p) \]", "a sign"),
    (r"Let $X \sim \mathcal{N}(0, \sigma^2)$. Then \[ \mathbb{E}[X^4] = 2 \sigma^4 \]", "a constant"),
    (r"\[ \sum_{k=1}^n (a_{k+1} - a_k) = a_n - a_1 \]", "an index"),
    (VECTORS + r"\[ \|u + v\| = \|u\|^2 + 2 \langle u, v \rangle + \|v\|^2 \]", "an exponent"),
    (VECTORS + r"\[ \|u + v\|^2 = \|u\| + 2 \langle u, v \rangle + \|v\| \]", "an exponent"),
    (r"\[ \nabla_\mu \|x - \mu\|^2 = 2 (x - \mu) \]", "a sign"),
    (r"\[ \nabla_w \|X w - y\|^2 = X^T (X w - y) \]", "a factor"),
    (r"\[ \mathrm{Cov}(X, Y) = E[XY] + E[X] E[Y] \]", "a sign"),
    (r"\[ \mathrm{Var}(X + Y) = \mathrm{Var}(X) + \mathrm{Var}(Y) + \mathrm{Cov}(X, Y) \]", "a factor"),
    (r"\[ \log \prod_{i=1}^n p(x_i) = \prod_{i=1}^n \log p(x_i) \]", "an operation"),
    (r"\[ \prod_{i=1}^n \lambda e^{-x_i} = \lambda e^{-\sum_{i=1}^n x_i} \]", "an exponent"),
    (r"\[ \sum_{i=1}^n (a f_i + b f_i) = a \sum_{i=1}^n f_i + b \sum_{i=1}^n g_i \]", "a name"),
    (r"\[ \frac{\alpha}{\alpha + 1} - \frac{\alpha - 1}{\alpha} = \frac{1}{\alpha (a + 1)} \]", "a name"),
    (r"\[ a_1 + \sum_{i=1}^{m-1} a_i + a_m = \sum_{i=1}^m a_i \]", "a range"),
    (r"\[ (3 x + 4)^2 = 9 x^2 + 21 x + 16 \]", "a constant"),
    (r"\[ \log(a^2 b) = 2 \log \log a + \log b \]", "a function"),
    (r"\[ \log(a^2 b) = 2 \log(a) \cdot \log(b) \]", "an operation"),
    (r"\[ (x + 1)^3 = x^3 + 3x^2 + 3x \]", "a term"),
    (r"\[ \frac{a}{3} + \frac{a + b}{6} = \frac{3a + b}{9} \]", "a constant"),
    (r"\[ \mathrm{Var}(X + Y) = \mathbb{E}[(X + Y)^2] + (\mathbb{E}[X] + \mathbb{E}[Y])^2 \]", "a sign"),
    (r"\[ \int_0^a x^2 \, dx = \frac{a^3}{2} \]", "a constant"),
    (r"\[ \sum_{k=1}^n k^3 = \frac{n^4}{3} + O(n^3) \]", "a constant"),
    (r"\[ \Pr(X > t) = 1 - e^{t^2} \]", "a sign"),
    (MATRICES + r"\[ (A x + y)^\top B y = x^\top A B y + y^\top B y \]", "a transpose"),
    (MATRICES + r"\[ (AB)^\top x = A^\top B^\top x \]", "the order of factors"),
    (r"Let $x \ge 0$. Then \[ e^{-x} \le 1 - x + \frac{x^2}{4} \]", "a constant"),
    pytest.param(
        r"Let $f : \mathbb{R}^d \to \mathbb{R}$ be $L$-smooth and $x, y \in \mathbb{R}^d$. Then"
        r"\[ f(y) \le f(x) + \langle \nabla f(x), y - x \rangle + \frac{L}{2} \|y - x\| \]",
        "an exponent",
        marks=pytest.mark.slow,
    ),
    (
        r"Let $X$ be a random variable with mean $\mu$ and variance $\sigma^2$, and let $\epsilon > 0$. Then"
        r"\[ \Pr(|X - \mu| \ge \epsilon) \le \frac{\sigma^2}{\epsilon} \]",
        "an exponent",
    ),
]


@pytest.mark.parametrize(("text", "kind"), SLIPS)
def test_a_slip_is_flagged_with_its_repair(check, text, kind):
    step = check(text)[-1]
    assert (step.status, step.change.partition(":")[0], step.tested) == ("suspicious", kind, 0)


def test_a_line_that_its_chain_can_do_without_is_flagged_though_no_edit_mends_it(check):
    first, second = check(r"\[ (a + b)^3 - a^3 = 2 a b + a^2 b^2 = b (3 a^2 + 3 a b + b^2) \]")
    assert (first.status, first.change, second.status) == ("suspicious", "", "needs-context")


RIGHT_FOR_AN_UNSAID_REASON = [
    r"\[ f(x^1) \ge f(x^2) \]",
    r"Let $p = \Pr(Z = 7)$. Then \[ p = (1 + a b / c + a c / b + b c / a)^{-1} \]",
    r"\[ \sum_{k=1}^n (x_k - y_k) (1 + \log y_k) = \sum_{k=1}^n x_k \log y_k - \sum_{k=1}^n y_k \log y_k \]",
    r"\[ \mathbb{E}_{j \sim q}[x_j] = \sum_{j=1}^K q_j x_j \]",
    VECTORS + r"\[ \|u + 2v\|^2 = \|u - 2v\|^2 \]",
    VECTORS + r"\[ \|u + v\|^2 = \|u\|^2 + \|v\|^2 \]",
    VECTORS + r"\[ \|u + v\|^2 + \|u\|^2 = 2\|u\|^2 + \|v\|^2 \]",
    VECTORS + r"\[ \|u - v\|^2 = 2 - 2 \langle u, v \rangle \]",
    VECTORS + r"\[ \|u\|^2 + \|v\|^2 = \|u - v\|^2 \]",
    VECTORS + r"\[ \|u - v\|^2 = \|u + v\|^2 \]",
    VECTORS + r"\[ \|u + v\| \le \|u\| \]",
    MATRICES + r"\[ (x + y)^\top A (x + y) = x^\top A x + 2 x^\top A y + y^\top A y \]",
    MATRICES + r"\[ x^\top A^2 x = x^\top A x \]",
    MATRICES + r"\[ \|A x\|^2 = x^\top A^2 x \]",
    MATRICES + r"\[ \|A x\|^2 = x^\top x \]",
    MATRICES + r"\[ (I - A)^2 = I - A \]",
    MATRICES + r"\[ (A B)^{-1} = B^\top A^{-1} \]",
    r"\[ \mathrm{Var}(X) = \mathbb{E}[X] - \mathbb{E}[X]^2 \]",
    r"\[ \mathbb{E}[(X + Y)^2] = \mathbb{E}[X^2] + \mathbb{E}[Y^2] \]",
    r"\[ \mathbb{E}[\exp(X + Y)] = \mathbb{E}[\exp(X) \exp(-Y)] \]",
    r"\[ \mathrm{Var}(X + Y) = \mathrm{Var}(X) + \mathrm{Var}(Y) \]",
    r"\[ \mathbb{E}[X Y] = \mathbb{E}[X] \mathbb{E}[Y] \]",
    r"\[ \sum_{i=1}^n p_i (a_i + c) = \sum_{i=1}^n p_i a_i + c \]",
    r"\[ \sum_{k=0}^n (a_k + b_k) = \sum_{k=1}^n a_k + \sum_{k=0}^n b_k \]",
    r"\[ \sum_{t=1}^T (a_t - a_{t-1}) = a_T \]",
    r"\[ \sum_{i=1}^n \mathbb{E}[X_i] = n \mathbb{E}[X_i] \]",
    r"\[ \sum_{i=1}^n (x_i - m)^2 = \sum_{i=1}^n x_i^2 - n m^2 \]",
    r"\[ \sum_{i=1}^n (x_i - m) x_i = \sum_{i=1}^n (x_i - m)^2 \]",
    r"\[ (1 + x)^2 \le 1 + 3x \]",
    r"\[ \eta^2 L + a \le \eta L + 2a \]",
    r"Let $\eta > 0$ and $L > 0$. \[ \eta - \frac{L \eta^2}{2} \ge \frac{\eta}{2} \]",
    r"Let $x > 0$. \[ e^x \le 1 + x + x^2 \]",
    r"Let $n$ be a positive integer. \[ 2n + 4 \le 3n \]",
    r"Let $n$ be a positive integer. \[ \frac{1}{n - 1} \le \frac{2}{n} \]",
    r"\[ \phi^2 = \phi + 1 \]",
    r"Setting the derivative to zero, \[ \frac{k}{p} = \frac{n - k}{1 - p} \]",
    r"\[ \frac{1}{2} + \frac{\gamma}{2} = 1 - \frac{\gamma}{2} \]",
    r"Let $m = \frac{1}{n} \sum_{i=1}^n X_i$. Then \[ \lim_{n \to \infty} \Pr(|m - \mu| \ge \epsilon) = 0 \]",
    r"Let $X_1, X_2, \dots, X_n$ be i.i.d random variables. Then, for any $\epsilon > 0$, we have"
    r"\[ \lim_{n \to +\infty} P(|\overline{X} - \mu| \geq \epsilon) = 0 \]",
    r"\[ V = 1 + \gamma V \]",
    r"Let $\eta = 1/L$. In the next experiment, \[ \eta = \frac{1}{2L} \]",
    r"\[ \mathbb{P}[\Omega] = 1 \]",
    r"Let $s \in \mathbb{Q}$. Then \[ s > 0 \]",
]


@pytest.mark.parametrize("text", RIGHT_FOR_AN_UNSAID_REASON)
def test_an_unsaid_hypothesis_is_no_slip(check, text):
    assert check(text)[-1].status not in ("suspicious", "refuted")


SQUARE = r"\[ (t + 1)^2 = t^2 + 3t + 1 \]"
SWAP = r"\[ x^\top A y = y^\top A x \]"
NO_IDENTITY = [
    "Setting the slope to zero, " + SQUARE,
    "We set the slope to zero. This gives " + SQUARE,
    "At the optimum, " + SQUARE,
    "The fixed points satisfy " + SQUARE,
    "Choose $t$ so that " + SQUARE,
    "Let $t$ be the larger root of " + SQUARE,
    "There exists $t$ such that " + SQUARE,
    "Consider the equation " + SQUARE,
    SQUARE + " has one solution.",
    SQUARE + " holds if and only if $t$ is zero.",
    r"\begin{definition} A fair rate has " + SQUARE + r"\end{definition}",
    r"\begin{assumption} The rate has \[ (1 - \eta)^2 \le 1 - 2\eta + \eta^2/2 \] \end{assumption}",
    r"A common mistake is to write \[ \frac12 + \frac13 = \frac25 \]",
    r"Up to a constant factor, \[ \sum_{k=1}^n k = n(n + 1) \]",
    r"Then we halve it, \[ h = h / 2 \]",
    r"The mean becomes \[ m = m + \frac{x - m}{n} \]",
    r"For labels, \[ \frac{1}{y} + a y = y (1 + a) \]",
    r"Clearly, \[ \Pr(g(x) \ne y) = 0 \]",
    r"\[ p \mathbf{1}(g = 0) + (1 - p) \mathbf{1}(g = 1) = (2p - 1) \mathbf{1}(g = 0) + 1 - p \]",
    r"All our matrices are symmetric. \section{Forms} " + MATRICES + SWAP,
    MATRICES + "By symmetry, " + SWAP,
    (MATRICES + SWAP).replace("A", r"\Sigma"),
    MATRICES + r"Since they commute, \[ (A + B)(A - B) + AB = A^2 - B^2 + AB \]",
]


@pytest.mark.parametrize("text", NO_IDENTITY)
def test_what_is_not_meant_as_an_identity_is_no_slip(check, text):
    assert check(text)[-1].status == "needs-context"


@pytest.mark.parametrize(
    "text",
    [
        "Expanding, " + SQUARE,
        MATRICES + SWAP,
        r"If $S$ and $U$ are symmetric matrices, then \[ (S + U)^2 = S^2 + 2SU + U^2 \]",
        r"Setting the slope to zero, \[ 2(t - a) + t = 3t - a = 0 \]",
        r"Let $3t = 2a + 4b$. At the optimum, \[ 6t + a = 5a - 8b \]",
    ],
)
def test_those_words_excuse_no_other_slip(check, text):
    assert check(text)[0].status == "suspicious"


def test_no_sign_is_supposed_that_makes_a_defined_name_negative(check):
    step = check(r"Let $q = -2c$. Then \[ q (1 + x^2) \le x^2 \]")[-1]
    assert (step.status, step.reason) == ("unknown", "it was proved only with signs that make q negative")


def test_no_sign_is_supposed_that_denies_the_premise(read):
    (*_, step), _ = read(r"\[ a + b = 0 \implies a^2 < b \]")
    supposed = Grounds(step.question, ()).with_conditions()
    verdict = vouched(supposed, supposed.proof(1), 1, 0)
    assert verdict["reason"] == "it was proved only with signs that contradict its premise"


def test_the_derivative_of_a_vector_is_no_gradient(check):
    text = r"Let $g : \mathbb{R}^d \to \mathbb{R}^d$. " + VECTORS
    step = check(text + r"\[ \|g(u) - g(v)\| = |\langle \nabla g(w), u - v \rangle| \]")[-1]
    assert step.status == "needs-context"


def test_a_bar_may_be_the_mean(check):
    right = r"\[ \sum_{j=1}^m (z_j - \bar{z})^2 = \sum_{j=1}^m z_j^2 - m \bar{z}^2 \]"
    step = check(right)[-1]
    assert step.status == "proved-if" and any("is the mean" in own for own in step.conditions)
    assert check(r"Let $\bar{z} = z_1$. " + right)[-1].status == "needs-context"


def test_an_inverted_sigma_may_be_positive_definite(check):
    text = MATRICES + r"\[ x^\top A^{-1} y + y^\top A^{-1} x = 2 x^\top A^{-1} y \]"
    assert check(text.replace("A", r"\Sigma"))[-1].tested and not check(text)[-1].tested


def test_the_second_step_of_a_new_method_replaces_the_old_rule(check):
    old = r"\section{A} The method is \[ u_{k+1} = u_k - g_k. \] "
    new = r"\section{B} We add a clip. \[ v_{k+1} = u_k - g_k \] \[ u_{k+1} = \max(v_{k+1}, 0) \] "
    steps = check(old + new + r"\section{C} Then \[ u_{k+1} \le v_{k+1} \]")
    assert [step.status for step in steps] == ["definition"] * 3 + ["suspicious"]


def test_a_slip_in_a_middle_line_is_mended_there(check):
    first, second = check(r"\begin{align} (a - b)^2 &= a^2 - 2ab - b^2 \\ &= a(a - 2b) + b^2 \end{align}")
    assert first.change.endswith("= a^2 - 2*a*b + b^2")
    assert second.change.startswith("a sign: a^2 - 2*a*b + b^2 =")
    assert first.score > check(r"\[ (a - b)^2 = a^2 - 2ab - b^2 \]")[0].score


def test_a_bound_name_in_the_place_of_its_limit(check):
    step = check(r"\[ \sum_{k=1}^n a_k = 2 b_k + 1 \]")[-1]
    assert (step.status, step.reason) == ("suspicious", "k is used outside the sum or integral that binds it")


def test_a_step_with_no_proof_says_how_often_it_held(read):
    (step,), _ = read(r"Let $x > 0$. Then \[ \log(1 + x) \le \frac{x}{\sqrt{1 + x}} \]")
    verdict = judge(step.question.to_json(), timeout=0)
    assert verdict["status"] == "unknown" and verdict["tested"] >= 20
    assert verdict["reason"].startswith("time ran out")


def test_an_inner_allowance_takes_the_place_of_the_outer():
    with allowance(-1):
        with allowance(math.inf):
            assert not is_spent()
        assert is_spent()
    assert not is_spent()


def test_an_idle_bracket_is_a_condition_and_an_open_one_a_guess(check):
    step = check(r"\[ (a + 1)^2 = a^2 + 2a + 1) \]")[-1]
    assert (step.status, step.conditions) == ("proved-if", ["the stray ) means nothing"])
    assert check(r"\[ 2a + 2 = 2 (a + 1 \]")[-1].status == "unknown"


def test_an_expectation_may_be_declared_as_an_operator(check):
    assert (
        check(r"\DeclareMathOperator*{\Ex}{\mathbb{E}} \[ \Ex[2X + 1] = 2 \Ex[X] + 1 \]")[-1].status
        == "proved"
    )


def test_no_sign_is_supposed_for_a_name_that_a_definition_negates(check):
    step = check(r"Let $p := -a/(b - a)$. Then \[ p (1 - p) \le \frac{1}{5} \]")[-1]
    assert not step.status.startswith("proved")
