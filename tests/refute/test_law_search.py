"""Counterexamples about any law: tables, estimates under named laws, and the proofs that confirm those."""

import math
import re
from fractions import Fraction

import pytest
from scipy import stats

from symbound.decide.any_law import proof_with_nulls
from symbound.decide.claim import read_claim
from symbound.decide.vacuity import vacuity_warnings
from symbound.refute import LawProofs, Refuter
from symbound.refute.laws.named_search import NamedSearch
from symbound.refute.laws.quadrature import Quadrature
from symbound.terms import ANY_LAW, Var, parse, parse_sort

SORTS = {
    "X": "rv",
    "Y": "rv",
    "Z": "rv",
    "W": "rvseq",
    "G": "rvec",
    "H": "rvecseq",
    "V": "rvec[d]",
    "n": "int",
}
NORMALS = "X ~ Normal(0, 1); Y ~ Normal(0, 1)"


def read(problem):
    *assume, claim = problem.split("; ")
    names = {name: sort for name, sort in SORTS.items() if name in re.findall(r"\w+", problem)}
    return read_claim({"vars": names, "assume": assume, "claim": claim})


def searched(problem, prove=None, efforts=1):
    claim = read(problem)
    search = Refuter(
        claim.assumptions, claim.statement, claim.variables, laws=prove and LawProofs(prove, claim.taken)
    )
    for effort in range(efforts):
        search.run(effort)
    return search


@pytest.mark.parametrize(
    ("problem", "old", "new"),
    [
        ("independent(X, Y); Var(X - Y) = Var(X) + Var(Y)", "+ Var", "- Var"),
        (
            "independent(X, Y, Z); E(X*Y*Z) = E(X)*E(Y)*E(Z)",
            "X, Y, Z)",
            "X, Y); independent(Y, Z); independent(X, Z)",
        ),
        ("E(E(X given Y, Z) given Z) = E(X given Z)", "given Y, Z", "given Y"),
        ("E(Y given X) = 0; E(X*Y) = 0", "E(X*Y) = 0", "independent(X, Y)"),
        ("0 < p < 1; X ~ Bernoulli(p); subgaussian(X, 1/2)", "1/2", "sqrt(p*(1 - p))"),
        ("X ~ Bernoulli(p); Y ~ Bernoulli(q); 0 < p < q < 1; E(X*Y) <= p", "<= p", "= p*q"),
        ("n >= 1; X ~ Binomial(n, 1/3); E(X) = n/3", "E(X)", "Var(X)"),
        ("subgaussian(X, a); subgaussian(Y, a); subgaussian(X + Y, 2*a)", "2*a", "sqrt(2)*a"),
        (
            "forall(W[i] ~ Rademacher(), i, 1, n); independent(W[i], i, 1, n); n >= 0; "
            "Var(sum(W[i], i, 1, n)) = n",
            "independent(W[i], i, 1, n); ",
            "",
        ),
        ("E(G) = 0; E(norm(G)^2) >= norm(E(G))^2", ">=", "<="),
        ("independent(H[i], i, 1, 2); E(inner(H[1], H[2])) = inner(E(H[1]), E(H[2]))", "i, 1, 2", "i, 1, 1"),
        ("E(norm(V - E(V))^2) <= E(norm(V)^2)", "<=", "="),
    ],
)
def test_a_table_refutes_the_false_twin_alone(problem, old, new):
    true, false = searched(problem), searched(problem.replace(old, new))
    assert true.seems_true and false.refuted
    assert sum(map(Fraction, false.found.witness["P"])) == 1


def test_a_witness_lists_each_variable_by_outcome():
    problem = "n = 2; forall(W[i] ~ Rademacher(), i, 1, n); Var(sum(W[i], i, 1, n)) = n"
    signs = ["-1", "1"]
    assert searched(problem).found.witness == {"W": {"1": signs, "2": signs}, "n": "2", "P": ["1/2", "1/2"]}


def test_an_outcome_of_probability_zero_does_not_count():
    assert searched("X ~ Bernoulli(p); p >= 1; 1/X = 1").seems_true
    assert searched("X ~ Bernoulli(p); p > 0; 1/X = 1").found.verdict == "undefined"


@pytest.mark.parametrize(
    ("law", "reference"),
    [
        ("Normal(1, 2)", stats.norm(1, 2)),
        ("Uniform(-1, 3)", stats.uniform(-1, 4)),
        ("Exponential(3)", stats.expon(scale=1 / 3)),
        ("Laplace(1, 2)", stats.laplace(1, 2)),
        ("ChiSquared(1)", stats.chi2(1)),
        ("Poisson(3)", stats.poisson(3)),
        ("Binomial(4, 1/4)", stats.binom(4, 0.25)),
    ],
)
def test_quadrature_agrees_with_scipy(law, reference):
    def estimate(text):
        return Quadrature({}, 0).value(parse(text.format(law), {}), {})[0]

    assert math.isclose(estimate("Var[x ~ {}](x)"), reference.var(), rel_tol=1e-6)
    assert abs(estimate("P[x ~ {}](x > 3/2)") - reference.sf(1.5)) < 0.01


@pytest.mark.parametrize(
    ("problem", "wanted"),
    [
        ("s > 0; X ~ Normal(0, s); Var(X) = s", "not (Var(X) = 2)"),
        ("X ~ Cauchy(0, 1); E(X) = 0", "not integrable(X)"),
        ("X ~ Uniform(0, 1); E(1/X) > 0", "not integrable(1/X)"),
        ("X ~ Cauchy(0, 1); Y >= abs(X); E(Y) >= 0", "not integrable(abs(X))"),
        ("X ~ Normal(0, 1); X < 2", "P(not (X < 2)) > 0"),
        ("E[x ~ Cauchy(0, 1)](x) = 0", "not integrable[x ~ Cauchy(0, 1)](x)"),
        (f"{NORMALS}; Var(X + Y) = 2", "not (Var(X + X) = 2)"),
        (f"{NORMALS}; E(X*Y) = 0; E(X^2*Y^2) = 1", "not (E(X^2*(R*X)^2) = 1)"),
        (f"{NORMALS}; independent(X, Y); E(X + Y given X) = Y", "P(not (E(X + Y given X) = Y)) > 0"),
        (f"{NORMALS}; independent(X, Y); E(X + Y given X) = X", None),
        (f"{NORMALS}; independent(X, Y); X + Y ~ Normal(0, sqrt(2))", None),
        ("X ~ Normal(0, 1); X/X = 1", None),
        ("s > 0; X ~ Normal(0, s); E(exp(t*X)) = exp(t^2*s^2/2)", None),
        ("X ~ Cauchy(0, 1); independent(X, Y); E(Y^2) >= 0", None),
    ],
)
def test_estimates_suggest_what_to_prove_and_decide_nothing(problem, wanted):
    asked = []
    search = searched(problem, lambda _, statement, __: asked.append(str(statement)))
    assert search.found is None and search.allowed
    assert asked[:1] == ([wanted] if wanted else [])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("problem", "verdict", "witness"),
    [
        ("b > 0; X ~ Uniform(0, b); E(X) = b", "refuted", {"X": "Uniform(0, 1)", "b": "1"}),
        ("X ~ Uniform(0, 1); Y ~ Uniform(0, 1); E(X*Y) = 1/4", "refuted", {"X": "Uniform(0, 1)", "Y": "X"}),
        ("X ~ Uniform(0, 1); subgaussian(X, 1/4)", "refuted", {"X": "Uniform(0, 1)"}),
        ("V ~ Normal(0, eye(d)); E(norm(V)^4) = d^2", "refuted", {"d": "1", "V": "Normal([0], [[1]])"}),
        (
            f"{NORMALS}; E(X*Y) = 0; independent(X, Y)",
            "refuted",
            {"X": "Normal(0, 1)", "Y": "R*X", "R": "Rademacher()"},
        ),
        ("X ~ Cauchy(0, 1); E(X) = 0", "undefined", {"X": "Cauchy(0, 1)"}),
    ],
)
def test_a_proof_confirms_named_laws(problem, verdict, witness):
    found = searched(problem, proof_with_nulls).found
    assert (found.verdict, found.witness) == (verdict, witness)


@pytest.mark.parametrize(
    "problem",
    [
        f"{NORMALS}; independent(X, Y); true",
        "s > 0; V ~ Normal(0, s*eye(d)); true",
        "n >= 1; independent(W[i], i, 1, n); forall(subgaussian(W[i], 1), i, 1, n); true",
    ],
)
def test_hypotheses_about_laws_are_seen_to_be_met(problem):
    assert vacuity_warnings(read(problem).assumptions) == []


@pytest.mark.parametrize("sort", ["Z", "int -> Z"])
def test_a_name_in_a_set_without_named_members_is_no_crash(sort):
    scope = ANY_LAW | {"u": Var("u", parse_sort(sort)), "v": Var("v", parse_sort(sort))}
    claim = parse("E[t ~ Normal(0, 1)](t^2) <= indicator(u = v)", scope)
    assert NamedSearch([], claim, [scope["u"], scope["v"]], None).run(0) is None
