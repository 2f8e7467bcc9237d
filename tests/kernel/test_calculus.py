"""The mean-value rule: its table against difference quotients, and each of its side conditions."""

from fractions import Fraction

import pytest

from symbound import kernel
from symbound.kernel import KernelError, intervals, normal
from symbound.kernel.calculus import derivative
from symbound.kernel.evaluation import evaluate, truth
from symbound.terms import BOOL, INT, Num, Var, apply, conjunction, op, parse, parse_bindings, substitute

SCOPE = {
    b.variable.name: b.variable
    for b in parse_bindings("x, a, b: real, n: int, f: real -> real, u: vector", {})
}
x, a, b = SCOPE["x"], SCOPE["a"], SCOPE["b"]


@pytest.mark.parametrize(
    "text",
    ["a", "x", "-x + a*x - x*x", "x^1", "(1 - 3*x)^3", "x^0", "x^(-2)", "x^(1/3)", "a^x", "x^x"]
    + ["(x^2 + 1)^(a*x)", "exp(a*x^2)", "log(1 + x^2)", "sqrt(1 + x^2)", "(x + a)/(x^2 + 1)", "abs(a)*x"],
)
def test_the_table_agrees_with_difference_quotients(text):
    term, step = parse(text, SCOPE), Fraction(1, 10**12)
    above, below = (substitute(term, {x: op("add", x, shift)}) for shift in (step, -step))
    error = op("sub", op("div", op("sub", above, below), 2 * step), derivative(term, x, []))
    low, high = intervals.bounds(evaluate(error, {x: Fraction(7, 10), a: Fraction(5, 2)}, 256))
    assert -1e-15 < low <= high < 1e-15


@pytest.mark.parametrize(
    ("text", "bad", "good"),
    [
        ("1/x", 0, -1),
        ("log(x)", 0, 1),
        ("log(x)", -1, 1),
        ("sqrt(x)", 0, 1),
        ("sqrt(x^2)", 0, -1),
        ("x^(-1)", 0, 1),
        ("x^0", 0, 1),
        ("x^(3/2)", -1, 1),
        ("(x - 1)^x", 1, 2),
        ("exp(1/x)^2 + x", 0, 1),
        ("2^(1/x)", 0, 1),
    ],
)
def test_smoothness_fails_at_a_singular_point(text, bad, good):
    everywhere = kernel.mean_value(x, parse(text, SCOPE), Num(-5), Num(5)).conclusion.args[1].args[0]
    assert truth(normal(apply(everywhere.args[0], Num(good))), {}) is True
    conditions = []
    derivative(parse(text, SCOPE), x, conditions)
    assert apply(everywhere.args[0], x).args[1] == conjunction(dict.fromkeys(conditions))
    assert any(truth(normal(substitute(c, {x: Num(bad)})), {}) is False for c in conditions[:1])


def test_the_rule_asks_for_ordered_ends_and_smoothness_on_the_closed_segment():
    expected = (
        "a < b implies forall[x: real](a <= x and x <= b implies x > 0) implies "
        "exists[x: real](a < x and x < b and log(b) - log(a) = (b - a)*(1/x))"
    )
    fact = kernel.mean_value(x, op("log", x), a, b)
    assert fact.conclusion == parse(expected, SCOPE, BOOL)
    assert not fact.hypotheses


@pytest.mark.parametrize(
    "text",
    [
        "abs(x)",
        "floor(x)",
        "max(x, 0)",
        "f(x)",
        "if(x > 0, 1, 0)",
        "sum(x^i, i, 1, n)",
        "norm(x*u)",
        "1 + exp(f(x))",
    ],
)
def test_an_atom_may_not_hide_the_variable(text):
    with pytest.raises(KernelError, match="no derivative"):
        kernel.mean_value(x, parse(text, SCOPE), a, b)


def test_the_variable_is_real():
    n = Var("n", INT)
    with pytest.raises(KernelError, match="real variable"):
        kernel.mean_value(n, op("mul", n, n), Num(0), Num(1))


@pytest.mark.parametrize("ends", [(x, b), (a, op("add", x, 1))])
def test_the_ends_do_not_mention_the_variable(ends):
    with pytest.raises(KernelError, match="ends"):
        kernel.mean_value(x, op("exp", x), *ends)
