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
