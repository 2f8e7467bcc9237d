"""What the judge of a counterexample with named laws asks to have proved, and what it refuses."""

import pytest
from kernel.finite_models import follows, scope_of

from symbound import kernel
from symbound.kernel import assume, cite, obligation
from symbound.kernel.named_witness import INDEX, Draw, NamedWitness
from symbound.kernel.proved_witness import judge_by_proof
from symbound.terms import (
    ANY_LAW,
    ANY_MEASURE,
    BOOL,
    FALSE,
    OUTCOME,
    Num,
    Var,
    conjuncts,
    definition,
    op,
    parse,
)
from symbound.terms.sorts import INT, function

NAMES = scope_of("X, Y, R: rv, W: rvseq, V: rvec[1], x: real, s: seq, h: real -> real")
X, Y, R, W, V, x, s, h = (NAMES[name] for name in "XYRWVxsh")


def read(text, sort=None):
    return parse(text, NAMES | ANY_LAW | {"i": INDEX}, sort)


def drawn(name, *law, span=None):
    return Draw(name, tuple(map(read, law)), span)


NORMAL = drawn(X, "Normal(0, 1)")


def test_the_list_is_all_that_a_proof_may_assume():
    draws = [NORMAL, drawn(R, "Rademacher()"), drawn(W, "Poisson(i)", span=(1, 2))]
    draws.append(drawn(V, "basis(1, 1)", "eye(1)"))
    assert set(NamedWitness(draws, {}).hypotheses) == {
        *(read(text, BOOL) for text in ("X ~ Normal(0, 1)", "R ~ Rademacher()")),
        read("V ~ Normal(basis(1, 1), eye(1))", BOOL),
        read("forall(W[k] ~ Poisson(k), k, 1, 2)", BOOL),
        read("independent(W[k], k, 1, 2)", BOOL),
        *read("independent(X, R, V)", BOOL).args,
    }


@pytest.mark.parametrize(
    "make",
    [
        lambda: ([drawn(X, "Normal(0, 0)")], {}),
        lambda: ([drawn(X, "Normal(1/0, 1)")], {}),
        lambda: ([drawn(X, "Normal(0, sqrt(2)^2 - 2)")], {}),
        lambda: ([drawn(X, "Normal(x, 1)")], {}),
        lambda: ([drawn(X, "point_mass(1/2)")], {}),
        lambda: ([drawn(W, "Poisson(i)", span=(0, 2))], {}),
        lambda: ([drawn(V, "basis(1, 1)", "-eye(1)")], {}),
        lambda: ([drawn(Var("K", function(OUTCOME, INT)), "Normal(0, 1)")], {}),
        lambda: ([NORMAL, drawn(X, "Cauchy(0, 1)")], {}),
        lambda: ([NORMAL], {X: X}),
        lambda: ([NORMAL], {ANY_MEASURE: read("Normal(0, 1)")}),
        lambda: ([NORMAL], {Y: R}),
        lambda: ([NORMAL], {x: read("log(0)")}),
        lambda: ([NORMAL], {x: read("E(X)")}),
        lambda: ([NORMAL], {s: read("fun[k: int](1/k)")}),
        lambda: ([NORMAL], {h: read("fun[t](t)")}),
    ],
)
def test_what_is_no_witness_is_refused(make):
    with pytest.raises(ArithmeticError):
        NamedWitness(*make())


class Oracle:
    """Proves whatever it is asked, but for `refused`, since its judge is told to assume `false`."""

    def __init__(self, values=(), refused=None):
        self.witness = NamedWitness(
            [NORMAL], {NAMES[k]: read(v, NAMES[k].sort) for k, v in dict(values).items()}
        )
        self.witness.hypotheses.append(FALSE)
        self.asked, self.refused = [], refused

    def __call__(self, hypotheses, statement):
        self.asked.append(statement)
        if FALSE not in hypotheses:  # a consequence, which here is one of the claim's conjuncts
            return None if statement == self.refused else (follows(obligation(statement), *hypotheses), [])
        return None if statement == self.refused else (follows(obligation(statement), FALSE), [])

    def judges(self, assumptions, claim, consequence=None, gap=None):
        given, claim = [read(text, BOOL) for text in assumptions], read(claim, BOOL)
        if gap:
            return self.witness.leaves_undefined(given, claim, read(gap, BOOL), self)
        return self.witness.refutes(given, claim, consequence and read(consequence, BOOL), self)


@pytest.mark.parametrize(
    ("values", "question", "needed"),
    [
        ({"x": "2"}, (["X ~ Normal(0, 1)", "x > 1"], "Var(X) = x"), ["not Var(X) = 2"]),
        ({}, (["E(X) = 0 and Var(X) = 1"], "X < 9"), ["P(not X < 9) > 0", "E(X) = 0", "Var(X) = 1"]),
        ({"Y": "-X"}, ([], "E(X*Y) = 0"), ["not E(X*-X) = 0", "measurable(-X)"]),
        (
            {},
            ([], "subgaussian(1/X, 1) and Var(X) < 1", "Var(X) < 1"),
            ["not Var(X) < 1", "Var(X) < 1", "X != 0"],
        ),
        (
            {"Y": "X", "x": "2"},
            ([], "P(Y > x) < 1 and true", "P(Y > 2) < 1"),
            ["not P(X > 2) < 1", "P(Y > 2) < 1", "measurable(X)"],
        ),
        (
            {"s": "fun[k: int](1)"},
            ([], "s[floor(1/X)] < E(X)"),
            ["P(not 1 < E(X)) > 0", "X != 0 and integrable(X)"],
        ),
        ({"s": "fun[k: int](1)"}, (["s[floor(log(E(X)))] = 1"], "false"), ["integrable(X)", "E(X) > 0"]),
        ({}, (["E(X) = 0"], "E(log(X)) < 0", None, "X > 0"), ["P(not X > 0) > 0", "E(X) = 0"]),
        ({}, ([], "E(exp(X^2)) > 0", None, "integrable(exp(X^2))"), ["not integrable(exp(X^2))"]),
        (
            {},
            ([], "E[t ~ Normal(0, 1)](t/t) = 1", None, "forall[t ~ Normal(0, 1)](t != 0)"),
            ["P[t ~ Normal(0, 1)](not t != 0) > 0"],
        ),
    ],
)
def test_each_of_these_must_be_proved(values, question, needed):
    oracle, statements = Oracle(values), [read(text, BOOL) for text in needed]
    assert oracle.judges(*question) and set(oracle.asked) == set(statements)
    assert not any(Oracle(values, refused).judges(*question) for refused in statements)


@pytest.mark.parametrize(
    "question",
    [
        (["1 > 2"], "E(X) = 1"),
        (["1/0 > 2"], "E(X) = 1"),
        ([], "1 < 2"),
        ([], "1/0 < 2"),
        ([], "E(X) = 0", None, "integrable(exp(X^2))"),
        ([], "x > 0 or forall[t ~ Normal(0, 1)](t != 0)"),
        ([], "follows(Uniform(-1, 1), fun[t](abs(t)), Uniform(0, 1))"),
        ([], "forall[t ~ Normal(0, 1)](t != 0) and E(X) = 1", "E(X) = 1"),
        (
            [],
            "x > 0 implies P[t ~ Normal(0, 1)](1/t > 0) > 0",
            None,
            "x > 0 implies 1 > 0 and forall[t ~ Normal(0, 1)](t != 0)",
        ),
    ],
)
def test_no_proof_is_enough_for_these(question):
    assert not Oracle().judges(*question)


def test_a_statement_about_all_reals_is_just_denied():
    oracle = Oracle()
    assert oracle.judges([], "forall[t in 1..2](P(X > t) = 0)")
    assert oracle.asked == [op("not", read("forall[t in 1..2](P(X > t) = 0)", BOOL))]


def test_a_definition_does_not_hide_a_single_point():
    avoids = definition("avoids", [x], read("forall[t ~ Normal(0, 1)](t != x)", BOOL))
    oracle = Oracle()
    assert not oracle.witness.refutes([], avoids(Num(0)), None, oracle)


def test_a_consequence_must_be_defined_as_written():
    oracle = Oracle({"W": "fun[k: int](X)"})
    assert oracle.judges([], "P(W[1] > 0) < 1", "P(W[1] > 0) < 1 or P(W[floor(1/E(X))] > 0) < 1")
    assert "integrable(X) and E(X) != 0" in map(str, oracle.asked)


def test_a_failure_at_one_point_is_no_counterexample_in_calculus_either():
    at_zero = read("forall[t ~ Normal(0, 1)](t != 0)", BOOL)
    claim = read("P[t ~ Normal(0, 1)](1/t > 0) = 1/2", BOOL)
    asked = []
    assert judge_by_proof([], claim, {}, "undefined", asked.append) is None
    assert judge_by_proof([], at_zero, {}, "refuted", asked.append) is None and not asked
    assert (
        judge_by_proof([], read("P[t ~ Normal(0, 1)](t > 0) = 1", BOOL), {}, "refuted", asked.append) is None
    )
    assert asked


def test_a_proof_is_checked():
    witness, claim = NamedWitness([NORMAL], {x: Num(1)}), read("E(X) = x", BOOL)
    for forge in (assume, lambda goal: cite("rumour", goal), lambda _: kernel.axiom("floor")):
        assert not witness.refutes(
            [], claim, None, lambda _, goal, forge=forge: (forge(obligation(goal)), [])
        )


@pytest.mark.parametrize(
    "claim", ["forall[t](P(1/(X - t) > 0) < 1)", "forall[t](P(1/(X - t) > 0) < 1 + X^2)"]
)
def test_a_null_set_for_each_real_leaves_nothing_undefined(claim):
    oracle, claim = Oracle(), read(claim, BOOL)
    assert not oracle.witness.leaves_undefined([], claim, kernel.defined(claim), oracle)


def test_a_gap_may_not_turn_on_one_point_of_a_law():
    oracle, claim = Oracle(), read("follows(Uniform(0, 1), fun[t](t), Uniform(0, 1)) implies 1/x > 0", BOOL)
    gap = next(part for part in conjuncts(kernel.defined(claim)) if x in part.free)
    assert not oracle.witness.leaves_undefined([], claim, gap, oracle)
