"""A term for each side condition of the normal form. `benchmarks/mutants.py` checks that none is missing."""

from random import Random

import pytest
from kernel.finite_models import SCOPE, outcome, random_model, scope_of, total

from symbound.kernel import normal
from symbound.terms import op, parse
from symbound.terms.sorts import fits

NAMES = SCOPE | scope_of("t: seq, h: real -> real -> real, c: (real, real), R: real -> bool")


def read(text):
    return parse(text, NAMES)


@pytest.mark.parametrize(
    "text",
    [
        "2*x + 1",
        "u - u",
        "1/(x - x)",
        "1/(x + y)",
        "1/(x - y)",
        "1/min(x, y)",
        "1/(-(1/x))",
        "4^0.5 + abs(x)^1.5",
        "norm(u)^3",
        "abs(x)^2 + inner(u, v)^2",
        "2^(-2) + (x + 1)^(-2)",
        "inner(x*u, y*v)",
        "inner(if(p, u, v), w[n])",
        "sum[i in 1..2](inner(sum[j in 1..3](w[j]), w[i]))",
        "sum[i in 1..3](x + s[i]*y)",
        "sum[i in 1..2](sum[j in 1..3](s[i]*t[j]))",
        "E[a ~ D](x + f(a)*y)",
        "sum[i in 1..2](Var[j ~ finite(2, fun[k: int](0.5), fun[k: int](k))](s[i]*j))",
        "abs(-2) + abs(-2*x) + abs(2*x) + norm(-3*u)",
        "sqrt(4) + sqrt(4*abs(x))",
        "prod[i in 1..2](2*s[i])",
        "sup[a: A](-f(a))",
        "if(p, x, y) + indicator(q)",
        "fst(if(p, c, (x, y)))",
        "if(p, s, t)[n]",
        "binomial(3, 1) + 2*binomial(1, 3)",
        "p implies q",
        "q implies p",
        "not p",
        "not forall[a: A](Q(a))",
        "u = v",
        "1 = 2",
        "2 <= 1",
        "x <= y",
        "y <= x",
    ],
)
def test_the_normal_form_has_the_same_value(text):
    term = read(text)
    assert fits(normal(term).sort, term.sort) and not normal(term).loose
    same = total(op("eq", term, normal(term)))
    verdicts = {outcome(same, random_model(same.free, Random(seed))) for seed in range(20)}
    assert verdicts - {None} == {True}


def test_a_fractional_power_is_not_inverted():
    """No axiom relates the two where x is negative."""
    x = NAMES["x"]
    half = normal(read("0.5"))
    assert normal(op("div", 1, op("pow", x, half))) != normal(op("pow", x, -half.value))
