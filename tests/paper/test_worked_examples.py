"""The calculus of course notes: entries, coordinates, rows, and derivatives that are set to zero."""

import pytest

PROVED = ("proved", "proved-if")
COST = (
    r"Let $h_\theta(x) = \theta^T x$ and "
    r"$J(\theta) = \frac{1}{2m} \sum_{i=1}^m (h_\theta(x^{(i)}) - y^{(i)})^2$. Then"
)
SOFTMAX = r"\frac{e^{z_i}}{\sum_k e^{z_k}}"
PLANE = r"Let $f(x, y) = x^2 y$. Then"
SLOPE = r"We have \[ \frac{\partial L}{\partial \mu} = 2 (a - n \mu). \] Setting this to zero gives"
DENSITY = r"Define \[ p(x \mid \mu) = e^{-(x - \mu)^2}. \] Then"


W_J, W_IJ, Z_ANY, Z_J = (rf"\frac{{\partial}}{{\partial {own}}}" for own in ("w_j", "w_{ij}", "z_#", "z_j"))
RESIDUALS = r"\sum_{i=1}^m (h_\theta(x^{(i)}) - y^{(i)}) x_j^{(i)}"
CUBIC = r"Let $f: \R \to \R, x \mapsto e^{x^3}$"


@pytest.mark.parametrize(
    ("setting", "step", "right", "wrong"),
    [
        ("", rf"{W_J} \sum_{{i=0}}^d w_i x_i = x_#", "j", "d"),
        ("", rf"{W_J} (y - w^\top x)^2 = #2 (y - w^\top x) x_j", "-", ""),
        ("", rf"{W_J} \|w\|^2 = # w_j", "2", ""),
        ("", rf"{W_IJ} \sum_k w_{{kj}} x_k = x_#", "i", "j"),
        ("", rf"{Z_ANY} {SOFTMAX} = {SOFTMAX} (1 - {SOFTMAX})", "i", "j"),
        (r"If $i # j$,", rf"{Z_J} (z_i z_j) = z_i", r"\ne", r"\le"),
        (r"If $j = #$,", rf"{W_J} \sum_{{k=1}}^3 w_k^2 = 2 w_j", "2", "0"),
        ("", rf"{W_J} (b + \sum_{{k=1}}^p w_k x_k)^2 = 2 x_j (# + \sum_{{k=1}}^p w_k x_k)", "b", "0"),
        (COST, r"\frac{\partial J}{\partial \theta_j} = \frac{1}{#}" + RESIDUALS, "m", "2m"),
        ("", r"\frac{\partial x^\top A x}{\partial x} = x^\top (A + #)", r"A^\top", "A"),
        (PLANE, r"\nabla f = (#xy, x^2)", "2", ""),
        (PLANE, r"\nabla f(1, 3) = (#)^\top", "6, 1", "1, 6"),
        (PLANE, r"\nabla^2 f(1, 3) = \begin{pmatrix} 6 & 2 \\ 2 & # \end{pmatrix}", "0", "2"),
        (r"Let $f(\mathbf{x}) = x_1^2 x_2$. Then", r"\nabla f(\mathbf{x}) = (2 x_1 x_2, x_#^2)", "1", "2"),
        (r"Let $u: \R^2 \to \R, (x_1, x_2) \mapsto x_1 x_2$. Then", r"x_2 x_1 + 1 = u(#) + 1", "x", "y"),
        ("", r"(\alpha f - 2 g)(x) = \alpha f(x) # 2 g(x)", "-", "+"),
        ("", r"(g \circ f)(x) + 1 = 1 + #", "g(f(x))", "f(g(x))"),
        ("", r"(x - a)^\top \nabla^2 f(a) x = x^\top \nabla^2 f(a) x # x^\top \nabla^2 f(a) a", "-", "+"),
        (SLOPE, r"\hat\mu = #", "a/n", "n/a"),
        (DENSITY, r"\log p(# \mid \mu) = -(# - \mu)^2", "x_n", "y"),
        ("", r"\sum_{i=1}^n (y_i - x_i^\top \theta)^2 = #\|y - X \theta\|^2", "", r"\frac{1}{n}"),
        ("", r"\|\mathbf{y} - \mathbf{a}\|^2 = \sum_k (y_k # a_k)^2", "-", "+"),
        ("", r"\sum_{j=1}^n \sum_{k=1}^n a_j b_k \delta_{jk} = \sum_{j=1}^n a_j b_#", "j", "n"),
        ("", r"\|\mathbf{Ax}\|^2 = \mathbf{x^T # x}", "A^T A", "A A^T"),
        ("", r"w^t (x + y) = w^t x # w^t y", "+", "-"),
        ("", r"\sum_1^n (x_i + 1) = # + \sum_{i=1}^n x_i", "n", "1"),
        ("", r"-e^{-u} \big|_{u=0}^\infty = #", "1", "0"),
        ("", r"a \cdot -b + a b = #", "0", "2ab"),
        ("", r"\frac{P(A \cap B)}{2} = \frac{P(B # A)}{2}", r"\cap", r"\cup"),
        ("", r"p(w \mid y) \propto w^y (1 - w)^n w^{a-1} \propto w^{y + a #} (1 - w)^n", "- 1", ""),
        ("", r"\sigma'(z) = \sigma(z) (1 # \sigma(z))", "-", "+"),
        ("", r"y a + (1 - y) b = \begin{cases} b & y = 0 \\ # & y = 1 \end{cases}", "a", "b"),
        ("The posterior is", r"p(t \mid x) = \frac{p(x \mid t) p(#)}{p(x)}", "t", "x"),
        ("", r"\mathbb{E}[(X - \mu_X)^2] = \mathbb{E}[X^2] # \mathbb{E}[X]^2", "-", "+"),
        ("", r"x^\top D^2 f(a) y = y^\top D^2 f(#) x", "a", "b"),
        ("", r"\frac{p_i}{Z} x = # y_i x \] where \[ y_i = \frac{p_i}{Z}", "", "2"),
    ],
)  # fmt: skip
def test_the_step_is_proved_and_its_twin_is_not(check, setting, step, right, wrong):
    def status(text, timeout):
        return [own for own in check(text, timeout=timeout) if own.status != "definition"][-1].status

    text = rf"{setting} \[ {step} \]"
    assert status(text.replace("#", right), 60) in PROVED
    assert status(text.replace("#", wrong), 4) not in PROVED


@pytest.mark.parametrize(
    "text",
    [
        rf"Let $z = w^\top x$. Then \[ {W_J} (z + w_j) = 1 \]",
        rf"\[ {W_J} (h(x) + w_j) = 1 \]",
        rf"\[ {W_J} (y - a)^2 = 0 \]",
        rf"\[ {W_J} \sum_{{k=1}}^n w_{{k+1}} = 0 \]",
        rf"\[ {W_J} \prod_{{k=1}}^n w_k = 0 \]",
        rf"\[ {W_J} \|w\|_1 = 0 \]",
        rf"\[ {W_J} \mathbb{{E}}[X] w_j = \mathbb{{E}}[X] \]",
        r"\[ 0 \ge y (1 - \pi) y \]",
        r"Let $h_t = w h_{t-1} + x_t$. Then \[ \frac{\partial h_{t+1}}{\partial h_t} = 0 \]",
        r"Let $h_t = \tanh(w h_{t-1} + x_t)$ for all $t$. Then \[ \frac{\partial h_{t}}{\partial "
        r"h_{t-2}} = 0 \]",
        r"Let $p_K = 1 - \sum_{k=1}^{K-1} p_k$ and $1 \le j < K$. Then \[ \frac{\partial}{\partial p_j} "
        r"\sum_{k=1}^K n_k \log p_k = \frac{n_j}{p_j} \]",
        r"\[ z^{l} = w^l a^{l-1} \] \[ \frac{\partial z^{l+1}}{\partial z^l} = 0 \]",
        r"Let $f$ be a function with $f(x) = 0$. Then its Laplacian is \[ (\Delta f)(x) = 0 \]",
        r"Let $f$ be a function and $P$ the Markov kernel. \[ (P f)(x) f(y) = f(x) (P f)(y) \]",
        r"Then $x + x$ = $2x$ - 1.",
        r"The derivative is \[ f'(x) = 2x - 4 \] Setting this equal to one gives \[ 2x = 4 \]",
        r"The dynamics are \[ \frac{dx}{dt} = a - b x \] Solving this differential equation gives \[ x = "
        r"\frac{a}{b} \]",
        r"The gradient is \[ \nabla f(w) = 2 w - 2 b \] Setting the step size to one half, the update is "
        r"\[ w - \tfrac12 (2w - 2b) = w \]",
        r"Let $F(x) = \Pr(X \le x)$. On the unit interval, \[ F(x) = x^2 \] Hence \[ F(2) - F(1) = 3 \]",
        r"Let $\mathbf{x} \in \mathbb{R}^n$ and $k < n$. Then \[ \|\mathbf{x}\|^2 = \sum_{j=1}^k x_j^2 \]",
        r"Let $\sigma$ denote the activation, here $\tanh$. Then \[ \sigma'(z) = \sigma(z) (1 - "
        r"\sigma(z)) \]",
        r"Let $\mu_X$ be the median of $X$. Then \[ \mathbb{E}[X - \mu_X] = 0 \]",
        r"The constraint is \[ x + y = 1 \] Without it, the objective at a general point is \[ (x + y)^2 "
        r"= 1 \]",
        r"For Gaussian data, \[ m_4 - 3 \sigma^4 = 0 \] For heavy-tailed data, \[ m_4 / 3 = \sigma^4 \]",
        r"\[ \log e^{(i)} = i \]",
        r"Let $Z = e^w$. \[ p(w) \propto Z w \propto w \]",
        r"\[ p(k) \propto 2 + \sin(\pi k) \propto k \]",
        r"Let $L = w^2$ and let $w = 3$. Then \[ \frac{dL}{dw} = 0 \]",
        r"\[ w \cdot x + b = 0 \] The planes are \[ w \cdot x + b = k \] \[ w \cdot x + b = -k \]",
        r"We have \[ \frac{\partial L}{\partial \mu} = 2 (a - \mu). \] Hence \[ \mu = a \]",
    ],
)
def test_what_may_vary_unseen_or_was_not_said_proves_nothing(check, text):
    assert all(step.status not in PROVED for step in check(text, timeout=3)[-1:])


@pytest.mark.parametrize(
    ("text", "change"),
    [
        (rf"\[ {W_J} (y - w^\top x)^2 = 2 (y - w^\top x) x_j \]", "a sign: diff((y - inner(w, x))^2, w_"),
        (CUBIC + r"\begin{enumerate} \item $f'(x) = 2 x^2 e^{x^3}$ \end{enumerate}", "a constant"),
        (r"\[ (a^2 + b^2)^2 = a^2 + b^2 + 2ab \]", "an exponent: (a + b)^2"),
        (r"\[ \mathrm{tr}(ABC) = \mathrm{tr}(BAC) = \mathrm{tr}(CAB) \]", "the order of factors"),
        (r"\[ \frac{a+y}{a+b+n} - \frac{y}{n} = \frac{an - (a + b) y}{(a + b)(a + b + n)}>0 \]", "a part"),
        (r"$(a + b)^2$ = $a^2 + ab + b^2$", "a factor"),
    ],
)  # fmt: skip
def test_a_slip_is_flagged(check, text, change):
    flagged = [step for step in check(text, timeout=10) if step.status == "suspicious"]
    assert flagged
    assert flagged[0].change.startswith(change)
    assert flagged[0].witness


@pytest.mark.parametrize(
    "text",
    [
        r"\[ V = p^2 q + p q^2 + p^3 = p q + p^3 \]",
        r"\[ V = y^2 (a + 1) + a (1 - y)^2 = y (a + 1) + a (1 - y) \]",
        r"Since the point lies on the unit circle, \[ d = (x - 1)^2 + y^2 + x y = 2 - 2x + x y \]",
        r"To first order, \[ S = \frac{1 + a \epsilon}{1 - b \epsilon} = 1 + (a + b) \epsilon \]",
        r"\[ z w = (a + j b)(c + j d) = ac - bd + j (ad + bc) \]",
        r"Since the labels are signs, \[ S = (x - y)^2 + x y = 2 - x y \]",
        r"As the diagonal is zero, \[ \sum_{i=1}^n \sum_{j=i}^{n} d_{ij} = \sum_{i=1}^n \sum_{j=i+1}^{n} "
        r"d_{ij} \]",
        r"Let $x \in \mathbb{R}^n$. Then \[ \|x\|^2 = x_1^2 + \sum_{j=2}^n x_j^2 \]",
        r"We have $2 (x + 1)$ = $2x$ + 2.",
        r"Let $A$ be a symmetric matrix and $i \ne j$. Since the entry occurs twice, \[ "
        r"\frac{\partial}{\partial A_{ij}} \sum_{k=1}^n \sum_{l=1}^n x_k A_{kl} x_l = 2 x_i x_j \]",
        r"Let $\mu = \frac1m \sum_{k=1}^m x_k$. Holding $\mu$ fixed, \[ \frac{\partial}{\partial x_i} "
        r"(x_i - \mu)^2 = 2 (x_i - \mu) \]",
        r"For the tanh activation we have \[ 1 - \sigma(z) = \frac{2}{e^{2z}+1} \]",
        r"\[ f(x \mid \theta) = \theta x^{\theta - 1} \propto \theta x^{\theta} \]",
        r"\[ \left\| \begin{pmatrix} n \\ 1 \end{pmatrix} \right\|^2 = n^2 + 1 \]",
        r"The derivative is \[ f'(x) = 2x - 4 \] Setting this equal to one gives \[ 2x = 5 \]",
        r"The score is \[ \frac{\partial \ell}{\partial \sigma} = -\frac{n}{\sigma} + \frac{S}{\sigma^3} "
        r"\] Setting it to zero and correcting for the bias gives \[ \hat\sigma^2 = \frac{S}{n-1} \]",
        r"Examples: \begin{itemize} \item Let $f(x) = x^2$. \item Let $f(x) = x^3$. \end{itemize} A "
        r"linear function satisfies \[ f(2x) = 2 f(x) \]",
        r"Let $p(x \mid y) = \lambda e^{-\lambda x}$. The second sensor has twice the rate, so \[ \log "
        r"p(x_2 \mid y) = \log(2\lambda) - 2 \lambda x_2 \]",
        r"Let $D$ be the diameter and $L$ the smoothness constant. \[ D^2 L (1 + \eta) = D^2 L + D^2 L "
        r"\eta \]",
        r"Let $f$ and $g$ be functions. \[ (f + g)(f - g) = f^2 - g^2 \]",
        r"\[ \frac{d}{dx} a^l x^l = l a^l x^{l-1} \]",
        r"The three probabilities add up to one, so \[ S = p^2 + p q + p r + q r = p + q r \]",
        r"Let $G(t) = \mathbb{E}[t^X]$. Then \[ \Pr(X = 0) = G(0) \]",
        r"The two densities are identical, so $\mathbb{E}(y) = \mathbb{E}(-y)$.",
        r"\[ V = a + \sum_{i=1}^n \sum_{j=i+1}^n \mathrm{Cov}(X_i, X_j) / n"
        r" = a + \sum_{i=1}^n \sum_{j=i+1}^n \frac{1}{n} (0) = a \]",
        r"We solve \[ (a + b)^3 - a^3 - b^3 = a^2 + b^2 + 5ab \]",
        r"\[ \mathbb{E}[B] = p \] \[ \mathbb{E}[B^2] = (1 - p) \cdot 0^2 + p \cdot 1^2 \]",
        rf"\[ {W_J} (w_0 + \sum_{{k=1}}^p w_k x_k)^2 = 2 x_j (w_0 + \sum_{{k=1}}^p w_k x_k) \]",
    ],
)
def test_a_usual_hypothesis_is_no_slip(check, text):
    assert all(step.status not in ("suspicious", "refuted") for step in check(text, timeout=5))


@pytest.mark.parametrize(
    ("text", "condition"),
    [
        (rf"\[ {W_J} (L + w_j^2) = 2 w_j \]", "L does not depend on w_{j}"),
        (rf"Let $w = (u, b)$. \[ {W_J} (u + w_j^2) = 2 w_j \]", "u does not depend on w_{j}"),
        (r"We have \[ p (1 - p) \ge \frac14 \] where \[ p = \frac12 \] gives equality.", "p = "),
        (r"Let $f(x) = x^3$. Then \[ 2 f'(x) = 4 x^2 \] where $f'(x) = 2 x^2$.", "f'(x) = 2 x^2"),
    ],
)
def test_what_the_text_leaves_open_is_a_condition(check, text, condition):
    step = check(text, timeout=5)[0]
    assert step.status == "proved-if"
    assert any(own.startswith(condition) for own in step.conditions)


def test_a_display_after_where_gives_no_second_value(check):
    steps = check(r"Let $f(x) = x^3$. Then \[ 2 f'(x) = 4 x^2 \] where \[ f'(x) = 2 x^2 \]", timeout=5)
    assert steps[0].status == "suspicious"


def test_an_item_that_supposes_nothing_serves_the_next(check):
    steps = check("- $g(z) = (1 + z)^2$\n- $g'(z) = 2 + 2z$\n", "notes.md")
    assert steps[-1].status == "proved-if"
    steps = check("- If $a = 1$, let $g(z) = a z$.\n- $g'(z) = 1$\n", "notes.md")
    assert steps[-1].status not in PROVED


def test_a_remark_in_the_third_column_is_no_side(read):
    steps, _ = read(r"\begin{align} a + a &= 2a & \text{sum over $k$} \\ &= a \cdot 2 \end{align}")
    assert [step.read_as for step in steps] == ["a + a = 2*a", "2*a = a*2"]


def test_a_column_of_counts_is_guessed_to_be_a_binomial(read):
    steps, _ = read(r"\[ \begin{pmatrix} n \\ k \end{pmatrix} \le n! \]")
    assert steps[0].read_as == "binomial(n, k) <= factorial(n)"
    assert steps[0].guesses


def test_a_layer_is_an_index(read):
    steps, _ = read(r"\[ z^{l+1} + a^l \le a^L \]")
    assert steps[0].read_as == "z^{l + 1} + a^{l} <= a^{L}"


def test_a_result_about_all_events_may_match_with_nothing_bound(check):
    steps = check(r"For all $A$, \[ \Pr[A] \le 1 \] Hence \[ \Pr[A \cup B] \le \Pr[A] + \Pr[B] \]")
    assert [step.status for step in steps] == ["proved", "proved"]
