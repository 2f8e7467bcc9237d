"""Laws in the kernel: their sort, normal forms, domain rules, the rule `explicit`, and finite tables."""

from fractions import Fraction
from itertools import product
from math import exp
from random import Random

import pytest
from kernel.finite_models import at_sizes, scope_of

from symbound import kernel
from symbound.kernel import KernelError, axiom, defined, explicit, normal
from symbound.kernel.evaluation import Distribution, Undefined, truth
from symbound.kernel.finite_laws import are_independent, is_subgaussian
from symbound.kernel.intervals import interval
from symbound.kernel.random_tables import judge_table, with_table
from symbound.terms import (
    ANY_LAW,
    BOOL,
    REAL,
    TRUE,
    Bound,
    Lam,
    Num,
    Sort,
    SortError,
    Var,
    conjuncts,
    op,
    parse,
    parse_sort,
    substitute,
)

SCOPE = scope_of(
    "x, y: real, n: int, a: A, D: law[A], F: dist[A], K: A -> law[A], J: A -> dist[A], f, g: A -> real, "
    "N: A -> int, h: real -> real, s: seq, T: int -> A -> real, Q: set[A], u: vector, w: A -> vector, "
    "p: vector[d], c: A -> vector[d], S: matrix[d, d], step: A -> A"
)
RVS = scope_of("X, Y, Z: rv, W: rvseq, V: rvec[1], x: real, k: int, h: real -> real, s: seq") | ANY_LAW


def read(text):
    return parse(text, SCOPE)


@pytest.mark.parametrize(
    ("text", "sort"),
    [
        ("F^n", "dist[seq[A]]"),
        ("D^n", "law[seq[A]]"),
        ("bind(F, J)", "dist[A]"),
        ("bind(D, J)", "law[A]"),
        ("bind(F, K)", "law[A]"),
        ("if(x > 0, D, F)", "law[A]"),
        ("conditional(F, f, x)", "law[A]"),
        ("Bernoulli(x)", "dist[real]"),
        ("Poisson(x)", "law[real]"),
    ],
)
def test_only_what_is_made_of_dists_is_a_dist(text, sort):
    assert read(text).sort == parse_sort(sort)


def test_a_dist_is_a_law_and_not_the_reverse():
    assert substitute(read("E[a ~ D^n](1)"), {SCOPE["D"]: SCOPE["F"]}) == read("E[a ~ F^n](1)")
    for attempt in (
        lambda: substitute(read("E[a ~ F](f(a))"), {SCOPE["F"]: SCOPE["D"]}),
        lambda: substitute(read("bind(F, J)"), {SCOPE["J"]: SCOPE["K"]}),
        lambda: op("atom_count", SCOPE["D"]),
        lambda: kernel.instantiate(axiom("finite-support"), {Var("D", SCOPE["F"].sort): SCOPE["D"]}),
    ):
        with pytest.raises(SortError):
            attempt()


@pytest.mark.parametrize(
    ("first", "second", "is_same"),
    [
        ("E[a ~ D](x*f(a) + 2)", "x*E[a ~ D](f(a)) + 2", True),
        ("inner(u, E[a ~ F](w(a)))", "E[a ~ F](inner(u, w(a)))", True),
        ("inner(p, E[a ~ D](c(a)))", "E[a ~ D](inner(p, c(a)))", True),
        ("inner(u, sum[n in 1..3](s[n]*u))", "sum[n in 1..3](s[n]*inner(u, u))", True),
        ("inner(u, E[a ~ D](w(a)))", "E[a ~ D](inner(u, w(a)))", False),
        ("norm(E[a ~ D](w(a)))^2", "E[a ~ D](inner(w(a), E[b ~ D](w(b))))", False),
        ("integrable[a ~ F](f(a))", "true", True),
        ("integrable[a ~ D](f(a))", "true", False),
        ("integrable[a ~ bind(F, K)](f(a))", "true", False),
    ],
)
def test_normal_form(first, second, is_same):
    assert (normal(read(first)) == normal(read(second))) is is_same


AT_OUTCOMES = "forall[a ~ D](f(a) > 0)"
TAKEN = "exists[a: A](support(D, a) and f(a) = x)"


@pytest.mark.parametrize(
    ("text", "needs"),
    [
        ("E[a ~ F](f(a))", ""),
        ("P[a ~ D](f(a) > 0)", ""),
        ("E[a ~ D](log(f(a)))", f"{AT_OUTCOMES}; integrable[a ~ D](log(f(a)))"),
        ("Var[a ~ D](f(a))", "integrable[a ~ D](f(a)); integrable[a ~ D](f(a)^2)"),
        ("integrable[a ~ D](log(f(a)))", AT_OUTCOMES),
        (
            "E[a ~ conditional(D, f, x)](g(a))",
            f"{TAKEN}; integrable[a ~ D](g(a)); integrable[a ~ conditional(D, f, x)](g(a))",
        ),
        ("conditional(D, f, f(a))", "support(D, a)"),
        ("conditional(D, f, g(a))", "exists[b: A](support(D, b) and f(b) = g(a))"),
        ("conditional(D, fun[a: A](log(f(a))), log(f(a)))", f"{AT_OUTCOMES}; f(a) > 0; support(D, a)"),
        ("follows(D, fun[a: A](log(f(a))), Normal(1/x, y))", f"{AT_OUTCOMES}; x != 0; y > 0"),
        ("are_independent(D, g, fun[a: A](log(f(a))))", AT_OUTCOMES),
        ("is_subgaussian(D, fun[a: A](log(f(a))), 1/x)", f"{AT_OUTCOMES}; x != 0"),
        ("measurable(D, fun[a: A](log(f(a))))", AT_OUTCOMES),
        ("null(D, fun[a: A](log(f(a)) > 0))", AT_OUTCOMES),
        ("borel(fun[x](log(x)))", "forall[x](x > 0)"),
        ("is_gaussian(D, fun[a: A](log(f(a))*p), p, S)", f"{AT_OUTCOMES}; psd(S)"),
        (
            "is_independent_family(D, fun[i: int, a: A](log(T(i, a))), 1, floor(1/x))",
            "x != 0; forall[i in 1..floor(1/x)](forall[a ~ D](T(i, a) > 0))",
        ),
        (
            "density(h)",
            "forall[t](h(t) >= 0); integrable(h(t), t, -oo, oo); integral(h(t), t, -oo, oo) = 1",
        ),
        (
            "weights(fun[i: int](1/s[i]))",
            "forall[i in 0..](s[i] != 0); forall[i in 0..](1/s[i] >= 0); summable(1/s[i], i, 0); "
            "sum(1/s[i], i, 0, oo) = 1",
        ),
        ("weights(if(1/x > 0, s, s))", None),
        ("conditional(D, fun[a: A](s), fun[i: int](1/x))", None),
        *((f"{name}(x, y)", "y > 0") for name in ("Normal", "Laplace", "Cauchy")),
        *((f"{name}(x)", "x > 0") for name in ("Exponential", "Poisson", "ChiSquared")),
        ("Uniform(x, y)", "x < y"),
        ("Bernoulli(x)", "0 <= x <= 1"),
        ("Binomial(n, x)", "n >= 0; 0 <= x <= 1"),
    ],
)
def test_domain(text, needs):
    found = set(conjuncts(defined(read(text)))) - {TRUE}
    if needs is None:
        assert any("x != 0" in str(part) for part in found)
        assert not text.startswith("weights") or read("x != 0") in found
    else:
        assert found == {part for each in filter(None, needs.split("; ")) for part in conjuncts(read(each))}


@pytest.mark.parametrize(
    ("statement", "needs"),
    [
        ("borel(fun[x](if(x > y, exp(x), floor(x))))", "true"),
        ("borel(fun[x](h(x^2)))", "borel(h)"),
        ("borel(fun[x](h(y) + x))", "true"),
        ("borel(fun[x](sum[i in 1..n](s[i]*x^i)))", "true"),
        ("borel(fun[s: seq](s[n] + sup[i in 1..](update(s, 1, y)[i])))", "true"),
        ("measurable(D, fun[a: A](f(a)*g(a)))", "measurable(D, f) and measurable(D, g)"),
        ("measurable(D, fun[a: A](h(f(a))))", "borel(h) and measurable(D, f)"),
        ("measurable(D, fun[a: A](sum[i in 1..n](T(i, a))))", "forall[i in 1..n](measurable(D, T(i)))"),
        ("measurable(D, fun[a: A, i: int](T(i, a)))", "forall[i: int](measurable(D, T(i)))"),
    ],
)
def test_explicit_reduces_a_formula_to_its_unknown_parts(statement, needs):
    assert explicit(read(statement)).conclusion == op("implies", read(needs), read(statement))


@pytest.mark.parametrize(
    "statement",
    [
        "measurable(D, fun[a: A](a))",
        "measurable(D, fun[a: A](sum[i in 1..N(a)](f(a))))",
        "measurable(D, fun[a: A](update(h, f(a), 1)))",
        "measurable(D, fun[a: A, t: real](f(a)*t))",
        "measurable(D, fun[a: A](E[b ~ K(a)](f(b))))",
        "borel(fun[x](exists[t](h(t) = x)))",
        "borel(fun[x](sup[t](h(t*x))))",
        "borel(fun[x](choose[t](h(t) = x)))",
        "borel(fun[x](integral(h(t*x), t, 0, 1)))",
        "borel(fun[r: real -> real](r(y)))",
        "borel(fun[c: (real -> real, real)](fst(c)(snd(c))))",
        "borel(fun[c: (seq, int)](fst(c)[snd(c)]))",
    ],
)
def test_explicit_says_nothing_of_what_may_not_be_measurable(statement):
    premise, conclusion = explicit(read(statement)).conclusion.args
    assert premise == conclusion


def test_explicit_refuses_other_statements():
    loose = op("borel", Lam("x", REAL, Bound(1, REAL)))
    for statement in (read("null(D, Q)"), read("integrable[a ~ D](1)"), loose):
        with pytest.raises(KernelError, match="measurability"):
            explicit(statement)


def numbers(text):
    return [parse(each, {}) if "(" in each else Num(Fraction(each)) for each in text.split()]


COLUMNS = {"X": "-1 -1 1 1", "Y": "0 1 0 1", "Z": "1 0 0 1"}


def table(weights="1/4 1/4 1/4 1/4", **others):
    columns = {RVS[name]: numbers(text) for name, text in (COLUMNS | others).items()}
    columns[RVS["W"]] = dict(enumerate(columns.values(), 1))
    columns[RVS["V"]] = [at_sizes(parse("x*basis(d, 1)", SCOPE), d=1)] * 4
    model = {RVS["x"]: Fraction(1), RVS["h"]: abs, RVS["s"]: abs}
    return with_table(model, numbers(weights), columns)


def judged(text, model):
    try:
        return truth(parse(text, RVS, BOOL), model)
    except Undefined:
        return Undefined


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("independent(X, Y) and independent(Y, Z) and independent(X, Z)", True),
        ("independent(X, Y, Z)", False),
        ("independent(X, X^2)", True),
        ("independent(X, X + Y)", False),
        ("independent(X, log(Y))", Undefined),
        ("independent(X, sqrt(2)*(Y + 1))", None),
        ("independent(W[i], i, 1, 2) and independent(W[i], i, 2, 1)", True),
        ("independent(W[i], i, 1, 3)", False),
        ("independent(W[i], i, 3, 4)", None),
        ("X ~ Rademacher() and Y ~ Bernoulli(1/2) and Y + Z ~ Binomial(2, 1/2)", True),
        ("X^2 ~ Bernoulli(1) and 0*X ~ Binomial(0, 1/3)", True),
        ("Y ~ Bernoulli(1/3)", False),
        ("Y ~ Rademacher()", False),
        ("X ~ Normal(0, 1)", False),
        ("X ~ Normal(0, 0)", Undefined),
        ("X ~ Normal(0, sqrt(2)^2 - 2)", None),
        ("Y ~ Bernoulli(2)", Undefined),
        ("E[t ~ Normal(0, 1)](t) = 0", None),
        ("forall[t ~ Poisson(1)](t < 0)", None),
        ("follows(Normal(0, 1), fun[t](t), Normal(0, 1))", None),
        ("E[t ~ Bernoulli(1)](1/t) = 1", True),
        ("X ~ density(fun[t](indicator(0 < t < 1)))", None),
        ("V ~ Normal(basis(1, 1), 0*eye(1))", True),
        ("V ~ Normal(basis(1, 1), eye(1))", False),
        ("V ~ Normal(0, 0*eye(1))", False),
        ("V ~ Normal(0, -eye(1))", Undefined),
        ("E(X + Y given X) = X + 1/2 and Var(Y given X) = 1/4 and E(Z given X, Y) = Z", True),
        ("P(Y = 1 given X + 2*Y) = 1/2", False),
        ("E(Y given sqrt(2)*X) = 1/2", None),
        ("subgaussian(X, 1) and subgaussian(X, -1) and subgaussian(X^2, 0)", True),
        ("subgaussian(X, 0.99)", False),
        ("subgaussian(Y*Z, sqrt(3)/4)", False),
        ("subgaussian(-Y*Z, sqrt(3)/4)", False),
        ("subgaussian(Y*Z, 0.49)", None),
        ("subgaussian(sqrt(2)*X^2, 0)", None),
        ("null(X > 1) and measurable(X) and not null(X > 0)", True),
        ("measurable(log(X))", None),
        ("borel(s)", True),
        ("borel(h)", None),
    ],
)
def test_in_a_table(text, expected):
    assert judged(text, table()) is expected


def test_conditioning_on_a_value_that_is_not_taken_is_undefined():
    model = {SCOPE["D"]: Distribution(((Fraction(1), "a1"),)), SCOPE["f"]: lambda _: Fraction(0)}
    assert truth(read("E[a ~ conditional(D, f, 0)](f(a)) = 0"), model)
    with pytest.raises(Undefined):
        truth(read("E[a ~ conditional(D, f, 1)](f(a)) = 0"), model)
    assert truth(read("borel(f)"), model, {Sort("A"): ["a1"]}) and truth(read("borel(f)"), model) is None


def test_independence_is_the_product_rule():
    rng, answers = Random(0), []
    for _ in range(200):
        shares = [rng.choice((1, 1, 1, 1, 1, 2)) for _ in range(4)]
        weights = [Fraction(share, sum(shares)) for share in shares]
        variables = [[rng.randrange(2) for _ in weights] for _ in range(2)]

        def mass(*wanted, weights=weights, variables=variables):
            rows = zip(weights, *variables, strict=True)
            return sum(w for w, *row in rows if all(x in (y, None) for x, y in zip(wanted, row, strict=True)))

        answers.append(all(mass(x, y) == mass(x, None) * mass(None, y) for x, y in product((0, 1), (0, 1))))
        assert are_independent(weights, variables) is answers[-1]
    assert 20 < sum(answers) < 180
    assert (
        are_independent([interval(Fraction(1, 5), Fraction(3, 10))] * 4, [[0, 0, 1, 1], [0, 1, 0, 1]]) is None
    )


def test_a_verdict_on_tails_agrees_with_a_fine_grid_of_exponents():
    rng, answers = Random(0), []
    for _ in range(100):
        shares = [rng.choice((1, 2, 20)) for _ in range(3)]
        weights = [Fraction(share, sum(shares)) for share in shares]
        values, sigma = [Fraction(rng.randint(-2, 2)) for _ in shares], Fraction(rng.randint(1, 12), 6)
        atoms = list(zip(map(float, weights), map(float, values), strict=True))
        mean = sum(w * x for w, x in atoms)
        holds = all(
            sum(w * exp(rate * (x - mean) - float(rate * sigma) ** 2 / 2) for w, x in atoms) <= 1 + 1e-12
            for rate in (k / 20 for k in range(-400, 401))
        )
        answers.append(is_subgaussian(weights, values, sigma))
        assert answers[-1] in (holds, None)
    assert min(answers.count(True), answers.count(False)) > 15
    assert is_subgaussian([Fraction(1)], [interval(Fraction(0), Fraction(1))], Fraction(0)) is None


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: table("1/2 1/2 0 0"),
        lambda: table("1/2 1/2 1/2 -1/2"),
        lambda: table("1/4 1/4 1/4 1/2"),
        lambda: table("sqrt(1/2) 1/4 1/4 1/4"),
        lambda: table(X="1 2 3"),
        lambda: table(X="1 2 3 log(0)"),
        lambda: with_table({}, [Num(1)], {RVS["V"]: [Num(1)]}),
        lambda: with_table({}, [Num(1)], {RVS["W"]: [Num(1)]}),
        lambda: with_table({}, [Num(1)], {RVS["X"]: {}}),
    ],
)
def test_what_is_no_table_is_refused(attempt):
    with pytest.raises(ArithmeticError):
        attempt()


def test_a_formula_for_a_name_must_be_defined():
    assumption, claim = (parse(text, RVS, BOOL) for text in ("x = sqrt(2)", "E(X) > 0"))
    assert judge_table([assumption], claim, table(), {RVS["x"]: assumption.args[1]}, {}) == ("refuted", "")
    assert judge_table([assumption], claim, table(), {}, {}) is None
    assert judge_table([], claim, table(), {RVS["x"]: parse("log(0)", {})}, {}) is None


def test_a_value_that_is_only_enclosed_gets_no_label():
    model = with_table({}, [Num(1)], {RVS["X"]: numbers("sqrt(2)")})
    assert judged("independent(X, X)", model) is None
