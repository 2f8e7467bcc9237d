"""Which hypotheses reach a step across theorems, headings, algorithms and words between rows."""

import pytest

STEP = r"\[ u^3 \ge u \]"
PROOF = rf"\begin{{proof}} {STEP} \end{{proof}}"
FIRST = r"\begin{theorem}\label{one} Let $u \ge 1$. All is well. \end{theorem}"
OTHER = r"\begin{lemma}\label{two} Let $u \le 1$. All is well. \end{lemma}"
RESTATABLE = r"\begin{restatable}[Cubes]{theorem}{cubes} Let $u \ge 1$. All is well. \end{restatable}"
BOXED = r"\newtcbtheorem{theorem}{Theorem}{}{thm} \begin{theorem}{Cubes}{c} Let $u \ge 1$. So. \end{theorem}"
STYLED = r"\newenvironment{#}[1][]{\begin{trivlist}\item}{\end{trivlist}}"
UPDATE = r"\[ w_{t+1} - w_t = - \eta g_t \]"
LOOP = r"\begin{algorithmic} \For{$t = 1$ to $T$} # \State $w_{t+1} \gets w_t - \eta g_t$ \end{algorithmic}"


@pytest.mark.parametrize(
    "text",
    [
        rf"{FIRST} {OTHER} \section{{Proof of \Cref{{one}}}} {PROOF}",
        rf"{RESTATABLE} {OTHER} \section{{Appendix}} \cubes* {PROOF}",
        rf"{BOXED} {OTHER} \begin{{proof}}[Theorem \ref{{thm:c}}] {STEP} \end{{proof}}",
        rf"{STYLED.replace('#', 'proof*')} {FIRST} \begin{{proof*}} {STEP} \end{{proof*}}",
        rf"{STYLED.replace('#', 'theorem')} {FIRST} \begin{{solution}} {STEP} \end{{solution}}",
        r"\begin{align} a &= a + 0 \intertext{If $u \ge 1$, then} \implies u^3 &\ge u \end{align}",
    ],
)
def test_the_hypothesis_reaches_the_step(check, text):
    assert check(text)[-1].status == "proved"


@pytest.mark.parametrize(
    "text",
    [
        rf"{FIRST} {OTHER} \section{{Proof of Lemma~\ref{{two}}}} {STEP}",
        rf"{FIRST} \section{{Proof of Theorem~\ref{{one}} and of Lemma~\ref{{two}}}} {STEP}",
        rf"{FIRST} \section{{Proof of Theorem~\ref{{one}}}} Easy. \section{{More}} {STEP}",
        rf"{FIRST} \section{{Proof of Theorem~\ref{{one}}}} \begin{{lemma}} {STEP} \end{{lemma}}",
        rf"{RESTATABLE} \section{{Appendix}} \cubes* {OTHER} {PROOF}",
        rf"{STYLED.replace('#', 'theorem')} {FIRST} {STEP}",
    ],
)
def test_the_hypothesis_does_not_reach_the_step(check, text):
    assert not check(text)[-1].status.startswith("proved")


def test_words_between_rows_do_not_break_a_chain(check):
    steps = check(r"\begin{align} 2a &= a + a \intertext{and so} &= 3a - a \end{align}")
    assert [step.status for step in steps] == ["proved", "proved"]


def test_rows_after_words_keep_their_lines(read):
    text = "\\begin{align}\na &< b\n\\intertext{So}\nc &< d\n\\intertext{and}\ne &< f\n\\end{align}"
    steps, warnings = read(text)
    assert [step.line for step in steps] == [2, 4, 6] and not warnings


def test_the_update_of_an_algorithm_is_a_condition_in_later_sections(check):
    last = check(rf"\section{{Method}} {LOOP.replace('#', '')} \section{{Analysis}} Hence {UPDATE}")[-1]
    assert last.status == "proved-if"


def test_an_update_in_a_branch_is_not_used(check):
    branch = LOOP.replace("#", r"\If{$y_t < 0$}")
    assert not check(rf"{branch} Hence {UPDATE}")[-1].status.startswith("proved")


def test_a_display_in_a_script_element_is_read(check):
    (step,) = check('<script type="math/tex; mode=display">a + a = 2a</script>', "post.md")
    assert step.status == "proved" and not step.inline


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        (r"\[ \symbf{u}^\top \symbf{v} \le 1 \]", r"inner(\mathbf{u}, \mathbf{v}) <= 1"),
        (r"\DeclareMathAlphabet{\one}{U}{bbold}{m}{n} \[ \one{1}_{x > 0} \le 1 \]", "indicator(x > 0) <= 1"),
        (r"\[ Reg_T \le MSE \]", r"\mathrm{Reg}_{T} <= \mathrm{MSE}"),
        (r"\[ \mathrm{Var}(X) \le E X^2 \]", "Var(X) <= E(X^2)"),
    ],
)
def test_notation(read, text, reading):
    assert read(text)[0][-1].read_as == reading


def listed(lead):
    items = r"\begin{itemize} \item $u \ge 1$, \item $v = 0$. \end{itemize}"
    return rf"\begin{{theorem}} {lead} {items} Then {STEP}"


ASSUMED = r"\section{Model} \begin{assumption}[Size] # \end{assumption} \section{Analysis}"
SETTING = r"\section{#} Let $u \ge 1$. \section{Analysis}"


@pytest.mark.parametrize(
    "text",
    [
        ASSUMED.replace("#", r"We have $u \ge 1$.") + STEP,
        ASSUMED.replace("#", r"There is a $u$ such that \[ u \ge 1 . \]") + STEP,
        ASSUMED.replace("#", r"For all $t$, $|a_t| \le c$.") + r"\[ \sum_{t=1}^T a_t^2 \le T c^2 \]",
        SETTING.replace("#", "Preliminaries") + STEP,
        SETTING.replace("#", "Problem Setting") + r"Nothing. \section{Proofs}" + STEP,
        rf"{FIRST} {OTHER} \section{{Proof of Theorem~\ref{{one}}}} {STEP}",
        rf"{FIRST} \begin{{proof}}[Proof of Lemma 5] {STEP} \end{{proof}}",
        listed("Assume the following:"),
        listed("If these conditions hold:"),
    ],
)
def test_a_standing_hypothesis_is_a_condition(check, text):
    last = check(text)[-1]
    assert last.status == "proved-if" and any("(line 1)" in own for own in last.conditions)


@pytest.mark.parametrize(
    "text",
    [
        ASSUMED.replace("#", r"If $v > 0$, then $u \ge 1$.") + STEP,
        ASSUMED.replace("#", r"Either $u \ge 1$ or $u \le -1$.") + STEP,
        SETTING.replace("#", "An example") + STEP,
        SETTING.replace("#", "Setting") + r"Let $u < 2$. " + STEP,
        SETTING.replace("#", "Setting") + r"\chapter{Another topic}" + STEP,
        listed("Assume that one of the following conditions hold:"),
        listed("The following are equivalent:"),
        rf"{FIRST} \textbf{{Proof.}} Easy. \qed {STEP}",
        rf"{FIRST} Proof of this is hard. {STEP}",
        rf"{FIRST} \section{{Proof of the converse of Theorem \ref{{one}}}} {STEP}",
        rf"{FIRST} \section{{Proof of Theorem \ref{{one}}}} Clear. \qed {STEP}",
        rf"{FIRST} \section{{Proof of Theorem \ref{{one}}}} Clear. \paragraph{{Proof of Lemma 2.}} {STEP}",
        ASSUMED.replace("#", r"One of these holds: \begin{itemize} \item $u \ge 1$ \end{itemize}") + STEP,
        r"\begin{algorithmic} \While{$g_t = 0$} \EndWhile \end{algorithmic} So \[ g_t^2 = 2 g_t \]",
    ],
)
def test_a_hypothesis_does_not_stand_beyond_its_reach(check, text):
    assert not check(text)[-1].status.startswith("proved")


@pytest.mark.parametrize("word", [r"\noindent\textbf{Proof:}", r"\emph{Proof.}", r"\proof"])
def test_the_bare_word_opens_a_proof(check, word):
    assert check(rf"{FIRST} {word} {STEP} \qed")[-1].status == "proved-if"


@pytest.mark.parametrize(
    ("text", "name", "reading"),
    [
        (r"\usepackage{physics} \[ \abs{a} \le \norm{u} \]", "p.tex", "abs(a) <= norm(u)"),
        (r"\usepackage{commath} \[ 2 \del{a + b} \le \abs{c} \]", "p.tex", "2*(a + b) <= abs(c)"),
        (r"\[ \cancel{a} + b \le \cancelto{0}{c} \]", "p.tex", "a + b <= c"),
        (r"\[ \forall x, y, f(x) \le g(y) \]", "p.tex", "f(x) <= g(y)"),
        (r"\[ \left|\left| u \right|\right| \le w^{*\top} u \]", "p.tex", "norm(u) <= inner(w^{*}, u)"),
        (r"\begin{align} a &\le b && \text{$u$ has no norm} \end{align}", "p.tex", "a <= b"),
        (r"Then \\( a\_1 + b \le c \\).", "p.md", "a_{1} + b <= c"),
        (r"\\[ 2 \left\\{ a + b \right\\} \le c \\]", "p.md", "2*(a + b) <= c"),
    ],
)
def test_habits_of_typing(read, text, name, reading):
    assert read(text, name)[0][-1].read_as == reading


@pytest.mark.parametrize(
    "text",
    [
        r"\newtcbtheorem{lemma}{Lemma}{}{lem} \begin{lemma} # \end{lemma}",
        r"\begin{restatable} # \end{restatable}",
        r"\DeclareMathAlphabet #",
        r"$$ b + 1 = c + 1 \intertext{so} a + a = 2a $$",
        r"\begin{equation} \begin{split} b &= c \intertext{so} a + a &= 2a \end{split} \end{equation}",
    ],
)
def test_no_display_is_lost(check, text):
    assert check(text.replace("#", r"\[ a + a = 2a \]"))[-1].status == "proved"
