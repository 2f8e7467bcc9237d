"""Each method for integers, sums and expectations on a claim that needs it, and on a false neighbour."""

import json
from pathlib import Path

import pytest

import symbound

SORTS = {"n": "int", "k": "int", "a": "seq", "p": "seq", "X": "rv", "Y": "rv"}
SORTS |= {"u": "vector", "g": "vecseq", "w": "vecseq"}
WEIGHTS = "n >= 1; forall(p[i] >= 0 and a[i] >= 0, i, 1, n); sum(p[i], i, 1, n) = 1"

# Assumptions and a claim; then a piece of it, and what that piece becomes in a false claim.
CLAIMS = [
    ("floor(n/2)*ceil(n/2) >= (n^2 - 1)/4", "n^2 - 1", "n^2"),
    ("n >= 4; 2^n < factorial(n)", "n >= 4", "n >= 3"),
    ("n >= 0; sum(i^2, i, 1, n) = n*(n + 1)*(2*n + 1)/6", "/6", "/3"),
    ("n >= 1; sum(1/(i*(i + 1)), i, 1, n) < 1", "< 1", "< 9/10"),
    ("n >= 1; sum(1/i, i, 1, n) <= 1 + log(n)", "1 + log", "1/2 + log"),
    ("n >= 1; sum(a[i], i, 1, n)^2 <= n*sum(a[i]^2, i, 1, n)", "n*sum", "2*sum"),
    (f"{WEIGHTS}; sum(p[i]*exp(-a[i]), i, 1, n) <= 1 - sum(p[i]*(a[i] - a[i]^2/2), i, 1, n)", "^2/2", "^2/3"),
    (
        "n >= 1; sum(norm(g[i] - sum(g[j], j, 1, n)/n)^2, i, 1, n) <= sum(norm(g[i] - u)^2, i, 1, n)",
        "/n)",
        "/2)",
    ),
    (
        "n >= 1; w[1] = 0; forall(w[t + 1] = w[t] - g[t] and norm(g[t]) <= 1, t, 1, n); norm(w[n + 1]) <= n",
        "<= n",
        "<= sqrt(n)",
    ),
    ("E(max(X, Y)) <= log(E(exp(X)) + E(exp(Y)))", "max(X, Y)", "X + Y"),
    ("E(X) = 0; E(abs(X)) = 2*E(max(X, 0))", "E(X) = 0", "E(X) >= 0"),
    ("X > 0; E(X) = 1; E(X*log(X)) >= E((sqrt(X) - 1)^2)", ">= E", ">= 3*E"),
    ("exp(E(X)) <= E(exp(X))", "<=", "<"),
    ("E(abs(X - E(X))) <= 2*E(abs(X))", "2*E", "E"),
    ("t >= 0; E(exp(X^2)) <= 2; P(abs(X) >= t) <= 2*exp(-t^2)", "2*exp", "exp"),
    ("P(X > 0 and Y > 0) >= P(X > 0) + P(Y > 0) - 1", " - 1", " - 1/2"),
]


def verdict(problem):
    *assume, claim = problem.split("; ")
    return symbound.prove(claim, assume, SORTS, timeout=120).verdict


@pytest.mark.parametrize(("problem", "old", "new"), CLAIMS)
def test_proved_and_its_neighbour_refuted(problem, old, new):
    assert (verdict(problem), verdict(problem.replace(old, new))) == ("proved", "refuted")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["textbook_claims.jsonl", "fresh_claims.jsonl"])
def test_the_benchmark_claims_get_no_wrong_verdict(name):
    text = (Path(__file__).parents[2] / "benchmarks" / name).read_text("utf-8")
    records = list(map(json.loads, text.splitlines()))
    found = [(r, symbound.prove(r["claim"], r["assume"], r["vars"], timeout=30).verdict) for r in records]
    assert [r["id"] for r, verdict in found if verdict not in (r["expect"], "unknown")] == []
    assert sum(verdict == r["expect"] for r, verdict in found) >= 0.9 * len(records)
