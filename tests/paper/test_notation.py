"""Matrices, calculus, ranges and chance: what they are read as, and what must not follow from a reading."""

import pytest

from symbound.paper.elaborate import meaning
from symbound.paper.elaborate.problem import pose

READINGS = {
    r"x^T A^{-1} y = \mathrm{Tr}(y x^T B)": "inner(x, inv(A)*y) = trace(outer(y, x)*B)",
    r"(X'X + \lambda I) w = X'y": r"(transpose(X)*X + \lambda*I)*w = transpose(X)*y",
    r"\|A\|_F \le \|x\|_\infty + \|x\|_p": "frobenius(A) <= norminf(x) + normp(x, p)",
    r"\nabla^2 f(x) \preceq L I": r"psd(L*I - \nabla^{2} f(x))",
    r"\lambda_{\min}(A) \le \det(\mathrm{diag}(v))": "lambda_min(A) <= det(diag(v))",
    r"\frac{\partial^2 u}{\partial x \partial y} = c + 1": "diff(diff(u, y), x) = c + 1",
    r"\nabla_w \|w\|^2 = 2w": "grad(norm(w)^2, w) = 2*w",
    r"\int_{\mathbb{R}} f(x) \, dx + 1 \le c": "integral(f(x), x, -oo, oo) + 1 <= c",
    r"\int_S f(x) \, d\mu(x) \le c": r"integral[x in S, d \mu](f(x)) <= c",
    r"\sum_{k \ge 1} 2^{-k} \le \lim_{t \to 0} g(t)": "sum(2^(-k), k, 1, oo) <= limit(g(t), t, 0)",
    r"\max_{i \in [n]} a_i \le \sup_{0 < x < 1} f(x)": "max[i in 1..n](a_{i}) <= sup[0 < x < 1](f(x))",
    r"1 + z + z^2 + \dots + z^n \le c": "1 + sum(z^i, i, 1, n) <= c",
    r"1 + 3 + \dots + n \le c": "",
    r"2 + 4 + \dots + 2n \le c": "",
    r"\Pr(A \cap B^c) \le \mathrm{Cov}(X, Y)": "P(A and not B) <= E(X*Y) - E(X)*E(Y)",
    r"\Phi(t + 1) \le \Phi(t)": r"\Phi(t + 1) <= \Phi(t)",
    r"\Pr(Z \le t) = \Phi(t)": "P(Z <= t) = normal_cdf(t)",
    r"a + 1 = b + O(h^2)": "abs(a + 1 - b) <~ abs(h^2)",
    r"\int_a^b x \, dx = [x^2/2]_a^b": "integral(x, x, a, b) = b^2/2 - a^2/2",
    r"0 \le [F(x)]_a^2 + (x)_+": "0 <= <<[F (x)]_{a}^{2}>> + max(x, 0)",
    r"c + a \odot b \le d": r"c + <<a \odot b>> <= d",
    r"0 \le 1 + rsin(t)": "0 <= 1 + r*sin(t)",
    r"2 X \approx Y": "",
    r"2 w \in \arg\min_{x \in C} f(x)": "f(2*w) = min[x in C](f(x)) and 2*w in C",
    r"\hat{\beta_1} + \operatorname{d_{TV}}(p, q) \le 1": r"\hat{\beta}_{1} + \mathrm{d}_{T V}(p, q) <= 1",
}

TRUE = [
    r"\[ \|Ax - b\|^2 = x^\top A^\top A x - 2 b^\top A x + b^\top b \]",
    r"\[ \nabla_w \tfrac12 \|Xw - y\|^2 = X^\top (Xw - y) \]",
    r"\[ \nabla_w \log(1 + e^{w^\top x}) = \frac{e^{w^\top x}}{1 + e^{w^\top x}} x \]",
    r"\[ \nabla_W \operatorname{tr}(A W B) = A^\top B^\top \]",
    r"\[ \nabla_w \sum_{i=1}^n (y_i - w^\top x_i)^2 = -2 \sum_{i=1}^n (y_i - w^\top x_i) x_i \]",
    r"Let $f(x) = x^\top A x$. \[ \nabla f(w) = (A + A^\top) w \]",
    r"Let $f(x) = x^3$. \[ f''(a) = 6a \]",
    r"Let $x \in \mathbb{R}^d$. \[ \|x\|^2 = \sum_{i=1}^d x_i^2 \]",
    r"Take matrices $X$, $Y$ and $b \in \mathbb{R}^d$. \[ \|Y - Xb\|^2 \le 2 Y^\top Y + 2 \|Xb\|^2 \]",
    r"\[ \int_S e^{a + g(x)} dx = e^a \int_S e^{g(x)} dx \]",
    r"\[ (\sum_{i=1}^n a_i)^2 = \sum_{i=1}^n a_i^2 + \sum_{i \ne j} a_i a_j \]",
    r"\[ |x| = \begin{cases} x & \text{if } x \ge 0, \\ -x & \text{otherwise.} \end{cases} \]",
    r"\[ \mathbb{E}[\mathbb{E}[X \mid Y] + Z] = \mathbb{E}[X] + \mathbb{E}[Z] \]",
    r"\[ 3n^2 + 5n^2 \lesssim n^2 \]",
    r"\[ \log 2 \approx 0.693 \]",
]
FALSE = [
    r"\[ \frac{dy}{dx} = 0 \]",
    r"Let $y = x^2$. \[ \frac{d}{dx} (xy) = y \]",
    r"Let $x = 0$. \[ \frac{d}{dx} x = 0 \]",
    r"\[ \frac{\partial}{\partial x_1} \sum_{i=1}^n x_i = 0 \]",
    r"\[ \frac{\partial}{\partial x_k} \sum_{i=1}^n x_i = 0 \]",
    r"\[ \nabla_w (w^\top A w) = 2 A w \]",
    r"\[ \nabla_w (w^\top x + w_1) = x \]",
    r"Let $z = 2x$. \[ \int_0^1 x z \, dx = z/2 \]",
    r"\[ \sup_x \frac{x^2}{1 + x^2} < 1 \]",
    r"\[ \langle Ax, y \rangle = \langle x, Ay \rangle \]",
    r"\[ \begin{pmatrix} A & 0 \end{pmatrix} \begin{pmatrix} B \\ C \end{pmatrix}"
    r" = \begin{pmatrix} BA \end{pmatrix} \]",
    r"Let $p(x | y) = 2x$. \[ p(y | x) + 1 = 2y + 1 \]",
    r"\[ \mathbb{E}[\mathbb{E}[X \mid Y = y]] = \mathbb{E}[X] \]",
    r"\[ \mathbb{E}[Z \, \mathbb{E}[X \mid Y]] = \mathbb{E}[Z X] \]",
    r"\[ \nabla_\theta \log \pi + a = a \]",
    r"\[ n^2 \lesssim n \]",
    r"Assume $a \lesssim b$. \[ a + 0 \le 1048576 b \]",
    r"\[ 2 a + b) = 2a + b \]",
]


@pytest.mark.parametrize(("latex", "reading"), READINGS.items())
def test_reading(read, latex, reading):
    (step,), _ = read(rf"\[ {latex} \]")
    assert step.read_as == reading


@pytest.mark.parametrize("text", TRUE)
def test_a_true_step_is_proved(check, text):
    assert check(text)[-1].status == "proved"


@pytest.mark.parametrize("text", FALSE)
def test_a_step_that_may_be_false_is_not_proved(check, text):
    assert check(text)[-1].status not in ("proved", "proved-if")


@pytest.mark.parametrize(
    ("product", "misfit"), [(r"A^\top x", r"A^\top is n by m, but x is n by 1"), ("A x", ""), ("A'A x", "")]
)
def test_declared_shapes_must_fit(read, product, misfit):
    declared = r"Let $A \in \mathbb{R}^{m \times n}$ and $x \in \mathbb{R}^n$."
    steps, _ = read(rf"{declared} \[ \|{product}\| \le c \]")
    assert steps[-1].question.misfit == misfit


def test_a_formula_is_translated_once(read):
    question = read(r"Let $a > b$ and $b > c$. \[ a^2 + c \ge b \]")[0][-1].question
    pose(question, question.claim, question.facts, (), exact=False)
    translated = meaning._attempt.cache_info().misses
    problem = pose(question, question.claim, question.facts[:1], (), exact=False)
    assert len(problem.assumptions) == 1 and meaning._attempt.cache_info().misses == translated


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        (r"$$ x^\* + y\_i = y\_{i} + x^\* $$", "x^{*} + y_{i} = y_{i} + x^{*}"),
        (r"$$ 0 \le \hat{X_t^{(k)}} $$", r"0 <= \hat{X}_{t}^{(k)}"),
        (r"$$ 0 \le tr\{A^T A\} $$", "0 <= trace(transpose(A)*A)"),
        (r"$$ 0 \le t^2/2\sigma^2 $$", r"0 <= t^2/(2*\sigma^2)"),
        (r"$$ 0 \le \sum_{k=0}^\infin \mathchoice{a}{b}{c}{d}^k $$", "0 <= sum(a^k, k, 0, oo)"),
    ],
)
def test_habits_of_typing(read, text, reading):
    assert read(text, "paper.md")[0][0].read_as == reading


def test_an_index_that_need_not_be_whole_does_not_break_a_model(check):
    text = r"Let $s_n = \sum_{k=1}^n a_k$ for all $n$. Then \[ |s_N - s_M| \le \epsilon \]"
    assert check(text)[-1].status in ("needs-context", "unknown")


def test_a_reason_in_the_left_column_is_no_side(read):
    text = r"\begin{align*} a &= b \\ (X_i \text{ is bounded}) &\le c \end{align*}"
    assert read(text)[0][-1].read_as == "b <= c"
