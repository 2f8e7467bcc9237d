import json
import subprocess
import sys
from pathlib import Path

import pytest

from symbound import InputError, proofs
from symbound.theory.loading import in_file

FILE = str(Path(__file__).with_name("sample_proofs.py"))
OWN = {theorem.id: theorem for theorem in in_file(FILE)}


def run(*arguments):
    command = [sys.executable, "-m", "symbound", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def test_hypotheses_read_as_a_sentence():
    assert (
        r"Let $n \ge 1$ and $|\mathcal{H}| \ge 1$ be integers, and $0 < \varepsilon < 1$ a real number. Then"
    ) in OWN["survival"].latex()


def test_a_chain_has_one_reason_a_line():
    latex = OWN["survival"].latex(proof=True)
    rows = latex.partition(r"\begin{align*}")[2].partition(r"\end{align*}")[0].strip().splitlines()
    assert [row.partition(r"\tag*")[2].removesuffix(r" \\") for row in rows] == [
        r"{\footnotesize(by Lemma~\ref{thm:survival:tangent})}",
        "",
    ]
    assert r"\begin{lemma}[{Tangent}]\label{thm:survival:tangent}" in latex
    assert "proof" not in OWN["survival"].latex()


def test_a_recursion_is_two_equations_and_its_induction_is_named():
    text = OWN["halving"].show(proof=True)
    assert "s(0) = a and s(t + 1) = s(t)/2" in text
    assert "by induction on m" in text and "(by the induction hypothesis)" in text


def test_definitions_lemmas_and_earlier_steps_are_shown():
    text = " ".join(OWN["leaning"].show(proof=True).split())
    assert "Definition (bounded). No value is beyond c." in text
    assert "By borrowed with c := 1, we have f(0) <= 1. Hence f(0) <= 2." in text
    assert "follows by the witness 0" in text


def test_only_probabilistic_results_have_the_scope_note():
    assert "Any distribution." in proofs.get("markov").latex()
    assert "Finitely supported distributions" in proofs.get("cross-validation-mean").latex()
    assert "Scope" not in OWN["survival"].latex()


@pytest.mark.parametrize(
    ("options", "latex"),
    [
        ({}, r"|\mathcal{H}|(1 - n\varepsilon) \le |\mathcal{H}|e^{-n\varepsilon}"),
        ({"rename": {"n": "m", "H": "k", "ε": "alpha"}}, r"k(1 - m\alpha) \le ke^{-m\alpha}"),
        ({"rename": {"n": "H", "H": "n"}}, r"n(1 - H\varepsilon) \le ne^{-H\varepsilon}"),
        (
            {"rename": {"H": r"\#F"}, "values": {"eps": "5%"}},
            r"\#F(1 - 0.05n) \le \#Fe^{-0.05n}",
        ),
        ({"values": {"H": 1, "n": "2*m"}}, r"1 - 2m\varepsilon \le e^{-2m\varepsilon}"),
    ],
)
def test_renaming_and_substituting(options, latex):
    assert OWN["survival"].latex(formula=True, **options) == latex


def test_substituted_values_are_multiplied_out():
    text = proofs.get("hoeffding").show(formula=True, values={"a": 0, "b": 1, "eps": 0.1})
    assert text.endswith(">= 0.1) <= 2*exp(-0.02*n)")


def test_a_substituted_name_leaves_the_hypotheses():
    assert "Let n >= 1 be an integer. Then" in OWN["survival"].show(values={"H": 5, "eps": 0.1})


def test_a_proof_gives_way_to_a_chosen_name():
    text = OWN["halving"].show(proof=True, rename={"k": "m"})
    assert "s(m) <= a" in text and "induction on m' that forall[m' in 0..](s(m') <= a)" in text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rename": {"n": "eps"}}, "already uses eps"),
        ({"rename": {"n": "epsilon"}}, "already uses epsilon"),
        ({"rename": {"q": "m"}}, "unknown quantity 'q'"),
        ({"rename": {"n": "50%"}}, "neither a name nor LaTeX"),
        ({"values": {"eps": 2}}, "break the hypothesis 0 < eps < 1"),
        ({"values": {"n": 0.5}}, "must be an integer"),
        ({"statement": True, "proof": True}, "just one of the three"),
        ({"format": "word"}, "unknown format"),
    ],
)
def test_bad_options_name_the_cause(options, message):
    with pytest.raises(InputError, match=message):
        OWN["survival"].show(**options)


def test_a_users_bound_is_solved_with_no_extra_code():
    assert OWN["survival"].solve(H=1000, eps=0.01, delta=0.05).value == 991
    assert OWN["survival"].function()(n=[100], eps=0.01) == pytest.approx([0.36787944])
    done = run("eval", FILE, "eps=1%", "δ=1/20", "H=1_000", "--json")
    assert json.loads(done.stdout).items() >= {"solved": "n", "value": "991"}.items()


def test_the_commands_exit_2_on_bad_input():
    broken = run("eval", f"{FILE}:survival", "eps=2", "delta=0.1")
    assert (broken.returncode, broken.stderr) == (2, "error: eps = 2 breaks the hypothesis 0 < eps < 1\n")
    assert "write name=value" in run("show", "markov", "--rename", "t").stderr


def test_the_command_prints_what_python_gives():
    done = run("show", "markov", "--proof", "--format", "markdown", "--set", "t=2")
    assert done.stdout == proofs.get("markov").show("markdown", proof=True, values={"t": 2}) + "\n"
