"""What a step is told by the rest of its document. Most of these only read, since judging is dear."""

import re

import pytest

from symbound.paper.context.glossary import entries, filled
from symbound.paper.elaborate.meaning import Translator
from symbound.paper.elaborate.showing import shown
from symbound.paper.formula.nodes import Node

BOUND = r"\[ a + b \le c \]"
LABELLED = r"\begin{equation} a + b \le c \label{e} \end{equation}"
USE = r"\[ a \le c - b \]"
LEMMA = rf"\begin{{lemma}}\label{{l}} We have {BOUND} \end{{lemma}}"
PROOF = r"\begin{proof} Clear. \end{proof}"
VALUE = r"\[ f(x) + 1 \le f(y) \]"


@pytest.fixture
def question(read):
    return lambda text: read(text)[0][-1].question


@pytest.fixture
def given(question):
    """The hypotheses of the last step, as the prover would see them."""

    def run(text):
        asked = question(text)
        return [shown(Translator(asked.sorts).terms([fact.formula])[0]) for fact in asked.facts]

    return run


@pytest.mark.parametrize(
    "text",
    [
        f"We have {BOUND} Hence {USE}",
        rf"\begin{{align}} a + b &\le \unknown \\ &= c \end{{align}} {USE}",
        rf"\begin{{align}} a + b &= d \\ &< e_1 \\ &\le c \end{{align}} {USE}",
        rf"If $u > 0$, then {BOUND} and so {USE}",
        rf"Note that $a + b \le c$. Hence {USE}",
        rf"We have \[ a + b \le d \] and \[ d \le c. \] Hence {USE}",
        rf"{LABELLED} \section{{Next}} By \eqref{{e}}, {USE}",
        rf"{LABELLED} \section{{Next}} {USE} where we used \ref{{e}}.",
        rf"{LABELLED} \section{{Next}} \[ a \overset{{\eqref{{e}}}}{{\le}} c - b \]",
        rf"{LABELLED} \section{{Next}} \[ a \le c - b \quad \text{{by \eqref{{e}}}} \]",
        rf"{LABELLED} \section{{Next}} \[ a \le c - b \tag{{by \eqref{{e}}}} \]",
        rf"\[ a + b \le c \tag{{3}} \] \section{{Next}} By (3), {USE}",
        rf"{LEMMA} Lemma~\ref{{l}} gives {USE}",
        f"{LEMMA} {PROOF} {USE}",
        r"We get \[ r_t \le d_t - d_{t+1}. \] So \[ \sum_{s=1}^T r_s \le d_1 - d_{T+1} \]",
        r"For all $x > 0$, \[ g(x) \le x. \] Let $y > 0$. \[ g(2y) + 1 \le 2y + 1 \]",
        r"We iterate \[ w_{t+1} = w_t - g_t. \] \section{Analysis} \[ w_s - w_{s+1} = g_s \]",
    ],
)
def test_an_earlier_result_is_a_condition_of_the_proof(check, text):
    step = check(text)[-1]
    assert step.status == "proved-if"
    assert any("(line 1)" in condition for condition in step.conditions)


@pytest.mark.parametrize(
    "text",
    [
        f"We want to show {BOUND} Now {USE}",
        f"It suffices that {BOUND} Now {USE}",
        f"We claim that {BOUND} Now {USE}",
        f"It is false that {BOUND} Now {USE}",
        f"We have {BOUND} Indeed, {USE}",
        f"We have {BOUND} To see this, note that {USE}",
        f"We have {BOUND} because {USE}",
        rf"If $u > 0$, then {BOUND} Next, {USE}",
        f"If the graph is connected, then {BOUND} Next, {USE}",
        f"Suppose that the graph is connected. Then {BOUND} Otherwise {USE}",
        f"Case 1: it is connected. {BOUND} Case 2: it is a forest. {USE}",
        f"{BOUND} if the graph is connected. Next, {USE}",
        f"{BOUND} for large $a$. Next, {USE}",
        f"With high probability, {BOUND} Next, {USE}",
        rf"\[ a + b \overset{{?}}{{\le}} c \] Next, {USE}",
        rf"\[ a + b \le c \tag{{for large $c$}} \] Next, {USE}",
        rf"\[ u > 0 \implies a + b \le c \] Next, {USE}",
        rf"\begin{{definition}} We have {BOUND} \end{{definition}} {USE}",
        rf"\begin{{example}} We have {BOUND} \end{{example}} {PROOF} {USE}",
        rf"\begin{{proof}} We have {BOUND} \end{{proof}} {USE}",
        f"We have {BOUND} Let $a$ be arbitrary. {USE}",
        f"{LEMMA} {USE}",
        r"Let $t$ be the first bad round. Then \[ a_t \ge 1. \] So \[ \sum_{s=1}^n a_s \ge n \]",
        rf"We have \[ a + b \le d \] Hence {USE}",
        rf"\begin{{lemma}} We have $a + b \le c$. \end{{lemma}} \begin{{proof}} {USE} \end{{proof}}",
        rf"{LEMMA} \begin{{proof}} {USE} \end{{proof}}",
        rf"{LEMMA} \begin{{proof}} By Lemma \ref{{l}}, {USE} \end{{proof}}",
        rf"{LEMMA} To prove Lemma \ref{{l}}, note that {USE}",
        rf"{LEMMA} {PROOF} \begin{{lemma}} {BOUND} \end{{lemma}} \begin{{proof}} {USE} \end{{proof}}",
        rf"{LEMMA} {PROOF} \[ c \ge a + b \]",
        r"\[ (a + b)^2 = a^2 + b^2 \] \[ 2ab + 1 = 1 \]",
        r"\[ c = a + b + c \le c + a \]",
        f"{BOUND}\n% symbound: check\n{USE}",
    ],
)
def test_what_is_not_established_is_not_offered(question, text):
    assert not [fact.source for fact in question(text).facts if fact.origin == "earlier"]


def test_a_theorem_keeps_its_hypotheses(given):
    lemma = rf"\begin{{lemma}}\label{{l}} Let $b > 1$. Then {BOUND} \end{{lemma}}"
    assert given(rf"{lemma} By \ref{{l}}, {USE}") == ["b > 1 implies a + b <= c"]


def test_a_quantified_result_keeps_its_range(given):
    assert given(r"For all $x > 0$, \[ g(x) \le x. \] So \[ g(y - 2) \le y \]") == [
        "y - 2 > 0 implies g(y - 2) <= y - 2"
    ]


def test_cited_results_come_first_and_the_rest_are_capped(question):
    many = "".join(rf"\[ a + b \le {k} c \]" for k in range(2, 30))
    facts = question(rf"{LABELLED} {many} By \eqref{{e}}, {USE}").facts
    assert [fact.is_cited for fact in facts] == [True, False, False, False, False]


@pytest.mark.parametrize(
    ("text", "status"),
    [
        (r"\[ 2\gamma K = 1 + 0 K \tag{for $\gamma = \frac{1}{2K}$} \]", "proved"),
        (r"\[ u^3 \ge u \tag{if $u \ge 1$} \]", "proved"),
        (r"\[ u^3 \ge u \quad (\text{since } u \ge 1) \]", "proved-if"),
        (r"\begin{align} 2ab &\le a^2 + b^2 && \text{(by $ab$ and Young)} \end{align}", "proved"),
        (r"\[ 2ab \ge a^2 + b^2 \tag{up to some error} \]", "needs-context"),
        (r"\[ u^2 \ge u \tag{if $u \ge 1$} \] \[ u^3 + 1 \ge u + 1 \]", "needs-context"),
    ],
)
def test_side_remarks(check, text, status):
    assert check(text)[-1].status == status


@pytest.mark.parametrize(
    "text",
    [
        r"Start at $w_1 = 0$. The method moves by \[ w_{t+1} = w_t - g_t \]",
        r"Start at $w_1$. \[ w_{t+1} \leftarrow w_t - g_t \]",
        r"We iterate \[ w_{t+1} = w_t - g_t. \] Another algorithm uses \[ w_{t+1} = w_t - 2 g_t \]",
        r"The loss $L(w)$ is \[ L(w) = w^2 \]",
        r"Let $a, b > 0$. \[ a^2 + b = c \]",
        r"Take $a$ and $b$ as above, and set \[ a = 1, \quad b = 2 \]",
    ],
)
def test_a_definition_needs_no_colon(read, text):
    assert read(text)[0][-1].status == "definition"


@pytest.mark.parametrize(
    "text",
    [
        r"We iterate \[ w_{t+1} = w_t - g_t. \] We can write the update as \[ w_{t+1} = w_t + g_t \]",
        r"We iterate \[ w_{t+1} = w_t - g_t. \] By the update rule, \[ w_{t+1} = w_t + g_t \]",
        r"Let $L(w) = w^2$. The loss is \[ L(w) = 2 w^2 \]",
        r"Let $L(w) = w^2$. With the loss so defined, \[ L(w) = 2 w^2 \]",
        r"Let $L(w) = w^2$. It is given by \[ L(w) = 2 w^2 \]",
        r"Let $a, b, c > 0$. \[ a^2 + b = c \]",
    ],
)
def test_a_definition_does_not_swallow_a_claim(read, text):
    assert read(text)[0][-1].question is not None


def test_update_rules_hold_in_every_round(check):
    rules = r"We iterate \[ y_{t+1} = x_t - g_t \] \[ x_{t+1} = P(y_{t+1}). \]"
    assert check(rf"{rules} \[ x_{{s+1}} + 1 = P(x_s - g_s) + 1 \]")[-1].status in ("proved", "proved-if")
    rule = r"Set $w_{t+1} = w_t - g_t$."
    assert check(rf"{rule} \[ w_s - w_{{s+2}} = g_s + g_{{s+1}} \]")[-1].status == "proved"
    assert check(rf"{rule} \[ w_s - w_{{s+1}} = g_t \]")[-1].status not in ("proved", "proved-if")


def test_a_rule_keeps_its_range(check):
    step = check(r"Set $w_{t+1} = w_t - 1$ for $t \ge 5$. \[ w_1 - w_2 = 1 \]")[-1]
    assert step.status not in ("proved", "proved-if")


@pytest.mark.parametrize(
    ("text", "hypothesis"),
    [
        (f"Let $f$ be convex. {VALUE}", r"convex"),
        (f"Let $f$ be a proper, convex and $L$-smooth function. {VALUE}", r"smooth\(.*, L\)"),
        (rf"Consider a $\mu$-strongly convex function $f$. {VALUE}", r"strongly_convex\(.*mu\)"),
        (rf"Suppose that $\nabla f$ is $L$-Lipschitz. {VALUE}", r"smooth\(.*, L\)"),
        (f"Assume $f$ has $L$-Lipschitz gradients. {VALUE}", r"smooth\(.*, L\)"),
        (f"If $g$ is concave and $f$ is Lipschitz with constant $G$, then {VALUE}", r"lipschitz.*G\)"),
        (f"{VALUE} where $f$ is convex.", r"convex"),
        (f"Let $f$ be convex but not smooth. {VALUE}", r"convex"),
        (f"Let $f$ be convex. Let $M$ be a bound on $f$. {VALUE}", r"convex"),
        (rf"Let $x \in \arg\min_{{z \in \mathbb{{R}}}} f(z)$. {VALUE}", r"f\(x\) <= f\(y\)"),
        (f"Let $x$ be a minimiser of $f$. {VALUE}", r"f\(x\) <= f\(y\)"),
        (f"Let $v$ be a subgradient of $f$ at $x$. {VALUE}", r"subgradient\(.*, x, v\)"),
        (f"Let $y$ be the projection of $x$ onto $C$. {VALUE}", r"nearest\(C, x, y\)"),
        (r"Let $u$, $v$ and $w$ be orthonormal vectors. \[ \|u + w\| = 1 \]", r"inner\(u, w\) = 0"),
        (r"For any unit vector $u$, \[ \|2u\| = 1 \]", r"norm\(u\) = 1"),
        (r"Let $Q$ be an orthogonal matrix. \[ \|Qx\| = \|x\| \]", r"orthogonal\(Q\)"),
        (r"Let $A$ be symmetric positive definite. \[ x^\top A x \ge 0 \]", r"pd\(A\)"),
        (r"Let $A \in \mathbb{S}^d_+$. \[ x^\top A x \ge 0 \]", r"psd\(A\)"),
        (r"Let $A$ be an invertible matrix. \[ A A^{-1} x = x \]", r"det\(A\) != 0"),
        (r"Let $U$ and $V$ be independent. \[ \mathbb{E}[UV] = 0 \]", r"independent"),
        (r"Let $X_1, \dots, X_n$ be i.i.d. \[ \mathbb{E}[X_1 X_2] = 0 \]", r"independent"),
        (r"Suppose $X$ has mean $m$ and variance $v$. \[ \mathbb{E}[X^2] = 1 \]", r"Var.* = v"),
        (r"Let $X \sim N(0, s^2)$. \[ \mathbb{E}[X^2] = 1 \]", r"Normal\(0, abs\(s\)\)"),
        (r"Let $X$ be $s$-sub-Gaussian. \[ \mathbb{E}[X^2] = 1 \]", r"subgaussian"),
    ],
)
def test_words_become_hypotheses(given, text, hypothesis):
    assert any(re.search(hypothesis, each) for each in given(text)), given(text)


@pytest.mark.parametrize(
    "words",
    [
        "Let $f$ be locally convex.",
        "Let $f$ be a quasi-convex function.",
        "Let $f$ be non-convex.",
        "Assume that $f$ is not convex.",
        "We do not assume that $f$ is convex.",
        "Let $f$ be convex or concave.",
        "Let $f$ be convex in its first argument.",
        "Let $f$ be a convex combination of two maps.",
        r"Let $f$ be $L$-Lipschitz with respect to the $\ell_1$ norm.",
        "Suppose the logarithm of $f$ is convex.",
        "Suppose the square of the function $f$ is convex.",
        "We show that $f$ is convex.",
        "Assume that one of $g$ and $f$ is convex.",
        "Let $g$ and $f$ be convex and concave, respectively.",
        "Let $f$ be convex with probability one half.",
        "Let $S$ be the set of inputs where $f$ is convex.",
        "Consider a convex function dominating $f$.",
        "Let us see why $f$ is convex.",
        "A function $f$ is convex if its graph lies below its chords.",
        "If $f$ is convex, we stop.",
        "Suppose $f$ is convex. We stop. Otherwise",
        "Let $f$ be convex. Now let $f$ be a nice function.",
        r"\begin{lemma} The function $f$ is convex. \end{lemma} \begin{proof}",
    ],
)
def test_words_that_do_not_say_it_give_nothing_and_leave_the_name_unread(question, words):
    asked = question(f"{words} {VALUE}")
    assert not asked.facts
    assert "f(·)" in asked.unread


@pytest.mark.parametrize(
    ("words", "unread"),
    [
        ("Let $a, b > 0$.", []),
        ("Let $a, b > 0$. Dividing both sides by $a$,", []),
        ("Let $a$ be a positive integer and let $b$ be the number of leaves.", ["b"]),
        ("Let $a > 0$ satisfy the balance equation.", ["a"]),
        (r"Let $a \approx b$.", ["a", "b"]),
        ("Assume that the tree is balanced.", ["a", "b"]),
        (r"Let $a$ be the depth. Now let $a > 0$ be arbitrary.", []),
        (r"Let $a > 1$. \section{Next}", ["a"]),
    ],
)
def test_unread_names(question, words, unread):
    assert question(rf"\section{{First}} {words} \[ a + b \le ab \]").unread == unread


@pytest.mark.parametrize(
    "words", ["Let $f$ be convex and $L$-smooth on $C$.", "Take a convex function $f$ on $C$."]
)
def test_what_is_said_of_a_domain_is_only_a_condition_elsewhere(question, words):
    facts = question(f"{words} {VALUE}").facts
    assert facts
    assert all(not fact.firm and fact.source.endswith("everywhere") for fact in facts)


@pytest.mark.parametrize(
    ("words", "unsaid"),
    [
        (r"Let $X_1, \dots, X_n$ be pairwise independent. \[ \mathbb{E}[X_1 X_2] = 0 \]", "independent"),
        (r"Let $Q$ be an $n \times d$ orthogonal matrix. \[ \|Q x\| = \|x\| \]", "orthogonal"),
    ],
)
def test_a_weaker_wording_does_not_give_the_usual_property(question, words, unsaid):
    assert unsaid not in [fact.formula.text for fact in question(words).facts]


def test_every_statement_of_the_glossary_can_be_filled_in():
    values = {
        slot: Node("name", slot[0].upper()) for slot in ("it", "other", "first", "average", "all", "a", "b")
    }
    for entry in entries():
        for statement in entry.says:
            assert filled(statement, values).op != "law"


def test_sizes_in_words_are_shapes(question):
    text = r"Let $A$ be an $n \times d$ matrix and let $x \in \mathbb{R}^n$. \[ \|Ax\| \le \|x\| \]"
    assert question(text).misfit


def test_a_list_with_dots_is_about_every_member(check):
    assert check(r"Let $a_1, \dots, a_n$ be positive. \[ \sum_{k=1}^n a_k \ge 0 \]")[-1].status == "proved"
    for text in (r"$a_1, \dots, a_m \ge 0$", r"$a_1, a_3, \dots, a_n \ge 0$"):
        assert check(rf"Let {text}. \[ \sum_{{k=1}}^n a_k \ge 0 \]")[-1].status != "proved"


def test_the_masses_of_cases_add_up(check):
    def statuses(second):
        rows = rf"1 & \text{{with probability }} p, \\ 0 & \text{{w.p. }} {second}."
        return [
            step.status
            for step in check(rf"Let $0 < p < 1/2$. \[ W = \begin{{cases}} {rows} \end{{cases}} \]")
        ]

    assert statuses("1 - p")[1:] == ["proved", "proved"]
    assert statuses("1 - 2p")[1] == "suspicious"


def test_a_minimum_in_words_is_a_step(check):
    def statuses(place):
        return [step.status for step in check(rf"Let $a > 0$. The bound $a^2/h + h$ is minimised {place}.")]

    assert statuses("at $h = a$") == statuses("when $h$ is set to $a$") == ["proved-if"]
    assert statuses("at $h = 2a$")[0] in ("needs-context", "suspicious")
    assert not statuses("at $h = 1$ among the integers")


def test_a_name_that_occurs_once_comes_with_its_near_misses(question):
    assert question(r"Let $x^*$ be fixed. \[ f(x) - f(x^*) \le x - s^* \]").strangers == {"s^{*}": ["x^{*}"]}
    assert not question(r"\[ f(x) - f(x^*) \le x^* - s^* \] Recall $s^*$.").strangers


def test_an_index_outside_its_sum(question):
    assert question(r"\[ \sum_{i=1}^n 2 a_i = 2 n a_i \]").escaped == ["i"]
    assert not question(r"\[ a_i / \sum_{i=1}^n a_i \le 2 a_i \]").escaped
