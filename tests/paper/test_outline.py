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
        rf"{FIRST} {OTHER} \section{{Proof of Theorem~\ref{{one}}}} {STEP}",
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
