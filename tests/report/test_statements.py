"""A statement in a book's words is still the one that was checked."""

import pytest

from symbound import define, proofs, theorem
from symbound.report import glossary
from symbound.report.document import Display, Math
from symbound.report.entries import lone_statement
from symbound.report.notation import Notation
from symbound.report.prose import with_names
from symbound.theory.definitions import library_definitions
from symbound.theory.loading import library

DRAWS = "D: law[Z]", "X: Z -> real", "n: int", "n >= 1"
RANGED = ("1..n", ">= 0"), ("0..n", "!= 2"), ("1..n", "<= 1")


def stated(given, *claims, format="text", **options):
    @theorem("mine")
    def mine(p):
        p.given(*given)
        for claim in claims:
            p.claim(claim)

    return " ".join(mine.show(format, statement=True, **options).split())


@pytest.mark.parametrize(
    ("claim", "words"),
    [
        ("P(X <= t) >= 1 - delta", "with probability at least 1 - delta, X <= t"),
        ("1 - delta <= P(X < t)", "with probability at least 1 - delta, X < t"),
        ("P(X <= t) > 1 - delta", "with probability greater than 1 - delta, X <= t"),
        ("P(X >= t) <= delta", "with probability at least 1 - delta, X < t"),
        ("P(X > t) <= delta", "with probability at least 1 - delta, X <= t"),
        ("P(X < t) < delta", "with probability greater than 1 - delta, X >= t"),
        ("delta >= P(X <= t)", "with probability at least 1 - delta, X > t"),
        ("t > 1 implies P(X > t) <= delta", "if t > 1, then with probability at least 1 - delta, X <= t"),
        ("P(X > t) >= delta", "P(X > t) >= delta"),
        ("P(X > t) <= 1 - delta", "P(X > t) <= 1 - delta"),
        ("P(X > t) = 1 - delta", "P(X > t) = 1 - delta"),
        ("P(X > t or X < 0) <= delta", "P(X > t or X < 0) <= delta"),
    ],
)
def test_a_probability_in_words_keeps_strict_and_weak_apart(claim, words):
    text = stated(["X: rv", "t, delta: real"], claim)
    assert text.endswith(words) and ("with probability" in text) == ("with probability" in words)


def test_two_likely_claims_are_not_said_to_hold_together():
    text = stated(["X: rv", "delta > 0"], "P(X > 0) >= 1 - delta", "P(X < 1) >= 1 - delta")
    assert text.count("with probability at least 1 - delta") == 2


def test_a_second_sample_is_named_where_it_is_drawn():
    given = "D: law[Z]", "f: seq[Z] -> real", "n: int"
    text = stated(given, "P[S ~ D^n](f(S) > 0) >= 1/2", "P[S ~ D^(2*n)](f(S) > 0) >= 1/2")
    assert "over the draw of S from D^n," in text and "over the draw of S from D^(2*n)," in text


def test_functions_of_a_draw_become_random_variables():
    text = stated([*DRAWS, "forall[z ~ D](X(z) >= 0)"], "E[S ~ D^n](X(S[1])*X(S[n])) >= E[z ~ D](X(z))")
    assert text.endswith(
        "Let X be a random variable, and n >= 1 an integer. Let X[1], ..., X[n] be independent copies of X. "
        "Suppose that X >= 0. Then E(X[1]*X[n]) >= E(X)"
    )
    assert "on a finite probability space" in stated(["D: dist[Z]", "X: Z -> real"], "E[z ~ D](X(z)) > 0")


@pytest.mark.parametrize(
    "claim",
    [
        "E[z ~ D](E[y ~ D](X(z)*X(y))) >= 0",
        "E[S ~ D^n](E[z ~ D](X(z)*X(S[1]))) >= 0",
        "forall[z ~ D](E[y ~ D](X(y) - X(z)) <= 1)",
        "E[S ~ D^n](X(S[1])) = E[S ~ D^(n + 1)](X(S[1]))",
        "forall[z ~ D](X(z) > 0) implies n > 0",
        "not forall[z ~ D](X(z) > 0)",
        "forall[z: Z](X(z) > 0)",
        "P[S ~ D^n](S[1] = S[2]) <= E[z ~ D](X(z))",
        "forall[m in 1..n](E[S ~ D^m](X(S[m])) > 0)",
    ],
)
def test_draws_stay_where_random_variables_would_say_something_else(claim):
    assert "random variable" not in stated(DRAWS, claim)


def test_an_independent_family_is_introduced_as_one():
    text = stated(["n: int", "X: rvseq", "independent(X[i], i, 1, n)"], "E(X[1]) <= n", format="latex")
    assert r"$X_1, \dots, X_n$ independent random variables" in text


def test_one_value_of_a_recursion_is_not_printed_as_the_recursion():
    @theorem("mine")
    def mine(p):
        p.given("T: int", "T >= 0")
        p.let("last = recurse(0, 1, fun[t: int, x: int](2*x), T)")
        p.claim("last >= 1")

    assert "last = 1" not in mine.show() and "last = 2*last" not in mine.show()


def test_a_denial_does_not_take_in_its_quantifier():
    given = ["H: set[X -> int]", "n: int"]
    denied = stated(given, "forall[x: seq[X]](not shatters(H, n, x))", format="latex")
    assert r"\text{ does not shatter } x_{1:n} \quad \text{ for any } x" in denied
    assert r"\forall x" in stated(given, "forall[x: seq[X]](n > 0 and not shatters(H, n, x))", format="latex")


def test_a_bound_is_not_lent_to_its_neighbour():
    assert "Let n >= 1 and m be integers" in stated(["m, n: int", "n >= 1"], "m <= n")


holds_zero = define("binary_class(H: set[real])", "H(0)", "H holds zero.")


def test_a_users_definition_is_not_taken_for_the_librarys():
    @theorem("mine")
    def mine(p):
        p.given("H: set[real]", "binary_class(H)")
        p.claim("H(0)")

    assert "binary_class(H) iff H(0)" in mine.show() and "Suppose that binary_class(H)" in mine.show()


def test_the_glossary_names_only_definitions_that_exist():
    tables = glossary._SPELLED_OUT, glossary._STANDARD, glossary._WELL_KNOWN, glossary._KINDS
    assert [name for table in tables for name in table if not library_definitions(f"{name}(")] == []


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("A class shatters no d + 1 points, i.e. rho fails.", ["d + 1", "rho"]),
        ("Hoeffding's 0-1 loss is -1 or 1, at a point between a and b.", ["-1", "a", "b"]),
        ("The β-Lipschitz f(h) holds with 1 - δ in A.", ["β", "f(h)", "1 - δ", "A"]),
        (r"No $x$, <b>, \input{x}, a_b, x^2 or 100% here.", []),
    ],
)
def test_names_in_prose(text, names):
    prose = with_names(text, {"a": "a"}.get)
    assert [part.text for part in prose if isinstance(part, Math)] == names
    assert "".join(getattr(part, "text", part) for part in prose) == text


def test_a_statement_alone_is_ready_to_paste():
    latex = proofs.get("vc-rademacher").latex(statement=True)
    assert latex.splitlines()[1].startswith(r"\begin{theorem}") and latex.endswith(r"\end{theorem}")
    assert [word for word in ("Definition", "texttt", r"\ref", "Source") if word in latex] == []
    assert r"is the true risk of $h$ under $\ell$" in latex and "with probability at least" in latex


@pytest.mark.slow
def test_every_hypothesis_and_variable_of_the_library_shows():
    for result in library(lemmas=True):
        notation = Notation(result, in_prose=True)
        blocks = lone_statement(result, notation).statement
        parts = [p for b in blocks for p in (b.formulas if isinstance(b, Display) else b.prose)]
        formulas = {part.text for part in parts if isinstance(part, Math)}
        words = "".join(part.text if isinstance(part, Math) else part for part in parts)
        for clause in (part for whole in result.hypotheses for part in glossary.clauses(whole)):
            if notation.math(clause).text in formulas or notation.is_settled(clause):
                continue
            shown = notation.viewed(clause)
            name = shown.args[shown.head == "is_independent_family"].name
            said = {
                "binary_class": (f"{name} ", "a nonempty class of functions", "-> {-1, 1}"),
                "binary_labels": (f"{name} ", "distribution on", ", {-1, 1})"),
                "is_independent_family": (f"..., {name}[{shown.args[-1]}] ", "independent random v"),
            }[shown.operator.name]
            assert all(each in words for each in said), (result.id, clause)
        for variable in notation.variables:
            is_law = notation.random_variables and variable == notation.random_variables.law
            assert is_law or variable.name in words, (result.id, variable)


@pytest.mark.parametrize(
    ("claim", "words"),
    [
        ("sum[i in 1..n](x[i]) >= 0", "x[1], ..., x[n] real numbers"),
        ("x[0] = 0 implies forall[t in 0..n - 1](x[t + 1] >= x[t])", "x[0], ..., x[n] real numbers"),
        ("k in 1..n implies x[k] >= 0", "x a sequence"),
        ("sum[i in 1..n](x[i]) >= x[k]", "x a sequence"),
        ("sum[i in 1..n](x[i]) >= x[2]", "x a sequence"),
        ("sum[i in 1..n](x[2*i]) >= 0", "x a sequence"),
        ("sum[i in 1..n](x[i]) >= sum[i in 1..k](x[i])", "x a sequence"),
        ("forall[m in 1..n](sum[i in 1..m](x[i]) >= 0)", "x a sequence"),
        ("forall[i in 1..n](x[i] >= 0) implies x = fun[i: int](0)", "x a sequence"),
    ],
)
def test_a_sequence_is_introduced_by_its_entries_only_if_no_others_are_used(claim, words):
    assert words in stated(["n, k: int", "x: seq"], claim)


def test_hypotheses_share_a_quantifier_only_if_it_is_the_same():
    given = ["n: int", "x: seq", *(f"forall[i in {r}](x[i] {c})" for r, c in RANGED)]
    latex = stated(given, "x[1] >= 0", format="latex")
    shared = latex[latex.index("Suppose also") :]
    assert r"for all $i \in \{1, \dots, n\}$, \begin{gather*} x_i \ge 0, \\* x_i \le 1." in shared
    assert r"x_i \ne 2" not in shared and r"$x_i \ne 2$ for all $i \in \{0, \dots, n\}$" in latex


def test_an_abbreviated_set_is_written_as_a_set():
    @theorem("mine")
    def mine(p):
        p.given("c")
        p.let("A(x: real) = x > c")
        p.claim("A(c + 1)")

    assert r"A = \{x : x > c\}" in mine.latex()
