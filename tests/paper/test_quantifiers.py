"""How far "for all" reaches, and what extremes, unions and conditional means give."""

import pytest

BOUND = r"Assume $f(x) \le 1$"
AT_Y = r"Then \[ f(y) \le 1 \]"
UNBIASED = r"Assume $\mathbb{E}[g \mid x] = m(x)$. Then"


@pytest.mark.parametrize(
    "text",
    [
        rf"{BOUND} for all $x$. {AT_Y}",
        r"Assume $\|\nabla f(x)\| \le G$ for all $x$. Then \[ \sum_{t=1}^T \|\nabla f(x_t)\|^2 \le T G^2 \]",
        r"Assume $\|g_t\| \le G$. Then \[ \sum_{t=1}^T \|g_t\|^2 \le T G^2 \]",
        r"Let $c$ satisfy $a_t \le c$ for all $t$. Then \[ a_1 + a_2 \le 2 c \]",
        r"For all $t$, let $b_t$ satisfy $a_t \le b_t$. Then \[ a_1 + a_2 \le b_1 + b_2 \]",
        r"Let $\hat h \in H$. \[ L(\hat h) - M(\hat h) \le \sup_{h \in H} (L(h) - M(h)) \]",
        r"\[ \sup_{\lambda > 0} (\lambda t - \lambda^2/2) = t^2/2 \]",
        r"\[ \inf_{\eta > 0} (a/\eta + b \eta) \le 2 \sqrt{a b} \]",
        r"\[ P(\exists h \in H : Z_h > \epsilon) \le \sum_{h \in H} P(Z_h > \epsilon) \]",
        r"\[ P(\max_{1 \le i \le k} Z_i > \epsilon) \le \sum_{i=1}^k P(Z_i > \epsilon) \]",
        r"\[ \mathbb{E}[Y X \mid Y] = Y \mathbb{E}[X \mid Y] \]",
        rf"{UNBIASED} \[ \mathbb{{E}}[\langle g, x \rangle] = \mathbb{{E}}[\langle m(x), x \rangle] \]",
        r"\[ \int p(x \mid z, w) p(z \mid w) dz = p(x \mid w) \]",
        r"\[ \sum_a \pi(a \mid s) (Q(s, a) - c) = \sum_a \pi(a \mid s) Q(s, a) - c \]",
        r"Let $0 < q < 1$. \[ (1 - q)^T \le 1 \]",
    ],
)
def test_what_follows(check, text):
    assert check(text)[-1].status.startswith("proved")


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"{BOUND} for {scope}. {AT_Y}"
            for scope in (
                "$x$",
                "some $x$",
                "almost all $x$",
                "all $x > 0$",
                "all $x$ near $0$",
                r"all $x \in K$",
                r"all $x \in \mathbb{Q}$",
                "all $x$ with $g(x) = 0$",
            )
        ),
        r"Assume $a_i \le 1$ for $i$. Then \[ a_j \le 1 \]",
        r"For all $x$, let $y$ satisfy $f(x) \le y$. Then \[ f(u) \le y \]",
        r"For all $t$, let $y$ satisfy $a_t \le y$. Then \[ a_1 + a_2 \le 2 y \]",
        r"For $t = 1, \dots, T$, let $c \ge a_t$. Then \[ \sum_{t=1}^T a_t \le T c \]",
        r"For $t = 1, \dots, T$, let $a_t = c$ for some $c$. Then \[ \sum_{t=1}^T a_t = T c \]",
        r"Assume $a_t \le 1$ for some $t$. Then \[ \sum_{t=1}^T a_t \le T \]",
        r"Assume $\mathbb{E}[L(h)] \le 1$ for all $h$. Then \[ \mathbb{E}[L(\hat h)] \le 1 \]",
        r"Let $\hat h \in G$. \[ L(\hat h) \le \sup_{h \in H} L(h) \]",
        r"Let $\hat h \in H$. \[ \mathbb{E}[L(\hat h)] \le \sup_{h \in H} \mathbb{E}[L(h)] \]",
        r"\[ \sup_{0 < \lambda < 1} (2 \lambda - \lambda^2/2) \ge 2 \]",
        r"\[ \sup_{0 < \lambda < 1} \lambda < 1 \]",
        r"\[ \min_{k \ge 0} (k^2 - k) \le -1/4 \]",
        r"\[ \sup_{x > 1, x < 0} x = 7 \]",
        r"\[ \sup_{x > 0} \inf_{y > 0} g(x, y) \ge \inf_{y > 0} \sup_{x > 0} g(x, y) \]",
        r"\[ P(\exists h \in H : Z_h > \epsilon) \le \max_{h \in H} P(Z_h > \epsilon) \]",
        r"\[ \mathbb{E}[Y X \mid Z] = Y \mathbb{E}[X \mid Z] \]",
        r"\[ \mathbb{E}[Y X \mid Y > 0] = Y \mathbb{E}[X \mid Y > 0] \]",
        r"\[ \mathbb{E}[Y] = \mathbb{E}[Y \mid Y] \]",
        rf"{UNBIASED} \[ \mathbb{{E}}[\langle g, y \rangle] = \mathbb{{E}}[\langle m(x), y \rangle] \]",
        r"\[ \sum_y p(x \mid y) = p(x) \]",
        r"\[ \sum_{y \in S} p(x, y) = p(x) \]",
        r"\[ \int p(x \mid z, w) p(z) dz = p(x \mid w) \]",
    ],
)
def test_what_does_not_follow(check, text):
    assert not check(text, timeout=3)[-1].status.startswith("proved")
