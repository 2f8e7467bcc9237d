"""What a step gets from its setting: customs, optimisers, lemmas at other points, and its own proof."""

import pytest

PROVED = ("proved", "proved-if")
SMOOTH = r"Let $f$ be convex and $L$-smooth. "
PROJECTED = r"Let $u \in C$ and $x_{t+1} = \Pi_C(y_t)$. "
ERM = r"Let $g = \arg\min_{h \in H} R(h)$. "
GAUSSIAN = r"Let $x \in \mathbb{R}^n$ and $x \sim N(0, \Sigma)$. "


def theorem(statement, proof):
    return (
        rf"\begin{{theorem}} We have \[ {statement} \] \end{{theorem}} \begin{{proof}} {proof} \end{{proof}}"
    )


@pytest.mark.parametrize(
    ("setting", "right", "wrong", "condition"),
    [
        (
            SMOOTH,
            r"f(x) - f(x^*) \le \frac{L}{2} \|x - x^*\|^2",
            r"f(x) - f(x^*) \le \frac{L}{4} \|x - x^*\|^2",
            "minimises",
        ),
        (SMOOTH, r"f^* \le f(2x) + \|x\|^2", r"f^* \le f(2x) - \|x\|^2", "is the minimum"),
        (
            PROJECTED,
            r"\|x_{t+1} - u\|^2 \le \|y_t - u\|^2",
            r"\|x_{t+1} - v\|^2 \le \|y_t - v\|^2",
            "C is convex",
        ),
        (
            r"We get \[ p(a) = e^{\mu(a, s)}. \] So",
            r"\log p(a) - \mu = 0",
            r"\log p(a) + \mu = 0",
            r"\mu is \mu(a,s)",
        ),
        (r"Let $u \in H$. " + ERM, r"2R(g) \le 2R(u)", r"2R(g) \le 2R(v)", None),
        (r"Let $w = \arg\max_{v} F(v)$. ", r"F(w) - F(0) \ge 0", r"F(w) - F(0) \le 0", "over all values"),
        (r"Let $R$ be an upper bound on $\|x\|$. ", r"\|x\|^2 \le R^2", r"\|x\|^2 \le R", None),
        (
            r"Suppose that f is convex. ",
            r"f(x/2 + y/2) \le f(x)/2 + f(y)/2",
            r"f(x + y) \le f(x) + f(y)",
            None,
        ),
        (
            r"Let $f$ be convex and ρ-Lipschitz. ",
            r"\|\nabla f(x)\| \le \rho",
            r"\|\nabla f(x)\| \le \rho/2",
            None,
        ),
        (r"If $h$ is set to $h = 1/a$, then", r"a h + a^2 h^2 = 2", r"a h + a h^2 = 2", ""),
        (
            GAUSSIAN,
            r"\mathbb{E}[\|x\|^2] = \mathrm{tr}(\Sigma)",
            r"\mathbb{E}[\|x\|^2] = \mathrm{tr}(\Sigma^{1/2})",
            None,
        ),
        (
            r"Let $Y$ follow a normal law: \[ Y \sim N(0, v). \] Then",
            r"\mathbb{E}[Y^2] = v",
            r"\mathbb{E}[Y^2] = v^2",
            "",
        ),
        (
            r"Put $d_s = a_s - c$. We get \[ a_{s+1} - a_s \le -b_s. \] So",
            *(r"d_{s+1} \le d_s - b_s", r"d_{s+1} \le d_s - 2 b_s", "a_{s + 1}"),
        ),
        (
            r"\begin{lemma}\label{l} We have \[ g(x) \le \|x\|. \] \end{lemma} By Lemma \ref{l},",
            *(r"g(a + b) \le \|a + b\| + 1", r"g(a + b) \le \|a\| + 1", "for all x"),
        ),
    ],
)
def test_the_right_step_is_proved_and_its_twin_is_not(check, setting, right, wrong, condition):
    step = check(rf"{setting} \[ {right} \]")[-1]
    assert step.status in PROVED
    assert not step.conditions if condition is None else condition in " ".join(step.conditions)
    assert check(rf"{setting} \[ {wrong} \]", timeout=3)[-1].status not in PROVED


@pytest.mark.parametrize(
    "text",
    [
        r"Let $x^*$ be any point, and $x^* \in C$. " + SMOOTH + r"\[ f(x^*) \le f(x) + \|x\|^2 \]",
        SMOOTH + r"Let $x^* = 2y$. \[ f(x^*) \le f(x) + \|x\|^2 \]",
        r"\[ f(x^*) \le f(x) + \|x\|^2 \]",
        r"Let $\Pi_C(y) = 2y$ and $u \in C$. \[ \|\Pi_C(y) - u\| \le \|y - u\| \]",
        r"Let $w = \arg\min_{v > 0} F(v)$. \[ F(w) \le F(-1) \]",
        r"Let $w = \arg\min_{v \in \mathbb{N}} F(v)$. \[ F(w) \le F(1/2) \]",
        r"We get \[ p = \mu(a) - \mu(b). \] So \[ p = \mu - \mu(b) \]",
    ],
)
def test_a_custom_yields_to_the_text(check, text):
    assert check(text)[-1].status not in PROVED


def test_a_rate_is_run_from_the_first_round(check):
    rule = SMOOTH + r"We iterate \[ x_{t+1} = x_t - \frac{1}{L} \nabla f(x_t). \] Let $t > 1$. Then "
    right, wrong = (
        check(rule + rf"\[ f(x_t) - f(x^*) {sign} \frac{{L \|x_1 - x^*\|^2}}{{t - 1}} \]", timeout=1)[-1]
        for sign in (r"\le", r"\ge")
    )
    assert right.tested and not wrong.tested


def test_a_sum_of_values_reaches_over_the_best_value(read):
    bare, mean = read(
        r"\[ \sum_{t=1}^T f(x_t) - f(x^*) \le B \] \[ \frac1T \sum_{t=1}^T f(x_t) - f(x^*) \le B \]"
    )[0]
    assert bare.read_as.startswith("sum(f(x_{t}) - f(x^{*}), t") and bare.guesses
    assert "sum(f(x_{t}), t, 1, T) - " in mean.read_as


@pytest.mark.parametrize(
    ("text", "status"),
    [
        (r"\begin{definition} A map $f$ is short if \[ |f(x)| \le |x|. \] \end{definition}", "definition"),
        (r"We say that $f$ is short if \[ |f(x)| \le |x|. \]", "definition"),
        (r"\begin{definition} If $f$ is short, then \[ |f(x)| \le |x|. \] \end{definition}", "needs-context"),
        (r"Let $X$ be random. Then it follows a gamma law: \[ X \sim \mathrm{Gam}(a, b) \]", "needs-context"),
    ],
)
def test_what_a_definition_asks_is_no_claim_and_no_hypothesis(check, text, status):
    first, second = check(text + r" So \[ |f(x)| \le |x| + 1 \]")
    assert first.status == status
    assert status != "definition" or second.status not in PROVED


@pytest.mark.parametrize(
    ("statement", "proof", "status"),
    [
        (r"R \le 2\sqrt{T}", r"Thus \[ R \le S \le 2\sqrt{T}. \]", "proved-if"),
        (r"R \le 3\sqrt{T}", r"Thus \[ R \le 2\sqrt{T}. \]", "proved-if"),
        (r"R \le 2\sqrt{T}", r"Let $h = \sqrt{T}$. Thus \[ R \le h + T/h. \]", "proved-if"),
        (r"R \le 2\sqrt{T}", r"Thus \[ R \le 4\sqrt{T}. \]", "suspicious"),
        (r"R \le 2\sqrt{T}", r"Thus \[ R \le 4\sqrt{T}. \] Now replace $T$ by $T/4$.", "needs-context"),
        (r"R \le 2\sqrt{T}", r"It suffices to show \[ R \le 2\sqrt{T}. \]", "needs-context"),
        (r"R \le 2\sqrt{T}", r"Suppose $T > 9$. Thus \[ R \le 2\sqrt{T}. \]", "needs-context"),
        (r"R \le 2\sqrt{T}", r"Let $T = 1$. Thus \[ R \le 2. \]", "needs-context"),
    ],
)
def test_a_theorem_is_held_against_the_end_of_its_proof(check, statement, proof, status):
    step = check(theorem(statement, proof))[0]
    assert step.status == status
    assert status != "proved-if" or "the end of the proof" in " ".join(step.conditions)
    assert status != "suspicious" or step.change == "a constant: R <= 4*sqrt(T)"
