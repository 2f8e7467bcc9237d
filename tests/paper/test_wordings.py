"""Wordings and notation that look like something simpler, and must not be judged as if they were."""

import pytest

MIDPOINT = r"\[ f(x/2 + y/2) \le f(x)/2 + f(y)/2 \]"
LIPSCHITZ = r"\[ |f(x) - f(y)| \le M |x - y| \]"
PRODUCT = r"\[ \mathbb{E}[XY] = \mathbb{E}[X] \mathbb{E}[Y] \]"
CENTRED = r"\[ \mathbb{E}[X] = 0 \]"
SMALL = r"\[ x^2 \le 4 \]"
BEST = r"\[ 2f(w) \le 2f(u) \]"


@pytest.mark.parametrize(
    "text",
    [
        # One value of several.
        rf"For all $x = 0, 1, 2, \dots$ we have {SMALL}",
        rf"For $x = 1, 2, 3$, {SMALL}",
        rf"For $x = 1$ to $n$, {SMALL}",
        rf"For $x = 2$, $3$, $4$, {SMALL}",
        rf"For $x = 3$ and $x = 2$, {SMALL}",
        r"\[ x^2 \le 4 \quad \text{for } x = 2, 3 \]",
        r"\[ x^2 \le 4 \quad \text{for } x = 2 \text{ and } 3 \]",
        r"\[ x^2 \le 4 \quad \text{for } x = 2 \text{ and } x = 3 \]",
        r"For $x < 0$ and for $x > 1$, \[ x^3 > x^2 \]",
        r"\[ x^3 > x^2 \quad \text{for } x > 1 \text{ or } x < 0 \]",
        # Words that take some of it back.
        rf"Let $x = 1$ with probability $p$. {SMALL}",
        rf"Let $x = 1$ (mod 2). {SMALL}",
        rf"Let $x = 1$ for cats and $9$ for dogs. {SMALL}",
        rf"Let $x$ be any number, with $x = 1$ by default. {SMALL}",
        rf"Let $x$ be any number, where $x = 1$ gives the lasso. {SMALL}",
        rf"Setting $x = 1$ gives the lasso. We have {SMALL}",
        rf"Let $X \sim N(0, 1)$ truncated to $[0, 1]$. {CENTRED}",
        rf"Let $X \overset{{a}}{{\sim}} N(0, 1)$. {CENTRED}",
        r"Let $x \overset{?}{>} 1$. \[ x^2 > x \]",
        rf"Suppose $f$ is convex for $x > 0$. {MIDPOINT}",
        rf"Suppose $f$ is $M$-Lipschitz for the $\ell_1$ norm. {LIPSCHITZ}",
        rf"Let $w = \arg\min_{{v \in \mathbb{{R}}}} f(v)$ subject to $v \ge 0$. {BEST}",
        rf"Let \[ w = \arg\min_{{v \in \mathbb{{R}}}} f(v) \] subject to $v \ge 0$. Then {BEST}",
        rf"Let $w = \arg\min_i f(i)$. {BEST}",
        r"Let $a$ be an upper bound on $b$ squared. \[ 2a \ge 2b \]",
        # What is said is of something else.
        r"Consider $y_i, i = 1, \dots, n$. \[ y_i^2 \le n^2 \]",
        r"Let $y_{ij}, i, j \ge 1$ be numbers. \[ y_{ij}^2 \ge y_{ij} \]",
        r"Let $f : X \mapsto Y$. \[ f(a) - f(b) = 0 \]",
        r"Let \[ X | Y = y \sim N(0, 1). \] Then \[ \mathbb{E}[y] = 0 \]",
        rf"Let $f$ be a function with convex domain. {MIDPOINT}",
        rf"Let $X$ and $Y$ be random variables independent of the past. {PRODUCT}",
        rf"Let $X$ and $Y$ be random variables uncorrelated with $Z$. {PRODUCT}",
        r"Let $X$ and $Y$ be random variables with mean $a$ and $b$. \[ \mathbb{E}[X - Y] = 0 \]",
        r"Let $X_1, X_2$ be random variables with mean $\mu_i$. \[ \mathbb{E}[X_1 - X_2] = 0 \]",
        rf"Let $f$ and $g$ be $L$- and $M$-Lipschitz. {LIPSCHITZ}",
        # Notation that is not that of numbers.
        r"Let $X \sim N(0, \sigma/\sqrt{n})$. \[ \mathbb{E}[X^2] = \sigma/\sqrt{n} \]",
        r"Let $X \sim N(0, 1)$. \[ \mathbb{E}_1[X] = 0 \]",
        r"Let $A$ be a complex symmetric matrix. \[ x^\top A^\top A x \ge 0 \]",
        r"Let $u, v \in \mathbb{R}^3$. \[ u \times v = v \times u \]",
        r"\[ |\vec{u} \cdot \vec{v}| = |\vec{u}| |\vec{v}| \]",
        r"\[ \|f\|_\infty \le \|f\|_2 \]",
        r"Let $x$ be a random variable. \[ \|x\|_2 \le \|x\|_1 \]",
        r"Let $A, B \subset \mathbb{R}$. \[ A + A = 2A \]",
        r"\[ |2\Sigma| = 2 |\Sigma| \]",
        r"\[ d(xy) = x \, dy \]",
        r"Let $A_{ii} > 0$. \[ A^{-1}_{ii} A_{ii} = 1 \]",
        r"Let $x > 0$. \[ \log^{(2)} x = (\log x)^2 \]",
        r"Note $\mathbf{X}'\mathbf{X}$. \[ (\mathbf{A}\mathbf{B})' = \mathbf{A}'\mathbf{B}' \]",
    ],
)
def test_a_false_step_is_not_proved(check, text):
    assert check(text, timeout=2)[-1].status != "proved"


@pytest.mark.parametrize(
    "text",
    [
        r"For all $k = 0, 1, 2, \dots$ we have \[ k \le k^2 \]",
        r"For $i = 1, 2, 3$, \[ i^2 \le 9 \]",
        r"\[ i^2 \le 9, \quad i = 1, 2, 3 \]",
        rf"Setting $x = 1$ gives {SMALL}",
        rf"Let $x = 1$ and $y$ be numbers. {SMALL}",
        r"Let $f : x \mapsto x^2$. \[ f(a) - f(-a) = 0 \]",
        r"Let $X$ and $Y$ be random variables with mean $a$. \[ \mathbb{E}[X - Y] = 0 \]",
        rf"Suppose $f$ is $M$-Lipschitz for some $M > 0$. {LIPSCHITZ}",
        r"\[ f(x) = \left\{ \begin{array}{ll} x & x > 0 \\ 0 & x \le 0 \end{array} \right. \]"
        r"\[ f(x) + 1 \ge 1 \]",
        r"\[ (\mbox{\boldmath $x$} + \mathbf{y})^\top \mathbf{x} ="
        r"\|\mathbf{x}\|^2 + \mathbf{y}^\top\mkern-1.5mu \mathbf{x} \]",
        r"\[ (\Delta x + \Delta y) - \Delta y = 1 \cdot \Delta x \]",
        r"Note $\mathbf{X}'\mathbf{X}$. \[ (\mathbf{A}\mathbf{B})^\prime = \mathbf{B}'\mathbf{A}' \]",
        r"Note $\mathbf{X}'\mathbf{X}$. \[ (\mathbf{y} - \mathbf{b})' \mathbf{z} ="
        r"\mathbf{y}'\mathbf{z} - \mathbf{z}'\mathbf{b} \]",
    ],
)
def test_its_plain_twin_is_proved(check, text):
    assert check(text)[-1].status == "proved"


@pytest.mark.parametrize(
    "text",
    [
        r"Let $g(a, b) = b - a^2$. \[ 1 \cdot \Delta g(a, b) = \Delta b - 2 a \Delta a \]",
        r"\[ d(x^2) = 2 x \, dx \]",
        r"\[ \log 2 + x^2 + \text{const} = x^2 + \text{const} \]",
        r"\[ 2 C n + 3 C n \le C n \]",
        r"\[ c_1 (a + b)^2 \le c_1 (a^2 + b^2) \] where $c_1$ may change from line to line.",
        r"\[ \min_w \frac{1}{2} \|w\|^2 \equiv \min_w \|w\|^2 \]",
        r"For large $n$, \[ n (n - 1)/2 = n^2/2 \]",
        r"In floating point, \[ (1 + 10^{-20}) - 1 = 0 \]",
        r"\[ 1000/3 = 333 \]",
        r"\[ \log 100 = 2 \]",
        r"\[ 0 \log 0 = 0 \]",
    ],
)
def test_a_usual_licence_is_not_flagged(check, text):
    assert check(text)[-1].status in ("needs-context", "unknown")


@pytest.mark.parametrize("text", [r"\[ 1000/3 = 335 \]", r"\[ c (a + b)^2 = c (a^2 + b^2 + ab) \]"])
def test_its_wrong_twin_is_flagged(check, text):
    assert check(text)[-1].status in ("refuted", "suspicious")


def test_a_choice_is_not_proved_from_two_others(check):
    choices = r"\begin{align} w &= \frac{u^2}{1 - h} \\ w &= \frac{u^2}{(1 - h)^2} \end{align}"
    assert check(rf"Let $w = u^2$. Other choices are {choices}")[-1].status == "needs-context"


def test_a_sign_whose_stroke_is_a_character_of_its_own_is_still_negated(check):
    step = check("\\[ 1 =\u0338 2 \\]")[-1]
    assert (step.read_as, step.status) == ("1 != 2", "proved")
