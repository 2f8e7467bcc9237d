"""A step that takes a mean, an integral, an extreme or a limit of the display before it."""

import pytest

FG = r"\[ f(x) \le g(x) . \]"
DESCENT = r"\mathbb{E}[f(w_{t+1})] \le \mathbb{E}[f(w_t)] - \eta \mathbb{E}[g_t]"
SUPREMA = r"\sup_x f(x) \le \sup_x g(x)"
MEANS = r"\mathbb{E}[X] \le \mathbb{E}[Y]"
RISKS = r"For all $h \in H$, \[ L(h) \le M(h) + \epsilon . \]"
LIMITS = r"\lim_{n \to \infty} a_n # \lim_{n \to \infty} b_n"


@pytest.mark.parametrize(
    ("before", "step"),
    [
        (r"\[ f(w_{t+1}) \le f(w_t) - \eta g_t . \]", DESCENT),
        (r"\[ \mathbb{E}[f(w_{t+1}) \mid \mathcal{F}_t] \le f(w_t) - \eta g_t . \]", DESCENT),
        (r"\[ X \le Y . \]", r"P(X > t) \le P(Y > t)"),
        (r"\[ a_n < b_n . \]", LIMITS.replace("#", r"\le")),
        (FG, r"\int f(x) dx \le \int g(x) dx"),
        (FG, r"\sum_{x \in S} f(x) \le \sum_{x \in S} g(x)"),
        (rf"For $x \ge 0$ we have {FG}", r"\int_0^2 f(x) dx \le \int_0^2 g(x) dx"),
        (r"\[ f(x) \le g(x) + h(x) . \]", r"\sup_x f(x) \le \sup_x g(x) + \sup_x h(x)"),
        (RISKS, r"\min_{h \in H} L(h) \le \min_{h \in H} M(h) + \epsilon"),
        (r"\[ L(h) \le M(h) \quad \forall h \in H . \]", r"\max_{h \in H} L(h) \le \max_{h \in H} M(h)"),
        (r"Let $M = E(t)$. Then \[ M = \int e^{a x} e^{b x} dx . \]", r"M = \int e^{(a + b) x} dx"),
    ],
)
def test_it_follows_on_condition_of_that_display(check, before, step):
    last = check(rf"{before} So \[ {step} \]")[-1]
    assert last.status == "proved-if" and any("(line 1)" in condition for condition in last.conditions)


@pytest.mark.parametrize(
    ("before", "step"),
    [
        (r"\[ \mathbb{E}[X \mid Y > 0] \le 1 . \]", r"\mathbb{E}[X] \le 1"),
        (r"\[ \mathbb{E}[X \mid Y = y] \le y . \]", r"\mathbb{E}[X] \le y"),
        (r"\[ \mathrm{Var}[X \mid Y] \le 1 . \]", r"\mathrm{Var}[X] \le 1"),
        (r"With probability at least $1 - \delta$, \[ X \le Y . \]", MEANS),
        (r"On the event $A$, we have \[ X \le Y . \]", MEANS),
        (r"If $X > 1$ then \[ X \le Y . \]", MEANS),
        (r"\[ X \le Y . \]", r"\mathbb{E}[X^2] \le \mathbb{E}[Y^2]"),
        (r"\[ X \le Z Y . \]", r"\mathbb{E}[X] \le \mathbb{E}[Z] \mathbb{E}[Y]"),
        (r"Let $y = g(x)$. We have \[ f(x) \le y . \]", r"\sup_x f(x) \le y"),
        (rf"Let $x$ be the minimiser of $f$. We have {FG}", SUPREMA),
        (rf"There exists $x$ such that {FG}", SUPREMA),
        (rf"Let $x \in S$. We have {FG}", SUPREMA),
        (rf"For $x > 1$ we have {FG}", r"\int_0^2 f(x) dx \le \int_0^2 g(x) dx"),
        (FG, r"\int_1^0 f(x) dx \le \int_1^0 g(x) dx"),
        (r"\[ f(x) \le g(x) + h(x) . \]", r"\inf_x f(x) \le \inf_x g(x) + \inf_x h(x)"),
        (RISKS, r"\min_{h \in G} L(h) \le \min_{h \in G} M(h) + \epsilon"),
        (RISKS, r"L(k) \le M(k) + \epsilon"),
        (r"\[ a_n < b_n . \]", LIMITS.replace("#", "<")),
        (r"For $n \le 5$ we have \[ a_n \le b_n . \]", LIMITS.replace("#", r"\le")),
    ],
)
def test_it_does_not_follow_from_less(check, before, step):
    assert not check(rf"{before} So \[ {step} \]", timeout=3)[-1].status.startswith("proved")


def test_a_display_is_repeated_only_from_a_chain_or_by_a_reference(check):
    first, again = r"\begin{equation} a + b \le c \label{x} \end{equation}", r"\[ a + b \le c \]"
    assert check(rf"{first} Hence {again}")[-1].status == "needs-context"
    assert check(rf"{first} By \eqref{{x}}, {again}")[-1].status == "proved-if"
    assert check(rf"\[ a + b \le d \le c . \] Hence {again}")[-1].status == "proved-if"


def test_notation_and_update_rules_outlast_their_section(check):
    notation = r"\section{A} Here we put $w(z) = p(z)/q(z)$. \section{B} \[ w(y) q(y) = p(y) \]"
    assert check(notation)[-1].status == "proved-if"
    rule = r"\section{A} Repeat: \[ x_{t+1} = x_t - g_t \] \section{B} Let $x_1, \dots, x_T$ be # . "
    step = r"Then \[ x_s - x_{s+1} = g_s \]"
    assert check(rule.replace("#", "the iterates") + step)[-1].status == "proved-if"
    assert check(rule.replace("#", "any points") + step)[-1].status == "needs-context"


CHERNOFF = r"For every $\lambda > 0$, \[ P(X \ge t) \le e^{-\lambda t + \lambda^2 \sigma^2/2} . \]"
REGRET = r"We get \[ R_T \le \frac{D^2}{2\eta} + \frac{\eta G^2 T}{2} . \]"
TUNED = r"\[ R_T \le D G \sqrt{T} \]"
SLACK = r"we have \[ a \le b + \epsilon . \]"
EACH = r"For each $h \in H$, \[ P(Z_h > \epsilon) \le \delta . \]"
CONTRACTION = r"\[ a_{t+1} \le (1 - \mu) a_t . \]"


@pytest.mark.parametrize(
    "text",
    [
        rf"{CHERNOFF} Choosing $\lambda = t/\sigma^2$, \[ P(X \ge t) \le e^{{-t^2/(2\sigma^2)}} \]",
        rf"{CHERNOFF} Optimising over $\lambda$, \[ P(X \ge t) \le e^{{-t^2/(2\sigma^2)}} \]",
        rf"{REGRET} Optimizing over $\eta$ gives {TUNED}",
        rf"For all $\epsilon > 0$ {SLACK} Letting $\epsilon \to 0$, \[ a \le b \]",
        rf"{EACH} By the union bound, \[ P(\sup_{{h \in H}} Z_h > \epsilon) \le |H| \delta \]",
        rf"We have {CONTRACTION} By induction, \[ a_t \le (1 - \mu)^t a_0 \]",
        r"We have \[ a_{t+1} \le a_t + 1 . \] Iterating, \[ a_{T+1} \le a_1 + T \]",
        rf"We have \[ \mathbb{{E}}_t[f(w_{{t+1}})] \le f(w_t) - \eta g_t . \] So \[ {DESCENT} \]",
        rf"We have {FG} In particular \[ f(0) \le g(0) \]",
    ],
)
def test_the_display_before_is_tuned_unrolled_or_applied(check, text):
    last = check(text)[-1]
    assert last.status == "proved-if" and any("(line 1)" in condition for condition in last.conditions)


@pytest.mark.parametrize(
    "text",
    [
        rf"{CHERNOFF} Optimising over $\lambda$, \[ P(X \ge t) \le e^{{-t^2/\sigma^2}} \]",
        rf"Assume $\eta \le 1/L$. {REGRET} Optimizing over $\eta$ gives {TUNED}",
        rf"Let $\eta = 1$. {REGRET} Optimizing over $\eta$ gives {TUNED}",
        rf"{REGRET} So {TUNED}",
        rf"For all $\epsilon > 1$ {SLACK} So \[ a \le b \]",
        r"For all $\epsilon > 0$ we have \[ a < b + \epsilon . \] So \[ a < b \]",
        r"For all $\epsilon > 0$ we have \[ a \le b + \epsilon C_\epsilon . \] So \[ a \le b \]",
        r"For all $\epsilon > 0$ there is an $x$ with \[ f(x) \le b + \epsilon . \] So \[ f(x) \le b \]",
        r"For all integers $k \ge 1$ we have \[ R \le a/k + b k . \] So \[ R \le 2 \sqrt{a b} \]",
        rf"We have {CONTRACTION} By induction, \[ a_t \le (1 - \mu)^{{t+1}} a_0 \]",
        r"For $t \ge 3$ we have \[ a_{t+1} \le a_t . \] By induction, \[ a_t \le a_0 \]",
        r"Let $t$ be the first round with an error. Then \[ a_{t+1} \le a_t . \] So \[ a_T \le a_0 \]",
        rf"{EACH} So \[ P(\sup_{{h \in H}} Z_h > \epsilon) \le \delta \]",
        rf"{EACH} So \[ P(\max_{{h \in G}} Z_h > \epsilon) \le |G| \delta \]",
        r"We have \[ P(Z > t) \le e^{-t} . \] Hence \[ P(Z > Y) \le e^{-Y} \]",
        rf"We have {FG} So \[ f(y) \le g(y) \]",
        rf"For $x > 1$ we have {FG} In particular \[ f(0) \le g(0) \]",
        r"We have \[ \mathbb{E}_t[X_t] \le 1 . \] So \[ \mathbb{E}[Y X_t] \le \mathbb{E}[Y] \]",
    ],
)
def test_it_is_not_taken_further_than_it_holds(check, text):
    assert not check(text, timeout=3)[-1].status.startswith("proved")


@pytest.mark.parametrize(("level", "status"), [(r"\epsilon^2", "proved-if"), (r"\epsilon", "suspicious")])
def test_a_tail_bound_gets_the_earlier_mean_and_variance(check, level, status):
    moments = r"\[ \mathrm{E}(Y) = \mu . \] Also \[ \mathrm{Var}(Y) = \frac{\sigma^2}{n} . \]"
    general = r"\[ P(|Y - \mathrm{E}(Y)| \ge x) \le \frac{\mathrm{Var}(Y)}{x^2} . \]"
    step = rf"\[ P(|Y - \mu| \ge \epsilon) \le \frac{{\sigma^2}}{{n {level}}} \]"
    assert check(f"{moments} We know {general} So {step}")[-1].status == status


def test_a_hedge_does_not_reach_a_statement_that_the_sentence_adds(check):
    first = r"A natural choice would be \[ a = z^2, \] and from the iteration we have \[ a = b c = e \] "
    assert check(first + r"Note that \[ x = y + 1 \] So \[ a = e \]")[-1].status == "proved-if"


def test_the_function_of_an_example_outlasts_its_sentence_and_its_values_do_not(check):
    function = check(r"For example, consider \[ f(x) = x^3. \] We have \[ f'(x) = 3 x^2 \]")[-1]
    value = check(r"For example, consider \[ a = 2. \] We have \[ a^2 = 4 \]")[-1]
    assert (function.status, value.status) == ("proved-if", "needs-context")


def test_an_equation_that_does_not_fit_costs_no_other_hypothesis(check):
    text = r"Let $H$ be a matrix and $q$ a matrix. \[ q = \|d\|_H = \sqrt{d^T H d} \]"
    assert check(r"Let $d \in \mathbb{R}^n$. " + text)[-1].status == "proved-if"
