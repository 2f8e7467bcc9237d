"""Means written with densities, weighted norms, and other notation that rests on a convention."""

import pytest

DEFINITE = r"Let $V$ be a positive definite matrix and $x, y \in \mathbb{R}^d$. Then"
NORMAL = (
    r"\int_{\mathbb{R}^n} \frac{1}{\sqrt{(2 \pi)^n |\Sigma|}}"
    r" \exp(-\frac{1}{#} (x - \mu)^\top \Sigma^{-1} (x - \mu)) dx"
)


@pytest.mark.parametrize(
    ("setting", "step", "right", "wrong"),
    [
        (DEFINITE, r"|\langle x, y \rangle| \le \|x\|_{#} \|y\|_V", "V^{-1}", "V"),
        (DEFINITE, r"\|x + y\|_V^2 = \|x\|_V^2 + # x^\top V y + \|y\|_V^2", "2", ""),
        ("", r"\|x + y\|^2 = \|x\|^2 + # (x, y) + \|y\|^2", "2", ""),
        ("", r"\|x\|_1 \le # \|x\|_\infty", "d", r"\sqrt{d}"),
        ("", r"\mathbb{E}_{x \sim p}[f(x)] = \mathbb{E}_{x \sim q}[f(x) #]", "p(x)/q(x)", "q(x)/p(x)"),
        ("", r"\mathbb{E}_{q(z \mid x)}[\log p(x, z)] = \int # \log p(x, z) dz", r"q(z \mid x)", "q(z)"),
        ("", r"\mathbb{E}_{q}[f(z) + 1] = \sum_z # f(z) + 1", "q(z)", "q(z, x)"),
        ("", r"\log \mathbb{E}_{q}[g(z)] # \int q(z) \log g(z) dz", r"\ge", r"\le"),
        ("", r"\mathbb{E}[a X + b] = \int_{#}^{\infty} (a x + b) f_X(x) dx", r"-\infty", "0"),
        ("", r"\mathrm{Var}(X) = \int x^2 f_{#}(x) dx - \mathbb{E}[X]^2", "X", "Y"),
        ("", r"\mathbb{P}(X \in #) = \int_A dF_X(x)", "A", "B"),
        ("", r"\mathbb{P}(X \in A) = \mathbb{E}[\mathbb{1}_A(#)]", "X", "Y"),
        ("", r"\int c \, p(#) dx + d = d + c", r"x \mid y", r"y \mid x"),
        ("", rf"{NORMAL} = \int_{{\mathbb{{R}}^n}} \mathcal{{N}}(x; \mu, \Sigma) dx", "2", "4"),
        ("", r"P(|X| \ge x) \le \mathbb{E}[X^2]/x#", "^2", ""),
        ("", r"\log \frac{1}{M} \sum_{m=1}^M p_m = #\log M + \log \sum_{m=1}^M p_m", "-", ""),
        ("", r"\ln \left| \begin{pmatrix} a & b \\ c & d \end{pmatrix} \right| = \ln (a d # b c)", "-", "+"),
        (r"If $X \perp\!\!\!\perp Y#$, then", r"\mathbb{E}[XY] = \mathbb{E}[X] \mathbb{E}[Y]", "", r"\mid Z"),
        (
            r"Let $X_1, \dots, X_n$ be #.",
            r"\sum_{i=1}^n \mathrm{Var}(X_i) = n \sigma^2",
            "i.i.d.",
            "independent",
        ),
        (r"Let $a \equiv b + c#$. Then", "a - b = c", "", r"\pmod{7}"),
    ],
)
def test_the_step_is_proved_and_its_twin_is_not(check, setting, step, right, wrong):
    text = rf"{setting} \[ {step} \]"
    assert check(text.replace("#", right))[-1].status in ("proved", "proved-if")
    assert not check(text.replace("#", wrong), timeout=3)[-1].status.startswith("proved")


@pytest.mark.parametrize(
    "text",
    [
        r"Let $y$ be a random variable. \[ \mathbb{E}[X y] = \int x y f_X(x) dx \]",
        r"\[ \mathbb{I}_X(\theta)^2 = \mathbb{I}_X(\theta) \]",
        r"\[ \mathbf{1}_N (a + b) \le 1 \]",
        r"\[ \|(x, y)\| \le \|x\| \|y\| \]",
        r"Let $k \ge 1$. \[ d_k(x, y) \le \|x\| \|y\| \]",
        r"\[ w_e > w_e - e + 2 \]",
        r"Let $p(e, z) = e z$. Then \[ p(e, 1) > 2 \]",
        r"Assume $X_i \perp\!\!\!\perp X_j$ for all $i, j$. Then \[ \mathrm{Var}(X_i) = 0 \]",
        r"Let $X_1, \dots, X_n$ be i.i.d. with variance $\tau$."
        r"\[ \sum_{i=1}^n \mathrm{Var}(X_i) = n \sigma^2 \]",
        r"Work in the integers mod 7, where $a \equiv b$. Then \[ a - b = 0 \]",
    ],
)
def test_a_look_alike_is_not_proved(check, text):
    assert not check(text, timeout=3)[-1].status.startswith("proved")


def test_independence_under_a_condition_is_not_taken_outright(check):
    step = r"Then \[ \mathbb{E}[XY] = \mathbb{E}[X] \mathbb{E}[Y] \]"
    assert check(rf"Conditionally on $Z$, assume $X \perp\!\!\!\perp Y$. {step}")[-1].status != "proved"


def test_a_label_before_round_brackets_multiplies_an_inner_product(read):
    text = r"Let $v, w \in \mathbb{R}^d$ and $v = w + y_i x_i$. \[ y_i (v, x_i) \ge y_i (w, x_i) + \|x_i\| \]"
    assert read(text)[0][-1].read_as.startswith("y_{i}*inner(v, x_{i}) >= y_{i}*inner(w, x_{i})")


def test_an_integral_that_equals_a_mean_is_no_antiderivative(read):
    assert "diff" not in read(r"\[ \int q(z) g(z) dz = \mathbb{E}_q[g(z)] \]")[0][0].read_as


@pytest.mark.parametrize(
    ("words", "status"),
    [
        (r"Sample variance \[ S^2 = a + b \]", "definition"),
        (r"Therefore \[ S^2 = a + b \]", "needs-context"),
        (r"Let $S$ denote the next point, \[ S = a + b \]", "definition"),
        (r"Setting the derivative to zero, \[ 2 S - 2 = 0 \]", "definition"),
        (r"Setting the derivative to zero gives \[ 2 S - 2 = 0 \]", "needs-context"),
        (r"The predictive density is \[ p(y \mid x) = a + b \]", "definition"),
        (r"Hence \[ p(y \mid x) = a + b \]", "needs-context"),
    ],
)
def test_words_tell_a_definition_from_a_claim(check, words, status):
    assert check(rf"We know that $S \ne p(y \mid x)$ may fail. {words}")[-1].status == status
