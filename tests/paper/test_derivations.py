"""The steps of a usual derivation in statistics or online learning, each beside a slip in it."""

import pytest

from symbound.paper.run import numeric

PROVED = ("proved", "proved-if")
SQUARES = r"Let $L(w) = \|X w - y\|^2$."
QUADRATIC = r"Let $f(x, y) = x^2 + 3 x y$."
SQUARE = r"\begin{pmatrix} a & 1 \\ 0 & a \end{pmatrix}"
LIKELIHOOD = r"Let $L(a) = \log p(a)$. Then \[ L(a) = n \log a - s a. \] So"


@pytest.mark.parametrize(
    ("setting", "step", "right", "wrong"),
    [
        (SQUARES, r"\nabla_w L(w) = # X^\top (X w - y)", "2", ""),
        (SQUARES, r"\frac{\partial L}{\partial w} = 2 X^\top (X w # y)", "-", "+"),
        (r"Let $g(t) = e^{2t}$.", r"\nabla_w \log g(w^\top x) = # x", "2", "3"),
        (QUADRATIC, r"\nabla f(x, y) = \begin{pmatrix} 2 x + 3 y \\ # x \end{pmatrix}", "3", "2"),
        ("", r"\nabla_w \sin(w^\top x) = # \cos(w^\top x) x", "", "-"),
        ("", rf"{SQUARE} {SQUARE} = \begin{{pmatrix}} a^2 & # a \\ 0 & a^2 \end{{pmatrix}}", "2", "3"),
        (QUADRATIC, r"\nabla f(x, y) = (# x + 3 y, 3 x)^\top", "2", "4"),
        (LIKELIHOOD, r"\frac{d L(a)}{d a} = \frac{n}{a} # s", "-", "+"),
        (LIKELIHOOD, r"\frac{d^2 L(\hat{a})}{d a^2} = -\frac{n}{\hat{a}^#}", "2", "3"),
        ("", r"\frac{d}{d\sigma^2} \frac{a}{\sigma^2} = -\frac{a}{\sigma^#}", "4", "3"),
        ("", r"\int x e^{x} dx = (x # 1) e^x + C", "-", "+"),
        ("Let $a > 0$.", r"\left[ -e^{-a x}/a \right]_0^\infty = #/a", "1", "2"),
        ("", r"\sum_{i=1}^n x_i# = x^\top x", "^2", ""),
        ("", r"\left| \begin{bmatrix} a & b \\ c & d \end{bmatrix} \right| = a d # b c", "-", "+"),
        ("", r"\langle (x + 1)^2 \rangle_{p(x)} = \langle x^2 + # x \rangle_{p(x)} + 1", "2", ""),
        ("", r"\log \mathcal{N}(x; m, s^2) = -\frac12 \log(2 \pi s^2) - \frac{(x - m)^2}{# s^2}", "2", ""),
        (
            r"Let $y = \{y_1, \dots, y_n\}$ be a data set.",
            r"\sum_{i=1}^n (y_i - 1) = \sum_{i=1}^n y_i # n",
            "-",
            "+",
        ),
    ],
)
def test_the_step_is_proved_and_the_slip_is_flagged(check, setting, step, right, wrong):
    statuses = [check(rf"{setting} \[ {step.replace('#', own)} \]")[-1].status for own in (right, wrong)]
    assert statuses[0] in PROVED and statuses[1] == "suspicious"


@pytest.mark.parametrize(
    ("setting", "step", "right", "wrong"),
    [
        (
            r"Let $f_1, \dots, f_T$ be convex.",
            r"\sum_{t=1}^T (f_t(x_t) - f_t(u)) \le \sum_{t=1}^T \langle \nabla f_t(#), x_t - u \rangle",
            *("x_t", "u"),
        ),
        (r"Let $f_i$ be $L_i$-smooth.", r"\|\nabla f_j(x) - \nabla f_j(y)\| \le L_# \|x - y\|", "j", "i"),
        (r"Let $g_1$ be $a$-Lipschitz.", r"|g_#(v) - g_#(w)| \le a |v - w|", "1", "2"),
        ("", r"p(x | y) = \frac{p(y | x) p(#)}{p(y)}", "x", "z"),
        ("", r"\log p(z, x) = \log p(x | z) + \log p(#)", "z", "x"),
        (r"Let $L(a) = a^3$.", r"\frac{d L(#)}{d a} = 3 \hat{a}^2", r"\hat{a}", "b"),
        (r"Let $X \sim \mathrm{Exp}(#)$.", r"\mathbb{E}[X] = 1/#", r"\lambda", r"\beta"),
        (
            r"Let $L(a) = \log p(a)$. # \[ L(a) = a^2. \] So",
            r"\frac{d L(a)}{d a} = 2a",
            "Then",
            "For $a = 1$,",
        ),
        ("", r"\langle M + N \rangle_# = \langle M \rangle_# + \langle N \rangle_#", "{p(x)}", "t"),
    ],
)
def test_the_step_is_proved_and_its_twin_is_not(check, setting, step, right, wrong):
    statuses = [check(rf"{setting} \[ {step} \]".replace("#", own))[-1].status for own in (right, wrong)]
    assert statuses[0] in PROVED and statuses[1] not in PROVED


def test_a_derivative_at_another_name_is_not_zero(check):
    assert check(r"Let $L(a) = a^3$. \[ \frac{d L(b)}{d a} = 0 \]")[-1].status not in PROVED


def test_a_size_that_is_only_likely_is_a_condition(check):
    assert check(r"\[ \sum_{i=1}^k x_i^2 = \|x\|^2 \]")[-1].conditions == ["x has k entries"]


def test_a_slope_is_found_to_be_zero_at_an_optimum_of_any_scale():
    assert abs(numeric.derivative(lambda h: 500 / h + 9000 * h, (500 / 9000) ** 0.5)) < 1e-6


def test_a_slip_beside_a_factorial_of_data_is_flagged(check):
    step = r"\[ \sum_{i=1}^n \log \frac{a}{y_i!} = n \log a # \sum_{i=1}^n \log(y_i!) \]"
    right, wrong = (check(step.replace("#", sign))[-1] for sign in "-+")
    assert right.tested and wrong.status == "suspicious"


def test_a_hypothesis_that_no_model_meets_leaves_the_others_in_force(check):
    text = r"Let $\sin(10^9 b) = 1$ and $c = a + b$. Then \[ ((c - a)^2 + 2 a b + a^2)/3 = (a + b)^2/# \]"
    right, wrong = (check(text.replace("#", divisor))[-1] for divisor in "34")
    assert right.status in PROVED and wrong.status == "suspicious"


def test_a_prime_before_a_bracket_of_matrices_is_a_transpose(check):
    step = check(r"Let $A$ and $B$ be matrices, with $A'A$. \[ A'(A + B) = A'A + A'B \]")[-1]
    assert step.status in PROVED and step.read_as.startswith("transpose(A)*(A + B)")


@pytest.mark.parametrize(
    ("setting", "step", "right", "wrong"),
    [
        ("convex", r"f(u) \ge f(v) # \langle \nabla f(v), u - v \rangle", "+", "-"),
        (
            "$L$-smooth",
            r"f(u) \le f(v) # \langle \nabla f(v), u - v \rangle + \frac{L}{2} \|u - v\|^2",
            "+",
            "-",
        ),
        (
            "$m$-strongly convex",
            r"f(u) \ge f(v) # \nabla f(v)^\top (u - v) + \frac{m}{2} \|u - v\|^2",
            "+",
            "-",
        ),
        ("a function", r"R(f) = R_n(f) + (R(f) # R_n(f))", "-", "+"),
    ],
)
def test_a_wrong_sign_in_a_textbook_step_is_flagged(check, setting, step, right, wrong):
    text = rf"Let $f$ be {setting}. Then \[ {step} \]"
    statuses = [check(text.replace("#", sign))[-1].status for sign in (right, wrong)]
    assert statuses[0] in PROVED and statuses[1] == "suspicious"


@pytest.mark.parametrize("setting", [r"$m < 0$ and let $f$ be $m$", r"$m > 0$ and let $f$ be $(-m)$"])
def test_a_negative_modulus_gives_no_convexity(check, setting):
    step = r"\[ f(u) \ge f(v) + \langle \nabla f(v), u - v \rangle \]"
    assert check(rf"Let {setting}-strongly convex. Then {step}", timeout=5)[-1].status not in PROVED


def test_a_smoothness_constant_before_a_bracket_multiplies_it(check):
    step = check(r"Let $f$ be $L$-smooth. Then \[ \|\nabla f(x)\|^2 \le 2L(f(x) - f^*) \]")[-1]
    assert step.status in PROVED and "L*(" in step.read_as
