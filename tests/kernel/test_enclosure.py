"""The enclosure rule gives what holds on the whole box, under the box's bounds, and nothing else."""

from fractions import Fraction

import pytest

from symbound.kernel import enclose
from symbound.terms import BOOL, Var, parse

x, flag = Var("x"), Var("flag", BOOL)
UNIT = {x: (Fraction(0), Fraction(1))}


def read(text):
    return parse(text, {"x": x, "flag": flag}, BOOL)


@pytest.mark.parametrize(
    ("text", "box", "conclusion"),
    [
        ("3.14159 < pi < 3.1416", {}, "3.14159 < pi < 3.1416"),
        ("exp(x) < 3", UNIT, "0 <= x and x <= 1 implies exp(x) < 3"),
        ("log(x) >= 0", {x: (Fraction(1), None)}, "1 <= x implies log(x) >= 0"),
        ("exp(x) <= 1", {x: (None, Fraction(0))}, "x <= 0 implies exp(x) <= 1"),
    ],
)
def test_the_bounds_are_premises(text, box, conclusion):
    fact = enclose(read(text), box)
    assert fact.conclusion == read(conclusion)
    assert not fact.hypotheses


@pytest.mark.parametrize(
    ("text", "box"),
    [
        ("e < 2.718", {}),
        ("exp(x) < 2.7", UNIT),
        ("x > 0", UNIT),
        ("log(6) <= log(2) + log(3)", {}),  # true, but enclosures cannot tell
        ("log(1 + 1/10^30) <= 0", {}),
        ("log(x) <= 1", UNIT),
        ("1/0 >= 1 or true", {}),
        ("x^2 >= 0", {}),
        ("flag", {flag: (Fraction(1), Fraction(1))}),
        ("choose[i in 1..3](i > 1) = 2", {}),  # true only of the evaluator's way of choosing
    ],
)
def test_what_is_not_shown_is_refused(text, box):
    assert enclose(read(text), box) is None


def test_more_precision_separates_closer_numbers():
    statement = read("exp(1/10^30) > 1")
    assert enclose(statement, {}, 64) is None
    assert enclose(statement, {}, 256).conclusion == statement
