import re
from pathlib import Path

import pytest

from symbound import proofs, prove
from symbound.report.files import write_report
from symbound.report.notation import Notation
from symbound.terms import BOOL, RV, Op, Var, definition, op, parse, subterms, to_text, unfold_all
from symbound.terms.latex import typeset
from symbound.theory.loading import in_file, library

FILE = str(Path(__file__).with_name("confusable_proofs.py"))
OWN = {theorem.id: theorem for theorem in in_file(FILE)}


@pytest.mark.parametrize(
    ("id", "latex"),
    [
        ("spellings", r"\lambda < \mathrm{lambda}"),
        ("entries", r"a_2 < \mathrm{a2}"),
        ("redefined", "y < 4"),
        ("chosen", r"v + e + \pi + u + v < u + k + m + s"),
        ("templates", r"x + x < \operatorname{padded}(x, x)"),
        ("left-out", r"\Lambda(x)[k := 2] < \Lambda(x)"),
        ("captured", r"\operatorname{peak}(j) = 3j"),
    ],
)
def test_conclusions(id, latex):
    assert OWN[id].latex(formula=True) == latex


@pytest.mark.parametrize(
    ("id", "format", "options", "parts"),
    [
        ("redefined", "text", {}, ["r = 3 and r' = 4", "y = r.", "y < r'", "Fix r'' > y"]),
        ("redefined", "latex", {}, ["$r = 3$ and $r' = 4$", "y < r'", "$r'' > y$"]),
        ("templates", "markdown", {}, [r"x \text{ is small}", r"($\operatorname{tiny}(a)$)"]),
        ("left-out", "latex", {}, [r"x \text{ is large} \; (\text{where } b := 5)", "leave out $k$ unless"]),
        ("parameter", "latex", {}, [r"g(\mathrm{epsilon}) = \mathrm{epsilon} + \varepsilon + y"]),
        ("parameter", "text", {"rename": {"y": "epsilon1", "eps": "z"}}, ["epsilon + z + epsilon1"]),
        ("parameter", "text", {"values": {"y": "epsilon"}}, ["g(epsilon') = epsilon' + eps + epsilon"]),
    ],
)
def test_statements_and_proofs(id, format, options, parts):
    shown = " ".join(OWN[id].show(format, proof=True, **options).split())
    assert [part for part in parts if part not in shown] == []


def test_html_keeps_the_names_apart(tmp_path):
    write_report(tmp_path / "r.html", FILE, verify=False, plots=False)
    assert re.search(r"<mi[^>]*>a2</mi>", (tmp_path / "r.html").read_text("utf-8"))


def test_a_verdict_names_apart_across_its_assumptions_and_shows_sorts():
    result = prove("epsilon > 0", ["eps > 0", "forall(i > 0, i, 1, n)"], {"n": "int"})
    assert (
        r"n\colon \text{int},\quad \varepsilon > 0,\quad (\forall i \in \{1, \dots, n\}\colon i > 0) "
        r"\;\Longrightarrow\; \mathrm{epsilon} > 0"
    ) in result._repr_latex_()


def test_the_zero_one_loss_is_named():
    theorem = proofs.get("vc-rademacher")
    assert r"Throughout, $\ell = \ell_{0\text{-}1}$" in theorem.latex()
    assert r"[\ell := \ell_{0\text{-}1}]" in theorem.latex(formula=True)


def test_text_tells_a_bound_name_from_a_definition():
    term = parse("sum(c + outer, c, 1, 3)", {"outer": definition("c", [], op("pi"))})
    assert to_text(term) == "sum(c' + c, c', 1, 3)"


def test_text_keeps_an_inner_almost_surely():
    scope = {name: Var(name, RV) for name in "XY"}
    premise, conclusion = (parse(f"{name} > 0", scope, BOOL) for name in "XY")
    assert to_text(op("implies", premise, conclusion)) == "P(X > 0) = 1 implies P(Y > 0) = 1"


@pytest.mark.slow
def test_no_two_things_in_a_library_theorem_look_alike():
    for theorem in library(lemmas=True):
        notation, meanings = Notation(theorem), {}
        notation.understand([theorem.script.statement])
        terms = [theorem.script.statement, *(step.statement for step in theorem.steps)]
        for term in dict.fromkeys(part for whole in terms for part in subterms(whole)):
            is_named = isinstance(term, Var) or isinstance(term, Op) and not term.head
            if is_named and not term.loose and term.free <= set(theorem.script.variables):
                look = re.sub(r"[{} ]", "", typeset(term, notation.looks).text)
                meaning = unfold_all(term, lambda use: True)
                assert meanings.setdefault(look, meaning) == meaning, (theorem.id, look)
