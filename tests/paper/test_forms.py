"""Formulas whose form has a law to obey: densities, expansions, tail bounds and indexed sums."""

import pytest

from symbound.paper.checking import judged

NORMAL = r"f(x) = \frac{1}{\sqrt{2 \pi} \sigma} \exp\left(#\right)"
SPATIAL = r"p(x) = \frac{1}{(2\pi)^{d/2} |\Sigma|^{1/2}} \exp\left(-\frac12 (x-\mu)^T # (x-\mu)\right)"
LOGISTIC = r"J(\theta) = -\frac1m \sum_{i=1}^m [y_i \log h(x_i) # (1 - y_i) \log(1 - h(x_i))]"

# The formula, what makes it right, what makes it wrong, and the edit that is then named.
TWINS = [
    (NORMAL, r"-\frac{(x-\mu)^2}{2\sigma^2}", r"\frac{(x-\mu)^2}{2\sigma^2}", "a sign"),
    (NORMAL, r"-\frac{(x-\mu)^2}{2\sigma^2}", r"-\frac{(x-\mu)^2}{\sigma^2}", "a factor"),
    (NORMAL, r"-(x-\mu)^2/2\sigma^2", r"-(x-\mu)^2/2\sigma", "an exponent"),
    (NORMAL, r"-\frac{(x-\mu)^2}{2\sigma^2}", r"-\frac{x-\mu}{2\sigma^2}", "an exponent"),
    (SPATIAL, r"\Sigma^{-1}", r"\Sigma", "an inverse"),
    (r"P(X = k) = \frac{\lambda^k e^{#\lambda}}{k!}", "-", "", "a sign"),
    (r"P(X = k) = \binom{n}{k} p^k (1-p)^{n # k}", "-", "+", "a sign"),
    (r"f(x) = \frac{\beta^\alpha}{\Gamma(\alpha)} x^{\alpha #} e^{-\beta x}", "- 1", "", "an exponent"),
    (r"L(\lambda) = \prod_{i=1}^n \frac{\lambda^{x_i}}{x_i!} e^{#\lambda}", "-", "", "a sign"),
    (
        r"\ell(\mu) = -\frac{n}{2} \log(2\pi\sigma^2) # \sum_{i=1}^n \frac{(x_i-\mu)^2}{2\sigma^2}",
        "-",
        "+",
        "a sign",
    ),
    (LOGISTIC, "+", "-", "a sign"),
    (r"f(y) \ge f(x) + \nabla f(x)^T (#)", "y - x", "x - y", "a sign"),
    (r"D(x, y) := f(x) - f(y) # \langle \nabla f(y), x - y \rangle", "-", "+", "a sign"),
    (r"f(x + h) \approx f(x) + f'(x) h + # f''(x) h^2", r"\frac12", "", "a factor"),
    (r"f(x + h) = f(x) # f'(x) h + o(h)", "+", "-", "a sign"),
    (r"f(x - \eta g) = f(x) # \eta \nabla f(x)^T g + O(\eta^2)", "-", "+", "a sign"),
    (r"\Pr(|\bar X - \mu| \ge \epsilon) \le 2 \exp(# 2 n \epsilon^2)", "-", "", "a sign"),
    (r"\Pr(|\bar X - \mu| \le \epsilon) \ge 1 - 2 e^{# 2 n \epsilon^2}", "-", "", "a sign"),
    (r"\Pr(|\bar X - \mu| # \epsilon) \le 2 e^{-2 n \epsilon^2}", r"\ge", r"\le", "the direction"),
    (r"\Pr(|X - \mu| # t) \ge 1 - \mathrm{Var}(X) / t^2", "<", ">", "the direction"),
    (r"\sigma(z) = \frac{1}{1 # e^{-z}}", "+", "-", "a sign"),
    (r"f(t x + (1 - t) y) \le #", "t f(x) + (1 - t) f(y)", "(1 - t) f(x) + t f(y)", "a part"),
    (SPATIAL.replace("#", r"\Sigma^{-1}").replace("^{d/2}", "^{#}"), "d/2", "1/2", "an exponent"),
    (r"\hat\beta = (X^T X)^{-1} X# y", "^T", "", ""),
    (r"\bar y = \frac1n \sum_{#=1}^n y_i", "i", "j", ""),
]


@pytest.mark.parametrize(("formula", "right", "wrong", "kind"), TWINS)
def test_a_formula_that_breaks_its_law_is_flagged_and_its_twin_is_not(check, formula, right, wrong, kind):
    sound, broken = (check(rf"\[ {formula.replace('#', own)} \]", timeout=2)[-1] for own in (right, wrong))
    assert sound.status not in ("suspicious", "refuted")
    assert (broken.status, broken.change.partition(":")[0]) == ("suspicious", kind)


def test_of_several_repairs_the_one_with_the_usual_variance_is_shown(check):
    (step,) = check(r"\[ f(x) = \frac{1}{\sqrt{2 \pi \sigma}} e^{-\frac{(x-\mu)^2}{2\sigma^2}} \]")
    assert step.change == r"an exponent: f(x) = 1/sqrt(2*pi*\sigma^2)*exp(-((x - \mu)^2/(2*\sigma^2)))"


RIGHT = [
    r"\[ f(x) = \frac{2}{\sqrt{2\pi}\sigma} e^{-\frac{x^2}{2\sigma^2}} \]",
    r"\[ f(x) = \frac{1}{\sqrt{2\pi v}} e^{-\frac{x^2}{2 v}} \]",
    r"\[ f(r) = \frac{1}{2\pi\sigma^2} e^{-\frac{r^2}{2\sigma^2}} \]",
    r"\[ p(x) = \frac{1}{2\pi\sigma^2} e^{-\frac{\|x\|^2}{2\sigma^2}} \]",
    r"\[ f(x) = \frac{1}{\sigma \sqrt{2\pi}} e^{-\frac{z^2}{2}} \]",
    r"\[ L(\sigma) = (2\pi\sigma^2)^{-n/2} e^{-\frac{Q}{2\sigma^2}} \]",
    r"\[ f(x; \theta) = \theta x^{-\theta - 1} \]",
    r"\[ f(x; \theta) = e^{-(x - \theta)} \]",
    r"\[ P(X = x) = \frac{1 - e^{-t}}{1 + e^{-t}} e^{-t |x|} \]",
    r"\[ h(x) = \frac{n}{2} \log(2\pi) + \frac12 \log |\Sigma| + \frac{n}{2} \]",
    r"\[ \ell(\mu) = -2 \log \sqrt{2\pi} - 2 \log \sigma - \sum_{i=1}^2 \frac{(x_i-\mu)^2}{2\sigma^2} \]",
    r"\[ -2 \log L(\mu) = n \log(2\pi\sigma^2) + \sum_{i=1}^n \frac{(x_i-\mu)^2}{\sigma^2} \]",
    r"\[ f(x - \eta \nabla f(x)) \le f(x) - \frac{\eta}{2} \|\nabla f(x)\|^2 \]",
    r"\[ f(x - \eta g) = f(x) - \frac{\eta}{2} \nabla f(x)^T g \]",
    r"\[ y'(t) = y(t - 1) - y(t) \]",
    r"\[ \Pr(X \ge t) \le \exp(\lambda^2 \sigma^2 / 2 - \lambda t) \]",
    r"\[ R_i = \sum_{t=1}^T \Delta_i \]",
    r"\[ \Pr(|X| \le \epsilon) \le \epsilon^2 / \sigma^2 \]",
    r"\[ (X^T X + \lambda I)^{-1} X^T y = X^T (X X^T + \lambda I)^{-1} y \]",
    r"\[ \beta = \sum_o x_i y_i + \sum_u x_i z_i \]",
    r"The binomial log-likelihood is \[ \ell(p) = x\log p + (n-x)\log(1-p) \]",
    r"The log-likelihood is \[ \ell(\lambda) = y\log\lambda - \lambda \]",
    r"The weighted loss is \[ L = -w y\log p - (1-y)\log(1-p) \]",
    r"The hypergeometric law is \[ P(X = k) = \frac{\binom{K}{k}\binom{N-K}{n-k}}{\binom{N}{n}} \]",
    r"The hypergeometric law is \[ p(x) = \frac{\binom{M}{x}\binom{N-M}{n-x}}{\binom{N}{n}} \]",
    r"The order statistic has \[ f(x) = \frac{n!}{(k-1)!(n-k)!}x^{k-1}(1-x)^{n-k} \]",
    r"The semicircle law is \[ \rho(x) = \frac{2}{\pi R^2}\sqrt{R^2-x^2} \]",
    r"The arcsine law of the oscillator is \[ p(x) = \frac{1}{\pi\sqrt{A^2-x^2}} \]",
    r"The power law is \[ p(x \mid \alpha) = (\alpha-1) x^{-\alpha} \]",
    r"The propagator in three dimensions is \[ G(x,t) = \frac{1}{(4\pi D t)^{3/2}} e^{-\frac{x^2}{4Dt}} \]",
    r"The Mills bound is \[ g(x) = \frac{1}{x\sqrt{2\pi}} e^{-x^2/2} \]",
    r"The scaled basis is \[ \phi_k(t) = \frac{t^k}{k!} \]",
    r"The heat mode is \[ T_n(t) = e^{-n^2\pi^2 t} \]",
    r"The transform of the periodic signal is \[ F(s) = \frac{1}{1 - e^{-sT}} \]",
    r"For $0 < t < \sqrt{n}$, \[ P(\|x\| \le t) \le \exp(-(\sqrt{n}-t)^2/2) \]",
    r"For $a < \mu$ Chebyshev gives \[ P(|X| < a) \le \frac{\sigma^2}{(\mu - a)^2} \]",
    r"The Chernoff bound is \[ P(X \le -t) \le \exp(\lambda t + \lambda^2\sigma^2/2) \] for $\lambda < 0$.",
    r"For any $\theta<0$, \[ P(S_n \le 0) \le \exp(n\theta\mu + n\theta^2\sigma^2/2) \]",
    r"Taylor: \[ f(x+h) \approx f(x) + f'(x) h + f''(x)/2 h^2 \]",
    r"The drift is \[ (\mu - \sigma^2/2) t = \mu t - \sigma^2/2 t \]",
    r"The regret of always playing arm $i$ is \[ R_T = \sum_{t=1}^T \Delta_i = T\Delta_i \]",
    r"The likelihood of the $n$ points in class $k$ is \[ L = \prod_{i=1}^n \pi_k \]",
    r"The total return is \[ J = \frac1N \sum_{i=1}^N G_t \]",
    r"For equal masses, \[ m_1 v + m_2 v + m_1 u = m_1 (2v + u) \]",
    r"The delay equation is \[ x'(t) = \frac{x(t-\tau) - x(t)}{\tau} \]",
    r"The Sylvester form is \[ X^T X - X = Y \]",
    r"The spin satisfies \[ (s + h)^2 = 1 + 2 s h + h^2 = s^2 + 2sh + h^2 \]",
    r"\[ L(\sigma) = (2\pi\sigma^2)^{-(n-1)/2} \exp(-\frac{1}{2\sigma^2} \sum_{i=1}^n (x_i-\bar x)^2) \]",
    r"\[ f(v) = \left(\frac{m}{2\pi k T}\right)^{3/2} e^{-\frac{m v^2}{2kT}} \]",
    r"A common mistake is \[ f(y) \ge f(x) + \nabla f(x)^T (x - y) \]",
]


@pytest.mark.parametrize("text", RIGHT)
def test_an_unusual_but_right_formula_is_not_flagged(check, text):
    assert check(text, timeout=2)[-1].status not in ("suspicious", "refuted")


def test_a_formula_in_running_text_is_checked_though_nothing_claims_it(check):
    (step,) = check(r"We call $f$ convex if $f(y) \ge f(x) + \nabla f(x)^T (x - y)$ everywhere.")
    assert (step.status, step.inline) == ("suspicious", True)


def test_a_sound_form_keeps_the_status_that_it_was_read_with(read):
    text = r"\[ f(x) = \frac{1}{\pi (1 + x^2)} \] Also \[ g(x + h) \approx g(x) + g'(x) h \]"
    steps = read(text)[0]
    assert all(step.question for step in steps)
    for _ in range(2):
        assert [step.status for step in judged(steps, 1, 10)] == ["definition", "not-read"]
