"""Steps that rest on a reason given in words, or on what notation usually means."""

import pytest

TANGENT = r"f(x) - f(y) \le \langle \nabla f(x), x - y \rangle"
PARABOLA = r"f(y) \le f(x) + \langle \nabla f(x), y - x \rangle + \frac{L}{#} \|y - x\|^2"
PRODUCT = r"\mathbb{E}[XY] = \mathbb{E}[X] \mathbb{E}[Y]"
PULLED = r"\mathbb{E}#[\langle g_t, @ \rangle] = \langle \mathbb{E}#[g_t], @ \rangle"
SPREAD = r"\sum (x_i - \bar{x})^2 = \sum x_i^2 # n \bar{x}^2"
DIVERGENCE = r"\mathrm{KL}(p || q) = \sum_x p(x) \log \frac{#}"


def pulled(law, vector):
    return rf"\[ {PULLED.replace('#', law).replace('@', vector)} \]"


@pytest.mark.parametrize(
    ("text", "condition"),
    [
        (rf"By convexity, \[ {TANGENT} \]", "f is convex"),
        (rf"\[ {TANGENT} \tag{{convexity}} \]", "f is convex"),
        (rf"\[ {TANGENT} . \] The inequality is by convexity.", "f is convex"),
        (rf"\[ {TANGENT} - \frac{{\mu}}{{2}} \|x - y\|^2 , \] where we used strong convexity.", "strongly"),
        (rf"By smoothness, \[ {PARABOLA.replace('#', '2')} \]", "f is L-smooth"),
        (r"By Lipschitzness, \[ f(x) - f(y) \le G \|x - y\| \]", "f is G-lipschitz"),
        (r"By Jensen, \[ f(\bar{x}_T) \le \frac1T \sum_{t=1}^T f(x_t) \]", "is the mean of the x_i"),
        (rf"By independence, \[ {PRODUCT} \]", "X, Y are independent"),
        (
            r"By independence, \[ \mathbb{E}[\prod_{i=1}^n e^{X_i}] = \prod_{i=1}^n \mathbb{E}[e^{X_i}] \]",
            "the X_{i} are independent",
        ),
        (pulled("_t", "w_t"), "w_{t} is not random"),
        (pulled("_{z_t}", "w_{t-1} - w^*"), "w_{t - 1} is not random"),
        (r"\[ \mathbb{E}_{z \sim q}[x + g(z)] = x + \mathbb{E}_{z \sim q}[g(z)] \]", "x is not random"),
        (
            r"\[ \mathbb{E}_z[\langle \nabla f(w, z), u \rangle] = \langle \nabla f(w), u \rangle \]",
            "unbiased",
        ),
        (r"\[ \mathbb{E}(X - a)^2 = \mathrm{Var}(X) + (\mathbb{E} X - a)^2 \]", "the mean is of all of"),
        (r"\[ \mathbb{E}\|X - \mathbb{E} X\|^2 = \mathbb{E}\|X\|^2 - \|\mathbb{E} X\|^2 \]", "are vectors"),
        (r"\[ \mathbb{E}[e^{s Z}] / e^{s t} = e^{-s t} M_Z(s) \]", "moment generating function"),
        (r"\[ P(X > x) = 1 - F_X(x) \]", "distribution function"),
        (
            rf"Of $\mathrm{{KL}}(p || q)$ we know \[ {DIVERGENCE.replace('#', 'p(x)}{q(x)')} \]",
            "usual divergence",
        ),
        (rf"\[ {SPREAD.replace('#', '-')} \]", "i takes n values"),
        (r"\[ \|\Pi_K(y) - x^*\| \le \|y - x^*\| \]", r"x^{*} \in K"),
        (r"\[ P(|X| \ge t) = P(|X|^2 \ge t^2) \]", "t >= 0"),
    ],
)
def test_what_was_supposed_is_a_condition(check, text, condition):
    last = check(text)[-1]
    assert last.status == "proved-if" and any(condition in own for own in last.conditions)


@pytest.mark.parametrize(
    "text",
    [
        rf"\[ {TANGENT} \]",
        rf"By concavity, \[ {TANGENT} \]",
        rf"By convexity, $a \le b$. Also \[ {TANGENT} \]",
        rf"By smoothness, \[ {PARABOLA.replace('#', '3')} \]",
        r"By convexity, \[ f(x) - g(y) \le \langle \nabla f(x), x - y \rangle \]",
        r"By independence, \[ \mathbb{E}[X^2] = \mathbb{E}[X]^2 \]",
        r"Let $f$ be concave. By Jensen, \[ f(\mathbb{E}[X]) \le \mathbb{E}[f(X)] \]",
        rf"By quasi-convexity, \[ {TANGENT} \]",
        rf"Since they are not independent, \[ {PRODUCT} \]",
        rf"Let $Y = X^2$. By independence, \[ {PRODUCT} \]",
        r"Let $y > 2$. \[ \|w + y x\|^2 = \|w\|^2 + 2 y \langle w, x \rangle + \|x\|^2 \]",
        r"Let $p_i \ge 1$ for all $i$. \[ \sum_{i=1}^n p_i (x_i + 1) = \sum_{i=1}^n p_i x_i + 1 \]",
        r"For $i = 1, \dots, m$ we have \[ \sum (x_i + 1) = \sum x_i + n \]",
        r"Let $w = A(S)$. \[ \mathbb{E}_S[w z] = w \mathbb{E}_S[z] \]",
        r"\begin{align} x &= x + 1 \\ &= y \\ \implies y &= 7 \end{align}",
        r"\begin{alignat}{2} y &= z \intertext{and} 2(c + 1) &= c + 1 \end{alignat}",
        r"\usepackage{physics} \[ 2 \qty{a + b} = 2a + b \]",
        r"\begin{align} 2a &= a + a && \text{Var}(2X) = 2 \text{Var}(X) \end{align}",
        r"Let $P$ and $Q$ be projection operators, so that $\Pi_V(x) = Px$. \[ PQ = QP \]",
        r"Let $P$ and $Q$ be proximal operators. \[ PQ = QP \]",
        r"Let $z$ be a complex number and $\Pi_D(z)$ its projection. \[ |z|^2 = z^2 \]",
        r"Let $f: \mathbb{C} \to \mathbb{C} \cup \{\infty\}$. \[ |f(z)|^2 = f(z)^2 \]",
        r"Let $A: \mathbb{R} \to \mathbb{R}^{n \times n}$. \[ A(t) A(s) = A(s) A(t) \]",
        r"Here $\|\cdot\|$ is the $\ell_1$ norm instead of $\ell_2$. \[ \|u\|^2 = \langle u, u \rangle \]",
        r"Choose $u$ such that $u = 1$ if and only if $v > 2$. Then \[ u v > 2 \]",
        pulled("", "w_t"),
        pulled("_t", "w_{t+1}"),
        pulled("_t", r"\hat{w}_t"),
        pulled("_{z_t}", "z_t"),
        r"\[ \mathbb{E}[\nabla f(w, z)] = \nabla f(w) \]",
        rf"Of $\mathrm{{KL}}(p || q)$ we know \[ {DIVERGENCE.replace('#', 'q(x)}{p(x)')} \]",
        rf"\[ {SPREAD.replace('#', '+')} \]",
        r"\[ \sum p(x) a_i = p(x) \sum a_i \]",
        r"\[ \mathbb{E}[X \mathbb{E}[X | Y]] = \mathbb{E}[X^2] \]",
        r"\[ \mathrm{Var}(Y) = \mathbb{E}[\mathrm{Var}(Y | X)] \]",
        r"\[ P(\sup_x f(x) \ge t) \le P(\exists x : f(x) \ge t) \]",
        r"Let $a \le V$ and $\mathbb{E}[V] = 0$. Then \[ \mathbb{E}[e^{s V}] \le e^{s^2 (b - a)^2 / 8} \]",
    ],
)
def test_no_more_than_that_is_supposed(check, text):
    assert not check(text, timeout=3)[-1].status.startswith("proved")


@pytest.mark.parametrize(
    "text",
    [
        r"\[ \mathrm{Var}(Y) = \mathbb{E}[\mathrm{Var}(Y | X)] + \mathrm{Var}(\mathbb{E}[Y | X]) \]",
        r"\[ \mathbb{E}[Y \mathbb{E}[X | Y]] = \mathbb{E}[XY] \]",
        r"Let $Z$ have mean $\mu$ and variance $\sigma^2$. \[ E[|Z - \mu|^2] = \sigma^2 \]",
        r"Let $x^{k+1} = x^k - g^k$. \[ \|x^{k+1} - x^k\|^2 = \|g^k\|^2 \]",
        r"Let $\nabla_t = \nabla f(x_t)$. \[ \nabla_t^\top u = \langle \nabla f(x_t), u \rangle \]",
        r"Let $f: \mathbb{R}^n \to \mathbb{R} \cup \{+\infty\}$ be convex. \[ " + TANGENT + r" \]",
        r"The proximal operator is this. \[ \|u - v\|^2 = \langle u - v, u - v \rangle \]",
        r"\begin{align} P(Z > 1) &= P(2Z > 2), \quad (t > 0) \\ &= P(4Z > 4) \end{align}",
    ],
)
def test_it_needs_no_condition(check, text):
    assert check(text)[-1].status == "proved"


@pytest.mark.parametrize(
    "text",
    [
        r"By Jensen, \[ \mathbb{E}[f(X)] \le f(\mathbb{E}[X]) \]",
        r"\[ P(X \ge Y) = P(X^2 \ge Y^2) \]",
        r"Let $a > 0$. Define $J$ such that $J = 1$ iff $X \ge a$. So \[ P(X \ge a) = \mathbb{E}[J] \]",
        r"\[ \frac{\cancel{4}^2 x}{\cancel{2}} = 2x \]",
        r"\[ \mathbb{E}[(x + \epsilon)^2] = x^2 + 2x \mathbb{E}[\epsilon] + \mathbb{E}[\epsilon^2] \]",
        r"\begin{align} (x + 1)^2 &= x^2 + 2x && \text{up to a constant} \end{align}",
        r"\begin{algorithm} $x_{t+1} = x_t - g_t$ \end{algorithm} \section{Up} So \[ x_{t+1} - x_t = g_t \]",
        r"\[ \sum_{j=1}^d \eta_t^2 \le d \]",
        r"\[ \sum_{s=1}^T a_s \le \sum_{s=1}^T a_t \]",
        r"\[ \mathbb{E}(X - Y)^2 = \mathbb{E}[X - Y]^2 \cdot 1 + \mathrm{Var}(X - Y) \]",
    ],
)
def test_a_step_that_may_be_right_is_not_flagged(check, text):
    assert check(text, timeout=3)[-1].status not in ("suspicious", "refuted")


@pytest.mark.parametrize("step", [r"\sum_{i=1}^T a_t \le 1 + \log T", r"\sum_{i=1}^n p_j = 1"])
def test_a_sum_over_another_index_than_its_terms_have_is_flagged(check, step):
    last = check(rf"\[ {step} \]")[-1]
    assert last.status == "suspicious" and "the sum is over i" in last.reason


def test_a_guess_in_a_premise_is_a_guess_in_the_step(check):
    assert check(r"\[ \log 2n \ge 1 \implies n \ge 1 \]")[-1].status == "unknown"


def test_an_earlier_bound_is_unrolled_past_a_first_value(check):
    text = r"\[ a_{k+1} \ge a_k + c . \] Also \[ a_0 \ge b . \] So for $k \ge 0$, \[ a_k \ge a_0 + k c \]"
    assert check(text)[-1].status == "proved-if"


THREE_POINTS = r"D_R(x, y) + D_R(y, z) - D_R(x, z) = \langle \nabla R(z) - \nabla R(y), # \rangle"
LIKELIHOOD = (
    r"\[ \log p(D, a) = S \log a - n a . \] So \[ \frac{\partial}{\partial a} \log p(D, a) = S/a # n \]"
)


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        (rf"\[ {THREE_POINTS} \]", "x - y", "y - x"),
        (r"\[ \langle g, x - y \rangle \le \|g\|_* \|#\| \]", "y - x", "x + y"),
        (r"\[ \sum_{i=1}^N p_t(i) (1 - a_i) = # - \sum_{i=1}^N p_t(i) a_i \]", "1", "N"),
        (r"\[ \|w + y x\|^2 = \|w\|^2 + 2 y \langle w, x \rangle + # \|x\|^2 \]", "", "y"),
        (r"\[ \log p(x; \theta) = \log \int_z p(x, z; #) dz \]", r"\theta", r"\phi"),
        (r"\[ p_\theta(z | x) = \frac{p_\theta(x, z)}{p_\theta(#)} \]", "x", "z"),
        (r"\[ \nabla \log p(x) = \frac{\nabla p(x)}{#} \]", "p(x)", "p(x)^2"),
        (r"\[ \nabla_\theta \pi_\theta(a) = # \nabla_\theta \log \pi_\theta(a) \]", r"\pi_\theta(a)", "2"),
        (LIKELIHOOD, "-", "+"),
        (r"\begin{align} 0 &= a = S/b - n \\ \implies b &= # \end{align}", "S/n", "n/S"),
        (r"\[ 1 \ge \sqrt{k} \gamma / R . \] So \[ k \le # \]", r"(R/\gamma)^2", r"R/\gamma"),
        (r"\[ \max_{i \in [n]} \mathbb{E}[X_i] # \mathbb{E}[\max_{i \in [n]} X_i] \]", r"\le", r"\ge"),
        (r"\[ \mathbb{E}[\min_{i \in [n]} X_i] # \min_{i \in [n]} \mathbb{E}[X_i] \]", r"\le", r"\ge"),
        (r"\[ \mathbb{E}[\max_{i \in [n]} e^{X_i}] # \sum_{i=1}^n \mathbb{E}[e^{X_i}] \]", r"\le", r"\ge"),
        (
            r"\[ e^{\mathbb{E}[\max_{i \in [n]} X_i]} # \mathbb{E}[e^{\max_{i \in [n]} X_i}] \]",
            r"\le",
            r"\ge",
        ),
    ],
)
def test_the_right_step_is_proved_and_its_slip_is_not(check, text, right, wrong):
    assert check(text.replace("#", right))[-1].status.startswith("proved")
    assert not check(text.replace("#", wrong), timeout=3)[-1].status.startswith("proved")
