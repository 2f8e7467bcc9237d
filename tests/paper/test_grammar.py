"""How formulas are read. A silent misread would be a wrong verdict."""

import pytest

READINGS = [
    (r"\frac12 x^2 + \tfrac{a}{b}c", "1/2*x^2 + a/b*c"),
    (r"x^23", None),
    (r"x^* + x^{\star} + x' + x^\prime", "x^{*} + x^{*} + x' + x'"),
    (
        r"\hat\mu_t - \widehat{\mu}_{t} + \mathbf x^\top \mathbf y",
        r"\hat{\mu}_{t} - \hat{\mu}_{t} + inner(\mathbf{x}, \mathbf{y})",
    ),
    (r"w^{(t+1)} + 2^{(n)}", "w^{(t + 1)} + 2^n"),
    (r"n(p - q) + n", "n*(p - q) + n"),
    (r"\lambda(b-a)^2", r"\lambda*(b - a)^2"),
    (r"f(x + \lambda d) + \sigma(Wh)", r"f(x + \lambda*d) + \sigma(W*h)"),
    (r"L(h, z) + h(x)", "L(h, z) + h(x)"),
    (
        r"\log n + \ln(2n) + \log_2 k + \log^2 n + \log\log n",
        "log(n) + log(2*n) + log2(k) + log(n)^2 + log(log(n))",
    ),
    (r"e^{-2n\epsilon^2} + \mathrm{e}^x + \exp\{x\}", r"exp(-(2*n*\epsilon^2)) + exp(x) + exp(x)"),
    (r"e_1 + \pi(a) + \pi", r"e_{1} + \pi(a) + pi"),
    (r"|a||b| + ||a| - |b|| + |y - 2|x||", "abs(a)*abs(b) + abs(abs(a) - abs(b)) + abs(y - 2*abs(x))"),
    (r"|x| - 2|y|", "abs(x) - 2*abs(y)"),
    (r"|2|x| - 1|", "abs(2*abs(x) - 1)"),
    (r"||w||^2 + \lVert w \rVert_2^2 + \left\| w \right\|", "norm(w)^2 + norm(w)^2 + norm(w)"),
    (r"\|w\|_1 + \|A\| + 1", r"norm1(w) + <<\| A \|>> + 1"),
    (r"\sum_{i=1}^n a_i + b", "sum(a_{i}, i, 1, n) + b"),
    (r"\frac1n \sum_{i=1}^n a_i - b_i", "1/n*sum(a_{i} - b_{i}, i, 1, n)"),
    (r"\sum_{i=1}^n a_i + \sum_{i \in [m]} b_i", "sum(a_{i}, i, 1, n) + sum(b_{i}, i, 1, m)"),
    (r"\sum_{0 \le i < n} x^i", "sum(x^i, i, 0, ceil(n) - 1)"),
    (r"\sum_{k=0}^\infty x^k + 1", "sum(x^k, k, 0, oo) + 1"),
    (r"\prod_{i=1}^n a_i p(b) + 1", r"<<\prod_{i = 1}^{n} a_{i} p (b)>> + 1"),
    (r"\sup_{h} L(h) + \epsilon", r"sup[h](L(h)) + \epsilon"),
    (r"\max\{a, b\} + \min(a, b, c)", "max(a, b) + min(min(a, b), c)"),
    (r"2{a+b}", "2*a + b"),
    (
        r"{a+b \over 2} + {n \choose k} + \binom nk + n!",
        "(a + b)/2 + binomial(n, k) + binomial(n, k) + factorial(n)",
    ),
    (r"\sqrt[3]{x} + \lceil x \rceil + 1\,000 + 0.5", "x^(1/3) + ceil(x) + 1000 + 0.5"),
    (r"\underbrace{a + b}_{\le 1} + c", "a + b + c"),
    (
        r"\mathbb{E}[X^2 \mid Y] + \Pr(X > t) + \mathbf{1}\{x \ne y\}",
        "E(X^2 | Y) + P(X > t) + indicator(x != y)",
    ),
    (r"x^\top A x + 1", "inner(x, A*x) + 1"),
    (r"\frac{dy}{dx} + 1", "diff(y, x) + 1"),
    (r"α² + ‖w‖ − β·γ", r"\alpha^2 + norm(w) - \beta*\gamma"),
    (r"1/2n", None),
    (r"\log n / n", None),
    (r"\log n m", None),
    (r"\log \frac{a}{n} \sum_{i=1}^n p_i", None),
    (r"\log(1+x)^n", None),
    (r"(f+g)(x)", None),
    (r"2\frac12", None),
    (r"c - \underbrace{a + b}", None),
    (r"O(n) + 1", None),
    (r"\exp(O(n))", None),
    (r"a \pm b", None),
    (r"x_1 + \dots + x_n", "sum(x_{i}, i, 1, n)"),
    (r"\sup_x \mystery{x} + 1", None),
    (r"((a + b", None),
]


@pytest.mark.parametrize(("latex", "reading"), READINGS)
def test_a_formula_is_read_whole_or_declined(read, latex, reading):
    (step,), _ = read(rf"\[ 0 \le {latex} \]")
    assert (step.read_as, step.status) == ((f"0 <= {reading}", "unknown") if reading else ("", "not-read"))
    assert reading or step.reason


SPLITS = [
    (r"\[ a \le b \stackrel{(i)}{=} c. \]", ["a <= b", "b = c"]),
    (
        r"\begin{align} a &\le b \\ &\quad + c \nonumber \\[2pt] &< d, \end{align}",
        ["a <= b + c", "b + c < d"],
    ),
    (r"\begin{align*} a &\le b \\ -c &\le d \end{align*}", ["a <= b", "-c <= d"]),
    (
        r"\begin{align*} & a \\ &\le b && \text{by Jensen} \\ &\le c \tag{2} \end{align*}",
        ["a <= b", "b <= c"],
    ),
    (r"\begin{eqnarray} a & \le & b \\ & & {} - c \end{eqnarray}", ["a <= b - c"]),
    (r"\begin{multline} a \le b \\ (c + d) \end{multline}", ["a <= b*(c + d)"]),
    (r"\begin{align} a &\le b \\ & (c + d) \end{align}", [""]),
    (r"\begin{align} a &\le \left( b \right. \\ &\left. + c \right) d \end{align}", ["a <= (b + c)*d"]),
    (r"\begin{gather} a \le b \\ c \le d \end{gather}", ["a <= b", "c <= d"]),
    (r"\begin{equation}\begin{split} a &\le b \\ &\le c \end{split}\end{equation}", ["a <= b", "b <= c"]),
    (r"$$a \le b$$ $$+ c$$ and so $$\le d$$", ["a <= b + c", "b + c <= d"]),
    (r"\[ a + b \le c \quad \text{and} \quad c + d \le b, \qquad b > 0 \]", ["a + b <= c", "c + d <= b"]),
    (r"\[ \forall x, y \in \mathbb{R} \quad x \le y \]", ["x <= y"]),
    (r"\[ \forall x > 0, \; \log x \le x \]", ["log(x) <= x"]),
    (r"\[ a_i \le b, \quad i = 1, \dots, n \]", ["a_{i} <= b"]),
    (r"\[ a \le b \implies c \le d \]", ["a <= b", "a <= b implies c <= d"]),
    (r"\[ x \le 1,5 \]", [""]),
    (r"\[ A \subset B \]", [""]),
    (r"\[ f : X \to Y \]", []),
]


@pytest.mark.parametrize(("latex", "readings"), SPLITS)
def test_displays_split_into_steps(read, latex, readings):
    assert [step.read_as for step in read(latex)[0]] == readings


def test_a_step_stands_on_the_line_of_its_relation_sign(read):
    steps, _ = read("text\n\\begin{align}\n a + % = \n b\n &\\le c \\\\\n\n &\\le\n d\n\\end{align}")
    assert [step.line for step in steps] == [5, 7]
