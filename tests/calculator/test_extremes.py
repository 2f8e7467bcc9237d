import math
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from symbound import InputError, proofs
from symbound.calculator import threshold
from symbound.terms import INT, Num, Var, formula


@pytest.mark.parametrize(
    ("id", "given", "message"),
    [
        ("hoeffding", {"n": "10^300", "eps": 0.1}, r"exponent is 10\^17"),
        ("sauer-polynomial", {"n": "10^101", "d": "10^100"}, r"exponent is 10\^17"),
        ("sauer", {"n": 10**6, "d": 10**5}, "50,000 terms"),
        ("sauer", {"d": 20_000, "growth": "10^30000"}, "2,000 terms"),
        ("perceptron", {"B": "10^2000", "mistakes": 1}, "not 0, but too close"),
        ("hoeffding", {"eps": "E(1)", "delta": 0.1}, "is not a number"),
        ("hoeffding", {"eps": "P(1 > 0)", "delta": 0.1}, "is not a number"),
        ("hoeffding", {"n": 1 << 400_000, "delta": 0.1}, "100,000 digits"),
        ("hoeffding", {"n": "2^(1/2)", "delta": 0.1}, "must be an integer, not"),
        ("hoeffding", {"n": "exp(log(7))", "delta": 0.1}, "cannot be shown to be one"),
    ],
)
def test_what_is_out_of_reach_is_refused_by_name(id, given, message):
    with pytest.raises(InputError, match=message):
        proofs.get(id).solve(**given)


def test_a_search_ends_when_its_time_is_spent(monkeypatch):
    monkeypatch.setattr(threshold, "_SEARCH_SECONDS", -1)
    with pytest.raises(InputError, match="reached its limit"):
        proofs.get("hoeffding").solve(eps=0.1, delta=0.1)


@pytest.mark.parametrize(("size", "bits"), [("2^(64*100)", 6400), ("4^(2^20)", 2**21), ("2^9001/2", 9000)])
def test_an_integer_in_any_spelling(size, bits):
    found = proofs.get("finite-realizable").solve(H=size, eps=0.1, delta=0.05)
    assert found.value == math.ceil(10 * (bits * math.log(2) + math.log(20)))


def test_a_count_too_long_to_write_is_rounded_up():
    found = proofs.get("sauer").solve(n=10**9, d=700).value
    assert 1 <= Fraction(found) / sum(math.comb(10**9, i) for i in range(701)) < 1 + Fraction(1, 10**11)


def test_an_answer_can_be_given_back():
    hoeffding = proofs.get("hoeffding")
    assert hoeffding.solve(eps=0.1, delta=hoeffding.solve(n=10**9, eps=0.1).value).value == 10**9


def test_floats_and_integers_are_on_the_safe_side():
    hoeffding = proofs.get("hoeffding")
    assert hoeffding.function("delta")(n=10**6, eps=0.1) == hoeffding.function()(n=10**300, eps=0.1) == 5e-324
    exact = hoeffding.solve(eps=5e-9, delta=0.05).value
    assert 0 <= int(hoeffding.function("n")(eps=5e-9, delta=0.05)) - exact <= 32
    assert int(hoeffding.solve(n=1000, delta=0.05)) == 1
    largest_class = proofs.get("finite-realizable").solve(n=10_000, eps=0.1, delta=0.05)
    assert float(largest_class) == sys.float_info.max
    assert proofs.get("sauer-polynomial").function()(n=10**101, d=10**100) == math.inf


def test_a_positive_limit_below_every_float_is_not_0():
    found = proofs.get("gd-lipschitz").solve(rho="10^400", T=1, eps=1)
    assert found.value == Decimal("1e-400")
    with pytest.raises(InputError, match="closer to 0 than any float"):
        float(found)


def test_functions_read_numbers_as_solve_does():
    mistakes = proofs.get("perceptron").function()
    assert mistakes(R=0.29, B=100) == mistakes(R=np.float32(0.29), B=100) == 841
    assert np.isnan(mistakes(R=[math.nan, math.inf, -1], B=1)).all()
    assert math.isnan(proofs.get("finite-realizable").function("eps")(H=1000, n=2, delta=0.05))


def test_an_oscillating_bound_is_confirmed_only_where_it_holds():
    n = Var("n", INT)
    bound = formula("1 + sin(n) + 1/n", n=n)
    search = threshold.ThresholdSearch(n, bound, Num(Fraction(1, 2)), [formula("n >= 1", n=n)])
    found = search.find()
    confirmed = range(int(found.value), int(found.as_far_as) + 1)
    assert found.side == 1 and all(search.holds(Fraction(k)) for k in confirmed[:10])


def test_a_long_integer_next_to_a_hypothesis_is_the_last_one():
    answer = proofs.get("sgd-sample-size").solve(eps="9.1", B="54e60", rho="76e-17")
    assert answer.value == (54 * 76 * 10**44) ** 2 // 91**2 + 1


def test_a_bound_that_cancels_beyond_the_precision_says_so():
    lost, kept = (proofs.get("logistic-erm").solve(a=a) for a in (10**9, 9000))
    assert "may be far too large" in lost.notes[0] and not kept.notes
