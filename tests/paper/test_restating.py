"""Steps that solve the relation before them, or put a value into it."""

import pytest

REGRET = r"We have \[ R \le \frac{D^2}{2\eta} + \frac{\eta G^2 T}{2}. \] "
TUNED = REGRET + r"Choosing $\eta = \frac{D}{G \sqrt{T}}$ gives "

# The text, what makes it right, what makes it wrong, and the edit that is then named.
TWINS = [
    (TUNED + r"\[ R \le # D G \sqrt{T} \]", "", r"\frac12", "a constant"),
    (REGRET + r"So \[ \frac{R}{T} \le \frac{D^2}{2\eta T} + \frac{\eta G^2}{2 #} \]", "", "T", "a factor"),
    (
        r"Setting $2 e^{-2 n t^2} = \delta$, we get \[ t = \sqrt{\frac{\log(#/\delta)}{2n}} \]",
        "2",
        "1",
        "a constant",
    ),
    (r"\[ e^{-2 t u^2} = p \implies u = \sqrt{\frac{# \log p}{2t}} \]", "-", "", "a sign"),
    (r"\[ \gamma M \le R \sqrt{M} \] Therefore \[ M \le \frac{R#}{\gamma^2} \]", "^2", "", "an exponent"),
    (r"\[ \gamma M \le R \sqrt{M} \implies M \le # \]", r"R^2/\gamma^2", r"\gamma^2/R^2", "an operation"),
    (
        r"We need \[ H e^{-\epsilon m} \le \delta \] Solving, \[ m # \frac1\epsilon \ln \frac{H}{\delta} \]",
        r"\ge",
        r"\le",
        "the direction",
    ),
    (
        r"\[ 2 e^{-2 \epsilon^2 m} \le \delta \iff m \ge \frac{1}{# \epsilon^2} \ln \frac{2}{\delta} \]",
        "2",
        "",
        "a factor",
    ),
]


@pytest.mark.parametrize(("text", "right", "wrong", "kind"), TWINS)
def test_a_restatement_that_misses_is_flagged_and_its_twin_is_not(check, text, right, wrong, kind):
    sound, broken = (check(text.replace("#", own), timeout=3)[-1] for own in (right, wrong))
    assert sound.status not in ("suspicious", "refuted")
    assert (broken.status, broken.change.partition(":")[0]) == ("suspicious", kind)


@pytest.mark.parametrize(
    "text",
    [
        TUNED + r"\[ R \le 2 D G \sqrt{T} \]",
        TUNED + r"\[ R \le D G T \]",
        TUNED + r"ignoring constants, \[ R \le \frac12 D G \sqrt{T} \]",
        r"\[ R \le 2 \eta G \] A finer argument gives \[ R \le \eta G \]",
        r"\[ R \le \eta \cdot \eta G \] So \[ R \le \eta G \]",
        r"We need \[ e^{-\epsilon m} \le \delta \] Solving, \[ m \ge \frac2\epsilon \ln \frac1\delta \]",
        r"For $e^{-t m} = \delta$ it thus suffices to take \[ m = \frac2t \ln \frac1\delta \]",
        r"Hoeffding gives \[ \delta \le 2 e^{-2 n \epsilon^2}. \] Solving for $n$, we need \[ n \ge"
        r" \frac{1}{2\epsilon^2} \log \frac{2}{\delta}. \]",
        r"Suppose $\eta L < 2$. Then the iteration converges. It diverges when \[ \eta > \frac{2}{L}. \]",
        r"We have shown \[ p \le \frac{d}{n}. \] The matching lower bound is \[ n p \ge d. \]",
        r"Assume $\eta L \le 1$. The last term is negative provided that \[ \eta \le \frac{1}{2L}. \]",
        r"We have \[ \frac{R}{T} \le \frac{2 D G}{\sqrt{T}}. \] A more careful analysis shows \[ R \le D"
        r" G \sqrt{T}. \]",
        r"We have \[ E \le L + 2 \epsilon. \] Replacing $\epsilon$ by $\epsilon/2$ gives \[ E - L \le"
        r" \epsilon. \]",
        r"Setting $2 e^{-2 n t^2} = \delta$ and using the one-sided bound only, we get \[ t ="
        r" \sqrt{\frac{\log(1/\delta)}{2n}}. \]",
        r"The boundary satisfies \[ x^2 + y^2 = r^2. \] Solving for the lower half, \[ y = -\sqrt{r^2 -"
        r" x^2}. \]",
        r"Let $\ell$ be the log-likelihood, which is negative. We have \[ \ell \le c \ell_0. \]"
        r" Dividing, \[ \frac{\ell}{\ell_0} \ge c. \]",
        r"For example, consider $f(x) = x^2$. Returning to the general case, an odd function has \["
        r" f(-x) = -f(x). \]",
        r"\[ \rho^k \le \epsilon \iff k \ge \frac{\log \epsilon}{\log \rho} \]",
        r"\[ 2 x + y = z \] So the second equation is \[ 2 x - y = z \]",
    ],
)
def test_a_bound_that_is_given_away_or_a_new_relation_is_not_flagged(check, text):
    assert check(text, timeout=3)[-1].status not in ("suspicious", "refuted")


@pytest.mark.parametrize(
    "text",
    [
        r"Some index $i$ is the largest, and by pigeonhole we have \[ n x_i \ge S. \] Hence \[ n x_1 + n"
        r" x_2 \ge 2 S. \]",
        r"With probability at least $1-\delta$ the event holds, and by Hoeffding we have \[ X \le b. \]"
        r" Therefore \[ E[X] \le b. \]",
        r"We have \[ e^{-2 n t^2} = \delta. \] That is, \[ t = \sqrt{\frac{\log \delta}{2n}} \]",
        r"We have \[ e^{-t^2} = \delta. \] So \[ t = \sqrt{\log \delta} \]",
    ],
)
def test_neither_a_lost_qualifier_nor_an_empty_domain_gives_a_proof(check, text):
    assert check(text, timeout=3)[-1].status not in ("proved", "proved-if")


def test_a_function_that_is_introduced_again_is_only_a_condition(check):
    text = r"Let $f(x) = x^2$. Now let $f$ be arbitrary. Then \[ f(2x) = 4 f(x). \]"
    assert check(text)[-1].status == "proved-if"
